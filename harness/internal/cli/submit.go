package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bothways-go/bothways/harness/internal/cluster/shard"
	"github.com/bothways-go/bothways/harness/internal/cluster/slurm"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/report"
	"github.com/bothways-go/bothways/internal/flagvalue"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/jsonout"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/words"
)

// A submission is a simulation to hand to Slurm.
type submission struct {
	*request
	shards, atOnce       int
	dir, partition, time string
	sbatch               []string
	check, dryRun        bool
}

func (p Program) newSubmitCommand() *cobra.Command {
	cmd, q := p.newRequest("submit", "Run a simulation on Slurm, as a job array and a merge job", query.SimulatedOnly)
	cmd.Long += "\nSubmitting again runs only the shards that are neither finished nor queued."
	cmd.Example = p.examples("submit GAME --trials 1e12 --shards 100 --partition short --time 30m --sbatch=--account=games --dry-run")
	s := &submission{request: q}
	flags := cmd.Flags()
	flags.Var(flagvalue.Count(&s.shards, 1, shard.MostShards), "shards", "tasks to share the trials out among")
	flags.StringVar(&s.dir, "out", "", "a `DIR`ectory that all nodes see, for shards, logs and result (default: named after the run)")
	flags.BoolVar(&s.check, "check", false, "have the merge job pair the counts with the exact side")
	flags.StringVarP(&s.partition, "partition", "p", "", "Slurm's partition, by `NAME`")
	flags.VarP(flagvalue.New(&s.time, "T", slurm.ParseTime, func(text string) string { return text }), "time", "t", "Slurm's time limit for each job, such as 90m or 1:30:00; a bare number is minutes")
	flags.Var(flagvalue.Count(&s.atOnce, 1, shard.MostShards), "at-once", "the most tasks to run at a time")
	flags.StringArrayVar(&s.sbatch, "sbatch", nil, "another `OPTION` for sbatch, as in --sbatch=--mem=1G; may repeat")
	flags.BoolVar(&s.dryRun, "dry-run", false, "print the scripts, and submit nothing")
	flags.Lookup("workers").Usage = "cores for each task (default: Slurm's choice, usually 1)"
	flags.Var(flagvalue.Positive(&s.options.Precision), "precision", "")
	flags.Lookup("precision").Hidden, flags.Lookup("policy").Hidden = true, true
	cmd.RunE = s.run
	return cmd
}

func (s *submission) run(cmd *cobra.Command, args []string) error {
	switch {
	case s.options.Precision > 0:
		return errors.New("--precision cannot go with --shards, as a saved run has a fixed size; give --trials")
	case s.outputs.policy.isWanted():
		return errors.New("--policy is for solve; submit saves only counts")
	case s.shards == 0:
		return errors.New("say how many tasks to share the trials out among, with --shards N")
	}
	request, err := s.jobRequest(cmd, args)
	if err != nil {
		return err
	}
	var status slurm.Status
	var scripts []slurm.Script
	if s.dryRun {
		status, scripts, err = request.DryRun(cmd.Context())
	} else {
		status, err = request.Submit(cmd.Context())
	}
	if err != nil {
		return err
	}
	return s.print(cmd, request.Dir, status, scripts)
}

func (s *submission) jobRequest(cmd *cobra.Command, args []string) (r slurm.Request, err error) {
	questions, err := s.questions(cmd, args)
	if err != nil {
		return r, err
	}
	game := questions[0].Game
	noticeIdleModelLimits(cmd, game.Problem)
	if s.dir == "" {
		noticeIdle(cmd, "as it is empty", "out")
	}
	r = slurm.Request{Limits: s.options.Input, AtOnce: s.atOnce, Inputs: map[string][]byte{}}
	r.Job, err = s.job(cmd.Context(), query.Plan(cmd.Context(), questions, s.options), s.shards)
	if err != nil {
		return r, err
	}
	if r.Dir, err = filepath.Abs(cmp.Or(s.dir, "bothways-"+r.Job.Run.ID()[:8])); err != nil {
		return r, err
	}
	if r.Program, err = os.Executable(); err != nil {
		return r, err
	}
	common := []string{"--alpha", strconv.FormatFloat(s.options.Alpha, 'g', -1, 64)}
	// Both jobs need the limits as they were typed, since a value's own String may be rounded.
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if value, isSingle := flag.Value.(*singleValue); isSingle && strings.HasPrefix(flag.Name, "max-") {
			common = append(common, "--"+flag.Name, *value.typed)
		}
	})
	r.Simulate, r.Merge = slices.Concat(s.simulateArguments(cmd, game, r), common), common
	if s.check {
		r.Merge = append(r.Merge, "--check")
	}
	r.Options = s.sbatchOptions(cmd)
	return r, nil
}

