// Package terminal lays out text, tables and commands for a terminal.
package terminal

import (
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/bothways-go/bothways/internal/words"
)

// columns is the width that text reports keep to.
const columns = 80

// A Writer writes text. Everything that it is given passes through
// [words.Printable].
type Writer struct {
	Out   io.Writer
	Color bool
}

// For returns a writer that uses colour if stdout is a terminal that wants it.
func For(out io.Writer) Writer {
	color := term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return Writer{Out: out, Color: color}
}

// A Style is an ANSI graphic rendition.
type Style string

// The styles.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
)

func (t Writer) styled(s Style, text string) string {
	if !t.Color || s == Plain {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// Blank writes an empty line.
func (t Writer) Blank() { fmt.Fprintln(t.Out) }

// Paragraph writes text, wrapped, after a lead on its first line and under it on the rest.
func (t Writer) Paragraph(s Style, lead, text string) {
	for _, line := range wrap(words.Printable(text), columns-words.Cells.StringWidth(lead)) {
		fmt.Fprintln(t.Out, lead+t.styled(s, line))
		lead = strings.Repeat(" ", words.Cells.StringWidth(lead))
	}
}

// wrap breaks text at spaces, and within a word only when that is longer than a line.
func wrap(text string, width int) (lines []string) {
	line := ""
	for word := range strings.FieldsSeq(text) {
		if line != "" && words.Cells.StringWidth(line)+1+words.Cells.StringWidth(word) <= width {
			line += " " + word
			continue
		}
		if line != "" {
			lines = append(lines, line)
		}
		pieces := strings.Split(words.Cells.Wrap(word, width), "\n")
		lines, line = append(lines, pieces[:len(pieces)-1]...), pieces[len(pieces)-1]
	}
	return append(lines, line)
}

// A Cell is one entry of a table.
type Cell struct {
	Text  string
	Style Style
}

// Cells returns a row in one style.
func Cells(s Style, texts ...string) (row []Cell) {
	for _, text := range texts {
		row = append(row, Cell{text, s})
	}
	return row
}

// These stand before a table's first column, and after each.
const indent, gap = "  ", "  "

// Table writes aligned rows, with some columns flush right. Where they are too wide, the widest
// columns wrap. It goes through the rows twice, and keeps none.
func (t Writer) Table(rows iter.Seq[[]Cell], flushRight ...int) {
	widths := columnWidths(rows)
	for row := range rows {
		// A name that is too long for its column stays whole, on a line of its own.
		if name := words.Printable(row[0].Text); longestWord(name) > widths[0] && len(row) > 1 {
			t.Paragraph(row[0].Style, indent, name)
			row = append([]Cell{{}}, row[1:]...)
		}
		wrapped, height := make([][]string, len(row)), 0
		for i, c := range row {
			wrapped[i] = wrap(words.Printable(c.Text), max(widths[i], 2))
			height = max(height, len(wrapped[i]))
		}
		for at := range height {
			line := indent
			for i, c := range row {
				text := ""
				if at < len(wrapped[i]) && wrapped[i][at] != "" {
					text = wrapped[i][at]
					if slices.Contains(flushRight, i) {
						text = words.Cells.FillLeft(text, widths[i])
					}
					line += t.styled(c.Style, text)
				}
				line += strings.Repeat(" ", max(0, widths[i]-words.Cells.StringWidth(text))) + gap
			}
			fmt.Fprintln(t.Out, strings.TrimRight(line, " "))
		}
	}
}

// columnWidths fits columns into a line. It breaks text at spaces if that is
// enough, next narrows the first column, and only then breaks words.
func columnWidths(rows iter.Seq[[]Cell]) (widths []int) {
	const narrowestNames = 12
	var whole []int
	for row := range rows {
		if widths == nil {
			widths, whole = make([]int, len(row)), make([]int, len(row))
		}
		for i, c := range row {
			text := words.Printable(c.Text)
			widths[i], whole[i] = min(columns, max(widths[i], words.Cells.StringWidth(text))), max(whole[i], longestWord(text))
		}
	}
	room := columns - len(indent) - len(gap)*(len(widths)-1)
	// A word to a line is no easier to read than a broken one.
	for i := range whole {
		whole[i] = max(whole[i], narrowestNames)
	}
	for _, least := range [][]int{whole, append([]int{narrowestNames}, whole[1:]...), make([]int, len(widths))} {
		for {
			widest, total := -1, 0
			for i, width := range widths {
				total += width
				if width > least[i] && (widest < 0 || width > widths[widest]) {
					widest = i
				}
			}
			if total <= room || widest < 0 {
				break
			}
			widths[widest]--
		}
	}
	return widths
}

func longestWord(text string) (longest int) {
	for word := range strings.FieldsSeq(text) {
		longest = max(longest, words.Cells.StringWidth(word))
	}
	return longest
}
