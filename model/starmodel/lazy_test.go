package starmodel

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAListThatIsReadOnceIsDrawnAsItIsRead(t *testing.T) {
	for body, want := range map[string]string{
		"pool = [roll(20) for _ in range(30)]\nx = sum(pool)":                                   "315",
		"pool = [roll(10) for _ in range(40)]\nx = len([d for d in pool if d >= 8])":            "12",
		"pool = [pick([0, 2], weights = [1, 3]) for _ in range(60)]\nx = sum(pool) + len(pool)": "150",
		// Each of 99 neighbours differs with chance 1/2.
		"flips = [chance(1, 2) for _ in range(100)]\nx, last = -1, None\nfor f in flips:\n  x += int(f != last)\n  last = f": "99/2",
		// 60 × 2/3 × 1/2 × 2
		"hits = [r for r in [roll(6) for _ in range(60)] if r >= 3]\nwounds = [r for r in [roll(6) for _ in hits] if r >= 4]\nx = sum([roll(3) for _ in wounds])": "40",
		// One at a time, these would be too many draws.
		"pool = [roll(2) for _ in range(1002)]\nx = sum(pool)": "1503",
		// Any expression will do for the draw, and so will a helper. The runs are counted as above.
		"sixes = [roll(6) == 6 for _ in range(37)]\nx, last = -1, None\nfor f in sixes:\n  x += int(f != last)\n  last = f": "10",
		"need = 2 + roll(1)\nhits = [attack(need) for _ in range(40)]\nx = 0\nfor i, hit in enumerate(hits): x += i * hit":  "1040",
		"x = changes([chance(1, 2) for _ in range(100)], -1)":                                                               "99/2",
		"flips = [chance(p.odds) for _ in range(37)]\nx = changes(flips, -1)":                                               "10",
	} {
		assertMean(t, want, 200_000_000, body, "def attack(need): return roll(3) if roll(6) >= need else 0", "params = {'odds': 1 / 6}",
			"def changes(flips, count):\n  'Counts the runs.'\n  last = None\n  for f in flips:\n    count += int(f != last)\n    last = f\n  return count")
	}
}

// A list L is made in one of these ways, and read in one or two of them, with a statement in between.
var (
	makers = []string{
		"[roll(3) for _ in range(3)]", "[roll(n) for _ in range(2)]", "[roll(n + 1) for _ in row]", "[chance(1, n) for _ in range(3)]", "[pick(row) for _ in range(2)]",
		"[pick([-1, 4], weights = [1, 2]) for _ in range(n)]", "[pick(TABLE) for _ in range(2)]", "[roll(i) for i in (2, 3)]", "[roll(len(row)) for _ in range(2)]",
		"[roll(3) for _ in range(3) if chance(1, 2)]", "[r for r in [roll(3) for _ in range(3)] if r > 1]", "[roll(n - 2) for _ in range(2)]", "[roll(2) for _ in range(n - 2)]",
		"[roll(2) + n for _ in range(2)]", "[roll(3) if chance(1, n) else m for _ in range(2)]", "[max(dice(2, 2)) for _ in range(2)]", "[helper(n) for _ in range(2)]",
		"[sum([roll(2) for k in range(n)]) for _ in range(2)]", "[pick([1, 2], weights = [1, n]) for _ in range(2)]", "[roll(2) + i for i, _ in enumerate(row)]", "[1 // (roll(n) - 3) for _ in range(2)]",
		"[roll(p.sides) for _ in range(n)]", "[pick([1, p.sides]) for i, _ in enumerate(row)]",
		// These read or change a list, which only running the step shows.
		"[pick(alias) for _ in range(2)]", "[pick(held[0]) for _ in range(2)]", "[grow(alias) for _ in range(2)]", "[inner() for _ in range(2)]", "[alias.append(1) or roll(2) for _ in range(2)]",
		// These gain, if the helper does.
		"[gain(total = 1) or roll(2) for _ in range(2)]", "[max([1, 2], key = helper) for _ in range(2)]", "[sorted([1, 2], helper)[0] for _ in range(2)]", "[HELPERS[0](2) for _ in range(2)]",
	}
	betweens = []string{"m = 1", "m = 1", "m = roll(2)", "m = len(L)", "n = 1", "n += 1", "row += [7]", "m = row.pop()", "if chance(1, 2): return done(x = 0)"}
	readers  = []string{
		"for d in L: x = 3 * x + int(d)", "for d in L:\n  x += int(d)\n  if d == 2: break", "for d in L:\n  n += 1\n  x = x * n + int(d)", "for d in L: row.append(int(d))",
		"for _ in L: x += roll(2)", "for n in L: x = 2 * x + int(n)", "for d in L: pass\nx += int(d)", "for _ in range(2):\n  for d in L: x = 2 * x + int(d)",
		"x += sum(L)", "x += int(max(L))", "x += int(min(L))", "x += int(any(L))", "x += int(all(L))", "x += len([d for d in L if d == 1])", "x += sum([roll(2) for _ in L])",
		"row = [int(d) * n for d in L]", "row = list({d: 0 for d in L})", "row = [sum(L) for _ in range(2)]", "row = [int(d) + k for d in L for k in (0, 5)]", "row = [k + int(d) for k in (0, 5) for d in L]",
		"x += m and sum(L)", "x += sum(L) if chance(1, 2) else 0", "if sum(L) > 3: x += 1", "while x < 2 and sum(L) > 3: x += 1", "x += (lambda: sum(L))()", "return done(x = sum(L))",
		"for i, d in enumerate(L): x = 3 * x + i * int(d)", "for n, d in enumerate(L): x += n * int(d)", "for d, d in enumerate(L): x = 2 * x + int(d)", "for d in L:\n  x += int(d)\n  break",
		"x += sum([i * int(d) for i, d in enumerate(L)])", "for pair in enumerate(L): x += pair[0] * int(pair[1])", "for d in L: m = m * 2 + int(d)",
		"x += int(L[0])", "kept = [d for d in L if d != 1]\nx += len(kept)", "kept = [d for d in L if d != 1]\nfor d in kept: x += int(d)",
	}
)

