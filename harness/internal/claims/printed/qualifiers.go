package printed

import (
	"strings"

	"github.com/bothways-go/bothways/internal/lazy"
)

// This file has the words that qualify a number.

const (
	aboutWords    = `about|roughly|around|approximately|approx\.?|circa|ca\.|environ|~|≈|约为|大约|约|約|` + nearlyWords
	nearlyWords   = `nearly|almost|将近`
	justWords     = `just|slightly|a little|a bit|a shade|barely|略|稍`
	negationWords = `(?:not?|never|cannot|[a-z]+n['’]t)(?: (?:be|ever|even|go|goes|(?:get|fall|drop|rise|climb|come)s?)){0,2} |不(?:可能|[会能得应可])?|未|没有?`
	atMostWords   = `<=|at most|up to|至多有?|最多有?`
	atLeastWords  = `>=|at least|至少有?|最少有?`
	belowWords    = `<|under|below|(?:less|fewer|lower|smaller) than|short of|shy of|小于|低于|不到|不足|少于`
	aboveWords    = `>|over|above|exceeds?|(?:more|greater|higher) than|大于|高于|超过|多于`
	boundWords    = atMostWords + `|` + atLeastWords + `|` + belowWords + `|` + aboveWords

	// QualifierBefore and QualifierAfter are patterns for the words, beside a number, that are part of its figure.
	QualifierBefore = `(?i:` + aboutWords + `|(?:(?:` + justWords + `) ?|` + negationWords + `)?(?:` + boundWords + `|[≤≥]))`
	QualifierAfter  = `(?i: or (?:more|less|fewer)\b|[次抽个张回局步轮元倍点种]?(?:以上|以下|以内|左右))`
)

var (
	aboutPattern  = lazy.Regexp(`^(?:` + aboutWords + `) ?(.+)$`)
	nearlyPattern = lazy.Regexp(`^(?:` + nearlyWords + `) ?(.+)$`)
	justPattern   = lazy.Regexp(`^(?:` + justWords + `) ?(.+)$`)
	boundPattern  = lazy.Regexp(`^(` + negationWords + `)??(?:(` + atMostWords + `)|(` + atLeastWords + `)|(` + belowWords + `)|(` + aboveWords + `)) ?(.+)$`)
	orMorePattern = lazy.Regexp(`^(.*[\d%]) ?(\+|or more)$`)
	// In "1 in 50 or less", the words could belong to the chance or to the 50.
	lastQualifier = lazy.Regexp(`^([^a-z]*[\d%]) or (less|fewer)$|^(.+?) ?(以上|以下|以内|左右)$`)
	minusWord     = lazy.Regexp(`(?:\b(?:minus|negative) |负 ?)([$€£¥]?\.?\d)`)
)

// withQualifierFirst rewrites 50次以上 as >=50次, and a minus in words as the sign.
func withQualifierFirst(text string) string {
	text = minusWord().ReplaceAllString(text, "-$1")
	parts := groups(lastQualifier(), text)
	switch {
	case parts == nil:
		return text
	case parts[1] == "以上":
		return ">=" + parts[0]
	case parts[1] == "左右" && aboutPattern().MatchString(parts[0]):
		return parts[0]
	case parts[1] == "左右":
		return "~" + parts[0]
	}
	return "<=" + parts[0]
}

// boundOf reads a match of boundPattern. "No more than" is the opposite of "more than".
func (p parser) boundOf(match []string) (Figure, error) {
	isNegated, isUpper, isStrict := match[1] != "", match[2]+match[4] != "", match[4]+match[5] != ""
	return p.bound(match[6], isUpper != isNegated, isStrict != isNegated)
}

// nearly reads "nearly 50%", which is about that, but no further from 0 than 50% itself can be.
func (p parser) nearly(text string) (Figure, error) {
	about, err := p.figure("~" + text)
	plain, plainErr := p.figure(text)
	if err != nil || plainErr != nil || plain.Value == nil || plain.reading.unit != Plain {
		return about, err
	}
	about.Cutting = NoCut
	if plain.Value.Sign() > 0 {
		about.Right.High = plain.Right.High
	} else {
		about.Right.Low = plain.Right.Low
	}
	return about, nil
}

// inBrackets adds an accountant's reading of (5.26%) as a loss.
func (p parser) inBrackets(figure Figure, typed, normal string) Figure {
	if !strings.HasPrefix(strings.TrimSpace(typed), "(") || strings.Contains(normal, "(") || figure.Value == nil || figure.Value.Sign() <= 0 {
		return figure
	}
	loss, err := p.whole("-" + normal)
	return figure.or(normal+", or -"+normal, loss, err)
}
