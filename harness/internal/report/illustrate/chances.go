package illustrate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/report/document"
	"github.com/bothways-go/bothways/harness/internal/report/picture"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/solvers"
)

const mostOutcomes, mostBars = 5000, 64

func distribution(a *query.Answer, p *query.Pairing) (document.Figure, bool) {
	rows := a.RowsOf(p, mostOutcomes)
	if len(rows) < 2 {
		return document.Figure{}, false
	}
	outcomes := make([]picture.Outcome, len(rows))
	for i, row := range rows {
		outcomes[i] = picture.Outcome{Label: row.Label, Exact: middle(row.Exact), Share: middle(row.Share)}
		outcomes[i].Low, outcomes[i].High = row.Bounds.Floats()
	}
	counted, trials := "simulated", words.Count(p.Tally.Trials, "simulated trial")
	if a.IsSampled() {
		counted, trials = "sampled", words.Count(p.Tally.Trials, "sample")
	}
	caption := "Dots are the shares in " + trials + ", and lines their bounds. The exact distribution is too large to find."
	if p.Solution != nil {
		caption = "Bars are the exact chances. Dots are the shares in " + trials + ", and lines their bounds. Below, each line should reach zero."
	}
	if len(outcomes) > mostBars {
		outcomes, caption = lists.First(outcomes, mostBars, likelierFirst), caption+fmt.Sprintf(" Only the %d likeliest of %s are drawn.", mostBars, words.Count(len(rows), "outcome"))
	}
	title := "Distribution of " + p.Name()
	return figure(title, a.Game, caption, picture.Distribution(title, counted, withGaps(outcomes), p.Solution != nil)), true
}

func figure(title string, game *query.Game, caption string, drawing picture.Drawing) document.Figure {
	return document.Figure{Title: title, Game: Describe(game), Caption: caption, Panels: []document.Panel{{Drawing: drawing}}}
}

// withGaps gives an empty column to each whole number between the outcomes, if there is room.
func withGaps(outcomes []picture.Outcome) (filled []picture.Outcome) {
	next := 0
	for i, outcome := range outcomes {
		value, err := strconv.Atoi(strings.TrimSuffix(outcome.Label, " or more"))
		for ; i > 0 && next < value && len(filled) < mostBars; next++ {
			filled = append(filled, picture.Outcome{Label: strconv.Itoa(next)})
		}
		filled, next = append(filled, outcome), value+1
		if err != nil || len(filled) > mostBars {
			return outcomes
		}
	}
	return filled
}

func likelierFirst(a, b picture.Outcome) int {
	return cmp.Compare(max(b.Exact, b.Share), max(a.Exact, a.Share))
}

// middle is 0 for a number that is not known.
func middle(n interval.Number) float64 {
	if !n.IsBounded() {
		return 0
	}
	x, _ := n.Middle().Float64()
	return x
}

var squarePattern = lazy.Regexp(`\bsquare\s*==\s*(\d+)`)

func (s *studio) board(boarder solvers.Boarder, group []Subject) (document.Figure, bool) {
	game := group[0].Game
	shares := s.solve(query.Question{Game: game, Measures: []solvers.Call{{Name: "square"}}})
	if shares == nil {
		return document.Figure{}, false
	}
	var squares []picture.Square
	for _, square := range boarder.Board() {
		squares = append(squares, picture.Square{Square: square})
	}
	place := func(text string) *picture.Square {
		if n, err := strconv.Atoi(text); err == nil && n < len(squares) {
			return &squares[n]
		}
		return new(picture.Square)
	}
	for _, row := range shares.Rows {
		place(row.Label).Share = middle(row.Exact)
	}
	if !slices.ContainsFunc(squares, func(square picture.Square) bool { return square.Share != squares[0].Share }) {
		return document.Figure{}, false
	}
	for _, subject := range group {
		if subject.Disputed && subject.Ask != nil {
			for _, match := range squarePattern().FindAllStringSubmatch(subject.Ask.Line(), -1) {
				place(match[1]).Disputed = true
			}
		}
	}
	caption := "Each square has its number, from Go (0), and its exact share in percent."
	if slices.ContainsFunc(squares, func(square picture.Square) bool { return square.Disputed }) {
		caption += " A heavy frame marks a square whose figure needs attention."
	}
	const title = "Where the token comes to rest"
	return figure(title, game, caption, picture.Board(title, squares)), true
}
