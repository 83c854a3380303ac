package vm

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// This file finds the for loops whose turns can be taken in any order.

// A use is all that a function does with one of its variables.
type use struct {
	names []*syntax.Ident
	// loops has the for statements that assign it anew in each turn, before they read it.
	loops []*syntax.ForStmt
	// Of the names, starts are given a literal whole number, and additions are targets of += or -=. Others are any other target.
	starts, additions, others int
	// isMutable says that it is plainly given a list, a dict or a set.
	isMutable bool
}

func (u use) assignments() int { return u.starts + u.additions + u.others }

type variableUses map[*resolve.Binding]use

func findUses(definition *resolve.Function) variableUses {
	uses := variableUses{}
	update := func(e syntax.Expr, change func(*use)) {
		if name, isName := unwrap(e).(*syntax.Ident); isName {
			u := uses[bindingOf(name)]
			change(&u)
			uses[bindingOf(name)] = u
		}
	}
	var assign func(target, value syntax.Expr)
	assign = func(target, value syntax.Expr) {
		values, _ := partsOf(value)
		targets, _ := partsOf(target)
		for i, part := range targets {
			if len(values) == len(targets) {
				assign(part, values[i])
			} else {
				assign(part, nil)
			}
		}
		if isWholeLiteral(value) {
			update(target, func(u *use) { u.starts++ })
		} else {
			update(target, func(u *use) { u.others, u.isMutable = u.others+1, u.isMutable || isContainer(value) })
		}
	}
	walkBody(definition, func(n syntax.Node) {
		switch n := n.(type) {
		case *syntax.Ident:
			update(n, func(u *use) { u.names = append(u.names, n) })
		case *syntax.DefStmt:
			assign(n.Name, nil)
		case *syntax.AssignStmt:
			switch n.Op {
			case syntax.EQ:
				assign(n.LHS, n.RHS)
			case syntax.PLUS_EQ, syntax.MINUS_EQ:
				update(n.LHS, func(u *use) { u.additions++ })
			default:
				assign(n.LHS, nil)
			}
		case *syntax.ForStmt:
			assign(n.Vars, nil)
			for _, target := range freshTargets(n) {
				update(target, func(u *use) { u.loops = append(u.loops, n) })
			}
		}
	})
	return uses
}

func isContainer(e syntax.Expr) bool {
	switch e := unwrap(e).(type) {
	case *syntax.ListExpr, *syntax.DictExpr, *syntax.Comprehension:
		return true
	case *syntax.CallExpr:
		return slices.Contains([]string{"list", "sorted", "dict", "set"}, builtinName(e.Fn))
	}
	return false
}

func isWholeLiteral(e syntax.Expr) bool {
	literal, isLiteral := unwrap(e).(*syntax.Literal)
	return isLiteral && literal.Token == syntax.INT
}

// freshTargets returns a loop's own target, and those that its body assigns before it names them otherwise.
func freshTargets(loop *syntax.ForStmt) []syntax.Expr {
	targets, named := []syntax.Expr{loop.Vars}, map[*resolve.Binding]bool{}
	note := func(n syntax.Node) {
		for _, name := range namesIn(n) {
			named[bindingOf(name)] = true
		}
	}
	note(loop.Vars)
	for _, statement := range loop.Body {
		if s, is := statement.(*syntax.AssignStmt); is && s.Op == syntax.EQ {
			note(s.RHS)
			if name, isName := s.LHS.(*syntax.Ident); isName && !named[bindingOf(name)] {
				targets = append(targets, name)
			}
		}
		note(statement)
	}
	return targets
}

func namesIn(n syntax.Node) (names []*syntax.Ident) {
	syntax.Walk(n, func(n syntax.Node) bool {
		if name, isName := n.(*syntax.Ident); isName {
			names = append(names, name)
		}
		return true
	})
	return names
}

// turnNames returns the names in a loop's target and its body.
func turnNames(loop *syntax.ForStmt) []*syntax.Ident {
	names := namesIn(loop.Vars)
	for _, statement := range loop.Body {
		names = append(names, namesIn(statement)...)
	}
	return names
}

// mostNames bounds a loop's names and a variable's, as the check is quadratic in them.
const mostNames = 300

// A turnCheck decides whether one loop's turns commute.
type turnCheck struct {
	*orderAnalysis
	loop *syntax.ForStmt
	// inside has the names within the loop, and totals those that it only adds to.
	inside []*syntax.Ident
	totals map[*syntax.Ident]bool
	// hasCounts says that it adds to items of a list or a dict.
	hasCounts bool
}

