package query

import (
	"fmt"
	"slices"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/solvers"
)

func (a *Answer) plan() error {
	if a.Ask == nil {
		return a.planDistribution()
	}
	_, err := a.evalIn(world{value: func(t *ask.Term, _ *term) (interval.Number, error) {
		planned := a.batch.terms[a.keyOf(t)]
		// A survey also notes the terms and quantities within, which each answer must have.
		if planned == nil || !t.IsClosed() {
			survey, err := t.Survey(a.Game.Instance.Measure)
			if err != nil {
				return interval.Number{}, err
			}
			if planned == nil {
				planned = a.newTerm(t, survey)
			}
		}
		a.terms = append(a.terms, planned)
		a.restOn(planned.pairing)
		return planned.Range, nil
	}})
	slices.SortFunc(a.terms, byNumber)
	return err
}

// A valuer gives each P and E of an ask a value.
type valuer func(*ask.Term, *term) (interval.Number, error)

// A world evaluates an answer's ask, with one way of valuing its terms.
type world struct {
	answer   *Answer
	budget   *exact.Budget
	value    valuer
	isSecond bool // whether quantities have the second method's values
}

func (a *Answer) evalIn(w world) (ask.Value, error) {
	w.answer, w.budget = a, a.batch.newBudget()
	return a.Ask.Eval(w.budget, w)
}

// evalPlanned is for after planning, when every term is known.
func (a *Answer) evalPlanned(value valuer) (ask.Value, error) {
	return a.evalIn(world{value: plannedOnly(value)})
}

// plannedOnly passes on only the terms that have a distribution behind them.
func plannedOnly(value valuer) valuer {
	return func(t *ask.Term, planned *term) (interval.Number, error) {
		switch {
		case planned == nil:
			return interval.Number{}, fmt.Errorf("which %v is wanted must not depend on a measure, a P or an E", t)
		case planned.pairing == nil:
			score, err := t.Scorer(nil)(nil)
			if err == nil && score.Counted == ask.False {
				err = t.Impossible()
			}
			if t.IsVariance() {
				score.Value = interval.Int(0)
			}
			return score.Value, err
		}
		return value(t, planned)
	}
}

func (w world) Term(t *ask.Term) (interval.Number, error) { return w.value(t, w.answer.planned(t)) }

func (w world) IsEndless(name string) bool {
	measure, err := w.answer.Game.Instance.Measure(solvers.Call{Name: name})
	return err == nil && measure.Endless
}

func (w world) Quantity(call solvers.Call) (solvers.Value, error) {
	quantity := w.answer.quantity(w.budget, call)
	if w.isSecond && quantity.recounted != nil {
		return *quantity.recounted, quantity.err
	}
	return quantity.Result.Value, quantity.err
}

func (a *Answer) finish() {
	sides := a.batch.options.Sides
	var unsimulated error
	for _, p := range a.Pairings {
		if p.solveErr != nil && a.Missing == nil && a.Err == nil {
			a.fail(p.solveErr)
		}
		if p.simulateErr != nil {
			unsimulated = p.simulateErr
		}
		a.object(p.SourceObjection)
		if p.disagrees() {
			a.Objections = append(a.Objections, p.Describe())
		} else if a.Err == nil {
			a.Err = p.rangeErr
		}
	}
	switch {
	case a.Err != nil:
		return
	case unsimulated != nil && a.Game.Problem.IsModel() && sides != SimulatedOnly:
		a.Err = unsimulated
		return
	case unsimulated != nil && a.PastLimit():
		a.Err = fmt.Errorf("neither side can answer: %w; and the simulation is %w", a.Missing, unsimulated)
		return
	case unsimulated != nil && (sides == SimulatedOnly || !isLimit(unsimulated)):
		a.Err = fmt.Errorf("cannot simulate: %w", unsimulated)
		return
	case a.Ask == nil:
		a.finishDistribution()
		return
	}
	if sides != SimulatedOnly && a.Missing == nil {
		a.finishExact()
	}
	if a.Err == nil && unsimulated == nil && (sides == SimulatedOnly || sides == Both && a.HasChance()) {
		a.finishSimulated()
	}
	if a.Err == nil && sides == Both {
		a.reviewQuantities(QuickStates)
	}
}

func (a *Answer) finishExact() {
	value, err := a.evalPlanned(exactMean)
	if err != nil {
		a.fail(err)
		return
	}
	a.Exact = &value
}

func (a *Answer) finishSimulated() {
	bounds, err := a.simulatedBounds()
	if err != nil {
		if a.Missing == nil || !isLimit(err) && !isNoValue(err) {
			a.Err = err
		}
		return
	}
	a.Simulated = &Simulated{Bounds: bounds, Trials: a.fewestTrials()}
	for _, planned := range a.terms {
		if planned.exact != nil && !planned.exact.Meets(planned.bounds) && len(a.Objections) == 0 {
			a.Objections = append(a.Objections, "the exact value lies outside the simulated interval")
		}
	}
}

// Estimate is the value on the counts as they are, for an answer that was simulated.
// It is of unknown kind, or an unbounded number, when they give none.
func (a *Answer) Estimate() ask.Value {
	// Counts can divide by zero where the true chances do not.
	value, _ := a.evalPlanned(estimate)
	if value.Kind == ask.UnknownKind && a.Simulated.Bounds.Kind == ask.NumberKind {
		value.Kind = ask.NumberKind
	}
	return value
}

func (a *Answer) simulatedBounds() (ask.Value, error) {
	alpha := a.batch.intervalAlpha()
	return a.evalPlanned(func(t *ask.Term, planned *term) (interval.Number, error) {
		err := planned.bound(t, alpha*planned.pairing.alphaPart)
		if err != nil && len(a.Objections) > 0 {
			// The outcome without a score is one that should not have come up.
			return planned.Range, nil
		}
		return planned.bounds, err
	})
}

func (a *Answer) fewestTrials() (trials uint64) {
	for i, p := range a.Pairings {
		if i == 0 || p.Tally.Trials < trials {
			trials = p.Tally.Trials
		}
	}
	return trials
}
