package cli

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/internal/terminal"
	"github.com/bothways-go/bothways/solvers"
	"github.com/bothways-go/bothways/solvers/catalog"
)

func TestEveryCommandsHelpHasAnExample(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		var help strings.Builder
		cmd.SetOut(&help)
		require.NoError(t, cmd.Help())
		_, examples, _ := strings.Cut(help.String(), "\nExamples:\n")
		examples, _, _ = strings.Cut(examples, "\n\n")
		assert.Contains(t, examples, cmd.CommandPath())
		for _, child := range cmd.Commands() {
			if !child.Hidden {
				visit(child)
			}
		}
	}
	visit(program.newRoot())
}

func TestAProblemsExamplesAreBrokenBetweenArguments(t *testing.T) {
	for _, problem := range program.Problems {
		var text strings.Builder
		describeProblem(terminal.Writer{Out: &text}, program.Name, problem)
		assert.NotContains(t, text.String(), "'\\\n")
	}
}

func TestPlaysExamplesHaveAModelAndNoProblemThatTheProgramLacks(t *testing.T) {
	cmd := Program{Name: "own"}.newPlayCommand()
	assert.Contains(t, cmd.Example, "play ten.star")
	assert.NotContains(t, cmd.Example+cmd.Short+cmd.Long+cmd.RunE(cmd, nil).Error(), "impartial")
}

func TestTheExamplesUseAModulesOwnProblem(t *testing.T) {
	own := solvers.Problem{Name: "coin", Open: func(solvers.Params) (solvers.Instance, error) { return nil, nil }}
	assert.Contains(t, Program{Problems: append(catalog.All(), own)}.newCheckCommand().Example, "check coin\n")
}

// The examples of bench need a Go module. Those of play end with their empty input.
func TestTheExamplesRunFromAnEmptyDirectory(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	root := program.newRoot()
	for _, cmd := range append(root.Commands(), root) {
		if slices.Contains([]string{"bench", "completion"}, cmd.Name()) {
			continue
		}
		script := exec.CommandContext(t.Context(), "sh", "-ec", cmd.Example)
		script.Dir = t.TempDir()
		said, err := script.CombinedOutput()
		assert.NoError(t, err, "%s\n%s", cmd.Example, said)
	}
}

// The commands of bench work on the user's own benchmarks, so no example can bring all that it needs.
func TestTheExamplesOfBenchSayWhatTheyNeed(t *testing.T) {
	bench, _, err := program.newRoot().Find([]string{"bench"})
	require.NoError(t, err)
	for _, cmd := range append(bench.Commands(), bench) {
		assert.Regexp(t, `^  # In a (Go module|git repository) `, cmd.Example, cmd.Name())
		assert.NotContains(t, cmd.Example, "FILE", "a placeholder cannot be pasted")
	}
}

func TestAnErrorNamesTheProgramThatWasRun(t *testing.T) {
	for _, command := range []string{"new", "bench"} {
		root := Program{Name: "own"}.newRoot()
		root.SetArgs([]string{command})
		assert.ErrorContains(t, root.Execute(), "own "+command)
	}
}
