package cli

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bothways-go/bothways/harness/internal/claims"
	"github.com/bothways-go/bothways/harness/internal/claims/judge"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/report"
	"github.com/bothways-go/bothways/harness/internal/report/github"
	"github.com/bothways-go/bothways/internal/exit"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/solvers"
)

func (p Program) newAuditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "audit [FILE|DIR ...]",
		Short:   "Judge claims files",
		Example: p.examples("new dice", "audit dice.yaml", "audit dice.yaml --json", "audit dice.yaml --html report.html"),
	}
	a := &auditor{settings: p.newSettings(cmd), collections: p.Collections}
	cmd.Flags().BoolVar(&a.options.Replicate, "replicate", false, "rerun each simulated claim at its source's own number of trials")
	cmd.Flags().StringArrayVar(&a.tries, "try", nil, "also judge under other parameters, such as `decks=[1,2,6]`, and say which fit; may repeat")
	if len(p.Collections) > 0 {
		cmd.Short += "; with no argument, the bundled " + p.Collections[0].Name
		cmd.Example = p.examples("audit", "audit --bundled "+p.Collections[len(p.Collections)-1].Name) + "\n" + cmd.Example
		cmd.Flags().StringVar(&a.bundled, "bundled", p.Collections[0].Name, "what to judge when no file is given: a collection, or the `NAME` of a file in one")
	}
	a.outputs.offerReports(cmd)
	cmd.RunE = a.run
	return cmd
}

type auditor struct {
	*settings
	outputs     outputs
	collections []Collection
	bundled     string
	tries       []string
}

func (a *auditor) run(cmd *cobra.Command, paths []string) error {
	readings, err := a.readings()
	if err := cmp.Or(refuseAssignments(paths), err, a.outputs.prepare(cmd, a.json)); err != nil {
		return err
	}
	disk := new(watchedDisk)
	loader := claims.Loader{Problems: a.options.Problems, Files: disk, Limits: a.options.Input}
	if len(paths) > 0 && cmd.Flags().Changed("bundled") {
		return errors.New("give either --bundled or files, not both")
	}
	if len(paths) == 0 {
		files, path, err := a.findBundled()
		if err != nil {
			return err
		}
		loader.Files, paths = files, []string{path}
	}
	return exit.UntilInterrupted(cmd.Context(), func() error {
		files, loadErr := loader.LoadAll(paths)
		if err := cmp.Or(a.outputs.guard.Protect(disk.opened...), checkReadings(readings, files)); err != nil {
			return err
		}
		var spared error
		if loadErr != nil {
			spared = a.outputs.spareUnknownInputs()
		}
		defer collectOftenIfLong(files, a.json)()
		articles, err := judge.Run(cmd.Context(), files, a.options)
		tried := a.try(cmd.Context(), loader, articles, readings)
		if cmd.Context().Err() != nil {
			return cmd.Context().Err()
		}
		for _, text := range judge.Notices(articles) {
			notice(cmd, "%s", text)
		}
		if loadErr == nil && err == nil {
			a.noticeIdleFlags(cmd, articles)
		}
		err = errors.Join(loadErr, err, spared)
		result := report.Audit{Articles: articles, Readings: tried, Errors: causes(err)}
		err = errors.Join(err, a.outputs.write(cmd, a.settings, result))
		a.annotate(cmd, result)
		if err == nil && judge.Findings(articles) > 0 {
			return exit.ErrFinding
		}
		return err
	})
}

func (a *auditor) noticeIdleFlags(cmd *cobra.Command, articles []judge.Article) {
	var answers []*query.Answer
	problems := map[string]solvers.Problem{}
	hasTrials := false
	for _, article := range articles {
		for _, j := range article.Judgments {
			answers, hasTrials = append(answers, j.Answer), hasTrials || j.Trials > 0
			for _, problem := range problemsOf(j.Answer.Question) {
				problems[problem.Name] = problem
			}
		}
	}
	noticeIdleSimulator(cmd, a.options.Kernel, answers)
	noticeIdleModelLimits(cmd, slices.Collect(maps.Values(problems))...)
	if !hasTrials {
		noticeIdle(cmd, "as no claim gives a number of trials", "replicate")
	}
}

// annotate shows findings on their lines, when GitHub Actions runs the command. Its runner
// reads both streams, so stdout is left alone where it holds a document.
func (a *auditor) annotate(cmd *cobra.Command, result report.Audit) {
	if os.Getenv("GITHUB_ACTIONS") != "true" {
		return
	}
	out := cmd.OutOrStdout()
	if a.json || slices.ContainsFunc(a.outputs.wanted, (*target).isStdout) {
		out = cmd.ErrOrStderr()
	}
	github.Write(out, result.Document(cmd.Context(), report.Builder{Options: a.options, Brief: true}), result.Errors, os.Getenv("GITHUB_WORKSPACE"))
}

func (a *auditor) findBundled() (files fs.FS, path string, err error) {
	if len(a.collections) == 0 {
		return nil, "", errors.New("name at least one claims file or directory")
	}
	var names []string
	var places []Collection // with the path in place of the name
	for _, collection := range a.collections {
		names, places = append(names, collection.Name), append(places, Collection{".", collection.Files})
	}
	for _, collection := range a.collections {
		paths, _ := fs.Glob(collection.Files, "*.yaml") // the pattern is sound
		for _, path := range paths {
			names, places = append(names, strings.TrimSuffix(path, ".yaml")), append(places, Collection{path, collection.Files})
		}
	}
	choice, err := input.Value{Kind: input.Scalar, Text: strings.TrimSuffix(a.bundled, ".yaml")}.AsChoice("--bundled", names...)
	return places[choice].Files, places[choice].Name, err
}
