package ask

import (
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/solvers"
)

// A Use is a measure that a term needs.
type Use struct {
	Call    solvers.Call
	Measure solvers.Measure
	// Cap is the value from which up the term cannot tell the measure's values
	// apart: at most Measure.High, and at least Measure.Low.
	Cap int64
	// Degree, if 1 or 2, says that the measure is endless, and that from Cap up the term is a
	// polynomial of that degree in it. Its mean and variance there are then as good as its distribution.
	Degree int
}

// A Survey is what can be said of a term before any outcome is known.
type Survey struct {
	// Uses are sorted by name, so that terms which need the same measures list them alike.
	Uses []Use
	// Scores holds the score of every outcome that meets the term's condition, and Range the term's value.
	Scores, Range interval.Number
	// IsShare says that the term is the chance of a condition.
	IsShare bool
}

// IsQuadratic reports whether the term has the square of an endless measure.
func (s Survey) IsQuadratic() bool {
	return slices.ContainsFunc(s.Uses, func(use Use) bool { return use.Degree == 2 })
}

// Survey evaluates the term on the ranges of its measures, which describe gives.
func (t *Term) Survey(describe func(solvers.Call) (solvers.Measure, error)) (Survey, error) {
	s := &surveyor{describe: describe, uses: map[string]*Use{}}
	score, err := t.score(s)
	if err != nil {
		return Survey{}, err
	}
	if score.Counted == False {
		return Survey{}, t.Impossible()
	}
	s.settleEndless(t)
	survey := Survey{Range: score.Value, IsShare: score.IsTruth}
	for _, name := range slices.Sorted(maps.Keys(s.uses)) {
		survey.Uses = append(survey.Uses, *s.uses[name])
	}
	if survey.IsShare {
		survey.Range = interval.Unit()
	} else if tried, ok := t.tryEveryOutcome(survey.Uses); ok {
		survey.Range = tried
	}
	survey.Scores = survey.Range
	if t.IsVariance() {
		// A sample's variance, divided by one trial less, reaches twice Popoviciu's bound.
		survey.Range, survey.IsShare = survey.Scores.Sub(survey.Scores).Pow(2).Div(interval.Int(2)), false
	}
	return survey, nil
}

// mostTried is the most outcomes that are scored one by one to find a range.
const mostTried = 5000

// tryEveryOutcome finds the range more tightly than interval arithmetic can: that
// gives 1/x if x > 0 else 0 no bound at all. An outcome without a score is left
// out, because the ask fails if it can happen.
func (t *Term) tryEveryOutcome(uses []Use) (all interval.Number, found bool) {
	outcomes := 1.0
	values := make([]int64, len(uses))
	for i, use := range uses {
		outcomes *= float64(use.Cap) - float64(use.Measure.Low) + 1
		values[i] = use.Measure.Low
		if use.Degree > 0 {
			return all, false
		}
	}
	if outcomes > mostTried || len(uses) > 0 && outcomes <= 1 {
		return all, false
	}
	scorer := t.Scorer(uses)
	for range int(outcomes) {
		score, err := scorer(values)
		if _, spent := errors.AsType[*exact.LimitError](err); spent {
			return all, false
		}
		if err == nil && score.Counted != False {
			if !found {
				all, found = score.Value, true
			}
			all = all.Hull(score.Value)
		}
		for i, use := range uses {
			values[i]++
			if values[i] <= use.Cap {
				break
			}
			values[i] = use.Measure.Low
		}
	}
	return all, found
}

// A surveyor gives each measure its whole range, and notes how it is used.
type surveyor struct {
	describe func(solvers.Call) (solvers.Measure, error)
	uses     map[string]*Use
	// endless are the endless measures that are not just compared with a constant. Only one can have a tail.
	endless []*Use
	// shapes are those of the finished operands of the nodes being evaluated.
	shapes []shape
	// floor, while probing, is where the endless measure's range is made to start.
	floor   int64
	probing bool
}

func (s *surveyor) read(call solvers.Call, compared *threshold) (Value, error) {
	use := s.uses[call.String()]
	if use == nil {
		measure, err := s.describe(call)
		if err != nil {
			return Value{}, err
		}
		use = &Use{Call: call, Measure: measure, Cap: measure.Low}
		s.uses[call.String()] = use
	}
	switch {
	case compared != nil && compared.alikeFrom.IsInt64() && use.Measure.Denominator <= 1:
		use.Cap = min(max(use.Cap, compared.alikeFrom.Int64()), use.Measure.High)
	case use.Measure.Endless:
		s.shapes = append(s.shapes, linear)
		s.endless = lists.AppendNew(s.endless, use)
	default:
		use.Cap = use.Measure.High
	}
	if use.Measure.Truth {
		return truthValue(Maybe), nil
	}
	whole := interval.Point(use.Measure.Value(use.Measure.Low)).Hull(interval.Point(use.Measure.Value(use.Measure.High)))
	if use.Measure.Low == math.MinInt64 {
		whole.Low = nil
	}
	if use.Measure.High == math.MaxInt64 {
		whole.High = nil
	}
	if s.probing && use == s.endless[0] {
		whole.Low = use.Measure.Value(s.floor)
	}
	return NumberValue(whole), nil
}
