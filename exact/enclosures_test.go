package exact

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// enclosing has a process pass for one that is too large for fractions.
func enclosing(p *Process) *Process {
	p.states, p.edges = math.MaxInt32, math.MaxInt32
	return p
}

func requireEncloses(t *testing.T, got, want Enclosure, digits int) {
	t.Helper()
	require.True(t, want.IsPoint())
	require.True(t, got.Contains(want.Low), "the enclosure misses the fraction")
	if want.Low.Sign() != 0 {
		width, _ := got.Sub(want).Abs().Div(want.Abs()).High.Float64()
		require.Less(t, width, math.Pow10(-digits))
	}
}

// walk moves on a square with the weights of east, west, north and south. It is
// reflected at 0, and ends at the east side or at the north side.
func walk(side int, weights ...int64) maze {
	m := maze{payoffs: []int64{1, 0}}
	at := func(x, y int) int {
		if x == side || y == side {
			return side*side + y/side
		}
		return max(y, 0)*side + max(x, 0)
	}
	for i := range side * side {
		x, y := i%side, i/side
		m.next, m.weights = append(m.next, []int{at(x+1, y), at(x-1, y), at(x, y+1), at(x, y-1)}), append(m.weights, weights)
	}
	return m
}

func playMaze(t *testing.T, p *Process, digits int, steps StepCount) Finishes[int] {
	policy, err := p.AnyPolicy(nil)
	require.NoError(t, err)
	finishes, err := Play(NewBudget(t.Context(), Limits{Digits: digits}), policy, func(ending int) int { return ending }, steps)
	require.NoError(t, err)
	return finishes
}

func TestEnclosedPlayContainsTheFractions(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	mazes := []maze{walk(12, 7, 3, 6, 2), walk(9, 1, 1, 1, 1), walk(9, 1e6, 1, 1, 1), walk(8, 1, 3, 1, 4), randomMaze(random, 60, 12, false)}
	for range 60 {
		mazes = append(mazes, randomMaze(random, 1+random.IntN(9), 4, false))
	}
	for i, m := range mazes {
		if _, err := m.process().AnyPolicy(nil); err != nil {
			continue
		}
		digits := []int{10, 20}[i%2]
		got := playMaze(t, enclosing(m.process()), digits, StepCount{Cap: 3, Moments: i%3 != 1})
		want := playMaze(t, m.process(), 0, StepCount{Cap: got.Cap})
		require.Equal(t, want.Dist.Len(), got.Dist.Len())
		require.Positive(t, got.Dist.Slack().Sign())
		for finish := range want.Dist.All() {
			requireEncloses(t, got.Dist.Chance(finish), want.Dist.Chance(finish), digits)
		}
		if i > 4 && i%3 != 1 {
			want = playMaze(t, m.process(), 0, StepCount{Cap: 3, Moments: true})
			if want.Cap == got.Cap {
				for ending, moments := range want.Moments {
					requireEncloses(t, got.Moments[ending].Mean, moments.Mean, digits-1)
					require.True(t, got.Moments[ending].Variance.Meets(moments.Variance))
				}
			}
		}
	}
}

func TestATinyChanceInALoopKeepsItsDigits(t *testing.T) {
	// Gambler's ruin from 1 coin, at 9 to 1 against: the chance of 900 is 8/(9^900 - 1).
	const goal = 900
	m := maze{payoffs: []int64{1, 0}}
	for coins := 1; coins < goal; coins++ {
		m.next, m.weights = append(m.next, []int{coins, (coins - 2 + goal + 1) % (goal + 1)}), append(m.weights, []int64{1, 9})
	}
	power := new(big.Int).Exp(big.NewInt(9), big.NewInt(goal), nil)
	want := Point(new(big.Rat).SetFrac(big.NewInt(8), power.Sub(power, bigOne)))
	requireEncloses(t, playMaze(t, enclosing(m.process()), 0, StepCount{}).Dist.Chance(Finish[int]{Outcome: goal - 1}), want, 10)
	policy, err := enclosing(m.process()).OptimizeOrEnclose(nil, m.objective())
	require.NoError(t, err)
	requireEncloses(t, policy.Optimum(), want, 10)
}

func (m maze) objective() Objective {
	return Objective{Payoff: func(ending int) int64 { return m.payoffs[ending-len(m.next)] }}
}

