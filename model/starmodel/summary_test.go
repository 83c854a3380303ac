package starmodel

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/model"
)

func TestAFunctionIsFollowedOnceForAllItsCallers(t *testing.T) {
	const (
		die    = "def die():\n  r = roll(6)\n  while r == 1: r = roll(6)\n  return r"
		attack = "def attack(need):\n  if max(roll(20), roll(20)) < need: return 0\n  total = 0\n  for _ in range(4):\n" +
			"    r = roll(6)\n    total += roll(6) if r <= 2 else r\n  return total"
		score = "def score():\n  faces = [roll(6), roll(6), roll(6), roll(6)]\n  return sum(faces) - min(faces)"
		race  = "def race(a, b):\n  if a == 0 or b == 0: return int(a == 0)\n  if chance(1, 2): return race(a - 1, b)\n  return race(a, b - 1)"
	)
	for _, c := range []struct{ body, helper, want string }{
		// Each attack hits with chance 3/4, and a die is worth 25/6.
		{"x = sum([attack(11) for _ in range(16)])", attack, "200"},
		// Four dice without the lowest have a mean of 15869/1296.
		{"x = sum(sorted([score() for _ in range(5)]))", score, "79345/1296"},
		{"x = sum(sorted([pool() for _ in range(5)]))", die + "\ndef pool(): return sum(sorted([die() for _ in range(4)]))", "80"},
		{"x = race(40, 40)", race, "1/2"},
		// These read a list and a variable of their caller's.
		{"needs = [11 + s]\nx = sum([first(needs) for _ in range(16)])", attack + "\ndef first(needs): return attack(needs[0])", "200"},
		{race + "\nx = race(40, 40)", "", "1/2"},
	} {
		assertMean(t, c.want, 150_000_000, c.body, c.helper)
	}
}

// Calls that differ only in a running total merge with each other, which their summaries would not.
func TestAFunctionThatIsPassedItsTotalIsNotSummarized(t *testing.T) {
	in := mustOpen(t, game("x = 0\nfor _ in range(4): x = add(x)\nreturn done(x = x)", "def add(x):\n  for _ in range(6): x += roll(20)\n  return x"))
	mean, err := in.game.Mean(exact.NewBudget(t.Context(), exact.Limits{Work: 30_000_000}), "x")
	require.NoError(t, err)
	assert.Equal(t, "252", mean.String())
}

func TestAFaultInOrAfterASummarizedCallHasItsDraws(t *testing.T) {
	const throws = "def throw():\n  x = 0\n  for _ in range(5): x += roll(6)\n  return x\n"
	sixes := strings.Repeat("roll(6) = 6, ", 11) + "roll(6) = 6)"
	for body, want := range map[string]string{
		"x = 1 // (240 - sum([throw() for _ in range(8)]))": "m.star:3: floored division by zero (in state 0, after 28 draws and then " + sixes,
		"x = sum([risk(i) for i in range(8)])":              "m.star:9: floored division by zero (in state 0, after 148 draws and then " + sixes,
	} {
		in := mustOpen(t, game(body+"\nreturn done(x = x)", throws+"def risk(i): return 900 // (127 - i - sum([throw() for _ in range(4)]))"))
		assert.EqualError(t, in.explore(brief(t)), want)
	}
}

func TestAnEndlessRecursionIsRefusedSoon(t *testing.T) {
	in := mustOpen(t, game("return done(x = die() + die())", "def die():\n  r = roll(6)\n  return r + die() if r == 6 else r"))
	err := in.explore(exact.NewBudget(t.Context(), exact.Limits{Work: 5_000_000_000}))
	assert.ErrorContains(t, err, "m.star:5: the step is past the fixed limit of 1,000 draws")
	assert.ErrorContains(t, err, "a recursion needs an end")
}

