package samples

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/words"
)

// Read parses a file that must hold at least one result.
func Read(path string, limits input.Limits) (*File, error) {
	data, err := input.ReadFile(input.Disk, path, limits)
	if err != nil {
		return nil, err
	}
	return ParseResults(path, data)
}

// ParseResults is [Parse] for data that must hold at least one result.
func ParseResults(name string, data []byte) (*File, error) {
	file, err := Parse(name, data)
	if err != nil || len(file.Results) > 0 {
		return file, err
	}
	if len(data) == 0 {
		return nil, input.Pos{File: name}.Errorf("the file is empty")
	}
	// Only here is the encoding judged, as a benchmark may log any bytes.
	if _, err := input.Lines(name, data); err != nil {
		return nil, err
	}
	return nil, input.Pos{File: name}.Errorf("the file has no benchmark results; it should hold the output of go test -bench")
}

// Parse reads the output of "go test -bench", plain or -json, also from within a log.
// A damaged result or a failed run is an error; having no results is not.
func Parse(name string, data []byte) (*File, error) {
	text, err := input.Decode(data)
	if err != nil {
		return nil, input.FileError(name, err)
	}
	streams, err := split(name, string(text))
	if err != nil {
		return nil, err
	}
	file := &File{Name: name}
	var records []record
	for _, s := range streams {
		lines, err := file.mend(s.lines)
		if err != nil {
			return nil, err
		}
		file.Unfinished = file.Unfinished || endsWithinRun(lines)
		file.HasEnds = file.HasEnds || slices.ContainsFunc(lines, func(l line) bool { return passed().MatchString(l.text) })
		records = append(records, annotate(s.job, lines)...)
	}
	var clean strings.Builder
	for _, r := range records {
		clean.WriteString(r.text + "\n")
	}
	reader := benchfmt.NewReader(strings.NewReader(clean.String()), name)
	for reader.Scan() {
		_, number := reader.Result().Pos()
		source := records[number-1]
		switch parsed := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			err = fmt.Errorf("malformed line: %s", parsed.Msg)
		case *benchfmt.UnitMetadata:
			err = checkDeclaration(parsed)
		case *benchfmt.Result:
			err = file.add(parsed, source)
		}
		if err != nil {
			return nil, &input.Error{Pos: input.Pos{File: name, Line: source.number}, Err: err}
		}
	}
	file.Units = Units(reader.Units())
	return file, reader.Err()
}

// endsWithinRun reports whether no PASS or ok line follows the last header of go test.
func endsWithinRun(lines []line) bool {
	for _, l := range slices.Backward(lines) {
		if passed().MatchString(l.text) {
			return false
		}
		if strings.HasPrefix(l.text, "goos:") {
			return true
		}
	}
	return false
}

func (f *File) add(parsed *benchfmt.Result, source record) error {
	result := Result{ID: ID{source.pkg, parsed.Name.String()}, Iterations: parsed.Iters, Config: source.config, Text: source.text, Line: source.number}
	if result.Iterations < 1 {
		return fmt.Errorf("malformed line: %d iterations", result.Iterations)
	}
	for _, value := range parsed.Values {
		// benchfmt leaves a zero in the unit that it was written in.
		amount, unit := benchunit.Tidy(value.Value, value.Unit)
		finite := !math.IsNaN(amount) && !math.IsInf(amount, 0)
		_, repeated := result.Amount(unit)
		switch {
		case repeated:
			return fmt.Errorf("malformed line: the unit %s comes twice", words.Quote(unit))
		case (unit == Seconds || unit == "B/op" || unit == "allocs/op") && (!finite || amount < 0):
			return fmt.Errorf("malformed line: %s cannot be %g", unit, amount)
		case finite:
			result.Values = append(result.Values, Value{unit, amount})
		default:
			f.Notes = lists.AppendNew(f.Notes, fmt.Sprintf("In %s, %s reports %g %s, which is left out.", f.Name, result.Name, amount, unit))
		}
	}
	f.Results = append(f.Results, result)
	f.Machines = lists.AppendNew(f.Machines, source.machine)
	return nil
}
