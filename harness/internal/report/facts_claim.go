package report

import (
	"fmt"
	"slices"

	"github.com/bothways-go/bothways/harness/internal/claims"
	"github.com/bothways-go/bothways/harness/internal/claims/judge"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/harness/internal/report/document"
	"github.com/bothways-go/bothways/internal/words"
)

func shorten(text string) string { return words.Shorten(text, document.LongestCell) }

// trueText gives the true value in the figure's own form, with a few more digits.
func trueText(j judge.Judgment) string {
	a := j.Answer
	switch {
	case a.Exact == nil && a.Simulated != nil && a.PastLimit():
		return "simulated " + boundsText(a.Simulated.Bounds)
	case a.Exact == nil && a.PastLimit():
		return lackOf(a)
	case a.Exact == nil:
		return "none"
	case a.Exact.Kind == ask.NumberKind:
		if restated, ok := j.Printed.Restate(a.Exact.Number, 2); ok {
			return restated
		}
	}
	return valueText(*a.Exact, estimateDigits)
}

// claimFacts gives all that an editor needs to act on a claim.
func claimFacts(j judge.Judgment) []fact {
	facts := slices.Concat(
		[]fact{{"ask", j.Ask.Line()}, {"printed", j.Printed.Text}},
		exactFacts(j.Answer, max(exactDigits, j.Printed.Digits()+2)),
	)
	if exact := j.Answer.Exact; exact != nil && exact.Kind == ask.NumberKind && !j.Printed.OnPage(exact.Number).Meets(exact.Number) {
		facts = append(facts, fact{"that is", trueText(j)})
	}
	if digits := j.Printed.Digits(); j.Digits != nil && digits > 0 {
		facts = append(facts, fact{"digits", fmt.Sprintf("%d of %s right", *j.Digits, words.Count(digits, "significant digit"))})
	}
	if j.Passing != nil {
		facts = append(facts, fact{"passes", "if the true value were " + j.Passing.String()})
	}
	if j.Slip != nil {
		facts = append(facts, fact{"guess", j.Slip.Text})
	}
	if j.Row != nil && j.Row.IsTotal && !j.Verdict.Holds() {
		facts = append(facts, fact{"total", claims.TotalHint})
	}
	if j.Reason != "" && (j.Answer.Missing == nil || j.Answer.Simulated != nil) && len(j.Answer.Objections) == 0 {
		facts = append(facts, fact{"why", j.Reason})
	}
	if j.Verdict == claims.Suboptimal {
		facts = append(facts, planFacts(j.Answer, "better")...)
	}
	facts = slices.Concat(facts, simulatedFacts(j.Answer), agreementFacts(j.Answer, j.Evidence, j.Verdict != claims.Undecided))
	if j.Note != "" {
		facts = append(facts, fact{"note", j.Note})
	}
	return facts
}
