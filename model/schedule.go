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

// A schedule has runs of states drafted by several workers, and gives them back in
// order. The first worker is the goroutine that owns it, whenever that would have to wait.
type schedule struct {
	budget      *exact.Budget
	newExpander func(*exact.Budget) (func([]byte, *engine.Step) error, error)
	mostWorkers int

	workers []*worker
	running sync.WaitGroup
	stopped atomic.Bool
	spare   []*run

	// mutex guards the queue, and its runs' stages. Only the owner changes the queue.
	mutex             sync.Mutex
	hasRuns, hasDraft sync.Cond
	queue             []*run
}

// A run is some consecutive states, with the draft of those that were expanded.
type run struct {
	draft
	states []pending
	// expanded ends early at an error, or once the run has taken mostWork.
	expanded []expanded
	mostWork int64
	stage    stage
}

type stage uint8

const (
	waiting stage = iota
	drafting
	drafted
)

// A pending state has no edges yet.
type pending struct {
	packed []byte
	node   int32
}

type expanded struct {
	drafted     int32
	aliases     []engine.Alias
	work, bytes int64
	err         error
}

type worker struct {
	drafter
	expand func([]byte, *engine.Step) error
	// bytes is the most that its latest step took.
	bytes int64
}

// runsPerWorker is how far the workers may get ahead of the owner.
const runsPerWorker = 8

// isLarge reports whether a drafted run holds much memory, or was far more work than was thought.
func (r *run) isLarge() bool {
	const manyEdges = 1 << 16
	return cap(r.edges)+cap(r.aliases) > manyEdges || len(r.expanded) < len(r.states)
}

func (s *schedule) start() error {
	s.hasRuns.L, s.hasDraft.L = &s.mutex, &s.mutex
	return s.addWorker()
}

// stop returns once no worker is running.
func (s *schedule) stop() {
	s.mutex.Lock()
	s.stopped.Store(true)
	s.mutex.Unlock()
	s.hasRuns.Broadcast()
	s.running.Wait()
}

// errAbandoned stops a step whose draft will not be attached.
var errAbandoned = errors.New("exploring has ended")

func (s *schedule) addWorker() (err error) {
	w := new(worker)
	w.step.Check = func(work, bytes int64) error {
		if w.bytes = max(w.bytes, bytes); s.stopped.Load() {
			return errAbandoned
		}
		return cmp.Or(s.budget.ForeseeWork(float64(work)), s.budget.Foresee(0, float64(bytes)))
	}
	w.expand, err = s.newExpander(s.budget)
	s.workers = append(s.workers, w)
	if err == nil && len(s.workers) > 1 {
		s.running.Go(func() { s.draftUntil(w, s.stopped.Load, &s.hasRuns) })
	}
	return err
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
func (s *schedule) insert(place int, r *run) error {
	s.mutex.Lock()
	s.queue = slices.Insert(s.queue, place, r)
	s.mutex.Unlock()
	if len(s.queue) == 1 {
		return nil
	}
	s.hasRuns.Signal()
	if len(s.workers) < min(len(s.queue), s.mostWorkers) {
		return s.addWorker()
	}
	return nil
}

// next takes the first run out of the queue, once it is drafted.
func (s *schedule) next() *run {
	r := s.queue[0]
	s.draftUntil(s.workers[0], func() bool { return r.stage == drafted }, &s.hasDraft)
	s.mutex.Lock()
	s.queue = slices.Delete(s.queue, 0, 1)
	s.mutex.Unlock()
	if r.isLarge() {
		s.hasRuns.Broadcast()
	}
	return r
}

// draftUntil drafts whatever runs it may until isDone, which it calls under the mutex.
func (s *schedule) draftUntil(w *worker, isDone func() bool, changed *sync.Cond) {
	s.mutex.Lock()
	for !isDone() {
		r := s.firstWaiting()
		if r == nil {
			changed.Wait()
			continue
		}
		r.stage = drafting
		s.mutex.Unlock()
		w.draftRun(r)
		s.mutex.Lock()
		r.stage = drafted
		s.hasDraft.Signal()
	}
	s.mutex.Unlock()
}

// firstWaiting returns the run to draft next, if any. Past a large draft there is room for only one run a worker.
func (s *schedule) firstWaiting() *run {
	reach := runsPerWorker * s.mostWorkers
	for i := 0; i < min(len(s.queue), reach); i++ {
		switch r := s.queue[i]; {
		case r.stage == waiting:
			return r
		case r.stage == drafted && r.isLarge():
			reach = s.mostWorkers
		}
	}
	return nil
}

func (w *worker) draftRun(r *run) {
	const workPerState, workPerBranch = 150, 50
	r.reset()
	w.draft, r.expanded = &r.draft, r.expanded[:0]
	workLeft := r.mostWork
	for _, state := range r.states {
		var e expanded
		w.step.Reset()
		w.bytes = 0
		if e.err = w.expand(state.packed, &w.step); e.err == nil {
			e.drafted, e.err = w.draftStep()
			e.aliases = r.aliases[len(r.aliases)-len(w.step.Aliases):]
		}
		e.work, e.bytes = w.step.Work+workPerState+workPerBranch*int64(len(w.step.Branches)), w.bytes
		r.expanded, workLeft = append(r.expanded, e), workLeft-e.work
		if e.err != nil || workLeft < 0 {
			return
		}
	}
}
