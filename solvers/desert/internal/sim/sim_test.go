package sim

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers/desert/internal/rules"
	"github.com/bothways-go/bothways/solvers/internal/simkit/simtest"
)

var (
	stay = rules.Step{Action: rules.Stay}
	mine = rules.Step{Action: rules.Mine}
)

func walk(to rules.Region) rules.Step  { return rules.Step{Action: rules.Go, To: to} }
func buy(water, food int64) rules.Step { return buying(rules.Step{}, water, food) }

func buying(step rules.Step, water, food int64) rules.Step {
	step.Water, step.Food = water, food
	return step
}

func TestReplayKeepsTheBooks(t *testing.T) {
	journey, err := Replay(corridor(), rules.Plan{buy(5, 7), walk(2), buying(mine, 3, 0), walk(3)})
	require.NoError(t, err)
	assert.Equal(t, []Day{
		{1, rules.Prepare, 81, 5, 7, 12, 0, 0},
		{2, rules.Go, 81, 3, 5, 8, 2, 2},
		{2, rules.Mine, 125, 3, 2, 5, 3, 3},
		{3, rules.Go, 125, 1, 0, 1, 2, 2},
	}, journey.Days)
	assert.Equal(t, "251/2", journey.FinalCash.RatString())
}

func TestReplayNamesTheFirstBreach(t *testing.T) {
	full := buy(6, 6)
	for want, plan := range map[string]rules.Plan{
		"day 0 breaks rule 1: day 0 is only for buying":                                 {walk(2)},
		"day 1 breaks rule 1: the start sells only on day 0":                            {full, buying(stay, 1, 0)},
		"day 1 breaks rule 2: after day 0":                                              {full, full},
		"day 2 breaks rule 2: nobody walks in a storm":                                  {full, walk(2), walk(3)},
		"day 1 breaks rule 2: region 3 does not border region 1":                        {full, walk(3)},
		"day 1 breaks rule 2: the day begins in region 1, which has no mine":            {full, mine},
		"day 1 breaks rule 3: the day uses 2 boxes of water, with only 1 on hand":       {buy(1, 2), buying(walk(2), 5, 5)},
		"day 1 breaks rule 3: the day uses 1 box of food, with only 0 on hand":          {buy(1, 0), stay},
		"day 1 breaks rule 5: the load comes to 13 kg, and the capacity is 12 kg":       {full, buying(walk(2), 5, 0)},
		"day 0 breaks rule 5: the load comes to 18446744073709551614 kg":                {buy(math.MaxInt64, math.MaxInt64)},
		"day 0 breaks rule 6: the plan ends in region 1":                                nil,
		"day 1 breaks rule 6: the plan ends in region 2":                                {full, walk(2)},
		"day 3 breaks rule 6: the game ends on reaching the finish, so nothing is":      {full, walk(2), stay, buying(walk(3), 1, 0)},
		"day 4 breaks rule 6: the game ended at the finish on day 3, and the plan goes": {full, walk(2), stay, walk(3), stay},
		"day 5 breaks rule 6: the finish had to be reached by day 4":                    {full, walk(2), stay, stay, stay, walk(3)},
	} {
		_, err := Replay(corridor(), plan)
		assert.ErrorAs(t, err, new(*Breach))
		assert.ErrorContains(t, err, want)
	}
	_, err := Replay(levelOne(), rules.Plan{buy(50, 50), buying(walk(2), 1, 0)})
	assert.EqualError(t, err, "day 1 breaks rule 4: region 2 has no village to buy from")
	poor := corridor()
	poor.Cash = 19
	_, err = Replay(poor, rules.Plan{full, buying(walk(2), 1, 0)})
	assert.EqualError(t, err, "day 1 breaks rule 5: the purchase costs 2, with only 1 in cash")
}

func TestDailyLoad(t *testing.T) {
	assert.EqualValues(t, 29, DailyLoad(levelOne(), rules.Sunny, rules.Stay))
	assert.EqualValues(t, 72, DailyLoad(levelOne(), rules.Hot, rules.Go))
	assert.EqualValues(t, 150, DailyLoad(levelOne(), rules.Storm, rules.Mine))
}

