package exact

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
)

// A Policy picks an option at each decision of a [Process], so that the game
// ends with probability 1.
type Policy struct {
	process *Process
	choices []int32
	// barred marks the nodes that no policy that ends can lead to.
	barred []bool
	// played lists what the policy reaches from the start.
	played components

	// The rest is for an optimal policy.
	optimum Enclosure
	// enclosed says that options were compared by enclosures.
	enclosed bool
	// ties are the options that are as good as the chosen ones, and differ from them.
	ties []option
	// mixed is set by [Process.Equilibrium].
	mixed *mixed
}

type option struct{ node, place int32 }

// An EndlessError says that no policy ends the game with probability 1, or that
// two players together can keep it going for ever.
type EndlessError struct {
	State int // one from which no ending can be reached at all, or that they can keep returning to
}

// Error names the state by its number.
func (e *EndlessError) Error() string {
	return fmt.Sprintf("the game need not end: no ending can follow node %d", e.State)
}

// ErrNotInTurns is the error of the solvers that need each decision to be taken alone, knowing everything.
var ErrNotInTurns = errors.New("the game has hidden information or simultaneous moves")

// AnyPolicy returns some policy that ends; for a process without decisions, the
// only one. If there is none, its error is an [*EndlessError].
func (p *Process) AnyPolicy(budget *Budget) (*Policy, error) {
	policy, open, err := p.endingPolicy(budget)
	if err != nil {
		return nil, err
	}
	policy.findPlayed(open)
	return policy, nil
}

func (p *Policy) findPlayed(open components) {
	p.played = open
	if p.process.hasDecisions() {
		p.played = componentsOf(p.barred, p.edgesOf)
	}
}

// Value returns the optimal expectation, or nil if that was not found as a fraction.
func (p *Policy) Value() *big.Rat {
	if !p.optimum.IsPoint() {
		return nil
	}
	return p.optimum.Low
}

// Optimum encloses the optimal expectation. It is unbounded for a policy from [Process.AnyPolicy].
func (p *Policy) Optimum() Enclosure { return p.optimum }

// Choice returns the place, among its options, of the one taken at a decision.
// There is none where no policy that ends can lead.
func (p *Policy) Choice(node int) (option int, exists bool) {
	return int(p.choices[node]), p.process.isDecision(int32(node)) && !p.barred[node]
}

// tiedOptions returns the places of the option that is taken at a decision, and of those as good.
func (p *Policy) tiedOptions(node int) (places []int) {
	if _, exists := p.Choice(node); !exists {
		return nil
	}
	edges, best := p.process.edgesOf(int32(node)), slices.Clone(p.edgesOf(int32(node)))
	for _, tie := range p.ties {
		if int(tie.node) == node {
			best = append(best, edges[tie.place])
		}
	}
	for place, e := range edges {
		if slices.Contains(best, e) {
			places = append(places, place)
		}
	}
	return places
}

// Reached reports for each node whether the policy can lead there from the start.
func (p *Policy) Reached() []bool {
	reached := make([]bool, len(p.choices))
	for _, node := range p.played.members {
		reached[node] = true
	}
	return reached
}

// edgesOf returns where a node can go under the policy.
func (p *Policy) edgesOf(node int32) []Edge {
	edges := p.process.edgesOf(node)
	if p.process.isDecision(node) {
		return edges[p.choices[node]:][:1]
	}
	return edges
}

func (p *Policy) countEdges(nodes []int32) (count int64) {
	for _, node := range nodes {
		count += int64(len(p.edgesOf(node)))
	}
	return count
}

func (p *Process) newPolicy() *Policy {
	return &Policy{process: p, choices: make([]int32, p.Len()), barred: make([]bool, p.Len())}
}

// endingPolicy returns a policy that ends, and the components that such policies can reach.
func (p *Process) endingPolicy(budget *Budget) (*Policy, components, error) {
	const workPerEdge = 8
	err := p.check()
	if !p.IsInTurns() {
		err = ErrNotInTurns
	}
	if err == nil {
		err = budget.Charge(workPerEdge * p.edges)
	}
	if err != nil {
		return nil, components{}, err
	}
	policy := p.newPolicy()
	all, c := componentsOf(policy.barred, p.edgesOf), &component{Policy: policy}
	anyBarred := false
	for i := range all.len() {
		members := all.at(i)
		if all.isCyclic(i, p.edgesOf) {
			c.enter(members)
			if err := c.headForExits(budget); err != nil {
				return nil, all, err
			}
		} else if anyBarred {
			policy.avoidBarred(members[0])
		}
		anyBarred = anyBarred || slices.ContainsFunc(members, func(node int32) bool { return policy.barred[node] })
	}
	if policy.barred[0] {
		return nil, all, &EndlessError{State: p.firstTrap(all)}
	}
	if anyBarred {
		all = componentsOf(policy.barred, p.edgesOf)
	}
	for node := range policy.barred {
		policy.barred[node] = true
	}
	for _, node := range all.members {
		policy.barred[node] = false
	}
	return policy, all, nil
}

