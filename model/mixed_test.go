package model_test

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/agree"
	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/model"
	"github.com/bothways-go/bothways/simulate"
)

func gameOf[S comparable](t testing.TB, rules model.Rules[S]) *model.Game[S] {
	game, err := model.New(rules)
	require.NoError(t, err)
	return game
}

// provedValue returns the optimum, which must be a fraction that both best responses confirm.
func provedValue[S comparable](t testing.TB, game *model.Game[S]) *big.Rat {
	value, err := game.Best(nil)
	require.NoError(t, err)
	bounds, err := game.Guarantees(nil)
	require.NoError(t, err)
	low, high := bounds.Floats()
	require.True(t, bounds.Contains(value) && high-low < 1e-9, "the best responses give %v, and the solver %v", bounds, value)
	return value
}

func requirePlayAgrees[S comparable](t *testing.T, game *model.Game[S], field model.Field) {
	solution, err := game.Solve(nil, field)
	require.NoError(t, err)
	simulation, err := game.Simulation(nil, field)
	require.NoError(t, err)
	tally, err := simulate.Run(context.Background(), simulation.Experiment, simulate.Plan{Seed: 1, Trials: 20_000})
	require.NoError(t, err)
	report, err := agree.Test(solution.Dist, tally, agree.Options[model.Outcome]{Alpha: 1e-9})
	require.NoError(t, err)
	require.True(t, report.Agrees(), "the simulator disagrees")
}

func matrixRules(payoffs [][]int64) model.Rules[int] {
	return model.Rules[int]{Measures: []string{"profit", "row"}, Maximize: "profit", Step: func(t *model.Turn, _ int) (int, error) {
		row, column := t.Together(model.Choice{Options: len(payoffs)}, model.Choice{Options: len(payoffs[0])})
		return 0, t.Done(payoffs[row][column], int64(row))
	}}
}

type pokerState struct {
	cards         [2]int
	board         int
	earlier, bets string
	paid          [2]int64
}

// pokerRules is Kuhn poker with one round of bets, and Leduc hold'em with two.
func pokerRules(ranks, rounds int) model.Rules[pokerState] {
	draw := func(t *model.Turn, gone [2]int) int {
		left := make([]int64, ranks+1)
		for rank := range ranks {
			left[rank+1] = int64(rounds)
		}
		left[gone[0]]--
		left[gone[1]]--
		return t.Weighted(left[1:]...) + 1
	}
	return model.Rules[pokerState]{Start: pokerState{paid: [2]int64{1, 1}}, Measures: []string{"profit"}, Maximize: "profit",
		Step: func(t *model.Turn, s pokerState) (pokerState, error) {
			seat, stake := len(s.bets)%2, max(s.paid[0], s.paid[1])
			isClosed := len(s.bets) >= 2 && strings.HasSuffix(s.bets, "c")
			switch {
			case s.cards[0] == 0:
				s.cards[0] = draw(t, s.cards)
				s.cards[1] = draw(t, s.cards)
				return s, nil
			case isClosed && rounds == 2 && s.board == 0:
				s.board, s.earlier, s.bets = draw(t, s.cards), s.bets, ""
				return s, nil
			case isClosed && s.cards[0] == s.cards[1]:
				return s, t.Done(0)
			case isClosed && (s.cards[0] == s.board || s.cards[1] != s.board && s.cards[0] > s.cards[1]):
				return s, t.Done(stake)
			case isClosed:
				return s, t.Done(-stake)
			}
			options := "c"
			if strings.Count(s.bets, "r") < rounds {
				options += "r"
			}
			if s.paid[0] != s.paid[1] {
				options += "f"
			}
			bet := options[t.Decide(model.Choice{Player: seat + 1, Options: len(options), Name: func(i int) string { return options[i : i+1] },
				HasView: true, View: fmt.Sprintf("%d/%d/%s/%s", s.cards[seat], s.board, s.earlier, s.bets)})]
			if bet == 'f' {
				return s, t.Done(int64(2*seat-1) * s.paid[seat])
			}
			if bet == 'r' {
				stake += int64(rounds * (1 + min(s.board, 1)))
			}
			s.paid[seat], s.bets = stake, s.bets+string(bet)
			return s, nil
		}}
}

