package ask

import (
	"math/big"

	"github.com/bothways-go/bothways/internal/interval"
)

// This file keeps long sums of fractions quick. Reducing a fraction costs far more
// than multiplying, and the terms of such a sum mostly share one denominator.

// deferReduction marks the products that make the items of a list.
func (n *node) deferReduction() {
	if n.op == opLoop {
		n.operands[len(n.operands)-1].markProduct()
	}
}

func (n *node) markProduct() {
	if n.op == opBinary && (n.name == "*" || n.name == "/") {
		n.isUnreduced = true
		n.operands[0].markProduct()
		n.operands[1].markProduct()
	}
}

func isFraction(v Value) bool { return v.Kind == NumberKind && v.Number.IsPoint() }

func (e *evaluator) unreducedProduct(operator string, a, b Value) (Value, error) {
	if err := e.checkLength(float64(a.Number.Bits() + b.Number.Bits())); err != nil {
		return e.arithmetic(operator, reduced(a), reduced(b))
	}
	top, bottom := b.Number.Low.Num(), b.Number.Low.Denom()
	if operator == "/" {
		top, bottom = new(big.Int).Mul(bottom, big.NewInt(int64(top.Sign()))), new(big.Int).Abs(top)
	}
	// Once a Rat has been set, its Num and Denom are references into it.
	product := big.NewRat(1, 2)
	product.Num().Mul(a.Number.Low.Num(), top)
	product.Denom().Mul(a.Number.Low.Denom(), bottom)
	return Value{Kind: NumberKind, Number: interval.Point(product), Probability: operator == "*" && a.Probability && b.Probability}, nil
}

func reduced(v Value) Value {
	if isFraction(v) {
		v.Number = interval.Point(new(big.Rat).SetFrac(v.Number.Low.Num(), v.Number.Low.Denom()))
	}
	return v
}

func sum(e *evaluator, items []Value) (total Value, err error) {
	zero := Value{Kind: NumberKind, Number: interval.Int(0), Probability: len(items) > 0}
	total = zero
	top, bottom := new(big.Int), big.NewInt(1)
	for _, item := range items {
		switch {
		case item.Optional:
			total, err = e.arithmetic("+", total, hull(item, zero))
		case isFraction(item):
			total.Probability = total.Probability && item.Probability
			err = e.addOver(top, bottom, item.Number.Low)
		default:
			total, err = e.arithmetic("+", total, item)
		}
		if err != nil {
			return Value{}, err
		}
	}
	total.Number = total.Number.Add(interval.Point(new(big.Rat).SetFrac(top, bottom)))
	return total, nil
}

// addOver adds x to top/bottom, and widens bottom only if x needs that.
func (e *evaluator) addOver(top, bottom *big.Int, x *big.Rat) error {
	if x.Denom().Cmp(bottom) == 0 {
		top.Add(top, x.Num())
		return nil
	}
	if err := e.checkLength(float64(bottom.BitLen() + x.Denom().BitLen())); err != nil {
		return err
	}
	shared := new(big.Int).GCD(nil, nil, bottom, x.Denom())
	theirs, ours := new(big.Int).Quo(bottom, shared), new(big.Int).Quo(x.Denom(), shared)
	top.Mul(top, ours).Add(top, theirs.Mul(theirs, x.Num()))
	bottom.Mul(bottom, ours)
	// Euclid's algorithm takes time in the smaller denominator's size times that of its unshared part.
	return e.budget.Charge(int64(x.Denom().BitLen()) * int64(ours.BitLen()) / squareBitsPerWork)
}

// A binomial keeps the last coefficient, as a sum asks for its neighbour next.
type binomial struct {
	n, ways *big.Int
	k       int64
}

func (b *binomial) choose(n *big.Int, k int64) *big.Int {
	if b.n == nil || b.n.Cmp(n) != 0 || b.k > 2*k {
		*b = binomial{n: n, ways: big.NewInt(1)}
	}
	factor := new(big.Int)
	for ; b.k < k; b.k++ {
		b.ways.Mul(b.ways, factor.Sub(n, factor.SetInt64(b.k))).Quo(b.ways, factor.SetInt64(b.k+1))
	}
	for ; b.k > k; b.k-- {
		b.ways.Mul(b.ways, factor.SetInt64(b.k)).Quo(b.ways, factor.Sub(n, factor.SetInt64(b.k-1)))
	}
	return b.ways
}
