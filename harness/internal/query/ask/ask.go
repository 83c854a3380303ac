// Package ask reads and evaluates asks: expressions in Starlark's syntax, such
// as P(largest >= 4), computed in fractions.
//
// One evaluator serves every purpose, because it works on intervals and knows a
// third truth value, [Maybe]. Given exact distributions it finds exact values;
// given confidence intervals, a confidence interval; and given only the ranges
// of the measures, which measures the ask needs.
package ask

import (
	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/solvers"
)

// Names are what an ask may mention, besides the built-in functions.
type Names struct {
	Measures, Quantities []string
	// Constants have fixed values. Their names match in any letter case.
	Constants []solvers.Keyword
}

// An Ask is a checked expression.
type Ask struct {
	*form
	// values are those of [Names.Constants], in order.
	values []solvers.Value
}

// A form is what asks share that differ only in their constants' values.
type form struct {
	typed  string
	source *source
	root   *node
	limits input.Limits
}

// String returns the ask as it was typed, but with the value of each constant written in.
func (a *Ask) String() string {
	if len(a.source.constants) == 0 {
		return a.typed
	}
	return a.Line()
}

// A World gives meaning to the parts of an ask that depend on the problem.
type World interface {
	Quantity(solvers.Call) (solvers.Value, error)
	// IsEndless reports whether a measure without arguments has no bound.
	IsEndless(measure string) bool
	// Term is asked once for each distinct P or E.
	Term(*Term) (interval.Number, error)
}

// Eval computes the ask.
func (a *Ask) Eval(budget *exact.Budget, world World) (Value, error) {
	run := &run{budget: budget, world: world, limits: a.limits, constants: lists.Map(a.values, fromSolver), terms: map[string]interval.Number{}}
	return (&evaluator{run: run}).eval(a.root, nil)
}

// ParseMeasure reads a measure that stands alone, such as sets(4).
func ParseMeasure(text string, names Names, limits input.Limits) (solvers.Call, error) {
	root, _, err := parse(text, names, limits, true)
	if err != nil {
		return solvers.Call{}, err
	}
	if root.op != opMeasure {
		return solvers.Call{}, errNotAMeasure
	}
	call, _, err := (&evaluator{run: &run{limits: limits}}).call(root, nil)
	return call, err
}

// IsQuantity reports whether the ask is one quantity and nothing more.
func (a *Ask) IsQuantity() bool { return a.root.op == opQuantity }

// Caution says how the ask may not mean what its writer thinks; empty if there is no such doubt.
func (a *Ask) Caution() string {
	if a.root.hasLikelyPower() {
		return "^ in an ask is xor; a power is a ** b"
	}
	return ""
}
