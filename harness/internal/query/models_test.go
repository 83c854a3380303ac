package query_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/model/starmodel"
	"github.com/bothways-go/bothways/solvers"
)

// game makes a model whose step has the given body, from line 4. The rest follows it.
func game(body string, rest ...string) string {
	return "def start(p):\n  return 0\ndef step(p, s):\n  " + strings.ReplaceAll(body, "\n", "\n  ") + "\n" + strings.Join(rest, "\n")
}

func askModel(t *testing.T, source, params, text string, sides query.Sides) (*query.Answer, error) {
	limits := input.DefaultLimits()
	limits.Model.States, limits.Model.Steps = 3000, 3000
	problem, err := starmodel.Problem("m.star", []byte(source), limits)
	if err != nil {
		return nil, err
	}
	typed, err := solvers.ParseParams(params)
	require.NoError(t, err)
	opened, err := query.Open(problem, typed)
	if err != nil {
		return nil, err
	}
	questions, err := opened.Questions([]string{text}, nil, limits)
	if err != nil {
		return nil, err
	}
	options := query.DefaultOptions()
	options.Sides, options.Trials = sides, 2000
	answers, err := query.Run(t.Context(), questions, options)
	require.NoError(t, err)
	return answers[0], answers[0].Shortfall(false)
}

func assertValue(t *testing.T, want, source, params, text string) {
	t.Helper()
	a, err := askModel(t, source, params, text, query.Both)
	if assert.NoError(t, err, text) && assert.True(t, a.Exact.Number.IsPoint(), text) {
		assert.Equal(t, want, a.Exact.Number.Low.RatString(), text)
		assert.Empty(t, a.Objections, text)
	}
}

// In wait, steps is k with the chance 1/2^(k+1), and odd says whether it is odd.
var wait = game("return done(odd = s == 1, face = roll(2)) if chance(1, 2) else 1 - s", `ranges = {"face": (1, 2)}`)

func TestStepsWhereStatesRepeat(t *testing.T) {
	for text, want := range map[string]string{
		"E(steps)":                              "1",
		"E(3 - steps / 2 + -steps)":             "3/2",
		"E(steps * face)":                       "3/2",
		"E(steps, given=odd)":                   "5/3",
		"E(steps if odd else 0)":                "5/9",
		"E(steps, given=steps >= 40)":           "41",
		"E(steps * (steps > 0))":                "1",
		"E(sum([k * steps for k in range(3)]))": "3",
		"E(steps - E(steps))":                   "0",
		"E(min(steps, 2))":                      "3/4",
		"E(max(steps, 3))":                      "25/8",
		"E(min(steps, face))":                   "5/8",
		"E(abs(steps - 1))":                     "1",
		"E(steps * steps)":                      "3",
		"E(steps ** 2 * face)":                  "9/2",
		"E(steps * (steps + 1) / 2)":            "2",
		"E((steps - E(steps)) ** 2)":            "2",
		"E(steps ** 2, given=odd)":              "41/9",
		"E(max(steps * steps, 5))":              "53/8",
		"var(max(steps, 1))":                    "5/4",
		"P(steps % 2 == 0, given=steps < 4)":    "2/3",
		"E(6 / (1 + steps), given=steps <= 1)":  "5",
		"P(steps == 2)":                         "1/8",
		"P(2.5 < steps)":                        "1/8",
		"P(2 * steps + 1 > 5)":                  "1/8",
		"P(steps > face)":                       "3/16",
		"P(steps in [0, 3] and odd)":            "1/16",
		"P(odd, given=steps <= 1)":              "1/3",
		"P(steps >= 0)":                         "1",
	} {
		assertValue(t, want, wait, "", text)
	}
	for text, acyclic := range map[string]string{
		"E(steps ** 3)": "9/2", "var(steps * steps)": "9/4", "P(steps % 2 == 0)": "1/2", "E(1 / (1 + steps))": "5/12",
		"E(sum([x * x for x in [steps]]))": "5/2", "E(1, given=steps % 2 == 0)": "1", "E(pow(2, steps))": "3",
	} {
		_, err := askModel(t, wait, "", text, query.ExactOnly)
		assert.ErrorContains(t, err, "at most quadratic in steps", text)
		assertValue(t, acyclic, game("return done() if s >= 2 else s + roll(2)"), "", text)
	}
	const gains = "gain(up = roll(2), net = roll(3) - 2)\nreturn done() if chance(1, 2) else s"
	_, err := askModel(t, game(gains), "", "P(net > 3)", query.ExactOnly)
	assert.ErrorContains(t, err, "net cannot be compared, as it may fall")
	_, err = askModel(t, game(gains), "", "P(up > steps)", query.ExactOnly)
	require.ErrorContains(t, err, "compare each by itself with a constant")
	assert.NotContains(t, err.Error(), "may fall")
}

