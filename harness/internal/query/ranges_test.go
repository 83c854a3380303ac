package query_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/harness/internal/cluster/shard"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/querytest"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

type score struct {
	Points int `min:"0" max:"100"`
}

// fixedScore is a game in which each side always gives its own number of points.
func fixedScore(t *testing.T, solved, simulated int) *query.Game {
	game, err := query.Open(solvers.Define(solvers.Definition[struct{}, score]{
		Name: "fixed",
		Exact: func(*exact.Budget, struct{}) (exact.Dist[score], error) {
			var weights exact.Weights[score]
			weights.AddInt(score{solved}, 1)
			return weights.Dist()
		},
		Sampler: func(struct{}) func(*simulate.Stream) score {
			return func(*simulate.Stream) score { return score{simulated} }
		},
	}), solvers.Params{})
	require.NoError(t, err)
	return game
}

func on(sides query.Sides) query.Options {
	return with(func(o *query.Options) { o.Sides, o.Trials = sides, 100 })
}

func TestAValueOutsideItsRangeIsAnError(t *testing.T) {
	const above = "gave the measure points the value 101, outside its declared range of 0 to 100"
	// The threshold puts a cap on the measure, which must not hide the value.
	for _, text := range []string{"E(points)", "points", "P(points >= 3)"} {
		for _, sides := range []query.Sides{query.SimulatedOnly, query.ExactOnly, query.Both} {
			assert.ErrorContains(t, querytest.Ask(t, fixedScore(t, 101, 101), on(sides), text)[0].Err, above, text)
		}
		assert.ErrorContains(t, querytest.Ask(t, fixedScore(t, 0, -1), on(query.SimulatedOnly), text)[0].Err, "the value -1", text)
		assert.NotEmpty(t, querytest.Ask(t, fixedScore(t, 100, 101), on(query.Both), text)[0].Objections, text)
		assert.NoError(t, querytest.Ask(t, fixedScore(t, 100, 100), on(query.Both), text)[0].Err, text)
	}
	assert.NoError(t, querytest.Ask(t, fixedScore(t, 0, 0), on(query.Both), "P(points >= -5)")[0].Err)
}

func TestAHandWrittenSimulatorIsHeldToItsRanges(t *testing.T) {
	game := querytest.Open(t, "cards", "{hand: 5}")
	game.Instance = narrowed{game.Instance}
	assert.ErrorContains(t, querytest.Ask(t, game, on(query.SimulatedOnly), "E(largest)")[0].Err, "largest the value 2, outside its declared range of 0 to 1")
}

type narrowed struct{ solvers.Instance }

func (narrowed) Measure(solvers.Call) (solvers.Measure, error) { return solvers.Measure{High: 1}, nil }

func TestAShardIsHeldToTheRanges(t *testing.T) {
	options := on(query.SimulatedOnly)
	questions, err := fixedScore(t, 0, 101).Questions([]string{"P(points >= 3)"}, nil, input.DefaultLimits())
	require.NoError(t, err)
	_, err = shard.Prepare(t.Context(), shard.Run{Shards: 1}, query.Plan(t.Context(), questions, options), options)
	assert.ErrorContains(t, err, "outside its declared range")
}
