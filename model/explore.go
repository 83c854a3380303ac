package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/keyset"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/model/internal/engine"
)

// States finds every state that can be reached, and returns their number. The
// other exact methods begin with this, and it is done only once.
func (g *Game[S]) States(budget *exact.Budget) (int, error) {
	if g.graph != nil {
		return g.graph.states.Len(), nil
	}
	limits := budget.Limits()
	limits.Digits = 0
	if g.refusal != nil && g.refusedAt == limits {
		return 0, g.refusal
	}
	x := &explorer{graph: &graph{labels: map[labelKey]exact.Label{}, stateBytes: g.packer.bytesPerState()},
		schedule: schedule{budget: budget, newExpander: g.newExpander}, mostStates: g.rules.Limits.States, search: g.randomSearch}
	if err := x.explore(g.packer.pack(nil, g.rules.Start)); err != nil {
		if fault, isView := err.(*viewError); isView {
			err = g.explainView(fault)
		} else if _, isLimit := err.(*exact.LimitError); isLimit {
			latest, found := x.latest()
			cause, advice := x.diagnosis()
			err = fmt.Errorf("%s: %w (the latest was %s), with %s found; %s", cause, err, g.describe(latest), words.Count(found, "state"), advice)
		}
		if !errors.Is(err, context.Canceled) && !errors.Is(err, context.DeadlineExceeded) {
			g.refusal, g.refusedAt = err, limits
		}
		return 0, err
	}
	if g.rules.Play != [2]string{} || x.graph.lastPlayer == exact.Opponent {
		x.graph.process.PreferSpeed()
	}
	g.graph = x.graph
	if !g.graph.hasDecisions() {
		g.graph.states.DropIndex()
	}
	return g.graph.states.Len(), nil
}

func (g *Game[S]) describe(packed []byte) string {
	return shorten(g.rules.Describe(g.packer.unpack(packed)))
}

// An explorer builds a graph. Workers expand runs of states, while one goroutine
// attaches their steps in order. Only that one spends the budget, so where a limit
// is met does not depend on the workers.
type explorer struct {
	schedule
	graph      *graph
	mostStates int64
	// search is tried once a game has proved large. If it finds too many states, lastFound is its latest.
	search    func(*exact.Budget) (latest []byte, isPastLimit bool)
	lastFound []byte

	// The first planned states have been given to runs, up to the cursor, and the first done have their edges.
	unplanned     keyset.Cursor
	planned, done int
	// workEach is that of a state in the latest run.
	work, workEach, held int64
	// The states before levelEnd are reached in depth steps or fewer.
	depth    int64
	levelEnd int
	touched  uint64 // keeps prefetching from being compiled away
}

// A run is long enough to hide the cost of sharing it, and short enough to stay in the cache.
const workPerRun = 150_000

const workToSearch = 1_000_000_000

func (x *explorer) explore(start []byte) error {
	defer func() { _ = x.budget.Hold(-x.held) }()
	x.graph.nodeFor(engine.ToState, start, keyset.Hash(start))
	x.levelEnd, x.workEach = 1, 1
	x.mostWorkers = cmp.Or(max(x.budget.Limits().Workers, 0), runtime.GOMAXPROCS(0))
	defer x.stop()
	x.start()
	for x.done < x.graph.states.Len() {
		x.plan()
		if err := x.finishRun(x.next()); err != nil {
			return err
		}
	}
	return nil
}

func (x *explorer) runLength() int { return int(max(1, workPerRun/x.workEach)) }

func (x *explorer) emptyRun() *run { return x.newRun(16 * max(x.workEach, workPerRun)) }

// plan queues the next states in runs. Too few for a run wait for more, unless there is nothing else to do.
func (x *explorer) plan() {
	for !x.isFull() {
		length := min(x.runLength(), x.graph.states.Len()-x.planned)
		if length < x.runLength() && len(x.queue) > 0 {
			break
		}
		r := x.emptyRun()
		for range length {
			var state pending
			state.packed, state.node, x.unplanned = x.graph.states.At(x.unplanned)
			r.states = append(r.states, state)
		}
		x.planned += length
		x.insert(len(x.queue), r)
	}
}

