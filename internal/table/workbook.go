package table

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/bothways-go/bothways/internal/input"
)

// mostExpansion bounds a workbook's unpacked size, as a multiple of the limit on files.
const mostExpansion = 16

// Workbook returns the visible sheets of an .xlsx file, with each cell as it is displayed. A row's line is its number.
func Workbook(file string, data []byte, limits input.Limits) (sheets []Sheet, err error) {
	defer func() {
		// The library indexes by numbers that the file gives.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the workbook is damaged: %v", cause)
		}
		if err != nil {
			sheets, err = nil, input.FileError(file, err)
		}
	}()
	// With the two limits equal, nothing is unpacked to disk.
	room := mostExpansion * limits.FileSize
	opened, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: room, UnzipXMLSizeLimit: room})
	if err != nil && strings.Contains(err.Error(), "unzip size") {
		return nil, fmt.Errorf("unpacked, and with %d times the room for that, %w", mostExpansion, limits.TooLarge())
	} else if err != nil {
		return nil, fmt.Errorf("this is not an .xlsx workbook that can be read: %w", err)
	}
	defer opened.Close()
	book := &workbook{File: opened, path: file, limits: limits, room: room}
	book.findOddFormats()
	for _, name := range book.GetSheetList() {
		if isVisible, _ := book.GetSheetVisible(name); !isVisible {
			continue
		}
		rows, err := book.read(name)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, Sheet{Name: name, Rows: rows})
	}
	return sheets, nil
}

type workbook struct {
	*excelize.File
	path   string
	limits input.Limits
	room   int64 // left for cells
	// oddFormats has, by style, the number formats that the library gets wrong, and plainStyles a style for each format put in their place.
	oddFormats  map[int]string
	plainStyles map[string]int
}

// spend counts cells against the limit, as one far to the right, or far down, stands for all the empty ones before it.
func (b *workbook) spend(cells int) error {
	const cellSize = 16
	b.room -= cellSize * int64(cells)
	if b.room < 0 {
		return fmt.Errorf("with its empty cells, %w", b.limits.TooLarge())
	}
	return nil
}

func (b *workbook) read(sheet string) (rows []Row, err error) {
	err = b.eachRow(sheet, excelize.Options{}, func(number int, cells []string) error {
		rows = append(rows, Row{Pos: input.Pos{File: b.path, Line: number}, Cells: cells})
		return b.spend(1 + len(cells))
	})
	if err == nil {
		err = b.eachRow(sheet, excelize.Options{RawCellValue: true}, func(number int, stored []string) error {
			return b.complete(sheet, &rows[number-1], stored)
		})
	}
	if err == nil {
		err = b.carryMerged(sheet, rows)
	}
	return slices.DeleteFunc(rows, func(row Row) bool { return row.fault == nil && !slices.ContainsFunc(row.Cells, hasContent) }), err
}

func (b *workbook) eachRow(sheet string, options excelize.Options, visit func(number int, cells []string) error) error {
	rows, err := b.Rows(sheet)
	if err != nil {
		return err
	}
	for number := 1; err == nil && rows.Next(); number++ {
		var cells []string
		if cells, err = rows.Columns(options); err == nil {
			err = visit(number, cells)
		}
	}
	return errors.Join(err, rows.Error(), rows.Close())
}

// complete sets a row's displayed cells beside what they store.
func (b *workbook) complete(sheet string, row *Row, stored []string) error {
	row.Stored = make([]string, len(row.Cells))
	for i := range min(len(row.Cells), len(stored)) {
		name, err := excelize.CoordinatesToCellName(i+1, row.Pos.Line)
		if err != nil {
			return err
		}
		row.Cells[i] = strings.TrimSpace(row.Cells[i])
		if stored[i] == "" && b.isUnsavedFormula(sheet, name) {
			row.fault = row.Pos.Errorf("the cell %s has a formula but no saved value; open the workbook in a spreadsheet, and save it", name)
		}
		number, err := strconv.ParseFloat(stored[i], 64)
		if err != nil || row.Cells[i] == "" {
			continue
		}
		row.Cells[i] = b.display(sheet, name, number, row.Cells[i])
		if row.Cells[i] != stored[i] && strings.ContainsAny(row.Cells[i], "0123456789") {
			const spreadsheetDigits = 15
			row.Stored[i] = strconv.FormatFloat(number, 'g', spreadsheetDigits, 64)
		}
	}
	return nil
}

// isUnsavedFormula is for an empty cell. A formula whose result is empty text has been saved with that type.
func (b *workbook) isUnsavedFormula(sheet, cell string) bool {
	formula, _ := b.GetCellFormula(sheet, cell) // the sheet and the cell are there
	if formula == "" {
		return false
	}
	kind, _ := b.GetCellType(sheet, cell)
	return kind != excelize.CellTypeFormula
}

// carryMerged gives each row that a merged cell covers its content.
func (b *workbook) carryMerged(sheet string, rows []Row) error {
	merged, err := b.GetMergeCells(sheet, true)
	for i := 0; i < len(merged) && err == nil; i++ {
		column, first, startErr := excelize.CellNameToCoordinates(merged[i].GetStartAxis())
		_, last, endErr := excelize.CellNameToCoordinates(merged[i].GetEndAxis())
		err = errors.Join(startErr, endErr)
		if err != nil || first > len(rows) || column > len(rows[first-1].Cells) {
			continue
		}
		top := rows[first-1]
		for at := first; at < min(last, len(rows)) && err == nil; at++ {
			// An empty row stays one.
			if row := &rows[at]; len(row.Cells) > 0 {
				missing := make([]string, max(column-len(row.Cells), 0))
				row.Cells, row.Stored = append(row.Cells, missing...), append(row.Stored, missing...)
				row.Cells[column-1], row.Stored[column-1] = top.Cells[column-1], top.Stored[column-1]
				err = b.spend(1 + len(missing))
			}
		}
	}
	return err
}
