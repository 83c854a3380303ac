package exact

import "math/big"

// A system is a square set of linear equations with exactly one solution.
type system []equation

// An equation says that its terms add up to its constant. An unknown may repeat.
type equation struct {
	terms    []term
	constant big.Int
}

type term struct {
	unknown     int
	coefficient *big.Int
}

func (e *equation) add(unknown int, coefficient *big.Int) {
	e.terms = append(e.terms, term{unknown, coefficient})
}

// at sets sum to the left side's value, with product for room, and returns it.
func (e *equation) at(x []big.Int, sum, product *big.Int) *big.Int {
	sum.SetInt64(0)
	for _, t := range e.terms {
		sum.Add(sum, product.Mul(t.coefficient, &x[t.unknown]))
	}
	return sum
}

// solve uses Dixon's method: it eliminates once modulo a prime, lifts that to a
// solution modulo ever higher powers, and reads off the fractions. They are
// returned, over one denominator, only once they satisfy the equations exactly.
func (s system) solve(m *meter) (numerators []big.Int, denominator *big.Int) {
	n := int64(len(s))
	m.fail(m.memory.budget.Foresee(0, 12*float64(n*n)))
	if m.err != nil {
		return nil, nil
	}
	m.charge(2*n*n, 12*n*n)
	if m.err != nil {
		return nil, nil
	}
	defer m.charge(0, -12*n*n)
	factors := factorModPrime(m, s)
	prime, modulus, scratch := new(big.Int).SetUint64(factors.prime), big.NewInt(1), new(big.Int)
	lifted, residual, digits := make([]big.Int, n), make([]big.Int, n), make([]big.Int, n)
	workPerDigit, sum := 3*factors.entries()/2, new(big.Int)
	for i := range residual {
		residual[i].Set(&s[i].constant)
		workPerDigit += int64(len(s[i].terms)+6) * (40 + wordsOf(s[i].terms[0].coefficient))
	}
	for count, nextTry := int64(1), int64(2); m.err == nil; count++ {
		factors.solve(digits, residual)
		for i := range s {
			lifted[i].Add(&lifted[i], scratch.Mul(modulus, &digits[i]))
			residual[i].Quo(sum.Sub(&residual[i], s[i].at(digits, sum, scratch)), prime)
		}
		modulus.Mul(modulus, prime)
		m.charge(workPerDigit+n*(wordsOf(modulus)+4*wordsOf(&residual[0])), 8*n)
		if count < nextTry {
			continue
		}
		numerators, denominator = fractionsMod(m, lifted, modulus)
		if s.holds(numerators, denominator) {
			m.charge(0, -8*n*count)
			break
		}
		nextTry += max(1, nextTry/4)
	}
	return numerators, denominator
}

func (s system) holds(numerators []big.Int, denominator *big.Int) bool {
	if numerators == nil {
		return false
	}
	for i := range s {
		if s[i].at(numerators, new(big.Int), new(big.Int)).Cmp(new(big.Int).Mul(&s[i].constant, denominator)) != 0 {
			return false
		}
	}
	return true
}

// fractionsMod looks for small fractions with one denominator that are congruent
// to the residues. It returns nil when the denominator grows too large.
func fractionsMod(m *meter, residues []big.Int, modulus *big.Int) (numerators []big.Int, denominator *big.Int) {
	smallBits := modulus.BitLen()/2 - 1
	denominator, scratch := big.NewInt(1), new(big.Int)
	m.charge(20*reductionWork(modulus), 0)
	for i := range residues {
		m.charge(6*productWork(modulus, modulus), 0)
		scratch.Mod(scratch.Mul(&residues[i], denominator), modulus)
		if denominator.Mul(denominator, denominatorMod(scratch, modulus, smallBits)).BitLen() > smallBits || m.err != nil {
			return nil, nil
		}
	}
	numerators = make([]big.Int, len(residues))
	for i := range residues {
		x := &numerators[i]
		if x.Mod(x.Mul(&residues[i], denominator), modulus).BitLen() > modulus.BitLen()-2 {
			x.Sub(x, modulus)
		}
	}
	return numerators, denominator
}

// denominatorMod returns a d for which d × residue is congruent to a number that
// fits in bits, by stopping Euclid's algorithm half way.
func denominatorMod(residue, modulus *big.Int, bits int) *big.Int {
	r0, r1 := new(big.Int).Set(modulus), new(big.Int).Set(residue)
	d0, d1, quotient := new(big.Int), big.NewInt(1), new(big.Int)
	for r1.BitLen() > bits {
		quotient.QuoRem(r0, r1, r0)
		d0.Add(d0, quotient.Mul(quotient, d1))
		r0, r1, d0, d1 = r1, r0, d1, d0
	}
	return d1
}
