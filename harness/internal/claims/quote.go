package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/claims/article"
	"github.com/bothways-go/bothways/harness/internal/claims/printed"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/words"
)

// This file ties claims to the text of their article.

// readArticle reads a file's article, and the figures to ignore in it.
func (l *Loader) readArticle(r *input.Reader, file *File) {
	name := optionalText(r, "article")
	if name == "" {
		if r.Has("ignore") {
			r.Fail(r.PosOf("ignore").Errorf("ignore lists an article's figures, but the file has no article"))
		}
		return
	}
	file.namesArticle = true
	var err error
	if file.Article, err = article.Read(l.Files, input.Beside(file.Path, name), l.Limits); err != nil {
		r.Fail(r.PosOf("article").Errorf("cannot read the article: %v", err))
		return
	}
	file.Title = cmp.Or(file.Title, file.Article.Title)
	ignore, _ := r.Get("ignore")
	if ignore.Kind != input.List && ignore.Kind != input.Null {
		ignore.Items = []input.Value{ignore}
	}
	for _, item := range ignore.Items {
		text, err := item.AsText("each of ignore")
		covered := file.Article.Covered(text)
		r.Fail(err)
		if err == nil && len(covered) == 0 {
			file.notice(item.Pos, "%s is to be ignored, but fits no figure in %s", words.Quote(text), file.Article.Path)
		}
		file.ignored = append(file.ignored, covered...)
	}
}

// locate finds the figure that a claim quotes, and reports whether it did.
func (f *File) locate(r *input.Reader, claim *Claim) bool {
	quote, _ := r.Get("quote")
	text, err := quote.AsText("quote")
	switch {
	case quote.Kind == input.Mapping:
		r.Fail(quote.Pos.Errorf("YAML reads a quote that starts with {} as a mapping; put it in quotes"))
	case err != nil:
		r.Fail(err)
	case !f.namesArticle:
		r.Fail(quote.Pos.Errorf("a quote is looked for in the file's article, but the key article is missing"))
	case f.Article != nil:
		claim.Place, err = f.Article.Find(text)
		r.Fail(quote.Pos.Locate(err))
		return err == nil
	}
	return false
}

// quotedFigure reads the figure at a claim's place, which must be the same as any that is printed in the claim.
func (f *File) quotedFigure(r *input.Reader, claim *Claim, style printed.Style) {
	pos, text := f.Article.Pos(claim.Place), f.Article.At(claim.Place)
	figure, err := printed.Parse(text, style)
	if err != nil {
		r.Fail(pos.Locate(err))
		return
	}
	// The quote may leave the percent sign, or "about", outside its gap.
	whole, wholeErr := printed.Parse(f.Article.At(f.Article.Widen(claim.Place)), style)
	if wholeErr == nil && whole.Text != text {
		figure.Rivals = append(figure.Rivals, printed.Rival{Figure: whole, IsAsGood: true})
	}
	rival, hasOther := f.Article.Rival(claim.Place)
	other, err := printed.Parse(f.Article.At(rival), style)
	hasOther = hasOther && err == nil
	if hasOther && !r.Has("printed") {
		readings := fmt.Sprintf("that or, if printed says so, %s", words.Quote(other.Text))
		figure.Rivals = append(figure.Rivals, printed.Rival{Figure: other, Readings: readings})
	}
	if value, given := r.Get("printed"); given {
		copied, err := printed.Read(value, style)
		if err == nil && hasOther && saysTheSame(copied, other) {
			figure = other
		}
		r.Fail(err)
		if err == nil && !saysTheSame(copied, figure) && (wholeErr != nil || !saysTheSame(copied, whole)) {
			r.Fail(value.Pos.Errorf("printed is %s, but %v has %s; with a quote, printed may be left out", words.Quote(copied.Text), pos, words.Quote(text)))
		}
	}
	claim.Printed = figure
}

func saysTheSame(a, b printed.Figure) bool {
	return a.Kind == b.Kind && a.Truth == b.Truth && a.Right.String() == b.Right.String() && a.Digits() == b.Digits() && (a.Value == nil) == (b.Value == nil) &&
		(a.Value == nil || a.Value.Cmp(b.Value) == 0)
}

// Unclaimed returns the article's figures that are not at any of the given places, and apart from them those that the file ignores.
func (f *File) Unclaimed(places []article.Span) (unclaimed, ignored []article.Span) {
	covers := func(spans []article.Span) func(article.Span) bool {
		isCovered := make([]bool, len(f.Article.Text))
		for _, span := range spans {
			for at := span.Start; at < span.End; at++ {
				isCovered[at] = true
			}
		}
		return func(figure article.Span) bool { return slices.Contains(isCovered[figure.Start:figure.End], true) }
	}
	isClaimed, isIgnored := covers(slices.Concat(places, f.labels)), covers(f.ignored)
	for _, figure := range slices.DeleteFunc(f.Article.Figures(), isClaimed) {
		if isIgnored(figure) {
			ignored = append(ignored, figure)
		} else {
			unclaimed = append(unclaimed, figure)
		}
	}
	return unclaimed, ignored
}

// toDoError keeps a file with claims that are still to do from passing.
func (f *File) toDoError() error {
	if len(f.ToDo) == 0 {
		return nil
	}
	const mostListed = 8
	var ids []string
	for _, claim := range f.ToDo[:min(len(f.ToDo), mostListed)] {
		ids = append(ids, words.Shorten(claim.ID, 40))
	}
	if len(f.ToDo) > mostListed {
		ids = append(ids, "…")
	}
	return f.ToDo[0].AskPos.Errorf("the key ask is missing or empty in %s, still to do: %s", words.Count(len(f.ToDo), "claim"), strings.Join(ids, ", "))
}
