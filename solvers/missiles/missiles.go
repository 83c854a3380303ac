// Package missiles is the problem of shots that each hit a random living target.
package missiles

import (
	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/solvers"
	"github.com/bothways-go/bothways/solvers/internal/simkit"
	"github.com/bothways-go/bothways/solvers/internal/wiring"
	"github.com/bothways-go/bothways/solvers/missiles/internal/rules"
	"github.com/bothways-go/bothways/solvers/missiles/internal/second"
	"github.com/bothways-go/bothways/solvers/missiles/internal/sim"
	"github.com/bothways-go/bothways/solvers/missiles/internal/solver"
)

var parameters = solvers.Entries{
	{Name: "shots", Shape: solvers.WholeShape, Meaning: "the number of shots, each at a living target picked uniformly"},
	{Name: "damage", Shape: solvers.WholeShape, Default: "1", Meaning: "the health that a shot takes away"},
	{Name: "hero", Shape: solvers.WholeShape, Default: "0", Meaning: "the hero's health; 0 means that there is no hero"},
	{Name: "minions", Shape: solvers.ListShape, Default: "[]", Meaning: "each minion's health"},
}

var measureEntries = solvers.Entries{
	{Name: "hero", Meaning: "the hero's health after the last shot"},
	{Name: "minion", Arguments: "(i)", Meaning: "the health of the i-th minion, from 1, after the last shot"},
	{Name: "killed", Meaning: "the number of minions that die"},
}

// Problem returns the problem named "missiles".
func Problem() solvers.Problem {
	return solvers.Problem{
		Name:       "missiles",
		Summary:    "shots at a hero and minions, each hitting a random living target",
		Parameters: parameters,
		Measures:   measureEntries,
		Program:    "bothways",
		Examples: []string{
			"check missiles hero=1 'minions=[4,4,4,4,4,4,4]' shots=28 --ask 'P(hero > 0)'",
			"solve missiles hero=30 'minions=[3,4,5,6,7,8,9]' shots=60 --ask 'E(killed)'",
			"solve missiles hero=5 'minions=[1,3,4]' shots=4 damage=2 --ask 'P(minion(3) == 0)'",
		},
		Open: open,
	}
}

// most bounds every parameter, so that the sum of two cannot overflow.
const most = 1e18

type instance struct {
	solvers.NoQuantities
	rules     rules.Rules
	heroGiven bool
}

func open(params solvers.Params) (solvers.Instance, error) {
	r := params.Read("parameter", parameters.Names()...)
	r.Require("shots")
	in := &instance{heroGiven: r.Has("hero"), rules: rules.Rules{
		Hero:    r.Int("hero", 0, 0, most),
		Minions: r.Ints("minions", 1, most),
		Shots:   r.Int("shots", 0, 0, most),
		Damage:  r.Int("damage", 1, 0, most),
	}}
	if err := r.Err(); err != nil {
		return nil, err
	}
	return in, nil
}

func (in *instance) Overview() []string {
	switch {
	case in.rules.Hero == 0:
		return []string{"killed"}
	case len(in.rules.Minions) == 0:
		return []string{"hero"}
	}
	return []string{"killed", "hero"}
}

func (in *instance) parse(call solvers.Call) (rules.Measure, error) {
	var measure rules.Measure
	args := call.Read()
	switch call.Name {
	case "hero":
		measure.Type = rules.Hero
		if !in.heroGiven {
			args.Failf("there is no hero; give its health with the parameter hero")
		}
	case "minion":
		if len(in.rules.Minions) == 0 {
			args.Failf("there are no minions; give their healths with the parameter minions")
		}
		measure = rules.Measure{Type: rules.Minion, Minion: int(args.Int("i", 1, int64(len(in.rules.Minions)))) - 1}
	case "killed":
		measure.Type = rules.Killed
	default:
		return measure, wiring.Unknown("measure", call, measureEntries.Names())
	}
	return measure, args.Err()
}

func (in *instance) Measure(call solvers.Call) (solvers.Measure, error) {
	measure, err := in.parse(call)
	switch {
	case err != nil:
		return solvers.Measure{}, err
	case measure.Type == rules.Hero:
		return in.healthRange(in.rules.Hero), nil
	case measure.Type == rules.Minion:
		return in.healthRange(in.rules.Minions[measure.Minion]), nil
	}
	return solvers.Measure{High: min(int64(len(in.rules.Minions)), in.rules.Shots)}, nil
}

// healthRange runs from being hit by every shot to being hit by none.
func (in *instance) healthRange(health int64) solvers.Measure {
	if in.rules.Damage > 0 && in.rules.Shots > health/in.rules.Damage {
		return solvers.Measure{High: health}
	}
	return solvers.Measure{Low: health - in.rules.Shots*in.rules.Damage, High: health}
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
