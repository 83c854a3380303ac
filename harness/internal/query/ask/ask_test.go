package ask

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/solvers"
)

var diceNames = Names{Measures: []string{"red", "blue"}, Quantities: []string{"twice"}}

// dice is a world of two six-sided dice, in which a term is found by going through all rolls.
type dice struct{ surveys []Survey }

func (*dice) Quantity(call solvers.Call) (solvers.Value, error) {
	args := call.Read()
	return solvers.Int(2 * args.Int("n", 0, 100)), args.Err()
}

func (*dice) IsEndless(string) bool { return false }

func (d *dice) Term(t *Term) (interval.Number, error) {
	survey, err := t.Survey(func(call solvers.Call) (solvers.Measure, error) {
		return solvers.Measure{Low: 1, High: 6}, call.Read().Err()
	})
	if err != nil {
		return interval.Number{}, err
	}
	d.surveys = append(d.surveys, survey)
	sum, counted, scorer := interval.Int(0), int64(0), t.Scorer(survey.Uses)
	for roll := range int64(36) {
		var values []int64
		for _, use := range survey.Uses {
			values = append(values, min(use.Cap, 1+map[string]int64{"red": roll / 6, "blue": roll % 6}[use.Call.Name]))
		}
		score, err := scorer(values)
		if err != nil {
			return sum, err
		}
		if score.Counted == True {
			sum, counted = sum.Add(score.Value), counted+1
		}
	}
	if counted == 0 {
		return sum, t.Impossible()
	}
	if mean := sum.Div(interval.Int(counted)); !mean.Meets(survey.Range) {
		return mean, errOutsideRange
	}
	return sum.Div(interval.Int(counted)), nil
}

var errOutsideRange = errors.New("the mean lies outside the surveyed range")

func evaluate(text string, names Names, world World) (string, error) {
	limits := input.DefaultLimits()
	limits.List, limits.Exponent = 1000, 500
	parsed, err := Parse(text, names, limits)
	if err != nil {
		return "", err
	}
	value, err := parsed.Eval(exact.NewBudget(context.Background(), exact.Limits{States: 100_000, Memory: 1 << 24}), world)
	return show(value), err
}

func show(v Value) string {
	switch {
	case v.Kind == NumberKind && v.Number.IsPoint():
		return v.Number.Low.RatString()
	case v.Kind == NumberKind && v.Number.IsBounded():
		return v.Number.Low.RatString() + ".." + v.Number.High.RatString()
	case v.Kind == TruthKind:
		return []string{"false", "maybe", "true"}[v.Truth]
	case v.Kind == ListKind:
		var items []string
		for _, item := range v.Items {
			items = append(items, show(item))
		}
		return fmt.Sprint(items)
	}
	return v.Text
}

var values = map[string]string{
	"1/3 + 0.1": "13/30", "0.1 + 0.2 == 0.3": "true", "010/3": "10/3", "1_000 * 1e-3": "1", "1e30 + 1 - 1e30": "1",
	"-7 // 2": "-4", "-7 % 2": "1", "7 % -2": "-1", "5 ^ 6": "3", "pow(2/3, -2)": "9/4", "comb(52, 5)": "2598960", "comb(3, 5)": "0",
	"abs(-2) + max(1, 5) + min([4, 3])": "10", "sorted([3, 1, 2])[1:]": "[2 3]", "[1, 2, 3][-1]": "3", "len(range(10, 0, -3))": "4",
	"[a * b for a, b in [(1, 2), (3, 4)] if a > 1]": "[12]", "all([]) and not any([])": "true", "2 not in [1, 3]": "true",
	`"a" if 1 > 2 else "b"`: "b", "False and 1/0": "false", "[1, 2] == [1, 2]": "true", "[twice(n) for n in range(3)]": "[0 2 4]",
	"P(red ≥ 5) × 3  # as pasted": "1", "P(red + blue == 7)": "1/6", "E(max(red, blue))": "161/36", "E(red > 4)": "1/3",
	"E(red, given=red + blue >= 11)": "17/3", "P(red in [1, 2] or blue == 6)": "4/9", "P(red == 1) > P(red + blue == 2)": "true",
	"E(pow(red - E(red), 2))": "35/12", "sum([n * P(red == n) for n in range(7)])": "7/2", "E(1 / (red - 1), given=red > 4)": "9/40",
	"P(red % 2 == 0 and red >= 3)": "1/3", "E(min(red, 3))": "5/2", "E([0, 0, 0, 0, 0, 1, 7][red])": "4/3",
}

