package vm

import (
	"math"
	"slices"

	"github.com/bothways-go/bothways/model/internal/engine"
	"github.com/bothways-go/bothways/simulate"
)

// A player is the part of a machine that simulates.
type player struct {
	// stream is nil on the exact side.
	stream *simulate.Stream
	trial  *engine.Trial
	// The running step began in state, and has made draws. Only a game with decisions keeps their path.
	state value
	draws int
	path  []byte
	start []byte
	// The machine goes straight on to the next step quickSteps more times, while its fuel is above quickFuel.
	quickSteps, quickFuel int64
	// quickDraws says that there is a stream, and no path to keep.
	quickDraws bool
}

// quickWords keeps what steps leave in the arena within the processor's fastest cache.
const quickWords = 2048

// isFlatTuple reports whether v is a short tuple of whole numbers and truth values, and so plainly a state.
func (m *memory) isFlatTuple(v value) bool {
	const short = 64
	if uint32(v)&^(uint32(frozen)|(short-1)<<lengthShift) != uint32(kindTuple) {
		return false
	}
	for _, item := range m.arenas[v>>5&1][v>>offsetShift:][:v>>lengthShift&(short-1)] {
		if item&1 != 0 && item|oneLonger != trueValue {
			return false
		}
	}
	return true
}

// Play plays one trial.
func (m *Machine) Play(trial *engine.Trial) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			m.stopped(cause)
			err = engine.ErrFallback
		}
	}()
	p := &m.player
	for m.startTrial(trial, p.start); ; trial.Steps++ {
		result := m.playSteps(trial, trial.MostSteps-trial.Steps)
		if result.is(kindEnding) {
			m.readEnding(trial.Measures, result)
			return nil
		}
		m.state = m.packState(m.state[:0], result)
		if trial.Steps >= trial.MostSteps || trial.Work > trial.MostWork {
			trial.State = m.pack(trial.State[:0], p.state, 0)
			return engine.ErrLongTrial
		}
		p.state = result
		if m.top > quickWords || m.atoms[0].bytes > manyAtomBytes {
			p.state = m.forget(m.state)
		}
	}
}

// Sample plays one step.
func (m *Machine) Sample(state []byte, trial *engine.Trial) (next []byte, ended bool, err error) {
	defer func() {
		if recover() != nil {
			err = engine.ErrFallback
		}
	}()
	m.startTrial(trial, state)
	result := m.playSteps(trial, 0)
	if result.is(kindEnding) {
		return nil, true, nil
	}
	m.state = m.packState(m.state[:0], result)
	return m.state, false, nil
}

func (m *Machine) startTrial(trial *engine.Trial, state []byte) {
	p := &m.player
	p.stream, p.trial, p.quickDraws, m.gains = trial.Stream, trial, !m.hasDecisions, trial.Gains
	p.state = m.forget(state)
}

// playSteps plays a step, and up to quickSteps more until one has a result that needs a closer look.
func (m *Machine) playSteps(trial *engine.Trial, quickSteps int64) value {
	p := &m.player
	if m.hasDecisions {
		quickSteps = 0
	}
	fuel := fuelPerStep + min(max(trial.MostWork-trial.Work, 0)/workPerFuel, fuelPerStep)
	p.draws, p.path, p.quickSteps, p.quickFuel, m.fuel = 0, p.path[:0], quickSteps, fuelPerStep, fuel
	m.begin(p.state)
	result := m.run()
	if p.draws > engine.MostSimulated {
		panic(fault())
	}
	trial.Steps += quickSteps - p.quickSteps
	trial.Work += workPerFuel * (fuel - m.fuel)
	return result
}

// took records an option in the step's path.
func (m *Machine) took(option int64) int {
	if m.hasDecisions {
		m.player.path = engine.AppendPath(m.player.path, option)
	}
	return int(option)
}

// throw returns count faces from 0, which are good until the next draw.
func (m *Machine) throw(count, sides int) []int64 {
	d := &m.draw
	d.hand = slices.Grow(d.hand[:0], count)[:count]
	m.player.stream.FillBelow(d.hand, uint64(sides))
	return d.hand
}

// rolls returns a list of count rolls.
func (m *Machine) rolls(count, sides int) value {
	m.player.draws += count
	list, faces := m.newList(count, count)
	for i, face := range m.throw(count, sides) {
		faces[i] = whole(1 + m.took(face))
	}
	return list
}

// addRolls plays the rest of a loop that only adds up rolls, if its numbers are small.
func (m *Machine) addRolls(roll *instruction, r *registers, sides value) (done bool) {
	const fuelPerRoll = 2
	add, loop, p := roll.next, roll.next.next, &m.player
	total, more := r[add.a], r[loop.b+1]
	if (total|sides)&1 != 0 || sides <= 0 || max(sides, more, total) > math.MaxInt32 || more.int() >= engine.MostSimulated {
		return false
	}
	count := more.int() + 1
	m.spend(fuelPerRoll * count)
	p.draws += count
	var face int64
	for _, face = range m.throw(count, sides.int()) {
		total += whole(int(face) + 1)
	}
	r[roll.a], r[add.a] = whole(int(face)+1), total
	if more > 0 {
		r[loop.a] = r[loop.b] + value(more.int()-1)*r[loop.b+2]
	}
	return true
}

// weighted draws an option. That is the number of running sums that the draw reaches, which takes no branch.
func (m *Machine) weighted(d *draw) int {
	option, left := int64(0), int64(m.player.stream.Below(uint64(d.total)))
	for _, weight := range d.weights {
		left -= weight
		option += 1 + left>>63
	}
	return m.took(option)
}

// play makes a draw or a decision, with the random numbers that the interpreter would use.
func (m *Machine) play(in *instruction, x, y value) value {
	const fuelPerDraw = 3
	p, d, op := &m.player, &m.draw, in.op
	p.draws++
	if op == opWeighted && in.to > 0 {
		fixed := &m.fixedDraws[in.to-1]
		return fixed.cards[m.weighted(fixed)]
	}
	m.readDraw(d, op, x, y)
	m.spend(fuelPerDraw * (1 + d.count))
	switch d.op {
	case opRoll, opPick:
		return m.outcome(d, m.took(int64(p.stream.Below(uint64(d.options)))))
	case opChance, opWeighted:
		if d.large != nil {
			panic(unsupported("weights past 64 bits"))
		}
		return m.outcome(d, m.weighted(d))
	case opRolls:
		p.draws--
		return m.rolls(d.count, d.options)
	case opDice, opDeal:
		d.hand = slices.Grow(d.hand[:0], d.count)[:d.count]
		if op == opDice {
			engine.Dice(p.stream, d.hand, int64(d.options))
		} else {
			engine.Deal(p.stream, d.hand, d.weights)
		}
		for _, kind := range d.hand {
			m.took(kind)
		}
		return m.handOutcome()
	case opUniform:
		if m.hasDecisions {
			panic(unsupported("uniform() in a game with decisions"))
		}
		return m.dyadic(engine.Uniform(p.stream), engine.UniformBits)
	}
	m.refuseInStrategy()
	playerOf(y)
	m.state = m.pack(m.state[:0], p.state, 0)
	option, err := p.trial.Decide(m.state, p.path, d.options)
	if err != nil {
		panic(fault())
	}
	return m.outcome(d, m.took(option))
}
