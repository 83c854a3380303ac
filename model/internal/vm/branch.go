package vm

import (
	"fmt"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/model/internal/engine"
)

// fewerWays has advice for each kind of draw that is past the limit.
var fewerWays = map[opcode]string{
	opRolls: "; if the order of the rolls does not matter, use dice(n, sides), or else add up what matters as you roll",
	opDice:  "; add up what matters as you roll them one by one, or let faces that are alike be one item of pick",
	opDeal:  "; let cards that are alike be equal, as in deal([1] * 6 + [0] * 43, 6) for a lottery",
}

// foresee refuses at once a draw with too many options.
func (m *Machine) foresee(options float64, advice string) {
	if limit := m.rules.Limits.States; limit > 0 && options > float64(limit) {
		passed := exact.ModelStateLimit.Exceeded(limit)
		passed.Limit = words.Count(limit, "way") + " to go"
		panic(refusal{fmt.Errorf("the step is %w: the draw on line %d has about %.2g%s", passed, m.lines[m.pc], options, advice)})
	}
}

// branch resumes a level's frame with each option of its draw.
func (m *Machine) branch(l *level, f *frame) {
	x, d := &m.explorer, &m.draw
	x.saved = l.wordsOf(f)
	m.restore(f, &x.saved)
	x.from, x.taken, m.fuel = f, nil, fuelPerStep
	in, r := &m.code[f.pc], m.frame
	if in.op == opOutcome {
		m.branchOnOutcomes(x.summaries.list[r[in.c].int()])
		return
	}
	if in.op == opWeighted && in.to > 0 {
		d = &m.fixedDraws[in.to-1]
	} else {
		m.readDraw(d, in.op, r[in.b], r[in.c]+in.k)
	}
	total := weight{small: uint64(d.options)}
	switch d.op {
	case opUniform:
		panic(unsupported("uniform()"))
	case opRolls, opDice, opDeal:
		sortsBeforeDecision := d.op == opRolls && in.to != 0 && m.mayChoose()
		ordered := d.op == opRolls && in.to == 0 || sortsBeforeDecision && !x.mergesAll
		hands := d.countHands(ordered, float64(m.rules.Limits.States))
		if sortsBeforeDecision && ordered && hands > waysToList {
			panic(refusal{errManyToList})
		}
		advice := fewerWays[d.op]
		if d.op == opRolls && !ordered {
			advice = fewerWays[opDice]
		}
		m.foresee(hands, advice)
		if sortsBeforeDecision && !ordered {
			m.reportSorting(nil)
		}
		f.ways *= hands
		m.branchOnHands(ordered)
		return
	case opChoose:
		// One that could merge has waited for its whole chance.
		total = one
		if !f.merges {
			break
		}
		first := m.firstToDecide()
		if first.frame != f {
			x.out.Rejoin(f.node, m.export(&f.chance), m.gains, first.decision)
			x.reportMerge(first.frame)
			return
		}
		f.node, f.chance = m.reportDecision(in, &f.way), certain
	case opChance, opWeighted:
		total = weight{small: uint64(d.total)}
		if d.large != nil {
			total = weightOf(d.largeTotal())
		}
	}
	m.foresee(float64(d.options), "")
	f.ways *= float64(d.options)
	x.beginOptions(total, x.single[:])
	for option := range d.options {
		if share := d.share(option); share != (weight{}) {
			x.single[0] = int64(option)
			m.resume(d, share)
		}
	}
}

// beginOptions comes before a frame is resumed with options whose weights add up to total. Each will be in taken.
func (x *explorer) beginOptions(total weight, taken []int64) {
	x.way, x.taken = x.from.way, taken
	x.way.chance.bottom = x.way.chance.bottom.times(total)
}

// share returns an option's weight.
func (d *draw) share(option int) weight {
	switch {
	case d.op != opChance && d.op != opWeighted:
		return one
	case d.large != nil:
		return weightOf(&d.large[option])
	}
	return weight{small: uint64(d.weights[option])}
}

// resume runs the frame on, with the options of its draw that are in taken.
func (m *Machine) resume(d *draw, share weight) {
	x := &m.explorer
	f := x.from
	m.restore(f, &x.saved)
	m.fuel = fuelPerStep - int64(f.end-f.start)/8
	x.resumed++
	if x.isListing && x.resumed > waysToList {
		panic(refusal{errManyToList})
	}
	w := &x.way
	w.chance.top, w.node = f.chance.top.times(share), f.node
	var result value
	switch d.op {
	case opRolls, opDice, opDeal:
		result = m.handOutcome()
	case opOutcome:
		result = m.takeOutcome(x.summaries.taken)
	case opChoose:
		w.node += engine.Node(x.taken[0])
		clear(m.gains)
		fallthrough
	default:
		result = m.outcome(d, int(x.taken[0]))
	}
	m.frame[m.code[f.pc].a] = result
	m.pc++
	m.advance(w)
}
