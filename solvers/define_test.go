package solvers_test

import (
	"errors"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

type prize struct {
	Name   string
	Weight int8 `default:"1" min:"1"`
}

type wheel struct {
	SpinCount int      `min:"1" max:"9" meaning:"the spins"`
	Chance    *big.Rat `default:"1/4" min:"0" max:"1"`
	Mode      int      `default:"slow" choices:"fast slow"`
	Fair      bool     `default:"true" name:"is_fair"`
	Prizes    []prize  `default:""`
	Scratch   int      `name:"-"`
}

func decode(t *testing.T, yaml string) (wheel, error) {
	params, err := solvers.ParseParams(yaml)
	require.NoError(t, err)
	return solvers.DecodeParams[wheel](params)
}

func TestParametersAreDeclaredOnce(t *testing.T) {
	got, err := decode(t, "{Spin Count: 3, prizes: [{name: car}, {name: 'no', weight: 9}]}")
	require.NoError(t, err)
	assert.Equal(t, wheel{SpinCount: 3, Chance: big.NewRat(1, 4), Mode: 1, Fair: true, Prizes: []prize{{"car", 1}, {"no", 9}}}, got)

	text, err := solvers.FormatParams(got)
	require.NoError(t, err)
	again, err := decode(t, text)
	require.NoError(t, err)
	assert.Equal(t, got, again)

	for yaml, want := range map[string]string{
		"{}": "spin_count is missing", "{spin_count: 10}": "past its fixed limit of 9", "{spin_cuont: 1}": `did you mean "spin_count"`,
		"{spin_count: 1, chance: 1.5}": "chance must be at most 1", "{spin_count: 1, mode: quick}": "choose from fast and slow",
		"{spin_count: 1, prizes: [{name: a, weight: 128}]}": "limit of 127", "{spin_count: 1, scratch: 1}": "unknown parameter",
	} {
		_, err := decode(t, yaml)
		assert.ErrorContains(t, err, want, yaml)
	}
}

type spin struct {
	Won   bool
	Takes [3]int16 `min:"0"`
}

func TestADefinitionNeedsNoStubs(t *testing.T) {
	definition := solvers.Definition[wheel, spin]{
		Name:  "wheel",
		Items: func(w wheel) int { return w.SpinCount },
		Range: func(wheel) (low, high spin) { return spin{Takes: [3]int16{-5, -5}}, spin{Takes: [3]int16{4, 7}} },
		Sampler: func(wheel) func(*simulate.Stream) spin {
			return func(*simulate.Stream) spin { return spin{true, [3]int16{1, 6}} }
		},
	}
	problem := solvers.Define(definition)
	assert.Equal(t, solvers.Entry{Name: "spin_count", Meaning: "the spins", Shape: solvers.WholeShape}, problem.Parameters[0])
	params, _ := solvers.ParseParams("{spin_count: 2}")
	instance, err := problem.Open(params)
	require.NoError(t, err)
	assert.Equal(t, []string{"won", "takes(1)", "takes(2)"}, instance.Overview())

	takes := func(i int) solvers.Call { return solvers.Call{Name: "takes", Args: []solvers.Value{solvers.Int(i)}} }
	measure, err := instance.Measure(takes(2))
	require.NoError(t, err)
	assert.Equal(t, solvers.Measure{High: 7}, measure)
	_, err = instance.Measure(takes(3))
	assert.ErrorContains(t, err, "at most 2")

	request := solvers.Request{Measures: []solvers.Call{takes(2), {Name: "won"}}, Layout: solvers.Layout{{High: 5, Capped: true}, {High: 1}}}
	simulator, err := instance.Simulator(nil, request)
	require.NoError(t, err)
	tally, err := simulate.Run(t.Context(), simulator.Experiment, simulate.Plan{Trials: 10})
	require.NoError(t, err)
	assert.Equal(t, map[solvers.Outcome]uint64{solvers.OutcomeOf(5, 1): 10}, tally.Counts)

	_, err = instance.Solve(nil, request)
	_, isAbsent := errors.AsType[*solvers.NoSideError](err)
	assert.True(t, isAbsent)
	assert.PanicsWithValue(t, "solvers: the measure x of bad is a float64, and not a bool or a signed whole number", func() {
		type bad struct{ X float64 }
		solvers.Define(solvers.Definition[wheel, bad]{Name: "bad", Exact: func(*exact.Budget, wheel) (d exact.Dist[bad], _ error) { return d, nil }})
	})
}

func TestNoSideSeesWhatAnotherDoesToItsParameters(t *testing.T) {
	type urn struct {
		Weights []int
		Chance  *big.Rat
		Raw     solvers.Param
		derived map[string]int
	}
	spoil := func(u urn) spin {
		assert.Equal(t, []any{1, "1/4", "x", 0}, []any{u.Weights[0], u.Chance.RatString(), u.Raw.Fields[0].Value.Items[0].Text, u.derived["calls"]})
		u.Weights[0]++
		u.Chance.Neg(u.Chance)
		u.Raw.Fields[0].Value.Items[0].Text = "y"
		u.derived["calls"]++
		return spin{}
	}
	solve := func(_ *exact.Budget, u urn) (exact.Dist[spin], error) {
		var weights exact.Weights[spin]
		weights.AddInt(spoil(u), 1)
		return weights.Dist()
	}
	params, err := solvers.ParseParams("{weights: [1], chance: 1/4, raw: {a: [x]}}")
	require.NoError(t, err)
	instance, err := solvers.Define(solvers.Definition[urn, spin]{
		Name: "urn", Exact: solve, Second: solve,
		Check: func(u *urn) error { u.derived = map[string]int{}; return nil },
		Sampler: func(u urn) func(*simulate.Stream) spin {
			spoil(u)
			return func(*simulate.Stream) spin { return spin{} }
		},
	}).Open(params)
	require.NoError(t, err)

	request := solvers.Request{Measures: []solvers.Call{{Name: "won"}}, Layout: solvers.Layout{{High: 1}}}
	_, err = instance.Solve(nil, request)
	require.NoError(t, err)
	simulator, err := instance.Simulator(nil, request)
	require.NoError(t, err)
	_, err = simulate.Run(t.Context(), simulator.Experiment, simulate.Plan{Trials: 3 * simulator.Experiment.Block(), Workers: 3})
	require.NoError(t, err)
	_, _, err = instance.(solvers.SecondSolver).SolveAgain(nil, request)
	require.NoError(t, err)
}
