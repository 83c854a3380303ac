package vm

import (
	"maps"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// reductions are the built-in functions that make one value of a list, whatever its order.
var reductions = []string{"sum", "len", "max", "min", "any", "all"}

var plainDraws = []string{"roll", "chance", "pick", "dice"}

// orderlessLists has the comprehensions, and the x.append of calls, that build a list whose
// order nothing can tell. The exact side keeps such a list's whole numbers sorted, so
// that ways which drew the same numbers in another order merge.
type orderlessLists map[syntax.Node]bool

// An orderAnalysis finds a function's orderless lists.
type orderAnalysis struct {
	definition *resolve.Function
	params     *resolve.Binding // the step's, or nil
	// mayDraw says that draws for the items can be made in any order. They cannot in
	// a game with decisions, which the simulator finds by the draws that it has made.
	mayDraw bool
	// variables are those that may be orderless, and blind the expressions whose order is not seen where they stand.
	variables map[*resolve.Binding]bool
	blind     orderlessLists
	uses      variableUses
}

// findOrderless takes every local variable to be orderless, and drops those whose order is seen until none is left to drop.
func findOrderless(definition *resolve.Function, params *resolve.Binding, mayDraw bool) *orderAnalysis {
	a := &orderAnalysis{definition: definition, params: params, mayDraw: mayDraw, variables: map[*resolve.Binding]bool{}, uses: findUses(definition)}
	for _, variable := range definition.Locals {
		if a.isOwn(variable) {
			a.variables[variable] = true
		}
	}
	for before := -1; before != len(a.variables); {
		before, a.blind = len(a.variables), orderlessLists{}
		walkBody(definition, a.markOperands)
		maps.DeleteFunc(a.variables, func(variable *resolve.Binding, _ bool) bool {
			return slices.ContainsFunc(a.uses[variable].names, func(name *syntax.Ident) bool { return !a.blind[name] })
		})
	}
	return a
}

func (a *orderAnalysis) isOrderless(e syntax.Expr) bool {
	name, isName := e.(*syntax.Ident)
	return isName && a.variables[bindingOf(name)]
}

// markOperands marks those whose order a node does not see. The node's own parent has been visited.
func (a *orderAnalysis) markOperands(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.AssignStmt:
		if n.Op == syntax.EQ && isNewList(n.RHS) && a.isOrderless(n.LHS) {
			a.blind[n.LHS], a.blind[n.RHS] = true, true
		}
	case *syntax.BinaryExpr:
		if n.Op == syntax.IN || n.Op == syntax.NOT_IN {
			a.blind[unwrap(n.Y)] = true
		}
	case *syntax.ForStmt:
		if source := unwrap(n.X); (a.isOrderless(source) || isNewList(source)) && a.commutes(n) {
			a.blind[source] = true
		}
	case *syntax.Comprehension:
		// Equal items can be told apart if they are lists.
		if a.blind[n] && isScalar(n.Body, firstClause(n).Vars) {
			a.markSource(n)
		}
	case *syntax.CallExpr:
		a.markArguments(n)
	}
}

func isNewList(e syntax.Expr) bool {
	comprehension, isComprehension := e.(*syntax.Comprehension)
	_, isList := e.(*syntax.ListExpr)
	return isList || isComprehension && !comprehension.Curly
}

func (a *orderAnalysis) markArguments(call *syntax.CallExpr) {
	if method, isMethod := call.Fn.(*syntax.DotExpr); isMethod {
		if method.Name.Name == "append" && a.isOrderless(method.X) {
			a.blind[method.X], a.blind[method] = true, true
		} else if method.Name.Name == "count" {
			a.blind[unwrap(method.X)] = true
		}
	}
	name, args := builtinName(call.Fn), argumentsOf(call)
	if !(name == "sorted" && args.are(1, "reverse") || slices.Contains(reductions, name) && args.are(1)) {
		return
	}
	list := unwrap(args.positional[0])
	a.blind[list] = true
	switch e := list.(type) {
	case *syntax.Comprehension:
		if name == "sum" || name == "len" || name == "any" || name == "all" {
			a.markSource(e)
		}
	case *syntax.CallExpr:
		if name == "len" && builtinName(e.Fn) == "set" && argumentsOf(e).are(1) {
			a.blind[unwrap(e.Args[0])] = true
		}
	}
}

// markSource marks what a comprehension runs over, if it treats each item by itself.
func (a *orderAnalysis) markSource(e *syntax.Comprehension) {
	first := firstClause(e)
	_, isName := first.Vars.(*syntax.Ident)
	if isName && !e.Curly && a.isPure(e.Body) && !slices.ContainsFunc(e.Clauses[1:], func(clause syntax.Node) bool { return !a.isPure(clause) }) {
		a.blind[unwrap(first.X)] = true
	}
}

// isPure reports whether an expression changes nothing and keeps nothing. It may draw where that is allowed.
func (a *orderAnalysis) isPure(e syntax.Node) bool {
	isPure := true
	syntax.Walk(e, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.ForClause, *syntax.LambdaExpr:
			isPure = false
		case *syntax.CallExpr:
			name := builtinName(n.Fn)
			_, isBuiltin := builtinNamed(name)
			isDraw := slices.Contains(plainDraws, name)
			isPure = isPure && (isBuiltin && name != "sorted" && argumentsOf(n).are(len(n.Args)) || isDraw && a.mayDraw)
		}
		return true
	})
	return isPure
}

// isScalar reports whether an expression gives no list or container of one, where item is a whole number.
func isScalar(e, item syntax.Expr) bool {
	switch e := unwrap(e).(type) {
	case *syntax.Literal:
		return true
	case *syntax.Ident:
		name, isName := item.(*syntax.Ident)
		return isName && bindingOf(name) == bindingOf(e)
	case *syntax.UnaryExpr:
		return isScalar(e.X, item)
	case *syntax.BinaryExpr:
		isComparison := slices.Contains([]syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE, syntax.IN, syntax.NOT_IN}, e.Op)
		return isComparison || isScalar(e.X, item) && isScalar(e.Y, item)
	case *syntax.CondExpr:
		return isScalar(e.True, item) && isScalar(e.False, item)
	case *syntax.CallExpr:
		return slices.Contains([]string{"roll", "chance", "int", "len", "sum"}, builtinName(e.Fn))
	}
	return false
}
