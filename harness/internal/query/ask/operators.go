package ask

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/internal/interval"
)

var errDivisionByZero = errors.New("division by zero")

func unary(operator string, operand Value) (Value, error) {
	if operator == "not" {
		truth, err := operand.asTruth()
		return truthValue(truth.Not()), err
	}
	x, err := operand.asNumber()
	if operator == "-" {
		x = x.Neg()
	}
	return NumberValue(x), err
}

func (e *evaluator) binary(n *node, s *scope) (Value, error) {
	if n.name == "and" || n.name == "or" {
		return e.logical(n, s)
	}
	if _, compares := mirrored[n.name]; compares || n.name == "in" || n.name == "not in" {
		return e.comparison(n, s)
	}
	operands, err := e.evalAll(n.operands, s)
	if err != nil {
		return Value{}, err
	}
	a, b := operands[0], operands[1]
	switch {
	case n.name == "+" && a.Kind == ListKind && b.Kind == ListKind:
		if err := e.grow(len(a.Items) + len(b.Items)); err != nil {
			return Value{}, err
		}
		return listValue(slices.Concat(a.Items, b.Items)), nil
	case n.name == "^" && a.Kind == TruthKind && b.Kind == TruthKind:
		return truthValue(Equal(a, b).Not()), nil
	case n.isUnreduced && isFraction(a) && isFraction(b) && !b.Number.IsZero():
		return e.unreducedProduct(n.name, a, b)
	case n.isUnreduced:
		a, b = reduced(a), reduced(b)
	}
	return e.arithmetic(n.name, a, b)
}

func (e *evaluator) logical(n *node, s *scope) (Value, error) {
	left, err := e.condition(n.operands[0], s)
	if err != nil || left == TruthOf(n.name == "or") {
		return truthValue(left), err
	}
	right, err := e.condition(n.operands[1], s)
	if n.name == "or" {
		return truthValue(max(left, right)), err
	}
	return truthValue(min(left, right)), err
}

func (e *evaluator) arithmetic(operator string, a, b Value) (Value, error) {
	x, errA := a.asNumber()
	y, errB := b.asNumber()
	if errA != nil || errB != nil {
		return Value{}, fmt.Errorf("cannot compute %v %s %v", a.Kind, operator, b.Kind)
	}
	if y.IsZero() && (operator == "/" || operator == "//" || operator == "%") {
		return Value{}, errDivisionByZero
	}
	if err := e.checkSize(float64(x.Bits() + y.Bits())); err != nil {
		return Value{}, err
	}
	result := Value{Kind: NumberKind}
	switch operator {
	case "+":
		result.Number, result.Probability = x.Add(y), a.Probability && b.Probability
	case "-":
		isOne := x.IsPoint() && x.Meets(interval.Int(1))
		result.Number, result.Probability = x.Sub(y), (a.Probability || isOne) && b.Probability
	case "*":
		result.Number, result.Probability = x.Mul(y), a.Probability && b.Probability
	case "/":
		result.Number = x.Div(y)
	case "//":
		result.Number = x.Div(y).Floor()
	case "%":
		result.Number = x.Mod(y)
	case "^":
		return xor(x, y)
	}
	return result, nil
}

// What a budget is charged: for one item or operation, and for a reduction.
const stepWork, squareBitsPerWork = 150, 2000

// bitsPerExponent ties the size of any number to the exponent limit, so that
// repeated squaring cannot get round it.
const bitsPerExponent = 100

// checkLength is for a number that is made without a reduction.
func (e *evaluator) checkLength(bits float64) error {
	if bits > bitsPerExponent*float64(e.limits.Exponent) {
		return fmt.Errorf("a number grows too large: %w", e.limits.TooHigh())
	}
	return e.budget.Charge(stepWork + int64(bits))
}

// checkSize is for a fraction that is reduced.
func (e *evaluator) checkSize(bits float64) error {
	if err := e.checkLength(bits); err != nil {
		return err
	}
	// Reducing a fraction takes time in the square of its words.
	return e.budget.Charge(int64(bits * bits / squareBitsPerWork))
}

func xor(x, y interval.Number) (Value, error) {
	if !x.IsPoint() || !y.IsPoint() {
		return NumberValue(interval.Number{}), nil
	}
	if !x.Low.IsInt() || !y.Low.IsInt() {
		return Value{}, errors.New("^ is exclusive or, for whole numbers; write a power as a ** b")
	}
	return NumberValue(interval.Whole(new(big.Int).Xor(x.Low.Num(), y.Low.Num()))), nil
}

// asPosition reads a list index; one that is uncertain gives known as false.
func asPosition(v Value, length int) (position int, known bool, err error) {
	x, err := v.asNumber()
	if err != nil || !x.IsPoint() {
		return 0, false, err
	}
	whole, isWhole := x.AsWhole()
	if !isWhole || whole.BitLen() > 30 {
		return 0, false, fmt.Errorf("%s is not a place in a list", x.Low.RatString())
	}
	position = int(whole.Int64())
	if position < 0 {
		position += length
	}
	return position, true, nil
}

func index(list, at Value) (Value, error) {
	if list.Kind != ListKind {
		return notAList(list)
	}
	position, known, err := asPosition(at, len(list.Items))
	switch {
	case err != nil:
		return Value{}, err
	case position < 0 || position >= len(list.Items):
		return Value{}, fmt.Errorf("the index is outside a list of %d, whose places count from 0", len(list.Items))
	case !known || !list.HasFixedLength():
		return hullOf(list.Items), nil
	}
	return list.Items[position], nil
}

func slice(list Value, given []*node, bounds []Value) (Value, error) {
	if list.Kind != ListKind {
		return notAList(list)
	}
	ends := [2]int{0, len(list.Items)}
	for i := range ends {
		if given[i] == nil {
			continue
		}
		position, known, err := asPosition(bounds[i], len(list.Items))
		if err != nil || !known || !list.HasFixedLength() {
			return hull(list, listValue(nil)), err
		}
		ends[i] = min(max(position, 0), len(list.Items))
	}
	return listValue(list.Items[min(ends[0], ends[1]):ends[1]]), nil
}

// notAList passes an unknown value on, and refuses any other.
func notAList(v Value) (Value, error) {
	if v.Kind == UnknownKind {
		return Value{}, nil
	}
	return Value{}, fmt.Errorf("a list is needed, not %v", v.Kind)
}
