package query

import (
	"math"
	"math/big"

	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/arith"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/solvers"
)

// A Source is somebody else's simulation of an ask.
type Source struct {
	Trials uint64
	// Level bounds the chance that a correct one lands outside its scatter.
	Level float64
}

// A Scatter is where a correct simulation by a source could well land. A figure
// outside Wide is ruled out, and one that meets Narrow is to be expected.
type Scatter struct {
	Narrow, Wide ask.Value
}

// Scatter finds where the source could land. On a basis of bounds, Wide allows for
// all of them, and Narrow is the scatter around their middle that our own trials show.
func (b Basis) Scatter(source Source) (s Scatter, err error) {
	source.Level /= float64(max(1, len(b.answer.terms)))
	var movers []*mover
	s.Wide, err = b.eval(func(t *ask.Term, planned *term) (interval.Number, error) {
		m, err := b.newMover(t, planned, source)
		movers = append(movers, m)
		return m.wide, err
	})
	if err != nil {
		return s, err
	}
	s.Narrow, err = b.at(movers, func(m *mover) interval.Number { return m.narrow })
	if err == nil && len(movers) > 1 && b.solution != nil && s.Narrow.Kind == ask.NumberKind {
		s.Narrow.Number = b.jointly(movers)
	}
	return s, err
}

// A mover is one term, with where a source's estimate of it could be.
type mover struct {
	landing
	*term
	asked *ask.Term
	mean  interval.Number
}

func (b Basis) newMover(t *ask.Term, planned *term, source Source) (m *mover, err error) {
	m = &mover{term: planned, asked: t}
	if b.solution == nil {
		m.mean = b.bounds(planned)
		m.landing = landing{planned.usualScatter(t, middle(m.mean), source), planned.scatterAround(t, m.mean, source)}
		return m, nil
	}
	m.mean = *planned.exact
	m.landing, err = planned.scatter(t, b.solution(planned.pairing), source)
	return m, err
}

// at evaluates the ask with each term at a chosen place.
func (b Basis) at(movers []*mover, place func(*mover) interval.Number) (ask.Value, error) {
	byTerm := make(map[*term]*mover, len(movers))
	for _, m := range movers {
		byTerm[m.term] = m
	}
	return b.eval(func(_ *ask.Term, planned *term) (interval.Number, error) {
		if m := byTerm[planned]; m != nil {
			return place(m), nil
		}
		return planned.Range, nil
	})
}

// jointly is the narrow scatter of several terms that are estimated from the same
// trials, so that P(a) + P(not a) cannot move at all. It follows the delta method,
// which is no bound: it can only turn consistent into undecided.
func (b Basis) jointly(movers []*mover) interval.Number {
	shifted := func(shift func(*mover) float64) interval.Number {
		value, _ := b.at(movers, func(m *mover) interval.Number { return m.moved(shift(m)) }) // an error gives all numbers
		return value.Number
	}
	// Each term's pull is how far it moves the ask by itself.
	pulls, isSmooth := map[*mover]float64{}, len(movers) <= mostMovers
	for _, m := range movers[:min(len(movers), mostMovers)] {
		alone := func(shift float64) interval.Number {
			return shifted(func(other *mover) float64 { return shift * indicator(other == m) })
		}
		pulls[m], _ = middle(alone(1).Sub(alone(-1))).Floats()
		isSmooth = isSmooth && !math.IsInf(pulls[m], 0)
	}
	centre := shifted(func(*mover) float64 { return 0 })
	if !isSmooth {
		return centre
	}
	influences := map[*mover][]float64{}
	for _, m := range movers {
		influences[m] = m.influence(b.solution(m.pairing))
	}
	direction, variance := map[*mover]float64{}, 0.0
	for _, m := range movers {
		for _, other := range movers {
			direction[m] += pulls[other] * correlation(influences, m, other)
		}
		variance += pulls[m] * direction[m]
	}
	if !(variance > 0) {
		return centre
	}
	far := func(sign float64) interval.Number {
		return shifted(func(m *mover) float64 { return sign * direction[m] / math.Sqrt(variance) })
	}
	return centre.Hull(far(1)).Hull(far(-1))
}

