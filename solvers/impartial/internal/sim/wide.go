package sim

import (
	"math/bits"

	"github.com/bothways-go/bothways/simulate"
)

// A wide is a 128-bit count: a few large Nim heaps have more than 2^64 moves.
// It is the simulator's own, as the wall keeps the exact side's arithmetic from it.
type wide struct{ high, low uint64 }

func (w wide) plus(n uint64) wide {
	low, carry := bits.Add64(w.low, n, 0)
	return wide{w.high + carry, low}
}

func (w wide) minus(n uint64) wide {
	low, borrow := bits.Sub64(w.low, n, 0)
	return wide{w.high - borrow, low}
}

// drawBelow returns a number from 0 to w-1, each exactly as likely.
func (w wide) drawBelow(stream *simulate.Stream) wide {
	if w.high == 0 {
		return wide{low: stream.Below(w.low)}
	}
	for {
		if pick := (wide{stream.Below(w.high + 1), stream.Uint64()}); pick.high < w.high || pick.low < w.low {
			return pick
		}
	}
}
