package randtest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"sync"

	"github.com/bothways-go/bothways/agree"
	"github.com/bothways-go/bothways/internal/serial"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/props/internal/engine"
	"github.com/bothways-go/bothways/simulate"
)

// Continuous tests that draw follows the law whose cumulative distribution function
// is cdf, in the tails as well as the middle. The law may have jumps. It runs a
// million trials by default, and reports whether the check passed.
//
// The number of draws below each of some 4,000 quantiles is binomial, and is tested
// by its exact tails, as in the test of Berk and Jones. So are those in 256 bands.
func Continuous(t T, cdf func(float64) float64, draw func(*rand.Rand) float64, options ...Option) bool {
	t.Helper()
	s := engine.NewSettings(defaultTrials, options, append(discreteOptions, "Tolerance")...)
	return conclude(t, s, func() (summary string, err error) {
		defer engine.Catch(&err, "the CDF")
		run, err := engine.Sample(s, engine.Streams{Seed: s.Seed}, s.Trials, 0, engine.Counting(func(r *rand.Rand) (span, serial.Draw, error) {
			return spanOf(cdf, draw(r))
		}))
		if err != nil {
			return "", err
		}
		f := newFit(cdf, run.Tally, s.CountAlpha())
		if finding := f.finding(); finding != "" {
			return "", run.Fail("%s%s", finding, f.table())
		}
		remarks, err := run.Review()
		return f.summary() + remarks, err
	})
}

const (
	evenLevels = 4096
	bands      = 256
	// cdfError is how far off a CDF's own arithmetic may be.
	cdfError = 1e-12
)

// levels are the chances at which the CDF is compared, from 0 to 1: even steps,
// and in each tail steps of a factor of √2, down to 1e-12.
var levels = sync.OnceValue(func() (all []float64) {
	for i := range evenLevels + 1 {
		all = append(all, float64(i)/evenLevels)
	}
	for halves := 20; halves <= 80; halves++ {
		tail := math.Exp2(-float64(halves) / 2)
		all = append(all, tail, 1-tail)
	}
	slices.Sort(all)
	return slices.Compact(all)
})

// A span holds the places among the levels between which a draw's CDF lies. A float
// stands for all that rounds to it, and at a jump of the CDF that is several levels.
type span struct{ first, last int16 }

var notANumber = span{-1, -1}

func spanOf(cdf func(float64) float64, x float64) (span, serial.Draw, error) {
	if math.IsNaN(x) {
		return notANumber, serial.Draw{Value: x}, nil
	}
	low, high := 0.0, 1.0
	if before := math.Nextafter(x, math.Inf(-1)); !math.IsInf(before, -1) {
		low = cdf(before)
	}
	if after := math.Nextafter(x, math.Inf(1)); !math.IsInf(after, 1) {
		high = cdf(after)
	}
	if !(min(low, high) >= -cdfError && max(low, high) <= 1+cdfError) {
		return span{}, serial.Draw{}, fmt.Errorf("beside %v the CDF gives %v and %v, and must give chances from 0 to 1", x, low, high)
	}
	all := levels()
	place := func(chance float64) int { return min(max(sort.SearchFloat64s(all, chance), 1), len(all)-1) }
	first, last := place(min(low, high)-cdfError), place(max(low, high)+cdfError)
	return span{int16(first - 1), int16(last)}, serial.Draw{Value: x, Class: uint8(min(max(high, 0)*serial.Classes, serial.Classes-1))}, nil
}

// A fit sets the draws beside the CDF.
type fit struct {
	cdf   func(float64) float64
	tally simulate.Tally[span]
	// surely and perhaps count, for each level, the draws whose CDF is at most that.
	surely, perhaps []uint64
	// level is the logarithm of what one tail of one count gets of alpha.
	level float64
}

func newFit(cdf func(float64) float64, tally simulate.Tally[span], alpha float64) fit {
	n := len(levels())
	f := fit{cdf, tally, make([]uint64, n), make([]uint64, n), math.Log(alpha / 2 / float64(n+bands))}
	for s, count := range tally.Counts {
		if s != notANumber {
			f.surely[s.last] += count
			f.perhaps[s.first+1] += count
		}
	}
	for i := 1; i < n; i++ {
		f.surely[i] += f.surely[i-1]
		f.perhaps[i] += f.perhaps[i-1]
	}
	return f
}

