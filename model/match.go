package model

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/decimal"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/model/internal/engine"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

// A match stops a step at a decision of its seat, and plays the step again from its start once it has the answer.
type match[S comparable] struct {
	*player[S]
	seat int
	// hidden says that some decision has a view, so that nothing happens in the open.
	hidden bool
	scene  solvers.Scene
	// node is the decision that waits.
	node int32

	// The step began with the stream and the gains here, and the seat has given it the answers.
	stream  simulate.Stream
	gains   []engine.Number
	answers []int64
	// told counts those of the step's events that have been news.
	told int

	// The rest is about the latest call of Step. Its events cover the trail up to described.
	events              []string
	described, answered int
	waiting             bool
}

// Match plays the game up to the first decision of the player in seat, 1 or 2, whom
// [Rules.Play] must leave free. The other player follows it. Equal seeds and choices give equal matches.
//
// If any decision has a view, the match tells only the seat's own views, and at the
// end the measure aimed at. A simultaneous move is told once both have made theirs.
func (g *Game[S]) Match(budget *exact.Budget, seat int, seed uint64) (solvers.Match, error) {
	if seat != 1 && seat != 2 {
		return nil, fmt.Errorf("there is no player %d: a seat is that of player 1 or player 2", seat)
	}
	if name := g.rules.Play[seat-1]; name != "" {
		return nil, fmt.Errorf("player %d cannot both be you and follow the strategy %s", seat, words.Quote(name))
	}
	players, hidden, err := g.Players(budget)
	if err == nil && players < seat {
		err = fmt.Errorf("player %d has no decisions, so there is nothing to play", seat)
	}
	if err == nil {
		_, err = g.Optimum(budget)
	}
	if err != nil {
		return nil, err
	}
	m := &match[S]{player: g.newPlayer(recorder{}, nil), seat: seat, hidden: hidden, stream: *simulate.NewStream(seed, 0)}
	m.state, m.gains = g.rules.Start, slices.Clone(m.turn.gains)
	m.watchDecisions()
	if err := m.playOn(); err != nil {
		return nil, err
	}
	return m, nil
}

var errWaiting = errors.New("the step waits for a person")

// watchDecisions gives the seat's decisions to the person, and notes every move.
func (m *match[S]) watchDecisions() {
	t := &m.turn
	solver, strategy := t.decide, t.strategy
	t.decide = func() (option int64, err error) {
		choice := t.choices[len(t.choices)-1].Choice
		m.noteDraws()
		switch {
		case choice.Player != m.seat:
			option, err = solver()
		case m.answered < len(m.answers):
			option, m.answered = m.answers[m.answered], m.answered+1
		default:
			m.wait(choice)
			err = errWaiting
		}
		if err == nil {
			m.noteMove(choice, int(option), len(t.trail)+1)
		}
		return option, err
	}
	t.strategy = func(t *Turn, name string, choice Choice) (int, error) {
		m.noteDraws()
		option, err := strategy(t, name, choice)
		if err == nil && option >= 0 && option < choice.Options {
			m.noteMove(choice, option, len(t.trail))
		}
		return option, err
	}
}

func (m *match[S]) noteDraws() {
	m.events = append(m.events, describeDraws(m.turn.trail[m.described:])...)
	m.described = len(m.turn.trail)
}

// noteMove passes over the trail up to end, as a strategy's draws are its own affair.
func (m *match[S]) noteMove(choice Choice, option, end int) {
	who := "the solver plays "
	if choice.Player == m.seat {
		who = "you play "
	}
	m.events, m.described = append(m.events, who+choice.name(option)), end
}

// tell makes news of those of the step's events that have not been.
func (m *match[S]) tell(events []string) {
	if !m.hidden && len(events) > m.told {
		m.scene.News = append(m.scene.News, strings.Join(events[m.told:], ", "))
	}
	m.told = len(events)
}

// wait sets the scene for a decision of the seat.
func (m *match[S]) wait(choice Choice) {
	g, t, events := m.game, &m.turn, m.events
	if at := len(t.choices) - 2; at >= 0 && t.choices[at].together {
		events = events[:len(events)-1] // player 1's half
	}
	m.tell(events)
	m.scene.View = g.rules.Describe(m.state)
	switch {
	case choice.HasView:
		m.scene.View = g.rules.DescribeView(choice.View)
	case len(events) > 0:
		m.scene.View += ", and then " + strings.Join(events, ", ")
	}
	if !m.hidden && len(g.rules.Gains) > 0 {
		m.scene.View += "; so far " + strings.Join(m.values(g.rules.Gains, t.gains), ", ")
	}
	for option := range choice.Options {
		m.scene.Options = append(m.scene.Options, choice.name(option))
	}
	m.node, _ = g.graph.decisionAt(&m.key, g.packer.pack(nil, m.state), appendPath(nil, t.trail))
	m.waiting = true
}

