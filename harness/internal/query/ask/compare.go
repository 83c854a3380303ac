package ask

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/bothways-go/bothways/internal/arith"
)

// mirrored gives each comparison with its operands swapped.
var mirrored = map[string]string{"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}

// A threshold says that a comparison treats all values from some whole number up alike.
type threshold struct{ alikeFrom *big.Int }

// thresholdOf returns that of "measure operator other", if other is constant.
func thresholdOf(operator string, other Value) *threshold {
	values := []Value{other}
	if operator == "in" || operator == "not in" {
		values = other.Items
	}
	var use *threshold
	for _, value := range values {
		if value.Kind != NumberKind || !value.Number.IsPoint() {
			return nil
		}
		from := arith.Ceil(value.Number.Low)
		if operator != ">=" && operator != "<" {
			from.Add(arith.Floor(value.Number.Low), big.NewInt(1))
		}
		if use == nil || from.Cmp(use.alikeFrom) > 0 {
			use = &threshold{from}
		}
	}
	return use
}

func (e *evaluator) comparison(n *node, s *scope) (Value, error) {
	operator, left, right := n.name, n.operands[0], n.operands[1]
	if mirror, ok := mirrored[operator]; ok && right.op == opMeasure {
		operator, left, right = mirror, right, left
	}
	b, err := e.eval(right, s)
	if err != nil {
		return Value{}, err
	}
	var a Value
	if _, surveying := e.measures.(*surveyor); surveying && left.op == opMeasure {
		a, err = e.measure(left, s, thresholdOf(operator, b))
	} else {
		a, err = e.eval(left, s)
	}
	if err != nil {
		return Value{}, err
	}
	truth, err := compare(operator, a, b)
	return truthValue(truth), err
}

func compare(operator string, a, b Value) (Truth, error) {
	if a.Kind == UnknownKind || b.Kind == UnknownKind {
		return Maybe, nil
	}
	switch operator {
	case "in":
		return member(a, b)
	case "not in":
		truth, err := member(a, b)
		return truth.Not(), err
	}
	// Python would call 5 == "5" false, which here would hide a slip as a chance of 0.
	if !alike(a, b) {
		return False, fmt.Errorf("cannot compare %v with %v", a.Kind, b.Kind)
	}
	switch operator {
	case "==":
		return Equal(a, b), nil
	case "!=":
		return Equal(a, b).Not(), nil
	case "<":
		return less(a, b), nil
	case ">":
		return less(b, a), nil
	case "<=":
		return less(b, a).Not(), nil
	}
	return less(a, b).Not(), nil
}

// alike reports whether two values are of kinds that can be compared.
func alike(a, b Value) bool {
	if a.Kind == ListKind && b.Kind == ListKind {
		for i := range min(len(a.Items), len(b.Items)) {
			if !alike(a.Items[i], b.Items[i]) {
				return false
			}
		}
	}
	return a.Kind == b.Kind || a.isNumeric() && b.isNumeric() || a.Kind == UnknownKind || b.Kind == UnknownKind
}

func member(item, list Value) (Truth, error) {
	if list.Kind != ListKind {
		return False, fmt.Errorf("in needs a list on its right, not %v", list.Kind)
	}
	found := False
	for _, candidate := range list.Items {
		if !alike(item, candidate) {
			return False, fmt.Errorf("cannot compare %v with %v", item.Kind, candidate.Kind)
		}
		found = max(found, min(candidate.presence(), Equal(item, candidate)))
	}
	return found, nil
}

// Equal reports whether two values, which may be in doubt, are equal.
func Equal(a, b Value) Truth {
	switch {
	case a.isNumeric() && b.isNumeric():
		x, _ := a.asNumber()
		y, _ := b.asNumber()
		return Decide(x.AtMost(y) && y.AtMost(x), !x.Meets(y))
	case a.Kind == TextKind && b.Kind == TextKind:
		return TruthOf(a.Text == b.Text)
	case a.Kind != ListKind || b.Kind != ListKind || !a.HasFixedLength() || !b.HasFixedLength():
		return Maybe
	case len(a.Items) != len(b.Items):
		return False
	}
	same := True
	for i := range a.Items {
		same = min(same, Equal(a.Items[i], b.Items[i]))
	}
	return same
}

func less(a, b Value) Truth {
	switch {
	case a.isNumeric() && b.isNumeric():
		x, _ := a.asNumber()
		y, _ := b.asNumber()
		return Decide(x.Below(y), y.AtMost(x))
	case a.Kind == TextKind && b.Kind == TextKind:
		return TruthOf(cmp.Less(a.Text, b.Text))
	case a.Kind != ListKind || b.Kind != ListKind || !a.HasFixedLength() || !b.HasFixedLength():
		return Maybe
	}
	for i := range min(len(a.Items), len(b.Items)) {
		x, y := a.Items[i], b.Items[i]
		if Equal(x, y) != True {
			return Decide(less(x, y) == True, less(y, x) == True)
		}
	}
	return TruthOf(len(a.Items) < len(b.Items))
}
