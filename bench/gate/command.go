// Package gate finds regressions in the benchmarks of any Go module.
package gate

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/bothways-go/bothways/bench/internal/report"
	"github.com/bothways-go/bothways/bench/internal/runner"
	"github.com/bothways-go/bothways/bench/internal/samples"
	"github.com/bothways-go/bothways/bench/internal/verdict"
	"github.com/bothways-go/bothways/internal/exit"
	"github.com/bothways-go/bothways/internal/flagvalue"
	"github.com/bothways-go/bothways/internal/outfile"
	"github.com/bothways-go/bothways/internal/progress"
	"github.com/bothways-go/bothways/internal/terminal"
	"github.com/bothways-go/bothways/internal/words"
)

// needsModule heads the gate's examples, which cannot bring their own benchmarks.
const needsModule = "  # In a Go module with benchmarks, in a git repository with the branch main:"

// Command returns the bench command, with compare, gate and history below it.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Find regressions in Go benchmarks, in any module",
		Example: needsModule + `
  bothways bench gate --base main
  bothways bench gate --base main --blame`,
		// Without this, a mistyped command would print help and pass.
		RunE: func(cmd *cobra.Command, args []string) error {
			names := []string{"compare", "gate", "history"}
			if len(args) == 0 {
				return fmt.Errorf("bench needs a command: %s; see %s --help", words.Join(names, "or"), cmd.CommandPath())
			}
			return fmt.Errorf("bench has no command %s; %s", words.Quote(args[0]), words.Suggest(args[0], names))
		},
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
	}
	cmd.AddCommand(newCompareCommand(), newGateCommand(), newHistoryCommand())
	return cmd
}

func newCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Compare two files of go test -bench output",
		Long: `Compare two files of go test -bench output.

Exit status: 0 no regression, 1 a change for the worse that is significant and
past the threshold, 2 files that could not show one, or a log that is cut off.`,
		Example: `  # In a Go module with benchmarks, before and after a change:
  go test -run '^$' -bench . -count 10 ./... > old.txt
  go test -run '^$' -bench . -count 10 ./... > new.txt
  bothways bench compare old.txt new.txt --threshold 10%`,
	}
	rules := verdict.DefaultRules()
	output := addComparisonFlags(cmd, &rules)
	anyMachine := cmd.Flags().Bool("allow-different-cpu", false, "compare results from different machines")
	strict := cmd.Flags().Bool("strict", false, "exit with status 2 if a log looks cut off, though it may only be filtered")
	limits := addFileLimit(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var r *verdict.Report
		var incomplete error
		err := exit.UntilInterrupted(cmd.Context(), func() error {
			paths, err := output.claimFile(new(outfile.Guard), args, func(string) bool { return len(args) == 3 })
			if err != nil {
				return err
			}
			if len(paths) != 2 {
				return fmt.Errorf("compare takes two files, OLD and NEW, but got %d", len(paths))
			}
			before, oldErr := samples.Read(paths[0], *limits)
			after, newErr := samples.Read(paths[1], *limits)
			if err := errors.Join(oldErr, newErr); err != nil {
				return err
			}
			r, incomplete = verdict.Compare(before, after, rules, *anyMachine)
			if incomplete == nil && *strict && r.CutOff != "" {
				incomplete = fmt.Errorf("%s looks cut off; run go test again, or if the log was filtered, keep its PASS lines", r.CutOff)
			}
			return nil
		})
		if err != nil {
			return err
		}
		return output.conclude(cmd, r, incomplete)
	}
	return cmd
}

func newGateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gate --base REF [PACKAGE ...] [-- GO TEST FLAGS]",
		Short: "Measure the work tree against a git revision",
		Long: `Build the benchmarks of the work tree and of its merge base with REF, and run
them in pairs until each has a verdict. The packages default to ./...

Exit status: 0 no regression was shown, 1 a regression, 2 a side does not build
or run, nothing was compared, or the budget was too short for a verdict.`,
		Example: needsModule + `
  bothways bench gate --base main
  bothways bench gate --base origin/main --bench Sort --blame -- -tags purego
  bothways bench gate --base main --accept '^Parse$' --markdown=summary.md`,
	}
	o := runner.Options{Settings: runner.DefaultSettings(), Dir: "."}
	flags := cmd.Flags()
	flags.StringVar(&o.Base, "base", "", "the branch, tag or commit `REF` to compare with")
	flags.StringVar(&o.Bench, "bench", o.Bench, "run only the benchmarks that match `REGEXP`, as in go test")
	flags.Var(flagvalue.New(&o.Benchtime, "T", runner.ParseBenchtime, runner.Benchtime.String), "benchtime", "length of one timing, such as 100ms or 50x")
	flags.Var(flagvalue.Duration(&o.Budget), "budget", "time for all measuring, not counting the builds")
	flags.BoolVar(&o.Strict, "strict", false, "exit with status 2 if a benchmark is too noisy to tell")
	flags.BoolVar(&o.Blame, "blame", false, "name the commit and the functions behind each regression")
	flags.Var(pathFlag(&o.Out, "DIR"), "out", "`DIR` for the raw results (default: in the user's cache)")
	output := addComparisonFlags(cmd, &o.Rules)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if o.Base == "" {
			return errors.New("gate needs a revision to compare with, such as --base main")
		}
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			args, o.GoTestFlags = args[:dash], args[dash:]
		}
		if o.Packages, err = output.claimFile(&o.Outputs, args, runner.IsNoPackage); err != nil {
			return err
		}
		o.Watch = progress.OnTerminal(os.Stderr)
		r, err := runner.Run(cmd.Context(), o)
		return output.conclude(cmd, r, err)
	}
	return cmd
}

func newHistoryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "history [FILE]",
		Short: "Show each benchmark's trend over the commits of a results file",
		Long: `Show each benchmark's trend over the commits of a file of go test -bench output.
FILE defaults to ` + report.Baseline + `, here or at the repository's root.`,
		Example: `  # In a git repository with go test -bench output committed as ` + report.Baseline + `:
  bothways bench history
  bothways bench history ` + report.Baseline + ` --svg history.svg`,
		Args: cobra.MaximumNArgs(1),
	}
	cmd.Flags().SortFlags = false
	var svg string
	cmd.Flags().Var(pathFlag(&svg, "FILE"), "svg", "also draw the trends in `FILE`")
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object")
	limits := addFileLimit(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			args = []string{report.FindBaseline(cmd.Context())}
		}
		if svg == "-" {
			return errors.New("--svg needs a file's name, as the trends have stdout")
		}
		var h *report.History
		var picture outfile.File
		err := exit.UntilInterrupted(cmd.Context(), func() (err error) {
			if svg != "" {
				picture, err = claimReport(new(outfile.Guard), "svg", svg)
			}
			if err == nil {
				h, err = report.ReadHistory(cmd.Context(), args[0], *limits)
			}
			return err
		})
		if err != nil {
			return err
		}
		if svg != "" {
			if err := picture.Write([]byte(report.TrendsSVG(h))); err != nil {
				return fmt.Errorf("--svg: %w", err)
			}
		}
		if *asJSON {
			return report.HistoryJSON(cmd.OutOrStdout(), h)
		}
		report.Trends(terminal.For(cmd.OutOrStdout()), h)
		return nil
	}
	return cmd
}
