package exact

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"
)

const (
	// fixedBits is the number of binary places in a fixedMatrix.
	fixedBits = 191
	// mixedBits is how closely a power's rows must agree for one to stand for all.
	mixedBits = 150
)

// A fixedMatrix holds fixed-point lower bounds on numbers that are not negative:
// every operation rounds down. A single row stands for as many equal rows as needed.
type fixedMatrix [][]big.Int

func newFixedMatrix(rows, columns int) fixedMatrix {
	m := make(fixedMatrix, rows)
	for i := range m {
		m[i] = make([]big.Int, columns)
	}
	return m
}

func (a fixedMatrix) row(i int) []big.Int { return a[min(i, len(a)-1)] }

func (a fixedMatrix) plus(b fixedMatrix) fixedMatrix {
	sum := newFixedMatrix(max(len(a), len(b)), len(a[0]))
	for i, row := range sum {
		for j := range row {
			row[j].Add(&a.row(i)[j], &b.row(i)[j])
		}
	}
	return sum
}

// rowSums returns a matrix of one column.
func (a fixedMatrix) rowSums() fixedMatrix {
	sums := newFixedMatrix(len(a), 1)
	for i, row := range a {
		for j := range row {
			sums[i][0].Add(&sums[i][0], &row[j])
		}
	}
	return sums
}

// times returns the product. Each row of b is packed into one long number, with
// slots too wide to carry into each other, so one multiplication serves a whole row.
func (a fixedMatrix) times(b fixedMatrix) fixedMatrix {
	if len(b) == 1 {
		a = a.rowSums()
	}
	slot := (a.rowSums().widest()+b.widest())/bits.UintSize + 1
	packed := make([]big.Int, len(b))
	for k, row := range b {
		words := make([]big.Word, slot*len(row))
		for j := range row {
			copy(words[j*slot:], row[j].Bits())
		}
		packed[k].SetBits(words)
	}
	result := newFixedMatrix(len(a), len(b[0]))
	var sum, product, entry big.Int
	for i, row := range a {
		sum.SetInt64(0)
		for k := range row {
			if row[k].Sign() != 0 {
				sum.Add(&sum, product.Mul(&row[k], &packed[k]))
			}
		}
		words := sum.Bits()
		for j := 0; j*slot < len(words); j++ {
			result[i][j].Rsh(entry.SetBits(words[j*slot:min((j+1)*slot, len(words))]), fixedBits)
		}
	}
	return result
}

func (a fixedMatrix) widest() (bits int) {
	for _, row := range a {
		for j := range row {
			bits = max(bits, row[j].BitLen())
		}
	}
	return bits
}

// shortfall returns the most by which a row of chances falls short of 1.
func (a fixedMatrix) shortfall() float64 {
	worst := 0.0
	for _, sum := range a.rowSums() {
		missing := new(big.Int).Lsh(big.NewInt(1), fixedBits)
		units, _ := missing.Sub(missing, &sum[0]).Float64()
		worst = max(worst, math.Ldexp(units, -fixedBits))
	}
	return worst
}

// leastRow returns each column's minimum.
func (a fixedMatrix) leastRow() fixedMatrix {
	least := slices.Clone(a[0])
	for _, row := range a[1:] {
		for j := range row {
			if row[j].Cmp(&least[j]) < 0 {
				least[j] = row[j]
			}
		}
	}
	return fixedMatrix{least}
}

// setFixed sets z to top/bottom, rounded down.
func setFixed(z, top, bottom *big.Int) { z.Quo(z.Lsh(top, fixedBits), bottom) }

// startRow returns the distribution before the first step.
func (g *graph) startRow() fixedMatrix {
	start := newFixedMatrix(1, g.process.Len())
	start[0][0].Lsh(big.NewInt(1), fixedBits)
	return start
}

// preparePowers makes g.power ready for each bit of steps, and checks that there
// is room to work with a few more matrices.
func (g *graph) preparePowers(budget *Budget, steps int64) error {
	const bytesPerEntry, workingMatrices = 96, 8
	cells := float64(g.process.Len()) * float64(g.process.Len())
	if err := budget.Foresee(cells, workingMatrices*bytesPerEntry*cells); err != nil {
		return err
	}
	if err := budget.ForeseeWork(float64(g.productWork())); err != nil {
		return err
	}
	for level := len(g.powers); level < bits.Len64(uint64(steps)); level++ {
		if level > 0 && len(g.powers[level-1]) == 1 {
			break
		}
		if err := cmp.Or(budget.Hold(int64(bytesPerEntry*cells)), budget.Spend(int64(cells)), budget.Charge(g.productWork())); err != nil {
			return err
		}
		power := g.nextPower()
		// Every row of a later power is a mixture of these, so their minima bound it too.
		if least := power.leastRow(); least.shortfall() < math.Ldexp(1, -mixedBits) {
			power = least
		}
		g.powers = append(g.powers, power)
	}
	return nil
}

// productWork is the cost of multiplying two of the chain's matrices.
func (g *graph) productWork() int64 {
	const workPerProduct = 25
	n := float64(g.process.Len())
	return int64(min(workPerProduct*n*n*n, 1<<60))
}

func (g *graph) nextPower() fixedMatrix {
	if n := len(g.powers); n > 0 {
		return g.powers[n-1].times(g.powers[n-1])
	}
	chances := newFixedMatrix(g.process.Len(), g.process.Len())
	g.eachMove(func(from, to int32, weight, total *big.Int) { setFixed(&chances[from][to], weight, total) })
	return chances
}

// power returns lower bounds on the chances of each move in 2^level steps.
func (g *graph) power(level int) fixedMatrix { return g.powers[min(level, len(g.powers)-1)] }
