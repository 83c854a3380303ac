package judge

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/harness/internal/claims"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/querytest"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
	"github.com/bothways-go/bothways/solvers/catalog"
)

const poker = "problem: cards\nparams: {hand: 5}\nclaims:\n"

// withModels loads a claims file beside one-step models, which are given by their bodies.
func withModels(t *testing.T, yaml string, bodies ...string) []*claims.File {
	t.Helper()
	folder := fstest.MapFS{"c.yaml": {Data: []byte(yaml)}}
	for i, body := range bodies {
		folder[fmt.Sprintf("m%d.star", i+1)] = &fstest.MapFile{Data: []byte("def start(p):\n  return 0\ndef step(p, s):\n  " + body + "\n")}
	}
	loader := claims.Loader{Problems: append(catalog.All(), coin(nil)), Files: folder, Limits: input.DefaultLimits()}
	files, err := loader.LoadAll([]string{"c.yaml"})
	require.NoError(t, err)
	return files
}

type toss struct{ Heads bool }

// coin comes up heads once in three. Without an exact function it has only its simulator.
func coin(solve func(*exact.Budget, struct{}) (exact.Dist[toss], error)) solvers.Problem {
	return solvers.Define(solvers.Definition[struct{}, toss]{
		Name: "coin", Exact: solve,
		Sampler: func(struct{}) func(*simulate.Stream) toss {
			return func(s *simulate.Stream) toss { return toss{s.Below(3) == 0} }
		},
		Nanoseconds: func(struct{}) int64 { return 100_000 },
	})
}

func evidenceOf(judgments []Judgment) (all []query.Evidence) {
	for _, j := range judgments {
		all = append(all, j.Evidence)
	}
	return all
}

func TestASimulatedFigureMustBeOneThatTheSimulationCouldGive(t *testing.T) {
	asExpected(t, load(t, poker+`
- {ask: P(largest >= 2), printed: 0.4567, trials: 10, expect: wrong}
- {ask: P(largest >= 2), printed: 0.40, trials: 10, expect: consistent}
- {ask: 100 - 100 * P(largest >= 2), printed: 66.6, trials: 3, expect: consistent}
- {ask: E(largest), printed: 1.55, trials: 10, expect: wrong}
- {ask: E(largest / 2), printed: 0.85, trials: 10, expect: consistent}
- {ask: P(largest >= 2) + P(largest == 1), printed: 1.05, trials: 1000, expect: undecided}
- {ask: P(largest >= 2) - P(largest == 1), printed: 0.07, trials: 1000, expect: consistent}
- {ask: P(largest >= 2) - P(largest == 1), printed: 0.30, trials: 1000, expect: wrong}
- {ask: sd(largest), printed: 0.56, trials: 1000, expect: consistent}
- {ask: sd(largest), printed: 0.76, trials: 1000, expect: wrong}
- {problem: monopoly, params: {rolls: 100000}, ask: P(square == 10), printed: 99%, trials: 1, expect: wrong}
`), query.Options{Problems: catalog.All(), Limits: exact.DefaultLimits(), Alpha: 1e-6, Trials: 8})
}

// The walks are played here, by the chain that the problem gives, from its first state.
func TestOneLongWalkIsSeldomCalledWrong(t *testing.T) {
	const walks, steps, level = 1500, 2000, 0.01
	a := querytest.Ask(t, querytest.Open(t, "monopoly", "{jail: long}"), quick(), "P(in_jail)")[0]
	scatter, err := a.ExactBasis().Scatter(query.Source{Trials: steps, Level: level})
	require.NoError(t, err)
	walk, random, outside := a.Pairings[0].Solution.Walk(), rand.New(rand.NewPCG(1, 2)), 0
	for range walks {
		var at, hits int
		for range steps {
			next, left := 0, random.Float64()
			for ; next < len(walk[at].Next)-1 && left >= walk[at].Chances[next]; next++ {
				left -= walk[at].Chances[next]
			}
			at = walk[at].Next[next]
			hits += int(walk[at].Outcome.Values()[0])
		}
		if !scatter.Wide.Number.Contains(big.NewRat(int64(hits), steps)) {
			outside++
		}
	}
	assert.LessOrEqual(t, float64(outside), walks*level)
	assert.Less(t, width(scatter.Wide.Number), 0.08, "so wide a scatter would hold anything")
}

