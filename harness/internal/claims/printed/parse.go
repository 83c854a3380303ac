package printed

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/decimal"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/words"
)

// A Style settles what a figure alone leaves open.
type Style struct {
	Unit Unit
	// DecimalComma reads 1,234 as a little over one, and 1.234 as over a thousand.
	DecimalComma bool
	// Sureness says how far to trust that.
	Sureness Sureness
	Limits   input.Limits
}

// Read reads a figure from a claims file.
func Read(value input.Value, style Style) (Figure, error) {
	switch value.Kind {
	case input.Scalar:
		figure, err := Parse(value.Text, style)
		if err != nil {
			err = value.Pos.Errorf("%w", err)
		}
		return figure, err
	case input.List:
		list := Figure{Kind: ask.ListKind}
		var texts []string
		for _, item := range value.Items {
			figure, err := Read(item, style)
			if err != nil {
				return list, err
			}
			list.Items, texts = append(list.Items, figure), append(texts, figure.Text)
		}
		list.Text = "[" + strings.Join(texts, ", ") + "]"
		return list, nil
	}
	return Figure{}, value.Pos.Errorf("printed must be a number, true, false or a list, but is %s", value.Describe())
}

// Parse reads a printed number or truth value.
func Parse(text string, style Style) (Figure, error) {
	if len(text) > style.Limits.Exponent {
		return Figure{}, fmt.Errorf("a figure of %d characters: %w", len(text), style.Limits.TooHigh())
	}
	normal := normalize(text)
	if truth, err := (input.Value{Text: normal}).AsBool(""); err == nil {
		return Figure{Text: text, Kind: ask.TruthKind, Truth: truth}, nil
	}
	figure, err := parser{Style: style}.whole(normal)
	if err != nil {
		return figure, fmt.Errorf("cannot read the figure %s: %w", words.Quote(text), err)
	}
	figure = parser{Style: style}.inBrackets(figure, text, normal)
	figure.label(text)
	figure.doubt = doubtOf(text, style)
	figure.Bare = (normal == "0" || normal == "1") && figure.reading == reading{}
	return figure, nil
}

// ParseInAnyUnit is [Parse] for text whose unit is not known. It tries odds for what needs a unit, such as 1:5.
func ParseInAnyUnit(text string, limits input.Limits) (Figure, error) {
	figure, err := Parse(text, Style{Unit: NoUnit, Limits: limits})
	if err != nil {
		return Parse(text, Style{Unit: OddsAgainst, Limits: limits})
	}
	return figure, nil
}

// label gives every reading of a number its text.
func (f *Figure) label(text string) {
	f.Text, f.Kind = text, ask.NumberKind
	if f.Also != nil {
		f.Also.label(text)
	}
	for i := range f.Rivals {
		f.Rivals[i].Figure.label(text)
	}
}

type parser struct {
	Style
	approximate bool
	isPart      bool   // of a figure in two forms
	marks       *Marks // nil unless they are being looked for
}

var (
	// A power of ten that has lost its superscript.
	flatPowerPattern = lazy.Regexp(`^10 ?[-–] ?(\d{1,3})$`)
	errorPattern     = lazy.Regexp(`^(?:\((.+?) ?± ?(.+)\) ?(\D+|[x*·] ?10 ?\^.+|e[-+]?\d+)|(.+?) ?± ?(.+))$`)
	rangePattern     = lazy.Regexp(`^[\[(](.+?) ?(?:, |;) ?(.+)[\])]$|^\[([^,]+),([^,]+)\]$|^between (.+) and (.+)$|^from (.+) to (.+)$|^(.+%) to (.+%)$|^(.*[^~ ]) ?[~–] ?(.+)$|^(.*[\d%]) ?- ?(.+)$`)
	oneInPattern     = lazy.Regexp(`^(?:an? )?(.+?) (?:chances? |times? )?(?:in|sur|out of|of)(?: every)? (?:an? )?(.+)$`)
	// The top has two digits at most, or 1 255/2048 would be one.
	mixedPattern = lazy.Regexp(`^((?:- ?)?\d+)(?: | ?\()(\d\d?)/(\d+)\)? ?(\D*)$`)
	oddsPattern  = lazy.Regexp(`^(.+?)(?: ?: ?| to )(.+?)( against| on| for| in favou?r)?$`)
)

// groups returns the parts that a pattern with alternatives captured.
func groups(pattern *regexp.Regexp, text string) (captured []string) {
	for i, group := range pattern.FindStringSubmatch(text) {
		if i > 0 && group != "" {
			captured = append(captured, group)
		}
	}
	return captured
}

