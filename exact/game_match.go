package exact

import (
	"errors"
	"math/big"
)

// A Match is a finite game between two players who take turns, each picking
// uniformly among the moves on offer. The starter has turn 0, the other turn 1.
type Match[P comparable] struct {
	Start P
	// Moves offers each position that the player may move to, with the number
	// of moves, at least 1, that lead there. Where it offers none, the match
	// ends. Once offer returns an error, Moves must stop and return it.
	Moves func(position P, turn int, offer func(next P, ways int64) error) error
	// Result is positive where the match ends in a win for the player to move,
	// negative for a loss and 0 for a draw.
	Result func(position P) int32
	// Progress rises with every move. Positions are worked through in its order.
	Progress func(position P) int64
	// LengthCap is the length past which matches need not be told apart. With 0
	// only the winner is found, which is much less work.
	LengthCap int64
	// PositionBytes is the memory that a position points to, as a string does.
	PositionBytes int64
}

// An Ending is how a [Match] came out.
type Ending struct {
	Winner int   // 1 for the starter, 2 for the other player, 0 for a draw
	Length int64 // moves made, up to the match's LengthCap
}

type matchState[P comparable] struct {
	position P
	length   int64
	turn     int
}

// Endings returns the distribution of the match's endings.
func (m Match[P]) Endings(budget *Budget) (Dist[Ending], error) {
	var from matchState[P]
	var branch func(matchState[P], *big.Int) error
	var weight big.Int
	offer := func(next P, ways int64) error {
		if ways < 1 {
			return errors.New("a position's moves must count from 1 to under 2^63")
		}
		return branch(matchState[P]{next, min(from.length+1, m.LengthCap), 1 - from.turn}, weight.SetInt64(ways))
	}
	step := func(state matchState[P], to func(matchState[P], *big.Int) error) error {
		from, branch = state, to
		return m.Moves(state.position, state.turn, offer)
	}
	return stagedGame[matchState[P], Ending]{
		step:         func(int64) Step[matchState[P]] { return step },
		stageOf:      func(to matchState[P], _ int64) int64 { return m.Progress(to.position) },
		outcome:      m.endingAt,
		pointedBytes: m.PositionBytes,
	}.play(budget, matchState[P]{position: m.Start}, m.Progress(m.Start))
}

func (m Match[P]) endingAt(state matchState[P]) Ending {
	ending := Ending{Length: state.length}
	if result := m.Result(state.position); result > 0 {
		ending.Winner = 1 + state.turn
	} else if result < 0 {
		ending.Winner = 2 - state.turn
	}
	return ending
}
