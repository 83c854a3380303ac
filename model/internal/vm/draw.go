package vm

import (
	"math"
	"math/big"
	"slices"

	"go.starlark.net/syntax"

	"github.com/bothways-go/bothways/internal/arith"
	"github.com/bothways-go/bothways/model/internal/sandbox"
)

// A draw is what the arguments of a draw or a decision come to. Both sides read them alike.
type draw struct {
	op opcode
	// options are the sides of a die, or the items, or the kinds of card.
	options int
	// items is the sequence to take from, and cards are a deck's kinds in ascending order.
	items value
	cards []value
	// weights are those of the options, or the copies of each kind of card.
	weights []int64
	total   int64
	// large takes the place of the weights if their total is past 63 bits.
	large []big.Int
	// count is the number of dice or cards, and hand their options.
	count int
	hand  []int64
}

// The most dice or cards in one draw, and weights in one pick. They are the interpreter's limits.
const MostInHand, MostWeights = 100_000, 100_000

func (m *memory) readDraw(d *draw, op opcode, x, y value) {
	d.op, d.count = op, 0
	switch op {
	case opRoll:
		d.options = positive(y)
	case opRolls:
		d.count, d.options = countRange(0, x, whole(1)), 1
		if d.count > 0 {
			d.options = positive(y)
		}
	case opDice:
		d.count, d.options = handSize(x, MostInHand), positive(y)
	case opDeal:
		m.readDeck(d, x)
		d.count = handSize(y, min(MostInHand, int(d.total)))
	case opPick, opChoose:
		d.items, d.options = x, m.optionCount(x)
	case opWeighted:
		d.items, d.options = x, m.optionCount(x)
		if y == noneValue {
			d.op = opPick
		} else if m.optionCount(y) == d.options && d.options <= MostWeights {
			m.readWeights(d, m.items(y))
		} else {
			panic(fault())
		}
	case opChance:
		m.readChance(d, x, y)
	}
}

func positive(v value) int {
	if v.is(kindNumber) {
		panic(unsupported("a die with more than 2^62 sides"))
	}
	if !v.isInt() || v <= 0 {
		panic(fault())
	}
	return v.int()
}

func handSize(v value, most int) int {
	if !v.isInt() || v < 0 || v.int() > most {
		panic(fault())
	}
	return v.int()
}

func (m *memory) optionCount(sequence value) int {
	if !sequence.is(kindTuple) && !sequence.is(kindList) && !sequence.is(kindRange) {
		panic(fault())
	}
	return positive(whole(m.length(sequence)))
}

func (m *memory) readChance(d *draw, a, b value) {
	d.options = 2
	if (a|b)&1 == 0 {
		if a < 0 || a > b || b <= 0 {
			panic(fault())
		}
		d.weights, d.total, d.large = append(d.weights[:0], int64(a.int()), int64((b-a).int())), int64(b.int()), nil
		return
	}
	if !a.isNumber() || !b.isNumber() || m.compare(b, 0, 0) <= 0 {
		panic(fault())
	}
	if m.isLongInteger(a) || m.isLongInteger(b) {
		panic(unsupported("a chance of whole numbers past 2^62"))
	}
	if b != whole(1) {
		a = m.binary(syntax.SLASH, a, b)
	}
	if num, den, small := a.fraction(); small {
		m.readChance(d, whole(int(num)), whole(int(den)))
		return
	}
	m.readWeights(d, []value{a, m.binary(syntax.MINUS, whole(1), a)})
}

func (m *memory) isLongInteger(v value) bool {
	return v.is(kindNumber) && m.atom(v).value.Type() == "int"
}

// readWeights brings them to their least common denominator.
func (m *memory) readWeights(d *draw, weights []value) {
	m.spend(len(weights))
	d.weights, d.total, d.large = d.weights[:0], 0, nil
	var odd value
	for _, weight := range weights {
		d.weights, d.total = append(d.weights, int64(weight>>1)), d.total+int64(weight>>1)
		odd |= weight&1 | weight>>32
	}
	if odd != 0 && !m.readSmallFractions(d, weights) {
		m.readLargeWeights(d, weights)
	}
	if d.total == 0 && d.large == nil {
		panic(fault())
	}
}

func (m *memory) readSmallFractions(d *draw, weights []value) bool {
	common := int64(1)
	for _, weight := range weights {
		num, den, small := weight.fraction()
		if !small || num < 0 {
			return false
		}
		if common%den != 0 {
			common *= den / int64(arith.GCD(uint64(common), uint64(den)))
		}
		if common > math.MaxInt32 {
			return false
		}
	}
	d.total = 0
	for i, weight := range weights {
		num, den, _ := weight.fraction()
		d.weights[i] = num * (common / den)
		d.total += d.weights[i]
		if d.total < 0 {
			return false
		}
	}
	return true
}

func (m *memory) readLargeWeights(d *draw, weights []value) {
	const fuelPerWeight = 200
	fractions := make([]*big.Rat, len(weights))
	for i, weight := range weights {
		if !weight.isNumber() || m.compare(weight, 0, 0) < 0 {
			panic(fault())
		}
		fractions[i], _ = sandbox.Rat(m.toStarlark(weight, 0))
	}
	d.large, _ = arith.CommonDenominator(fractions)
	total := d.largeTotal()
	m.spend(len(weights) * (fuelPerWeight + len(total.Bits())*len(total.Bits())))
	if total.IsInt64() {
		for i := range weights {
			d.weights[i] = d.large[i].Int64()
		}
		d.total, d.large = total.Int64(), nil
	}
}

func (d *draw) largeTotal() *big.Int {
	total := new(big.Int)
	for i := range d.large {
		total.Add(total, &d.large[i])
	}
	return total
}

// readDeck sorts the cards into kinds.
func (m *memory) readDeck(d *draw, deck value) {
	if !deck.is(kindTuple) && !deck.is(kindList) && !deck.is(kindRange) {
		panic(fault())
	}
	d.cards, d.weights = append(d.cards[:0], m.items(deck)...), d.weights[:0]
	if slices.ContainsFunc(d.cards, func(card value) bool { return card.hasHeader() || m.holdsMutable(card) }) {
		panic(fault())
	}
	m.sort(d.cards, nil, false)
	cards, kinds := d.cards, d.cards[:0]
	for _, card := range cards {
		if last := len(kinds) - 1; last >= 0 && m.equal(card, kinds[last], 0) {
			d.weights[last]++
		} else {
			kinds, d.weights = append(kinds, card), append(d.weights, 1)
		}
	}
	d.cards, d.options, d.total = kinds, len(kinds), int64(len(cards))
}

// outcome returns the result of a draw or a decision that takes one option.
func (m *Machine) outcome(d *draw, option int) value {
	switch d.op {
	case opRoll:
		return whole(option + 1)
	case opChance:
		return truth(option == 0)
	default:
		return m.itemAt(d.items, option)
	}
}

// handOutcome returns the result of a draw of several dice or cards.
func (m *Machine) handOutcome() value {
	d, like := &m.draw, emptyTuple
	if d.op == opRolls {
		like = value(kindList)
	}
	result, items := m.sequenceLike(like, len(d.hand))
	for i, option := range d.hand {
		if d.op == opDeal {
			items[i] = d.cards[option]
		} else {
			items[i] = whole(int(option) + 1)
		}
	}
	return result
}

// dyadic returns numerator / 2^places.
func (m *Machine) dyadic(numerator int64, places int) value {
	return m.newNumber(sandbox.Number(big.NewRat(numerator, 1<<places)))
}
