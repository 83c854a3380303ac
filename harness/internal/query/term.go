package query

import (
	"cmp"
	"iter"
	"maps"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/solvers"
)

// A term is what is known of one P or E. All the asks of a batch that have it share it.
type term struct {
	ask.Survey
	number  int      // in the batch
	pairing *Pairing // nil when it mentions no measure
	// exact is its value in the solution exactOf.
	exact   *interval.Number
	exactOf *solvers.Solution
	// rarest is at least the chance of the rarer side of a P, or of a condition, if there is one.
	rarest    float64
	hasRarest bool
	// bounds are those after some trials, at some alpha. So is the estimate, if the term is closed.
	bounds, estimate interval.Number
	trials           uint64
	alpha            float64
	// needsCounts says that sums of the scores are not enough.
	needsCounts bool
	// isSecondMoment is set for a variance, and for the mean of an endless measure's square.
	isSecondMoment bool
	summary        *summary
	walks          []walkBounds
}

// A termKey has all that a term's pairing depends on.
type termKey struct {
	game       *Game
	term       string
	trials     uint64
	isCompared bool
}

func (a *Answer) keyOf(t *ask.Term) termKey { return termKey{a.Game, t.Key, a.Trials, a.isCompared} }

func (a *Answer) newTerm(t *ask.Term, survey ask.Survey) *term {
	planned := &term{Survey: survey, number: len(a.batch.terms), needsCounts: t.IsNested() || t.IsVariance(), isSecondMoment: t.IsVariance() || survey.IsQuadratic()}
	if len(survey.Uses) > 0 {
		planned.pairing = a.pair(survey.Uses)
	}
	a.batch.terms[a.keyOf(t)] = planned
	return planned
}

func byNumber(a, b *term) int { return a.number - b.number }

// planned returns nil for a term that the answer's own plan did not meet.
func (a *Answer) planned(t *ask.Term) *term {
	planned := a.batch.terms[a.keyOf(t)]
	if planned == nil {
		return nil
	}
	if _, isOwn := slices.BinarySearchFunc(a.terms, planned, byNumber); !isOwn {
		return nil
	}
	return planned
}

// exactMean is the exact side's [valuer].
func exactMean(t *ask.Term, planned *term) (interval.Number, error) {
	solution := planned.pairing.Solution
	if planned.exactOf == solution && t.IsClosed() {
		return *planned.exact, nil
	}
	scores, err := planned.exactScores(t, solution)
	if err != nil {
		return interval.Number{}, err
	}
	planned.exact, planned.exactOf = new(scores.mean(identity)), solution
	planned.noteRarest(t, scores)
	return *planned.exact, nil
}

// bound brings the term's bounds up to date with its tally.
func (planned *term) bound(t *ask.Term, alpha float64) error {
	trials := planned.pairing.Tally.Trials
	if planned.trials == trials && planned.alpha == alpha && t.IsClosed() {
		return nil
	}
	scores, err := planned.simulatedScores(t)
	if err != nil {
		return err
	}
	planned.bounds, planned.trials, planned.alpha = planned.confidenceBounds(t, scores, alpha), trials, alpha
	if t.IsClosed() {
		planned.estimate = planned.estimateFrom(t, scores)
	}
	return nil
}

// estimate is the [valuer] that takes the counts as they are.
func estimate(t *ask.Term, planned *term) (interval.Number, error) {
	if planned.alpha > 0 && planned.trials == planned.pairing.Tally.Trials && t.IsClosed() {
		return planned.estimate, nil
	}
	scores, err := planned.simulatedScores(t)
	return planned.estimateFrom(t, scores), err
}

func (planned *term) estimateFrom(t *ask.Term, scores histogram) interval.Number {
	switch {
	case planned.summary != nil:
		return planned.summary.mean(planned.summary.sum)
	case t.IsVariance():
		return scores.variance()
	}
	return scores.mean(identity)
}

// exactScores gives, for a variance, the squared deviations.
func (planned *term) exactScores(t *ask.Term, solution *solvers.Solution) (histogram, error) {
	scores, err := planned.tabulate(t, solution, solution.Dist.All())
	scores.slack = solution.Dist.Slack()
	if _, possible := scores.support(identity); err == nil && !possible {
		err = t.Impossible()
	}
	if t.IsVariance() {
		scores = scores.deviations(scores.mean(identity))
	}
	return scores, err
}

func (planned *term) simulatedScores(t *ask.Term) (histogram, error) {
	scores, err := planned.tabulate(t, nil, planned.pairing.counts())
	scores.isSampled = true
	return scores, err
}

// counts go in order, so that an error names the same outcome on every run.
func (p *Pairing) counts() iter.Seq2[solvers.Outcome, *big.Int] {
	return func(yield func(solvers.Outcome, *big.Int) bool) {
		for _, o := range slices.Sorted(maps.Keys(p.Tally.Counts)) {
			if !yield(o, new(big.Int).SetUint64(p.Tally.Counts[o])) {
				return
			}
		}
	}
}

// noteRarest finds the chance of the event that the term turns on.
func (planned *term) noteRarest(t *ask.Term, scores histogram) {
	if !planned.IsShare && !t.HasCondition() {
		return
	}
	rarest := scores.unconditioned(one).mean(identity)
	if mean := *planned.exact; planned.IsShare && !mean.IsZero() && !mean.Sub(interval.Int(1)).IsZero() {
		rarest = rarest.Mul(mean.Min(interval.Int(1).Sub(mean)))
	}
	_, planned.rarest = rarest.Floats()
	planned.hasRarest = true
}

// tabulate takes the solution that the weights are of, or nil for counts.
func (planned *term) tabulate(t *ask.Term, solution *solvers.Solution, weights iter.Seq2[solvers.Outcome, *big.Int]) (histogram, error) {
	type scoreKey struct {
		counted ask.Truth
		value   string
	}
	scores, places, scorer := histogram{slack: new(big.Int)}, map[scoreKey]int{}, t.Scorer(planned.Uses)
	var tail *solvers.Tail
	if solution != nil {
		tail = solution.Tail
	}
	for o, weight := range weights {
		var score bin
		var err error
		if _, inTail := momentsOf(tail, o); inTail {
			score, err = planned.scoreTail(t, o, tail)
		} else {
			score.Score, err = scorer(o.Values())
		}
		if err != nil {
			return histogram{slack: new(big.Int)}, err
		}
		key := scoreKey{counted: score.Counted}
		if score.Value.IsPoint() && score.variance == nil {
			key.value = score.Value.Low.RatString()
		} else if score.Counted != ask.False {
			key.value = "outcome " + string(o)
		}
		if _, seen := places[key]; !seen {
			places[key] = len(scores.bins)
			score.weight = new(big.Int)
			scores.bins = append(scores.bins, score)
		}
		b := &scores.bins[places[key]]
		b.weight.Add(b.weight, weight)
		if solution != nil && solution.Dist.Slack().Sign() > 0 {
			b.slack = new(big.Int).Add(cmp.Or(b.slack, new(big.Int)), solution.Dist.SlackOf(o))
		}
	}
	return scores, nil
}
