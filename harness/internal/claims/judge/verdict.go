package judge

import (
	"fmt"

	"github.com/bothways-go/bothways/harness/internal/claims"
	"github.com/bothways-go/bothways/harness/internal/claims/printed"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/words"
)

// A ruling is a verdict on one basis.
type ruling struct {
	verdict claims.Verdict
	reason  string
}

var straddles = ruling{claims.Undecided, "the true value is only enclosed, and the enclosure lies on both sides of what the figure allows"}

// A hearing sets one reading of a claim's figure against its answer.
type hearing struct {
	*claims.Claim
	answer *query.Answer
	figure printed.Figure
	// level bounds the chance that the source's correct simulation is called wrong.
	level float64
}

func (h hearing) source() query.Source { return query.Source{Trials: h.Trials, Level: h.level} }

// rule gives the verdict of the exact side, or without one that of the simulation.
func (h hearing) rule() (ruling, error) {
	switch a := h.answer; {
	case a.PastLimit() && a.Simulated == nil:
		return ruling{claims.Undecided, "there is no exact value: " + a.Missing.Error()}, nil
	case a.PastLimit():
		r, err := h.onBounds(a.SimulatedBasis())
		if r == unsettled {
			r.reason = "our simulation " + h.settledDigits(a.Simulated.Bounds) + ", and " + r.reason
		}
		r.reason += "; there is no exact value: " + a.Missing.Error()
		return r, err
	case a.Missing != nil:
		return ruling{claims.Wrong, "there is no such value: " + a.Missing.Error()}, nil
	}
	return h.onValue(h.answer.ExactBasis(), *h.answer.Exact)
}

func (h hearing) onValue(basis query.Basis, value ask.Value) (ruling, error) {
	switch right := matches(h.figure, value, false); {
	case right == ask.True:
		return ruling{verdict: claims.Correct}, nil
	case right == ask.Maybe:
		return straddles, nil
	case h.TrialsUnknown && h.answer.HasChance():
		return h.explainByTrials(basis)
	case h.Trials > 0 && h.answer.HasChance():
		return h.bySourceScatter(basis)
	}
	switch cut := matches(h.figure, value, !h.IsSimulated()); {
	case cut == ask.True:
		return ruling{verdict: claims.Truncated}, nil
	case cut == ask.Maybe:
		return straddles, nil
	case h.isSuboptimal(value):
		return ruling{claims.Suboptimal, "the plan is legal and earns this, but a better one exists"}, nil
	case h.TrialsUnknown:
		return ruling{claims.Undecided, "the source's method is not known, though the ask has no chance in it"}, nil
	}
	return ruling{verdict: claims.Wrong}, nil
}

func (h hearing) isSuboptimal(best ask.Value) bool {
	optimum, isOptimum := h.answer.Optimum()
	if !isOptimum || optimum.Attained == nil {
		return false
	}
	attained := optimum.Attained.Number
	return matches(h.figure, ask.NumberValue(attained), true) == ask.True && !attained.Meets(best.Number)
}

func (h hearing) bySourceScatter(basis query.Basis) (ruling, error) {
	scatter, err := basis.Scatter(h.source())
	simulation := "a correct simulation of " + words.Count(h.Trials, "trial")
	switch {
	case err != nil:
		return ruling{}, err
	case matches(h.figure, scatter.Wide, false) == ask.False:
		return ruling{claims.Wrong, simulation + " would not land this far off" + landing(scatter.Wide)}, nil
	case !basis.Attains(h.source(), func(v ask.Value) ask.Truth { return matchesDigits(h.figure, v) }):
		return ruling{claims.Wrong, "no likely count out of " + words.Count(h.Trials, "trial") + " gives this figure"}, nil
	case matches(h.figure, scatter.Narrow, false) != ask.False:
		return ruling{claims.Consistent, simulation + " could well land this far off"}, nil
	case scatter.Narrow.Kind == ask.NumberKind && width(scatter.Narrow.Number) <= width(h.answer.Exact.Number):
		return ruling{claims.Undecided, "it is not known how far " + simulation + " scatters round this value"}, nil
	}
	return ruling{claims.Undecided, simulation + " would not be expected to land this far off, but no bound rules that out"}, nil
}

// explainByTrials finds about the largest simulation that could be this far off.
func (h hearing) explainByTrials(basis query.Basis) (ruling, error) {
	var explains uint64
search:
	for power := uint64(1); power <= 1e17; power *= 10 {
		for _, lead := range []uint64{1, 2, 3, 5, 7} {
			scatter, err := basis.Scatter(query.Source{Trials: lead * power, Level: h.level})
			switch {
			case err != nil:
				return ruling{}, err
			case matches(h.figure, scatter.Wide, false) != ask.False:
				explains = lead * power
			case explains > 0:
				break search
			}
		}
	}
	if explains == 0 {
		return ruling{claims.Undecided, "the number of trials is unknown, but no correct simulation would be expected to give this figure"}, nil
	}
	return ruling{claims.Undecided, fmt.Sprintf("the number of trials is unknown; a correct simulation of up to about %s could land this far off", words.Count(explains, "trial"))}, nil
}
