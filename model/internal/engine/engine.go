// Package engine is the interface between package model, which explores and
// simulates a game, and whatever runs the game's rules.
//
// The rules' Step function is the reference. An [Engine] is a faster way to the
// same results, and may hand any state or trial back to the reference, which
// also words every error of the rules.
//
// A state is packed into bytes that are equal only for equal states. A path says
// how a step has gone so far: one [AppendPath] for each draw and each decision.
package engine

import (
	"encoding/binary"
	"errors"

	"github.com/bothways-go/bothways/simulate"
)

// An Engine runs one game's rules. Each goroutine has its own.
type Engine interface {
	// Expand reports to out every way that a step from the state can go. It
	// returns any error that out gives it.
	Expand(state []byte, out *Steps) error
	// Play plays one trial from the start, with the draws that the reference would make.
	Play(trial *Trial) error
	// Sample plays one step from the state, and adds to the trial's work and gains.
	// The next state is good until the engine is used again.
	Sample(state []byte, trial *Trial) (next []byte, ended bool, err error)
}

// ErrFallback has the reference redo the state, or the trial and the rest of its block.
var ErrFallback = errors.New("the engine leaves this to the reference")

// A PathError from [Engine.Expand] says that the rules fail on a path. The
// reference plays that path alone, to word the error.
type PathError struct {
	Path []byte
}

// Error is seen only if the reference does not fail on the path.
func (*PathError) Error() string { return "the compiled rules failed where the interpreter does not" }

// AppendPath appends the place, from 0, of the option that a draw or a decision
// took. A chance that came true is 0. [Dice] and [Deal] append each of their results.
func AppendPath(path []byte, option int64) []byte { return binary.AppendUvarint(path, uint64(option)) }

// The most draws in one step, on the exact side and in the simulator.
const MostEnumerated, MostSimulated = 1000, 100_000

// A Trial is one play of the game.
type Trial struct {
	// Stream gives the draws: Below(n) for one of n, and Below(total) for weights,
	// which takes the first option whose running sum is above it.
	Stream *simulate.Stream
	// Decide returns which of some options to take after a path from a state.
	Decide func(state, path []byte, options int) (option int64, err error)
	// Play returns [ErrLongTrial] when a step returns a state with Steps at
	// MostSteps already, or with Work past MostWork.
	MostSteps, MostWork int64

	// The rest starts at zero, and Play fills it in.
	Steps    int64    // that returned a state
	Work     int64    // in the units of [Steps.Work]
	Measures []Number // as long as the rules' list
	Gains    []Number // likewise
	State    []byte   // with ErrLongTrial, the state that the last step began in
}

// ErrLongTrial says that a trial has passed one of its limits.
var ErrLongTrial = errors.New("the trial is too long")
