package starmodel

import (
	"math"
	"math/big"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/agree"
	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/model"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

// game makes a model whose step has the given body, from line 3. The rest follows it.
func game(body string, rest ...string) string {
	return "def start(p): return 0\ndef step(p, s):\n  " + strings.ReplaceAll(body, "\n", "\n  ") + "\n" + strings.Join(rest, "\n")
}

func mustOpen(t *testing.T, source string) *instance {
	t.Helper()
	in, err := open(source, input.DefaultLimits())
	require.NoError(t, err, source)
	return in
}

// brief is a budget that only a polynomial number of ways fits.
func brief(t *testing.T) *exact.Budget {
	return exact.NewBudget(t.Context(), exact.Limits{Work: 500_000_000})
}

// seldom ends the probe at a step's first line, so that what follows is left for the exact side to meet.
const seldom = "if chance((1 << 40) - 1, 1 << 40): return done(x = 0)\n"

// assertMean holds the mean of a body's x to a value, which the compiled engine must find within that much work.
func assertMean(t *testing.T, want string, work int64, body string, rest ...string) {
	t.Helper()
	in := mustOpen(t, game(body+"\nreturn done(x = x)", rest...))
	mean, err := in.game.Mean(exact.NewBudget(t.Context(), exact.Limits{Work: work}), "x")
	if assert.NoError(t, err, body) {
		assert.Equal(t, want, mean.String(), body)
		assert.Zero(t, in.game.Fallbacks(), body)
	}
}

func TestWaysMergeWithinAStep(t *testing.T) {
	for body, want := range map[string]string{
		"x = 0\nfor _ in range(100): x += roll(6)":                                                                  "350",
		"x = sum([roll(6) for _ in range(60)])":                                                                     "210",
		"x = len([1 for _ in range(90) if roll(6) == 6])":                                                           "15",
		"x = int(max([roll(2) for _ in range(70)]) == 1) << 62":                                                     "1/256",
		"x = sorted([roll(2) for _ in range(61)])[30]":                                                              "3/2",
		"faces = [roll(2) for _ in range(60)]\nx = sum(faces) - len(faces)":                                         "30",
		"faces = []\nfor _ in range(41): faces.append(roll(3))\nx = sorted(faces)[20]":                              "2",
		"counts = {1: 0, 2: 0}\nfor _ in range(80): counts[roll(2)] += 1\nx = counts[1]":                            "40",
		"def add(n): return add(n - 1) + roll(4) if n else 0\nx = add(50)":                                          "125",
		"x = 0\nif choose([0, 1]):\n  for _ in range(50): x += roll(6)":                                             "175",
		"faces = [roll(2) for _ in range(50)]\nx = faces.count(1) * len(set(faces)) // len(set(faces))":             "25",
		"faces = [roll(2) for _ in range(40)]\nx = 0\nfor d in faces:\n  if d == 2: x += 1":                         "20",
		"faces = [roll(2) for _ in range(30)]\nfaces = [roll(2) if d == 1 else d for d in faces]\nx = sum(faces)":   "105/2",
		"counts = [0, 0, 0]\nfor d in [roll(2) for _ in range(40)]: counts[d] += 1\nx = counts[2]":                  "20",
		"bag = []\nfor d in [roll(2) for _ in range(26)]:\n  r = roll(d)\n  if r == 2: bag.append(d)\nx = sum(bag)": "13",
		"x = sum(dice(40, 3))":               "80",
		"x = sum(deal([0, 1, 2] * 100, 60))": "60",
		"x = len(deal(range(30), 29))":       "29",
		"x = pick([0, 1], weights = [pow(3, 50), 2 * pow(3, 50)]) * int(chance(pow(0.5, 0)))": "2/3",
	} {
		assertMean(t, want, 500_000_000, body, `maximize = "x"`)
	}
}

// The simulator must find each decision by its own draws, though the exact side has kept only one way to it.
func TestWaysMergeBeforeADecision(t *testing.T) {
	const decide = "\nreturn done(x = choose([x, 20 + roll(2)]))"
	want, err := mustOpen(t, game("x = sum(dice(9, 4)[1:])"+decide, `maximize = "x"`)).game.Best(brief(t))
	require.NoError(t, err)
	for _, body := range []string{
		"x = sum(sorted([roll(4) for _ in range(9)])[1:])",
		"x, low = 0, 4\nfor _ in range(9):\n  face = roll(4)\n  x, low = x + face, min(low, face)\nx -= low",
		"x = 0\nfor _ in range(9): x = roll(4)\nchoose([0, 1])\nx = sum(sorted([roll(4) for _ in range(9)])[1:])",
		"first = roll(4)\nrest = sorted([roll(4) for _ in range(8)])\nx = first + sum(rest) - min(first, rest[0])",
	} {
		in := mustOpen(t, game(body+decide, `maximize = "x"`))
		solution, err := in.game.Solve(exact.NewBudget(t.Context(), exact.Limits{Work: 100_000_000}), model.Field{Measure: "x"})
		require.NoError(t, err, body)
		best, err := in.game.Best(nil)
		require.NoError(t, err)
		assert.Equal(t, want, best, body)
		tally, err := play(t, in.game, 20_000, model.Field{Measure: "x"})
		require.NoError(t, err, body)
		report, err := agree.Test(solution.Dist, tally, agree.Options[solvers.Outcome]{})
		require.NoError(t, err)
		assert.True(t, report.Agrees(), body)
		assert.Zero(t, in.game.Fallbacks(), body)
	}
}

func requireBothWays(t *testing.T, want, body string) {
	t.Helper()
	in := mustOpen(t, game(body+"\nreturn done(x = x)", `maximize = "x"`))
	field := in.field("x")
	solution, err := in.game.Solve(brief(t), field)
	require.NoError(t, err, body)
	best, err := in.game.Best(nil)
	require.NoError(t, err)
	assert.Equal(t, want, best.RatString(), body)
	tally, err := play(t, in.game, 20_000, field)
	require.NoError(t, err, body)
	report, err := agree.Test(solution.Dist, tally, agree.Options[solvers.Outcome]{})
	require.NoError(t, err)
	assert.True(t, report.Agrees(), body)
	assert.Zero(t, in.game.Fallbacks(), body)
}

func TestDecisionsInALoopAreShared(t *testing.T) {
	for body, want := range map[string]string{
		// With n throws left, a coin of 1 or 2 is worth 2 - 2^-n.
		"for i in range(40):\n  x = roll(2)\n  if i == 39 or choose([True, False]): break": "2199023255551/1099511627776",
		"x = 0\nfor i in range(30): x = (x + choose([0, 3, 5])) % 64":                      "63",
		// A Yahtzee in one turn.
		"hand = dice(5, 6)\nfor _ in range(2):\n  kept = [d for d in hand if choose([True, False])]\n" +
			"  hand = sorted(kept + list(dice(5 - len(kept), 6)))\nx = int(hand.count(hand[0]) == 5)": "347897/7558272",
	} {
		requireBothWays(t, want, body)
	}
}

func TestALoopThatCanGoOnForEverIsSolvedAsAChain(t *testing.T) {
	const reroll = "x = 1\nwhile x == 1: x = roll(6)"
	for body, want := range map[string]string{
		reroll: "4",
		"x, y = 0, 0\nwhile x == y: x, y = roll(6), roll(6)\nx = max(x, y)":                     "14/3",
		"x = 2\nwhile 0 < x and x < 5: x += 1 if chance(2, 5) else -1":                          "200/211",
		"x, face = 0, 6\nwhile face == 6:\n  face = roll(6)\n  x = min(x + face, 12)":           "49/12",
		"def die():\n  while True:\n    r = roll(6)\n    if r > 2: return r\nx = die() + die()": "9",
		reroll + "\nif choose([True, False]):\n  x = 1\n  while x == 1: x = roll(6)":            "23/5",
		reroll + "\nif s < 3: return s + x":                                                     "4",
		// The ways to a decision are listed, or only a few of a level's frames are the loop's.
		"x = roll(2) + choose([0, 1])\nwhile chance(2, 3): pass":                                               "5/2",
		"while True:\n  x = roll(3)\n  if x != 2: break\nif choose([True, False]): roll(2)\nchoose([0, 1, 2])": "2",
		// Craps: the pass line.
		"point = roll(6) + roll(6)\nx = int(point in (7, 11))\nwhile point in (4, 5, 6, 8, 9, 10):\n" +
			"  r = sum(dice(2, 6))\n  x = int(r == point)\n  if x or r == 7: break": "244/495",
	} {
		requireBothWays(t, want, body)
	}
}

func TestAChainKeepsTheGainsOnTheWayToItsEnds(t *testing.T) {
	in := mustOpen(t, game("gain(paid = roll(2))\nwhile True:\n  r = roll(4)\n  if r == 4: gain(paid = 10)\n  if r > 2: return done()"))
	mean, err := in.game.Mean(brief(t), "paid")
	require.NoError(t, err)
	assert.Equal(t, "13/2", mean.String())
}

func TestFramesThatComeInManyLevelsAreFollowedOnce(t *testing.T) {
	in := mustOpen(t, game("x = 0\nfor _ in range(120):\n  r = roll(3)\n  for _ in range(2):\n    if r == 1: r = roll(3)\n  x += int(r == 3)\nreturn done(x = x)"))
	mean, err := in.game.Mean(exact.NewBudget(t.Context(), exact.Limits{Work: 120_000_000}), "x")
	require.NoError(t, err)
	assert.Equal(t, "520/9", mean.String())
}

func TestAFarThresholdIsEnclosedWithoutTryingFractionsToTheEnd(t *testing.T) {
	in := mustOpen(t, game("return done() if chance(1, 8192) else 0"))
	budget := exact.NewBudget(t.Context(), exact.DefaultLimits())
	solution, err := in.game.Solve(budget, model.Field{Measure: model.Steps, Capped: true, Cap: 50_000})
	require.NoError(t, err)
	low, high := solution.Dist.P(func(o model.Outcome) bool { return o.Values()[0] == 50_000 }).Floats()
	want := math.Exp(50_000 * math.Log1p(-1.0/8192))
	assert.InEpsilon(t, want, low, 1e-10)
	assert.InEpsilon(t, want, high, 1e-10)
	assert.Less(t, budget.Worked(), int64(500_000_000))
}

func TestALoopWithEndlessValuesIsRefusedByItsLine(t *testing.T) {
	limits := input.DefaultLimits()
	limits.Model.Memory = 1_000_000
	for _, loop := range []string{"while roll(6) == 6: x += 1", "while roll(6) > 1: x += roll(3)"} {
		in, err := open(game("x = 0\n"+loop+"\nreturn done(x = x)"), limits)
		require.NoError(t, err)
		err = in.explore(brief(t))
		assert.ErrorContains(t, err, "the while loop on line 4 has endlessly many ways to go", loop)
		assert.True(t, isLimit(err), loop)
	}
}

func TestAWideLoopWithEndlessValuesIsRefusedSoon(t *testing.T) {
	in := mustOpen(t, game("seen = set()\nwhile len(seen) < 5:\n  seen.add(roll(5))\n  gain(rolls = 1)\nreturn done()"))
	assert.ErrorContains(t, in.explore(brief(t)), "the while loop on line 4 has endlessly many ways to go")
}

// The loop first comes back to a frame after more draws than a beam search starts at.
func TestALoopThatRepeatsLateIsSolved(t *testing.T) {
	in := mustOpen(t, game("x = 0\nwhile chance(1, 2): x = min(x + 1, 300)\nreturn done(x = int(x == 300))"))
	mean, err := in.game.Mean(brief(t), "x")
	require.NoError(t, err)
	assert.Equal(t, new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Lsh(big.NewInt(1), 300)), mean.Low)
}

