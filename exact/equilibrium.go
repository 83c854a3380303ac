package exact

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/exact/internal/zerosum"
)

// View returns the view that [Process.SetView] gave a decision.
func (p *Process) View(node int) (view int, exists bool) {
	number, exists := p.views[int32(node)]
	return int(number), exists
}

// IsTogether reports whether [Process.SetTogether] marked a node.
func (p *Process) IsTogether(node int) bool { return p.together[int32(node)] }

// A HiddenCycleError says that a game with hidden information can repeat a state.
type HiddenCycleError struct {
	State int // one that can repeat
}

// Error names the state by its number.
func (e *HiddenCycleError) Error() string {
	return fmt.Sprintf("the game has hidden information and can repeat node %d", e.State)
}

// Equilibrium returns optimal strategies, mixed if need be, for a game with views or
// simultaneous decisions. Where no view lies ahead, it works backward and solves a matrix
// game at each simultaneous decision. The rest is one linear program in sequence form.
//
// Where fractions cost too much, or the value may be irrational, the strategies are
// only near the optimum, which [Policy.Guarantees] then encloses. With onlyFractions,
// cost is no reason. Its error may be a [*RecallError], a [*HiddenCycleError] or an [*EndlessError].
func (p *Process) Equilibrium(budget *Budget, objective Objective, onlyFractions bool) (*Policy, error) {
	order, err := p.orderForEquilibrium(budget)
	if err != nil {
		return nil, err
	}
	s := &equilibrium{meter: newMeter(budget, math.Inf(1)), scorer: newScorer(p, objective), Policy: p.newPolicy(), values: make([]*big.Rat, p.Len()), allowance: math.Inf(1)}
	defer s.release()
	s.mixed = &mixed{game: p, objective: objective, mixes: map[int32]*mix{}}
	if !onlyFractions && budget.Limits().Digits <= MostDigits {
		s.allowance = budget.workLeftOrDefault() / 2
	}
	s.charge(0, 10*int64(p.Len()))
	s.classify(order)
	// A game without perfect recall is refused before any work goes into solving it.
	var form *sequenceForm
	if s.hidden[0] {
		if form, err = s.newSequenceForm(order); err != nil {
			return nil, err
		}
	}
	for i := 0; i < order.len() && s.err == nil; i++ {
		if members := order.at(i); order.isCyclic(i, p.edgesOf) {
			s.iterate(members)
		} else if node := members[0]; !s.hidden[node] && !s.answers[node] {
			s.keep(node, s.evaluate(node, true))
		}
	}
	if form != nil && s.err == nil {
		s.values[0] = form.solve()
	}
	if s.err != nil {
		return nil, s.err
	}
	return s.finish(budget)
}

// orderForEquilibrium returns the components, having checked that the game must end.
func (p *Process) orderForEquilibrium(budget *Budget) (components, error) {
	if err := p.check(); err != nil {
		return components{}, err
	}
	if len(p.views) == 0 {
		inTurns := *p
		inTurns.together = nil
		_, order, err := inTurns.endingPolicy(budget)
		return order, err
	}
	order := componentsOf(make([]bool, p.Len()), p.edgesOf)
	for i := range order.len() {
		if members := order.at(i); order.isCyclic(i, p.edgesOf) {
			return order, &HiddenCycleError{State: int(members[slices.IndexFunc(members, p.isState)])}
		}
	}
	return order, nil
}

// A scorer gives what endings and edges are worth to a [Player] who maximizes.
type scorer struct {
	objective Objective
	game      *Process
	// earnings has what an edge adds, by its label and by whether it leads to a state.
	earnings [][2]*big.Rat
}

func newScorer(p *Process, objective Objective) *scorer {
	return &scorer{objective, p, make([][2]*big.Rat, len(p.labels))}
}

// signed turns a score of the objective into one that the player maximizes, and back.
func (s *scorer) signed(score *big.Rat) *big.Rat {
	if s.objective.Minimize {
		return new(big.Rat).Neg(score)
	}
	return score
}

func (s *scorer) ending(node int32) *big.Rat {
	switch {
	case s.objective.Score != nil:
		return s.signed(s.objective.Score(int(node)))
	case s.objective.Payoff != nil:
		return s.signed(big.NewRat(s.objective.Payoff(int(node)), 1))
	}
	return new(big.Rat)
}

func (s *scorer) earning(e Edge) *big.Rat {
	steps := s.game.countSteps(e)
	known := &s.earnings[e.Label][steps]
	if *known == nil {
		sum := big.NewRat(steps*s.objective.PerStep, 1)
		if reward := s.game.labels[e.Label].reward; reward != 0 && s.objective.Reward != nil {
			sum.Add(sum, s.objective.Reward(int(reward)))
		}
		*known = s.signed(sum)
	}
	return *known
}

func (p *Process) chanceOf(e Edge) *big.Rat {
	return new(big.Rat).SetFrac(p.labels[e.Label].weight, p.labels[e.Label].total)
}

