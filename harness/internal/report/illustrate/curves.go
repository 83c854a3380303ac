package illustrate

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/harness/internal/report/document"
	"github.com/bothways-go/bothways/harness/internal/report/picture"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/solvers"
)

const fewestPoints, mostPoints, mostSeries = 4, 1000, 12

// A Row places a subject in its table.
type Row struct {
	// Values are as in "decks=2, up=3". Printed is nil for a figure that is no single number.
	Table, Values string
	Printed       *big.Rat
}

// curves draws each table whose rows run over a number, and returns the subjects that still need a picture of their own.
func curves(subjects []Subject) (sketches []sketch, rest []Subject) {
	drawn := map[string]bool{}
	for _, rows := range lists.Group(subjects, func(subject Subject) string { return subject.Row.Table }) {
		name := rows[0].Row.Table
		if figure, isCurve := curve(name, rows); isCurve {
			drawn[name], sketches = true, append(sketches, func() (document.Figure, bool) { return figure, true })
		}
	}
	return sketches, slices.DeleteFunc(slices.Clone(subjects), func(subject Subject) bool { return drawn[subject.Row.Table] })
}

// curve runs across the last value of each row. The values before it make a series.
func curve(name string, rows []Subject) (document.Figure, bool) {
	// A board shows its squares better than a line through them does.
	_, hasBoard := rows[0].Game.Instance.(solvers.Boarder)
	if name == "" || len(rows) < fewestPoints || len(rows) > mostPoints || hasBoard {
		return document.Figure{}, false
	}
	var series [][]picture.Point
	places, across, isChance := map[string]int{}, "", true
	for _, row := range rows {
		at := strings.LastIndexByte(row.Row.Values, '=')
		x, isNumber := input.ParseNumber(row.Row.Values[at+1:])
		if at < 0 || !isNumber || row.Exact == nil || row.Exact.Kind != ask.NumberKind || !row.Exact.Number.IsBounded() {
			return document.Figure{}, false
		}
		point := picture.Point{Label: row.Row.Values, True: middle(row.Exact.Number), HasPrinted: row.Row.Printed != nil, Disputed: row.Disputed}
		point.X, _ = x.Float64()
		if point.HasPrinted {
			point.Printed, _ = row.Row.Printed.Float64()
		}
		if math.IsInf(math.Abs(point.X)+math.Abs(point.True), 0) {
			return document.Figure{}, false
		}
		others := row.Row.Values[:at]
		if _, seen := places[others]; !seen {
			places[others], series = len(series), append(series, nil)
		}
		series[places[others]] = append(series[places[others]], point)
		across, isChance = others[strings.LastIndexByte(others, ' ')+1:], isChance && row.Exact.Probability
	}
	for _, points := range series {
		slices.SortStableFunc(points, func(a, b picture.Point) int { return cmp.Compare(a.X, b.X) })
		if len(series) > mostSeries || points[0].X == points[len(points)-1].X {
			return document.Figure{}, false
		}
	}
	title, caption := "The rows of "+name, "The line joins the true values. Dots are the printed figures, in red where they need attention."
	if len(series) > 1 {
		caption += " There is a line for each choice of the table's other values."
	}
	drawn := figure(title, rows[0].Game, caption, picture.Curve(title, words.Shorten(across, 24), series, isChance))
	if slices.ContainsFunc(rows, func(row Subject) bool { return row.Game != rows[0].Game }) {
		drawn.Game = rows[0].Game.Problem.Name
	}
	return drawn, true
}
