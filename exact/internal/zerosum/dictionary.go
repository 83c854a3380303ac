package zerosum

import "slices"

// The linear program has a weight x for each of player 0's sequences, and a free
// value q for each of player 1's sets. Player 1's sequence t, in the set J, has the slack
//
//	Σ payoff(s, t) x(s)  +  Σ q(sets after t)  −  q(J)  ≥  0,
//
// and the same sum for the empty sequence, with no q(J), is maximized. The weights
// of a set's options add up to that of its parent. The dual solution is player 1's plan.

// A variable is the weight of a sequence of player 0, or the slack of one of player 1.
type variable struct {
	player   int8 // or one of the next two
	sequence int32
}

// Variables of these kinds serve only to find the first basis.
const (
	balance   = 2 // of one of player 0's sets, which is 0
	freeValue = 3
)

// A dictionary gives each basic variable, in a row, by the others, in the columns.
// Row 0 is the objective, and column 0 has the constants.
type dictionary[T any] struct {
	cells         [][]T
	rows, columns []variable
}

// Cells returns the size of the game's dictionary.
func (g *Game) Cells() int64 {
	return int64(g.Sequences(1)+len(g.Sets[0])) * int64(g.Sequences(0)+len(g.Sets[1]))
}

// newDictionary calls setUnit for each coefficient of 1 or −1. It leaves the payoffs
// to the caller: that of the sequences s and t belongs in row t and column s.
func newDictionary[T any](g *Game, setUnit func(cell *T, row int32, sign int64)) dictionary[T] {
	var d dictionary[T]
	weights, slacks := int32(g.Sequences(0)), int32(g.Sequences(1))
	list := func(player int8, sequences int32, extra int8, extras int) []variable {
		variables := make([]variable, int(sequences)+extras)
		for i := range variables {
			variables[i] = (variable{player, int32(i)})
			if i >= int(sequences) {
				variables[i].player = extra
			}
		}
		return variables
	}
	d.rows, d.columns = list(1, slacks, balance, len(g.Sets[0])), list(0, weights, freeValue, len(g.Sets[1]))
	d.cells = slices.Collect(slices.Chunk(make([]T, g.Cells()), len(d.columns)))
	for i, set := range g.Sets[0] {
		row := slacks + int32(i)
		setUnit(&d.cells[row][set.Parent], row, 1)
		for s := set.First; s < set.End; s++ {
			setUnit(&d.cells[row][s], row, -1)
		}
	}
	for j, set := range g.Sets[1] {
		column := weights + int32(j)
		setUnit(&d.cells[set.Parent][column], set.Parent, 1)
		for t := set.First; t < set.End; t++ {
			setUnit(&d.cells[t][column], t, -1)
		}
	}
	return d
}

// start pivots to the feasible basis of player 0's first options and player 1's best
// response, and drops the variables that have then served. The function leaving is the ratio test among some rows.
func (d *dictionary[T]) start(g *Game, pivot func(row, column int) error, leaving func(column, first, end int) int) error {
	for i, set := range g.Sets[0] {
		if err := pivot(g.Sequences(1)+i, int(set.First)); err != nil {
			return err
		}
	}
	for j, set := range slices.Backward(g.Sets[1]) {
		column := g.Sequences(0) + j
		if err := pivot(leaving(column, int(set.First), int(set.End)), column); err != nil {
			return err
		}
	}
	d.cells = without(d.cells, d.rows, freeValue)
	for i := range d.cells {
		d.cells[i] = without(d.cells[i], d.columns, balance)
	}
	d.rows, d.columns = without(d.rows, d.rows, freeValue), without(d.columns, d.columns, balance)
	return nil
}

// without removes, in place, the items whose variables are of a kind.
func without[T any](items []T, variables []variable, kind int8) []T {
	kept := 0
	for i := range items {
		if variables[i].player != kind {
			items[kept] = items[i]
			kept++
		}
	}
	return items[:kept]
}

func (d *dictionary[T]) exchange(row, column int) {
	d.rows[row], d.columns[column] = d.columns[column], d.rows[row]
}

// solution calls visit with each sequence in the basis, and the cell that has its weight.
// Player 1's cells have the opposite sign.
func (d *dictionary[T]) solution(visit func(player int, sequence int32, cell *T)) {
	for i, v := range d.rows {
		if i > 0 && v.player == 0 {
			visit(0, v.sequence, &d.cells[i][0])
		}
	}
	for j, v := range d.columns {
		if j > 0 && v.player == 1 {
			visit(1, v.sequence, &d.cells[0][j])
		}
	}
}

func (d *dictionary[T]) basis(g *Game) Basis {
	basis := Basis{make([]bool, g.Sequences(0)), make([]bool, g.Sequences(1))}
	d.solution(func(player int, sequence int32, _ *T) { basis[player][sequence] = true })
	return basis
}
