package article

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"index/suffixarray"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/words"
)

// Gap stands for the figure in a quote.
const Gap = "{}"

// longestFigure bounds a gap, in folded bytes.
const longestFigure = 60

// searchText is the article's text, folded, with the place that each of its bytes came from. It is made on first use.
type searchText struct {
	limits  input.Limits
	folded  string
	origins []int32
	index   *suffixarray.Index
}

var (
	sameSigns = strings.NewReplacer("‘", "'", "’", "'", "“", "'", "”", "'", `"`, "'", "–", "", "—", "", "−", "", "‐", "", "。", ".")
	// A quote may have the marks of footnotes, or not.
	noteMark      = lazy.Regexp(markPattern)
	lastNoteMarks = lazy.Regexp(`(?:` + markPattern + `\s*)+$`)
	inlineMarkup  = lazy.Regexp(`(?i)</?(?:a|b|i|u|p|em|br|td|th|tr|li|strong|code|span|mark|small|su[bp])\b[^<>]*>|\]\([^()\s]*\)`)
)

// fold gives what a letter is compared as. Spaces and the signs of markup are dropped, and so are dashes, which also break words at a line's end.
func fold(r rune) string {
	switch {
	case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || unicode.Is(unicode.Mn, r) || strings.ContainsRune("*_`[]|\\#-", r):
		return ""
	case r < utf8.RuneSelf && r != '"':
		return string(unicode.ToLower(r))
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, sameSigns.Replace(norm.NFKD.String(string(r))))
}

func foldQuote(text string) string {
	var folded strings.Builder
	for _, r := range noteMark().ReplaceAllString(html.UnescapeString(inlineMarkup().ReplaceAllString(text, "")), "") {
		folded.WriteString(fold(r))
	}
	return folded.String()
}

// occurrences returns the offsets in the folded text at which some folded words start.
func (a *Article) occurrences(folded string) []int {
	s := a.search
	if s.index == nil {
		var text []byte
		unmarked := noteMark().ReplaceAllStringFunc(a.Text, func(mark string) string { return strings.Repeat(" ", len(mark)) })
		for at, r := range unmarked {
			for text = append(text, fold(r)...); len(s.origins) < len(text); {
				s.origins = append(s.origins, int32(at))
			}
		}
		s.folded, s.index = string(text), suffixarray.New(text)
	}
	return s.index.Lookup([]byte(folded), -1)
}

// unfolded returns the span of the text that some bytes of the folded text came from.
func (a *Article) unfolded(at, length int) Span {
	last := int(a.search.origins[at+length-1])
	_, size := utf8.DecodeRuneInString(a.Text[last:])
	return Span{int(a.search.origins[at]), last + size}
}

// splitsWord reports whether an offset is within a word or a number.
func (a *Article) splitsWord(at int) bool {
	last, _ := utf8.DecodeLastRuneInString(a.Text[:at])
	next, _ := utf8.DecodeRuneInString(a.Text[at:])
	return isLatin(last) && isLatin(next) || isWithinNumeral(a.Text, at)
}

// Find returns the place of the one figure that a quote fits.
func (a *Article) Find(quote string) (Span, error) {
	const mostListed = 4
	found, unreadable, err := a.fits(quote, mostListed)
	switch {
	case err != nil:
		return Span{}, err
	case len(found) == 1:
		return found[0], nil
	case len(found) == 0 && !unreadable.IsEmpty():
		return Span{}, fmt.Errorf("the words %s are at %v, but %s stands for the %s there, and is no figure", words.Quote(quote), a.Pos(unreadable), words.Quote(a.At(unreadable)), Gap)
	case len(found) == 0:
		return Span{}, fmt.Errorf("the words %s are not in %s; if the sentence was changed, quote it as it stands", words.Quote(quote), a.Path)
	}
	slices.SortFunc(found, func(a, b Span) int { return a.Start - b.Start })
	lines := lists.Map(found, func(span Span) string { return strconv.Itoa(a.Pos(span).Line) })
	return Span{}, fmt.Errorf("the words %s are in %s more than once, as on lines %s; quote more of them", words.Quote(quote), a.Path, words.Join(lines, "and"))
}

