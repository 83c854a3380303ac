package exact

import (
	"errors"
	"math"
	"math/big"
	"slices"
)

// This file is the second method for an optimum. It shares the graph and its
// components with the optimizer, and none of its arithmetic or its equations.

// ErrNoGuarantee says that the best replies to a policy could not be bounded.
var ErrNoGuarantee = errors.New("value iteration did not settle on a bound")

// BestReplies encloses the optimum without trusting how the policy was found. One
// end is the most that the player can earn against the opponent's part of the policy,
// and the other the least that the opponent can hold the player's part to.
//
// It is a point for a small game that repeats no state and an optimal policy.
// Otherwise value iteration gives about 11 digits, or the error is [ErrNoGuarantee].
func (p *Policy) BestReplies(budget *Budget, objective Objective) (Enclosure, error) {
	var bounds []Enclosure
	for _, owner := range []Owner{Player, Opponent} {
		r := p.replyOf(owner, objective)
		bound, found := r.inFractions()
		if !found {
			values, err := r.upperBounds(budget)
			if err != nil {
				return Enclosure{}, err
			}
			bound = new(big.Rat).SetFloat64(values[0])
		}
		bounds = append(bounds, Point(bound.Mul(bound, r.sign)))
	}
	return bounds[0].Hull(bounds[1]), nil
}

// A reply is the problem of one owner against the other's part of a policy. The
// owner seeks the highest score times sign.
type reply struct {
	view
	owner     Owner
	objective Objective
	sign      *big.Rat
}

func (p *Policy) replyOf(owner Owner, objective Objective) *reply {
	r := &reply{view: view{Policy: p}, owner: owner, objective: objective, sign: big.NewRat(1, 1)}
	if objective.Minimize != (owner == Opponent) {
		r.sign.SetInt64(-1)
	}
	r.edgesOf = func(node int32) []Edge {
		if p.process.ownerOf(node) == owner {
			return p.process.edgesOf(node)
		}
		return p.edgesOf(node)
	}
	r.order = componentsOf(p.barred, r.edgesOf)
	return r
}

func (r *reply) payoff(ending int32) *big.Rat {
	switch {
	case r.objective.Score != nil:
		return new(big.Rat).Mul(r.objective.Score(int(ending)), r.sign)
	case r.objective.Payoff != nil:
		return new(big.Rat).Mul(big.NewRat(r.objective.Payoff(int(ending)), 1), r.sign)
	}
	return new(big.Rat)
}

// earned returns what an edge with a label adds, given the steps that it takes.
func (r *reply) earned(edge Label, steps int64) *big.Rat {
	sum := big.NewRat(steps*r.objective.PerStep, 1)
	if reward := r.process.labels[edge].reward; reward != 0 && r.objective.Reward != nil {
		sum.Add(sum, r.objective.Reward(int(reward)))
	}
	return sum.Mul(sum, r.sign)
}

func (r *reply) chance(edge Label) *big.Rat {
	return new(big.Rat).SetFrac(r.process.labels[edge].weight, r.process.labels[edge].total)
}

// inFractions is backward induction, for a game that is small and has no cycles.
func (r *reply) inFractions() (value *big.Rat, found bool) {
	const mostEdges, mostBits = 30_000, 1000
	if r.process.edges > mostEdges {
		return nil, false
	}
	values := make([]*big.Rat, r.process.Len())
	for i := range r.order.len() {
		node := r.order.at(i)[0]
		if r.order.isCyclic(i, r.edgesOf) {
			return nil, false
		}
		if r.process.isEnding(node) {
			values[node] = r.payoff(node)
		}
		for _, e := range r.edgesOf(node) {
			if r.barred[e.To] {
				continue
			}
			worth := r.earned(e.Label, r.process.countSteps(e))
			worth.Mul(worth.Add(worth, values[e.To]), r.chance(e.Label))
			if values[node] != nil && !r.process.isDecision(node) {
				values[node].Add(values[node], worth)
			} else if values[node] == nil || worth.Cmp(values[node]) > 0 {
				values[node] = worth
			}
		}
		if values[node].Denom().BitLen() > mostBits {
			return nil, false
		}
	}
	return values[0], true
}

// A floatLabel has a label's chance, and what its edge earns with no step and with one.
type floatLabel struct {
	chance float64
	earned [2]float64
}

func (r *reply) floatLabels() []floatLabel {
	labels := make([]floatLabel, len(r.process.labels))
	for i := range labels {
		labels[i].chance, _ = r.chance(Label(i)).Float64()
		for steps := range labels[i].earned {
			labels[i].earned[steps], _ = r.earned(Label(i), int64(steps)).Float64()
		}
	}
	return labels
}

// upperBounds returns values u that are at least what one step from u gives, at
// every node. No choices that end can then earn more than u.
//
// It is Gauss-Seidel value iteration that adds δ and a bound on its roundings to each
// value. Once a sweep moves no value by more than δ/2, every inequality holds.
func (r *reply) upperBounds(budget *Budget) ([]float64, error) {
	const workPerEdge, sweepsEach, leastWork = 4, 500, 3e8
	values, labels := make([]float64, r.process.Len()), r.floatLabels()
	allowance := leastWork + workPerEdge*sweepsEach*r.process.edges
	for i := range r.order.len() {
		members, cyclic := r.order.at(i), r.order.isCyclic(i, r.edgesOf)
		if r.process.isEnding(members[0]) {
			payoff, _ := r.payoff(members[0]).Float64()
			values[members[0]] = math.Nextafter(payoff, math.Inf(1))
			continue
		}
		for delta := 0.0; ; {
			var change, size float64
			work := int64(0)
			for _, node := range slices.Backward(members) {
				edges := r.edgesOf(node)
				value := r.backUp(node, edges, values, labels) + delta
				change, size = max(change, math.Abs(value-values[node])), max(size, math.Abs(value))
				values[node], work = value, work+workPerEdge*int64(len(edges)+2)
			}
			if err := budget.Charge(work); err != nil {
				return nil, err
			}
			allowance -= work
			if allowance < 0 || !(size <= math.MaxFloat64) {
				return nil, ErrNoGuarantee
			}
			if !cyclic || change <= delta/2 {
				break
			}
			delta = max(delta, 0x1p-45*size)
		}
	}
	return values, nil
}

// backUp bounds from above what one step from a node gives.
func (r *reply) backUp(node int32, edges []Edge, values []float64, labels []floatLabel) float64 {
	const rounding, underflow = 0x1p-52, 0x1p-1000
	if r.process.isDecision(node) {
		best := math.Inf(-1)
		for _, e := range edges {
			earned := labels[e.Label].earned[r.process.countSteps(e)]
			// An option that leads straight back for nothing cannot help.
			if !r.barred[e.To] && (e.To != node || earned != 0) {
				best = max(best, earned+values[e.To]+float64(2*rounding*(math.Abs(earned)+math.Abs(values[e.To]))))
			}
		}
		return best
	}
	var sum, size, largest float64
	for _, e := range edges {
		l := &labels[e.Label]
		earned := l.earned[r.process.countSteps(e)]
		magnitude := math.Abs(earned) + math.Abs(values[e.To])
		sum, size, largest = sum+float64(l.chance*(earned+values[e.To])), size+float64(l.chance*magnitude), largest+magnitude
	}
	return sum + float64(float64(len(edges)+4)*rounding*size) + float64(underflow*(1+largest))
}
