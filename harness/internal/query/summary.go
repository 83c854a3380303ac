package query

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/simulate"
)

// This file bounds the memory of a simulation whose measures have very many values.

const (
	// mostCounts is the number of distinct outcomes past which only sums are kept.
	mostCounts = 1 << 17
	// outcomeBytes is what a distinct outcome costs, from its count to its row in a report.
	outcomeBytes = 1000
)

// A summary holds the sums of a term's scores, in place of their counts.
type summary struct {
	counted      uint64
	sum, squares interval.Number
}

// nextPause returns the number of trials at which to look at the tally's size.
func (p *Pairing) nextPause(goal uint64) uint64 {
	if p.Solution != nil || p.cells() <= mostCounts {
		return goal
	}
	// Twice the trials have about twice the distinct outcomes, at most.
	more := uint64(mostCounts)
	if len(p.Tally.Counts) < mostCounts && !p.isSummarized {
		more = max(more, p.Tally.Trials)
	}
	return min(goal, p.wholeBlocks(p.Tally.Trials+more))
}

// compact turns counts into sums if they have grown too many. Where an answer
// needs the counts, it fails once they are past the limit on memory.
func (b *Batch) compact(p *Pairing) error {
	if p.Solution != nil || len(p.Tally.Counts) <= mostCounts && !p.isSummarized {
		return nil
	}
	if p.Tally.BagSize() > 1 || p.Tally.Bias > 0 || slices.ContainsFunc(p.answers, (*Answer).needsCounts) {
		if err := b.newBudget().Foresee(0, outcomeBytes*float64(len(p.Tally.Counts))); err != nil {
			return fmt.Errorf("the counts of %s have so many values that they are %w", p.Name(), err)
		}
		return nil
	}
	summarized := map[*term]error{} // as answers share terms
	for _, a := range p.answers {
		_, err := a.evalPlanned(func(t *ask.Term, planned *term) (interval.Number, error) {
			if _, isDone := summarized[planned]; !isDone && planned.pairing == p {
				summarized[planned] = planned.summarize(t)
			}
			return planned.Range, summarized[planned]
		})
		if err != nil && a.Err == nil {
			a.Err = err
		}
	}
	p.isSummarized = true
	clear(p.Tally.Counts)
	return b.ctx.Err()
}

func (a *Answer) needsCounts() bool {
	return a.Ask == nil || a.isCompared || slices.ContainsFunc(a.terms, func(planned *term) bool { return planned.needsCounts })
}

func (planned *term) summarize(t *ask.Term) error {
	if planned.summary == nil {
		planned.summary = &summary{sum: interval.Int(0), squares: interval.Int(0)}
	}
	s, scorer := planned.summary, t.Scorer(planned.Uses)
	for o, count := range planned.pairing.counts() {
		score, err := scorer(o.Values())
		if err != nil {
			return err
		}
		if score.Counted == ask.Maybe {
			s.sum = interval.Number{}
		}
		if score.Counted != ask.False {
			weighted := score.Value.Mul(interval.Whole(count))
			s.counted += count.Uint64()
			s.sum, s.squares = shortened(s.sum.Add(weighted)), shortened(s.squares.Add(weighted.Mul(score.Value)))
		}
	}
	return nil
}

// shortened rounds a long sum outward, so that adding to it takes constant time.
func shortened(n interval.Number) interval.Number {
	const longest, kept = 2048, 192
	if n.Bits() <= longest || !n.IsBounded() {
		return n
	}
	low, _ := new(big.Float).SetPrec(kept).SetMode(big.ToNegativeInf).SetRat(n.Low).Rat(nil)
	high, _ := new(big.Float).SetPrec(kept).SetMode(big.ToPositiveInf).SetRat(n.High).Rat(nil)
	return interval.Number{Low: low, High: high}
}

func (s *summary) mean(sum interval.Number) interval.Number {
	if s.counted == 0 {
		return interval.Number{}
	}
	return sum.Div(interval.Whole(new(big.Int).SetUint64(s.counted)))
}

func (s *summary) variance() interval.Number { return s.mean(s.squares).Sub(square(s.mean(s.sum))) }

func (s *summary) bounds(survey ask.Survey, alpha float64) interval.Number {
	mean := s.mean(s.sum)
	if !mean.IsBounded() {
		return survey.Range
	}
	if survey.IsShare {
		return shareBounds(s.sum, s.counted, alpha)
	}
	low := simulate.Sample{Trials: s.counted}
	low.Range.Low, low.Range.High = survey.Range.Floats()
	_, low.Variance = s.variance().Floats()
	high := low
	low.Mean, high.Mean = mean.Floats()
	return interval.Between(simulate.MeanBounds(low, alpha).Low, simulate.MeanBounds(high, alpha).High)
}
