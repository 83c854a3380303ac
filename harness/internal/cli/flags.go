package cli

import (
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/internal/flagvalue"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/progress"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/simulate"
)

// settings are what the flags that commands share come to.
type settings struct {
	options query.Options
	json    bool
}

func (p Program) newSettings(cmd *cobra.Command) *settings {
	s := &settings{options: query.DefaultOptions()}
	s.options.Program, s.options.Problems, s.options.Watch = p.Name, p.Problems, progress.OnTerminal(os.Stderr)
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&s.json, "json", false, "print one JSON object")
	flags.Var(flagvalue.Count(&s.options.Trials, 1, 1e18), "trials", "independent trials, such as 1e9 (default: fixed per problem)")
	flags.Var(flagvalue.Count(&s.options.Seed, 0, math.MaxUint64), "seed", "seed of the random streams")
	flags.Var(flagvalue.Chance(&s.options.Alpha), "alpha", "chance of any false alarm or missed interval in the whole command")
	flags.Var(flagvalue.Count(&s.options.Workers, 1, 4096), "workers", "threads (default: one per core)")
	flags.Var(kernel(&s.options.Kernel), "kernel", "the simulator's code path: auto, avx512, avx2 or go")
	flags.Var(flagvalue.Count(&s.options.Limits.States, 1, 1e18), "max-states", "states that the exact side may visit for one ask")
	flags.Var(flagvalue.Size(&s.options.Limits.Memory), "max-memory", "memory that it may hold")
	flags.Var(flagvalue.Duration(&s.options.Limits.Time), "max-time", "time that it may take (default: a fixed amount of work, about half a minute's)")
	flags.Var(flagvalue.Size(&s.options.Input.FileSize), "max-file-size", "size of an input file")
	flags.Var(flagvalue.Count(&s.options.Input.Depth, 1, 10_000), "max-depth", "levels of nesting in a file or an ask")
	flags.Var(flagvalue.Count(&s.options.Input.List, 1, 5e8), "max-list", "items in a list")
	flags.Var(flagvalue.Count(&s.options.Input.Exponent, 1, 1e6), "max-exponent", "exponent of a power or a number")
	addModelLimits(flags, &s.options.Input.Model)
	cmd.PreRun = func(*cobra.Command, []string) { collectNear(s.options.Limits.Memory) }
	return s
}

func addModelLimits(flags *pflag.FlagSet, limits *input.ModelLimits) {
	flags.Var(flagvalue.Count(&limits.States, 1, 1e9), "max-model-states", "distinct states of a model, and ways for one step to go")
	flags.Var(flagvalue.Count(&limits.Steps, 1, 1e18), "max-model-steps", "steps in one trial of a model")
	flags.Var(flagvalue.Duration(&limits.Time), "max-model-time", "time for one call of a model's code, and for one trial (default: their work is counted)")
	flags.Var(flagvalue.Size(&limits.Memory), "max-model-memory", "memory that one call of a model's code may allocate")
}

// addStopping adds the flags that end a simulation by its precision or by the clock.
func (s *settings) addStopping(cmd *cobra.Command) {
	cmd.Flags().Var(flagvalue.Positive(&s.options.Precision), "precision", "simulate until each interval is this narrow")
	cmd.Flags().Var(flagvalue.Duration(&s.options.Time), "time", "simulate for this long, such as 10s")
}

func kernel(target *simulate.Kernel) pflag.Value {
	return flagvalue.New(target, "NAME", func(text string) (simulate.Kernel, error) {
		var names []string
		for kernel := simulate.Auto; kernel <= simulate.Go; kernel++ {
			names = append(names, kernel.String())
			if input.SameName(text, kernel.String()) {
				return kernel, kernel.Check()
			}
		}
		return simulate.Auto, errors.New(words.Suggest(text, names))
	}, simulate.Kernel.String)
}

// explainFlagError adds the flag meant to the error for an unknown one.
func explainFlagError(cmd *cobra.Command, err error) error {
	unknown, isUnknown := errors.AsType[*pflag.NotExistError](err)
	if !isUnknown {
		return err
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	if meant, found := words.Nearest(unknown.GetSpecifiedName(), names); found {
		return fmt.Errorf("%w; did you mean --%s?", err, meant)
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}
