package model

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/agree"
	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/simulate"
)

// chances solves a game, and checks that its simulation agrees.
func chances[S comparable](t *testing.T, rules Rules[S], trials uint64, fields ...Field) map[string]string {
	game, err := New(rules)
	require.NoError(t, err)
	solution, err := game.Solve(nil, fields...)
	require.NoError(t, err)
	found := map[string]string{}
	for o := range solution.Dist.All() {
		found[fmt.Sprint(o.Values())] = solution.Dist.Chance(o).String()
	}
	if trials > 0 {
		simulation, err := game.Simulation(nil, fields...)
		require.NoError(t, err)
		tally, err := simulate.Run(t.Context(), simulation.Experiment, simulate.Plan{Seed: 3, Trials: trials})
		require.NoError(t, err)
		report, err := agree.Test(solution.Dist, tally, agree.Options[Outcome]{})
		require.NoError(t, err)
		require.True(t, report.Agrees(), "the simulation disagrees: %v", report)
	}
	return found
}

func digitsOf(hand []int) (code int64) {
	for _, item := range hand {
		code = 10*code + int64(item)
	}
	return code
}

func handChances(t *testing.T, trials uint64, draw func(*Turn) []int) map[string]string {
	return chances(t, Rules[int]{Measures: []string{"hand"}, Step: func(turn *Turn, _ int) (int, error) {
		return 0, turn.Done(digitsOf(slices.Sorted(slices.Values(draw(turn)))))
	}}, trials, Field{Measure: "hand"})
}

func TestDiceAreRollsInOrder(t *testing.T) {
	for n := range 6 {
		want := handChances(t, 0, func(turn *Turn) (hand []int) {
			for range n {
				hand = append(hand, turn.Roll(4))
			}
			return hand
		})
		assert.Equal(t, want, handChances(t, 5000, func(turn *Turn) []int { return turn.Dice(n, 4) }))
	}
	many := chances(t, Rules[int]{Measures: []string{"top"}, Step: func(turn *Turn, _ int) (int, error) {
		return 0, turn.Done(int64(turn.Dice(70, 2)[69]))
	}}, 0, Field{Measure: "top"})
	assert.Equal(t, "1/1180591620717411303424", many["[1]"])
}

func TestADealIsPicksWithoutReplacement(t *testing.T) {
	for _, counts := range [][]int64{{1, 1, 1, 1, 1}, {0, 3, 0, 1, 2, 0}, {5}, {1, 4}} {
		for n := range 6 {
			want := handChances(t, 0, func(turn *Turn) (hand []int) {
				left := slices.Clone(counts)
				for i := range n {
					hand = append(hand, turn.Weighted(left...))
					left[hand[i]]--
				}
				return hand
			})
			assert.Equal(t, want, handChances(t, 3000, func(turn *Turn) []int { return turn.Deal(counts, n) }), counts)
		}
	}
}

// A position is a place in a game, with the totals that gains keep out of the state.
type position struct{ place, a, b int64 }

// randomGame returns a game with two gains, and the same game with its totals in the state.
// If it has loops, no gain is negative and the state's totals stop at a cap.
func randomGame(seed uint64, loops bool, caps position) (withGains, inState Rules[position]) {
	const places = 5
	random := rand.New(rand.NewPCG(seed, 1))
	var moves [places][2][3]position
	for from := range moves {
		for i := range 6 {
			move := position{int64(from + 1 + random.IntN(2)), random.Int64N(5) - 2, random.Int64N(2)}
			if loops && i%3 > 0 {
				move.place = random.Int64N(places + 1)
			}
			if loops {
				move.a = max(move.a, 0)
			}
			moves[from][i/3][i%3] = move
		}
	}
	draw := func(turn *Turn, s position, gain func(position)) position {
		gain(position{b: int64(turn.Pick(2))})
		option := 0
		if !loops {
			option = turn.Choose(2)
		}
		move := moves[s.place][option][turn.Weighted(1, 2, 3)]
		gain(move)
		return move
	}
	withGains = Rules[position]{Measures: []string{"end"}, Gains: []string{"a", "b"}, Maximize: "a", Step: func(turn *Turn, s position) (position, error) {
		move := draw(turn, s, func(by position) { turn.Gain("a", by.a); turn.Gain("b", by.b) })
		if move.place >= places {
			return s, turn.Done(move.place)
		}
		return position{place: move.place}, nil
	}}
	inState = Rules[position]{Measures: []string{"end", "a", "b"}, Maximize: "a", Step: func(turn *Turn, s position) (position, error) {
		move := draw(turn, s, func(by position) { s.a, s.b = min(s.a+by.a, caps.a), min(s.b+by.b, caps.b) })
		s.place = move.place
		if s.place >= places {
			return s, turn.Done(s.place, s.a, s.b)
		}
		return s, nil
	}}
	return withGains, inState
}

func TestGainsAreTotalsKeptInTheState(t *testing.T) {
	for seed := range uint64(16) {
		loops, caps := seed%2 == 0, position{a: 99, b: 99}
		fields := []Field{{Measure: "b"}, {Measure: "end"}, {Measure: Steps, Capped: true, Cap: 3}, {Measure: "a", Capped: true, Cap: 2}}
		if loops {
			caps, fields[0].Capped, fields[0].Cap = position{a: 2, b: 3}, true, 3
		}
		withGains, inState := randomGame(seed, loops, caps)
		require.Equal(t, chances(t, inState, 0, fields...), chances(t, withGains, 2000, fields...), seed)

		game, _ := New(withGains)
		best, err := game.Best(nil)
		require.NoError(t, err)
		mean, err := game.Mean(nil, "a")
		require.NoError(t, err)
		assert.Equal(t, best.RatString(), mean.String(), "the mean and the optimum differ")
	}
}

