package exact

import (
	"slices"

	"github.com/bothways-go/bothways/exact/internal/ball"
)

// A ballOptimizer has what an [optimizer] needs besides, when it works in enclosures.
type ballOptimizer struct {
	*optimizer[ball.Ball]
	balls *enclosures
	// tight says that each decision with options too close to tell apart had the digits wanted.
	tight bool
	// floats is room for [ballOptimizer.floatEdges].
	floats []floatEdge
}

// widen turns enclosures of a policy's values in a component into enclosures of the
// optimal values, where some option cannot be told from the chosen one.
//
// Let g bound from above what an option gains its owner over the chosen one. If z
// is 0 outside the component, the mean of its successors at a chance node, and at
// least g + z' for every option of a decision, then no choices gain more than z.
// Policy iteration finds such a z.
func (o *ballOptimizer) widen() {
	tied := false
	for i, best := range o.bestOptions() {
		if len(best) > 1 {
			tied, o.tight = true, o.tight && o.value(o.members[i]).Within(o.balls.tolerance)
		}
	}
	if !tied {
		return
	}
	// Every tie would multiply the radii of the exits, so those are left out. Moving
	// each exit by at most r moves each optimal value by at most r.
	exits, radius := map[int32]ball.Ball{}, ball.Ball{}
	for _, node := range o.members {
		for _, e := range o.process.edgesOf(node) {
			if _, seen := exits[e.To]; o.leaves(e) && !seen {
				exit := o.value(e.To)
				exits[e.To], radius, *exit = *exit, ball.Larger(radius, exit.Radius()), exit.Middle()
			}
		}
	}
	o.iterate()
	if o.err == nil {
		for i, gain := range o.mostGains() {
			o.value(o.members[i]).Widen(gain)
			o.value(o.members[i]).Widen(radius)
		}
	}
	for node, value := range exits {
		*o.value(node) = value
	}
}

// gain bounds from above what an option gains its owner over the chosen one.
func (o *ballOptimizer) gain(node int32, option, chosen Edge) (gain ball.Ball) {
	if option != chosen {
		o.add(&gain, o.worth(option, &o.scratch[0]), int64(o.preference(node)))
		o.add(&gain, o.worth(chosen, &o.scratch[0]), -int64(o.preference(node)))
	}
	return gain.Upper()
}

// isPass reports whether an option leads straight back and earns nothing, so that it cannot matter.
func (o *ballOptimizer) isPass(node int32, e Edge) bool {
	return e.To == node && o.perStep.IsZero() && (o.rewards == nil || o.rewards[e.Label].IsZero())
}

// mostGains returns z, and leaves the choices as they were.
func (o *ballOptimizer) mostGains() []ball.Ball {
	const mostRounds = 40
	z, unknowns, chosen := make([]ball.Ball, len(o.members)), make([]*ball.Ball, len(o.members)), make([]int32, len(o.members))
	var largest ball.Ball
	for i, node := range o.members {
		unknowns[i], chosen[i] = &z[i], o.choices[node]
		for _, e := range o.process.edgesOf(node) {
			if !o.process.isDecision(node) || o.barred[e.To] {
				continue
			}
			if gain := o.gain(node, e, o.edgesOf(node)[0]); gain.Sign() > 0 {
				largest = ball.Larger(largest, gain)
			}
		}
	}
	defer func() {
		for i, node := range o.members {
			o.choices[node] = chosen[i]
		}
	}()
	for round := 0; round < mostRounds && o.err == nil; round++ {
		if !o.deviate(z, chosen) && round > 0 {
			return z
		}
		if slices.Contains(o.leavers(), false) {
			break
		}
		for i, node := range o.members {
			z[i] = ball.Ball{}
			switch {
			case !o.process.isDecision(node):
			case !o.balls.careful:
				// One amount for every decision leaves so much room that few rounds are needed.
				z[i] = largest.Times(ball.Int(2))
			default:
				// The radius is a margin, which lets the inequalities be checked in balls.
				margin := o.value(node).Radius()
				z[i] = o.gain(node, o.edgesOf(node)[0], o.process.edgesOf(node)[chosen[i]])
				o.add(&z[i], &margin, 16)
			}
		}
		system := o.equations(&o.component, backward)
		system.solve(unknowns)
		system.release()
	}
	o.fail(errUnproved)
	return nil
}

// deviate switches to options whose inequality z is not seen to satisfy, and reports whether there were any.
func (o *ballOptimizer) deviate(z []ball.Ball, chosen []int32) (changed bool) {
	for i, node := range o.members {
		edges, present, most := o.process.edgesOf(node), o.choices[node], z[i]
		for place, e := range edges {
			if !o.process.isDecision(node) || e == edges[present] || o.barred[e.To] || o.isPass(node, e) {
				continue
			}
			total := o.gain(node, e, edges[chosen[i]])
			if next, inside := o.place(e.To); inside {
				total.Add(&z[next])
			}
			if total.Compare(&most) >= 0 && !(total.IsZero() && most.IsZero()) {
				o.choices[node], most, changed = int32(place), total, true
			}
		}
	}
	return changed
}