// fits returns up to most figures that a quote fits, and one gap that it fits but that holds no figure.
func (a *Article) fits(quote string, most int) (found []Span, unreadable Span, err error) {
	parts := strings.Split(strings.NewReplacer("{ }", Gap, "｛｝", Gap).Replace(quote), Gap)
	if len(parts) != 2 {
		return nil, Span{}, fmt.Errorf("the quote %s must have %s once, where the figure stands", words.Quote(quote), Gap)
	}
	before, after := foldQuote(parts[0]), foldQuote(parts[1])
	if before+after == "" {
		return nil, Span{}, errors.New("the quote needs some of the words around the figure")
	}
	for _, at := range a.occurrences(cmp.Or(before, after)) {
		for _, gap := range a.gaps(at, before, after) {
			if !isReadable(a.At(gap), a.search.limits) {
				unreadable = cmp.Or(unreadable, gap)
				continue
			}
			found = append(found, gap)
			if len(found) == most {
				return found, unreadable, nil
			}
			break
		}
	}
	return found, unreadable, nil
}

// gaps returns what could stand between two runs of words, the shortest first. The first run that is not empty is at the given offset.
func (a *Article) gaps(at int, before, after string) (gaps []Span) {
	from, folded := at+len(before), a.search.folded
	if !strings.Contains(folded[from:min(from+longestFigure+len(after), len(folded))], after) {
		return nil
	}
	anchor := a.unfolded(at, len(cmp.Or(before, after)))
	if a.splitsWord(anchor.Start) || a.splitsWord(anchor.End) {
		return nil
	}
	if before == "" {
		end := a.trim(Span{0, anchor.Start}).End
		if n, found := a.numberAt(end - 1); found {
			gaps = append(gaps, Span{n.Start, end})
		}
		return gaps
	}
	if after == "" {
		start := a.trim(Span{anchor.End, len(a.Text)}).Start
		if n, found := a.numberAt(start); found {
			gaps = append(gaps, Span{start, n.End})
		}
		return gaps
	}
	for end := from + 1; end <= min(from+longestFigure, len(folded)); end++ {
		if !strings.HasPrefix(folded[end:], after) {
			continue
		}
		following := a.unfolded(end, len(after))
		gap := a.trim(Span{anchor.End, max(anchor.End, following.Start)})
		if !a.splitsWord(following.Start) && !a.splitsWord(following.End) && !gap.IsEmpty() && !strings.Contains(a.At(gap), "\n") {
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

// trim takes from a span's ends what folding drops, but for a minus sign. It keeps
// a qualifier whole, as "more than" is not a part of "no more than".
func (a *Article) trim(span Span) Span {
	isDropped := func(r rune) bool { return fold(r) == "" }
	const marksReach = 40
	span.End -= len(lastNoteMarks().FindString(a.Text[max(span.Start, span.End-marksReach):span.End]))
	span.End = span.Start + len(strings.TrimRightFunc(a.At(span), isDropped))
	start := span.End - len(strings.TrimLeftFunc(a.At(span), isDropped))
	if n, found := a.numberAt(start); found && (span.Start <= n.Start || start < n.core.Start) {
		start = n.Start
	}
	return Span{start, span.End}
}

// Covered returns the figures that some words cover, wherever they stand. If they have a [Gap], those are the ones in it.
func (a *Article) Covered(text string) (figures []Span) {
	if strings.Contains(text, Gap) {
		figures, _, _ = a.fits(text, -1) // a quote that is not sound covers nothing
		return figures
	}
	folded := foldQuote(text)
	if folded == "" {
		return nil
	}
	for _, at := range a.occurrences(folded) {
		span := a.unfolded(at, len(folded))
		for offset := span.Start; offset < span.End; offset++ {
			if n, found := a.numberAt(offset); found && strings.Trim(foldQuote(a.Text[min(n.core.Start, offset):offset]), "$€£¥") == "" && n.End <= span.End {
				figures, offset = append(figures, n.Span), n.End
			}
		}
	}
	return figures
}
