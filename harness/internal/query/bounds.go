package query

import (
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

// A sample is a term's scores in a tally, with what the rules say about them.
type sample struct {
	scores  histogram
	tally   *simulate.Tally[solvers.Outcome]
	within  interval.Number
	isShare bool
	// known has the bounds that were found on this tally, as many rows of a table have the same hits. It may be nil.
	known map[shareKey]interval.Number
}

type shareKey struct {
	hits, trials uint64
	alpha        float64
}

// confidenceBounds returns an interval that misses the term's true value with a
// probability of at most alpha.
func (planned *term) confidenceBounds(t *ask.Term, scores histogram, alpha float64) interval.Number {
	if planned.summary != nil {
		return planned.summary.bounds(planned.Survey, alpha)
	}
	if planned.pairing.shares == nil {
		planned.pairing.shares = map[shareKey]interval.Number{}
	}
	s := sample{scores: scores, known: planned.pairing.shares, tally: planned.pairing.Tally, within: planned.Scores, isShare: planned.IsShare}
	if !t.IsVariance() {
		return s.termBounds(t, alpha)
	}
	// Every bound here grows with the scores, so it holds for scores that are intervals.
	mean := s.termBounds(t, alpha/2)
	s.scores, s.within = scores.deviations(mean), square(s.within.Sub(s.within))
	return s.termBounds(t, alpha/2).Within(planned.Range)
}

func (s sample) termBounds(t *ask.Term, alpha float64) interval.Number {
	scores := s.scores
	if !t.HasCondition() {
		return s.bounds(alpha)
	}
	if scores.weight(ask.Maybe).Sign() > 0 || !s.within.IsBounded() {
		return s.within
	}
	// One outcome per unbiased trial: those that meet the condition are a sample of their own.
	if s.tally.BagSize() == 1 && s.tally.Bias == 0 {
		return s.bounds(alpha)
	}
	given := sample{scores: scores.unconditioned(one), tally: s.tally, within: interval.Unit(), isShare: true}
	chance := given.bounds(alpha / 2)
	if s.tally.BagSize() == 1 {
		return s.widen(s.unbiasedBounds(alpha/2), interval.Between(0, s.tally.Bias).Div(chance.Sub(interval.Between(0, s.tally.Bias))))
	}
	// Outcomes within a bag depend on each other, so bound the two parts of the ratio.
	floor := interval.Point(s.within.Low)
	above := sample{
		scores: scores.unconditioned(func(x interval.Number) interval.Number { return x.Sub(floor) }),
		tally:  s.tally, within: s.within.Sub(floor),
	}
	return floor.Add(above.bounds(alpha / 2).Div(chance)).Within(s.within)
}

func (s sample) bounds(alpha float64) interval.Number {
	return s.widen(s.unbiasedBounds(alpha), interval.Between(0, s.tally.Bias))
}

// widen allows for a bias, given as a total variation distance.
func (s sample) widen(bounds, bias interval.Number) interval.Number {
	shift := bias.Mul(s.within.Sub(s.within))
	return bounds.Add(shift).Within(s.within)
}

func (s sample) unbiasedBounds(alpha float64) interval.Number {
	counted, mean := s.scores.weight(ask.True), s.scores.mean(identity)
	if counted.Sign() == 0 || !mean.IsBounded() {
		return s.within
	}
	trials := counted.Uint64() / s.tally.BagSize()
	if (s.within.Low == nil) != (s.within.High == nil) {
		return s.oneSidedBounds(alpha)
	}
	if s.isShare && s.tally.BagSize() == 1 {
		return s.shareBounds(mean.Mul(interval.Whole(counted)), trials, alpha)
	}
	var within simulate.Interval
	within.Low, within.High = s.within.Floats()
	var lows, highs []simulate.Bin
	for _, b := range s.scores.bins {
		if b.Counted == ask.True {
			low, high := b.Value.Within(s.within).Floats()
			weight := float64(b.weight.Uint64()) / float64(s.tally.BagSize())
			lows, highs = append(lows, simulate.Bin{Value: low, Trials: weight}), append(highs, simulate.Bin{Value: high, Trials: weight})
		}
	}
	bounds := simulate.BettingBounds(lows, within, alpha)
	if !mean.IsPoint() {
		bounds.High = simulate.BettingBounds(highs, within, alpha).High
	}
	return interval.Between(bounds.Low, bounds.High)
}

func (s sample) shareBounds(hits interval.Number, trials uint64, alpha float64) interval.Number {
	if s.known == nil || !hits.IsPoint() {
		return shareBounds(hits, trials, alpha)
	}
	key := shareKey{hits.Low.Num().Uint64(), trials, alpha}
	if _, isKnown := s.known[key]; !isKnown {
		s.known[key] = shareBounds(hits, trials, alpha)
	}
	return s.known[key]
}

func shareBounds(hits interval.Number, trials uint64, alpha float64) interval.Number {
	bounds := simulate.ShareBounds(hits.Low.Num().Uint64(), trials, alpha)
	if !hits.IsPoint() {
		bounds.High = simulate.ShareBounds(hits.High.Num().Uint64(), trials, alpha).High
	}
	return interval.Between(bounds.Low, bounds.High)
}