func TestAFigureThatIsRightUnderAnotherReadingIsRefusedWithBoth(t *testing.T) {
	for claim, want := range map[string]string{
		"ask: P(largest >= 2), printed: 0.49 ± 1%":       "0.49% ± 1%, or 0.49 ± 0.0049",
		"ask: P(largest == 4), printed: 2.4 ± 0.1e-4":    "2.4e0 ± 0.1e-4, or 2.4e-4 ± 0.1e-4",
		"ask: P(largest == 4), printed: '624:2,598,336'": "against, or 624 to 2,598,336 on",
		"ask: P(largest < 4), printed: 0.95 to 1":        "against, or between 0.95 and 1",
	} {
		articles, err := Run(t.Context(), load(t, poker+"- {"+claim+"}"), quick())
		assert.ErrorContains(t, err, want)
		assert.Empty(t, articles)
	}
	asExpected(t, load(t, poker+`
- {ask: P(largest >= 2), printed: 0.39 ± 1%, expect: wrong}
- {ask: P(largest >= 2), printed: 49 ± 1%, expect: correct}
- {ask: 5/9, printed: 4/5, unit: odds-against, expect: correct}
- {ask: 1/10, printed: 1/10, unit: odds-against, expect: correct}
- {ask: 1/2, printed: 4/5, unit: odds-against, expect: wrong}
- {ask: 1/19, printed: 1 in 10, expect: wrong}
- {ask: P(largest < 4), printed: 2 in 3, expect: wrong}
- {ask: 1/12, printed: 12 of 144 (9.3%), expect: wrong}
`), quick())
}

func TestEvidenceSaysWhatCouldHaveCaughtAnError(t *testing.T) {
	judgments := asExpected(t, load(t, poker+`
- {ask: P(largest == 4), printed: 0.000240097, expect: wrong}
- {ask: P(suit(1) >= 3), printed: 0.4, expect: correct}
- {ask: P(suit(1) >= 3), printed: 0.371068, expect: correct}
- {ask: P(suit(1) == 13), params: {hand: 13}, printed: 6.3e-12, expect: correct}
- {ask: 1/3, printed: 0.33, expect: correct}
`), quick())
	assert.Equal(t, []query.Evidence{query.SecondMethod, query.Simulation, query.Partial, query.None, query.None}, evidenceOf(judgments))
	assert.True(t, judgments[3].Answer.Untested())
}

func TestASecondFormulationChecksAModel(t *testing.T) {
	judgments := asExpected(t, withModels(t, `problem: m1.star
claims:
- {ask: P(total == 7), printed: 1/6, against: m2.star, expect: correct}
- {ask: P(total == 7), printed: 1/6, against: m3.star, expect: undecided}
- {ask: P(total == 7), printed: 0.1666667, against: m4.star, expect: correct}
- {ask: P(total == 7), printed: 1/6, against: m5.star, expect: undecided}
- {ask: P(total == 7), printed: 0.1666667, expect: correct}
`,
		"return done(total = roll(6) + roll(6))",
		"return done(total = pick(list(range(2, 13)), weights = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]))",
		"return done(total = 12 if chance(1, 1000000000000) else roll(6) + roll(6))",
		"return done(total = roll(6) + int(6 * uniform()) + 1)",
		"return done(total = roll(6) + int(5 * uniform()) + 1)",
	), quick())
	assert.Equal(t, []query.Evidence{query.SecondMethod, query.None, query.Partial, query.None, query.Partial}, evidenceOf(judgments))
	assert.Contains(t, judgments[1].Reason, "m3.star finds another chance of total == 2:")
}

func TestAFigureOfAnotherOptimalPolicyIsNotAccused(t *testing.T) {
	judgments := asExpected(t, withModels(t, `problem: m1.star
claims:
- {ask: P(six), printed: 1/6, expect: undecided}
- {ask: P(six), printed: 1/5, expect: wrong}
- {ask: P(won), printed: 1/3, expect: wrong}
`, `if choose(["coin", "die"]) == "coin":
    return done(won = chance(1, 2), six = False)
  face = roll(6)
  return done(won = face > 3, six = face == 6)
maximize = "won"`), quick())
	assert.Contains(t, judgments[0].Reason, "optimal policies tie")
}

func TestASimulationOfAnotherOptimalPolicyIsNotAccused(t *testing.T) {
	asExpected(t, withModels(t, `problem: m1.star
claims:
- {ask: E(profit), printed: 0.012, trials: 1000, expect: undecided}
- {ask: best, printed: 0.012, trials: 1000, expect: undecided}
- {ask: best + P(profit > 1), printed: 0.012, trials: 1000, expect: undecided}
- {ask: best, printed: 0.012, expect: wrong}
- {ask: P(profit >= -1), printed: 0.9, trials: 1000, expect: wrong}
`, `return done(profit = 0 if choose(["walk", "bet"]) == "walk" else pick([-1, 1]))
maximize = "profit"`), quick())
}