func TestLoopsThatAreNotSolvedAreToldWhy(t *testing.T) {
	for body, want := range map[string]string{
		"while choose([2, 3]) != roll(3): pass":                                   "the while loop on line 3 can come to a decision again and again",
		"while roll(6) == 1: pass\nif chance(1, 1000000):\n  while True: roll(2)": "the game need not end: the while loop on line 5 can go on for ever",
		"while roll(2) == 1: gain(tries = 1)\nchoose([1, 2])":                     "return a state in each round",
	} {
		in := mustOpen(t, game(body+"\nreturn done(x = 1)", `maximize = "x"`))
		assert.ErrorContains(t, in.explore(exact.NewBudget(t.Context(), exact.DefaultLimits())), want, body)
	}
}

func TestAPolicyIsListedThoughALoopFollowsItsDecision(t *testing.T) {
	in := mustOpen(t, game("sides, x = choose([4, 6]), 1\nwhile x == 1: x = roll(sides)\nreturn done(x = x)", `maximize = "x"`))
	policy, err := in.Policy(brief(t))
	require.NoError(t, err)
	assert.Equal(t, []solvers.Decision{{State: "0", Choice: "6", Reached: true}}, policy)
}

func TestAFaultBehindManyDrawsHasItsLineAndDraws(t *testing.T) {
	in := mustOpen(t, game("x = 0\nfor _ in range(40): x += roll(6)\nreturn done(x = 1 // (240 - x))"))
	err := in.explore(brief(t))
	assert.EqualError(t, err, "m.star:5: floored division by zero (in state 0, after 28 draws and then "+strings.Repeat("roll(6) = 6, ", 11)+"roll(6) = 6)")
}

