package query

import (
	"fmt"
	"iter"
	"maps"
	"math"

	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

// Bounds and caps rest on the measures' declared ranges, so this file holds both
// sides to them. It looks at each distinct outcome, and never at each trial.

// CheckRanges returns an error if a trial gave a measure a value outside its declared range.
func (p *Pairing) CheckRanges(tally simulate.Tally[solvers.Outcome]) error {
	return p.checkRanges("a trial", maps.Keys(tally.Counts))
}

// checkSolvedRanges leaves out models, whose engines check them, and a tail, which is recorded at its start.
func (p *Pairing) checkSolvedRanges() error {
	if p.Game.Problem.IsModel() || p.Solution.Tail != nil {
		return nil
	}
	return p.checkRanges("the exact side", func(yield func(solvers.Outcome) bool) {
		for o, weight := range p.Solution.Dist.All() {
			if weight.Sign() > 0 && !yield(o) {
				return
			}
		}
	})
}

// checkRanges names the least value at fault of the first measure that has one, whatever the outcomes' order.
func (p *Pairing) checkRanges(source string, outcomes iter.Seq[solvers.Outcome]) error {
	at, least := len(p.uses), int64(0)
	for o := range outcomes {
		values := o.Values()
		for i, value := range values[:min(len(values), len(p.uses))] {
			measure, field := p.uses[i].Measure, p.Request.Layout[i]
			isOutside := (value < measure.Low || value > measure.High) && !(field.Capped && value == field.High)
			if isOutside && (i < at || i == at && value < least) {
				at, least = i, value
			}
		}
	}
	if at == len(p.uses) {
		return nil
	}
	measure := p.uses[at].Measure
	low, high := p.written(at, measure.Low), p.written(at, measure.High)
	declared := low + " to " + high
	if measure.Low == math.MinInt64 {
		declared = "at most " + high
	} else if measure.High == math.MaxInt64 {
		declared = "at least " + low
	}
	return fmt.Errorf("%s gave the measure %v the value %s, outside its declared range of %s", source, p.Request.Measures[at], p.written(at, least), declared)
}
