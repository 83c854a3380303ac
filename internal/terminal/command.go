package terminal

import (
	"fmt"
	"strings"

	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/words"
)

const (
	quotedPart   = `'[^']*'|"[^"]*"|\\.`
	continuation = "      "
	// commandWidth leaves room to close a quote and to escape the line's end.
	commandWidth = columns - 2
)

var (
	argumentPattern = lazy.Regexp(`(?:` + quotedPart + `|[^ ])+`)
	partPattern     = lazy.Regexp(quotedPart + `|.`)
)

// Command writes a shell command, broken only in ways that the shell undoes. An
// argument is cut only if it is too long for a line of its own.
func (t Writer) Command(lead, command string) {
	arguments := argumentPattern().FindAllString(words.Printable(command), -1)
	line := lead
	for i, argument := range arguments {
		// A flag stays with its value.
		needed := argument
		if strings.HasPrefix(argument, "--") && i+1 < len(arguments) && fits(continuation+argument+" "+arguments[i+1]) {
			needed += " " + arguments[i+1]
		}
		if i > 0 {
			line += " "
			if !fits(line + needed) {
				fmt.Fprintln(t.Out, line+`\`)
				line = continuation
			}
		}
		if fits(line + argument) {
			line += argument
		} else {
			line = t.cutArgument(line, argument)
		}
	}
	fmt.Fprintln(t.Out, line)
}

func fits(line string) bool { return words.Cells.StringWidth(line) <= commandWidth }

// cutArgument writes the full lines that an argument takes, and returns the
// last. They cannot be indented, as a space would end the argument.
func (t Writer) cutArgument(line, argument string) string {
	for _, part := range partPattern().FindAllString(argument, -1) {
		inside, quote := part, ""
		if len(part) >= 2 && part[0] == '\'' {
			inside, quote = part[1:len(part)-1], "'"
		}
		pieces := []string{inside}
		if quote != "" {
			pieces = phrases(inside)
		}
		for i, piece := range pieces {
			switch {
			case i == 0 && !fits(line+quote+piece):
				fmt.Fprintln(t.Out, line+`\`)
				line = quote
			case i == 0:
				line += quote
			case !fits(line + piece):
				fmt.Fprintln(t.Out, line+quote+`\`)
				line = quote
			}
			line += piece
		}
		line += quote
	}
	return line
}

// phrases cuts text after commas, and where that is not enough after spaces, or anywhere.
func phrases(text string) (pieces []string) {
	const longest = 40
	for phrase := range strings.SplitAfterSeq(text, ", ") {
		if words.Cells.StringWidth(phrase) <= longest {
			pieces = append(pieces, phrase)
			continue
		}
		for word := range strings.SplitAfterSeq(phrase, " ") {
			pieces = append(pieces, strings.Split(words.Cells.Wrap(word, longest), "\n")...)
		}
	}
	return pieces
}
