package ask

import (
	"fmt"
	"slices"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/solvers"
)

// A Truth is true, false, or not known to be either.
type Truth int8

// The order makes "and" a minimum and "or" a maximum.
const (
	False Truth = iota
	Maybe
	True
)

// TruthOf converts a bool.
func TruthOf(b bool) Truth {
	if b {
		return True
	}
	return False
}

// Not returns the opposite.
func (t Truth) Not() Truth { return True - t }

// Decide is True or False when one of them is certain, and otherwise Maybe.
func Decide(isTrue, isFalse bool) Truth {
	if isTrue || isFalse {
		return TruthOf(isTrue)
	}
	return Maybe
}

// A Kind is the type of a [Value].
type Kind int8

// The kinds of value. UnknownKind could be anything.
const (
	UnknownKind Kind = iota
	NumberKind
	TruthKind
	TextKind
	ListKind
)

// String names the kind for a message.
func (k Kind) String() string {
	return [...]string{"an undecided value", "a number", "a truth value", "a string", "a list"}[k]
}

// A Value is what an ask, or a part of it, comes to.
type Value struct {
	Number interval.Number
	Text   string
	Items  []Value
	Kind   Kind
	Truth  Truth
	// Optional marks an item that may or may not be in its list.
	Optional bool
	// Probability marks a number that is a chance: a P, or a sum, product or
	// complement of such.
	Probability bool
}

// NumberValue returns n as a Value.
func NumberValue(n interval.Number) Value { return Value{Kind: NumberKind, Number: n} }

func truthValue(t Truth) Value { return Value{Kind: TruthKind, Truth: t} }

func listValue(items []Value) Value { return Value{Kind: ListKind, Items: items} }

func (v Value) presence() Truth { return Decide(!v.Optional, false) }

// HasFixedLength reports whether every item of a list is known to be in it.
func (v Value) HasFixedLength() bool {
	return !slices.ContainsFunc(v.Items, func(item Value) bool { return item.Optional })
}

func fromSolver(v solvers.Value) Value {
	switch v.Kind {
	case solvers.TruthKind:
		return truthValue(TruthOf(v.Truth))
	case solvers.TextKind:
		return Value{Kind: TextKind, Text: v.Text}
	case solvers.ListKind:
		return listValue(lists.Map(v.Items, fromSolver))
	}
	return NumberValue(v.Number)
}

// definite converts a value about which nothing is in doubt.
func (v Value) definite() (solvers.Value, bool) {
	switch v.Kind {
	case NumberKind:
		return solvers.Value{Number: exact.Point(v.Number.Low)}, v.Number.IsPoint()
	case TruthKind:
		return solvers.Truth(v.Truth == True), v.Truth != Maybe
	case TextKind:
		return solvers.Text(v.Text), true
	case ListKind:
		items := make([]solvers.Value, len(v.Items))
		for i, item := range v.Items {
			var ok bool
			items[i], ok = item.definite()
			if !ok || item.Optional {
				return solvers.Value{}, false
			}
		}
		return solvers.List(items...), true
	}
	return solvers.Value{}, false
}

// asNumber counts a true condition as 1.
func (v Value) asNumber() (interval.Number, error) {
	switch {
	case v.Kind == NumberKind || v.Kind == UnknownKind:
		return v.Number, nil
	case v.Kind != TruthKind:
		return interval.Number{}, fmt.Errorf("a number is needed, not %v", v.Kind)
	case v.Truth == Maybe:
		return interval.Unit(), nil
	}
	return interval.Int(int64(v.Truth / True)), nil
}

// asTruth is strict, so that P(largest) is an error and not a chance of 1.
func (v Value) asTruth() (Truth, error) {
	switch v.Kind {
	case TruthKind:
		return v.Truth, nil
	case UnknownKind:
		return Maybe, nil
	}
	return False, fmt.Errorf("a condition is needed, not %v; compare it with something, as in x > 0", v.Kind)
}

func (v Value) isNumeric() bool { return v.Kind == NumberKind || v.Kind == TruthKind }

// hull returns a value that stands for either a or b.
func hull(a, b Value) Value {
	switch {
	case a.Kind == TruthKind && b.Kind == TruthKind:
		return truthValue(Decide(min(a.Truth, b.Truth) == True, max(a.Truth, b.Truth) == False))
	case a.isNumeric() && b.isNumeric():
		x, _ := a.asNumber()
		y, _ := b.asNumber()
		return Value{Kind: NumberKind, Number: x.Hull(y), Probability: a.Probability && b.Probability}
	case a.Kind == TextKind && b.Kind == TextKind && a.Text == b.Text:
		return Value{Kind: TextKind, Text: a.Text}
	case a.Kind != ListKind || b.Kind != ListKind:
		return Value{}
	}
	if len(a.Items) != len(b.Items) || !a.HasFixedLength() || !b.HasFixedLength() {
		items := slices.Concat(a.Items, b.Items)
		for i := range items {
			items[i].Optional = true
		}
		return listValue(items)
	}
	items := make([]Value, len(a.Items))
	for i := range items {
		items[i] = hull(a.Items[i], b.Items[i])
	}
	return listValue(items)
}

// hullOf returns a value that stands for any of these, of which there is at least one.
func hullOf(values []Value) Value {
	all := values[0]
	all.Optional = false
	for _, value := range values[1:] {
		all = hull(all, value)
	}
	return all
}
