package exact

import (
	"math"
	"math/big"

	"github.com/bothways-go/bothways/exact/internal/zerosum"
	"github.com/bothways-go/bothways/internal/arith"
)

// solveMatrix returns the value of a simultaneous decision. With record, it keeps both mixes.
func (s *equilibrium) solveMatrix(node int32, record bool) *big.Rat {
	rows := s.game.edgesOf(node)
	matrix := make(zerosum.Matrix, len(rows))
	for i, row := range rows {
		columns := s.game.edgesOf(row.To)
		matrix[i] = make([]*big.Rat, len(columns))
		for j, e := range columns {
			matrix[i][j] = s.worth(e)
		}
	}
	found, err := matrix.Solve(s.spend)
	if err != nil {
		return new(big.Rat)
	}
	if record {
		var mixes [2]*mix
		for player, plan := range found.Plans {
			mixes[player] = s.newMix(plan.Weights[1:], found.Best[player][1:], found.Unique)
		}
		s.setMix(node, mixes[0])
		for _, row := range rows {
			s.setMix(row.To, mixes[1])
		}
	}
	return found.Value
}

// roundedBits is the precision of the values that are not kept as fractions.
const roundedBits = 128

func rounded(x *big.Rat) *big.Rat {
	if x.Denom().BitLen() <= roundedBits {
		return x
	}
	near, _ := new(big.Float).SetPrec(roundedBits).SetRat(x).Rat(nil)
	return near
}

// iterate solves a component whose states can repeat, by Shapley's value iteration.
// As the game must end, one set of values alone is left unchanged by a sweep. If simple
// fractions near the iterates are not that, the value may well be irrational.
func (s *equilibrium) iterate(members []int32) {
	// Iteration ends when the values change by less than one of these shares: the
	// first while fractions are sought, and the second where they cannot be had.
	const fine, coarse, mostSweeps, searchWork = 0x1p-100, 0x1p-60, 1 << 20, 2e9
	for _, node := range members {
		s.values[node] = new(big.Rat)
	}
	s.charge(0, 200*int64(len(members)))
	start := s.work
	for sweeps := 1; s.err == nil; sweeps++ {
		change, largest := s.sweep(members)
		seeking := !s.mixed.approximate
		last := change <= fine*largest || sweeps == mostSweeps || float64(s.work) > 1.5*s.allowance ||
			change <= coarse*largest && (!seeking || s.work-start > searchWork)
		if seeking && (last || sweeps&(sweeps-1) == 0) && s.tryFractions(members, change*float64(sweeps)) {
			break
		}
		if last {
			s.mixed.approximate = true
			break
		}
	}
	for i := len(members) - 1; i >= 0 && s.err == nil; i-- {
		if !s.answers[members[i]] {
			s.values[members[i]] = s.evaluate(members[i], true)
		}
	}
}

// sweep updates each member's value, and returns the largest change and the largest value among the states.
// Going down the numbers takes a step's nodes before its state.
func (s *equilibrium) sweep(members []int32) (change, largest float64) {
	const workPerRounding = 1500
	for i := len(members) - 1; i >= 0 && s.err == nil; i-- {
		node := members[i]
		if s.answers[node] {
			continue
		}
		value := rounded(s.evaluate(node, false))
		s.charge(workPerRounding, 0)
		if s.game.isState(node) {
			moved, _ := new(big.Rat).Sub(value, s.values[node]).Float64()
			size, _ := value.Float64()
			change, largest = max(change, math.Abs(moved)), max(largest, math.Abs(size), 0x1p-200)
		}
		s.values[node] = value
	}
	return change, largest
}

// tryFractions gives each state the simplest fraction within a distance of its value, and
// reports whether those solve the component. If not, it restores the values.
func (s *equilibrium) tryFractions(members []int32, distance float64) bool {
	const workPerState = 20_000
	before, margin := make([]*big.Rat, len(members)), new(big.Rat).SetFloat64(16*distance)
	for i, node := range members {
		before[i] = s.values[node]
		if s.game.isState(node) {
			s.charge(workPerState, 0)
			s.values[node] = simplestBetween(new(big.Rat).Sub(before[i], margin), new(big.Rat).Add(before[i], margin))
		}
	}
	solved := true
	for i := len(members) - 1; i >= 0 && solved; i-- {
		if node := members[i]; !s.answers[node] {
			value := s.evaluate(node, false)
			solved = !s.game.isState(node) || value.Cmp(s.values[node]) == 0
			s.values[node] = value
		}
	}
	for i := 0; i < len(members) && !solved; i++ {
		s.values[members[i]] = before[i]
	}
	return solved
}

// simplestBetween returns the fraction with the least denominator from low to high, by their continued fractions.
func simplestBetween(low, high *big.Rat) *big.Rat {
	if low.Sign() <= 0 && high.Sign() >= 0 {
		return new(big.Rat)
	}
	if whole := new(big.Rat).SetInt(arith.Ceil(low)); whole.Cmp(high) <= 0 {
		return whole
	}
	whole := new(big.Rat).SetInt(arith.Floor(low))
	inverseOfRest := func(x *big.Rat) *big.Rat { return new(big.Rat).Inv(new(big.Rat).Sub(x, whole)) }
	rest := simplestBetween(inverseOfRest(high), inverseOfRest(low))
	return whole.Add(whole, rest.Inv(rest))
}
