// Package page writes a report as one HTML page that needs nothing else: no
// script, no font and no image file.
package page

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/bothways-go/bothways/harness/internal/report/document"
	"github.com/bothways-go/bothways/internal/words"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	styleSheet string
)

// Past these numbers, a section folds its rows and its details away.
const mostOpenRows, mostOpenCards = 40, 20

type pageView struct {
	document.Report
	Policy string
	Style  template.CSS
	Parts  []sectionView
}

type sectionView struct {
	document.Section
	Anchor  string
	Article []blockView
	// Lead figures come before the details, and Further ones after.
	Lead, Further []document.Figure
	Shown, Folded tableView
	// Open cards are in view. Pressing and Settled ones are folded away.
	Open, Pressing, Settled []entryView
}

type tableView struct {
	Columns document.Columns
	Rows    []entryView
}

type entryView struct {
	*document.Entry
	Anchor string
}

// Write writes the page.
func Write(out io.Writer, report document.Report) error {
	// A browser hashes the style sheet after turning CRLF into LF.
	style := strings.ReplaceAll(styleSheet, "\r", "")
	hash := sha256.Sum256([]byte(style))
	view := pageView{
		Report: report, Style: template.CSS(style),
		Policy: "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'; base-uri 'none'; form-action 'none'",
	}
	for i, section := range report.Sections {
		view.Parts = append(view.Parts, viewOf(section, fmt.Sprintf("s%d", i+1), report.Columns))
	}
	// Parsed here and not at start-up, which most commands would pay for in vain.
	parsed, err := template.New("page").Funcs(template.FuncMap{
		"svg":   func(panel document.Panel) template.HTML { return template.HTML(panel.SVG()) },
		"comma": func(n int) string { return humanize.Comma(int64(n)) },
	}).Parse(layout)
	if err != nil {
		return err
	}
	var page strings.Builder
	if err := parsed.Execute(&page, view); err != nil {
		return err
	}
	// The template escapes markup, but lets control codes through.
	lines := strings.Split(page.String(), "\n")
	for i, line := range lines {
		lines[i] = words.Printable(strings.TrimSuffix(line, "\r"))
	}
	_, err = io.WriteString(out, strings.Join(lines, "\n"))
	return err
}

func viewOf(section document.Section, anchor string, columns document.Columns) sectionView {
	view := sectionView{Section: section, Anchor: anchor}
	lead := min(2, len(section.Figures))
	if lead == 2 && len(section.Figures[0].Panels)+len(section.Figures[1].Panels) > 2 {
		lead = 1
	}
	view.Lead, view.Further = section.Figures[:lead], section.Figures[lead:]
	pressing, _ := section.Split()
	if len(pressing) == 0 {
		view.Lead, view.Further = section.Figures, nil
	}
	// The entries that need attention come first, and are numbered in that order.
	rows, entries := make([]entryView, len(section.Entries)), make([]entryView, len(section.Entries))
	next := map[bool]int{true: 0, false: len(pressing)}
	for i, entry := range section.Entries {
		place := next[entry.NeedsAttention()]
		next[entry.NeedsAttention()]++
		entries[i] = entryView{&section.Entries[i], fmt.Sprintf("%s-%d", anchor, place+1)}
		rows[place] = entries[i]
	}
	if section.Coverage != nil {
		view.Article = articleOf(section.Coverage.Blocks, entries, anchor)
	}
	open := min(len(pressing), mostOpenCards)
	if section.IsShort() {
		open = len(rows)
	}
	view.Open, view.Pressing, view.Settled = rows[:open], rows[open:max(open, len(pressing))], rows[max(open, len(pressing)):]
	shown := len(rows)
	if shown > mostOpenRows {
		shown = min(max(len(pressing), mostOpenRows/2), mostOpenRows)
	}
	view.Shown, view.Folded = tableView{columns, rows[:shown]}, tableView{columns, rows[shown:]}
	return view
}

// IsReport reports whether a text looks like one that [Write] wrote.
func IsReport(text []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte("<!DOCTYPE html>")) && bytes.Contains(text, []byte(`<a href="#key">How to read this report</a>`))
}
