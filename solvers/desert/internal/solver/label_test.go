package solver

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// A leg is a stretch of some future, which ends at a village or the finish.
type leg struct {
	use    Boxes
	income int64
}

// bestFuture tries every way to share a future's boxes between the start and the villages.
func bestFuture(g *goods, l label, future []leg, capacity int64) int64 {
	if len(future) == 0 {
		return l.cash
	}
	best, use := int64(noPlan), future[0].use
	for w := range use[water] + 1 {
		for f := range use[food] + 1 {
			early, next := Boxes{w, f}, l
			allowed := (w == 0 || l.open[water]) && (f == 0 || l.open[food]) && (l.supplied || early == use)
			if allowed && g.charge(&next, early, use.minus(early)) {
				next.cash += future[0].income
				next.supplied, next.latest = true, slack{capacity, next.cash}
				best = max(best, bestFuture(g, next, future[1:], capacity))
			}
		}
	}
	return best
}

// The bounds put good labels first, so whole games seldom show a faulty dominance rule.
func TestADominatedLabelHasNoBetterFuture(t *testing.T) {
	const capacity = 12
	random := rand.New(rand.NewPCG(8, 9))
	dominated := 0
	for range 200_000 {
		g := &goods{{Mass: random.Int64N(3), Price: random.Int64N(4)}, {Mass: random.Int64N(3), Price: random.Int64N(4)}}
		draw := func() label {
			l := label{cash: 20 + random.Int64N(8), supplied: random.IntN(4) > 0, open: [2]bool{true, true}}
			l.latest = slack{random.Int64N(capacity), random.Int64N(l.cash)}
			l.start = l.latest
			if l.supplied {
				l.start = slack{random.Int64N(l.latest.room + 1), random.Int64N(l.latest.cash + 1)}
				l.open = [2]bool{random.IntN(3) > 0, random.IntN(3) > 0}
			}
			return l
		}
		a, b := draw(), draw()
		trimmedA, trimmedB := a, b
		g.trim(&trimmedA)
		g.trim(&trimmedB)
		if !trimmedA.dominates(&trimmedB, 2*g.mostPrice(b.latest.room)) {
			continue
		}
		dominated++
		for range 4 {
			future := make([]leg, 1+random.IntN(3))
			for i := range future {
				future[i] = leg{Boxes{random.Int64N(4), random.Int64N(4)}, random.Int64N(10)}
			}
			if mine, theirs := bestFuture(g, trimmedA, future, capacity), bestFuture(g, b, future, capacity); mine < theirs {
				require.Failf(t, "wrongly dominated", "%d < %d\n%+v\n%+v\n%+v\n%+v", mine, theirs, *g, a, b, future)
			}
		}
	}
	require.Greater(t, dominated, 10_000)
}
