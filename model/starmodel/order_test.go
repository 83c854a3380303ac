package starmodel

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/model"
)

// A loop's turns may be reordered if it has only the first kind of statement. Each of the second kind can tell their order.
var (
	commuting = []string{
		"hits += d", "if d > 1: hits -= 1", "if d == 1: d = roll(2)", "counts[d] += 1", "bag.append(d)", "bag.append(roll(d) + 1)", "gain(total = d)",
		"if d == 2: continue", "r = d * 2\n    hits += r", "for _ in range(d): misses += roll(2)", "hits += limit", "w = d\n    w += 1\n    misses += w",
	}
	telling = []string{
		"last = d", "hits *= d", "hits = hits * 3 + d", "if hits > 1: misses += d", "text += str(d)", "if d == 3: break", "row.append(d)", "row += [d]",
		"counts[d] += counts[1]", "hits += alias[1] * d", "w = alias\n    misses += w[1] * d", "misses += len(bag) * d", "if d == 1: carried = 5\n    hits += carried * d",
		"w = row\n    w += [d]", "limit += d", "table[d] = 0", "misses += note(d)", "if d == 3: return done(x = hits)", "counts[0] += d * counts[d]",
		"for k in range(d - 1): pass\n    hits += k", "hits += d * seen()",
	}
	sources = []string{"faces", "faces", "[v + 0 for v in faces]", "[roll(v) for v in faces + [3] if v > 1]", "[roll(v) for v in faces]", "[note(v) for v in faces]"}
	endings = []string{"", "", "", "last = d", "row = faces", "hits += faces[0]", "row = [v for v in faces]", "row = sorted([v for v in faces])", "row = bag"}
)

const loopPreamble = `faces = [roll(3) for _ in range(3)]
hits, misses = 0, 0
last, carried, k, text, row, table = 0, 1, 7, "", [], {}
limit = 1
counts = [0, 0, 0, 0]
alias = counts
bag = []
notes = []
def note(v):
  notes.append(v)
  return v * len(notes) % 3 + 1
def seen(): return counts[1]
for d in `

func TestSortingAListOfRollsChangesNoResult(t *testing.T) {
	compared := uint64(0)
	for seed := range 2 * *programs {
		random := rand.New(rand.NewPCG(seed, 1))
		oneOf := func(list []string) string { return list[random.IntN(len(list))] }
		body := []string{oneOf(commuting), oneOf(commuting), oneOf(commuting)}
		if seed%2 == 0 {
			body[random.IntN(len(body))] = oneOf(telling)
		}
		preamble := loopPreamble
		if !strings.Contains(strings.Join(body, " "), "seen()") {
			preamble = strings.Replace(preamble, "return counts[1]", "return 0", 1)
		}
		source := game(preamble + oneOf(sources) + ":\n    " + strings.Join(body, "\n    ") + "\n" + oneOf(endings) +
			"\ngain(total = 0)\nreturn done(x = hash(str([hits, misses, last, text, row, table, limit, counts, sorted(bag), notes])))")
		if requireSameEndings(t, source) {
			compared++
		}
	}
	require.Greater(t, compared, *programs)
}

// requireSameEndings holds the compiled engine to the interpreter's distribution or error. It reports whether there was a distribution.
func requireSameEndings(t *testing.T, source string) bool {
	in := mustOpen(t, source)
	reference, err := model.New(in.rules)
	require.NoError(t, err)
	want, err := endingsOf(t, reference)
	if !isLimit(err) {
		got, compiledErr := endingsOf(t, in.game)
		require.Equal(t, fmt.Sprint(err), fmt.Sprint(compiledErr), source)
		require.Equal(t, want, got, source)
		require.True(t, err != nil || in.game.Fallbacks() == 0, "the interpreter was compared with itself in\n%s", source)
	}
	return err == nil
}

func endingsOf(t *testing.T, game *model.Game[string]) (map[model.Outcome]string, error) {
	solution, err := game.Solve(exact.NewBudget(t.Context(), exact.Limits{Work: 5_000_000, Workers: 1}), model.Field{Measure: "x"}, model.Field{Measure: "total"})
	chances := map[model.Outcome]string{}
	for outcome := range solution.Dist.All() {
		chances[outcome] = solution.Dist.Chance(outcome).String()
	}
	return chances, err
}

func TestASortKeyIsTakenAsTheInterpreterTakesIt(t *testing.T) {
	for _, list := range []string{"[]", "[1]", "[roll(3), 2, 1]"} {
		for _, key := range []string{"5", "None", "abs", "lambda v: -v", "lambda v: roll(v)", "{1: 3, 2: 1, 3: 2}.get", "p.nothing", "p.sides", "[].nothing"} {
			for _, call := range []string{"sorted(%s, %s)", "sorted(%s, key = %s)", "sorted(%s, %s, reverse = True)", "sorted(%s, %s, reverse = 1)", "sorted(%s, %s, key = abs)", "max(%s, key = %s)"} {
				requireSameEndings(t, game(seldom+"gain(total = 0)\nreturn done(x = hash(str("+fmt.Sprintf(call, list, key)+")))", "params = {'sides': 3}"))
			}
		}
	}
}
