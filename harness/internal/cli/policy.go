package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/report"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/outfile"
	"github.com/bothways-go/bothways/internal/progress"
	"github.com/bothways-go/bothways/solvers"
)

func (o *outputs) offerPolicy(cmd *cobra.Command) {
	o.policy = o.offer(cmd, "policy", "save what a model's players do at each decision as a CSV `FILE`; - prints it")
	o.policy.kind = outfile.Table
}

// checkPolicy refuses a --policy that cannot be met, before any work is done.
func (o *outputs) checkPolicy(game *query.Game) error {
	_, decides := game.Instance.(solvers.Decider)
	if o.policy.isWanted() && (!decides || len(game.Problem.Quantities) == 0) {
		return fmt.Errorf("--policy is for a model that sets maximize or minimize, and %s is not one", game.Problem.Name)
	}
	return nil
}

// savePolicy writes the file that --policy names. It returns the policy if that is to be printed instead.
func (o *outputs) savePolicy(ctx context.Context, game *query.Game, options query.Options) (*report.Policy, error) {
	if !o.policy.isWanted() {
		return nil, nil
	}
	budget := options.NewBudget(ctx)
	stop := options.Watch.Start(progress.Task{Name: "finding the policy", Unit: "states", Done: budget.Spent})
	decisions, err := game.Instance.(solvers.Decider).Policy(budget)
	stop()
	switch {
	case err != nil:
		return nil, err
	case o.policy.isStdout():
		return &report.Policy{Decisions: decisions}, nil
	}
	separator := ','
	if input.HasExtension(o.policy.path, ".tsv") {
		separator = '\t'
	}
	table, err := report.Policy{Decisions: decisions}.CSV(separator)
	if err == nil {
		err = o.policy.file.Write(table)
	}
	if err != nil {
		return nil, o.policy.errorf("cannot save the policy: %w", err)
	}
	return nil, nil
}
