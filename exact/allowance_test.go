package exact

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestALimitOnTimeAllowsCountedWorkWhateverTheClockSays(t *testing.T) {
	budget := NewBudget(t.Context(), Limits{Time: time.Hour})
	budget.deadline = budget.deadline.Add(-59 * time.Minute)
	require.NoError(t, budget.Charge(1000))
	require.Equal(t, float64(time.Hour-1000), budget.workLeftOrDefault())
	require.Equal(t, 0.75*float64(time.Hour-1000), fractionAllowance(budget, new(Process), 1))
}