// goofspielRules has prizes and cards from 1 up, but player 2's highest card is higher by extra.
func goofspielRules(cards, extra int) model.Rules[[3]uint] {
	nth := func(set uint, n int) int {
		for range n {
			set &= set - 1
		}
		return bits.TrailingZeros(set)
	}
	all := uint(1)<<(cards+1) - 2
	return model.Rules[[3]uint]{Start: [3]uint{all, all, all&^(1<<cards) | 1<<(cards+extra)}, Gains: []string{"lead"}, Maximize: "lead",
		Step: func(t *model.Turn, s [3]uint) ([3]uint, error) {
			left := bits.OnesCount(s[0])
			if left == 0 {
				return s, t.Done()
			}
			prize := nth(s[0], t.Pick(left))
			first, second := t.Together(model.Choice{Options: left}, model.Choice{Options: left})
			ours, theirs := nth(s[1], first), nth(s[2], second)
			t.Gain("lead", int64(prize*max(-1, min(ours-theirs, 1))))
			return [3]uint{s[0] &^ (1 << prize), s[1] &^ (1 << ours), s[2] &^ (1 << theirs)}, nil
		}}
}

// blottoRules has each player spread some troops over three fields.
func blottoRules(ours, theirs int) model.Rules[int] {
	spreads := func(troops int) (all [][3]int) {
		for a := range troops + 1 {
			for b := range troops - a + 1 {
				all = append(all, [3]int{a, b, troops - a - b})
			}
		}
		return all
	}
	var payoffs [][]int64
	for _, own := range spreads(ours) {
		var row []int64
		for _, other := range spreads(theirs) {
			row = append(row, 0)
			for field := range own {
				row[len(row)-1] += int64(max(-1, min(own[field]-other[field], 1)))
			}
		}
		payoffs = append(payoffs, row)
	}
	return matrixRules(payoffs)
}

func floatOf(x *big.Rat) float64 {
	f, _ := x.Float64()
	return f
}

func TestMorraMixes(t *testing.T) {
	game := gameOf(t, matrixRules([][]int64{{-2, 3}, {3, -4}}))
	assert.Equal(t, "1/12", provedValue(t, game).RatString())
	decisions, err := game.Policy(nil)
	require.NoError(t, err)
	var rows []string
	for _, d := range decisions {
		rows = append(rows, fmt.Sprint(d.Player, d.Choice, d.Chance, d.Reached, d.Draws))
	}
	assert.Equal(t, []string{"1 0 7/12 true []", "1 1 5/12 true []", "2 0 7/12 true []", "2 1 5/12 true []"}, rows)
	moves, err := game.BestMoves(nil, 0)
	require.NoError(t, err)
	assert.Len(t, moves, 2)
	requirePlayAgrees(t, game, model.Field{Measure: "row"})
}

func TestKnownValuesOfGamesThatNeedMixing(t *testing.T) {
	kuhn, leduc, goofspiel := gameOf(t, pokerRules(3, 1)), gameOf(t, pokerRules(3, 2)), gameOf(t, goofspielRules(4, 1))
	require.Equal(t, "-1/18", provedValue(t, kuhn).RatString(), "the value of Kuhn poker")
	assert.InDelta(t, -0.08560642407800043, floatOf(provedValue(t, leduc)), 1e-13)
	assert.InDelta(t, -1.6012567667805482, floatOf(provedValue(t, goofspiel)), 1e-13)
	assert.Equal(t, "0", provedValue(t, gameOf(t, blottoRules(10, 10))).RatString())
	assert.Equal(t, 1, provedValue(t, gameOf(t, blottoRules(12, 10))).Sign())
	requirePlayAgrees(t, leduc, model.Field{Measure: "profit"})
	requirePlayAgrees(t, goofspiel, model.Field{Measure: "lead"})
}