// These are the parts of a function f(v, w), of its calls, and of what is done with its result r.
var (
	callBodies = []string{
		"return roll(3)", "return v if chance(1, 3) else w", "return [roll(2), v]", "row = [roll(2)]\n  return (row, row, w)", "return {roll(2): [v], 'k': set([roll(2)])}",
		"gain(total = roll(2))\n  return roll(2)", "if chance(1, 2): gain(total = 0.5)\n  return v", "return str(roll(3)) + str(v)", "return roll(2) / 3 + (1 << 70)",
		"if type(v) == 'list': v.append(roll(2))\n  return roll(2)", "if type(v) == 'tuple' and type(v[0]) == 'list': v[0].append(roll(2))\n  return v",
		"return v(roll(2)) if type(v) == 'function' else roll(2)", "return g(roll(2)) + g(1)", "return f(w, 0) if w else roll(2)", "if v == 1: return 7\n  return roll(2)",
		"held = [roll(2)]\n  return lambda k: held.append(k) or len(held) + held[0]", "return 1 // (roll(4) - w - 2)", "return sorted([roll(3) for _ in range(2)])",
		"return choose([1, roll(2)])", "return range(roll(2), 4)", "return len(v) + roll(2) if type(v) in ('list', 'dict') else roll(2)",
		"return [v] * roll(2)", "return v if type(v) == 'function' and chance(1, 2) else 0", "if type(v) == 'dict' and chance(1, 2): v.pop(1, 0)\n  return roll(2)", "return pick([TABLE, ()], weights = [1, 1 << 62])",
	}
	calls = []string{
		"f(1, 0)", "f(a % 2, 1)", "f(w = 2, v = 'ab')", "f(xs, 0)", "f((xs, 1), 0)", "f((1, ('x', 0.5)), a > 9)", "f(TABLE, 0)", "f(g, 0)",
		"f(lambda k: k + a, 0)", "f(lambda k: xs.append(k), 0)", "f(lambda k, held = xs: held.append(k), 0)", "f(*[3, 1])", "spread(1, 2)",
		"f(d, 0)", "f(xs, xs)", "f([a % 2], 0)", "f(lambda k: len(xs), 0)", "spread(xs, 0)",
	}
	uses = []string{
		"pass", "if type(r) == 'list': r.append(a)", "if type(r) == 'tuple' and r and type(r[0]) == 'list': r[0].append(a)", "r = r(a) if type(r) == 'function' else r",
		"xs.append(1)", "a += 1\n  r = r(0) if type(r) == 'function' else r", "d[2] = a", "gain(total = a)", "a = choose([a, 2])",
	}
)

func TestSummarizingCallsChangesNoResult(t *testing.T) {
	compared := uint64(0)
	for seed := range *programs {
		random := rand.New(rand.NewPCG(seed, 2))
		oneOf := func(list []string) string { return list[random.IntN(len(list))] }
		// The first line makes the step large enough for its calls to be watched.
		source := game("if chance(1, 2): return done(x = roll(1001) % 2)\nxs, d, results, a = [0], {1: 1}, [], roll(5)\ngain(total = 0)\nfor _ in range(2):\n  r = "+
			oneOf(calls)+"\n  "+oneOf(uses)+"\n  results.append(r)\nreturn done(x = hash(str([xs, d, results, a])) % 1000)",
			"def f(v, w):\n  "+callBodies[seed%uint64(len(callBodies))], "def g(k): return k * roll(2)\ndef spread(*args): return f(*args)\nTABLE = (2, [1])\nmaximize = 'x'")
		in, err := open(source, input.DefaultLimits())
		if err != nil {
			require.ErrorContains(t, err, "(in state ", source)
			continue
		}
		reference, err := model.New(in.rules)
		require.NoError(t, err)
		want, got := observe(t, in, reference), observe(t, in, in.game)
		if !want.tooLarge {
			require.Equal(t, want, got, source)
			compared++
		}
	}
	require.Greater(t, compared, *programs/2)
}
