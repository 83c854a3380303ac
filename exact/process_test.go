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

// A maze is a small process as plain data. Its states come first, and then its endings.
type maze struct {
	next    [][]int
	weights [][]int64 // nil for a decision
	payoffs []int64
}

func randomMaze(random *rand.Rand, states, widest int, decisions bool) maze {
	m := maze{payoffs: []int64{-2, -2, random.Int64N(6) - 3}}
	for range states {
		next, weights := make([]int, 1+random.IntN(widest)), []int64{}
		for i := range next {
			next[i], weights = random.IntN(states+len(m.payoffs)), append(weights, 1+random.Int64N(4))
		}
		if decisions && random.IntN(3) > 0 {
			weights = nil
		}
		m.next, m.weights = append(m.next, next), append(m.weights, weights)
	}
	return m
}

func (m maze) process() *Process {
	p := new(Process)
	for node := range len(m.next) + len(m.payoffs) {
		p.Add(node < len(m.next))
	}
	for node, next := range m.next {
		weights := make([]big.Int, len(m.weights[node]))
		for i := range weights {
			weights[i].SetInt64(m.weights[node][i])
		}
		if m.weights[node] == nil {
			p.SetDecision(node, next)
		} else {
			p.SetChance(node, next, weights)
		}
	}
	return p
}

func (m maze) step(choices []int) Step[int] {
	return func(from int, branch func(int, *big.Int) error) (err error) {
		if from >= len(m.next) {
			return nil
		}
		if m.weights[from] == nil {
			return branch(m.next[from][choices[from]], big.NewInt(1))
		}
		for i, to := range m.next[from] {
			err = errors.Join(err, branch(to, big.NewInt(m.weights[from][i])))
		}
		return err
	}
}

// worth values a policy with [Chain], which shares no graph code with [Process].
// The steps follow from the share of time spent in endings if the game starts anew there.
func (m maze) worth(t *testing.T, choices []int) (payoff, steps *big.Rat, ends bool) {
	longRun := func(step Step[int]) Dist[int] {
		chain, err := NewChain(nil, 0, step)
		require.NoError(t, err)
		dist, err := chain.LongRun(nil)
		require.NoError(t, err)
		return dist
	}
	last, payoff := longRun(m.step(choices)), new(big.Rat)
	for node := range last.All() {
		if node < len(m.next) {
			return nil, nil, false
		}
		payoff.Add(payoff, new(big.Rat).Mul(last.Chance(node).Low, big.NewRat(m.payoffs[node-len(m.next)], 1)))
	}
	share := longRun(func(from int, branch func(int, *big.Int) error) error {
		if from >= len(m.next) {
			return branch(0, big.NewInt(1))
		}
		return m.step(choices)(from, branch)
	}).P(func(node int) bool { return node >= len(m.next) }).Low
	return payoff, new(big.Rat).Sub(new(big.Rat).Inv(share), big.NewRat(2, 1)), true
}

func (m maze) everyPolicy(choices []int, visit func([]int)) {
	node := len(choices)
	if node == len(m.next) {
		visit(choices)
		return
	}
	for option := range m.next[node] {
		if option == 0 || m.weights[node] == nil {
			m.everyPolicy(append(choices, option), visit)
		}
	}
}

func choicesOf(policy *Policy, states int) []int {
	choices := make([]int, states)
	for node := range choices {
		choices[node], _ = policy.Choice(node)
	}
	return choices
}

func TestOptimaMatchTheBestOfEveryPolicy(t *testing.T) {
	random, endless, unbounded := rand.New(rand.NewPCG(1, 2)), 0, 0
	for range 300 {
		m := randomMaze(random, 1+random.IntN(6), 3, true)
		var scores [2][]*big.Rat // payoffs, and steps
		m.everyPolicy(nil, func(choices []int) {
			if payoff, steps, ends := m.worth(t, choices); ends {
				scores[0], scores[1] = append(scores[0], payoff), append(scores[1], steps)
			}
		})
		for aim := range 4 {
			objective := Objective{PerStep: 1, Minimize: aim%2 == 1}
			if aim < 2 {
				objective.PerStep, objective.Payoff = 0, func(ending int) int64 { return m.payoffs[ending-len(m.next)] }
			}
			policy, err := m.process().Optimize(nil, objective)
			if _, isEndless := errors.AsType[*EndlessError](err); isEndless || len(scores[0]) == 0 {
				require.True(t, isEndless && len(scores[0]) == 0, "%+v: %v", m, err)
				endless++
				continue
			}
			if aim == 2 && errors.Is(err, ErrUnbounded) {
				unbounded++
				continue
			}
			require.NoError(t, err, "%+v", m)
			payoff, steps, ends := m.worth(t, choicesOf(policy, len(m.next)))
			require.True(t, ends, "%+v", m)
			require.Equal(t, []*big.Rat{payoff, steps}[aim/2].String(), policy.Value().String(), "%+v", m)
			for _, score := range scores[aim/2] {
				require.NotEqual(t, 1-2*(aim%2), score.Cmp(policy.Value()), "%+v", m)
			}
		}
	}
	assert.Greater(t, min(endless, unbounded), 10)
}