func (p *Policy) isBarred(e Edge) bool { return p.barred[e.To] }

// avoidBarred bars a node that cannot avoid the barred ones, and otherwise has it avoid them.
func (p *Policy) avoidBarred(node int32) {
	edges := p.process.edgesOf(node)
	if !p.process.isDecision(node) {
		p.barred[node] = slices.ContainsFunc(edges, p.isBarred)
		return
	}
	choice := slices.IndexFunc(edges, func(e Edge) bool { return !p.isBarred(e) })
	p.choices[node], p.barred[node] = int32(max(choice, 0)), choice < 0
}

// headForExits bars, in rounds, the members that reach no exit and those that
// cannot avoid them. From the rest, always heading for the nearest exit is sure to leave.
func (c *component) headForExits(budget *Budget) error {
	if c.process.hasOwner[Opponent] {
		return c.checkStopping()
	}
	if !slices.ContainsFunc(c.members, c.process.isDecision) {
		anyEdge := func(is func(Edge) bool) bool {
			return slices.ContainsFunc(c.members, func(node int32) bool { return slices.ContainsFunc(c.edgesOf(node), is) })
		}
		trapped := !anyEdge(c.leaves) || anyEdge(c.isBarred)
		for _, node := range c.members {
			c.barred[node] = trapped
		}
		return nil
	}
	for suspects := slices.Clone(c.members); len(suspects) > 0; {
		work := int64(0)
		for i := 0; i < len(suspects); i++ {
			if node := suspects[i]; !c.barred[node] {
				work += int64(len(c.process.edgesOf(node)))
				c.avoidBarred(node)
				if c.barred[node] {
					suspects = append(suspects, c.sourcesOf(node)...)
				}
			}
		}
		suspects = suspects[:0]
		for place, reaches := range c.pointAtExits() {
			if node := c.members[place]; !reaches && !c.barred[node] {
				c.barred[node], suspects = true, append(suspects, c.sourcesOf(node)...)
			}
		}
		if err := budget.Charge(5*work + 50*int64(len(c.members))); err != nil {
			return err
		}
	}
	return nil
}

// pointAtExits points each decision at the nearest exit, and reports for each member whether it reaches one.
func (c *component) pointAtExits() []bool {
	reaches := make([]bool, len(c.members))
	var queue []int32
	reach := func(node int32, by func(Edge) bool) {
		if place, _ := c.place(node); !reaches[place] && !c.barred[node] {
			if choice := slices.IndexFunc(c.process.edgesOf(node), by); choice >= 0 {
				reaches[place], c.choices[node], queue = true, int32(choice), append(queue, node)
			}
		}
	}
	for _, node := range c.members {
		reach(node, func(e Edge) bool { return c.leaves(e) && !c.isBarred(e) })
	}
	for i := 0; i < len(queue); i++ {
		for _, from := range c.sourcesOf(queue[i]) {
			reach(from, func(e Edge) bool { return e.To == queue[i] })
		}
	}
	return reaches
}

// checkStopping fails if some choices, whoever makes them, stay in the component for ever.
func (c *component) checkStopping() error {
	// A member may have to leave once that many more of its edges do.
	missing := make([]int, len(c.members))
	var queue []int32
	count := func(node int32) {
		place, _ := c.place(node)
		missing[place]--
		if missing[place] == 0 {
			queue = append(queue, node)
		}
	}
	for i, node := range c.members {
		edges := c.process.edgesOf(node)
		missing[i] = 1
		if c.process.isDecision(node) {
			missing[i] = len(edges)
		}
		for _, e := range edges {
			if c.leaves(e) {
				count(node)
			}
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, from := range c.sourcesOf(queue[i]) {
			count(from)
		}
	}
	for i, node := range c.members {
		if missing[i] > 0 && c.process.isState(node) {
			return &EndlessError{State: int(node)}
		}
	}
	return nil
}

// firstTrap returns the lowest state from which no ending can be reached.
func (p *Process) firstTrap(all components) int {
	canEnd, trap := make([]bool, p.Len()), p.Len()
	for i := range all.len() {
		ends := slices.ContainsFunc(all.at(i), func(node int32) bool {
			return p.isEnding(node) || slices.ContainsFunc(p.edgesOf(node), func(e Edge) bool { return canEnd[e.To] })
		})
		for _, node := range all.at(i) {
			canEnd[node] = ends
			if !ends && p.isState(node) {
				trap = min(trap, int(node))
			}
		}
	}
	return trap
}
