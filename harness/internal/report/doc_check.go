package report

import (
	"context"
	"fmt"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/report/document"
	"github.com/bothways-go/bothways/harness/internal/report/illustrate"
	"github.com/bothways-go/bothways/internal/words"
)

// What a check can make of an ask.
const (
	agrees      = "agrees"
	disagrees   = "disagrees"
	unconfirmed = "unconfirmed"
	notTested   = "not tested"
)

// A Check is the [Result] of asking about one game, on either side or both.
type Check struct {
	Answers []*query.Answer
	Tables  []query.Table
	// Policy is set when it is to be shown.
	Policy *Policy
	Errors []error
}

// Document returns the report.
func (c Check) Document(ctx context.Context, b Builder) document.Report {
	answers, errs := c.Answers, c.Errors
	r := document.Report{
		Title: "Check", Summary: "Nothing could be checked.", Errors: errorTexts(errs),
		Columns: document.Columns{"Ask", "Simulated", "Exact", "Result"}, Method: b.method(),
	}
	if len(answers) == 0 {
		return r
	}
	if b.Options.Samples != "" {
		r.Columns[1] = "Samples"
	}
	game := answers[0].Game
	section := document.Section{Title: illustrate.Describe(game), Name: game.Problem.Name, Source: b.Options.Samples}
	if section.Source == "-" {
		section.Source = "samples on standard input"
	}
	var subjects []illustrate.Subject
	results := map[string]int{}
	for _, a := range answers {
		entry := askEntry(a)
		results[entry.Verdict]++
		section.Entries = append(section.Entries, entry)
		subjects = append(subjects, illustrate.Subject{Answer: a, Disputed: entry.Finding})
	}
	for _, table := range c.Tables {
		section.Tables = append(section.Tables, overviewTable(table))
	}
	if c.Policy != nil {
		section.Tables = append(section.Tables, c.Policy.table())
	} else {
		section.Tables = append(section.Tables, b.smallPolicies(ctx, answers)...)
	}
	if b.Pictures {
		section.Figures, section.Undrawn = illustrate.Figures(ctx, subjects, b.Options)
	}
	var parts []string
	for _, part := range []struct {
		result, one, many string
		tone              document.Tone
	}{
		{disagrees, disagrees, "disagree", document.Bad},
		{unconfirmed, "is unconfirmed", "are unconfirmed", document.Doubt},
		{notTested, "is not tested", "are not tested", document.Doubt},
		{agrees, agrees, "agree", document.Good},
	} {
		if n := results[part.result]; n > 0 {
			count := document.Count{N: n, Word: part.one, Tone: part.tone}
			if n > 1 {
				count.Word = part.many
			}
			parts, section.Counts = append(parts, counted(n, part.one, part.many)), append(section.Counts, count)
		}
	}
	r.Title, r.Sections = "Check: "+game.Problem.Name, []document.Section{section}
	r.Summary = fmt.Sprintf("Of %s put to both methods, %s.", words.Count(len(answers), "ask"), words.Join(parts, "and"))
	r.Terms = termsIn(r)
	return r
}

func askEntry(a *query.Answer) document.Entry {
	entry := document.Entry{
		ID: a.Title(), Figure: document.Marked{Before: "-"}, Truth: "-",
		Verdict: unconfirmed, Tone: document.Doubt, Command: a.Reproduce(), Evidence: evidenceWord(a.Evidence()),
	}
	_, allConfirmed := a.SecondMethods()
	switch {
	case len(a.Objections) > 0:
		entry.Verdict, entry.Tone, entry.Finding = disagrees, document.Bad, true
	case a.Evidence() == query.None && a.Compared() && a.Untested():
		entry.Verdict = notTested
	case allConfirmed && (a.Evidence() == query.SecondMethod || a.Evidence() == query.Partial):
		entry.Verdict, entry.Tone = agrees, document.Good
	}
	switch {
	case a.Exact != nil:
		entry.Truth = shorten(valueText(*a.Exact, estimateDigits))
	case a.PastLimit():
		entry.Truth = lackOf(a)
	case a.Missing != nil:
		entry.Truth = "none"
	case len(a.Rows) > 0:
		entry.Truth = words.Count(len(a.Rows), "outcome")
	}
	if len(a.Rows) > 0 {
		entry.Table = new(distributionTable(a))
	}
	var facts []fact
	if a.Ask != nil {
		entry.ID, facts = a.Ask.Line(), []fact{{"ask", a.Ask.Line()}}
	}
	if a.Simulated != nil && a.Ask != nil {
		entry.Figure.Before = shorten(boundsText(a.Simulated.Bounds))
	} else if a.Simulated != nil {
		entry.Figure.Before = words.Count(a.Simulated.Trials, "trial")
	}
	entry.Facts = documentFacts(a, append(facts, answerFacts(a)...))
	return entry
}
