package monopoly_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bothways-go/bothways/harness/harnesstest"
	"github.com/bothways-go/bothways/solvers/internal/solvertest"
	"github.com/bothways-go/bothways/solvers/monopoly"
)

func TestPairing(t *testing.T) {
	t.Parallel()
	harnesstest.Pair(t, monopoly.Problem(), harnesstest.Games(randomGame), "price", "house_cost")
}

func randomGame(c *harnesstest.Choices) harnesstest.Game {
	params := c.Pick("rules: dice-only", "rules: article-matrix", "rules: article-simulation", "rules: article-simulation",
		"rules: standard", "jail: long", "jail: long", "jail_clears_doubles: false")
	isStandard := !strings.HasPrefix(params, "rules: a") && !strings.HasPrefix(params, "rules: d")
	// One joint distribution serves for both measures, as each one costs a variance for every outcome.
	game := harnesstest.Game{Asks: []string{"square"}, Trials: 20_000}
	if isStandard {
		game.Asks[0] = "E(square * in_jail)"
	}
	if isStandard && c.OneIn(4) {
		// A single card moves a square's share by as little as 0.0002, which takes 100 million rolls to show.
		// There are only three such games, and none is played twice.
		game.Params, game.Trials = "{"+params+", rolls: 64}", 2_000_000
		return game
	}
	sides := c.Pick("6", "6", "4", "3", "2", "2", "1", "9", "17")
	params += ", sides: " + sides
	if sides == "1" {
		game.Trials = 500 // a walk in a fixed cycle has a burn-in of thousands of rolls
	}
	if c.OneIn(8) { // a rent follows from the square
		game.Asks = []string{fmt.Sprintf("rent(%d)", c.Between(0, 5))}
	}
	switch {
	case !c.OneIn(3):
		// Later rolls blur what the first shows of the dice, so half of these games have no more.
		params, game.Trials = params+fmt.Sprint(", rolls: ", c.Between(1, []int{1, 30}[c.Between(0, 1)])), 40_000
	case isStandard && !c.OneIn(3):
		params += ", per: turn"
	}
	game.Params = "{" + params + "}"
	return game
}

func TestGolden(t *testing.T) {
	harnesstest.Golden(t, monopoly.Problem(), "../../results/golden/monopoly.yaml",
		harnesstest.Game{Params: "{rules: dice-only, rolls: 3}", Asks: []string{"P(square == 7)", "E(square)"}},
		harnesstest.Game{Params: "{rules: article-matrix}", Asks: []string{"P(square == 0)", "P(square == 10)", "P(square == 24)"}},
		harnesstest.Game{Params: "{rules: article-simulation, rolls: 100}", Asks: []string{"P(square == 10)"}},
		harnesstest.Game{Params: "{jail: short}", Asks: []string{"P(in_jail)", "P(square == 24)", "E(rent(5))"}},
		harnesstest.Game{Params: "{jail: long, per: turn}", Asks: []string{"P(in_jail)"}},
		harnesstest.Game{Params: "{sides: 4, jail_clears_doubles: false}", Asks: []string{"P(square == 10)", "[price(39), house_cost(39)]"}},
	)
}

func TestTrueFiguresHold(t *testing.T) {
	solvertest.Holds(t, monopoly.Problem(),
		solvertest.Figure{ID: "long-run", Params: "{}", Ask: "P(square == 24)", Printed: "0.031857662866550"},
		solvertest.Figure{ID: "short-game", Params: "{rules: article-simulation, rolls: 100}", Ask: "P(square < 20)", Printed: "0.531301222314172"},
		solvertest.Figure{ID: "long-game", Params: "{rolls: 1e9}", Ask: "P(in_jail)", Printed: "0.039499756028667"},
	)
}

func TestWall(t *testing.T) {
	harnesstest.Wall(t, "internal/rules", "internal/solver", "internal/sim", "internal/second")
}

func BenchmarkSides(b *testing.B) {
	harnesstest.Benchmark(b, monopoly.Problem(),
		harnesstest.Game{Name: "monopoly", Params: "{jail: long}", Asks: []string{"square"}, Only: harnesstest.ExactSide},
		harnesstest.Game{Name: "monopoly-rolls", Params: "{rules: article-simulation, rolls: 100}", Asks: []string{"square"}, Only: harnesstest.ExactSide},
		harnesstest.Game{Name: "monopoly", Params: "{rules: article-simulation, rolls: 100}", Asks: []string{"P(square == 10)"}, Only: harnesstest.SimulatedSide},
		harnesstest.Game{Name: "monopoly-standard", Params: "{jail: long, rolls: 100}", Asks: []string{"P(square == 10)"}, Only: harnesstest.SimulatedSide},
	)
}
