package runner

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/bench/internal/verdict"
	"github.com/bothways-go/bothways/internal/gittest"
)

// These report, in place of their time, something that they see.
const traps = `package p

import (
	"os"
	"runtime"
	"testing"

	"outside"
)

func BenchmarkPaths(b *testing.B) {
	_, file, _, _ := runtime.Caller(0)
	dir, _ := os.Getwd()
	b.ReportMetric(float64(len(file)+len(dir)+len(outside.File())), "ns/op")
}

func BenchmarkThreads(b *testing.B) {
	b.Run("fe80::", func(b *testing.B) {
		for b.Loop() {
		}
		b.ReportMetric(float64(runtime.GOMAXPROCS(0)), "ns/op")
	})
	b.Run("waits", func(b *testing.B) {
		done := make(chan bool)
		go func() { runtime.GC(); close(done) }()
		<-done
		b.ReportMetric(float64(runtime.GOMAXPROCS(0)), "ns/op")
	})
}
`

func TestTrapsFromAHookInALinkedWorktree(t *testing.T) {
	needsBuilds(t)
	if runtime.GOOS == "windows" {
		t.Skip("needs links")
	}
	r := gittest.New(t)
	r.Write("go.work", "go 1.26\n\nuse (\n\t./sub\n\t./member\n)\n")
	r.Write("member/go.mod", "module member\n\ngo 1.26\n\nrequire outside v0.0.0\n\nreplace outside => ../../outside\n")
	r.Write("sub/go.mod", "module p\n\ngo 1.26\n")
	r.Write("sub/p_test.go", traps)
	r.Commit("benchmarks")
	above := gittest.Repo{T: t, Dir: filepath.Join(t.TempDir(), "job@2")}
	above.Write("outside/go.mod", "module outside\n")
	above.Write("outside/file.go", "package outside\n\nimport \"runtime\"\n\nfunc File() string { _, file, _, _ := runtime.Caller(0); return file }\n")
	r.Git("worktree", "add", "-q", filepath.Join(above.Dir, "linked"))
	t.Setenv("GIT_DIR", filepath.Join(r.Dir, ".git", "worktrees", "linked"))
	t.Setenv("GOWORK", "")
	t.Setenv("GOMAXPROCS", "")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))

	o := Options{Settings: DefaultSettings(), Dir: filepath.Join(above.Dir, "linked", "sub"), Base: "main"}
	o.Benchtime, o.TestFlags = Benchtime{Iterations: 2}, []string{"-test.benchmem=false"}
	b, err := NewBuilder(t.Context(), o, []string{"-ldflags=-s -w"})
	require.NoError(t, err)
	defer b.Close()
	versions, err := b.BuildBoth(t.Context())
	require.NoError(t, err)
	seen := func() map[string]float64 {
		m, err := Measure(t.Context(), versions, o.Settings)
		require.NoError(t, err)
		assert.Empty(t, m.Added)
		medians := map[string]float64{}
		for _, row := range m.Rows {
			assert.Zero(t, row.Change, row.Name)
			medians[row.Name] = row.New.Median * 1e9
		}
		return medians
	}
	medians := seen()
	assert.Positive(t, medians["Paths"])
	delete(medians, "Paths")
	assert.InDeltaMapValues(t, map[string]float64{"Threads/fe80::": 1, "Threads/waits-2": 2}, medians, 0.01)
	o.Bench, o.Threads = "Threads/fe80", []int{2, 3, 1}
	assert.InDeltaMapValues(t, map[string]float64{"Threads/fe80::": 1, "Threads/fe80::-2": 2, "Threads/fe80::-3": 3}, seen(), 0.01)
}

func TestBlameNamesTheCommitAndTheLine(t *testing.T) {
	needsBuilds(t)
	const code = "package p\n\nvar kept []byte\n\nfunc Large() { kept = make([]byte, 4096) }\n\nfunc Small() {\n\tkept = make([]byte, 2048)\n}\n"
	const test = "package p\n\nimport \"testing\"\n\nfunc BenchmarkBoth(b *testing.B) {\n\tfor range b.N {\n\t\tLarge()\n\t\tSmall()\n\t}\n\tb.ReportMetric(1, \"ns/op\")\n}\n"
	r := gittest.New(t)
	r.Write("go.mod", "module p\n\ngo 1.26\n")
	r.Write("p.go", code)
	r.Write("p_test.go", test)
	base := r.Commit("base")
	r.Write("p.go", strings.Replace(code, "2048)\n", "2048)\n\tkept = make([]byte, 1024)\n", 1))
	culprit := r.Commit("Keep a second buffer")
	r.Write("p_test.go", strings.Replace(test, `1, "ns`, `2, "ns`, 1))
	t.Setenv("GOWORK", "")
	before := r.Snapshot()

	o := Options{Settings: DefaultSettings(), Dir: r.Dir, Base: base, Out: t.TempDir(), Blame: true}
	o.GoTestFlags = []string{"-benchtime=200x", "-cpu=1", "-ldflags=-s -w"}
	report, err := Run(t.Context(), o)
	require.NoError(t, err)
	require.Len(t, report.Blames, 3)
	reported, bytes := report.Blames[0], report.Blames[1]
	assert.Equal(t, []verdict.Culprit{{Subject: "the uncommitted changes", Change: 1}}, reported.Commits)
	assert.True(t, reported.OnlyBenchmark)
	assert.Equal(t, verdict.OneCommit, bytes.Cause)
	assert.Equal(t, culprit, bytes.Commits[0].Hash)
	assert.False(t, bytes.OnlyBenchmark)
	require.Len(t, bytes.Functions, 1)
	bytes.Functions[0].Share = 0
	assert.Equal(t, verdict.Function{Name: "p.Small", File: "p.go", Line: 9}, bytes.Functions[0])
	assert.Equal(t, before, r.Snapshot())
}

func TestStrictRefusesNoise(t *testing.T) {
	report := &verdict.Report{Rows: []verdict.Row{{Verdict: verdict.Same}, {Verdict: verdict.TooNoisy}}}
	assert.NoError(t, incomplete(report, false))
	assert.ErrorContains(t, incomplete(report, true), "too noisy to tell in 1 comparison")
}
