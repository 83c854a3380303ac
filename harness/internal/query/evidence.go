package query

import (
	"slices"

	"github.com/bothways-go/bothways/internal/lists"
)

// Evidence says how far an answer was checked.
type Evidence string

// The kinds of evidence, from the strongest.
const (
	// SecondMethod: an independent exact method gave the same. For an optimum, it also showed that nothing is better.
	SecondMethod Evidence = "second-method"
	// Simulation: the simulated interval gives the answer by itself.
	Simulation Evidence = "simulation"
	// Partial: a second method agrees, but could have missed an error of the size at stake.
	Partial Evidence = "partial"
	// None: there is nothing but one exact method.
	None Evidence = "none"
)

// Evidence is that for the value itself, with no printed figure at stake.
func (a *Answer) Evidence() Evidence {
	methods, _ := a.SecondMethods()
	switch {
	case len(a.Objections) > 0:
		return None
	case a.Simulated != nil && a.HasChance() && (a.batch.options.Sides == SimulatedOnly || a.PastLimit()):
		return Simulation
	case a.isSolvedTwice() || a.against != nil && a.isSolved() && a.against.isSolved():
		return SecondMethod
	case len(methods) > 0 || a.IsTested() || a.against != nil && a.against.Simulated != nil:
		return Partial
	}
	return None
}

func (a *Answer) isSolved() bool {
	return a.Exact != nil || len(a.Rows) > 0 && a.Pairings[0].Solution != nil
}

func (a *Answer) isSolvedTwice() bool {
	return a.QuantitiesProved() && len(a.Quantities)+len(a.Pairings) > 0 && !a.PastLimit() &&
		!slices.ContainsFunc(a.Pairings, func(p *Pairing) bool { return p.second == nil })
}

// QuantitiesProved reports whether a second method would have objected to any other value of each quantity.
func (a *Answer) QuantitiesProved() bool {
	return !slices.ContainsFunc(a.Quantities, func(q *Quantity) bool { return !q.Second.Proof })
}

// SecondMethods names the methods, other than the simulation, that the answer was
// checked by, and reports whether every quantity was.
func (a *Answer) SecondMethods() (methods []string, all bool) {
	add := func(method string) {
		if method != "" {
			methods = lists.AppendNew(methods, method)
		}
	}
	all = true
	for _, q := range a.Quantities {
		add(q.Second.Method)
		all = all && q.Second.Method != ""
	}
	for _, p := range a.Pairings {
		add(p.secondMethod)
	}
	if a.against != nil && a.against.isSolved() {
		add("a second formulation, " + a.against.Game.Problem.Name)
		all = true
	}
	return methods, all
}

// IsTested reports whether the agreement of the two sides says anything of the ask.
func (a *Answer) IsTested() bool {
	return a.Compared() && !a.Untested() && !slices.ContainsFunc(a.terms, (*term).restsOnTailVariance)
}

// restsOnTailVariance is true of a second moment where every outcome is in the tail, of which only the mean is compared.
func (planned *term) restsOnTailVariance() bool {
	if planned.pairing == nil || !planned.isSecondMoment {
		return false
	}
	solution := planned.pairing.Solution
	return solution.Tail != nil && len(solution.Tail.Moments) == solution.Dist.Len()
}

// Untested reports whether the ask turns on an event that was due less than once in
// all the trials, so that their agreement says nothing of it.
func (a *Answer) Untested() bool {
	return slices.ContainsFunc(a.terms, func(planned *term) bool {
		return planned.hasRarest && planned.pairing.Tally != nil && planned.pairing.isBelowOnce(planned.rarest)
	})
}
