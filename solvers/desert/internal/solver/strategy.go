package solver

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/solvers/desert/internal/rules"
)

// A Strategy is a best policy under unknown weather, with what it earns. It
// never changes once it is found.
type Strategy struct {
	rules.Rules
	// Best is the highest expected payoff. Where it is only enclosed, the
	// policy's own expected payoff is in the enclosure too.
	Best exact.Enclosure
	// Outcomes is the distribution of how the policy's crossings end.
	Outcomes exact.Dist[Outcome]

	goods     *goods
	terrain   terrain
	places    map[rules.Region]int
	grid      grid
	rounded   bool // the fractions would pass 128 bits
	first     Boxes
	decisions [][]decisions // by day and place
}

// decisions hold, for each cell of the grid, what to do in a place on a day.
type decisions struct {
	actions   [3][]choice // in the morning, by weather
	purchases []purchase  // in the evening, at a village
}

// A choice is stay, mine, or firstWalk plus the index of a neighbour.
type choice uint8

const (
	stay choice = iota
	mine
	firstWalk
	mostNeighbours = math.MaxUint8 - int(firstWalk)
)

// A purchase is 0 to buy no more, or else 1 plus the supply of the next box.
type purchase uint8

// BestStrategy solves the game under unknown weather.
//
// It first lets villages sell on credit, which can only raise the optimum and
// leaves cash out of the state. If that policy never needs the credit, it is the
// best one. Otherwise the game is solved again with cash in the state.
func BestStrategy(budget *exact.Budget, r rules.Rules) (*Strategy, error) {
	t, err := terrainOf(budget, r, newAdjacency(r.Borders))
	if err != nil {
		return nil, err
	}
	s := &Strategy{Rules: r, goods: goodsOf(r), terrain: t, places: map[rules.Region]int{}}
	for at, here := range t {
		s.places[here.region] = at
	}
	if slices.ContainsFunc(t, func(here place) bool { return len(here.next) > mostNeighbours }) {
		return nil, &exact.LimitError{Limit: fmt.Sprintf("%d borders of one region under unknown weather", mostNeighbours)}
	}
	err = s.solve(budget, 0, 1)
	if errors.Is(err, errOverdrawn) {
		bound := s.Best.High
		unit, layers := cashLayers(&r)
		if err = s.solve(budget, unit, layers); err != nil {
			err = fmt.Errorf("the cash limit binds (on credit, the best would be about %s), and with cash in the state the game is %w", bound.FloatString(2), err)
		}
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Strategy) solve(budget *exact.Budget, unit int64, layers float64) (err error) {
	// The grid is a corner of a box, and a sixth of the box is a guess on the low side.
	most := mostBoxes(&s.Rules)
	if err := budget.Foresee(s.denseWork(layers * float64(most[water]+1) * max(1, float64(most[food])/6))); err != nil {
		return err
	}
	s.grid, s.decisions = newGrid(&s.Rules, unit, int(layers)), nil
	states, bytes := s.denseWork(float64(s.grid.size()))
	if err := budget.Foresee(states, bytes); err != nil {
		return err
	}
	defer func() { _ = budget.Hold(-int64(bytes)) }()
	if err := budget.Hold(int64(bytes)); err != nil {
		return err
	}
	if s.Best, err = s.induce(budget); err != nil {
		return err
	}
	if s.Outcomes, err = s.follow(budget); err != nil {
		return err
	}
	if mean := s.Mean(); mean.Low.Cmp(s.Best.High) > 0 || mean.High.Cmp(s.Best.Low) < 0 {
		return fmt.Errorf("the policy earns %v, but was found to earn %v", mean, s.Best)
	}
	return nil
}

// Mean returns the expected payoff according to the outcomes.
func (s *Strategy) Mean() exact.Enclosure {
	sum, least, most := new(big.Int), int64(math.MaxInt64), int64(math.MinInt64)
	for ending, weight := range s.Outcomes.All() {
		sum.Add(sum, new(big.Int).Mul(weight, big.NewInt(ending.DoublePayoff)))
		least, most = min(least, ending.DoublePayoff), max(most, ending.DoublePayoff)
	}
	withSlackAt := func(payoff int64) *big.Rat {
		whole := new(big.Int).Mul(s.Outcomes.Slack(), big.NewInt(payoff))
		return new(big.Rat).SetFrac(whole.Add(whole, sum), new(big.Int).Lsh(s.Outcomes.Total(), 1))
	}
	return exact.Enclosure{Low: withSlackAt(least), High: withSlackAt(most)}
}

func (s *Strategy) totalOdds() int64 {
	return s.Odds[rules.Sunny] + s.Odds[rules.Hot] + s.Odds[rules.Storm]
}

// A state is a player's place, cash and stock between two days.
type state struct {
	at    int
	cash  int64
	stock Boxes
}

// spendDay follows the policy for a day that the state can survive.
func (s *Strategy) spendDay(day int, weather rules.Weather, t state) (state, rules.Step) {
	g, step := &s.grid, rules.Step{Action: rules.Stay}
	switch c := s.decisions[day][t.at].actions[weather][g.cell(g.shift(0, t.cash), t.stock)]; {
	case c == mine:
		step.Action = rules.Mine
	case c >= firstWalk:
		t.at = s.terrain[t.at].next[c-firstWalk]
		step.Action, step.To = rules.Go, s.terrain[t.at].region
	}
	t.cash += earned(&s.Rules, step.Action)
	t.stock = t.stock.minus(s.goods.use(weather, step.Action))
	left, purchases := t.stock, s.decisions[day][t.at].purchases
	for layer := g.shift(0, t.cash); purchases != nil && purchases[g.cell(layer, t.stock)] != 0; {
		supply := purchases[g.cell(layer, t.stock)] - 1
		price := 2 * s.goods[supply].Price
		t.stock[supply]++
		t.cash, layer = t.cash-price, g.shift(layer, -price)
	}
	step.Water, step.Food = t.stock[water]-left[water], t.stock[food]-left[food]
	return t, step
}

func (s *Strategy) survives(weather rules.Weather, stock Boxes) bool {
	left := stock.minus(s.goods.use(weather, rules.Stay))
	return min(left[water], left[food]) >= 0
}

// Step is the policy, as a [rules.Policy].
func (s *Strategy) Step(now rules.Situation) (rules.Step, error) {
	if now.Day == 0 {
		return rules.Step{Action: rules.Prepare, Water: s.first[water], Food: s.first[food]}, nil
	}
	at, known := s.places[now.Region]
	stock := Boxes{now.Water, now.Food}
	if !known || now.Day < 0 || now.Day > s.Days || now.Cash < 0 || s.decisions[now.Day][at].actions[now.Weather] == nil ||
		!s.grid.holds(s.grid.shift(0, now.Cash), stock) || !s.survives(now.Weather, stock) {
		return rules.Step{}, fmt.Errorf("the policy has no step for %+v", now)
	}
	_, step := s.spendDay(now.Day, now.Weather, state{at, now.Cash, stock})
	return step, nil
}
