package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bothways-go/bothways/harness/internal/cluster/shard"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/internal/flagvalue"
	"github.com/bothways-go/bothways/internal/outfile"
	"github.com/bothways-go/bothways/internal/words"
)

// A saver is the source of counts of a simulate that keeps them in a file.
type saver struct {
	*request
	cmd   *cobra.Command
	place place
	out   *target
	every time.Duration
}

// A place is a shard's number among all.
type place struct{ number, shards int }

func (q *request) addSaving(cmd *cobra.Command) {
	s := &saver{request: q, cmd: cmd, place: place{1, 1}, every: 3 * time.Second}
	s.out = q.outputs.offer(cmd, "out", "save the counts in `FILE` as the run goes; the same command resumes it")
	s.out.kind = outfile.Shard
	flags := cmd.Flags()
	flags.Var(flagvalue.New(&s.place, "I/N", func(text string) (p place, err error) {
		p.number, p.shards, err = shard.ParsePlace(text)
		return p, err
	}, func(p place) string { return fmt.Sprintf("%d/%d", p.number, p.shards) }), "shard", "run part I, from 1, of N, for merge to join")
	flags.Var(flagvalue.Duration(&s.every), "save-every", "time between saves")
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		cmd.PreRun(cmd, args)
		for _, saving := range []string{"shard", "out", "save-every"} {
			for _, open := range []string{"precision", "time"} {
				if flags.Changed(saving) && flags.Changed(open) {
					return fmt.Errorf("--%s cannot go with --%s, as a saved run has a fixed size; give --trials", saving, open)
				}
			}
			if flags.Changed(saving) && (s.out.path == "" || strings.HasPrefix(s.out.path, "--")) {
				return fmt.Errorf("--%s needs a file for the counts: --out FILE", saving)
			}
		}
		if s.out.isWanted() {
			q.options.Counts = s
		}
		return nil
	}
}

// Supply plays what the file lacks. What could not be saved is still worth its bounds.
func (s *saver) Supply(ctx context.Context, batch *query.Batch) error {
	path := s.out.path
	store, err := shard.OpenStore(path, s.options.Input)
	if err != nil {
		return err
	}
	job, err := s.job(ctx, batch, s.place.shards)
	if err != nil {
		return err
	}
	part, err := job.Resume(store, s.place.number)
	if err != nil {
		return err
	}
	if played, due := part.Progress(); played > 0 && played == due {
		notice(s.cmd, "%s is finished already", path)
	} else if played > 0 {
		notice(s.cmd, "resuming %s after %s", path, words.Count(played, "trial"))
	}
	err = job.Play(ctx, store, part, s.every)
	if _, unsaved := errors.AsType[*shard.SaveError](err); err != nil && !unsaved {
		return err
	}
	if err == nil && !part.Finished() {
		notice(s.cmd, "saved %s; the same command resumes it", path)
	} else if err == nil && part.Run.Shards > 1 {
		notice(s.cmd, "%s holds shard %d of %d; %s merge joins them", path, part.Number, part.Run.Shards, s.options.Program)
	}
	return errors.Join(err, job.Supply(part), ctx.Err())
}

func (q *request) job(ctx context.Context, batch *query.Batch, shards int) (*shard.Job, error) {
	run, err := shard.Describe(batch.Answers()[0].Game, q.asks, q.shown, q.options.Seed, shards)
	if err != nil {
		return nil, err
	}
	return shard.Prepare(ctx, run, batch, q.options)
}
