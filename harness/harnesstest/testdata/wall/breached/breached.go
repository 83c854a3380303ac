// Package breached has an entry for each way from one side to another.
package breached

import (
	"math/big"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/harness/harnesstest/testdata/wall/helper"
	"github.com/bothways-go/bothways/harness/harnesstest/testdata/wall/leaky"
	"github.com/bothways-go/bothways/harness/harnesstest/testdata/wall/rules"
	"github.com/bothways-go/bothways/harness/harnesstest/testdata/wall/sim"
	"github.com/bothways-go/bothways/harness/harnesstest/testdata/wall/solver"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

type direct struct{ rules rules.Rules }

func (in direct) Recount() int { return solver.Count(in.rules) }

type circular struct{}

func (circular) Quantity() int { return 6 }

func (in circular) Recount() int { return in.Quantity() }

type indirect struct{ solver solver.Solver }

func (in indirect) moves() int { return in.solver.Count() }

func (in indirect) Confirm() int { return in.moves() }

type cached struct{ best int }

func (in *cached) Solve() {
	found := solver.Count(rules.Rules{})
	in.best = found
}

func (in *cached) SolveAgain() int { return in.best }

type injected struct{ counter func(rules.Rules) int }

func newInjected(given func(rules.Rules) int) injected { return injected{given} }

var Injected = newInjected(solver.Count)

func (in injected) Recount() int { return in.counter(rules.Rules{}) }

type side interface{ tally() int }

type exactSide struct{}

func (exactSide) tally() int { return solver.Count(rules.Rules{}) }

type dispatched struct{ side side }

var Dispatched = dispatched{side: exactSide{}}

func (in dispatched) Recount() int { return in.side.tally() }

type borrowing struct{}

func (borrowing) Recount() int { return helper.Faces(6) }

func (borrowing) Confirm() int { return leaky.Count(rules.Rules{}) }

func (borrowing) SolveAgain() { _, _ = exact.NewChain[int](nil, 0, nil) }

func table(*exact.Budget, rules.Rules) (exact.Dist[int], error) { return exact.Dist[int]{}, nil }

var Problem = solvers.Definition[rules.Rules, int]{Exact: table, Second: table}

var Crossed = solvers.Definition[rules.Rules, int]{
	Check: func(r *rules.Rules) error {
		r.Sides = solver.Count(*r)
		return nil
	},
	Exact: func(budget *exact.Budget, r rules.Rules) (exact.Dist[int], error) {
		return table(budget, rules.Rules{Sides: sim.Count(r)})
	},
	Sampler: func(r rules.Rules) func(*simulate.Stream) int {
		count := solver.Count(r)
		return func(*simulate.Stream) int { return count }
	},
	Quantities: []solvers.Quantity[rules.Rules]{{Name: "faces", Exact: faces, Recount: faces}},
}

func faces(*exact.Budget, rules.Rules) (*big.Rat, error) { return nil, nil }
