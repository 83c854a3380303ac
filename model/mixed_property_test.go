package model_test

import (
	"fmt"
	"hash/fnv"
	"maps"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/model"
)

// A secretGame is a random game of a few steps, with perfect recall. A player who is
// a seer always sees the state, and keeps no record in it, so that histories merge.
type secretGame struct {
	seed  int
	seers [2]bool
}

type secretState struct {
	depth, world int
	records      [2]string
}

// A secretStep is a draw, which no player decides in, a decision, or a simultaneous one.
type secretStep struct {
	// views is empty for a player who does not decide. Options is 1 for that player.
	views   [2]string
	hasView [2]bool
	options [2]int
}

func (g secretGame) random(n int, about ...any) int {
	hash := fnv.New64a()
	fmt.Fprintln(hash, about, g.seed, g.seed)
	return int(hash.Sum64() >> 20 % uint64(n))
}

const secretDepth = 4

func (g secretGame) stepAt(s secretState) secretStep {
	step, deciders := secretStep{options: [2]int{1, 1}}, []int{0, 1, 2, 1, 2, 3}[g.random(6, s.depth, s.world/3)]
	for player := range 2 {
		if s.depth == 0 || deciders>>player&1 == 0 {
			continue
		}
		step.views[player] = fmt.Sprint(s)
		step.hasView[player] = !g.seers[player] && g.random(6, "sees", s.depth, player) > 0
		if step.hasView[player] {
			step.views[player] = fmt.Sprint(s.records[player], "|", g.random(1+g.random(2, s.depth, player), "signal", s.world, player))
		}
		step.options[player] = 2 + g.random(6, step.views[player])/5
	}
	return step
}

// after returns the next state and the gain. The draw is from 0 to 2, and is used only where nobody decides.
func (g secretGame) after(s secretState, step secretStep, taken [2]int, draw int) (secretState, int64) {
	gain := g.random(11, "gain", s.depth, s.world, taken, draw) - 5
	s.depth, s.world = s.depth+1, g.random(4, s.depth, s.world, taken, draw)
	for player, view := range step.views {
		if view != "" && !g.seers[player] {
			s.records[player] = fmt.Sprint(view, ">", taken[player])
		}
	}
	return s, int64(gain)
}

var secretWeights = []int64{1, 2, 4}

func (g secretGame) rules() model.Rules[secretState] {
	rules := model.Rules[secretState]{Gains: []string{"profit"}, Maximize: "profit", Step: func(t *model.Turn, s secretState) (secretState, error) {
		if s.depth == secretDepth {
			return s, t.Done()
		}
		step, taken, draw := g.stepAt(s), [2]int{}, 0
		choice := func(player int) model.Choice {
			return model.Choice{Player: player + 1, Options: step.options[player], HasView: step.hasView[player], View: step.views[player]}
		}
		switch {
		case step.views == [2]string{}:
			draw = t.Weighted(secretWeights...)
		case step.views[1] == "":
			taken[0] = t.Decide(choice(0))
		case step.views[0] == "":
			taken[1] = t.Decide(choice(1))
		default:
			taken[0], taken[1] = t.Together(choice(0), choice(1))
		}
		next, gain := g.after(s, step, taken, draw)
		t.Gain("profit", gain)
		return next, nil
	}}
	if g.seed%3 == 0 {
		rules.Maximize, rules.Minimize = "", "profit"
	}
	return rules
}

// A secretMix has the chance of each option, by view.
type secretMix map[string]map[int]*big.Rat

// earnings calls visit with what each pure strategy of one player earns against the other's mix.
// It follows all the lines of play at once, and branches at each view that it has not met yet.
func (g secretGame) earnings(player int, other secretMix, lines []secretLine, pure map[string]int, sum *big.Rat, visit func(*big.Rat)) {
	for len(lines) > 0 {
		line := lines[len(lines)-1]
		step := g.stepAt(line.state)
		if _, known := pure[step.views[player]]; !known {
			for option := range step.options[player] {
				pure := maps.Clone(pure)
				pure[step.views[player]] = option
				g.earnings(player, other, append([]secretLine(nil), lines...), pure, sum, visit)
			}
			return
		}
		lines = lines[:len(lines)-1]
		chances := map[int]*big.Rat{0: big.NewRat(1, 1)}
		if step.views[1-player] != "" {
			chances = other[step.views[1-player]]
		} else if step.views[player] == "" {
			chances = map[int]*big.Rat{0: big.NewRat(1, 7), 1: big.NewRat(2, 7), 2: big.NewRat(4, 7)}
		}
		for option, chance := range chances {
			taken, draw := [2]int{}, 0
			taken[player], taken[1-player] = pure[step.views[player]], option
			if step.views == [2]string{} {
				taken, draw = [2]int{}, option
			}
			next, gain := g.after(line.state, step, taken, draw)
			chance = new(big.Rat).Mul(chance, line.chance)
			sum = new(big.Rat).Add(sum, new(big.Rat).Mul(chance, big.NewRat(gain, 1)))
			if next.depth < secretDepth {
				lines = append(lines, secretLine{next, chance})
			}
		}
	}
	visit(sum)
}

type secretLine struct {
	state  secretState
	chance *big.Rat
}

// The best pure strategy against each listed mix earns just the value, which proves it.
func TestEquilibriaAgainstEveryPureStrategy(t *testing.T) {
	mixing := 0
	for seed := range 100 {
		g := secretGame{seed, [2]bool{seed%4 == 1 || seed%8 == 3, seed%4 == 2 || seed%8 == 3}}
		game := gameOf(t, g.rules())
		value := provedValue(t, game)
		decisions, err := game.Policy(nil)
		require.NoError(t, err)
		mixes, isMixed := [2]secretMix{{}, {}}, false
		for _, d := range decisions {
			own, view := mixes[d.Player-1], g.stepAt(d.State).views[d.Player-1]
			if own[view] == nil {
				own[view] = map[int]*big.Rat{}
			}
			require.NotContains(t, own[view], d.Choice, "seed %d lists an option twice", seed)
			own[view][d.Choice] = big.NewRat(1, 1)
			if d.Chance != nil {
				own[view][d.Choice], isMixed = d.Chance, true
			}
		}
		if isMixed {
			mixing++
		}
		for player := range 2 {
			better, found := 1-2*player, false
			if g.rules().Minimize != "" {
				better = -better
			}
			g.earnings(player, mixes[1-player], []secretLine{{chance: big.NewRat(1, 1)}}, map[string]int{"": 0}, new(big.Rat), func(earned *big.Rat) {
				found = found || earned.Cmp(value) == 0
				if earned.Cmp(value) == better {
					t.Fatalf("seed %d: a pure strategy of player %d earns %v, and the value is %v", seed, player+1, earned, value)
				}
			})
			require.True(t, found, "seed %d: no pure strategy of player %d earns the value", seed, player+1)
		}
		mean, err := game.Mean(nil, "profit")
		require.NoError(t, err)
		require.True(t, mean.Contains(value), "seed %d", seed)
	}
	require.Greater(t, mixing, 30)
}
