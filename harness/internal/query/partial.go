package query

import (
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

// SupplyPart is [Pairing.Supply] for some of the blocks of a run of the planned trials.
func (p *Pairing) SupplyPart(tally simulate.Tally[solvers.Outcome], planned, blockSize uint64) {
	p.Supply(tally)
	p.markPartial(planned, blockSize)
}

// markPartial splits alpha over every block at which the run could have ended.
// Who stops a run may have seen its counts, and the clock depends on them too.
func (p *Pairing) markPartial(planned, blockSize uint64) {
	p.planned, p.partial = planned, true
	if planned > 0 {
		p.alphaPart = (1 - earlyPart) / float64((planned-1)/blockSize+1)
	}
}

// Partial reports whether the answer rests on part of a run, and how many
// trials the whole has: 0 if that was left open.
func (a *Answer) Partial() (planned uint64, isPartial bool) {
	for _, p := range a.Pairings {
		if p.partial && a.Simulated != nil && (!isPartial || p.planned < planned) {
			planned, isPartial = p.planned, true
		}
	}
	return planned, isPartial
}
