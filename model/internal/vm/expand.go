package vm

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/model/internal/engine"
)

// An explorer is the part of a machine that finds every way that a step can go. It
// takes the draws breadth first: each frame that has made n draws is resumed with each
// option of its next, and the frames that result are merged before any goes on.
type explorer struct {
	out                *engine.Steps
	now, next, earlier level
	gains              []engine.Number
	from               *frame // the one being resumed, or nil at the step's start
	saved              saved  // from's
	trail              []trailEntry
	options            []byte // the paths of the trail's entries
	path, state, names []byte
	way                way // that of from, with the option taken
	single             [1]int64
	taken              []int64 // the option or options that from was resumed with
	cardsAfter         []int64
	// Unless mergesAll, the ways before a decision stay apart, so that a policy lists each.
	// isListing says that some have, and resumed counts all ways.
	mergesAll, isListing bool
	resumed              int
	// With usesChains, draws are solved as chains, of which chain is the one being built.
	// triedChains says that one was too large, and loopLine is that of a while loop within one.
	usesChains, triedChains bool
	chain                   *chain
	loopLine                int32
}

// A way is how the step came to where it is.
type way struct {
	// chance is that since the latest decision, whose option is node. For a frame at a decision, node is its first option.
	chance chance
	node   engine.Node
	// trail is the last entry of one path that leads here; 0 for none.
	trail int32
	// draws counts the decisions too.
	draws, decisions int32
	// ways is the product of the options of the draws on that path.
	ways float64
}

// A trailEntry adds options[start:end] to the path of an earlier one.
type trailEntry struct{ before, start, end int32 }

// A refusal carries an error that is not the interpreter's to word.
type refusal struct{ err error }

// These are the most in a step whose decisions are listed for each way that leads to them.
const waysToList, drawsToList = 50_000, 200

var errManyToList = errors.New("the ways are too many to list")

// Expand reports every way that a step from the state can go.
func (m *Machine) Expand(state []byte, out *engine.Steps) error {
	x := &m.explorer
	x.mergesAll, x.usesChains, x.triedChains, x.loopLine = false, false, false, 0
	for {
		switch err := m.expand(state, out); err {
		case errManyToList:
		case errRepeats:
			x.usesChains = true
		case errLargeChain:
			x.usesChains, x.triedChains = false, true
		default:
			return err
		}
		out.Restart()
		x.mergesAll = true
	}
}

func (m *Machine) expand(state []byte, out *engine.Steps) (err error) {
	x := &m.explorer
	defer func() {
		if cause := recover(); cause != nil {
			err = m.explain(cause)
		}
	}()
	m.player.stream, m.player.quickSteps, m.player.quickDraws, m.gains = nil, 0, false, x.gains
	clear(m.gains)
	x.out, x.from, x.taken, x.trail, x.options = out, nil, nil, append(x.trail[:0], trailEntry{}), x.options[:0]
	x.state, x.isListing, x.resumed, x.chain = state, false, 0, nil
	x.now.reset()
	x.next.reset()
	m.begin(m.forget(state))
	m.fuel = fuelPerStep - int64(len(state))
	m.advance(&way{chance: certain, node: engine.Root, ways: 1})
	for depth := 1; len(x.next.frames) > 0; depth++ {
		if !x.usesChains && !x.triedChains && !x.isListing {
			if hasRepeats := x.repeats(depth); hasRepeats {
				return errRepeats
			}
		}
		x.now, x.next = x.next, x.now
		x.next.reset()
		for i := range x.now.frames {
			if f := &x.now.frames[i]; x.usesChains && m.code[f.pc].op != opChoose {
				m.absorb(f)
			} else {
				m.branch(&x.now, f)
			}
		}
	}
	return nil
}

func (m *Machine) explain(cause any) error {
	if refused, is := cause.(refusal); is {
		return refused.err
	}
	// The interpreter goes depth first, so it words the first fault in that order, if it can get there.
	const fewWays = 10_000
	x := &m.explorer
	if m.stopped(cause).isFault && x.from != nil && x.from.ways > fewWays {
		return &engine.PathError{Path: slices.Clone(x.currentPath())}
	}
	return engine.ErrFallback
}

