package article

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bothways-go/bothways/harness/internal/claims/printed"
	"github.com/bothways-go/bothways/internal/lazy"
)

// This file decides which of the words and signs around a number belong to it.

var (
	// Each of these is tried on the text up to the end of what may be a qualifier or a sign.
	noQualifier = lazy.Regexp(`(?i)(?:\b(?:add|sum|com|came)\w* up to|\b(?:shown|seen?|as|table|listed|described|noted|given|stated|from the) (?:above|below)) ?$`)
	noSign      = lazy.Regexp(`(?i)(?:[\d%)]|\bone|\bplus or|\bfalse|\btrue) (?:minus|negative) $|[正胜]负$|[\d%)A-Za-z]–$|[\dA-Za-z]-$`)
	// After these, 略 ends a word, such as that for a strategy.
	headOfWord = lazy.Regexp(`[策攻战省忽简侵]$`)
	upTo       = lazy.Regexp(`(?i)^up to`)
	signFirst  = lazy.Regexp(`^` + sign)

	looseSignFirst = lazy.Regexp(`^` + looseSign)
	// After valueDue, any dash is a sign, and after wordsForValue a true minus is.
	valueDue      = lazy.Regexp(`[=≈<≤≥(\[] ?$|[$€£¥]$`)
	wordsForValue = lazy.Regexp(`(?i)(?:\b(?:is|are|was|were|be|equals?|of|at|from|to|between)|[:：为是]) ?$`)
	operandLast   = lazy.Regexp(`[\d%)\]] ?$`)

	// "Rises from 5% to 9%" has two figures, and "a 7 100% of the time" two numbers.
	changeBefore = lazy.Regexp(`(?i)\b(?:ris|rose|go|went|fall|fell|drop|jump|climb|gr[oe]w|increas|decreas|improv|rais|cut|reduc|lift)\w* (?:\w+ ){0,3}from $`)
	ungrouped    = lazy.Regexp(`^(\d{1,3}) \d{3}(?:\.\d|\s?%)`)

	qualifierAfter   = lazy.Regexp(`^` + printed.QualifierAfter)
	noQualifierAfter = lazy.Regexp(`(?i)^ or more (?:\w+ly|or less)\b|^以[上下]面`)
	endsInBase       = lazy.Regexp(`(?:^|[^\d.,])\d\d?$`)
	exponentAfter    = lazy.Regexp(`^(?:⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+|\^[({]?[-−]?\d+[)}]?)`)
)

// delimit makes a number of a match of numberPattern, at an offset in a passage.
func (f finder) delimit(passage Span, at int, match []int, where setting) number {
	text := f.At(passage)
	span := func(start, end int) Span { return Span{passage.Start + start, passage.Start + end} }
	start, core, end := at+match[0], at+match[2], at+match[3]
	if f.isQuiet[passage.Start+start] {
		start = core
	}
	var rival int
	if looseSignFirst().MatchString(text[core:]) {
		start, core, rival = startAtLooseSign(text, Span{start, end}, core, where)
	} else {
		start, core, rival = startOf(text, start, core)
	}
	// Two numbers that make no figure together are taken one by one.
	if first := at + match[5]; match[5] >= 0 && first < end && (f.isQuiet[passage.Start+end-1] || !isPair(text[core:end]) ||
		changeBefore().MatchString(lastOf(text[:start])) || !isReadable(text[start:end], f.limits)) {
		end = first
	}
	if parts := ungrouped().FindStringSubmatch(text[core:end]); parts != nil {
		end = core + len(parts[1])
	}
	n := number{Span: span(start, end), core: span(core, end)}
	n.isFigure = !slices.Contains(f.isQuiet[n.core.Start:n.End], true) && isResult(text[:start], text[core:end], text[end:], start < core, where) && isReadable(text[start:end], f.limits)
	if endsInBase().MatchString(text[core:end]) {
		exponent := exponentAfter().FindString(text[end:])
		n.End, n.isFigure = n.End+len(exponent), n.isFigure && exponent == ""
	}
	if words := qualifierAfter().FindString(text[end:]); words != "" && !noQualifierAfter().MatchString(text[end:]) && isReadable(text[start:end]+words, f.limits) {
		n.End += len(words)
	}
	if rival != start {
		n.rival = Span{passage.Start + rival, n.End}
	}
	return n
}

// startOf takes off a qualifier or a sign that is none. Rival is where the figure could start instead, if that is open.
func startOf(text string, hedge, signed int) (start, core, rival int) {
	start, core = hedge, signed
	switch before := text[:start]; {
	case start == core:
	case endsInWord(before) && isLatin(rune(text[start])), noQualifier().MatchString(lastOf(text[:core])):
		start = core
	case strings.HasPrefix(text[start:], "略") && headOfWord().MatchString(lastOf(before)):
		start += len("略")
	case upTo().MatchString(text[start:core]):
		return core, core, start
	}
	if start < core {
		return start, core, start
	}
	unsigned := core + len(signFirst().FindString(text[core:]))
	switch sign := text[core:unsigned]; {
	case sign == "" && text[core] == '.' && endsInWord(text[:core]):
		core++
	case sign == "" || sign == "−":
	case noSign().MatchString(lastOf(text[:unsigned])):
		core = unsigned
	case sign != "-":
		return core, core, unsigned // it may be a dash, or a word of the sentence
	}
	return core, core, core
}

// startAtLooseSign is startOf for a dash with a space after it, which is more often punctuation or a subtraction than a sign.
func startAtLooseSign(text string, match Span, dash int, where setting) (start, core, rival int) {
	sign, before := looseSignFirst().FindString(text[dash:]), lastOf(text[:dash])
	isMinus, startsCell := sign == "− " || sign == "负 ", where != inProse && dash == 0
	switch unsigned := dash + len(sign); {
	case startsCell && (isMinus || match.End == len(text)), valueDue().MatchString(before),
		isMinus && (match.Start < dash || wordsForValue().MatchString(before)):
		// Only the qualifier is left to decide.
		start, _, rival = startOf(text, match.Start, dash)
		return min(start, dash), dash, min(rival, dash)
	case isMinus && !operandLast().MatchString(before):
		return unsigned, unsigned, dash
	default:
		return unsigned, unsigned, unsigned
	}
}

// lastOf keeps a pattern for the end of a text from reading all of it.
func lastOf(text string) string {
	const reach = 60
	return text[max(0, len(text)-reach):]
}

func endsInWord(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return isLatin(last) || unicode.IsDigit(last)
}
