package report

import (
	"fmt"
	"html"
	"io"
	"strings"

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
		fmt.Fprintf(out, "| %s |\n|---|--:|--:|--:|--:|--:|---|\n", strings.Join(markdown.EscapeAll(heading(g.unit)), " | "))
		for _, row := range g.items {
			bold := ""
			if row.Verdict == verdict.Regression {
				bold = "**"
			}
			fmt.Fprintf(out, "| %[1]s%[2]s%[1]s |\n", bold, strings.Join(markdown.EscapeAll(cells(r, row)), bold+" | "+bold))
		}
		fmt.Fprintln(out)
	}
}
