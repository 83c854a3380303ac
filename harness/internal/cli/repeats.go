package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

// This file sees to it that no flag is ignored in silence.

// watchRepeats looks after each flag of a command whose usage does not say that it may repeat.
func watchRepeats(cmd *cobra.Command) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		kind, _ := pflag.UnquoteUsage(flag)
		single := &singleValue{Value: flag.Value, cmd: cmd, name: flag.Name}
		if flag.Value.Type() == "bool" {
			flag.Value = singleSwitch{single}
		} else if !strings.HasSuffix(flag.Usage, "may repeat") {
			flag.Value, single.isPath = single, kind == "FILE" || kind == "DIR" || flag.NoOptDefVal != ""
		}
	})
}

// A singleSwitch is the [singleValue] of a flag that is true or false.
type singleSwitch struct{ *singleValue }

// IsBoolFlag keeps the default out of the help.
func (singleSwitch) IsBoolFlag() bool { return true }

// A singleValue refuses a second path, as the first file would be left out. Of
// other values the last counts, so that a script can override its defaults.
type singleValue struct {
	pflag.Value
	cmd    *cobra.Command
	name   string
	isPath bool
	typed  *string
}

// Set parses the text, unless it is a second path.
func (v *singleValue) Set(text string) error {
	switch {
	case v.typed != nil && *v.typed != text && v.isPath:
		return fmt.Errorf("the flag is given twice, and takes one path; the first was %s", words.Quote(*v.typed))
	case v.typed != nil && *v.typed != text:
		notice(v.cmd, "--%s is given twice; %s counts, and not %s", v.name, words.Quote(text), words.Quote(*v.typed))
	}
	v.typed = &text
	return v.Value.Set(text)
}

// noticeIdle tells of those of the flags that were given.
func noticeIdle(cmd *cobra.Command, why string, flags ...string) {
	for _, name := range flags {
		if cmd.Flags().Changed(name) {
			notice(cmd, "--%s has no effect, %s", name, why)
		}
	}
}

// noticeEmptyPaths tells of flags that name no file, as when a script's variable is not set.
func noticeEmptyPaths(cmd *cobra.Command, _ []string) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Value.String() == "" && (flag.Name == "params" || flag.Name == "policy" || flag.Name == "against") {
			noticeIdle(cmd, "as it names no file", flag.Name)
		}
	})
}

// noticeIdleModelLimits tells of the limits on models, if none of the problems is one.
func noticeIdleModelLimits(cmd *cobra.Command, problems ...solvers.Problem) {
	if len(problems) > 0 && !slices.ContainsFunc(problems, solvers.Problem.IsModel) {
		noticeIdle(cmd, "as no model is involved", "max-model-states", "max-model-steps", "max-model-time", "max-model-memory")
	}
}

// problemsOf returns those that a question is put to.
func problemsOf(question query.Question) []solvers.Problem {
	if question.Against == nil {
		return []solvers.Problem{question.Game.Problem}
	}
	return []solvers.Problem{question.Game.Problem, question.Against.Problem}
}

// noticeIdleSimulator tells of the simulator's flags that made no difference to any of the answers.
func noticeIdleSimulator(cmd *cobra.Command, wanted simulate.Kernel, answers []*query.Answer) {
	if !slices.ContainsFunc(answers, (*query.Answer).HasChance) {
		const why = "as no ask has chance in it"
		noticeIdle(cmd, why, "trials", "precision", "time", "kernel", "alpha")
		if !slices.ContainsFunc(answers, (*query.Answer).IsPlayedOut) {
			noticeIdle(cmd, why, "seed")
		}
		return
	}
	ran := map[simulate.Kernel]bool{}
	for _, a := range answers {
		for _, p := range a.Pairings {
			ran[p.Kernel] = true
		}
	}
	if wanted != simulate.Auto && !ran[wanted] && ran[simulate.Go] {
		noticeIdle(cmd, "as only the go kernel played these trials", "kernel")
	}
}
