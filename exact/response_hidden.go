package exact

import (
	"errors"
	"math"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/exact/internal/zerosum"
)

// Guarantees returns the expected score when the [Opponent] best responds to the [Player]'s strategy,
// and when the player best responds to the opponent's. The optimum lies between them.
//
// It is for a policy from [Process.Equilibrium]. It works on the game itself, and takes
// nothing from that solver but the strategies.
func (p *Policy) Guarantees(budget *Budget) (scores [2]Enclosure, err error) {
	if p.mixed == nil {
		return scores, errors.New("the policy is not from Equilibrium")
	}
	game := p.mixed.game
	for i, owner := range []Owner{Player, Opponent} {
		rest := p.withChances(func(node int32) bool { return game.ownerOf(node) == owner }, owner == Player)
		if scores[i], err = rest.bestResponse(budget, p.mixed.objective, game.viewsAgainst(owner)); err != nil {
			return scores, err
		}
	}
	return scores, nil
}

// viewsAgainst returns the views once an owner's decisions are left to chance. Against
// the [Player], the opponent decides at the node of a simultaneous decision.
func (p *Process) viewsAgainst(owner Owner) map[int32]int32 {
	views := map[int32]int32{}
	for node, view := range p.views {
		if p.ownerOf(node) != owner {
			views[node] = view
		}
	}
	for node := range p.together {
		if view, hasView := views[p.edgesOf(node)[0].To]; hasView && owner == Player {
			views[node] = view
		}
	}
	return views
}

// bestResponse returns the optimum of a game in which one owner has all the decisions.
func (p *Process) bestResponse(budget *Budget, objective Objective, views map[int32]int32) (Enclosure, error) {
	m := newMeter(budget, math.Inf(1))
	defer m.release()
	m.charge(30*p.edges, p.Bytes())
	if m.err != nil {
		return Enclosure{}, m.err
	}
	if len(views) == 0 {
		policy, err := p.OptimizeOrEnclose(budget, objective)
		if err != nil {
			return Enclosure{}, err
		}
		return policy.optimum, nil
	}
	r := responder{meter: m, scorer: newScorer(p, objective), views: views, members: map[int32][]int32{}, choices: map[int32]int{},
		reach: make([]*big.Rat, p.Len()), values: make([]*big.Rat, p.Len())}
	r.spread()
	return Point(r.signed(r.value(0))), m.err
}

// A responder finds a best response in a game that has views and perfect recall, and repeats no state.
type responder struct {
	*meter
	*scorer
	views map[int32]int32
	// members has the decisions with each view, and choices the option taken at them.
	members map[int32][]int32
	choices map[int32]int
	// reach is the chance of coming to a node, for a responder who heads for it.
	reach, values []*big.Rat
}

// add returns sum + a × b, where nil stands for a sum of 0.
func (r *responder) add(sum, a, b *big.Rat) *big.Rat {
	if r.spend(400+2*zerosum.ReductionWork(a.Denom())+2*zerosum.ReductionWork(b.Denom()), 0) != nil {
		return a
	}
	product := new(big.Rat).Mul(a, b)
	if sum != nil {
		product.Add(product, sum)
	}
	return product
}

func (r *responder) spread() {
	p := r.game
	r.reach[0] = big.NewRat(1, 1)
	for _, node := range slices.Backward(componentsOf(make([]bool, p.Len()), p.edgesOf).members) {
		if view, hasView := r.views[node]; hasView && p.isDecision(node) {
			r.members[view] = append(r.members[view], node)
		}
		r.charge(0, 4*numberBytes(r.reach[node].Denom()))
		for _, e := range p.edgesOf(node) {
			r.reach[e.To] = r.add(r.reach[e.To], r.reach[node], p.chanceOf(e))
		}
	}
}

func (r *responder) worth(e Edge) *big.Rat { return plus(r.value(e.To), r.earning(e)) }

func (r *responder) value(node int32) (value *big.Rat) {
	if r.values[node] != nil {
		return r.values[node]
	}
	switch edges := r.game.edgesOf(node); {
	case r.err != nil:
		value = new(big.Rat)
	case len(edges) == 0:
		value = r.ending(node)
	case r.game.isDecision(node):
		value = r.worth(edges[r.choice(node)])
	default:
		for _, e := range edges {
			value = r.add(value, r.worth(e), r.game.chanceOf(e))
		}
	}
	r.values[node] = value
	return value
}

// choice returns the option that earns most over all the decisions that cannot be told from this one.
func (r *responder) choice(node int32) (choice int) {
	members := []int32{node}
	view, hasView := r.views[node]
	if hasView {
		if known, isKnown := r.choices[view]; isKnown {
			return known
		}
		members = r.members[view]
	}
	var best *big.Rat
	for place := range r.game.edgesOf(node) {
		var sum *big.Rat
		for _, member := range members {
			sum = r.add(sum, r.reach[member], r.worth(r.game.edgesOf(member)[place]))
		}
		if r.game.ownerOf(node) == Opponent {
			sum = new(big.Rat).Neg(sum)
		}
		if best == nil || sum.Cmp(best) > 0 {
			best, choice = sum, place
		}
	}
	if hasView {
		r.choices[view] = choice
	}
	return choice
}
