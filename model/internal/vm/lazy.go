package vm

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// A list of like draws that is run over once can have each drawn when its turn comes. The results have the same
// distribution, and a frame holds only what the loop has made of them. That is loop fusion. It changes the order
// of the draws, so it is done in a program of its own, for the exact side of a game without decisions.

// lazyLists says how to compile a function for that program.
type lazyLists struct {
	// blank has the comprehensions whose items are never read, and so can all be 0.
	blank map[*syntax.Comprehension]bool
	// makers gives, for what a loop or a reduction runs over, the comprehension whose draws it makes.
	makers map[syntax.Expr]*syntax.Comprehension
	// inputs has the variables that a maker reads. If one holds something that can change, the program stops there.
	inputs map[*syntax.Comprehension][]*syntax.Ident
}

type lazyAnalysis struct {
	*orderAnalysis
	lazyLists
	// readers gives the loop, comprehension or reduction that runs over an expression, and counted has the arguments of len.
	readers map[syntax.Expr]syntax.Node
	counted map[syntax.Expr]bool
	// passed has the arguments that a helper runs over. Their reader is the call.
	passed      map[syntax.Expr]bool
	blocks      [][]syntax.Stmt
	helpersGain bool
}

func findReaders(order *orderAnalysis) *lazyAnalysis {
	a := &lazyAnalysis{orderAnalysis: order, readers: map[syntax.Expr]syntax.Node{}, counted: map[syntax.Expr]bool{}, blocks: [][]syntax.Stmt{order.definition.Body}}
	walkBody(a.definition, func(n syntax.Node) {
		switch n := n.(type) {
		case *syntax.ForStmt:
			a.readers[listIn(n.Vars, n.X)], a.blocks = n, append(a.blocks, n.Body)
		case *syntax.WhileStmt:
			a.blocks = append(a.blocks, n.Body)
		case *syntax.IfStmt:
			a.blocks = append(a.blocks, n.True, n.False)
		case *syntax.Comprehension:
			a.readers[listIn(firstClause(n).Vars, firstClause(n).X)] = n
		case *syntax.CallExpr:
			if name, args := plainBuiltinCall(n); len(args) == 1 && name == "len" {
				a.counted[unwrap(args[0])] = true
			} else if len(args) == 1 && slices.Contains(reductions, name) {
				a.readers[unwrap(args[0])] = n
			}
		}
	})
	return a
}

func (l *linker) findLazy(order *orderAnalysis) lazyLists {
	a := findReaders(order)
	a.blank, a.makers, a.inputs = map[*syntax.Comprehension]bool{}, map[syntax.Expr]*syntax.Comprehension{}, map[*syntax.Comprehension][]*syntax.Ident{}
	a.helpersGain, a.passed = l.helpersGain, map[syntax.Expr]bool{}
	walkBody(a.definition, func(n syntax.Node) {
		call, isCall := n.(*syntax.CallExpr)
		if !isCall || len(l.clones)+len(a.passed) >= mostClones {
			return
		}
		for place, read := range l.readsIn(call) {
			if arg := unwrap(call.Args[place]); read != nil {
				a.readers[arg], a.passed[arg] = call, true
			}
		}
	})
	for _, statement := range slices.Concat(a.blocks...) {
		a.markCounted(statement)
	}
	for source, reader := range a.readers {
		// A reduction of a comprehension makes no list as it is.
		list, isList := source.(*syntax.Comprehension)
		if loop, isLoop := reader.(*syntax.ForStmt); isList && isLoop {
			a.fuse(list, source, loop)
		} else if _, isReduction := reader.(*syntax.CallExpr); isList && (!isReduction || a.passed[source]) {
			a.fuse(list, source)
		}
	}
	for _, block := range a.blocks {
		for i := range block {
			a.fuseVariable(block[i], block[i+1:])
		}
	}
	return a.lazyLists
}

// listIn returns the list that a loop runs over: its source, or the x of "for i, item in enumerate(x)".
func listIn(target, source syntax.Expr) syntax.Expr {
	parts, _ := partsOf(target)
	if name, args := plainBuiltinCall(source); name == "enumerate" && len(args) == 1 && len(parts) == 2 {
		return unwrap(args[0])
	}
	return unwrap(source)
}

func firstClause(e *syntax.Comprehension) *syntax.ForClause { return e.Clauses[0].(*syntax.ForClause) }

