package gate

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bothways-go/bothways/bench/internal/report"
	"github.com/bothways-go/bothways/bench/internal/samples"
	"github.com/bothways-go/bothways/bench/internal/verdict"
	"github.com/bothways-go/bothways/internal/exit"
	"github.com/bothways-go/bothways/internal/flagvalue"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/outfile"
	"github.com/bothways-go/bothways/internal/terminal"
	"github.com/bothways-go/bothways/internal/words"
)

// toStdout is the value of a --markdown without a file. The help shows it.
const toStdout = "<FILE>"

// A comparisonOutput is where the flags send a comparison.
type comparisonOutput struct {
	json, all bool
	markdown  string
	// next is the index of the first argument after --markdown.
	next int
	file outfile.File
}

func addComparisonFlags(cmd *cobra.Command, rules *verdict.Rules) *comparisonOutput {
	o, flags := &comparisonOutput{}, cmd.Flags()
	flags.SortFlags = false
	flags.Var(flagvalue.New(&rules.Threshold, "PERCENT", verdict.ParseThreshold, verdict.FormatThreshold), "threshold", "change for the worse that is tolerated")
	flags.Var(flagvalue.Chance(&rules.Alpha), "alpha", "chance of any false regression in the whole command")
	flags.Func("accept", "benchmarks matching `REGEXP` may get worse; may repeat", func(text string) error {
		pattern, err := regexp.Compile(text)
		rules.Accept = append(rules.Accept, pattern)
		return err
	})
	flags.BoolVar(&o.all, "all", false, "also list the comparisons that are unchanged")
	flags.BoolVar(&o.json, "json", false, "print one JSON object")
	flags.Func("markdown", "``print Markdown, or also write it to a file", func(text string) error {
		o.markdown, o.next = text, flags.NArg()
		if text == "" {
			return errors.New("the file's name is empty")
		}
		return nil
	})
	flags.Lookup("markdown").NoOptDefVal = toStdout
	return o
}

// pathFlag refuses an empty path, such as an unset variable's, which would pass for no flag at all.
func pathFlag(path *string, kind string) pflag.Value {
	parse := func(text string) (string, error) {
		if text == "" {
			return "", errors.New("the name is empty")
		}
		return text, nil
	}
	return flagvalue.New(path, kind, parse, func(text string) string { return text })
}

func addFileLimit(cmd *cobra.Command) *input.Limits {
	limits := input.DefaultLimits()
	limits.FileSize = 50_000_000 // go test -json is wordy
	cmd.Flags().Var(flagvalue.Size(&limits.FileSize), "max-file-size", "size of an input file")
	return &limits
}

// claimFile takes the FILE of a "--markdown FILE" out of the arguments, where the
// flag parser leaves it, and checks that the report can be written.
func (o *comparisonOutput) claimFile(guard *outfile.Guard, args []string, isFile func(string) bool) (_ []string, err error) {
	if o.markdown == toStdout && o.next < len(args) && (args[o.next] == "-" || isFile(args[o.next])) {
		o.markdown, args = args[o.next], slices.Delete(slices.Clone(args), o.next, o.next+1)
	}
	if o.markdown == "-" {
		o.markdown = toStdout
	}
	switch {
	case o.markdown == toStdout && o.json:
		err = errors.New("--json and --markdown cannot share the standard output; use --markdown=FILE")
	case o.markdown != toStdout && o.markdown != "":
		o.file, err = claimReport(guard, "markdown", o.markdown)
	}
	return args, err
}

// claimReport also refuses a file of benchmark results, which the guard cannot tell.
func claimReport(guard *outfile.Guard, flag, path string) (outfile.File, error) {
	file, err := guard.Claim(flag, path, outfile.Report)
	if info, statErr := os.Stat(path); err == nil && statErr == nil && info.Mode().IsRegular() {
		if _, err := samples.Read(path, input.Limits{FileSize: info.Size()}); err == nil {
			return file, fmt.Errorf("--%s would overwrite the benchmark results in %s", flag, path)
		}
	}
	return file, err
}

// conclude writes any report that came with a comparison's error. A regression then decides the exit status.
func (o *comparisonOutput) conclude(cmd *cobra.Command, r *verdict.Report, err error) error {
	if r == nil || cmd.Context().Err() != nil {
		return cmp.Or(cmd.Context().Err(), err)
	}
	written := o.write(cmd, r)
	if errors.Is(written, exit.ErrFinding) && err != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), cmd.Root().Name()+":", words.Printable(err.Error()))
		return written
	}
	return errors.Join(written, err)
}

// write sends a report out, and returns exit.ErrFinding if it has a regression.
func (o *comparisonOutput) write(cmd *cobra.Command, r *verdict.Report) (err error) {
	switch {
	case o.json:
		err = report.JSON(cmd.OutOrStdout(), r)
	case o.markdown == toStdout:
		report.Markdown(cmd.OutOrStdout(), r, o.all)
	default:
		report.Text(terminal.For(cmd.OutOrStdout()), r, o.all)
	}
	if err == nil && o.markdown != "" && o.markdown != toStdout {
		var page bytes.Buffer
		report.Markdown(&page, r, o.all)
		err = o.file.Write(page.Bytes())
	}
	if err == nil && len(r.With(verdict.Regression)) > 0 {
		return exit.ErrFinding
	}
	return err
}
