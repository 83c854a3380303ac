package multigrid

// A cutset solves a system directly where a few unknowns, the cut, meet every
// cycle. Given those, the rest follow one from another in a single sweep.
type cutset struct {
	*Matrix
	cut []int32
	// rest has the other unknowns, each after those that it depends on.
	rest []int32
	// lu factors the Schur complement, which is the system for the cut alone.
	lu       []float64
	rhs, own []float64
}

// mostCut is the size up to which a cut is factored densely.
const mostCut = 48

// newCutset takes the ends of a depth-first search's back edges as the cut. It returns nil if they are too many.
func newCutset(m *Matrix) *cutset {
	const onPath, finished, inCut = 1, 2, 4
	type visit struct{ node, next int32 }
	c, marks := &cutset{Matrix: m}, make([]uint8, len(m.diagonal))
	var path []visit
	for root := range marks {
		if marks[root] == 0 {
			marks[root], path = onPath, append(path, visit{node: int32(root)})
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			columns, _ := m.row(int(top.node))
			if int(top.next) == len(columns) {
				if marks[top.node] == onPath {
					c.rest = append(c.rest, top.node)
				}
				marks[top.node], path = marks[top.node]|finished, path[:len(path)-1]
				continue
			}
			to := columns[top.next]
			top.next++
			switch marks[to] {
			case 0:
				marks[to], path = onPath, append(path, visit{node: to})
			case onPath:
				marks[to], c.cut = onPath|inCut, append(c.cut, to)
				if len(c.cut) > mostCut {
					return nil
				}
			}
		}
	}
	c.factor()
	return c
}

// sweep works out the rest of x from its cut.
func (c *cutset) sweep(x, b []float64) {
	for _, i := range c.rest {
		x[i] = (b[i] + c.inflow(int(i), x)) / c.diagonal[i]
	}
}

// factor needs no pivoting, as the Schur complement of an M-matrix is one too.
func (c *cutset) factor() {
	k := len(c.cut)
	c.lu, c.rhs, c.own = make([]float64, k*k), make([]float64, k), make([]float64, k)
	x, zero := make([]float64, len(c.diagonal)), make([]float64, len(c.diagonal))
	for j, column := range c.cut {
		x[column] = 1
		c.sweep(x, zero)
		for i, row := range c.cut {
			c.lu[i*k+j] = float64(c.diagonal[row]*x[row]) - c.inflow(int(row), x)
		}
		x[column] = 0
	}
	for i := range k {
		row := c.lu[i*k:][:k]
		for j := range i {
			row[j] /= c.lu[j*k+j]
			addScaled(row[j+1:], -row[j], c.lu[j*k+j+1:(j+1)*k])
		}
		row[i] = max(row[i], leastPivot)
	}
}

func (c *cutset) solve(x, b []float64) {
	k := len(c.cut)
	clear(x)
	c.sweep(x, b)
	for i, row := range c.cut {
		c.rhs[i] = b[row] + c.inflow(int(row), x) - dot(c.lu[i*k:][:i], c.rhs)
	}
	for i := k - 1; i >= 0; i-- {
		c.own[i] = (c.rhs[i] - dot(c.lu[i*k+i+1:(i+1)*k], c.own[i+1:])) / c.lu[i*k+i]
		x[c.cut[i]] = c.own[i]
	}
	c.sweep(x, b)
}
