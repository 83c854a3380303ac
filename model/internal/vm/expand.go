package vm

import (
	"errors"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/model/internal/engine"
)

// An explorer is the part of a machine that finds every way that a step can go.
type explorer struct {
	search
	out                *engine.Steps
	gains              []engine.Number
	trail              []trailEntry
	options            []byte // the paths of the trail's entries
	path, state, names []byte
	single             [1]int64
	cardsAfter         []int64
	// Unless mergesAll, the ways before a decision stay apart, so that a policy lists each.
	mergesAll bool
	resumed   int // counts all ways
	// plans has one for each function, and then the step's own.
	plans     []plan
	summaries summaries
	exits     exits
}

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

// A plan is what earlier tries at a step have learnt about it, or about one function.
type plan struct {
	// With usesChains, draws are solved as chains. triedChains says that one was too large.
	usesChains, triedChains bool
	calls                   treatment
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
	if m.fused == nil {
		return m.expandByPlans(state, out)
	}
	if m.fusedMachine == nil {
		m.fusedMachine = m.fused.NewMachine()
	}
	fusedErr := m.fusedMachine.expandByPlans(state, out)
	if fusedErr == nil {
		return nil
	}
	// A fault must be found with the draws in their own order. In that order a limit may not be met, either.
	out.Restart()
	err := m.expandByPlans(state, out)
	if _, isFault := fusedErr.(*engine.PathError); err == nil || isFault || fusedErr == engine.ErrFallback {
		return err
	}
	return fusedErr
}

// expandByPlans tries a step until it has plans that serve.
func (m *Machine) expandByPlans(state []byte, out *engine.Steps) error {
	x := &m.explorer
	x.mergesAll = false
	clear(x.plans)
	for {
		switch err := m.expand(state, out); err {
		case errManyToList:
			x.mergesAll = true
		case errRepeats:
			x.plan.usesChains, x.mergesAll = true, x.mergesAll || x.plan == x.stepPlan()
		case errLargeChain:
			x.plan.usesChains, x.plan.triedChains = false, true
		case errSharingCall:
			x.plan.calls = followed
		case errRepeatedCalls:
			for i := range x.plans {
				x.plans[i].usesChains = false
			}
		default:
			return err
		}
		out.Restart()
	}
}

func (x *explorer) stepPlan() *plan { return &x.plans[len(x.plans)-1] }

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
	x.state, x.isListing, x.resumed, x.chain, x.loopLine, x.plan, x.isBeam = state, false, 0, nil, 0, x.stepPlan(), false
	x.now.reset()
	x.next.reset()
	if x.exits.list != nil {
		x.exits = exits{}
	}
	if x.summaries.isUsed {
		x.summaries, x.callers, x.results, x.shares = summaries{}, nil, level{}, false
	}
	m.begin(m.forget(state))
	m.fuel = fuelPerStep - int64(len(state))
	m.advance(&way{chance: certain, node: engine.Root, ways: 1})
	m.follow()
	for i := range x.exits.list {
		m.report(&x.exits.list[i])
	}
	return nil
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

func (m *Machine) explain(cause any) error {
	if refused, is := cause.(refusal); is {
		return refused.err
	}
	// The interpreter goes depth first, so it words the first fault in that order, if it can get there.
	const fewWays = 10_000
	x := &m.explorer
	isFault := m.stopped(cause).isFault
	if isFault && x.shares {
		return errSharingCall // or else the fault is met again
	}
	if isFault && x.from != nil && x.from.ways > fewWays {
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
