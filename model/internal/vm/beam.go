package vm

import (
	"cmp"
	"slices"
)

// A loop or a recursion that adds up for ever, as an exploding die does, has ever more frames. To reach
// a fixed limit with all of them would take a minute. A beam search of a few gets there at once.
const beamLevel, beamWidth = 256, 8

// searchBeam returns if it has met no fault and no limit. What it finds is dropped.
func (m *Machine) searchBeam() {
	x := &m.explorer
	outer := x.search
	x.search = search{plan: outer.plan, next: outer.next, shares: outer.shares, isBeam: true}
	m.follow()
	x.search = outer
}

// deepest returns a new level with the frames that are deepest in calls.
func (l *level) deepest() (beam level) {
	frames := slices.SortedStableFunc(slices.Values(l.frames), func(a, b frame) int { return cmp.Compare(b.base, a.base) })
	for i, f := range frames[:min(len(frames), beamWidth)] {
		f = *beam.adopt(l, f)
		f.chance = certain // it is not needed, and would grow long
		beam.frames = beam.frames[:i]
		beam.twin(&f)
		beam.frames = append(beam.frames, f)
	}
	return beam
}
