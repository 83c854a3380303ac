package engine

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/bothways-go/bothways/internal/keyset"
)

// A Step collects the ways that one state's step can go, as a tree of nodes.
// [Root] is where the step begins, and each option of a decision is another node.
// The chances of the branches from one node add up to 1, and none is 0.
//
// Branches may come in any order, and equal ones are merged. Their gains are
// those since their node: nil for none, or one for each of the rules' gains.
// No argument is kept.
type Step struct {
	// Check is called with the work and the memory so far, each time that they have grown by much.
	Check func(work, bytes int64) error

	// These are for the explorer to read.
	Nodes     []Branches
	Branches  []Branch
	Decisions []Decision
	Aliases   []Alias
	Work      int64

	text  []byte
	slots []int32 // a hash table of places in Branches, from 1; empty while they are few
	// seen is a Bloom filter of the hashes, which spares most searches among few branches.
	seen      [8]uint64
	nextCheck int64
}

// A Node is a place in [Step.Nodes].
type Node int32

// Root is the node where a step begins.
const Root Node = 0

// Branches lists one node's branches, linked by [Branch.Next] in the order first reported.
type Branches struct {
	First, last, Count int32
}

// A Kind says where a [Branch] leads.
type Kind uint8

// The kinds of branch.
const (
	ToState Kind = iota
	ToEnding
	ToDecision
)

// A Branch is one way to go on from a node.
type Branch struct {
	Chance   Chance
	Hash     uint64 // of [Step.Target]
	Next     int32
	Decision int32 // a place in [Step.Decisions]
	from     Node
	Kind     Kind
	// The target is text[start:gains], and the gains are text[gains:end].
	start, gains, end int
}

// A Decision has the options First, First+1 and so on.
type Decision struct {
	Player  int
	First   Node
	Options int
	// Together and HasView are set by [Step.Together] and [Step.See].
	Together, HasView bool
	// The view is text[view:names], and the options' names are text[names:end].
	view, names, end int
}

// An Alias says that the path [Step.Text][Start:Middle] has merged into the path [Middle:End].
type Alias struct{ Start, Middle, End int }

// Reset empties the step, and keeps its room.
func (s *Step) Reset() {
	s.Nodes, s.Branches, s.Decisions = append(s.Nodes[:0], Branches{}), s.Branches[:0], s.Decisions[:0]
	s.Aliases = s.Aliases[:0]
	s.text, s.slots, s.seen, s.Work, s.nextCheck = s.text[:0], s.slots[:0], [len(s.seen)]uint64{}, 0, workPerCheck
}

// Restart is [Step.Reset] for another try at the same state, whose work so far still counts.
func (s *Step) Restart() {
	wasted := s.Work
	s.Reset()
	s.Work = wasted
}

// Target returns a branch's packed state, its packed measures or its decision's path.
func (s *Step) Target(b *Branch) []byte { return s.text[b.start:b.gains] }

// Text returns all that the branches and decisions have packed.
func (s *Step) Text() []byte { return s.text }

// TargetSpan returns where a branch's [Step.Target] lies in [Step.Text].
func (b *Branch) TargetSpan() (start, end int) { return b.start, b.gains }

// Gains returns a branch's packed gains, which are empty if all are 0.
func (s *Step) Gains(b *Branch) []byte { return s.text[b.gains:b.end] }

// State reports a branch on which the step returns the state next.
func (s *Step) State(from Node, chance Chance, gains []Number, next []byte) {
	start := len(s.text)
	s.text = append(s.text, next...)
	s.add(from, ToState, chance, gains, start)
}

// End reports a branch on which the game ends, with a value for each of the rules' measures.
func (s *Step) End(from Node, chance Chance, gains, measures []Number) {
	start := len(s.text)
	s.text = AppendNumbers(s.text, measures)
	s.add(from, ToEnding, chance, gains, start)
}

// Decide reports a branch to a decision of player 1 or 2, and returns the node of
// its first option; the others follow. The path from the state identifies the
// decision, so [Step.Merge] must be told of any ways that merged before it.
func (s *Step) Decide(from Node, chance Chance, gains []Number, path []byte, player, options int) Node {
	start, first := len(s.text), Node(len(s.Nodes))
	s.text = append(s.text, path...)
	s.add(from, ToDecision, chance, gains, start)
	s.Branches[len(s.Branches)-1].Decision = int32(len(s.Decisions))
	s.Decisions = append(s.Decisions, Decision{Player: player, First: first, Options: options})
	s.Nodes = append(s.Nodes, make([]Branches, options)...)
	return first
}

// Merge reports that a path goes on as another does, which alone is reported further.
func (s *Step) Merge(path, into []byte) {
	start := len(s.text)
	s.text = append(append(s.text, path...), into...)
	s.Aliases, s.Work = append(s.Aliases, Alias{start, start + len(path), len(s.text)}), s.Work+200+int64(len(path))
}

