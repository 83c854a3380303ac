package exact

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/exact/internal/zerosum"
	"github.com/bothways-go/bothways/internal/arith"
)

// A RecallError says that a game lacks perfect recall: its owner can come to the view
// of one decision after different views or choices of their own.
type RecallError struct {
	Node int // a decision with that view
	// Before has the owner's latest decision on each of two ways there.
	Before [2]Move
}

// A Move is an option taken at a decision. Its Node is -1 where there is no decision.
type Move struct{ Node, Option int }

// Error names the decision by its number.
func (e *RecallError) Error() string {
	return fmt.Sprintf("the game lacks perfect recall at node %d", e.Node)
}

// A sequenceForm is the hidden part of a game, in which a node that is not hidden is an ending.
//
// A decision without a view is an information set for each of its owner's sequences that lead to it.
// Where there are several, the owner has no view ahead and the other player has only one
// sequence there, so the average of those sets' mixes earns what they do against any strategy.
type sequenceForm struct {
	*equilibrium
	zerosum.Game
	// sets finds an information set, and deciders has one decision of each.
	sets     map[setKey]int32
	deciders [2][]int32
	// arrivals has the ways to each node, and pairs finds one of them.
	arrivals [][]arrival
	pairs    map[arrivalKey]int32
	// exits lists what is earned, until the values that it needs are known.
	exits []exit
}

// A setKey has a view, or else the complement of a node and the owner's sequence.
type setKey struct{ view, sequence int32 }

// An arrival is all the ways to a node in which the players' sequences are these, with nature's part of their chance.
type arrival struct {
	sequences [2]int32
	chance    *big.Rat
}

type arrivalKey struct {
	node      int32
	sequences [2]int32
}

// An exit is an edge that earns something or leaves the hidden part.
type exit struct {
	arrival
	edge Edge
}

func (s *equilibrium) newSequenceForm(order components) (*sequenceForm, error) {
	p := s.game
	f := &sequenceForm{equilibrium: s, sets: map[setKey]int32{}, arrivals: make([][]arrival, p.Len()), pairs: map[arrivalKey]int32{}}
	s.charge(0, 24*int64(p.Len()))
	f.arrivals[0] = []arrival{{chance: big.NewRat(1, 1)}}
	for _, node := range slices.Backward(order.members) {
		if s.answers[node] {
			continue
		}
		for _, at := range f.arrivals[node] {
			delete(f.pairs, arrivalKey{node, at.sequences})
			if err := f.leave(node, node, at); err != nil {
				return nil, err
			}
			s.visit(1)
			if s.err != nil {
				return nil, s.err
			}
		}
	}
	return f, nil
}

// leave follows a node's edges. Its owner knows the view of the node seen, or else that node itself.
func (f *sequenceForm) leave(node, seen int32, at arrival) error {
	p := f.game
	if !p.isDecision(node) {
		for _, e := range p.edgesOf(node) {
			f.follow(e, arrival{at.sequences, new(big.Rat).Mul(at.chance, p.chanceOf(e))})
		}
		return nil
	}
	player := int(p.ownerOf(node) - Player)
	set, parent := f.setAt(node, seen, at), at.sequences[player]
	if set.Parent != parent {
		return &RecallError{int(node), [2]Move{f.lastMove(player, set.Parent), f.lastMove(player, parent)}}
	}
	for place, e := range p.edgesOf(node) {
		at.sequences[player] = set.First + int32(place)
		if !p.together[node] {
			f.follow(e, at)
		} else if err := f.leave(e.To, node, at); err != nil {
			return err
		}
	}
	return nil
}

// setAt returns a decision's information set, which it adds if that is new.
func (f *sequenceForm) setAt(node, seen int32, at arrival) zerosum.Set {
	player := int(f.game.ownerOf(node) - Player)
	key := setKey{^seen, 2*at.sequences[player] + int32(player)}
	if view, hasView := f.game.views[node]; hasView {
		key = setKey{view: view}
	}
	place, known := f.sets[key]
	if !known {
		options := len(f.game.edgesOf(node))
		place, f.deciders[player] = f.AddSet(player, at.sequences[player], options), append(f.deciders[player], node)
		f.sets[key] = place
		f.charge(200, 200+200*int64(options))
	}
	return f.Sets[player][place]
}

func (f *sequenceForm) lastMove(player int, sequence int32) Move {
	for i, set := range f.Sets[player] {
		if set.First <= sequence && sequence < set.End {
			return Move{int(f.deciders[player][i]), int(sequence - set.First)}
		}
	}
	return Move{Node: -1}
}

