package vm

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A list's reader can be in a helper, as in longest_run(flips). The call then goes to a clone of
// the helper that has the draw in it (Cooper, Hall and Kennedy, "Procedure cloning", 1992).

// mostClones keeps the code in proportion to the file.
const mostClones = 64

// A clone has what a helper takes over from one call.
type clone struct {
	makers map[syntax.Expr]*syntax.Comprehension
	params *resolve.Binding // the caller's
}

// helperOf returns the global function that a call gives just its parameters to, by place; or nil.
func (l *linker) helperOf(call *syntax.CallExpr) *resolve.Function {
	name, isName := call.Fn.(*syntax.Ident)
	if !isName || bindingOf(name).Scope != resolve.Global {
		return nil
	}
	f, isFunction := l.rules.Globals[name.Name].(*starlark.Function)
	if !isFunction || l.definition(f) == l.step {
		return nil
	}
	if count := len(call.Args); !argumentsOf(call).are(count) || !signature(l.definition(f)).takesJust(count) {
		return nil
	}
	return l.definition(f)
}

// readsIn returns, for each argument of a call, the one place where its helper runs over it, or nil.
func (l *linker) readsIn(call *syntax.CallExpr) []*syntax.Ident {
	helper := l.helperOf(call)
	if _, isKnown := l.reads[helper]; isKnown || helper == nil {
		return l.reads[helper]
	}
	a, reads := findReaders(&orderAnalysis{definition: helper, uses: findUses(helper)}), make([]*syntax.Ident, len(call.Args))
	for place, parameter := range helper.Locals[:len(reads)] {
		if names := a.uncounted(parameter); parameter.Scope == resolve.Local && a.upToReader(names, helper.Body) != nil {
			reads[place] = names[0]
		}
	}
	l.reads[helper] = reads
	return reads
}

// isPortable reports whether a draw can be compiled in another function: it has no variable but the parameters.
func (a *lazyAnalysis) isPortable(draw syntax.Expr) bool {
	return !slices.ContainsFunc(namesIn(draw), func(name *syntax.Ident) bool { return isVariable(name) && bindingOf(name) != a.params })
}

// cloneFor returns the function that a call with blank lists goes to, or nil if it has none.
func (c *compiler) cloneFor(call *syntax.CallExpr) *function {
	makers := map[syntax.Expr]*syntax.Comprehension{}
	for place, read := range c.readsIn(call) {
		if list := c.lazy.makers[unwrap(call.Args[place])]; list != nil {
			makers[read] = list
		}
	}
	if len(makers) == 0 {
		return nil
	}
	if c.cloned[call] == nil {
		c.cloned[call] = new(*c.helperOf(call))
		c.clones[c.cloned[call]] = clone{makers, c.params}
	}
	return c.function(c.cloned[call])
}