// whole reads a figure with any words after it.
func (p parser) whole(text string) (Figure, error) {
	figure, err := p.figure(text)
	if err == nil {
		return figure, nil
	}
	if both, found := p.bothForms(text); found {
		return both, nil
	}
	bare, wordErr := withoutUnitWords(text)
	switch {
	case wordErr == nil && bare != text:
		return p.whole(bare)
	case wordErr != nil && !errors.Is(wordErr, errUnreadable):
		return figure, wordErr
	}
	return figure, err
}

func (p parser) figure(text string) (Figure, error) {
	if isSimple(text) {
		return p.number(text)
	}
	if match := orMorePattern().FindStringSubmatch(text); match != nil {
		return p.orMore(match[1], match[2])
	}
	if match := justPattern().FindStringSubmatch(text); match != nil && boundPattern().MatchString(match[1]) {
		return p.just(match[1])
	}
	if match := flatPowerPattern().FindStringSubmatch(text); match != nil {
		return p.flatPower(match[1])
	}
	if match := nearlyPattern().FindStringSubmatch(text); match != nil {
		return p.nearly(match[1])
	}
	if parts := groups(aboutPattern(), text); parts != nil {
		p.approximate, text = true, parts[0]
	}
	if match := boundPattern().FindStringSubmatch(text); match != nil {
		return p.boundOf(match)
	}
	if parts := groups(errorPattern(), text); parts != nil {
		suffix := strings.Join(parts[2:], "")
		return p.margin(parts[0]+suffix, parts[1]+suffix)
	}
	if parts := groups(rangePattern(), text); parts != nil {
		return p.between(parts[0], parts[1])
	}
	if first, last, found := strings.Cut(text, " to "); found {
		return p.oddsOrRange(text, first, last)
	}
	return p.single(text)
}

func (p parser) single(text string) (Figure, error) {
	text = flatPowerPattern().ReplaceAllString(text, "10^-$1")
	if parts := groups(oneInPattern(), text); parts != nil {
		return p.oneIn(parts[0], parts[1])
	}
	if match := oddsPattern().FindStringSubmatch(text); match != nil {
		return p.odds(match[1], match[2], match[3])
	}
	if match := mixedPattern().FindStringSubmatch(text); match != nil && !p.approximate {
		return p.mixed(match[1], match[2], match[3], match[4])
	}
	if top, bottom, isFraction := strings.Cut(text, "/"); isFraction {
		return p.fraction(top, bottom)
	}
	return p.number(text)
}

func (p parser) number(text string) (Figure, error) {
	n, err := p.numeral(text)
	if err != nil {
		return Figure{}, err
	}
	return p.rounded(n, p.readingFor(n))
}

// readingFor lets a scale that is printed win over the unit percent, and any
// percent sign over every unit.
func (p parser) readingFor(n numeral) reading {
	if n.scale != nil && (p.Unit == Percent || n.scale.power < 0) {
		return reading{}.scaledBy(n.scale)
	}
	return readingOf(p.Unit).scaledBy(n.scale)
}

func (r reading) scaledBy(s *scale) reading {
	if s != nil {
		r.factor, r.suffix = r.scale().Mul(interval.Point(decimal.Power(s.power))).Low, s.suffix+r.suffix
	}
	return r
}

// rounded makes the figure for a number that is as precise as its last digit.
func (p parser) rounded(n numeral, r reading) (Figure, error) {
	if r.unit != Plain && (n.value.Sign() < 0 || n.value.Sign() == 0 && r.unit == OneIn) {
		return Figure{}, errors.New("odds and one-in figures need numbers above 0")
	}
	// bySignificance says that it was rounded to its number of digits, and not to its last digit's place.
	bySignificance := n.isLonePower
	if p.approximate || r.unit != Plain {
		n = n.withoutTrailingZeros()
		bySignificance = bySignificance || n.lastDigit > 0 || n.scale != nil && n.scale.power > 0
	}
	shown, step := interval.Point(n.value), interval.Point(decimal.Power(n.lastDigit))
	half := step.Div(interval.Int(2))
	right := shown.Sub(half).Hull(shown.Add(half))
	if bySignificance && new(big.Rat).Abs(n.value).Cmp(decimal.Power(decimal.Magnitude(n.value))) == 0 {
		// Below a power of ten, that many digits reach one place further: 94 is about 90, not about 100.
		outward := half.Mul(interval.Int(int64(n.value.Sign())))
		right = shown.Sub(outward.Div(interval.Int(10))).Hull(shown.Add(outward))
	}
	return Figure{
		Right: r.fromPage(Span{Number: right}), Cutting: NearCut,
		Value: r.fromPage(Span{Number: shown}).Low, shown: n.value, lastDigit: n.lastDigit, reading: r,
	}, nil
}

func (p parser) pair(first, second string) (a, b numeral, err error) {
	if a, err = p.numeral(first); err == nil {
		b, err = p.numeral(second)
	}
	return a, b, err
}