// plus returns a + b, which may be one of them. Adding a whole number needs no reduction, which is most of the cost.
func plus(a, b *big.Rat) *big.Rat {
	switch {
	case b.Sign() == 0:
		return a
	case a.Sign() == 0:
		return b
	case !b.IsInt() || a.IsInt():
		return new(big.Rat).Add(a, b)
	}
	sum := new(big.Rat).Set(a)
	sum.Num().Add(a.Num(), new(big.Int).Mul(b.Num(), a.Denom()))
	return sum
}

// An equilibrium is the solver behind [Process.Equilibrium].
type equilibrium struct {
	*meter
	*scorer
	*Policy
	// values are for the nodes that are not hidden.
	values []*big.Rat
	// hidden marks the nodes that have a view at or after them, and answers the
	// opponent's halves of simultaneous decisions, which are solved with the player's.
	hidden, answers []bool
	// allowance is the work after which fractions are given up.
	allowance float64
}

// spend is a [zerosum.Meter].
func (m *meter) spend(work, bytes int64) error {
	m.charge(work, bytes)
	return m.err
}

func (s *equilibrium) classify(order components) {
	p := s.game
	s.hidden, s.answers = make([]bool, p.Len()), make([]bool, p.Len())
	for _, node := range order.members {
		_, hasView := p.views[node]
		s.hidden[node] = hasView || slices.ContainsFunc(p.edgesOf(node), func(e Edge) bool { return s.hidden[e.To] })
		if p.together[node] {
			for _, e := range p.edgesOf(node) {
				s.answers[e.To] = true
			}
		}
	}
}

// finish turns the strategies into a policy.
func (s *equilibrium) finish(budget *Budget) (*Policy, error) {
	policy := s.Policy
	policy.process = policy.withChances(func(node int32) bool { return policy.mixAt(node).isMixed() }, false)
	policy.played = componentsOf(policy.barred, policy.edgesOf)
	if !policy.mixed.approximate {
		policy.optimum = Point(s.signed(s.values[0]))
		return policy, nil
	}
	guarantees, err := policy.Guarantees(budget)
	if err != nil {
		return nil, err
	}
	policy.optimum, policy.enclosed = guarantees[0].Hull(guarantees[1]), true
	return policy, nil
}

// worth returns what taking an edge to a node that has its value is worth.
func (s *equilibrium) worth(e Edge) *big.Rat {
	value := s.values[e.To]
	s.charge(100+4*wordsOf(value.Denom()), 0)
	return plus(value, s.earning(e))
}

// evaluate returns a node's value, from those of the nodes that it leads to. With record, it keeps the strategy too.
func (s *equilibrium) evaluate(node int32, record bool) *big.Rat {
	p := s.game
	edges := p.edgesOf(node)
	switch {
	case len(edges) == 0:
		return s.ending(node)
	case p.together[node]:
		return s.solveMatrix(node, record)
	case p.isDecision(node):
		return s.choose(node, record)
	case len(edges) == 1:
		return s.worth(edges[0])
	}
	// The terms are added over the least common denominator, and reduced once.
	top, bottom, common, term := new(big.Int), big.NewInt(1), new(big.Int), new(big.Int)
	for _, e := range edges {
		worth := s.worth(e)
		if s.spend(2*zerosum.ReductionWork(worth.Denom())+4*productWork(bottom, worth.Denom()), 0) != nil {
			return worth
		}
		common.GCD(nil, nil, bottom, worth.Denom())
		term.Mul(term.Mul(term.Quo(bottom, common), worth.Num()), p.labels[e.Label].weight)
		common.Quo(worth.Denom(), common)
		top.Add(top.Mul(top, common), term)
		bottom.Mul(bottom, common)
	}
	if s.spend(zerosum.ReductionWork(bottom), 0) != nil {
		return new(big.Rat)
	}
	return new(big.Rat).SetFrac(top, bottom.Mul(bottom, p.totalOf(node)))
}

func (s *equilibrium) choose(node int32, record bool) (best *big.Rat) {
	edges, better := s.game.edgesOf(node), 1
	if s.game.ownerOf(node) == Opponent {
		better = -1
	}
	var equal []int32
	for place, e := range edges {
		worth, order := s.worth(e), better
		if best != nil {
			s.charge(2*productWork(worth.Denom(), best.Denom()), 0)
			order = worth.Cmp(best)
		}
		if order == better {
			best, equal = worth, equal[:0]
		}
		if order != -better {
			equal = append(equal, int32(place))
		}
	}
	if record {
		s.choices[node] = equal[0]
		for _, place := range equal {
			if edges[place] != edges[equal[0]] {
				s.ties = append(s.ties, option{node, place})
			}
		}
	}
	return best
}

// keep stores a node's value, which it rounds once fractions have been given up.
func (s *equilibrium) keep(node int32, value *big.Rat) {
	const longest = 1 << 22 // bits; one reduction of such a fraction takes seconds
	if !math.IsInf(s.allowance, 1) && (float64(s.work) > s.allowance || value.Denom().BitLen() > longest) {
		s.mixed.approximate = true
	}
	if s.mixed.approximate {
		value = rounded(value)
	}
	s.values[node] = value
	s.charge(0, numberBytes(value.Num())+numberBytes(value.Denom()))
}
