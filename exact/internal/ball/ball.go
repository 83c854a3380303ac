// Package ball is midpoint-radius arithmetic: every result contains each value
// that its operands can give.
//
// A midpoint is a double-double, good for about 30 digits, and has an exponent of
// its own, so that a chance of 1e-5000 keeps as many digits as one of 1/2.
// Products are wrapped in float64(), which stops a compiler from fusing them and
// so keeps results the same on every machine.
package ball

import (
	"math"
	"math/big"
)

// A Ball is the range (hi + lo ± radius) × 2^exp. The zero value is exactly 0.
type Ball struct {
	hi, lo, radius float64
	exp            int64
}

const (
	// With u = 2^-53, adding a product p to z errs by at most 3u²|z| + 15u²|p|.
	// That is under half of roundoff × (|z| + |p|), and the rest covers underflow.
	roundoff = 0x1p-101
	// inflation covers the roundings in working out a radius.
	inflation = 1 + 0x1p-49
	// A ball's size stays within 2^±expStep, and its exp is a multiple of expStep.
	expStep = 256
)

var one, minusOne = Ball{hi: 1}, Ball{hi: -1}

// Float returns x, which is finite, exactly.
func Float(x float64) Ball {
	b := Ball{hi: x}
	b.normalize()
	return b
}

// Int returns n exactly.
func Int(n int64) Ball {
	hi, lo := twoSum(float64(n>>32<<32), float64(n&(1<<32-1)))
	return Ball{hi: hi, lo: lo}
}

// Quotient encloses num/den, for a den above 0.
func Quotient(num, den *big.Int) Ball {
	if num.BitLen() <= 53 && den.BitLen() <= 53 {
		n, d := float64(num.Int64()), float64(den.Int64())
		hi := n / d
		return Ball{hi: hi, lo: math.FMA(-hi, d, n) / d, radius: roundoff * math.Abs(hi)}
	}
	if num.Sign() == 0 {
		return Ball{}
	}
	const precision = 128
	x := new(big.Float).SetPrec(precision).SetInt(num)
	x.Quo(x, new(big.Float).SetPrec(precision).SetInt(den))
	exp := x.MantExp(nil) / expStep * expStep
	hi, _ := x.SetMantExp(x, -exp).Float64()
	lo, _ := x.Sub(x, big.NewFloat(hi)).Float64()
	return Ball{hi, lo, roundoff * math.Abs(hi), int64(exp)}
}

// twoSum returns a + b rounded, and exactly what the rounding lost.
func twoSum(a, b float64) (sum, lost float64) {
	sum = a + b
	part := sum - a
	return sum, (a - (sum - part)) + (b - part)
}

func (z *Ball) size() float64 { return math.Abs(z.hi) + z.radius }

// IsZero reports whether z is exactly 0.
func (z *Ball) IsZero() bool { return z.hi == 0 && z.radius == 0 }

// AddProduct adds x × y to z, which is neither.
func (z *Ball) AddProduct(x, y *Ball) {
	xSize, ySize := x.size(), y.size()
	size := float64(xSize * ySize)
	if size == 0 {
		return
	}
	hi := float64(x.hi * y.hi)
	lo := math.FMA(x.hi, y.hi, -hi) + (float64(x.hi*y.lo) + float64(x.lo*y.hi))
	radius := float64(xSize*y.radius) + float64(x.radius*ySize) + float64(roundoff*size)
	switch exp := x.exp + y.exp; {
	case exp == z.exp:
	case z.IsZero():
		z.exp = exp
	case exp > z.exp:
		z.rescale(exp)
	default:
		hi, lo, radius = shift(hi, exp-z.exp), shift(lo, exp-z.exp), shift(radius, exp-z.exp)
	}
	z.radius = float64((z.radius + radius + float64(roundoff*z.size())) * inflation)
	sum, lost := twoSum(z.hi, hi)
	z.hi, z.lo = twoSum(sum, lost+(z.lo+lo))
	if size := z.size(); size < 0x1p-256 || size > 0x1p256 {
		z.normalize()
	}
}

func shift(x float64, bits int64) float64 { return math.Ldexp(x, int(max(-4000, min(bits, 4000)))) }

func (z *Ball) rescale(exp int64) {
	*z = Ball{shift(z.hi, z.exp-exp), shift(z.lo, z.exp-exp), shift(z.radius, z.exp-exp), exp}
}

func (z *Ball) normalize() {
	if _, exp := math.Frexp(z.size()); exp/expStep != 0 {
		z.rescale(z.exp + int64(exp/expStep*expStep))
	}
}

// Add adds x to z.
func (z *Ball) Add(x *Ball) { z.AddProduct(x, &one) }

// Sub subtracts x from z.
func (z *Ball) Sub(x *Ball) { z.AddProduct(x, &minusOne) }