func TestAHopelessDrawIsRefusedAtOnce(t *testing.T) {
	for _, draw := range []string{"roll(1 << 40)", "dice(50, 50)[0]", "deal(range(52), 13)[0]", "[roll(6) for _ in range(20)][7]"} {
		in, budget := mustOpen(t, game("return done(x = "+draw+")")), exact.NewBudget(t.Context(), exact.Limits{Work: 1_000_000})
		assert.ErrorContains(t, in.explore(budget), "10,000,000 ways to go", draw)
	}
}

func play(t *testing.T, game *model.Game[string], trials uint64, fields ...model.Field) (simulate.Tally[solvers.Outcome], error) {
	simulation, err := game.Simulation(nil, fields...)
	require.NoError(t, err)
	return simulate.Run(t.Context(), simulation.Experiment, simulate.Plan{Seed: 1, Trials: trials})
}

// Each is reached too seldom for the probe, which the interpreter plays, to meet it.
func TestRunawaysThatTheCompiledEngineMeetsAreStopped(t *testing.T) {
	limits := input.DefaultLimits()
	limits.Model.Work, limits.Model.Memory = 20_000_000, 2_000_000
	for runaway, want := range map[string]string{
		"while True: pass":                      "m.star:4: one call is past the limit of counted work",
		"x = [[0] * 1000 for _ in range(999)]":  "m.star:4: one call allocates past the limit",
		"x = 'a' * 100000000":                   "m.star:4: one call allocates past the limit",
		"x = [roll(2) for _ in range(1 << 50)]": "m.star:4: ",
		"x = pow(3, 1000000)":                   "m.star:4: an integer is past the fixed limit",
		"x = deep(0)":                           "the recursion is past the fixed limit",
		"return 1":                              "the game may never end",
	} {
		in, err := open(game("if s or chance(1, 5000):\n  "+runaway+"\nreturn done()", "def deep(n): return deep(n + 1)"), limits)
		require.NoError(t, err)
		_, err = play(t, in.game, 100_000)
		assert.ErrorContains(t, err, want, runaway)
	}
}

