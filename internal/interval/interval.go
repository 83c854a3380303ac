// Package interval makes ranges of fractions that need not be proved, such as
// confidence intervals and printed figures. Their arithmetic is [exact.Enclosure]'s.
package interval

import (
	"math/big"

	"github.com/bothways-go/bothways/exact"
)

// A Number is a closed range. A nil end is infinite, so the zero Number is everything.
type Number = exact.Enclosure

// Point returns x as a Number.
func Point(x *big.Rat) Number { return exact.Point(x) }

// These are shared, as most scores and the ends of most ranges are one of them.
var zero, one = new(big.Rat).SetInt64(0), new(big.Rat).SetInt64(1)

// Int returns n as a Number.
func Int(n int64) Number {
	switch n {
	case 0:
		return Point(zero)
	case 1:
		return Point(one)
	}
	return Point(new(big.Rat).SetInt64(n))
}

// Unit is the range from 0 to 1.
func Unit() Number { return Number{Low: zero, High: one} }

// Whole returns n as a Number.
func Whole(n *big.Int) Number { return Point(new(big.Rat).SetInt(n)) }

// Between returns the range from low to high, which may be infinite.
func Between(low, high float64) Number {
	return Number{Low: new(big.Rat).SetFloat64(low), High: new(big.Rat).SetFloat64(high)}
}
