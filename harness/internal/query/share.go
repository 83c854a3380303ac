package query

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/solvers"
)

// This file lets the rows of a table share one distribution, though each has a threshold of its own.

// solveTogether solves pairings that differ only in their caps as one, with the
// highest caps, wherever that is as good as solving each. It returns what stands for each.
func (b *Batch) solveTogether(pairings []*Pairing) map[*Pairing]*Pairing {
	familyOf := func(p *Pairing) gameKey {
		return gameKey{p.Game, fmt.Sprint(p.Name(), p.trials, p.Request.Tail.Wanted)}
	}
	shared := map[*Pairing]*Pairing{}
	for _, family := range lists.Group(pairings, familyOf) {
		slices.SortStableFunc(family, func(p, q *Pairing) int {
			return cmp.Or(cmp.Compare(p.cells(), q.cells()), cmp.Compare(p.Request.Tail.From, q.Request.Tail.From))
		})
		b.solveFamily(family, shared)
	}
	return shared
}

// solveFamily takes pairings from the smallest. High caps can cost a limit or
// a fraction that low ones keep, and then it tries each half of them.
func (b *Batch) solveFamily(family []*Pairing, shared map[*Pairing]*Pairing) {
	smallest, widest := family[0], widened(family)
	b.solve(widest)
	if widest.rank() < solvedInFractions {
		b.solve(smallest)
	}
	if widest.rank() < smallest.rank() {
		b.solveFamily(family[:len(family)/2], shared)
		b.solveFamily(family[len(family)/2:], shared)
		return
	}
	for _, p := range family {
		shared[p] = widest
	}
}

// How well a pairing was solved, from the worst.
const (
	unsolved = iota
	solvedInEnclosures
	solvedInFractions
)

func (p *Pairing) rank() int {
	switch {
	case p.Solution == nil:
		return unsolved
	case p.Solution.Dist.Slack().Sign() > 0:
		return solvedInEnclosures
	}
	return solvedInFractions
}

// widened returns a pairing that tells apart all that any of the family does.
func widened(family []*Pairing) *Pairing {
	if len(family) == 1 {
		return family[0]
	}
	first := family[0]
	wide := &Pairing{Game: first.Game, Request: first.Request, uses: first.uses, trials: first.trials, alphaPart: 1}
	wide.Request.Layout = slices.Clone(first.Request.Layout)
	for _, p := range family {
		wide.Request.Tail.From = max(wide.Request.Tail.From, p.Request.Tail.From)
		for i, field := range p.Request.Layout {
			own := wide.Request.Layout[i]
			wide.Request.Layout[i] = solvers.Field{Low: own.Low, High: max(own.High, field.High), Capped: own.Capped && field.Capped}
		}
	}
	return wide
}

// replacePairings points every answer at what stands for its pairings.
func (b *Batch) replacePairings(shared map[*Pairing]*Pairing) {
	b.pairings = nil
	for _, a := range b.answers {
		own := a.Pairings
		a.Pairings = nil
		for _, p := range own {
			p.answers = nil
			a.restOn(shared[p])
		}
	}
	for _, planned := range b.terms {
		planned.pairing = shared[planned.pairing]
	}
	for _, a := range b.answers {
		b.enlist(a)
	}
}
