package report

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/decimal"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/solvers"
)

// A fact is one labelled line about an answer.
type fact struct {
	label, text string
}

// exactFacts gives the exact side's value, and says so if it is only enclosed.
func exactFacts(a *query.Answer, digits int) []fact {
	switch {
	case a.PastLimit():
		return []fact{{"exact", lackOf(a) + ": " + a.Missing.Error()}}
	case a.Missing != nil:
		return []fact{{"exact", "no value: " + a.Missing.Error()}}
	case a.Exact == nil:
		return nil
	}
	if !isEnclosed(*a.Exact) {
		return []fact{{"exact", valueText(*a.Exact, digits)}}
	}
	// The two ends say more than a value only where they differ within the digits that are shown.
	value := *a.Exact
	if value.Kind == ask.NumberKind && value.Number.IsBounded() && decimal.Settled(value.Number, digits) == digits {
		return []fact{{"enclosed", valueText(value, digits) + ", proved to these digits, though not found as a fraction"}}
	}
	return []fact{{"enclosed", "not a fraction, but proved to lie in " + boundsText(value)}}
}

// lackOf says why the exact side gave up.
func lackOf(a *query.Answer) string {
	if _, isAbsent := errors.AsType[*solvers.NoSideError](a.Missing); isAbsent {
		return "not found"
	}
	return "too large"
}

func isEnclosed(v ask.Value) bool {
	return v.Kind == ask.NumberKind && !v.Number.IsPoint() || slices.ContainsFunc(v.Items, isEnclosed)
}

func fractionFacts(a *query.Answer) []fact {
	if a.Exact == nil || a.Exact.Kind != ask.NumberKind || !a.Exact.Number.IsPoint() || a.Exact.Number.Low.IsInt() {
		return nil
	}
	const longest = 200
	fraction := a.Exact.Number.Low.RatString()
	if top, bottom, _ := strings.Cut(fraction, "/"); len(fraction) > longest {
		fraction = fmt.Sprintf("%s over %d; --json has it whole", words.Count(len(top), "digit"), len(bottom))
	}
	return []fact{{"fraction", fraction}}
}

func simulatedFacts(a *query.Answer) (facts []fact) {
	switch s := a.Simulated; {
	case s == nil:
		for _, pairing := range a.Pairings {
			if err := pairing.Unsimulated(); err != nil {
				return []fact{{"simulated", "not run: " + err.Error()}}
			}
		}
	case a.Ask == nil:
	case !a.HasChance():
		return []fact{{"recounted", valueText(a.Estimate(), exactDigits)}}
	default:
		value := a.Estimate()
		estimate := valueText(value, estimateDigits)
		if value.Kind == ask.NumberKind && !value.Number.IsBounded() {
			estimate = "no estimate"
		}
		bounds := boundsText(s.Bounds)
		if s.Bounds.Kind == ask.TruthKind && s.Bounds.Truth == ask.Maybe {
			bounds = "too wide for the trials alone to settle it"
		}
		return []fact{{countedLabel(a), estimate + ", from " + words.Count(s.Trials, "trial")}, {"bounds", bounds}}
	}
	return nil
}

// countedLabel says where the counts came from.
func countedLabel(a *query.Answer) string {
	if a.IsSampled() {
		return "samples"
	}
	return "simulated"
}

func planFacts(a *query.Answer, label string) []fact {
	optimum, _ := a.Optimum()
	if len(optimum.Plan) > 0 {
		return []fact{{label, "[" + strings.Join(optimum.Plan, ", ") + "]"}}
	}
	return strategyFacts(a.Game, optimum)
}

func methodFacts(a *query.Answer) []fact {
	if len(a.Quantities) == 1 && a.Quantities[0].Result.Method != "" {
		return []fact{{"method", a.Quantities[0].Result.Method}}
	}
	return nil
}

func answerFacts(a *query.Answer) []fact {
	facts := slices.Concat(exactFacts(a, exactDigits), fractionFacts(a), methodFacts(a), planFacts(a, "plan"), distributionFacts(a),
		simulatedFacts(a), partialFacts(a), agreementFacts(a, a.Evidence(), false))
	if kernels := a.Kernels(); kernels != "" {
		facts = append(facts, fact{"kernel", kernels})
	}
	return facts
}

func distributionFacts(a *query.Answer) (facts []fact) {
	if len(a.Rows) == 0 {
		return nil
	}
	if a.Simulated != nil && !a.Compared() {
		facts = append(facts, fact{countedLabel(a), words.Count(a.Simulated.Trials, "trial")})
	}
	if solution := a.Pairings[0].Solution; solution != nil && solution.Dist.Slack().Sign() > 0 {
		facts = append(facts, fact{"enclosed", "the exact column is not fractions but proved enclosures; --json has their ends"})
	}
	return facts
}

func partialFacts(a *query.Answer) []fact {
	switch planned, isPartial := a.Partial(); {
	case !isPartial:
		return nil
	case planned == 0:
		return []fact{{"partial", "the run was cut short, and the bounds allow for that"}}
	default:
		return []fact{{"partial", "the whole run has " + words.Count(planned, "trial") + ", and the bounds allow for stopping short of it"}}
	}
}
