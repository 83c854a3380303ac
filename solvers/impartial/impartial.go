// Package impartial is the problem of games on heaps: Nim, subtraction games,
// octal games, Grundy's game, subtract-a-square and Wythoff's game. Two players
// take turns, and whoever cannot move loses, or in misère play wins.
package impartial

import (
	"slices"

	"github.com/bothways-go/bothways/solvers"
	"github.com/bothways-go/bothways/solvers/internal/match"
)

var gameNames = []string{"nim", "grundy", "squares", "wythoff"}

var parameters = solvers.Entries{
	{Name: "heaps", Shape: solvers.ListShape, Meaning: "the size of each heap; not needed for grundy, period and preperiod"},
	{Name: "moves", Shape: solvers.ListShape, Meaning: "the amounts that may be taken from one heap; without it any amount may, as in Nim"},
	{Name: "octal", Meaning: "in place of moves: the code of an octal game, such as 0.77 for Kayles"},
	{Name: "game", Choices: gameNames, Meaning: "in place of moves: grundy (split a heap unequally), squares (take a square) or wythoff (take from one of two heaps, or equally from both)"},
	{Name: "misere", Shape: solvers.TruthShape, Default: "false", Meaning: "whether a player who cannot move wins"},
	match.PlayersEntry,
}

var measures = solvers.Entries{
	{Name: "winner", Meaning: "1 or 2; player 1 moves first"},
	{Name: "length", Meaning: "the moves made"},
}

var quantities = solvers.Entries{
	{Name: "grundy", Arguments: "(n)", Meaning: "the Grundy value of one heap of n"},
	{Name: "nim_sum", Meaning: "the xor of the heaps' Grundy values"},
	{Name: "first_wins", Meaning: "whether player 1 can force a win"},
	{Name: "winning_moves", Meaning: "the heaps after each winning move, by heap and then by the amount taken"},
	{Name: "period", Meaning: "the least period of the Grundy values"},
	{Name: "preperiod", Meaning: "the first heap size from which that period holds"},
}

// Problem returns the problem's description.
func Problem() solvers.Problem {
	return solvers.Problem{
		Name:       "impartial",
		Summary:    "Nim, octal games and their kin: take from heaps or split them, until one cannot",
		Parameters: slices.Clone(parameters), Measures: slices.Clone(measures), Quantities: slices.Clone(quantities),
		Program: "bothways",
		Examples: []string{
			"solve impartial 'heaps=[4,5,6]' --ask winning_moves",
			"solve impartial 'moves=[1,2,4,6]' --ask '[grundy(n) for n in range(8)]' --ask period",
			"solve impartial 'heaps=[1e18,5]' 'moves=[1,2,4,6]' --ask nim_sum",
			"solve impartial octal=0.77 --ask period --ask preperiod",
			"solve impartial game=wythoff 'heaps=[1e18,7e17]' --ask winning_moves",
			"check impartial octal=0.77 'heaps=[5,8]' misere=true --ask first_wins",
			"check impartial 'heaps=[4,5,6]' 'players=[random,perfect]' --ask 'P(winner == 1)'",
		},
		Open: open,
	}
}
