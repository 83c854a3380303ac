package query

import (
	"fmt"
	"slices"

	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/solvers"
)

// Notices are what the user should know of some answers, though it is no error. None is given twice.
func Notices(answers []*Answer) (notices []string) {
	add := func(texts ...string) { notices = lists.AppendNew(notices, texts...) }
	told := map[*Game]bool{}
	for _, a := range answers {
		add(a.Caution())
		for _, game := range []*Game{a.Game, a.Question.Against} {
			if game != nil && !told[game] {
				told[game] = true
				add(game.notices()...)
			}
		}
		if a.IsSampled() && slices.ContainsFunc(a.Pairings, func(p *Pairing) bool { return p.Solution != nil && p.Solution.TrialVariance != nil }) {
			add("each row is taken as an independent trial; the steps of one game are not independent, so give one step of each game")
		}
		if a.IsSampled() && slices.ContainsFunc(a.Pairings, func(p *Pairing) bool { return p.Report != nil && p.Report.IsTooClose }) {
			add("the counts are far closer to their dues than independent trials come, as in a round robin or a table of expected values")
		}
		if width, isUnmet := a.UnmetPrecision(); isUnmet {
			add(fmt.Sprintf("%s: the precision of %g was not reached; after %s, the interval is %.2g wide",
				a.Title(), a.batch.options.Precision, words.Count(a.Simulated.Trials, "trial"), width))
		}
	}
	return slices.DeleteFunc(notices, func(text string) bool { return text == "" })
}

func (g *Game) notices() []string {
	if noticer, has := g.Instance.(solvers.Noticer); has {
		return noticer.Notices()
	}
	return nil
}
