package exact

import (
	"encoding/binary"
	"errors"
	"math"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/internal/hugepages"
)

// A Process is a finite game of chance and decisions that is played until it
// ends. Its nodes are numbered from 0, which is the start and must be a state.
//
// Each move to a state is one step. The other nodes lie within a step, and one
// that is not an ending must have a higher number than each node that leads to it.
//
// It is the one sparse graph under this package's solvers: 13 bytes for a node
// and 8 for an edge. The zero value is empty and ready.
type Process struct {
	spans []span
	kinds []nodeKind
	// pages hold the edges, and are never copied to grow.
	pages [][]Edge

	labels   []label
	labelOf  map[label]Label     // equal numbers are one pointer
	numbers  map[string]*big.Int // the distinct weights and totals, by their bytes
	bytes    int64               // of the pages, labels and numbers
	edges    int64
	states   int
	hasOwner [owners]bool
	// isProduct marks an [unfolding], which is sound although its numbers are in no order.
	isProduct bool
	// views has the view of each decision that has one, and together marks player 1's halves of simultaneous ones.
	views    map[int32]int32
	together map[int32]bool
	hurried  bool
}

// A span is where a node's edges lie.
type span struct{ page, start, count int32 }

// An Owner says who picks the edge that is taken from a node.
type Owner uint8

// The owners. The Player seeks what an [Objective] says, and the Opponent the opposite.
const (
	Nature Owner = iota
	Player
	Opponent
	owners
)

// A nodeKind is an [Owner], with stateBit set for a state, and edgesBit for a node that has edges.
type nodeKind uint8

const stateBit, edgesBit nodeKind = 4, 8

// An Edge leads to a node.
type Edge struct {
	To    int32
	Label Label
}

// A Label stands for an edge's chance and reward. See [Process.Label].
type Label int32

type label struct {
	weight, total *big.Int
	reward        int32
}

// Add adds a node and returns its number. It is an ending until it is given edges.
func (p *Process) Add(isState bool) int {
	if len(p.spans) == cap(p.spans) {
		p.spans, p.kinds = doubled(p.spans), doubled(p.kinds)
	}
	var kind nodeKind
	if isState {
		kind = stateBit
		p.states++
	}
	p.spans, p.kinds = append(p.spans, span{}), append(p.kinds, kind)
	return len(p.spans) - 1
}

// doubled returns a copy with twice the room, which leaves less garbage than append does.
func doubled[T span | nodeKind](items []T) []T {
	room := make([]T, 0, max(2*len(items), 4))
	hugepages.Advise(room)
	return append(room, items...)
}

// Label returns the label of edges with the chance weight/total; an option has 1/1.
// The reward is 0 for none, or else a number that an [Objective] or a [Total] gives a value.
func (p *Process) Label(weight, total *big.Int, reward int) Label {
	key := label{p.number(weight), p.number(total), int32(reward)}
	known, found := p.labelOf[key]
	if !found {
		known = Label(len(p.labels))
		p.labelOf[key], p.labels, p.bytes = known, append(p.labels, key), p.bytes+160
	}
	return known
}

func (p *Process) number(x *big.Int) *big.Int {
	if p.numbers == nil {
		p.numbers, p.labelOf = map[string]*big.Int{}, map[label]Label{}
	}
	key := append(make([]byte, 0, 32), byte(x.Sign()))
	for _, word := range x.Bits() {
		key = binary.AppendUvarint(key, uint64(word))
	}
	known := p.numbers[string(key)]
	if known == nil {
		known = new(big.Int).Set(x)
		p.numbers[string(key)], p.bytes = known, p.bytes+2*numberBytes(x)
	}
	return known
}

// SetEdges gives a node its owner and its edges, which it does not keep. At a
// node of [Nature], the labels have one total, which their weights add up to.
func (p *Process) SetEdges(node int, owner Owner, edges []Edge) {
	const firstPage, doublings = 64, 14
	last := len(p.pages) - 1
	if last < 0 || len(p.pages[last])+len(edges) > cap(p.pages[last]) {
		size := max(len(edges), firstPage<<min(len(p.pages), doublings))
		p.pages, p.bytes, last = append(p.pages, make([]Edge, 0, size)), p.bytes+8*int64(size), last+1
		hugepages.Advise(p.pages[last])
	}
	p.spans[node] = span{int32(last), int32(len(p.pages[last])), int32(len(edges))}
	p.kinds[node] = p.kinds[node]&stateBit | nodeKind(owner)
	if len(edges) > 0 {
		p.kinds[node] |= edgesBit
	}
	p.pages[last], p.edges, p.hasOwner[owner] = append(p.pages[last], edges...), p.edges+int64(len(edges)), true
}

