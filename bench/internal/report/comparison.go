package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bothways-go/bothways/bench/internal/samples"
	"github.com/bothways-go/bothways/bench/internal/verdict"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/terminal"
	"github.com/bothways-go/bothways/internal/words"
)

// A group is the items of one package and one unit.
type group[T any] struct {
	pkg, unit string
	items     []T
}

// grouped keeps each package's units together, in the order that they first come.
func grouped[T any](items []T, key func(T) samples.Key) (groups []group[T]) {
	for _, ofPackage := range lists.Group(items, func(item T) string { return key(item).Package }) {
		for _, ofUnit := range lists.Group(ofPackage, func(item T) string { return key(item).Unit }) {
			groups = append(groups, group[T]{key(ofUnit[0]).Package, key(ofUnit[0]).Unit, ofUnit})
		}
	}
	return groups
}

// order ranks the verdicts by how much they matter.
var order = []verdict.Verdict{verdict.Regression, verdict.Accepted, verdict.Changed, verdict.Improvement, verdict.TooFew, verdict.TooNoisy}

// rowGroups returns the rows that are unchanged, or else all others, the worst first.
func rowGroups(r *verdict.Report, unchanged bool) []group[verdict.Row] {
	rows := r.With(verdict.Same)
	if !unchanged {
		rows = nil
		for _, v := range order {
			rows = append(rows, r.With(v)...)
		}
	}
	return grouped(rows, func(row verdict.Row) samples.Key { return row.Key })
}

func heading(unit string) []string { return []string{unit, "old", "new", "change", "p", "n", ""} }

// figureColumns are flush right.
var figureColumns = []int{1, 2, 3, 4, 5}

// cells gives a row's columns. As in benchstat, a change that is not significant is "~".
func cells(r *verdict.Report, row verdict.Row) []string {
	difference, count := "~", strconv.Itoa(row.Old.N)
	if row.P <= r.Alpha {
		difference = change(row.Change)
	}
	if row.Old.N != row.New.N {
		count += "+" + strconv.Itoa(row.New.N)
	}
	return []string{row.Name, summary(row.Old, row.Unit), summary(row.New, row.Unit), difference, pValue(row.P), count, looks[row.Verdict].mark}
}

var looks = map[verdict.Verdict]struct {
	mark string
	tone terminal.Style
}{
	verdict.Regression:  {"WORSE", terminal.Red},
	verdict.Accepted:    {"accepted", terminal.Yellow},
	verdict.Improvement: {"better", terminal.Green},
	verdict.Changed:     {"changed", terminal.Yellow},
	verdict.TooNoisy:    {"noisy", terminal.Yellow},
	verdict.TooFew:      {"too few", terminal.Yellow},
}

// A finding is a line under the tables.
type finding struct {
	tone        terminal.Style
	label, text string
	details     []string
}

func findings(r *verdict.Report) (found []finding) {
	name := namer(r)
	for _, v := range []verdict.Verdict{verdict.Regression, verdict.Accepted, verdict.TooNoisy} {
		for _, row := range r.With(v) {
			text := fmt.Sprintf("%s: %s %s", name(row.ID), change(row.Change), row.Unit)
			if v == verdict.TooNoisy {
				text = fmt.Sprintf("%s: too noisy to tell in %s; %s", name(row.ID), row.Unit, visible(r, row))
			} else if row.Paired != nil && row.Paired.Low != row.Paired.High {
				text += fmt.Sprintf(" (95%% interval %s to %s)", change(row.Paired.Low), change(row.Paired.High))
			}
			found = append(found, finding{looks[v].tone, string(v), text, blameLines(r, row.Key)})
		}
	}
	for _, id := range r.Added {
		found = append(found, finding{terminal.Plain, "added", name(id), nil})
	}
	for _, id := range r.Removed {
		found = append(found, finding{terminal.Plain, "removed", name(id), nil})
	}
	for _, note := range r.Notes {
		found = append(found, finding{terminal.Plain, "note", note, nil})
	}
	return found
}

func visible(r *verdict.Report, row verdict.Row) string {
	switch size := row.Paired.Visible; {
	case math.IsInf(size, 0):
		return "no change of any size could have shown"
	case r.Past(size):
		return fmt.Sprintf("the smallest change it could see is about %.1f%%", math.Ceil(1000*size)/10)
	}
	return fmt.Sprintf("%s was seen but not confirmed, and the smallest change it could see is about %s", change(row.Change), verdict.FormatThreshold(r.Threshold))
}

