package model

import (
	"cmp"
	"math/big"

	"github.com/bothways-go/bothways/exact"
)

// Followed lists what the strategies named in [Rules.Play] do, at each decision that play
// can reach. A strategy does not see the step's draws, so its decisions have none.
func (g *Game[S]) Followed(budget *exact.Budget) ([]Decision[S], error) {
	if g.rules.Play == [2]string{} {
		return nil, nil
	}
	if _, err := g.Optimum(budget); err != nil {
		return nil, err
	}
	const workPerWay, bytesPerState = 500, 500
	f := newFollower(g)
	states, isKnown := []S{g.rules.Start}, map[S]bool{g.rules.Start: true}
	for at := 0; at < len(states); at++ {
		t := &f.turn
		t.scripted = 0
		for more := true; more; more = t.moveOn() {
			before := t.effort()
			t.resetGains()
			f.state, f.calls = states[at], f.calls[:0]
			next, ended, err := g.step(t, f.state)
			if err = cmp.Or(err, budget.Charge(workPerWay+t.effort()-before), budget.Foresee(0, bytesPerState*float64(len(states)))); err != nil {
				return nil, err
			}
			if !f.isPlayed() {
				continue
			}
			f.keepCalls()
			if !ended && !isKnown[next] {
				states, isKnown[next] = append(states, next), true
			}
		}
	}
	for i, d := range f.decisions {
		if d.Chance.IsInt() {
			f.decisions[i].Chance = nil
		}
	}
	return f.decisions, nil
}

// A follower watches the named strategies while steps are enumerated.
type follower[S comparable] struct {
	game  *Game[S]
	turn  Turn
	state S
	calls []strategyCall[S] // those of the latest step
	// counted has the calls whose chance is in decisions, at the place that rows gives.
	counted   map[strategyWay[S]]bool
	rows      map[strategyRow[S]]int
	decisions []Decision[S]
}

// A strategyRow is an option, with all that a strategy is told when it takes that.
type strategyRow[S comparable] struct {
	player, option int
	state          S
	view, options  string
}

// A strategyWay is one path of a strategy's own draws.
type strategyWay[S comparable] struct {
	strategyRow[S]
	path string
}

type strategyCall[S comparable] struct {
	strategyWay[S]
	decision Decision[S]
}

func newFollower[S comparable](g *Game[S]) *follower[S] {
	f := &follower[S]{game: g, turn: g.newTurn(), counted: map[strategyWay[S]]bool{}, rows: map[strategyRow[S]]int{}}
	strategy := f.turn.strategy
	f.turn.strategy = func(t *Turn, name string, choice Choice) (int, error) {
		start := len(t.trail)
		option, err := strategy(t, name, choice)
		if err != nil || t.err != nil || option < 0 || option >= choice.Options {
			return option, err
		}
		row := strategyRow[S]{player: choice.Player, option: option, options: string(appendOptions(nil, &choice))}
		decision := Decision[S]{Choice: option, Label: choice.name(option), Reached: true, Player: choice.Player, Chance: chanceOf(t.trail[start:]).Rat()}
		if choice.HasView {
			row.view, decision.View = choice.View, g.rules.DescribeView(choice.View)
		} else {
			row.state, decision.State = f.state, f.state
		}
		f.calls = append(f.calls, strategyCall[S]{strategyWay[S]{row, string(appendPath(nil, t.trail[start:]))}, decision})
		return option, nil
	}
	return f
}

// isPlayed reports whether the policy may take every option that the latest step left to it.
func (f *follower[S]) isPlayed() bool {
	g, trail := f.game, f.turn.trail
	for at, d := range trail {
		if d.kind != chosen {
			continue
		}
		node, _ := g.graph.decisionAt(&g.graph.key, g.packer.pack(nil, f.state), appendPath(nil, trail[:at]))
		isTaken := false
		for option := range g.optionsAt(int(node)) {
			isTaken = isTaken || int64(option) == d.index
		}
		if !isTaken {
			return false
		}
	}
	return true
}

func (f *follower[S]) keepCalls() {
	for _, call := range f.calls {
		if f.counted[call.strategyWay] {
			continue
		}
		f.counted[call.strategyWay] = true
		if at, isListed := f.rows[call.strategyRow]; isListed {
			f.decisions[at].Chance = new(big.Rat).Add(f.decisions[at].Chance, call.decision.Chance)
		} else {
			f.rows[call.strategyRow], f.decisions = len(f.decisions), append(f.decisions, call.decision)
		}
	}
}