// mostMovers keeps the work of [Basis.jointly], which grows as their square, small.
const mostMovers = 100

// moved goes from the mean at 0 to the ends of the narrow scatter at -1 and 1.
func (m *mover) moved(shift float64) interval.Number {
	end := m.narrow.High
	if shift < 0 {
		end = m.narrow.Low
	}
	if shift == 0 || end == nil {
		return m.mean
	}
	part := min(math.Abs(shift), 1)
	return m.mean.Add(interval.Point(end).Sub(m.mean).Mul(interval.Between(part, part)))
}

// influence is how each outcome moves the term's estimate, as a vector of length 1 or 0.
func (m *mover) influence(solution *solvers.Solution) (vector []float64) {
	isKnown, length := true, 0.0
	mean, _ := m.mean.Floats()
	score, counted := m.floatScore(m.asked, identity, &isKnown), m.floatScore(m.asked, one, &isKnown)
	for o := range solution.Dist.All() {
		chance, _ := solution.Dist.Chance(o).Floats()
		part := math.Sqrt(chance) * (score(o) - mean*counted(o))
		vector, length = append(vector, part), math.Hypot(length, part)
	}
	for i := range vector {
		vector[i] /= max(length, math.SmallestNonzeroFloat64)
	}
	return vector
}

// correlation is taken as 0 for terms of different measures, whose joint law is not known.
func correlation(influences map[*mover][]float64, a, b *mover) (sum float64) {
	if a == b || a.pairing != b.pairing || a.asked.IsVariance() || b.asked.IsVariance() {
		return indicator(a == b)
	}
	for i, x := range influences[a] {
		sum += x * influences[b][i]
	}
	return sum
}

// Attains reports whether some count within the source's scatter gives a value that
// fits. It is true wherever the ask is not one plain mean, whose counts can be listed.
func (b Basis) Attains(source Source, fits func(ask.Value) ask.Truth) bool {
	if len(b.answer.terms) != 1 || b.solution == nil {
		return true
	}
	var only *mover
	var unit *big.Rat
	_, err := b.eval(func(t *ask.Term, planned *term) (_ interval.Number, err error) {
		only, err = b.newMover(t, planned, source)
		unit = planned.leastStep(t, b.solution(planned.pairing))
		return only.wide, err
	})
	if err != nil || unit == nil || !only.wide.IsBounded() {
		return true
	}
	step := interval.Point(unit).Div(interval.Whole(new(big.Int).SetUint64(source.Trials)))
	var search func(first, last *big.Int) bool
	search = func(first, last *big.Int) bool {
		value, err := b.at([]*mover{only}, func(*mover) interval.Number { return interval.Whole(first).Hull(interval.Whole(last)).Mul(step) })
		if fit := fits(value); err != nil || fit != ask.Maybe || first.Cmp(last) == 0 {
			return err != nil || fit != ask.False
		}
		half := new(big.Int).Add(first, last)
		half.Rsh(half, 1)
		return search(first, half) || search(new(big.Int).Add(half, big.NewInt(1)), last)
	}
	counts := only.wide.Div(step)
	return search(arith.Floor(counts.Low), arith.Ceil(counts.High))
}

// leastStep returns a fraction of which every trial's score is a whole multiple; nil if none is known.
func (planned *term) leastStep(t *ask.Term, solution *solvers.Solution) *big.Rat {
	scores, err := planned.exactScores(t, solution)
	if err != nil || t.HasCondition() || t.IsVariance() || solution.Tail != nil || solution.TrialVariance != nil {
		return nil
	}
	denominator := big.NewInt(1)
	for _, b := range scores.bins {
		if !b.Value.IsPoint() || denominator.BitLen() > 64 {
			return nil
		}
		denominator.Mul(denominator, new(big.Rat).Mul(b.Value.Low, new(big.Rat).SetInt(denominator)).Denom())
	}
	return new(big.Rat).SetFrac(big.NewInt(1), denominator)
}
