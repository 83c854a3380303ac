package sim

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers/internal/simkit"
	"github.com/bothways-go/bothways/solvers/internal/simkit/simtest"
	"github.com/bothways-go/bothways/solvers/internal/simkit/vector"
	"github.com/bothways-go/bothways/solvers/monopoly/internal/rules"
)

var variants = []rules.Rules{{Variant: rules.DiceOnly}, {Variant: rules.ArticleMatrix}, article, shortStay, longStay, keeping}

func invent(random *rand.Rand) rules.Rules {
	r := simtest.Among(random, variants...)
	r.Sides, r.Rolls = 1+simtest.UpTo(random, mostLaneSides-1), 1+simtest.UpTo(random, 200)
	if r.Sides > 3 && random.IntN(3) == 0 {
		r.Rolls, r.PerTurn = 0, r.Variant == rules.Standard && random.IntN(3) > 0
	}
	return r
}

func TestKernelsAgree(t *testing.T) {
	simtest.KernelsAgree(t, 40, invent, func(r rules.Rules) simkit.Experiment {
		e, _, err := New(r, []rules.Measure{{Type: rules.Square}, {Type: rules.InJail}}, simtest.Layout(2), simtest.Budget(1e6))
		require.NoError(t, err)
		return e
	})
}

// Tokens start anywhere, so that rare squares and streaks meet every throw.
func TestEveryKernelRollsByTheBoard(t *testing.T) {
	const rolls = 40
	simtest.ForAll(t, 100, invent, func(r rules.Rules, seed, _ uint64) string {
		g, stream := game{board: newBoard(r), sides: uint64(r.Sides), perTurn: r.PerTurn}, simulate.NewStream(seed, 0)
		var first laneTokens
		stream.LanesBelow(squares, &first.place)
		stream.LanesBelow(rolls, &first.turns)
		if g.countsDoubles {
			stream.LanesBelow(3, &first.streak)
		}
		dice, cards, want, last := make([]vector.Row, rolls), make([]vector.Row, rolls), make([]vector.Row, rolls), first
		for roll := range rolls {
			stream.LanesBelow(int(g.sides*g.sides), &dice[roll])
			stream.LanesBelow(g.cards, &cards[roll])
			for lane, draw := range dice[roll] {
				if g.perTurn && last.turns[lane] == 0 {
					continue
				}
				next := g.roll(token{last.place[lane], last.streak[lane]}, g.throwOf(1+uint64(draw)/g.sides, 1+uint64(draw)%g.sides), cards[roll][lane])
				last.place[lane], last.streak[lane] = next.place, next.streak
				if g.perTurn && g.endsTurn(next) {
					last.turns[lane]--
				}
			}
			want[roll] = last.place
		}
		for _, kernel := range simulate.Kernels() {
			if tokens, places := first, make([]vector.Row, rolls); kernels[kernel] != nil {
				kernels[kernel](g)(&tokens, dice, cards, places)
				if tokens != last || [rolls]vector.Row(places) != [rolls]vector.Row(want) {
					return "the " + kernel.String() + " kernel strays"
				}
			}
		}
		return ""
	})
}

func TestLargeDiceFallBackToGo(t *testing.T) {
	assert.Equal(t, simulate.Go, experiment(t, rules.Rules{Sides: mostLaneSides + 1, Rolls: 1}).Kernel(simulate.Auto))
}

func BenchmarkLongRunPerTurn(b *testing.B) {
	r := longStay
	r.PerTurn = true
	simtest.Benchmark(b, experiment(b, r))
}
