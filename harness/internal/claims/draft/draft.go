// Package draft writes the claims file that an article starts from.
package draft

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/bothways-go/bothways/harness/internal/claims/article"
	"github.com/bothways-go/bothways/harness/internal/claims/printed"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/table"
	"github.com/bothways-go/bothways/internal/words"
)

type drafter struct {
	*article.Article
	limits input.Limits
	out    strings.Builder
	ids    map[string]int
}

// Write writes a claim for each of the article's figures, and one for each table's, with the asks left blank.
// The problem may be empty. It is an error if the article has no figures.
func Write(out io.Writer, a *article.Article, problem string, limits input.Limits) error {
	figures := a.Figures()
	if len(figures) == 0 {
		return input.Pos{File: a.Path}.Errorf("no figures were found in the article")
	}
	d := &drafter{Article: a, limits: limits, ids: map[string]int{}}
	d.line("# Fill in each ask. Delete a claim that needs no checking, and list its figure under ignore.")
	if a.Title != "" {
		d.line("title: %s", scalar(a.Title))
	}
	d.line("article: %s  # from this file's folder", scalar(a.Path))
	if problem == "" {
		d.line("problem:  # a problem's name, or a model's path")
	} else {
		d.line("problem: %s", scalar(problem))
	}
	d.line("params: {}\nignore: []\nclaims:")
	tables := 0
	for _, block := range a.Blocks {
		count := 0
		for count < len(figures) && figures[count].Start < block.End {
			count++
		}
		own := figures[:count]
		figures = figures[count:]
		if block.Kind == article.Table {
			tables++
			own = d.table(block, tables, own)
		}
		for _, figure := range own {
			d.figure(figure)
		}
	}
	_, err := io.WriteString(out, d.out.String())
	return err
}

func (d *drafter) line(format string, args ...any) { fmt.Fprintf(&d.out, format+"\n", args...) }

// scalar writes text so that YAML reads it back as it is.
func scalar(text string) string { return input.Value{Kind: input.Scalar, Text: text}.String() }

// id returns name, with a number after it if it is taken.
func (d *drafter) id(name string) string {
	d.ids[name]++
	if d.ids[name] > 1 {
		return scalar(name + "-" + strconv.Itoa(d.ids[name]))
	}
	return scalar(name)
}

var oneInPattern = lazy.Regexp(`(?i)\b(?:once|one (?:\w+ )?)(?: ?in(?: every)?| every) \{\}|每 ?\{\} ?\p{Han}{1,5}[一1]次`)

func (d *drafter) figure(figure article.Span) {
	text := d.At(figure)
	d.line("  - id: %s", d.id(fmt.Sprintf("line-%d", d.Pos(figure).Line)))
	if quote := d.Quote(figure); quote != "" {
		d.line("    quote: %s  # %s", strconv.QuoteToGraphic(quote), words.Printable(text))
	} else {
		d.line("    printed: %s  # no words tell this place from another", scalar(text))
	}
	before, after := d.Sentence(figure)
	if _, err := printed.Parse(text, printed.Style{Unit: printed.NoUnit, Limits: d.limits}); err != nil {
		d.line("    # unit: %s", words.Printable(err.Error()))
	} else if oneInPattern().MatchString(before + article.Gap + after) {
		d.line("    unit: one-in")
	}
	d.line("    ask:")
}