func TestEnclosedOptimaContainTheFractions(t *testing.T) {
	random, enclosed := rand.New(rand.NewPCG(7, 8)), 0
	for round := range 400 {
		m := randomMaze(random, 1+random.IntN(8)+round/390*90, 3, true)
		objective := m.objective()
		objective.Minimize, objective.PerStep = round%2 == 0, int64(round%3-1)
		want, wantErr := m.process().Optimize(nil, objective)
		got, err := enclosing(m.process()).OptimizeOrEnclose(nil, objective)
		require.Equal(t, wantErr, err, "%+v", m)
		if err != nil {
			continue
		}
		requireEncloses(t, got.Optimum(), want.Optimum(), 10)
		require.Equal(t, choicesOf(want, len(m.next)), choicesOf(got, len(m.next)), "%+v", m)
		if got.enclosed {
			enclosed++
		}
	}
	assert.Greater(t, enclosed, 200)
}

func TestAGridOfDecisionsWithTiesIsEnclosed(t *testing.T) {
	// The player heads for the far corner, and half of the time slips at random. On the diagonal two options tie.
	const side = 9
	build := func() *Process {
		m := maze{payoffs: []int64{0}}
		for i := range 5 * side * side {
			x, y := i/5%side, i/5/side
			at := func(x, y int) int { return 5 * (min(max(y, 0), side-1)*side + min(max(x, 0), side-1)) }
			next, weights := []int{at(x+1, y), at(x-1, y), at(x, y+1), at(x, y-1)}, []int64{1, 1, 1, 1}
			switch {
			case i == at(side, side):
				next, weights = []int{5 * side * side}, nil
			case i%5 == 0:
				next, weights = []int{i + 1, i + 2, i + 3, i + 4}, nil
			default:
				weights[i%5-1] = 5
			}
			m.next, m.weights = append(m.next, next), append(m.weights, weights)
		}
		return m.process()
	}
	objective := Objective{PerStep: 1, Minimize: true}
	want, err := build().Optimize(nil, objective)
	require.NoError(t, err)
	got, err := enclosing(build()).OptimizeOrEnclose(nil, objective)
	require.NoError(t, err)
	require.True(t, got.enclosed)
	requireEncloses(t, got.Optimum(), want.Optimum(), 10)
	assert.Equal(t, want.ties, got.ties)
}

func TestOptionsTooCloseToTellApartAreAllowedFor(t *testing.T) {
	// Each try leaves with a chance of 1e-9. The second option earns 1e-29 more, which
	// no comparison of balls can see, but which adds up over the tries.
	build := func() *Process {
		p := new(Process)
		choice, try, end := p.Add(true), p.Add(false), p.Add(false)
		p.SetEdges(choice, Player, []Edge{{int32(try), p.Label(bigOne, bigOne, 0)}, {int32(try), p.Label(bigOne, bigOne, 1)}})
		p.SetChance(try, []int{choice, end}, []big.Int{*big.NewInt(1e9 - 1), *big.NewInt(1)})
		return p
	}
	for _, exponent := range []int64{18, 20, 22, 29} {
		extra := new(big.Rat).SetFrac(bigOne, new(big.Int).Exp(big.NewInt(10), big.NewInt(exponent), nil))
		objective := Objective{Payoff: func(int) int64 { return 1 }, Reward: func(int) *big.Rat { return extra }}
		want, err := build().Optimize(nil, objective)
		require.NoError(t, err)
		got, err := enclosing(build()).OptimizeOrEnclose(nil, objective)
		require.NoError(t, err)
		requireEncloses(t, got.Optimum(), want.Optimum(), 9)
	}
}

// against gives the opponent the decisions at the odd nodes.
func (m maze) against() *Process {
	p := m.process()
	for node := 1; node < len(m.next); node += 2 {
		if m.weights[node] == nil {
			p.SetEdges(node, Opponent, p.edgesOf(int32(node)))
		}
	}
	return p
}

