package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/bothways-go/bothways/harness/internal/claims/article"
	"github.com/bothways-go/bothways/harness/internal/claims/draft"
	"github.com/bothways-go/bothways/internal/exit"
	"github.com/bothways-go/bothways/internal/flagvalue"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/model/starmodel"
)

func (p Program) newDraftCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "draft ARTICLE",
		Short: "Print a claims file with a claim for each of an article's figures",
		Long: `Print a claims file with a claim for each figure in an article, and its ask left
to fill in. The article may be text, Markdown or HTML, or PDF if pdftotext is on
PATH. Save the output in the current folder, as it names the article from there.`,
		Example: "  echo 'Two sixes come up 2.8% of the time.' > post.md\n" + p.examples("draft post.md > post.yaml"),
	}
	limits := input.DefaultLimits()
	problem := cmd.Flags().String("problem", "", "what the article is about: a problem's `NAME`, or a model's path")
	cmd.Flags().Var(flagvalue.Size(&limits.FileSize), "max-file-size", "size of the article")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if len(paths) != 1 {
			return errors.New("name one article: text, Markdown, HTML or PDF")
		}
		if *problem != "" && !starmodel.IsPath(*problem) {
			if _, err := p.Problems.Find(*problem); err != nil {
				return err
			}
		}
		return exit.UntilInterrupted(cmd.Context(), func() error {
			text, err := article.Read(input.Disk, paths[0], limits)
			if err != nil {
				return err
			}
			return draft.Write(cmd.OutOrStdout(), text, *problem, limits)
		})
	}
	return cmd
}
