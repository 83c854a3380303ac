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
	if m.isInStrategy() {
		panic(fault())
	}
}

func (m *Machine) isInStrategy() bool {
	for base := m.base; base > 0; {
		call := &m.code[caller(m.stack[base+int(linkRegister)])]
		if m.sites[call.to].isStrategy {
			return true
		}
		base -= int(call.k)
	}
	return false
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
	m.foresee(float64(count), "")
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

// firstToDecide returns the first frame in the level that differs from the one being resumed only in how it
// came to its decision. If that is the frame itself, its decision must be the next to be reported.
func (m *Machine) firstToDecide() decided {
	const workPerFrame = 200
	x := &m.explorer
	own := decided{x.from, len(x.out.Decisions)}
	if !m.isInTurns {
		return own // what a player remembers may differ
	}
	key := binary.AppendUvarint(binary.AppendUvarint(m.key[:0], uint64(own.frame.pc)), uint64(own.frame.base))
	for _, word := range x.now.words[own.frame.start:own.frame.gains] {
		key = binary.LittleEndian.AppendUint64(key, uint64(word))
	}
	m.key, x.out.Work = key, x.out.Work+workPerFrame+int64(len(key))/4
	if first, isKnown := x.now.decided[string(key)]; isKnown {
		return first
	}
	if x.now.decided == nil {
		x.now.decided = map[string]decided{}
	}
	x.now.decided[string(key)] = own
	return own
}
