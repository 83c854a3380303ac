package exact

import (
	"errors"
	"math"
	"math/big"
	"slices"
)

// A Total adds up the rewards on the edges that a game takes.
type Total struct {
	// Reward is what an edge with that reward in its [Label] adds. If it is nil, the total is the steps.
	Reward func(reward int) int64
	// Cap is what that much or more is recorded as; math.MaxInt64 lists every value.
	// Where those are endless the error is [ErrEndlessSteps] or [ErrEndlessTotal].
	// It is that too for a total that can fall, unless its cap is math.MinInt64.
	Cap int64
	// Moments asks for those of the total at the cap, which may then be raised
	// while that is cheap. One total at most has it.
	Moments bool
}

// Totals are the result of [PlayTotals].
type Totals[O comparable] struct {
	Dist Dist[O]
	// Cap is that of the total that asked for moments, and Moments has those for each outcome that reaches it.
	Cap     int64
	Moments map[O]Moments
}

// PlayTotals is [Play] for an outcome that depends on some totals too, whose values
// it must not keep. The outcome must tell apart the values of a total that has moments.
func PlayTotals[O comparable](budget *Budget, policy *Policy, totals []Total, outcome func(ending int, totals []int64) O) (Totals[O], error) {
	m := newMeter(budget, math.Inf(1))
	defer m.release()
	// Steps need no room in the nodes, as they can be taken one at a time.
	withMoments := slices.IndexFunc(totals, func(t Total) bool { return t.Moments })
	stepped := slices.IndexFunc(totals, func(t Total) bool { return t.Reward == nil && (t.Moments || withMoments < 0) })
	var steps StepCount
	totals = slices.Clone(totals)
	if stepped >= 0 {
		steps, totals[stepped], withMoments = StepCount{max(totals[stepped].Cap, 0), totals[stepped].Moments}, Total{}, -1
	}
	u, counters, err := view{policy, policy.edgesOf, policy.played}.unfoldFor(m, totals)
	if err != nil {
		return Totals[O]{}, err
	}
	var reward func(Edge) int64
	if withMoments >= 0 && counters[withMoments].tail() < math.MaxInt64 {
		reward = counters[withMoments].reward
		if u != nil {
			reward = u.excess
		}
	}
	if u != nil {
		policy = u.onlyPolicy(policy)
	}
	// One ending stands for all that have its outcome.
	standIns := map[O]int{}
	finishes, err := play(budget, policy, func(node int) int {
		o := outcome(u.endingAt(node, totals, counters))
		if _, known := standIns[o]; !known {
			standIns[o] = node
		}
		return standIns[o]
	}, steps, reward)
	if err != nil {
		return Totals[O]{}, err
	}
	outcomeOf := func(f Finish[int]) O {
		ending, values := u.endingAt(f.Outcome, totals, counters)
		if stepped >= 0 {
			values[stepped] = f.Steps
		}
		return outcome(ending, values)
	}
	result := Totals[O]{Dist: Map(finishes.Dist, outcomeOf), Cap: finishes.Cap, Moments: map[O]Moments{}}
	if withMoments >= 0 {
		result.Cap = counters[withMoments].tail()
	}
	for node, moments := range finishes.Moments {
		if withMoments >= 0 && !counters[withMoments].unlisted {
			if _, values := u.endingAt(node, totals, counters); values[withMoments] < result.Cap {
				continue
			}
			moments.Mean = moments.Mean.Max(wholePoint(0)).Add(wholePoint(result.Cap))
		}
		result.Moments[outcomeOf(Finish[int]{node, finishes.Cap})] = moments
	}
	return result, nil
}

// endingAt returns the ending behind a node, and its totals as they are recorded. A nil unfolding is the process itself.
func (u *unfolding) endingAt(node int, totals []Total, counters []counter) (ending int, values []int64) {
	ending, values = node, make([]int64, len(totals))
	if u != nil {
		ending = int(u.origins[node])
		copy(values, u.counts[int32(node)])
	}
	for i, total := range totals {
		if counters[i].unlisted {
			values[i] = math.MinInt64
		} else if !total.Moments {
			values[i] = min(values[i], total.Cap)
		}
	}
	return ending, values
}

// unfoldFor builds the unfolding that the totals need, which is nil if they need none.
// It lists more of a total that has moments while that is cheap, so that a simulation has more to agree with.
func (v view) unfoldFor(m *meter, totals []Total) (*unfolding, []counter, error) {
	const spareEdges = 30_000
	counters, raised, largest := make([]counter, len(totals)), -1, int64(0)
	for i, total := range totals {
		c, reward, err := v.counterFor(total)
		if err != nil {
			return nil, nil, err
		}
		counters[i] = c
		if total.Moments && c.tail() < math.MaxInt64 && v.process.edges < spareEdges {
			raised, largest = i, min(reward, math.MaxInt64/64)
		}
	}
	if raised >= 0 {
		var caps []int64
		if v.isBounded(counters[raised].reward) {
			caps = append(caps, math.MaxInt64)
		}
		if !counters[raised].unlisted {
			caps = append(caps, 64*largest, 16*largest, 4*largest)
		}
		for _, higher := range caps {
			trial := slices.Clone(counters)
			trial[raised].cap, trial[raised].unlisted = higher, false
			if higher <= counters[raised].tail() {
				break
			}
			if u, err := v.unfold(m, trial, spareEdges); err != errCostly && err != errTotalTooLarge {
				return u, trial, err
			}
		}
	}
	if !slices.ContainsFunc(counters, func(c counter) bool { return !c.isIdle() }) {
		return nil, counters, nil
	}
	u, err := v.unfold(m, counters, math.MaxInt64)
	return u, counters, err
}