func TestTwoPlayersGetTheMaximinOfEveryPairOfPolicies(t *testing.T) {
	random, solved, endless := rand.New(rand.NewPCG(9, 10)), 0, 0
	for range 300 {
		m := randomMaze(random, 2+random.IntN(4), 3, true)
		if !m.against().hasOwner[Opponent] {
			continue
		}
		worst, alwaysEnds := map[[3]int]*big.Rat{}, true
		m.everyPolicy(nil, func(choices []int) {
			var own [3]int
			for node := 0; node < len(choices); node += 2 {
				own[node/2] = choices[node]
			}
			payoff, _, ends := m.worth(t, choices)
			alwaysEnds = alwaysEnds && ends
			if ends && (worst[own] == nil || payoff.Cmp(worst[own]) < 0) {
				worst[own] = payoff
			}
		})
		policy, err := m.against().Optimize(nil, m.objective())
		if _, isEndless := errors.AsType[*EndlessError](err); isEndless || !alwaysEnds {
			require.True(t, isEndless && !alwaysEnds, "%+v: %v", m, err)
			endless++
			continue
		}
		require.NoError(t, err)
		var best *big.Rat
		for _, payoff := range worst {
			if best == nil || payoff.Cmp(best) > 0 {
				best = payoff
			}
		}
		require.Equal(t, best.String(), policy.Value().String(), "%+v", m)
		enclosed, err := enclosing(m.against()).OptimizeOrEnclose(nil, m.objective())
		require.NoError(t, err)
		requireEncloses(t, enclosed.Optimum(), Point(best), 10)
		replies, err := policy.BestReplies(nil, m.objective())
		require.NoError(t, err)
		requireEncloses(t, replies, Point(best), 10)
		solved++
	}
	assert.Greater(t, min(solved, endless), 30)
}

func TestCountedWorkDecidesBetweenFractionsAndEnclosures(t *testing.T) {
	east := func(limits Limits) Enclosure {
		policy, err := walk(30, 7, 3, 6, 2).process().AnyPolicy(nil)
		require.NoError(t, err)
		finishes, err := Play(NewBudget(t.Context(), limits), policy, func(ending int) int { return ending }, StepCount{})
		require.NoError(t, err)
		return finishes.Dist.Chance(Finish[int]{Outcome: 900})
	}
	want, got := east(DefaultLimits()), east(Limits{Work: 5e7})
	assert.False(t, got.IsPoint())
	requireEncloses(t, got, want, 10)
}

func TestTheLongRunOfTenThousandStates(t *testing.T) {
	// A level walk that is reflected at both ends spends as long in each state.
	const states = 10_000
	budget := NewBudget(t.Context(), DefaultLimits())
	chain, err := NewChain(budget, 0, func(from int, branch func(int, *big.Int) error) error {
		return errors.Join(branch(max(from-1, 0), bigOne), branch(min(from+1, states-1), bigOne))
	})
	require.NoError(t, err)
	shares, err := chain.LongRun(budget)
	require.NoError(t, err)
	assert.Equal(t, "1/10000", shares.Chance(1234).String())
}

func TestHopelessWorkIsSeenEarly(t *testing.T) {
	policy, err := walk(6, 1, 2, 1, 2).process().AnyPolicy(nil)
	require.NoError(t, err)
	same := func(int) bool { return true }
	budget := NewBudget(t.Context(), DefaultLimits())
	_, err = Play(budget, policy, same, StepCount{Cap: 1e12})
	assert.ErrorContains(t, err, "50,000,000 states")
	assert.Less(t, budget.Spent(), int64(100))

	budget = NewBudget(t.Context(), Limits{Work: 1.5e8})
	finishes, err := Play(budget, policy, same, StepCount{Cap: 15_000})
	require.NoError(t, err)
	assert.Positive(t, finishes.Dist.Slack().Sign())
	assert.Less(t, budget.work.Load(), int64(0.75*1.5e8), "fractions were not given up early")
}

func TestBestRepliesBracketTheOptimumWhateverThePolicy(t *testing.T) {
	random, caught := rand.New(rand.NewPCG(11, 12)), 0
	for round := range 300 {
		m := randomMaze(random, 2+random.IntN(5), 3, true)
		objective := m.objective()
		objective.Minimize, objective.PerStep = round%2 == 0, int64(round%3-1)
		p := m.against()
		optimal, err := p.Optimize(nil, objective)
		if err != nil || !p.hasOwner[Opponent] {
			continue
		}
		arbitrary, err := p.AnyPolicy(nil)
		require.NoError(t, err)
		replies, err := arbitrary.BestReplies(nil, objective)
		require.NoError(t, err)
		require.True(t, replies.Contains(optimal.Value()), "%+v", m)
		if low, high := replies.Floats(); high-low > 1e-3 {
			caught++
		}
	}
	assert.Greater(t, caught, 10)
}
