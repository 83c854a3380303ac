package model

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/model/internal/engine"
	"github.com/bothways-go/bothways/simulate"
)

// spread has endless states, some of them far slower than the rest.
func spread(turn *Turn, state int) (int, error) {
	if state%997 == 500 {
		turn.Spend(3_000_000)
	}
	return 3*state + turn.Roll(5), nil
}

func TestWhereALimitIsMetDoesNotDependOnWorkers(t *testing.T) {
	for kind, limits := range map[exact.LimitKind]exact.Limits{
		exact.StateLimit: {States: 9000}, exact.MemoryLimit: {Memory: 2_000_000}, exact.WorkLimit: {Work: 150_000_000}, exact.ModelStateLimit: {},
	} {
		var texts []string
		for _, limits.Workers = range []int{1, 7} {
			_, err := open(t, Rules[int]{Step: spread, Limits: Limits{States: 60_000}}).States(exact.NewBudget(t.Context(), limits))
			limit, isLimit := errors.AsType[*exact.LimitError](err)
			require.True(t, isLimit, err)
			assert.Equal(t, kind, limit.Kind)
			texts = append(texts, err.Error())
		}
		assert.Equal(t, texts[0], texts[1])
		assert.Regexp(t, `with [\d,]+ states found; to shrink them`, texts[0])
	}
}

// slowToList counts up to last, or falls to a dead end. Only listing all its branches takes much work.
func slowToList(last int) Rules[int] {
	return Rules[int]{Maximize: Steps, Limits: Limits{States: 5000}, Step: func(turn *Turn, total int) (int, error) {
		if total < 0 || total == last {
			return 0, turn.Done()
		}
		if turn.Chance(1, 1<<50) {
			turn.Spend(workToSearch / 100)
		}
		if turn.Choose(3) == 0 {
			return -total - 1, nil
		}
		return total + 1, nil
	}}
}

func TestARandomSearchProvesThatStatesAreTooMany(t *testing.T) {
	var texts []string
	for _, workers := range []int{1, 3} {
		_, err := open(t, slowToList(-1)).States(exact.NewBudget(t.Context(), exact.Limits{Work: 2 * workToSearch, Workers: workers}))
		require.ErrorContains(t, err, "past the limit of 5,000 distinct states")
		texts = append(texts, err.Error())
	}
	assert.Equal(t, texts[0], texts[1])
	states, err := open(t, slowToList(2499)).States(nil)
	require.NoError(t, err)
	assert.Equal(t, 4999, states)
}

func TestARandomSearchGoesOnWhereMostBranchesEnd(t *testing.T) {
	_, isPastLimit := open(t, Rules[int]{Limits: Limits{States: 20_000}, Step: func(turn *Turn, sixes int) (int, error) {
		if turn.Roll(6) < 6 {
			return 0, turn.Done()
		}
		return sixes + 1, nil
	}}).randomSearch(nil)
	assert.True(t, isPastLimit)
}

func TestAGameThatOnlyCountsUpIsStoppedByItsDepth(t *testing.T) {
	if testing.Short() {
		t.Skip("takes long under the race detector")
	}
	_, err := open(t, Rules[int]{Limits: Limits{States: 2 * anyDepth}, Step: func(_ *Turn, n int) (int, error) { return n + 1, nil }}).States(nil)
	assert.ErrorContains(t, err, "past the limit of 1,500,000 steps to reach a state")
}

func TestALongTrialIsStoppedByItsWork(t *testing.T) {
	_, err := open(t, Rules[int]{Step: func(turn *Turn, state int) (int, error) {
		turn.Spend(1e9)
		return state + 1, nil
	}}).Simulation(nil)
	assert.ErrorContains(t, err, "may never end: a trial is past the limit of counted work")
	assert.ErrorContains(t, err, "in state 4")
}

func countStates[S comparable](t *testing.T, states ...S) int {
	game, err := New(Rules[S]{Start: states[0], Step: func(turn *Turn, state S) (S, error) {
		assert.Contains(t, states, state)
		return states[turn.Pick(len(states))], nil
	}})
	require.NoError(t, err)
	count, err := game.States(nil)
	require.NoError(t, err)
	return count
}

func TestStatesOfAnyTypeArePackedAsTheyCompare(t *testing.T) {
	type padded struct {
		small bool
		large [2]int64
		last  uint8
	}
	type named string
	zero := 0.0
	assert.Equal(t, 3, countStates(t, padded{}, padded{small: true}, padded{}, padded{large: [2]int64{0, -1}, last: 2}))
	assert.Equal(t, 3, countStates[named](t, "", "a", "ab", "a"))
	assert.Equal(t, 2, countStates(t, zero, -zero, 1))
	assert.Equal(t, 3, countStates[any](t, 1, "1", int8(1), 1))
	assert.Equal(t, 1, countStates(t, struct{}{}))
}

// hops goes on to "xx" and so on, until it throws a 1 or has four letters.
func hops(turn *Turn, state string) (string, error) {
	if turn.Roll(3) == 1 || len(state) == 4 {
		return "", turn.Done(int64(len(state)))
	}
	return state + "x", nil
}

// A partialEngine plays hops, and gives up half way where the state has three letters.
type partialEngine struct{}

func (partialEngine) Expand(state []byte, out *engine.Steps) error {
	out.End(engine.Root, engine.Chance{Top: 1, Bottom: 3}, nil, []engine.Number{engine.Whole(int64(len(state)))})
	if len(state) >= 3 {
		return engine.ErrFallback
	}
	out.State(engine.Root, engine.Chance{Top: 2, Bottom: 3}, nil, []byte(string(state)+"x"))
	return nil
}

func (partialEngine) Play(trial *engine.Trial) error {
	for ; trial.Stream.Below(3) > 0; trial.Steps++ {
		if trial.Steps == 3 {
			return engine.ErrFallback
		}
	}
	trial.Measures[0] = engine.Whole(trial.Steps)
	return nil
}

func (partialEngine) Sample([]byte, *engine.Trial) ([]byte, bool, error) {
	return nil, false, engine.ErrFallback
}

func TestFallingBackChangesNoResult(t *testing.T) {
	rules := Rules[string]{Step: hops, Measures: []string{"length"}}
	plain, _ := New(rules)
	compiled, _ := NewCompiled(rules, func() engine.Engine { return partialEngine{} })
	var results []string
	for _, game := range []*Game[string]{plain, compiled} {
		mean, err := game.Mean(nil, "length")
		require.NoError(t, err)
		simulation, err := game.Simulation(nil, Field{Measure: "length"}, Field{Measure: Steps})
		require.NoError(t, err)
		tally, err := simulate.Run(t.Context(), simulation.Experiment, simulate.Plan{Seed: 1, Trials: 5000})
		require.NoError(t, err)
		results = append(results, fmt.Sprint(mean, tally))
	}
	assert.Equal(t, results[0], results[1])
	assert.InDelta(t, 1000, compiled.Fallbacks(), 150)
}