// SetChance makes a node go to each of some others in proportion to a weight
// above 0. It keeps neither slice.
func (p *Process) SetChance(node int, to []int, weights []big.Int) {
	var total big.Int
	for i := range to {
		total.Add(&total, &weights[i])
	}
	edges := make([]Edge, len(to))
	for i, target := range to {
		edges[i] = Edge{int32(target), p.Label(&weights[i], &total, 0)}
	}
	p.SetEdges(node, Nature, edges)
}

// SetDecision makes a node the [Player]'s choice among others. It does not keep the slice.
func (p *Process) SetDecision(node int, options []int) {
	edges, certain := make([]Edge, len(options)), p.Label(bigOne, bigOne, 0)
	for i, option := range options {
		edges[i] = Edge{int32(option), certain}
	}
	p.SetEdges(node, Player, edges)
}

// SetView says that a decision's owner knows only a view, whose number no other
// player's view has. Decisions with one view are one decision, and have the same options.
func (p *Process) SetView(node, view int) {
	if p.views == nil {
		p.views = map[int32]int32{}
	}
	p.views[int32(node)], p.bytes = int32(view), p.bytes+24
}

// SetTogether says that a decision of the [Player] is taken at once with the
// [Opponent]'s. Each of its edges leads to a decision of the opponent that nothing
// else leads to, and those have equally many options.
func (p *Process) SetTogether(node int) {
	if p.together == nil {
		p.together = map[int32]bool{}
	}
	p.together[int32(node)], p.bytes = true, p.bytes+16
}

// IsInTurns reports whether each decision is taken alone, knowing everything.
func (p *Process) IsInTurns() bool { return len(p.views)+len(p.together) == 0 }

// PreferSpeed has results enclosed unless fractions take only a moment, as they are wherever there is an [Opponent].
func (p *Process) PreferSpeed() { p.hurried = true }

// Edges returns a node's edges, which must not be changed.
func (p *Process) Edges(node int) []Edge { return p.edgesOf(int32(node)) }

// Owner returns who picks the edge from a node.
func (p *Process) Owner(node int) Owner { return p.ownerOf(int32(node)) }

// Bytes estimates the memory that the process and a policy for it take.
func (p *Process) Bytes() int64 { return 40*int64(len(p.spans)) + p.bytes }

var bigOne = big.NewInt(1)

// Len returns the number of nodes.
func (p *Process) Len() int { return len(p.spans) }

func (p *Process) edgesOf(node int32) []Edge {
	s := p.spans[node]
	if s.count == 0 {
		return nil
	}
	return p.pages[s.page][s.start : s.start+s.count]
}

func (p *Process) isEnding(node int32) bool { return p.kinds[node]&edgesBit == 0 }

func (p *Process) isState(node int32) bool { return p.kinds[node]&stateBit != 0 }

func (p *Process) ownerOf(node int32) Owner { return Owner(p.kinds[node] &^ (stateBit | edgesBit)) }

func (p *Process) isDecision(node int32) bool { return p.ownerOf(node) != Nature }

func (p *Process) hasDecisions() bool { return p.hasOwner[Player] || p.hasOwner[Opponent] }

func (p *Process) totalOf(node int32) *big.Int { return p.labels[p.edgesOf(node)[0].Label].total }

func (p *Process) check() error {
	if p.isProduct {
		return nil
	}
	if p.Len() == 0 || !p.isState(0) {
		return errors.New("a process must start with a state")
	}
	if p.Len() > math.MaxInt32 {
		return &LimitError{Limit: "2^31 nodes"}
	}
	if slices.ContainsFunc(p.labels, func(l label) bool { return l.weight.Sign() <= 0 }) {
		return errors.New("a process's weights must be above 0")
	}
	for from := range int32(p.Len()) {
		if p.isState(from) && p.isEnding(from) {
			return errors.New("a process has a state that leads nowhere")
		}
		for _, e := range p.edgesOf(from) {
			if e.To < 0 || int(e.To) >= p.Len() || e.To <= from && !p.isState(e.To) && !p.isEnding(e.To) {
				return errors.New("a process has a branch to no node, or back within a step")
			}
		}
	}
	return nil
}
