package query_test

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/querytest"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

type ticket struct {
	Number int `min:"0" max:"1e9"`
}

func lottery(t *testing.T) *query.Game {
	game, err := query.Open(solvers.Define(solvers.Definition[struct{}, ticket]{Name: "lottery", Sampler: func(struct{}) func(*simulate.Stream) ticket {
		return func(s *simulate.Stream) ticket { return ticket{int(s.Below(1e9 + 1))} }
	}}), solvers.Params{})
	require.NoError(t, err)
	return game
}

func TestAMeasureWithABillionValuesKeepsSumsAndNoCounts(t *testing.T) {
	const trials = 270_000
	options := with(func(o *query.Options) { o.Sides, o.Trials = query.SimulatedOnly, trials })
	answers := querytest.Ask(t, lottery(t), options, "E(number)", "2 * E( number )")
	a := answers[0]
	assert.Equal(t, a.Estimate().Number.Add(a.Estimate().Number).String(), answers[1].Estimate().Number.String())
	assert.Empty(t, a.Pairings[0].Tally.Counts)
	assert.True(t, a.Simulated.Bounds.Number.Contains(big.NewRat(5e8, 1)))
	assert.Less(t, width(a), 1e7)
	assert.Greater(t, width(a), 6.5e6, "the two asks must not count each trial twice")

	simulator, err := a.Game.Instance.Simulator(nil, a.Pairings[0].Request)
	require.NoError(t, err)
	tally, err := simulate.Run(t.Context(), simulator.Experiment, simulate.Plan{Seed: options.Seed, Trials: trials})
	require.NoError(t, err)
	var sum int64
	for o, count := range tally.Counts {
		sum += o.Values()[0] * int64(count)
	}
	assert.Equal(t, big.NewRat(sum, trials).RatString(), a.Estimate().Number.String())

	options.Limits.Memory = 100_000_000
	assert.ErrorContains(t, querytest.Ask(t, lottery(t), options, "number")[0].Err, "--max-memory")
}

func TestAnAsksListsObeyTheLimitOnMemory(t *testing.T) {
	options := with(func(o *query.Options) { o.Sides, o.Limits.Memory = query.ExactOnly, 1_000_000 })
	assert.ErrorContains(t, querytest.Ask(t, volley(t), options, "len([n for n in range(100000)])")[0].Shortfall(false), "--max-memory")
}

// The limit on work shows, with no clock, that the terms are not reduced one by one.
func TestALongSumSharesItsDenominator(t *testing.T) {
	options := with(func(o *query.Options) { o.Sides, o.Limits.Work = query.ExactOnly, 300_000_000 })
	answers := querytest.Ask(t, volley(t), options,
		"sum([comb(2000, k) * (1/37) ** k * (36/37) ** (2000 - k) for k in range(2001)])",
		"sum([1 / (k * (k + 1)) for k in range(1, 100)]) + sum([-3 / -k * 0 for k in [1, 2]])",
		"[comb(7, k) for k in [0, 3, 2, 7, 1, 8]]",
	)
	require.NoError(t, answers[0].Shortfall(false))
	assert.Equal(t, "1", answers[0].Exact.Number.String())
	assert.Equal(t, "99/100", answers[1].Exact.Number.String())
	for i, want := range []string{"1", "35", "21", "1", "7", "0"} {
		assert.Equal(t, want, answers[2].Exact.Items[i].Number.String())
	}
}

func TestThresholdsShareOneSolve(t *testing.T) {
	game := querytest.Open(t, "missiles", "{shots: 100, hero: 100, minions: [100]}")
	asks := []string{"P(hero >= 40)", "P(hero >= 60)", "P(hero < 50)"}
	apart := querytest.Ask(t, game, trials(100), asks...)
	together := querytest.Ask(t, game, with(func(o *query.Options) { o.Trials, o.ShareCaps = 100, true }), asks...)
	assert.NotSame(t, apart[0].Pairings[0], apart[1].Pairings[0])
	for i, a := range together {
		assert.Same(t, together[0].Pairings[0], a.Pairings[0])
		assert.Equal(t, apart[i].Exact.Number.String(), a.Exact.Number.String())
		assert.Equal(t, apart[i].Estimate().Number.String(), a.Estimate().Number.String())
	}
}
