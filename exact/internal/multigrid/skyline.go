package multigrid

// A skyline is an LU factorization that keeps, for each i, row i of L and column i
// of U from their first entries on. It solves a system directly where those are short.
type skyline struct {
	// Both lie from starts[i] to starts[i+1], and end next to the diagonal.
	starts       []int
	lower, upper []float64
	pivots       []float64
	work         int64
}

// newSkyline returns nil if factoring would cost more than a few dozen sweeps.
func newSkyline(m *Matrix) *skyline {
	const workPerEntry = 150
	n := len(m.diagonal)
	widths := make([]int32, n)
	for i := range int32(n) {
		columns, _ := m.row(int(i))
		for _, j := range columns {
			widths[max(i, j)] = max(widths[max(i, j)], i-j, j-i)
		}
	}
	s := new(skyline)
	for _, width := range widths {
		s.work += int64(width) * int64(width)
		if s.work > workPerEntry*m.entries() {
			return nil
		}
	}
	s.starts, s.pivots = make([]int, n+1), make([]float64, n)
	for i, width := range widths {
		s.starts[i+1] = s.starts[i] + int(width)
	}
	s.lower, s.upper = make([]float64, s.starts[n]), make([]float64, s.starts[n])
	for i := range n {
		columns, values := m.row(i)
		for k, column := range columns {
			if j := int(column); j < i {
				s.lower[s.starts[i+1]-(i-j)] -= values[k]
			} else {
				s.upper[s.starts[j+1]-(j-i)] -= values[k]
			}
		}
	}
	for i := range n {
		row, column := s.at(i)
		for k := range row {
			j := i - len(row) + k
			rowJ, columnJ := s.at(j)
			shared := min(k, len(rowJ))
			column[k] -= dot(rowJ[len(rowJ)-shared:], column[k-shared:])
			row[k] = (row[k] - dot(columnJ[len(rowJ)-shared:], row[k-shared:])) / s.pivots[j]
		}
		s.pivots[i] = max(m.diagonal[i]-dot(row, column), leastPivot)
	}
	return s
}

func (s *skyline) at(i int) (row, column []float64) {
	return s.lower[s.starts[i]:s.starts[i+1]], s.upper[s.starts[i]:s.starts[i+1]]
}

func (s *skyline) solve(x, b []float64) {
	for i := range x {
		row, _ := s.at(i)
		x[i] = b[i] - dot(row, x[i-len(row):])
	}
	for i := len(x) - 1; i >= 0; i-- {
		_, column := s.at(i)
		x[i] /= s.pivots[i]
		addScaled(x[i-len(column):i], -x[i], column)
	}
}
