package vm

import (
	"cmp"
	"slices"
)

// A recursion that can go on for ever, as an exploding die's, has ever more frames with ever longer stacks. To
// reach a fixed limit with all of them would take a minute. A beam search of the deepest gets there at once.

const (
	// beamLevel is where a search looks for such a recursion, which by then has made at least beamCalls.
	beamLevel, beamCalls = 64, 16
	beamWidth            = 8
)

// searchBeam returns if it has met no fault and no limit. What it finds is dropped.
func (m *Machine) searchBeam() {
	x := &m.explorer
	outer := x.search
	deepest := deepestOf(slices.Clone(outer.next.frames))
	if f := &deepest[0]; m.hasDecisions || depthOf(outer.next.words[f.start+f.base+int(linkRegister)]) < beamCalls {
		return
	}
	x.search = search{plan: outer.plan, shares: outer.shares, isBeam: true}
	for _, f := range deepest {
		x.next.adopt(&outer.next, f)
	}
	m.follow()
	x.search = outer
}

func deepestOf(frames []frame) []frame {
	slices.SortStableFunc(frames, func(a, b frame) int { return cmp.Compare(b.base, a.base) })
	return frames[:min(len(frames), beamWidth)]
}
