package vm

import (
	"cmp"
	"fmt"
	"math"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/model/internal/engine"
)

// suspend adds the running step to the next level or to the chain, unless an equal frame is there.
func (m *Machine) suspend(w *way) {
	x, in, l := &m.explorer, &m.code[m.pc], &m.explorer.next
	if x.chain != nil {
		l = &x.chain.level
	} else if in.op == opResult {
		l = &x.results
	}
	mayChoose := in.op == opChoose || m.mayChoose()
	f := frame{way: *w, merges: x.from != nil && (!mayChoose || x.mergesAll)}
	x.isListing = x.isListing || x.from != nil && !f.merges
	if in.op < opOutcome {
		f.draws++
	}
	if in.op == opChoose {
		f.decisions++
	}
	if m.hasWhile && m.whileLine() > 0 {
		f.looped++
	} else {
		f.looped = 0
	}
	if f.draws > drawsToList {
		m.checkDraws(&f)
	}
	if in.op == opChoose && !f.merges {
		f.node, f.chance = m.reportDecision(in, w), certain
	}
	m.save(l, &f)
	m.spend(f.end - f.start)
	var twin *frame
	if f.merges {
		twin = l.twin(&f)
	}
	switch {
	case twin == nil:
		m.keep(l, &f)
		return
	case x.chain != nil:
		x.chain.addEdge(twin.state, f.chance)
	default:
		twin.chance = twin.chance.plus(f.chance)
	}
	l.words = l.words[:f.start]
	if mayChoose {
		x.reportMerge(twin)
	}
}

// checkDraws is for a frame that has made many. Only a while loop can go on for ever, so elsewhere the simulator's limit will do.
func (m *Machine) checkDraws(f *frame) {
	switch {
	case !f.merges:
		panic(refusal{errManyToList})
	case f.looped > engine.MostEnumerated:
		refuseLoop(&exact.LimitError{Limit: words.Count(engine.MostEnumerated, "draw")}, m.whileLine(), f.loopFault())
	case f.draws > engine.MostSimulated:
		limit := &exact.LimitError{Limit: words.Count(engine.MostSimulated, "draw")}
		panic(refusal{fmt.Errorf("the step is %w on line %d; to draw again and again, return a state", limit, m.lines[m.pc])})
	}
}

func (w *way) loopFault() string {
	const fewDecisions = 8
	if w.decisions > fewDecisions {
		return endlessDecisions
	}
	return endlessTotals
}

// keep adds a frame whose words the level has.
func (m *Machine) keep(l *level, f *frame) {
	x := &m.explorer
	if x.from != nil {
		start := len(x.options)
		x.options = x.appendTaken(x.options)
		f.trail, x.trail = int32(len(x.trail)), append(x.trail, trailEntry{x.from.trail, int32(start), int32(len(x.options))})
	}
	x.countCalls()
	bytes := l.bytes()
	if c := x.chain; c != nil {
		f.state = int32(c.process.Add(!m.endsChain(f)))
		c.addEdge(f.state, f.chance)
		bytes += c.process.Bytes()
		x.loopLine = cmp.Or(x.loopLine, m.whileLine())
	}
	l.frames = append(l.frames, *f)
	switch limit := m.rules.Limits.Memory; {
	case bytes <= limit && len(x.options) <= math.MaxInt32/2:
	case x.chain != nil:
		m.refuseChain(exact.ModelMemoryLimit.Exceeded(limit))
	case m.whileLine() > 0 && f.loopFault() == endlessDecisions:
		refuseLoop(exact.ModelMemoryLimit.Exceeded(limit), m.whileLine(), endlessDecisions)
	default:
		panic(stop{reason: "a step with very many ways that do not merge", remedy: "keep a total or counts in place of each draw, or use dice or deal"})
	}
}
