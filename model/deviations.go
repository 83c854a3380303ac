package model

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/words"
)

// deviations finds a strategy's mistakes where moves are hidden or simultaneous. There no option is
// wrong by itself, as player 2 answers the whole strategy. So each decision in turn is left to the
// solver, and its loss is what player 1 can then be sure of beyond what the strategy earns.
func (g *Game[S]) deviations(budget *exact.Budget, strategy string, most int) ([]Mistake, error) {
	// Each decision costs a solve of the whole game. They are tried from the earliest on, with
	// an allowance of their own, so that the asker's other work is left what it had.
	const mostWork = 500_000_000
	limits := budget.Limits()
	allowance := exact.NewBudget(context.Background(), exact.Limits{Work: mostWork, Memory: limits.Memory, Workers: limits.Workers})
	played := &Game[S]{rules: g.rules, packer: g.packer}
	played.rules.Play[0] = strategy
	followed, err := played.Followed(allowance)
	var earned exact.Enclosure
	if err == nil {
		earned, err = played.Optimum(allowance)
	}
	var mistakes []Mistake
	for places := firstPlayersPlaces(followed); err == nil && len(places) > 0; places = places[1:] {
		var mistake Mistake
		mistake, err = played.deviation(allowance, places[0], earned)
		if err == nil && mistake.Loss > 0 {
			mistakes = append(mistakes, mistake)
		}
		err = cmp.Or(err, budget.Tick())
	}
	if _, isSpent := errors.AsType[*exact.LimitError](err); err != nil && !isSpent {
		return nil, err
	}
	slices.SortStableFunc(mistakes, func(a, b Mistake) int { return cmp.Compare(b.Loss, a.Loss) })
	return mistakes[:min(len(mistakes), max(most, 0))], nil
}

// firstPlayersPlaces groups player 1's rows by their view or state.
func firstPlayersPlaces[S comparable](decisions []Decision[S]) (places [][]Decision[S]) {
	type place struct {
		state S
		view  string
	}
	numbers := map[place]int{}
	for _, d := range decisions {
		if d.Player != 1 {
			continue
		}
		at := place{d.State, d.View}
		if _, isKnown := numbers[at]; !isKnown {
			numbers[at], places = len(places), append(places, nil)
		}
		places[numbers[at]] = append(places[numbers[at]], d)
	}
	return places
}

// deviation solves the game in which player 1 follows its strategy but for the decision of some rows.
func (g *Game[S]) deviation(budget *exact.Budget, rows []Decision[S], earned exact.Enclosure) (Mistake, error) {
	at := rows[0]
	freed := &Game[S]{rules: g.rules, packer: g.packer}
	freed.isFree = func(state S, choice Choice) bool {
		if choice.HasView {
			return choice.Player == 1 && g.rules.DescribeView(choice.View) == at.View
		}
		return choice.Player == 1 && at.View == "" && state == at.State
	}
	value, err := freed.Optimum(budget)
	if err != nil || value.Meets(earned) {
		return Mistake{}, err
	}
	better, err := freed.Policy(budget)
	better = slices.DeleteFunc(better, func(d Decision[S]) bool { return d.Player != 1 })
	loss, _ := new(big.Rat).Sub(value.Low, earned.Low).Float64()
	where := shorten(at.View)
	if where == "" {
		where = g.where(at)
	}
	return Mistake{where, describeMix(rows), describeMix(better), max(loss, -loss), 1}, err
}

func describeMix[S comparable](rows []Decision[S]) string {
	var moves []string
	for _, d := range rows {
		if move := describeMove(d.Label, d.Chance); !slices.Contains(moves, move) {
			moves = append(moves, move)
		}
	}
	return words.Join(moves, "or")
}
