package exact

import "math/big"

// A propagator carries chance forward through a process under a policy: a
// component at a time to the end of the game, or a step at a time.
//
// With R the reward so far, a node holds the expected sums over its visits of 1,
// and where moments are wanted of R and of R² too.
type propagator[T any] struct {
	arithmetic[T]
	*meter
	component
	// reward is that of an edge; nil if no moments are wanted.
	reward func(Edge) int64
	// mass has what has reached each node, and has not been passed on.
	mass *table[T]
	// shifted is room for a node's numbers after a reward.
	shifted [3]T
}

func newPropagator[T any](a arithmetic[T], policy *Policy, reward func(Edge) int64) *propagator[T] {
	width := 1
	if reward != nil {
		width = 3
	}
	return &propagator[T]{arithmetic: a, meter: a.gauge(), component: component{Policy: policy}, reward: reward,
		mass: newTable[T](a.gauge(), policy.process.Len(), width)}
}

// start puts all the chance on the start.
func (p *propagator[T]) start() { p.set(&p.mass.at(0)[0], big.NewRat(1, 1)) }

// shift returns a node's numbers with a reward added to R.
func (p *propagator[T]) shift(mass []T, reward int64) []T {
	for i := range mass {
		p.free(&p.shifted[i])
		p.add(&p.shifted[i], &mass[i], 1)
	}
	if len(mass) > 1 {
		p.add(&p.shifted[1], &mass[0], reward)
		p.add(&p.shifted[2], &mass[1], reward)
		p.add(&p.shifted[2], &p.shifted[1], reward)
	}
	return p.shifted[:len(mass)]
}

// send passes a node's numbers, which have been divided already, along its edges
// to where target says, or to nowhere if that is nil. It leaves them 0.
func (p *propagator[T]) send(node int32, mass []T, target func(to int32) []T) {
	sent, shiftedBy := mass, int64(0)
	for _, e := range p.edgesOf(node) {
		to := target(e.To)
		if to == nil {
			continue
		}
		if p.reward != nil {
			if reward := p.reward(e); reward == 0 {
				sent, shiftedBy = mass, 0
			} else if reward != shiftedBy {
				sent, shiftedBy = p.shift(mass, reward), reward
			}
		}
		for i := range to {
			p.follow(&to[i], &sent[i], e.Label)
		}
	}
	for i := range mass {
		p.free(&mass[i])
	}
}

// pass divides a node's numbers among its edges.
func (p *propagator[T]) pass(node int32, mass []T, target func(to int32) []T) {
	edge := p.edgesOf(node)[0].Label
	for i := range mass {
		p.divide(&mass[i], edge)
	}
	p.send(node, mass, target)
}

// Fractions give way to enclosures once they are longer than shortWords, and the
// edges ahead would cost more than dearWords at that length. longestWords keeps
// results cheap to reduce.
const shortWords, dearWords, longestWords = 128, 1e9, 4096

// run carries the mass on until it is in the endings, or in components that
// cannot be left. If it may, it gives up where fractions have grown too long.
func (p *propagator[T]) run() {
	edgesAhead, anywhere := p.countEdges(p.played.members), p.mass.at
	for i := p.played.len() - 1; i >= 0 && p.err == nil; i-- {
		members := p.played.at(i)
		for _, node := range members {
			if !p.mayGiveUp || p.process.isEnding(node) || !p.mass.has(node) {
				continue
			}
			if words := p.length(&p.mass.at(node)[0]); words > longestWords || words > shortWords && words*edgesAhead > dearWords {
				p.fail(errCostly)
				return
			}
		}
		edgesAhead -= p.countEdges(members)
		switch node := members[0]; {
		case p.process.isEnding(node):
		case p.played.isCyclic(i, p.edgesOf):
			p.enter(members)
			if !p.isClosed() {
				p.circulate()
			}
		default:
			if mass := p.mass.at(node); !p.isZero(&mass[0]) {
				p.pass(node, mass, anywhere)
			}
			p.mass.finish(node)
		}
	}
}

func (c *component) isClosed() bool {
	for _, node := range c.members {
		for _, e := range c.edgesOf(node) {
			if c.leaves(e) {
				return false
			}
		}
	}
	return true
}

// circulate solves the component, and passes on what leaves it.
func (p *propagator[T]) circulate() {
	system := p.equations(&p.component, forward)
	defer system.release()
	if p.err != nil {
		return
	}
	unknowns := make([]*T, len(p.members))
	for power := range p.mass.width {
		for i, node := range p.members {
			unknowns[i] = &p.mass.at(node)[power]
			if power > 0 {
				p.addRewards(node, power)
			}
		}
		system.solve(unknowns)
		p.visit(len(p.members))
		if p.err != nil {
			return
		}
	}
	outside := func(to int32) []T {
		if _, inside := p.place(to); inside {
			return nil
		}
		return p.mass.at(to)
	}
	for _, node := range p.members {
		p.send(node, p.mass.at(node), outside)
		p.mass.finish(node)
	}
}

// addRewards adds to the constants for a power of R what the rewards on a member's
// edges within the component bring, given its sums of the lower powers.
func (p *propagator[T]) addRewards(node int32, power int) {
	var extra, part T
	mass, extraFor := p.mass.at(node), int64(0)
	for _, e := range p.edgesOf(node) {
		reward := p.reward(e)
		if reward == 0 || p.leaves(e) {
			continue
		}
		if reward != extraFor {
			p.free(&extra)
			extraFor = reward
			if power == 1 {
				p.add(&extra, &mass[0], reward)
			} else {
				p.add(&part, &mass[1], 2)
				p.add(&part, &mass[0], reward)
				p.add(&extra, &part, reward)
				p.free(&part)
			}
		}
		p.follow(&p.mass.at(e.To)[power], &extra, e.Label)
	}
	p.free(&extra)
}

// A stepper is a [propagator] that takes one step at a time.
type stepper[T any] struct {
	*propagator[T]
	next *table[T]
	// frontier lists the states that have mass.
	frontier, ahead []int32
}

func newStepper[T any](a arithmetic[T], policy *Policy) *stepper[T] {
	s := &stepper[T]{propagator: newPropagator(a, policy, nil), next: newTable[T](a.gauge(), policy.process.Len(), 1), frontier: []int32{0}}
	s.start()
	return s
}

// step moves the mass on to the next states, and to where ending says for an ending.
func (s *stepper[T]) step(ending func(node int32) []T) {
	var within []int32 // nodes of the step that have mass
	target := func(to int32) []T {
		if s.process.isEnding(to) {
			return ending(to)
		}
		waiting, list := s.next, &s.ahead
		if !s.process.isState(to) {
			waiting, list = s.mass, &within
		}
		mass := waiting.at(to)
		if s.isZero(&mass[0]) {
			*list = append(*list, to)
		}
		return mass
	}
	for _, state := range s.frontier {
		// Breadth first, so that ways which join within a step go on together.
		within = append(within[:0], state)
		for i := 0; i < len(within) && s.err == nil; i++ {
			s.pass(within[i], s.mass.at(within[i]), target)
		}
	}
	s.visit(len(s.frontier))
	s.mass.empty()
	s.mass, s.next, s.frontier, s.ahead = s.next, s.mass, s.ahead, s.frontier[:0]
}