func (f *sequenceForm) follow(e Edge, at arrival) {
	f.charge(400+2*zerosum.ReductionWork(at.chance.Denom()), 250)
	if !f.hidden[e.To] || f.earning(e).Sign() != 0 {
		f.exits = append(f.exits, exit{at, e})
	}
	if !f.hidden[e.To] {
		return
	}
	key, ways := arrivalKey{e.To, at.sequences}, f.arrivals[e.To]
	if place, known := f.pairs[key]; known {
		ways[place].chance = plus(ways[place].chance, at.chance)
	} else {
		f.pairs[key], f.arrivals[e.To] = int32(len(ways)), append(ways, at)
	}
}

func (f *sequenceForm) findPayoffs() {
	places := map[[2]int32]int{}
	for i := 0; i < len(f.exits) && f.err == nil; i++ {
		x := f.exits[i]
		worth := f.earning(x.edge)
		if !f.hidden[x.edge.To] {
			worth = f.worth(x.edge)
		}
		if worth.Sign() == 0 {
			continue
		}
		worth = new(big.Rat).Mul(worth, x.chance)
		f.charge(300+2*zerosum.ReductionWork(worth.Denom()), 0)
		if place, known := places[x.sequences]; known {
			f.Payoffs[place].Value = plus(f.Payoffs[place].Value, worth)
		} else {
			places[x.sequences], f.Payoffs = len(f.Payoffs), append(f.Payoffs, zerosum.Payoff{Sequences: x.sequences, Value: worth})
		}
	}
	f.exits = nil
}

// solve keeps the strategies, and returns the value unless they are approximate.
func (f *sequenceForm) solve() *big.Rat {
	f.findPayoffs()
	if f.err != nil {
		return nil
	}
	f.report()
	budget := f.memory.budget
	attempt := newMeter(budget, max(f.equilibrium.allowance-float64(f.work), f.equilibrium.allowance/4))
	found, err := solveInFractions(attempt, &f.Game)
	attempt.release()
	limit, isLimit := errors.AsType[*LimitError](err)
	if err == errCostly || isLimit && limit.Kind == MemoryLimit && budget.Limits().Digits <= MostDigits {
		f.mixed.approximate = true
		// Most of what is left is kept for the best responses, and for the questions that follow.
		left, start := budget.workLeftOrDefault(), f.work
		found.Plans, err = f.Approximate(f.spend, func() bool { return float64(f.work-start) > left/4 || budget.workLeftOrDefault() < left/2 })
	}
	f.fail(err)
	if f.err == nil {
		f.keepMixes(found)
	}
	return found.Value
}

// solveInFractions solves the linear program in floating point, and then the equations of
// its basis in fractions. If both best responses do not prove that, it pivots in fractions.
func solveInFractions(m *meter, g *zerosum.Game) (zerosum.Solution, error) {
	for player := range 2 {
		if len(g.Sets[1-player]) > 0 {
			continue
		}
		plans := [2]zerosum.Plan{{Weights: []big.Int{*big.NewInt(1)}}, {Weights: []big.Int{*big.NewInt(1)}}}
		alone, err := g.Respond(m.spend, player, plans[1-player])
		if err != nil {
			return zerosum.Solution{}, err
		}
		plans[player] = alone.Plan
		return g.Prove(m.spend, plans, zerosum.Basis{})
	}
	// The simplex method takes about a pivot for each row, and a pivot changes a tenth or so of the cells.
	if cells := float64(g.Cells()); cells*float64(g.Sequences(1))/15 > m.allowance {
		return zerosum.Solution{}, errCostly
	}
	basis, err := g.Guess(m.spend)
	if err != nil {
		return zerosum.Solution{}, err
	}
	found, err := g.Prove(m.spend, [2]zerosum.Plan{planOf(m, g, 0, basis), planOf(m, g, 1, basis)}, basis)
	m.fail(err)
	if m.err != nil || found.Value != nil {
		return found, m.err
	}
	if found, err = g.Solve(m.spend, basis); err != nil {
		return found, err
	}
	found, err = g.Prove(m.spend, found.Plans, zerosum.Basis{})
	if err == nil && found.Value == nil {
		err = errors.New("the best responses refute the linear program's solution, which is a bug")
	}
	return found, err
}

