package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/query/samples"
	"github.com/bothways-go/bothways/internal/input"
)

// addSamples lets check take its counts from another program.
func (q *request) addSamples(cmd *cobra.Command) {
	cmd.Flags().StringVar(&q.options.Samples, "samples", "", "test another program's trials, in a CSV or TSV `FILE` (- is stdin)")
	cmd.Flags().BoolVar(&q.options.Independent, "independent", false, "with --samples, make rows that depend on each other a finding")
	q.prepare = func(cmd *cobra.Command, args []string) ([]query.Question, error) {
		if !cmd.Flags().Changed("samples") && q.options.Independent {
			return nil, errors.New("--independent tests the rows of --samples; name a file with that")
		}
		if !cmd.Flags().Changed("samples") {
			return q.questions(cmd, args)
		}
		for _, flag := range []string{"trials", "precision", "time", "against"} {
			if cmd.Flags().Changed(flag) {
				return nil, fmt.Errorf("--%s is for our own simulation; with --samples, every row of the table counts", flag)
			}
		}
		questions, err := q.questions(cmd, args)
		if err != nil {
			return nil, err
		}
		table, err := q.openSamples(cmd, questions[0].Game)
		if err != nil {
			return nil, err
		}
		if q.isOverview() {
			questions = []query.Question{table.Question()}
		}
		table.OrderAlpha, q.options.Counts = q.options.OrderAlpha(), table
		return questions, nil
	}
}

func (q *request) openSamples(cmd *cobra.Command, game *query.Game) (*samples.File, error) {
	name, source := "stdin", io.Reader(cmd.InOrStdin())
	if q.options.Samples != "-" {
		// It is read to its end, which the process does not outlive by long.
		file, err := os.Open(q.options.Samples)
		if err != nil {
			return nil, fmt.Errorf("--samples: %w", input.FileError(q.options.Samples, err))
		}
		name, source = q.options.Samples, file
	}
	return samples.Open(name, source, game, q.options.Input, func(text string) { notice(cmd, "%s", text) })
}
