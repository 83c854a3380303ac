package bench

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/audit"
	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/harness/harnesstest"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/model"
	"github.com/bothways-go/bothways/solvers"
	"github.com/bothways-go/bothways/solvers/catalog"
)

// BenchmarkSides tracks the model engines, as each problem's own tracks its two sides.
func BenchmarkSides(b *testing.B) {
	run := func(only harnesstest.Side, j job) {
		problem, game := j.open(b)
		game.Only = only
		harnesstest.Benchmark(b, problem, game)
	}
	run(harnesstest.SimulatedSide, job{"model", "../examples/craps.star", "{}", "P(won)"})
	run(harnesstest.BothSides, job{"model-risk", "testdata/models/risk.star", "{}", "P(won)"})
	run(harnesstest.BothSides, job{"model-100-dice", "testdata/models/hundred.star", "{}", "P(total > 350)"})
	run(harnesstest.BothSides, job{"model-fractions", "../examples/pity.star", "{}", "E(steps)"})
	run(harnesstest.BothSides, job{"model-deal", "../examples/holdem.star", "{}", "E(share)"})
	run(harnesstest.SimulatedSide, job{"model-uniform", "testdata/models/darts.star", "{}", "P(inside)"})
	run(harnesstest.ExactSide, job{"model-chain", "testdata/models/chutes.star", "{}", "E(steps)"})
	run(harnesstest.ExactSide, job{"model-decisions", "../examples/pig.star", "{goal: 30, turns: 3}", "best"})
	run(harnesstest.ExactSide, job{"model-policy-iteration", "../examples/snakes.star", "{last: 60}", "best"})
}

// BenchmarkDicePools solves, on one core, the jobs that dice calculators are made for.
func BenchmarkDicePools(b *testing.B) {
	solveEach(b, []job{
		{"20d6", "testdata/models/hundred.star", "{dice: 20}", "total"},
		{"10d10-keep-3", "../examples/pool.star", "{dice: 10, sides: 10}", "total"},
		{"risk-30-against-30", "testdata/models/risk.star", "{attackers: 30, defenders: 30}", "P(won)"},
		{"30-attacks", "testdata/models/attacks.star", "{attacks: 30}", "damage"},
		{"longest-run-in-100", "testdata/models/streak.star", "{flips: 100}", "longest"},
	})
}

// BenchmarkLargeModels solves on all cores, with no limit. On two, the goals are 15 s for hold'em,
// 20 s and 400 MB for the walk, 45 s and 3 GB for bingo, and 120 s and 5 GB for Yahtzee.
func BenchmarkLargeModels(b *testing.B) {
	if testing.Short() {
		b.Skip("each takes many seconds")
	}
	for _, large := range []struct {
		name, ask string
		digits    int
		want      float64
	}{{"holdem", "share", 10, 0.8125548968}, {"walk", "east", 6, 0.502971959405}, {"bingo", model.Steps, 10, 13.6080835080}, {"yahtzee", "best", 10, 229.6384995505}} {
		b.Run(large.name, func(b *testing.B) {
			loopWatchingMemory(b, func() { require.InEpsilon(b, large.want, meanOrBest(b, large.name, large.ask, large.digits), 1e-6) })
		})
	}
}

func meanOrBest(b *testing.B, name, ask string, digits int) float64 {
	limits := catalog.DefaultLimits()
	limits.Model.States = 100_000_000
	problem, err := catalog.Load(input.Disk, "testdata/models/"+name+".star", limits)
	require.NoError(b, err)
	game, err := problem.Open(solvers.Params{})
	require.NoError(b, err)
	budget, call := exact.NewBudget(b.Context(), exact.Limits{Digits: digits}), solvers.Call{Name: ask}
	if ask == "best" {
		best, err := game.Quantity(budget, call)
		require.NoError(b, err)
		low, _ := best.Value.Number.Floats()
		return low
	}
	measure, err := game.Measure(call)
	require.NoError(b, err)
	solution, err := game.Solve(budget, solvers.Request{
		Measures: []solvers.Call{call}, Layout: solvers.Layout{{Low: measure.Low, High: measure.High}}, Tail: solvers.TailRequest{Wanted: measure.Endless},
	})
	require.NoError(b, err)
	mean := 0.0
	for o := range solution.Dist.All() {
		value, _ := measure.Value(o.Values()[0]).Float64()
		if tail := solution.Tail; tail != nil && o.Values()[0] == tail.From {
			value, _ = tail.Moments[o].Mean.Floats()
		}
		chance, _ := solution.Dist.P(func(other solvers.Outcome) bool { return other == o }).Floats()
		mean += chance * value
	}
	return mean
}

