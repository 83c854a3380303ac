package audit_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/audit"
	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
	"github.com/bothways-go/bothways/solvers/catalog"
)

const poker = `problem: cards
params: {hand: 5}
claims:
  - {ask: P(largest == 4), printed: "1 in 4,165"}
  - {ask: P(largest == 4), printed: 0.025%}
`

func ExampleFS() {
	files := fstest.MapFS{"poker.yaml": {Data: []byte(poker)}}
	results, err := audit.FS(context.Background(), files, audit.Options{}, "poker.yaml")
	if err != nil {
		fmt.Println(err)
	}
	for _, result := range results {
		fmt.Println(result, "for", result.Exact)
	}
	// Output:
	// poker.yaml:4: P(largest == 4), printed as "1 in 4,165", is correct for 1/4165
	// poker.yaml:5: P(largest == 4), printed as "0.025%", is wrong for 1/4165
}

func TestFilesReturnsResultsBesideErrors(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "poker.yaml"), []byte(poker+"  - {ask: nonsense, printed: 1}"), 0o600))
	results, err := audit.Files(t.Context(), audit.Options{Trials: 5000, Seed: 9}, folder)
	assert.ErrorContains(t, err, "poker.yaml:6: unknown name")
	require.Len(t, results, 2)
	assert.True(t, results[0].Verdict.Holds())
	assert.True(t, results[1].Finding)
	assert.Contains(t, results[1].Reproduce, "--trials 5000 --seed 9")
}

func TestOptionsAreCheckedAndObeyed(t *testing.T) {
	files := fstest.MapFS{"c.yaml": {Data: []byte("problem: inarow\nclaims: [{ask: games, printed: 255168}]")}}
	results, err := audit.FS(t.Context(), files, audit.Options{Limits: exact.Limits{States: 10}}, ".")
	require.NoError(t, err)
	assert.Equal(t, audit.Undecided, results[0].Verdict)

	_, err = audit.FS(t.Context(), files, audit.Options{Alpha: 2}, ".")
	assert.ErrorContains(t, err, "alpha")
	_, err = audit.FS(t.Context(), files, audit.Options{})
	assert.ErrorContains(t, err, "at least one")
}

func TestAReproduceLineNamesAProgramThatKnowsTheProblem(t *testing.T) {
	type toss struct{ Heads bool }
	coin := solvers.Definition[struct{}, toss]{Name: "coin", Sampler: func(struct{}) func(*simulate.Stream) toss {
		return func(*simulate.Stream) toss { return toss{} }
	}}
	files := fstest.MapFS{"c.yaml": {Data: []byte(poker + "  - {problem: coin, ask: P(heads), printed: 1}")}}
	for program, want := range map[string]string{"": "^go run \\. ", "go tool mine": "^go tool mine "} {
		coin.Program = program
		results, err := audit.FS(t.Context(), files, audit.Options{Trials: 100, Problems: &solvers.Catalog{solvers.Define(coin)}}, ".")
		require.NoError(t, err)
		assert.Regexp(t, "^bothways check cards", results[0].Reproduce)
		assert.Regexp(t, want+"simulate coin", results[2].Reproduce)
	}
	for _, problem := range catalog.All() {
		assert.Equal(t, "bothways", problem.Program, problem.Name)
	}
}
