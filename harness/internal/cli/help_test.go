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
	examples := Program{Name: "own"}.newPlayCommand().Example
	assert.Contains(t, examples, "play ten.star")
	assert.NotContains(t, examples, "impartial")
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
