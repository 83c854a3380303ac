package judge

import (
	"math"

	"github.com/bothways-go/bothways/harness/internal/claims"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/decimal"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/internal/words"
)

// widestConsistent is how many times as wide as the source's interval ours may be, to vouch for its figure.
const widestConsistent = 3

var unsettled = ruling{claims.Undecided, "does not rule the figure out"}

// onBounds rules on simulated intervals alone.
func (h hearing) onBounds(basis query.Basis) (ruling, error) {
	bounds := h.answer.Simulated.Bounds
	if matches(h.figure, bounds, false) == ask.True {
		return ruling{claims.Correct, "every value in our simulated interval rounds to the figure"}, nil
	}
	scatter, isExcluded, err := h.excludes(basis, bounds)
	switch {
	case err != nil:
		return ruling{}, err
	case isExcluded:
		return ruling{claims.Wrong, "our simulation rules the figure out"}, nil
	case !h.IsSimulated() && matches(h.figure, bounds, true) == ask.True && matches(h.figure, bounds, false) == ask.False:
		return ruling{claims.Truncated, "every value in our simulated interval, cut short, gives the figure"}, nil
	case h.Trials > 0 && scatter.Narrow.Kind == ask.NumberKind && h.isExpected(bounds.Number, scatter.Narrow.Number):
		return ruling{claims.Consistent, "our simulation and one of " + words.Count(h.Trials, "trial") + " do not conflict"}, nil
	}
	return unsettled, nil
}

// excludes reports whether no value within bounds could have led the source to its figure.
func (h hearing) excludes(basis query.Basis, bounds ask.Value) (scatter query.Scatter, isExcluded bool, err error) {
	scatter.Wide = bounds
	if h.Trials > 0 {
		scatter, err = basis.Scatter(h.source())
	}
	return scatter, err == nil && !h.TrialsUnknown && matches(h.figure, scatter.Wide, true) == ask.False, err
}

// isExpected reports whether our interval is sharp enough to vouch for the figure, and
// the source's usual scatter reaches that from some value in it.
func (h hearing) isExpected(ours, usual interval.Number) bool {
	if !ours.IsBounded() || !usual.IsBounded() || width(ours) > widestConsistent*width(usual) {
		return false
	}
	reach := usual.Add(ours.Sub(interval.Point(ours.Middle())))
	return matches(h.figure, ask.NumberValue(reach), true) != ask.False
}

func width(n interval.Number) float64 {
	low, high := n.Floats()
	return high - low
}

func (h hearing) settledDigits(bounds ask.Value) string {
	page := h.figure.OnPage(bounds.Number)
	if bounds.Kind != ask.NumberKind || !page.IsBounded() {
		return "settles no digit"
	}
	digits := decimal.Settled(page, h.figure.Digits()+1)
	if digits == 0 {
		return "settles no digit"
	}
	return "settles " + words.Count(digits, "significant digit")
}

// isSettled reports whether further trials could not change the verdict.
func (h hearing) isSettled(soFar *query.Answer) bool {
	if soFar.Simulated == nil {
		return true
	}
	bounds, estimate := soFar.Simulated.Bounds, soFar.Estimate()
	var err error
	h.answer = soFar
	h.figure, err = fit(h.Printed, bounds)
	if err != nil || h.TrialsUnknown && matches(h.figure, bounds, false) == ask.False {
		return true
	}
	r, err := h.onBounds(soFar.SimulatedBasis())
	if err != nil || r.verdict != claims.Undecided {
		return true
	}
	if bounds.Kind != ask.NumberKind || !math.IsInf(width(bounds.Number), 0) || !soFar.HasEndlessRange() {
		return false
	}
	// A mean without a bound has no interval on that side, so only its other end can ever close in.
	closest := bounds
	if bounds.Number.Low != nil {
		closest.Number.Low = estimate.Number.Low
	}
	if bounds.Number.High != nil {
		closest.Number.High = estimate.Number.High
	}
	return h.Trials > 0 || matches(h.figure, closest, true) == ask.Maybe
}
