package bench

import (
	"fmt"
	"math/big"
	"math/bits"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/model"
)

// These time the exact engines on rules written in Go, so that Starlark has no part in them.

// engineLimits has room for the largest games.
var engineLimits = exact.Limits{Work: 200e9, Memory: 8e9}

// timeAnswer times one question of a new game, and checks its answer to 10 digits.
func timeAnswer[S comparable](b *testing.B, limits exact.Limits, rules model.Rules[S], want float64, ask func(*model.Game[S], *exact.Budget) (exact.Enclosure, error)) {
	rules.Limits.States = 1e8
	loopWatchingMemory(b, func() {
		game, err := model.New(rules)
		require.NoError(b, err)
		got, err := ask(game, exact.NewBudget(b.Context(), limits))
		require.NoError(b, err)
		low, high := got.Floats()
		require.InEpsilon(b, want, low, 1e-10)
		require.InEpsilon(b, want, high, 1e-10)
	})
}

func meanOf[S comparable](measure string) func(*model.Game[S], *exact.Budget) (exact.Enclosure, error) {
	return func(game *model.Game[S], budget *exact.Budget) (exact.Enclosure, error) {
		return game.Mean(budget, measure)
	}
}

// walkRules is a walk that is reflected at 0, until it meets a far edge: one component of n × n states.
func walkRules(n int16, weights ...int64) model.Rules[[2]int16] {
	return model.Rules[[2]int16]{Measures: []string{"east"}, Step: func(turn *model.Turn, at [2]int16) ([2]int16, error) {
		if at[0] == n || at[1] == n {
			return at, turn.Done(oneIf(at[0] == n))
		}
		move := turn.Weighted(weights...)
		at[move/2] = max(0, at[move/2]+1-2*int16(move%2))
		return at, nil
	}}
}

// BenchmarkEngineWalk is in fractions at 60, and enclosed from 100. The goal at 1000 is 20 s and 400 MB.
func BenchmarkEngineWalk(b *testing.B) {
	if testing.Short() {
		b.Skip("takes many seconds")
	}
	for _, c := range []struct {
		n    int16
		east float64
	}{{60, 0.51202124752076854}, {100, 0.50935018075838}, {300, 0.50541913880394}, {1000, 0.502971959405}} {
		b.Run(fmt.Sprint("drift-", c.n), func(b *testing.B) {
			timeAnswer(b, exact.DefaultLimits(), walkRules(c.n, 7, 3, 6, 2), c.east, meanOf[[2]int16]("east"))
		})
	}
	b.Run("level-1000", func(b *testing.B) {
		timeAnswer(b, exact.DefaultLimits(), walkRules(1000, 1, 1, 1, 1), 0.5, meanOf[[2]int16]("east"))
	})
}

// BenchmarkEngineBingo marks a card until a line is full. The goal is 45 s and 3 GB.
func BenchmarkEngineBingo(b *testing.B) {
	if testing.Short() {
		b.Skip("takes many seconds")
	}
	const row, column, card = 0x1f, 0x108421, 1<<25 - 1
	lines := []uint32{0x1041041, 0x111110}
	for i := range 5 {
		lines = append(lines, row<<(5*i), column<<i)
	}
	rules := model.Rules[uint32]{Start: 1 << 12, Step: func(turn *model.Turn, marked uint32) (uint32, error) {
		for _, line := range lines {
			if marked&line == line {
				return 0, turn.Done()
			}
		}
		free := card &^ marked
		for range turn.Pick(bits.OnesCount32(free)) {
			free &= free - 1
		}
		return marked | free&-free, nil
	}}
	timeAnswer(b, engineLimits, rules, 13.608083508002743, meanOf[uint32](model.Steps))
}

// A yahtzeeState has the open boxes as bits, and the number of dice that show each face.
type yahtzeeState struct {
	boxes    uint16
	throws   uint8
	throwing bool
	held     [6]uint8
}

func yahtzeePoints(box int, held [6]uint8) int64 {
	sum, most, kinds, run, longest := 0, 0, 0, 0, 0
	for face, copies := range held {
		run = (run + 1) * min(int(copies), 1)
		sum, most, kinds, longest = sum+(face+1)*int(copies), max(most, int(copies)), kinds+min(int(copies), 1), max(longest, run)
	}
	if box < 6 {
		return int64(box+1) * int64(held[box])
	}
	scores := [...]int{sum, sum, 25, 30, 40, 50, sum}
	return int64(scores[box-6]) * oneIf([...]bool{most >= 3, most >= 4, most == 3 && kinds == 2, longest >= 4, longest == 5, most == 5, true}[box-6])
}

