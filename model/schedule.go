package model

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/model/internal/engine"
)

// A schedule has runs of states expanded by several workers, and gives them back in
// order. The first worker is the goroutine that owns it, whenever that would have to wait.
type schedule struct {
	budget      *exact.Budget
	newExpander func(*exact.Budget) func([]byte, *engine.Steps) error
	mostWorkers int

	workers []*worker
	running sync.WaitGroup
	stopped atomic.Bool
	spare   []*run

	// mutex guards the queue, and its runs' stages. Only the owner changes the queue.
	mutex             sync.Mutex
	hasRuns, hasSteps sync.Cond
	queue             []*run
}

// A run is some consecutive states, with the steps of those that were expanded.
// Those are found without a look at the graph, which can grow meanwhile.
type run struct {
	states []pending
	steps  engine.Steps
	// expanded ends early once the run has taken mostWork, or with the state whose error is err.
	expanded []expanded
	err      error
	mostWork int64
	stage    stage
}

type stage uint8

const (
	waiting stage = iota
	expanding
	ready
)

// A pending state has no edges yet.
type pending struct {
	packed []byte
	node   int32
}

type expanded struct {
	root, aliasEnd, decisionEnd int // places in the run's steps
	work, bytes                 int64
}

type worker struct {
	expand func([]byte, *engine.Steps) error
	allow  func(work, bytes int64) error
	// bytes is the most that its latest step took.
	bytes int64
}

// runsPerWorker is how far the workers may get ahead of the owner.
const runsPerWorker = 8

// isLarge reports whether an expanded run holds much memory, or was far more work than was thought.
func (r *run) isLarge() bool {
	const manyEdges = 1 << 16
	return cap(r.steps.Branches)+cap(r.steps.Aliases) > manyEdges || len(r.expanded) < len(r.states)
}

func (s *schedule) start() {
	s.hasRuns.L, s.hasSteps.L = &s.mutex, &s.mutex
	s.addWorker()
}

// stop returns once no worker is running.
func (s *schedule) stop() {
	s.mutex.Lock()
	s.stopped.Store(true)
	s.mutex.Unlock()
	s.hasRuns.Broadcast()
	s.running.Wait()
}

// errAbandoned stops a step that will not be attached.
var errAbandoned = errors.New("exploring has ended")

func (s *schedule) addWorker() {
	w := &worker{expand: s.newExpander(s.budget)}
	w.allow = func(work, bytes int64) error {
		w.bytes = max(w.bytes, bytes)
		if s.stopped.Load() {
			return errAbandoned
		}
		return cmp.Or(s.budget.ForeseeWork(float64(work)), s.budget.Foresee(0, float64(bytes)))
	}
	s.workers = append(s.workers, w)
	if len(s.workers) > 1 {
		s.running.Go(func() { s.expandUntil(w, s.stopped.Load, &s.hasRuns) })
	}
}

func (s *schedule) isFull() bool { return len(s.queue) >= runsPerWorker*s.mostWorkers }

// newRun returns one without states.
func (s *schedule) newRun(mostWork int64) *run {
	last := len(s.spare) - 1
	if last < 0 {
		return &run{mostWork: mostWork}
	}
	r := s.spare[last]
	s.spare, r.states, r.mostWork, r.stage = s.spare[:last], r.states[:0], mostWork, waiting
	return r
}

func (s *schedule) recycle(r *run) {
	if !r.isLarge() {
		s.spare = append(s.spare, r)
	}
}

// insert queues a run at a place, and adds a worker if there are runs for one more.
func (s *schedule) insert(place int, r *run) {
	s.mutex.Lock()
	s.queue = slices.Insert(s.queue, place, r)
	s.mutex.Unlock()
	if len(s.queue) == 1 {
		return
	}
	s.hasRuns.Signal()
	if len(s.workers) < min(len(s.queue), s.mostWorkers) {
		s.addWorker()
	}
}

// next takes the first run out of the queue, once it is ready.
func (s *schedule) next() *run {
	r := s.queue[0]
	s.expandUntil(s.workers[0], func() bool { return r.stage == ready }, &s.hasSteps)
	s.mutex.Lock()
	s.queue = slices.Delete(s.queue, 0, 1)
	s.mutex.Unlock()
	if r.isLarge() {
		s.hasRuns.Broadcast()
	}
	return r
}

// expandUntil expands whatever runs it may until isDone, which it calls under the mutex.
func (s *schedule) expandUntil(w *worker, isDone func() bool, changed *sync.Cond) {
	s.mutex.Lock()
	for !isDone() {
		r := s.firstWaiting()
		if r == nil {
			changed.Wait()
			continue
		}
		r.stage = expanding
		s.mutex.Unlock()
		w.expandRun(r)
		s.mutex.Lock()
		r.stage = ready
		s.hasSteps.Signal()
	}
	s.mutex.Unlock()
}

// firstWaiting returns the run to expand next, if any. Past a large run there is room for only one run a worker.
func (s *schedule) firstWaiting() *run {
	reach := runsPerWorker * s.mostWorkers
	for i := 0; i < min(len(s.queue), reach); i++ {
		switch r := s.queue[i]; {
		case r.stage == waiting:
			return r
		case r.stage == ready && r.isLarge():
			reach = s.mostWorkers
		}
	}
	return nil
}

func (w *worker) expandRun(r *run) {
	steps := &r.steps
	steps.Reset()
	steps.Allow, r.expanded, r.err = w.allow, r.expanded[:0], nil
	for workLeft := r.mostWork; len(r.expanded) < len(r.states) && r.err == nil && workLeft >= 0; workLeft -= steps.Work {
		root := steps.Begin()
		w.bytes = 0
		r.err = w.expand(r.states[len(r.expanded)].packed, steps)
		if r.err == nil {
			r.err = steps.Finish()
		}
		r.expanded = append(r.expanded, expanded{root, len(steps.Aliases), len(steps.Decisions), steps.Work, w.bytes})
	}
}
