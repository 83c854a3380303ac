package model

import (
	"errors"
	"fmt"
	"math/big"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/agree"
	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/simulate"
)

type step = func(*Turn, int) (int, error)

func open(t *testing.T, rules Rules[int]) *Game[int] {
	game, err := New(rules)
	require.NoError(t, err)
	return game
}

// tangle has decisions between draws, zero weights, cycles and negative payoffs.
func tangle(turn *Turn, state int) (int, error) {
	face := turn.Roll(7)
	if turn.Choose(2) == 0 && face > 4 {
		return 0, turn.Done(int64(state%11 - face))
	}
	move := []int{3, 1000, 17}[turn.Weighted(2, 0, 5)]
	if turn.Chance(int64(face), 7) && turn.Choose(3) == 2 {
		move += turn.Pick(3)
	}
	if state+move > 50 {
		return 0, turn.Done(-9)
	}
	return (state + move*face) % 60, nil
}

func TestResultsDoNotDependOnWorkers(t *testing.T) {
	var results []string
	for _, workers := range []int{1, 5} {
		game := open(t, Rules[int]{Step: tangle, Measures: []string{"gain"}, Maximize: "gain"})
		budget, fields := exact.NewBudget(t.Context(), exact.Limits{Workers: workers}), []Field{{Measure: "gain"}, {Measure: Steps, Capped: true, Cap: 4}}
		policy, err := game.Policy(budget)
		require.NoError(t, err)
		solution, err := game.Solve(budget, fields...)
		require.NoError(t, err)
		simulation, err := game.Simulation(budget, fields...)
		require.NoError(t, err)
		tally, err := simulate.Run(t.Context(), simulation.Experiment, simulate.Plan{Seed: 7, Trials: 50_000, Workers: workers})
		require.NoError(t, err)
		report, err := agree.Test(solution.Dist, tally, agree.Options[Outcome]{})
		require.NoError(t, err)
		assert.True(t, report.Agrees(), report)

		best, err := game.Best(budget)
		require.NoError(t, err)
		earned, err := game.Mean(budget, "gain")
		require.NoError(t, err)
		assert.Equal(t, best.RatString(), earned.String())
		results = append(results, fmt.Sprint(policy, best, tally))
	}
	assert.Equal(t, results[0], results[1])
}

func TestSimulatingExploresNothing(t *testing.T) {
	game := open(t, Rules[int]{Step: func(turn *Turn, state int) (int, error) {
		if turn.Roll(1<<30) <= 1<<29 {
			return 0, turn.Done()
		}
		return state + 1, nil
	}})
	simulation, err := game.Simulation(exact.NewBudget(t.Context(), exact.Limits{States: 1}), Field{Measure: Steps})
	require.NoError(t, err)
	tally, err := simulate.Run(t.Context(), simulation.Experiment, simulate.Plan{Trials: 1000})
	require.NoError(t, err)
	assert.Greater(t, len(tally.Counts), 5)
	_, err = game.States(nil)
	assert.ErrorContains(t, err, "0,000 ways to go")
}

func TestChancesPastAWordStayExact(t *testing.T) {
	const odds = 1<<40 + 1
	game := open(t, Rules[int]{Measures: []string{"hit"}, Step: func(turn *Turn, _ int) (int, error) {
		for range 3 {
			if !turn.Chance(1, odds) {
				return 0, turn.Done(0)
			}
		}
		return 0, turn.Done(1)
	}})
	mean, err := game.Mean(nil, "hit")
	require.NoError(t, err)
	assert.Equal(t, "1/"+new(big.Int).Exp(big.NewInt(odds), big.NewInt(3), nil).String(), mean.String())
}

func TestBadStepsFailOnBothSides(t *testing.T) {
	for want, bad := range map[string]step{
		"at least 1 side (in state 0, after roll(1) = 1)": func(turn *Turn, _ int) (int, error) { return turn.Roll(turn.Roll(1) - 1), nil },
		"total weight is zero":                            func(turn *Turn, _ int) (int, error) { return turn.Weighted(0, 0), nil },
		"weight -1 is negative":                           func(turn *Turn, _ int) (int, error) { return turn.Weighted(2, -1), nil },
		"chance(3, 2) is no probability":                  func(turn *Turn, _ int) (int, error) { turn.Chance(3, 2); return 0, turn.Done() },
		"choose needs an aim":                             func(turn *Turn, _ int) (int, error) { turn.Choose(2); return 0, turn.Done() },
		"1 value for 0 measures":                          func(turn *Turn, _ int) (int, error) { return 0, turn.Done(1) },
		"its own":                                         func(*Turn, int) (int, error) { return 0, errors.New("its own") },
		"draws; to draw again": func(turn *Turn, _ int) (int, error) {
			for turn.Roll(2) < 3 && turn.Err() == nil {
			}
			return 0, nil
		},
	} {
		game := open(t, Rules[int]{Step: bad})
		_, err := game.Solve(nil)
		assert.ErrorContains(t, err, want)
		_, err = game.Simulation(nil)
		assert.ErrorContains(t, err, want)
	}
}

func TestAStepThatRemembersIsRefused(t *testing.T) {
	var calls atomic.Int64
	_, err := open(t, Rules[int]{Step: func(turn *Turn, _ int) (int, error) {
		turn.Roll(int(calls.Add(1)) + 1)
		return 0, turn.Done()
	}}).Solve(nil)
	assert.ErrorIs(t, err, errImpure)
}

func TestBadRulesAreRefused(t *testing.T) {
	for want, rules := range map[string]Rules[int]{
		"no Step":             {},
		`"steps" already`:     {Step: tangle, Measures: []string{Steps}},
		`did you mean "gain"`: {Step: tangle, Measures: []string{"gain"}, Minimize: "gains"},
		"both set":            {Step: tangle, Maximize: Steps, Minimize: Steps},
	} {
		_, err := New(rules)
		assert.ErrorContains(t, err, want)
	}
}

// Between two ways that decide, one without a decision is enumerated.
func TestADecisionOnAnEarlierWayIsNotTheParentOfALaterOne(t *testing.T) {
	game, err := New(Rules[int]{Measures: []string{"x"}, Maximize: "x", Step: func(turn *Turn, _ int) (int, error) {
		if turn.Roll(2) == 1 {
			return 0, turn.Done(int64(turn.Choose(2)))
		}
		if turn.Roll(2) == 1 {
			return 0, turn.Done(0)
		}
		return 0, turn.Done(int64(turn.Choose(7)))
	}})
	require.NoError(t, err)
	best, err := game.Best(nil)
	require.NoError(t, err)
	assert.Equal(t, "2", best.RatString())
}
