package report

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/bench/internal/runner"
	"github.com/bothways-go/bothways/bench/internal/samples"
	"github.com/bothways-go/bothways/bench/internal/verdict"
	"github.com/bothways-go/bothways/internal/input"
)

// Baseline is where a project keeps its baseline.
const Baseline = "bench/baseline.txt"

// FindBaseline returns [Baseline], from the repository's root if this folder has none.
func FindBaseline(ctx context.Context) string {
	if _, err := os.Stat(Baseline); err != nil {
		if repo, within, err := runner.OpenRepo(ctx, "."); err == nil && within != "." {
			return filepath.Join(repo.Root, Baseline)
		}
	}
	return Baseline
}

// A Version is one state of the file. One that is not committed has no Commit or Date.
type Version struct {
	Commit, Date, Subject string
	Machine               string
}

// A Point is a benchmark's median in one version.
type Point struct {
	Version int // an index into the history's versions
	Median  float64
}

// A Trend follows one unit of one benchmark.
type Trend struct {
	samples.Key
	Better samples.Direction
	// Stretches are unbroken runs of points from one machine. Only points within one can be compared.
	Stretches [][]Point
}

// Latest returns the last point, and the change to it from the start of its stretch.
// There is no change if it is alone there.
func (t Trend) Latest() (last Point, change float64, hasChange bool) {
	stretch := t.Stretches[len(t.Stretches)-1]
	last = stretch[len(stretch)-1]
	return last, verdict.Change(stretch[0].Median, last.Median), len(stretch) > 1
}

// A History is a file's versions, oldest first.
type History struct {
	File     string
	Versions []Version
	Trends   []Trend
	Notes    []string
}

// ReadHistory follows a file through its commits and renames, and ends with any uncommitted change.
func ReadHistory(ctx context.Context, path string, limits input.Limits) (*History, error) {
	current, readErr := input.ReadFile(input.Disk, path, limits)
	if _, err := os.Stat(filepath.Dir(path)); readErr != nil && (err != nil || !errors.Is(readErr, fs.ErrNotExist)) {
		return nil, readErr
	}
	repo, within, err := runner.OpenRepo(ctx, filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	revisions, err := repo.Log(ctx, filepath.ToSlash(filepath.Join(within, filepath.Base(path))))
	if err != nil {
		return nil, err
	}
	if len(revisions) == 0 && readErr != nil {
		return nil, readErr
	}

	h := &History{File: path}
	var previous *samples.File
	var unreadable []error
	consider := func(version Version, name string, data []byte) {
		file, err := parse(name, data, limits)
		if err != nil {
			unreadable = append(unreadable, err)
			h.Notes = append(h.Notes, fmt.Sprintf("Left out: %v.", err))
		} else if previous == nil || !sameResults(previous, file) {
			h.Add(version, file)
			previous = file
		}
	}
	for _, revision := range revisions {
		data, err := repo.Read(ctx, revision)
		if err != nil {
			return nil, err
		}
		consider(Version{Commit: revision.Commit, Date: revision.Date, Subject: revision.Subject}, runner.ShortHash(revision.Commit)+":"+revision.Path, data)
	}
	if readErr == nil {
		consider(Version{Subject: "not committed"}, path, current)
	}
	if len(h.Versions) == 0 {
		return nil, unreadable[len(unreadable)-1]
	}
	if repo.Shallow(ctx) {
		h.Notes = append(h.Notes, "This clone is shallow; for the whole history, run: git fetch --unshallow")
	}
	return h, nil
}

func parse(name string, data []byte, limits input.Limits) (*samples.File, error) {
	if int64(len(data)) > limits.FileSize {
		return nil, input.FileError(name, limits.TooLarge())
	}
	file, err := samples.ParseResults(name, data)
	switch {
	case err != nil:
		return nil, err
	case slices.ContainsFunc(file.Machines, file.Machines[0].Differs):
		return nil, input.Pos{File: name}.Errorf("the file mixes results from different CPUs")
	}
	file, _, err = samples.Separate(file, file)
	return file, err
}

// sameResults is true after a rename or an edited comment, which is no new measurement.
func sameResults(a, b *samples.File) bool {
	same := func(x, y samples.Result) bool { return x.ID == y.ID && slices.Equal(x.Values, y.Values) }
	return slices.Equal(a.Machines, b.Machines) && slices.EqualFunc(a.Results, b.Results, same)
}

// Add appends a version. Its machine is taken from the file, and includes the number of threads.
func (h *History) Add(version Version, file *samples.File) {
	file, threads := file.WithoutThreads()
	version.Machine = file.Machines[0].String()
	if threads != "" {
		version.Machine += ", " + strings.TrimPrefix(threads, "-") + " threads"
	}
	h.Versions = append(h.Versions, version)
	known := map[samples.Key]int{}
	for i, trend := range h.Trends {
		known[trend.Key] = i
	}
	keys, amounts := file.Series()
	for _, key := range keys {
		at, seen := known[key]
		if !seen {
			at, h.Trends = len(h.Trends), append(h.Trends, Trend{Key: key})
		}
		trend := &h.Trends[at]
		trend.Better = file.Units.Better(key.Unit)
		if !seen || !h.continues(*trend) {
			trend.Stretches = append(trend.Stretches, nil)
		}
		stretch := &trend.Stretches[len(trend.Stretches)-1]
		*stretch = append(*stretch, Point{len(h.Versions) - 1, verdict.Summarize(amounts[key]).Median})
	}
}

// continues reports whether the newest version follows straight on from a trend's last point, on the same machine.
func (h *History) continues(trend Trend) bool {
	last, _, _ := trend.Latest()
	return last.Version == len(h.Versions)-2 && h.Versions[last.Version].Machine == h.Versions[last.Version+1].Machine
}