// planOf solves a basis for one player's plan: the one against which the other's sequences
// in the basis are each as good as their set. It is empty if the equations are singular.
func planOf(m *meter, g *zerosum.Game, player int, basis zerosum.Basis) zerosum.Plan {
	other, minusOne := 1-player, big.NewInt(-1)
	// The unknowns are the weights of the empty sequence and of the basic ones, and the values of the other's sets.
	unknowns, count := make([]int, g.Sequences(player)), 1
	for s, isBasic := range basis[player] {
		if isBasic {
			unknowns[s], count = count, count+1
		}
	}
	equations := system{{terms: []term{{0, bigOne}}, constant: *big.NewInt(1)}}
	for _, set := range g.Sets[player] {
		var balance equation
		for s := set.First; s < set.End; s++ {
			if basis[player][s] {
				balance.add(unknowns[s], bigOne)
			}
		}
		if set.Parent == 0 || basis[player][set.Parent] {
			balance.add(unknowns[set.Parent], minusOne)
		}
		equations = append(equations, balance)
	}
	slacks, coefficients := make([][]int, g.Sequences(other)), make([][]*big.Rat, g.Sequences(other))
	add := func(sequence int32, unknown int, coefficient *big.Rat) {
		slacks[sequence], coefficients[sequence] = append(slacks[sequence], unknown), append(coefficients[sequence], coefficient)
	}
	for _, payoff := range g.Payoffs {
		if s := payoff.Sequences[player]; s == 0 || basis[player][s] {
			add(payoff.Sequences[other], unknowns[s], payoff.Value)
		}
	}
	for j, set := range g.Sets[other] {
		add(set.Parent, count+j, big.NewRat(1, 1))
		for t := set.First; t < set.End; t++ {
			add(t, count+j, big.NewRat(-1, 1))
		}
	}
	for t, isBasic := range basis[other] {
		if isBasic {
			var tight equation
			wholes, _ := arith.CommonDenominator(coefficients[t])
			for i, unknown := range slacks[t] {
				tight.add(unknown, &wholes[i])
			}
			equations = append(equations, tight)
		}
	}
	m.fail(m.memory.budget.Foresee(0, 12*float64(len(equations)*len(equations))))
	if m.err != nil || !(&modularLU{prime: firstPrime}).factor(m, equations) {
		return zerosum.Plan{}
	}
	numerators, _ := equations.solve(m)
	if m.err != nil {
		return zerosum.Plan{}
	}
	plan := zerosum.Plan{Weights: make([]big.Int, len(unknowns))}
	for s, unknown := range unknowns {
		if s == 0 || unknown > 0 {
			plan.Weights[s] = numerators[unknown]
		}
	}
	return plan
}

// keepMixes gives each hidden decision its mix.
func (f *sequenceForm) keepMixes(found zerosum.Solution) {
	p, byView := f.game, map[int32]*mix{}
	for node, ways := range f.arrivals {
		node := int32(node)
		if len(ways) == 0 || !p.isDecision(node) {
			continue
		}
		view, hasView := p.views[node]
		own := byView[view]
		if !hasView || own == nil {
			own = f.mixAt(node, node, found)
		}
		f.setMix(node, own)
		if hasView {
			byView[view] = own
		}
		if p.together[node] {
			answer := f.mixAt(p.edgesOf(node)[0].To, node, found)
			for _, e := range p.edgesOf(node) {
				f.setMix(e.To, answer)
			}
		}
	}
}

// mixAt averages the mixes of a decision's information sets, by how often their owner comes to each.
func (f *sequenceForm) mixAt(node, seen int32, found zerosum.Solution) *mix {
	player, options := int(f.game.ownerOf(node)-Player), len(f.game.edgesOf(node))
	plan, ways := found.Plans[player], f.arrivals[seen]
	chances := make([]*big.Rat, len(ways))
	for i, at := range ways {
		chances[i] = at.chance
	}
	shares, _ := arith.CommonDenominator(chances)
	weights, product := make([]big.Int, options), new(big.Int)
	var set zerosum.Set
	for i, at := range ways {
		set = f.setAt(node, seen, at)
		for place := range weights {
			weights[place].Add(&weights[place], product.Mul(&shares[i], &plan.Weights[int(set.First)+place]))
		}
	}
	isReached := slices.ContainsFunc(weights, func(weight big.Int) bool { return weight.Sign() > 0 })
	var best []bool
	if found.Best[player] != nil {
		best = found.Best[player][set.First:set.End]
	}
	if !isReached {
		weights[max(slices.Index(best, true), 0)].SetInt64(1)
	}
	m := f.newMix(weights, best, found.Unique)
	switch {
	case len(f.Sets[1-player]) == 0 && best != nil:
		m.best = best
	case options > 1 && (!isReached || slices.ContainsFunc(ways, func(at arrival) bool { return at.sequences[player] != set.Parent })):
		m.best = nil
	}
	return m
}
