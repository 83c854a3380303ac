package exact

import (
	"math"
	"math/big"

	"github.com/bothways-go/bothways/internal/arith"
)

// An Enclosure is a closed interval that is proved to contain a true value.
// When Low equals High it is that value. A nil end is infinite. Its fractions are
// shared and must not be changed.
type Enclosure struct {
	Low, High *big.Rat
}

// Moments enclose the mean and the variance of a number.
type Moments struct {
	Mean, Variance Enclosure
}

// Point returns the enclosure that holds x alone.
func Point(x *big.Rat) Enclosure { return Enclosure{x, x} }

func wholePoint(n int64) Enclosure { return Point(new(big.Rat).SetInt64(n)) }

// IsBounded reports whether both ends are finite.
func (n Enclosure) IsBounded() bool { return n.Low != nil && n.High != nil }

// IsPoint reports whether n holds one value.
func (n Enclosure) IsPoint() bool {
	return n.IsBounded() && arith.Compare(n.Low, n.High) == 0
}

// Contains reports whether x lies in n.
func (n Enclosure) Contains(x *big.Rat) bool { return n.Meets(Point(x)) }

// String gives a point as a fraction, and anything wider as "[low, high]".
func (n Enclosure) String() string {
	if n.IsPoint() {
		return n.Low.RatString()
	}
	low, high := "-inf", "inf"
	if n.Low != nil {
		low = n.Low.RatString()
	}
	if n.High != nil {
		high = n.High.RatString()
	}
	return "[" + low + ", " + high + "]"
}

// IsZero reports whether n is exactly 0.
func (n Enclosure) IsZero() bool { return n.IsPoint() && n.Low.Sign() == 0 }

// AsWhole returns n's value, if that is one whole number.
func (n Enclosure) AsWhole() (*big.Int, bool) {
	if !n.IsPoint() || !n.Low.IsInt() {
		return nil, false
	}
	return n.Low.Num(), true
}

// Middle returns the centre of a bounded Enclosure.
func (n Enclosure) Middle() *big.Rat {
	if n.IsPoint() {
		return n.Low
	}
	sum := new(big.Rat).Add(n.Low, n.High)
	return sum.Quo(sum, big.NewRat(2, 1))
}

// Floats returns the ends, rounded outward.
func (n Enclosure) Floats() (low, high float64) {
	return outward(n.Low, -1), outward(n.High, 1)
}

func outward(x *big.Rat, sign int) float64 {
	if x == nil {
		return math.Inf(sign)
	}
	mode := big.ToPositiveInf
	if sign < 0 {
		mode = big.ToNegativeInf
	}
	// Only past the range of normal floats does Float64 round again.
	f, accuracy := new(big.Float).SetPrec(53).SetMode(mode).SetRat(x).Float64()
	if accuracy == big.Accuracy(-sign) {
		return math.Nextafter(f, math.Inf(sign))
	}
	return f
}

// Below reports whether all of n lies below all of m.
func (n Enclosure) Below(m Enclosure) bool {
	return n.High != nil && m.Low != nil && arith.Compare(n.High, m.Low) < 0
}

// AtMost reports whether no value of n lies above any of m.
func (n Enclosure) AtMost(m Enclosure) bool {
	return n.High != nil && m.Low != nil && arith.Compare(n.High, m.Low) <= 0
}

// Meets reports whether n and m share a value.
func (n Enclosure) Meets(m Enclosure) bool { return !n.Below(m) && !m.Below(n) }

// An end is a fraction, or when that is nil, infinity of the given sign.
type end struct {
	x    *big.Rat
	sign int
}

func finite(x *big.Rat) end { return end{x, x.Sign()} }

func (n Enclosure) ends() (low, high end) {
	low, high = end{sign: -1}, end{sign: 1}
	if n.Low != nil {
		low = finite(n.Low)
	}
	if n.High != nil {
		high = finite(n.High)
	}
	return low, high
}

func (a end) less(b end) bool {
	switch {
	case a.x != nil && b.x != nil:
		return arith.Compare(a.x, b.x) < 0
	case a.x == nil && b.x == nil:
		return a.sign < b.sign
	case a.x == nil:
		return a.sign < 0
	}
	return b.sign > 0
}

func ordered(a, b end) (lower, higher end) {
	if b.less(a) {
		return b, a
	}
	return a, b
}

// Hull returns the least Enclosure that holds both n and m.
func (n Enclosure) Hull(m Enclosure) Enclosure { return Enclosure{n.Min(m).Low, n.Max(m).High} }

// Within returns the part of n that lies in m. The two must meet.
func (n Enclosure) Within(m Enclosure) Enclosure { return Enclosure{n.Max(m).Low, n.Min(m).High} }

// Min returns the smaller of two numbers.
func (n Enclosure) Min(m Enclosure) Enclosure {
	nLow, nHigh := n.ends()
	mLow, mHigh := m.ends()
	low, _ := ordered(nLow, mLow)
	high, _ := ordered(nHigh, mHigh)
	return Enclosure{low.x, high.x}
}

// Max returns the larger of two numbers.
func (n Enclosure) Max(m Enclosure) Enclosure {
	nLow, nHigh := n.ends()
	mLow, mHigh := m.ends()
	_, low := ordered(nLow, mLow)
	_, high := ordered(nHigh, mHigh)
	return Enclosure{low.x, high.x}
}
