package starmodel

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/input"
)

// raceSource has two counters race to 1000, by one draw in each step.
const raceSource = `
def start(p):
    return (0, 0)

def step(p, at):
    x, y = at
    if x >= 1000 or y >= 1000:
        return done(won = x >= 1000)
    %s
`

// BenchmarkExplore finds a million states. The goal is a million a second for each core.
func BenchmarkExplore(b *testing.B) {
	for _, c := range []struct{ name, move string }{
		{"2-branches", "return (x + 1, y) if chance(1, 3) else (x, y + 1)"},
		{"4-branches", "dx, dy = pick([(1, 0), (-1, 0), (0, 1), (0, -1)], weights = [7, 3, 6, 2])\n    return (max(0, x + dx), max(0, y + dy))"},
		{"6-branches", "face = roll(6)\n    return (x + face, y) if face <= 3 else (x, y + face - 3)"},
	} {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprint(c.name, "/workers-", workers), func(b *testing.B) {
				if testing.Short() && workers > 1 {
					b.Skip("takes seconds")
				}
				states := 0
				for b.Loop() {
					in, err := open(fmt.Sprintf(raceSource, c.move), input.DefaultLimits())
					require.NoError(b, err)
					found, err := in.game.States(exact.NewBudget(b.Context(), exact.Limits{Workers: workers}))
					require.NoError(b, err)
					require.Zero(b, in.game.Fallbacks())
					states += found
				}
				b.ReportMetric(float64(states)/b.Elapsed().Seconds(), "states/s")
			})
		}
	}
}