// sbatchOptions leaves out each flag that --sbatch sets too, as sbatch would take the later one.
func (s *submission) sbatchOptions(cmd *cobra.Command) (options []string) {
	cores := ""
	if s.options.Workers > 0 {
		cores = strconv.Itoa(s.options.Workers)
	}
	for _, own := range []struct{ flag, long, short, value string }{
		{"partition", "--partition", "-p", s.partition},
		{"time", "--time", "-t", s.time},
		{"workers", "--cpus-per-task", "-c", cores},
	} {
		switch {
		case own.value == "":
			noticeIdle(cmd, "as it is empty", own.flag)
		case slices.ContainsFunc(s.sbatch, func(option string) bool { return slurm.Sets(option, own.long, own.short) != "" }):
			noticeIdle(cmd, "as --sbatch sets "+own.long+" too", own.flag)
		default:
			options = append(options, own.long+"="+own.value)
		}
	}
	for _, option := range s.sbatch {
		if slurm.LooksLikeSeveral(option) {
			notice(cmd, "sbatch gets %s as one option with one value; for several, give one to each --sbatch", words.Quote(option))
		}
	}
	return append(options, s.sbatch...)
}

// simulateArguments also adds the copies of the user's files to the request's inputs.
func (s *submission) simulateArguments(cmd *cobra.Command, game *query.Game, r slurm.Request) []string {
	run := r.Job.Run
	// A name of the run's own cannot be that of a file which the user keeps there.
	stem := "run-" + run.ID()[:8]
	arguments := []string{run.Problem}
	if game.Problem.IsModel() {
		arguments[0], r.Inputs[stem+".star"] = stem+".star", run.Source()
	}
	if s.paramsFile == "" {
		arguments = append(arguments, run.Params...)
	} else {
		r.Inputs[stem+".yaml"] = []byte(input.Value{Kind: input.Mapping, Fields: game.Params.Fields}.String() + "\n")
		arguments = append(arguments, "--params", stem+".yaml")
	}
	for _, text := range run.Asks {
		arguments = append(arguments, "--ask", text)
	}
	for _, text := range run.Show {
		arguments = append(arguments, "--show", text)
	}
	if len(run.Play) > 0 {
		arguments = append(arguments, "--play", strings.Join(run.Play, ","))
	}
	if s.options.Trials > 0 {
		arguments = append(arguments, "--trials", strconv.FormatUint(s.options.Trials, 10))
	}
	if cmd.Flags().Changed("kernel") {
		arguments = append(arguments, "--kernel", s.options.Kernel.String())
	}
	return append(arguments, "--seed", strconv.FormatUint(run.Seed, 10))
}

func (s *submission) print(cmd *cobra.Command, dir string, status slurm.Status, scripts []slurm.Script) error {
	out := cmd.OutOrStdout()
	texts := lists.Map(scripts, slurm.Script.String)
	finished, queued, missing := shard.Ranges(status.Finished), shard.Ranges(status.Queued), shard.Ranges(status.Missing)
	if s.json {
		return jsonout.Write(out, struct {
			Format    int      `json:"format"`
			Directory string   `json:"directory"`
			Finished  string   `json:"finished"`
			Queued    string   `json:"queued"`
			Missing   string   `json:"missing"`
			Merged    bool     `json:"merged"`
			ArrayJob  string   `json:"array_job,omitempty"`
			MergeJob  string   `json:"merge_job,omitempty"`
			Scripts   []string `json:"scripts,omitempty"`
		}{report.JSONFormat, dir, finished, queued, missing, status.Merged, status.ArrayJob, status.MergeJob, texts})
	}
	if len(texts) > 0 {
		_, err := fmt.Fprint(out, strings.Join(texts, "\n"))
		return err
	}
	line := func(applies bool, label, text string) {
		if applies {
			fmt.Fprintf(out, "%-11s%s\n", label, text)
		}
	}
	result := filepath.Join(dir, slurm.Result)
	line(finished != "", "finished", "shards "+finished)
	line(queued != "", "queued", "shards "+queued+", from before")
	line(missing != "", "submitted", "shards "+missing+", as job "+status.ArrayJob)
	line(status.MergeJob != "", "submitted", "the merge, as job "+status.MergeJob)
	line(status.MergeJob == "" && !status.Merged, "queued", "the merge, from before")
	line(!status.Merged, "result", "will be in "+result)
	line(status.Merged, "result", "is in "+result+"; for other options, run "+words.Shell(s.options.Program, "merge", dir))
	return nil
}
