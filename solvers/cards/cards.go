// Package cards is the problem of hands dealt from a shuffled deck.
package cards

import (
	"fmt"
	"slices"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/solvers"
	"github.com/bothways-go/bothways/solvers/cards/internal/rules"
	"github.com/bothways-go/bothways/solvers/cards/internal/second"
	"github.com/bothways-go/bothways/solvers/cards/internal/sim"
	"github.com/bothways-go/bothways/solvers/cards/internal/solver"
	"github.com/bothways-go/bothways/solvers/internal/simkit"
	"github.com/bothways-go/bothways/solvers/internal/wiring"
)

var parameters = solvers.Entries{
	{Name: "hand", Shape: solvers.WholeShape, Meaning: "the number of cards dealt"},
	{Name: "hands", Shape: solvers.ListShape, Meaning: "several hands from one deal, as [17, 17, 20], instead of hand; each measure then takes hand=i, from 1"},
	{Name: "ranks", Shape: solvers.WholeShape, Default: "13", Meaning: `ranks in a deck: the highest of "2" to "10", "J", "Q", "K", "A", or past 13, "1" to "n"`},
	{Name: "suits", Shape: solvers.WholeShape, Default: "4", Meaning: "cards of each rank in a deck"},
	{Name: "decks", Shape: solvers.WholeShape, Default: "1", Meaning: "decks shuffled together"},
	{Name: "jokers", Shape: solvers.WholeShape, Default: "0", Meaning: `jokers in a deck, each a kind of its own: "joker1", "joker2" and so on`},
	{Name: "deck", Shape: solvers.MappingShape, Meaning: "your own kinds and their copies, as {land: 24, other: 36}, instead of ranks, suits, decks and jokers"},
}

var measureEntries = solvers.Entries{
	{Name: "largest", Meaning: "the size of the hand's biggest group of one kind"},
	{Name: "sets", Arguments: "(k)", Meaning: "the number of kinds of which the hand holds k or more"},
	{Name: "count", Arguments: "(kind, ...)", Meaning: "the number of cards in the hand that are of any of these kinds"},
	{Name: "run", Arguments: "(width)", Meaning: "the most consecutive ranks with width or more cards each; with ace_low=True the ace may stand at either end"},
	{Name: "suit", Arguments: "(i)", Meaning: "the length of the hand's i-th longest suit"},
	{Name: "flush_run", Meaning: "the most consecutive ranks within one suit, the ace at either end"},
}

// Problem returns the problem named "cards".
func Problem() solvers.Problem {
	return solvers.Problem{
		Name:       "cards",
		Summary:    "hands dealt from a shuffled deck",
		Parameters: parameters,
		Measures:   measureEntries,
		Program:    "bothways",
		Examples: []string{
			"check cards decks=3 jokers=2 hand=40 --ask 'P(largest >= 4)'",
			"solve cards hand=5 --ask 'P(largest == 3 and sets(2) == 2)'",
			`solve cards hand=7 'deck={land: 24, other: 36}' --ask 'E(count("land"))'`,
			"solve cards hand=7 --ask 'P(suit(1) >= 5 and flush_run < 5)'",
			"check cards jokers=2 'hands=[17,17,20]' --ask 'P(largest(hand=1) == 4 or largest(hand=3) == 4)'",
		},
		Open: open,
	}
}

type instance struct {
	solvers.NoQuantities
	rules rules.Rules
	cards int64          // in the deck
	kinds map[string]int // by name in lower case
}

// Overview shows one hand of each size, as hands of one size have the same chances.
func (in *instance) Overview() (asks []string) {
	if len(in.rules.Hands) == 1 {
		return []string{"largest"}
	}
	for i, size := range in.rules.Hands {
		if slices.Index(in.rules.Hands, size) == i {
			asks = append(asks, fmt.Sprintf("largest(hand=%d)", i+1))
		}
	}
	return asks
}

func (in *instance) Solve(budget *exact.Budget, request solvers.Request) (solvers.Solution, error) {
	measures, err := wiring.Measures(request, in.parse)
	if err != nil {
		return solvers.Solution{}, err
	}
	dist, err := solver.Solve(budget, in.rules, measures, request.Layout)
	return solvers.Solution{Dist: dist}, err
}

func (in *instance) Simulator(budget *exact.Budget, request solvers.Request) (solvers.Simulator, error) {
	measures, err := wiring.Measures(request, in.parse)
	if err != nil {
		return solvers.Simulator{}, err
	}
	experiment, trials, err := sim.New(in.rules, measures, request.Layout, budget.Spend)
	return solvers.Simulator{Experiment: experiment, DefaultTrials: trials}, err
}

func (in *instance) SolveAgain(budget *exact.Budget, request solvers.Request) (exact.Dist[solvers.Outcome], string, error) {
	return wiring.SolveAgain(request, in.parse, func(measures []rules.Measure) (simkit.Dist, error) {
		return second.Solve(budget, in.rules, measures, request.Layout)
	})
}