func TestAMeanOfSeveralEndlessTotals(t *testing.T) {
	// There are 6 throws, half of them heads, and one step fewer.
	tosses := game("gain(heads = 1) if chance(1, 2) else gain(tails = 1)\nreturn done(x = roll(2)) if roll(6) == 6 else 0")
	for text, want := range map[string]string{
		"E(heads + tails)":                          "6",
		"E(-(2 * heads - steps) / 2 + 1)":           "1/2",
		"E(heads * x + tails, given=x == 2)":        "9",
		"E(heads + tails - steps, given=steps > 3)": "1",
		"E(heads - E(tails))":                       "0",
	} {
		assertValue(t, want, tosses, "", text)
	}
	a, err := askModel(t, tosses, "", "var(heads + tails)", query.Both)
	assert.ErrorContains(t, err, "only the simulation ran")
	assert.True(t, a.PastLimit())
}

func TestAVarianceIsNotCheckedByAMeanAlone(t *testing.T) {
	bets := game("gain(profit = pick([-1, 1]))\nreturn done() if roll(3) == 1 else 0")
	for text, want := range map[string]query.Evidence{"E(profit)": query.Partial, "var(profit)": query.None, "E(profit ** 2)": query.None, "var(steps)": query.Partial} {
		a, err := askModel(t, bets, "", text, query.Both)
		require.NoError(t, err)
		assert.Equal(t, want, a.Evidence(), text)
	}
}

func TestSamplesBoundAnUnboundedMeanOnOneSide(t *testing.T) {
	a, err := askModel(t, wait, "", "E(steps)", query.Both)
	require.NoError(t, err)
	low, _ := a.Simulated.Bounds.Number.Floats()
	assert.Nil(t, a.Simulated.Bounds.Number.High)
	assert.InDelta(t, 0.8, low, 0.2)
	assert.Greater(t, a.Pairings[0].Solution.Dist.Len(), 8, "the distribution is what is paired")

	// The variance is 2, so Chebyshev's radius is 1 here.
	scatter, err := a.ExactBasis().Scatter(query.Source{Trials: 2000, Level: 0.001})
	require.NoError(t, err)
	_, near := scatter.Narrow.Number.Floats()
	_, far := scatter.Wide.Number.Floats()
	assert.InDelta(t, 1.1233, near, 1e-4)
	assert.InDelta(t, 2, far, 1e-9)

	a, err = askModel(t, game("return done(x = roll(6))"), "", "E(x)", query.SimulatedOnly)
	require.NoError(t, err)
	assert.True(t, a.Simulated.Bounds.Number.Low == nil && a.Simulated.Bounds.Number.High == nil)
}

func TestTheScatterOfASquareWithoutBoundIsNotKnown(t *testing.T) {
	a, err := askModel(t, wait, "", "E(steps * steps)", query.Both)
	require.NoError(t, err)
	scatter, err := a.ExactBasis().Scatter(query.Source{Trials: 2000, Level: 0.001})
	require.NoError(t, err)
	// The squares have the variance 66, so Bernstein's radius would be 0.71.
	_, near := scatter.Narrow.Number.Floats()
	assert.Less(t, near, 3.71)
	assert.Nil(t, scatter.Wide.Number.High)
}

func TestOptima(t *testing.T) {
	for _, c := range []struct{ want, aim, body string }{
		{"-7/2", `maximize = "x"`, `return s if choose([True, False]) else done(x = -roll(6))`},
		{"1", `minimize = "x"`, "face = roll(6)\nreturn s if choose([True, False]) else done(x = face)"},
		{"5", `maximize = "steps"`, `return done(x = 0) if chance(1, choose([2, 6])) else s`},
		{"1", `minimize = "steps"`, `return done(x = 0) if chance(1, choose([6, 2])) else s`},
		{"1", `maximize = "x"`, "if s == 1: return s\nif choose([0, 1]): return done(x = 1)\nreturn done(x = 100) if chance(9, 10) else 1"},
		{"60", `minimize = "steps"`, "if s == 60: return done(x = 0)\nreturn choose([0, s + 1])"},
	} {
		assertValue(t, c.want, game(c.body, c.aim), "", "best")
		assertValue(t, c.want, game(c.body, c.aim), "", "E("+strings.Split(c.aim, `"`)[1]+")")
	}
}

