package vm

import (
	"errors"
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

// A plan is what earlier tries at a step have learnt about it, or about one function.
type plan struct {
	// With usesChains, draws are solved as chains. triedChains says that one was too large.
	usesChains, triedChains bool
	calls                   treatment
}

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
