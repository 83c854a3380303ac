package exact

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// States 0 and 1 lead to all the others, and all those lead back to them.
func TestHubsAreSolvedInFractionsBothForwardAndBackward(t *testing.T) {
	const states, lost, won = 4000, 4000, 4001
	random := rand.New(rand.NewPCG(1, 2))
	m := maze{next: make([][]int, states), weights: make([][]int64, states), payoffs: []int64{0, 1}}
	link := func(from, to int) {
		m.next[from], m.weights[from] = append(m.next[from], to), append(m.weights[from], 1+random.Int64N(3))
	}
	link(0, 1)
	for state := 2; state < states; state++ {
		for hub := range 2 {
			link(hub, state)
			link(state, hub)
		}
		link(state, lost+random.IntN(2))
		if state%4 != 3 {
			link(state, state+1)
		}
	}
	values := make([]float64, won+1)
	values[won] = 1
	for range 400 {
		for state := range states {
			var sum, total float64
			for i, to := range m.next[state] {
				sum, total = sum+float64(m.weights[state][i])*values[to], total+float64(m.weights[state][i])
			}
			values[state] = sum / total
		}
	}

	budget := NewBudget(t.Context(), Limits{Work: 500_000_000, Digits: MostDigits + 1})
	policy, err := m.process().Optimize(budget, Objective{Payoff: func(ending int) int64 { return int64(ending - lost) }})
	require.NoError(t, err)
	backward, _ := policy.Value().Float64()
	assert.InEpsilon(t, values[0], backward, 1e-11)
	finishes, err := Play(budget, policy, func(ending int) bool { return ending == won }, StepCount{})
	require.NoError(t, err)
	assert.Equal(t, policy.Value().RatString(), finishes.Dist.Chance(Finish[bool]{Outcome: true}).String())
}

// Each rung leads up with chance 9999/10000, and otherwise back to the start. Fractions would have 80,000 digits.
func TestAHubWhoseFractionsGrowIsGivenUpEarly(t *testing.T) {
	const rungs, allowed = 20_000, 8_000_000_000
	m := maze{payoffs: []int64{0}}
	for rung := range rungs {
		m.next, m.weights = append(m.next, []int{rung + 1, 0}), append(m.weights, []int64{9999, 1})
	}
	budget := NewBudget(t.Context(), Limits{Work: allowed})
	policy, err := m.process().AnyPolicy(budget)
	require.NoError(t, err)
	finishes, err := Play(budget, policy, func(int) bool { return true }, StepCount{})
	require.NoError(t, err)
	low, _ := finishes.Dist.Chance(Finish[bool]{Outcome: true}).Floats()
	assert.InDelta(t, 1, low, 1e-10)
	assert.Less(t, budget.Worked(), int64(allowed/8))
}
