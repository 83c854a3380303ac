package query

import (
	"math"
	"math/big"
	"sort"

	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

// A spread describes one trial of a term.
type spread struct {
	mean, support interval.Number
	variance      float64
}

// A landing is where a correct simulation of a term could well land. Narrow holds
// only what it could, and wide all that it could: they differ where a bound is loose.
type landing struct{ narrow, wide interval.Number }

func sharp(n interval.Number) landing { return landing{n, n} }

func (l landing) each(f func(interval.Number) interval.Number) landing {
	return landing{f(l.narrow), f(l.wide)}
}

func (planned *term) scatter(t *ask.Term, solution *solvers.Solution, source Source) (landing, error) {
	scores, err := planned.exactScores(t, solution)
	if err != nil {
		return landing{}, err
	}
	if t.IsVariance() {
		return planned.scatterOfVariance(t, solution, scores, source), nil
	}
	if solution.TrialVariance != nil {
		return planned.scatterOfBags(t, solution, scores, source), nil
	}
	found := planned.scatterOfTrials(t, scores, source)
	if solution.Walk != nil {
		walk, isKnown := planned.scatterOfWalk(t, solution.Walk(), source)
		found.wide = found.wide.Hull(walk)
		if isKnown {
			found.narrow = found.narrow.Hull(walk)
		}
	}
	return found, nil
}

func (planned *term) scatterOfTrials(t *ask.Term, scores histogram, source Source) landing {
	trial := spreadOf(scores)
	least, most := scores.variance().Floats()
	trial.variance = most
	chance, _ := scores.unconditioned(one).mean(identity).Floats()
	switch {
	case scores.hasTail():
		return trial.withoutReach(source, chance, max(least, 0)).each(planned.Range.Within)
	case t.HasCondition():
		return sharp(trial.conditional(source, chance, planned.IsShare))
	case planned.IsShare:
		return sharp(binomialScatter(trial.mean, source))
	}
	return sharp(trial.bernstein(float64(source.Trials), source.Level))
}

// scatterOfVariance takes the squared deviations from the true mean. A source has
// them from its own mean, which lowers them, and may divide by one trial less.
func (planned *term) scatterOfVariance(t *ask.Term, solution *solvers.Solution, squares histogram, source Source) landing {
	if solution.Tail != nil || solution.TrialVariance != nil || solution.Walk != nil || t.HasCondition() || source.Trials < 2 {
		return landing{squares.mean(identity), planned.Range}
	}
	source.Level /= 2
	found, trials := planned.scatterOfTrials(t, squares, source), float64(source.Trials)
	_, variance := squares.mean(identity).Floats()
	_, reach := spreadOf(squares).support.Sqrt().Floats()
	shift := math.Pow(simulate.BernsteinRadius(trials, variance, reach, source.Level/2), 2)
	found.wide = found.wide.Sub(interval.Between(0, shift)).Mul(interval.Between(1, 1+1.001/(trials-1))).Max(interval.Int(0))
	return found
}

func spreadOf(scores histogram) spread {
	support, _ := scores.support(identity)
	return spread{mean: scores.mean(identity), support: support}
}

// floatScore gives each outcome its score under f, and 0 if it is not counted. It
// clears isKnown if a float cannot stand for one.
func (planned *term) floatScore(t *ask.Term, f func(interval.Number) interval.Number, isKnown *bool) func(solvers.Outcome) float64 {
	scorer := t.Scorer(planned.Uses)
	return func(o solvers.Outcome) float64 {
		score, err := scorer(o.Values())
		if err != nil || score.Counted == ask.False {
			return 0
		}
		x, y := f(score.Value).Floats()
		*isKnown = *isKnown && score.Counted == ask.True && y-x <= 1e-12*math.Abs(x)
		return x
	}
}

// ratioOfParts scatters a term whose outcomes depend on each other, by its two parts if it has a condition.
func ratioOfParts(t *ask.Term, level float64, part func(f func(interval.Number) interval.Number, level float64) landing) landing {
	if !t.HasCondition() {
		return part(identity, level)
	}
	top, bottom := part(identity, level/2), part(one, level/2)
	// Both parts at their opposite ends is far rarer than the level, so only one moves in narrow.
	narrow := top.narrow.Div(middle(bottom.narrow))
	return landing{narrow, top.wide.Div(bottom.wide)}
}

func middle(n interval.Number) interval.Number {
	if !n.IsBounded() {
		return n
	}
	return interval.Point(n.Middle())
}

func (planned *term) scatterOfBags(t *ask.Term, solution *solvers.Solution, scores histogram, source Source) landing {
	trials := float64(source.Trials)
	return ratioOfParts(t, source.Level, func(f func(interval.Number) interval.Number, level float64) landing {
		trial, isKnown := spreadOf(scores.unconditioned(f)), true
		low, high := solution.TrialVariance(planned.floatScore(t, f, &isKnown))
		if !isKnown || !(low <= high) {
			low = 0
			_, high = scores.unconditioned(f).variance().Floats()
		}
		// For a few long games, Chebyshev's bound is the tighter one.
		trial.variance = high
		chebyshev := math.Sqrt(high / (trials * level))
		wide := trial.bernstein(trials, level).Within(trial.mean.Add(interval.Between(-chebyshev, chebyshev)))
		// Bernstein's bound allows for a whole game at one end of the range, which need not be possible.
		trial.variance = low
		usual := 2 * simulate.BernsteinRadius(trials, low, 0, level/2)
		return landing{trial.bernstein(trials, level).Within(wide).Within(trial.mean.Add(interval.Between(-usual, usual))), wide}
	}).each(spreadOf(scores).support.Within)
}

// usualScatter is the narrow counterpart of scatterAround. What our trials do not show, it leaves out.
func (planned *term) usualScatter(t *ask.Term, mean interval.Number, source Source) interval.Number {
	tally := planned.pairing.Tally
	if t.IsVariance() || t.HasCondition() || tally == nil || tally.Bias > 0 || !mean.IsBounded() {
		return mean
	}
	if planned.IsShare && tally.BagSize() == 1 {
		return binomialScatter(mean, source)
	}
	variance, _ := planned.sampleVariance(t).Floats()
	radius := simulate.BernsteinRadius(float64(source.Trials)*float64(tally.BagSize()), max(variance, 0), 0, source.Level/2)
	return mean.Add(interval.Between(-radius, radius)).Within(planned.Range)
}

func (planned *term) sampleVariance(t *ask.Term) interval.Number {
	if planned.summary != nil {
		return planned.summary.variance()
	}
	scores, _ := planned.simulatedScores(t) // an error leaves none
	return scores.variance()
}

// scatterAround is for a mean of which only bounds are known, and nothing of its law.
func (planned *term) scatterAround(t *ask.Term, mean interval.Number, source Source) interval.Number {
	if t.IsVariance() || t.HasCondition() || !planned.Range.IsBounded() {
		return planned.Range
	}
	tally := planned.pairing.Tally
	isSingle := tally != nil && tally.BagSize() == 1
	if tally != nil && tally.Bias > 0 {
		// It is a long run, and the source may have counted one walk.
		return planned.Range
	}
	if planned.IsShare && isSingle {
		return binomialScatter(mean, source)
	}
	// No law on a range has more variance than the one that sits on its two ends.
	trial := spread{mean: mean, support: planned.Range}
	_, trial.variance = mean.Sub(interval.Point(planned.Range.Low)).Mul(interval.Point(planned.Range.High).Sub(mean)).Floats()
	return trial.bernstein(float64(source.Trials), source.Level)
}

func (s spread) bernstein(trials, level float64) interval.Number {
	_, reach := s.support.Sub(s.mean).Abs().Floats()
	radius := simulate.BernsteinRadius(trials, s.variance, reach, level/2)
	return s.mean.Add(interval.Between(-radius, radius)).Within(s.support)
}

// conditional allows for the chance in how many trials meet the condition. A
// deviation that n such trials show with a chance of at most exp(-n·rate) is
// shown by the whole simulation with at most (1 - chance·(1 - exp(-rate)))^trials.
func (s spread) conditional(source Source, chance float64, isShare bool) interval.Number {
	logTail := math.Log(source.Level / 2)
	needed := -math.Expm1(logTail/float64(source.Trials)) / chance
	if !(needed < 1) {
		return s.support
	}
	rate := -math.Log1p(-needed)
	if !isShare {
		return s.bernstein(-logTail/rate, source.Level)
	}
	reach := func(from, to float64) float64 {
		mean := from
		for range 200 {
			if half := (from + to) / 2; simulate.Divergence(half, mean) > rate {
				to = half
			} else {
				from = half
			}
		}
		return to
	}
	low, high := s.mean.Floats()
	return interval.Between(reach(low, 0), reach(high, 1)).Within(s.support)
}

// binomialScatter returns the shares whose two-sided binomial tail reaches the level.
func binomialScatter(chance interval.Number, source Source) interval.Number {
	if half := interval.Point(big.NewRat(1, 2)); half.Below(chance) {
		return interval.Int(1).Sub(binomialScatter(interval.Int(1).Sub(chance), source))
	}
	low, high := chance.Floats()
	n, level := source.Trials, math.Log(source.Level/2)
	fewest := sort.Search(int(n), func(k int) bool {
		return simulate.Binomial{Trials: n, Chance: low}.LogAtMost(uint64(k)) >= level
	})
	most := sort.Search(int(n), func(k int) bool {
		return simulate.Binomial{Trials: n, Chance: high}.LogAtLeast(uint64(k)+1) < level
	})
	return chance.Hull(interval.Number{Low: big.NewRat(int64(fewest), int64(n)), High: big.NewRat(int64(most), int64(n))})
}
