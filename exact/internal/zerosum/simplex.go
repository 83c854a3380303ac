package zerosum

import (
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/internal/arith"
)

// A Solution is an equilibrium.
type Solution struct {
	Plans [2]Plan
	Value *big.Rat
	// Unique is true only if there is no other. It may be false although there is none.
	Unique bool
	// Best marks each player's sequences whose last option is a best response to the other's plan.
	Best [2][]bool
}

// An exactSimplex is the simplex method in whole numbers. Each cell is over the
// determinant of the basis, so that all divisions are exact, as in Bareiss's elimination.
type exactSimplex struct {
	dictionary[big.Int]
	meter       Meter
	determinant big.Int
	// scales has what the row of each of player 1's sequences was multiplied by, to make it whole.
	scales []*big.Int
	held   int64
	a, b   big.Int
}

// Solve finds an equilibrium in fractions, and leaves Best empty. It begins at the
// guess if that is feasible; the zero Basis is no guess.
func (g *Game) Solve(meter Meter, guess Basis) (Solution, error) {
	s := &exactSimplex{meter: meter}
	defer func() { _ = meter(0, -s.held) }()
	err := s.fill(g)
	if err == nil && guess[0] != nil {
		err = s.moveTo(guess)
	}
	if err == nil && slices.ContainsFunc(s.cells[1:], func(row []big.Int) bool { return row[0].Sign() < 0 }) {
		err = s.fill(g)
	}
	for stalled := false; err == nil; {
		column := s.entering(stalled)
		if column == 0 {
			return s.result(g)
		}
		row := s.leaving(column, 1, len(s.rows))
		stalled = s.cells[row][0].Sign() == 0
		err = s.pivot(row, column)
	}
	return Solution{}, err
}

// charge records the work of some products, and the dictionary's size, for cells of that many words.
func (s *exactSimplex) charge(cells, products, words int64) error {
	more := max(cells*(48+8*words)-s.held, 0)
	s.held += more
	return s.meter(products*productWork(words), more)
}

func (s *exactSimplex) fill(g *Game) error {
	s.scales = make([]*big.Int, g.Sequences(1))
	for t := range s.scales {
		s.scales[t] = big.NewInt(1)
	}
	for _, payoff := range g.Payoffs {
		if scale := s.scales[payoff.Sequences[1]]; !payoff.Value.IsInt() {
			if err := s.meter(ReductionWork(payoff.Value.Denom())+productWork(words(scale)), 0); err != nil {
				return err
			}
			arith.LCM(scale, payoff.Value.Denom())
		}
	}
	if err := s.charge(g.Cells(), g.Cells(), 1); err != nil {
		return err
	}
	s.dictionary = newDictionary(g, func(cell *big.Int, row int32, sign int64) {
		cell.SetInt64(sign)
		if int(row) < len(s.scales) {
			cell.Mul(cell, s.scales[row])
		}
	})
	for _, payoff := range g.Payoffs {
		at := payoff.Sequences
		s.cells[at[1]][at[0]].Mul(s.a.Quo(s.scales[at[1]], payoff.Value.Denom()), payoff.Value.Num())
	}
	s.determinant.SetInt64(1)
	return s.start(g, s.pivot, s.leaving)
}

// moveTo pivots toward a basis, without regard to feasibility.
func (s *exactSimplex) moveTo(basis Basis) error {
	isBasic := func(v variable) bool { return basis[v.player][v.sequence] == (v.player == 0) }
	for column := 1; column < len(s.columns); column++ {
		for row := 1; row < len(s.rows) && isBasic(s.columns[column]); row++ {
			if isBasic(s.rows[row]) || s.cells[row][column].Sign() == 0 {
				continue
			}
			if err := s.pivot(row, column); err != nil {
				return err
			}
		}
	}
	return nil
}

func (v variable) before(w variable) bool {
	return v.player < w.player || v.player == w.player && v.sequence < w.sequence
}

// entering returns a column that raises the objective, or 0. It takes the largest
// cost, but after a pivot that gained nothing it follows Bland's rule, which cannot cycle.
func (s *exactSimplex) entering(stalled bool) (column int) {
	costs := s.cells[0]
	for j := 1; j < len(costs); j++ {
		if costs[j].Sign() > 0 && (column == 0 || stalled && s.columns[j].before(s.columns[column]) || !stalled && costs[j].Cmp(&costs[column]) > 0) {
			column = j
		}
	}
	return column
}

// leaving returns the row, from first up to end, that reaches 0 soonest as a column grows.
func (s *exactSimplex) leaving(column, first, end int) (row int) {
	for i := first; i < end; i++ {
		if s.cells[i][column].Sign() >= 0 {
			continue
		}
		order := 1
		if row > 0 {
			order = s.a.Mul(&s.cells[i][0], &s.cells[row][column]).Cmp(s.b.Mul(&s.cells[row][0], &s.cells[i][column]))
		}
		if order > 0 || order == 0 && s.rows[i].before(s.rows[row]) {
			row = i
		}
	}
	return row
}

func (s *exactSimplex) pivot(row, column int) error {
	const productsPerCell = 4 // a division counts as two
	source, longest := s.cells[row], int64(0)
	for j := range source {
		longest = max(longest, words(&source[j]))
	}
	cells := int64(len(s.rows) * len(source))
	if err := s.charge(cells, productsPerCell*cells, longest); err != nil {
		return err
	}
	// The row is solved for the column's variable, over a determinant above 0.
	old := new(big.Int).Set(&s.determinant)
	s.determinant.Abs(&source[column])
	isPositive := source[column].Sign() > 0
	source[column].Neg(old)
	for j := 0; isPositive && j < len(source); j++ {
		source[j].Neg(&source[j])
	}
	factor, unscaled := new(big.Int), old.Cmp(&s.determinant) == 0
	for i, target := range s.cells {
		if i == row || unscaled && target[column].Sign() == 0 {
			continue
		}
		factor.Set(&target[column])
		for j := range target {
			if j != column {
				s.a.Add(s.a.Mul(&target[j], &s.determinant), s.b.Mul(factor, &source[j]))
				target[j].QuoRem(&s.a, old, &s.b)
			} else if !isPositive {
				target[j].Neg(factor)
			}
		}
	}
	s.exchange(row, column)
	return nil
}

func (s *exactSimplex) result(g *Game) (Solution, error) {
	if err := s.meter(ReductionWork(&s.determinant), 0); err != nil {
		return Solution{}, err
	}
	total := new(big.Int).Mul(&s.determinant, s.scales[0])
	found := Solution{Value: new(big.Rat).SetFrac(&s.cells[0][0], total), Unique: true}
	for player, whole := range []*big.Int{&s.determinant, total} {
		found.Plans[player].Weights = make([]big.Int, g.Sequences(player))
		found.Plans[player].Weights[0].Set(whole)
	}
	s.solution(func(player int, sequence int32, cell *big.Int) {
		if weight := found.Plans[player].Weights[sequence].Abs(cell); player == 1 {
			weight.Mul(weight, s.scales[sequence])
		}
	})
	for _, row := range s.cells[1:] {
		found.Unique = found.Unique && row[0].Sign() > 0
	}
	for j := 1; j < len(s.columns); j++ {
		found.Unique = found.Unique && s.cells[0][j].Sign() < 0
	}
	return found, nil
}
