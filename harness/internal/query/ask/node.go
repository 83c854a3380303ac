package ask

import (
	"slices"
	"strings"

	"github.com/bothways-go/bothways/internal/lists"
)

// An op is what a node does with its operands.
type op int

const (
	opLiteral     op = iota
	opConstant       // one of [Names.Constants]
	opVariable       // bound by a comprehension
	opMeasure        // with its arguments as operands
	opQuantity       // likewise
	opBuiltin        // likewise
	opTerm           // P, E, var or sd: the argument, then the condition if there is one
	opUnary          // named by its operator
	opBinary         // likewise
	opConditional    // condition, then, else
	opList           // the items
	opIndex          // list, index
	opSlice          // list, first, end; either bound may be nil
	opLoop           // a comprehension: clauses, and last the item
	opFor            // a clause: what the names run over
	opIf             // a clause: the condition
)

// A node is one checked part of an ask.
type node struct {
	op       op
	name     string
	value    Value // of a literal
	place    int   // of a constant
	operands []*node
	// names are the variables of a for clause, or the keywords of a call's last operands.
	names []string
	// source is the text of a call, for messages.
	source string
	// isUnreduced marks a product that only a sum will see, which reduces the total once.
	isUnreduced bool
}

// positional returns how many of a call's operands have no keyword.
func (n *node) positional() int { return len(n.operands) - len(n.names) }

// writeKey writes a form of n that is the same however n was spaced, and notes
// the variables that it mentions.
func (n *node) writeKey(key *strings.Builder, constants []Value, variables *[]string) {
	if n == nil {
		key.WriteString("_")
		return
	}
	if n.op == opVariable {
		*variables = lists.AppendNew(*variables, n.name)
	}
	kind, value := n.op, n.value
	if n.op == opConstant {
		kind, value = opLiteral, constants[n.place]
	}
	key.WriteByte('A' + byte(kind))
	key.WriteString(n.name)
	for _, name := range n.names {
		key.WriteString(" " + name)
	}
	if definite, ok := value.definite(); ok {
		key.WriteString(definite.String())
	}
	key.WriteString("(")
	for _, operand := range n.operands {
		operand.writeKey(key, constants, variables)
	}
	key.WriteString(")")
}

// contains reports whether n or any part of it has the given op.
func (n *node) contains(wanted op) bool {
	return n != nil && (n.op == wanted || slices.ContainsFunc(n.operands, func(part *node) bool { return part.contains(wanted) }))
}

// isCondition reports whether n is a comparison, or some logic of comparisons.
func (n *node) isCondition() bool {
	if n.op == opBinary && (n.name == "and" || n.name == "or") {
		return n.operands[0].isCondition() && n.operands[1].isCondition()
	}
	return (n.op == opUnary || n.op == opBinary) && slices.Contains([]string{"not", "==", "!=", "<", "<=", ">", ">=", "in", "not in"}, n.name)
}

// hasLikelyPower reports whether n has a ^ with a plain number after it.
func (n *node) hasLikelyPower() bool {
	if n == nil {
		return false
	}
	if n.op == opBinary && n.name == "^" && !n.operands[1].contains(opMeasure) && !n.operands[1].contains(opQuantity) {
		return true
	}
	return slices.ContainsFunc(n.operands, (*node).hasLikelyPower)
}
