// Package agree tests a simulated tally against an exact distribution.
//
// The test has three parts. An outcome that the distribution calls impossible
// is a disagreement at once. Each possible outcome's count is tested against its
// own chance, which catches one outcome far off. The shape as a whole is tested
// by a likelihood ratio, which catches many outcomes a little off. Together they
// call a correct pair a disagreement with a probability of at most alpha, at
// every sample size.
package agree

import (
	"errors"
	"fmt"
	"math"

	"github.com/dustin/go-humanize"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/simulate"
)

// DefaultAlpha is a false-alarm rate low enough for tests that run on every commit.
const DefaultAlpha = 1e-6

// Power is the least probability with which an error that a [Report] calls
// detectable would have been caught.
const Power = 0.99

// How alpha is split. Outcomes that are seldom due can be very many, so they
// share a part of their own and cannot blunt the test of the common ones.
const (
	commonPart = 0.75
	rarePart   = 0.1
	shapePart  = 0.15
	commonDue  = 25
)

// Options tune [Test].
type Options[O comparable] struct {
	// Alpha bounds the chance of a false alarm; zero means [DefaultAlpha].
	Alpha float64
	// ShareVariance, for trials that are bags of outcomes, bounds from above the
	// variance of an outcome's share of one bag. Without it the test stays
	// sound, but sees no more than if each bag held one outcome.
	ShareVariance func(O) float64
}

// A Finding is the result of the test.
type Finding int

// The findings, of which all but the first are disagreements.
const (
	Agreement         Finding = iota
	ImpossibleOutcome         // one was seen that has no chance
	OutcomeOff                // one outcome's count is too far from its due
	ShapeOff                  // the counts together are
)

// A Report is what [Test] found.
type Report[O comparable] struct {
	Finding Finding
	Trials  uint64
	// Worst is the outcome whose count is least likely.
	Worst Deviation[O]
	// Sensitivity is what the test could have seen.
	Sensitivity Sensitivity[O]
	// IsTooClose says that independent trials come this near to their dues less than once in a million. It is no disagreement.
	IsTooClose bool
}

// A Deviation compares an outcome's count with its expectation.
type Deviation[O comparable] struct {
	Outcome  O
	Expected float64
	Seen     uint64
}

// Agrees reports whether the tally passed.
func (r Report[O]) Agrees() bool { return r.Finding == Agreement }

// String describes the report in a sentence.
func (r Report[O]) String() string {
	return r.Describe(func(outcome O) string { return fmt.Sprintf("outcome %v", outcome) })
}

// Describe is [Report.String] with the caller's names for outcomes.
func (r Report[O]) Describe(name func(O) string) string {
	trials := words.Count(r.Trials, "trial")
	if r.Agrees() {
		if r.Sensitivity.Absolute >= 1 {
			return fmt.Sprintf("no disagreement, but with only %s no error is sure to be caught", trials)
		}
		return fmt.Sprintf("%s agree; an error of %s in any one outcome's chance would have been caught", trials, words.RoundUp(r.Sensitivity.Absolute))
	}
	worst, seen := name(r.Worst.Outcome), humanize.Comma(int64(r.Worst.Seen))
	if r.Finding == ImpossibleOutcome {
		return fmt.Sprintf("%s is impossible: expected 0, seen %s in %s", worst, seen, trials)
	}
	counts := fmt.Sprintf("expected %s, seen %s in %s", words.Amount(r.Worst.Expected), seen, trials)
	if r.Finding == ShapeOff {
		return fmt.Sprintf("the distribution as a whole is off, most of all %s: %s", worst, counts)
	}
	return fmt.Sprintf("%s is off: %s", worst, counts)
}

// Test compares a tally with the distribution that it should follow. The number
// of trials must not have been chosen by looking at their outcomes.
func Test[O comparable](dist exact.Dist[O], tally simulate.Tally[O], options Options[O]) (Report[O], error) {
	alpha, err := checkAlpha(options.Alpha)
	if err != nil {
		return Report[O]{}, err
	}
	if err := checkTally(tally); err != nil {
		return Report[O]{}, err
	}
	if dist.Len() == 0 {
		return Report[O]{}, errors.New("the distribution has no outcomes")
	}
	cells := newCells(dist, tally.Bias)
	if tally.BagSize() > 1 && options.ShareVariance != nil {
		for i := range cells {
			cells[i].variance = min(cells[i].variance, options.ShareVariance(cells[i].outcome)+2*tally.Bias)
		}
	}
	assignLevels(cells, tally.Trials, alpha)

	report := Report[O]{Trials: tally.Trials, Sensitivity: sensitivity(cells, tally.Trials), IsTooClose: isTooClose(cells, tally)}
	if worst, found := worstImpossible(dist, tally); found {
		report.Finding, report.Worst = ImpossibleOutcome, worst
		return report, nil
	}
	var rejected bool
	report.Worst, rejected = worstCell(cells, tally)
	switch {
	case rejected:
		report.Finding = OutcomeOff
	case logEvidence(cells, tally) >= -math.Log(alpha*shapePart):
		report.Finding = ShapeOff
	}
	return report, nil
}

func checkAlpha(alpha float64) (float64, error) {
	if alpha == 0 {
		return DefaultAlpha, nil
	}
	if !(alpha > 0 && alpha < 1) {
		return 0, fmt.Errorf("alpha must lie between 0 and 1, but is %v", alpha)
	}
	return alpha, nil
}

func checkTally[O comparable](tally simulate.Tally[O]) error {
	if tally.Trials == 0 {
		return errors.New("the tally has no trials, and so can confirm nothing")
	}
	var counted uint64
	for _, count := range tally.Counts {
		counted += count
	}
	if due := tally.Trials * tally.BagSize(); counted != due {
		return fmt.Errorf("the tally holds %d outcomes, but its trials make %d", counted, due)
	}
	return nil
}

func worstImpossible[O comparable](dist exact.Dist[O], tally simulate.Tally[O]) (worst Deviation[O], found bool) {
	for outcome, count := range tally.Counts {
		if count == 0 || count < worst.Seen || dist.Possible(outcome) {
			continue
		}
		// A tie is settled by name, so that the report does not follow the map's order.
		if count > worst.Seen || fmt.Sprint(outcome) < fmt.Sprint(worst.Outcome) {
			worst = Deviation[O]{Outcome: outcome, Seen: count}
		}
	}
	return worst, worst.Seen > 0
}