// namer adds the package to a name when the report has several.
func namer(r *verdict.Report) func(samples.ID) string {
	packages := map[string]bool{}
	for _, row := range r.Rows {
		packages[row.Package] = true
	}
	for _, id := range slices.Concat(r.Added, r.Removed) {
		packages[id.Package] = true
	}
	return func(id samples.ID) string {
		if len(packages) > 1 && id.Package != "" {
			return id.Name + " in " + id.Package
		}
		return id.Name
	}
}

// conclusion sums a report up in a sentence or two.
func conclusion(r *verdict.Report) (terminal.Style, string) {
	if len(r.Rows) == 0 {
		return terminal.Yellow, "Nothing to compare: no benchmark is on both sides."
	}
	regressions, noisy, few := len(r.With(verdict.Regression)), len(r.With(verdict.TooNoisy)), len(r.With(verdict.TooFew))
	tone, verb := terminal.Green, "No regression"
	switch {
	case regressions > 0:
		tone, verb = terminal.Red, words.Count(regressions, "regression")
	case noisy+few > 0 || r.CutOff != "":
		tone, verb = terminal.Yellow, "No regression shown"
	}
	var others []string
	mention := func(n int, what string) {
		if n > 0 {
			others = append(others, strconv.Itoa(n)+" "+what)
		}
	}
	mention(len(r.With(verdict.Accepted)), "accepted")
	mention(len(r.With(verdict.Improvement)), "improved")
	mention(noisy, "too noisy to tell")
	mention(few, "with too few runs")
	if r.CutOff != "" {
		others = append(others, r.CutOff+" looks cut off")
	}
	text := fmt.Sprintf("%s in %s (threshold %s, alpha %g)", verb, words.Count(len(r.Rows), "comparison"), verdict.FormatThreshold(r.Threshold), r.Alpha)
	if others != nil {
		text += "; " + strings.Join(others, ", ")
	}
	return tone, text + "."
}

// unchangedLine sums up the rows that are folded away.
func unchangedLine(r *verdict.Report) string {
	var counts []string
	for _, rows := range lists.Group(r.With(verdict.Same), func(row verdict.Row) string { return row.Unit }) {
		counts = append(counts, fmt.Sprintf("%d in %s", len(rows), rows[0].Unit))
	}
	return words.Join(counts, "and")
}

// Text writes a comparison for a terminal. The rows that are unchanged take one line unless all is set.
func Text(t terminal.Writer, r *verdict.Report, all bool) {
	t.Paragraph(terminal.Plain, "old: ", r.Old)
	t.Paragraph(terminal.Plain, "new: ", r.New)
	if r.Machine != "" {
		t.Paragraph(terminal.Plain, "cpu: ", r.Machine)
	}
	groups, pkg := rowGroups(r, false), ""
	if all {
		groups = append(groups, rowGroups(r, true)...)
	}
	for _, g := range groups {
		t.Blank()
		if g.pkg != pkg {
			pkg = g.pkg
			t.Paragraph(terminal.Bold, "pkg: ", pkg)
		}
		rows := [][]terminal.Cell{terminal.Cells(terminal.Bold, heading(g.unit)...)}
		for _, row := range g.items {
			rows = append(rows, terminal.Cells(looks[row.Verdict].tone, cells(r, row)...))
		}
		t.Table(slices.Values(rows), figureColumns...)
	}
	t.Blank()
	lead := func(label string) string { return fmt.Sprintf("%-12s", label) }
	for _, f := range findings(r) {
		t.Paragraph(f.tone, lead(f.label), f.text)
		for _, detail := range f.details {
			t.Paragraph(terminal.Plain, lead("")+"- ", detail)
		}
	}
	if !all && r.With(verdict.Same) != nil {
		t.Paragraph(terminal.Plain, lead("unchanged"), unchangedLine(r)+"; --all lists them")
	}
	if r.Saved != nil {
		t.Command(lead("raw runs"), words.Shell(append([]string{"benchstat"}, r.Saved...)...))
	}
	tone, text := conclusion(r)
	t.Paragraph(tone, "", text)
}
