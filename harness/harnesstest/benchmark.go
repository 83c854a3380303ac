package harnesstest

import (
	"cmp"
	"errors"
	"testing"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

// Benchmark times both sides of each game on one core: solve/NAME from nothing,
// and simulate/NAME/KERNEL for eight blocks of trials on each kernel that it has.
func Benchmark(b *testing.B, problem solvers.Problem, games ...Game) {
	for _, game := range games {
		name := cmp.Or(game.Name, game.Params)
		if game.Only != SimulatedSide {
			b.Run("solve/"+name, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					Solve(b, problem, game, 1)
				}
			})
		}
		if game.Only != ExactSide {
			b.Run("simulate/"+name, func(b *testing.B) { benchmarkKernels(b, Experiment(b, problem, game)) })
		}
	}
}

func benchmarkKernels(b *testing.B, experiment simulate.Experiment[solvers.Outcome]) {
	for _, kernel := range simulate.Kernels() {
		if experiment.Kernel(kernel) != kernel {
			continue
		}
		b.Run(kernel.String(), func(b *testing.B) {
			plan := simulate.Plan{Trials: 8 * experiment.Block(), Workers: 1, Kernel: kernel}
			for b.Loop() {
				if _, err := simulate.Run(b.Context(), experiment, plan); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(plan.Trials), "ns/trial")
		})
	}
}

// Solve answers a game's asks on the exact side alone, and returns those answers
// that are numbers. Zero workers means one for each core.
func Solve(tb testing.TB, problem solvers.Problem, game Game, workers int) (numbers []exact.Enclosure) {
	tb.Helper()
	options := query.DefaultOptions()
	options.Sides, options.Workers = query.ExactOnly, workers
	for _, a := range game.answers(tb, problem, options) {
		game.require(tb, a.Shortfall(false))
		if a.Exact != nil && a.Exact.Kind == ask.NumberKind {
			numbers = append(numbers, a.Exact.Number)
		}
	}
	return numbers
}

// Experiment returns the trials behind a game's first distribution.
func Experiment(tb testing.TB, problem solvers.Problem, game Game) simulate.Experiment[solvers.Outcome] {
	tb.Helper()
	questions, err := game.questions(problem)
	game.require(tb, err)
	batch := query.Plan(tb.Context(), questions, query.DefaultOptions())
	if len(batch.Pairings()) == 0 {
		game.require(tb, batch.Answers()[0].Err)
		game.require(tb, errors.New("no ask has chance in it, so there is nothing to simulate; give the game Only: harnesstest.ExactSide"))
	}
	simulator, err := batch.Simulator(batch.Pairings()[0])
	game.require(tb, err)
	return simulator.Experiment
}
