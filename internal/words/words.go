// Package words helps to phrase messages for people.
package words

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"github.com/agnivade/levenshtein"
	"github.com/dustin/go-humanize"

	"github.com/bothways-go/bothways/internal/lazy"
)

// Suggest ends a message about an unknown name: with the known name that it
// nearly matches, or else with the names that there are.
func Suggest(name string, known []string) string {
	if meant, found := Nearest(name, known); found {
		return fmt.Sprintf("did you mean %s?", Quote(meant))
	}
	const mostListed = 20
	switch {
	case len(known) == 0:
		return "there are none"
	case len(known) > mostListed:
		return fmt.Sprintf("choose from %s and %d more", strings.Join(known[:mostListed], ", "), len(known)-mostListed)
	}
	return "choose from " + Join(known, "and")
}

// Nearest returns the known name that name is most likely a slip for.
func Nearest(name string, known []string) (meant string, found bool) {
	length := utf8.RuneCountInString(name)
	if length > 100 {
		return "", false
	}
	// In a short name, two edits cover anything.
	best := min(length/2, max(2, length/3)) + 1
	for _, candidate := range known {
		distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate))
		if distance == 2 && sortedLetters(name) == sortedLetters(candidate) {
			distance = 1 // a swap is one slip
		}
		if distance < best {
			meant, found, best = candidate, true, distance
		}
	}
	return meant, found
}

func sortedLetters(name string) string {
	return string(slices.Sorted(slices.Values([]rune(strings.ToLower(name)))))
}

// Quote shows a user's text in a message: quoted, without control codes, and cut short.
func Quote(text string) string { return strconv.QuoteToGraphic(Shorten(text, 60)) }

// Cells measures text in a terminal's cells, the same in every locale so that reports repeat.
var Cells = &runewidth.Condition{StrictEmojiNeutral: true}

// Shorten cuts text that is wider than width cells, and marks the cut.
func Shorten(text string, width int) string { return Cells.Truncate(text, width, "…") }

// Join lists items as in "a, b and c".
func Join(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}

// Count gives "1 trial" or "2,000 trials".
func Count[N ~int | ~int64 | ~uint64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return humanize.Comma(int64(n)) + " " + noun + "s"
}

// Amount writes a count that need not be whole, such as one that is due.
func Amount(n float64) string {
	if n < 100 {
		return fmt.Sprintf("%.3g", n)
	}
	return humanize.Commaf(math.Round(n))
}

// RoundUp keeps two digits of a sensitivity without understating it.
func RoundUp(x float64) string {
	unit := math.Pow(10, math.Floor(math.Log10(x))-1)
	return fmt.Sprintf("%.2g", math.Ceil(x/unit)*unit)
}

// Printable makes a user's text safe for a terminal: one line, with no control
// codes and nothing that reorders what follows.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || r == '\r' || r == '\u2028' || r == '\u2029':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return utf8.RuneError
		}
		return r
	}, text)
}

// Shell joins arguments into a POSIX shell command, quoting those that need it.
func Shell(arguments ...string) string {
	quoted := make([]string, len(arguments))
	for i, argument := range arguments {
		quoted[i] = argument
		if !plainWord().MatchString(argument) {
			quoted[i] = shellQuote(argument)
		}
	}
	return strings.Join(quoted, " ")
}

// shellQuote has printf spell out whatever [Printable] would change.
func shellQuote(argument string) string {
	var quoted, codes strings.Builder
	// The shell drops the line ends after printf's last letter, so the argument's own stay as they are.
	rest := strings.TrimRight(argument, "\n")
	tail := argument[len(rest):]
	for len(rest) > 0 {
		_, size := utf8.DecodeRuneInString(rest)
		letter := rest[:size]
		rest = rest[size:]
		if codes.Len() == 0 && Printable(letter) == letter {
			quoted.WriteString(strings.ReplaceAll(letter, "'", `'\''`))
			continue
		}
		for _, b := range []byte(letter) {
			fmt.Fprintf(&codes, `\%03o`, b)
		}
		if letter != "\n" {
			fmt.Fprintf(&quoted, `'"$(printf '%s')"'`, codes.String())
			codes.Reset()
		}
	}
	return "'" + quoted.String() + tail + "'"
}

var plainWord = lazy.Regexp(`^[\w./:,+@%-][\w./:,+@%=-]*$`)
