package exact

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/bothways-go/bothways/internal/keyset"
)

// A counter says how a [Total] is kept in the nodes of an [unfolding].
type counter struct {
	reward func(Edge) int64
	// cap is where the count stops. What is earned past it is the excess.
	cap int64
	// unlisted keeps the count at 0, so that all of it is excess.
	unlisted bool
	// keepsExcess puts the excess on the edges. One counter at most has it.
	keepsExcess bool
}

// An unfolding is the product of a process and some counters: a node for each of
// the process's nodes and each of the counts that it can be reached with.
type unfolding struct {
	process *Process
	origins []int32
	// counts has those of each ending.
	counts map[int32][]int64
	// excesses has the value of each reward in the labels.
	excesses []int64
}

func (u *unfolding) excess(e Edge) int64 { return u.excesses[u.process.labels[e.Label].reward] }

// A view is some of a process's edges: those of a policy, or of every optimal policy.
type view struct {
	*Policy
	edgesOf func(int32) []Edge
	order   components
}

var errTotalTooLarge = &LimitError{Limit: "64 bits in a running total"}

// unfold builds the product, breadth first. Past mostEdges it fails with errCostly.
// The unfolding's memory stays held by the meter.
func (v view) unfold(m *meter, counters []counter, mostEdges int64) (*unfolding, error) {
	const workPerEdge = 150
	type excessLabel struct {
		label  Label
		excess int64
	}
	u := &unfolding{process: &Process{isProduct: true, hurried: v.process.hurried}, counts: map[int32][]int64{}, excesses: []int64{0}}
	var (
		nodes          keyset.Set
		key            []byte
		edges          []Edge
		cursor         keyset.Cursor
		held           int64
		labels         = map[excessLabel]Label{}
		counts, nextTo = make([]int64, len(counters)), make([]int64, len(counters))
	)
	nodeOf := func(origin int32, counts []int64) int32 {
		key = binary.LittleEndian.AppendUint32(key[:0], uint32(origin))
		for _, count := range counts {
			key = binary.AppendVarint(key, count)
		}
		node, isNew := nodes.Add(key, keyset.Hash(key), int32(u.process.Len()))
		if isNew {
			u.process.Add(v.process.isState(origin))
			u.origins = append(u.origins, origin)
		}
		return node
	}
	nodeOf(0, counts)
	for node := int32(0); int(node) < u.process.Len() && m.err == nil; node++ {
		packed, _, next := nodes.At(cursor)
		cursor, packed = next, packed[4:]
		for i := range counts {
			count, size := binary.Varint(packed)
			counts[i], packed = count, packed[size:]
		}
		edges = edges[:0]
		for _, e := range v.edgesOf(u.origins[node]) {
			excess, err := advance(nextTo, counts, counters, e)
			if err != nil {
				return nil, err
			}
			label, known := labels[excessLabel{e.Label, excess}]
			if !known {
				old, reward := v.process.labels[e.Label], 0
				if excess != 0 {
					reward, u.excesses = len(u.excesses), append(u.excesses, excess)
				}
				label = u.process.Label(old.weight, old.total, reward)
				labels[excessLabel{e.Label, excess}] = label
			}
			edges = append(edges, Edge{nodeOf(e.To, nextTo), label})
		}
		switch {
		case len(edges) == 0:
			u.counts[node] = append([]int64(nil), counts...)
		case len(edges) > 1 && v.process.isDecision(u.origins[node]):
			u.process.SetEdges(int(node), Player, edges)
		default:
			u.process.SetEdges(int(node), Nature, edges)
		}
		bytes := u.process.Bytes() + nodes.Bytes() + 100*int64(len(u.counts))
		m.charge(workPerEdge*int64(len(edges)), bytes-held)
		held = bytes
		if u.process.edges > mostEdges {
			m.charge(0, -held)
			return nil, errCostly
		}
	}
	m.visit(u.process.Len())
	return u, m.err
}

// advance sets next to the counts after an edge, and returns the excess that is kept.
func advance(next, counts []int64, counters []counter, e Edge) (excess int64, err error) {
	for i, c := range counters {
		reward := c.reward(e)
		sum := counts[i] + reward
		if (sum > counts[i]) != (reward > 0) {
			return 0, errTotalTooLarge
		}
		next[i] = min(sum, c.cap)
		if c.unlisted {
			next[i] = 0
		}
		if c.keepsExcess {
			excess = sum - next[i]
		}
	}
	return excess, nil
}

// isBounded reports whether a reward adds up to 0 round every loop, so that its total has finitely many values.
func (v view) isBounded(reward func(Edge) int64) bool {
	c := component{Policy: v.Policy}
	for i := range v.order.len() {
		if !v.order.isCyclic(i, v.edgesOf) {
			continue
		}
		c.enter(v.order.at(i))
		potential, seen := make([]int64, len(c.members)), make([]bool, len(c.members))
		seen[0] = true
		for queue := []int32{0}; len(queue) > 0; queue = queue[1:] {
			for _, e := range v.edgesOf(c.members[queue[0]]) {
				place, inside := c.place(e.To)
				switch due := potential[queue[0]] + reward(e); {
				case !inside:
				case !seen[place]:
					potential[place], seen[place], queue = due, true, append(queue, place)
				case potential[place] != due:
					return false
				}
			}
		}
	}
	return true
}

// ErrEndlessTotal says that a running total has no bound on a side where the question needs one.
var ErrEndlessTotal = errors.New("the game can repeat a state, so a running total has no bound")

// counterFor returns the cheapest counter that serves a total, and the total's largest reward.
func (v view) counterFor(total Total) (c counter, largest int64, err error) {
	c, largest = counter{reward: v.process.countSteps, cap: max(total.Cap, 0), keepsExcess: total.Moments}, 1
	endless, least := ErrEndlessSteps, int64(0)
	if total.Reward != nil {
		rewards := make([]int64, len(v.process.labels))
		for i, l := range v.process.labels {
			if l.reward != 0 {
				rewards[i] = total.Reward(int(l.reward))
			}
			least, largest = min(least, rewards[i]), max(largest, rewards[i])
		}
		c.reward, endless = func(e Edge) int64 { return rewards[e.Label] }, ErrEndlessTotal
	}
	if least < 0 {
		// A total that can fall may come back from past any cap.
		c.cap, c.unlisted = math.MaxInt64, total.Cap == math.MinInt64
	}
	if c.cap == math.MaxInt64 && !c.unlisted && !v.isBounded(c.reward) {
		err = endless
	}
	return c, largest, err
}

// tail returns the value that stands for the counter's values from its cap up.
func (c counter) tail() int64 {
	if c.unlisted {
		return math.MinInt64
	}
	return c.cap
}

// isIdle reports whether the count is always 0.
func (c counter) isIdle() bool { return c.unlisted || c.cap == 0 }

// onlyPolicy returns the policy of an unfolding that has no decisions.
func (u *unfolding) onlyPolicy(of *Policy) *Policy {
	policy := u.process.newPolicy()
	policy.played, policy.enclosed = componentsOf(policy.barred, policy.edgesOf), of.enclosed
	return policy
}