// table drafts what it can of a table as a grid or by columns, and returns the figures that are left.
func (d *drafter) table(table article.Block, number int, figures []article.Span) []article.Span {
	header, rows := lists.Map(table.Rows[0], d.At), table.Rows[1:]
	isRagged := slices.ContainsFunc(rows, func(row []article.Span) bool { return len(row) != len(header) })
	if isRagged || slices.Contains(header[1:], "") || hasRepeats(header) {
		return figures
	}
	var filled []int // the columns that have nothing but figures
	isGrid := len(header) > 2
	for i := 1; i < len(header); i++ {
		cells := d.column(rows, i)
		if !slices.ContainsFunc(cells, func(cell string) bool { return !d.isFigure(cell) }) {
			filled = append(filled, i)
		}
		isGrid = isGrid && isValueOrTotal(header[i]) && !slices.ContainsFunc(cells, d.isOutOfGrid)
	}
	start := func(id string) {
		d.line("  - id: %s  # line %d\n    rows: %s\n    table: %d", d.id(id), d.Pos(table.Span).Line, scalar(d.Path), number)
	}
	name := "table-" + strconv.Itoa(number)
	if isGrid {
		start(name)
		d.line("    grid: {down: m, across: n}  # two parameters, or names in the ask\n    ask:")
		return nil
	}
	if header[0] == "" || slices.Contains(d.column(rows, 0), "") {
		return figures
	}
	for _, i := range filled {
		start(strings.Trim(name+"-"+strings.Join(wordPattern().FindAllString(strings.ToLower(header[i]), 3), "-"), "-"))
		d.columns(header, d.column(rows, 0), i, d.column(rows, i))
	}
	return slices.DeleteFunc(slices.Clone(figures), func(figure article.Span) bool {
		at := table.RowAt(figure.Start)
		i := slices.IndexFunc(table.Rows[at], figure.Overlaps)
		return at > 0 && len(filled) > 0 && (i == 0 || slices.Contains(filled, i))
	})
}

var (
	wordPattern  = lazy.Regexp(`[\pL\pN]+`)
	valuePattern = lazy.Regexp(`^(?:\pL+ ?= ?)?[-−]?[\d.]+(?: ?%| \pL+|\p{Han}+)?$`)
	unitPattern  = lazy.Regexp(`(?i)(%|percent|百分)|(\b(?:1|one) in\b)|(against|to 1\b|: ?1\b)`)
)

func isValueOrTotal(label string) bool {
	return valuePattern().MatchString(label) || table.IsTotal(label)
}

// columns ends the claim for one column of figures. Rows that are named in words each need an ask of their own.
func (d *drafter) columns(header, labels []string, figures int, cells []string) {
	isNumbered := !slices.ContainsFunc(labels, func(label string) bool { return !isValueOrTotal(label) })
	roles := slices.Repeat([]string{"ignore"}, len(header))
	roles[figures] = "printed"
	switch {
	case isNumbered:
		roles[0] = "n"
	case hasRepeats(labels):
		roles[0] = "note"
		labels = slices.Clone(labels)
		for i := range labels {
			labels[i] = strconv.Itoa(i + 1)
		}
	default:
		roles[0] = "id"
	}
	for i, heading := range header {
		roles[i] = scalar(heading) + ": " + roles[i]
	}
	d.line("    columns: {%s}", strings.Join(roles, ", "))
	// A heading may give the unit of bare numbers.
	if match := unitPattern().FindStringSubmatch(header[figures]); match != nil && strings.Trim(cells[0], "0123456789., ") == "" {
		d.line("    unit: %s", []string{"percent", "one-in", "odds-against"}[slices.Index(match[1:], match[0])])
	}
	if isNumbered {
		d.line("    ask:  # n is the first column, which could also be a parameter")
		return
	}
	d.line("    ask:")
	for i, label := range labels {
		d.line("      %s:  # %s", scalar(label), words.Printable(cells[i]))
	}
}

func (d *drafter) column(rows [][]article.Span, i int) []string {
	return lists.Map(rows, func(row []article.Span) string { return d.At(row[i]) })
}

// isFigure is true of a cell that reads as a figure, and has no more than a word or so beside it.
func (d *drafter) isFigure(cell string) bool {
	figure, err := printed.ParseInAnyUnit(cell, d.limits)
	return err == nil && figure.Kind == ask.NumberKind && len(strings.FieldsFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) })) <= 2
}

func (d *drafter) isOutOfGrid(cell string) bool { return !d.isFigure(cell) && !table.IsBlank(cell) }

func hasRepeats(names []string) bool {
	seen := map[string]bool{}
	for _, name := range names {
		seen[strings.ToLower(name)] = true
	}
	return len(seen) < len(names)
}
