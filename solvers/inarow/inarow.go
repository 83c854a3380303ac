// Package inarow is the problem of k in a row, from tic-tac-toe to Connect Four.
// Two players take turns to place a piece, and the first to make a line wins.
package inarow

import (
	"errors"
	"math"
	"slices"

	"github.com/bothways-go/bothways/solvers"
	"github.com/bothways-go/bothways/solvers/inarow/internal/rules"
	"github.com/bothways-go/bothways/solvers/inarow/internal/sim"
	"github.com/bothways-go/bothways/solvers/inarow/internal/solver"
	"github.com/bothways-go/bothways/solvers/internal/match"
)

// longestSide is the fixed limit on a board's width and height.
const longestSide = 100

var parameters = solvers.Entries{
	{Name: "width", Shape: solvers.WholeShape, Default: "3", Meaning: "columns, up to 100"},
	{Name: "height", Shape: solvers.WholeShape, Default: "3", Meaning: "rows, up to 100"},
	{Name: "k", Shape: solvers.WholeShape, Default: "3", Meaning: "pieces in a line that win: across, down or diagonally"},
	{Name: "gravity", Shape: solvers.TruthShape, Default: "false", Meaning: "whether a piece falls down its column"},
	{Name: "played", Shape: solvers.ListShape, Default: "[]", Meaning: "the moves so far: cells from 1, row by row, or columns from 1 under gravity"},
	match.PlayersEntry,
}

var measures = solvers.Entries{
	{Name: "winner", Meaning: "1 or 2, or 0 for a draw; player 1 moves first on the empty board"},
	{Name: "length", Meaning: "the moves made after those played"},
}

var quantities = solvers.Entries{
	{Name: "value", Meaning: "1, 0 or -1, as the player to move wins, draws or loses under best play"},
	{Name: "best_moves", Meaning: "the moves that keep the value, ascending"},
	{Name: "positions", Meaning: "the positions that can arise, with this one and finished ones"},
	{Name: "positions_up_to_symmetry", Meaning: "the same, counting turned and mirrored boards once"},
	{Name: "games", Meaning: "the move sequences that finish the game"},
}

// Problem returns the problem's description.
func Problem() solvers.Problem {
	return solvers.Problem{
		Name:       "inarow",
		Summary:    "k in a row on a board: tic-tac-toe, Connect Four and their kin",
		Parameters: slices.Clone(parameters), Measures: slices.Clone(measures), Quantities: slices.Clone(quantities),
		Program: "bothways",
		Examples: []string{
			"solve inarow --ask value --ask games --ask positions",
			"solve inarow 'played=[1]' --ask best_moves",
			"check inarow 'players=[random,perfect]' --ask 'P(winner == 2)'",
			"simulate inarow width=7 height=6 k=4 gravity=true --ask 'P(winner == 1)'",
		},
		Open: open,
	}
}

func open(params solvers.Params) (solvers.Instance, error) {
	r := params.Read("parameter", parameters.Names()...)
	game := rules.Rules{
		Width:   int(r.Int("width", 3, 1, longestSide)),
		Height:  int(r.Int("height", 3, 1, longestSide)),
		K:       int(r.Int("k", 3, 1, math.MaxInt32)),
		Gravity: r.Bool("gravity", false),
		Players: match.ReadPlayers(r),
	}
	for _, move := range r.Ints("played", math.MinInt32, math.MaxInt32) {
		game.Played = append(game.Played, int(move))
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	exactSide, err := solver.New(game)
	if illegal, ok := errors.AsType[*solver.IllegalMove](err); ok {
		return nil, r.List("played")[illegal.Index].Pos.Errorf("%w", err)
	}
	return &instance{rules: game, solver: exactSide, search: sim.NewSearch(game)}, err
}
