// Package monopoly is the problem of where one token's rolls end on a Monopoly board.
package monopoly

import (
	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/solvers"
	"github.com/bothways-go/bothways/solvers/internal/simkit"
	"github.com/bothways-go/bothways/solvers/internal/wiring"
	"github.com/bothways-go/bothways/solvers/monopoly/internal/rules"
	"github.com/bothways-go/bothways/solvers/monopoly/internal/second"
	"github.com/bothways-go/bothways/solvers/monopoly/internal/sim"
	"github.com/bothways-go/bothways/solvers/monopoly/internal/solver"
)

var parameters = solvers.Entries{
	{Name: "rules", Choices: variantNames, Default: "standard", Meaning: "what a roll does: standard, dice-only, article-matrix or article-simulation"},
	{Name: "sides", Shape: solvers.WholeShape, Default: "6", Meaning: "the sides of each of the two dice"},
	{Name: "rolls", Shape: solvers.WholeShape, Meaning: "the length of a game from Go, whose rolls are averaged over; leave it out for the long run"},
	{Name: "jail", Choices: stayNames, Default: "short", Meaning: "short pays to leave at once; long tries up to three times for a double"},
	{Name: "jail_clears_doubles", Shape: solvers.TruthShape, Default: "true", Meaning: "false keeps the count of doubles through square 30 and the jail cards"},
	{Name: "per", Choices: countNames, Default: "roll", Meaning: "roll counts every roll; turn counts only those that end a turn"},
}

var measureEntries = solvers.Entries{
	{Name: "square", Meaning: "the square, from 0 (Go) to 39, on which a roll comes to rest"},
	{Name: "in_jail", Meaning: "whether the roll leaves the token in jail, and not just visiting"},
	{Name: "rent", Arguments: "(houses)", Meaning: "the rent of the street where the roll ends, with 0 to 5 houses (5 is a hotel); 0 off the streets"},
}

var quantityEntries = solvers.Entries{
	{Name: "price", Arguments: "(n)", Meaning: "the price of square n on the US board, in dollars"},
	{Name: "house_cost", Arguments: "(n)", Meaning: "the cost of one house on the street at square n"},
}

// Problem returns the problem named "monopoly".
func Problem() solvers.Problem {
	return solvers.Problem{
		Name:       "monopoly",
		Summary:    "where one token's rolls end on the Monopoly board",
		Parameters: parameters,
		Measures:   measureEntries,
		Quantities: quantityEntries,
		Program:    "bothways",
		Examples: []string{
			"solve monopoly",
			"check monopoly jail=long per=turn --ask 'P(in_jail)'",
			"solve monopoly --ask '(price(24) + 5 * house_cost(24)) / E(rent(5) if square == 24 else 0)'",
			"check monopoly rules=article-simulation rolls=100 --ask 'P(square == 10)'",
		},
		Open: open,
	}
}

type instance struct {
	rules rules.Rules
	walk  *solver.Walk // once solved
}

func (in *instance) Overview() []string { return []string{"square"} }

func (in *instance) Solve(budget *exact.Budget, request solvers.Request) (solvers.Solution, error) {
	measures, err := wiring.Measures(request, in.parse)
	if err == nil && in.walk == nil {
		in.walk, err = solver.Solve(budget, in.rules)
	}
	if err != nil {
		return solvers.Solution{}, err
	}
	solution := solvers.Solution{Dist: in.walk.Dist(measures, request.Layout)}
	solution.Walk = func() solvers.Walk { return walkOf(in.walk.Steps(measures, request.Layout)) }
	if in.rules.Rolls > 0 {
		solution.TrialVariance = func(score func(solvers.Outcome) float64) (low, high float64) {
			return in.walk.GameVariance(measures, request.Layout, score)
		}
	}
	return solution, nil
}

func walkOf(steps []solver.Step) solvers.Walk {
	walk := make(solvers.Walk, len(steps))
	for i, step := range steps {
		walk[i] = solvers.WalkState(step)
	}
	return walk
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