func TestTiesGoToTheEarliestOptionThatEnds(t *testing.T) {
	for name, c := range map[string]struct {
		next [][]int
		want []int
	}{
		"a roundabout way before a direct one": {[][]int{{0, 1, 2}, {2}}, []int{1, 0}},
		"only the last in a ring gives way":    {[][]int{{1, 3}, {2, 3}, {0, 3}}, []int{0, 0, 1}},
		"a way into a loop stays":              {[][]int{{1, 2}, {1, 2}}, []int{0, 1}},
	} {
		m := maze{next: c.next, weights: make([][]int64, len(c.next)), payoffs: []int64{0}}
		policy, err := m.process().Optimize(nil, Objective{})
		require.NoError(t, err)
		assert.Equal(t, c.want, choicesOf(policy, len(c.next)), name)
	}
}

func TestALoopThatNoEndingPolicyReachesIsNotUnbounded(t *testing.T) {
	// State 1 leads to the loop at 2, but also to the trap at 3.
	m := maze{next: [][]int{{1, 4}, {2, 3}, {2, 4}, {3}}, weights: [][]int64{nil, {1, 1}, nil, {1}}, payoffs: []int64{0}}
	policy, err := m.process().Optimize(nil, Objective{PerStep: 1})
	require.NoError(t, err)
	assert.Zero(t, policy.Value().Sign())
	_, exists := policy.Choice(2)
	assert.False(t, exists)
}

func TestPlayMatchesChains(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 60 {
		m := randomMaze(random, 1+random.IntN(8), 4, false)
		if round < 2 {
			m = randomMaze(random, 60, 30, false) // dense enough to leave a core
		}
		_, meanSteps, ends := m.worth(t, nil)
		policy, err := m.process().AnyPolicy(nil)
		require.Equal(t, ends, err == nil)
		if !ends {
			continue
		}
		finishes, err := Play(nil, policy, func(ending int) int { return ending }, StepCount{Cap: 3})
		require.NoError(t, err)
		afterThree, err := Evolve(nil, 0, 3, m.step(nil))
		require.NoError(t, err)
		for ending := len(m.next); ending < len(m.next)+len(m.payoffs); ending++ {
			early := finishes.Dist.P(func(f Finish[int]) bool { return f.Outcome == ending && f.Steps < 3 })
			assert.Equal(t, afterThree.Chance(ending).String(), early.String())
		}
		finishes, err = Play(nil, policy, func(ending int) int { return ending }, StepCount{Moments: true})
		require.NoError(t, err)
		mean := new(big.Rat)
		for f := range finishes.Dist.All() {
			steps := big.NewRat(f.Steps, 1)
			if f.Steps == finishes.Cap {
				steps = finishes.Moments[f.Outcome].Mean.Low
			}
			mean.Add(mean, new(big.Rat).Mul(steps, finishes.Dist.Chance(f).Low))
		}
		assert.Equal(t, meanSteps.String(), mean.String())
	}
}

func TestAWaitHasNoMemory(t *testing.T) {
	policy, err := maze{next: [][]int{{0, 1}}, weights: [][]int64{{5, 1}}, payoffs: []int64{0}}.process().AnyPolicy(nil)
	require.NoError(t, err)
	same := func(int) bool { return true }
	finishes, err := Play(nil, policy, same, StepCount{Moments: true})
	require.NoError(t, err)
	assert.Equal(t, big.NewRat(finishes.Cap+5, 1).RatString(), finishes.Moments[true].Mean.String())
	assert.Equal(t, "30", finishes.Moments[true].Variance.String())
	_, err = Play(nil, policy, same, StepCount{Cap: math.MaxInt64})
	assert.ErrorIs(t, err, ErrEndlessSteps)
}

func TestADeepGameIsEnclosed(t *testing.T) {
	// Each state waits for a chance of 1/2, and with a tiny one the game ends early.
	const states, odds = 6000, 1<<60 + 1
	m := maze{payoffs: []int64{0, 0}}
	for state := range states {
		m.next, m.weights = append(m.next, []int{state, state + 1, states + 1}), append(m.weights, []int64{odds + 1, odds, 1})
	}
	policy, err := m.process().AnyPolicy(nil)
	require.NoError(t, err)
	finishes, err := Play(nil, policy, func(ending int) bool { return ending == states }, StepCount{Moments: true})
	require.NoError(t, err)
	through := finishes.Dist.P(func(f Finish[bool]) bool { return f.Outcome })
	require.False(t, through.IsPoint())
	want, _ := new(big.Float).SetPrec(2000).Quo(
		new(big.Float).SetInt(new(big.Int).Exp(big.NewInt(odds), big.NewInt(states), nil)),
		new(big.Float).SetInt(new(big.Int).Exp(big.NewInt(odds+1), big.NewInt(states), nil))).Rat(nil)
	assert.True(t, through.Contains(want))
	width, _ := new(big.Rat).Sub(through.High, through.Low).Float64()
	assert.Less(t, width, 1e-25)
	assert.True(t, finishes.Moments[true].Mean.Contains(big.NewRat(2*states-1, 1)))
	assert.True(t, finishes.Moments[true].Variance.Contains(big.NewRat(2*states, 1)))
}
