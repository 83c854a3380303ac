package zerosum

import (
	"math"
	"math/big"
	"slices"
)

// A Matrix has a payoff for each option of player 0, in the rows, and of player 1.
// The sequence of option i is i+1.
type Matrix [][]*big.Rat

// Solve finds an equilibrium in fractions. It solves the game that is restricted to the
// options that floating point favours, and adds any that do better, as the double oracle method does.
func (m Matrix) Solve(meter Meter) (Solution, error) {
	const workPerGame, workPerCell = 5000, 200
	if err := meter(workPerGame+workPerCell*int64(len(m)*len(m[0])), 0); err != nil {
		return Solution{}, err
	}
	s := matrixSolver{Matrix: m, meter: meter, floats: make([][]float64, len(m))}
	for i, row := range m {
		s.floats[i] = make([]float64, len(row))
		for j, payoff := range row {
			s.floats[i][j] = approximate(payoff.Num(), payoff.Denom())
			s.largest = max(s.largest, math.Abs(s.floats[i][j]))
		}
	}
	kept, err := s.guess()
	for guessed := true; err == nil; guessed = false {
		var found Solution
		if found, err = s.solveWithin(kept, guessed); err != nil {
			break
		}
		before := len(kept[0]) + len(kept[1])
		for player := 0; player < 2 && err == nil; player++ {
			kept[player], err = s.addBetter(player, kept[player], &found)
		}
		if len(kept[0])+len(kept[1]) == before {
			return found, err
		}
	}
	return Solution{}, err
}

type matrixSolver struct {
	Matrix
	meter   Meter
	floats  [][]float64
	largest float64
}

func (m Matrix) options(player int) int { return [2]int{len(m), len(m[0])}[player] }

// guess returns the options of a saddle point, or else those of a basis.
func (s *matrixSolver) guess() (kept [2][]int, err error) {
	for i, row := range s.floats {
		least := slices.Min(row)
		for j, payoff := range row {
			if payoff == least && !slices.ContainsFunc(s.floats, func(other []float64) bool { return other[j] > least }) {
				return [2][]int{{i}, {j}}, nil
			}
		}
	}
	var all [2][]int
	for player := range all {
		for option := range s.options(player) {
			all[player] = append(all[player], option)
		}
	}
	basis, err := s.game(all).Guess(s.meter)
	if err != nil {
		return kept, err
	}
	for player, marks := range basis {
		kept[player] = slices.DeleteFunc(all[player], func(option int) bool { return !marks[option+1] })
		if len(kept[player]) == 0 {
			kept[player] = []int{0}
		}
	}
	return kept, nil
}

// game returns the sequence form of the matrix with only the options kept.
func (m Matrix) game(kept [2][]int) *Game {
	g := &Game{Payoffs: make([]Payoff, 0, len(kept[0])*len(kept[1]))}
	g.AddSet(0, 0, len(kept[0]))
	g.AddSet(1, 0, len(kept[1]))
	for s, i := range kept[0] {
		for t, j := range kept[1] {
			g.Payoffs = append(g.Payoffs, Payoff{[2]int32{int32(s + 1), int32(t + 1)}, m[i][j]})
		}
	}
	return g
}

// solveWithin solves the restricted game. If its options were guessed, they are likely to be its basis.
func (s *matrixSolver) solveWithin(kept [2][]int, guessed bool) (found Solution, err error) {
	var basis Basis
	for player := 0; player < 2 && guessed; player++ {
		basis[player] = slices.Repeat([]bool{true}, len(kept[player])+1)
	}
	if len(kept[0])+len(kept[1]) == 2 {
		certain := Plan{[]big.Int{*big.NewInt(1), *big.NewInt(1)}}
		found = Solution{Plans: [2]Plan{certain, certain}, Value: s.Matrix[kept[0][0]][kept[1][0]], Unique: true}
	} else if found, err = s.game(kept).Solve(s.meter, basis); err != nil {
		return found, err
	}
	for player, plan := range found.Plans {
		weights := make([]big.Int, s.options(player)+1)
		weights[0] = plan.Weights[0]
		for place, option := range kept[player] {
			weights[option+1] = plan.Weights[place+1]
		}
		found.Plans[player].Weights = weights
	}
	return found, nil
}

// addBetter appends to a player's kept options those that beat the value against the
// other's plan. One that only equals the value puts uniqueness in doubt.
func (s *matrixSolver) addBetter(player int, kept []int, found *Solution) ([]int, error) {
	weights, value := found.Plans[1-player].Weights, approximate(found.Value.Num(), found.Value.Denom())
	chances := make([]float64, len(weights)-1)
	for other := range chances {
		chances[other] = approximate(&weights[other+1], &weights[0])
	}
	// Rounding errs by less than 2^-48 of the largest payoff for each term, and underflow by less than 1e-300 in all.
	margin := float64(float64(len(weights))*0x1p-44*s.largest) + 1e-290
	best := make([]bool, s.options(player)+1)
	found.Best[player] = best
	for option := range s.options(player) {
		if found.Plans[player].Weights[option+1].Sign() > 0 {
			best[option+1] = true
			continue
		}
		lead := -value
		for other, chance := range chances {
			at := [2]int{option, other}
			lead += float64(chance * s.floats[at[player]][at[1-player]])
		}
		order := int(math.Copysign(1, lead))
		if math.Abs(lead) <= margin {
			var err error
			if order, err = s.compare(player, option, weights, found.Value); err != nil {
				return nil, err
			}
		}
		if order == 1-2*player {
			kept = append(kept, option)
		}
		found.Unique, best[option+1] = found.Unique && order != 0, order == 0
	}
	return kept, nil
}

// compare returns the sign of an option's payoff against the other player's weights, less the value.
func (s *matrixSolver) compare(player, option int, weights []big.Int, value *big.Rat) (int, error) {
	sum, over, term := new(big.Int).Mul(value.Num(), &weights[0]), new(big.Int).Set(value.Denom()), new(big.Int)
	sum.Neg(sum)
	for other := range len(weights) - 1 {
		at := [2]int{option, other}
		payoff := s.Matrix[at[player]][at[1-player]]
		if weights[other+1].Sign() == 0 || payoff.Sign() == 0 {
			continue
		}
		if err := s.meter(4*productWork(words(over)), 0); err != nil {
			return 0, err
		}
		term.Mul(term.Mul(payoff.Num(), &weights[other+1]), over)
		sum.Add(sum.Mul(sum, payoff.Denom()), term)
		over.Mul(over, payoff.Denom())
	}
	return sum.Sign(), nil
}
