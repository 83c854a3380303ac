package slip

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bothways-go/bothways/exact"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/progress"
	"github.com/bothways-go/bothways/model/starmodel"
	"github.com/bothways-go/bothways/solvers"
)

// The budget for further solves counts states and not time, so that every
// machine makes the same guesses.
const (
	statesPerSolve = 200_000
	statesPerFile  = 1_000_000
	// statesToStart is charged for a solve's reading and scoring, which count no states.
	statesToStart  = 1_000
	workPerSolve   = 300_000_000
	memoryPerSolve = 200_000_000
	// modelWeight is what a model's state counts for, as its code is interpreted.
	modelWeight = 20
	// modelStates also bounds the ways for one step to go, which count as no states.
	modelStates = 2_000
	// mostVariants is for each kind: past it, something would fit by luck.
	mostVariants = 16
)

// A variant is a question that differs a little from the one asked.
type variant struct {
	variantKey
	kind Kind
	text string
}

type variantKey struct {
	game *query.Game
	ask  string
}

// neighbours finds a nearby question to which the figure is the answer.
func (g *Guesser) neighbours(m miss, a *query.Answer) (fits []Guess) {
	if g.spent >= statesPerFile {
		return nil
	}
	var rivals []interval.Number
	reach := interval.Point(m.figure.Value).Sub(m.truth).Abs().Mul(interval.Int(2))
	for _, v := range slices.Concat(otherAsks(a), g.otherGames(a)) {
		value := g.solve(v.variantKey)
		if value == nil || value.Meets(m.truth) || slices.ContainsFunc(rivals, value.Meets) {
			continue
		}
		if fits == nil && m.gives(*value) {
			fits = guess(v.kind, m.luck(), v.text)
		}
		if !reach.Below(value.Sub(m.truth).Abs()) {
			rivals = append(rivals, *value)
		}
	}
	if fits != nil {
		// Each value that is about as far off was another chance to fit.
		fits[0].luck *= float64(max(1, len(rivals)))
	}
	return fits
}

// solve returns a variant's value, or nil if it has none within the budget.
func (g *Guesser) solve(key variantKey) *interval.Number {
	if value, known := g.solved[key]; known || g.spent >= statesPerFile {
		return value
	}
	g.solved[key], g.spent = nil, g.spent+statesToStart
	question, err := key.game.Question(key.ask)
	if err != nil {
		return nil
	}
	states, weight := int64(0), int64(1)
	if key.game.Problem.IsModel() {
		weight = modelWeight
	}
	options := g.options.AtMost(exact.Limits{States: statesPerSolve / weight, Work: workPerSolve, Memory: memoryPerSolve})
	options.Sides, options.Limits.Time = query.ExactOnly, 0
	options.Watch = func(task progress.Task) (stop func()) {
		before := task.Done()
		return func() { states += task.Done() - before }
	}
	answers, err := query.Run(g.ctx, []query.Question{question}, options)
	if err != nil || answers[0].PastLimit() {
		// Where several threads stop is not repeatable, so it costs all that it was allowed.
		g.spent += statesPerSolve
		return nil
	}
	g.spent += states * weight
	if value := answers[0].Exact; value != nil && value.Kind == ask.NumberKind && value.Number.IsBounded() {
		g.solved[key] = &value.Number
	}
	return g.solved[key]
}

var (
	// Strings, names and decimals are matched only to be passed over whole.
	tokenPattern   = lazy.Regexp(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[\pL_][\pL\pN_]*|[\d.][\w.]*|[<>=!]=|[<>]`)
	nearOperations = map[string][]string{">=": {">", "=="}, ">": {">="}, "<=": {"<", "=="}, "<": {"<="}, "==": {">=", "<="}}
)

// otherAsks changes one comparison, or one whole number by 1.
func otherAsks(a *query.Answer) []variant {
	var comparisons, numbers []variant
	line := a.Ask.Line()
	for _, span := range tokenPattern().FindAllStringIndex(line, -1) {
		token := line[span[0]:span[1]]
		with := func(other string) variant {
			changed := line[:span[0]] + other + line[span[1]:]
			return variant{variantKey{a.Game, changed}, Threshold, fmt.Sprintf("%s for %s: the figure is right for %s", other, token, changed)}
		}
		for _, other := range nearOperations[token] {
			comparisons = append(comparisons, with(other))
		}
		for _, other := range nearNumbers(token) {
			numbers = append(numbers, with(other))
		}
		if len(comparisons) >= mostVariants || len(numbers) >= mostVariants {
			break
		}
	}
	all := append(comparisons, numbers...)
	return all[:min(len(all), mostVariants)]
}

func nearNumbers(text string) []string {
	n, err := strconv.ParseInt(text, 10, 32)
	switch {
	case err != nil:
		return nil
	case n == 0:
		return []string{"1"}
	}
	return []string{strconv.FormatInt(n+1, 10), strconv.FormatInt(n-1, 10)}
}

// otherGames changes one whole parameter by 1, or turns one true or false. Those
// that were typed come before those left at their defaults.
func (g *Guesser) otherGames(a *query.Answer) (variants []variant) {
	problem, err := g.tightened(a.Game.Problem)
	if err != nil {
		return nil
	}
	fields := slices.Clone(a.Game.Params.Fields)
	for _, entry := range a.Game.Problem.Parameters {
		if _, typed := a.Game.Params.Get(entry.Name); !typed {
			fields = append(fields, input.Field{Key: entry.Name, Value: input.Value{Kind: input.Scalar, Text: entry.Default}})
		}
	}
	for _, field := range fields {
		was, others := field.Value.Text, nearNumbers(field.Value.Text)
		if truth, err := field.Value.AsBool(field.Key); err == nil {
			others = []string{strconv.FormatBool(!truth)}
		}
		for _, other := range others {
			field.Value.Text = other
			game, err := g.games.Open(problem, a.Game.Params.With(input.Map{Fields: []input.Field{field}}), a.Game.Play...)
			if err == nil && len(variants) < mostVariants {
				name := strings.ToLower(field.Key)
				text := fmt.Sprintf("a neighbouring parameter: the figure is right for %s=%s, not %[1]s=%[3]s", name, other, was)
				variants = append(variants, variant{variantKey{game, a.Ask.Line()}, Parameter, text})
			}
		}
	}
	return variants
}

// tightened returns a model with limits of its own that keep a further solve small.
func (g *Guesser) tightened(problem solvers.Problem) (_ solvers.Problem, err error) {
	if !problem.IsModel() {
		return problem, nil
	}
	if known, found := g.models[problem.Name]; found {
		return known, nil
	}
	limits := input.DefaultLimits()
	limits.Model.States = modelStates
	if problem, err = starmodel.Problem(problem.Name, problem.Source, limits); err == nil {
		g.models[problem.Name] = problem
	}
	return problem, err
}
