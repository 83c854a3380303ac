package claims

import (
	"bytes"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/bothways-go/bothways/harness/internal/claims/article"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/table"
	"github.com/bothways-go/bothways/internal/words"
)

// This file finds a claim's table: in a file of its own, in a workbook, or in an article.

// A source is an open table.
type source struct {
	*table.Reader
	// places has the cells of a table in the file's own article, by the index that stands in each row's Pos.Line.
	places [][]article.Span
	// lines has each such row's true line. Rows in HTML may share one, so that it cannot name them.
	lines     []input.Pos
	headerRow int
}

// openTable takes isWanted to find the header by; nil for a grid.
func (t *claimTable) openTable(r *input.Reader, isWanted func(heading string) bool) (source, error) {
	file := t.settings.file
	rows, given := r.Get("rows")
	name := input.Beside(file.Path, rows.Text)
	switch {
	case file.Article != nil && (!given || name == file.Article.Path):
		return chooseTable(r, file.Article, true, isWanted)
	case !given:
		return source{}, r.PosOf("table").Errorf("table picks one of the tables of rows, or of the file's article, but there is neither")
	case article.IsHTML(name) || input.HasExtension(name, ".pdf") || r.Has("table") && !input.HasExtension(name, ".xlsx"):
		other, err := article.Read(t.Files, name, t.Limits)
		if err != nil {
			return source{}, rows.Pos.Errorf("cannot read the rows: %v", err)
		}
		return chooseTable(r, other, false, isWanted)
	}
	data, err := input.ReadFile(t.Files, name, t.Limits)
	if err != nil {
		return source{}, rows.Pos.Errorf("cannot read the rows: %v", err)
	}
	var s source
	switch {
	case input.HasExtension(name, ".xlsx"):
		var sheets []table.Sheet
		if sheets, err = table.Workbook(name, data, t.Limits); err == nil {
			s.Reader, _, err = choose(r, name, "sheet", sheets, isWanted)
		}
	case isWanted == nil:
		s.Reader, err = table.OpenGrid(name, bytes.NewReader(data))
	default:
		s.Reader, err = table.Open(name, bytes.NewReader(data), isWanted, "a column such as printed, or one under columns")
	}
	return s, err
}

func chooseTable(r *input.Reader, a *article.Article, isOwn bool, isWanted func(string) bool) (s source, err error) {
	tables := a.Tables()
	sheets := make([]table.Sheet, len(tables))
	for i, block := range tables {
		for k, spans := range block.Rows {
			sheets[i].Rows = append(sheets[i].Rows, table.Row{Pos: input.Pos{File: a.Path, Line: k}, Cells: lists.Map(spans, a.At)})
		}
	}
	var chosen int
	if s.Reader, chosen, err = choose(r, a.Path, "table", sheets, isWanted); err != nil {
		return s, err
	}
	s.lines = lists.Map(tables[chosen].Rows, a.RowPos)
	s.headerRow, s.HeaderPos = s.HeaderPos.Line, s.lines[s.HeaderPos.Line]
	if isOwn {
		s.places = tables[chosen].Rows
	}
	return s, nil
}

// choose opens the sheet that the key table names, by its number or its name, or else the only one that fits.
func choose(r *input.Reader, file, noun string, sheets []table.Sheet, isWanted func(string) bool) (reader *table.Reader, chosen int, err error) {
	var fitting []string
	key, isNamed := r.Get("table")
	named := slices.IndexFunc(sheets, func(sheet table.Sheet) bool { return sheet.Name != "" && input.SameName(sheet.Name, key.Text) })
	if isNamed && named < 0 {
		number, err := key.AsInt("table", 1, math.MaxInt32)
		named = int(number) - 1
		if err != nil || named >= len(sheets) {
			return nil, 0, key.Pos.Errorf("%s has %s, and none is %s", file, words.Count(len(sheets), noun), key.Describe())
		}
	}
	most := 0
	for i, sheet := range sheets {
		opened, wanted := sheet.OpenGrid(), 1
		if isWanted != nil {
			opened = sheet.Open(isWanted)
			if opened != nil {
				wanted = len(slices.DeleteFunc(slices.Clone(opened.Header), func(heading string) bool { return !isWanted(heading) }))
			}
		}
		switch {
		case opened == nil || isNamed && i != named || wanted < most:
		case wanted > most:
			reader, chosen, most, fitting = opened, i, wanted, []string{strconv.Itoa(i + 1)}
		default:
			fitting = append(fitting, strconv.Itoa(i+1))
		}
	}
	switch pos := r.PosOf("rows"); {
	case len(fitting) > 1:
		return nil, 0, pos.Errorf("the %ss %s of %s all fit; say which, as with table: %s", noun, words.Join(fitting, "and"), file, fitting[0])
	case reader == nil && isWanted == nil:
		return nil, 0, pos.Errorf("no such %s of %s is a grid, with a value over each column but the first", noun, file)
	case reader == nil:
		return nil, 0, pos.Errorf("no such %s of %s has a column such as printed, or one that is listed under columns", noun, file)
	}
	return reader, chosen, nil
}

// A cellRow is a row of a source.
type cellRow struct {
	table.Row
	places []article.Span
}

func (r cellRow) place(column int) article.Span {
	if column < 0 || column >= len(r.places) {
		return article.Span{}
	}
	return r.places[column]
}

func (s source) keep(row table.Row) cellRow {
	kept := cellRow{Row: table.Row{Pos: row.Pos, Cells: slices.Clone(row.Cells), Stored: row.Stored}}
	if s.places != nil {
		kept.places = s.places[row.Pos.Line]
	}
	if s.lines != nil {
		kept.Pos = s.lines[row.Pos.Line]
	}
	return kept
}

// readAll returns every row, a last total included. A row that cannot be read ends the table, since leaving one out would renumber the rest.
func (t *claimTable) readAll(s source) (rows []cellRow, err error) {
	var errs []error
	for len(rows)+len(errs) <= t.mostRows() {
		row, err := s.Next()
		if errors.Is(err, io.EOF) && s.Total != nil {
			rows = append(rows, s.keep(*s.Total))
		}
		if located, isLocated := errors.AsType[*input.Error](err); isLocated && s.lines != nil {
			located.Pos = s.lines[located.Pos.Line]
		}
		switch {
		case errors.Is(err, io.EOF) && len(rows)+len(errs) == 0:
			return nil, s.HeaderPos.Errorf("the table has a header but no rows")
		case errors.Is(err, io.EOF):
			return rows, errors.Join(errs...)
		case err != nil:
			errs = append(errs, err)
		default:
			rows = append(rows, s.keep(row))
		}
	}
	return nil, s.HeaderPos.Locate(t.tooManyRows())
}