// currentPath is good until it is called again.
func (x *explorer) currentPath() []byte {
	x.path = x.path[:0]
	if x.from != nil {
		x.appendTrail(x.from.trail)
	}
	x.path = x.appendTaken(x.path)
	return x.path
}

// reportMerge says that the current path goes on as a frame's does.
func (x *explorer) reportMerge(into *frame) {
	length := len(x.currentPath())
	x.appendTrail(into.trail)
	x.out.Merge(x.path[:length], x.path[length:])
}

func (x *explorer) appendTrail(last int32) {
	if entry := x.trail[last]; last > 0 {
		x.appendTrail(entry.before)
		x.path = append(x.path, x.options[entry.start:entry.end]...)
	}
}

func (x *explorer) appendTaken(path []byte) []byte {
	for _, option := range x.taken {
		path = engine.AppendPath(path, option)
	}
	return path
}

// advance runs the step to its end or to its next draw.
func (m *Machine) advance(w *way) {
	const workPerWay, workPerWord = 20, 30
	x, from := &m.explorer, m.pc
	switch result := m.run(); {
	case result == unbound:
		m.spend(max(m.pc-from, 0))
		m.suspend(w)
	case x.chain != nil:
		x.chain.addEdge(m.exitFor(result), w.chance)
	case result.is(kindEnding):
		m.readEnding(m.measures, result)
		x.out.End(w.node, m.export(&w.chance), m.gains, m.measures)
	default:
		m.state = m.packState(m.state[:0], result)
		x.out.State(w.node, m.export(&w.chance), m.gains, m.state)
	}
	words := w.chance.bottom.words()
	x.out.Work += workPerWay + workPerFuel*(fuelPerStep-m.fuel) + int64(workPerWord*words)
	if x.out.IsCheckDue() {
		x.check(words)
	}
}

// check stops a step that is past a limit. Its frames' chances have about that many words.
func (x *explorer) check(words int) {
	held := x.now.bytes() + x.next.bytes() + int64(16*len(x.trail)+8*words*(len(x.now.frames)+len(x.next.frames)))
	if err := x.out.Check(held); err != nil {
		panic(refusal{err})
	}
}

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

