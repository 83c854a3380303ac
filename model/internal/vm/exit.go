package vm

import (
	"encoding/binary"
	"slices"

	"github.com/bothways-go/bothways/model/internal/engine"
)

// An exit is a result of the step that is still to be reported: a state, or else an ending's measures.
type exit struct {
	from            engine.Node
	state           []byte
	gains, measures []engine.Number
	// In a chain it has a node, and otherwise the chance so far.
	node   int32
	chance chance
}

// exits gathers equal results, so that their chance is worked out or reduced only once.
type exits struct {
	list   []exit
	places map[string]int
	bytes  int64
}

// exitFor returns that of the step's result and the machine's gains. It is good until the next is added.
func (m *Machine) exitFor(all *exits, from engine.Node, result value) (found *exit, isNew bool) {
	x, e := &m.explorer, exit{}
	key := engine.AppendNumbers(binary.AppendUvarint(x.names[:0], uint64(from)), m.gains)
	if result.is(kindEnding) {
		m.readEnding(m.measures, result)
		key, e.measures = engine.AppendNumbers(append(key, byte(engine.ToEnding)), m.measures), m.measures
	} else {
		m.state = m.packState(m.state[:0], result)
		key, e.state = append(append(key, byte(engine.ToState)), m.state...), m.state
	}
	x.names = key
	place, isKnown := all.places[string(key)]
	if !isKnown {
		if all.places == nil {
			all.places = map[string]int{}
		}
		const bytesPerExit = 250
		place = len(all.list)
		all.places[string(key)], all.bytes = place, all.bytes+int64(bytesPerExit+2*len(key))
		all.list = append(all.list, exit{from: from, state: slices.Clone(e.state), gains: slices.Clone(m.gains), measures: slices.Clone(e.measures)})
	}
	return &all.list[place], !isKnown
}

// putOff keeps a result whose chance is long, as reducing that takes far more than adding to it.
func (m *Machine) putOff(result value, w *way) {
	e, isNew := m.exitFor(&m.explorer.exits, w.node, result)
	if !isNew {
		e.chance = e.chance.plus(w.chance)
		return
	}
	e.chance = w.chance
	m.explorer.exits.bytes += int64(wordBytes * w.chance.bottom.words())
}

// report tells the explorer of an exit.
func (m *Machine) report(e *exit) {
	x := &m.explorer
	m.fuel = fuelPerStep
	if reached := m.export(&e.chance); e.state != nil {
		x.out.State(e.from, reached, e.gains, e.state)
	} else {
		x.out.End(e.from, reached, e.gains, e.measures)
	}
	x.out.Work += workPerFuel * (fuelPerStep - m.fuel)
	if x.out.IsCheckDue() {
		x.check(0)
	}
}
