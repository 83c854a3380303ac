package vm

import (
	"encoding/binary"
	"errors"
)

// This file watches a step's calls, to find those that are worth a summary.

var errRepeatedCalls = errors.New("many frames make the same call")

// waysToSummarize is how many a step may take before its calls are watched.
const waysToSummarize = 1000

// A call has all that its result can depend on. The depth is there because recursion has a limit.
type call struct {
	function *function
	depth    int
	// words are those of the function value and the arguments, and then of the arena that they refer to.
	words string
}

// enter returns where a function begins, once it has its arguments.
func (m *Machine) enter(f *function) int {
	if f.stubs == 0 || m.player.stream != nil {
		return f.entry
	}
	return m.enterExactly(f)
}

func (m *Machine) enterExactly(f *function) int {
	x, s := &m.explorer, &m.explorer.summaries
	isSummarized := x.plans[f.place].isSummarized
	if !isSummarized && x.resumed < waysToSummarize {
		return f.entry
	}
	m.pc = f.stubs + outcomeStub
	operands := m.frame[closureRegister : int(firstLocal)+f.arguments()]
	const mostWords = 256
	if m.mayChoose() || m.isInStrategy() || m.roomAfterFixed(operands, mostWords) < 0 {
		return f.entry
	}
	s.isUsed = true
	c := call{f, depthOf(m.frame[linkRegister]), m.copyOperands(operands)}
	if !isSummarized {
		s.begun = append(s.begun, c)
		return f.entry
	}
	m.frame[firstLocal] = whole(s.placeOf(c))
	return m.pc
}

// roomAfterFixed takes the words that some values refer to from room. It is negative if any of them can change.
func (m *memory) roomAfterFixed(values []value, room int) int {
	for _, v := range values {
		switch {
		case room < 0 || v.isScalar() || v.isFrozen():
		case v.is(kindCell) || v.hasHeader():
			return -1
		default:
			room = m.roomAfterFixed(m.words(v), room-v.length())
		}
	}
	return room
}

const wordBytes = 8

func (m *Machine) copyOperands(operands []value) string {
	const fuelPerCall = 30
	s := &m.explorer.summaries
	c := copier{memory: &m.memory, words: append(s.scratch[:0], operands...), arena: len(operands), most: m.mostCopied()}
	c.copyAll(0, operands, 0)
	s.scratch, m.key = c.words, m.key[:0]
	for _, word := range c.words {
		m.key = binary.LittleEndian.AppendUint64(m.key, uint64(word))
	}
	m.spend(fuelPerCall + len(c.words))
	return string(m.key)
}

// countCalls is for a frame that has not merged.
func (x *explorer) countCalls() {
	for _, c := range x.summaries.begun {
		if x.callers == nil {
			x.callers = map[call]int{}
		}
		x.callers[c]++
	}
}

// weighCalls ends a level. A summary saves a factor of the callers of each call. It can lose up to a
// factor of the distinct calls, whose frames might have merged. So it is used where the first is the greater.
func (x *explorer) weighCalls() {
	if len(x.callers) == 0 {
		return
	}
	const fewCallers = 4
	calls, callers := map[*function]int{}, map[*function]int{}
	for c, count := range x.callers {
		calls[c.function]++
		callers[c.function] += count
	}
	x.callers = nil
	isWorthIt := false
	for f, count := range calls {
		if callers[f] >= count*max(count, fewCallers) {
			x.plans[f.place].isSummarized, isWorthIt = true, true
		}
	}
	if isWorthIt {
		panic(refusal{errRepeatedCalls})
	}
}
