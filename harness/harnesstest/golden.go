package harnesstest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/bothways-go/bothways/harness"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/decimal"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/outfile"
	"github.com/bothways-go/bothways/solvers"
)

var update = flag.Bool("update", false, "rewrite the golden values")

// Golden holds the exact side to the values in a file, which -update rewrites.
// It is a claims file, so a diff shows each changed fraction, and the simulator
// vouches for what was written. For a model, the problem's name is its path from that file.
func Golden(t *testing.T, problem solvers.Problem, path string, games ...Game) {
	t.Helper()
	if len(games) == 0 {
		t.Fatal("name at least one game")
	}
	computed := goldenFile(t, problem, games)
	if *update {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := outfile.Write(path, []byte(computed)); err != nil {
			t.Fatal(input.FileError(path, err))
		}
	}
	stored, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v; go test -update writes it", err)
	}
	changes := diff.Diff(path, claimsOf(string(stored)), "computed", claimsOf(computed))
	if changes != nil {
		t.Fatalf("the golden values changed; if that is meant, go test -update rewrites them\n%s", changes)
	}
	results, err := harness.Audit(t.Context(), input.Disk, harness.Options{Trials: 5000, Problems: &solvers.Catalog{problem}}, path)
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range results {
		if result.Verdict != harness.Correct {
			t.Errorf("%v: %s\n%s", result, result.Reason, result.Reproduce)
		}
	}
}

// claimsOf drops the comment that heads a file, and the line ends that git may have changed.
func claimsOf(file string) []byte {
	_, rest, _ := strings.Cut(strings.ReplaceAll(file, "\r\n", "\n"), "\n")
	return []byte(rest)
}

func goldenFile(t *testing.T, problem solvers.Problem, games []Game) string {
	t.Helper()
	var file strings.Builder
	fmt.Fprintf(&file, "# Written by go test -update.\nformat: 1\ntitle: Golden values of %s\nproblem: %[1]s\nclaims:\n", problem.Name)
	options := query.DefaultOptions()
	options.Sides = query.ExactOnly
	for _, game := range games {
		fmt.Fprintf(&file, "  - params: %s\n    rows:\n", game.Params)
		row := func(text string, value ask.Value) {
			fmt.Fprintf(&file, "      - {ask: '%s', printed: %s}\n", strings.ReplaceAll(text, "'", "''"), goldenValue(value))
		}
		for _, a := range game.answers(t, problem, options) {
			game.require(t, a.Shortfall(false))
			for _, r := range a.Rows {
				row(r.Ask, ask.NumberValue(r.Exact))
			}
			if a.Exact != nil {
				row(a.Title(), *a.Exact)
			}
		}
	}
	return file.String()
}

// goldenValue writes a fraction in full, and an enclosure as a range that holds it.
func goldenValue(v ask.Value) string {
	switch {
	case v.Kind == ask.TruthKind:
		return fmt.Sprint(v.Truth == ask.True)
	case v.Kind == ask.NumberKind && v.Number.IsPoint():
		return v.Number.Low.RatString()
	case v.Kind == ask.NumberKind:
		return "between " + decimal.Format(v.Number.Low, 11, decimal.Down) + " and " + decimal.Format(v.Number.High, 11, decimal.Up)
	}
	return "[" + strings.Join(lists.Map(v.Items, goldenValue), ", ") + "]"
}
