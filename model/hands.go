package model

import (
	"errors"
	"fmt"

	"github.com/bothways-go/bothways/model/internal/engine"
)

// A hand is some dice or cards in ascending order. It is one draw for each, whose
// chances multiply to that of the whole hand, so the exact side meets each hand once.

// Dice throws n dice and returns their faces, from 1 to sides, in ascending order.
func (t *Turn) Dice(n, sides int) []int {
	if sides < 1 || n < 0 {
		t.fail(fmt.Errorf("dice(%d, %d): dice(n, sides) needs an n of at least 0, and at least 1 side", n, sides))
	}
	faces := t.beginHand(n)
	if t.stream != nil && t.err == nil {
		engine.Dice(t.stream, faces, int64(sides))
	}
	hand := make([]int, len(faces))
	for i := range faces {
		d := t.begin(thrown, int64(sides), uint64(sides))
		if d == nil {
			hand[i] = t.arbitrary(sides) + 1
			continue
		}
		if t.stream == nil {
			faces[i] = max(d.index, faces[max(i-1, 0)])
		}
		d.next = faces[i] + 1
		t.addToHand(d, faces, i)
		hand[i] = int(faces[i]) + 1
	}
	return hand
}

// Deal deals n cards without replacement, from a deck that has counts[kind] of
// each kind. It returns their kinds in ascending order.
func (t *Turn) Deal(counts []int64, n int) []int {
	var cards, kindsHeld int64
	for _, count := range counts {
		cards += count
		if count < 0 || cards < 0 {
			t.fail(errors.New("a deck's counts must not be negative, and must add up to less than 2^63"))
		}
		kindsHeld += min(count, 1)
	}
	if n < 0 || int64(n) > cards {
		t.fail(fmt.Errorf("%d cards cannot be dealt from %d", n, cards))
	}
	kinds := t.beginHand(n)
	t.work += int64(len(counts)) / 16
	if t.stream != nil && t.err == nil {
		t.deck = append(t.deck[:0], counts...)
		engine.Deal(t.stream, kinds, t.deck)
	}
	// The next card is of this kind or a later one. These count what is left of each.
	var kind, left, later int64
	if len(counts) > 0 {
		left, later = counts[0], cards-counts[0]
	}
	hand := make([]int, len(kinds))
	for i := range kinds {
		d := t.begin(dealt, int64(len(counts)), uint64(cards-int64(i)))
		if d == nil {
			hand[i] = t.arbitrary(len(counts))
			continue
		}
		for wanted := max(d.index, kinds[i]); (kind < wanted || left == 0) && kind+1 < d.options; {
			kind++
			left, later = counts[kind], later-counts[kind]
		}
		if left == 0 || left+later < int64(n-i) {
			t.fail(errImpure)
		}
		d.weight, d.next, kinds[i] = uint64(left), kind+1, kind
		if later < int64(n-i) {
			d.next = d.options
		}
		t.addToHand(d, kinds, i).kinds = kindsHeld
		hand[i], left = int(kind), left-1
	}
	return hand
}

// beginHand returns room for a hand of n, which is empty if the turn has failed on its size.
func (t *Turn) beginHand(n int) []int64 {
	if n > engine.MostSimulated {
		t.fail(t.tooManyDraws())
	}
	t.unlabelled = true
	if n < 0 || n > engine.MostSimulated {
		n = 0
	}
	t.hand = append(t.hand[:0], make([]int64, n)...)
	return t.hand
}

// addToHand records the draw of a hand's i-th item.
func (t *Turn) addToHand(d *draw, hand []int64, i int) *detail {
	d.index, d.detail = hand[i], t.newDetail()
	*d.detail = detail{place: i + 1, run: 1, size: len(hand)}
	if i > 0 && hand[i] == hand[i-1] {
		d.detail.run += t.trail[len(t.trail)-1].detail.run
	}
	t.keep(d)
	return d.detail
}

// ways returns the factor by which a draw multiplies the ways for its step to go,
// or less where that depends on more than the draw.
func (d *draw) ways() float64 {
	switch {
	case d.kind == thrown:
		return float64(d.options+int64(d.detail.place)-1) / float64(d.detail.place)
	case d.kind == dealt && int64(d.detail.size) <= d.detail.kinds:
		return float64(d.detail.kinds-int64(d.detail.place)+1) / float64(d.detail.place)
	case d.kind == dealt:
		return 1
	}
	return float64(d.options)
}
