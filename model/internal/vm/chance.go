package vm

import (
	"math/big"
	"math/bits"

	"github.com/bothways-go/bothways/internal/arith"
)

// A weight is a whole number that is not negative. It stays in one word while it fits.
type weight struct {
	small uint64
	large *big.Int // in place of small; never changed
}

var one = weight{small: 1}

func weightOf(n *big.Int) weight {
	if n.IsUint64() {
		return weight{small: n.Uint64()}
	}
	return weight{large: n}
}

func (w weight) big() *big.Int {
	if w.large != nil {
		return w.large
	}
	return new(big.Int).SetUint64(w.small)
}

func (w weight) words() int {
	if w.large == nil {
		return 0
	}
	return len(w.large.Bits())
}

func (w weight) times(other weight) weight {
	if high, low := bits.Mul64(w.small, other.small); high == 0 && w.large == nil && other.large == nil {
		return weight{small: low}
	}
	if other == one {
		return w
	}
	return weightOf(new(big.Int).Mul(w.big(), other.big()))
}

func (w weight) plus(other weight) weight {
	if sum, carry := bits.Add64(w.small, other.small, 0); carry == 0 && w.large == nil && other.large == nil {
		return weight{small: sum}
	}
	return weight{large: new(big.Int).Add(w.big(), other.big())}
}

// over divides by a divisor of w.
func (w weight) over(divisor uint64) weight {
	if w.large == nil {
		return weight{small: w.small / divisor}
	}
	return weightOf(new(big.Int).Quo(w.large, new(big.Int).SetUint64(divisor)))
}

func (w weight) equals(other weight) bool {
	return w == other || w.large != nil && other.large != nil && w.large.Cmp(other.large) == 0
}

func binomial(n, k int64) weight {
	w := one
	for i := range min(k, n-k) {
		w = w.times(weight{small: uint64(n - i)}).over(uint64(i + 1))
	}
	return w
}

// A chance is never reduced. Ways that merge have mostly made draws with the same
// totals, so that adding their chances is adding two whole numbers.
type chance struct{ top, bottom weight }

var certain = chance{one, one}

func (c chance) plus(other chance) chance {
	if c.bottom.equals(other.bottom) {
		return chance{c.top.plus(other.top), c.bottom}
	}
	var ours, theirs weight // what each is scaled by
	if c.bottom.large == nil && other.bottom.large == nil {
		common := arith.GCD(c.bottom.small, other.bottom.small)
		ours, theirs = other.bottom.over(common), c.bottom.over(common)
	} else {
		common := new(big.Int).GCD(nil, nil, c.bottom.big(), other.bottom.big())
		ours, theirs = weightOf(new(big.Int).Quo(other.bottom.big(), common)), weightOf(new(big.Int).Quo(c.bottom.big(), common))
	}
	return chance{c.top.times(ours).plus(other.top.times(theirs)), c.bottom.times(ours)}
}
