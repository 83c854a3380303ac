package input

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/bothways-go/bothways/internal/lazy"
)

// The keys whose values are pasted from elsewhere, and so may hold what YAML takes for syntax.
const pastedKeys = `(?i:printed|ask|note|title|source|quote)`

var (
	blockEntry = lazy.Regexp(`^( *(?:- +)?)(` + pastedKeys + `) *: +(\S.*?)(?:\s+#.*)?\s*$`)
	// Within braces, a value is taken to run up to the next key or the closing brace.
	flowEntry   = lazy.Regexp(`([{,] *)(` + pastedKeys + `) *: +([^\s"'].*?) *(?:, *(?:"(?:[^"\\]|\\.)*"|'[^']*'|[\pL_][\pL\pN_ -]*) *:(?: |$)|\} *(?:[,\]#]|$))`)
	blockHeader = lazy.Regexp(`^[|>][-+]?$`)
)

// mayBeCut reports whether an entry of a mapping looks like what is left of a value without quotes:
// the 234 of {printed: 1,234}, the empty text of ">5", or the list [0,51, 0,47].
func mayBeCut(mapping, key, value *yaml.Node) bool {
	if value.Kind == yaml.SequenceNode {
		return value.Style&yaml.FlowStyle != 0 && strings.EqualFold(key.Value, "printed")
	}
	return value.Kind == yaml.ScalarNode && value.Value == "" &&
		(value.Style&yaml.FoldedStyle != 0 || value.Style == 0 && key.Style == 0 && mapping.Style&yaml.FlowStyle != 0)
}

// quoteTrippingValues finds values, on the lines in doubt, that YAML would refuse or misread for want of
// quotes. It returns an error for each that shows it quoted, and puts the quotes
// in, so that the rest of the file can be checked too.
func (p *parser) quoteTrippingValues(lines []string, isInDoubt func(number int) bool) (errs []error) {
	textIndent := -1 // lines indented further go on with a value
	for i, line := range lines {
		if indent := len(line) - len(strings.TrimLeft(line, " ")); textIndent >= 0 && (indent > textIndent || indent == len(line)) {
			continue
		}
		quote := func(match []int) {
			key, value := line[match[4]:match[5]], line[match[6]:match[7]]
			quoted := "'" + strings.ReplaceAll(value, "'", "''") + "'"
			errs = append(errs, p.at(i+1).Errorf("YAML misreads this value without quotes; write %s: %s", key, quoted))
			line = line[:match[6]] + strconv.Quote(value) + line[match[7]:]
			lines[i] = line
		}
		textIndent = -1
		if !isInDoubt(i + 1) {
			continue
		}
		if match := blockEntry().FindStringSubmatchIndex(line); match != nil {
			textIndent = match[3]
			if value := line[match[6]:match[7]]; !goesOn(value, lines[i+1:], textIndent) && trips("key: ", value, "") && trips("key: ", line[match[6]:], "") {
				quote(match)
			} else {
				errs = append(errs, p.splitNumbers(i+1, line)...)
			}
			continue
		}
		errs = append(errs, p.splitNumbers(i+1, line)...)
		for from := strings.IndexByte(line, '{'); from >= 0 && !strings.HasPrefix(strings.TrimSpace(line), "#"); {
			match := flowEntry().FindStringSubmatchIndex(line[from:])
			if match == nil {
				break
			}
			for k := range match {
				match[k] += from
			}
			from = match[7]
			if !isInQuotes(line[:match[4]]) && trips("{key: ", line[match[6]:match[7]], "}") {
				quote(match)
			}
		}
	}
	return errs
}

var quotedValue = lazy.Regexp(`(?:^|[:,\[{-])\s*(?:"(?:[^"\\]|\\.)*("|$)|'(?:[^']|'')*('|$))`)

// isInQuotes reports whether the start of a line ends within a quoted value.
func isInQuotes(start string) bool {
	return slices.ContainsFunc(quotedValue().FindAllStringSubmatch(start, -1), func(match []string) bool { return match[1]+match[2] == "" })
}

// goesOn reports whether a value continues on the following lines.
func goesOn(value string, following []string, keyIndent int) bool {
	if blockHeader().MatchString(value) || strings.Count(value, "[") > strings.Count(value, "]") {
		return true
	}
	for _, line := range following {
		if text := strings.TrimLeft(line, " "); text != "" && text[0] != '#' {
			return len(line)-len(text) > keyIndent
		}
	}
	return false
}

// trips reports whether YAML fails to read a value, in its surroundings, as one value.
func trips(before, value, after string) bool {
	if value[0] == '*' && !strings.ContainsAny(value, " ,") || !strings.ContainsAny(value, ":,[]{}>|%@`*&?-") {
		return false
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(new(standIns).hide(before+value+after)), &document); err != nil {
		return !strings.Contains(err.Error(), "unknown anchor")
	}
	// ">5" is the header of a block of text with nothing in it.
	return value[0] == '>' || len(document.Content[0].Content) != 2
}

var (
	flatList    = lazy.Regexp(`^[^#]*\b(?i:printed) *: +\[([^\[\]'"]*, [^\[\]'"]*)\]`)
	commaNumber = lazy.Regexp(`^[^,]*\d(?:,\d+|(?:,\d{3})+)(?:\D[^,]*)?$`)
)

// splitNumbers refuses a list such as [0,51, 0,47], whose numbers YAML would cut at their commas.
func (p *parser) splitNumbers(number int, line string) []error {
	match := flatList().FindStringSubmatch(line)
	if match == nil {
		return nil
	}
	items := strings.Split(match[1], ", ")
	if !slices.ContainsFunc(items, commaNumber().MatchString) {
		return nil
	}
	return []error{p.at(number).Errorf("YAML cuts these numbers at their commas; write printed: ['%s'], or put a space after every comma", strings.Join(items, "', '"))}
}