func TestAFallbackGivesTheSameCountsAndIsTold(t *testing.T) {
	in := mustOpen(t, game("face = roll(6)\nreturn done(x = range(9)[1:][face] if face > 4 else face + roll(2))"))
	reference, err := model.New(in.rules)
	require.NoError(t, err)
	want, err := play(t, reference, 3000, model.Field{Measure: "x"})
	require.NoError(t, err)
	assert.Empty(t, in.Notices())
	got, err := play(t, in.game, 3000, model.Field{Measure: "x"})
	require.NoError(t, err)
	assert.Equal(t, want, got)
	assert.Equal(t, []string{"m.star:4: the compiled engine leaves a slice of a range to the interpreter, which gives the same results and is many times slower"}, in.Notices())
}

func TestEveryExampleIsWhollyCompiled(t *testing.T) {
	entries, err := os.ReadDir("../../examples")
	require.NoError(t, err)
	for _, entry := range entries {
		if !IsPath(entry.Name()) {
			continue
		}
		source, err := os.ReadFile("../../examples/" + entry.Name())
		require.NoError(t, err)
		problem, err := Problem(entry.Name(), source, input.DefaultLimits())
		require.NoError(t, err)
		opened, err := problem.Open(solvers.Params{})
		require.NoError(t, err)
		in := opened.(*instance)
		require.NoError(t, in.prepare())
		assert.Less(t, in.trialTime(1e12), 1e11, entry.Name())
		assert.Empty(t, in.Notices(), entry.Name())
	}
}

