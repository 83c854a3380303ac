package engine

import (
	"math/bits"
	"slices"

	"github.com/bothways-go/bothways/internal/keyset"
)

// Steps collects the ways that the steps of some states can go, each as a tree of nodes
// unless [Steps.Rejoin] is called.
// [Root] is where the latest step begins, and each option of a decision is another node.
// The chances of the branches from one node add up to 1, and none is 0.
//
// Branches may come in any order, and equal ones are merged. Their gains are
// those since their node: nil for none, or one for each of the rules' gains.
// No argument is kept.
type Steps struct {
	// Allow is given the latest step's work and memory by [Steps.Check].
	Allow func(work, bytes int64) error
	// Work is that of the latest step, in units of about a nanosecond on a laptop. An engine
	// adds to it for each way that it plays, by amounts that follow from the state alone.
	Work int64

	// These are for the explorer to read.
	Nodes     []Branches
	Branches  []Branch
	Decisions []Decision
	Aliases   []Alias
	// Hashes are those of the states that the branches lead to.
	Hashes []uint64

	text  []byte
	large []LargeWeights
	// begun has the lengths of those lists before the latest step.
	begun struct{ nodes, branches, decisions, aliases, hashes, text int }
	slots []int32 // a hash table of places in Branches, from 1; empty while the step has few
	// seen is a Bloom filter of the step's hashes, which spares most searches among few branches.
	seen      [4]uint64
	nextCheck int64
}

// A Node is a place in [Steps.Nodes], counted from the root of its step.
type Node int32

// Root is the node where a step begins.
const Root Node = 0

// Branches lists one node's branches, linked by [Branch.Next] in the order first reported.
type Branches struct {
	First, last, Count int32
	large              int32 // a place in Steps.large, from 1
	Number             int32 // for the explorer to set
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
	Chance Chance
	Hash   uint64 // of [Steps.Target]
	// The text from start has the target and then the gains, which have these lengths.
	start         int
	target, gains uint32
	Next          int32
	Decision      int32 // a place in [Steps.Decisions]
	from          Node
	Kind          Kind
	// Rejoins says that the decision is one that an earlier branch leads to.
	Rejoins bool
}

// HasGains reports whether any of a branch's gains is not 0.
func (b *Branch) HasGains() bool { return b.gains > 0 }

// A Decision has its options in [Steps.Nodes], from First on.
type Decision struct {
	Player, First, Options int
	Number                 int32 // for the explorer to set
	// Together and HasView are set by [Steps.Together] and [Steps.See].
	Together, HasView bool
	// The view is text[view:names], and the options' names are text[names:end].
	view, names, end int
}

// An Alias says that one path has merged into another. See [Steps.Paths].
type Alias struct{ start, middle, end int }

// Reset forgets every step, and keeps their room.
func (s *Steps) Reset() {
	s.Nodes, s.Branches, s.Decisions, s.Aliases = s.Nodes[:0], s.Branches[:0], s.Decisions[:0], s.Aliases[:0]
	s.Hashes, s.text, s.large = s.Hashes[:0], s.text[:0], nil
}

// Begin begins another step, and returns the place of its root in Nodes.
func (s *Steps) Begin() (root int) {
	b := &s.begun
	b.nodes, b.branches, b.decisions, b.aliases, b.hashes, b.text = len(s.Nodes), len(s.Branches), len(s.Decisions), len(s.Aliases), len(s.Hashes), len(s.text)
	s.Nodes, s.slots, s.seen, s.Work, s.nextCheck = append(s.Nodes, Branches{}), s.slots[:0], [len(s.seen)]uint64{}, 0, workPerCheck
	return b.nodes
}

// Restart empties the latest step for another try, whose work so far still counts.
func (s *Steps) Restart() {
	b, wasted := s.begun, s.Work
	s.Nodes, s.Branches, s.Decisions, s.Aliases = s.Nodes[:b.nodes], s.Branches[:b.branches], s.Decisions[:b.decisions], s.Aliases[:b.aliases]
	s.Hashes, s.text = s.Hashes[:b.hashes], s.text[:b.text]
	s.Begin()
	s.Work = wasted
}

// Target returns a branch's packed state, its packed measures or its decision's path.
func (s *Steps) Target(b *Branch) []byte { return s.text[b.start:][:b.target] }

// Gains returns a branch's packed gains, which are empty if all are 0.
func (s *Steps) Gains(b *Branch) []byte { return s.text[b.start+int(b.target):][:b.gains] }

// Paths returns what [Steps.Merge] was given.
func (s *Steps) Paths(a Alias) (path, into []byte) {
	return s.text[a.start:a.middle], s.text[a.middle:a.end]
}

// View returns what [Steps.See] gave a decision.
func (s *Steps) View(d *Decision) (view, names []byte) {
	return s.text[d.view:d.names], s.text[d.names:d.end]
}

// State reports a branch on which the step returns the state next.
func (s *Steps) State(from Node, chance Chance, gains []Number, next []byte) {
	s.add(from, ToState, chance, gains, append(s.text, next...))
}

// End reports a branch on which the game ends, with a value for each of the rules' measures.
func (s *Steps) End(from Node, chance Chance, gains, measures []Number) {
	s.add(from, ToEnding, chance, gains, AppendNumbers(s.text, measures))
}

// Decide reports a branch to a decision of player 1 or 2, and returns the node of
// its first option; the others follow. The path from the state identifies the
// decision, so [Steps.Merge] must be told of any ways that merged before it.
func (s *Steps) Decide(from Node, chance Chance, gains []Number, path []byte, player, options int) Node {
	first := len(s.Nodes)
	s.add(from, ToDecision, chance, gains, append(s.text, path...))
	s.Branches[len(s.Branches)-1].Decision = int32(len(s.Decisions))
	s.Decisions = append(s.Decisions, Decision{Player: player, First: first, Options: options})
	s.Nodes = append(s.Nodes, make([]Branches, options)...)
	return Node(first - s.begun.nodes)
}

