package judge

import (
	"fmt"
	"strings"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/harness/internal/claims"
	"github.com/bothways-go/bothways/harness/internal/claims/printed"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/decimal"
	"github.com/bothways-go/bothways/internal/words"
)

// decide gives a first verdict. Before it lets one stand that does not hold, it
// tries more digits, other readings, other optimal policies and a second method.
func (h hearing) decide() (Judgment, error) {
	j := Judgment{Claim: h.Claim, Answer: h.answer, level: h.level}
	if h.answer.Err != nil {
		return j, h.answer.Err
	}
	r, err := j.rule()
	for _, digits := range []int{18, exact.MostDigits, exact.MostDigits + 1} {
		if err == nil && r == straddles {
			h.answer.Refine(digits)
			r, err = j.rule()
		}
	}
	if err == nil && r.verdict == claims.Wrong && len(h.answer.Objections) == 0 {
		r, err = j.tryRivals(r)
	}
	if r.verdict == claims.Wrong && h.Trials > 0 && (h.answer.Missing == nil || h.answer.PastLimit()) && h.answer.HasOptimalMean() {
		r = ruling{claims.Undecided, "a simulation scatters round the best value; to allow for that, ask for the P or E of what is aimed at"}
	}
	isSimulatedAlone := h.answer.PastLimit() && h.answer.Simulated != nil
	if err == nil && (r.verdict == claims.Wrong && h.answer.Exact != nil || r.verdict != claims.Undecided && isSimulatedAlone) {
		r, err = j.hearing().tryTies(r)
	}
	if err == nil && !r.verdict.Holds() {
		h.answer.Corroborate(query.ThoroughStates)
	}
	j.Verdict, j.Reason = r.verdict, r.reason
	return j, err
}

func (j *Judgment) hearing() hearing { return hearing{j.Claim, j.Answer, j.Printed, j.level} }

// rule also checks that the figure is of the ask's kind, and settles what only
// that can: whether two numbers are a range, and whether 0 means never.
func (j *Judgment) rule() (r ruling, err error) {
	value := j.Answer.Exact
	if value == nil && j.Answer.Simulated != nil {
		value = &j.Answer.Simulated.Bounds
	}
	if value != nil {
		j.Printed, err = fit(j.Printed, *value)
	}
	if err != nil || len(j.Answer.Objections) > 0 {
		return ruling{verdict: claims.Undecided}, j.PrintedPos.Locate(err)
	}
	return j.hearing().rule()
}

// tryRivals refuses a figure that is wrong as it is usually read, but right if read another way.
func (j *Judgment) tryRivals(usual ruling) (ruling, error) {
	for _, rival := range j.Printed.Rivals {
		h := j.hearing()
		h.figure = rival.Figure
		r, err := h.rule()
		switch {
		case err != nil:
			return r, err
		case r.verdict == claims.Wrong || r.verdict == claims.Undecided && j.Answer.Exact == nil && j.Answer.Simulated == nil:
		case rival.IsAsGood:
			j.Printed = rival.Figure
			return r, nil
		default:
			return r, j.PrintedPos.Errorf("the figure %s could be %s, and is wrong only as the first", words.Quote(j.Printed.Text), rival.Readings)
		}
	}
	return usual, nil
}

// tryTies withdraws an accusation that holds only for the optimal policy that we happened
// to pick, and any verdict on a simulation whose policy may not be optimal.
func (h hearing) tryTies(r ruling) (ruling, error) {
	tie, err := h.answer.Tie(h.Trials > 0)
	switch {
	case err != nil:
		return r, err
	case tie.Unsearched != nil && h.answer.Exact == nil:
		return ruling{claims.Undecided, "our simulation may not stand for optimal play: " + tie.Unsearched.Error()}, nil
	case tie.Where == "" || r.verdict != claims.Wrong:
		return r, nil
	}
	span, err := tie.Value()
	if err != nil {
		return r, err
	}
	_, isExcluded, err := h.excludes(tie.Basis, span)
	if err != nil || isExcluded {
		return r, err
	}
	reason := "optimal policies tie at " + tie.Where + ", and the value may depend on which is played"
	if span.Kind == ask.NumberKind && span.Number.IsPoint() {
		reason = "optimal policies tie at " + tie.Where + ", and how far a simulation scatters may depend on which is played"
	} else if span.Kind == ask.NumberKind {
		low, high := decimal.Ends(span.Number)
		reason += fmt.Sprintf(", within %s to %s", low, high)
	}
	return ruling{claims.Undecided, reason}, nil
}

// conclude comes after every first verdict, as a second method that one claim has
// called for speaks for or against all that rest on the same work.
func (j *Judgment) conclude() {
	j.Answer.Corroborate(0)
	if len(j.Answer.Objections) > 0 {
		j.Verdict, j.Reason = claims.Undecided, "our own two sides disagree: "+strings.Join(j.Answer.Objections, "; ")
	}
	j.Evidence = j.evidence()
	if j.Printed.Kind == ask.NumberKind && (j.Answer.Exact != nil || j.Answer.Simulated != nil) {
		j.Passing = new(j.Printed.Right)
	}
	if j.Printed.Kind == ask.NumberKind && j.Answer.Exact != nil && j.Printed.Cutting != printed.NoCut {
		j.Digits = new(j.Printed.RightDigits(j.Answer.Exact.Number))
	}
}

func (j *Judgment) evidence() query.Evidence {
	a, h := j.Answer, j.hearing()
	alone := a.Evidence()
	switch {
	case len(a.Objections) > 0 || a.Exact == nil:
		return alone
	case alone == query.SecondMethod && h.secondAgrees(j.Verdict):
		return alone
	case h.simulationAgrees(j.Verdict):
		return query.Simulation
	case alone == query.SecondMethod:
		return query.Partial
	}
	return alone
}

func (h hearing) secondAgrees(verdict claims.Verdict) bool {
	basis, _ := h.answer.SecondBasis()
	value, err := basis.Value()
	if err != nil {
		return false
	}
	if ask.Equal(value, *h.answer.Exact) == ask.True {
		return true
	}
	r, err := h.onValue(basis, value)
	return err == nil && r != straddles && r.verdict == verdict
}

func (h hearing) simulationAgrees(verdict claims.Verdict) bool {
	a := h.answer
	if a.Simulated == nil || !a.HasChance() || !a.QuantitiesProved() || verdict == claims.Undecided {
		return false
	}
	// Where no trial met a condition, the interval is only the measure's range.
	if a.Untested() && a.Simulated.Bounds.Kind == ask.NumberKind && !a.Estimate().Number.IsBounded() {
		return false
	}
	r, err := h.onBounds(a.SimulatedBasis())
	return err == nil && r.verdict == verdict
}
