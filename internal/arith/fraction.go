package arith

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// Most fractions are short, and math/big allocates several numbers even to compare two. So these try one word first.

// short returns the sizes of x's parts, if each fits in 63 bits.
func short(x *big.Rat) (num, den uint64, fits bool) {
	if !x.Num().IsInt64() || x.Num().Int64() == math.MinInt64 {
		return 0, 0, false
	}
	n := x.Num().Int64()
	if x.IsInt() {
		return uint64(max(n, -n)), 1, true
	}
	return uint64(max(n, -n)), x.Denom().Uint64(), x.Denom().IsInt64()
}

// lowestTerms returns num/den, which must be in lowest terms with den above 0.
func lowestTerms(num int64, den uint64) *big.Rat {
	x := new(big.Rat).SetInt64(num)
	x.Denom().SetUint64(den)
	return x
}

// Compare returns x.Cmp(y).
func Compare(x, y *big.Rat) int {
	if x.Sign() != y.Sign() || x.Sign() == 0 || x == y {
		return cmp.Compare(x.Sign(), y.Sign())
	}
	a, b, xFits := short(x)
	c, d, yFits := short(y)
	if !xFits || !yFits {
		return compareLong(x, y)
	}
	leftHigh, leftLow := bits.Mul64(a, d)
	rightHigh, rightLow := bits.Mul64(c, b)
	return x.Sign() * cmp.Or(cmp.Compare(leftHigh, rightHigh), cmp.Compare(leftLow, rightLow))
}

// compareLong multiplies out only where the leading bits do not tell two fractions of one sign apart.
func compareLong(x, y *big.Rat) int {
	const roundoff = 1e-9
	ratio, exponent := 1.0, 0
	for i, part := range [...]*big.Int{x.Num(), x.Denom(), y.Denom(), y.Num()} {
		if size, power := leading(part); i%2 == 0 {
			ratio, exponent = ratio*size, exponent+power
		} else {
			ratio, exponent = ratio/size, exponent-power
		}
	}
	ratio = math.Ldexp(ratio, exponent)
	if math.Abs(ratio-1) > roundoff {
		return x.Sign() * cmp.Compare(ratio, 1)
	}
	return x.Cmp(y)
}

// leading returns about |n| as size × 2^power, from its top three words.
func leading(n *big.Int) (size float64, power int) {
	words := n.Bits()
	dropped := max(len(words)-3, 0)
	for _, word := range slices.Backward(words[dropped:]) {
		size = size*(1<<bits.UintSize) + float64(word)
	}
	return size, dropped * bits.UintSize
}

// trimmed frees the spare words that math/big gives a result, which outweigh a short one.
func trimmed(x *big.Rat) *big.Rat {
	const fewWords = 4
	if num, den, sign := x.Num().Bits(), x.Denom().Bits(), x.Sign(); len(num)+len(den) <= fewWords {
		words := slices.Concat(num, den)
		x.Num().SetBits(words[:len(num):len(num)])
		x.Denom().SetBits(words[len(num):])
		if sign < 0 {
			x.Neg(x)
		}
	}
	return x
}

// Sum returns x + y, which may be one of the two.
func Sum(x, y *big.Rat) *big.Rat {
	a, b, xFits := short(x)
	c, d, yFits := short(y)
	switch {
	case x.Sign() == 0:
		return y
	case y.Sign() == 0:
		return x
	case !xFits || !yFits || bits.Len64(a|c)+bits.Len64(b|d) > 62 || bits.Len64(b)+bits.Len64(d) > 63:
		return trimmed(new(big.Rat).Add(x, y))
	}
	num := x.Num().Int64()*int64(d) + y.Num().Int64()*int64(b)
	common := GCD(uint64(max(num, -num)), b*d)
	return lowestTerms(num/int64(common), b*d/common)
}

// Product returns x × y, which may be one of the two.
func Product(x, y *big.Rat) *big.Rat {
	a, b, xFits := short(x)
	c, d, yFits := short(y)
	switch {
	case x.Sign() == 0 || yFits && c == d && y.Sign() > 0:
		return x
	case y.Sign() == 0 || xFits && a == b && x.Sign() > 0:
		return y
	case !xFits || !yFits:
		return trimmed(new(big.Rat).Mul(x, y))
	}
	first, second := GCD(a, d), GCD(c, b)
	numHigh, num := bits.Mul64(a/first, c/second)
	denHigh, den := bits.Mul64(b/second, d/first)
	if numHigh|denHigh != 0 || num > math.MaxInt64 {
		return trimmed(new(big.Rat).Mul(x, y))
	}
	return lowestTerms(int64(x.Sign()*y.Sign())*int64(num), den)
}

// Floor returns the largest whole number that is at most x.
func Floor(x *big.Rat) *big.Int { return new(big.Int).Div(x.Num(), x.Denom()) }

// Ceil returns the smallest whole number that is at least x.
func Ceil(x *big.Rat) *big.Int {
	floor := Floor(x)
	if x.IsInt() {
		return floor
	}
	return floor.Add(floor, big.NewInt(1))
}