// Times returns z × x.
func (z Ball) Times(x Ball) (product Ball) {
	product.AddProduct(&z, &x)
	return product
}

// Sign returns the sign that all of z has, and 0 if it may be 0.
func (z *Ball) Sign() int {
	switch {
	case math.Abs(z.hi) <= float64(z.radius*inflation):
		return 0
	case z.hi < 0:
		return -1
	}
	return 1
}

// Compare returns the sign of z - x, which is 0 where they may be equal.
func (z *Ball) Compare(x *Ball) int {
	difference := *z
	difference.Sub(x)
	return difference.Sign()
}

// Middle returns z without its radius.
func (z Ball) Middle() Ball {
	z.radius = 0
	z.normalize()
	return z
}

// Radius returns z's radius, as a point.
func (z Ball) Radius() Ball { return Ball{hi: z.radius, exp: z.exp}.Middle() }

// Size returns a point that is at least the absolute value of all of z.
func (z Ball) Size() Ball { return Ball{hi: z.size() * inflation, exp: z.exp} }

// Upper returns a point that is at least all of z.
func (z Ball) Upper() Ball {
	return Ball{hi: z.hi + z.radius + float64(z.size()*0x1p-50), exp: z.exp}.Middle()
}

// Widen adds the size of x to z's radius.
func (z *Ball) Widen(x Ball) { z.Add(&Ball{radius: x.size() * inflation, exp: x.exp}) }

// Extreme makes z enclose the larger of itself and x for the sign 1, and the
// smaller for -1. Neither moves by more than the larger radius.
func (z *Ball) Extreme(x *Ball, sign int) {
	radius, gap := Larger(z.Radius(), x.Radius()), x.Middle()
	middle := z.Middle()
	gap.Sub(&middle)
	if gap.hi*float64(sign) > 0 {
		middle = x.Middle()
	}
	middle.Widen(radius)
	middle.Widen(gap.Radius())
	*z = middle
}

// Larger returns the size of whichever ball has the larger one.
func Larger(a, b Ball) Ball {
	if a.IsZero() || !b.IsZero() && shift(b.size(), b.exp-a.exp) > a.size() {
		a = b
	}
	if a.radius == 0 && a.lo == 0 {
		return Ball{hi: math.Abs(a.hi), exp: a.exp}
	}
	return a.Size()
}

// Over returns the ratio of the midpoints of z and unit, to within three roundings or underflow.
func (z Ball) Over(unit Ball) float64 {
	if z.exp == unit.exp {
		return z.hi / unit.hi
	}
	return shift(z.hi/unit.hi, z.exp-unit.exp)
}

// Float returns z's midpoint, to within one rounding or underflow.
func (z *Ball) Float() float64 {
	if z.exp == 0 {
		return z.hi
	}
	return shift(z.hi, z.exp)
}

// Within reports whether z's radius is at most that share of its midpoint.
func (z *Ball) Within(share float64) bool { return z.radius <= share*math.Abs(z.hi) }

// Exponent returns an e for which all of z is below 2^e in size.
func (z *Ball) Exponent() int64 {
	_, exp := math.Frexp(z.size() * inflation)
	return z.exp + int64(exp)
}

// Shifted returns z × 2^bits, with bits rounded to a multiple of 256.
func (z Ball) Shifted(bits int64) Ball {
	z.exp += bits / expStep * expStep
	return z
}

// Scaled returns whole numbers that bound z × 2^bits.
func (z *Ball) Scaled(bits int64) (low, high *big.Int) {
	end := func(radius float64, mode big.RoundingMode, outward big.Accuracy) *big.Int {
		x := new(big.Float).SetPrec(128).SetMode(mode).SetFloat64(z.hi)
		x.Add(x, big.NewFloat(z.lo)).Add(x, big.NewFloat(radius))
		whole, accuracy := x.SetMantExp(x, int(max(z.exp+bits, -4000))).Int(nil)
		if accuracy == -outward {
			whole.Add(whole, big.NewInt(int64(outward)))
		}
		return whole
	}
	return end(-z.radius, big.ToNegativeInf, big.Below), end(z.radius, big.ToPositiveInf, big.Above)
}

// MostBits is the most binary places that a result is written with.
const MostBits = 1 << 17

// Bits returns the binary places that keep all of z's digits, up to MostBits.
func (z *Ball) Bits() int64 { return max(0, min(112-z.Exponent(), MostBits)) }

// Rats returns fractions that bound z.
func (z *Ball) Rats() (low, high *big.Rat) {
	lowTop, highTop := z.Scaled(z.Bits())
	unit := new(big.Int).Lsh(big.NewInt(1), uint(z.Bits()))
	return new(big.Rat).SetFrac(lowTop, unit), new(big.Rat).SetFrac(highTop, unit)
}
