package query

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

// Title returns the ask, or for a distribution its measures.
func (q Question) Title() string {
	if q.Ask != nil {
		return q.Ask.String()
	}
	return measureNames(q.Measures)
}

func (a *Answer) planDistribution() error {
	uses := make([]ask.Use, len(a.Measures))
	for i, call := range a.Measures {
		measure, err := a.Game.Instance.Measure(call)
		if err != nil {
			return err
		}
		uses[i] = ask.Use{Call: call, Measure: measure, Cap: measure.High}
		// Only one measure can have a tail.
		if measure.Endless && !slices.ContainsFunc(uses, func(use ask.Use) bool { return use.Degree > 0 }) {
			uses[i].Cap, uses[i].Degree = measure.Low, 1
		}
	}
	a.restOn(a.pair(uses))
	return nil
}

func (a *Answer) finishDistribution() {
	a.Rows = a.Pairings[0].rows(a.batch.intervalAlpha())
	if a.Pairings[0].Tally != nil {
		a.Simulated = &Simulated{Trials: a.fewestTrials()}
	}
}

// outcomes returns those that either side knows of, in order.
func (p *Pairing) outcomes(tally *simulate.Tally[solvers.Outcome]) (all [][]int64) {
	if p.Solution != nil {
		for o := range p.Solution.Dist.All() {
			all = append(all, o.Values())
		}
	}
	if tally != nil {
		for o := range tally.Counts {
			if p.Solution == nil || !p.Solution.Dist.Possible(o) {
				all = append(all, o.Values())
			}
		}
	}
	slices.SortFunc(all, slices.Compare)
	return all
}

// cells is the number of outcomes in the measures' ranges.
func (p *Pairing) cells() float64 {
	cells := 1.0
	for _, field := range p.Request.Layout {
		cells *= float64(field.High) - float64(field.Low) + 1
	}
	return cells
}

// outcomeAlpha splits alpha over every outcome in the measures' ranges, because
// which of them have a row can depend on the counts.
func (p *Pairing) outcomeAlpha(alpha float64) float64 { return alpha * p.alphaPart / p.cells() }

// RowsOf lists one of the distributions behind the answer, with bounds at the
// level of the batch's own intervals. It is nil if it has more rows than most.
func (a *Answer) RowsOf(p *Pairing, most int) []Row {
	if p.isSummarized || len(p.outcomes(p.Tally)) > most {
		return nil
	}
	return p.rows(a.batch.intervalAlpha())
}

func (p *Pairing) rows(alpha float64) (rows []Row) {
	alpha = p.outcomeAlpha(alpha)
	tally := p.Tally
	if tally != nil {
		tally = new(p.folded())
	}
	for _, values := range p.outcomes(tally) {
		o := p.Request.Layout.Key(values...)
		row := Row{Ask: "P(" + p.condition(o) + ")", Label: p.label(values)}
		if p.Solution != nil {
			row.Exact = p.Solution.Dist.Chance(o)
		}
		if p.Tally != nil {
			row.Share, row.Bounds = share(tally, o, alpha)
		}
		rows = append(rows, row)
	}
	return rows
}

func share(tally *simulate.Tally[solvers.Outcome], o solvers.Outcome, alpha float64) (share, bounds interval.Number) {
	hits, all := tally.Counts[o], tally.Trials*tally.BagSize()
	scores := histogram{slack: new(big.Int), bins: []bin{
		{Score: ask.Score{Counted: ask.True, Value: interval.Int(1)}, weight: new(big.Int).SetUint64(hits)},
		{Score: ask.Score{Counted: ask.True, Value: interval.Int(0)}, weight: new(big.Int).SetUint64(all - hits)},
	}}
	counts := sample{scores: scores, tally: tally, isShare: true, within: interval.Unit()}
	return scores.mean(identity), counts.bounds(alpha)
}

func (p *Pairing) label(values []int64) string {
	written := make([]string, len(values))
	for i, value := range values {
		written[i] = p.written(i, value)
		if value == math.MinInt64 {
			written[i] = "any value"
		} else if p.standsForMore(i, value) {
			written[i] += " or more"
		}
	}
	return strings.Join(written, ", ")
}
