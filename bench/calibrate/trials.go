package main

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/bothways-go/bothways/bench/internal/runner"
	"github.com/bothways-go/bothways/bench/internal/samples"
	"github.com/bothways-go/bothways/bench/internal/verdict"
)

// gateTrial runs the gate on the benchmarks that settings names. With nothing planted, the code is identical.
func (r *rig) gateTrial(ctx context.Context, planted string, settings runner.Settings, board *scoreboard) error {
	start := time.Now()
	m, err := runner.Measure(ctx, [2]runner.Version{r.side(verdict.Old, ""), r.side(verdict.New, planted)}, settings)
	if err != nil {
		return err
	}
	board.machine, board.gateTime, board.pairs = m.Machine, board.gateTime+time.Since(start), board.pairs+len(m.Raw[0].Results)
	var accused []string
	for _, row := range m.Rows {
		name, _ := samples.SplitThreads(row.Name)
		// More work may allocate more too, but it is the time that must be caught.
		if name == planted && row.Unit != samples.Seconds {
			continue
		}
		if row.Verdict == verdict.Regression {
			accused = append(accused, name)
		}
		if (name == planted) != (row.Verdict == verdict.Regression) || row.Verdict == verdict.TooNoisy {
			fmt.Fprintf(os.Stderr, "with %q planted, %s %s is %q, at %+.1f%% after %d pairs\n", planted, name, row.Unit, row.Verdict, 100*row.Change, row.New.N)
		}
	}
	board.gate.record(planted, accused)
	if len(m.With(verdict.TooNoisy))+len(m.With(verdict.TooFew)) > 0 {
		board.undecided++
	}
	return nil
}

// branchLength is the number of commits that blame chooses from.
const branchLength = 8

// blameTrial plants a slowdown in a function, from one commit of a branch on. The commits
// are one binary with and without the slowdown, so that a trial needs no build.
func (r *rig) blameTrial(ctx context.Context, function string, culprit int, settings runner.Settings, board *scoreboard) error {
	var commits []runner.Commit
	versions := map[string]runner.Version{"0": r.side(verdict.Old, "")}
	for i := 1; i <= branchLength; i++ {
		hash, planted := strconv.Itoa(i), ""
		if i >= culprit {
			planted = function
		}
		commits, versions[hash] = append(commits, runner.Commit{Hash: hash, Parents: []string{strconv.Itoa(i - 1)}, Fork: "0"}), r.side(verdict.New, planted)
	}
	settings.Bench = "Stages"
	start := time.Now()
	m, err := runner.Measure(ctx, [2]runner.Version{versions["0"], r.side(verdict.New, function)}, settings)
	if err != nil {
		return err
	}
	if err := m.Blame(ctx, commits, func(hash string) (runner.Version, error) { return versions[hash], nil }); err != nil {
		return err
	}
	board.blameTime += time.Since(start)
	var blame verdict.Blame
	if m.Blames != nil {
		blame = m.Blames[0]
	}
	rightCommit := blame.Cause == verdict.OneCommit && blame.Commits[0].Hash == strconv.Itoa(culprit)
	rightFunction := blame.Functions != nil && blame.Functions[0].Name == workload+"."+function
	if rightCommit {
		board.commits++
	}
	if rightFunction {
		board.functions++
	}
	if rightCommit && rightFunction {
		board.blamed++
	} else {
		fmt.Fprintf(os.Stderr, "with %s planted in commit %d, the blame is %+v\n", function, culprit, blame)
	}
	return nil
}

func (r *rig) benchstatTrial(ctx context.Context, name string, rules verdict.Rules, board *scoreboard) error {
	found, err := r.backToBack(ctx, name)
	for i, planted := range []string{"", name} {
		var significant, large []string
		for name, change := range found[i] {
			significant = append(significant, name)
			if rules.Past(change) {
				large = append(large, name)
			}
		}
		board.benchstat.record(planted, significant)
		board.benchstatLarge.record(planted, large)
	}
	board.benchstatRuns++
	return err
}
