package opponents_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/harness"
)

// A stochasticGame has, for each state and each pair of moves, what is paid, the next state, and the chance in 6 that it ends.
type stochasticGame [4][2][3][3]int

const stochasticRules = `maximize = "pay"
def start(p):
    return 0
def step(p, state):
    row, column = choose_together([0, 1], [0, 1, 2])
    pay, next, ends = CELLS[state][row][column]
    gain(pay = pay)
    return done() if chance(ends, 6) else next
`

// value is Shapley's iteration, which shrinks its error by a sixth or more each time.
func (g stochasticGame) value() float64 {
	var values [len(g)]float64
	for range 200 {
		for state, rows := range g {
			payoffs := make([][]float64, len(rows))
			for i, row := range rows {
				for _, cell := range row {
					payoffs[i] = append(payoffs[i], float64(cell[0])+float64(6-cell[2])/6*values[cell[1]])
				}
			}
			values[state] = matrixValue(payoffs)
		}
	}
	return values[0]
}

func TestSimultaneousMovesInStatesThatRepeat(t *testing.T) {
	for i := range *cases {
		var g stochasticGame
		random := rand.New(rand.NewPCG(*seed, uint64(i)))
		for cell := range len(g) * 6 {
			g[cell/6][cell%2][cell%3] = [3]int{random.IntN(11) - 5, random.IntN(len(g)), 1 + random.IntN(5)}
		}
		cells, err := json.Marshal(g)
		require.NoError(t, err)
		around := fmt.Sprintf("between %.8f and %.8f", g.value()-1e-7, g.value()+1e-7)
		files := fstest.MapFS{
			"game.star":   {Data: []byte(stochasticRules + "CELLS = " + string(cells))},
			"claims.yaml": {Data: fmt.Appendf(nil, "problem: game.star\nclaims: [{ask: best, printed: %[1]s}, {ask: E(pay), printed: %[1]s}]", around)},
		}
		results, err := harness.Audit(t.Context(), files, harness.Options{Trials: 1000, Workers: 1}, "claims.yaml")
		require.NoError(t, err, "%s", cells)
		for _, result := range results {
			assert.Equal(t, harness.Correct, result.Verdict, "%s of %s: %s", result.Ask, cells, result.Reason)
		}
	}
}

// With little work allowed, Leduc hold'em goes to CFR+, whose strategies are only near an equilibrium.
func TestApproximateStrategiesAccuseNobody(t *testing.T) {
	leduc, err := os.ReadFile("../../../examples/leduc.star")
	require.NoError(t, err)
	files := fstest.MapFS{"game.star": {Data: leduc}, "claims.yaml": {Data: []byte(`problem: game.star
params: {ranks: 4}
claims:
- {ask: P(profit > 0), printed: between 0.01 and 0.99}
- {ask: P(profit > 0), printed: "0.9"}
- {ask: best, printed: "0.5"}`)}}
	results, err := harness.Audit(t.Context(), files, harness.Options{Trials: 2000, Limits: exact.Limits{Work: 60_000_000}}, "claims.yaml")
	require.NoError(t, err)
	assert.Contains(t, results[1].Reason, "may not stand for optimal play")
	var verdicts []harness.Verdict
	for _, result := range results {
		verdicts = append(verdicts, result.Verdict)
	}
	assert.Equal(t, []harness.Verdict{harness.Undecided, harness.Undecided, harness.Wrong}, verdicts)
}
