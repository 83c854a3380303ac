// Package illustrate chooses the pictures for a report, and gathers what they show.
package illustrate

import (
	"context"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/exact"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/report/document"
	"github.com/bothways-go/bothways/harness/internal/report/picture"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/solvers"
)

const (
	// mostFigures keeps a table with a game to each row from burying the verdicts.
	mostFigures = 6
	// mostStates bounds each further solve, so that a picture costs little beside the audit.
	mostStates = 5_000_000
)

// A Subject is an answer that a picture may be drawn for.
type Subject struct {
	*query.Answer
	// Disputed says that it needs the reader's attention.
	Disputed bool
	// Row is empty for an answer that is no row of a table.
	Row Row
}

// A sketch draws a figure, unless there turns out to be nothing to show.
type sketch func() (document.Figure, bool)

// Figures draws the subjects' games, starting with those in dispute. It also
// returns how many possible figures it did not get to.
func Figures(ctx context.Context, subjects []Subject, options query.Options) (figures []document.Figure, undrawn int) {
	options.Sides, options.Watch = query.ExactOnly, nil
	s := &studio{ctx: ctx, options: options.AtMost(exact.Limits{States: mostStates}), maps: map[string]*chart{}}
	sketches, subjects := curves(subjects)
	for _, group := range byGame(subjects) {
		sketches = append(sketches, s.sketches(group)...)
	}
	for i, draw := range sketches {
		if len(figures) == mostFigures || i == 4*mostFigures {
			return figures, len(sketches) - i
		}
		figure, drawn := draw()
		if drawn && !slices.ContainsFunc(figures, func(f document.Figure) bool { return slices.Equal(f.Panels, figure.Panels) }) {
			figures = append(figures, figure)
		}
	}
	return figures, 0
}

// byGame groups subjects in order of appearance, the disputed ones first.
func byGame(subjects []Subject) [][]Subject {
	isDisputed := func(subject Subject) bool { return subject.Disputed }
	isSettled := func(subject Subject) bool { return !subject.Disputed }
	disputed, settled := slices.DeleteFunc(slices.Clone(subjects), isSettled), slices.DeleteFunc(slices.Clone(subjects), isDisputed)
	groups := lists.Group(slices.Concat(disputed, settled), func(subject Subject) *query.Game { return subject.Game })
	// A map with the best route says more than one without.
	slices.SortStableFunc(groups, func(a, b []Subject) int { return len(bestPlan(b)) - len(bestPlan(a)) })
	return groups
}

// A studio makes the further solves that pictures need.
type studio struct {
	ctx     context.Context
	options query.Options
	maps    map[string]*chart
}

// A chart is what the games on one map share, whatever their plans.
type chart struct {
	layout    picture.Layout
	showsBest bool
}

func (s *studio) sketches(group []Subject) (sketches []sketch) {
	game := group[0].Game
	if boarder, has := game.Instance.(solvers.Boarder); has {
		sketches = append(sketches, func() (document.Figure, bool) { return s.board(boarder, group) })
	}
	if mapper, has := game.Instance.(solvers.Mapper); has {
		sketches = append(sketches, func() (document.Figure, bool) { return s.routes(mapper, group) })
	}
	if uses(group, "grundy", "period", "preperiod", "nim_sum") {
		sketches = append(sketches, func() (document.Figure, bool) { return s.sequence(game) })
	}
	seen := map[*query.Pairing]bool{}
	for _, subject := range group {
		for _, pairing := range subject.Pairings {
			if !seen[pairing] && pairing.Tally != nil {
				sketches = append(sketches, func() (document.Figure, bool) { return distribution(subject.Answer, pairing) })
			}
			seen[pairing] = true
		}
	}
	return sketches
}

func uses(group []Subject, names ...string) bool {
	return slices.ContainsFunc(group, func(subject Subject) bool {
		return slices.ContainsFunc(subject.Quantities, func(q *query.Quantity) bool { return slices.Contains(names, q.Call.Name) })
	})
}

// solve returns nil for a question that has no exact answer within the budget.
func (s *studio) solve(question query.Question) *query.Answer {
	answers, err := query.Run(s.ctx, []query.Question{question}, s.options)
	if err != nil || answers[0].Err != nil || answers[0].Missing != nil {
		return nil
	}
	return answers[0]
}

func (s *studio) ask(game *query.Game, text string) *query.Answer {
	question, err := game.Question(text)
	if err != nil {
		return nil
	}
	return s.solve(question)
}

// Describe names a game with its parameters, the long ones cut short.
func Describe(game *query.Game) string {
	const longest = 48
	parts := []string{game.Problem.Name}
	for _, assignment := range game.Assignments() {
		parts = append(parts, words.Shorten(assignment, longest))
	}
	if len(game.Play) > 0 {
		parts = append(parts, "played by "+strings.Join(game.Play, ", "))
	}
	return strings.Join(parts, " ")
}
