package claims

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/bothways-go/bothways/solvers"
	"github.com/bothways-go/bothways/solvers/catalog"
)

const published = "../../../docs/claims.schema.json"

func TestThePublishedSchemaIsInStep(t *testing.T) {
	var want strings.Builder
	require.NoError(t, WriteSchema(&want, catalog.All()))
	stored, err := os.ReadFile(published)
	require.NoError(t, err)
	assert.Equal(t, want.String(), strings.ReplaceAll(string(stored), "\r\n", "\n"), "make golden rewrites it")

	file := fileSchema(catalog.All())
	claim := file.Definitions["claim"]
	assert.ElementsMatch(t, fileKeys, slices.Collect(maps.Keys(file.Properties)))
	assert.ElementsMatch(t, claimKeys, slices.Collect(maps.Keys(claim.Properties)))
	assert.ElementsMatch(t, slices.Concat(rowKeys, spareKeys), slices.Collect(maps.Keys(claim.Properties["rows"].Items.Properties)))
}

// Each parameter's reader must ask for the shape that its entry declares.
func TestShapesAreWhatTheProblemsRead(t *testing.T) {
	demands := map[solvers.Shape]string{
		solvers.WholeShape: "whole number|must be text", solvers.TruthShape: "true or false", solvers.ListShape: "must be a list|is a mapping",
		solvers.MappingShape: "must be a mapping|must map", solvers.ScalarShape: "must be text|must be a code",
	}
	// Some values are read only in the right company.
	bases := map[string]string{"desert": "level: 3", "plan": "level: 1"}
	for _, problem := range catalog.All() {
		for _, entry := range problem.Parameters {
			open := func(value string) string {
				params, err := solvers.ParseParams(entry.Name + ": " + value)
				require.NoError(t, err)
				base, err := solvers.ParseParams(cmp.Or(bases[entry.Name], bases[problem.Name]))
				require.NoError(t, err)
				_, err = problem.Open(base.With(params))
				return fmt.Sprint(err)
			}
			misfit := "[[]]"
			if entry.Shape == solvers.ListShape {
				misfit = "{a: 1}"
			}
			if demand, hasShape := demands[entry.Shape]; hasShape {
				assert.Regexp(t, entry.Name+".*("+demand+")", open(misfit))
			}
			for _, choice := range entry.Choices {
				assert.NotContains(t, open(choice), "cannot be")
			}
		}
	}
}

// validate reads YAML as an editor would.
func validate(t *testing.T, compiled *jsonschema.Schema, text string) error {
	var document yaml.Node
	require.NoError(t, yaml.Unmarshal([]byte(text), &document))
	var quoteKeys func(*yaml.Node)
	quoteKeys = func(node *yaml.Node) {
		for i, child := range node.Content {
			quoteKeys(child)
			if node.Kind == yaml.MappingNode && i%2 == 0 {
				child.Tag = "!!str"
			}
		}
	}
	quoteKeys(&document)
	var value any
	require.NoError(t, document.Decode(&value))
	return compiled.Validate(value)
}

func TestTheSchemaPassesOurFilesAndCatchesSlips(t *testing.T) {
	compiled, err := jsonschema.NewCompiler().Compile(published)
	require.NoError(t, err)
	paths, _ := filepath.Glob("../../../results/*/*.yaml")
	examples, _ := filepath.Glob("../../../examples/*.yaml")
	require.NotEmpty(t, paths)
	for _, path := range append(paths, examples...) {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.NoError(t, validate(t, compiled, string(text)), path)
	}
	assert.NoError(t, validate(t, compiled, header+"  - {ask: E(hero), printed: 1, trials: 1e9, problem: missiles, params: {shots: 1_000}}"))
	for _, text := range []string{
		"problem: cards\nparams: {hnad: 5}\nclaims: [{ask: a, printed: 1}]",
		"problem: card\nclaims: [{ask: a, printed: 1}]",
		header + "  - {ask: a}",
		header + "  - {ask: a, printed: 1, expect: false}",
		header + "  - {ask: a, printed: 1, params: {hand: 1.5}}",
		header + "  - {ask: a, printed: 1, params: {shots: 1}}",
		header + "  - {ask: a, printed: 1, problem: monopoly, params: {jail: medium}}",
	} {
		assert.Error(t, validate(t, compiled, text), text)
	}
}
