package exact

import (
	"math"
	"slices"
)

// A floatEdge is worth constant + chance × the value at a place in its component.
type floatEdge struct {
	place            int32
	chance, constant float64
}

func (e floatEdge) worth(values []float64) float64 {
	return e.constant + float64(e.chance*values[e.place])
}

// guess sets a component's choices by Gauss-Seidel value iteration in float64, so that
// policy iteration has little left to do. No result rests on the guess, but a
// poor policy may take too long to leave for floating point to evaluate.
func (o *ballOptimizer) guess() {
	// It stops when the values are near their limit and the choices stand still, or when the values do.
	const quietSweeps, near, still = 4, 1e-4, 1e-14
	mostSweeps := 200 + 8*int(math.Sqrt(float64(len(o.members))))
	if !slices.ContainsFunc(o.members, o.process.isDecision) {
		return
	}
	edges, starts := o.floatEdges()
	values, before := make([]float64, len(o.members)), make([]int32, len(o.members))
	for i, node := range o.members {
		before[i] = o.choices[node]
	}
	for sweep, quiet := 0, 0; sweep < mostSweeps && o.err == nil; sweep++ {
		quiet++
		var change, size float64
		for i := len(values) - 1; i >= 0; i-- {
			node, own, value := o.members[i], edges[starts[i]:starts[i+1]], 0.0
			if o.process.isDecision(node) {
				value = own[o.choices[node]].worth(values)
				for place, e := range own {
					if e.place >= 0 && float64(o.preference(node))*(e.worth(values)-value) > 0 {
						value, o.choices[node], quiet = e.worth(values), int32(place), 0
					}
				}
			} else {
				for _, e := range own {
					value += e.worth(values)
				}
			}
			if moved := math.Abs(value - values[i]); moved > change {
				change = moved
			}
			values[i] = value
			if math.Abs(value) > size {
				size = math.Abs(value)
			}
		}
		o.charge(3*int64(len(edges)), 0)
		if change <= still*size || change <= near*size && quiet >= quietSweeps {
			break
		}
	}
	if !o.process.hasOwner[Opponent] && slices.Contains(o.leavers(), false) {
		for i, node := range o.members {
			o.choices[node] = before[i]
		}
	}
}

// floatEdges lists the members' edges, and where each member's begin. A barred one has the place -1.
func (o *ballOptimizer) floatEdges() (edges []floatEdge, starts []int) {
	edges, starts = o.floats[:0], make([]int, 1, len(o.members)+1)
	for _, node := range o.members {
		for _, e := range o.process.edgesOf(node) {
			chance, constant := o.balls.chances[e.Label].Float(), 0.0
			if o.process.isState(node) {
				constant = o.perStep.Float()
			}
			if o.rewards != nil {
				constant += o.rewards[e.Label].Float()
			}
			switch place, inside := o.place(e.To); {
			case o.barred[e.To]:
				edges = append(edges, floatEdge{place: -1})
			case inside:
				edges = append(edges, floatEdge{place, chance, chance * constant})
			default:
				edges = append(edges, floatEdge{constant: chance * (constant + o.value(e.To).Float())})
			}
		}
		starts = append(starts, len(edges))
	}
	o.floats = edges
	return edges, starts
}
