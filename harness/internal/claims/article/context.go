package article

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A stop is a place where the words around a figure could end. The later ones may be passed only if need be.
type stop int

const (
	wordEnd     stop = iota
	sentenceEnd      // or a block's end
	nextFigure       // whose editing would then break this figure's quote too
)

// Quote returns words that fit the figure at a span and no other, with [Gap] in its place. They are empty if there are none.
func (a *Article) Quote(figure Span) string {
	for _, reach := range []struct {
		words int
		past  stop
	}{{4, wordEnd}, {10, wordEnd}, {6, sentenceEnd}, {4, nextFigure}, {12, nextFigure}, {60, nextFigure}} {
		before, after := a.around(figure, reach.words, reach.past)
		quote := strings.ReplaceAll(before+Gap+after, "\n", " ")
		// A lone sign may be unique today, but says nothing of what the figure is.
		if reach.past != nextFigure && strings.IndexFunc(quote, unicode.IsLetter) < 0 {
			continue
		}
		if found, _, _ := a.fits(quote, 2); len(found) == 1 && found[0] == figure {
			return quote
		}
	}
	return ""
}

// Sentence returns the words on each side of a span, as far as its sentence goes. For a cell, that is its row.
func (a *Article) Sentence(span Span) (before, after string) {
	block := a.blockAt(span.Start)
	if block.Kind == Table {
		return a.rowAround(block, span)
	}
	const most = 40
	start, end := span.Start, span.End
	for range most {
		if start > block.Start && !a.endsSentence(start) {
			start = max(block.Start, a.wordBefore(start))
		}
		if end < block.End && !a.endsSentence(end) {
			end = min(block.End, a.wordAfter(end))
		}
	}
	return a.Text[start:span.Start], a.Text[span.End:end]
}

func (a *Article) rowAround(table Block, span Span) (before, after string) {
	row := table.Rows[table.RowAt(span.Start)]
	start, end := span.Start, max(span.End, row[len(row)-1].End)
	for _, cell := range row {
		// A cell that reaches down from above is not next to these in the text.
		if i := table.RowAt(cell.Start); !cell.IsEmpty() && &table.Rows[i][0] == &row[0] {
			start = min(start, cell.Start)
		}
	}
	return strings.ReplaceAll(a.Text[start:span.Start], "\n", " | "), strings.ReplaceAll(a.Text[span.End:end], "\n", " | ")
}

// around returns up to the given number of words on each side of a figure, without passing a stop later than past.
func (a *Article) around(figure Span, words int, past stop) (before, after string) {
	start, end := figure.Start, figure.End
	isOpen := func(word Span, edge int) bool {
		hasFigure := false
		for at := word.Start; at < word.End; at++ {
			n, _ := a.numberAt(at)
			hasFigure = hasFigure || n.isFigure
		}
		return !word.IsEmpty() && !strings.Contains(a.At(word), Gap) && (past == nextFigure || !hasFigure) &&
			(past >= sentenceEnd || !a.endsSentence(edge) && !strings.Contains(a.At(word), "\n"))
	}
	for range words {
		if word := (Span{a.wordBefore(start), start}); isOpen(word, start) {
			start = word.Start
		}
		if word := (Span{end, a.wordAfter(end)}); isOpen(word, end) {
			end = word.End
		}
	}
	return strings.TrimLeft(a.Text[start:figure.Start], " \n"), strings.TrimRight(a.Text[figure.End:end], " \n")
}

// longestWord bounds the search for a space, in bytes. Chinese has none, so two characters count as a word.
const longestWord, hanWord = 80, 2

func (a *Article) wordBefore(at int) int {
	start := len(strings.TrimRight(a.Text[:at], " \n"))
	for han := 0; start > 0 && at-start < longestWord; {
		r, size := utf8.DecodeLastRuneInString(a.Text[:start])
		if r == ' ' || r == '\n' || han > 0 && (han == hanWord || !isHan(r) || a.endsSentence(start)) {
			break
		}
		start -= size
		if isHan(r) {
			han++
		}
	}
	return start
}

func (a *Article) wordAfter(at int) int {
	end := len(a.Text) - len(strings.TrimLeft(a.Text[at:], " \n"))
	for han := 0; end < len(a.Text) && end-at < longestWord; {
		r, size := utf8.DecodeRuneInString(a.Text[end:])
		if r == ' ' || r == '\n' || han > 0 && (han == hanWord || !isHan(r) || a.endsSentence(end)) {
			break
		}
		end += size
		if isHan(r) {
			han++
		}
	}
	return end
}

// endsSentence reports whether an offset is between two sentences.
func (a *Article) endsSentence(at int) bool {
	before := strings.TrimRight(a.Text[:at], " ")
	last, _ := utf8.DecodeLastRuneInString(before)
	isSpaced := len(before) < at || strings.HasPrefix(a.Text[at:], " ")
	return strings.ContainsRune("。！？\n", last) || strings.ContainsRune(".!?", last) && isSpaced
}
