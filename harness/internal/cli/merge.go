package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bothways-go/bothways/harness/internal/cluster/shard"
	"github.com/bothways-go/bothways/harness/internal/query"
)

func (p Program) newMergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge SHARD|DIR ...",
		Short: "Join the shards of one simulation",
		Long: `Join the files that simulate --out wrote, in any order, and print what the
unsharded simulation would. The files hold the problem, the asks and the seed.`,
		Example: p.examples("simulate GAME --shard 1/2 --out 1.shard", "merge . --partial", "simulate GAME --shard 2/2 --out 2.shard", "merge 1.shard 2.shard --check"),
	}
	check := cmd.Flags().Bool("check", false, "pair the counts with the exact side")
	partial := cmd.Flags().Bool("partial", false, "give bounds from what is there, despite missing or unfinished shards")
	q := &request{settings: p.newSettings(cmd)}
	alpha := cmd.Flags().Lookup("alpha")
	alpha.DefValue, alpha.Usage = "", alpha.Usage+" (default: as the shards were run)"
	recorded := []string{"trials", "seed", "kernel"}
	for _, name := range recorded {
		cmd.Flags().Lookup(name).Hidden = true
	}
	q.outputs.offerReports(cmd)
	cmd.RunE = q.run
	q.prepare = func(cmd *cobra.Command, paths []string) ([]query.Question, error) {
		for _, name := range recorded {
			if cmd.Flags().Changed(name) {
				return nil, fmt.Errorf("--%s is for simulate; merge takes the counts as they are", name)
			}
		}
		merged, err := shard.Merge(cmd.Context(), paths, q.options.Input)
		if err == nil {
			err = merged.Check(*partial)
		}
		if err == nil && !alpha.Changed {
			q.options.Alpha, err = merged.Alpha()
		}
		if err != nil {
			return nil, err
		}
		q.options.Sides, q.options.Seed, q.options.Counts = query.SimulatedOnly, merged.Run.Seed, merged
		var flags []string
		if *check {
			q.options.Sides, flags = query.Both, append(flags, "--check")
		}
		if missing := merged.Missing(); len(missing) > 0 {
			flags = append(flags, "--partial")
			notice(cmd, "missing or unfinished shards: %s; the bounds hold if what is there was not chosen by its outcomes", shard.Ranges(missing))
		}
		// Without these flags, the unsharded simulation gives the same answers.
		if flags != nil {
			q.options.Merged = slices.Concat(paths, flags)
		}
		q.asks, q.shown = merged.Run.Asks, merged.Run.Show
		return merged.Questions(p.Problems, q.options.Input)
	}
	return cmd
}
