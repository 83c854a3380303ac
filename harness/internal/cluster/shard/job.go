package shard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/outcome"
	"github.com/bothways-go/bothways/internal/progress"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/simulate"
)

// A Job is a run that is ready to be played.
type Job struct {
	Run Run

	options     query.Options
	batch       *query.Batch
	experiments []simulate.Experiment[outcome.Key]
	played      atomic.Int64
}

// Prepare finds the experiments that a described run needs. It refuses now
// whatever it can foresee that a merge would refuse after all the work.
func Prepare(ctx context.Context, run Run, batch *query.Batch, options query.Options) (*Job, error) {
	j := &Job{Run: run, options: options, batch: batch}
	var errs []error
	for _, a := range j.batch.Answers() {
		// An overview may have quantities that only the exact side can find.
		if a.Err != nil && (len(run.Overview) == 0 || len(j.batch.Pairings()) == 0) {
			errs = append(errs, fmt.Errorf("%s: %w", a.Title(), a.Err))
		}
	}
	if len(errs) == 0 && len(j.batch.Pairings()) == 0 {
		errs = append(errs, errors.New("no ask has a measure in it, so there are no trials to save or to share out"))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	for _, pairing := range j.batch.Pairings() {
		if err := j.addExperiment(ctx, pairing); err != nil {
			return nil, fmt.Errorf("cannot simulate: %w", err)
		}
	}
	return j, nil
}

func (j *Job) addExperiment(ctx context.Context, pairing *query.Pairing) error {
	simulator, err := j.batch.Simulator(pairing)
	if err != nil {
		return err
	}
	e := Experiment{
		Measures: measuresOf(pairing.Request), Trials: cmp.Or(j.options.Trials, simulator.DefaultTrials),
		BlockSize: simulator.Experiment.Block(), OutcomesPerTrial: max(1, simulator.Experiment.OutcomesPerTrial),
	}
	if e.Trials > math.MaxInt64/e.OutcomesPerTrial {
		return fmt.Errorf("%s of %d outcomes each are past the fixed limit of 2^63 outcomes", words.Count(e.Trials, "trial"), e.OutcomesPerTrial)
	}
	probe, err := simulate.Run(ctx, simulator.Experiment, simulate.Plan{Seed: j.Run.Seed, Trials: min(e.Trials, e.BlockSize), Kernel: j.options.Kernel})
	e.Probe = digest(partOf(probe, simulate.Auto).Counts)
	j.Run.Experiments, j.experiments = append(j.Run.Experiments, e), append(j.experiments, simulator.Experiment)
	return cmp.Or(err, pairing.CheckRanges(probe))
}

// Saved returns what a file holds of one of the job's shards, or nil if there is
// no such file. Any other content is an error.
func (j *Job) Saved(path string, number int, limits input.Limits) (*Shard, error) {
	return (&Store{path: path, limits: limits}).load(&Shard{Run: j.Run, Number: number})
}

// Resume returns a shard as the store has it, after saving an empty one if it has none.
func (j *Job) Resume(store *Store, number int) (*Shard, error) {
	s := empty(j.Run, number, j.options.Alpha)
	return s, store.sync(s)
}

// Play finishes a shard, and saves it every so often. When ctx is done it
// saves, and returns nil unless that fails.
func (j *Job) Play(ctx context.Context, store *Store, s *Shard, saveEvery time.Duration) error {
	var left uint64
	for i, part := range s.Parts {
		_, due := s.stretch(i)
		left = min(left+due-part.Trials, math.MaxInt64)
	}
	defer j.options.Watch.Start(progress.Task{Name: "simulating", Unit: "trials", Total: int64(left), Done: j.played.Load})()
	// The first rounds are short, so that every experiment soon has counts to show.
	round, saved := min(saveEvery, 20*time.Millisecond), time.Now()
	for ; !s.Finished() && ctx.Err() == nil; round = min(saveEvery, 2*round) {
		for i := range s.Parts {
			if err := j.takeTurn(ctx, s, i, round/time.Duration(len(s.Parts))); err != nil {
				s.Failure = err.Error()
				return errors.Join(fmt.Errorf("cannot simulate: %w", err), store.sync(s))
			}
		}
		if time.Since(saved) >= saveEvery*3/4 && !s.Finished() && ctx.Err() == nil {
			if err := store.sync(s); err != nil {
				return err
			}
			saved = time.Now()
		}
	}
	return store.sync(s)
}

// takeTurn plays the i-th experiment for about the span, and for a block at least.
func (j *Job) takeTurn(ctx context.Context, s *Shard, i int, span time.Duration) error {
	part, experiment := &s.Parts[i], j.experiments[i]
	_, due := s.stretch(i)
	if part.Trials == due {
		return nil
	}
	turn, end := context.WithCancel(ctx)
	defer end()
	var isOver atomic.Bool
	defer time.AfterFunc(span, func() { isOver.Store(true) }).Stop()
	tally, err := simulate.Run(turn, experiment, simulate.Plan{
		Seed: s.Run.Seed, Workers: j.options.Workers, Kernel: j.options.Kernel,
		Trials: due - part.Trials, FirstBlock: part.FirstBlock + part.Trials/experiment.Block(),
		Progress: func(trials uint64) {
			j.played.Add(int64(trials))
			if isOver.Load() {
				end()
			}
		},
	})
	if err != nil && !errors.Is(err, context.Canceled) {
		return err
	}
	if err := j.batch.Pairings()[i].CheckRanges(tally); err != nil {
		return err
	}
	part.add(partOf(tally, experiment.Kernel(j.options.Kernel)))
	return nil
}

// Supply gives the job's batch one shard's counts.
func (j *Job) Supply(s *Shard) error {
	return supply(j.batch, j.Run, s.Parts, !s.Finished() || j.Run.Shards > 1)
}
