// Package monopolygame is the problem of whole games of Monopoly between fixed strategies.
package monopolygame

import (
	"fmt"
	"strings"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
	"github.com/bothways-go/bothways/solvers/monopolygame/internal/rules"
	"github.com/bothways-go/bothways/solvers/monopolygame/internal/second"
	"github.com/bothways-go/bothways/solvers/monopolygame/internal/sim"
	"github.com/bothways-go/bothways/solvers/monopolygame/internal/solver"
)

// Problem returns the problem named "monopoly-game".
func Problem() solvers.Problem {
	return solvers.Define(solvers.Definition[params, rules.Measures]{
		Name:    "monopoly-game",
		Summary: "whole games of Monopoly, with rent, auctions, houses and debts",
		Program: "bothways",
		Examples: []string{
			"simulate monopoly-game 'players=[{reserve: 0}, {reserve: 500}]'",
			"simulate monopoly-game players=3 trading=true --ask 'P(winner == 0)'",
		},
		Check:          (*params).read,
		Range:          params.measureRange,
		Items:          func(p params) int { return len(p.rules.Players) },
		Overview:       params.overview,
		Legend:         params.legend,
		OverviewParams: "{first: any}",
		Exact: func(budget *exact.Budget, p params) (exact.Dist[rules.Measures], error) {
			return solver.Solve(budget, p.rules)
		},
		Second:      solveAgain,
		SecondName:  second.Name,
		Sampler:     func(p params) func(*simulate.Stream) rules.Measures { return sim.New(p.rules) },
		Nanoseconds: params.nanoseconds,
	})
}

func solveAgain(budget *exact.Budget, p params) (exact.Dist[rules.Measures], error) {
	found, total, err := second.Solve(budget, p.rules)
	if err != nil {
		return exact.Dist[rules.Measures]{}, err
	}
	var weights exact.Weights[rules.Measures]
	for measures, weight := range found {
		weights.Add(measures, weight)
	}
	return weights.Over(total)
}

func (p params) overview() (asks []string) {
	for i := range p.rules.Players {
		asks = append(asks, fmt.Sprintf("P(winner == %d)", i+1))
	}
	return append(asks, "P(winner == 0)", "length_up_to")
}

func (p params) legend() (lines []string) {
	for i, player := range p.rules.Players {
		lines = append(lines, fmt.Sprintf("player %d plays %s", i+1, p.describe(player)))
	}
	return append(lines, "winner is 0 if several are left after "+words.Count(p.Rounds, "round"))
}

func (p params) describe(player rules.Strategy) string {
	var wanted []string
	for group, wants := range player.Wants {
		if wants {
			wanted = append(wanted, p.groups[group])
		}
	}
	groups, jail := "all", "short"
	if len(wanted) < len(p.groups) {
		groups = "[" + strings.Join(wanted, ", ") + "]"
	}
	if player.LongStay {
		jail = "long"
	}
	return fmt.Sprintf("{reserve: %d, groups: %s, houses: %d, bid: %d, jail: %s}", player.Reserve, groups, player.Houses, player.Bid, jail)
}

func (p params) nanoseconds() int64 {
	const perGame, perTurn = 200, 25
	return perGame + perTurn*int64(p.Rounds*len(p.rules.Players))
}

// measureRange bounds a fortune by all that the bank can hand out.
func (p params) measureRange() (low, high rules.Measures) {
	const rollsInATurn, richestCard = 3, 200
	players := int64(len(p.rules.Players))
	// A roll passes Go by its own length, and once more by a card of each deck.
	laps := int64(2*p.Sides/len(p.rules.Board) + 3)
	most := players * (p.Cash + int64(p.Rounds)*rollsInATurn*(laps*p.Salary+richestCard))
	for _, square := range p.rules.Board {
		// A deed may go for next to nothing, and again after each bankruptcy.
		most += players * square.Price
	}
	low.Length, high.Winner, high.Length = 1, int(players), p.Rounds
	low.LengthUpTo, high.LengthUpTo = p.rules.LengthBins[0], p.Rounds
	for i := range players {
		high.Cash[i], high.Worth[i] = most, most
	}
	return low, high
}
