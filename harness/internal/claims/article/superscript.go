package article

import (
	"bytes"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bothways-go/bothways/internal/lazy"
)

// This file keeps exponents and the marks of footnotes from joining the digits before them.

// markPattern is the mark of a footnote or a citation, such as [3], [14, 15], [a] or [^why].
const markPattern = `\[(?:\^[\w-]+|[a-z]|\^?\d{1,3}(?:[,，–-] ?\d{1,3})*)\]`

var (
	wholeMark        = lazy.Regexp(`^` + markPattern + `$`)
	exponentPattern  = lazy.Regexp(`^[-−–+]?\d+$`)
	numeratorPattern = lazy.Regexp(`[⁰¹²³⁴⁵⁶⁷⁸⁹]+[/⁄]$`)
	raised           = strings.NewReplacer("-", "⁻", "−", "⁻", "–", "⁻", "+", "⁺", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")
)

func (b *builder) endSuperscript() {
	start := b.superscript
	b.superscript = nil
	if start == nil || *start < b.start {
		return
	}
	text := strings.TrimLeft(string(b.text[*start:]), " ")
	before := b.text[:len(b.text)-len(text)]
	mark := "[" + text + "]"
	isMark, hasDigitFirst := wholeMark().MatchString(mark), text != "" && isDigit(text[0])
	switch {
	case exponentPattern().MatchString(text) && !(b.isNote && isMark):
		b.text = append(before, raised.Replace(text)...)
	// A letter is more often a power, as in 2 to the n, unless a percent sign comes first.
	case isMark && (hasDigitFirst || bytes.HasSuffix(before, []byte("%"))), hasDigitFirst && endsInDigit(before):
		b.text = append(before, mark...)
	}
}

// followLink takes a link that is only a mark, straight after a number, for a footnote.
func (b *builder) followLink(opens bool) {
	start := b.link
	b.link = nil
	if opens {
		b.link, b.isNote = new(len(b.text)), true
	}
	if opens || start == nil || *start < b.start || b.superscript != nil {
		return
	}
	before, text := b.text[:*start], string(b.text[*start:])
	mark := "[" + text + "]"
	if wholeMark().MatchString(mark) && (text[0] == '^' || endsInDigit(before) || bytes.HasSuffix(before, []byte("%"))) {
		b.text = append(before, mark...)
	}
}

// lowerNumerator reports whether the text ends in a superscript and a slash, which it rewrites as the start of a fraction.
func (b *builder) lowerNumerator() bool {
	const reach = 32
	numerator := numeratorPattern().Find(b.text[max(b.start, len(b.text)-reach):])
	if numerator == nil {
		return false
	}
	lowered := strings.ReplaceAll(norm.NFKC.String(string(numerator)), "⁄", "/")
	b.text = b.text[:len(b.text)-len(numerator)]
	if endsInDigit(b.text) {
		lowered = " " + lowered
	}
	b.text = append(b.text, lowered...)
	return true
}
