// Package claims reads claims files: what an article printed, and what each figure is of.
package claims

import (
	"github.com/bothways-go/bothways/harness/internal/claims/article"
	"github.com/bothways-go/bothways/harness/internal/claims/printed"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lists"
)

// Format is the version of the claims format. A file may state it, as "format: 1".
const Format = 1

// A Verdict is what became of a claim.
type Verdict string

// The verdicts. The first three hold.
const (
	Correct    Verdict = "correct"
	Truncated  Verdict = "truncated"
	Consistent Verdict = "consistent"
	Suboptimal Verdict = "suboptimal"
	Wrong      Verdict = "wrong"
	Undecided  Verdict = "undecided"
)

// Verdicts lists them all.
var Verdicts = []Verdict{Correct, Truncated, Consistent, Suboptimal, Wrong, Undecided}

func verdictNames() []string {
	return lists.Map(Verdicts, func(verdict Verdict) string { return string(verdict) })
}

// Holds reports whether a claim with this verdict stands.
func (v Verdict) Holds() bool { return v == Correct || v == Truncated || v == Consistent }

// A File holds the claims of one article.
type File struct {
	Path          string
	Title, Source string
	// Claims are those that could be read.
	Claims []*Claim
	// ToDo are those that have no ask yet. Of their figures, only the text is read.
	ToDo []*Claim
	// Simulated counts the claims that have trials, readable or not.
	Simulated int
	// Article is the source's own text; nil without one.
	Article *article.Article
	// Notices are what the user should know of the file, though it is no error.
	Notices []string

	namesArticle bool
	// labels are the places in the article that give a row's values, and so are no figures.
	ignored, labels []article.Span
}

func (f *File) notice(pos input.Pos, format string, args ...any) {
	f.Notices = lists.AppendNew(f.Notices, pos.Errorf(format, args...).Error())
}

// A Row says which row of a table a claim is.
type Row struct {
	// Table is the id of the claim that has the rows.
	Table string
	// Values tell it from the other rows, as in "up=3, decks=2".
	Values string
	// HasID says that its id is its own, and not just its number.
	HasID bool
	// IsTotal says that its first cell is "Total", or the like, and that it has no ask of its own.
	IsTotal bool

	isCell bool // of a grid
	// textLabel is a value in its ask that has digits but is no number, such as 3+; nil without one.
	textLabel *input.Field
}

// TotalHint goes with whatever is amiss in a row that is called a total.
const TotalHint = "the likely cause is that this row is a total of the others, which needs an ask of its own"

// A Claim is one printed figure.
type Claim struct {
	ID                 string
	AskPos, PrintedPos input.Pos
	// Place is where the figure stands in the file's article; empty if it is not tied to that.
	Place article.Span
	// Row is nil for a claim that is no row of a table.
	Row  *Row
	Game *query.Game
	// Against is the same game written a second time; nil without one.
	Against *query.Game
	Ask     *ask.Ask
	Printed printed.Figure
	// Trials is the size of the source's simulation, when it ran one and says how large.
	Trials                uint64
	TrialsUnknown, isToDo bool
	Expect                Verdict // empty when the claim is expected to hold
	Note                  string
}

// IsSimulated reports whether the source got the figure by simulation.
func (c Claim) IsSimulated() bool { return c.Trials > 0 || c.TrialsUnknown }
