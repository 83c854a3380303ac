package model

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/keyset"
	"github.com/bothways-go/bothways/model/internal/engine"
	"github.com/bothways-go/bothways/simulate"
)

// A Decision is what an optimal policy does at one call of [Turn.Choose] or [Turn.Decide].
type Decision[S comparable] struct {
	State S
	Draws []string // of the step so far, as in "roll(6) = 1"
	// Choice is the option taken, and Label is its [Turn.Label] or else its number.
	Choice int
	Label  string
	// Reached says that the policy itself can lead to this decision.
	Reached bool
	Player  int
	// View is what the player knows, where that is not the state and the draws.
	View string
	// Chance is that of taking the option; nil means 1.
	Chance *big.Rat
}

// Policy lists a policy that earns [Game.Optimum], at every decision that some policy
// that ends can lead to. Among equal options it takes the earliest, unless the
// game would then never end. A mixed decision has an entry for each option that it
// takes, and the decisions with one view are listed once.
func (g *Game[S]) Policy(budget *exact.Budget) ([]Decision[S], error) {
	const workPerDecision, bytesPerDecision = 3000, 300
	if _, err := g.Optimum(budget); err != nil {
		return nil, err
	}
	var decisions []Decision[S]
	for site, reached := range g.distinctSites {
		for option, chance := range g.optionsAt(site.node) {
			decision, err := g.optionAt(site, option)
			if err == nil {
				err = cmp.Or(budget.Charge(workPerDecision), budget.Foresee(0, bytesPerDecision*float64(len(decisions))))
			}
			if err != nil {
				return nil, err
			}
			decision.Reached, decision.Chance = reached, chance
			decisions = append(decisions, decision)
		}
	}
	return decisions, nil
}

// decisionAt puts the policy's choice in words.
func (g *Game[S]) decisionAt(at site) (Decision[S], error) {
	choice, _ := g.policy.Choice(at.node)
	return g.optionAt(at, choice)
}

// optionAt puts one of a decision's options in words, by playing the step up to it.
func (g *Game[S]) optionAt(at site, option int) (Decision[S], error) {
	state := g.packer.unpack(at.state)
	t, err := g.replay(state, engine.AppendPath(slices.Clip(at.path), int64(option)), nil)
	if err != nil {
		return Decision[S]{}, err
	}
	last, earlier := t.scripted-1, 0
	for _, d := range t.trail[:last] {
		if d.kind == chosen {
			earlier++
		}
	}
	if t.trail[last].kind != chosen {
		return Decision[S]{}, errImpure
	}
	choice := t.choices[earlier]
	if earlier > 0 && t.choices[earlier-1].together {
		last-- // player 2 does not see player 1's half
	}
	decision := Decision[S]{State: state, Draws: describeDraws(t.trail[:last]), Choice: option, Label: t.trail[t.scripted-1].result(), Player: choice.Player}
	if choice.HasView {
		decision.View = g.rules.DescribeView(choice.View)
	}
	return decision, nil
}

// BestMoves lists the optimal options at the first decision from a state, which no draw may come before.
func (g *Game[S]) BestMoves(budget *exact.Budget, state S) ([]Decision[S], error) {
	if _, err := g.Optimum(budget); err != nil {
		return nil, err
	}
	packed := g.packer.pack(nil, state)
	if !g.graph.hasDecisions() {
		return nil, fmt.Errorf("there are no best moves in the state %s: no decision follows it", g.describe(packed))
	}
	node, known := g.graph.states.Find(packed, keyset.Hash(packed))
	if !known && len(g.graph.views) > 0 {
		return nil, fmt.Errorf("there are no best moves in the state %s: the game never comes to it, and with hidden information they depend on how it could", g.describe(packed))
	}
	if !known {
		// The start does not lead there, so it is the start of another game.
		other := &Game[S]{rules: g.rules, packer: g.packer, newEngine: g.newEngine}
		other.rules.Start = state
		return other.BestMoves(budget, state)
	}
	var options []int
	at, err := g.firstDecision(site{int(node), packed, nil})
	if err == nil {
		options, err = g.policy.OptimalOptions(at.node)
	}
	if errors.Is(err, exact.ErrSeveralEquilibria) {
		return nil, fmt.Errorf("the best moves in the state %s are not known: %w", g.describe(packed), err)
	}
	if err != nil {
		return nil, fmt.Errorf("there are no best moves in the state %s: %w", g.describe(packed), err)
	}
	var moves []Decision[S]
	for _, option := range options {
		move, err := g.optionAt(at, option)
		if err != nil {
			return nil, err
		}
		moves = append(moves, move)
	}
	if len(moves) == 0 {
		return nil, fmt.Errorf("there are no best moves in the state %s: no policy that ends leads there", g.describe(packed))
	}
	return moves, nil
}

// firstDecision follows what is certain from a state, up to a decision.
func (g *Game[S]) firstDecision(from site) (site, error) {
	process, node := &g.graph.process, from.node
	for left := g.graph.states.Len(); process.Owner(node) == exact.Nature; left-- {
		switch edges := process.Edges(node); {
		case len(edges) == 0 || left < 0:
			return site{}, errors.New("no decision follows it")
		case len(edges) > 1:
			return site{}, errors.New("a draw comes before any decision; return a state after that draw, and ask of that")
		default:
			node = int(edges[0].To)
		}
	}
	if node == from.node {
		return from, nil
	}
	return g.graph.siteOf(node), nil
}

// replay plays a step that takes the options in a path, and returns its turn. See [Turn.probe].
func (g *Game[S]) replay(state S, path []byte, probe func(Choice)) (*Turn, error) {
	t := new(g.newTurn())
	t.trusting, t.probe = true, probe
	for len(path) > 0 {
		index, size := binary.Uvarint(path)
		t.trail, t.scripted, path = append(t.trail, draw{index: int64(index)}), t.scripted+1, path[size:]
	}
	if _, _, err := g.step(t, state); err != nil {
		return nil, err
	}
	return t, nil
}

// choice returns the policy's option after a path from a packed state. It writes in key, and draws
// from the stream where the policy mixes.
func (g *Game[S]) choice(key *[]byte, stream *simulate.Stream, state, path []byte) (option int64, err error) {
	if g.policy == nil {
		return 0, errNoObjective
	}
	node, known := g.graph.decisionAt(key, state, path)
	if weights, total := g.policy.Mix(int(node)); known && weights != nil {
		return drawOption(stream, weights, total), nil
	}
	chosen, exists := g.policy.Choice(int(node))
	if !known || !exists {
		return 0, errImpure
	}
	return int64(chosen), nil
}
