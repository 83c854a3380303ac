package query

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/solvers"
)

// A Game is a problem with its parameters. Questions on one Game share their work.
type Game struct {
	Problem solvers.Problem
	Params  solvers.Params
	// Play names each player's strategy; empty for optimal play.
	Play     []string
	Instance solvers.Instance
}

// A PlayError says that a game lacks the strategies that were named.
type PlayError struct{ error }

// Unwrap returns the cause.
func (e *PlayError) Unwrap() error { return e.error }

// Open checks a problem's parameters, and the strategies that its players are to play.
func Open(problem solvers.Problem, params solvers.Params, play ...string) (*Game, error) {
	instance, err := problem.Open(params)
	if err != nil {
		return nil, err
	}
	if len(play) > 0 {
		strategist, has := instance.(solvers.Strategist)
		if !has {
			return nil, &PlayError{fmt.Errorf("play is for a model with decisions, and %s has no strategies to name", problem.Name)}
		}
		play = lists.Map(play, strings.TrimSpace)
		instance, err = strategist.WithPlay(play)
		if err != nil {
			return nil, &PlayError{err}
		}
	}
	return &Game{Problem: problem, Params: params, Play: play, Instance: instance}, nil
}

// Names returns what an ask about a problem may mention.
func Names(problem solvers.Problem) ask.Names {
	return ask.Names{Measures: problem.Measures.Names(), Quantities: problem.Quantities.Names()}
}

// Assignments returns the parameters as a command line takes them.
func (g *Game) Assignments() []string { return lists.Map(g.Params.Fields, input.Field.String) }

// Games opens each distinct game once. The zero value is ready.
type Games struct {
	opened map[string]*Game
}

// Open returns the game, which is the same one for the same parameters in any order.
func (g *Games) Open(problem solvers.Problem, params solvers.Params, play ...string) (*Game, error) {
	key := fmt.Sprintf("%s\n%x\n%q\n", problem.Name, sha256.Sum256(problem.Source), play) + strings.Join(slices.Sorted(slices.Values(lists.Map(params.Fields, input.Field.String))), "\n")
	if game := g.opened[key]; game != nil {
		return game, nil
	}
	game, err := Open(problem, params, play...)
	if err != nil {
		return nil, err
	}
	if g.opened == nil {
		g.opened = map[string]*Game{}
	}
	g.opened[key] = game
	return game, nil
}

// OpenAgainst opens a second formulation of a game, with those of the game's parameters that it has.
func (g *Games) OpenAgainst(game *Game, other solvers.Problem) (*Game, error) {
	if other.Name == game.Problem.Name || other.IsModel() && bytes.Equal(other.Source, game.Problem.Source) {
		return nil, fmt.Errorf("against %s: that is the same formulation, so it could only agree", other.Name)
	}
	params := game.Params
	params.Fields = slices.DeleteFunc(slices.Clone(params.Fields), func(field input.Field) bool {
		return input.IndexName(other.Parameters.Names(), field.Key) < 0
	})
	against, err := g.Open(other, params, game.Play...)
	if err != nil {
		return nil, fmt.Errorf("against %s: %w", other.Name, err)
	}
	return against, nil
}
