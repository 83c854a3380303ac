package query

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/internal/outcome"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

// This file deals with measures that have no bound, such as a model's steps.

func momentsOf(tail *solvers.Tail, o solvers.Outcome) (moments exact.Moments, inTail bool) {
	if tail != nil {
		moments, inTail = tail.Moments[o]
	}
	return moments, inTail
}

// folded returns the tally with its tail recorded as the exact side records it.
func (p *Pairing) folded() simulate.Tally[solvers.Outcome] {
	tally := *p.Tally
	if p.Solution == nil || p.Solution.Tail == nil {
		return tally
	}
	tally.Counts = map[solvers.Outcome]uint64{}
	for o, count := range p.Tally.Counts {
		values, field := o.Values(), p.Request.Tail.Field
		values[field] = min(values[field], p.Solution.Tail.From)
		tally.Counts[outcome.Of(values...)] += count
	}
	return tally
}

// standsForMore reports whether the i-th measure's larger values are recorded as this one too.
func (p *Pairing) standsForMore(i int, value int64) bool {
	if p.Solution != nil && p.Solution.Tail != nil && i == p.Request.Tail.Field {
		return value == p.Solution.Tail.From
	}
	return p.Request.Layout[i].Capped && value == p.Request.Layout[i].High
}

// withoutReach is the scatter of a trial that can lie any distance from its mean,
// and is counted with some chance. Bernstein's bound needs that distance, so the
// narrow scatter is the least that it could give, and the wide one is Chebyshev's.
func (s spread) withoutReach(source Source, chance, leastVariance float64) landing {
	around := func(radius float64) interval.Number {
		if math.IsNaN(radius) {
			return interval.Number{}
		}
		return s.mean.Add(interval.Between(-radius, radius))
	}
	counted := float64(source.Trials) * chance
	radius := simulate.BernsteinRadius(counted, leastVariance, 0, source.Level/2)
	if chance < 1 {
		// The mean of 1/N, over a binomial N that is not 0, is below 2/counted.
		counted /= 2
	}
	return landing{around(radius), around(max(radius, math.Sqrt(s.variance/(counted*source.Level))))}
}

// scoreTail gives an outcome of the tail its mean score, and the variance that this hides. The
// score there is a + bx + cx², so its mean is the score at the mean of x, plus c times the variance.
func (planned *term) scoreTail(t *ask.Term, o solvers.Outcome, tail *solvers.Tail) (b bin, err error) {
	moments := tail.Moments[o]
	var at [4]ask.Score
	for i, value := range []interval.Number{moments.Mean, interval.Int(tail.From), interval.Int(tail.From + 1), interval.Int(tail.From + 2)} {
		at[i], err = t.ScoreAt(planned.Uses, o.Values(), planned.pairing.Request.Tail.Field, value)
		if err != nil || at[i].Counted == ask.False {
			return bin{Score: at[i]}, err
		}
	}
	b.Score = at[0]
	slope := at[2].Value.Sub(at[1].Value)
	if c := at[3].Value.Sub(at[2].Value).Sub(slope).Div(interval.Int(2)); planned.IsQuadratic() && !c.IsZero() {
		// The score's own variance would need the fourth moment.
		b.Value, b.variance = b.Value.Add(c.Mul(moments.Variance)), new(interval.Between(0, math.Inf(1)))
	} else if !slope.IsZero() {
		b.variance = new(square(slope).Mul(moments.Variance))
	}
	return b, nil
}

// testTail compares the mean of the values that the agreement test pools. Given
// their number they are independent and at least From, so Maurer's inequality for
// non-negative variables (2003) bounds how far below its due their mean can fall,
// and Cantelli's on either side.
func (p *Pairing) testTail(alpha float64) (objection string) {
	tail, field := p.Solution.Tail, p.Request.Tail.Field
	type seen struct{ count, sum float64 }
	pooled := map[solvers.Outcome]seen{}
	for o, count := range p.counts() {
		values := o.Values()
		value := values[field]
		values[field] = tail.From
		if value >= tail.From {
			key, n := outcome.Of(values...), float64(count.Uint64())
			pooled[key] = seen{pooled[key].count + n, pooled[key].sum + n*float64(value)}
		}
	}
	level := alpha / 2 / float64(len(tail.Moments))
	for _, o := range slices.Sorted(maps.Keys(pooled)) {
		moments, isPossible := tail.Moments[o]
		if !isPossible {
			continue
		}
		low, high := moments.Mean.Floats()
		_, variance := moments.Variance.Floats()
		n, mean, excess := pooled[o].count, pooled[o].sum/pooled[o].count, high-float64(tail.From)
		above := math.Sqrt(variance / (n * level))
		below := min(above, math.Sqrt(-2*math.Log(level)*(variance+excess*excess)/n))
		if roundoff := 1e-9 * (1 + math.Abs(mean)); mean+roundoff < low-below || mean-roundoff > high+above {
			unit := float64(max(1, p.uses[field].Measure.Denominator))
			return fmt.Sprintf("the mean of %v, given %s, is off: expected %.4g, seen %.4g in %s",
				p.Request.Measures[field], p.condition(o), low/unit, mean/unit, words.Count(uint64(n), "trial"))
		}
	}
	return ""
}

// pooledChance is that of the outcomes that the agreement test cannot tell apart.
func (p *Pairing) pooledChance() float64 {
	_, chance := p.Solution.Dist.P(func(o solvers.Outcome) bool {
		_, inTail := momentsOf(p.Solution.Tail, o)
		return inTail
	}).Floats()
	return chance
}

// oneSidedBounds bounds a mean whose range has one end. Clipping the scores can
// only move their mean towards that end, so each clip gives a bound on that side.
func (s sample) oneSidedBounds(alpha float64) interval.Number {
	const clips = 32
	bounds := s.within
	support, _ := s.scores.support(identity)
	for i := range clips {
		width := interval.Whole(new(big.Int).Lsh(big.NewInt(1), uint(i)))
		clipped := sample{scores: s.scores.empty(), tally: s.tally}
		if s.within.Low != nil {
			clipped.within = interval.Number{Low: s.within.Low, High: interval.Point(s.within.Low).Add(width).High}
		} else {
			clipped.within = interval.Number{Low: interval.Point(s.within.High).Sub(width).Low, High: s.within.High}
		}
		for _, b := range s.scores.bins {
			if b.Counted != ask.False {
				b.Value = b.Value.Min(interval.Point(clipped.within.High)).Max(interval.Point(clipped.within.Low))
			}
			clipped.scores.bins = append(clipped.scores.bins, b)
		}
		found := clipped.unbiasedBounds(alpha / clips)
		if s.within.Low != nil {
			found.High = nil
		} else {
			found.Low = nil
		}
		bounds = bounds.Within(found)
		if interval.Point(clipped.within.Low).AtMost(support) && support.AtMost(interval.Point(clipped.within.High)) {
			break // wider clips change no score
		}
	}
	return bounds
}
