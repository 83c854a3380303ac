// Package cli is the command line: its flags, and the wiring behind them.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/bothways-go/bothways/bench/gate"
	"github.com/bothways-go/bothways/solvers"

	"github.com/spf13/cobra"

	"github.com/bothways-go/bothways/harness/internal/cluster/shard"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/report"
	"github.com/bothways-go/bothways/internal/exit"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/words"
)

// A Program is the command for some problems.
type Program struct {
	// Name is what users type to run it.
	Name     string
	Problems solvers.Catalog
	// Collections are the claims files that audit judges when it is given none; by default the first.
	Collections []Collection
}

// A Collection is a set of claims files that is built into a program.
type Collection struct {
	Name  string
	Files fs.FS
}

// Run runs the command line in os.Args, and returns the exit status.
func (p Program) Run() int {
	delayFirstCollection()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)

	root := p.newRoot()
	out := &checkedWriter{Writer: os.Stdout}
	root.SetOut(out)
	cmd, err := root.ExecuteContextC(ctx)
	if out.err != nil {
		err = fmt.Errorf("cannot write the output: %w", out.err)
	}
	switch {
	case ctx.Err() != nil:
		if unsaved, found := errors.AsType[*shard.SaveError](err); found {
			fmt.Fprintln(os.Stderr, p.Name+":", words.Printable(unsaved.Error()))
		}
		fmt.Fprintln(os.Stderr, p.Name+": interrupted")
		return exit.Interrupted
	case err == nil:
		return exit.OK
	case errors.Is(err, exit.ErrFinding):
		return exit.Finding
	}
	for _, cause := range causes(err) {
		fmt.Fprintln(os.Stderr, p.Name+":", words.Printable(strings.Join(strings.Fields(cause.Error()), " ")))
	}
	// A program that asked for JSON gets its one object, however early the command failed.
	if wantsJSON, _ := cmd.Flags().GetBool("json"); wantsJSON && !out.used {
		_ = report.Check{Errors: causes(err)}.WriteJSON(out) // the status is already that of a failure
	}
	return exit.BadInput
}

func (p Program) newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   p.Name,
		Short: "Compute a game's numbers exactly and by simulation, and audit printed ones",
		Long: `Bothways computes each number twice, in exact fractions and by an independent
simulator, and uses it only when the two agree within sound bounds.

Exit status: 0 all is well, 1 a finding, 2 bad input or input past a limit.`,
		Example:          p.examples("problems", "check GAME"),
		PersistentPreRun: noticeEmptyPaths,
		SilenceErrors:    true,
		SilenceUsage:     true,
	}
	root.SetFlagErrorFunc(explainFlagError)
	root.AddCommand(
		p.newAuditCommand(),
		p.newDraftCommand(),
		p.newSolveCommand(),
		p.newSimulateCommand(),
		p.newCheckCommand(),
		p.newMergeCommand(),
		p.newSubmitCommand(),
		p.newPlayCommand(),
		p.newProblemsCommand(),
		p.newSchemaCommand(),
		p.newNewCommand(),
		gate.Command(),
	)
	addVersion(root)
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	p.finish(root)
	return root
}

func (p Program) finish(cmd *cobra.Command) {
	p.finishHelp(cmd)
	watchRepeats(cmd)
	for _, child := range cmd.Commands() {
		p.finish(child)
	}
}

// causes splits an error into its parts, each with the flag that would help.
func causes(err error) []error {
	parts := input.Split(err)
	for i, part := range parts {
		parts[i] = query.WithRemedy(part)
	}
	return parts
}

// notice tells the user something that does not stop the command.
func notice(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), cmd.Root().Name()+": notice:", words.Printable(fmt.Sprintf(format, args...)))
}

// A checkedWriter remembers a failed write, so that a full disk is not a success.
type checkedWriter struct {
	io.Writer
	err  error
	used bool
}

// Write passes on what it is given.
func (w *checkedWriter) Write(data []byte) (int, error) {
	w.used = true
	n, err := w.Writer.Write(data)
	w.err = cmp.Or(w.err, err)
	return n, err
}
