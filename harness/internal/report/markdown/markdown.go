// Package markdown writes a report in GitHub's Markdown, with no HTML in it, so
// that it also reads well as the plain text of a letter.
package markdown

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/bothways-go/bothways/harness/internal/report/document"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/markdown"
)

type writer struct {
	strings.Builder
}

// block writes a paragraph, a heading or the like, and the blank line after it.
func (w *writer) block(lines ...string) { w.WriteString(strings.Join(lines, "\n") + "\n\n") }

const keyHeading = "## How to read this report"

// IsReport reports whether a text looks like one that [Write] wrote.
func IsReport(text []byte) bool {
	_, key, hasKey := bytes.Cut(text, []byte("\n"+keyHeading))
	return bytes.HasPrefix(text, []byte("# ")) && hasKey && !bytes.Contains(key, []byte("\n#"))
}

// Write writes the report.
func Write(out io.Writer, report document.Report) error {
	var w writer
	w.block("# " + markdown.Escape(report.Title))
	if len(report.Errors) > 0 {
		w.block("**This report is incomplete.** Part of the input could not be judged:")
		var items []string
		for _, text := range report.Errors {
			items = append(items, "- "+markdown.Code(text))
		}
		w.block(items...)
	}
	w.block(markdown.Escape(report.Summary))
	for _, section := range report.Sections {
		w.section(section, report.Columns)
	}
	w.block(keyHeading)
	w.block(markdown.Escape(report.Method))
	var terms []string
	for _, term := range report.Terms {
		terms = append(terms, "- **"+term.Word+"**: "+markdown.Escape(term.Meaning))
	}
	w.block(terms...)
	_, err := io.WriteString(out, strings.TrimRight(w.String(), "\n")+"\n")
	return err
}

func (w *writer) section(section document.Section, columns document.Columns) {
	w.block("## " + markdown.Escape(section.Title))
	if section.Source != "" {
		w.block("Source: " + markdown.Escape(section.Source))
	}
	var counts []string
	for _, count := range section.Counts {
		counts = append(counts, humanize.Comma(int64(count.N))+" "+count.Word)
	}
	w.block(cmp.Or(strings.Join(counts, ", "), "No claim was judged") + ".")
	if section.Coverage != nil {
		w.block(markdown.Escape(section.Coverage.Summary) + ".")
	}
	pressing, settled := section.Split()
	var rows [][]string
	for _, entry := range append(pressing, settled...) {
		rows = append(rows, []string{markdown.Escape(entry.Name()), marked(entry.Figure), markdown.Escape(entry.Truth), verdict(entry), entry.Evidence})
	}
	if len(rows) > 0 {
		w.block(markdown.Table(append(columns[:], "Evidence"), rows)...)
	}
	for _, note := range section.Notes {
		w.block(markdown.Escape(note))
	}
	if section.IsShort() {
		pressing = append(pressing, settled...)
	}
	for _, entry := range pressing {
		w.entry(entry)
	}
	w.mentions("Still to do", section.ToDo)
	if section.Coverage != nil {
		w.mentions("Unclaimed figures", section.Coverage.Unclaimed)
	}
	for _, table := range section.AllTables() {
		w.block("### " + markdown.Escape(table.Title))
		rows := lists.Map(table.Rows, func(row document.Row) []string { return markdown.EscapeAll(row.Cells) })
		w.block(markdown.Table(markdown.EscapeAll(table.Header), rows)...)
		if table.Note != "" {
			w.block("Note: " + markdown.Escape(table.Note))
		}
	}
}

func (w *writer) mentions(title string, mentions []document.Mention) {
	var items []string
	for _, m := range mentions {
		items = append(items, fmt.Sprintf("- %s, line %d: %s", markdown.Code(m.File), m.Line, quoted(m.Quote)))
	}
	if len(items) > 0 {
		w.block("### " + title)
		w.block(items...)
	}
}

// quoted sets the figure as code, since bold fails next to punctuation and in Chinese.
func quoted(q document.Quote) string {
	return "“" + markdown.Escape(strings.TrimLeft(q.Before, " ")) + markdown.Code(cmp.Or(q.Figure, "?")) + markdown.Escape(q.After) + "”"
}

func verdict(entry document.Entry) string {
	text := entry.Verdict
	if entry.NeedsAttention() {
		text = "**" + text + "**"
	}
	if entry.Aside() != "" {
		text += " (" + entry.Aside() + ")"
	}
	return text
}

func (w *writer) entry(entry document.Entry) {
	w.block("### " + markdown.Escape(entry.Name()) + ": " + entry.Verdict)
	if entry.Quote != nil {
		w.block("> " + quoted(*entry.Quote))
	}
	var items []string
	for _, fact := range entry.Facts {
		text := marked(fact.Text)
		if fact.IsCode && fact.Text.Digit == "" {
			text = markdown.Code(fact.Text.String())
		}
		items = append(items, "- "+fact.Label+": "+text)
	}
	if entry.File != "" {
		items = append(items, fmt.Sprintf("- %s: %s, line %d", entry.PlaceLabel(), markdown.Code(entry.File), entry.Line))
	}
	w.block(items...)
	w.block(markdown.Fenced(entry.Command)...)
}

// marked sets the first wrong digit in bold.
func marked(text document.Marked) string {
	if text.Digit == "" {
		return markdown.Escape(text.String())
	}
	return markdown.Escape(text.Before) + "**" + text.Digit + "**" + markdown.Escape(text.After)
}
