package exact

import (
	"cmp"
	"math"
	"math/big"
	"slices"
)

// A Mistake is an option that a strategy takes although another is better. Its figures are estimates, for ranking.
type Mistake struct {
	Node, Played, Better int
	// Loss is what taking it once costs if play is optimal from then on, and Visits is how often a game takes it.
	Loss, Visits float64
}

// Mistakes lists those of a strategy for the [Player], against the opponent's part of an
// optimal policy, the costliest first. Their losses times their visits add up to what
// the strategy gives away to that opponent.
//
// The strategy gives the chance of each option, and is asked only of decisions that it reaches.
func (p *Policy) Mistakes(budget *Budget, objective Objective, strategy func(node int) ([]*big.Rat, error)) ([]Mistake, error) {
	r := p.replyOf(Player, objective)
	values, err := r.upperBounds(budget)
	if err != nil {
		return nil, err
	}
	labels := r.floatLabels()
	moves, err := p.movesOf(strategy, labels)
	if err != nil {
		return nil, err
	}
	visits, err := moves.visits(budget)
	if err != nil {
		return nil, err
	}
	var mistakes []Mistake
	for node, chances := range moves.chances {
		edges := p.process.edgesOf(node)
		worth := func(e Edge) float64 { return labels[e.Label].earned[p.process.countSteps(e)] + values[e.To] }
		best := worth(edges[p.choices[node]])
		for place, e := range edges {
			const noise = 1e-10
			loss := best - worth(e)
			if p.barred[e.To] {
				loss = math.Inf(1) // the game may then never end
			}
			if chances[place] > 0 && visits[node] > 0 && loss > noise*math.Abs(best) {
				mistakes = append(mistakes, Mistake{int(node), place, int(p.choices[node]), loss, visits[node] * chances[place]})
			}
		}
	}
	slices.SortFunc(mistakes, func(a, b Mistake) int {
		return cmp.Or(cmp.Compare(b.Loss*b.Visits, a.Loss*a.Visits), cmp.Compare(a.Node, b.Node), cmp.Compare(a.Played, b.Played))
	})
	return mistakes, nil
}

// strategyMoves is a policy with the player's part replaced.
type strategyMoves struct {
	*Policy
	labels []floatLabel
	// chances has those of the options, at each of the player's decisions that is reached.
	chances map[int32][]float64
	taken   map[int32][]Edge
}

func (p *Policy) movesOf(strategy func(node int) ([]*big.Rat, error), labels []floatLabel) (*strategyMoves, error) {
	m, seen := &strategyMoves{p, labels, map[int32][]float64{}, map[int32][]Edge{}}, slices.Clone(p.barred)
	seen[0] = true
	for queue := []int32{0}; len(queue) > 0; queue = queue[1:] {
		node := queue[0]
		if p.process.ownerOf(node) == Player {
			chances, err := strategy(int(node))
			if err != nil {
				return nil, err
			}
			for place, chance := range chances {
				rounded, _ := chance.Float64()
				m.chances[node] = append(m.chances[node], rounded)
				if rounded > 0 {
					m.taken[node] = append(m.taken[node], p.process.edgesOf(node)[place])
				}
			}
		}
		for _, e := range m.edgesOf(node) {
			if !seen[e.To] {
				seen[e.To], queue = true, append(queue, e.To)
			}
		}
	}
	return m, nil
}

func (m *strategyMoves) edgesOf(node int32) []Edge {
	if m.process.ownerOf(node) == Player {
		return m.taken[node]
	}
	return m.Policy.edgesOf(node)
}

// visits estimates how often a game comes to each node, by pushing chance on until little is left in a component.
func (m *strategyMoves) visits(budget *Budget) ([]float64, error) {
	const mostSweeps, little = 10_000, 1e-9
	order := componentsOf(m.barred, m.edgesOf)
	visits, waiting := make([]float64, m.process.Len()), make([]float64, m.process.Len())
	waiting[0] = 1
	for i := order.len() - 1; i >= 0; i-- {
		for sweep, first := 0, 0.0; sweep < mostSweeps; sweep++ {
			moved := 0.0
			for _, node := range order.at(i) {
				if mass := waiting[node]; mass > 0 {
					waiting[node], visits[node], moved = 0, visits[node]+mass, moved+mass
					m.push(node, mass, waiting)
				}
			}
			if err := budget.Charge(30 * int64(len(order.at(i)))); err != nil {
				return nil, err
			}
			first = cmp.Or(first, moved)
			if moved <= little*first {
				break
			}
		}
	}
	return visits, nil
}

func (m *strategyMoves) push(node int32, mass float64, waiting []float64) {
	if m.process.ownerOf(node) == Player {
		for place, chance := range m.chances[node] {
			waiting[m.process.edgesOf(node)[place].To] += float64(mass * chance)
		}
		return
	}
	for _, e := range m.Policy.edgesOf(node) {
		waiting[e.To] += float64(mass * m.labels[e.Label].chance)
	}
}
