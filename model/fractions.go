package model

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/internal/arith"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/model/internal/engine"
)

// DoneRat is [Turn.Done] for fractions, whose parts must fit 64 bits. See [Field.Denominator].
func (t *Turn) DoneRat(measures ...*big.Rat) error {
	t.measures = t.measures[:0]
	for _, measure := range measures {
		t.measures = append(t.measures, t.number(measure))
	}
	return errDone
}

var errPastWord = errors.New("a measure is past the fixed limit of 64 bits, in its numerator or its denominator")

func (t *Turn) number(x *big.Rat) engine.Number {
	n, fits := engine.NumberOf(x)
	if !fits {
		t.fail(errPastWord)
		return engine.Number{}
	}
	return n
}

// Gain adds to one of [Rules.Gains].
func (t *Turn) Gain(name string, amount int64) { t.gain(name, engine.Whole(amount)) }

// GainRat is [Turn.Gain] for a fraction.
func (t *Turn) GainRat(name string, amount *big.Rat) { t.gain(name, t.number(amount)) }

func (t *Turn) gain(name string, amount engine.Number) {
	if t.following {
		t.fail(errors.New("a strategy may draw, but cannot gain"))
	}
	place := slices.Index(t.gainNames, name)
	if place < 0 {
		t.fail(fmt.Errorf("%s is not among the rules' gains; %s", words.Quote(name), words.Suggest(name, t.gainNames)))
		return
	}
	total := &t.gains[len(t.gains)-len(t.gainNames)+place]
	sum, fits := total.Plus(amount)
	if !fits {
		t.fail(errPastWord)
		return
	}
	*total = sum
}

func (t *Turn) resetGains() {
	if len(t.gainNames) > 0 {
		t.gains = append(t.gains[:0], make([]engine.Number, len(t.gainNames))...)
	}
}

// gainsAfter returns what was gained between a number of the step's decisions and the next.
func (t *Turn) gainsAfter(decisions int) []engine.Number {
	return t.gains[decisions*len(t.gainNames):][:len(t.gainNames)]
}

// ChanceRat returns true with the probability p.
func (t *Turn) ChanceRat(p *big.Rat) bool {
	if p.Sign() < 0 || p.Num().Cmp(p.Denom()) > 0 {
		t.fail(fmt.Errorf("chance(%s) is no probability: it must be from 0 to 1", words.Shorten(p.RatString(), 60)))
		return false
	}
	return t.weightedRat(chanced, []*big.Rat{p, new(big.Rat).Sub(big.NewRat(1, 1), p)}) == 0
}

// WeightedRat is [Turn.Weighted] for fractions of any size.
func (t *Turn) WeightedRat(weights ...*big.Rat) int { return t.weightedRat(picked, weights) }

func (t *Turn) weightedRat(kind drawKind, fractions []*big.Rat) int {
	weights, _ := arith.CommonDenominator(fractions)
	total := new(big.Int)
	t.deck = t.deck[:0]
	for i := range weights {
		if weights[i].Sign() < 0 {
			t.fail(fmt.Errorf("the weight %s is negative", words.Shorten(fractions[i].RatString(), 60)))
		}
		total.Add(total, &weights[i])
		t.deck = append(t.deck, weights[i].Int64())
	}
	t.Spend(int64(len(weights)) * int64(300+total.BitLen()))
	if total.IsInt64() || t.err != nil {
		return t.weighted(kind, t.deck)
	}
	d := t.begin(kind, int64(len(weights)), 1)
	if d == nil {
		return t.arbitrary(len(weights))
	}
	if t.stream != nil {
		d.index = drawOption(t.stream, weights, total)
	}
	for i := range weights {
		t.deck[i] = int64(weights[i].Sign())
	}
	d.index = firstPossible(t.deck, d.index)
	if d.index == d.options {
		t.fail(errImpure)
		return t.arbitrary(len(weights))
	}
	d.next, d.detail = firstPossible(t.deck, d.index+1), t.newDetail()
	*d.detail = detail{chance: new(big.Rat).SetFrac(&weights[d.index], total)}
	return t.keep(d)
}

// ErrContinuous is the exact side's error for a step that calls [Turn.Uniform].
var ErrContinuous = errors.New("uniform() has endlessly many values, so the model has no exact side")

// Uniform returns a fraction from 0 up to 1, in steps of 2^-53. Only the simulator can draw one.
func (t *Turn) Uniform() *big.Rat {
	const steps = 1 << engine.UniformBits
	if t.stream == nil {
		t.fail(ErrContinuous)
	}
	d := t.begin(continuous, steps, steps)
	if d == nil {
		return big.NewRat(int64(t.arbitrary(1<<30)), 1<<30)
	}
	d.index = engine.Uniform(t.stream)
	t.keep(d)
	return big.NewRat(d.index, steps)
}
