package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/solvers"
)

// examples writes command lines that work from any directory. GAME stands for the
// program's example game, or for a new model.
func (p Program) examples(lines ...string) string {
	game := p.exampleGame()
	text := strings.Join(lines, "\n")
	if game == "" && strings.Contains(text, "GAME") {
		game, text = "game.star", "new game\n"+text
	}
	return "  bothways " + strings.NewReplacer("GAME", game, "\n", "\n  bothways ").Replace(text)
}

// exampleGame returns the arguments of the first game that is known to open. A
// module's own problems come before the built-in ones.
func (p Program) exampleGame() string {
	for _, wantsBuiltIn := range []bool{false, true} {
		for _, problem := range p.Problems {
			if isBuiltIn := problem.Program == query.StockProgram; isBuiltIn != wantsBuiltIn {
				continue
			}
			if len(problem.Examples) > 0 {
				_, game, _ := strings.Cut(problem.Examples[0], " ")
				return game
			}
			if _, err := problem.Open(solvers.Params{}); err == nil {
				return words.Shell(problem.Name)
			}
		}
	}
	return ""
}

// builtInExamples are for cobra's own commands, as all of ours have one.
var builtInExamples = map[string]string{
	"help":       "bothways help audit",
	"completion": "source <(bothways completion bash)",
	"bash":       "source <(bothways completion bash)",
	"zsh":        "source <(bothways completion zsh)",
	"fish":       "bothways completion fish | source",
	"powershell": "bothways completion powershell | Out-String | Invoke-Expression",
}

// finishHelp puts the program's own name in a command's help.
func (p Program) finishHelp(cmd *cobra.Command) {
	if example, isBuiltIn := builtInExamples[cmd.Name()]; isBuiltIn {
		cmd.Example = "  " + example
	}
	for _, text := range []*string{&cmd.Long, &cmd.Example} {
		*text = strings.ReplaceAll(*text, "bothways ", p.Name+" ")
	}
}
