package table

import (
	"io"
	"slices"
)

// A Sheet is a table that is in cells already: one of a workbook's, or of an article's.
type Sheet struct {
	Name string
	Rows []Row
}

// Open is [Open] for a sheet. It returns nil if no row near the top names a column that is wanted.
func (s Sheet) Open(isWanted func(column string) bool) *Reader {
	header, most := -1, 0
	for i, row := range s.Rows[:min(len(s.Rows), headerReach)] {
		if wanted := countFunc(row.Cells, isWanted); wanted > most {
			header, most = i, wanted
		}
	}
	return s.below(header)
}

// OpenGrid is [OpenGrid] for a sheet. It returns nil if the sheet is no grid.
func (s Sheet) OpenGrid() *Reader { return s.below(gridHeader(s.Rows)) }

func (s Sheet) below(header int) *Reader {
	if header < 0 {
		return nil
	}
	rest := s.Rows[header+1:]
	return &Reader{Header: slices.Clone(trimEnd(s.Rows[header].Cells)), HeaderPos: s.Rows[header].Pos, HeaderStored: s.Rows[header].Stored, record: func() (Row, error) {
		if len(rest) == 0 {
			return Row{}, io.EOF
		}
		row := rest[0]
		rest = rest[1:]
		return row, row.fault
	}}
}