// explode throws a six again. Each face is gained less some cost, and over a denominator.
func explode(t *testing.T, cost, denominator int64) *Game[int] {
	return open(t, Rules[int]{Gains: []string{"total"}, Step: func(turn *Turn, _ int) (int, error) {
		face := int64(turn.Roll(6))
		turn.GainRat("total", big.NewRat(face-cost, denominator))
		if face == 6 {
			return 0, nil
		}
		return 0, turn.Done()
	}})
}

func TestAnEndlessGainHasMoments(t *testing.T) {
	for want, game := range map[string]*Game[int]{"21/5": explode(t, 0, 1), "-21/5": explode(t, 7, 1), "3/35": explode(t, 3, 7)} {
		mean, err := game.Mean(nil, "total")
		require.NoError(t, err)
		assert.Equal(t, want, mean.String())
	}
	solution, err := explode(t, 0, 1).Solve(nil, Field{Measure: "total", Moments: true, Cap: 600})
	require.NoError(t, err)
	require.Len(t, solution.Moments, 1)
	for _, moments := range solution.Moments {
		assert.Equal(t, "3021/5 266/25", fmt.Sprint(moments.Mean, moments.Variance))
	}
	_, err = explode(t, 0, 1).Solve(nil, Field{Measure: "total"})
	assert.ErrorIs(t, err, exact.ErrEndlessTotal)
	_, err = explode(t, 7, 1).Solve(nil, Field{Measure: "total", Capped: true, Cap: -3})
	assert.ErrorIs(t, err, exact.ErrEndlessTotal)
	_, err = explode(t, 0, 7).Solve(nil, Field{Measure: "total", Capped: true, Cap: 3, Denominator: 2})
	assert.ErrorAs(t, err, new(*DenominatorError))
}

func TestAGainThatLoopsBackIsListed(t *testing.T) {
	assert.Equal(t, map[string]string{"[-2]": "3/5", "[3]": "2/5"}, chances(t, Rules[int]{Start: 2, Gains: []string{"profit"}, Step: func(turn *Turn, coins int) (int, error) {
		if coins == 0 || coins == 5 {
			return 0, turn.Done()
		}
		bet := 2*turn.Pick(2) - 1
		turn.Gain("profit", int64(bet))
		return coins + bet, nil
	}}, 2000, Field{Measure: "profit"}))
}

func TestFractionsOfAnySize(t *testing.T) {
	p := new(big.Rat).SetFrac(new(big.Int).Exp(big.NewInt(97), big.NewInt(20), nil), new(big.Int).Exp(big.NewInt(100), big.NewInt(20), nil))
	found := chances(t, Rules[int]{Measures: []string{"pay"}, Step: func(turn *Turn, _ int) (int, error) {
		if turn.ChanceRat(p) {
			return 0, turn.DoneRat(big.NewRat(3, 2))
		}
		return 0, turn.DoneRat(big.NewRat(-int64(turn.WeightedRat(p, new(big.Rat), big.NewRat(1, 3))), 10))
	}}, 5000, Field{Measure: "pay", Denominator: 10})
	assert.Equal(t, p.RatString(), found["[15]"])
	assert.Len(t, found, 3)
}

func TestUniformIsOnlySimulated(t *testing.T) {
	game := open(t, Rules[int]{Measures: []string{"low"}, Step: func(turn *Turn, _ int) (int, error) {
		return 0, turn.Done(int64(max(0, big.NewRat(1, 4).Cmp(turn.Uniform()))))
	}})
	_, err := game.Solve(nil)
	assert.ErrorIs(t, err, ErrContinuous)
	simulation, err := game.Simulation(nil, Field{Measure: "low"})
	require.NoError(t, err)
	tally, err := simulate.Run(t.Context(), simulation.Experiment, simulate.Plan{Trials: 10_000})
	require.NoError(t, err)
	for o, count := range tally.Counts {
		assert.InDelta(t, 7500-5000*o.Values()[0], count, 250)
	}
}

func TestAMeanRangesOverTiedPolicies(t *testing.T) {
	// After a 2, a sure 1 ties with a toss for 2, and so does passing if that is allowed.
	for options, wantSteps := range map[int]string{2: "[0, 1/2]", 3: "[0, inf]"} {
		game := open(t, Rules[int]{Measures: []string{"prize"}, Maximize: "prize", Step: func(turn *Turn, state int) (int, error) {
			if state == 1 {
				return 0, turn.Done(2 * int64(turn.Pick(2)))
			}
			if state == 0 && turn.Roll(2) == 1 {
				return 0, turn.Done(1)
			}
			if choice := turn.Choose(options); choice > 0 {
				return choice, nil
			}
			return 0, turn.Done(1)
		}})
		value := func(o Outcome) *big.Rat { return big.NewRat(o.Values()[0], 1) }
		tie, err := game.MeanRange(nil, func(o Outcome) *big.Rat { return big.NewRat(o.Values()[0]/2, 1) }, Field{Measure: "prize"})
		require.NoError(t, err)
		assert.Equal(t, "the choice in state 0, after roll(2) = 2: [0, 1/4]", tie.Where+": "+tie.Means.String())
		tie, err = game.MeanRange(nil, value, Field{Measure: "prize"})
		require.NoError(t, err)
		assert.Equal(t, ": 1", tie.Where+": "+tie.Means.String())
		tie, err = game.MeanRange(nil, value, Field{Measure: Steps, Moments: true, Cap: math.MinInt64})
		require.NoError(t, err)
		assert.Equal(t, wantSteps, tie.Means.String())
	}
}
