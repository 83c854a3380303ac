// Package table reads a table as a stream of rows, however a spreadsheet or a
// program saved it: separated by commas, semicolons, tabs, bars or spaces, in
// UTF-8 or UTF-16, and with titles, comments and empty rows around it. It
// also reads the sheets of a workbook.
package table

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/words"
)

// headerReach is how many lines with text in them are searched for the header.
const headerReach = 50

// A Reader gives a table's rows.
type Reader struct {
	// Header names the columns. One that has no name is "".
	Header    []string
	HeaderPos input.Pos
	// HeaderStored is the header's [Row.Stored].
	HeaderStored []string
	// Separator is 0 for a table that came in cells.
	Separator rune
	// Total is the last row, if that sums up the others. [Reader.Next] keeps it back, and sets this at the end.
	Total *Row

	record    func() (Row, error)
	ahead     func() (Row, error) // what was read past a total
	started   bool                // a row has been given
	hasTotals bool                // a row that is called a total has been given
}

// Open finds the header: the line, near the top, that names the most columns
// that are wanted. The hint tells users what those are.
func Open(file string, source io.Reader, isWanted func(column string) bool, hint string) (*Reader, error) {
	r, lines := new(Reader), newLineReader(file, source)
	top, err := lines.peek(headerReach)
	if len(top) == 0 && errors.Is(err, io.EOF) {
		return nil, input.Pos{File: file}.Errorf("the table is empty")
	}
	most := 0
	for i, line := range top {
		// Some programs write the header as a comment.
		text := strings.TrimPrefix(line.text, "#")
		for _, separator := range "\t,;| " {
			cells, _ := lines.split(text, separator)
			wanted := countFunc(cells, isWanted)
			if wanted > most && (separator != ' ' || wanted == len(cells) || headsColumns(top[i:])) {
				most, r.Header, r.HeaderPos, r.Separator = wanted, slices.Clone(cells), lines.at(line.number), separator
			}
		}
	}
	switch {
	case most == 0 && err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case most == 0:
		return nil, lines.at(top[0].number).Errorf("the table has no header that names %s; it starts with %s", hint, words.Quote(top[0].text))
	}
	return r.below(lines), nil
}

// below makes r read the lines that follow its header.
func (r *Reader) below(lines *lineReader) *Reader {
	r.Header = trimEnd(r.Header)
	lines.skipThrough(r.HeaderPos.Line)
	lines.isFramed = r.Separator == '|' && r.Header[0] == ""
	r.record = func() (Row, error) {
		number, cells, err := lines.record(r.Separator)
		return Row{Pos: lines.at(number), Cells: cells}, err
	}
	return r
}

func trimEnd(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// headsColumns tells a header with spaces between its names from a title: the next line has as many words, and no other separator.
func headsColumns(lines []line) bool {
	return len(lines) > 1 && !strings.ContainsAny(lines[1].text, "\t,;|") &&
		len(strings.Fields(strings.TrimPrefix(lines[0].text, "#"))) == len(strings.Fields(lines[1].text))
}

func countFunc(cells []string, counts func(string) bool) (n int) {
	for _, cell := range cells {
		if cell != "" && counts(cell) {
			n++
		}
	}
	return n
}

// A Row has one cell for each column, without spaces around it.
type Row struct {
	Pos   input.Pos
	Cells []string
	// Stored has, for a workbook's row, the number behind each cell that shows one in a format. It may be shorter than Cells.
	Stored []string
	fault  error
}

// Next returns the next row that has anything in it, or [io.EOF]. The cells are
// good until the next call. After an error with a row's place, it can go on.
func (r *Reader) Next() (Row, error) {
	read := r.next
	if r.ahead != nil {
		read, r.ahead = r.ahead, nil
	}
	row, err := read()
	if err != nil || r.hasTotals || row.TotalAt() < 0 {
		return row, err
	}
	row.Cells = slices.Clone(row.Cells)
	following, err := r.next()
	if errors.Is(err, io.EOF) {
		r.Total = &row
		return following, err
	}
	r.hasTotals, r.ahead = true, func() (Row, error) { return following, err }
	return row, nil
}

var totalPattern = lazy.Regexp(`(?i)^(?:(?:grand |sub-? ?)?totals?(?: \pL+| \(.*\))?|sum|overall|summe|gesamt|Σ|合计|总计|总和|总数|共计|小计|合計|總計) ?[:：]?$`)

// IsTotal reports whether a cell says "Total", or the like.
func IsTotal(cell string) bool {
	return cell != "" && cell[0] > '9' && totalPattern().MatchString(cell)
}

// TotalAt returns the column of the row's first cell if that says "Total", and otherwise -1.
func (row Row) TotalAt() int {
	if first := slices.IndexFunc(row.Cells, hasContent); first >= 0 && IsTotal(row.Cells[first]) {
		return first
	}
	return -1
}

func (r *Reader) next() (Row, error) {
	for {
		row, err := r.record()
		cells := row.Cells
		if err != nil {
			return row, err
		}
		if !slices.ContainsFunc(cells, hasContent) || !r.started && isRule(cells) {
			continue
		}
		for len(row.Cells) < len(r.Header) {
			row.Cells = append(row.Cells, "")
		}
		if extra := slices.ContainsFunc(row.Cells[len(r.Header):], hasContent); extra && r.Separator == 0 {
			return row, row.Pos.Errorf("the row has %d cells, but the header has %d", len(trimEnd(cells)), len(r.Header))
		} else if extra {
			return row, row.Pos.Errorf("the row has %d cells, but the header has %d; a cell with %q in it needs quotes", len(cells), len(r.Header), r.Separator)
		}
		// Files joined end to end repeat their header.
		row.Cells = row.Cells[:len(r.Header)]
		if !slices.Equal(row.Cells, r.Header) {
			r.started = true
			return row, nil
		}
	}
}

func hasContent(cell string) bool { return cell != "" }

// isRule is true of the line of dashes that may stand under a header.
func isRule(cells []string) bool { return strings.Trim(strings.Join(cells, ""), "-:=") == "" }
