package runner

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/bench/internal/samples"
	"github.com/bothways-go/bothways/bench/internal/verdict"
	"github.com/bothways-go/bothways/internal/gittest"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/progress"
)

// These benchmarks report the length of a file beside them in place of their time.
const benchmarks = `//go:build wanted

package p

import (
	"os"
	"testing"

	"outside"
)

func BenchmarkLength(b *testing.B) {
	for _, name := range []string{"grows", "stays (a|b)-2"} {
		b.Run(name, func(b *testing.B) {
			data, err := os.ReadFile(name[:5] + ".txt")
			if err != nil {
				b.Fatal(err)
			}
			os.Stdout.WriteString("FAIL count: 0, says a log line\n")
			b.ReportMetric(float64(len(data)*outside.One), "ns/op")
		})
	}
}
`

var allBuilds = flag.Bool("builds", false, "run the tests that build many test binaries")

func needsBuilds(t *testing.T) {
	if !*allBuilds {
		t.Skip("needs -builds, as it builds many test binaries; make test-gate does that")
	}
}

// project is a repository with a module in a subfolder, which needs one from outside the repository.
func project(t *testing.T) (r gittest.Repo, o Options, temporary string) {
	if testing.Short() {
		t.Skip("builds test binaries")
	}
	r = gittest.New(t)
	outside := gittest.Repo{T: t, Dir: t.TempDir()}
	outside.Write("go.mod", "module outside\n")
	outside.Write("one.go", "package outside\n\nconst One = 1\n")
	r.Write("README", "")
	r.Commit("no module yet")
	r.Write("sub/go.mod", "module example.com/m\n\ngo 1.26\n\nrequire outside v0.0.0\n\nreplace outside => ../../"+filepath.Base(outside.Dir)+"\n")
	r.Write("sub/p/p_test.go", benchmarks)
	r.Write("sub/p/grows.txt", "1234")
	r.Write("sub/p/stays.txt", "1234")
	r.Commit("benchmarks")

	o = Options{Settings: DefaultSettings(), Dir: filepath.Join(r.Dir, "sub"), Base: "main", Out: t.TempDir()}
	o.GoTestFlags = []string{"-tags", "wanted", "-benchtime=1x", "-benchmem=false", "-ldflags=-s -w"}
	temporary = t.TempDir()
	t.Setenv("TMPDIR", temporary)
	t.Setenv("TMP", temporary)
	t.Setenv("GOWORK", "")
	t.Setenv("GOMAXPROCS", "")
	return r, o, temporary
}

func assertEmpty(t *testing.T, dir string) {
	t.Helper()
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestGateFindsAnUncommittedRegression(t *testing.T) {
	r, o, temporary := project(t)
	r.Write("sub/p/stays.txt", "stashed")
	r.Git("stash", "-q")
	r.Write("sub/p/grows.txt", "12345")
	r.Git("add", "-A")
	r.Write("sub/p/grows.txt", "123456")
	r.Write("sub/p/untracked_test.go", "package p\n\nimport \"testing\"\n\nfunc BenchmarkUntracked(*testing.B) {}\n")
	before := r.Snapshot()

	report, err := Run(t.Context(), o)
	require.NoError(t, err)
	require.Len(t, report.Rows, 2)
	assert.Equal(t, []verdict.Verdict{verdict.Regression, verdict.Same}, []verdict.Verdict{report.Rows[0].Verdict, report.Rows[1].Verdict})
	assert.InDelta(t, 0.5, report.Rows[0].Change, 1e-9)
	assert.Equal(t, []samples.ID{{Package: "example.com/m/p", Name: "Untracked"}}, report.Added)
	for _, path := range report.Saved {
		saved, err := samples.Read(path, input.DefaultLimits())
		require.NoError(t, err)
		assert.Len(t, saved.Results, report.Rows[0].New.N+report.Rows[1].New.N)
	}
	assert.Len(t, report.Saved, 2)
	assert.Equal(t, before, r.Snapshot())
	assertEmpty(t, temporary)
}

func TestGateOnOrdinaryChanges(t *testing.T) {
	needsBuilds(t)
	r, o, temporary := project(t)
	t.Run("the first benchmarks pass", func(t *testing.T) {
		o := o
		o.Base = "main~1"
		report, err := Run(t.Context(), o)
		require.NoError(t, err)
		assert.Empty(t, report.Rows)
		assert.Len(t, report.Added, 2)
		assert.Contains(t, fmt.Sprint(report.Notes), "If the code moved")
	})
	t.Run("one skipped and the other renamed", func(t *testing.T) {
		r.Write("sub/p/p_test.go", strings.NewReplacer("b.Fatal(err)", "b.Skip(err)", "(a|b)", "renamed").Replace(benchmarks))
		r.Git("rm", "-q", "sub/p/grows.txt")
		defer r.Git("reset", "-q", "--hard")
		report, err := Run(t.Context(), o)
		require.ErrorContains(t, err, "nothing was compared")
		assert.Regexp(t, `"Length/grows.*" skips itself in the work tree`, fmt.Sprint(report.Notes))
	})
	t.Run("two benchmarks of one name", func(t *testing.T) {
		for _, name := range []string{"p", "p_test"} {
			r.Write("sub/p/twin_"+name+"_test.go", "package "+name+"\n\nimport \"testing\"\n\nfunc BenchmarkTwin(*testing.B) {}\n")
		}
		defer r.Git("clean", "-fq")
		_, err := Run(t.Context(), o)
		assert.ErrorContains(t, err, "cannot be told apart")
	})
	t.Run("an interruption in a workspace that is not committed", func(t *testing.T) {
		r.Write("go.work", "go 1.26\n\nuse ./sub\n")
		defer os.Remove(filepath.Join(r.Dir, "go.work"))
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		o := o
		o.Watch = func(task progress.Task) func() {
			if task.Name == "building the work tree" {
				cancel()
			}
			return func() {}
		}
		_, err := Run(ctx, o)
		assert.ErrorIs(t, err, context.Canceled)
	})
	t.Run("a base that does not build", func(t *testing.T) {
		r.Write("sub/p/broken.go", "package p\n\nvar _ = missing\n")
		r.Commit("broken")
		r.Git("rm", "-q", "sub/p/broken.go")
		_, err := Run(t.Context(), o)
		assert.ErrorContains(t, err, "the base main")
		assert.ErrorContains(t, err, "undefined: missing")
	})
	assertEmpty(t, temporary)
}
