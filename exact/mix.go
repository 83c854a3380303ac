package exact

import (
	"errors"
	"maps"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/exact/internal/zerosum"
)

// mixed is what a [Policy] from [Process.Equilibrium] has besides. The policy's own
// process is the game with chance in place of each decision whose mix is not pure.
type mixed struct {
	game      *Process
	objective Objective
	// mixes has those of the simultaneous and the hidden decisions.
	mixes map[int32]*mix
	// approximate says that the strategies are only near the optimum.
	approximate bool
}

// A mix gives each option of a decision a chance: its weight over the total.
type mix struct {
	weights []big.Int
	total   big.Int
	// best marks the options that some optimal strategy takes. It is nil if they are not known.
	best []bool
	// unique says that no other optimal strategy is in question.
	unique bool
}

// newMix takes weights, and marks for the best responses to the other player's strategy.
func (s *equilibrium) newMix(weights []big.Int, responses []bool, unique bool) *mix {
	if s.mixed.approximate {
		weights = overPowerOfTwo(weights)
	}
	m, common := &mix{weights: make([]big.Int, len(weights)), best: responses, unique: unique}, new(big.Int)
	for i := range weights {
		if weights[i].Sign() != 0 && common.Sign() != 0 {
			s.charge(zerosum.ReductionWork(common), 0)
		}
		common.GCD(nil, nil, common, &weights[i])
	}
	for i := range weights {
		m.total.Add(&m.total, m.weights[i].Quo(&weights[i], common))
		s.charge(100, 3*numberBytes(&m.weights[i]))
		// Every optimal strategy keeps to best responses, but need not take them all.
		if m.best != nil && m.best[i] != (weights[i].Sign() > 0) {
			m.best = nil
		}
	}
	return m
}

// overPowerOfTwo rounds weights so that they add up to a power of 2, which keeps the best responses' fractions short.
func overPowerOfTwo(weights []big.Int) []big.Int {
	const bits = 63
	total, largest := new(big.Int), 0
	for i := range weights {
		total.Add(total, &weights[i])
		if weights[i].Cmp(&weights[largest]) > 0 {
			largest = i
		}
	}
	shares, left := make([]big.Int, len(weights)), new(big.Int).Lsh(bigOne, bits)
	for i := range weights {
		left.Sub(left, shares[i].Quo(shares[i].Lsh(&weights[i], bits), total))
	}
	shares[largest].Add(&shares[largest], left)
	return shares
}

func (s *equilibrium) setMix(node int32, m *mix) {
	s.mixed.mixes[node] = m
	s.choices[node] = int32(slices.IndexFunc(m.weights, func(weight big.Int) bool { return weight.Sign() > 0 }))
	s.charge(100, 32)
}

func (m *mix) isMixed() bool {
	return m != nil && !slices.ContainsFunc(m.weights, func(weight big.Int) bool { return weight.Cmp(&m.total) == 0 })
}

// Mix returns the chance of each option of a decision, as weights over a total. They are nil
// unless the policy mixes there, and [Policy.Choice] then has the option.
func (p *Policy) Mix(node int) (weights []big.Int, total *big.Int) {
	if m := p.mixAt(int32(node)); m.isMixed() {
		return m.weights, &m.total
	}
	return nil, nil
}

func (p *Policy) mixAt(node int32) *mix {
	if p.mixed == nil {
		return nil
	}
	return p.mixed.mixes[node]
}

// IsApproximate reports whether [Process.Equilibrium] found only strategies near the optimum.
func (p *Policy) IsApproximate() bool { return p.mixed != nil && p.mixed.approximate }

// ErrSeveralEquilibria says that the optimal options of a decision are not known.
var ErrSeveralEquilibria = errors.New("other optimal strategies may take other options there")

// OptimalOptions returns the places, in ascending order, of a decision's options that some
// optimal strategy takes, or [ErrSeveralEquilibria].
func (p *Policy) OptimalOptions(node int) (places []int, err error) {
	m := p.mixAt(int32(node))
	switch {
	case p.IsApproximate() || m != nil && m.best == nil:
		return nil, ErrSeveralEquilibria
	case m == nil:
		return p.tiedOptions(node), nil
	}
	for place, isBest := range m.best {
		if isBest {
			places = append(places, place)
		}
	}
	return places, nil
}

// firstInDoubt returns the lowest of some nodes at which another equilibrium may mix otherwise, or -1.
// It prefers a decision that has an option to spare.
func (p *Policy) firstInDoubt(nodes []int32) int {
	if p.mixed == nil {
		return -1
	}
	for _, needsSpare := range []bool{true, false} {
		doubts := slices.DeleteFunc(slices.Clone(nodes), func(node int32) bool {
			m := p.mixAt(node)
			return m == nil || m.unique && !p.mixed.approximate || needsSpare && m.best != nil
		})
		if len(doubts) > 0 {
			return int(slices.Min(doubts))
		}
	}
	return -1
}

// withChances returns the game with chance in place of some decisions, which are taken as
// the policy says. It shares the game's edges, and has no views. With opponentFirst, the
// opponent's half of a simultaneous decision comes first, so as not to see how the chance fell.
func (p *Policy) withChances(isFixed func(node int32) bool, opponentFirst bool) *Process {
	game := p.mixed.game
	q := &Process{spans: slices.Clone(game.spans), kinds: slices.Clone(game.kinds), pages: slices.Clone(game.pages),
		labels: slices.Clone(game.labels), labelOf: maps.Clone(game.labelOf), numbers: maps.Clone(game.numbers),
		edges: game.edges, states: game.states, hasOwner: game.hasOwner, isProduct: true, hurried: true}
	q.pages[len(q.pages)-1] = slices.Clip(q.pages[len(q.pages)-1])
	var edges []Edge
	setChance := func(node, decision int32, option func(place int) Edge) {
		m := p.mixAt(decision)
		edges = edges[:0]
		if !m.isMixed() {
			q.SetEdges(int(node), Nature, append(edges, option(int(p.choices[decision]))))
			return
		}
		for place := range m.weights {
			if e := option(place); m.weights[place].Sign() > 0 {
				edges = append(edges, Edge{e.To, q.Label(&m.weights[place], &m.total, int(game.labels[e.Label].reward))})
			}
		}
		q.SetEdges(int(node), Nature, edges)
	}
	for node := range int32(game.Len()) {
		options := game.edgesOf(node)
		switch {
		case !game.isDecision(node) || !isFixed(node):
		case game.together[node] && opponentFirst:
			var answers []Edge
			for column := range game.edgesOf(options[0].To) {
				answers = append(answers, Edge{int32(q.Add(false)), options[0].Label})
				setChance(answers[column].To, node, func(row int) Edge { return game.edgesOf(options[row].To)[column] })
			}
			q.SetEdges(int(node), Opponent, answers)
		default:
			setChance(node, node, func(place int) Edge { return options[place] })
		}
	}
	return q
}
