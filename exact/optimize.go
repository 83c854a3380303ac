package exact

import (
	"errors"
	"math"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/exact/internal/ball"
)

// An Objective scores a whole game, as the sum of its parts.
type Objective struct {
	// Payoff is what an ending is worth; nil means 0.
	Payoff func(ending int) int64
	// Score is Payoff for a fraction, and is used in its place if it is set.
	Score func(ending int) *big.Rat
	// Reward is what an edge with that reward in its [Label] adds; nil means 0.
	Reward func(reward int) *big.Rat
	// PerStep is what each step adds.
	PerStep int64
	// Minimize has the [Player] seek the lowest expected score, not the highest.
	Minimize bool
}

// ErrUnbounded says that whatever a policy that ends earns, another does better.
var ErrUnbounded = errors.New("the optimum is unbounded")

// Optimize returns a policy with the best expected score of those that end with
// probability 1. Among equal options it takes the earliest, unless the game could
// then not end; where decisions conflict in that, the lower-numbered node wins.
// With an [Opponent], the game must end whatever is chosen, and the policy is optimal for both.
//
// It works backward in fractions, one strongly connected component at a time, by
// policy iteration where nodes repeat. Its error may be an [*EndlessError] or [ErrUnbounded].
func (p *Process) Optimize(budget *Budget, objective Objective) (*Policy, error) {
	ending, open, err := p.endingPolicy(budget)
	if err != nil {
		return nil, err
	}
	f := newFractions(newMeter(budget, math.Inf(1)), p)
	defer f.release()
	return newOptimizer(f, ending, objective).run(open)
}

// OptimizeOrEnclose is [Process.Optimize], but where fractions cost too much it
// encloses the optimum to the budget's [Limits.Digits]. Options whose enclosures
// overlap then count as equal.
func (p *Process) OptimizeOrEnclose(budget *Budget, objective Objective) (policy *Policy, err error) {
	ending, open, err := p.endingPolicy(budget)
	if err != nil {
		return nil, err
	}
	const workPerEdge = 100
	err = inFractionsOrEnclosed(budget, p, fractionAllowance(budget, p, workPerEdge), func(f *fractions) (err error) {
		policy, err = newOptimizer(f, ending, objective).run(open)
		return err
	}, func(e *enclosures) (tight bool, err error) {
		o := newOptimizer(e, ending, objective)
		extra := &ballOptimizer{optimizer: o, balls: e, tight: true}
		o.enclosed, o.merge, o.warmUp, o.prove = true, (*ball.Ball).Extreme, extra.guess, extra.widen
		found, err := o.run(open)
		if err == nil {
			policy = found
		}
		return extra.tight && o.value(0).Within(e.tolerance), err
	})
	return policy, err
}

// An optimizer has the player maximize: sign turns the scores round where need be.
type optimizer[T any] struct {
	arithmetic[T]
	*meter
	component
	objective Objective
	sign      *big.Rat
	perStep   T
	rewards   []T // by label; nil if there are none
	// mayGain says that going round a loop might raise the score.
	mayGain bool
	// values hold what a node is worth, with the step that enters it.
	values *table[T]
	// For enclosures, merge takes in an option that may be as good. warmUp comes before
	// policy iteration in a component, and prove allows for such options after it.
	merge         func(z, x *T, sign int)
	warmUp, prove func()
	scratch       [2]T
}

func newOptimizer[T any](a arithmetic[T], ending *Policy, objective Objective) *optimizer[T] {
	p := ending.process
	o := &optimizer[T]{arithmetic: a, meter: a.gauge(), objective: objective, sign: big.NewRat(1, 1), values: newTable[T](a.gauge(), p.Len(), 1),
		merge: func(*T, *T, int) {}, warmUp: func() {}, prove: func() {}}
	o.Policy = &Policy{process: p, choices: slices.Clone(ending.choices), barred: ending.barred}
	if objective.Minimize {
		o.sign.SetInt64(-1)
	}
	o.mayGain = o.setScore(&o.perStep, big.NewRat(objective.PerStep, 1))
	if objective.Reward != nil {
		o.rewards = make([]T, len(p.labels))
		for i, l := range p.labels {
			if l.reward != 0 && o.setScore(&o.rewards[i], objective.Reward(int(l.reward))) {
				o.mayGain = true
			}
		}
	}
	return o
}

// setScore sets z to a score as the player sees it, and reports whether that is a gain.
func (o *optimizer[T]) setScore(z *T, score *big.Rat) bool {
	if score.Sign() != 0 {
		o.charge(300, 0)
		o.set(z, new(big.Rat).Mul(score, o.sign))
	}
	return score.Sign() == o.sign.Sign()
}

func (o *optimizer[T]) value(node int32) *T { return &o.values.at(node)[0] }

func (o *optimizer[T]) run(open components) (*Policy, error) {
	// A fraction is dropped once all that lead to it have their values.
	var waiting []int32
	edgesAhead := int64(0)
	if !o.enclosed {
		waiting = make([]int32, o.process.Len())
		for _, node := range open.members {
			for _, e := range o.process.edgesOf(node) {
				waiting[e.To]++
				edgesAhead++
			}
		}
	}
	for i := 0; i < open.len() && o.err == nil; i++ {
		members := open.at(i)
		if open.isCyclic(i, o.process.edgesOf) {
			o.settle(members)
		} else {
			o.induce(members[0])
		}
		for j := 0; waiting != nil && j < len(members); j++ {
			if words := o.length(o.value(members[j])); words > shortWords && float64(words*edgesAhead) > 2*o.allowance {
				o.fail(errCostly)
			}
			for _, e := range o.process.edgesOf(members[j]) {
				edgesAhead--
				waiting[e.To]--
				if waiting[e.To] == 0 && e.To != 0 {
					o.free(o.value(e.To))
				}
			}
		}
	}
	if o.err != nil {
		return nil, o.err
	}
	// Being at the start is not yet a step.
	o.add(o.value(0), &o.perStep, -1)
	o.optimum = o.enclose(o.value(0)).Mul(Point(o.sign))
	o.findPlayed(open)
	return o.Policy, nil
}