func TestValues(t *testing.T) {
	for text, want := range values {
		got, err := evaluate(text, diceNames, new(dice))
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
}

var refusals = map[string]string{
	"": "empty", "red": "only inside P(...) or E(...)", "P(rde > 1)": `did you mean "red"`, "P(red = 1)": "compare with ==",
	"2 * ~3": "not something", "P(1 < red < 3)": "a < b and b < c", "P(red > 1": "brackets do not match", "P(red > 1 & blue > 1)": "in words",
	"2(3)": "is a * missing", "1 / 0": "division by zero", "E(1 / (red - 1))": "division by zero", "P(red == 1, given=red > 6)": "probability 0",
	"range(1e9)": "--max-list", "pow(2, 1e9)": "--max-exponent", "1e9999": "--max-exponent", "[1][3]": "index", "len(1, 2)": "len(list)",
	"1,326 * P(red > 1)": "1000 or 1_000", "lambda: 1": "not something that an ask can hold", `1 + "a"`: "number", "twice(1/2)": "whole number",
	strings.Repeat("(", 200) + "1" + strings.Repeat(")", 200): "--max-depth",
}

func TestRefusals(t *testing.T) {
	for text, want := range refusals {
		_, err := evaluate(text, diceNames, new(dice))
		assert.ErrorContains(t, err, want, text)
	}
}

func TestASurveyCapsOnlyWhatTheAskCannotTellApart(t *testing.T) {
	for text, want := range map[string]int64{"P(red >= 3)": 3, "P(red == 2)": 3, "P(red < 2)": 2, "E(red)": 6, "P(red % 2 == 0)": 6} {
		world := new(dice)
		_, err := evaluate(text, diceNames, world)
		require.NoError(t, err)
		assert.Equal(t, want, world.surveys[0].Uses[0].Cap, text)
	}
}

// vague knows of every term only that it lies from 1/4 to 1/2.
type vague struct{ dice }

func (*vague) Term(*Term) (interval.Number, error) { return interval.Between(0.25, 0.5), nil }

func TestDoubtCarriesThrough(t *testing.T) {
	for text, want := range map[string]string{
		"1 / P(red == 1)": "2..4", "P(red == 1) > 0.3": "maybe", "P(red == 1) > 0.2": "true", "P(red == 1) > 0.3 and False": "false",
		"1 if P(red == 1) > 0.3 else 5": "1..5", "len([n for n in [0.1, 0.3, 0.9] if P(red == 1) > n])": "1..2",
	} {
		got, err := evaluate(text, diceNames, new(vague))
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
}

func TestConstantsAreWrittenIntoTheAsk(t *testing.T) {
	names := diceNames
	names.Constants = []solvers.Keyword{
		{Name: "N", Value: solvers.Int(-2)}, {Name: "part", Value: solvers.Fraction(big.NewRat(1, 2))},
		{Name: "red", Value: solvers.Int(9)}, {Name: "word", Value: solvers.Text("é'\"")},
	}
	const text = `[word == "é", P(red > 1 - n) / part, [n for n in [7]]]`
	parsed, err := Parse(text, names, input.DefaultLimits())
	require.NoError(t, err)
	assert.Equal(t, `["é'\"" == "é", P(red > 1 - (-2)) / (1/2), [n for n in [7]]]`, parsed.Line())
	assert.True(t, parsed.Uses("N"))
	assert.False(t, parsed.Uses("red"), "a constant must not hide a measure")
	for text, names := range map[string]Names{text: names, parsed.Line(): diceNames} {
		got, err := evaluate(text, names, new(dice))
		require.NoError(t, err)
		assert.Equal(t, "[false 1 [7]]", got)
	}

	names.Constants[0].Value, names.Constants[3].Value = solvers.Int(3), solvers.Text("é")
	assert.Equal(t, `["é" == "é", P(red > 1 - 3) / (1/2), [n for n in [7]]]`, parsed.With(names.Constants).Line())
	assert.Contains(t, parsed.Line(), "(-2)")
}

func FuzzAsk(f *testing.F) {
	for _, seeds := range []map[string]string{values, refusals} {
		for text := range seeds {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := evaluate(text, diceNames, new(dice))
		require.NotErrorIs(t, err, errOutsideRange)
		if err != nil {
			return
		}
		// The line in a reproducing command must mean the same.
		parsed, err := Parse(text, diceNames, input.DefaultLimits())
		require.NoError(t, err)
		again, err := evaluate(parsed.Line(), diceNames, new(dice))
		require.NoError(t, err)
		require.Equal(t, got, again)
	})
}
