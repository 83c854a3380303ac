package query

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/solvers"
)

// Questions reads asks, and measures whose joint distribution is wanted. Given
// neither, it returns the game's overview.
func (g *Game) Questions(asks, measures []string, limits input.Limits) (questions []Question, err error) {
	if len(asks)+len(measures) == 0 {
		return g.AsksOrMeasures(nil, limits)
	}
	names := Names(g.Problem)
	var errs []error
	for _, text := range asks {
		if parsed, err := ask.Parse(text, names, limits); err == nil {
			questions = append(questions, Question{Game: g, Ask: parsed})
		} else {
			errs = append(errs, fmt.Errorf("--ask %s: %w", words.Quote(text), err))
		}
	}
	joint := Question{Game: g}
	for _, text := range measures {
		call, err := ask.ParseMeasure(text, names, limits)
		if err != nil {
			errs = append(errs, fmt.Errorf("--show %s: %w", words.Quote(text), err))
		} else if !slices.ContainsFunc(joint.Measures, func(c solvers.Call) bool { return c.String() == call.String() }) {
			joint.Measures = append(joint.Measures, call)
		}
	}
	if len(joint.Measures) > 0 {
		questions = append(questions, joint)
	}
	return questions, errors.Join(errs...)
}

// Question reads an ask that the program itself has written.
func (g *Game) Question(text string) (Question, error) {
	parsed, err := ask.Parse(text, Names(g.Problem), input.DefaultLimits())
	return Question{Game: g, Ask: parsed}, err
}

// AsksOrMeasures reads asks, among which a measure alone stands for its
// distribution. Given none, it returns the game's overview.
func (g *Game) AsksOrMeasures(texts []string, limits input.Limits) (questions []Question, err error) {
	if len(texts) == 0 {
		texts = g.Instance.Overview()
	}
	for _, text := range texts {
		more, err := g.Questions(nil, []string{text}, limits)
		if err != nil {
			more, err = g.Questions([]string{text}, nil, limits)
		}
		if err != nil {
			return nil, err
		}
		questions = append(questions, more...)
	}
	return questions, nil
}

// Shortfall returns why the answer is less than was asked for, if it is. In an
// overview, that a quantity has no value is an answer too.
func (a *Answer) Shortfall(isOverview bool) error {
	switch {
	case a.Err != nil:
		return a.Err
	case len(a.Objections) > 0:
		return nil
	case a.PastLimit() && a.Simulated != nil:
		return fmt.Errorf("only the simulation ran: %w", a.Missing)
	case a.PastLimit() && a.HasChance():
		return fmt.Errorf("%w; %s simulate may still answer it", a.Missing, a.program())
	case a.PastLimit() || a.Missing != nil && !isOverview:
		return a.Missing
	}
	for _, pairing := range a.Pairings {
		if pairing.simulateErr != nil {
			return fmt.Errorf("only the exact side ran: %w", pairing.simulateErr)
		}
		if pairing.Solution != nil && pairing.partial && pairing.Tally.Trials == 0 {
			return errors.New("only the exact side ran, as no trial has been played yet")
		}
	}
	return nil
}

// Caution is that of the ask. There is none in a problem with nim-sums, where xor is at home.
func (q Question) Caution() string {
	if q.Ask == nil || slices.Contains(q.Game.Problem.Quantities.Names(), "nim_sum") {
		return ""
	}
	return q.Ask.Caution()
}
