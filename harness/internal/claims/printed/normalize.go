package printed

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/bothways-go/bothways/internal/lazy"
)

var (
	superscriptPattern = lazy.Regexp(`[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+`)
	vulgarPattern      = lazy.Regexp(`[¼-¾⅐-⅞]`)
	latexFraction      = lazy.Regexp(`\\[dt]?frac ?\{([^{}]*)\} ?\{([^{}]*)\}`)
	htmlPower          = lazy.Regexp(`(?i)<sup>([^<]*)</sup>`)
	emphasis           = lazy.Regexp("(?i)</?(?:b|i|em|strong|code)>|^[*_`]+|[*_`]+$|\\*\\*([^\\d-]|$)")
	// A power of ten after a times sign that has lost its superscript.
	lostPower      = lazy.Regexp(`(\d ?[x*·] ?10) ?([-–] ?\d{1,3}|[1-9]\d?)(\D|$)`)
	partsPattern   = lazy.Regexp(`^([百千万])分之(.+)$`)
	partOfPattern  = lazy.Regexp(`([\d.,]+[万亿]?) ?分之 ?([\d.]+)$`)
	myriadsPattern = lazy.Regexp(`(\d)万(\d{4}\b)`)
	latexMath      = lazy.Regexp(`^\$(.*)\$$`)
	spellings      = strings.NewReplacer(
		`\%`, "%", `\$`, "$", `\times`, "x", `\cdot`, "·", `\pm`, "±", `\approx`, "≈", `\sim`, "~",
		`\leq`, "<=", `\le`, "<=", `\geq`, ">=", `\ge`, ">=", `\,`, " ", `\;`, " ", `\ `, " ", "{,}", ",",
		"-to-", " to ", "-in-", " in ", "+/-", "±", "+/−", "±", "+-", "±", "−", "-", "‐", "-", "‒", "–", "—", "–", "×", "x", "⋅", "·", "∙", "·", "⁄", "/", "∕", "/",
		"’", "'", "≤", "<=", "⩽", "<=", "≦", "<=", "≥", ">=", "⩾", ">=", "≧", ">=", "〜", "~", "∼", "~", "≃", "≈", "≅", "≈", "∶", ":", "...", " ",
	)
	// A dash that starts a number or an exponent is a minus; any other joins a range.
	minusPattern = lazy.Regexp(`(^|\de|, |(?:[\^({\[=]|` + aboutWords + `|` + boundWords + `|\b(?:to|and|between|from)) ?)–`)
)

// isSimple is true of digits with at most one point and a percent sign. Long tables have little else, and no pattern need be tried on them.
func isSimple(text string) bool {
	whole, fraction, _ := strings.Cut(strings.TrimSuffix(text, "%"), ".")
	return whole != "" && strings.Trim(whole, "0123456789") == "" && strings.Trim(fraction, "0123456789") == ""
}

// normalize brings the many ways to typeset one figure down to one.
func normalize(text string) string {
	if isSimple(text) {
		return text
	}
	text = htmlPower().ReplaceAllString(emphasis().ReplaceAllString(strings.TrimSpace(text), "$1"), "^$1")
	// Compatibility folding would run 10⁶ together as 106, and 1½ as 11/2.
	text = superscriptPattern().ReplaceAllString(text, "^$0")
	text = vulgarPattern().ReplaceAllString(text, "($0)")
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(text))
	text = latexMath().ReplaceAllString(strings.ToLower(strings.TrimSpace(text)), "$1")
	text = latexFraction().ReplaceAllString(spellings.Replace(text), "$1/$2")
	text = lostPower().ReplaceAllString(text, "$1^$2$3")
	if match := partsPattern().FindStringSubmatch(text); match != nil {
		text = match[2] + map[string]string{"百": "%", "千": "‰", "万": "‱"}[match[1]]
	}
	text = myriadsPattern().ReplaceAllString(withQualifierFirst(text), "$1$2")
	text = partOfPattern().ReplaceAllString(strings.Replace(text, "分之一", "分之1", 1), "$2 in $1")
	// Brackets round money may be an accountant's minus, so they are left to be refused.
	if strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") && !strings.Contains(text, ", ") && !strings.ContainsAny(text[1:], "($€£¥") {
		text = text[1 : len(text)-1]
	}
	return minusPattern().ReplaceAllString(strings.Join(strings.Fields(text), " "), "$1-")
}
