package model

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/model/internal/engine"
)

// A Choice describes a decision. Player 1 aims at the rules' measure, and player 2 at the opposite.
type Choice struct {
	Player  int // 1 or 2; 0 means 1
	Options int // numbered from 0
	// Name writes an option for people; nil means its number.
	Name func(option int) string
	// With HasView the player knows only View, and that player's decisions with equal
	// views are one decision. Otherwise the player knows the state and the step so far.
	HasView bool
	View    string
	// Info is for a [Strategy] to read.
	Info any
}

func (c *Choice) name(option int) string {
	if c.Name == nil {
		return strconv.Itoa(option)
	}
	return c.Name(option)
}

// A Strategy is a fixed way to play. It returns an option, and may draw from the
// turn. Where the choice has a view, it is given the zero state.
type Strategy[S comparable] func(turn *Turn, state S, choice Choice) (option int, err error)

// Optimal is the name, in [Rules.Play], of an optimal strategy.
const Optimal = "best"

// Choose is player 1's decision among options numbered from 0 to n-1, made knowing
// the state and this step's draws so far.
func (t *Turn) Choose(n int) int { return t.Decide(Choice{Options: n}) }

// Decide is a decision of either player.
func (t *Turn) Decide(choice Choice) int { return t.decideAs(choice, false) }

// Together has both players decide at once, neither knowing what the other does. It sets the choices' players.
func (t *Turn) Together(first, second Choice) (firstOption, secondOption int) {
	first.Player, second.Player = 1, 2
	if t.strategyAt(first) != "" {
		// A strategy's draws would be seen by a decision that came after them.
		secondOption = t.decideAs(second, false)
		return t.decideAs(first, false), secondOption
	}
	firstOption = t.decideAs(first, t.named[1] == "")
	t.answering = true
	secondOption = t.decideAs(second, false)
	t.answering = false
	return firstOption, secondOption
}

func (t *Turn) decideAs(choice Choice, together bool) int {
	switch {
	case choice.Player < 0 || choice.Player > 2:
		t.fail(fmt.Errorf("there is no player %d: a decision is that of player 1 or player 2", choice.Player))
	case choice.Options < 1:
		t.fail(errors.New("there is nothing to choose from"))
	case t.following:
		t.fail(errors.New("a strategy may draw, but cannot decide"))
	}
	if t.err != nil {
		t.work++
		return t.arbitrary(choice.Options)
	}
	choice.Player = max(choice.Player, 1)
	if name := t.strategyAt(choice); name != "" {
		return t.followStrategy(name, choice)
	}
	if t.probe != nil && len(t.trail) == t.scripted {
		t.probe(choice)
	}
	t.choices = append(t.choices, pendingChoice{choice, together})
	d := t.begin(chosen, int64(choice.Options), uint64(choice.Options))
	switch {
	case d == nil:
	case t.stream == nil:
		t.gains = append(t.gains, make([]engine.Number, len(t.gainNames))...)
	default:
		var err error
		d.index, err = t.decide()
		t.fail(err)
	}
	if t.err != nil {
		return t.arbitrary(choice.Options)
	}
	d.next = d.index + 1
	if choice.Name != nil {
		d.label = optionLabel{choice.Name, int(d.index)}
	}
	return t.keep(d)
}

// strategyAt names the strategy that takes a decision; empty if the solver does.
func (t *Turn) strategyAt(choice Choice) string {
	if t.isFree != nil && t.isFree(choice) {
		return ""
	}
	return t.named[choice.Player-1]
}

// A pendingChoice is a decision of the step. With together, it is player 1's half of a simultaneous one.
type pendingChoice struct {
	Choice
	together bool
}

type optionLabel struct {
	name   func(int) string
	option int
}

func (l optionLabel) String() string { return l.name(l.option) }

// followStrategy leaves a decision to a named strategy, so that the exact side sees only its draws.
func (t *Turn) followStrategy(name string, choice Choice) int {
	t.following = true
	option, err := t.strategy(t, name, choice)
	t.following, t.unlabelled = false, true
	if t.err == nil || errors.Is(err, t.err) {
		t.err = err
	}
	if option < 0 || option >= choice.Options {
		t.fail(fmt.Errorf("the strategy %s took option %d of %d", words.Quote(name), option, choice.Options))
	}
	if t.err != nil {
		return t.arbitrary(choice.Options)
	}
	return option
}

// addStrategies lets a turn follow the rules' strategies.
func (g *Game[S]) addStrategies(t *Turn) {
	state := new(S)
	t.state, t.named = state, g.rules.Play
	if g.isFree != nil {
		t.isFree = func(choice Choice) bool { return g.isFree(*state, choice) }
	}
	t.strategy = func(t *Turn, name string, choice Choice) (int, error) {
		var seen S
		if !choice.HasView {
			seen = *state
		}
		return g.rules.Strategies[name](t, seen, choice)
	}
}

// checkStrategy accepts the name of one of the rules' strategies.
func (g *Game[S]) checkStrategy(name string) error {
	if g.rules.Strategies[name] != nil {
		return nil
	}
	return fmt.Errorf("unknown strategy %s; %s", words.Quote(name), words.Suggest(name, append(slices.Sorted(maps.Keys(g.rules.Strategies)), Optimal)))
}

// checkPlay leaves a name in the rules' Play only for a player who follows a strategy.
func (g *Game[S]) checkPlay() error {
	if _, taken := g.rules.Strategies[Optimal]; taken {
		return fmt.Errorf("a strategy cannot be called %s, which names an optimal one", Optimal)
	}
	for i, name := range g.rules.Play {
		if name == Optimal || name == "" {
			g.rules.Play[i] = ""
		} else if err := g.checkStrategy(name); err != nil {
			return err
		}
	}
	return nil
}
