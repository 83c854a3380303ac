package ask

import (
	"slices"
	"sort"

	"github.com/bothways-go/bothways/internal/interval"
)

// A shape is how a value depends on the endless measure, once that is large and
// the other measures are fixed. It is the degree of a polynomial, up to irregular.
type shape int

const (
	flat shape = iota
	linear
	quadratic
	irregular
)

// follow evaluates a node during a survey, and notes its shape.
func (s *surveyor) follow(e *evaluator, n *node, vars *scope) (Value, error) {
	first := len(s.shapes)
	value, err := e.compute(n, vars)
	if err != nil {
		return value, err
	}
	own := s.shapeOf(n, s.shapes[first:])
	if own == irregular {
		own = s.eventualShape(e, n, vars, slices.Max(s.shapes[first:]))
	}
	s.shapes = append(s.shapes[:first], own)
	return value, nil
}

// shapeOf returns a node's shape, from those of the operands that were evaluated.
func (s *surveyor) shapeOf(n *node, operands []shape) shape {
	if len(operands) == 0 {
		return flat
	}
	worst := slices.Max(operands)
	switch {
	case worst == flat, worst == irregular, n.op == opMeasure, n.op == opList, n.op == opConditional,
		n.op == opUnary, n.op == opBinary && (n.name == "+" || n.name == "-"),
		n.op == opBuiltin && n.name == "sum":
		return worst
	case n.op == opBinary && n.name == "*":
		return min(operands[0]+operands[1], irregular)
	case n.op == opBuiltin && n.name == "pow" && operands[1] == flat && isTwo(n.operands[1]):
		return min(2*worst, irregular)
	case (n.op == opBinary && n.name == "/" || n.op == opIndex) && operands[1] == flat,
		n.op == opLoop && !slices.ContainsFunc(n.operands, s.bindsEndless):
		return worst
	}
	return irregular
}

func isTwo(n *node) bool {
	return n.op == opLiteral && isFraction(n.value) && n.value.Number.Meets(interval.Int(2))
}

// bindsEndless reports whether a clause may pass the endless measure to a
// variable, through which its shape is not followed.
func (s *surveyor) bindsEndless(clause *node) bool {
	var mentions func(*node) bool
	mentions = func(n *node) bool {
		return n != nil && (n.op == opMeasure && n.name == s.endless[0].Call.Name || slices.ContainsFunc(n.operands, mentions))
	}
	return clause.op == opFor && mentions(clause)
}

// eventualShape is for a node that is no polynomial, but may be one whenever the endless measure is
// large enough: 2*steps > 9 and min(steps, 10) level off, and max(steps, 3) comes to one of its operands.
func (s *surveyor) eventualShape(e *evaluator, n *node, vars *scope, worstOperand shape) shape {
	if n.op != opBinary && n.op != opBuiltin || len(s.endless) != 1 {
		return irregular
	}
	isLevel := func() bool {
		value, err := e.compute(n, vars)
		_, definite := value.definite()
		return err == nil && definite
	}
	hasWinner := func() bool {
		operands, err := e.evalAll(n.operands, vars)
		return err == nil && isOneOperand(n.name, operands)
	}
	for i, holds := range []func() bool{isLevel, hasWinner} {
		if from, found := s.leastFloor(e, holds); found {
			s.endless[0].Cap = max(s.endless[0].Cap, from)
			return []shape{flat, worstOperand}[i]
		}
	}
	return irregular
}

// isOneOperand reports whether a function comes to the same operand, or its negative, for all of their values.
func isOneOperand(function string, operands []Value) bool {
	numbers, err := asNumbers(operands)
	switch {
	case err != nil:
		return false
	case function == "abs":
		numbers = append(numbers, interval.Int(0))
	case function != "max" && function != "min":
		return false
	}
	return len(numbers) == 2 && (numbers[0].AtMost(numbers[1]) || numbers[1].AtMost(numbers[0]))
}

// leastFloor finds the least value of the endless measure from which up something holds.
func (s *surveyor) leastFloor(e *evaluator, holds func() bool) (floor int64, found bool) {
	const farthest = 1 << 30
	s.probing = true
	defer func(items int) { s.probing, e.items = false, items }(e.items)
	holdsFrom := func(floor int) bool {
		s.floor, e.items = int64(floor), 0
		return holds()
	}
	if !holdsFrom(farthest) {
		return 0, false
	}
	return int64(sort.Search(farthest, holdsFrom)), true
}

// settleEndless decides what the whole term needs of the endless measures.
func (s *surveyor) settleEndless(t *Term) {
	if len(s.endless) == 1 && t.HasCondition() && slices.Max(s.shapes) == irregular {
		// What is never counted from some value up may have any shape.
		e := &evaluator{run: t.run, measures: s}
		from, found := s.leastFloor(e, func() bool {
			counted, err := e.condition(t.node.operands[1], t.scope)
			return err == nil && counted == False
		})
		if found {
			s.endless[0].Cap = max(s.endless[0].Cap, from)
			return
		}
	}
	for _, use := range s.endless {
		switch worst := slices.Max(s.shapes); {
		case worst == irregular, worst == quadratic && t.IsVariance(), len(s.endless) > 1, t.HasCondition() && s.shapes[0] != flat:
			use.Cap = use.Measure.High
		case worst != flat:
			use.Degree = int(worst)
		}
	}
}
