package vm

import (
	"math/bits"
	"slices"

	"github.com/bothways-go/bothways/model/internal/engine"
)

// A frame is a copy of a step that waits at a draw or a decision.
type frame struct {
	way
	pc, base int
	// The words are the stack, then the arena from arena, then the gains from gains, up to end.
	start, arena, gains, end int
	hash                     uint64
	merges                   bool
	state                    int32 // its node, in a chain
}

// A level holds the frames that have made the same number of draws.
type level struct {
	frames []frame
	words  []value
	// slots is a hash table of places in frames, from 1.
	slots []int32
	// decided finds a frame by its place and its words but for the gains. It is made when first needed.
	decided map[string]decided
}

func (l *level) reset() {
	l.frames, l.words, l.slots, l.decided = l.frames[:0], l.words[:0], l.slots[:0], nil
}

func (l *level) bytes() int64 {
	const frameBytes = 160
	return int64(8*len(l.words) + frameBytes*len(l.frames))
}

// slot finds that of a frame equal to f, which has those words, or an empty one, by linear probing.
func (l *level) slot(f *frame, words []value) *int32 {
	for at := f.hash >> 32; ; at++ {
		slot := &l.slots[at&uint64(len(l.slots)-1)]
		if *slot == 0 {
			return slot
		}
		other := &l.frames[*slot-1]
		if other.hash == f.hash && other.pc == f.pc && other.base == f.base && other.node == f.node &&
			slices.Equal(l.words[other.start:other.end], words) {
			return slot
		}
	}
}

// twin returns the earlier frame that is equal to f, or else notes that f is about to be added.
func (l *level) twin(f *frame) *frame {
	f.hash = uint64(f.node)
	for _, word := range l.words[f.start:f.end] {
		f.hash = (bits.RotateLeft64(f.hash, 29) ^ uint64(word)) * golden
	}
	if 2*len(l.frames) >= len(l.slots) {
		l.slots = append(l.slots[:0], make([]int32, 4<<bits.Len(uint(len(l.frames)+8)))...)
		for i := range l.frames {
			if other := &l.frames[i]; other.merges {
				*l.slot(other, l.words[other.start:other.end]) = int32(i + 1)
			}
		}
	}
	slot := l.slot(f, l.words[f.start:f.end])
	if *slot > 0 {
		return &l.frames[*slot-1]
	}
	*slot = int32(len(l.frames) + 1)
	return nil
}

// save appends the running step to a level's words. With f.merges it writes only what
// is live, in an order that makes equal frames equal words; that spoils the arena.
func (m *Machine) save(l *level, f *frame) {
	f.pc, f.base, f.start = m.pc, m.base, len(l.words)
	stack := m.stack[:m.base+m.pauses[m.pc].registers]
	f.arena = f.start + len(stack)
	if f.merges {
		c := copier{memory: &m.memory, words: append(l.words, make([]value, len(stack))...), arena: f.arena, most: m.mostCopied()}
		for pc, base := m.pc, m.base; ; {
			for _, r := range m.pauses[pc].live {
				copied := c.copy(stack[base+int(r)], 0)
				c.words[f.start+base+int(r)] = copied
			}
			link := stack[base+int(linkRegister)]
			c.words[f.start+base+int(linkRegister)] = link
			if base == 0 {
				break
			}
			pc = caller(link)
			base -= m.pauses[pc].registers
		}
		l.words = c.words
	} else {
		l.words = append(append(l.words, stack...), m.arenas[0][:m.top]...)
	}
	f.gains = len(l.words)
	for _, gain := range m.gains {
		num, den := gain.Parts()
		l.words = append(l.words, value(num), value(den))
	}
	f.end = len(l.words)
}

// saved has the parts of a frame's words.
type saved struct{ stack, arena, gains []value }

func (l *level) wordsOf(f *frame) saved {
	return saved{l.words[f.start:f.arena], l.words[f.arena:f.gains], l.words[f.gains:f.end]}
}

func (m *Machine) restore(f *frame, words *saved) {
	m.pc, m.top = f.pc, len(words.arena)
	if m.base != f.base {
		m.base = f.base
		m.findFrame()
	}
	copy(m.stack, words.stack)
	copy(m.arenas[0], words.arena)
	if len(words.gains) > 0 {
		m.restoreGains(words.gains)
	}
}

func (m *Machine) restoreGains(words []value) {
	for i := range m.gains {
		num, den := int64(words[2*i]), int64(words[2*i+1])
		m.gains[i] = engine.Whole(num)
		if den > 1 {
			m.gains[i] = engine.Ratio(num, den)
		}
	}
}

// mayChoose reports whether a decision can follow the draw that the machine is at.
func (m *Machine) mayChoose() bool {
	if !m.hasDecisions {
		return false
	}
	for pc, base := m.pc, m.base; !m.pauses[pc].mayChoose; base -= m.pauses[pc].registers {
		if base == 0 {
			return false
		}
		pc = caller(m.stack[base+int(linkRegister)])
	}
	return true
}

// A copier is a copying collector, from a memory's arena to the end of words.
// What can change is copied once, and leaves its new place behind; the rest is copied each time that it is met.
type copier struct {
	*memory
	words []value
	// The new arena starts at arena, and has room for most words.
	arena, most int
	// locks is added to the loops over each list, dict and set, so that it cannot change.
	locks value
	// metShared says that something that is locked, or a cell, has been copied.
	metShared bool
}

// mostCopied leaves half the arena free to go on in.
func (m *memory) mostCopied() int { return len(m.arenas[0]) / 2 }

func (c *copier) copy(v value, depth int) value {
	if v.isScalar() || v.isFrozen() {
		return v
	}
	if v.length() == 0 {
		return emptyTuple
	}
	checkDepth(depth)
	old := c.memory.words(v)
	moved := reference(v.kind(), len(c.words)-c.arena, v.length())
	if !v.is(kindCell) && !v.hasHeader() {
		c.copyAll(c.room(len(old)), old, depth)
		return moved
	}
	first := old[0]
	if first.is(kindMoved) {
		return reference(v.kind(), first.offset(), v.length())
	}
	old[0] = reference(kindMoved, moved.offset(), 0)
	c.metShared = c.metShared || v.is(kindCell) || old[headerLoops]+c.locks > 0
	if v.is(kindCell) {
		c.copyAll(c.room(1), []value{first}, depth)
		return moved
	}
	length, columns := first.length(), 1
	if !v.is(kindList) {
		columns = 2
	}
	header := c.room(len(old) + columns*length)
	items := header + len(old)
	c.words[header+headerItems], c.words[header+headerCapacity], c.words[header+headerLoops] = reference(kindTuple, items-c.arena, length), value(length), old[headerLoops]+c.locks
	for column := range columns {
		c.copyAll(items+column*length, c.memory.words(first.part(column*int(old[headerCapacity]), length)), depth)
	}
	return moved
}

// room returns the place of count new words, which are 0.
func (c *copier) room(count int) int {
	place := len(c.words)
	if place+count-c.arena > c.most {
		panic(unsupported("a step that allocates much"))
	}
	c.words = append(c.words, make([]value, count)...)
	return place
}

func (c *copier) copyAll(place int, values []value, depth int) {
	for i, v := range values {
		if !v.isInt() {
			v = c.copy(v, depth+1)
		}
		c.words[place+i] = v
	}
}
