package query

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/progress"
)

// A Batch is a set of questions that share their work and one alpha.
type Batch struct {
	ctx     context.Context
	options Options
	// answers are those asked for, and those of second formulations.
	answers, asked []*Answer
	// intervals is the number of simulated ones that share alpha.
	intervals  int
	pairings   []*Pairing
	byRequest  map[gameKey]*Pairing
	quantities map[gameKey]*Quantity
	terms      map[termKey]*term
	played     atomic.Int64 // trials of the task being watched
}

type gameKey struct {
	game *Game
	name string
}

// A CountSource has trials that were played elsewhere: in shards, or by another program.
type CountSource interface {
	// Supply gives each of the batch's pairings its counts. If it has given
	// them all, an error does not keep the answers back.
	Supply(context.Context, *Batch) error
}

// Run answers questions. Its error is about the whole batch, such as an
// interruption; a bad question has its own, in [Answer.Err]. With
// [Options.KeepPartial], the answers so far may come along with the error.
func Run(ctx context.Context, questions []Question, options Options) ([]*Answer, error) {
	b := Plan(ctx, questions, options)
	err := b.count()
	if err != nil && !(options.KeepPartial && b.isCounted()) {
		return nil, err
	}
	if err != nil {
		b.ctx = context.WithoutCancel(ctx)
	}
	if err := b.finish(); err != nil {
		return nil, err
	}
	return b.asked, err
}

// count runs the exact side, and gets the counts from their one source.
func (b *Batch) count() error {
	if b.options.Counts == nil || b.options.Sides == ExactOnly {
		b.solveAll()
		return b.simulate()
	}
	err := b.options.Counts.Supply(b.ctx, b)
	if err == nil {
		b.solveAll()
	}
	return err
}

func (b *Batch) isCounted() bool {
	return slices.ContainsFunc(b.pairings, func(p *Pairing) bool { return p.Tally != nil && (p.Tally.Trials > 0 || b.options.Counts != nil) })
}

// Plan finds what each question needs. It computes the quantities, on which that may depend.
func Plan(ctx context.Context, questions []Question, options Options) *Batch {
	b := &Batch{ctx: ctx, options: options, byRequest: map[gameKey]*Pairing{}, quantities: map[gameKey]*Quantity{}, terms: map[termKey]*term{}}
	for _, question := range questions {
		a := b.plan(question, question.Against != nil)
		if question.Against != nil {
			a.against = b.plan(Question{Game: question.Against, Ask: question.Ask, Measures: question.Measures, Trials: question.Trials}, true)
		}
		b.asked = append(b.asked, a)
	}
	return b
}

func (b *Batch) plan(question Question, isCompared bool) *Answer {
	a := &Answer{Question: question, batch: b, isCompared: isCompared}
	err := b.ctx.Err()
	if err == nil {
		err = a.plan()
	}
	if err != nil {
		a.fail(err)
		a.Pairings = nil
	}
	if a.HasChance() {
		b.intervals += max(1, len(a.terms))
	}
	if isCompared {
		b.intervals += len(a.Pairings)
	}
	b.answers = append(b.answers, a)
	b.enlist(a)
	return a
}

func (b *Batch) enlist(a *Answer) {
	for _, p := range a.Pairings {
		if len(p.answers) == 0 {
			b.pairings = append(b.pairings, p)
		}
		p.answers = append(p.answers, a)
	}
}

// Pairings returns the distributions that the batch needs.
func (b *Batch) Pairings() []*Pairing { return b.pairings }

// Answers returns them as they stand. After planning, they show which questions are bad.
func (b *Batch) Answers() []*Answer { return b.asked }

func (b *Batch) newBudget() *exact.Budget { return b.options.NewBudget(b.ctx) }

func (b *Batch) watchStates(name string, budget *exact.Budget) (stop func()) {
	return b.options.Watch.Start(progress.Task{Name: "solving " + name, Unit: "states", Done: budget.Spent})
}

// solveAll runs the exact side of each pairing, unless the options leave it out.
func (b *Batch) solveAll() {
	switch {
	case b.options.Sides == SimulatedOnly:
	case b.options.ShareCaps:
		b.replacePairings(b.solveTogether(b.pairings))
	default:
		for _, p := range b.pairings {
			b.solve(p)
		}
	}
}

func (b *Batch) solve(p *Pairing) {
	if p.Solution != nil || p.solveErr != nil {
		return
	}
	budget := b.newBudget()
	defer b.watchStates(p.Name(), budget)()
	solution, err := p.Game.Instance.Solve(budget, p.Request)
	if err != nil {
		p.solveErr = WithRemedy(err)
		return
	}
	p.Solution = &solution
	p.rangeErr = cmp.Or(p.rangeErr, p.checkSolvedRanges())
}

// finish tests each pairing that has both sides, and evaluates the questions.
func (b *Batch) finish() error {
	for _, p := range b.pairings {
		if p.Solution != nil && p.Tally != nil && p.Tally.Trials > 0 {
			if err := p.test(b.testAlpha()); err != nil {
				return err
			}
		}
	}
	for _, a := range b.answers {
		a.Settled = nil // which frees what it holds
		if a.Err == nil && b.ctx.Err() == nil {
			a.finish()
		}
	}
	for _, a := range b.asked {
		if a.Err == nil && a.against != nil && b.ctx.Err() == nil {
			a.compareAgainst()
		}
	}
	return b.ctx.Err()
}

// testAlpha is each agreement test's part of the batch's alpha. The tests share
// one half, and the intervals the rest.
func (b *Batch) testAlpha() float64 {
	return (b.options.Alpha - b.options.OrderAlpha()) / 2 / float64(len(b.pairings))
}

func (b *Batch) intervalAlpha() float64 {
	intervals := b.intervals
	if b.options.Sides == Both {
		intervals *= 2
	}
	return (b.options.Alpha - b.options.OrderAlpha()) / float64(intervals)
}
