package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/bothways-go/bothways/harness/internal/claims"
	"github.com/bothways-go/bothways/harness/internal/claims/article"
	"github.com/bothways-go/bothways/harness/internal/claims/judge"
	"github.com/bothways-go/bothways/harness/internal/report/document"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/words"
)

// A markedFigure is one of an article's figures, with what became of it.
type markedFigure struct {
	article.Span
	mark      document.Mark
	judgments []int  // by their places in the file
	id        string // of a claim that is still to do
}

// markFigures returns an article's figures in order. Claims whose places overlap share one.
func markFigures(judged judge.Article) (figures []markedFigure) {
	var claimed []markedFigure
	for i, j := range judged.Judgments {
		claimed = append(claimed, markedFigure{Span: j.Place, mark: document.Judged, judgments: []int{i}})
	}
	for _, claim := range judged.ToDo {
		claimed = append(claimed, markedFigure{Span: claim.Place, mark: document.ToDo, id: claim.ID})
	}
	inOrder := func(a, b markedFigure) int { return a.Start - b.Start }
	slices.SortStableFunc(claimed, inOrder)
	var places []article.Span
	for _, figure := range slices.DeleteFunc(claimed, markedFigure.IsEmpty) {
		places = append(places, figure.Span)
		if len(figures) == 0 || !figures[len(figures)-1].Overlaps(figure.Span) {
			figures = append(figures, figure)
			continue
		}
		last := &figures[len(figures)-1]
		last.End, last.judgments = max(last.End, figure.End), append(last.judgments, figure.judgments...)
		if figure.mark == document.Judged {
			last.mark = figure.mark
		}
	}
	unclaimed, ignored := judged.Unclaimed(places)
	for _, span := range unclaimed {
		figures = append(figures, markedFigure{Span: span, mark: document.Unclaimed})
	}
	for _, span := range ignored {
		figures = append(figures, markedFigure{Span: span, mark: document.Ignored})
	}
	slices.SortFunc(figures, inOrder)
	return figures
}

// A coverageJSON counts the figures of a file's article, apart from those that are ignored.
type coverageJSON struct {
	File      string          `json:"file"`
	Article   string          `json:"article"`
	Figures   int             `json:"figures"`
	Judged    int             `json:"judged"`
	Ignored   int             `json:"ignored"`
	Unclaimed []unclaimedJSON `json:"unclaimed"`
}

type unclaimedJSON struct {
	Line int    `json:"line"`
	Text string `json:"text"`
	// ToDo is the id of its claim, if it has one without an ask.
	ToDo string `json:"to_do,omitempty"`
}

func coverageOf(file *claims.File, figures []markedFigure) coverageJSON {
	c := coverageJSON{File: file.Path, Article: file.Article.Path, Unclaimed: []unclaimedJSON{}}
	for _, figure := range figures {
		switch figure.mark {
		case document.Judged:
			c.Judged++
		case document.Ignored:
			c.Ignored++
		default:
			c.Unclaimed = append(c.Unclaimed, unclaimedJSON{file.Article.Pos(figure.Span).Line, file.Article.At(figure.Span), figure.id})
		}
	}
	c.Figures = c.Judged + len(c.Unclaimed)
	return c
}

func (b Builder) coverage(judged judge.Article) *document.Coverage {
	text, figures := judged.Article, markFigures(judged)
	counts := coverageOf(judged.File, figures)
	c := &document.Coverage{Summary: fmt.Sprintf("%s of %s judged in %s", humanize.Comma(int64(counts.Judged)), words.Count(counts.Figures, "figure"), text.Path)}
	if counts.Ignored > 0 {
		c.Summary += ", and " + humanize.Comma(int64(counts.Ignored)) + " more ignored"
	}
	for _, figure := range figures {
		if figure.mark == document.Unclaimed {
			c.Unclaimed = append(c.Unclaimed, document.Mention{File: text.Path, Line: text.Pos(figure.Span).Line, Quote: quoteAt(text, figure.Span)})
		}
	}
	if b.Pictures {
		c.Blocks = markedBlocks(text, figures)
	}
	return c
}

func quoteAt(text *article.Article, figure article.Span) document.Quote {
	before, after := text.Sentence(figure)
	return document.Quote{Before: before, Figure: text.At(figure), After: after}
}

func toDoOf(file *claims.File) (mentions []document.Mention) {
	for _, claim := range file.ToDo {
		mention := document.Mention{ID: claim.ID, File: cmp.Or(claim.PrintedPos.File, file.Path), Line: claim.PrintedPos.Line, Quote: document.Quote{Figure: claim.Printed.Text}}
		if !claim.Place.IsEmpty() {
			mention.Quote = quoteAt(file.Article, claim.Place)
		}
		mentions = append(mentions, mention)
	}
	return mentions
}

func markedBlocks(text *article.Article, figures []markedFigure) (blocks []document.Block) {
	runs := func(passage article.Span) (runs []document.Run) {
		next, _ := slices.BinarySearchFunc(figures, passage.Start, func(figure markedFigure, at int) int { return figure.Start - at })
		for ; next < len(figures) && figures[next].End <= passage.End; next++ {
			figure := figures[next]
			runs = append(runs, document.Run{Text: text.Text[passage.Start:figure.Start]}, document.Run{Text: text.At(figure.Span), Mark: figure.mark, Entries: figure.judgments})
			passage.Start = figure.End
		}
		return append(runs, document.Run{Text: text.At(passage)})
	}
	for _, block := range text.Blocks {
		marked := document.Block{Kind: string(block.Kind)}
		if block.Kind != article.Table {
			marked.Runs = runs(block.Span)
		}
		for _, row := range block.Rows {
			marked.Rows = append(marked.Rows, lists.Map(row, runs))
		}
		blocks = append(blocks, marked)
	}
	return blocks
}
