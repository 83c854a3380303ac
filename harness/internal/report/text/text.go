// Package text writes a report for a terminal.
package text

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/report/document"
	"github.com/bothways-go/bothways/internal/terminal"
	"github.com/bothways-go/bothways/internal/words"
)

type writer struct{ terminal.Writer }

// Write leaves out what a stranger needs and the command's own user does not:
// the glossary, the game, and the errors, which stderr has.
func Write(out terminal.Writer, report document.Report) {
	w := writer{out}
	if !report.IsAudit {
		for _, section := range report.Sections {
			w.answers(section)
		}
		return
	}
	findings := 0
	for _, section := range report.Sections {
		findings += w.claims(section, report.Columns)
	}
	if len(report.Sections) > 0 {
		w.Paragraph(terminal.Bold, "", "Tally")
	}
	for _, section := range report.Sections {
		w.Paragraph(terminal.Plain, "  ", section.Name+": "+section.Tally)
		if section.Coverage != nil {
			w.Paragraph(terminal.Plain, "    ", section.Coverage.Summary)
		}
	}
	if findings > 0 {
		w.Paragraph(terminal.Red, "", words.Count(findings, "finding"))
	}
}

func (w writer) answers(section document.Section) {
	for i, entry := range section.Entries {
		if i > 0 {
			w.Blank()
		}
		w.Paragraph(terminal.Bold, "", entry.ID)
		if entry.Table != nil {
			w.table(*entry.Table)
		}
		w.facts("  ", slices.DeleteFunc(slices.Clone(entry.Facts), func(f document.Fact) bool { return f.Label == "ask" }))
		if entry.Finding {
			w.Command("  reproduce  ", entry.Command)
		}
	}
	w.tables(section.Tables)
}

// claims writes a table, and the details of each claim that needs attention.
func (w writer) claims(section document.Section, columns document.Columns) (findings int) {
	title := section.Name
	if section.Title != section.Name {
		title = section.Title + " (" + section.Name + ")"
	}
	w.Paragraph(terminal.Bold, "", title)
	if section.Source != "" {
		w.Paragraph(terminal.Faint, "", section.Source)
	}
	w.Blank()
	if len(section.Entries) > 0 {
		w.Table(claimRows(columns, section.Entries))
		w.Paragraph(terminal.Faint, "  ", evidence(section.Entries))
		for _, note := range section.Notes {
			w.Paragraph(terminal.Faint, "  ", note)
		}
		w.Blank()
	}
	for _, entry := range section.Entries {
		if entry.Finding {
			findings++
		}
		if entry.NeedsAttention() {
			w.Paragraph(styleOf(entry), "  ", fmt.Sprintf("%s: %s (%s:%d)", entry.Name(), verdict(entry), entry.File, entry.Line))
			if entry.Quote != nil {
				w.facts("    ", []document.Fact{{Label: "quote", Text: document.Marked{Before: entry.Quote.String()}}})
			}
			w.facts("    ", entry.Facts)
			w.Command("    reproduce  ", entry.Command)
			w.Blank()
		}
	}
	w.mentions("Still to do, for want of an ask", section.ToDo)
	if section.Coverage != nil {
		w.mentions("Unclaimed figures", section.Coverage.Unclaimed)
	}
	for _, table := range section.Tables {
		w.Paragraph(terminal.Bold, "", table.Title)
		w.table(table)
		w.Blank()
	}
	return findings
}

func claimRows(columns document.Columns, entries []document.Entry) iter.Seq[[]terminal.Cell] {
	return func(yield func([]terminal.Cell) bool) {
		more := yield(terminal.Cells(terminal.Faint, strings.Fields(strings.ToLower(strings.Join(columns[:], " ")))...))
		for i := 0; more && i < len(entries); i++ {
			entry := entries[i]
			figure := words.Shorten(entry.Figure.String(), document.LongestCell)
			more = yield([]terminal.Cell{{Text: entry.Name()}, {Text: figure}, {Text: entry.Truth}, {Text: verdict(entry), Style: styleOf(entry)}})
		}
	}
}