func TestBadModelsAreRefusedByName(t *testing.T) {
	const aim = `maximize = "steps"`
	for want, source := range map[string]string{
		`m.star:4: floored division by zero (in state 0, after pick = "a", roll(1) = 1)`: game("return done(x = len(pick(['a'])) // (roll(1) - 1))"),
		"m.star:5: a state cannot hold a list":                                           game("if s: return done()\nreturn (1, [2])"),
		"m.star:3: the result None is no state":                                          game("if s: return done()"),
		"m.star:4: done(...) ends the game only":                                         game("done()"),
		"m.star:4: the state is past":                                                    game("return done() if s == 1 else (s, s)"),
		"16 kB or 100 levels":                                                            game("return done() if s == 1 else (s,)"),
		"m.star:4: the chance 3/2 is no probability":                                     game("return done(x = chance(1.5))"),
		"m.star:4: the total weight is zero":                                             game("return done(x = pick([1], weights = [0]))"),
		"m.star:4: the weight -1 is negative":                                            game("return done(x = pick([1, 2], weights = [3, -1]))"),
		"one weight for each item":                                                       game("return done(x = pick([1, 2], weights = [3]))"),
		"nothing to pick from":                                                           game("return done(x = pick([]))"),
		"nothing to choose from":                                                         game("return done(x = choose([]))", aim),
		"m.star:4: choose needs an aim":                                                  game("return done(x = choose([1]))"),
		"measures differ between endings":                                                game("return done(x = 1) if chance(1, 2) else done(y = 1)"),
		"a truth value in one":                                                           game("return done(x = pick([True, 1]))"),
		"x must be a number or a truth value":                                            game("return done(x = 'a')"),
		"x is 6, outside the (1, 5)":                                                     game("return done(x = roll(6))", `ranges = {"x": (1, 5)}`),
		`m.star:5: ranges names "y"`:                                                     game("return done(x = 1)", `ranges = {"y": (1, 5)}`),
		`did you mean "score"`:                                                           game("return done(score = 1)", `maximize = "scores"`),
		"m.star:4: append: cannot append to frozen":                                      game("return done(x = seen.append(1))", "seen = []"),
		"params cannot change":                                                           game("return done(x = p.bag.pop())", `params = {"bag": [1]}`),
		"m.star:5: roll can be called only during":                                       game("return done()", "x = roll(6)"),
		"needs a function start(p)":                                                      "def step(p, s): return done()",
		"m.star:3: the game can never end":                                               game("return s"),
		"m.star: the game need not end: no ending can follow the state 0":                game("return done() if s else s"),
		"m.star: the game may never end: a trial":                                        game("return done() if s < 0 else s + 1"),
	} {
		for _, sides := range []query.Sides{query.ExactOnly, query.SimulatedOnly} {
			_, err := askModel(t, source, "", "E(steps)", sides)
			assert.ErrorContains(t, err, want)
		}
	}
	for want, source := range map[string]string{
		"no ending can follow the state 1":           game("return done() if s == 0 and chance(1, 2) else 1"),
		"whatever is chosen":                         game("return done() if s == 0 and chance(1, choose([2, 3])) else 1", aim),
		"m.star: the optimum is unbounded":           game("return done() if choose([0, 1]) else s", aim),
		"m.star: the states are endless or too many": game("return done() if chance(1, 2) else s + 1"),
		"m.star: the step is past the limit":         game("return done(x = roll(1000000000))"),
	} {
		_, err := askModel(t, source, "", "E(steps)", query.Both)
		assert.ErrorContains(t, err, want)
	}
	_, err := askModel(t, game("return done() if s == 0 and chance(1, 2) else 1"), "", "E(steps)", query.SimulatedOnly)
	assert.ErrorContains(t, err, "m.star: the game may never end")
}

func TestParametersTakeTheKindOfTheirDefaults(t *testing.T) {
	source := game(`return done(x = p.n + len(p.word) + p.jumps[7] + len(p.pair + ()) + int(p.on) + p.free[0])`,
		`params = {"n": 1, "word": "", "jumps": {7: 0}, "pair": (1, 2), "on": False, "free": None}`)
	assertValue(t, "1129", source, "{n: 1e3, word: 007, jumps: {7: 100}, pair: [1, 2, 3, 4, 5], on: yes, free: [20]}", "E(x)")
	for params, want := range map[string]string{"{n: 0.5}": "such as 1.0, takes fractions", "{wrod: a}": `did you mean "word"`, "{pair: 1}": "must be a list", "{pair: [1.5]}": "must be a whole number"} {
		_, err := askModel(t, source, params, "E(x)", query.ExactOnly)
		assert.ErrorContains(t, err, want)
	}
}

func TestEveryKindOfStateComesBackAsItWas(t *testing.T) {
	const state = `(1, True, "é", (), (-(1 << 70), None, False))`
	assertValue(t, "1/2", game("return done(**{'same': s == "+state+"}) if s else pick(["+state+", (1, 1)])"), "", "P(same)")
}