// worth returns what an edge's end and its reward come to, in room if it must add them.
func (o *optimizer[T]) worth(e Edge, room *T) *T {
	if o.rewards == nil || o.isZero(&o.rewards[e.Label]) {
		return o.value(e.To)
	}
	o.free(room)
	o.add(room, o.value(e.To), 1)
	o.add(room, &o.rewards[e.Label], 1)
	return room
}

// preference returns 1 if a decision's owner wants a high value, and otherwise -1.
func (o *optimizer[T]) preference(node int32) int {
	if o.process.ownerOf(node) == Opponent {
		return -1
	}
	return 1
}

// induce values a node from those that it leads to.
func (o *optimizer[T]) induce(node int32) {
	value, edges := o.value(node), o.process.edgesOf(node)
	switch {
	case len(edges) == 0 && o.objective.Score != nil:
		o.setScore(value, o.objective.Score(int(node)))
	case len(edges) == 0 && o.objective.Payoff != nil:
		o.setScore(value, big.NewRat(o.objective.Payoff(int(node)), 1))
	case len(edges) == 0:
	case o.process.isDecision(node):
		o.choose(node, value)
	default:
		for _, e := range edges {
			o.follow(value, o.worth(e, &o.scratch[0]), e.Label)
		}
		o.divide(value, edges[0].Label)
	}
	if o.process.isState(node) {
		o.add(value, &o.perStep, 1)
	}
	o.charge(20, 0)
}

// choose takes the earliest of a decision's best options, and notes the others.
func (o *optimizer[T]) choose(node int32, value *T) {
	edges, sign, firstTie, best := o.process.edgesOf(node), o.preference(node), len(o.ties), -1
	for i, e := range edges {
		if o.barred[e.To] {
			continue
		}
		worth, order := o.worth(e, &o.scratch[0]), 1
		if best >= 0 {
			order = sign * o.compare(worth, value)
		}
		if order > 0 {
			best, o.ties = i, o.ties[:firstTie]
			o.free(value)
			o.add(value, worth, 1)
		} else if order == 0 && e != edges[best] {
			o.merge(value, worth, sign)
			o.ties = append(o.ties, option{node, int32(i)})
		}
	}
	o.choices[node] = int32(best)
}

// settle solves a component that can repeat a node.
func (o *optimizer[T]) settle(members []int32) {
	o.enter(members)
	o.warmUp()
	o.iterate()
	if o.err == nil {
		o.prove()
	}
	if o.err == nil {
		o.preferEarliest(o.meter, o.bestOptions())
	}
}

// iterate is policy iteration. With an opponent it is Hoffman and Karp's strategy
// iteration: the player improves only against a best reply.
func (o *optimizer[T]) iterate() {
	for o.evaluate(); o.err == nil && (o.improve(Opponent) || o.improve(Player)); o.evaluate() {
		// A strict improvement closes a loop only if going round it gains.
		if o.mayGain && !o.process.hasOwner[Opponent] && slices.Contains(o.leavers(), false) {
			o.fail(ErrUnbounded)
			return
		}
	}
}

// evaluate finds the members' values under the present choices.
func (o *optimizer[T]) evaluate() {
	values := make([]*T, len(o.members))
	for i, node := range o.members {
		values[i] = o.value(node)
		o.free(values[i])
		for _, e := range o.edgesOf(node) {
			if o.process.isState(node) {
				o.follow(values[i], &o.perStep, e.Label)
			}
			if o.rewards != nil {
				o.follow(values[i], &o.rewards[e.Label], e.Label)
			}
			if o.leaves(e) {
				o.follow(values[i], o.value(e.To), e.Label)
			}
		}
	}
	system := o.equations(&o.component, backward)
	defer system.release()
	system.solve(values)
	o.visit(len(o.members))
}

// rank compares two of a decision's options, as its owner sees them.
func (o *optimizer[T]) rank(node int32, a, b Edge) int {
	if o.barred[a.To] {
		return -1
	}
	return o.preference(node) * o.compare(o.worth(a, &o.scratch[0]), o.worth(b, &o.scratch[1]))
}

// improve switches an owner's choices, and only to options that are strictly better.
// Switching on a tie could close a loop that earns nothing and never ends.
func (o *optimizer[T]) improve(owner Owner) (changed bool) {
	for _, node := range o.members {
		if o.process.ownerOf(node) != owner {
			continue
		}
		edges := o.process.edgesOf(node)
		for i, e := range edges {
			if chosen := edges[o.choices[node]]; e != chosen && o.rank(node, e, chosen) > 0 {
				o.choices[node], changed = int32(i), true
			}
		}
	}
	return changed
}

// bestOptions lists, for each member, the places of the options that are as good as its choice.
func (o *optimizer[T]) bestOptions() [][]int32 {
	best := make([][]int32, len(o.members))
	var all []int32
	for i, node := range o.members {
		if !o.process.isDecision(node) || o.barred[node] {
			continue
		}
		edges, first := o.process.edgesOf(node), len(all)
		for place, e := range edges {
			if chosen := edges[o.choices[node]]; e == chosen || o.rank(node, e, chosen) == 0 {
				all = append(all, int32(place))
			}
		}
		best[i] = all[first:]
	}
	return best
}
