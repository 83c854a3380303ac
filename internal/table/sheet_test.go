package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/bothways-go/bothways/internal/input"
)

func saved(t *testing.T, book *excelize.File) []byte {
	buffer, err := book.WriteToBuffer()
	require.NoError(t, err)
	return buffer.Bytes()
}

func TestAWorkbookIsReadAsItIsDisplayed(t *testing.T) {
	book := excelize.NewFile()
	require.NoError(t, book.SetCellValue("Sheet1", "A1", "A title"))
	require.NoError(t, book.SetSheetRow("Sheet1", "A3", &[]string{"a", "b", "printed"}))
	require.NoError(t, book.SetSheetRow("Sheet1", "A4", &[]float64{0.422569, 2598960, 0.5}))
	for cell, format := range map[string]string{"A4": "0.0%", "B4": "#,##0", "C4": "0.000"} {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
		require.NoError(t, err)
		require.NoError(t, book.SetCellStyle("Sheet1", cell, cell, style))
	}
	sheets, err := Workbook("t.xlsx", saved(t, book), input.DefaultLimits())
	require.NoError(t, err)
	row, err := sheets[0].Open(func(column string) bool { return column == "printed" }).Next()
	require.NoError(t, err)
	assert.Equal(t, Row{Pos: input.Pos{File: "t.xlsx", Line: 4}, Cells: []string{"42.3%", "2,598,960", "0.500"}, Stored: []string{"0.422569", "2598960", "0.5"}}, row)
}

func TestNumberFormats(t *testing.T) {
	for _, c := range []struct {
		format string
		number float64
		want   string
	}{
		{"0.000_);(0.000)", -0.0526, "-0.053"}, {"0.000;[Red]0.000", -0.0526, "-0.053"}, {"0.0%", -0.0526, "-5.3%"}, {"0.00E+00", 0.0526, "5.26E-02"},
		{"0.0E+0", 0.0000015391, "1.5E-06"}, {`[<0.0001]"<0.01%";0.00%`, 0.422569, "42.26%"}, {`[<0.0001]"<0.01%";0.00%`, 0.00002, "<0.01%"},
		{`[>=100]0;[>=1]0.0;0.000`, 14.68, "14.7"}, {"0.0E+00;(0.0E+00)", -0.0526, "-5.3E-02"},
	} {
		book := excelize.NewFile()
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &c.format})
		require.NoError(t, errors.Join(err, book.SetCellValue("Sheet1", "A1", c.number), book.SetCellStyle("Sheet1", "A1", "A1", style)))
		sheets, err := Workbook("t.xlsx", saved(t, book), input.DefaultLimits())
		require.NoError(t, err)
		assert.Equal(t, c.want, sheets[0].Rows[0].Cells[0], c.format)
	}
}

func TestAMergedCellIsInEachRowAndAFormulaNeedsItsValue(t *testing.T) {
	book := excelize.NewFile()
	require.NoError(t, errors.Join(
		book.SetSheetCol("Sheet1", "A1", &[]string{"printed", "0.1", "0.2", "0.3"}), book.SetSheetCol("Sheet1", "B1", &[]string{"hand", "4"}),
		book.MergeCell("Sheet1", "B2", "B3"), book.SetCellFormula("Sheet1", "B4", "B2+2")))
	// This library saves a formula as having empty text, where others save no value.
	book, err := excelize.OpenReader(bytes.NewReader(saved(t, book)))
	require.NoError(t, err)
	const part = "xl/worksheets/sheet1.xml"
	xml, _ := book.Pkg.Load(part)
	book.Sheet.Delete(part)
	book.Pkg.Store(part, bytes.ReplaceAll(xml.([]byte), []byte(` t="str"`), nil))
	sheets, err := Workbook("t.xlsx", saved(t, book), input.DefaultLimits())
	require.NoError(t, err)
	assert.Equal(t, []string{"0.2", "4"}, sheets[0].Rows[2].Cells)
	assert.ErrorContains(t, sheets[0].Rows[3].fault, "t.xlsx:4: the cell B4 has a formula but no saved value")
}

func TestWorkbookRefusals(t *testing.T) {
	limits := input.DefaultLimits()
	limits.FileSize = 10_000
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	part, err := archive.Create("xl/worksheets/sheet1.xml")
	require.NoError(t, err)
	_, err = part.Write(make([]byte, 1_000_000))
	require.NoError(t, err)
	require.NoError(t, archive.Close())
	sparse := excelize.NewFile()
	require.NoError(t, sparse.SetCellValue("Sheet1", "XFD1", 1))
	for want, data := range map[string][]byte{"unpacked": packed.Bytes(), "empty cells": saved(t, sparse), "not an .xlsx": []byte("n,printed")} {
		_, err := Workbook("t.xlsx", data, limits)
		assert.ErrorContains(t, err, want)
	}
}

func TestAGridsHeaderIsFound(t *testing.T) {
	for _, text := range []string{
		"hand,1,2\n5,34,4\n", ",1,2\n5,34,4\n", "Aces, by hand\n\n,1,2\n5,34,4\n", "Aces;;\n;1;2\n5;34,1;4,2\n", "sep=;\nh;1;2\n5;34;4\n",
		"| | **1** | `2` |\n|-|-|-|\n| 5 | 34 | 4 |\n", "h 1 2\n5 34 4\n",
	} {
		r, err := OpenGrid("t.csv", strings.NewReader(text))
		require.NoError(t, err, text)
		assert.Equal(t, []string{"1", "2"}, r.Header[len(r.Header)-2:], text)
	}
	_, err := OpenGrid("t.csv", strings.NewReader("a\nb\n"))
	assert.ErrorContains(t, err, "no grid")
}

func TestOnlyALastTotalIsKeptBack(t *testing.T) {
	for text, want := range map[string]int{"1,2\nTotal,2\n\n": 1, "1,2\n合计：,2": 1, "Total,2\n1,2": 2, "sum,1\nsum,2": 2} {
		rows, _, err := readAll(strings.NewReader("n,printed\n" + text))
		require.NoError(t, err)
		assert.Len(t, rows, want, text)
	}
}
