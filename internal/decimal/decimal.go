// Package decimal writes fractions as decimals, without passing through floats.
package decimal

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"sync"

	"github.com/bothways-go/bothways/internal/arith"
	"github.com/bothways-go/bothways/internal/interval"
)

// A Mode says which way to round.
type Mode int

// The ways to round. Nearest takes a tie away from zero.
const (
	Nearest Mode = iota
	Down
	Up
	TowardZero
)

// mostKept is the largest exponent whose power is kept for the next call.
const mostKept = 64

var powers = sync.OnceValue(func() (powers []*big.Rat) {
	powers = make([]*big.Rat, 2*mostKept+1)
	for i := range powers {
		powers[i] = interval.Int(10).Pow(int64(i - mostKept)).Low
	}
	return powers
})

// Power returns ten to the given power, which must not be changed.
func Power(exponent int) *big.Rat {
	if -mostKept <= exponent && exponent <= mostKept {
		return powers()[exponent+mostKept]
	}
	return interval.Int(10).Pow(int64(exponent)).Low
}

// Magnitude returns the power of ten of x's leading digit; 0 for zero.
func Magnitude(x *big.Rat) int {
	if x.Sign() == 0 {
		return 0
	}
	size := new(big.Rat).Abs(x)
	magnitude := int(float64(x.Num().BitLen()-x.Denom().BitLen())*math.Log10(2)) + 1
	for arith.Compare(size, Power(magnitude)) < 0 {
		magnitude--
	}
	return magnitude
}

// Round returns x as a whole number of units of ten to the given power.
func Round(x *big.Rat, exponent int, mode Mode) *big.Int {
	units, _ := round(x, exponent, mode)
	return units
}

func round(x *big.Rat, exponent int, mode Mode) (units *big.Int, isExact bool) {
	scale := Power(-exponent)
	units, bottom := new(big.Int).Mul(x.Num(), scale.Num()), new(big.Int).Mul(x.Denom(), scale.Denom())
	units, rest := units.QuoRem(units, bottom, new(big.Int))
	if rest.Sign() == 0 {
		return units, true
	}
	twice := rest.Lsh(rest, 1)
	if mode == Nearest && twice.CmpAbs(bottom) >= 0 || mode == Up && x.Sign() > 0 || mode == Down && x.Sign() < 0 {
		units.Add(units, big.NewInt(int64(x.Sign())))
	}
	return units, false
}

// Format writes x to the given significant digits. A whole number is written in
// full, and a value that needs fewer digits gets no trailing zeros.
func Format(x *big.Rat, digits int, mode Mode) string {
	if x.IsInt() {
		return x.Num().String()
	}
	exponent := min(Magnitude(x)-digits+1, -1)
	units, isExact := round(x, exponent, mode)
	if isExact {
		for rest := new(big.Int); exponent < 0 && rest.Rem(units, big.NewInt(10)).Sign() == 0; exponent++ {
			units.Quo(units, big.NewInt(10))
		}
	}
	return write(units, exponent)
}

// write gives units × 10^exponent, in scientific form below 0.0001.
func write(units *big.Int, exponent int) string {
	digits, sign := new(big.Int).Abs(units).String(), ""
	if units.Sign() < 0 {
		sign = "-"
	}
	switch whole := len(digits) + exponent; {
	case whole < -3:
		return sign + strings.TrimSuffix(digits[:1]+"."+digits[1:], ".") + "e" + strconv.Itoa(whole-1)
	case whole <= 0:
		return sign + "0." + strings.Repeat("0", -whole) + digits
	default:
		return sign + digits[:whole] + "." + digits[whole:]
	}
}

// Settled returns the number of significant digits, up to most, to which both ends of a bounded range round alike.
func Settled(n interval.Number, most int) (digits int) {
	magnitude := Magnitude(n.Middle())
	for digits = most; digits > 0; digits-- {
		low := Round(n.Low, magnitude-digits+1, Nearest)
		if low.Sign() != 0 && low.Cmp(Round(n.High, magnitude-digits+1, Nearest)) == 0 {
			break
		}
	}
	return digits
}

// Certain writes a bounded range as one number, to the digits that are settled and
// at most to the given ones. If they do not reach its decimal point, it writes the two ends.
func Certain(n interval.Number, digits int) string {
	if n.IsPoint() {
		return Format(n.Low, digits, Nearest)
	}
	magnitude := Magnitude(n.Middle())
	digits = Settled(n, max(digits, magnitude+2))
	if exponent := magnitude - digits + 1; digits > 0 && exponent < 0 {
		return write(Round(n.Low, exponent, Nearest), exponent)
	}
	low, high := Ends(n)
	return low + " to " + high
}

// Ends writes a range's ends, rounded outward, to two digits past the first in
// which they differ, or to 24 digits. An infinite end is "-∞" or "∞".
func Ends(n interval.Number) (low, high string) {
	const mostEndDigits = 24
	end := func(x *big.Rat, mode Mode, infinite string) string {
		if x == nil {
			return infinite
		}
		digits := 6
		if n.IsBounded() && !n.IsPoint() {
			digits = min(max(2, Magnitude(x)-Magnitude(new(big.Rat).Sub(n.High, n.Low))+2), mostEndDigits)
		}
		// Rounding 0.9999994 up to 1.000000 would seem to allow certainty.
		const mostExtra = 20
		for extra := range mostExtra {
			text := Format(x, digits+extra, mode)
			if !strings.HasSuffix(strings.TrimRight(text, "0"), "1.") || Magnitude(x) != -1 {
				return text
			}
		}
		return strconv.Itoa(x.Sign())
	}
	return end(n.Low, Down, "-∞"), end(n.High, Up, "∞")
}
