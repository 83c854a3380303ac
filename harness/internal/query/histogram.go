package query

import (
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/interval"
)

// A histogram gives the weight of each score that a term's outcomes have. It
// serves exact weights and simulated counts alike.
type histogram struct {
	bins  []bin
	slack *big.Int // weight that may belong to any bin
	// isSampled lets long sums be rounded outward.
	isSampled bool
}

func (h histogram) empty() histogram { return histogram{slack: h.slack, isSampled: h.isSampled} }

type bin struct {
	ask.Score
	weight *big.Int
	// slack is the most of the histogram's that can be this bin's; nil for all of it.
	slack *big.Int
	// variance is set when Value is only the mean of the bin's scores.
	variance *interval.Number
}

func identity(x interval.Number) interval.Number { return x }

// weight returns that of the bins which are counted, not counted, or maybe.
func (h histogram) weight(counted ask.Truth) *big.Int {
	sum := new(big.Int)
	for _, b := range h.bins {
		if b.Counted == counted {
			sum.Add(sum, b.weight)
		}
	}
	return sum
}

// support returns the range of f over the bins that may be counted, if any may.
func (h histogram) support(f func(interval.Number) interval.Number) (all interval.Number, found bool) {
	for _, b := range h.bins {
		if b.Counted == ask.False {
			continue
		}
		if !found {
			all, found = f(b.Value), true
		}
		all = all.Hull(f(b.Value))
	}
	return all, found
}

// mean encloses the mean of f over the counted bins. It is unbounded when there are none.
func (h histogram) mean(f func(interval.Number) interval.Number) interval.Number {
	support, _ := h.support(f)
	sure, doubtful := interval.Whole(h.weight(ask.True)), interval.Whole(new(big.Int).Add(h.slack, h.weight(ask.Maybe)))
	if sure.IsZero() {
		return support
	}
	sum := interval.Int(0)
	for _, b := range h.bins {
		if b.Counted == ask.True {
			sum = sum.Add(f(b.Value).Mul(interval.Whole(b.weight)))
		}
		if h.isSampled {
			sum = shortened(sum)
		}
	}
	// The mean moves one way as doubtful weight joins, so none and all are the extremes.
	if doubtful.IsZero() {
		return sum.Div(sure)
	}
	mean := sum.Div(sure).Hull(sum.Add(doubtful.Mul(support)).Div(sure.Add(doubtful)))
	// Bin by bin, a rare outcome keeps its digits.
	for _, b := range h.bins {
		if b.Counted == ask.Maybe || b.Counted == ask.True && b.slack == nil {
			return mean
		}
		if b.Counted == ask.True {
			more := interval.Int(0).Hull(interval.Whole(b.slack))
			sum, sure = sum.Add(f(b.Value).Mul(more)), sure.Add(more)
		}
	}
	return mean.Within(sum.Div(sure))
}

// variance encloses the variance over the counted bins.
func (h histogram) variance() interval.Number { return h.deviations(h.mean(identity)).mean(identity) }

// deviations returns the histogram of the squared distances from a mean.
func (h histogram) deviations(mean interval.Number) histogram {
	squares := h.empty()
	for _, b := range h.bins {
		b.Value = square(b.Value.Sub(mean))
		if b.variance != nil {
			b.Value = b.Value.Add(*b.variance)
		}
		squares.bins = append(squares.bins, b)
	}
	return squares
}

func (h histogram) hasTail() bool {
	return slices.ContainsFunc(h.bins, func(b bin) bool { return b.variance != nil })
}

// unconditioned returns a histogram in which every bin is counted, with the value
// f gives it if it was counted before, and 0 otherwise.
func (h histogram) unconditioned(f func(interval.Number) interval.Number) histogram {
	all := h.empty()
	for _, b := range h.bins {
		all.bins = append(all.bins, bin{Score: ask.Score{Counted: ask.True, Value: ifCounted(b.Score, f)}, weight: b.weight, slack: b.slack})
	}
	return all
}

// ifCounted encloses f of a score's value where the score is counted, and 0 where it is not.
func ifCounted(score ask.Score, f func(interval.Number) interval.Number) interval.Number {
	switch score.Counted {
	case ask.True:
		return f(score.Value)
	case ask.Maybe:
		return f(score.Value).Hull(interval.Int(0))
	}
	return interval.Int(0)
}

func one(interval.Number) interval.Number { return interval.Int(1) }

func square(x interval.Number) interval.Number { return x.Pow(2) }