// A Tie says how far a mean depends on the choice among optimal policies.
type Tie struct {
	// Node is a decision with several optimal options, or -1 if the mean depends on none.
	Node int
	// Means holds the mean under every optimal policy. It is nil if the policy meets
	// no tie, or if the range cannot be found.
	Means *Enclosure
}

// MeanRange returns the range of a score's mean over all optimal policies, those
// that remember the totals included. The score must be linear in a total with moments, from its cap up.
func (p *Policy) MeanRange(budget *Budget, totals []Total, score func(ending int, totals []int64) *big.Rat) (Tie, error) {
	options, reached, tie := map[int32][]Edge{}, p.Reached(), Tie{Node: -1}
	for _, o := range p.ties {
		if options[o.node] == nil {
			options[o.node] = slices.Clone(p.edgesOf(o.node))
		}
		options[o.node] = append(options[o.node], p.process.edgesOf(o.node)[o.place])
		if reached[o.node] && (tie.Node < 0 || int(o.node) < tie.Node) {
			tie.Node = int(o.node)
		}
	}
	if tie.Node < 0 && p.mixed == nil {
		return tie, nil
	}
	v := view{Policy: p, edgesOf: func(node int32) []Edge {
		if p.process.isDecision(node) && options[node] != nil {
			return options[node]
		}
		return p.edgesOf(node)
	}}
	v.order = componentsOf(p.barred, v.edgesOf)
	if doubt := p.firstInDoubt(v.order.members); doubt >= 0 || tie.Node < 0 {
		return Tie{Node: doubt}, nil
	}
	err := v.findRange(budget, totals, score, &tie)
	if _, isLimit := errors.AsType[*LimitError](err); isLimit || err == ErrEndlessSteps || err == ErrEndlessTotal {
		err = nil
	}
	return tie, err
}

// findRange minimizes and maximizes a score's mean over the view's options.
func (v view) findRange(budget *Budget, totals []Total, score func(int, []int64) *big.Rat, tie *Tie) (err error) {
	m := newMeter(budget, math.Inf(1))
	defer m.release()
	counters := make([]counter, len(totals))
	for i, total := range totals {
		if counters[i], _, err = v.counterFor(total); err != nil {
			return err
		}
	}
	u, err := v.unfold(m, counters, math.MaxInt64)
	if err != nil {
		return err
	}
	objective, isSum := u.objectiveFor(totals, counters, score)
	if !isSum {
		return nil
	}
	var policies [2]*Policy
	for i := range policies {
		objective.Minimize = i == 0
		if policies[i], err = u.process.OptimizeOrEnclose(budget, objective); err == ErrUnbounded {
			policies[i] = new(Policy)
		} else if err != nil {
			return err
		}
	}
	least, most := policies[0], policies[1]
	tie.Means = &Enclosure{Low: least.optimum.Low, High: most.optimum.High}
	if !tie.Means.IsBounded() {
		return nil
	}
	if least.optimum.Meets(most.optimum) {
		tie.Node = -1
		return nil
	}
	for node, reached := range least.Reached() {
		if reached && u.process.isDecision(int32(node)) && least.choices[node] != most.choices[node] {
			tie.Node = int(u.origins[node])
			break
		}
	}
	return nil
}

// objectiveFor writes a score as payoffs and rewards. It cannot if the excess is worth more in some endings than in others.
func (u *unfolding) objectiveFor(totals []Total, counters []counter, score func(int, []int64) *big.Rat) (objective Objective, isSum bool) {
	open := slices.IndexFunc(counters, func(c counter) bool { return c.keepsExcess && c.tail() < math.MaxInt64 })
	scores := map[int]*big.Rat{}
	var slope *big.Rat
	for node, counts := range u.counts {
		ending, values := u.endingAt(int(node), totals, counters)
		if open >= 0 {
			values[open] = counts[open]
		}
		scores[int(node)] = score(ending, values)
		if open < 0 || counts[open] < counters[open].tail() {
			continue
		}
		values[open]++
		own := new(big.Rat).Sub(score(ending, values), scores[int(node)])
		if slope != nil && slope.Cmp(own) != 0 {
			return objective, false
		}
		slope = own
	}
	objective.Score = func(node int) *big.Rat { return scores[node] }
	if slope != nil {
		objective.Reward = func(reward int) *big.Rat { return new(big.Rat).Mul(slope, big.NewRat(u.excesses[reward], 1)) }
	}
	return objective, true
}
