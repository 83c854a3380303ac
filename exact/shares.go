package exact

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/internal/arith"
)

// mostFractionBits is the size of denominator past which mean shares are enclosed.
const mostFractionBits = 1 << 14

// MeanShares returns the expected share of the first steps that end in each
// state; the start itself is not counted.
//
// The shares are fractions while the common denominator of the chances, to the
// power of steps, has at most about 16,000 bits. Past that they are enclosed,
// to about 45 decimal places for a chain that forgets its start, and the work
// is cubic in the states and logarithmic in the steps.
func (c *Chain[S]) MeanShares(budget *Budget, steps int64) (Dist[S], error) {
	if err := checkSteps(steps); err != nil {
		return Dist[S]{}, err
	}
	scale := big.NewInt(1)
	for i := 0; i < c.Len() && scale.BitLen() <= mostFractionBits; i++ {
		arith.LCM(scale, c.process.totalOf(int32(i)))
	}
	if steps <= int64(mostFractionBits/scale.BitLen()) {
		return c.exactShares(budget, steps, scale)
	}
	visits, err := c.boundVisits(budget, steps)
	if err != nil {
		return Dist[S]{}, err
	}
	return c.weigh(visits, steps).Enclose(new(big.Int).Lsh(big.NewInt(steps), fixedBits))
}

func checkSteps(steps int64) error {
	if steps < 1 {
		return fmt.Errorf("a mean needs at least 1 step, not %d", steps)
	}
	return nil
}

// weigh lists the states that the steps can visit.
func (c *Chain[S]) weigh(visits []big.Int, steps int64) *Weights[S] {
	weights := new(Weights[S])
	for i, possible := range c.visited(steps) {
		if possible {
			weights.Add(c.states[i], &visits[i])
		}
	}
	return weights
}

// exactShares takes every step, in fractions. Every state's total must divide scale.
func (c *Chain[S]) exactShares(budget *Budget, steps int64, scale *big.Int) (Dist[S], error) {
	if err := budget.Foresee(float64(c.Len())*float64(steps), 0); err != nil {
		return Dist[S]{}, err
	}
	f := newFractions(newMeter(budget, math.Inf(1)), &c.process)
	defer f.release()
	// With one total for all, a step's amounts share one denominator.
	f.labels = slices.Clone(f.labels)
	for i, l := range f.labels {
		weight := new(big.Int).Quo(scale, l.total)
		f.labels[i] = label{weight: weight.Mul(weight, l.weight), total: scale}
	}
	s, visits := newStepper(f, c.process.newPolicy()), make([]amount, c.Len())
	for range steps {
		s.step(nil)
		if f.err != nil {
			return Dist[S]{}, f.err
		}
		for _, state := range s.frontier {
			f.add(&visits[state], &s.mass.at(state)[0], 1)
		}
	}
	var cells []*cell[amount]
	for state := range visits {
		if !f.isZero(&visits[state]) {
			f.divideBy(&visits[state], big.NewInt(steps))
			cells = append(cells, &cell[amount]{Finish[int]{Outcome: state}, visits[state : state+1]})
		}
	}
	return c.distOf(f, cells)
}

// boundVisits returns fixed-point lower bounds on the expected visits to each
// state. Putting 2^level steps before a stretch multiplies its visits by that power.
func (g *graph) boundVisits(budget *Budget, steps int64) ([]big.Int, error) {
	if err := g.preparePowers(budget, steps); err != nil {
		return nil, err
	}
	visits := newFixedMatrix(1, g.process.Len())
	block := g.startRow().times(g.power(0)) // the visits in 2^level steps
	for level := 0; steps>>level > 0; level++ {
		if steps>>level&1 == 1 {
			visits = block.plus(visits.times(g.power(level)))
		}
		block = block.plus(block.times(g.power(level)))
		if err := budget.Tick(); err != nil {
			return nil, err
		}
	}
	return visits[0], nil
}
