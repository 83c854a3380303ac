package report

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/bothways-go/bothways/harness/internal/claims"
	"github.com/bothways-go/bothways/harness/internal/claims/judge"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/report/document"
	"github.com/bothways-go/bothways/harness/internal/report/illustrate"
	"github.com/bothways-go/bothways/internal/words"
)

// A Builder says how to make the document that is written as text, HTML, Markdown and JUnit XML.
type Builder struct {
	// Options are those that the answers were found with.
	Options query.Options
	// Pictures asks for figures, which can take further solves.
	Pictures bool
	// Brief leaves out the details of claims that need no attention.
	Brief bool
}

// A Result is what a command has found, ready to be written in any format.
type Result interface {
	Document(context.Context, Builder) document.Report
	// WriteJSON adds errors that came after the result, in writing its other formats.
	WriteJSON(out io.Writer, later ...error) error
}

// An Audit is the [Result] of judging claims files.
type Audit struct {
	Articles []judge.Article
	// Readings are what came of trying other parameters.
	Readings []Reading
	// Errors are about the input that could not be judged.
	Errors []error
}

// Document returns the report.
func (audit Audit) Document(ctx context.Context, b Builder) document.Report {
	articles, errs := audit.Articles, audit.Errors
	r := document.Report{
		IsAudit: true, Title: "Audit of printed figures", Errors: errorTexts(errs),
		Columns: document.Columns{"Claim", "Printed", "True", "Verdict"}, Method: b.method(),
	}
	if len(articles) == 1 && articles[0].Title != "" {
		r.Title = "Audit: " + articles[0].Title
	}
	for _, article := range articles {
		tally := tallyOf(article)
		section := document.Section{
			Title: cmp.Or(article.Title, article.Path), Source: article.Source, Name: article.Path, Counts: countsOf(tally), Tally: tally.String(),
		}
		if slices.ContainsFunc(article.Judgments, func(j judge.Judgment) bool { return isWrittenOnce(j.Answer) }) {
			section.Notes = append(section.Notes, "In a model "+modelCaveat+".")
		}
		section.Tables = readingsTable(article.Path, audit.Readings)
		if section.Tables == nil {
			section.Notes = append(section.Notes, b.suggestTry(article)...)
		}
		section.ToDo = toDoOf(article.File)
		if article.Article != nil {
			section.Coverage = b.coverage(article)
		}
		var subjects []illustrate.Subject
		var answers []*query.Answer
		section.Entries = make([]document.Entry, len(article.Judgments))
		for i, j := range article.Judgments {
			section.Entries[i] = b.claimEntry(article, j)
			if b.Pictures {
				subjects = append(subjects, subjectOf(j, section.Entries[i]))
			}
			answers = append(answers, j.Answer)
		}
		if !b.Brief {
			section.Tables = append(section.Tables, b.smallPolicies(ctx, answers)...)
		}
		if b.Pictures {
			section.Figures, section.Undrawn = illustrate.Figures(ctx, subjects, b.Options)
		}
		r.Sections = append(r.Sections, section)
	}
	r.Summary, r.Terms = auditSummary(articles), termsIn(r)
	return r
}

func subjectOf(j judge.Judgment, entry document.Entry) illustrate.Subject {
	subject := illustrate.Subject{Answer: j.Answer, Disputed: entry.NeedsAttention()}
	if j.Row != nil {
		subject.Row = illustrate.Row{Table: j.Row.Table, Values: j.Row.Values, Printed: j.Printed.Value}
	}
	return subject
}

func errorTexts(errs []error) (texts []string) {
	for _, err := range errs {
		texts = append(texts, strings.Join(strings.Fields(err.Error()), " "))
	}
	return texts
}

func toneOf(verdict claims.Verdict) document.Tone {
	switch {
	case verdict.Holds():
		return document.Good
	case verdict == claims.Undecided:
		return document.Doubt
	}
	return document.Bad
}

// countsOf puts the worst first.
func countsOf(t tallyJSON) []document.Count {
	counts := []document.Count{
		{N: t.Larger, Word: string(claims.Wrong), Tone: document.Bad},
		{N: t.LastDigit, Word: "wrong only in the last digit", Tone: document.Bad},
	}
	for _, verdict := range []claims.Verdict{claims.Suboptimal, claims.Undecided, claims.Correct, claims.Truncated, claims.Consistent} {
		counts = append(counts, document.Count{N: t.Verdicts[verdict], Word: string(verdict), Tone: toneOf(verdict)})
	}
	return slices.DeleteFunc(counts, func(c document.Count) bool { return c.N == 0 })
}

func auditSummary(articles []judge.Article) string {
	all, surprises, tones := 0, 0, map[document.Tone]int{}
	for _, article := range articles {
		for _, j := range article.Judgments {
			all++
			tones[toneOf(j.Verdict)]++
			if j.IsUnexpected() {
				surprises++
			}
		}
	}
	if all == 0 {
		return "No claim could be judged."
	}
	var parts []string
	for _, part := range []struct {
		tone      document.Tone
		one, many string
	}{{document.Good, "holds", "hold"}, {document.Bad, "does not hold", "do not hold"}, {document.Doubt, "is undecided", "are undecided"}} {
		if n := tones[part.tone]; n > 0 {
			parts = append(parts, counted(n, part.one, part.many))
		}
	}
	summary := fmt.Sprintf("Of %s checked, %s.", words.Count(all, "claim"), words.Join(parts, "and"))
	if surprises > 0 {
		summary += " " + counted(surprises, "verdict is", "verdicts are") + " not as expected."
	}
	return summary
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return humanize.Comma(int64(n)) + " " + many
}

func (b Builder) claimEntry(article judge.Article, j judge.Judgment) document.Entry {
	entry := document.Entry{
		ID: j.ID, File: cmp.Or(j.PrintedPos.File, article.Path), Line: j.PrintedPos.Line,
		Figure: document.Marked{Before: j.Printed.Text}, Truth: shorten(trueText(j)),
		Verdict: string(j.Verdict), Tone: toneOf(j.Verdict), Finding: j.IsFinding(),
		Evidence: evidenceWord(j.Evidence), IsErratum: j.IsErratum(), InLastDigit: j.InLastDigit,
	}
	if j.Digits != nil && entry.Tone == document.Bad {
		entry.Figure.Before, entry.Figure.Digit, entry.Figure.After = j.Printed.SplitAt(*j.Digits)
	}
	if j.Row != nil && !j.Row.HasID {
		const longest = 40
		entry.Values = words.Shorten(j.Row.Values, longest)
	}
	if j.IsUnexpected() {
		entry.Expected = string(j.Expect)
	}
	if b.Brief && !entry.NeedsAttention() {
		return entry
	}
	if !j.Place.IsEmpty() {
		entry.Quote = new(quoteAt(article.Article, j.Place))
	}
	entry.Command = j.Answer.Reproduce()
	facts := slices.DeleteFunc(claimFacts(j), func(f fact) bool {
		return entry.Tone == document.Good && (f.label == "digits" || f.label == "passes")
	})
	// A long fraction tells an author nothing that its digits do not.
	if fraction := fractionFacts(j.Answer); !b.Brief && len(fraction) > 0 && j.Answer.Exact.Number.Low.Denom().IsInt64() {
		facts = slices.Insert(facts, 1+slices.IndexFunc(facts, func(f fact) bool { return f.label == "exact" }), fraction...)
	}
	entry.Facts = documentFacts(j.Answer, facts)
	for i, f := range entry.Facts {
		if f.Label == "printed" {
			entry.Facts[i].Text = entry.Figure
		}
	}
	return entry
}
