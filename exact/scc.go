package exact

import (
	"math"
	"slices"
)

// components lists strongly connected components, each after all that it leads
// to, and each with its members in ascending order.
type components struct {
	members []int32
	starts  []int32 // of each in members, and last their end; nil if each has one member
}

func (c components) len() int {
	if c.starts == nil {
		return len(c.members)
	}
	return len(c.starts) - 1
}

func (c components) at(i int) []int32 {
	if c.starts == nil {
		return c.members[i : i+1]
	}
	return c.members[c.starts[i]:c.starts[i+1]]
}

// componentsOf finds the components that node 0 reaches without entering a barred node.
func componentsOf(barred []bool, edgesOf func(int32) []Edge) components {
	if order, sorted := numberedInOrder(barred, edgesOf); sorted {
		return components{members: order}
	}
	return tarjanSCC(barred, edgesOf)
}

// numberedInOrder lists the nodes if every edge leads to a higher number or to a
// sink. Many large games are so, and their order is then the kindest to the cache.
func numberedInOrder(barred []bool, edgesOf func(int32) []Edge) (order []int32, sorted bool) {
	reached, count := make([]bool, len(barred)), 0
	reached[0] = true
	for node := range int32(len(barred)) {
		if !reached[node] || barred[node] {
			continue
		}
		for _, e := range edgesOf(node) {
			if e.To <= node && !barred[e.To] && len(edgesOf(e.To)) > 0 {
				return nil, false
			}
			reached[e.To] = true
		}
		count++
	}
	order = make([]int32, 0, count)
	for node := range int32(len(barred)) {
		if reached[node] && !barred[node] && len(edgesOf(node)) == 0 {
			order = append(order, node)
		}
	}
	for node := int32(len(barred)) - 1; node >= 0; node-- {
		if reached[node] && !barred[node] && len(edgesOf(node)) > 0 {
			order = append(order, node)
		}
	}
	return order, true
}

// tarjanSCC is Tarjan's algorithm, with a stack of its own, as games can be very deep.
func tarjanSCC(barred []bool, edgesOf func(int32) []Edge) components {
	type visit struct{ node, next, lowest int32 }
	found := components{members: make([]int32, 0, len(barred)), starts: []int32{0}}
	depth := make([]int32, len(barred)) // on the stack, from 1; past any depth once off it
	stack, path := make([]int32, 1, len(barred)), make([]visit, 1, len(barred))
	depth[0], path[0].lowest = 1, 1
	for len(path) > 0 {
		top := &path[len(path)-1]
		if edges := edgesOf(top.node); int(top.next) < len(edges) {
			to := edges[top.next].To
			top.next++
			switch {
			case barred[to]:
			case depth[to] > 0:
				top.lowest = min(top.lowest, depth[to])
			default:
				stack = append(stack, to)
				depth[to] = int32(len(stack))
				path = append(path, visit{node: to, lowest: depth[to]})
			}
			continue
		}
		done := *top
		path = path[:len(path)-1]
		if done.lowest < depth[done.node] {
			parent := &path[len(path)-1]
			parent.lowest = min(parent.lowest, done.lowest)
			continue
		}
		members := stack[done.lowest-1:]
		slices.Sort(members)
		for _, member := range members {
			depth[member] = math.MaxInt32
		}
		found.members = append(found.members, members...)
		found.starts = append(found.starts, int32(len(found.members)))
		stack = stack[:done.lowest-1]
	}
	return found
}

// isCyclic reports whether the i-th component can return to one of its nodes.
func (c components) isCyclic(i int, edgesOf func(int32) []Edge) bool {
	members := c.at(i)
	return c.starts != nil && (len(members) > 1 || slices.ContainsFunc(edgesOf(members[0]), func(e Edge) bool { return e.To == members[0] }))
}

// A component numbers the members of the strongly connected component that is being solved.
type component struct {
	*Policy
	members []int32
	places  []int32 // from 1; 0 for a node outside
	// sources has the members that lead to each, from its place in sourceStarts. See sourcesOf.
	sources      []int32
	sourceStarts []int
}

func (c *component) enter(members []int32) {
	if c.places == nil {
		c.places = make([]int32, c.process.Len())
	}
	for _, member := range c.members {
		c.places[member] = 0
	}
	c.members, c.sourceStarts = members, c.sourceStarts[:0]
	for i, member := range members {
		c.places[member] = int32(i + 1)
	}
}

func (c *component) place(node int32) (place int32, inside bool) {
	return c.places[node] - 1, c.places[node] > 0
}

func (c *component) leaves(e Edge) bool { return c.places[e.To] == 0 }

// sourcesOf returns the members that have an edge to a member, under any policy.
func (c *component) sourcesOf(node int32) []int32 {
	if len(c.sourceStarts) == 0 {
		c.findSources()
	}
	place, _ := c.place(node)
	return c.sources[c.sourceStarts[place]:c.sourceStarts[place+1]]
}

// findSources is a counting sort of the edges within the component, by their targets.
func (c *component) findSources() {
	n := len(c.members)
	starts := append(c.sourceStarts, make([]int, n+2)...)
	for _, from := range c.members {
		for _, e := range c.process.edgesOf(from) {
			if place, inside := c.place(e.To); inside {
				starts[place+2]++
			}
		}
	}
	for i := range n {
		starts[i+2] += starts[i+1]
	}
	c.sourceStarts, c.sources = starts, slices.Grow(c.sources[:0], starts[n+1])[:starts[n+1]]
	for _, from := range c.members {
		for _, e := range c.process.edgesOf(from) {
			if place, inside := c.place(e.To); inside {
				c.sources[starts[place+1]] = from
				starts[place+1]++
			}
		}
	}
}

// A direction says which way a component's equations run.
type direction bool

const (
	// Forward, a member's unknown is its constant plus what flows in from the others.
	forward direction = true
	// Backward, it is its constant plus what the others are worth to it.
	backward direction = false
)

// terms lists the terms of the component's equations, under the policy.
func (c *component) terms(way direction, add func(row, unknown int32, label Label)) {
	for i, node := range c.members {
		for _, e := range c.edgesOf(node) {
			if place, inside := c.place(e.To); inside && way == forward {
				add(place, int32(i), e.Label)
			} else if inside {
				add(int32(i), place, e.Label)
			}
		}
	}
}