// commutes reports whether a loop only assigns variables that end with its turn, and adds to totals that it does not read.
func (a *orderAnalysis) commutes(loop *syntax.ForStmt) bool {
	c := &turnCheck{orderAnalysis: a, loop: loop, inside: turnNames(loop), totals: map[*syntax.Ident]bool{}}
	if len(c.inside) > mostNames || !c.isPrivate(loop.Vars) || !c.allows(loop.Body) {
		return false
	}
	added := map[*resolve.Binding]bool{}
	for name := range c.totals {
		added[bindingOf(name)] = true
	}
	return !slices.ContainsFunc(c.inside, func(name *syntax.Ident) bool {
		variable := bindingOf(name)
		// Any other variable but the parameters could hold the same list as the counts.
		mayAlias := c.hasCounts && isVariable(name) && !c.isPrivate(name) && !c.isNumber(name) && variable != c.params
		return !c.totals[name] && (added[variable] || mayAlias)
	})
}

func (c *turnCheck) allows(statements []syntax.Stmt) bool {
	return !slices.ContainsFunc(statements, func(statement syntax.Stmt) bool { return !c.allowsOne(statement) })
}

func (c *turnCheck) allowsOne(statement syntax.Stmt) bool {
	switch s := statement.(type) {
	case *syntax.BranchStmt:
		return s.Token != syntax.BREAK
	case *syntax.IfStmt:
		return c.isPure(s.Cond) && c.allows(s.True) && c.allows(s.False)
	case *syntax.WhileStmt:
		return c.isPure(s.Cond) && c.allows(s.Body)
	case *syntax.ForStmt:
		return c.isPrivate(s.Vars) && c.isPure(s.X) && c.allows(s.Body)
	case *syntax.AssignStmt:
		return c.isPure(s.RHS) && c.allowsAssignment(s)
	case *syntax.ExprStmt:
		call, isCall := s.X.(*syntax.CallExpr)
		return isCall && !slices.ContainsFunc(call.Args, func(arg syntax.Expr) bool { return !c.isPure(arg) }) && c.allowsCall(call)
	}
	return false
}

func (c *turnCheck) allowsAssignment(s *syntax.AssignStmt) bool {
	isAddition := s.Op == syntax.PLUS_EQ || s.Op == syntax.MINUS_EQ
	switch target := s.LHS.(type) {
	case *syntax.Ident:
		if c.isPrivate(target) {
			// += could extend a list that others hold.
			return s.Op == syntax.EQ || s.Op == syntax.MINUS_EQ || s.Op == syntax.PLUS_EQ && isScalar(s.RHS, nil)
		}
		c.totals[target] = true
		return isAddition && c.isNumber(target)
	case *syntax.IndexExpr:
		counts, isName := target.X.(*syntax.Ident)
		c.totals[counts], c.hasCounts = true, true
		return isName && isAddition && isWholeLiteral(s.RHS) && c.isPure(target.Y) && !c.isPrivate(counts)
	}
	return false
}

func (c *turnCheck) allowsCall(call *syntax.CallExpr) bool {
	method, isMethod := call.Fn.(*syntax.DotExpr)
	if !isMethod {
		return builtinName(call.Fn) == "gain"
	}
	if method.Name.Name != "append" || !c.isOrderless(method.X) || len(call.Args) != 1 {
		return false
	}
	c.totals[method.X.(*syntax.Ident)] = true
	// The loop's own variable is a whole number, unless the body assigns it something else.
	return isScalar(call.Args[0], nil) || isScalar(call.Args[0], c.loop.Vars) && c.staysScalar(c.loop.Vars)
}

func (c *turnCheck) staysScalar(item syntax.Expr) bool {
	stays := true
	syntax.Walk(c.loop, func(n syntax.Node) bool {
		if s, is := n.(*syntax.AssignStmt); is && isScalar(s.LHS, item) {
			stays = stays && isScalar(s.RHS, item)
		}
		return true
	})
	return stays
}

// isPrivate reports whether a target is a variable that takes nothing from one turn to the next, or out of the loop.
func (c *turnCheck) isPrivate(target syntax.Expr) bool {
	name, isName := target.(*syntax.Ident)
	if !isName || !c.isOwn(bindingOf(name)) {
		return false
	}
	u := c.uses[bindingOf(name)]
	if len(u.names) == u.starts+u.others {
		return true // it is never read
	}
	if len(u.names) > mostNames {
		return false
	}
	// Each of its names must lie in just one loop that assigns it anew, and here that must be this loop or one within.
	covers := map[*syntax.Ident]int{}
	for _, loop := range u.loops {
		names := turnNames(loop)
		if loop != c.loop && slices.Contains(names, name) && !slices.Contains(c.inside, names[0]) {
			return false
		}
		for _, covered := range names {
			covers[covered]++
		}
	}
	return !slices.ContainsFunc(u.names, func(name *syntax.Ident) bool { return covers[name] != 1 })
}

// isNumber reports whether a variable starts as a number and is only added to, so that it stays one.
func (a *orderAnalysis) isNumber(name *syntax.Ident) bool {
	return a.isOwn(bindingOf(name)) && a.uses[bindingOf(name)].others == 0
}

// isOwn reports whether a variable is neither a parameter nor seen by an inner function, whose lists have other holders.
func (a *orderAnalysis) isOwn(variable *resolve.Binding) bool {
	return variable.Scope == resolve.Local && slices.Index(a.definition.Locals, variable) >= len(a.definition.Params)
}
