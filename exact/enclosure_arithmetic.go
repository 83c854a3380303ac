package exact

import (
	"math/big"

	"github.com/bothways-go/bothways/internal/arith"
)

// This file is interval arithmetic: a result holds every value that its operands can give.

// each applies an increasing function to both ends.
func (n Enclosure) each(f func(*big.Rat) *big.Rat) Enclosure {
	if n.IsPoint() {
		return Point(f(n.Low))
	}
	if n.Low != nil {
		n.Low = f(n.Low)
	}
	if n.High != nil {
		n.High = f(n.High)
	}
	return n
}

// Neg returns -n.
func (n Enclosure) Neg() Enclosure {
	n = n.each(func(x *big.Rat) *big.Rat { return new(big.Rat).Neg(x) })
	return Enclosure{n.High, n.Low}
}

// Add returns n + m.
func (n Enclosure) Add(m Enclosure) Enclosure {
	if n.IsPoint() && m.IsPoint() {
		return Point(arith.Sum(n.Low, m.Low))
	}
	var sum Enclosure
	if n.Low != nil && m.Low != nil {
		sum.Low = arith.Sum(n.Low, m.Low)
	}
	if n.High != nil && m.High != nil {
		sum.High = arith.Sum(n.High, m.High)
	}
	return sum
}

// Sub returns n - m.
func (n Enclosure) Sub(m Enclosure) Enclosure { return n.Add(m.Neg()) }

// Mul returns n × m.
func (n Enclosure) Mul(m Enclosure) Enclosure {
	if n.IsPoint() && m.IsPoint() {
		return Point(arith.Product(n.Low, m.Low))
	}
	nLow, nHigh := n.ends()
	mLow, mHigh := m.ends()
	if nLow.sign >= 0 && mLow.sign >= 0 {
		return Enclosure{nLow.times(mLow).x, nHigh.times(mHigh).x}
	}
	low, high := end{sign: 1}, end{sign: -1}
	for _, corner := range []end{nLow.times(mLow), nLow.times(mHigh), nHigh.times(mLow), nHigh.times(mHigh)} {
		low, _ = ordered(low, corner)
		_, high = ordered(high, corner)
	}
	return Enclosure{low.x, high.x}
}

func (a end) times(b end) end {
	switch {
	case a.sign == 0:
		return a
	case b.sign == 0:
		return b
	case a.x == nil || b.x == nil:
		return end{sign: a.sign * b.sign}
	}
	return finite(arith.Product(a.x, b.x))
}

// Inverse returns 1/n over the values of n other than 0, and everything if n is 0.
func (n Enclosure) Inverse() Enclosure {
	low, high := n.ends()
	if low.sign < 0 && high.sign > 0 || n.IsZero() {
		return Enclosure{}
	}
	invert := func(e end) *big.Rat {
		switch {
		case e.x == nil:
			return new(big.Rat)
		case e.sign == 0:
			return nil
		}
		return new(big.Rat).Inv(e.x)
	}
	if n.IsPoint() {
		return Point(invert(low))
	}
	return Enclosure{invert(high), invert(low)}
}

// Div returns n / m.
func (n Enclosure) Div(m Enclosure) Enclosure { return n.Mul(m.Inverse()) }

// Floor returns n rounded down to a whole number.
func (n Enclosure) Floor() Enclosure {
	return n.each(func(x *big.Rat) *big.Rat { return new(big.Rat).SetInt(arith.Floor(x)) })
}

// Mod returns the remainder of n / m, which has m's sign.
func (n Enclosure) Mod(m Enclosure) Enclosure {
	if quotient := n.Div(m).Floor(); quotient.IsPoint() {
		return n.Sub(m.Mul(quotient))
	}
	return m.Hull(wholePoint(0))
}

// Abs returns |n|.
func (n Enclosure) Abs() Enclosure { return n.Max(n.Neg()).Max(wholePoint(0)) }

// Pow returns n to a whole power.
func (n Enclosure) Pow(power int64) Enclosure {
	switch {
	case power < 0:
		return n.Pow(-power).Inverse()
	case power == 0:
		return wholePoint(1)
	case power%2 == 0:
		n = n.Abs()
	}
	exponent := big.NewInt(power)
	return n.each(func(x *big.Rat) *big.Rat {
		// Powers of a fraction in lowest terms stay in lowest terms, so setting
		// the parts directly saves a costly reduction.
		raised := big.NewRat(1, 2)
		raised.Num().Exp(x.Num(), exponent, nil)
		raised.Denom().Exp(x.Denom(), exponent, nil)
		return raised
	})
}

// rootBits is the precision of an irrational square root: about 77 digits.
const rootBits = 256

// Sqrt returns the square root of the values of n that are not negative.
func (n Enclosure) Sqrt() Enclosure {
	n = n.Max(wholePoint(0))
	root := Enclosure{Low: squareRoot(n.Low).Low}
	if n.High != nil {
		root.High = squareRoot(n.High).High
	}
	return root
}

// squareRoot uses √(a/b) = √(ab)/b.
func squareRoot(x *big.Rat) Enclosure {
	scaled := new(big.Int).Mul(x.Num(), x.Denom())
	scaled.Lsh(scaled, 2*rootBits)
	root, denominator := new(big.Int).Sqrt(scaled), new(big.Int).Lsh(x.Denom(), rootBits)
	low := new(big.Rat).SetFrac(root, denominator)
	if new(big.Int).Mul(root, root).Cmp(scaled) == 0 {
		return Point(low)
	}
	return Enclosure{low, new(big.Rat).SetFrac(root.Add(root, big.NewInt(1)), denominator)}
}

// Bits returns the size of the larger end, numerator and denominator together.
func (n Enclosure) Bits() int {
	bits := 0
	for _, x := range []*big.Rat{n.Low, n.High} {
		if x != nil {
			bits = max(bits, x.Num().BitLen()+x.Denom().BitLen())
		}
	}
	return bits
}
