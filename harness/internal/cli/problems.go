package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/bothways-go/bothways/harness/internal/report"
	"github.com/bothways-go/bothways/internal/flagvalue"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/terminal"
	"github.com/bothways-go/bothways/model/starmodel"
	"github.com/bothways-go/bothways/solvers"
)

func (p Program) newProblemsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "problems [NAME|MODEL]",
		Short:             "List the problems, or one's parameters, measures, quantities and examples",
		Example:           p.examples("problems", "new dice", "problems dice.star"),
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: p.completeProblem,
	}
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object")
	limits := input.DefaultLimits()
	cmd.Flags().Var(flagvalue.Size(&limits.FileSize), "max-file-size", "size of a model's file")
	addModelLimits(cmd.Flags(), &limits.Model)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		problems := p.Problems
		if len(args) == 1 {
			problem, err := starmodel.Load(p.Problems, input.Disk, args[0], limits)
			if err != nil {
				return err
			}
			problems = []solvers.Problem{problem}
		}
		noticeIdleModelLimits(cmd, problems...)
		switch {
		case *asJSON:
			return report.ProblemsJSON(cmd.OutOrStdout(), problems)
		case len(args) == 1:
			describeProblem(terminal.For(cmd.OutOrStdout()), p.Name, problems[0])
		default:
			listProblems(terminal.For(cmd.OutOrStdout()), p.Name, problems)
		}
		return nil
	}
	return cmd
}

// completeProblem offers problems' names, and then the named one's parameters.
func (p Program) completeProblem(cmd *cobra.Command, args []string, _ string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
	if len(args) == 0 {
		for _, problem := range p.Problems {
			offers = append(offers, cobra.CompletionWithDesc(problem.Name, problem.Summary))
		}
		return offers, cobra.ShellCompDirectiveDefault
	}
	if problem, err := starmodel.Load(p.Problems, input.Disk, args[0], input.DefaultLimits()); err == nil && cmd.Flags().Lookup("params") != nil {
		for _, parameter := range problem.Parameters {
			offers = append(offers, cobra.CompletionWithDesc(parameter.Name+"=", parameter.Meaning))
		}
	}
	return offers, cobra.ShellCompDirectiveNoSpace | cobra.ShellCompDirectiveNoFileComp
}

func listProblems(t terminal.Writer, program string, problems []solvers.Problem) {
	var rows [][]terminal.Cell
	for _, problem := range problems {
		rows = append(rows, []terminal.Cell{{Text: problem.Name, Style: terminal.Bold}, {Text: problem.Summary}})
	}
	if len(rows) > 0 {
		t.Table(slices.Values(rows))
		t.Blank()
	}
	t.Paragraph(terminal.Plain, "", "For a problem's parameters and measures: "+program+" problems NAME")
	t.Paragraph(terminal.Plain, "", "For any other game, write a model: "+program+" new NAME")
}

func describeProblem(t terminal.Writer, program string, problem solvers.Problem) {
	t.Paragraph(terminal.Bold, "", problem.Name+": "+problem.Summary)
	listEntries(t, "Parameters", problem.Parameters)
	listEntries(t, "Measures, which stand inside P(...) or E(...)", problem.Measures)
	listEntries(t, "Quantities", problem.Quantities)
	if len(problem.Examples) > 0 {
		t.Blank()
		t.Paragraph(terminal.Bold, "", "Examples")
	}
	for _, example := range problem.Examples {
		t.Command("  ", program+" "+example)
	}
}

func listEntries(t terminal.Writer, heading string, entries solvers.Entries) {
	if len(entries) == 0 {
		return
	}
	t.Blank()
	t.Paragraph(terminal.Bold, "", heading)
	var rows [][]terminal.Cell
	for _, entry := range entries {
		meaning := entry.Meaning
		if entry.Default != "" {
			meaning += " (default " + entry.Default + ")"
		}
		rows = append(rows, terminal.Cells(terminal.Plain, entry.Name+entry.Arguments, meaning))
	}
	t.Table(slices.Values(rows))
}