func yahtzeeStep(turn *model.Turn, s yahtzeeState) (yahtzeeState, error) {
	switch {
	case s.boxes == 0:
		return s, turn.Done()
	case s.throwing:
		dice := 5
		for _, copies := range s.held {
			dice -= int(copies)
		}
		for _, face := range turn.Dice(dice, 6) {
			s.held[face-1]++
		}
		s.throws, s.throwing = s.throws-1, false
	case s.throws > 0:
		keeps := 1
		for _, copies := range s.held {
			keeps *= int(copies) + 1
		}
		keep := turn.Choose(keeps)
		for face, copies := range s.held {
			s.held[face], keep = uint8(keep%(int(copies)+1)), keep/(int(copies)+1)
		}
		s.throwing = true
	default:
		open := s.boxes
		for range turn.Choose(bits.OnesCount16(open)) {
			open &= open - 1
		}
		turn.Gain("score", yahtzeePoints(bits.TrailingZeros16(open), s.held))
		s = yahtzeeState{boxes: s.boxes &^ (open & -open), throws: 3, throwing: true}
	}
	return s, nil
}

// BenchmarkEngineYahtzee finds the best score without bonuses, over 14 million states. The goal is 120 s and 5 GB.
func BenchmarkEngineYahtzee(b *testing.B) {
	if testing.Short() {
		b.Skip("takes many seconds")
	}
	rules := model.Rules[yahtzeeState]{Start: yahtzeeState{boxes: 1<<13 - 1, throws: 3, throwing: true}, Step: yahtzeeStep, Gains: []string{"score"}, Maximize: "score"}
	timeAnswer(b, engineLimits, rules, 229.63849955049, (*model.Game[yahtzeeState]).Optimum)
}

// BenchmarkEngineExplore finds a million states with six branches each. The goal is a million a second for each core.
func BenchmarkEngineExplore(b *testing.B) {
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprint("2-branches/workers-", workers), func(b *testing.B) { explore(b, walkRules(1000, 1, 0, 1, 0), workers) })
		b.Run(fmt.Sprint("4-branches/workers-", workers), func(b *testing.B) { explore(b, walkRules(1000, 7, 3, 6, 2), workers) })
		b.Run(fmt.Sprint("6-branches/workers-", workers), func(b *testing.B) {
			explore(b, model.Rules[[2]int32]{Step: gridStep, Measures: []string{"won"}}, workers)
		})
	}
}

func explore[S comparable](b *testing.B, rules model.Rules[S], workers int) {
	if testing.Short() && workers > 1 {
		b.Skip("takes seconds")
	}
	states := 0
	for b.Loop() {
		game, err := model.New(rules)
		require.NoError(b, err)
		found, err := game.States(exact.NewBudget(b.Context(), exact.Limits{Workers: workers}))
		require.NoError(b, err)
		states += found
	}
	b.ReportMetric(float64(states)/b.Elapsed().Seconds(), "states/s")
}

// BenchmarkEnginePig solves Pig to 100 for two players, a million states, on a graph built by hand.
func BenchmarkEnginePig(b *testing.B) {
	if testing.Short() {
		b.Skip("takes many seconds")
	}
	process, won := pigProcess(100)
	for b.Loop() {
		policy, err := process.OptimizeOrEnclose(exact.NewBudget(b.Context(), exact.DefaultLimits()), exact.Objective{Payoff: func(ending int) int64 { return oneIf(ending == won) }})
		require.NoError(b, err)
		low, high := policy.Optimum().Floats()
		require.InDelta(b, 0.5306, low, 5e-5)
		require.InEpsilon(b, low, high, 1e-10)
	}
}

func pigProcess(goal int) (process *exact.Process, won int) {
	type state struct{ mover, own, other, turn int }
	process = new(exact.Process)
	queue, nodes := []state{{}}, map[state]int32{{}: int32(process.Add(true))}
	endings := [2]int32{int32(process.Add(false)), int32(process.Add(false))}
	nodeOf := func(s state) int32 {
		if s.own+s.turn >= goal {
			return endings[s.mover]
		}
		if _, known := nodes[s]; !known {
			nodes[s], queue = int32(process.Add(true)), append(queue, s)
		}
		return nodes[s]
	}
	certain, sixth := process.Label(big.NewInt(1), big.NewInt(1), 0), process.Label(big.NewInt(1), big.NewInt(6), 0)
	for i := 0; i < len(queue); i++ {
		s, roll := queue[i], process.Add(false)
		faces := []exact.Edge{{To: nodeOf(state{1 - s.mover, s.other, s.own, 0}), Label: sixth}}
		for face := 2; face <= 6; face++ {
			faces = append(faces, exact.Edge{To: nodeOf(state{s.mover, s.own, s.other, s.turn + face}), Label: sixth})
		}
		process.SetEdges(roll, exact.Nature, faces)
		options := []exact.Edge{{To: int32(roll), Label: certain}}
		if s.turn > 0 {
			options = append(options, exact.Edge{To: nodeOf(state{1 - s.mover, s.other, s.own + s.turn, 0}), Label: certain})
		}
		process.SetEdges(int(nodes[s]), exact.Player+exact.Owner(s.mover), options)
	}
	return process, int(endings[0])
}
