package article

import (
	"sort"
	"strings"
	"unicode"

	"github.com/bothways-go/bothways/harness/internal/claims/printed"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lazy"
)

// A number is anything in the text that reads as one, with the words that qualify it.
type number struct {
	Span
	// core leaves out a word such as "about".
	core Span
	// rival is another way to delimit it, where the text leaves that open.
	rival Span
	// isFigure is false of a date, a page number and the like.
	isFigure bool
}

const (
	digits = `(?:\d{1,3}(?: \d{3})+\b(?:[.,]\d+)?|\d+万\d{4}\b|[\p{Nd}¼-¾⅐-⅞]+(?:(?:[.,．'’\x{a0}\x{2009}\x{202f}]|\{,\})\p{Nd}+)*|\.\d+)`
	sign   = `(?:[-−–－负]|\b(?i:minus|negative) )`
	// A looseSign has a space after it. The second number of a pair can have only a true minus as one.
	looseSign = `[-−–—－负] `
	power     = `(?:[eE][-+−]?\d+\b| ?(?:[x×*·⋅]|\\times|\\cdot) ?10(?:[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+|\^\{[-−]?\d+\}|\^\([-−]?\d+\)|\^?[-−–]\d+|\^\d+))?`
	scale     = `(?:\s?\\?[%％‰]|\x{a0}%| (?:percent|per cent|thousand|million|billion|trillion|quadrillion)\b|[kM]\b| ?(?:万亿|百万|千万|[万亿萬億]))?`
	amount    = `[$€£¥]?` + digits + power + scale
	tenTo     = `10(?:⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+|\^[-−]?\d+|\^\{[-−]?\d+\})`
	single    = `(?:` + tenTo + `|(?:` + sign + `|− )?` + amount + `)`
	link      = `(?: (?:chances? |times? )?(?:in|out of|of)(?: every)? | to |-to-|-in-| ?[:：/±~～–] ?|-| ?\+/- ?|分之)`
	hedge     = `(?:` + printed.QualifierBefore + ` ?)?`
)

var (
	// The groups are the figure without its hedge, and its first number.
	numberPattern = lazy.Regexp(hedge + `(\\[dt]?frac\{\d+\}\{\d+\}|(?i:one in an? (?:thousand|million|billion))|(?i:one (?:chance )?in (?:every )?)` + single +
		`|[百千万]分之` + single + `|(` + looseSign + `(?:` + tenTo + `|` + amount + `)|` + single + `)(?:分之一|` + link + single + `)?)`)
)

// isReadable reports whether text is a figure under some unit.
func isReadable(text string, limits input.Limits) bool {
	_, err := printed.ParseInAnyUnit(text, limits)
	return err == nil
}

// Figures returns, in order, the numbers that could be claims. That leaves out dates, section and page numbers,
// citations, code, the operands of formulas, and small whole numbers that only set up the game.
func (a *Article) Figures() (figures []Span) {
	for _, n := range a.numbers {
		if n.isFigure {
			figures = append(figures, n.Span)
		}
	}
	return figures
}

// numberAt returns the number that holds an offset.
func (a *Article) numberAt(offset int) (number, bool) {
	i := sort.Search(len(a.numbers), func(i int) bool { return a.numbers[i].End > offset })
	if i == len(a.numbers) || a.numbers[i].Start > offset {
		return number{}, false
	}
	return a.numbers[i], true
}

// Widen returns the whole figure of which a span is a part, such as "about 1 in 500" for "500".
func (a *Article) Widen(span Span) Span {
	if n, found := a.numberAt(span.Start); found && span.End <= n.End {
		return n.Span
	}
	return span
}

// Rival returns another span that the figure at a span may be meant as, such as "up to 5%" for "5%".
func (a *Article) Rival(span Span) (rival Span, exists bool) {
	n, _ := a.numberAt(span.Start)
	return n.rival, n.Span == span && !n.rival.IsEmpty()
}

// A setting is where a passage stands.
type setting int

const (
	inProse setting = iota
	inCell
	inLabel // a table's header or first column, or a heading
)

type finder struct {
	*Article
	limits input.Limits
	// isQuiet says, for each byte of the text, that it is no part of a figure.
	isQuiet []bool
}

func (a *Article) findNumbers(limits input.Limits) {
	f := finder{a, limits, make([]bool, len(a.Text))}
	a.search = &searchText{limits: limits}
	for _, span := range a.quiet {
		f.silence(span)
	}
	inReferences := false
	for _, block := range a.Blocks {
		if block.Kind == Heading {
			inReferences = referencesPattern().MatchString(a.At(block.Span))
		}
		if inReferences || block.Kind == Code {
			f.silence(block.Span)
		}
		switch block.Kind {
		case Table:
			f.scanTable(block)
		case Heading:
			f.silence(Span{block.Start, block.Start + len(sectionPattern().FindString(a.At(block.Span)))})
			f.scan(block.Span, inLabel)
		default:
			f.silence(Span{block.Start, block.Start + len(itemPattern().FindString(a.At(block.Span)))})
			f.scan(block.Span, inProse)
		}
	}
}

func (f finder) silence(span Span) {
	for i := span.Start; i < min(span.End, len(f.isQuiet)); i++ {
		f.isQuiet[i] = true
	}
}

func (f finder) scanTable(table Block) {
	scanned := 0
	for i, row := range table.Rows {
		for k, cell := range row {
			where := inCell
			if i == 0 || k == 0 {
				where = inLabel
			}
			if !cell.IsEmpty() && cell.Start >= scanned {
				f.scan(cell, where)
				scanned = cell.End
			}
		}
	}
}

func (f finder) scan(passage Span, where setting) {
	text := f.At(passage)
	if strings.IndexFunc(text, unicode.IsNumber) < 0 && !strings.Contains(text, "ne in a") {
		return
	}
	for _, match := range noisePattern().FindAllStringIndex(text, -1) {
		// "The figure 49.3%" is no reference to a figure.
		if rest := text[match[1]:]; !strings.HasPrefix(rest, "%") && !isWithinNumeral(text, match[1]) {
			f.silence(Span{passage.Start + match[0], passage.Start + match[1]})
		}
	}
	for at := 0; at < len(text); {
		match := numberPattern().FindStringSubmatchIndex(text[at:])
		if match == nil {
			return
		}
		n := f.delimit(passage, at, match, where)
		f.numbers, at = append(f.numbers, n), n.End-passage.Start
	}
}

func isLatin(r rune) bool { return r < unicode.MaxLatin1 && unicode.IsLetter(r) }

// isWithinNumeral reports whether an offset parts the digits of one number.
func isWithinNumeral(text string, at int) bool {
	digit := func(i int) bool { return 0 <= i && i < len(text) && isDigit(text[i]) }
	mark := func(i int) bool { return 0 <= i && i < len(text) && (text[i] == '.' || text[i] == ',') }
	return digit(at-1) && (digit(at) || mark(at) && digit(at+1)) || digit(at-2) && mark(at-1) && digit(at)
}
