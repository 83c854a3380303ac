package ask

import (
	"slices"

	"github.com/bothways-go/bothways/internal/lists"
)

// distribute uses the linearity of expectation on a term whose argument adds up several endless
// measures, as only one at a time can have a tail: E(a - 2*b) is E(a) - E(2*b). It returns nil for any other.
func (e *evaluator) distribute(term *node) *node {
	if term.name != "E" || !e.splits(term.operands[0]) {
		return nil
	}
	outer := *term.operands[0]
	outer.operands, outer.isUnreduced = slices.Clone(outer.operands), false
	for i, operand := range outer.operands {
		if operand.contains(opMeasure) {
			part := *term
			part.operands = append([]*node{operand}, term.operands[1:]...)
			outer.operands[i] = &part
		}
	}
	return &outer
}

// splits reports whether a node is linear in its operands that have measures, and has several endless ones.
func (e *evaluator) splits(n *node) bool {
	switch {
	case n.op == opUnary && n.name != "not":
	case n.op != opBinary:
		return false
	case n.name == "+", n.name == "-":
	case n.name == "*" && !n.operands[0].contains(opMeasure):
	case (n.name == "*" || n.name == "/") && !n.operands[1].contains(opMeasure):
	default:
		return false
	}
	names := n.appendMeasures(nil)
	return len(names) > 1 && len(slices.DeleteFunc(names, func(name string) bool { return !e.world.IsEndless(name) })) > 1
}

// appendMeasures appends the names of n's own measures that are not listed yet. Those in a term are that term's.
func (n *node) appendMeasures(names []string) []string {
	if n == nil || n.op == opTerm {
		return names
	}
	if n.op == opMeasure {
		names = lists.AppendNew(names, n.name)
	}
	for _, operand := range n.operands {
		names = operand.appendMeasures(names)
	}
	return names
}