func TestSavedFormsReadAlike(t *testing.T) {
	windows := strings.ReplaceAll(wait, "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	require.NoError(t, err)
	for _, source := range []string{"\ufeff" + wait, windows, wide, strings.ReplaceAll(wait, "  ", "\t")} {
		assertValue(t, "1/3", source, "", "P(odd)")
	}
}

func TestModelsOfOneNameShareNoWork(t *testing.T) {
	var games query.Games
	open := func(source string) *query.Game {
		problem, err := starmodel.Problem("m.star", []byte(source), input.DefaultLimits())
		require.NoError(t, err)
		opened, err := games.Open(problem, solvers.Params{})
		require.NoError(t, err)
		return opened
	}
	assert.Same(t, open(wait), open(wait))
	assert.NotSame(t, open(wait), open(game("return done()")))
}

func TestAnOptimumThatThePolicyDoesNotEarnIsObjectedTo(t *testing.T) {
	a, err := askModel(t, game("return done(x = roll(choose([2, 3])))", `maximize = "x"`), "", "best", query.ExactOnly)
	require.NoError(t, err)
	second, err := a.Game.Instance.(solvers.Confirmer).Confirm(nil, solvers.Call{Name: "best"}, solvers.Result{Value: solvers.Int(3)}, nil)
	require.NoError(t, err)
	assert.Equal(t, "its policy earns 2", second.Objection)
}

func TestFractionsGainsAndHands(t *testing.T) {
	exploding := game("face = roll(6)\ngain(total = face, half = face / 2, net = face - 3)\nreturn s if face == 6 else done()")
	bet := game("return done(x = p.pays if chance(p.rate) else -0.1)", `params = {"rate": 0.25, "pays": 1.0}`, `ranges = {"x": (-0.1, 1.5)}`)
	for _, c := range []struct{ want, source, params, ask string }{
		{"21/5", exploding, "", "E(total)"},
		{"1/54", exploding, "", "P(total >= 15)"},
		{"21/10", exploding, "", "E(half)"},
		{"3/5", exploding, "", "E(net)"},
		{"81/5", exploding, "", "E(total, given=steps >= 2)"},
		{"4", game("gain(x = roll(2))\nreturn done() if s else 1"), "", "E(x + steps)"},
		{"7/40", bet, "", "E(x)"},
		{"13/30", bet, "{rate: 1/3, pays: 1.5}", "E(x)"},
		{"3/4", bet, "", "P(x == -0.1)"},
		{"11/4", game("if s == 2: return done()\ngain(x = pick([0.5, 1.5], weights = [1 / 8, choose([0.125, 0.875])]))\nreturn s + 1", `maximize = "x"`), "", "best"},
		{"2", game("return done() if s == 0.75 else (1 + s) / 2"), "", "E(steps)"},
		{"1/36", game("return done(x = dice(2, 6) == (1, 1))"), "", "P(x)"},
		{"1/221", game("return done(x = deal(['A'] * 4 + ['x'] * 48, 2) == ('A', 'A'))"), "", "P(x)"},
		{"1", game("return done(x = roll(4) * 1000000000 in range(1000000000, 5000000000))"), "", "P(x)"},
	} {
		assertValue(t, c.want, c.source, c.params, c.ask)
	}
	for want, source := range map[string]string{
		"m.star:4: deal cannot take 3 from 2 cards":         game("return done(x = deal([1, 2], 3))"),
		"so they must be comparable":                        game("return done(x = deal([1, 'a'], 1))"),
		"use a tuple":                                       game("return done(x = deal([[1], [2]], 1))"),
		"a die needs at least 1 side":                       game("return done(x = dice(2, 0))"),
		"must be a whole number, but is a fraction":         game("return done(x = roll(2.5))"),
		"m.star:4: there is a measure called \"x\" already": game("gain(x = 1)\nreturn done(x = 1)"),
		"m.star:4: gain can only be called":                 game("add = gain\nreturn done()"),
		"ranges cannot bound x":                             game("gain(x = 1)\nreturn done()", `ranges = {"x": (0, 1)}`),
		"x is 3/2, outside the (0, 1)":                      game("return done(x = roll(3) / 2)", `ranges = {"x": (0, 1)}`),
		"divide in the ask":                                 game("return done(x = 1 / roll(100))"),
	} {
		_, err := askModel(t, source, "", "E(x)", query.Both)
		assert.ErrorContains(t, err, want)
	}
}

func TestUniformIsOnlySimulated(t *testing.T) {
	source := game("return done(x = uniform() * uniform())", `ranges = {"x": (0, 1)}`)
	_, err := askModel(t, source, "", "E(x)", query.ExactOnly)
	assert.ErrorContains(t, err, "m.star:4: uniform() has infinitely many results")
	a, err := askModel(t, source, "", "E(x)", query.SimulatedOnly)
	require.NoError(t, err)
	low, high := a.Simulated.Bounds.Number.Floats()
	assert.True(t, 0.2 < low && low < 0.25 && 0.25 < high && high < 0.3, "%v to %v", low, high)
}
