package vm

import (
	"math/big"

	"github.com/bothways-go/bothways/model/internal/engine"
)

// A search follows a step, or a call that is being summarized. It takes the draws breadth first: each frame that
// has made n draws is resumed with each option of its next, and the frames that result are merged before any goes on.
type search struct {
	plan               *plan
	now, next, earlier level
	from               *frame  // the one being resumed, or nil at the step's start
	saved              saved   // from's
	way                way     // that of from, with the option taken
	taken              []int64 // the option or options that from was resumed with
	// isListing says that some ways have stayed apart, and isBeam that only a few are followed.
	isListing, isBeam bool
	// chain is the one being built, and loopLine is that of a while loop within one.
	chain    *chain
	loopLine int32
	// callers counts the calls that the next level's frames have just begun, and results has those of a summarized call.
	callers map[call]int
	results level
	// shares is that call's.
	shares bool
}

// A way is how the step came to where it is.
type way struct {
	// chance is that since the latest decision, whose option is node. For a frame at a decision, node is its first option.
	chance chance
	node   engine.Node
	// trail is the last entry of one path that leads here; 0 for none.
	trail int32
	// draws counts the decisions too, and looped those since the latest outside any while loop.
	draws, decisions, looped int32
	// ways is the product of the options of the draws on that path.
	ways float64
}

// follow does the rest of a search.
func (m *Machine) follow() {
	x := &m.explorer
	for depth := 1; len(x.next.frames) > 0; depth++ {
		x.weighCalls()
		if x.isBeam {
			x.next = x.next.deepest()
		}
		if depth >= firstRemembered {
			m.lookForRepeats(depth)
		}
		if depth == beamLevel && !x.isBeam && !m.hasDecisions {
			m.searchBeam()
		}
		x.now, x.next = x.next, x.now
		x.next.reset()
		for i := range x.now.frames {
			if f := &x.now.frames[i]; x.plan.usesChains && m.code[f.pc].op != opChoose {
				m.absorb(f)
			} else {
				m.branch(&x.now, f)
			}
		}
	}
}

// advance runs the step to its end or to its next draw.
func (m *Machine) advance(w *way) {
	const workPerWay, workPerWord = 20, 30
	x, from, own := &m.explorer, m.pc, m.atoms[0]
	atomsBefore := len(own.list)
	x.summaries.begun = x.summaries.begun[:0]
	result := m.run()
	switch {
	case result == unbound:
		m.spend(max(m.pc-from, 0))
		m.suspend(w)
	case x.isBeam:
	case x.chain != nil:
		m.endChain(result, w)
	case w.chance.bottom.large != nil:
		m.putOff(result, w)
	case result.is(kindEnding):
		m.readEnding(m.measures, result)
		x.out.End(w.node, m.export(&w.chance), m.gains, m.measures)
	default:
		m.state = m.packState(m.state[:0], result)
		x.out.State(w.node, m.export(&w.chance), m.gains, m.state)
	}
	if own.bytes > manyAtomBytes && result != unbound {
		m.dropAtoms(atomsBefore)
	}
	words := w.chance.bottom.words()
	x.out.Work += workPerWay + workPerFuel*(fuelPerStep-m.fuel) + int64(workPerWord*words)
	if x.out.IsCheckDue() {
		x.check(words)
	}
}

// check stops a step that is past a limit. Its frames' chances have about that many words.
func (x *explorer) check(words int) {
	held := x.bytes() + x.summaries.bytes + x.exits.bytes + int64(16*len(x.trail)+len(x.options)+8*words*(len(x.now.frames)+len(x.next.frames)))
	if err := x.out.Check(held); err != nil {
		panic(refusal{err})
	}
}

func (s *search) bytes() int64 { return s.now.bytes() + s.next.bytes() + s.results.bytes() }

// export charges for reducing a long chance.
func (m *Machine) export(c *chance) engine.Chance {
	if c.bottom.large == nil {
		return engine.Chance{Top: c.top.small, Bottom: c.bottom.small}
	}
	return m.exportLarge(c)
}

func (m *Machine) exportLarge(c *chance) engine.Chance {
	words := c.bottom.words()
	m.fuel -= int64(words * (200 + 2*words))
	return engine.Chance{Large: new(big.Rat).SetFrac(c.top.big(), c.bottom.large)}
}
