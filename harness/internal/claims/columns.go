package claims

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/claims/printed"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/table"
	"github.com/bothways-go/bothways/internal/words"
)

// This file gives each column of a table its meaning.

// ignoreWord leaves out a column, as its meaning under columns, or a row, as its own ask.
const ignoreWord = "ignore"

// A column is what a table's heading stands for.
type column struct {
	heading, key string
	// isRenamed says that the claim's columns gave the key, and isLabel that the cells join the row's note.
	isRenamed, isLabel bool
}

func (t *claimTable) readTable(r *input.Reader) ([]row, error) {
	if r.Has("grid") {
		return t.readGrid(r)
	}
	renames := r.Mapping("columns")
	known := slices.Concat(rowKeys, t.parameters, t.mentioned)
	s, err := t.openTable(r, func(heading string) bool {
		_, isRenamed := renames.Get(heading)
		return isRenamed || isAmong(heading, known...)
	})
	if err != nil {
		return nil, err
	}
	cells, err := t.readAll(s)
	columns, headerErr := columnsOf(s.Reader, renames)
	if err = errors.Join(err, headerErr); err != nil {
		return nil, err
	}
	figures := columnFor(columns, "printed")
	if figures >= 0 {
		t.settleMark(s.Separator, cells, figures, figures+1)
	}
	t.findLabels(columns, cells)
	var rows []row
	var errs []error
	for _, cellRow := range t.withoutTotal(columns, cells) {
		_, err := t.fields(columns, cellRow.Row)
		errs, rows = append(errs, err), append(rows, row{place: cellRow.place(figures), isTotal: cellRow.TotalAt() >= 0, fields: func() input.Map {
			fields, _ := t.fields(columns, cellRow.Row) // it has been read once
			return fields
		}})
		for i, place := range cellRow.places[:min(len(cellRow.places), len(columns))] {
			if c := columns[i]; i != figures && !c.isLabel && !c.isIgnored() && !input.SameName(c.key, "note") {
				t.settings.file.labels = append(t.settings.file.labels, place)
			}
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return rows, nil
}

func columnFor(columns []column, key string) int {
	return slices.IndexFunc(columns, func(c column) bool { return input.SameName(c.key, key) && !c.isLabel })
}

func columnsOf(reader *table.Reader, renames input.Map) (columns []column, err error) {
	for _, field := range renames.Fields {
		if !isAmong(field.Key, reader.Header...) {
			headings := slices.DeleteFunc(slices.Clone(reader.Header), func(heading string) bool { return heading == "" })
			err = errors.Join(err, field.Pos.Errorf("the table at %v has no column %s; %s", reader.HeaderPos, words.Quote(field.Key), words.Suggest(field.Key, headings)))
		} else if field.Value.Kind != input.Scalar {
			err = errors.Join(err, field.Pos.Errorf("the column %s must stand for a key, a parameter or a name in the ask, or be %s", words.Quote(field.Key), ignoreWord))
		}
	}
	for _, heading := range reader.Header {
		c := column{heading: heading, key: heading}
		if key, isRenamed := renames.Get(heading); isRenamed {
			c.key, c.isRenamed, c.isLabel = key.Text, true, input.SameName(key.Text, "note")
		}
		if c.key != "" && !c.isLabel && !c.isIgnored() && columnFor(columns, c.key) >= 0 {
			return nil, errors.Join(err, reader.HeaderPos.Errorf("the column %s is given twice", words.Quote(c.key)))
		}
		columns = append(columns, c)
	}
	return columns, err
}

func (c column) isIgnored() bool { return c.isRenamed && input.SameName(c.key, ignoreWord) }

// settleMark lets the figures in the columns from first up to end say which decimal mark the table was saved with.
func (t *claimTable) settleMark(separator rune, rows []cellRow, first, end int) {
	style := &t.settings.style
	if style.Sureness == printed.Known {
		return
	}
	var marks printed.Marks
	for _, row := range rows {
		for _, cell := range row.Cells[first:end] {
			// Reading a figure is slow, and most can show nothing new.
			if plain := strings.Trim(strings.Replace(cell, ".", "", 1), "0123456789%") == ""; !plain || !marks.Point && strings.Contains(cell, ".") {
				marks.Observe(cell, t.Limits)
			}
		}
	}
	switch {
	case marks.Comma != marks.Point:
		style.DecimalComma, style.Sureness = marks.Comma, printed.Known
	// Spreadsheets turn to semicolons where the comma is the decimal mark.
	case marks.Comma || separator == ';':
		style.Sureness = printed.Doubtful
	}
}

// withoutTotal leaves out a last row that is called a total, if it cannot be a claim like the others:
// it has that word where they have a number, or lacks a value that they all give.
func (t *claimTable) withoutTotal(columns []column, rows []cellRow) []cellRow {
	last, others := rows[len(rows)-1], rows[:len(rows)-1]
	at, ask := last.TotalAt(), columnFor(columns, "ask")
	if at < 0 || len(others) == 0 || ask >= 0 && last.Cells[ask] != "" || t.asks[last.Cells[at]].Value.Text != "" {
		return rows
	}
	for i, c := range columns {
		isUnlike := func(other cellRow) bool {
			_, isNumber := input.ParseNumber(t.plainValue(c, other.Cells[i]))
			return i == at && isNumber || last.Cells[i] == "" && other.Cells[i] != ""
		}
		isValue := !c.isLabel && !c.isIgnored() && (!isAmong(c.key, rowKeys...) || i == ask)
		if t.asks != nil && i == at && input.SameName(c.key, "id") || isValue && !slices.ContainsFunc(others, func(other cellRow) bool { return !isUnlike(other) }) {
			t.settings.file.notice(last.Pos, "the row %s sums up the others, and is not judged", words.Quote(last.Cells[at]))
			delete(t.asks, last.Cells[at])
			return others
		}
	}
	return rows
}

// fields makes a row's cells into what they would be in YAML. An empty cell sets nothing.
func (t *claimTable) fields(columns []column, row table.Row) (input.Map, error) {
	fields := input.Map{Pos: row.Pos, Fields: make([]input.Field, 0, len(columns))}
	var labels []string
	for i, cell := range row.Cells {
		c := columns[i]
		switch {
		// A first column without a name numbers the rows.
		case cell == "" || c.key == "" && i == 0 || c.isIgnored():
		case c.key == "":
			return fields, row.Pos.Errorf("the cell %s is in a column without a name", words.Quote(cell))
		case c.isLabel:
			labels = append(labels, c.heading+": "+cell)
		default:
			field, err := t.valueAt(c, row, i)
			if err != nil {
				return fields, err
			}
			fields.Fields = append(fields.Fields, field)
		}
	}
	if len(labels) > 0 {
		own, _ := fields.Get("note")
		shared, _ := t.shared.Get("note")
		note := strings.TrimPrefix(cmp.Or(own.Text, shared.Text)+"; "+strings.Join(labels, "; "), "; ")
		fields = fields.With(input.Map{Pos: row.Pos, Fields: []input.Field{textField("note", note, row.Pos)}})
	}
	return fields, nil
}

func textField(key, text string, pos input.Pos) input.Field {
	return input.Field{Key: key, Pos: pos, Value: input.Value{Pos: pos, Kind: input.Scalar, Text: text}}
}

// valueAt takes a parameter or a name in the ask from the number that a workbook stores, which its format may have rounded.
func (t *claimTable) valueAt(c column, row table.Row, i int) (input.Field, error) {
	if i < len(row.Stored) && row.Stored[i] != "" && !t.isRowKey(c.key) {
		return textField(c.key, row.Stored[i], row.Pos), nil
	}
	return t.field(c, row.Cells[i], row.Pos)
}

func (t *claimTable) field(c column, cell string, pos input.Pos) (input.Field, error) {
	field, isFigure := textField(c.key, cell, pos), input.SameName(c.key, "printed")
	switch {
	case isAmong(c.key, "id", "ask", "note") || input.SameName(c.key, "quote") && t.isRowKey(c.key):
	case strings.ContainsAny(cell[:1], "[{"):
		parsed, err := input.ParseAt(pos, cell, t.Limits)
		// A range such as [0,5; 0,7] is a figure, and no list.
		if err != nil && !isFigure {
			return field, err
		} else if err == nil && !(isFigure && (strings.Contains(cell, ";") || t.settings.style.DecimalComma && len(strings.Split(cell, ", ")) != len(parsed.Items))) {
			field.Value = parsed
		}
	case !isFigure:
		field.Value.Text = t.plainValue(c, cell)
	}
	return field, nil
}

// labelPattern finds the number in a label such as "k = 2", "6 decks" or "10%".
var labelPattern = lazy.Regexp(`^\pL+ ?= ?(.+)$|^([\d.,]+(?: ?%| \pL+|\p{Han}+))$`)

// plainValue writes a number as YAML would have it. A column that is as the source printed it may have a word beside the number.
func (t *claimTable) plainValue(c column, cell string) string {
	if c.isRenamed {
		match := labelPattern().FindStringSubmatch(cell)
		if match != nil {
			figure, err := printed.Parse(match[1]+match[2], printed.Style{DecimalComma: t.settings.style.DecimalComma, Limits: t.Limits})
			if err == nil && figure.Value != nil {
				if places, isExact := figure.Value.FloatPrec(); isExact {
					return figure.Value.FloatString(places)
				}
				return figure.Value.RatString()
			}
		}
	}
	return table.PlainNumber(cell, t.settings.style.DecimalComma)
}
