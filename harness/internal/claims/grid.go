package claims

import (
	"errors"
	"slices"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/table"
	"github.com/bothways-go/bothways/internal/words"
)

// readGrid makes a row of each cell of a table whose first column gives one name's values, and whose header gives another's.
func (t *claimTable) readGrid(r *input.Reader) (rows []row, err error) {
	axes := r.Mapping("grid").Read("key", "down", "across")
	axes.Require("down", "across")
	down, across := column{key: axes.Text("down", ""), isRenamed: true}, column{key: axes.Text("across", ""), isRenamed: true}
	switch {
	case axes.Err() != nil:
		return nil, axes.Err()
	case r.Has("columns"):
		return nil, r.PosOf("columns").Errorf("a grid's headings are values, so it takes no columns")
	case input.SameName(down.key, across.key) || isAmong(down.key, "id", "printed") || isAmong(across.key, "id", "printed"):
		return nil, axes.Pos.Errorf("down and across must be two parameters, or names in the ask")
	}
	s, err := t.openTable(r, nil)
	if err != nil {
		return nil, err
	}
	cells, err := t.readAll(s)
	if err != nil {
		return nil, err
	}
	// A Markdown row starts with a bar.
	side := 0
	if !slices.ContainsFunc(cells, func(row cellRow) bool { return row.Cells[0] != "" }) && s.Header[0] == "" {
		side = 1
	}
	t.settleMark(s.Separator, cells, side+1, len(s.Header))
	var errs []error
	for _, line := range cells {
		t.settings.file.labels = append(t.settings.file.labels, line.place(side))
		if table.IsTotal(line.Cells[side]) {
			t.noticeTotal(line.Cells[side], line.Pos)
			continue
		}
		for i := side + 1; i < len(s.Header); i++ {
			switch {
			case table.IsBlank(line.Cells[i]):
				continue
			case table.IsTotal(s.Header[i]):
				t.noticeTotal(s.Header[i], s.HeaderPos)
				continue
			case s.Header[i] == "":
				return nil, s.HeaderPos.Errorf("the header has no value for %s over the figure %s", words.Quote(across.key), words.Quote(line.Cells[i]))
			case line.Cells[side] == "":
				return nil, line.Pos.Errorf("the row has no value for %s in its first column", words.Quote(down.key))
			}
			first, firstErr := t.valueAt(down, line.Row, side)
			second, secondErr := t.valueAt(across, table.Row{Pos: s.HeaderPos, Cells: s.Header, Stored: s.HeaderStored}, i)
			figure, figureErr := t.field(column{key: "printed"}, line.Cells[i], line.Pos)
			id := textField("id", assignment(first)+","+assignment(second), line.Pos)
			errs = append(errs, errors.Join(firstErr, secondErr, figureErr))
			rows = append(rows, row{place: line.place(i), isCell: true, fields: func() input.Map { return input.Map{Pos: line.Pos, Fields: []input.Field{id, first, second, figure}} }})
		}
		if len(rows) > t.mostRows() {
			return nil, s.HeaderPos.Locate(t.tooManyRows())
		}
	}
	if s.places != nil {
		t.settings.file.labels = append(t.settings.file.labels, s.places[s.headerRow]...)
	}
	if len(rows) == 0 {
		errs = append(errs, s.HeaderPos.Errorf("the grid has no figures"))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return rows, nil
}

func (t *claimTable) noticeTotal(label string, pos input.Pos) {
	t.settings.file.notice(pos, "the figures under %s sum up the others, and are not judged", words.Quote(label))
}
