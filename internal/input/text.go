package input

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewTextReader turns text with a byte-order mark, UTF-16 included, into plain
// UTF-8. Anything else passes as it is, for [CheckText] to judge.
func NewTextReader(source io.Reader) io.Reader {
	return transform.NewReader(source, unicode.BOMOverride(transform.Nop))
}

// Decode is [NewTextReader] for a whole file.
func Decode(data []byte) ([]byte, error) { return io.ReadAll(NewTextReader(bytes.NewReader(data))) }

// CheckText refuses a line that is not UTF-8. Guessing its encoding could garble it.
func CheckText(line string) error {
	switch {
	case strings.HasPrefix(line, "PK\x03\x04"):
		return errors.New("this is a zip archive or a spreadsheet's own format; save it as text, such as CSV, in UTF-8")
	case strings.Contains(line, "\x00"):
		return errors.New("this is binary data, or UTF-16 without a byte-order mark; save it as UTF-8")
	case !utf8.ValidString(line):
		return errors.New("the text is in a legacy encoding, such as Windows-1252 or GBK; save it as UTF-8")
	}
	return nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Lines decodes a whole file, and splits it at line ends of any kind.
func Lines(file string, data []byte) ([]string, error) {
	decoded, err := Decode(data)
	if err != nil {
		return nil, FileError(file, err)
	}
	lines := strings.Split(lineEnds.Replace(string(decoded)), "\n")
	for i, line := range lines {
		if err := CheckText(line); err != nil {
			return nil, &Error{Pos: Pos{File: file, Line: i + 1}, Err: err}
		}
	}
	return lines, nil
}
