package opponents_test

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/harness"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/model/starmodel"
	"github.com/bothways-go/bothways/solvers"
)

var (
	seed  = flag.Uint64("seed", 1, "seed of the random games")
	cases = flag.Int("cases", 4, "random games of each class")
)

const tolerance = 1e-8

var classes = []class{
	{name: "alone", players: 1, repeats: true},
	{name: "alone-hidden", players: 1, hidden: true},
	{name: "turns", players: 2},
	{name: "repeats", players: 2, repeats: true},
	{name: "simultaneous", players: 2, simultaneous: true},
	{name: "hidden", players: 2, hidden: true},
	{name: "hidden-simultaneous", players: 2, hidden: true, simultaneous: true},
}

func forEachGame(t *testing.T, check func(*testing.T, class, *game)) {
	for stream, c := range classes {
		t.Run(c.name, func(t *testing.T) {
			for i := range *cases {
				g := generate(c, rand.New(rand.NewPCG(*seed, uint64(stream<<32+i))))
				check(t, c, g)
				if t.Failed() {
					t.Fatalf("game %d with -seed %d:\n%s", i, *seed, g.source())
				}
			}
		})
	}
}

func TestTheBruteForceSolvesKnownMatrices(t *testing.T) {
	assert.InDelta(t, 1.0/12, matrixValue([][]float64{{-2, 3}, {3, -4}}), 1e-12)
	assert.InDelta(t, 0, matrixValue([][]float64{{0, -1, 1}, {1, 0, -1}, {-1, 1, 0}}), 1e-12)
	assert.InDelta(t, 2, matrixValue([][]float64{{3, 2, 4}, {0, 1, 9}}), 1e-12)
}

// A claim is printed as its brute-force value, unless it has another figure.
type claim struct {
	ask, play, printed string
	value              float64
	verdict            harness.Verdict
}

func (g *game) claims(c class) (claims []claim) {
	choices := func(player int, name string) []strategy {
		if name == "habit" {
			return []strategy{g.habit(player)}
		}
		return g.pureStrategies(player)
	}
	for _, second := range []string{"best", "habit"}[:c.players] {
		best := g.value(0, choices(1, "best"), choices(2, second))
		for _, first := range []string{"best", "habit"} {
			play := strings.Join([]string{first, second}[:c.players], ", ")
			earned := g.value(0, choices(1, first), choices(2, second))
			claims = append(claims, claim{ask: "best", play: play, value: best}, claim{ask: "E(pay)", play: play, value: earned})
			if math.Abs(best-earned) > 1e-4 {
				claims = append(claims, claim{ask: "best", play: play, value: best, printed: fmt.Sprintf("%.7f", earned), verdict: harness.Suboptimal})
			}
			// No value is known for this, but the simulator must agree on where the game ends.
			claims = append(claims, claim{ask: "E(last * last)", play: play, value: math.NaN(), printed: "between 0 and 1000000"})
		}
	}
	if !c.hidden && !c.simultaneous {
		claims = append(claims, g.bestMoveClaims()...)
	}
	return claims
}

func (g *game) bestMoveClaims() (claims []claim) {
	firsts, seconds := g.pureStrategies(1), g.pureStrategies(2)
	at := slices.IndexFunc(g.nodes, func(n node) bool { return n.kind == choosing })
	n := g.nodes[at]
	for option, next := range n.next {
		isBest := math.Abs(float64(n.pay)+g.value(next, firsts, seconds)-g.value(at, firsts, seconds)) < tolerance
		ask := fmt.Sprintf("%d in best_moves(%d)", 10*g.decisions[n.decisions[0]].player+option, at)
		claims = append(claims, claim{ask: ask, play: "best", value: math.NaN(), printed: strconv.FormatBool(isBest)})
	}
	return claims
}

// An audit also pairs the two sides, and any objection of the simulator or of a second method makes a claim undecided.
func TestValuesMatchTheBruteForceAndTheSimulator(t *testing.T) {
	forEachGame(t, func(t *testing.T, c class, g *game) {
		claims, file := g.claims(c), "problem: game.star\nclaims:\n"
		for _, claim := range claims {
			around := fmt.Sprintf("between %.6f and %.6f", claim.value-1e-5, claim.value+1e-5)
			file += fmt.Sprintf("  - {ask: %q, play: [%s], printed: %q}\n", claim.ask, claim.play, cmp.Or(claim.printed, around))
		}
		files := fstest.MapFS{"game.star": {Data: []byte(g.source())}, "claims.yaml": {Data: []byte(file)}}
		results, err := harness.Audit(t.Context(), files, harness.Options{Trials: 1000, Workers: 1}, "claims.yaml")
		if !assert.NoError(t, err) || !assert.Len(t, results, len(claims)) {
			return
		}
		for i, result := range results {
			claim := claims[i]
			about := fmt.Sprintf("%s under %s: %s", claim.ask, claim.play, result.Reason)
			assert.Equal(t, cmp.Or(claim.verdict, harness.Correct), result.Verdict, about)
			if !math.IsNaN(claim.value) && assert.NotNil(t, result.Exact, about) {
				low, high := result.Exact.Floats()
				assert.InDelta(t, claim.value, low, tolerance, about)
				assert.InDelta(t, claim.value, high, tolerance, about)
				assert.NotEqual(t, "none", result.Evidence, about)
			}
		}
	})
}

