package query_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/querytest"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/solvers"
)

// volley has a hero who dies with a chance of 1/3.
func volley(t *testing.T) *query.Game {
	return querytest.Open(t, "missiles", "{shots: 1, hero: 1, minions: [1, 1]}")
}

func with(change func(*query.Options)) query.Options {
	options := query.DefaultOptions()
	change(&options)
	return options
}

func trials(n uint64) query.Options { return with(func(o *query.Options) { o.Trials = n }) }

func width(a *query.Answer) float64 {
	low, high := a.Simulated.Bounds.Number.Floats()
	return high - low
}

func TestAsksOnTheSameMeasuresShareOnePairing(t *testing.T) {
	answers := querytest.Ask(t, volley(t), trials(1000), "P(hero == 0)", "1 - E(hero)", "E(killed)", "hero")
	assert.Equal(t, "1/3", answers[1].Exact.Number.Low.RatString())
	assert.Same(t, answers[0].Pairings[0], answers[1].Pairings[0])
	assert.Same(t, answers[0].Pairings[0], answers[3].Pairings[0])
	assert.NotSame(t, answers[0].Pairings[0], answers[2].Pairings[0])
	assert.Equal(t, "P(hero == 1)", answers[3].Rows[1].Ask)
	assert.Equal(t, "bothways check missiles shots=1 hero=1 'minions=[1, 1]' --ask 'P(hero == 0)' --trials 1000 --seed 1", answers[0].Reproduce())
}

func TestOneAlphaCoversTheWholeBatch(t *testing.T) {
	alone := querytest.Ask(t, volley(t), trials(1000), "P(hero == 0)")[0]
	among := querytest.Ask(t, volley(t), trials(1000), "P(hero == 0)", "E(killed)", "E(minion(1))")[0]
	assert.Equal(t, alone.Estimate(), among.Estimate())
	assert.Greater(t, width(among), width(alone))
}

func TestEveryKindOfIntervalCovers(t *testing.T) {
	const seeds, alpha = 150, 0.2
	for game, ask := range map[*query.Game]string{
		volley(t): "P(hero == 0) / E(3 * killed - hero)",
		querytest.Open(t, "missiles", "{shots: 3, hero: 2, minions: [1, 2]}"):   "E(hero, given=killed > 0)",
		querytest.Open(t, "monopoly", "{rules: dice-only, sides: 2, rolls: 9}"): "P(square < 20, given=square % 2 == 0)",
	} {
		truth, misses := querytest.Ask(t, game, with(func(o *query.Options) { o.Sides = query.ExactOnly }), ask)[0].Exact.Number, 0
		for seed := range uint64(seeds) {
			a := querytest.Ask(t, game, with(func(o *query.Options) {
				o.Sides, o.Alpha, o.Seed, o.Trials = query.SimulatedOnly, alpha, seed, 300
			}), ask)[0]
			require.Less(t, width(a), 0.7, "%s: so wide an interval covers anything", ask)
			if !a.Simulated.Bounds.Number.Meets(truth) {
				misses++
			}
		}
		assert.LessOrEqual(t, float64(misses), seeds*alpha, ask)
	}
}

func TestPrecisionRunsUntilTheIntervalIsThatNarrow(t *testing.T) {
	const precision, seeds, alpha = 0.02, 60, 0.2
	misses := 0
	for seed := range uint64(seeds) {
		a := querytest.Ask(t, volley(t), with(func(o *query.Options) {
			o.Sides, o.Alpha, o.Seed, o.Precision = query.SimulatedOnly, alpha, seed, precision
		}), "P(hero == 0)")[0]
		require.LessOrEqual(t, width(a), precision)
		require.Greater(t, width(a), precision/2, "it ran far past what was asked")
		if low, high := a.Simulated.Bounds.Number.Floats(); low > 1.0/3 || high < 1.0/3 {
			misses++
		}
	}
	assert.LessOrEqual(t, float64(misses), seeds*alpha)
}

func TestAnOpenEndedRunPaysForItsLooksAndKeepsTheCounts(t *testing.T) {
	for name, options := range map[string]query.Options{
		"precision": with(func(o *query.Options) { o.Precision = 0.05 }),
		"time":      with(func(o *query.Options) { o.Time = time.Millisecond }),
		"capped":    with(func(o *query.Options) { o.Precision, o.Trials = 1e-9, 50_001 }),
	} {
		open := querytest.Ask(t, volley(t), options, "P(hero == 0)")[0]
		fixed := querytest.Ask(t, volley(t), trials(open.Simulated.Trials), "P(hero == 0)")[0]
		assert.Equal(t, fixed.Pairings[0].Tally, open.Pairings[0].Tally, name)
		assert.Greater(t, width(open), width(fixed), name)
	}
}

func TestAGrossDisagreementStopsACheckEarly(t *testing.T) {
	game := querytest.Mismatched(volley(t), querytest.Open(t, "missiles", "{shots: 1, hero: 1, minions: [1]}"))
	for _, options := range []query.Options{trials(1e15), with(func(o *query.Options) { o.Time = 100 * time.Hour })} {
		a := querytest.Ask(t, game, options, "P(hero == 0)")[0]
		require.NotEmpty(t, a.Objections)
		assert.Regexp(t, `hero == \d is off: expected [\d,]+, seen [\d,]+`, a.Objections[0])
		assert.Contains(t, a.Reproduce(), fmt.Sprint("--trials ", a.Simulated.Trials))
	}
}

func TestAQuantityGetsASecondMethod(t *testing.T) {
	nim := querytest.Open(t, "impartial", "{heaps: [1, 2, 3]}")
	a := querytest.Ask(t, nim, query.DefaultOptions(), "first_wins")[0]
	_, confirmed := a.SecondMethods()
	assert.True(t, confirmed)
	assert.Empty(t, a.Objections)

	a = querytest.Ask(t, querytest.Mismatched(nim, querytest.Open(t, "impartial", "{heaps: [1, 2]}")), query.DefaultOptions(), "first_wins")[0]
	assert.Contains(t, fmt.Sprint(a.Objections), "the exact side finds False")
}

// unsolvable fails the test if its exact side is run.
type unsolvable struct {
	solvers.Instance
	t *testing.T
}

func (u unsolvable) Solve(budget *exact.Budget, request solvers.Request) (solvers.Solution, error) {
	u.t.Error("the exact side ran")
	return u.Instance.Solve(budget, request)
}

func TestSimulatingAloneNeverSolves(t *testing.T) {
	game := volley(t)
	game.Instance = unsolvable{game.Instance, t}
	a := querytest.Ask(t, game, with(func(o *query.Options) { o.Sides, o.Trials = query.SimulatedOnly, 1 }), "P(hero == 0)")[0]
	assert.Nil(t, a.Exact)
	assert.Greater(t, width(a), 0.99, "one trial tells next to nothing")
}

func TestPastALimitItSimulatesAndSaysSo(t *testing.T) {
	a := querytest.Ask(t, querytest.Open(t, "inarow", "{}"), with(func(o *query.Options) { o.Limits.States, o.Trials = 100, 1000 }), "P(winner == 0)")[0]
	assert.NotNil(t, a.Simulated)
	assert.ErrorContains(t, a.Shortfall(false), "only the simulation ran")
	assert.ErrorContains(t, a.Shortfall(false), "--max-states")
}

func TestAnInterruptionEndsTheBatch(t *testing.T) {
	questions, err := volley(t).Questions([]string{"E(hero)"}, nil, input.DefaultLimits())
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = query.Run(ctx, questions, trials(1e15))
	assert.ErrorIs(t, err, context.Canceled)
}
