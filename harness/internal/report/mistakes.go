package report

import (
	"fmt"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/solvers"
)

// strategyFacts says what player 1's named strategy earns beside the optimum, and where it loses most.
func strategyFacts(game *query.Game, optimum solvers.Result) []fact {
	if optimum.Attained == nil || len(game.Play) == 0 {
		return nil
	}
	earned, best := optimum.Attained.Number, optimum.Value.Number
	text := fmt.Sprintf("%s earns %s", words.Shorten(game.Play[0], 60), valueText(ask.NumberValue(earned), estimateDigits))
	if !earned.Meets(best) {
		text += ", and so gives away " + valueText(ask.NumberValue(best.Sub(earned).Abs()), estimateDigits)
	}
	const longestMix = 120
	facts := []fact{{"strategy", text}}
	for _, mistake := range optimum.Mistakes {
		place := shorten(mistake.State)
		if mistake.Draws != "" {
			place += " after " + shorten(mistake.Draws)
		}
		facts = append(facts, fact{"loses", fmt.Sprintf("about %.3g at %s, by %s where %s is better",
			mistake.Loss, place, words.Shorten(mistake.Choice, longestMix), words.Shorten(mistake.Better, longestMix))})
	}
	return facts
}

type mistakeJSON struct {
	State  string  `json:"state"`
	Draws  string  `json:"draws,omitempty"`
	Choice string  `json:"choice"`
	Better string  `json:"better"`
	Loss   float64 `json:"loss"`
}

func mistakeOf(m solvers.Mistake) mistakeJSON {
	return mistakeJSON{m.State, m.Draws, m.Choice, m.Better, m.Loss}
}
