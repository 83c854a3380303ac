package table

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/internal/input"
)

const noGrid = "the table is no grid: it needs a header with a value over each column but the first, and rows below that"

// OpenGrid opens a table whose header has values, and no names to know it by.
func OpenGrid(file string, source io.Reader) (*Reader, error) {
	lines := newLineReader(file, source)
	top, err := lines.peek(headerReach)
	// The comma comes late, as it may be a decimal mark.
	for _, separator := range "\t;|, " {
		var rows []Row
		for _, line := range top {
			text := strings.TrimSpace(line.text)
			if cells, _ := lines.split(line.text, separator); !isRemark(text) && !strings.HasPrefix(text, "sep=") {
				rows = append(rows, Row{Pos: lines.at(line.number), Cells: slices.Clone(cells)})
			}
		}
		if at := gridHeader(rows); at >= 0 {
			return (&Reader{Header: rows[at].Cells, HeaderPos: rows[at].Pos, Separator: separator}).below(lines), nil
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return nil, input.Pos{File: file}.Errorf(noGrid)
}

// gridHeader returns the place of the first row that could head a grid and is no title, or -1.
// Such a row has no gaps, and at least half of the rows below it are no wider. One with a number over a
// column is taken whatever its gaps, or the first row of figures would pass for the header.
func gridHeader(rows []Row) int {
	rows = rows[:min(len(rows), headerReach)]
	for i, row := range rows {
		header := trimEnd(row.Cells)
		first := slices.IndexFunc(header, hasContent)
		if len(header) < 2 {
			continue
		}
		fitting, wider := 0, 0
		for _, below := range rows[i+1:] {
			if cells := trimEnd(below.Cells); len(cells) > len(header) {
				wider++
			} else if countFunc(cells, hasContent) > 1 {
				fitting++
			}
		}
		hasNumber := slices.ContainsFunc(header[1:], func(cell string) bool { _, isNumber := input.ParseNumber(cell); return isNumber })
		if fitting > 0 && fitting >= wider && !slices.Contains(header[first:], "") || hasNumber && fitting+wider > 0 {
			return i
		}
	}
	return -1
}

// IsBlank reports whether a cell is what a grid prints where it has no figure.
func IsBlank(cell string) bool {
	return strings.Trim(cell, "-–—−·") == "" || strings.EqualFold(cell, "n/a")
}