// Together says that the latest decision is player 1's half of a simultaneous one.
// Each of its options must lead straight to a decision of player 2.
func (s *Step) Together() { s.Decisions[len(s.Decisions)-1].Together = true }

// See gives the latest decision a view. The names are those of its options, as the
// reference writes them, each followed by a zero byte.
func (s *Step) See(view, names []byte) {
	d := &s.Decisions[len(s.Decisions)-1]
	d.HasView, d.view, d.names = true, len(s.text), len(s.text)+len(view)
	s.text = append(append(s.text, view...), names...)
	d.end = len(s.text)
}

// View returns what [Step.See] gave a decision.
func (s *Step) View(d *Decision) (view, names []byte) {
	return s.text[d.view:d.names], s.text[d.names:d.end]
}

const workPerCheck = 1 << 20

// Charge records work, of which one unit is about a nanosecond on a laptop, and
// the bytes that the engine holds for this step. Both must follow from the state
// alone. An engine charges at least once for each way that it plays, and stops at an error.
func (s *Step) Charge(work, bytes int64) error {
	if s.Work += work; s.Work < s.nextCheck {
		return nil
	}
	const branchBytes = 160
	s.nextCheck = s.Work + workPerCheck
	return s.Check(s.Work, bytes+2*int64(len(s.text))+branchBytes*int64(len(s.Branches)+len(s.Nodes)))
}

func (s *Step) add(from Node, kind Kind, chance Chance, gains []Number, start int) {
	const workPerBranch, workPerWord = 30, 500
	// The branch is written in place, and taken off again if it has a twin.
	place := int32(len(s.Branches))
	s.Branches = slices.Grow(s.Branches, 1)[:place+1]
	b := &s.Branches[place]
	b.Chance, b.Hash, b.from, b.Kind, b.start, b.gains = chance, keyset.Hash(s.text[start:]), from, kind, start, len(s.text)
	if slices.ContainsFunc(gains, func(gain Number) bool { return gain != Number{} }) {
		s.text = AppendNumbers(s.text, gains)
	}
	b.end = len(s.text)
	s.Work += workPerBranch + int64(b.end-start)/4
	if twin := s.twin(b); twin != nil {
		twin.Chance, s.text, s.Branches = twin.Chance.Plus(chance), s.text[:start], s.Branches[:place]
		if large := twin.Chance.Large; large != nil {
			s.Work += workPerWord * int64(1+large.Denom().BitLen()/64)
		}
		return
	}
	list := &s.Nodes[from]
	if list.Count == 0 {
		list.First = place
	} else {
		s.Branches[list.last].Next = place
	}
	list.last, list.Count = place, list.Count+1
}

// twin returns the earlier branch that is equal to b, which is the last, or else notes b.
func (s *Step) twin(b *Branch) *Branch {
	const few = 32
	if list := s.Nodes[b.from]; len(s.slots) == 0 && list.Count < few {
		word, bit := &s.seen[b.Hash>>61], uint64(1)<<(b.Hash&63)
		if *word&bit == 0 {
			*word |= bit
			return nil
		}
		for i, place := int32(0), list.First; i < list.Count; i, place = i+1, s.Branches[place].Next {
			if s.equal(&s.Branches[place], b) {
				return &s.Branches[place]
			}
		}
		return nil
	}
	if 2*len(s.Branches) >= len(s.slots) {
		size := 8 << bits.Len(uint(len(s.Branches)))
		s.slots = append(s.slots[:0], make([]int32, size)...)
		for place := range len(s.Branches) - 1 {
			*s.slot(&s.Branches[place]) = int32(place + 1)
		}
	}
	slot := s.slot(b)
	if *slot > 0 {
		return &s.Branches[*slot-1]
	}
	*slot = int32(len(s.Branches))
	return nil
}

// slot finds b's slot, or an empty one for it, by linear probing.
func (s *Step) slot(b *Branch) *int32 {
	at := b.Hash + uint64(b.from)*0x9e3779b97f4a7c15
	if b.end > b.gains {
		at += keyset.Hash(s.Gains(b))
	}
	for ; ; at++ {
		if slot := &s.slots[at&uint64(len(s.slots)-1)]; *slot == 0 || s.equal(&s.Branches[*slot-1], b) {
			return slot
		}
	}
}

func (s *Step) equal(a, b *Branch) bool {
	return a.Hash == b.Hash && a.from == b.from && a.Kind == b.Kind && a.Kind != ToDecision &&
		bytes.Equal(s.Target(a), s.Target(b)) && bytes.Equal(s.Gains(a), s.Gains(b))
}
