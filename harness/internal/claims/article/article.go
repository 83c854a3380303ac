// Package article reads an article in text, Markdown, HTML or PDF down to its
// words, and finds its figures and the places that claims quote.
package article

import (
	"io/fs"
	"slices"
	"sort"
	"strings"

	"github.com/bothways-go/bothways/internal/input"
)

// An Article is somebody's text without its markup.
type Article struct {
	Path, Title string
	// Text has the words as a reader sees them. A line break ends each block and each cell.
	Text   string
	Blocks []Block

	lines []lineStart
	// quiet spans, such as code, have no figures.
	quiet   []Span
	numbers []number
	search  *searchText
}

// A Span is a part of [Article.Text], in bytes. The zero Span is nowhere.
type Span struct{ Start, End int }

// IsEmpty reports whether the span has no text.
func (s Span) IsEmpty() bool { return s.End <= s.Start }

// Overlaps reports whether two spans have any text in common.
func (s Span) Overlaps(other Span) bool { return max(s.Start, other.Start) < min(s.End, other.End) }

// A Kind is what a [Block] is to the reader.
type Kind string

// The kinds of block.
const (
	Paragraph Kind = "paragraph"
	Heading   Kind = "heading"
	Item      Kind = "item"
	Code      Kind = "code"
	Table     Kind = "table"
)

// A Block is a paragraph, or the like.
type Block struct {
	Span
	Kind Kind
	// Rows are a table's cells. One that covers several rows is in each of them.
	Rows [][]Span
}

type lineStart struct{ offset, line int }

// Read reads a file by the format that its name's ending gives; by default, as plain text.
func Read(files fs.FS, name string, limits input.Limits) (*Article, error) {
	data, err := input.ReadFile(files, name, limits)
	if err != nil {
		return nil, err
	}
	if input.HasExtension(name, ".pdf") {
		if data, err = textOfPDF(data, limits); err != nil {
			return nil, input.FileError(name, err)
		}
	}
	lines, err := input.Lines(name, data)
	if err != nil {
		return nil, err
	}
	b := &builder{Article: &Article{Path: name}, kind: Paragraph}
	switch {
	case IsHTML(name):
		b.html(strings.Join(lines, "\n"), 1)
	case input.HasExtension(name, ".md", ".markdown", ".mdx", ".rmd", ".qmd"):
		b.markdown(lines)
	default:
		b.plainText(lines)
	}
	a := b.finish()
	if strings.TrimSpace(a.Text) == "" {
		return nil, input.Pos{File: name}.Errorf("the article has no text")
	}
	a.findNumbers(limits)
	return a, nil
}

// IsHTML reports whether a file is named as a web page.
func IsHTML(name string) bool { return input.HasExtension(name, ".html", ".htm", ".xhtml") }

// At returns the text of a span.
func (a *Article) At(span Span) string { return a.Text[span.Start:span.End] }

// Pos returns the line of the file on which a span starts. For a PDF, it is that of pdftotext's output.
func (a *Article) Pos(span Span) input.Pos {
	after := sort.Search(len(a.lines), func(i int) bool { return a.lines[i].offset > span.Start })
	return input.Pos{File: a.Path, Line: a.lines[max(after-1, 0)].line}
}

// Tables returns the blocks that are tables.
func (a *Article) Tables() (tables []Block) {
	for _, block := range a.Blocks {
		if block.Kind == Table {
			tables = append(tables, block)
		}
	}
	return tables
}

// blockAt returns the block that holds an offset.
func (a *Article) blockAt(offset int) Block {
	return a.Blocks[min(len(a.Blocks)-1, sort.Search(len(a.Blocks), func(i int) bool { return a.Blocks[i].End > offset }))]
}

// RowAt returns the index of the row of a table in which the text at an offset was written.
func (table Block) RowAt(offset int) int {
	return min(len(table.Rows)-1, sort.Search(len(table.Rows), func(i int) bool {
		return slices.ContainsFunc(table.Rows[i], func(cell Span) bool { return cell.End > offset })
	}))
}

// RowPos returns the line of a row's last cell with text in it, as its first may reach down from above.
func (a *Article) RowPos(row []Span) input.Pos {
	var last Span
	for _, cell := range row {
		if !cell.IsEmpty() && cell.Start >= last.Start {
			last = cell
		}
	}
	return a.Pos(last)
}
