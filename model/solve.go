package model

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/arith"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/model/internal/engine"
)

// A Solution is the exact side's joint distribution of some fields. It is in
// fractions, unless they cost so much that [exact.Play] encloses it.
type Solution struct {
	Dist exact.Dist[Outcome]
	// Where a field asked for them, Moments are those of its measure in each outcome
	// that has it at StepCap, which stands for that much or more.
	Moments map[Outcome]exact.Moments
	StepCap int64
}

// Solve finds how the game ends, under an optimal policy if it has decisions.
func (g *Game[S]) Solve(budget *exact.Budget, fields ...Field) (solution Solution, err error) {
	err = g.ask(budget, fields, func(totals []exact.Total, outcome func(int, []int64) Outcome) error {
		found, err := exact.PlayTotals(budget, g.policy, totals, outcome)
		solution = Solution{found.Dist, found.Moments, found.Cap}
		return err
	})
	if err != nil {
		return Solution{}, err
	}
	return solution, nil
}

// ask puts fields as package exact takes them, and calls answer with the policy found and the graph's memory held.
func (g *Game[S]) ask(budget *exact.Budget, fields []Field, answer func(totals []exact.Total, outcome func(ending int, totals []int64) Outcome) error) error {
	r, err := g.recorder(fields)
	if err == nil {
		err = g.findPolicy(budget, anyPolicy)
	}
	if err == nil {
		err = g.checkNearness(budget)
	}
	if err != nil {
		return err
	}
	var totals []exact.Total
	for _, f := range r.fields {
		if f.kind == fromEnding {
			continue
		}
		total, err := g.graph.totalFor(f)
		if err != nil {
			return err
		}
		totals = append(totals, total)
	}
	var unrecorded error
	err = g.holdingGraph(budget, func() error {
		return answer(totals, func(ending int, totals []int64) Outcome {
			measures, values := g.graph.measuresAt(ending), make([]int64, len(r.fields))
			for i, f := range r.fields {
				if f.kind != fromEnding {
					values[i], totals = totals[0], totals[1:]
					continue
				}
				value, err := f.scale(measures[f.place])
				values[i], unrecorded = value, cmp.Or(unrecorded, err)
			}
			return r.layout.Key(values...)
		})
	})
	return cmp.Or(unrecorded, err)
}

// totalFor describes the steps or a gain.
func (r *graph) totalFor(f recorded) (total exact.Total, err error) {
	total = (exact.Total{Cap: math.MaxInt64, Moments: f.Moments})
	if f.Capped || f.Moments {
		total.Cap = f.Cap
	}
	if f.kind == fromGains {
		amounts := make([]int64, len(r.gains))
		for i := 0; i < len(amounts) && err == nil; i++ {
			amounts[i], err = f.scale(r.gains[i][f.place])
		}
		total.Reward = func(reward int) int64 { return amounts[reward-1] }
	}
	return total, err
}

func (g *Game[S]) holdingGraph(budget *exact.Budget, work func() error) error {
	defer func() { _ = budget.Hold(-g.graph.size()) }()
	if err := budget.Hold(g.graph.size()); err != nil {
		return err
	}
	return work()
}

// Denominator returns the least [Field.Denominator] that serves a measure.
func (g *Game[S]) Denominator(budget *exact.Budget, measure string) (int64, error) {
	from, err := g.source(measure)
	if err == nil {
		_, err = g.States(budget)
	}
	if err != nil {
		return 0, err
	}
	multiple, fits := uint64(1), true
	include := func(value engine.Number) {
		if _, den := value.Parts(); fits {
			multiple, fits = arith.LCM64(multiple, uint64(den))
		}
	}
	switch from.kind {
	case fromEnding:
		for packed := range g.graph.endings.All() {
			include(engine.Numbers(packed)[from.place])
		}
	case fromGains:
		for _, gains := range g.graph.gains {
			include(gains[from.place])
		}
	}
	if !fits || multiple > math.MaxInt64 {
		return 0, fmt.Errorf("the common denominator of %s is %w", measure, &exact.LimitError{Limit: "64 bits"})
	}
	return int64(multiple), nil
}

// Mean returns a measure's expectation, under an optimal policy if the game has decisions.
func (g *Game[S]) Mean(budget *exact.Budget, measure string) (exact.Enclosure, error) {
	denominator, err := g.Denominator(budget, measure)
	if err != nil {
		return exact.Enclosure{}, err
	}
	from, _ := g.source(measure)
	solution, err := g.Solve(budget, Field{Measure: measure, Moments: from.kind != fromEnding, Cap: math.MinInt64, Denominator: denominator})
	if err != nil {
		return exact.Enclosure{}, err
	}
	// The slack adds what all of it would at some one value, and no more than each outcome's share would.
	dist, sum, shares, values := solution.Dist, interval.Int(0), interval.Int(0), interval.Number{}
	for o, weight := range dist.All() {
		value := interval.Int(o.Values()[0])
		if moments, capped := solution.Moments[o]; capped {
			value = moments.Mean
		}
		if !values.IsBounded() {
			values = value
		}
		sum, values = sum.Add(value.Mul(interval.Whole(weight))), values.Hull(value)
		shares = shares.Add(value.Mul(interval.Whole(dist.SlackOf(o)).Hull(interval.Int(0))))
	}
	sum = sum.Add(values.Mul(interval.Whole(dist.Slack())).Within(shares))
	return sum.Div(interval.Whole(dist.Total())).Div(interval.Int(denominator)), nil
}

