package vm

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// reductions are the built-in functions that make one value of a list, whatever its order.
var reductions = []string{"sum", "len", "max", "min", "any", "all"}

// orderlessLists has the comprehensions, and the x.append of calls, that build a list whose
// order nothing can tell. The exact side keeps such a list's whole numbers sorted, so
// that ways which drew the same numbers in another order merge.
type orderlessLists map[syntax.Node]bool

// findOrderless finds the lists that are only sorted, reduced or searched: at once, or through a variable.
func findOrderless(definition *resolve.Function) orderlessLists {
	blind := map[syntax.Node]bool{} // expressions whose order is not seen where they stand
	builders := map[*resolve.Binding][]syntax.Node{}
	builds := func(target syntax.Expr, builder syntax.Node) {
		if name, isName := target.(*syntax.Ident); isName {
			blind[name], builders[bindingOf(name)] = true, append(builders[bindingOf(name)], builder)
		}
	}
	var names []*syntax.Ident
	walkBody(definition, func(n syntax.Node) {
		switch n := n.(type) {
		case *syntax.Ident:
			names = append(names, n)
		case *syntax.AssignStmt:
			if n.Op == syntax.EQ && isNewList(n.RHS) {
				builds(n.LHS, n.RHS)
			}
		case *syntax.BinaryExpr:
			if n.Op == syntax.IN || n.Op == syntax.NOT_IN {
				blind[unwrap(n.Y)] = true
			}
		case *syntax.CallExpr:
			if method, isMethod := n.Fn.(*syntax.DotExpr); isMethod && method.Name.Name == "append" {
				builds(method.X, method)
			} else if isMethod && method.Name.Name == "count" {
				blind[unwrap(method.X)] = true
			}
			for _, e := range blindArguments(n) {
				blind[e] = true
			}
		}
	})
	for _, name := range names {
		if !blind[name] {
			delete(builders, bindingOf(name))
		}
	}
	for variable, nodes := range builders {
		// A parameter's list, or one that an inner function sees, has other holders.
		if variable.Scope == resolve.Local && slices.Index(definition.Locals, variable) >= len(definition.Params) {
			for _, builder := range nodes {
				blind[builder] = true
			}
		}
	}
	return blind
}

func isNewList(e syntax.Expr) bool {
	comprehension, isComprehension := e.(*syntax.Comprehension)
	_, isList := e.(*syntax.ListExpr)
	return isList || isComprehension && !comprehension.Curly
}

// blindArguments returns the lists whose order makes no difference to a call.
func blindArguments(call *syntax.CallExpr) []syntax.Expr {
	name, a := builtinName(call.Fn), argumentsOf(call)
	if !(name == "sorted" && a.are(1, "reverse") || slices.Contains(reductions, name) && a.are(1)) {
		return nil
	}
	lists := []syntax.Expr{unwrap(a.positional[0])}
	// The others return an item or items, and equal ones can be told apart if they are lists.
	counts := name == "sum" || name == "len" || name == "any" || name == "all"
	if e, is := lists[0].(*syntax.Comprehension); is && counts && !hasEffects(e) {
		lists = append(lists, unwrap(e.Clauses[0].(*syntax.ForClause).X))
	}
	if inner, is := lists[0].(*syntax.CallExpr); is && name == "len" && builtinName(inner.Fn) == "set" && argumentsOf(inner).are(1) {
		lists = append(lists, unwrap(inner.Args[0]))
	}
	return lists
}

// hasEffects reports whether a comprehension may draw, change something, or keep something from one item to the next.
func hasEffects(e *syntax.Comprehension) (found bool) {
	parts := append([]syntax.Node{e.Body}, e.Clauses[1:]...)
	if _, isName := e.Clauses[0].(*syntax.ForClause).Vars.(*syntax.Ident); !isName {
		return true
	}
	for _, part := range parts {
		syntax.Walk(part, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.ForClause:
				found = true
			case *syntax.CallExpr:
				_, isBuiltin := builtinNamed(builtinName(n.Fn))
				found = found || !isBuiltin || !argumentsOf(n).are(len(n.Args)) || builtinName(n.Fn) == "sorted"
			}
			return true
		})
	}
	return found
}
