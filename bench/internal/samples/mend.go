package samples

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/words"
)

const (
	namePattern    = `Benchmark(?:[^\s\p{Ll}]\S*)?`
	valuePattern   = `(?:[-+]?[\d.]+(?:e[-+]?\d+)?|NaN|[-+]Inf) \S+`
	figuresPattern = `\d+\t *` + valuePattern + `(?:\t *` + valuePattern + `)*\s*$`
	// resultPattern is a result as the benchmark format defines it, with any name and any spaces.
	resultPattern = `Benchmark\S*\s+\d+(?:\s+` + valuePattern + `)+\s*$`
)

var (
	failure = lazy.Regexp(`^FAIL(\s*$|\t| +\S+ +(?:[\d.]+s\b|\[))|--- FAIL`)
	// A crash is only a log line if the run goes on after it, as after a recovered panic.
	crash   = lazy.Regexp(`^(Benchmark\S* *\t)?(panic: |fatal error: |exit status \d+$|signal: \w+|\*\*\* Test killed)`)
	passed  = lazy.Regexp(`^(?:PASS\s*$|ok\s+(\S+)\s+(?:[\d.]+s\b|\(cached\)))`)
	setting = lazy.Regexp(`^(\p{Ll}[^\s\p{Lu}:]*):(?:\s+(.*?))?\s*$`)
	unit    = lazy.Regexp(`^Unit\s+\S+\s+\S*=`)
	named   = lazy.Regexp(`^(` + namePattern + `)(\s.*)?$`)
	counted = lazy.Regexp(`^\s+\d+\s+[-+.\dNI]\S*\s+\S`)
	whole   = lazy.Regexp(`^` + resultPattern)
	quoted  = lazy.Regexp(resultPattern)
	// Log output can come before the name, or between the name and the figures.
	glued   = lazy.Regexp(namePattern + ` *\t *` + figuresPattern)
	figures = lazy.Regexp(figuresPattern)
	orphan  = lazy.Regexp(`^` + figuresPattern)
	// attempt tells a damaged result from a sentence that starts with a benchmark's name.
	attempt = lazy.Regexp(`^\S*-\d+\s|^\S*[^\s:]\s+(\d+(\s|$)|.*(\t|/op))|^\S*[^\s:]\t|^\S*/\S*: *\t`)
)

// A mender picks out the lines of a stream that have a meaning, and joins each result
// that log output has cut in two. It refuses a failed run, which benchfmt would pass over.
type mender struct {
	file    *File
	kept    []line
	waiting line // a name whose figures are still to come
	running bool // a run has given a result, and has not yet passed
	crashed line // the first sign of a crash since the last result
}

func (f *File) mend(lines []line) ([]line, error) {
	m := mender{file: f}
	for _, l := range lines {
		if err := m.read(l); err != nil {
			return nil, err
		}
	}
	return m.kept, m.unfinished()
}

func (m *mender) read(l line) error {
	text := strings.TrimLeft(l.text, " \t")
	if strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//") {
		return nil
	}
	if failure().MatchString(l.text) {
		m.crashed = cmp.Or(m.crashed, l)
		return m.unfinished()
	}
	if crash().MatchString(l.text) {
		m.crashed = cmp.Or(m.crashed, l)
	}
	name := named().FindStringSubmatch(text)
	if name == nil && glued().MatchString(text) {
		text = glued().FindString(text)
		name = named().FindStringSubmatch(text)
	}
	// A name that ends in a colon is more often a log line's label, so it needs better figures.
	isResult := name != nil && counted().MatchString(name[2]) && (!strings.HasSuffix(name[1], ":") || strings.Contains(name[2], "/op")) ||
		whole().MatchString(text)
	at, isWaiting, tooLong := input.Pos{File: m.file.Name, Line: l.number}, m.waiting.text != "", len(text) >= bufio.MaxScanTokenSize/2
	switch {
	case isResult && tooLong:
		return at.Errorf("the line is too long to be a result")
	case isWaiting && (isResult || name != nil && strings.Contains(name[2], "\t")):
		return m.unfinished()
	case isResult, !isWaiting && passed().MatchString(text):
		m.kept, m.crashed = append(m.kept, line{text, l.number}), line{}
		m.running = isResult
	case strings.HasPrefix(text, "goos:") && (isWaiting || m.running && m.crashed.text != ""):
		return m.unfinished() // another run begins
	case unit().MatchString(text) && !tooLong:
		m.kept = append(m.kept, line{text, l.number})
	case isWaiting: // all else is the benchmark's own output
	case name != nil && name[2] != "" && attempt().MatchString(text):
		m.waiting = line{name[1], l.number}
	case orphan().MatchString(text):
		return at.Errorf("these figures have no benchmark's name before them")
	case quoted().MatchString(text):
		m.file.Notes = append(m.file.Notes, fmt.Sprintf("%s is left out, as other text comes before its result: %s.", at, words.Quote(text)))
	case setting().MatchString(text) && m.crashed.number != l.number:
		m.kept = append(m.kept, line{text, l.number})
	}
	switch {
	case m.waiting.text == "":
	case strings.Contains(text, "--- SKIP"):
		m.waiting = line{}
	case figures().MatchString(text):
		m.kept = append(m.kept, line{m.waiting.text + "\t" + figures().FindString(text), m.waiting.number})
		m.waiting, m.crashed, m.running = line{}, line{}, true
	}
	return nil
}

// unfinished returns the error for a run that ends here, if any.
func (m *mender) unfinished() error {
	switch {
	case m.crashed.text != "":
		return input.Pos{File: m.file.Name, Line: m.crashed.number}.Errorf("the run failed: %s", words.Quote(m.crashed.text))
	case m.waiting.text != "":
		return input.Pos{File: m.file.Name, Line: m.waiting.number}.Errorf("%s has no readable result; the line is damaged or the run was cut short", words.Quote(m.waiting.text))
	}
	return nil
}
