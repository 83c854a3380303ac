package starmodel

import (
	"context"
	"errors"
	"sync"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/model"
	"github.com/bothways-go/bothways/model/internal/engine"
	"github.com/bothways-go/bothways/model/internal/vm"
)

// A sighting stops a search, with the ending that it came upon.
type sighting struct{ ending ending }

func (*sighting) Error() string { return "an ending was found" }

// firstEnding finds any one ending, which tells what the measures are. A short
// random trial nearly always does. Where chance alone seldom ends the game, a
// search does, and in a small game it also proves that there is no ending.
func (in *instance) firstEnding() (ending, error) {
	const briefSteps, briefStates, briefPart, searchPart = 20_000, 20_000, 10, 10
	rules, err := in.interpreted(true, func(_ *runner, _ *model.Turn, end ending) error { return &sighting{end} })
	if err != nil {
		return nil, err
	}
	// No ending has this measure, so the compiled engine leaves each to the interpreter.
	compilable := in.compilable(rules.Start, ending{{name: ""}})
	compilable.Aimless = true
	compiled := sync.OnceValue(func() *vm.Program { return vm.Compile(compilable) })
	full := rules.Limits
	brief := model.Limits{States: min(full.States, briefStates), Steps: min(full.Steps, briefSteps), Work: full.Work/briefPart + 1}
	if full.Time > 0 {
		brief.Time = full.Time/briefPart + 1
	}
	var tooLong error
	for _, rules.Limits = range []model.Limits{brief, full} {
		game, err := model.NewCompiled(rules, func() engine.Engine { return compiled().NewMachine() })
		if err != nil {
			return nil, err
		}
		_, tooLong = game.Simulation(nil)
		if end, found := errors.AsType[*sighting](tooLong); found {
			return end.ending, nil
		} else if _, fromCode := errors.AsType[*input.Error](tooLong); fromCode {
			return nil, tooLong
		}
		limits := exact.DefaultLimits()
		limits.Time, limits.Work, limits.Workers = rules.Limits.Time, rules.Limits.Work/searchPart+1, 1
		_, err = game.Solve(exact.NewBudget(context.Background(), limits))
		if end, found := errors.AsType[*sighting](err); found {
			return end.ending, nil
		} else if !isLimit(err) && !errors.Is(err, model.ErrContinuous) {
			return nil, in.locate(err)
		}
	}
	return nil, in.locate(tooLong)
}

func isLimit(err error) bool {
	_, found := errors.AsType[*exact.LimitError](err)
	return found
}
