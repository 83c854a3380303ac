package article

import (
	"bytes"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bothways-go/bothways/internal/lazy"
)

// This file keeps exponents and the marks of footnotes from joining the digits before them.

var (
	exponentPattern  = lazy.Regexp(`^[-−–+]?\d+$`)
	notesPattern     = lazy.Regexp(`^[-−–+]?\d+(?:[,，–-] ?\d+)*$`)
	notePattern      = lazy.Regexp(`^\^[\w-]+$|^\d{1,3}$`)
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
	switch isLetter := len(text) == 1 && 'a' <= text[0] && text[0] <= 'z'; {
	case exponentPattern().MatchString(text) && !b.isNote:
		b.text = append(before, raised.Replace(text)...)
	case notesPattern().MatchString(text), isLetter && bytes.HasSuffix(before, []byte("%")):
		b.text = append(before, "["+text+"]"...)
	}
}

// followLink takes a link that is only a number, straight after another, for the mark of a footnote.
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
	if notePattern().MatchString(text) && (text[0] == '^' || endsInDigit(before) || bytes.HasSuffix(before, []byte("%"))) {
		b.text = append(before, "["+text+"]"...)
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
