// Package report writes comparisons of benchmarks, and their history in git, as text, Markdown, JSON and SVG.
package report

import (
	"fmt"
	"math"
	"strconv"

	"golang.org/x/perf/benchunit"

	"github.com/bothways-go/bothways/bench/internal/verdict"
)

// amount gives a value as benchstat would, such as 1.234µ, but whole counts as they are.
func amount(value float64, unit string) string {
	switch size := math.Abs(value); {
	case value == math.Trunc(value) && size < 1000:
		return strconv.Itoa(int(value))
	case size >= 1e15 || size < 1e-13:
		return strconv.FormatFloat(value, 'g', 3, 64)
	}
	return benchunit.Scale(value, benchunit.ClassOf(unit))
}

// summary gives a median, and how far its interval reaches from it.
func summary(s verdict.Summary, unit string) string {
	if s.N == 0 {
		return "?"
	}
	reach := max(math.Abs(verdict.Change(s.Median, s.Low)), math.Abs(verdict.Change(s.Median, s.High)))
	if reach >= 9.995 {
		return amount(s.Median, unit) + " ±∞"
	}
	return fmt.Sprintf("%s ±%.0f%%", amount(s.Median, unit), 100*reach)
}

// change gives a relative change with its sign.
func change(ratio float64) string {
	switch {
	case math.IsInf(ratio, 1):
		return "+∞%"
	case math.IsInf(ratio, -1):
		return "-∞%"
	case math.Abs(ratio) >= 1e4:
		return fmt.Sprintf("%+.0e%%", 100*ratio)
	case math.Abs(ratio) >= 10:
		return fmt.Sprintf("%+.0f%%", 100*ratio)
	case math.Abs(ratio) < 0.0005:
		return "0.0%"
	}
	return fmt.Sprintf("%+.1f%%", 100*ratio)
}

func pValue(p float64) string {
	if p < 0.001 {
		return "<0.001"
	}
	return fmt.Sprintf("%.3f", p)
}

// finite is for JSON, which has null in place of infinity.
func finite(x float64) *float64 {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return nil
	}
	return &x
}