func TestDenominators(t *testing.T) {
	const large = "if s < 100000000 and chance(1, 2): return s + 1\n"
	for source, want := range map[string]int64{
		game("return done(x = roll(6))"):                                        0,
		game("return done(x = int(chance(0.25)))"):                              0,
		game("return done(x = 1 / roll(6))"):                                    60,
		game("return done(x = 1 / 37 if chance(1, 1 << 40) else 0)"):            37,
		game(large + "return done(x = s + int(chance(0.5)))"):                   0,
		game("return done(x = int(uniform() < 0.5), y = uniform())"):            0,
		game("return done(x = twice(uniform()))", "def twice(u): return u + u"): continuousDenominator,
	} {
		measure, err := mustOpen(t, source).Measure(solvers.Call{Name: "x"})
		require.NoError(t, err)
		assert.Equal(t, want, measure.Denominator, source)
	}
	measure, err := mustOpen(t, game(large+"prizes = [0]\nprizes.append(s / 37 * 0.01)\nreturn done(x = prizes[1])")).Measure(solvers.Call{Name: "x"})
	require.NoError(t, err)
	assert.True(t, measure.Denominator > 0 && measure.Denominator%3700 == 0, measure.Denominator)
}

func TestAGainHasALowestValueIfItNeverFalls(t *testing.T) {
	in := mustOpen(t, game("face = roll(6)\ngain(rolls = 1, total = face, net = face - 2)\nreturn s if face == 6 else done()"))
	for name, falls := range map[string]bool{"rolls": false, "total": false, "net": true} {
		measure, err := in.Measure(solvers.Call{Name: name})
		require.NoError(t, err)
		assert.Equal(t, falls, measure.Low < 0, name)
	}
}

func TestTiesGiveTheRangeOfAMean(t *testing.T) {
	in := mustOpen(t, game("return done(won = chance(1, 2), x = choose([1, 3]) / 2)", `maximize = "won"`))
	request := solvers.Request{Measures: []solvers.Call{{Name: "x"}}, Layout: solvers.Layout{{High: 3}}}
	tie, err := in.MeanRange(nil, request, func(o solvers.Outcome) *big.Rat { return big.NewRat(o.Values()[0], 2) })
	require.NoError(t, err)
	assert.Contains(t, tie.Where, "state 0")
	assert.Equal(t, []string{"1/2", "3/2"}, []string{tie.Means.Low.RatString(), tie.Means.High.RatString()})
}

