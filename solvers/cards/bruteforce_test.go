package cards_test

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/solvers"
	"github.com/bothways-go/bothways/solvers/cards"
	"github.com/bothways-go/bothways/solvers/internal/solvertest"
)

// A tinyDeck is small enough to list every deal. A set of its cards is a mask.
type tinyDeck struct {
	ranks, suits, decks, jokers int
	ofKind, ofSuit              []uint
}

func newTinyDeck(random *rand.Rand, most int) tinyDeck {
	d := tinyDeck{ranks: most + 1, suits: 1, decks: 1}
	for d.size() > most || d.size() < most/2 {
		d = tinyDeck{ranks: 1 + random.IntN(7), suits: 1 + random.IntN(4), decks: 1 + random.IntN(3)/2, jokers: random.IntN(5) / 2}
	}
	d.ofKind, d.ofSuit = make([]uint, d.ranks+d.jokers), make([]uint, d.suits)
	for card := range d.size() {
		if n := card / d.decks; n < d.ranks*d.suits {
			d.ofKind[n/d.suits] |= 1 << card
			d.ofSuit[n%d.suits] |= 1 << card
		} else {
			d.ofKind[d.ranks+n-d.ranks*d.suits] |= 1 << card
		}
	}
	return d
}

func (d tinyDeck) size() int { return (d.ranks*d.suits + d.jokers) * d.decks }

func (d tinyDeck) longestRun(hand uint, width int, aceLow bool) (longest int) {
	orders := [][]uint{d.ofKind[:d.ranks]}
	if aceLow {
		orders = append(orders, slices.Concat(d.ofKind[d.ranks-1:d.ranks], d.ofKind[:d.ranks-1]))
	}
	for _, order := range orders {
		length := 0
		for _, rank := range order {
			length++
			if bits.OnesCount(hand&rank) < width {
				length = 0
			}
			longest = max(longest, length)
		}
	}
	return longest
}

func sizesIn(hand uint, sets []uint) (descending []int) {
	for _, set := range sets {
		descending = append(descending, bits.OnesCount(hand&set))
	}
	slices.Sort(descending)
	slices.Reverse(descending)
	return descending
}

const measureTypes = 6

// measure returns a random call of one type, and a plain way to read it off a hand.
func (d tinyDeck) measure(random *rand.Rand, which int) (solvers.Call, func(hand uint) int) {
	k, aceLow, place, rank := (1+random.IntN(6))/2, random.IntN(2) == 0, random.IntN(d.suits), random.IntN(d.ranks)
	switch which {
	case 0:
		return largest, func(hand uint) int { return sizesIn(hand, d.ofKind)[0] }
	case 1:
		return sets(int64(k)), func(hand uint) int {
			return len(slices.DeleteFunc(sizesIn(hand, d.ofKind), func(n int) bool { return n < k }))
		}
	case 2:
		names, named := []string{strings.Fields("A K Q J 10 9 8")[rank]}, d.ofKind[d.ranks-1-rank]
		if d.jokers > 0 && aceLow {
			names, named = append(names, "joker1"), named|d.ofKind[d.ranks]
		}
		return count(names...), func(hand uint) int { return bits.OnesCount(hand & named) }
	case 3:
		return run(k, aceLow), func(hand uint) int { return d.longestRun(hand, k, aceLow) }
	case 4:
		return suit(place + 1), func(hand uint) int { return sizesIn(hand, d.ofSuit)[place] }
	}
	return flushRun, func(hand uint) (longest int) {
		for _, suit := range d.ofSuit {
			longest = max(longest, d.longestRun(hand&suit, 1, true))
		}
		return longest
	}
}

func eachDeal(left uint, sizes []int, hands []uint, visit func([]uint)) {
	if len(hands) == len(sizes) {
		visit(hands)
		return
	}
	for hand := left; ; hand = (hand - 1) & left {
		if bits.OnesCount(hand) == sizes[len(hands)] {
			eachDeal(left&^hand, sizes, append(hands, hand), visit)
		}
		if hand == 0 {
			return
		}
	}
}

func TestEveryDealOfTinyDecks(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 900 {
		sizes := make([]int, 1+round%3)
		deck := newTinyDeck(random, []int{14, 10, 8}[round%3])
		left := deck.size()
		for i := range sizes {
			sizes[i] = random.IntN(min(left, deck.size()/len(sizes)+2) + 1)
			left -= sizes[i]
		}
		params := fmt.Sprintf("{ranks: %d, suits: %d, decks: %d, jokers: %d, hands: %s}",
			deck.ranks, deck.suits, deck.decks, deck.jokers, strings.ReplaceAll(fmt.Sprint(sizes), " ", ","))
		var asked []solvers.Call
		var readers []func([]uint) int
		add := func(hand, which int) {
			call, read := deck.measure(random, which)
			asked, readers = append(asked, inHand(hand+1, call)), append(readers, func(hands []uint) int { return read(hands[hand]) })
		}
		if round%10 == 0 {
			for hand := range sizes {
				add(hand, 0)
			}
		} else {
			for range 1 + random.IntN(5) {
				add(random.IntN(len(sizes)), random.IntN(measureTypes))
			}
		}
		instance := solvertest.Open(t, cards.Problem(), params)
		request := solvertest.Request(t, instance, asked...)
		for i := range request.Layout {
			if field := &request.Layout[i]; field.High > field.Low && random.IntN(3) == 0 {
				field.High, field.Capped = field.Low+random.Int64N(field.High-field.Low), true
			}
		}

		var weights exact.Weights[solvers.Outcome]
		values := make([]int64, len(readers))
		eachDeal(1<<deck.size()-1, sizes, nil, func(hands []uint) {
			for i, read := range readers {
				values[i] = int64(read(hands))
			}
			weights.AddInt(request.Layout.Key(values...), 1)
		})
		want, err := weights.Dist()
		require.NoError(t, err)
		got := solvertest.Solve(t, instance, request).Dist
		require.Equal(t, solvertest.Fractions(want), solvertest.Fractions(got), "%s %v", params, request)
	}
}
