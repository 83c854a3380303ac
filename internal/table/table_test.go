package table

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func readAll(source io.Reader) (rows [][]string, lines []int, err error) {
	r, err := Open("t.csv", source, func(column string) bool { return column == "n" || column == "printed" }, "n")
	for err == nil {
		var row Row
		if row, err = r.Next(); err == nil {
			cells := slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return cell == "" })
			rows, lines = append(rows, cells), append(lines, row.Pos.Line)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return rows, lines, err
}

func TestEveryWayOfSavingReadsAlike(t *testing.T) {
	const clean = "n,printed\n1,0.5\n2,0.25\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for _, text := range []string{
		clean, wide, "\ufeff" + clean, strings.TrimSpace(clean), clean + ",\n\n",
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), strings.ReplaceAll(clean, "\n", ",\n"),
		strings.ReplaceAll(clean, ",", ";"), strings.ReplaceAll(clean, ",", "\t"), strings.ReplaceAll(clean, ",", " , "), strings.ReplaceAll(clean, ",", "   "),
		"What was printed,\n\n" + clean, "printed figures\n" + clean, "sep=,\n" + clean, "# " + clean, "```csv\n" + clean + "```\n",
		"\"n\",\"printed\"\n\"1\", \"0.5\"\n# a remark\n\"2\",\"0.25\" \n",
		"| n | printed |\n|---|:-:|\n| 1 | 0.5 |\n| 2 | 0.25 |\n",
		"\ufeffn,printed\n1,0.5\n\ufeffn,printed\n2,0.25\n",
	} {
		rows, _, err := readAll(iotest.OneByteReader(strings.NewReader(text)))
		require.NoError(t, err, "%q", text)
		assert.Equal(t, [][]string{{"1", "0.5"}, {"2", "0.25"}}, rows, "%q", text)
	}
}

func TestQuotesAndLineNumbers(t *testing.T) {
	rows, lines, err := readAll(strings.NewReader("title\nn,printed\n\n1,\"two\n\nlines, \"\"quoted\"\"\"\ncount(\"A\"),5\" tall\n#N/A,-\n"))
	require.NoError(t, err)
	assert.Equal(t, [][]string{{"1", "two\n\nlines, \"quoted\""}, {`count("A")`, `5" tall`}, {"#N/A", "-"}}, rows)
	assert.Equal(t, []int{4, 7, 8}, lines)
}

func TestALoneColumnKeepsItsCommas(t *testing.T) {
	rows, _, err := readAll(strings.NewReader("printed\n0,5\n1 in 3\n"))
	require.NoError(t, err)
	assert.Equal(t, [][]string{{"0,5"}, {"1 in 3"}}, rows)
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "t.csv: the table is empty",
		" \n\n":                          "t.csv: the table is empty",
		"1,2\n3,4\n":                     "t.csv:1: the table has no header",
		"n,printed\n1,5,36\n":            "t.csv:2: the row has 3 cells, but the header has 2",
		"n,printed,\n1,5,36\n":           "t.csv:2: the row has 3 cells",
		"n,printed\n1,\"5\n2,6\n":        "t.csv:2: a quote is opened here and never closed",
		"n,printed\n1,\"5\"6\n":          "t.csv:2: a quoted cell must end",
		"n,printed\n1,2\n3,caf\xe9\n":    "t.csv:3: the text is in a legacy encoding",
		"n\x00,\x00":                     "t.csv:1: this is binary data",
		"PK\x03\x04":                     "t.csv:1: this is a zip archive",
		"n\n" + strings.Repeat("1", 2e6): "t.csv:2: the row is past the fixed limit",
	} {
		_, _, err := readAll(strings.NewReader(text))
		assert.ErrorContains(t, err, want)
	}
}

func TestAFailedReadIsNotTheEnd(t *testing.T) {
	_, _, err := readAll(io.MultiReader(strings.NewReader("n\n1\n"), iotest.ErrReader(errors.New("unplugged"))))
	assert.ErrorContains(t, err, "unplugged")
}

func TestPlainNumber(t *testing.T) {
	for cell, want := range map[string][2]string{
		"1,234": {"1234", "1.234"}, "1.234": {"1.234", "1234"}, "0,77": {"0.77", "0.77"}, "1.234.567": {"1234567", "1234567"},
		"1.234,5": {"1234.5", "1234.5"}, "1\u00a0000": {"1000", "1000"}, "−４": {"-4", "-4"}, "1,5E+03": {"1.5E+03", "1.5E+03"},
		"10⁶": {"10⁶", "10⁶"}, "go 25": {"go 25", "go 25"}, "− 3": {"-3", "-3"}, "3 – 5": {"3 – 5", "3 – 5"},
	} {
		assert.Equal(t, want, [2]string{PlainNumber(cell, false), PlainNumber(cell, true)}, cell)
	}
}
