package vm

import (
	"encoding/binary"
	"errors"
	"slices"
)

// This file watches a step's calls, to find those that are worth a summary.

// A treatment is that of a function's calls.
type treatment uint8

const (
	watched treatment = iota
	summarized
	followed // for each caller, and no longer watched
)

var (
	errRepeatedCalls = errors.New("many frames make the same call")
	errSharingCall   = errors.New("a summarized call changes or returns something of its caller's")
)

// waysToSummarize is how many a step may take before its calls are watched.
const waysToSummarize = 1000

// A call has all that its result can depend on. The depth is there because recursion has a limit.
type call struct {
	function *function
	depth    int
	// words are those of the function value and the arguments, and then of the arena that they refer to.
	words string
	// shares says that those have something that the caller could see change.
	shares bool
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
	calls := x.plans[f.place].calls
	if calls == followed || calls == watched && x.resumed < waysToSummarize {
		return f.entry
	}
	// A summarized call goes on from here, where only its callers can still decide.
	m.pc = f.stubs + outcomeStub
	if m.mayChoose() || m.isInStrategy() {
		return f.entry
	}
	s.isUsed = true
	c := m.callOf(f)
	if calls == watched {
		s.begun = append(s.begun, c)
		return f.entry
	}
	m.frame[firstLocal] = whole(s.placeOf(c))
	return m.pc
}

const wordBytes = 8

// operands returns the registers of a call's function value and arguments.
func (f *function) operands(r *registers) []value {
	return r[closureRegister : int(firstLocal)+f.arguments()]
}

// callOf describes the call that has just begun.
func (m *Machine) callOf(f *function) call {
	const fuelPerCall = 30
	s, operands := &m.explorer.summaries, f.operands(m.frame)
	c := copier{words: append(s.operands[:0], operands...), arena: len(operands), most: m.mostCopied(), locks: 1}
	if slices.ContainsFunc(operands, func(v value) bool { return !v.isScalar() && !v.isFrozen() }) {
		c.memory = m.spoilable(m.arenas[0][:m.top])
		c.copyAll(0, operands, 0)
	}
	s.operands, m.key = c.words, m.key[:0]
	for _, word := range c.words {
		m.key = binary.LittleEndian.AppendUint64(m.key, uint64(word))
	}
	m.spend(fuelPerCall + len(c.words))
	return call{f, depthOf(m.frame[linkRegister]), string(m.key), c.metShared}
}

// spoilable returns a memory with a copy of an arena, for a [copier] to read. It is good until the next.
func (m *Machine) spoilable(arena []value) *memory {
	source := &m.explorer.summaries.source
	source.arenas = [2][]value{append(source.arenas[0][:0], arena...), m.constants}
	m.spend(len(arena) / 8)
	return source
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
	const fewCallers, manyCalls = 4, 500
	calls, callers := map[*function]int{}, map[*function]int{}
	for c, count := range x.callers {
		calls[c.function]++
		callers[c.function] += count
	}
	x.callers = nil
	isWorthIt := false
	for f, count := range calls {
		if callers[f] >= count*max(count, fewCallers) {
			x.plans[f.place].calls, isWorthIt = summarized, true
		} else if count > manyCalls {
			x.plans[f.place].calls = followed
		}
	}
	if isWorthIt {
		panic(refusal{errRepeatedCalls})
	}
}