// finishRun attaches a run, and queues again any states that it did not get to.
func (x *explorer) finishRun(r *run) error {
	workBefore := x.work
	if err := x.attach(r); err != nil {
		return err
	}
	if workBefore < workToSearch && x.work >= workToSearch {
		latest, isPastLimit := x.search(x.budget)
		if isPastLimit {
			x.lastFound = latest
			return exact.ModelStateLimit.Exceeded(x.mostStates)
		}
	}
	x.workEach = (x.work-workBefore)/int64(len(r.expanded)) + 1
	for place, rest := 0, r.states[len(r.expanded):]; len(rest) > 0; place++ {
		again, length := x.emptyRun(), min(x.runLength(), len(rest))
		again.states, rest = append(again.states, rest[:length]...), rest[length:]
		x.insert(place, again)
	}
	x.recycle(r)
	return nil
}

// A game that only counts up is explored on one core, and is nearly always endless.
// So past anyDepth, each step from the start counts as several states.
const anyDepth, statesPerLevel = 1_500_000, 5

func (x *explorer) attach(r *run) error {
	x.touched += x.graph.states.Prefetch(r.steps.Hashes)
	before := new(expanded)
	for i := range r.expanded {
		e := &r.expanded[i]
		x.work += e.work
		err := x.budget.Charge(e.work)
		if err == nil && e.bytes > 0 {
			err = x.budget.Foresee(0, float64(e.bytes))
		}
		if err == nil && i == len(r.expanded)-1 {
			err = r.err
		}
		if err != nil {
			return err
		}
		x.graph.attachStep(&r.steps, before, e, r.states[i].node)
		before = e
		if x.graph.fault != nil {
			return x.graph.fault
		}
		x.done++
		if int64(x.graph.states.Len()) > x.mostStates {
			return exact.ModelStateLimit.Exceeded(x.mostStates)
		}
		if x.done == x.levelEnd {
			x.depth, x.levelEnd = x.depth+1, x.graph.states.Len()
		}
		if x.depth > x.mostStates/statesPerLevel && x.depth > anyDepth {
			past := exact.ModelStateLimit.Exceeded(x.mostStates)
			past.Limit = words.Count(max(x.mostStates/statesPerLevel, anyDepth), "step") + " to reach a state"
			return past
		}
		if err := x.spend(e.bytes > 0); err != nil {
			return err
		}
	}
	return nil
}

// spend records a state, and now and then the graph's memory.
func (x *explorer) spend(wasLarge bool) error {
	const statesPerLook, mostBytes = 16, 40 * (math.MaxInt32 - 1<<26)
	if !wasLarge && x.done%statesPerLook != 1 {
		return x.budget.Spend(1)
	}
	size := x.graph.size()
	if size > mostBytes {
		return &exact.LimitError{Limit: "80 GB for a game's graph"}
	}
	more := size - x.held
	x.held = size
	return cmp.Or(x.budget.Hold(more), x.budget.Spend(1))
}

// latest returns the last state that was found, and their number.
func (x *explorer) latest() (state []byte, found int64) {
	if x.lastFound != nil {
		return x.lastFound, x.mostStates + 1
	}
	return x.graph.stateAt(-1), int64(x.graph.states.Len())
}

// diagnosis says why a game is past a limit, and what would shrink it.
func (x *explorer) diagnosis() (cause, advice string) {
	const slowState, fewStates = 1_000_000, 100
	cause = "the states are endless or too many"
	if x.work/int64(x.done+1) <= slowState {
		return cause, "to shrink them, keep running totals out of the state with gain, sort things that are interchangeable, and drop what can no longer matter"
	}
	if x.done < fewStates {
		cause = "the steps of the states take too much"
	}
	return cause, "each step has many ways to go: keep a total in place of each draw, use dice and deal where order does not matter, or spread the draws over several steps"
}
