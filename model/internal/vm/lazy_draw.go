package vm

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/bothways-go/bothways/model/internal/sandbox"
)

// This file decides whether a list's draws can wait for its reader.

// fuse has the reader of source make a list's draws, if they are alike and those statements do not change them.
func (a *lazyAnalysis) fuse(list *syntax.Comprehension, source syntax.Expr, meanwhile ...syntax.Stmt) {
	if list.Curly || len(list.Clauses) > 1 || !a.onlyDraws(list.Body) || a.isBetterSorted(list, a.readers[source]) {
		return
	}
	if a.passed[source] && !a.isPortable(list.Body) {
		return
	}
	inputs, items, changes := inputsOf(list.Body), namesIn(firstClause(list).Vars), findUses(&resolve.Function{Body: meanwhile})
	for _, input := range inputs {
		variable := bindingOf(input)
		isItem := slices.ContainsFunc(items, func(item *syntax.Ident) bool { return bindingOf(item) == variable })
		if isItem || changes[variable].assignments() > 0 || a.uses[variable].isMutable {
			return
		}
	}
	a.blank[list], a.makers[source], a.inputs[list] = true, list, inputs
}

// onlyDraws reports whether an expression may draw, and has no other effect if its inputs cannot change. Globals are
// frozen, so that leaves gain. A reader that stops early would lose gains, but not a fault, which the first item can meet too.
func (a *lazyAnalysis) onlyDraws(e syntax.Expr) bool {
	var draws, mayGain bool
	sandbox.Walk(e, func(n syntax.Node) {
		switch n := n.(type) {
		case *syntax.LambdaExpr:
			mayGain = true
		case *syntax.CallExpr:
			name := builtinName(n.Fn)
			_, isMethod := n.Fn.(*syntax.DotExpr)
			_, plainArguments := plainBuiltinCall(n)
			mayHaveKey := name == "sorted" && len(plainArguments) != 1 || (name == "max" || name == "min") && plainArguments == nil
			callsHelper := name == "" && !isMethod || mayHaveKey
			draws = draws || callsHelper || name == "deal" || slices.Contains(plainDraws, name)
			mayGain = mayGain || name == "gain" || callsHelper && a.helpersGain
		}
	})
	return draws && !mayGain
}

// inputsOf returns the names in an expression of variables that are neither global nor its own.
func inputsOf(e syntax.Expr) (inputs []*syntax.Ident) {
	own := map[*resolve.Binding]bool{}
	sandbox.Walk(e, func(n syntax.Node) {
		if clause, isClause := n.(*syntax.ForClause); isClause {
			for _, name := range namesIn(clause.Vars) {
				own[bindingOf(name)] = own[bindingOf(name)] || bindingOf(name).First == name
			}
		}
	})
	return slices.DeleteFunc(namesIn(e), func(name *syntax.Ident) bool { return own[bindingOf(name)] || !isVariable(name) })
}

// isVariable reports whether a name is that of a function's variable, and not global.
func isVariable(name *syntax.Ident) bool {
	return resolve.Local <= bindingOf(name).Scope && bindingOf(name).Scope <= resolve.Free
}

// helpersGain reports whether a function that the step calls may gain.
func helpersGain(file *syntax.File) bool {
	return slices.ContainsFunc(file.Stmts, func(statement syntax.Stmt) bool {
		definition, isDefinition := statement.(*syntax.DefStmt)
		isStep := isDefinition && definition.Name.Name == "step"
		return slices.ContainsFunc(namesIn(statement), func(name *syntax.Ident) bool {
			return name.Name == "step" && bindingOf(name).Scope == resolve.Global && !(isStep && name == definition.Name) || !isStep && builtinName(name) == "gain"
		})
	})
}

// isFixed reports whether nothing in a value can change.
func (m *memory) isFixed(v value, depth int) bool {
	if v.isScalar() || v.isFrozen() || v.is(kindRange) {
		return true
	}
	checkDepth(depth)
	m.spend(v.length())
	return v.is(kindTuple) && !slices.ContainsFunc(m.words(v), func(item value) bool { return !m.isFixed(item, depth+1) })
}

// isBetterSorted reports whether a reader keeps so much of some rolls that it is quicker to draw their ascending tuples at once.
func (a *lazyAnalysis) isBetterSorted(list *syntax.Comprehension, reader syntax.Node) bool {
	if _, _, are := plainRolls(list); !are || !a.blind[list] {
		return false
	}
	var keeps, draws bool
	visit := func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.CallExpr:
			_, isMethod := n.Fn.(*syntax.DotExpr)
			keeps, draws = keeps || isMethod, draws || slices.Contains(plainDraws, builtinName(n.Fn))
		case *syntax.AssignStmt:
			_, isIndex := n.LHS.(*syntax.IndexExpr)
			keeps = keeps || isIndex
		}
		return n != list
	}
	syntax.Walk(reader, visit)
	if e, isComprehension := reader.(*syntax.Comprehension); isComprehension {
		_, isReduced := a.readers[e].(*syntax.CallExpr)
		keeps = !isReduced && !a.counted[e] && !a.blank[e]
	}
	return keeps && !draws
}