func TestMeanings(t *testing.T) {
	const body = "gain(pulls = 1)\nreturn done()"
	problem, err := Problem("m.star", []byte(game(body, `params = {"n": 1}`, `meanings = {"pulls": "pulls made", "n": "copies"}`)), input.DefaultLimits())
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"pulls": "pulls made", "n": "copies"}, problem.Meanings)
	assert.Equal(t, "pulls made", problem.Measures[0].Meaning)
	assert.Equal(t, "copies", problem.Parameters[0].Meaning)

	notices := mustOpen(t, game(body, `meanings = {"pull": "pulls made"}`)).Notices()
	require.Len(t, notices, 1)
	assert.Contains(t, notices[0], `did you mean "pulls"`)
}

func TestAFileKeepsItsOwnMeaningOfABuiltInName(t *testing.T) {
	in := mustOpen(t, game("dice = [gain(x = 1), deal, uniform]\nreturn done(x = sum(dice) + pow(2) + meanings[1])",
		"def sum(items): return 100 * len(items)", "def pow(n): return n", "def gain(x): return x", "deal, uniform = 1, 2", "meanings = {1: 10}"))
	require.NoError(t, in.explore(nil))
	mean, err := in.game.Mean(nil, "x")
	require.NoError(t, err)
	assert.Equal(t, "312", mean.Low.RatString())
	assert.Empty(t, in.Notices())
}

// The totals are those of the first release, whose interpreter played every trial.
func TestSeededCountsAreFrozen(t *testing.T) {
	for name, want := range map[string]int64{"craps": 16897, "yahtzee": 14921, "penney": 35300, "snakes": 60082} {
		source, err := os.ReadFile("../../examples/" + name + ".star")
		require.NoError(t, err)
		tally, err := play(t, mustOpen(t, string(source)).game, 5000, model.Field{Measure: model.Steps})
		require.NoError(t, err)
		var steps int64
		for outcome, count := range tally.Counts {
			steps += outcome.Values()[0] * int64(count)
		}
		assert.Equal(t, want, steps, name)
	}
}

func TestARareEndingIsFoundBySearch(t *testing.T) {
	limits := input.DefaultLimits()
	limits.Model.Steps = 1000
	in, err := open(game("if s < 3000: return s + choose([1, 2]) if chance(1, 2) else 0\nreturn done(x = s)", `maximize = "x"`), limits)
	require.NoError(t, err)
	assert.Equal(t, []string{"x"}, in.sample.names())
}

func TestWaysThatDoNotMergeAreToldTheRemedy(t *testing.T) {
	limits := input.DefaultLimits()
	limits.Model.Memory, limits.Model.States = 1_000_000, 1000
	in, err := open(game("x = 0\nfor _ in range(20): x = 6 * x + roll(6)\nreturn done(x = choose([x, 70]))", `maximize = "x"`), limits)
	require.NoError(t, err)
	assert.ErrorContains(t, in.explore(brief(t)), "keep a total or counts in place of each draw")
}

func TestTheStringsOfWaysThatHaveEndedAreDropped(t *testing.T) {
	in := mustOpen(t, game("flips = ''.join([pick(['H' * 200, 'T' * 200]) for _ in range(13)])\nreturn done(x = flips.count('H'))"))
	mean, err := in.game.Mean(exact.NewBudget(t.Context(), exact.DefaultLimits()), "x")
	require.NoError(t, err)
	assert.Equal(t, "1300", mean.String())
	assert.Zero(t, in.game.Fallbacks())
}

// A long trial of long fractions and strings outlives the atoms of its earlier steps.
func TestUniformGivesTheSameCountsCompiled(t *testing.T) {
	in := mustOpen(t, game("u = uniform()\ngain(total = u)\nreturn done(x = s[0] * u) if s and u < 0.002 else (u * u, str(u) * 50)"))
	reference, err := model.New(in.rules)
	require.NoError(t, err)
	fields := []model.Field{in.field("x"), in.field("total")}
	want, err := play(t, reference, 10, fields...)
	require.NoError(t, err)
	got, err := play(t, in.game, 10, fields...)
	require.NoError(t, err)
	assert.Equal(t, want, got)
	assert.Zero(t, in.game.Fallbacks())
}
