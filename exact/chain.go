package exact

import (
	"math"
	"math/big"
)

// A Chain is a finite Markov chain with a start. It keeps what it has worked
// out, and is for one goroutine at a time.
type Chain[S comparable] struct {
	states []S // the start comes first
	graph
}

// A graph is a chain with its states numbered: a [Process] without decisions or endings.
type graph struct {
	process Process
	powers  []fixedMatrix // see power
}

// NewChain finds every state that can be reached from start. A state's branches
// are taken in proportion to their weights, and one with no branch stays as it is.
// The chain's memory stays held against the budget.
func NewChain[S comparable](budget *Budget, start S, step Step[S]) (*Chain[S], error) {
	c := &Chain[S]{states: []S{start}}
	numbers := map[S]int{start: c.process.Add(true)}
	for i, held := 0, int64(0); i < len(c.states); i++ {
		moves, err := movesFrom(budget, c.states[i], step)
		if err != nil {
			return nil, err
		}
		targets, weights, common := make([]int, len(moves.values)), make([]big.Int, len(moves.values)), new(big.Int)
		for _, weight := range moves.values {
			common.GCD(nil, nil, common, weight)
		}
		for j, to := range moves.outcomes {
			if _, known := numbers[to]; !known {
				numbers[to], c.states = c.process.Add(true), append(c.states, to)
			}
			targets[j] = numbers[to]
			weights[j].Quo(moves.values[j], common)
		}
		c.process.SetChance(i, targets, weights)
		bytes := c.process.Bytes() + int64(len(c.states))*listedBytes[S]()
		if err := budget.Hold(bytes - held); err != nil {
			return nil, err
		}
		held = bytes
	}
	return c, nil
}

func movesFrom[S comparable](budget *Budget, state S, step Step[S]) (*Weights[S], error) {
	alone := new(Weights[S])
	alone.AddInt(state, 1)
	moves, err := Spread(budget, alone, step)
	if err == nil && len(moves.outcomes) == 0 {
		return alone, nil
	}
	return moves, err
}

// Len returns the number of states.
func (c *Chain[S]) Len() int { return len(c.states) }

// LongRun returns the share of its time that the chain spends in each state: the
// limit of [Chain.MeanShares], which exists for periodic and reducible chains too.
// In a game that ends, that is the distribution of its last state.
//
// It is in fractions. The work is cubic in what sparse elimination leaves of the
// largest strongly connected component.
func (c *Chain[S]) LongRun(budget *Budget) (Dist[S], error) {
	f := newFractions(newMeter(budget, math.Inf(1)), &c.process)
	defer f.release()
	policy := c.process.newPolicy()
	policy.played = componentsOf(policy.barred, policy.edgesOf)
	p := newPropagator(f, policy, nil)
	p.start()
	p.run()
	var cells []*cell[amount]
	for i := 0; i < policy.played.len() && f.err == nil; i++ {
		p.enter(policy.played.at(i))
		if p.isClosed() {
			cells = append(cells, stationary(f, p)...)
		}
	}
	return c.distOf(f, cells)
}

// distOf returns the distribution of cells that are numbered by state.
func (c *Chain[S]) distOf(f *fractions, cells []*cell[amount]) (Dist[S], error) {
	dist, err := fractionDist(f, cells)
	if err != nil {
		return Dist[S]{}, err
	}
	return Map(dist, func(f Finish[int]) S { return c.states[f.Outcome] }), nil
}

// stationary shares out the mass that has entered a closed component. The shares are
// in proportion to the visits between two returns to its first member.
func stationary(f *fractions, p *propagator[amount]) []*cell[amount] {
	cells, visits := make([]*cell[amount], len(p.members)), make([]*amount, len(p.members))
	var entered, all amount
	for i, node := range p.members {
		f.add(&entered, &p.mass.at(node)[0], 1)
		cells[i] = &cell[amount]{Finish[int]{Outcome: int(node)}, make([]amount, 1)}
		visits[i] = &cells[i].sums[0]
	}
	p.places[p.members[0]] = 0 // so that a return to it is an exit
	system := f.equations(&p.component, forward)
	defer system.release()
	f.setOver(visits[0], bigOne, f.one)
	system.solve(visits)
	f.visit(2 * len(visits))
	if f.err != nil {
		return nil
	}
	for i, node := range p.members {
		f.multiply(visits[i], p.process.totalOf(node))
		f.add(&all, visits[i], 1)
	}
	share := new(big.Rat).Quo(entered.rat(), new(big.Rat).SetInt(&all.top))
	over := f.scaleOf(share.Denom())
	for _, x := range visits {
		whole := amount{over: all.over}
		f.add(&whole, x, 1)
		f.setOver(x, whole.top.Mul(&whole.top, share.Num()), over)
		f.free(&whole)
	}
	return cells
}

// visited reports for each state whether one of the first steps can end there.
func (g *graph) visited(steps int64) []bool {
	seen := make([]bool, g.process.Len())
	for frontier := []int32{0}; steps > 0 && len(frontier) > 0; steps-- {
		var next []int32
		for _, state := range frontier {
			for _, e := range g.process.edgesOf(state) {
				if !seen[e.To] {
					seen[e.To] = true
					next = append(next, e.To)
				}
			}
		}
		frontier = next
	}
	return seen
}

// eachMove lists the moves, each with the chance weight/total.
func (g *graph) eachMove(move func(from, to int32, weight, total *big.Int)) {
	for from := range int32(g.process.Len()) {
		for _, e := range g.process.edgesOf(from) {
			move(from, e.To, g.process.labels[e.Label].weight, g.process.labels[e.Label].total)
		}
	}
}