func TestPayoffsThatFloatingPointCannotTellApart(t *testing.T) {
	const large = 1 << 60
	payoffs := [][]int64{{large - 2, large + 3, large + 9}, {large + 3, large - 4, large + 9}, {large - 9, large - 9, -large}}
	want := new(big.Rat).Add(big.NewRat(large, 1), big.NewRat(1, 12))
	hidden := matrixRules(payoffs)
	hidden.Step = func(t *model.Turn, _ int) (int, error) {
		row := t.Decide(model.Choice{Options: 3, HasView: true})
		return 0, t.Done(payoffs[row][t.Decide(model.Choice{Player: 2, Options: 3, HasView: true})], 0)
	}
	for _, rules := range []model.Rules[int]{matrixRules(payoffs), hidden} {
		value, err := gameOf(t, rules).Best(nil)
		require.NoError(t, err)
		assert.Equal(t, want.RatString(), value.RatString())
	}
}

func TestAMeanThatEquilibriaDifferOnIsATie(t *testing.T) {
	first := func(o model.Outcome) *big.Rat { return big.NewRat(o.Values()[0], 1) }
	tie, err := gameOf(t, matrixRules([][]int64{{-2, 3}, {3, -4}})).MeanRange(nil, first, model.Field{Measure: "row"})
	require.NoError(t, err)
	assert.Empty(t, tie.Where)

	twins := gameOf(t, matrixRules([][]int64{{-2, 3}, {3, -4}, {-2, 3}}))
	tie, err = twins.MeanRange(nil, first, model.Field{Measure: "row"})
	require.NoError(t, err)
	assert.Equal(t, model.Tie{Where: "the choice in state 0"}, tie)
	_, err = twins.BestMoves(nil, 0)
	assert.ErrorIs(t, err, exact.ErrSeveralEquilibria)

	kuhn := gameOf(t, pokerRules(3, 1))
	tie, err = kuhn.MeanRange(nil, first, model.Field{Measure: "profit"})
	require.NoError(t, err)
	assert.Empty(t, tie.Where)
	assert.True(t, tie.Means.IsPoint() && tie.Means.Contains(big.NewRat(-1, 18)))
	tie, err = kuhn.MeanRange(nil, func(o model.Outcome) *big.Rat { return new(big.Rat).Abs(first(o)) }, model.Field{Measure: "profit"})
	require.NoError(t, err)
	assert.NotEmpty(t, tie.Where)
}

// replayedRules plays a matrix game, again with the chance 1/2 after the options marked.
func replayedRules(payoffs [2][2]int64, again [2][2]bool) model.Rules[int] {
	return model.Rules[int]{Gains: []string{"profit"}, Maximize: "profit", Step: func(t *model.Turn, _ int) (int, error) {
		row, column := t.Together(model.Choice{Options: 2}, model.Choice{Options: 2})
		t.Gain("profit", payoffs[row][column])
		if again[row][column] && t.Chance(1, 2) {
			return 0, nil
		}
		return 0, t.Done()
	}}
}

func TestSimultaneousMovesWhereStatesRepeat(t *testing.T) {
	// v = 1/12 + v/2.
	assert.Equal(t, "1/6", provedValue(t, gameOf(t, replayedRules([2][2]int64{{-2, 3}, {3, -4}}, [2][2]bool{{true, true}, {true, true}}))).RatString())

	// v = (1 + v/2) / (2 + v/2), so v² + 3v − 2 = 0.
	irrational := gameOf(t, replayedRules([2][2]int64{{1, 0}, {0, 1}}, [2][2]bool{{true}}))
	value, err := irrational.Optimum(nil)
	require.NoError(t, err)
	quadratic := func(v *big.Rat) int {
		return new(big.Rat).Mul(v, new(big.Rat).Add(v, big.NewRat(3, 1))).Cmp(big.NewRat(2, 1))
	}
	assert.Equal(t, []int{-1, 1}, []int{quadratic(value.Low), quadratic(value.High)})
	assert.Less(t, floatOf(new(big.Rat).Sub(value.High, value.Low)), 1e-12)
	_, err = irrational.Best(nil)
	assert.ErrorContains(t, err, "may be irrational")
	requirePlayAgrees(t, irrational, model.Field{Measure: "profit", Capped: true, Cap: 3})
}