// BenchmarkModelAudit audits Risk, Chutes and Ladders, Pig and two small models.
// The goal is 15 s on two cores.
func BenchmarkModelAudit(b *testing.B) {
	loopWatchingMemory(b, func() {
		results, err := audit.Files(b.Context(), audit.Options{}, "testdata/models/models.yaml")
		require.NoError(b, err)
		for _, result := range results {
			require.False(b, result.Finding, "%v", result)
		}
	})
}

// The games of a million states. In "line" one total runs to a million, so deep
// that the result is enclosed. In "grid" two totals race to 1,000, in fractions.
const (
	lineSource = `
def start(p):
    return 0

def step(p, total):
    if total >= 1000000:
        return done(won = total == 1000000)
    return total + roll(6)
`
	gridSource = `
def start(p):
    return (0, 0)

def step(p, totals):
    a, b = totals
    if a >= 1000 or b >= 1000:
        return done(won = a >= 1000)
    face = roll(6)
    return (a + face, b) if face <= 3 else (a, b + face - 3)
`
	lineChance, gridChance = 2.0 / 7, 0.5
)

func lineStep(turn *model.Turn, totals [2]int32) ([2]int32, error) {
	if totals[0] >= 1_000_000 {
		return totals, turn.Done(oneIf(totals[0] == 1_000_000))
	}
	return [2]int32{totals[0] + int32(turn.Roll(6))}, nil
}

func gridStep(turn *model.Turn, totals [2]int32) ([2]int32, error) {
	if max(totals[0], totals[1]) >= 1000 {
		return totals, turn.Done(oneIf(totals[0] >= 1000))
	}
	face := int32(turn.Roll(6)) - 1
	totals[face/3] += face%3 + 1
	return totals, nil
}

func oneIf(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

// BenchmarkMillionStatesStarlark has the goal of 30 s and 2 GB.
func BenchmarkMillionStatesStarlark(b *testing.B) {
	run := func(source string, want float64) func(*testing.B) {
		return func(b *testing.B) {
			loopWatchingMemory(b, func() {
				problem, err := catalog.Model("million.star", []byte(source), catalog.DefaultLimits())
				require.NoError(b, err)
				got, _ := harnesstest.Solve(b, problem, harnesstest.Game{Asks: []string{"P(won)"}}, 0)[0].Low.Float64()
				require.InDelta(b, want, got, 1e-15)
			})
		}
	}
	b.Run("line", run(lineSource, lineChance))
	b.Run("grid", run(gridSource, gridChance))
}

// BenchmarkMillionStatesGo has the goal of 5 s.
func BenchmarkMillionStatesGo(b *testing.B) {
	run := func(step func(*model.Turn, [2]int32) ([2]int32, error), want float64) func(*testing.B) {
		return func(b *testing.B) {
			loopWatchingMemory(b, func() {
				game, err := model.New(model.Rules[[2]int32]{Step: step, Measures: []string{"won"}})
				require.NoError(b, err)
				budget := exact.NewBudget(b.Context(), exact.DefaultLimits())
				chance, err := game.Mean(budget, "won")
				require.NoError(b, err)
				got, _ := chance.Low.Float64()
				require.InDelta(b, want, got, 1e-15)
				require.GreaterOrEqual(b, budget.Spent(), int64(1_000_000))
			})
		}
	}
	b.Run("line", run(lineStep, lineChance))
	b.Run("grid", run(gridStep, gridChance))
}
