// Package markdown writes text so that Markdown shows it as it is.
package markdown

import (
	"slices"
	"strings"
	"unicode"

	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/words"
)

// wordJoiner is invisible. A backslash does not stop GitHub from making a link
// of @name, #12, :emoji: or an address, as it looks for those in the finished text.
const wordJoiner = "\u2060"

// Escape makes text safe anywhere in a line but at its start, in a table too.
func Escape(text string) string {
	var escaped strings.Builder
	runes := []rune(words.Printable(text))
	isWord := func(at int) bool {
		return 0 <= at && at < len(runes) && (unicode.IsLetter(runes[at]) || unicode.IsDigit(runes[at]))
	}
	for i, r := range runes {
		before, next := string(runes[max(0, i-3):i]), string(runes[i+1:min(len(runes), i+2)])
		if strings.ContainsRune("\\`*[]<>&|~$#", r) || r == '_' && !(isWord(i-1) && isWord(i+1)) ||
			r == ':' && next == "/" || r == '.' && strings.EqualFold(before, "www") {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
		if strings.ContainsRune("@#:", r) && isWord(i+1) {
			escaped.WriteString(wordJoiner)
		}
	}
	return escaped.String()
}

// EscapeAll escapes each text.
func EscapeAll(texts []string) []string { return lists.Map(texts, Escape) }

// Table returns the lines of a table whose cells are in Markdown already. The columns that are listed are flush right.
func Table(header []string, rows [][]string, flushRight ...int) []string {
	line := func(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }
	rule := slices.Repeat([]string{"---"}, len(header))
	for _, column := range flushRight {
		rule[column] = "--:"
	}
	return append([]string{line(header), "|" + strings.Join(rule, "|") + "|"}, lists.Map(rows, line)...)
}

// backticks returns a run of at least so many that is longer than any in the text.
func backticks(text string, least int) string {
	run := strings.Repeat("`", least)
	for strings.Contains(text, run) {
		run += run
	}
	return run
}

// Code writes a code span, which is not safe in a table.
func Code(text string) string {
	text = words.Printable(text)
	if strings.Contains(text, "`") {
		text = " " + text + " "
	}
	ticks := backticks(text, 1)
	return ticks + text + ticks
}

// Fenced returns the lines of a code block that holds a shell command.
func Fenced(command string) []string {
	fence := backticks(command, 3)
	return []string{fence + "sh", words.Printable(command), fence}
}
