// Package report writes answers and verdicts, for people and as JSON.
package report

import (
	"strconv"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/decimal"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/internal/lists"
)

const (
	exactDigits    = 20
	estimateDigits = 7
)

// write gives a value as text, with its numbers as the function writes them.
func write(v ask.Value, number func(interval.Number) string) string {
	text := "undecided"
	switch {
	case v.Kind == ask.NumberKind:
		text = number(v.Number)
	case v.Kind == ask.TruthKind && v.Truth != ask.Maybe:
		text = strconv.FormatBool(v.Truth == ask.True)
	case v.Kind == ask.TextKind:
		text = strconv.QuoteToGraphic(v.Text)
	case v.Kind == ask.ListKind:
		items := lists.Map(v.Items, func(item ask.Value) string { return write(item, number) })
		text = "[" + strings.Join(items, ", ") + "]"
	}
	if v.Optional {
		return "perhaps " + text
	}
	return text
}

// valueText writes an exact value, or an estimate, to the given significant digits.
func valueText(v ask.Value, digits int) string {
	return write(v, func(n interval.Number) string {
		if !n.IsBounded() {
			return "undecided"
		}
		return decimal.Certain(n, digits)
	})
}

func boundsText(v ask.Value) string {
	return write(v, func(n interval.Number) string {
		low, high := decimal.Ends(n)
		if n.IsPoint() {
			return low
		}
		return low + " to " + high
	})
}
