package vm

import (
	"encoding/binary"

	"github.com/bothways-go/bothways/model/internal/engine"
	"github.com/bothways-go/bothways/model/internal/sandbox"
)

// playerOf reads the player of a decision.
func playerOf(v value) int {
	if v != whole(1) && v != whole(2) {
		panic(fault())
	}
	return v.int()
}

// refuseInStrategy stops at what only the rules may do: deciding, and gaining.
func (m *Machine) refuseInStrategy() {
	for base := m.base; base > 0; {
		call := &m.code[caller(m.stack[base+int(linkRegister)])]
		if m.sites[call.to].isStrategy {
			panic(fault())
		}
		base -= int(call.k)
	}
}

// currentState returns the one that the step began in.
func (m *Machine) currentState() value {
	if m.player.stream != nil {
		return m.player.state
	}
	state, _ := m.unpack(m.explorer.state)
	return state
}

// optionsFor returns the options as a strategy gets them: a list is copied, so that it cannot change the game's.
func (m *Machine) optionsFor(options value) value {
	m.refuseInStrategy()
	m.optionCount(options)
	if options.is(kindList) {
		return m.listOf(m.items(options))
	}
	return options
}

// match returns the option that is equal to what a strategy returned.
func (m *Machine) match(options, taken value) value {
	if options.is(kindRange) && taken.isInt() && m.contains(options, taken) {
		return taken
	}
	items := m.items(options)
	return items[found(m.search(items, taken))]
}

// reportDecision tells the explorer of the decision that the machine is at, and returns the node of its first option.
func (m *Machine) reportDecision(in *instruction, w *way) engine.Node {
	x, s, options := &m.explorer, &m.sites[in.to], m.frame[in.b]
	m.refuseInStrategy()
	count, player := m.optionCount(options), playerOf(m.frame[in.c]+in.k)
	m.foresee(float64(count))
	first := x.out.Decide(w.node, m.export(&w.chance), m.gains, x.currentPath(), player, count)
	if s.together {
		x.out.Together()
	}
	for _, view := range s.registers {
		x.names = x.names[:0]
		for option := range count {
			x.names = append(append(x.names, sandbox.Describe(m.toStarlark(m.itemAt(options, option), 0))...), 0)
		}
		m.state = m.pack(m.state[:0], m.frame[view], 0)
		x.out.See(m.state, x.names)
	}
	return first
}

// A decided frame has had its decision reported, at a place among the step's.
type decided struct {
	frame    *frame
	decision int
}

// rejoin leads the frame that is being resumed to the decision of an earlier one in its level, if the
// two differ only in how they came there. Otherwise it notes the frame, whose decision is to be reported next.
func (m *Machine) rejoin() (hasRejoined bool) {
	const workPerFrame = 200
	if !m.isInTurns {
		return false // what a player remembers may differ
	}
	x, f := &m.explorer, m.explorer.from
	key := binary.AppendUvarint(binary.AppendUvarint(m.key[:0], uint64(f.pc)), uint64(f.base))
	for _, word := range x.now.words[f.start:f.gains] {
		key = binary.LittleEndian.AppendUint64(key, uint64(word))
	}
	m.key, x.out.Work = key, x.out.Work+workPerFrame+int64(len(key))/4
	earlier, isKnown := x.now.decided[string(key)]
	if !isKnown {
		if x.now.decided == nil {
			x.now.decided = map[string]decided{}
		}
		x.now.decided[string(key)] = decided{f, len(x.out.Decisions)}
		return false
	}
	x.out.Rejoin(f.node, m.export(&f.chance), m.gains, earlier.decision)
	x.reportMerge(earlier.frame)
	return true
}
