package zerosum

import (
	"math/big"
	"slices"
)

// A Response is a pure best response to a plan.
type Response struct {
	Plan  Plan
	Value *big.Rat
	// Best marks the sequences whose last option is as good as any in its set.
	Best []bool
}

// Respond finds a player's best response to the other's plan. Among equal options it takes the earliest.
func (g *Game) Respond(meter Meter, player int, other Plan) (Response, error) {
	worth, term := make([]big.Rat, g.Sequences(player)), new(big.Rat)
	for _, payoff := range g.Payoffs {
		weight, sum := &other.Weights[payoff.Sequences[1-player]], &worth[payoff.Sequences[player]]
		if weight.Sign() == 0 {
			continue
		}
		sum.Add(sum, term.Mul(term.SetInt(weight), payoff.Value))
		if err := meter(2*ReductionWork(sum.Num()), 0); err != nil {
			return Response{}, err
		}
	}
	r := Response{Plan: Plan{make([]big.Int, len(worth))}, Best: make([]bool, len(worth))}
	for _, set := range slices.Backward(g.Sets[player]) {
		best := &worth[set.First]
		for s := set.First + 1; s < set.End; s++ {
			if worth[s].Cmp(best) == 1-2*player {
				best = &worth[s]
			}
		}
		for s := set.First; s < set.End; s++ {
			r.Best[s] = worth[s].Cmp(best) == 0
		}
		worth[set.Parent].Add(&worth[set.Parent], best)
		if err := meter(int64(set.End-set.First)*ReductionWork(best.Num()), 0); err != nil {
			return Response{}, err
		}
	}
	r.Plan.Weights[0].SetInt64(1)
	for _, set := range g.Sets[player] {
		r.Plan.Weights[int(set.First)+slices.Index(r.Best[set.First:set.End], true)].Set(&r.Plan.Weights[set.Parent])
	}
	r.Value = term.Quo(&worth[0], term.SetInt(&other.Weights[0]))
	return r, nil
}

// Prove returns the solution that two plans make, or one with no Value unless both
// best responses earn the same. A basis, if given, is the one whose equations gave the plans.
func (g *Game) Prove(meter Meter, plans [2]Plan, basis Basis) (Solution, error) {
	if !g.isPlan(0, plans[0]) || !g.isPlan(1, plans[1]) {
		return Solution{}, nil
	}
	var values [2]*big.Rat
	var best [2][]bool
	strict, pure, regular := true, true, basis[0] != nil
	for player, plan := range plans {
		response, err := g.Respond(meter, player, plans[1-player])
		if err != nil {
			return Solution{}, err
		}
		values[player], best[player] = response.Value, response.Best
		for _, set := range g.Sets[player] {
			for s := set.First; s < set.End; s++ {
				isPlayed := plan.Weights[s].Sign() > 0
				strict = strict && (plan.Weights[set.Parent].Sign() == 0 || isPlayed == response.Best[s])
				pure = pure && (!isPlayed || plan.Weights[s].Cmp(&plan.Weights[0]) == 0)
				regular = regular && isPlayed == basis[player][s]
			}
		}
	}
	if values[0].Cmp(values[1]) != 0 {
		return Solution{}, nil
	}
	// Any optimal plan is a best response to the other one here, and makes that one a best response.
	return Solution{plans, values[0], strict && (pure || regular), best}, nil
}

func (g *Game) isPlan(player int, plan Plan) bool {
	if len(plan.Weights) == 0 || plan.Weights[0].Sign() <= 0 {
		return false
	}
	sum := new(big.Int)
	for _, set := range g.Sets[player] {
		sum.SetInt64(0)
		for s := set.First; s < set.End; s++ {
			sum.Add(sum, &plan.Weights[s])
			if plan.Weights[s].Sign() < 0 {
				return false
			}
		}
		if sum.Cmp(&plan.Weights[set.Parent]) != 0 {
			return false
		}
	}
	return true
}
