// Package multigrid solves sparse linear systems whose matrix is an M-matrix, in
// floating point. It is aggregation-based algebraic multigrid with K-cycles, as
// the preconditioner of a restarted GCR iteration (Notay's method).
//
// Its solutions are guesses, and only [Matrix.Dominates] proves anything. Products
// are wrapped in float64(), so that no compiler fuses them and they are the same everywhere.
package multigrid

import "math"

// A Matrix is a diagonal less entries that are not negative, which are kept by row.
type Matrix struct {
	diagonal []float64
	starts   []int
	columns  []int32
	values   []float64
}

// NewMatrix builds a matrix from its diagonal and its other entries. It calls
// entries twice, and each time that must list the same ones, in any order.
func NewMatrix(diagonal []float64, entries func(add func(row, column int32, value float64))) *Matrix {
	n := len(diagonal)
	m := &Matrix{diagonal: diagonal, starts: make([]int, n+2)}
	entries(func(row, _ int32, _ float64) { m.starts[row+2]++ })
	for i := range n {
		m.starts[i+2] += m.starts[i+1]
	}
	m.columns, m.values = make([]int32, m.starts[n+1]), make([]float64, m.starts[n+1])
	entries(func(row, column int32, value float64) {
		m.columns[m.starts[row+1]], m.values[m.starts[row+1]] = column, value
		m.starts[row+1]++
	})
	return m
}

func (m *Matrix) row(i int) (columns []int32, values []float64) {
	start, end := m.starts[i], m.starts[i+1]
	return m.columns[start:end], m.values[start:end]
}

// inflow returns what row i's entries off the diagonal make of x.
func (m *Matrix) inflow(i int, x []float64) (sum float64) {
	columns, values := m.row(i)
	for k, column := range columns {
		sum += float64(values[k] * x[column])
	}
	return sum
}

func (m *Matrix) apply(product, x []float64) {
	for i, own := range m.diagonal {
		product[i] = float64(own*x[i]) - m.inflow(i, x)
	}
}

// Dominates reports whether x is above 0 and m × x is above b in every row, for a b
// that is not negative. Then m has an inverse with no negative entry, and x is
// above the solution for b.
//
// It allows for its own roundings and underflow, for eight roundings in each entry
// of m and b, and for an error of 2^-80 on the diagonal.
func (m *Matrix) Dominates(x, b []float64) bool {
	const largest, underflow = 0x1p300, 0x1p-700
	for i, own := range m.diagonal {
		margin := 1 + float64(float64(m.starts[i+1]-m.starts[i]+24)*0x1p-52)
		if !(x[i] > 0 && x[i] < largest && float64((own-0x1p-80)*x[i]) > float64((b[i]+m.inflow(i, x))*margin)+underflow) {
			return false
		}
	}
	return true
}

// none is the aggregate of an unknown that smoothing alone deals with: its
// diagonal dominates, or no other depends on it.
const none = -1

// pairUp joins each unknown with its strongest free neighbour. One that has no
// such neighbour joins the aggregate of its strongest.
func (m *Matrix) pairUp() (aggregates []int32, count int32) {
	const free, strong, dominant = -2, 0.25, 8
	aggregates = make([]int32, len(m.diagonal))
	used := make([]bool, len(m.diagonal))
	for _, column := range m.columns {
		used[column] = true
	}
	for i, own := range m.diagonal {
		_, values := m.row(i)
		sum := 0.0
		for _, value := range values {
			sum += value
		}
		aggregates[i] = free
		if own > dominant*sum || !used[i] {
			aggregates[i] = none
		}
	}
	for i := range aggregates {
		if aggregates[i] != free {
			continue
		}
		columns, values := m.row(i)
		var strongest, partner int32
		var most, mostFree float64
		for k, column := range columns {
			if values[k] > most {
				strongest, most = column, values[k]
			}
			if aggregates[column] == free && values[k] > mostFree {
				partner, mostFree = column, values[k]
			}
		}
		switch {
		case mostFree > strong*most:
			aggregates[i], aggregates[partner] = count, count
			count++
		case most > 0 && aggregates[strongest] >= 0:
			aggregates[i] = aggregates[strongest]
		default:
			aggregates[i] = count
			count++
		}
	}
	return aggregates, count
}

// coarsen returns the Galerkin product, which sums the rows and the columns of each aggregate.
func (m *Matrix) coarsen(aggregates []int32, count int32) *Matrix {
	first, next := make([]int32, count), make([]int32, len(aggregates)) // linked lists of members, from 1
	for i, aggregate := range aggregates {
		if aggregate != none {
			next[i], first[aggregate] = first[aggregate], int32(i+1)
		}
	}
	diagonal, sums := make([]float64, count), make([]float64, count)
	var touched []int32
	return NewMatrix(diagonal, func(add func(row, column int32, value float64)) {
		for row := range count {
			diagonal[row], touched = 0, touched[:0]
			for member := first[row]; member > 0; member = next[member-1] {
				diagonal[row] += m.diagonal[member-1]
				columns, values := m.row(int(member - 1))
				for k, column := range columns {
					switch to := aggregates[column]; {
					case to == row:
						diagonal[row] -= values[k]
					case to != none && values[k] > 0:
						if sums[to] == 0 {
							touched = append(touched, to)
						}
						sums[to] += values[k]
					}
				}
			}
			diagonal[row] = max(diagonal[row], leastPivot)
			for _, column := range touched {
				add(row, column, sums[column])
				sums[column] = 0
			}
		}
	})
}

// leastPivot stands in for a pivot that has cancelled to nothing.
const leastPivot = 0x1p-60

func dot(x, y []float64) (sum float64) {
	y = y[:len(x)]
	for i := range x {
		sum += float64(x[i] * y[i])
	}
	return sum
}

func addScaled(z []float64, times float64, x []float64) {
	x = x[:len(z)]
	for i := range z {
		z[i] += float64(times * x[i])
	}
}

func largestEntry(x []float64) (largest float64) {
	for _, value := range x {
		if math.Abs(value) > largest {
			largest = math.Abs(value)
		}
	}
	return largest
}
