package article

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/words"
)

// textOfPDF keeps the order in which the text was set, which keeps a table's rows and a page's columns whole.
func textOfPDF(data []byte, limits input.Limits) ([]byte, error) {
	ctx, stop := context.WithTimeout(context.Background(), time.Minute)
	defer stop()
	var complaints strings.Builder
	command := exec.CommandContext(ctx, "pdftotext", "-raw", "-enc", "UTF-8", "-", "-")
	command.Stdin, command.Stderr = bytes.NewReader(data), &complaints
	out, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("a PDF is read with pdftotext, which comes with Poppler: %w", err)
	}
	text, err := io.ReadAll(io.LimitReader(out, limits.FileSize+1))
	if int64(len(text)) > limits.FileSize {
		stop()
		_ = command.Wait() // it was stopped
		return nil, fmt.Errorf("as text, %w", limits.TooLarge())
	}
	if err = errors.Join(err, command.Wait()); err != nil {
		return nil, fmt.Errorf("pdftotext cannot read it (%v): %s", err, words.Shorten(complaints.String(), 200))
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, errors.New("the PDF has no text, as when its pages are scanned; run it through OCR first")
	}
	return bytes.ReplaceAll(text, []byte{0}, nil), nil
}

var (
	itemPattern     = lazy.Regexp(`^(?:[-*•·] |\(?\d{1,2}[.)] |\d{1,2}、|\[\d+\] )`)
	headingPattern  = lazy.Regexp(`^(?:\d{1,2}(?:\.\d{1,2})*\.? +[\p{Lu}\p{Han}][^\d.。，,]{0,60}|#+ .*)$`)
	pagePattern     = lazy.Regexp(`^[-–— ]*\d{1,4}(?: ?/ ?\d{1,4})?[-–— ]*$`)
	gapPattern      = lazy.Regexp(`\s*[\t|]\s*| {2,}`)
	lastCellPattern = lazy.Regexp(`(?:^| )((?:1 in )?(?:[-$]|− ?)?\d[\d.,/]*\d?%?(?: ?: ?1| to 1)?)$`)
)

// plainText adds lines, in which a form feed starts a page.
func (b *builder) plainText(lines []string) {
	dropPageNumbers(lines)
	width, isCode := usualWidth(lines), false
	for i := 0; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		if strings.HasPrefix(line, "```") {
			isCode = !isCode
			b.begin(map[bool]Kind{true: Code, false: Paragraph}[isCode])
			continue
		} else if isCode {
			b.write(lines[i]+"\n", i+1)
			continue
		}
		if taken := b.textTable(lines[i:], i+1); taken > 0 {
			i += taken - 1
			continue
		}
		isHeading := headingPattern().MatchString(line) || referencesPattern().MatchString(line)
		if isHeading {
			b.begin(Heading)
		} else if itemPattern().MatchString(line) {
			b.begin(Paragraph)
		}
		// A line that stops short ends its paragraph.
		b.write(line+"\n", i+1)
		if isHeading || 3*words.Cells.StringWidth(line) < 2*width && !goesOn(lines[i+1:], line) {
			b.begin(Paragraph)
		}
	}
}

// goesOn reports whether the next line, by its small first letter, carries on the sentence of this one.
func goesOn(following []string, line string) bool {
	return line != "" && len(following) > 0 && following[0] != "" && 'a' <= following[0][0] && following[0][0] <= 'z'
}

// usualWidth is that of a full line. Text that is not wrapped has a paragraph to each line, and then no line is full.
func usualWidth(lines []string) (width int) {
	for _, line := range lines {
		width = max(width, words.Cells.StringWidth(line))
	}
	const widestWrapped = 140
	if width > widestWrapped {
		return 2 * width
	}
	return width
}

func dropPageNumbers(lines []string) {
	for i, line := range lines {
		if !strings.HasPrefix(line, "\f") {
			continue
		}
		for _, near := range []int{max(i-1, 0), i} {
			if pagePattern().MatchString(strings.TrimSpace(lines[near])) {
				lines[near] = ""
			}
		}
	}
}

// cellsOf splits a line at tabs, bars or wide gaps, or else before each of the numbers that end it.
func cellsOf(line string) (cells []string) {
	line = strings.Trim(line, " |\f")
	if len(line) > longestCell {
		return nil
	} else if gapPattern().MatchString(line) {
		return gapPattern().Split(line, -1)
	}
	for match := lastCellPattern().FindStringSubmatch(line); match != nil; match = lastCellPattern().FindStringSubmatch(line) {
		cells, line = slices.Insert(cells, 0, match[1]), line[:len(line)-len(match[0])]
	}
	if line != "" {
		cells = slices.Insert(cells, 0, line)
	}
	return cells
}

// textTable adds the table that starts at the first of the lines, and returns how many lines it has; 0 if there is none.
// That takes a header, and two rows or more that each have as many cells and end in a number.
func (b *builder) textTable(lines []string, number int) (taken int) {
	header := cellsOf(lines[0])
	if len(header) == 1 {
		header = strings.Fields(header[0])
	}
	// A row of figures is no header, though a row of whole numbers may be one.
	if len(header) < 2 || slices.ContainsFunc(header[1:], func(cell string) bool {
		return lastCellPattern().MatchString(cell) && strings.ContainsAny(cell, ".,/%")
	}) {
		return 0
	}
	rows, numbers := [][]string{header}, []int{number}
	for taken = 1; taken < len(lines); taken++ {
		if taken == 1 && lines[1] != "" && strings.Trim(lines[1], "-=+|: \t") == "" {
			continue
		}
		cells := cellsOf(lines[taken])
		if len(cells) != len(header) || !strings.ContainsAny(cells[len(cells)-1], "0123456789") {
			break
		}
		rows, numbers = append(rows, cells), append(numbers, number+taken)
	}
	if len(rows) < 3 {
		return 0
	}
	b.beginTable()
	for i, row := range rows {
		b.beginRow()
		for _, cell := range row {
			b.beginCell(1, 1)
			b.write(cell, numbers[i])
		}
	}
	b.endTable()
	return taken
}
