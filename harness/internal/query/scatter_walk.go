package query

import (
	"math"

	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/solvers"
)

// scatterOfWalk is for a source whose trials are the consecutive steps of one walk. Unless it is known, it is the term's whole range.
func (planned *term) scatterOfWalk(t *ask.Term, walk solvers.Walk, source Source) (scatter interval.Number, isKnown bool) {
	// The scores of a term with another in it depend on that one's scatter, and so on the source.
	if !t.IsClosed() {
		planned.walks = nil
	}
	parts, isKnown := 0, true
	scatter = ratioOfParts(t, source.Level, func(f func(interval.Number) interval.Number, level float64) landing {
		parts++
		if len(planned.walks) < parts {
			planned.walks = append(planned.walks, planned.newWalkBounds(t, walk, f))
		}
		bounds := planned.walks[parts-1]
		if bounds.scale == 0 {
			isKnown = false
			return sharp(interval.Number{})
		}
		steps := float64(source.Trials)
		return sharp(interval.Between(-bounds.scale*bounds.down.reach(steps, level/2), bounds.scale*bounds.up.reach(steps, level/2)))
	}).wide.Within(planned.Range)
	return scatter, isKnown
}

// walkBounds bound a walk's mean from both sides. A scale of 0 says that its scores have no bounds.
type walkBounds struct {
	down, up *walkBound
	scale    float64
}

// newWalkBounds gives each side the end of each score that lets it reach furthest.
func (planned *term) newWalkBounds(t *ask.Term, walk solvers.Walk, f func(interval.Number) interval.Number) walkBounds {
	bounds := walkBounds{&walkBound{walk: walk, tilts: map[int]growth{}}, &walkBound{walk: walk, tilts: map[int]growth{}}, math.SmallestNonzeroFloat64}
	scorer := t.Scorer(planned.Uses)
	for _, state := range walk {
		score, err := scorer(state.Outcome.Values())
		if err != nil {
			score.Counted = ask.False
		}
		low, high := ifCounted(score, f).Floats()
		bounds.down.scores, bounds.up.scores = append(bounds.down.scores, -low), append(bounds.up.scores, high)
		bounds.scale = max(bounds.scale, -low, high)
	}
	if math.IsInf(bounds.scale, 0) {
		return walkBounds{}
	}
	for i := range walk {
		bounds.down.scores[i] /= bounds.scale
		bounds.up.scores[i] /= bounds.scale
	}
	return bounds
}