func TestBruteForce(t *testing.T) {
	// Walking, mining twice and walking uses 10 boxes of each, and earns 100.
	for want, change := range map[string]func(*rules.Rules){
		"162": func(*rules.Rules) {},                                       // 2 water and 10 food at the start
		"170": func(r *rules.Rules) { r.Capacity = 1000 },                  // all at the start
		"85":  func(r *rules.Rules) { r.Income = 0 },                       // no mining: 5 of each
		"180": func(r *rules.Rules) { r.Water.Mass, r.Water.Price = 0, 0 }, // only food counts
		"":    func(r *rules.Rules) { r.Capacity = 3 },
	} {
		r := corridor()
		change(&r)
		best, feasible, err := BruteForce(r, simtest.Budget(1e6))
		require.NoError(t, err)
		assert.Equal(t, want != "", feasible)
		if feasible {
			assert.Equal(t, want, best.RatString())
		}
	}
	_, _, err := BruteForce(levelOne(), simtest.Budget(1e4))
	assert.Equal(t, simtest.ErrSpent, err)
}

func TestRoutesOnAGridAreBinomial(t *testing.T) {
	const side = 40
	r := rules.Rules{Borders: [][2]rules.Region{{-1, -2}}}
	for cell := range rules.Region(side * side) {
		if cell%side > 0 {
			r.Borders = append(r.Borders, [2]rules.Region{cell, cell - 1})
		}
		if cell >= side {
			r.Borders = append(r.Borders, [2]rules.Region{cell - side, cell})
		}
	}
	for _, c := range []struct {
		from, to rules.Region
		distance int
		count    *big.Int
	}{{0, side*side - 1, 78, new(big.Int).Binomial(78, 39)}, {5, 5, 0, big.NewInt(1)}, {-1, 0, 0, new(big.Int)}} {
		distance, count, err := Routes(r, c.from, c.to, simtest.Budget(1e6))
		require.NoError(t, err)
		assert.Equal(t, c.distance, distance)
		assert.Equal(t, c.count.String(), count.String())
	}
	_, _, err := Routes(r, 0, -1, simtest.Budget(1000))
	assert.Equal(t, simtest.ErrSpent, err)
}

func TestRandomPlansAreOftenLegalAndVaried(t *testing.T) {
	const tries = 2000
	r, stream, best := levelOne(), simulate.NewStream(1, 0), new(big.Rat)
	var legal, mining, shopping, legalMutants int
	for range tries {
		plan, found := RandomPlan(r, stream)
		if !found {
			continue
		}
		journey, err := Replay(r, plan)
		require.NoError(t, err)
		legal++
		if journey.FinalCash.Cmp(best) > 0 {
			best = journey.FinalCash
		}
		if slices.ContainsFunc(plan, func(s rules.Step) bool { return s.Action == rules.Mine }) {
			mining++
		}
		if slices.ContainsFunc(plan[1:], func(s rules.Step) bool { return s.Water+s.Food > 0 }) {
			shopping++
		}
		before := slices.Clone(plan)
		mutant := Mutate(r, plan, stream)
		require.Equal(t, before, plan)
		if _, err := Replay(r, mutant); err == nil && !slices.Equal(mutant, plan) {
			legalMutants++
		}
	}
	t.Log(legal, mining, shopping, legalMutants, best)
	assert.Greater(t, legal, tries/3)
	assert.Greater(t, min(mining, shopping, legalMutants), tries/10)
	assert.LessOrEqual(t, best.Cmp(big.NewRat(10470, 1)), 0, "no plan beats the optimum")
}

func TestRandomPlansFindATinyOptimumAndSurviveOddMaps(t *testing.T) {
	stream, found := simulate.NewStream(1, 0), map[string]bool{}
	cutOff, noDays := corridor(), corridor()
	cutOff.Borders, noDays.Days, noDays.Weather = nil, 0, nil
	var mutant rules.Plan
	for range 500 {
		if plan, legal := RandomPlan(corridor(), stream); legal {
			journey, err := Replay(corridor(), plan)
			require.NoError(t, err)
			found[journey.FinalCash.RatString()] = true
		}
		for _, r := range []rules.Rules{cutOff, noDays} {
			_, legal := RandomPlan(r, stream)
			require.False(t, legal)
			mutant = Mutate(r, mutant, stream)
		}
	}
	assert.True(t, found["162"])
}
