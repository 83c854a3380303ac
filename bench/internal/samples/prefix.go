package samples

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/internal/lazy"
)

// prefixes match what a log puts before each line: a clock, a job's name, a stream.
// No list of CI systems could be complete, so they are learnt from the file.
type prefixes struct {
	patterns []*regexp.Regexp
	// hasClock is false if each result has the very prefix of a header, whose numbers then name its job.
	hasClock bool
}

const (
	dateWordPattern = `\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|AM|PM)\b`
	// varyingPattern is a number, a time, or a word of a date.
	varyingPattern = `(?:\d(?:[\d:.,/TZhms+-]*[\dZhms])?|` + dateWordPattern + `)`
	mostPrefixes   = 64
	longestPrefix  = 300
)

var (
	varying      = lazy.Regexp(varyingPattern)
	beforeHeader = lazy.Regexp(`^(.*?)(?:(?:goos|goarch|pkg): \S+\s*$|PASS\s*$|ok\s+\S+\s+[\d.]+s\b|\{"(?:Time|Action)":)`)
	beforeResult = lazy.Regexp(`^(.*?)(?:` + namePattern + `(?: *\t| +\d+ +\d)|\{"(?:Time|Action)":)`)
	timeOfDay    = lazy.Regexp(`\d:\d\d`)
	// A date or a time is no part of a job's name. Without one, a number on its own may be the clock.
	dateOrTime = lazy.Regexp(`[\d/T-]*\d:\d\d[\d:.,Z+-]*|\d+[/-]\d+[/-]\d+|\[\d+\]|(?:\d+ )?` + dateWordPattern + `(?: +\d+ )?`)
	loneNumber = lazy.Regexp(`(?:^|[\s\[(+|=])` + varyingPattern)
)

// findPrefixes takes for a prefix what comes before both a result and a line that go
// test itself prints. Before results alone, it may be a benchmark's unfinished log line.
func findPrefixes(lines []string) (found prefixes) {
	headers, results := map[string]bool{}, map[string]bool{}
	headed, resulted := map[string]bool{}, map[string]bool{} // the prefixes themselves
	for _, text := range lines {
		text = text[:min(len(text), 2*longestPrefix)]
		if strings.HasPrefix(text, "Benchmark") {
			continue
		}
		if match := beforeHeader().FindStringSubmatch(text); match != nil {
			headers[prefixPattern(match[1])], headed[match[1]] = true, true
		}
		if match := beforeResult().FindStringSubmatch(text); match != nil {
			results[prefixPattern(match[1])], resulted[match[1]] = true, true
		}
	}
	for _, pattern := range slices.Sorted(maps.Keys(results)) {
		if pattern != "" && (headers[pattern] || len(headers) == 0) && len(found.patterns) < mostPrefixes {
			found.patterns = append(found.patterns, regexp.MustCompile("^"+pattern))
		}
	}
	for prefix := range resulted {
		found.hasClock = found.hasClock || !headed[prefix] && (headers[prefixPattern(prefix)] || len(headers) == 0)
	}
	return found
}

// prefixPattern matches a prefix at any time and with any padding. It is empty for an indent or a comment's mark.
func prefixPattern(prefix string) string {
	if strings.Trim(prefix, "#/ \t") == "" {
		return ""
	}
	pieces := varying().Split(strings.ToValidUTF8(prefix, "\ufffd"), -1)
	for i, piece := range pieces {
		pieces[i] = `\s*` + strings.Join(strings.Fields(regexp.QuoteMeta(piece)), `\s*`)
	}
	return strings.Join(pieces, `\s*`+varyingPattern)
}

// cut parts a line from its prefix, of which it returns what is not a clock.
func (p prefixes) cut(text string) (job, rest string) {
	prefix := ""
	for _, pattern := range p.patterns {
		if found := pattern.FindString(text); len(found) > len(prefix) {
			prefix = found
		}
	}
	if prefix == "" {
		return "", text
	}
	switch {
	case timeOfDay().MatchString(prefix):
		job = strings.Trim(dateOrTime().ReplaceAllString(prefix, " "), " \t[]()|:,>")
	case p.hasClock:
		job = strings.Trim(loneNumber().ReplaceAllString(prefix, " "), " \t[]()|:,>")
	default:
		job = strings.Trim(prefix, " \t|:,>")
	}
	return strings.Join(strings.Fields(job), " "), strings.TrimLeft(text[len(prefix):], " \t")
}
