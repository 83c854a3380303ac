package exact

import (
	"cmp"
	"context"
	"math"
	"sync/atomic"
	"time"
)

// Limits say how much one computation may spend. A zero field is no limit.
type Limits struct {
	States int64 // states visited
	Memory int64 // bytes held at once, by the computation's own estimate
	// Work is counted in units of about a nanosecond of one core of a laptop, and
	// is the same on every machine. It applies only where Time is not set.
	Work int64
	Time time.Duration // on the clock, so a result may then depend on the load
	// Workers is the number of goroutines, where work can be shared; zero means
	// one per core. It never changes a result.
	Workers int
	// Digits is the number of significant digits to reach where fractions cost
	// too much and a result is enclosed; zero means 10. Past [MostDigits] only
	// fractions will do, whatever they cost.
	Digits int
}

// MostDigits is the most [Limits.Digits] that an enclosure is tried for.
const MostDigits = 25

// DefaultLimits allow what a laptop does in about half a minute. None depends on the clock.
func DefaultLimits() Limits {
	return Limits{States: 50_000_000, Memory: 2_000_000_000, Work: 40_000_000_000}
}

// A Budget tracks one computation against its limits. It is safe for concurrent
// use, and a nil Budget allows everything.
type Budget struct {
	ctx      context.Context
	limits   Limits
	deadline time.Time
	states   atomic.Int64
	memory   atomic.Int64
	work     atomic.Int64
}

// NewBudget starts the clock on a computation, which also stops when ctx is done.
func NewBudget(ctx context.Context, limits Limits) *Budget {
	return &Budget{ctx: ctx, limits: limits, deadline: time.Now().Add(limits.Time)}
}

// Limits returns the limits that b enforces.
func (b *Budget) Limits() Limits {
	if b == nil {
		return Limits{}
	}
	return b.limits
}

// Spent returns the states recorded so far.
func (b *Budget) Spent() int64 {
	if b == nil {
		return 0
	}
	return b.states.Load()
}

// Worked returns the work recorded so far.
func (b *Budget) Worked() int64 {
	if b == nil {
		return 0
	}
	return b.work.Load()
}

// These keep the clock out of hot loops.
const statesPerTick, workPerTick = 1024, 1 << 20

// Charge records work in the units of [Limits.Work], and calls [Budget.Tick] now
// and then. A loop charges for whatever costs more than the states that it spends.
func (b *Budget) Charge(work int64) error {
	if b == nil {
		return nil
	}
	done := b.work.Add(work)
	if done < 0 {
		b.work.Store(math.MaxInt64 / 2)
		return b.ForeseeWork(math.Inf(1))
	}
	if done/workPerTick != (done-work)/workPerTick {
		return b.Tick()
	}
	return b.pastWork(0)
}

// ForeseeWork refuses at once a computation that is known to need that much more work. It records nothing.
func (b *Budget) ForeseeWork(work float64) error {
	if b == nil {
		return nil
	}
	return cmp.Or(b.pastWork(work), b.Tick())
}

func (b *Budget) pastWork(more float64) error {
	if b.limits.Work > 0 && b.limits.Time <= 0 && !(more+float64(b.work.Load()) <= float64(b.limits.Work)) {
		return WorkLimit.Exceeded(b.limits.Work)
	}
	return nil
}

// workLeft returns what the limit on work has left. A limit on time counts as that much work, so that no method is chosen by the clock.
func (b *Budget) workLeft() float64 {
	switch limits := b.Limits(); {
	case limits.Time > 0:
		return float64(int64(limits.Time) - b.work.Load())
	case limits.Work > 0:
		return float64(limits.Work - b.work.Load())
	}
	return math.Inf(1)
}

// workLeftOrDefault is workLeft for a method that must stop even if there is no limit.
func (b *Budget) workLeftOrDefault() float64 {
	if left := b.workLeft(); !math.IsInf(left, 1) {
		return left
	}
	return float64(DefaultLimits().Work)
}

// Spend records visited states, and calls [Budget.Tick] every thousand or so.
func (b *Budget) Spend(states int64) error {
	if b == nil {
		return nil
	}
	spent := b.states.Add(states)
	if b.limits.States > 0 && (spent > b.limits.States || spent < 0) {
		return StateLimit.Exceeded(b.limits.States)
	}
	if spent/statesPerTick != (spent-states)/statesPerTick {
		return b.Tick()
	}
	return nil
}

// Hold records memory about to be taken, or given back when bytes is negative.
func (b *Budget) Hold(bytes int64) error {
	if b == nil {
		return nil
	}
	if held := b.memory.Add(bytes); bytes > 0 && b.limits.Memory > 0 && (held > b.limits.Memory || held < 0) {
		return MemoryLimit.Exceeded(b.limits.Memory)
	}
	return nil
}

// Foresee refuses at once work that is known to need these states and bytes
// besides what is spent. It records nothing. The sizes are floats because estimates overflow.
func (b *Budget) Foresee(states, bytes float64) error {
	switch {
	case b == nil:
		return nil
	case b.limits.States > 0 && !(states+float64(b.states.Load()) <= float64(b.limits.States)):
		return StateLimit.Exceeded(b.limits.States)
	case b.limits.Memory > 0 && !(bytes+float64(b.memory.Load()) <= float64(b.limits.Memory)):
		return MemoryLimit.Exceeded(b.limits.Memory)
	}
	return b.Tick()
}

// Tick checks the work, the clock and the context. Loops whose steps are slow call it.
func (b *Budget) Tick() error {
	if b == nil {
		return nil
	}
	if b.limits.Time > 0 && time.Now().After(b.deadline) {
		return TimeLimit.Exceeded(int64(b.limits.Time))
	}
	return cmp.Or(b.pastWork(0), b.ctx.Err())
}