func TestDrawingAListAsItIsReadChangesNoResult(t *testing.T) {
	compared := uint64(0)
	for seed := range 6 * *programs {
		random := rand.New(rand.NewPCG(seed, 3))
		oneOf := func(list []string) string { return list[random.IntN(len(list))] }
		maker, reader := oneOf(makers), oneOf(readers)
		body := []string{"L = " + maker + "\n" + oneOf(betweens) + "\n" + reader, strings.ReplaceAll(reader, "L", maker)}[seed%4/3]
		if seed%4 == 0 {
			body += "\n" + oneOf(readers)
		}
		// Every third list is read by a helper, which another call gives a plain list.
		helper := strings.ReplaceAll("\n"+oneOf(betweens)+"\n"+reader+"\nreturn [x, m, n, row]", "\n", "\n  ")
		// The helper's result becomes text, which only the interpreter can make of done(…).
		helper = strings.ReplaceAll(helper, "done(", "dict(")
		helper = "def read(row, L, n):\n  x, m = 0, 1" + helper + "\ndef only(L):\n  x, m, n, row = 0, 1, 2, [1, 2]" + helper
		if seed%3 == 0 {
			body = strings.Replace(oneOf([]string{"x = read(row, M, n)", "L = M\nx = read(row, L, n)", "x = [read(row, M, n), read([1], [2, 1], 3)]", "L = M\nx = read(L, L, n)", "x = only(M)", "L = M\nx = only(L)"}), "M", maker, 1)
		}
		if requireSameEndings(t, lazyGame(body, oneOf([]string{"", "gain(total = 1) or "}), helper)) {
			compared++
		}
	}
	require.Greater(t, compared, 3**programs)
}

func TestALoopThatStopsEarlyLosesNoEffectOfItsList(t *testing.T) {
	for _, maker := range makers {
		requireSameEndings(t, lazyGame("for d in "+maker+":\n  x += int(d)\n  break", "gain(total = 1) or ", ""))
	}
}

// lazyGame puts a body among the names that makers use. Its helper has an effect before it draws.
func lazyGame(body, effect, rest string) string {
	return game(seldom+"x, m, n, row = 0, 1, 1 + roll(2), [1, 2]\n"+
		"alias, held, inner = row, (row,), lambda: roll(len(row))\ngain(total = 0)\n"+body+"\nreturn done(x = hash(str([x, m, n, row])))",
		"params = {'sides': 3}\nTABLE = [0, 5, 5]\ndef grow(list): return list.append(0) or roll(len(list))",
		"def helper(k): return "+effect+"roll(k)\nHELPERS = [helper]", rest)
}
