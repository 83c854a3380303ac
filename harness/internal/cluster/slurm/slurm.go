// Package slurm submits a sharded run as a job array with a merge job behind it.
//
// The run's directory and Slurm's queue are the only state, so submitting again
// finds what is missing whatever became of the jobs before.
package slurm

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/cluster/shard"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/outfile"
	"github.com/bothways-go/bothways/internal/words"
)

// Result is the file in a run's directory that the merge job writes last.
const Result = "result.txt"

const (
	resultJSON = "result.json"
	logs       = "logs"
	// claim is an empty shard, which says whose the directory is before any task has run.
	claim       = ".run"
	mergeSuffix = "-merge"
)

// A Request is a run to submit.
type Request struct {
	Job    *shard.Job
	Limits input.Limits
	// Dir and Program are absolute paths, which every node must see.
	Dir, Program string
	// Simulate and Merge are the arguments of those commands, which run in Dir.
	Simulate, Merge []string
	// Inputs are written to Dir by name, so that a later edit cannot reach a waiting task.
	Inputs map[string][]byte
	// Options go to sbatch, for both jobs.
	Options []string
	// AtOnce, if set, is the most tasks to run at a time.
	AtOnce int
}

// A Status says where each shard stands, and what was submitted.
type Status struct {
	// Finished, Queued and Missing are shards' numbers. Queued ones may be running.
	Finished, Queued, Missing []int
	// ArrayJob and MergeJob are the ids of new jobs.
	ArrayJob, MergeJob string
	// Merged says that the result is there.
	Merged bool

	queue queue
}

// name is that of the run's jobs, by which the queue is searched.
func (r Request) name() string {
	sum := sha256.Sum256([]byte(resolve(r.Dir) + "\n" + r.Job.Run.ID()))
	return fmt.Sprintf("bothways-%x", sum[:6])
}

// resolve gives a directory one name however it is reached, and before it is made.
func resolve(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	} else if filepath.Dir(dir) == dir {
		return dir
	}
	return filepath.Join(resolve(filepath.Dir(dir)), filepath.Base(dir))
}

func (r Request) path(name string) string { return filepath.Join(r.Dir, name) }

// survey changes nothing.
func (r Request) survey(ctx context.Context, askQueue bool) (s Status, err error) {
	errs := []error{checkCluster()}
	for _, option := range r.Options {
		errs = append(errs, checkOption(option))
	}
	if words.Printable(r.Dir) != r.Dir || strings.Contains(filepath.ToSlash(r.Dir), `\`) {
		errs = append(errs, fmt.Errorf("the directory %s has a backslash or a control code in its path, and Slurm could write no logs there", words.Quote(r.Dir)))
	}
	if info, err := os.Stat(r.Dir); err == nil && !info.IsDir() {
		errs = append(errs, input.FileError(r.Dir, errors.New("this is a file, and submit's --out is a directory")))
	}
	if err := errors.Join(errs...); err != nil {
		return s, err
	}
	claimed, err := r.Job.Saved(r.path(claim), 1, r.Limits)
	if err != nil {
		return s, err
	}
	if claimed == nil {
		for _, name := range []string{Result, resultJSON} {
			if _, err := os.Lstat(r.path(name)); err == nil {
				return s, input.FileError(r.path(name), errors.New("the merge job would overwrite this file; choose another --out"))
			}
		}
	}
	// The queue comes first: a task that leaves it meanwhile has then written its file.
	if askQueue && claimed != nil {
		if s.queue, err = readQueue(ctx, r.name()); err != nil {
			return s, fmt.Errorf("cannot tell which tasks are still queued: %w", err)
		}
	}
	for number := 1; number <= r.Job.Run.Shards; number++ {
		saved, err := r.Job.Saved(r.path(strconv.Itoa(number)+shard.Extension), number, r.Limits)
		errs = append(errs, err)
		switch {
		case saved != nil && saved.Finished():
			s.Finished = append(s.Finished, number)
		case s.queue.tasks[number]:
			s.Queued = append(s.Queued, number)
		default:
			s.Missing = append(s.Missing, number)
		}
	}
	_, err = os.Stat(r.path(Result))
	s.Merged = err == nil && len(s.Finished) == r.Job.Run.Shards
	return s, errors.Join(errs...)
}

// needsMerge is true after new tasks even if a merge is waiting, as that one would start too soon.
func (s Status) needsMerge() bool {
	return len(s.Missing) > 0 || !s.Merged && len(s.queue.merges) == 0
}

// before returns the jobs that a new merge must wait for.
func (s Status) before(array string) []string {
	jobs := slices.Concat(s.queue.arrays, s.queue.merges)
	if len(s.Missing) > 0 {
		jobs = append(jobs, array)
	}
	return jobs
}

// DryRun returns the scripts that [Request.Submit] would hand to sbatch. It writes nothing.
func (r Request) DryRun(ctx context.Context) (s Status, scripts []Script, err error) {
	if s, err = r.survey(ctx, checkInstalled("squeue") == nil); err != nil {
		return s, nil, err
	}
	if len(s.Missing) > 0 {
		scripts = append(scripts, r.arrayScript(s.Missing))
	}
	if s.needsMerge() {
		scripts = append(scripts, r.mergeScript(s.before("ARRAY_JOB_ID")))
	}
	return s, scripts, nil
}

// Submit queues the shards that are neither finished nor queued, and the merge.
func (r Request) Submit(ctx context.Context) (Status, error) {
	s, err := r.survey(ctx, checkInstalled("squeue") == nil)
	if err == nil {
		err = checkInstalled("sbatch", "squeue")
	}
	if err != nil || !s.needsMerge() {
		return s, err
	}
	if err := r.furnish(); err != nil {
		return s, err
	}
	if len(s.Missing) > 0 {
		if s.ArrayJob, err = r.arrayScript(s.Missing).submit(ctx); err != nil {
			return s, err
		}
	}
	s.MergeJob, err = r.mergeScript(s.before(s.ArrayJob)).submit(ctx)
	if err != nil && s.ArrayJob != "" {
		err = fmt.Errorf("the array is queued as job %s, but the merge is not, and the same command adds it: %w", s.ArrayJob, err)
	}
	return s, err
}

// furnish makes the directory ready for the tasks.
func (r Request) furnish() error {
	if err := os.MkdirAll(r.path(logs), 0o777); err != nil {
		return input.FileError(r.Dir, err)
	}
	store, err := shard.OpenStore(r.path(claim), r.Limits)
	if err == nil {
		_, err = r.Job.Resume(store, 1)
	}
	if err != nil {
		return err
	}
	for name, data := range r.Inputs {
		if err := outfile.Write(r.path(name), data); err != nil {
			return input.FileError(r.path(name), err)
		}
	}
	return nil
}