func TestBestResponsesEncloseWhatFractionsCannotReach(t *testing.T) {
	budget := func(work int64) *exact.Budget { return exact.NewBudget(context.Background(), exact.Limits{Work: work}) }
	goofspiel := gameOf(t, goofspielRules(5, 1))
	_, err := goofspiel.States(nil)
	require.NoError(t, err)
	value, err := goofspiel.Optimum(budget(140_000_000))
	require.NoError(t, err)
	low, high := value.Floats()
	assert.True(t, !value.IsPoint() && high-low < 1e-12 && value.Contains(provedValue(t, goofspiel)), "%v", value)

	leduc := gameOf(t, pokerRules(4, 2))
	_, err = leduc.States(nil)
	require.NoError(t, err)
	value, err = leduc.Optimum(budget(120_000_000))
	require.NoError(t, err)
	low, high = value.Floats()
	assert.True(t, high-low > 1e-9 && high-low < 0.01 && value.Contains(provedValue(t, gameOf(t, pokerRules(4, 2)))), "%v", value)
	_, err = leduc.Solve(nil, model.Field{Measure: "profit"})
	assert.ErrorAs(t, err, new(*exact.LimitError))
	_, err = leduc.Simulation(nil, model.Field{Measure: "profit"})
	assert.NoError(t, err)
}

func TestGamesOutsideTheClassesAreRefusedByName(t *testing.T) {
	sees := func(t *model.Turn, view string, options int) int {
		return t.Decide(model.Choice{Options: options, HasView: true, View: view})
	}
	for want, step := range map[string]func(*model.Turn) (again bool){
		"lacks perfect recall: player 1 sees later both after choosing 0 on seeing first and after choosing 1 on seeing first": func(t *model.Turn) bool {
			return sees(t, "first", 2)+sees(t, "later", 2) < 0
		},
		"lacks perfect recall: player 1 sees nothing both after choosing 0 on seeing card": func(t *model.Turn) bool {
			return sees(t, fmt.Sprint("card ", t.Roll(2)), 1)+sees(t, "nothing", 2) < 0
		},
		"lacks perfect recall: player 1 sees later both after choosing 0 in state 0": func(t *model.Turn) bool {
			return t.Choose(2)+sees(t, "later", 2) < 0
		},
		"one view has differing options": func(t *model.Turn) bool { return sees(t, "same", t.Roll(2)) < 0 },
		"hidden information in a game that can repeat a state is not supported: the state 0": func(t *model.Turn) bool {
			return sees(t, "same", 2) == 0 && t.Chance(1, 2)
		},
		"keep it going for ever": func(t *model.Turn) bool {
			first, second := t.Together(model.Choice{Options: 3}, model.Choice{Options: 3})
			return first == second
		},
	} {
		_, err := gameOf(t, model.Rules[int]{Maximize: model.Steps, Step: func(t *model.Turn, _ int) (int, error) {
			if step(t) {
				return 0, nil
			}
			return 0, t.Done()
		}}).Optimum(nil)
		assert.ErrorContains(t, err, want)
	}
}

func benchmarkOptimum[S comparable](b *testing.B, name string, rules model.Rules[S]) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			value, err := gameOf(b, rules).Optimum(exact.NewBudget(context.Background(), exact.DefaultLimits()))
			require.NoError(b, err)
			b.ReportMetric(math.Abs(floatOf(new(big.Rat).Sub(value.High, value.Low))), "width")
		}
	})
}

// The width of the enclosure is 0 for a fraction.
func BenchmarkEquilibrium(b *testing.B) {
	if testing.Short() {
		b.Skip("takes many seconds")
	}
	benchmarkOptimum(b, "kuhn", pokerRules(3, 1))
	benchmarkOptimum(b, "leduc", pokerRules(3, 2))
	benchmarkOptimum(b, "leduc-5-ranks", pokerRules(5, 2))
	benchmarkOptimum(b, "leduc-13-ranks", pokerRules(13, 2))
	benchmarkOptimum(b, "blotto-30-25", blottoRules(30, 25))
	benchmarkOptimum(b, "goofspiel-6", goofspielRules(6, 0))
	benchmarkOptimum(b, "goofspiel-6-uneven", goofspielRules(6, 1))
}
