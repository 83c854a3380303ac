package sim

import (
	"math"

	"github.com/bothways-go/bothways/internal/outcome"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers/cards/internal/rules"
	"github.com/bothways-go/bothways/solvers/internal/simkit/vector"
)

// pilesAtOnce is how many piles the assembly holds in registers. The last pile
// needs none, so 13 ranks and two kinds of joker make two groups.
const pilesAtOnce = 7

// A dealKernel takes the picked cards from a stock, which has a row for each pile:
// groups*pilesAtOnce + 1 of them. It writes how many cards of each pile are left,
// and how many were taken. Left may be the stock itself.
type dealKernel func(picks, stock, left, taken []vector.Row, groups int)

// kernels gains the assembly, where the build has it.
var kernels = map[simulate.Kernel]dealKernel{simulate.Go: dealGo}

func (d *deck) fitsLanes() bool { return d.size <= math.MaxUint8 && len(d.piles) <= math.MaxUint8 }

// draws returns the bounds of the draws for each hand. When the last hand takes
// most of what is left, the cards drawn for it are the ones thrown away.
func (d *deck) draws() (bounds [][]vector.Bound, keepsTheRest bool) {
	bounds, left := make([][]vector.Bound, len(d.Hands)), d.size
	for i, cards := range d.Hands {
		keepsTheRest = i == len(d.Hands)-1 && left-cards < cards
		if keepsTheRest {
			cards = left - cards
		}
		for range cards {
			bounds[i] = append(bounds[i], vector.Below(int(left)))
			left--
		}
	}
	return bounds, keepsTheRest
}

// A laneDealer makes a batch of deals at once.
type laneDealer struct {
	*vector.Counter
	*sheet
	deal              dealKernel
	groups            int
	bounds            [][]vector.Bound // by hand
	keepsTheRest      bool
	picks, full, left []vector.Row
}

func newLaneDealer(d *deck, measures []rules.Measure, layout outcome.Layout, ops *vector.Ops, deal dealKernel) *laneDealer {
	groups := (len(d.piles) - 1 + pilesAtOnce - 1) / pilesAtOnce
	piles := groups*pilesAtOnce + 1
	l := &laneDealer{
		sheet: newSheet(d, piles, measures, ops), deal: deal, groups: groups,
		picks: make([]vector.Row, d.size), full: make([]vector.Row, piles), left: make([]vector.Row, piles),
	}
	l.Counter = vector.NewCounter(ops, layout, l.columns)
	l.bounds, l.keepsTheRest = d.draws()
	for i, p := range d.piles {
		l.full[i] = vector.Filled(uint8(p.copies))
	}
	return l
}

func (l *laneDealer) Play(stream *simulate.Stream, trials int) error {
	for ; trials > 0; trials -= simulate.LaneCount {
		stock := l.full
		for hand, bounds := range l.bounds {
			picks := l.picks[:len(bounds)]
			l.ops.Draw(stream, bounds, picks)
			l.deal(picks, stock, l.left, l.rows, l.groups)
			if l.keepsTheRest && hand == len(l.bounds)-1 {
				copy(l.rows, l.left)
			}
			l.read(hand)
			stock = l.left
		}
		l.Count(trials)
	}
	return nil
}

// dealGo keeps, for each pile, how many cards are left in it and the piles before
// it. Taking the r-th card takes 1 from every such count above r.
func dealGo(picks, stock, left, taken []vector.Row, groups int) {
	for word := range vector.Words {
		var before, after uint64 // the last pile's count, around the deal
		settle := func(pile int, remaining uint64) {
			vector.SetWord(&taken[pile], word, vector.Word(&stock[pile], word)-remaining)
			vector.SetWord(&left[pile], word, remaining)
		}
		for first := 0; first < groups*pilesAtOnce; first += pilesAtOnce {
			var upTo [pilesAtOnce]uint64
			for i := range upTo {
				before += vector.Word(&stock[first+i], word)
				upTo[i] = before
			}
			take(picks, word, &upTo)
			for i, count := range upTo {
				settle(first+i, count-after)
				after = count
			}
		}
		last := groups * pilesAtOnce
		settle(last, vector.Word(&stock[last], word)-(uint64(len(picks))*vector.Ones-(before-after)))
	}
}

func take(picks []vector.Row, word int, upTo *[pilesAtOnce]uint64) {
	a, b, c, d, e, f, g := upTo[0], upTo[1], upTo[2], upTo[3], upTo[4], upTo[5], upTo[6]
	for i := range picks {
		pick := vector.Word(&picks[i], word)
		a -= vector.Above(a, pick)
		b -= vector.Above(b, pick)
		c -= vector.Above(c, pick)
		d -= vector.Above(d, pick)
		e -= vector.Above(e, pick)
		f -= vector.Above(f, pick)
		g -= vector.Above(g, pick)
	}
	*upTo = [...]uint64{a, b, c, d, e, f, g}
}
