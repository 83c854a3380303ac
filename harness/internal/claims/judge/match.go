package judge

import (
	"fmt"
	"slices"

	"github.com/bothways-go/bothways/harness/internal/claims/printed"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/decimal"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/internal/words"
)

// fit returns the figure as it is to be read for this value.
func fit(figure printed.Figure, value ask.Value) (printed.Figure, error) {
	figure, err := figure.Settle(value.Probability)
	if err != nil {
		return figure, err
	}
	if figure.Also != nil {
		also, err := fit(*figure.Also, value)
		if err != nil {
			return figure, err
		}
		// The form that fails is the one to speak of.
		figure.Also = nil
		if matches(also, value, true) < matches(figure, value, true) {
			figure, also = also, figure
		}
		figure.Also = &also
	}
	if asRange, ok := figure.AsRange(); ok && value.Kind == ask.NumberKind {
		return asRange, nil
	}
	if figure.Kind == ask.NumberKind && value.Kind == ask.ListKind && len(value.Items) == 1 {
		figure = printed.Figure{Text: figure.Text, Kind: ask.ListKind, Items: []printed.Figure{figure}}
	}
	if figure.Kind != value.Kind && value.Kind != ask.UnknownKind {
		return figure, fmt.Errorf("the figure %s is %v, but the ask gives %v", words.Quote(figure.Text), figure.Kind, value.Kind)
	}
	if figure.Bare && value.Probability && value.Number.Meets(interval.Unit()) {
		figure.Right, figure.Cutting = printed.Span{Number: interval.Point(figure.Value)}, printed.NoCut
	}
	figure.Items = slices.Clone(figure.Items)
	for i := range min(len(figure.Items), len(value.Items)) {
		if figure.Items[i], err = fit(figure.Items[i], value.Items[i]); err != nil {
			return figure, err
		}
	}
	return figure, nil
}

// matches reports whether the figure is right for a value that may be in doubt.
func matches(figure printed.Figure, value ask.Value, allowCut bool) ask.Truth {
	switch {
	case value.Kind != figure.Kind || !value.HasFixedLength():
		return ask.Maybe
	case value.Kind == ask.TruthKind && figure.Truth:
		return value.Truth
	case value.Kind == ask.TruthKind:
		return value.Truth.Not()
	case figure.Also != nil:
		also := *figure.Also
		figure.Also = nil
		return min(matches(figure, value, allowCut), matches(also, value, allowCut))
	case value.Kind == ask.NumberKind && allowCut:
		return max(figure.Right.Holds(value.Number), figure.IsCutFrom(value.Number))
	case value.Kind == ask.NumberKind:
		return figure.Right.Holds(value.Number)
	case len(value.Items) != len(figure.Items):
		return ask.False
	}
	all := ask.True
	for i, item := range value.Items {
		all = min(all, matches(figure.Items[i], item, allowCut))
	}
	return all
}

// matchesDigits reports whether a source could have printed the figure for its own result, by rounding or cutting it.
func matchesDigits(figure printed.Figure, result ask.Value) ask.Truth {
	if figure.Cutting == printed.NearCut {
		figure.Cutting = printed.AnyCut
	}
	return matches(figure, result, true)
}

// landing ends a sentence with where a simulation would land.
func landing(scatter ask.Value) string {
	if scatter.Kind != ask.NumberKind {
		return ""
	}
	low, high := decimal.Ends(scatter.Number)
	return fmt.Sprintf(", but between %s and %s", low, high)
}