// Rejoin reports one more branch to a decision, given by its place in Decisions. The decisions
// before from must have been reported before that one, and [Steps.Merge] must be told of the paths.
func (s *Steps) Rejoin(from Node, chance Chance, gains []Number, decision int) {
	s.add(from, ToDecision, chance, gains, s.text)
	b := &s.Branches[len(s.Branches)-1]
	b.Decision, b.Rejoins = int32(decision), true
}

// Merge reports that a path goes on as another does, which alone is reported further.
func (s *Steps) Merge(path, into []byte) {
	start := len(s.text)
	s.text = append(append(s.text, path...), into...)
	s.Aliases, s.Work = append(s.Aliases, Alias{start, start + len(path), len(s.text)}), s.Work+200+int64(len(path))
}

// Together says that the latest decision is player 1's half of a simultaneous one.
// Each of its options must lead straight to a decision of player 2.
func (s *Steps) Together() { s.Decisions[len(s.Decisions)-1].Together = true }

// See gives the latest decision a view. The names are those of its options, as the
// reference writes them, each followed by a zero byte.
func (s *Steps) See(view, names []byte) {
	d := &s.Decisions[len(s.Decisions)-1]
	d.HasView, d.view, d.names = true, len(s.text), len(s.text)+len(view)
	s.text = append(append(s.text, view...), names...)
	d.end = len(s.text)
}

const workPerCheck = 1 << 20

// IsCheckDue reports whether the work has grown by much since the latest [Steps.Check].
func (s *Steps) IsCheckDue() bool { return s.Work >= s.nextCheck }

// Check says whether the step may go on, given the bytes that the engine holds for it.
func (s *Steps) Check(bytes int64) error {
	const branchBytes = 160
	s.nextCheck = s.Work + workPerCheck
	return s.Allow(s.Work, bytes+2*int64(len(s.text)-s.begun.text)+branchBytes*int64(len(s.Branches)-s.begun.branches+len(s.Nodes)-s.begun.nodes))
}

// add adds a branch, whose target is what text has past the steps' own.
func (s *Steps) add(from Node, kind Kind, chance Chance, gains []Number, text []byte) {
	const workPerBranch, workPerWord = 30, 500
	start, middle := len(s.text), len(text)
	hash := keyset.Hash(text[start:])
	for _, gain := range gains {
		if gain != (Number{}) {
			text = AppendNumbers(text, gains)
			break
		}
	}
	s.text, s.Work = text, s.Work+workPerBranch+int64(uint(len(text)-start)/4)
	// The branch is written in place, and taken off again if it has a twin.
	place := len(s.Branches)
	if place == cap(s.Branches) {
		s.Branches = slices.Grow(s.Branches, 1)
	}
	s.Branches = s.Branches[:place+1]
	b, list := &s.Branches[place], &s.Nodes[s.begun.nodes+int(from)]
	b.Chance, b.Hash, b.from, b.Kind, b.Rejoins, b.start, b.target, b.gains = chance, hash, from, kind, false, start, uint32(middle-start), uint32(len(text)-middle)
	const few = 32
	word, bit := &s.seen[hash>>6%uint64(len(s.seen))], uint64(1)<<(hash&63)
	var twin *Branch
	switch {
	case len(s.slots) > 0 || list.Count >= few:
		twin = s.twinInTable(b)
	case *word&bit != 0:
		twin = s.twinInList(b, list)
	}
	if twin != nil {
		twin.Chance, s.text, s.Branches = twin.Chance.Plus(chance), s.text[:start], s.Branches[:place]
		if large := twin.Chance.Large; large != nil {
			s.Work += workPerWord * int64(1+large.Denom().BitLen()/64)
		}
		return
	}
	*word |= bit
	if list.Count == 0 {
		list.First = int32(place)
	} else {
		s.Branches[list.last].Next = int32(place)
	}
	list.last, list.Count = int32(place), list.Count+1
	if kind == ToState {
		s.Hashes = append(s.Hashes, hash)
	}
}

func (s *Steps) twinInList(b *Branch, list *Branches) *Branch {
	for i, place := int32(0), list.First; i < list.Count; i, place = i+1, s.Branches[place].Next {
		if s.equal(&s.Branches[place], b) {
			return &s.Branches[place]
		}
	}
	return nil
}

// twinInTable returns the earlier branch that is equal to b, which is the last, or else notes b.
func (s *Steps) twinInTable(b *Branch) *Branch {
	if count := len(s.Branches) - s.begun.branches; 2*count >= len(s.slots) {
		s.slots = append(s.slots[:0], make([]int32, 8<<bits.Len(uint(count)))...)
		for place := s.begun.branches; place < len(s.Branches)-1; place++ {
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
func (s *Steps) slot(b *Branch) *int32 {
	at := b.Hash + uint64(b.from)*0x9e3779b97f4a7c15
	if b.gains > 0 {
		at += keyset.Hash(s.Gains(b))
	}
	for ; ; at++ {
		if slot := &s.slots[at&uint64(len(s.slots)-1)]; *slot == 0 || s.equal(&s.Branches[*slot-1], b) {
			return slot
		}
	}
}

func (s *Steps) equal(a, b *Branch) bool {
	return a.Hash == b.Hash && a.from == b.from && a.Kind == b.Kind && a.Kind != ToDecision &&
		string(s.Target(a)) == string(s.Target(b)) && string(s.Gains(a)) == string(s.Gains(b))
}
