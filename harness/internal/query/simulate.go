package query

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/bothways-go/bothways/internal/progress"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

// Stopping when the counts look right would spoil every bound. So a run may stop
// only at looks, trial counts that are fixed in advance, and alpha is split over
// them: the bounds then hold at all looks at once, and so at the one chosen.
const (
	// A run for a precision or a time has looks a tenth apart. The last is past 1e18 trials.
	openLooks = 400
	// A long check of a fixed size has early looks, eight times apart, at which
	// only a gross disagreement stops it. Together they get a hundredth of alpha.
	earlyLooks, earlyPart = 21, 0.01
	mostTrials            = 1e18
)

// settlingNanoseconds is the work, by a simulator's own estimate, that a question
// without an exact side may take: about half a minute on two cores.
const settlingNanoseconds = 60e9

// simulate runs the simulated side of each pairing, unless the options leave it out.
func (b *Batch) simulate() error {
	if b.options.Sides == ExactOnly {
		return nil
	}
	var ready []*Pairing
	for _, p := range b.pairings {
		if p.solveErr != nil && !isLimit(p.solveErr) {
			continue
		}
		p.simulator, p.simulateErr = b.Simulator(p)
		if p.simulateErr == nil {
			p.Kernel = p.simulator.Experiment.Kernel(b.options.Kernel)
			p.Tally, ready = new(simulate.Tally[solvers.Outcome]), append(ready, p)
		}
	}
	err := b.run(ready)
	for _, p := range ready {
		// A disagreement has ended its own run already, at a look.
		if err != nil && p.Tally != nil && !p.disagrees() {
			p.markPartial(p.planned, p.simulator.Experiment.Block())
		}
	}
	return err
}

func (b *Batch) run(ready []*Pairing) error {
	if b.options.Precision > 0 || b.options.Time > 0 {
		most := func(*Pairing) uint64 { return cmp.Or(b.options.Trials, mostTrials) }
		return b.runOpenEnded(ready, func(*Pairing) uint64 { return 1 }, most, func(a *Answer) bool { return b.options.Precision > 0 && a.isPreciseEnough() })
	}
	var fixed, settling []*Pairing
	for _, p := range ready {
		if p.trials == 0 && b.options.Trials == 0 && slices.ContainsFunc(p.answers, (*Answer).needsSettling) {
			settling = append(settling, p)
		} else {
			fixed = append(fixed, p)
		}
	}
	if err := b.runFixed(fixed); err != nil {
		return err
	}
	return b.runOpenEnded(settling, func(p *Pairing) uint64 { return p.simulator.DefaultTrials }, (*Pairing).settlingTrials, (*Answer).isSettled)
}

func (a *Answer) needsSettling() bool {
	return a.Settled != nil && slices.ContainsFunc(a.Pairings, func(p *Pairing) bool { return p.Solution == nil })
}

func (p *Pairing) settlingTrials() uint64 {
	const defaultNanoseconds = 1e8 // of DefaultTrials
	each := cmp.Or(p.simulator.Nanoseconds, defaultNanoseconds/float64(p.simulator.DefaultTrials))
	return max(p.simulator.DefaultTrials, uint64(min(settlingNanoseconds/each, mostTrials)))
}

func (a *Answer) isSettled() bool {
	if !a.needsSettling() {
		return true
	}
	soFar := *a
	soFar.finish()
	return soFar.Err != nil || a.Settled(&soFar)
}

// Simulator prepares a pairing's trials.
func (b *Batch) Simulator(p *Pairing) (solvers.Simulator, error) {
	budget := b.newBudget()
	defer b.watchStates(p.Name(), budget)() // for a perfect player's moves
	simulator, err := p.Game.Instance.Simulator(budget, p.Request)
	return simulator, WithRemedy(err)
}

func (b *Batch) watchTrials(name string, total uint64) (stop func()) {
	b.played.Store(0)
	return b.options.Watch.Start(progress.Task{Name: name, Unit: "trials", Total: int64(total), Done: b.played.Load})
}

// advance plays on until the tally has the given trials. It must stand at a block's end.
func (b *Batch) advance(ctx context.Context, p *Pairing, trials uint64) error {
	for p.Tally != nil && p.Tally.Trials < trials {
		if err := b.play(ctx, p, p.nextPause(trials)); err != nil {
			return err
		}
		// Between its looks, an open-ended run may not be left with more counts than it had.
		if p.planned == 0 {
			ctx = context.WithoutCancel(ctx)
		}
	}
	return nil
}