func (w writer) mentions(title string, mentions []document.Mention) {
	if len(mentions) == 0 {
		return
	}
	const mostListed = 30
	w.Paragraph(terminal.Yellow, "  ", title)
	for _, m := range mentions[:min(len(mentions), mostListed)] {
		w.Paragraph(terminal.Plain, "    ", strings.TrimPrefix(fmt.Sprintf("%s: %s (%s:%d)", m.ID, m.Quote.Figure, m.File, m.Line), ": "))
	}
	if more := len(mentions) - mostListed; more > 0 {
		w.Paragraph(terminal.Faint, "    ", fmt.Sprintf("and %d more, which --json and the reports list", more))
	}
	w.Blank()
}

// evidence says how far each entry was checked, for which a table of 80 columns has no room.
func evidence(entries []document.Entry) string {
	var kinds []string
	ids := map[string][]string{}
	for _, entry := range entries {
		if ids[entry.Evidence] == nil {
			kinds = append(kinds, entry.Evidence)
		}
		ids[entry.Evidence] = append(ids[entry.Evidence], entry.ID)
	}
	slices.SortStableFunc(kinds, func(a, b string) int { return len(ids[a]) - len(ids[b]) })
	parts, last := make([]string, len(kinds)), len(kinds)-1
	for i, kind := range kinds[:last] {
		const mostNamed = 20
		parts[i] = kind + " for " + words.Count(len(ids[kind]), "claim")
		if len(ids[kind]) <= mostNamed {
			parts[i] = kind + " for " + words.Join(ids[kind], "and")
		}
	}
	parts[last] = kinds[last] + " for the rest"
	if last == 0 {
		parts[last] = kinds[last] + " for all"
	}
	return "Evidence: " + strings.Join(parts, "; ") + "."
}

func verdict(entry document.Entry) string {
	switch {
	case entry.IsErratum:
		return entry.Verdict + ", erratum"
	case entry.Expected != "":
		return entry.Verdict + ", expected " + entry.Expected
	}
	return entry.Verdict
}

func styleOf(entry document.Entry) terminal.Style {
	switch {
	case entry.Finding:
		return terminal.Red
	case entry.Tone != document.Good:
		return terminal.Yellow
	}
	return terminal.Green
}

func (w writer) facts(indent string, facts []document.Fact) {
	for _, f := range facts {
		style, label := terminal.Plain, f.Label
		if f.Label == document.Disagree {
			style, label = terminal.Red, strings.ToUpper(label)
		}
		if !f.IsContext {
			w.Paragraph(style, fmt.Sprintf("%s%-11s", indent, label), f.Text.String())
		}
	}
}

func (w writer) tables(tables []document.Table) {
	for _, table := range tables {
		w.Blank()
		w.Paragraph(terminal.Bold, "", table.Title)
		w.table(table)
	}
}

func (w writer) table(table document.Table) {
	const barCells = 20
	rows := [][]terminal.Cell{terminal.Cells(terminal.Faint, table.Header...)}
	if table.HasBars {
		rows[0] = append(rows[0], terminal.Cell{})
	}
	for _, row := range table.Rows {
		style := terminal.Plain
		if row.IsSummary {
			style = terminal.Bold
		}
		cells := terminal.Cells(style, row.Cells...)
		if table.HasBars {
			cells = append(cells, terminal.Cell{Text: bar(barCells * row.Bar), Style: terminal.Green})
		}
		rows = append(rows, cells)
	}
	if len(table.Rows) > 0 {
		w.Table(slices.Values(rows), table.FlushRight...)
	}
	if table.Note != "" {
		w.Paragraph(terminal.Faint, "  ", table.Note)
	}
}

// bar draws a length in cells, to an eighth.
func bar(length float64) string {
	eighths := int(math.Round(length * 8))
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}