func (g *game) open(t *testing.T) solvers.Instance {
	problem, err := starmodel.Problem("game.star", []byte(g.source()), input.DefaultLimits())
	require.NoError(t, err, g.source())
	instance, err := problem.Open(solvers.Params{})
	require.NoError(t, err, g.source())
	return instance
}

func TestEachSavedStrategyHoldsTheValueAgainstEveryReply(t *testing.T) {
	forEachGame(t, func(t *testing.T, _ class, g *game) {
		rows, err := g.open(t).(solvers.Decider).Policy(nil)
		if !assert.NoError(t, err) {
			return
		}
		saved := g.strategies(rows)
		for at, d := range g.decisions {
			total := 0.0
			for _, chance := range saved[d.player-1][at] {
				total += chance
			}
			assert.InDelta(t, 1, total, tolerance, "the chances of player %d at %s", d.player, d.view)
		}
		if t.Failed() {
			return
		}
		firsts, seconds := g.pureStrategies(1), g.pureStrategies(2)
		value := g.value(0, firsts, seconds)
		assert.InDelta(t, value, g.value(0, saved[:1], seconds), tolerance, "player 1")
		assert.InDelta(t, value, g.value(0, firsts, saved[1:]), tolerance, "player 2")
	})
}

func TestANamedStrategyIsSavedWithItsChances(t *testing.T) {
	forEachGame(t, func(t *testing.T, c class, g *game) {
		played, err := g.open(t).(solvers.Strategist).WithPlay([]string{"best", "habit"}[2-c.players:])
		require.NoError(t, err)
		rows, err := played.(solvers.Decider).Policy(nil)
		if !assert.NoError(t, err) {
			return
		}
		// What is left out is never reached, so it cannot change the mean.
		saved, replies := g.strategies(rows), g.pureStrategies(1)
		if c.players == 1 {
			replies = []strategy{g.habit(1)}
		}
		assert.InDelta(t, g.value(0, replies, []strategy{g.habit(2)}), g.mean(0, saved...), tolerance)
		for at, habit := range g.habit(c.players) {
			if chances := saved[c.players-1][at]; slices.Max(chances) > 0 {
				assert.InDeltaSlice(t, habit, chances, tolerance)
			}
		}
	})
}

// strategies reads both players' from a policy. A decision without a row has only zeros.
func (g *game) strategies(rows []solvers.Decision) []strategy {
	saved := []strategy{{}, {}}
	for at, d := range g.decisions {
		chances := make([]float64, d.options)
		for _, row := range rows {
			if max(row.Player, 1) == d.player && row.State == d.view {
				option, _ := strconv.Atoi(row.Choice)
				chance, _ := new(big.Rat).SetString(cmp.Or(row.Chance, "1"))
				share, _ := chance.Float64()
				chances[option%10] += share
			}
		}
		saved[d.player-1][at] = chances
	}
	return saved
}

func TestALossIsWhatChangingOneDecisionWinsBack(t *testing.T) {
	forEachGame(t, func(t *testing.T, c class, g *game) {
		if !c.hidden && !slices.ContainsFunc(g.nodes, func(n node) bool { return n.kind == together }) {
			return
		}
		played, err := g.open(t).(solvers.Strategist).WithPlay([]string{"habit"})
		require.NoError(t, err)
		result, err := played.Quantity(nil, solvers.Call{Name: "best"})
		if !assert.NoError(t, err) {
			return
		}
		replies, losses, largest := g.pureStrategies(2), map[string]float64{}, 0.0
		earned := g.value(0, []strategy{g.habit(1)}, replies)
		for at := range g.habit(1) {
			var changed []strategy
			for option := range g.decisions[at].options {
				s := g.habit(1)
				clear(s[at])
				s[at][option], changed = 1, append(changed, s)
			}
			loss := math.Abs(g.value(0, changed, replies) - earned)
			losses[g.decisions[at].view], largest = loss, max(largest, loss)
		}
		listed := 0.0
		for _, mistake := range result.Mistakes {
			assert.InDelta(t, losses[mistake.State], mistake.Loss, tolerance, "%+v", mistake)
			listed = max(listed, mistake.Loss)
		}
		assert.InDelta(t, largest, listed, tolerance)
	})
}
