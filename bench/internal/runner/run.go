// Package runner starts git, the go command and test binaries. It builds the benchmarks
// of a work tree and of its base, measures them against each other, and blames regressions.
package runner

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/bothways-go/bothways/bench/internal/verdict"
	"github.com/bothways-go/bothways/internal/outfile"
	"github.com/bothways-go/bothways/internal/words"
)

// Options say what to compare.
type Options struct {
	Settings
	Dir         string // the folder that Packages are relative to
	Base        string // a git revision
	Packages    []string
	GoTestFlags []string
	Out         string // the folder for the raw results; one in the user's cache if empty
	Strict      bool   // a verdict of "too noisy" is an error
	Blame       bool   // find the commits and functions behind each regression
	// Outputs has the command's other files, which the raw results may not replace.
	Outputs outfile.Guard
}

// Run compares the work tree, as it is on disk, with its merge base. All that it
// builds goes into a temporary folder, which is gone when it returns. An error
// comes with a report if the measuring got far enough for one.
func Run(ctx context.Context, o Options) (*verdict.Report, error) {
	running, stop := UntilHangup(ctx)
	defer stop()
	report, err := run(running, o)
	if err != nil && running.Err() != nil && ctx.Err() == nil {
		return nil, errors.New("interrupted, as the terminal was closed")
	}
	return report, err
}

func run(ctx context.Context, o Options) (*verdict.Report, error) {
	flags, err := sortFlags(o.GoTestFlags, &o.Settings)
	if err != nil {
		return nil, err
	}
	if err := checkPattern(o.Bench); err != nil {
		return nil, err
	}
	if o.Dir, err = realPath(o.Dir); err != nil {
		return nil, err
	}
	b, err := NewBuilder(ctx, o, flags.build)
	if err != nil {
		return nil, err
	}
	defer b.Close()
	if o.Out, err = prepareOut(o.Out, o.Dir); err != nil {
		return nil, err
	}
	for _, name := range rawFiles {
		if _, err := o.Outputs.Claim("out", filepath.Join(o.Out, name), outfile.Report); err != nil {
			return nil, err
		}
	}
	versions, err := b.BuildBoth(ctx)
	if err != nil {
		return nil, err
	}
	m, err := Measure(ctx, versions, o.Settings)
	if err != nil {
		return nil, err
	}
	if !b.base.AtTip {
		m.Note("The base is the commit where this work forked from %s.", b.base.Ref)
	}
	for _, flag := range flags.ignored {
		m.Note("-%s has no effect: the gate runs only benchmarks, as often as it needs.", flag)
	}
	err = errors.Join(m.save(o.Out), incomplete(m.Report, o.Strict))
	if m.With(verdict.Regression) == nil {
		return m.Report, err
	}
	if b.work.root == b.work.real && slices.ContainsFunc(m.With(verdict.Regression), func(row verdict.Row) bool { return row.Unit == "B/op" }) {
		m.Note("The two sides were built at paths of unequal length, which can change the B/op of code that reads its own path.")
	}
	if o.Blame {
		err = errors.Join(err, b.blame(ctx, m))
	}
	return m.Report, err
}

// incomplete returns an error if a regression could have gone unseen.
func incomplete(report *verdict.Report, strict bool) error {
	few, noisy := report.With(verdict.TooFew), report.With(verdict.TooNoisy)
	switch {
	case len(report.Rows) == 0 && len(report.Removed) > 0:
		return fmt.Errorf("nothing was compared, as every benchmark of %s is renamed, removed or skipped in %s", report.Old, report.New)
	case len(report.Rows) == 0 && len(report.Added) == 0:
		return errors.New("nothing was compared, as the two sides report no unit in common")
	case few != nil:
		return fmt.Errorf("too few samples to ever reach significance: %s got %s of runs and needs %d; raise --budget, lower --benchtime or narrow --bench",
			words.Quote(few[0].Name), words.Count(few[0].New.N, "pair"), verdict.FewestPairs(report.Alpha/float64(len(report.Rows))))
	case strict && noisy != nil:
		return fmt.Errorf("--strict: too noisy to tell in %s, first in %s; raise --budget or --threshold, or use a quieter machine",
			words.Count(len(noisy), "comparison"), words.Quote(noisy[0].Name))
	}
	return nil
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// rawFiles hold each side's results.
var rawFiles = []string{"old.txt", "new.txt"}

// prepareOut makes the folder first, so that a bad one does not cost a whole measurement.
func prepareOut(out, dir string) (string, error) {
	if out != "" {
		if err := os.MkdirAll(out, 0o755); err != nil {
			return "", fmt.Errorf("--out: %w", err)
		}
		return out, nil
	}
	digest := sha256.Sum256([]byte(dir))
	name := fmt.Sprintf("%s-%x", filepath.Base(dir), digest[:3])
	if cache, err := os.UserCacheDir(); err == nil {
		out = filepath.Join(cache, "bothways", name)
		if os.MkdirAll(out, 0o755) == nil {
			return out, nil
		}
	}
	return os.MkdirTemp("", "bothways-results-")
}

func (m *Measurement) save(dir string) (err error) {
	if len(m.Rows) == 0 {
		return nil
	}
	for side, name := range rawFiles {
		m.Saved = append(m.Saved, filepath.Join(dir, name))
		err = errors.Join(err, outfile.Write(m.Saved[side], m.Raw[side].Bytes()))
	}
	return err
}
