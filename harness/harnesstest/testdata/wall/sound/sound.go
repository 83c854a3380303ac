// Package sound wires the sides together, and keeps them apart.
package sound

import (
	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/harness/harnesstest/testdata/wall/rules"
	"github.com/bothways-go/bothways/harness/harnesstest/testdata/wall/sim"
	"github.com/bothways-go/bothways/harness/harnesstest/testdata/wall/solver"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

var Problem = solvers.Definition[rules.Rules, int]{
	Exact:  func(_ *exact.Budget, r rules.Rules) (exact.Dist[int], error) { return certain(solver.Count(r)) },
	Second: func(_ *exact.Budget, r rules.Rules) (exact.Dist[int], error) { return certain(sim.Count(r)) },
	Sampler: func(r rules.Rules) func(*simulate.Stream) int {
		return func(*simulate.Stream) int { return sim.Count(r) }
	},
}

func certain(count int) (exact.Dist[int], error) {
	var weights exact.Weights[int]
	weights.AddInt(count, 1)
	return weights.Dist()
}

// A tally is filled by each side for itself.
type tally struct{ faces int }

type side interface{ count() tally }

type exactSide struct{ solver solver.Solver }

func (s exactSide) count() tally { return tally{s.solver.Count()} }

type simulated struct{ rules rules.Rules }

func (s simulated) count() tally { return tally{sim.Count(s.rules)} }

type instance struct {
	rules  rules.Rules
	solver solver.Solver
}

func answer(by side) solvers.Result { return solvers.Result{Value: solvers.Int(by.count().faces)} }

func (in instance) Quantity() solvers.Result { return answer(exactSide{in.solver}) }

func (in instance) Recount() solvers.Result { return answer(simulated{in.rules}) }

func (in instance) Confirm(result solvers.Result) bool {
	return result.Value.Agrees(in.Recount().Value)
}
