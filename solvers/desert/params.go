package desert

import (
	"slices"
	"strings"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/solvers"
	"github.com/bothways-go/bothways/solvers/desert/internal/plantext"
	"github.com/bothways-go/bothways/solvers/desert/internal/rules"
)

// With these limits and plantext's, no sum or product in a game passes 2e18.
const (
	mostDays   = 10_000
	mostTotal  = 1_000_000_000_000 // cash, capacity, income and penalty
	mostPerBox = 1_000_000         // mass, price and use
)

// weatherNames are in the order of rules.Weather.
var weatherNames = []string{"sunny", "hot", "storm"}

func open(typed solvers.Params) (solvers.Instance, error) {
	params, err := withLevel(typed)
	if err != nil {
		return nil, err
	}
	r := params.Read("parameter", parameters().Names()...)
	r.Require("days", "cash", "capacity", "income", "water", "food", "start", "finish", "mines", "villages", "borders")
	unknownWeather := r.Has("odds")
	switch {
	case unknownWeather && r.Has("weather"):
		r.Fail(r.PosOf("odds").Errorf("odds and weather are both given; the weather is either drawn or known"))
	case unknownWeather && r.Has("plan"):
		r.Fail(r.PosOf("plan").Errorf("a plan needs known weather, but this game has odds; give weather, with an entry for each day"))
	case unknownWeather:
		r.Require("penalty")
	case r.Has("penalty"):
		r.Fail(r.PosOf("penalty").Errorf("penalty is for unknown weather; give odds too, or leave it out"))
	default:
		r.Require("weather")
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	g := &game{rules: rules.Rules{
		Days:     int(r.Int("days", 0, 0, mostDays)),
		Cash:     r.Int("cash", 0, 0, mostTotal),
		Capacity: r.Int("capacity", 0, 0, mostTotal),
		Income:   r.Int("income", 0, 0, mostTotal),
		Water:    readSupply(r, "water"),
		Food:     readSupply(r, "food"),
	}}
	// Of two keys that clash, an error points at the one that the user typed.
	clash := func(key, other string) input.Pos {
		if _, given := typed.Get(key); given {
			return r.PosOf(key)
		}
		return r.PosOf(other)
	}
	if unknownWeather {
		g.rules.Odds, g.rules.Penalty = readOdds(r), r.Int("penalty", 0, 0, mostTotal)
	} else {
		g.rules.Weather, err = readWeather(r, g.rules.Days, clash("weather", "days"))
		r.Fail(err)
	}
	r.Fail(g.readMap(r, clash("finish", "start")))
	if value, given := r.Get("plan"); given && value.Kind != input.Null {
		g.plan, err = readPlan(value)
		r.Fail(err)
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	if unknownWeather {
		return &oddsGame{rules: g.rules, known: g}, nil
	}
	return g, nil
}

func readSupply(params *input.Reader, name string) (supply rules.Supply) {
	value, _ := params.Get(name)
	fields, err := value.AsMap(name)
	if err != nil {
		params.Fail(err)
		return supply
	}
	r := fields.Read(name+" key", "mass", "price", "use")
	r.Require("mass", "price", "use")
	supply.Mass, supply.Price = r.Int("mass", 0, 0, mostPerBox), r.Int("price", 0, 0, mostPerBox)
	byWeather := r.Mapping("use")
	if err := r.Err(); err != nil {
		params.Fail(err)
		return supply
	}
	use := byWeather.Read(name+" use", weatherNames...)
	use.Require(weatherNames...)
	for weather, key := range weatherNames {
		supply.Use[weather] = use.Int(key, 0, 0, mostPerBox)
	}
	params.Fail(use.Err())
	return supply
}

func readWeather(r *input.Reader, days int, pos input.Pos) ([]rules.Weather, error) {
	value, _ := r.Get("weather")
	items, err := value.AsList("weather")
	if err != nil {
		return nil, err
	}
	forecast := make([]rules.Weather, len(items))
	for i, item := range items {
		weather, err := item.AsChoice("weather", weatherNames...)
		if err != nil {
			return nil, err
		}
		forecast[i] = rules.Weather(weather)
	}
	if len(forecast) < days {
		return nil, pos.Errorf("weather covers %s, but days is %d; give an entry for each day", words.Count(len(forecast), "day"), days)
	}
	return forecast[:days], nil
}

// readPlan takes a list of steps, or one text with a step on each line.
func readPlan(value input.Value) (rules.Plan, error) {
	items := value.Items
	switch value.Kind {
	case input.Mapping:
		return nil, value.Pos.Errorf("plan must be a list of steps, one for each day from day 0, but is a mapping")
	case input.Scalar:
		for line := range strings.FieldsFuncSeq(value.Text, func(c rune) bool { return c == '\n' || c == ';' }) {
			line = strings.TrimSpace(line)
			if line != "" {
				items = append(items, input.Value{Pos: value.Pos, Kind: input.Scalar, Text: line})
			}
		}
	}
	if len(items) == 0 {
		return nil, value.Pos.Errorf(`plan is empty; it needs a step for each day, from day 0's purchase, such as "buy 180 330"`)
	}
	plan := make(rules.Plan, len(items))
	for day, item := range items {
		text, err := item.AsText("each step of plan")
		if err != nil {
			return nil, err
		}
		if plan[day], err = plantext.Parse(text, day); err != nil {
			return nil, item.Pos.Errorf("day %d of the plan, %s: %w%s", day, words.Quote(text), err, commaHint(items[day:]))
		}
	}
	return plan, nil
}

// commaHint explains a step that YAML has cut in two, as in [buy 180, 330].
func commaHint(rest []input.Value) string {
	if slices.ContainsFunc(rest[:min(2, len(rest))], func(item input.Value) bool {
		_, isNumber := input.ParseNumber(item.Text)
		return isNumber
	}) {
		return "; within brackets, a comma ends the step"
	}
	return ""
}
