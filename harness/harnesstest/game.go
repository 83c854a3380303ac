// Package harnesstest has the checks that a problem's tests call, one call each:
// [Pair], [Golden], [Benchmark] and [Wall].
//
// It defines these flags of go test, so a package that imports it must not:
//
//	-update   rewrite the golden values
//	-seed     seed of the random games and their trials
//	-cases    number of random games
//	-shrink   shrink a random game that fails
package harnesstest

import (
	"cmp"
	"testing"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/solvers"
)

// A Game is one choice of a problem's parameters, with what to ask about it.
type Game struct {
	// Name is that of its benchmarks; by default its Params.
	Name string
	// Params is a YAML mapping, such as "{hand: 5}".
	Params string
	// Asks are by default the problem's overview. A measure alone stands for its distribution.
	Asks []string
	// Trials is the size of its simulations; zero means the problem's default.
	Trials uint64
	// Only leaves one side out of its benchmarks.
	Only Side

	choices []uint8 // what [Games] drew it from
}

// A Side is one of the two ways to compute.
type Side int

// The sides.
const (
	BothSides Side = iota
	ExactSide
	SimulatedSide
)

func (g Game) questions(problem solvers.Problem) ([]query.Question, error) {
	params, err := solvers.ParseParams(g.Params)
	if err != nil {
		return nil, err
	}
	game, err := query.Open(problem, params)
	if err != nil {
		return nil, err
	}
	return game.AsksOrMeasures(g.Asks, input.DefaultLimits())
}

// answers fails the test if the game cannot be opened. A bad ask has its error in its answer.
func (g Game) answers(tb testing.TB, problem solvers.Problem, options query.Options) []*query.Answer {
	tb.Helper()
	questions, err := g.questions(problem)
	g.require(tb, err)
	options.Trials = g.Trials
	answers, err := query.Run(tb.Context(), questions, options)
	g.require(tb, err)
	return answers
}

func (g Game) require(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatalf("%s: %v", cmp.Or(g.Params, g.Name, "the default game"), err)
	}
}
