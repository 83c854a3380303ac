package ask

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/solvers"
)

// A run is what one evaluation of an ask shares with those of its terms.
type run struct {
	budget    *exact.Budget
	world     World
	limits    input.Limits
	constants []Value
	terms     map[string]interval.Number
	binomial  binomial
}

// An evaluator computes an ask, or the inside of a term for one outcome.
type evaluator struct {
	*run
	measures measures // nil outside a term
	items    int      // made or visited so far, over all lists
}

// measures gives the measures their values inside a term.
type measures interface {
	// read is told the comparison with a constant that the value is wanted for, if any.
	read(call solvers.Call, use *threshold) (Value, error)
}

// A scope is a chain of comprehension variables.
type scope struct {
	name  string
	value Value
	outer *scope
}

func (s *scope) lookup(name string) (Value, bool) {
	for ; s != nil; s = s.outer {
		if s.name == name {
			return s.value, true
		}
	}
	return Value{}, false
}

func (e *evaluator) eval(n *node, s *scope) (Value, error) {
	if survey, surveying := e.measures.(*surveyor); surveying && !survey.probing {
		return survey.follow(e, n, s)
	}
	return e.compute(n, s)
}

func (e *evaluator) compute(n *node, s *scope) (Value, error) {
	switch n.op {
	case opLiteral:
		return n.value, nil
	case opConstant:
		return e.constants[n.place], nil
	case opVariable:
		value, _ := s.lookup(n.name)
		return value, nil
	case opMeasure:
		return e.measure(n, s, nil)
	case opQuantity:
		return e.quantity(n, s)
	case opTerm:
		return e.term(n, s)
	case opConditional:
		return e.conditional(n, s)
	case opBinary:
		return e.binary(n, s)
	case opLoop:
		var items []Value
		err := e.loop(n.operands, s, True, &items)
		return listValue(items), err
	}
	operands, err := e.evalAll(n.operands, s)
	if err != nil {
		return Value{}, err
	}
	switch n.op {
	case opUnary:
		return unary(n.name, operands[0])
	case opIndex:
		return index(operands[0], operands[1])
	case opSlice:
		return slice(operands[0], n.operands[1:], operands[1:])
	case opBuiltin:
		value, err := builtins[n.name].apply(e, operands)
		if err != nil {
			err = fmt.Errorf("%s: %w", n.name, err)
		}
		return value, err
	}
	return listValue(operands), e.grow(len(operands), operands...)
}

// evalAll leaves an unknown value for a nil node.
func (e *evaluator) evalAll(nodes []*node, s *scope) (values []Value, err error) {
	values = make([]Value, len(nodes))
	for i, n := range nodes {
		if n == nil {
			continue
		}
		if values[i], err = e.eval(n, s); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (e *evaluator) condition(n *node, s *scope) (Truth, error) {
	value, err := e.eval(n, s)
	if err != nil {
		return False, err
	}
	return value.asTruth()
}

func (e *evaluator) conditional(n *node, s *scope) (Value, error) {
	switch truth, err := e.condition(n.operands[0], s); {
	case err != nil:
		return Value{}, err
	case truth == True:
		return e.eval(n.operands[1], s)
	case truth == False:
		return e.eval(n.operands[2], s)
	}
	branches, err := e.evalAll(n.operands[1:], s)
	if err != nil {
		return Value{}, err
	}
	return hullOf(branches), nil
}

// call evaluates the arguments of a measure or quantity, and reports whether
// all of them are definite.
func (e *evaluator) call(n *node, s *scope) (call solvers.Call, definite bool, err error) {
	arguments, err := e.evalAll(n.operands, s)
	call.Name = n.name
	for i, argument := range arguments {
		value, ok := argument.definite()
		switch {
		case !ok:
			return call, false, nil
		case i < n.positional():
			call.Args = append(call.Args, value)
		default:
			call.Keywords = append(call.Keywords, solvers.Keyword{Name: n.names[i-n.positional()], Value: value})
		}
	}
	return call, true, err
}

func (e *evaluator) measure(n *node, s *scope, use *threshold) (Value, error) {
	call, definite, err := e.call(n, s)
	if err != nil {
		return Value{}, err
	}
	if !definite || e.measures == nil {
		return Value{}, fmt.Errorf("%s: a measure's arguments must not depend on a measure, a P or an E", n.source)
	}
	return e.measures.read(call, use)
}

func (e *evaluator) quantity(n *node, s *scope) (Value, error) {
	call, definite, err := e.call(n, s)
	if err != nil || !definite {
		return Value{}, err
	}
	if e.world == nil {
		return Value{}, errNotAMeasure
	}
	value, err := e.world.Quantity(call)
	if err != nil {
		return Value{}, err
	}
	return fromSolver(value), nil
}

// listsPerLimit is how many lists of the longest kind one evaluation may work through.
const listsPerLimit = 4

// grow accounts for items made or visited. Nested lists count in full, since
// comparing or printing them visits every part, however much they share.
func (e *evaluator) grow(count int, items ...Value) error {
	e.items += count
	if count > e.limits.List || e.items > listsPerLimit*e.limits.List {
		return e.limits.TooLong()
	}
	for _, item := range items {
		// A big number weighs as much as the items that would fill its room.
		if err := e.grow(len(item.Items)+item.Number.Bits()/1024, item.Items...); err != nil {
			return err
		}
	}
	if before := e.items - count; before/256 != e.items/256 {
		const itemBytes = 128
		return cmp.Or(e.budget.Foresee(0, itemBytes*float64(e.items)), e.budget.Charge(stepWork*int64(count)))
	}
	return e.budget.Charge(stepWork * int64(count))
}

// loop runs a comprehension's clauses, the last of which is its item.
func (e *evaluator) loop(clauses []*node, s *scope, present Truth, items *[]Value) error {
	clause := clauses[0]
	if len(clauses) == 1 {
		item, err := e.eval(clause, s)
		if err != nil {
			return err
		}
		item.Optional = present != True
		*items = append(*items, item)
		if len(*items) > e.limits.List {
			return e.limits.TooLong()
		}
		return e.grow(0, item)
	}
	if clause.op == opIf {
		truth, err := e.condition(clause.operands[0], s)
		if err != nil || truth == False {
			return err
		}
		return e.loop(clauses[1:], s, min(present, truth), items)
	}
	list, err := e.eval(clause.operands[0], s)
	if err != nil {
		return err
	}
	if list.Kind != ListKind {
		return fmt.Errorf("for needs a list to run over, not %v", list.Kind)
	}
	for _, item := range list.Items {
		inner, err := bind(clause.names, item, s)
		if err = errors.Join(err, e.grow(1)); err == nil {
			err = e.loop(clauses[1:], inner, min(present, item.presence()), items)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func bind(names []string, item Value, s *scope) (*scope, error) {
	item.Optional = false
	if len(names) == 1 {
		return &scope{names[0], item, s}, nil
	}
	if len(item.Items) != len(names) || !item.HasFixedLength() {
		return nil, fmt.Errorf("for with %d names needs lists of %d items", len(names), len(names))
	}
	for i, name := range names {
		s = &scope{name, item.Items[i], s}
	}
	return s, nil
}
