package query

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bothways-go/bothways/harness/internal/query/ask"
)

// isPreciseEnough reports whether the answer needs no more trials, or can have no use for them.
func (a *Answer) isPreciseEnough() bool {
	if a.width() <= a.batch.options.Precision {
		return true
	}
	a.Err = a.hopeless()
	return a.Err != nil
}

// UnmetPrecision returns the width of an interval that the run left wider than was asked.
func (a *Answer) UnmetPrecision() (width float64, isUnmet bool) {
	if a.batch.options.Precision == 0 || a.Simulated == nil || !a.HasChance() || len(a.Objections) > 0 {
		return 0, false
	}
	width = a.width()
	return width, width > a.batch.options.Precision
}

// width returns that of the answer's widest simulated interval. For a truth
// value, which may never be decided, it goes by the P and E within.
func (a *Answer) width() (widest float64) {
	var widen func(ask.Value)
	widen = func(v ask.Value) {
		switch {
		case v.Kind == ask.NumberKind:
			low, high := v.Number.Floats()
			widest = max(widest, high-low)
		case v.Kind == ask.ListKind && v.HasFixedLength():
			for _, item := range v.Items {
				widen(item)
			}
		default:
			for _, planned := range a.terms {
				if planned.pairing != nil {
					widen(ask.NumberValue(planned.bounds))
				}
			}
		}
	}
	if a.Ask == nil {
		for _, row := range a.Pairings[0].rows(a.batch.intervalAlpha()) {
			widen(ask.NumberValue(row.Bounds))
		}
	} else if bounds, err := a.simulatedBounds(); err == nil {
		widen(bounds)
	}
	return widest
}

// hopeless refuses a precision that a run without another end would never reach.
func (a *Answer) hopeless() error {
	options := a.batch.options
	if options.Time > 0 || options.Trials > 0 {
		return nil
	}
	const advice = "add --trials or --time to end the run"
	if a.HasEndlessRange() {
		return errors.New("--precision cannot be reached: the mean of a value without bounds has no sound interval; " + advice)
	}
	// By then an interval narrows as the root of the trials, or for an event not yet seen, in proportion.
	const settled = 100_000_000
	trials, shrink := float64(a.fewestTrials()), a.width()/options.Precision
	if trials >= settled && trials*shrink*min(shrink, max(1, a.width()*trials/1000)) > mostTrials {
		return fmt.Errorf("--precision %g would take more than the fixed limit of %g trials; %s", options.Precision, mostTrials, advice)
	}
	return nil
}

// HasEndlessRange reports whether the ask has the mean of a value without bounds, which no sample can pin down.
func (a *Answer) HasEndlessRange() bool {
	return slices.ContainsFunc(a.terms, func(planned *term) bool { return !planned.Range.IsBounded() })
}