func (b *Batch) play(ctx context.Context, p *Pairing, trials uint64) error {
	experiment := p.simulator.Experiment
	more, err := simulate.Run(ctx, experiment, simulate.Plan{
		Seed: b.options.Seed, Workers: b.options.Workers, Kernel: b.options.Kernel,
		Trials: trials - p.Tally.Trials, FirstBlock: p.Tally.Trials / experiment.Block(),
		Progress: func(trials uint64) { b.played.Add(int64(trials)) },
	})
	isStopped := err != nil && errors.Is(err, ctx.Err())
	// An open-ended run has sound bounds only at its looks.
	if err == nil || isStopped && p.planned > 0 {
		p.Tally.Merge(more)
		p.rangeErr = cmp.Or(p.rangeErr, p.CheckRanges(more))
		err = cmp.Or(b.compact(p), err)
	}
	// With an exact side the run goes on to its test, as a disagreement says more.
	if p.rangeErr != nil && p.Solution == nil {
		err, isStopped = p.rangeErr, false
	}
	if err != nil && !isStopped && b.ctx.Err() == nil {
		p.Tally, p.simulateErr = nil, WithRemedy(err)
		return nil
	}
	return err
}

func (p *Pairing) wholeBlocks(trials uint64) uint64 {
	block := p.simulator.Experiment.Block()
	return (trials + block - 1) / block * block
}

// runFixed lets the pairings take turns, from look to look, so that each has
// counts to show if the run is interrupted.
func (b *Batch) runFixed(running []*Pairing) error {
	name, total, several := "simulating", uint64(0), len(running) > 1
	for _, p := range running {
		p.planned = cmp.Or(p.trials, b.options.Trials, p.simulator.DefaultTrials)
		total = min(total+p.planned, math.MaxInt64)
		if !several {
			name += " " + p.Name()
		}
	}
	defer b.watchTrials(name, total)()
	for len(running) > 0 {
		var going []*Pairing
		for _, p := range running {
			stop, err := b.takeTurn(p, several)
			if err != nil {
				return err
			}
			if !stop {
				going = append(going, p)
			}
		}
		running = going
	}
	return b.ctx.Err()
}

// takeTurn plays a run of a fixed size to its next look, or to its end.
func (b *Batch) takeTurn(p *Pairing, othersWait bool) (stop bool, err error) {
	look := cmp.Or(8*p.Tally.Trials, p.wholeBlocks(p.simulator.DefaultTrials))
	if look <= p.planned/2 && (p.Solution != nil || othersWait) {
		p.alphaPart = earlyPart / earlyLooks
		return b.look(b.ctx, p, look)
	}
	p.alphaPart = 1
	if p.Report != nil {
		p.alphaPart -= earlyPart
	}
	return true, b.advance(b.ctx, p, p.planned)
}

// look advances to a look, and reports whether there is no point in going on.
func (b *Batch) look(ctx context.Context, p *Pairing, trials uint64) (stop bool, err error) {
	if err := b.advance(ctx, p, trials); err != nil || p.Tally == nil {
		return true, err
	}
	if p.Solution == nil {
		return false, nil
	}
	err = p.test(b.testAlpha())
	return p.disagrees(), err
}

// runOpenEnded plays each pairing from its fewest trials to its most, and stops
// at the first look at which every answer that rests on it is done.
func (b *Batch) runOpenEnded(running []*Pairing, fewest, most func(*Pairing) uint64, isDone func(*Answer) bool) error {
	defer b.watchTrials("simulating", 0)()
	timed, cancel := context.WithTimeout(b.ctx, b.options.Time)
	defer cancel()
	// The first look always finishes, so that there is something to report.
	ctx := b.ctx
	for looks := 1; len(running) > 0 && looks <= openLooks; looks++ {
		var going []*Pairing
		for _, p := range running {
			p.alphaPart = 1.0 / openLooks
			next := min(p.wholeBlocks(max(fewest(p), p.Tally.Trials+p.Tally.Trials/10+1)), most(p), math.MaxInt64/max(1, p.simulator.Experiment.OutcomesPerTrial))
			if next <= p.Tally.Trials {
				continue
			}
			stop, err := b.look(ctx, p, next)
			if errors.Is(err, context.DeadlineExceeded) {
				return b.ctx.Err()
			} else if err != nil {
				return err
			}
			if !stop {
				going = append(going, p)
			}
		}
		needsTrials := func(a *Answer) bool {
			lacksCounts := slices.ContainsFunc(a.Pairings, func(p *Pairing) bool { return p.Tally == nil })
			return a.Err == nil && !lacksCounts && !isDone(a)
		}
		running = slices.DeleteFunc(going, func(p *Pairing) bool { return !slices.ContainsFunc(p.answers, needsTrials) })
		if b.options.Time > 0 {
			ctx = timed
		}
	}
	return b.ctx.Err()
}