// values writes the measures that the seat may know. Any but the aim could give a secret away.
func (m *match[S]) values(names []string, values []engine.Number) (texts []string) {
	for i, name := range names {
		if !m.hidden || name == m.game.objective() {
			texts = append(texts, name+" = "+values[i].Rat().RatString())
		}
	}
	return texts
}

// playOn plays steps until the seat must decide, or the game ends.
func (m *match[S]) playOn() error {
	g, t := m.game, &m.turn
	m.scene, m.waiting = solvers.Scene{}, false
	for ; ; m.trial.Steps++ {
		stream := m.stream
		t.stream, m.trial.Stream = &stream, &stream
		copy(t.gains, m.gains)
		m.events, m.described, m.answered = nil, 0, 0
		next, ended, err := g.step(t, m.state)
		switch {
		case m.waiting:
			return nil
		case err != nil:
			return err
		case m.trial.Steps >= g.rules.Limits.Steps:
			return m.tooLong()
		}
		m.noteDraws()
		m.tell(m.events)
		if ended {
			m.scene.Ending = slices.Concat(m.values(g.rules.Measures, t.measures), m.values(g.rules.Gains, t.gains))
			if g.objective() == Steps || len(m.scene.Ending) == 0 {
				m.scene.Ending = append(m.scene.Ending, fmt.Sprint(Steps, " = ", m.trial.Steps))
			}
			return nil
		}
		m.state, m.stream, m.answers, m.told = next, stream, nil, 0
		copy(m.gains, t.gains)
	}
}

// Rules names the seat and its aim.
func (m *match[S]) Rules() string {
	g, aim := m.game, "minimize "
	if (g.rules.Maximize != "") == (m.seat == 1) {
		aim = "maximize "
	}
	aim += g.objective()
	if meaning := g.rules.Meanings[g.objective()]; meaning != "" {
		aim += " (" + meaning + ")"
	}
	text := fmt.Sprintf("You are player %d, and aim to %s.", m.seat, aim)
	if name := g.rules.Play[2-m.seat]; name != "" {
		return text + " The solver plays the strategy " + words.Quote(name) + "."
	}
	if g.graph.lastPlayer == 2 {
		return text + " The solver plays an optimal strategy."
	}
	return text
}

// Scene returns what the seat has before it.
func (m *match[S]) Scene() solvers.Scene { return m.scene }

var errMatchOver = errors.New("the match is over")

// Choose takes an option, and plays on.
func (m *match[S]) Choose(option int) error {
	if !m.waiting {
		return errMatchOver
	}
	if option < 0 || option >= len(m.scene.Options) {
		return fmt.Errorf("there is no option %d: they are numbered from 0 to %d", option, len(m.scene.Options)-1)
	}
	m.answers = append(m.answers, int64(option))
	return m.playOn()
}

// Advise gives the seat's optimal strategy at its decision, which depends on nothing that the seat cannot see.
func (m *match[S]) Advise() (solvers.Advice, error) {
	if !m.waiting {
		return solvers.Advice{}, errMatchOver
	}
	var moves []string
	for option, chance := range m.game.optionsAt(int(m.node)) {
		moves = append(moves, describeMove(m.scene.Options[option], chance))
	}
	if len(moves) == 0 {
		return solvers.Advice{}, errors.New("no way of playing from here is sure to end")
	}
	reason := "an optimal strategy plays so"
	if name := m.game.rules.Play[2-m.seat]; name != "" {
		reason = "a best reply to " + words.Quote(name) + " plays so"
	}
	return solvers.Advice{Move: words.Join(moves, "or"), Reason: reason}, nil
}

// describeMove writes an option with its chance, unless that is nil, and rounds a fraction that is too long to read.
func describeMove(option string, chance *big.Rat) string {
	const longest, digits = 15, 4
	if chance == nil {
		return option
	}
	if fraction := chance.RatString(); len(fraction) <= longest {
		return option + " with chance " + fraction
	}
	return option + " with chance about " + decimal.Format(chance, digits, decimal.Nearest)
}