// between bounds the number of draws whose CDF lies between two levels.
func (f fit) between(first, last int) (fewest, most uint64) {
	return f.surely[last] - min(f.perhaps[first], f.surely[last]), f.perhaps[last] - f.surely[first]
}

func (f fit) finding() string {
	if count := f.tally.Counts[notANumber]; count > 0 {
		return fmt.Sprintf("outcome NaN is impossible: expected 0, seen %s in %s", words.Amount(float64(count)), words.Count(f.tally.Trials, "trial"))
	}
	all, worst, finding := levels(), f.level, ""
	test := func(first, last int) {
		law := simulate.Binomial{Trials: f.tally.Trials, Chance: all[last] - all[first]}
		fewest, most := f.between(first, last)
		seen, tail := fewest, law.LogAtLeast(fewest)
		if other := law.LogAtMost(most); other < tail {
			seen, tail = most, other
		}
		if tail < worst {
			worst, finding = tail, fmt.Sprintf("the draws %s are off: expected %s, seen %s in %s",
				f.name(first, last), words.Amount(law.Chance*float64(law.Trials)), words.Amount(float64(seen)), words.Count(law.Trials, "trial"))
		}
	}
	for i := 1; i < len(all)-1; i++ {
		if all[i] <= 0.5 {
			test(0, i)
		} else {
			test(i, len(all)-1)
		}
	}
	for band := range bands {
		test(sort.SearchFloat64s(all, float64(band)/bands), sort.SearchFloat64s(all, float64(band+1)/bands))
	}
	return finding
}

// name describes the values between two levels.
func (f fit) name(first, last int) string {
	all := levels()
	switch {
	case first == 0:
		return fmt.Sprintf("below %.4g", f.quantile(all[last]))
	case last == len(all)-1:
		return fmt.Sprintf("above %.4g", f.quantile(all[first]))
	}
	return fmt.Sprintf("from %.4g to %.4g", f.quantile(all[first]), f.quantile(all[last]))
}

// quantile bisects over the floats' bit patterns, so that it needs no scale.
func (f fit) quantile(chance float64) float64 {
	float := func(rank int64) float64 {
		return math.Copysign(math.Float64frombits(uint64(max(rank, -rank))), float64(rank))
	}
	high := int64(math.Float64bits(math.MaxFloat64))
	for low := -high; low < high; {
		if middle := low>>1 + high>>1 + low&high&1; f.cdf(float(middle)) >= chance {
			high = middle
		} else {
			low = middle + 1
		}
	}
	if x := float(high); math.Abs(x) > 1e-15 || math.Abs(f.cdf(0)-chance) > cdfError {
		return x
	}
	return 0
}

func (f fit) table() string {
	var rows []engine.Row
	all, first := levels(), 0
	for _, chance := range []float64{0x1p-14, 0x1p-7, 0.125, 0.5, 0.875, 1 - 0x1p-7, 1 - 0x1p-14, 1} {
		last := sort.SearchFloat64s(all, chance)
		due := (all[last] - all[first]) * float64(f.tally.Trials)
		fewest, most := f.between(first, last)
		rows = append(rows, engine.Row{Label: f.name(first, last), Expected: due, Seen: min(max(math.Round(due), float64(fewest)), float64(most))})
		first = last
	}
	return engine.Table("expected", "seen", rows)
}

func (f fit) summary() string {
	trials := float64(f.tally.Trials)
	distance := 1.0/evenLevels + simulate.BernsteinRadius(trials, 0.25, 1, math.Exp(f.level)) + simulate.BernsteinRadius(trials, 0.25, 1, 1-agree.Power)
	// A tail of that chance holds a level whose count of 0 is rejected.
	tail := -f.level / trials * math.Sqrt2
	if tail > 0x1p-10 {
		tail = -f.level/trials + 1.0/evenLevels
	}
	if distance >= 1 {
		return fmt.Sprintf("no disagreement, but with only %s no error is sure to be caught", words.Count(f.tally.Trials, "trial"))
	}
	return fmt.Sprintf("%s agree; an error of %s anywhere in the CDF would have been caught, and so would a missing tail with a chance of %s",
		words.Count(f.tally.Trials, "trial"), words.RoundUp(distance), words.RoundUp(tail))
}
