package query

import (
	"cmp"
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
	// Without the limits that were raised, the same work would be refused.
	if limit := options.Limits.States; limit > defaults.Limits.States {
		command = append(command, "--max-states", strconv.FormatInt(limit, 10))
	}
	if limit := options.Limits.Memory; limit > defaults.Limits.Memory {
		command = append(command, "--max-memory", strconv.FormatInt(limit, 10))
	}
	if limit := options.Limits.Time; limit > defaults.Limits.Time {
		command = append(command, "--max-time", limit.String())
	}
	return a.program() + " " + words.Shell(command...)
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
