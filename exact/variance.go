package exact

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
)

// mostFloatSteps is where rounding in floats starts to cost a variance its fifth digit.
const mostFloatSteps = 2048

// MeanVariance encloses the variance, between runs of the given length, of the mean
// score of the states that the steps end in. It scores only states that such a
// run can visit, and the scores must be finite.
func (c *Chain[S]) MeanVariance(budget *Budget, steps int64, score func(S) float64) (low, high float64, err error) {
	if err := checkSteps(steps); err != nil {
		return 0, 0, err
	}
	scores := map[int]float64{}
	for i, possible := range c.visited(steps) {
		if !possible {
			continue
		}
		scores[i] = score(c.states[i])
		if math.IsNaN(scores[i]) || math.IsInf(scores[i], 0) {
			return 0, 0, fmt.Errorf("the score of %v is %v", c.states[i], scores[i])
		}
	}
	unitScores, spread := toUnitRange(scores, c.Len())
	if spread.Sign() == 0 {
		return 0, 0, nil
	}
	method := c.varianceByStepping
	if steps > mostFloatSteps {
		method = c.varianceOfLongRuns
	}
	estimate, margin, err := method(budget, steps, unitScores)
	if err != nil {
		return 0, 0, err
	}
	bound := func(offset, outward float64) float64 {
		x := new(big.Rat).SetFloat64(offset)
		nearest, _ := x.Add(x, estimate).Mul(x, spread).Mul(x, spread).Float64()
		return math.Nextafter(nearest, outward)
	}
	return max(0, bound(-margin, math.Inf(-1))), bound(margin, math.Inf(1)), nil
}

// toUnitRange shifts the scores and divides them by their spread, so that they
// run from 0 to 1. A state without a score gets 0.
func toUnitRange(scores map[int]float64, states int) (unitScores []big.Rat, spread *big.Rat) {
	least, most := math.Inf(1), math.Inf(-1)
	for _, score := range scores {
		least, most = min(least, score), max(most, score)
	}
	shift, spread := new(big.Rat).SetFloat64(least), new(big.Rat).SetFloat64(most)
	if spread.Sub(spread, shift).Sign() == 0 {
		return nil, spread
	}
	unitScores = make([]big.Rat, states)
	for i, score := range scores {
		x := unitScores[i].SetFloat64(score)
		x.Quo(x.Sub(x, shift), spread)
	}
	return unitScores, spread
}

// varianceByStepping takes every step.
func (g *graph) varianceByStepping(budget *Budget, steps int64, unitScores []big.Rat) (estimate *big.Rat, margin float64, err error) {
	variance, margin, err := g.newScoredRun(unitScores).varianceAt(budget, steps)
	count := big.NewRat(steps, 1)
	return variance.Quo(variance, count.Mul(count, count)), roundedUp(margin / float64(steps) / float64(steps)), err
}

// roundedUp covers the roundings of a few operations on positive floats.
func roundedUp(x float64) float64 { return x * (1 + 0x1p-40) }

// varianceOfLongRuns draws a straight line, if the chain soon forgets its start.
//
// Let the rows of the k-th power share all but δ of their mass. Each step adds to
// the total's variance its own variance and twice its covariances with earlier steps.
// Those over k or more steps come to at most kδ. From step 2k on, each of the k
// others is the same for all steps to within 3δ. So what any two steps add
// differs by at most 8kδ.
func (g *graph) varianceOfLongRuns(budget *Budget, steps int64, unitScores []big.Rat) (estimate *big.Rat, margin float64, err error) {
	if err := g.preparePowers(budget, steps); err != nil {
		return nil, 0, err
	}
	const forgotten = 0x1p-60 // δ
	k := int64(1)
	for level := 0; g.power(level).leastRow().shortfall() > forgotten/2; level++ {
		k *= 2
		if 3*k > mostFloatSteps {
			return g.varianceByDoubling(budget, steps, unitScores)
		}
	}
	run := g.newScoredRun(unitScores)
	early, earlyMargin, err := run.varianceAt(budget, 2*k)
	if err != nil {
		return nil, 0, err
	}
	late, lateMargin, err := run.varianceAt(budget, 3*k)
	if err != nil {
		return nil, 0, err
	}
	estimate, count := new(big.Rat).Sub(late, early), big.NewRat(steps, 1)
	estimate.Mul(estimate, big.NewRat(steps-3*k, k)).Add(estimate, late).Quo(estimate, count.Mul(count, count))
	margin = lateMargin + float64(steps)*((earlyMargin+lateMargin)/float64(k)+8*float64(k)*forgotten)
	return estimate, roundedUp(margin / float64(steps) / float64(steps)), nil
}

// A scoredRun follows the total score's first two moments in floats. Nothing is
// subtracted until the end, so each moment's relative error is at most one
// rounding for each operation on the longest path to it.
type scoredRun struct {
	moves         []floatMove
	scores        []float64
	now, next     []moments
	first, second float64
	steps         int64
}

// moments are the chance of a state, and the expected total score on the runs that are in it.
type moments struct{ chance, total float64 }

type floatMove struct {
	from, to int32
	chance   float64
}

func (g *graph) newScoredRun(unitScores []big.Rat) *scoredRun {
	n := g.process.Len()
	r := &scoredRun{moves: g.floatMoves(), scores: make([]float64, n), now: make([]moments, n), next: make([]moments, n)}
	for i := range r.scores {
		r.scores[i], _ = unitScores[i].Float64()
	}
	r.now[0].chance = 1
	return r
}

// varianceAt goes on until the run has that length, and returns the variance of their total score.
func (r *scoredRun) varianceAt(budget *Budget, steps int64) (estimate *big.Rat, margin float64, err error) {
	now, next := r.now, r.next
	for ; r.steps < steps; r.steps++ {
		for _, m := range r.moves {
			from, to := now[m.from], &next[m.to]
			to.chance += from.chance * m.chance
			to.total += from.total * m.chance
		}
		for i, m := range next {
			gain := m.chance * r.scores[i]
			r.first += gain
			r.second += (2*m.total + gain) * r.scores[i]
			now[i], next[i] = moments{m.chance, m.total + gain}, moments{}
		}
		if err := cmp.Or(budget.Spend(int64(len(now))), budget.Charge(3*int64(len(r.moves)))); err != nil {
			return new(big.Rat), 0, err
		}
	}
	const underflow = 1e-270
	relative := float64(steps+2) * float64(len(now)+8) * 0x1p-52
	// The squared mean has twice the relative error, and is the smaller of the two.
	return new(big.Rat).SetFloat64(r.second - r.first*r.first), 4*relative*r.second + underflow, nil
}

func (g *graph) floatMoves() (moves []floatMove) {
	var top, bottom, quotient big.Float
	quotient.SetPrec(53)
	g.eachMove(func(from, to int32, weight, total *big.Int) {
		chance, _ := quotient.Quo(top.SetPrec(0).SetInt(weight), bottom.SetPrec(0).SetInt(total)).Float64()
		moves = append(moves, floatMove{from, to, chance})
	})
	return moves
}
