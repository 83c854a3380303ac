package exact

import (
	"math/big"
	"math/bits"
)

// A modularLU is a system's matrix, factored modulo a prime.
type modularLU struct {
	prime uint64
	// The rows of L and of U are without their diagonals. L's is 1, and inverses has those of U's.
	lower, upper [][]residue
	inverses     []uint64
	order        []int // the equation that each row came from
}

type residue struct {
	column int
	value  uint64
}

// firstPrime leaves room in a word for the sum of two residues.
const firstPrime = 1<<61 - 1

// factorModPrime tries primes until one does not divide the determinant.
func factorModPrime(m *meter, s system) *modularLU {
	for candidate := int64(firstPrime); ; candidate -= 2 {
		lu := &modularLU{prime: uint64(candidate)}
		if (candidate == firstPrime || big.NewInt(candidate).ProbablyPrime(0)) && (lu.factor(m, s) || m.err != nil) {
			return lu
		}
	}
}

// mulAdd returns a × b + c modulo the prime.
func (lu *modularLU) mulAdd(a, b, c uint64) uint64 {
	high, low := bits.Mul64(a, b)
	low, carry := bits.Add64(low, c, 0)
	_, rest := bits.Div64(high+carry, low, lu.prime)
	return rest
}

func (lu *modularLU) factor(m *meter, s system) (regular bool) {
	rows, prime, scratch := make([][]uint64, len(s)), new(big.Int).SetUint64(lu.prime), new(big.Int)
	for i := range s {
		rows[i], lu.order = make([]uint64, len(s)), append(lu.order, i)
		for _, t := range s[i].terms {
			rows[i][t.unknown] = (rows[i][t.unknown] + scratch.Mod(t.coefficient, prime).Uint64()) % lu.prime
		}
	}
	for k := range rows {
		found := k
		for rows[found][k] == 0 {
			found++
			if found == len(rows) {
				return false
			}
		}
		rows[k], rows[found] = rows[found], rows[k]
		lu.order[k], lu.order[found] = lu.order[found], lu.order[k]
		inverse, upper := scratch.ModInverse(scratch.SetUint64(rows[k][k]), prime).Uint64(), nonzero(rows[k], k+1, len(rows))
		lu.lower, lu.upper, lu.inverses = append(lu.lower, nonzero(rows[k], 0, k)), append(lu.upper, upper), append(lu.inverses, inverse)
		rows[k] = nil
		work := 6 * len(rows)
		for _, row := range rows[k+1:] {
			if row[k] == 0 {
				continue
			}
			row[k], work = lu.mulAdd(row[k], inverse, 0), work+4*len(upper)
			for _, u := range upper {
				row[u.column] = lu.mulAdd(lu.prime-row[k], u.value, row[u.column])
			}
		}
		m.charge(int64(work), 0)
		if m.err != nil {
			return false
		}
	}
	return true
}

func nonzero(row []uint64, from, to int) (entries []residue) {
	for column := from; column < to; column++ {
		if row[column] != 0 {
			entries = append(entries, residue{column, row[column]})
		}
	}
	return entries
}

func (lu *modularLU) entries() (count int64) {
	for i := range lu.lower {
		count += int64(len(lu.lower[i]) + len(lu.upper[i]))
	}
	return count
}

// solve sets digits to the solution modulo the prime for these constants.
func (lu *modularLU) solve(digits, constants []big.Int) {
	x, prime, scratch := make([]uint64, len(digits)), new(big.Int).SetUint64(lu.prime), new(big.Int)
	for i, row := range lu.lower {
		x[i] = (scratch.Mod(&constants[lu.order[i]], prime).Uint64() + lu.prime - lu.dot(row, x)) % lu.prime
	}
	for i := len(x) - 1; i >= 0; i-- {
		x[i] = lu.mulAdd(x[i]+lu.prime-lu.dot(lu.upper[i], x), lu.inverses[i], 0)
		digits[i].SetUint64(x[i])
	}
}

func (lu *modularLU) dot(row []residue, x []uint64) uint64 {
	var high, low uint64
	for _, entry := range row {
		top, bottom := bits.Mul64(entry.value, x[entry.column])
		var carry uint64
		low, carry = bits.Add64(low, bottom, 0)
		high += top + carry
		high = min(high, high-lu.prime) // the difference wraps unless high has reached the prime
	}
	_, rest := bits.Div64(high, low, lu.prime)
	return rest
}
