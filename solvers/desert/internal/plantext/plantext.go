// Package plantext reads and writes the steps of a desert plan, such as
// "go 15 buy 163 0". It knows their form, and not whether they are legal.
package plantext

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/width"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/solvers/desert/internal/rules"
)

// The fixed limits on the numbers in a step.
const (
	MostRegion = 1_000_000_000
	MostBoxes  = 100_000_000_000
)

var (
	verbs   = []string{"stay", "go", "mine", "buy"}
	actions = map[string]rules.Action{"stay": rules.Stay, "go": rules.Go, "walk": rules.Go, "mine": rules.Mine}
	// A token is a word, or else runs up to a space or a comma that is not between digits.
	tokenPattern = lazy.Regexp(`\pL+|(?:,\d|[^,\s\pZ])+`)
	// In "180,330" the comma parts two amounts; in "1,000" it cannot.
	pairPattern = lazy.Regexp(`^(\d+),(0|[1-9]\d*)$`)
)

func tokenize(text string) []string {
	tokens := tokenPattern().FindAllString(strings.ToLower(width.Fold.String(text)), -1)
	for i, token := range tokens {
		tokens[i] = strings.TrimPrefix(token, ",")
	}
	return tokens
}

// Parse reads the step for a day.
func Parse(text string, day int) (rules.Step, error) {
	var step rules.Step
	tokens := tokenize(text)
	if len(tokens) == 0 {
		return step, errors.New("the step is empty")
	}
	action, isAction := actions[tokens[0]]
	switch {
	case !isAction && tokens[0] != "buy":
		return step, fmt.Errorf("unknown action %s; %s", words.Quote(tokens[0]), words.Suggest(tokens[0], verbs))
	case day == 0 && isAction:
		return step, errors.New(`a plan starts with day 0's purchase, such as "buy 180 330" or "buy 0 0"`)
	case day == 0:
		return withPurchase(step, tokens)
	case !isAction:
		return step, errors.New(`after day 0 a purchase follows the day's action in the same step, as in "go 15 buy 163 0" or "stay buy 10 0"`)
	}
	step.Action, tokens = action, tokens[1:]
	if action == rules.Go {
		if len(tokens) > 0 && tokens[0] == "to" {
			tokens = tokens[1:]
		}
		if len(tokens) == 0 {
			return step, errors.New(`go needs a region, as in "go 25"`)
		}
		region, err := number("the region", tokens[0], MostRegion)
		if err != nil {
			return step, err
		}
		step.To, tokens = rules.Region(region), tokens[1:]
	}
	return withPurchase(step, tokens)
}

func withPurchase(step rules.Step, tokens []string) (_ rules.Step, err error) {
	if len(tokens) == 0 {
		return step, nil
	}
	if tokens[0] != "buy" {
		return step, fmt.Errorf(`only "buy" can follow the day's action, not %s`, words.Quote(tokens[0]))
	}
	amounts := tokens[1:]
	if len(amounts) == 1 {
		if pair := pairPattern().FindStringSubmatch(amounts[0]); pair != nil {
			amounts = pair[1:]
		}
	}
	if len(amounts) != 2 {
		return step, errors.New(`buy takes two amounts, water and then food, as in "buy 180 330"`)
	}
	if step.Water, err = number("the water", amounts[0], MostBoxes); err != nil {
		return step, err
	}
	step.Food, err = number("the food", amounts[1], MostBoxes)
	return step, err
}

func number(name, text string, most int64) (int64, error) {
	return input.Value{Kind: input.Scalar, Text: text}.AsInt(name, 0, most)
}

// Format writes a step as [Parse] reads it.
func Format(step rules.Step) string {
	purchase := fmt.Sprintf("buy %d %d", step.Water, step.Food)
	var action string
	switch step.Action {
	case rules.Prepare:
		return purchase
	case rules.Stay:
		action = "stay"
	case rules.Go:
		action = fmt.Sprintf("go %d", step.To)
	case rules.Mine:
		action = "mine"
	}
	if step.Water == 0 && step.Food == 0 {
		return action
	}
	return action + " " + purchase
}

// Lines writes a plan, one step to a line from day 0.
func Lines(plan rules.Plan) []string {
	var lines []string
	for _, step := range plan {
		lines = append(lines, Format(step))
	}
	return lines
}
