package exact

import (
	"cmp"
	"math"
	"math/big"
)

// A stretch holds lower bounds on what a number of steps does, by first state.
type stretch struct {
	chance fixedMatrix // of each last state
	total  fixedMatrix // the expected total score, split by last state
	square fixedMatrix // its expected square, in one column
	// The most that a row of total lacks, over the steps, and one of square, over their square.
	totalError, squareError float64
}

// then returns the stretch of a followed by b, whose chances are given.
func (a stretch) then(b stretch, chance fixedMatrix) stretch {
	cross := a.total.times(b.total.rowSums())
	rounding := math.Ldexp(float64(2*len(a.total[0])+4), -fixedBits)
	lost := a.chance.shortfall() + b.chance.shortfall() + rounding
	return stretch{
		chance:      chance,
		total:       a.total.times(b.chance).plus(a.chance.times(b.total)),
		square:      a.square.plus(cross).plus(cross).plus(a.chance.times(b.square)),
		totalError:  max(a.totalError, b.totalError) + lost,
		squareError: max(a.squareError, b.squareError) + a.totalError + b.totalError + lost,
	}
}

// oneStep returns the stretch of a single step.
func (g *graph) oneStep(unitScores []big.Rat) stretch {
	n := g.process.Len()
	diagonal := newFixedMatrix(n, n)
	for i := range diagonal {
		setFixed(&diagonal[i][i], unitScores[i].Num(), unitScores[i].Denom())
	}
	total := g.power(0).times(diagonal)
	lost := g.power(0).shortfall() + math.Ldexp(float64(n+3), -fixedBits)
	return stretch{g.power(0), total, total.times(diagonal.rowSums()), lost, lost}
}

// varianceByDoubling joins stretches of 2^level steps, in fixed point.
func (g *graph) varianceByDoubling(budget *Budget, steps int64, unitScores []big.Rat) (estimate *big.Rat, margin float64, err error) {
	if err := g.preparePowers(budget, steps); err != nil {
		return nil, 0, err
	}
	n := g.process.Len()
	run := stretch{chance: g.startRow(), total: newFixedMatrix(1, n), square: newFixedMatrix(1, 1)}
	block := g.oneStep(unitScores)
	for level := 0; steps>>level > 0; level++ {
		if level > 0 {
			block = block.then(block, g.power(level))
		}
		if steps>>level&1 == 1 {
			run = run.then(block, run.chance.times(block.chance))
		}
		if err := cmp.Or(budget.Spend(int64(n)*int64(n)), budget.Charge(2*g.productWork())); err != nil {
			return nil, 0, err
		}
	}
	count := big.NewInt(steps)
	unit := new(big.Int).Lsh(count, fixedBits)
	mean := new(big.Rat).SetFrac(&run.total.rowSums()[0][0], unit)
	estimate = new(big.Rat).SetFrac(&run.square[0][0], unit.Mul(unit, count))
	// The errors were added up in floats, which doubling them more than covers.
	return estimate.Sub(estimate, mean.Mul(mean, mean)), 2 * (run.squareError + 2*run.totalError), nil
}
