package vector

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/internal/outcome"
	"github.com/bothways-go/bothways/simulate"
)

func withEachKernel(t *testing.T, test func(*testing.T, *Ops, *rand.Rand)) {
	for _, kernel := range simulate.Kernels() {
		if ops := kernels[kernel]; ops != nil {
			t.Run(kernel.String(), func(t *testing.T) { test(t, ops, rand.New(rand.NewPCG(1, 2))) })
		}
	}
}

func scatter(rows []Row, below int, random *rand.Rand) {
	for i := range rows {
		for lane := range rows[i] {
			rows[i][lane] = uint8(random.IntN(below))
		}
	}
}

func TestDrawsAreTheStreams(t *testing.T) {
	withEachKernel(t, func(t *testing.T, ops *Ops, _ *rand.Rand) {
		var bounds []Bound
		for n := 1; n <= 256; n++ {
			bounds = append(bounds, Below(n))
		}
		// So many draws reject often, and some generators twice running.
		stream, plain, got, want := simulate.NewStream(1, 0), simulate.NewStream(1, 0), make([]Row, 256), make([]Row, 256)
		for range 100 {
			ops.Draw(stream, bounds, got)
			ops.Draw(stream, nil, nil)
			for i := range want {
				plain.LanesBelow(i+1, &want[i])
			}
			require.True(t, slices.Equal(want, got))
		}
		assert.Equal(t, plain, stream)
	})
}

func TestAboveComparesEveryPairOfBytes(t *testing.T) {
	for a := range uint64(256) {
		for b := range uint64(256) {
			// Neighbouring lanes compare the other way round.
			const even, odd = Ones & 0x00ff00ff00ff00ff, Ones & 0xff00ff00ff00ff00
			if got, want := Above(a*even+b*odd, b*even+a*odd), min(a-min(a, b), 1)*even+min(b-min(a, b), 1)*odd; got != want {
				t.Fatalf("%d and %d give %x", a, b, got)
			}
		}
	}
}

func TestFolds(t *testing.T) {
	withEachKernel(t, func(t *testing.T, ops *Ops, random *rand.Rand) {
		rows := make([]Row, 20)
		for round := range 256 {
			below := []int{256, 12, 2}[round%3]
			scatter(rows, below, random)
			which, least := make([]uint32, round%20), uint8(round%below)
			for i := range which {
				which[i] = random.Uint32N(20)
			}
			var largest, sum, count, run, longest Row
			for _, i := range which {
				for lane, b := range rows[i] {
					largest[lane], sum[lane] = max(largest[lane], b), sum[lane]+b
					run[lane]++
					if b < least {
						run[lane] = 0
					}
					count[lane], longest[lane] = count[lane]+min(run[lane], 1), max(longest[lane], run[lane])
				}
			}
			of := func(fold Fold) (out Row) {
				fold(rows, which, least, &out)
				return out
			}
			require.Equal(t, []Row{largest, count, longest}, []Row{of(ops.Largest), of(ops.AtLeast), of(ops.LongestRun)})
			if below < 256 {
				require.Equal(t, sum, of(ops.Sum))
			}
		}
	})
}

func TestHistogram(t *testing.T) {
	withEachKernel(t, func(t *testing.T, ops *Ops, random *rand.Rand) {
		for _, size := range []int{1, 8, 9, 40, 96, 128, 255} {
			h := NewHistogram(ops, size)
			for range 2 {
				want, got := make([]uint64, size), make([]uint64, size)
				for _, n := range []int{MostRows, MostRows, 1, 37, MostRows, 100} {
					rows, lanes := h.Rows(n), min(random.IntN(2*simulate.LaneCount), simulate.LaneCount)
					scatter(rows, size, random)
					for i := range rows {
						for _, b := range rows[i][:lanes] {
							want[b]++
						}
					}
					h.Keep(rows, lanes)
				}
				h.Drain(func(b int, count uint64) { got[b] = count })
				require.Equal(t, want, got)
			}
		}
	})
}

func TestCounterAtEverySize(t *testing.T) {
	withEachKernel(t, func(t *testing.T, ops *Ops, random *rand.Rand) {
		for _, sizes := range [][]int{{}, {13}, {256}, {15, 17}, {16, 16}, {1, 255, 1}, {64, 64, 64}, {65, 64, 64}, slices.Repeat([]int{256}, 9)} {
			rows, columns, layout := make([]Row, len(sizes)), make([]Column, len(sizes)), make(outcome.Layout, len(sizes))
			for i, size := range sizes {
				columns[i], layout[i] = Column{&rows[i], UpTo(size - 1)}, outcome.Field{High: 10, Capped: i == 0}
				slices.Reverse(columns[i].Values)
			}
			c, want, got := NewCounter(ops, layout, columns), map[outcome.Key]uint64{}, map[outcome.Key]uint64{}
			for _, trials := range []int{1000, 64, 7} {
				for i, size := range sizes {
					scatter(rows[i:i+1], size, random)
				}
				for lane := range min(trials, simulate.LaneCount) {
					var values []int64
					for i, size := range sizes {
						values = append(values, int64(size-1-int(rows[i][lane])))
					}
					want[layout.Key(values...)]++
				}
				c.Count(trials)
			}
			for range 2 {
				c.Drain(func(key outcome.Key, count uint64) { got[key] += count })
				require.Equal(t, want, got, "%v", sizes)
			}
		}
	})
}
