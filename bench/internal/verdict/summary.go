package verdict

import (
	"cmp"
	"math"
	"slices"

	"github.com/bothways-go/bothways/internal/lists"
)

// A Summary describes a sample.
type Summary struct {
	N      int
	Median float64
	// Low and High hold the true median with 95% confidence. They are infinite
	// for fewer than six values.
	Low, High float64
}

// Summarize describes a sample that is not empty.
func Summarize(values []float64) Summary {
	sorted, n := slices.Sorted(slices.Values(values)), len(values)
	s := Summary{N: n, Median: middle(sorted), Low: math.Inf(-1), High: math.Inf(1)}
	for k, tail := 0, 0.0; ; k++ {
		tail += math.Exp(logChoose(n, k) - float64(n)*math.Ln2)
		if tail > 0.025 {
			return s
		}
		s.Low, s.High = sorted[k], sorted[n-1-k]
	}
}

// middle is the median of sorted values, which may be infinite.
func middle(sorted []float64) float64 {
	a, b := sorted[(len(sorted)-1)/2], sorted[len(sorted)/2]
	if math.IsInf(a, 0) || math.IsInf(b, 0) {
		return min(max(0, a), b) // of all medians, the nearest to no change
	}
	return a/2 + b/2
}

// Change is the relative change from before to after. From zero it is infinite.
func Change(before, after float64) float64 {
	if before == after {
		return 0
	}
	return (after - before) / math.Abs(before)
}

func logChoose(n, k int) float64 {
	logFactorial := func(x int) float64 {
		value, _ := math.Lgamma(float64(x + 1))
		return value
	}
	return logFactorial(n) - logFactorial(k) - logFactorial(n-k)
}

// Holm corrects p-values for their number: the chance that any true null
// hypothesis ends at or below alpha is at most alpha, however they depend on each other.
func Holm(p []float64) []float64 {
	corrected, floor := make([]float64, len(p)), 0.0
	for rank, i := range lists.Order(p, cmp.Compare) {
		floor = max(floor, min(1, p[i]*float64(len(p)-rank)))
		corrected[i] = floor
	}
	return corrected
}