// listAssigned takes apart "x = [...]", for a variable that nothing else assigns. It returns x's other names, but for those in len(x).
func (a *lazyAnalysis) listAssigned(statement syntax.Stmt) (list *syntax.Comprehension, reads []*syntax.Ident) {
	s, isAssignment := statement.(*syntax.AssignStmt)
	if !isAssignment || s.Op != syntax.EQ {
		return nil, nil
	}
	x, isName := s.LHS.(*syntax.Ident)
	list, isList := s.RHS.(*syntax.Comprehension)
	if !isName || !isList || list.Curly || !a.isOwn(bindingOf(x)) || a.uses[bindingOf(x)].assignments() > 1 {
		return nil, nil
	}
	return list, slices.DeleteFunc(a.uncounted(bindingOf(x)), func(name *syntax.Ident) bool { return name == x })
}

// uncounted returns a variable's names, but for those in len(x).
func (a *lazyAnalysis) uncounted(variable *resolve.Binding) []*syntax.Ident {
	return slices.DeleteFunc(slices.Clone(a.uses[variable].names), func(name *syntax.Ident) bool { return a.counted[name] })
}

// markCounted blanks a list that keeps some items of another, if only their number is used.
func (a *lazyAnalysis) markCounted(statement syntax.Stmt) {
	list, reads := a.listAssigned(statement)
	if list == nil {
		return
	}
	item, isName := list.Body.(*syntax.Ident)
	if isName && isScalar(item, firstClause(list).Vars) && !slices.ContainsFunc(reads, a.readsItems) {
		a.blank[list] = true
	}
}

func (a *lazyAnalysis) readsItems(list *syntax.Ident) bool {
	var target syntax.Expr
	assignments := 0
	switch reader := a.readers[list].(type) {
	case *syntax.ForStmt:
		target = reader.Vars
	case *syntax.Comprehension:
		target, assignments = firstClause(reader).Vars, 1
	}
	name, isName := target.(*syntax.Ident)
	if !isName || !a.isOwn(bindingOf(name)) {
		return true
	}
	u := a.uses[bindingOf(name)]
	return len(u.names) > u.starts+u.others+assignments
}

// fuseVariable fuses a list with its one reader, if that runs just once among the statements that follow.
func (a *lazyAnalysis) fuseVariable(statement syntax.Stmt, rest []syntax.Stmt) {
	list, reads := a.listAssigned(statement)
	if meanwhile := a.upToReader(reads, rest); meanwhile != nil {
		a.fuse(list, reads[0], meanwhile...)
	}
}

// upToReader returns the first statements, if the last of them runs over a list just once and nothing else reads it.
func (a *lazyAnalysis) upToReader(reads []*syntax.Ident, rest []syntax.Stmt) []syntax.Stmt {
	if len(reads) != 1 || a.readers[reads[0]] == nil {
		return nil
	}
	for i, next := range rest {
		var first syntax.Expr
		switch next := next.(type) {
		case *syntax.AssignStmt:
			first = next.RHS
		case *syntax.ExprStmt:
			first = next.X
		case *syntax.ReturnStmt:
			first = next.Result
		case *syntax.ForStmt:
			first = next.X
		case *syntax.IfStmt:
			first = next.Cond
		}
		if evaluatesOnce(first, reads[0]) {
			return rest[:i+1]
		}
		_, isAssignment := next.(*syntax.AssignStmt)
		_, isDocString := first.(*syntax.Literal)
		if _, isExpression := next.(*syntax.ExprStmt); !isAssignment && !(isExpression && isDocString) {
			break
		}
	}
	return nil
}

// evaluatesOnce reports whether a part of an expression is evaluated just once whenever the whole is.
func evaluatesOnce(whole, part syntax.Expr) bool {
	within := func(parts ...syntax.Expr) bool {
		return slices.ContainsFunc(parts, func(e syntax.Expr) bool { return evaluatesOnce(e, part) })
	}
	switch e := unwrap(whole).(type) {
	case *syntax.CallExpr:
		return within(e.Args...)
	case *syntax.TupleExpr:
		return within(e.List...)
	case *syntax.BinaryExpr:
		return within(e.X) || e.Op != syntax.AND && e.Op != syntax.OR && within(e.Y)
	case *syntax.CondExpr:
		return within(e.Cond)
	case *syntax.Comprehension:
		return within(firstClause(e).X)
	default:
		return e == part
	}
}