// An inner term's scatter depends on the source's trials, which the first claim must not settle for the second.
func TestANestedTermOnAWalkIsJudgedByItsOwnTrials(t *testing.T) {
	asExpected(t, load(t, `problem: monopoly
claims:
- {ask: P(square > E(square)), printed: 0.55, trials: 100, expect: consistent}
- {ask: P(square > E(square)), printed: 0.99, trials: 1e6, expect: wrong}
- {ask: E((square - E(square)) ** 2), printed: 1500, trials: 1e9, expect: wrong}
`), quick())
}

func TestOnlyAKnownScatterMakesAFigureConsistent(t *testing.T) {
	options := quick()
	options.Trials = 20_000
	judgments := asExpected(t, withModels(t, `problem: m1.star
claims:
- {ask: E(face), printed: 3.6, trials: 100, expect: consistent}
- {ask: E(face), printed: 9.0, trials: 1000, expect: undecided}
- {ask: P(hit) + var(face), printed: 30.0, trials: 100000, expect: undecided}
- {problem: m2.star, ask: var(steps), printed: 30.1, trials: 100, expect: undecided}
`, "return done(face = roll(6), hit = uniform() < 0.3)\nranges = {'face': (0, 1000)}", "return done() if roll(6) == 6 else 0"), options)
	assert.Contains(t, judgments[3].Reason, "it is not known how far")
}

// Both options take two steps on average, one with a variance of 0 and the other of 2.
func TestAVarianceOfAnotherOptimalPolicyIsNotAccused(t *testing.T) {
	files := fstest.MapFS{"c.yaml": {Data: []byte(`problem: m.star
claims:
- {ask: var(steps), printed: "2.0", expect: undecided}
- {ask: var(steps), printed: "0.0", expect: correct}
- {ask: E(steps), printed: "3.0", expect: wrong}
`)}, "m.star": {Data: []byte(`maximize = "won"
def start(p):
  return "start"
def step(p, at):
  if at == "start":
    return choose(["steady", "risky"])
  if at == "steady":
    return "last"
  return done(won = True) if at == "last" or chance(1, 2) else at
`)}}
	file, err := (&claims.Loader{Problems: catalog.All(), Files: files, Limits: input.DefaultLimits()}).Load("c.yaml")
	require.NoError(t, err)
	assert.Contains(t, asExpected(t, []*claims.File{file}, quick())[0].Reason, "optimal policies tie")
}

func TestWithoutAnExactSideItSimulatesUntilSettled(t *testing.T) {
	for _, workers := range []int{1, 5} {
		options := query.DefaultOptions()
		options.Workers = workers
		for claim, trials := range map[string][2]uint64{
			"printed: 0.9, expect: wrong":                      {1000, 1100},
			"printed: 0.3, expect: correct":                    {10_000, 100_000},
			"printed: 0.334, trials: 1e5, expect: consistent":  {20_000, 100_000},
			"printed: 0.3333, expect: undecided":               {600_000, 600_000},
			"printed: 0.9, trials: unknown, expect: undecided": {1000, 1100},
		} {
			j := asExpected(t, withModels(t, "problem: coin\nclaims:\n- {ask: P(heads), "+claim+"}"), options)[0]
			assert.True(t, trials[0] <= j.Answer.Simulated.Trials && j.Answer.Simulated.Trials <= trials[1], "%s took %d trials", claim, j.Answer.Simulated.Trials)
			assert.Equal(t, query.Simulation, j.Evidence)
			if trials[0] == trials[1] {
				assert.Contains(t, j.Reason, "settles 1 significant digit")
			}
		}
	}
}

func TestDecidingWhatWasExpectedUndecidedIsNoFinding(t *testing.T) {
	articles, err := Run(t.Context(), load(t, poker+"- {ask: 1/3, printed: 0.9, expect: undecided}"), quick())
	require.NoError(t, err)
	assert.True(t, articles[0].Judgments[0].IsUnexpected())
	assert.Zero(t, Findings(articles))
}

func TestAQuantityThatIsOnlyCalledBestIsJudgedLikeAnyOther(t *testing.T) {
	seven := func(*exact.Budget, struct{}) (*big.Rat, error) { return big.NewRat(7, 1), nil }
	own := solvers.Define(solvers.Definition[struct{}, struct{}]{
		Name: "own", Quantities: []solvers.Quantity[struct{}]{{Name: "best", Exact: seven}, {Name: "top", Exact: seven}},
	})
	loader := claims.Loader{Problems: solvers.Catalog{own}, Limits: input.DefaultLimits(), Files: fstest.MapFS{"c.yaml": {Data: []byte(`problem: own
claims:
- {ask: top, printed: 9, trials: 1000, expect: wrong}
- {ask: best, printed: 9, trials: 1000, expect: wrong}
`)}}}
	files, err := loader.LoadAll([]string{"c.yaml"})
	require.NoError(t, err)
	assert.Len(t, asExpected(t, files, quick()), 2)
}