// A Tie says how far a mean depends on the choice among optimal policies.
type Tie struct {
	// Where names a decision with several optimal options; empty if the mean depends on none.
	Where string
	// Means holds the mean under every optimal policy. It is nil if the policy meets
	// no tie, or if the range cannot be found.
	Means *exact.Enclosure
}

// MeanRange finds the range of a score's mean over all optimal policies. The score
// must be linear in a field that has Moments, from its Cap up.
func (g *Game[S]) MeanRange(budget *exact.Budget, score func(Outcome) *big.Rat, fields ...Field) (Tie, error) {
	var tie exact.Tie
	err := g.ask(budget, fields, func(totals []exact.Total, outcome func(int, []int64) Outcome) (err error) {
		tie, err = g.policy.MeanRange(budget, totals, func(ending int, totals []int64) *big.Rat { return score(outcome(ending, totals)) })
		return err
	})
	if err != nil || tie.Node < 0 {
		return Tie{Means: tie.Means}, err
	}
	if mean, isLinear := g.meanByValue(score, fields); isLinear {
		return Tie{Means: &mean}, nil
	}
	decision, err := g.decisionAt(g.graph.siteOf(tie.Node))
	return Tie{"the choice " + g.where(decision), tie.Means}, err
}

// where names the place of a decision.
func (g *Game[S]) where(d Decision[S]) string {
	where := "in state " + shorten(g.rules.Describe(d.State))
	if len(d.Draws) > 0 {
		where += ", after " + shorten(strings.Join(d.Draws, ", "))
	}
	return where
}

// Best returns the optimal expectation of the measure that the rules aim at, over
// the policies that end with probability 1. It is a fraction, whatever that costs.
func (g *Game[S]) Best(budget *exact.Budget) (*big.Rat, error) {
	if err := g.findPolicy(budget, fractionOptimum); err != nil {
		return nil, err
	}
	return g.policy.Value(), nil
}

// Optimum is [Game.Best], but where fractions cost too much it is enclosed to the budget's Digits.
func (g *Game[S]) Optimum(budget *exact.Budget) (exact.Enclosure, error) {
	if err := g.findPolicy(budget, anyOptimum); err != nil {
		return exact.Enclosure{}, err
	}
	return g.policy.Optimum(), nil
}

// A need is what is wanted of a policy.
type need int

const (
	anyPolicy need = iota // optimal, if there is any choice
	anyOptimum
	fractionOptimum
)

func (g *Game[S]) hasPolicy(wanted need, digits int) bool {
	switch {
	case g.policy == nil:
		return false
	case !g.policy.Optimum().IsBounded():
		return wanted == anyPolicy
	}
	return g.policy.Value() != nil || wanted != fractionOptimum && digits <= g.policyDigits
}

func (g *Game[S]) findPolicy(budget *exact.Budget, wanted need) error {
	if wanted != anyPolicy && g.objective() == "" {
		return errors.New("there is no best: name a measure in maximize or minimize")
	}
	if g.hasPolicy(wanted, budget.Limits().Digits) {
		return nil
	}
	if _, err := g.States(budget); err != nil {
		return err
	}
	var policy *exact.Policy
	err := g.holdingGraph(budget, func() (err error) {
		switch process := &g.graph.process; {
		case !process.IsInTurns():
			policy, err = g.equilibrium(budget, wanted)
		case wanted == fractionOptimum:
			policy, err = process.Optimize(budget, g.aim())
		case wanted == anyOptimum || g.graph.hasDecisions():
			policy, err = process.OptimizeOrEnclose(budget, g.aim())
		default:
			policy, err = process.AnyPolicy(budget)
		}
		return err
	})
	if err != nil {
		return g.explain(err)
	}
	g.policy, g.policyDigits = policy, budget.Limits().Digits
	return nil
}

func (g *Game[S]) aim() exact.Objective {
	aim := exact.Objective{Minimize: g.rules.Minimize != ""}
	switch from, _ := g.source(g.objective()); from.kind {
	case fromEnding:
		aim.Score = func(ending int) *big.Rat { return g.graph.measuresAt(ending)[from.place].Rat() }
	case fromGains:
		aim.Reward = func(reward int) *big.Rat { return g.graph.gains[reward-1][from.place].Rat() }
	case fromSteps:
		aim.PerStep = 1
	}
	return aim
}

func (g *Game[S]) explain(err error) error {
	if errors.Is(err, exact.ErrUnbounded) {
		return fmt.Errorf("%w: a policy can go round a loop of states as often as it likes before it ends", err)
	}
	endless, isEndless := errors.AsType[*exact.EndlessError](err)
	if !isEndless {
		return err
	}
	trap := g.describe(g.graph.stateAt(endless.State))
	if g.graph.lastPlayer == exact.Opponent {
		return fmt.Errorf("the game need not end: the players can keep it going for ever from the state %s, and a game for two must end whatever they choose", trap)
	}
	if g.graph.hasDecisions() {
		return fmt.Errorf("the game need not end, whatever is chosen: no ending can follow the state %s", trap)
	}
	return fmt.Errorf("the game need not end: no ending can follow the state %s", trap)
}

// GainFalls reports whether some step can add a negative amount to one of [Rules.Gains].
func (g *Game[S]) GainFalls(budget *exact.Budget, name string) (bool, error) {
	from, err := g.source(name)
	if err == nil {
		_, err = g.States(budget)
	}
	return err == nil && from.kind == fromGains && slices.ContainsFunc(g.graph.gains, func(gains []engine.Number) bool {
		amount, _ := gains[from.place].Parts()
		return amount < 0
	}), err
}
