package vm

import (
	"math"
	"math/big"
	"slices"
)

// This file lists the ways that a draw of several dice or cards can go.

// branchOnHands resumes the frame with each ascending hand of dice or cards, or if ordered, each sequence of dice.
func (m *Machine) branchOnHands(ordered bool) {
	x, d := &m.explorer, &m.draw
	total := one
	if d.op == opDeal {
		total = binomial(d.total, int64(d.count))
		x.cardsAfter = append(x.cardsAfter[:0], d.weights...)
		for kind, left := 0, d.total; kind < d.options; kind++ {
			left -= d.weights[kind]
			x.cardsAfter[kind] = left
		}
	} else if d.count*math.Ilogb(float64(2*d.options)) <= 64 {
		for range d.count {
			total = total.times(weight{small: uint64(d.options)})
		}
	} else {
		total = weightOf(new(big.Int).Exp(big.NewInt(int64(d.options)), big.NewInt(int64(d.count)), nil))
	}
	d.hand = append(d.hand[:0], make([]int64, d.count)...)
	x.beginOptions(total, d.hand)
	if !ordered {
		m.fillHand(0, 0, one)
		return
	}
	for more := true; more; more = d.nextSequence() {
		m.resume(d, one)
	}
}

// reportSorting says that the rolls which follow some ascending ones merge, one by one, into their ascending order.
func (m *Machine) reportSorting(rolled []int64) {
	x, d := &m.explorer, &m.draw
	for face := int64(0); face < int64(d.options) && len(rolled) < d.count; face++ {
		more := append(slices.Clip(rolled), face)
		if slices.IsSorted(more) {
			m.reportSorting(more)
			continue
		}
		x.taken = more
		path := slices.Clone(x.currentPath())
		slices.Sort(more)
		x.out.Merge(path, x.currentPath())
		if x.out.IsCheckDue() {
			x.check(0)
		}
	}
}

func (d *draw) nextSequence() (exists bool) {
	for i := range slices.Backward(d.hand) {
		d.hand[i]++
		if d.hand[i] < int64(d.options) {
			return true
		}
		d.hand[i] = 0
	}
	return false
}

// fillHand completes the hand in every way with options from first up. The share of what is
// filled counts the places that those dice can take, or the copies that those cards can be.
func (m *Machine) fillHand(filled, first int, share weight) {
	x, d := &m.explorer, &m.draw
	left := int64(d.count - filled)
	if left == 0 {
		m.resume(d, share)
		return
	}
	for option := first; option < d.options; option++ {
		among, after := left, left
		if d.op == opDeal {
			among, after = d.weights[option], x.cardsAfter[option]
		} else if option == d.options-1 {
			after = 0
		}
		most := min(among, left)
		for i := range most {
			d.hand[filled+int(i)] = int64(option)
		}
		ways := binomial(among, most)
		for copies := most; copies >= max(1, left-after); copies-- {
			m.fillHand(filled+int(copies), option+1, share.times(ways))
			ways = ways.times(weight{small: uint64(copies)}).over(uint64(among - copies + 1))
		}
		if after < left {
			return
		}
	}
}

// countHands returns how many differ, or some number above enough.
func (d *draw) countHands(ordered bool, enough float64) float64 {
	if ordered {
		return math.Pow(float64(d.options), float64(d.count))
	}
	hands := 1.0
	if d.op != opDeal {
		for i := range min(d.count, d.options-1) {
			hands *= float64(d.count+d.options-1-i) / float64(i+1)
		}
		return hands
	}
	// The hands are as many as what they leave, and bySize[n] counts those of n cards among the kinds so far.
	size := min(d.count, int(d.total)-d.count)
	bySize := append([]float64{1}, make([]float64, size)...)
	for _, copies := range d.weights {
		for n := 1; n <= size; n++ {
			bySize[n] += bySize[n-1]
		}
		for n := size; n > int(copies); n-- {
			bySize[n] -= bySize[n-int(copies)-1]
		}
		if most := slices.Max(bySize); most > max(enough, 1e15) {
			return most
		}
	}
	return bySize[size]
}
