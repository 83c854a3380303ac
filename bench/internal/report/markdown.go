package report

import (
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/markdown"

	"github.com/bothways-go/bothways/bench/internal/verdict"
	"github.com/bothways-go/bothways/internal/words"
)

// Markdown writes a comparison for a pull request or a job's summary, findings first.
// The rows that are unchanged are folded away unless all is set.
func Markdown(out io.Writer, r *verdict.Report, all bool) {
	_, text := conclusion(r)
	fmt.Fprintf(out, "### Benchmarks\n\n**%s**\n\nOld: %s. New: %s.", markdown.Escape(text), markdown.Escape(r.Old), markdown.Escape(r.New))
	if r.Machine != "" {
		fmt.Fprintf(out, " CPU: %s.", markdown.Escape(r.Machine))
	}
	fmt.Fprint(out, "\n\n")
	if found := findings(r); found != nil {
		for _, f := range found {
			fmt.Fprintf(out, "- **%s** %s\n", f.label, markdown.Escape(f.text))
			for _, detail := range f.details {
				fmt.Fprintf(out, "  - %s\n", markdown.Escape(detail))
			}
		}
		fmt.Fprintln(out)
	}
	markdownTables(out, r, false)
	if r.With(verdict.Same) != nil {
		tag := "details"
		if all {
			tag += " open"
		}
		fmt.Fprintf(out, "<%s><summary>Unchanged: %s</summary>\n\n", tag, html.EscapeString(words.Printable(unchangedLine(r))))
		markdownTables(out, r, true)
		fmt.Fprintln(out, "</details>")
	}
}

func markdownTables(out io.Writer, r *verdict.Report, unchanged bool) {
	pkg := ""
	for _, g := range rowGroups(r, unchanged) {
		if g.pkg != pkg {
			pkg = g.pkg
			fmt.Fprintf(out, "#### %s\n\n", markdown.Escape(pkg))
		}
		rows := lists.Map(g.items, func(row verdict.Row) []string {
			texts := markdown.EscapeAll(cells(r, row))
			if row.Verdict == verdict.Regression {
				return lists.Map(texts, func(text string) string { return "**" + text + "**" })
			}
			return texts
		})
		fmt.Fprint(out, strings.Join(markdown.Table(markdown.EscapeAll(heading(g.unit)), rows, figureColumns...), "\n"), "\n\n")
	}
}
