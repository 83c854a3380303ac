package query

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bothways-go/bothways/internal/words"
)

// StockProgram is the command that knows the built-in problems. Any command knows models.
const StockProgram = "bothways"

// Reproduce returns a shell command that answers the question alone, from the same counts.
func (a *Answer) Reproduce() string {
	options, defaults := a.batch.options, DefaultOptions()
	verb := map[Sides]string{Both: "check", ExactOnly: "solve", SimulatedOnly: "simulate"}[options.Sides]
	if a.PastLimit() && a.Simulated != nil {
		verb = "simulate"
	}
	command := slices.Concat([]string{verb, a.Game.Problem.Name}, a.Game.Assignments())
	if a.Ask != nil {
		command = append(command, "--ask", a.Ask.Line())
	}
	for _, measure := range a.Measures {
		command = append(command, "--show", measure.String())
	}
	if len(a.Game.Play) > 0 {
		command = append(command, "--play", strings.Join(a.Game.Play, ","))
	}
	if a.against != nil && verb == "check" {
		command = append(command, "--against", a.against.Game.Problem.Name)
	}
	if options.Merged != nil {
		command = append([]string{"merge"}, options.Merged...)
	} else if options.Samples != "" {
		command = append(command, "--samples", options.Samples)
	} else if a.Simulated != nil && a.HasChance() {
		command = append(command, "--trials", strconv.FormatUint(a.Simulated.Trials, 10), "--seed", strconv.FormatUint(options.Seed, 10))
	}
	if options.Independent {
		command = append(command, "--independent")
	}
	if options.Alpha != defaults.Alpha {
		command = append(command, "--alpha", strconv.FormatFloat(options.Alpha, 'g', -1, 64))
	}
	return a.program() + " " + words.Shell(append(command, options.raisedLimits()...)...)
}

// raisedLimits returns their flags. Without them the same work would be refused.
func (o Options) raisedLimits() []string {
	usual := DefaultOptions()
	model, usualModel := o.Input.Model, usual.Input.Model
	return slices.Concat(
		raised("--max-states", o.Limits.States, usual.Limits.States),
		raised("--max-memory", o.Limits.Memory, usual.Limits.Memory),
		raised("--max-time", o.Limits.Time, usual.Limits.Time),
		raised("--max-file-size", o.Input.FileSize, usual.Input.FileSize),
		raised("--max-depth", o.Input.Depth, usual.Input.Depth),
		raised("--max-list", o.Input.List, usual.Input.List),
		raised("--max-exponent", o.Input.Exponent, usual.Input.Exponent),
		raised("--max-model-states", model.States, usualModel.States),
		raised("--max-model-steps", model.Steps, usualModel.Steps),
		raised("--max-model-time", model.Time, usualModel.Time),
		raised("--max-model-memory", model.Memory, usualModel.Memory),
	)
}

func raised[T ~int | ~int64](flag string, limit, usual T) []string {
	if limit <= usual {
		return nil
	}
	return []string{flag, fmt.Sprint(limit)}
}

// program returns a shell command that knows the question's problems.
func (a *Answer) program() string {
	if name := a.batch.options.Program; name != "" {
		return words.Shell(name)
	}
	for _, game := range []*Game{a.Game, a.Question.Against} {
		if game != nil && !game.Problem.IsModel() && game.Problem.Program != StockProgram {
			return cmp.Or(game.Problem.Program, "go run .")
		}
	}
	return StockProgram
}
