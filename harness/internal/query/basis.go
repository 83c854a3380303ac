package query

import (
	"cmp"
	"math/big"

	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/solvers"
)

// A Basis is what one method says of each P and E in an answer. A verdict can be
// reached on each, which shows how many methods stand behind it.
type Basis struct {
	answer *Answer
	// solution gives the distributions. If the method has none, it is nil, and bounds encloses each term.
	solution func(*Pairing) *solvers.Solution
	bounds   func(*term) interval.Number
	// isSecond takes the quantities from the second methods.
	isSecond bool
}

// ExactBasis is that of the exact side, which must have given a value.
func (a *Answer) ExactBasis() Basis {
	return Basis{answer: a, solution: func(p *Pairing) *solvers.Solution { return p.Solution }}
}

// SimulatedBasis is that of the simulated intervals, which must be there.
func (a *Answer) SimulatedBasis() Basis {
	return Basis{answer: a, bounds: func(planned *term) interval.Number { return planned.bounds }}
}

// SecondBasis is that of the second exact methods, if they reached every part of the answer.
func (a *Answer) SecondBasis() (Basis, bool) {
	if a.against != nil && a.against.Exact != nil && a.Exact != nil {
		return a.against.ExactBasis(), true
	}
	second := Basis{answer: a, isSecond: true, solution: func(p *Pairing) *solvers.Solution { return p.second }}
	return second, a.isSolvedTwice()
}

// Value evaluates the ask.
func (b Basis) Value() (ask.Value, error) { return b.eval(b.mean) }

func (b Basis) eval(value valuer) (ask.Value, error) {
	return b.answer.evalIn(world{isSecond: b.isSecond, value: plannedOnly(value)})
}

func (b Basis) mean(t *ask.Term, planned *term) (interval.Number, error) {
	if b.solution == nil {
		return b.bounds(planned), nil
	}
	scores, err := planned.exactScores(t, b.solution(planned.pairing))
	return scores.mean(identity), err
}

// A Tie is how an answer depends on the choice among optimal policies.
type Tie struct {
	// Basis encloses each term over all of them.
	Basis
	// Where names a decision where they differ; empty if the answer is the same under each.
	Where string
	// Unsearched is the limit that kept them from being compared. The policy that
	// was simulated may then be only near an optimal one.
	Unsearched error
}

// Tie is for an answer that has an exact value, or simulated bounds. If the figure at stake
// was simulated, policies also differ where they give a mean another scatter.
func (a *Answer) Tie(isSimulated bool) (tie Tie, err error) {
	finder, hasTies := a.Game.Instance.(solvers.TieFinder)
	if !hasTies || !a.HasChance() {
		return tie, nil
	}
	ranges := map[*term]interval.Number{}
	tie.Basis = Basis{answer: a, bounds: func(planned *term) interval.Number { return ranges[planned] }}
	_, err = a.evalPlanned(func(t *ask.Term, planned *term) (interval.Number, error) {
		found, err := planned.overPolicies(t, isSimulated, func(score func(solvers.Outcome) *big.Rat) (solvers.Tie, error) {
			return finder.MeanRange(a.batch.newBudget(), planned.pairing.Request, score)
		})
		switch {
		case isLimit(err):
			found, tie.Unsearched = solvers.Tie{Where: "a decision that could not be searched for, as that is " + err.Error(), Means: &planned.Range}, err
		case err != nil:
			return interval.Number{}, err
		case found.Where == "" && a.Exact == nil:
			found.Means = &planned.bounds
		case found.Where == "" && !t.IsNested():
			found.Means = planned.exact
		}
		tie.Where, ranges[planned] = cmp.Or(found.Where, tie.Where), *found.Means
		return *found.Means, nil
	})
	return tie, err
}

// overPolicies encloses a term by the ranges of the means that it is made of. Means is never nil.
func (planned *term) overPolicies(t *ask.Term, isSimulated bool, meanRange func(func(solvers.Outcome) *big.Rat) (solvers.Tie, error)) (all solvers.Tie, err error) {
	// Any policy's tail is known only by its mean, which does not settle its squares.
	scorer, isKnown, hasTies := t.Scorer(planned.Uses), !planned.pairing.Request.Tail.Wanted || !planned.isSecondMoment, false
	part := func(f func(interval.Number) interval.Number) interval.Number {
		tie, partErr := meanRange(func(o solvers.Outcome) *big.Rat {
			score, err := scorer(o.Values())
			if err != nil || score.Counted == ask.False {
				return new(big.Rat)
			}
			value := f(score.Value)
			if score.Counted == ask.Maybe || !value.IsPoint() {
				isKnown = false
				return new(big.Rat)
			}
			return value.Low
		})
		if tie.Where != "" {
			all.Where = tie.Where
		}
		if partErr != nil {
			err = partErr
		}
		if tie.Means == nil {
			return interval.Number{}
		}
		hasTies = true
		return *tie.Means
	}
	mean, chance := part(identity), interval.Int(1)
	if t.HasCondition() {
		chance = part(one)
	}
	value := mean.Div(chance)
	if t.IsVariance() {
		value = part(square).Div(chance).Sub(square(value))
	}
	// A share's scatter follows from its mean.
	if hasTies && all.Where == "" && (!isKnown || isSimulated && !planned.IsShare) {
		all.Where = "some decision"
	}
	if solution := planned.pairing.Solution; !isKnown || solution == nil || solution.Tail != nil {
		value = interval.Number{}
	}
	all.Means = new(value.Within(planned.Range))
	return all, err
}
