package table

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/bothways-go/bothways/internal/input"
)

// longestRow keeps memory small when a file has no line ends, or a quote that is never closed.
const longestRow = 1 << 20

var errLongRow = fmt.Errorf("the row is past the fixed limit of %d bytes", longestRow)

type line struct {
	number int
	text   string
}

// A lineReader cuts a stream into lines, and lines into cells.
type lineReader struct {
	file    string
	scanner *bufio.Scanner
	read    int
	ahead   []line
	// err ends the stream once the lines ahead are used up. It is told once.
	err    error
	cells  []string
	quoted *bufio.Reader
	// isFramed says that each row starts with a bar, as in Markdown, so that a line without any is prose.
	isFramed bool
}

func newLineReader(file string, source io.Reader) *lineReader {
	scanner := bufio.NewScanner(input.NewTextReader(source))
	scanner.Buffer(make([]byte, 64<<10), longestRow)
	scanner.Split(scanLines)
	return &lineReader{file: file, scanner: scanner, quoted: bufio.NewReader(nil)}
}

// scanLines also ends a line at a lone carriage return, as old Macs do.
func scanLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end >= 0 && data[end] == '\r' && end+1 < len(data) && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (r *lineReader) at(number int) input.Pos { return input.Pos{File: r.file, Line: number} }

func (r *lineReader) scan() (line, bool) {
	if r.err != nil {
		return line{}, false
	}
	r.read++
	switch more, err := r.scanner.Scan(), r.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		r.err = r.at(r.read).Locate(errLongRow)
	case err != nil:
		r.err = input.FileError(r.file, err)
	case !more:
		r.err = io.EOF
	default:
		text := r.scanner.Text()
		if err := input.CheckText(text); err != nil {
			r.err = r.at(r.read).Locate(err)
		}
		// A file joined to the end of another brings its byte-order mark along.
		return line{r.read, strings.TrimPrefix(text, "\ufeff")}, r.err == nil
	}
	return line{}, false
}

// peek returns the first lines that have text in them, and what ended the stream if there are fewer.
func (r *lineReader) peek(count int) (lines []line, err error) {
	for len(lines) < count {
		next, ok := r.scan()
		if !ok {
			return lines, r.err
		}
		if strings.TrimSpace(next.text) != "" {
			lines = append(lines, next)
		}
		if len(lines) > 0 && len(r.ahead) < longestRow {
			r.ahead = append(r.ahead, next)
		}
	}
	return lines, nil
}

func (r *lineReader) skipThrough(number int) {
	for len(r.ahead) > 0 && r.ahead[0].number <= number {
		r.ahead = r.ahead[1:]
	}
}

func (r *lineReader) next() (next line, err error) {
	if len(r.ahead) > 0 {
		next, r.ahead = r.ahead[0], r.ahead[1:]
		return next, nil
	}
	next, ok := r.scan()
	if !ok {
		err, r.err = r.err, io.EOF
	}
	return next, err
}

// record returns the cells of the next line, and of as many more as a quoted cell takes.
func (r *lineReader) record(separator rune) (number int, cells []string, err error) {
	first, err := r.next()
	if err != nil || isRemark(strings.TrimSpace(first.text)) || r.isFramed && !strings.Contains(first.text, "|") {
		return first.number, nil, err
	}
	cells, err = r.split(first.text, separator)
	if quotes := strings.Count(first.text, `"`); err != nil && quotes%2 == 1 {
		whole := []byte(first.text)
		for quotes%2 == 1 {
			more, err := r.next()
			if errors.Is(err, io.EOF) || len(whole) > longestRow {
				r.ahead, r.err = nil, io.EOF
				return first.number, nil, r.at(first.number).Errorf("a quote is opened here and never closed")
			} else if err != nil {
				return first.number, nil, err
			}
			whole, quotes = append(append(whole, '\n'), more.text...), quotes+strings.Count(more.text, `"`)
		}
		cells, err = r.split(string(whole), separator)
	}
	if err != nil {
		err = r.at(first.number).Errorf("a quoted cell must end at its closing quote, and a quote within it must be doubled")
	}
	return first.number, cells, err
}

// isRemark is true of a comment and of a Markdown fence, but not of a spreadsheet's #N/A.
func isRemark(text string) bool {
	return text == "#" || strings.HasPrefix(text, "# ") || strings.HasPrefix(text, "##") || strings.HasPrefix(text, "```")
}

// split returns cells that are good until the next call.
func (r *lineReader) split(text string, separator rune) (cells []string, err error) {
	if separator == ' ' {
		text = strings.Join(strings.Fields(text), " ")
	}
	r.cells = r.cells[:0]
	if !strings.Contains(text, `"`) {
		for cell := range strings.SplitSeq(text, string(separator)) {
			r.cells = append(r.cells, cell)
		}
	} else {
		r.cells, err = r.splitQuoted(text, separator, false)
	}
	if errors.Is(err, csv.ErrBareQuote) {
		// A quote within a cell, as in count("A"), is only text.
		r.cells, err = r.splitQuoted(text, separator, true)
	}
	for i, cell := range r.cells {
		r.cells[i] = strings.TrimSpace(cell)
		if separator == '|' {
			r.cells[i] = withoutEmphasis(r.cells[i])
		}
	}
	return r.cells, err
}

// withoutEmphasis takes Markdown's bold, italics and code from around a whole cell.
func withoutEmphasis(cell string) string {
	for _, mark := range []string{"**", "__", "*", "_", "`"} {
		inner, starts := strings.CutPrefix(cell, mark)
		inner, ends := strings.CutSuffix(inner, mark)
		if starts && ends && inner != "" && !strings.Contains(inner, mark) {
			return withoutEmphasis(strings.TrimSpace(inner))
		}
	}
	return cell
}

func (r *lineReader) splitQuoted(text string, separator rune, lazily bool) ([]string, error) {
	r.quoted.Reset(strings.NewReader(strings.TrimRight(text, " ")))
	reader := csv.NewReader(r.quoted)
	// Trimming would swallow the tab after an empty cell.
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, lazily, separator != '\t'
	return reader.Read()
}