// suspend adds the running step to the next level or to the chain, unless an equal frame is there.
func (m *Machine) suspend(w *way) {
	x, in, l := &m.explorer, &m.code[m.pc], &m.explorer.next
	if x.chain != nil {
		l = &x.chain.level
	}
	mayChoose := in.op == opChoose || m.mayChoose()
	f := frame{way: *w, merges: x.from != nil && (!mayChoose || x.mergesAll)}
	x.isListing = x.isListing || x.from != nil && !f.merges
	f.draws++
	if in.op == opChoose {
		f.decisions++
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

// checkDraws is for a frame that has made many.
func (m *Machine) checkDraws(f *frame) {
	switch {
	case !f.merges:
		panic(refusal{errManyToList})
	case f.draws <= engine.MostEnumerated:
	case m.whileLine() > 0:
		refuseLoop(&exact.LimitError{Limit: words.Count(engine.MostEnumerated, "draw")}, m.whileLine(), f.loopFault())
	default:
		panic(unsupported("a step of very many draws"))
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
	bytes := l.bytes()
	if c := x.chain; c != nil {
		f.state = int32(c.process.Add(m.code[f.pc].op != opChoose))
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

// fewerWays has advice for each kind of draw that is past the limit.
var fewerWays = map[opcode]string{
	opRolls: "; if the order of the rolls does not matter, use dice(n, sides), or else add up what matters as you roll",
	opDice:  "; add up what matters as you roll them one by one, or let faces that are alike be one item of pick",
	opDeal:  "; let cards that are alike be equal, as in deal([1] * 6 + [0] * 43, 6) for a lottery",
}

// foresee refuses at once a draw with too many options.
func (m *Machine) foresee(options float64) {
	if limit := m.rules.Limits.States; limit > 0 && options > float64(limit) {
		passed := exact.ModelStateLimit.Exceeded(limit)
		passed.Limit = words.Count(limit, "way") + " to go"
		panic(refusal{fmt.Errorf("the step is %w: the draw on line %d has about %.2g%s", passed, m.lines[m.pc], options, fewerWays[m.code[m.pc].op])})
	}
}

// branch resumes a level's frame with each option of its draw.
func (m *Machine) branch(l *level, f *frame) {
	x, d := &m.explorer, &m.draw
	x.saved = l.wordsOf(f)
	m.restore(f, &x.saved)
	x.from, x.taken, m.fuel = f, nil, fuelPerStep
	in, r := &m.code[f.pc], m.frame
	if in.op == opWeighted && in.to > 0 {
		d = &m.fixedDraws[in.to-1]
	} else {
		m.readDraw(d, in.op, r[in.b], r[in.c]+in.k)
	}
	total := weight{small: uint64(d.options)}
	switch d.op {
	case opUniform:
		panic(unsupported("uniform()"))
	case opRolls, opDice, opDeal:
		sortsBeforeDecision := d.op == opRolls && in.to != 0 && m.mayChoose()
		ordered := d.op == opRolls && in.to == 0 || sortsBeforeDecision && !x.mergesAll
		hands := d.countHands(ordered, float64(m.rules.Limits.States))
		if sortsBeforeDecision && ordered && hands > waysToList {
			panic(refusal{errManyToList})
		}
		m.foresee(hands)
		if sortsBeforeDecision && !ordered {
			m.reportSorting(nil)
		}
		f.ways *= hands
		m.branchOnHands(ordered)
		return
	case opChoose:
		// One that could merge has waited for its whole chance.
		total = one
		if !f.merges {
			break
		}
		if hasRejoined := m.rejoin(); hasRejoined {
			return
		}
		f.node, f.chance = m.reportDecision(in, &f.way), certain
	case opChance, opWeighted:
		total = weight{small: uint64(d.total)}
		if d.large != nil {
			total = weightOf(d.largeTotal())
		}
	}
	m.foresee(float64(d.options))
	f.ways *= float64(d.options)
	x.beginOptions(total, x.single[:])
	for option := range d.options {
		if share := d.share(option); share != (weight{}) {
			x.single[0] = int64(option)
			m.resume(d, share)
		}
	}
}

// beginOptions comes before a frame is resumed with options whose weights add up to total. Each will be in taken.
func (x *explorer) beginOptions(total weight, taken []int64) {
	x.way, x.taken = x.from.way, taken
	x.way.chance.bottom = x.way.chance.bottom.times(total)
}

// share returns an option's weight.
func (d *draw) share(option int) weight {
	switch {
	case d.op != opChance && d.op != opWeighted:
		return one
	case d.large != nil:
		return weightOf(&d.large[option])
	}
	return weight{small: uint64(d.weights[option])}
}

// resume runs the frame on, with the options of its draw that are in taken.
func (m *Machine) resume(d *draw, share weight) {
	x := &m.explorer
	f := x.from
	m.restore(f, &x.saved)
	m.fuel = fuelPerStep - int64(f.end-f.start)/8
	x.resumed++
	if x.isListing && x.resumed > waysToList {
		panic(refusal{errManyToList})
	}
	w := &x.way
	w.chance.top, w.node = f.chance.top.times(share), f.node
	var result value
	switch d.op {
	case opRolls, opDice, opDeal:
		result = m.handOutcome()
	case opChoose:
		w.node += engine.Node(x.taken[0])
		clear(m.gains)
		fallthrough
	default:
		result = m.outcome(d, int(x.taken[0]))
	}
	m.frame[m.code[f.pc].a] = result
	m.pc++
	m.advance(w)
}
