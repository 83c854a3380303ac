package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/report/document"
	"github.com/bothways-go/bothways/internal/words"
)

// modelCaveat goes with every pairing of a model that has no second formulation.
const modelCaveat = "the rules are written once, so the pairing checks only the engines, not the rules"

func isWrittenOnce(a *query.Answer) bool {
	return a.Game.Problem.IsModel() && a.WantsBothSides() && a.Against() == nil
}

func evidenceWord(evidence query.Evidence) string {
	return strings.ReplaceAll(string(evidence), "-", " ")
}

// agreementFacts says what comparing the methods showed, and how much it could have.
// With a verdict, the evidence is for that, and otherwise for the value.
func agreementFacts(a *query.Answer, evidence query.Evidence, hasVerdict bool) (facts []fact) {
	for _, objection := range a.Objections {
		facts = append(facts, fact{document.Disagree, objection})
	}
	if len(facts) > 0 {
		return facts
	}
	switch {
	case a.Compared() && a.Untested():
		facts = append(facts, fact{"agreement", notTested + ": the event was due less than once in " + words.Count(a.Simulated.Trials, "trial")})
	case a.Compared():
		facts = append(facts, fact{"agreement", bluntest(a).Describe()})
	}
	if isWrittenOnce(a) && a.Exact != nil {
		facts = append(facts, fact{"model", modelCaveat})
	}
	return append(facts, fact{"evidence", evidenceText(a, evidence, hasVerdict)})
}

func evidenceText(a *query.Answer, evidence query.Evidence, hasVerdict bool) string {
	methods, _ := a.SecondMethods()
	switch {
	case evidence == query.SecondMethod && a.Missing != nil:
		return "confirmed: a second, independent method finds no value either"
	case evidence == query.SecondMethod:
		return "confirmed by " + words.Join(methods, "and")
	case evidence == query.Simulation && hasVerdict:
		return "the simulated interval gives this verdict by itself"
	case evidence == query.Simulation:
		return "simulation alone"
	case evidence == query.None && a.Exact == nil && len(a.Rows) == 0:
		return "none"
	case evidence == query.None:
		return "none: it rests on one method"
	}
	if a.IsTested() {
		methods = append(methods, "the "+strings.Replace(countedLabel(a), "simulated", "simulation", 1))
	}
	if other := a.Against(); other != nil && other.PastLimit() {
		methods = append(methods, "a simulation of "+other.Game.Problem.Name)
	}
	limit := "that could have missed a small error"
	if _, isOptimum := a.Optimum(); isOptimum {
		limit = "nothing else has shown that there is no better value"
	} else if hasVerdict {
		limit = "that cannot see the digit on which the verdict turns"
	}
	return "partial: checked by " + words.Join(methods, "and") + ", but " + limit
}

// bluntest returns the compared pairing that could see the least.
func bluntest(a *query.Answer) *query.Pairing {
	return slices.MaxFunc(a.Pairings, func(p, q *query.Pairing) int { return cmp.Compare(p.Detectable(), q.Detectable()) })
}
