package ask

import (
	"fmt"
	"strings"

	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/solvers"
)

// A Term is one P(...), E(...), var(...) or sd(...), with the values of the variables in it.
type Term struct {
	// Key is the same only for terms that mean the same.
	Key   string
	node  *node
	scope *scope
	run   *run
}

// String returns the term as it was typed.
func (t *Term) String() string { return t.node.source }

// HasCondition reports whether the term has a given.
func (t *Term) HasCondition() bool { return len(t.node.operands) > 1 }

// IsVariance reports whether the term is the variance of its scores, and not their mean.
func (t *Term) IsVariance() bool { return t.node.name == "var" || t.node.name == "sd" }

// Impossible returns the error for a term whose condition never holds.
func (t *Term) Impossible() error {
	return fmt.Errorf("%v has no value, because the condition after given= has probability 0", t)
}

// IsNested reports whether the term holds another.
func (t *Term) IsNested() bool {
	return t.node.operands[0].contains(opTerm) || t.HasCondition() && t.node.operands[1].contains(opTerm)
}

// IsClosed reports whether the term's value follows from its own distribution alone.
func (t *Term) IsClosed() bool { return !t.IsNested() && !t.node.contains(opQuantity) }

func (e *evaluator) term(n *node, s *scope) (Value, error) {
	if e.world == nil {
		return Value{}, errNotAMeasure
	}
	if parts := e.distribute(n); parts != nil {
		return e.compute(parts, s)
	}
	key, err := e.keyOf(n, s)
	if err != nil {
		return Value{}, err
	}
	number, known := e.terms[key]
	if !known {
		if number, err = e.world.Term(&Term{Key: key, node: n, scope: s, run: e.run}); err != nil {
			return Value{}, err
		}
		e.terms[key] = number
	}
	if n.name == "sd" {
		number = number.Sqrt()
	}
	return Value{Kind: NumberKind, Number: number, Probability: n.name == "P" || n.name == "E" && n.operands[0].isCondition()}, nil
}

func (e *evaluator) keyOf(n *node, s *scope) (string, error) {
	const usualLength = 32
	var key strings.Builder
	var variables []string
	key.Grow(usualLength)
	n.writeKey(&key, e.constants, &variables)
	for _, name := range variables {
		value, bound := s.lookup(name)
		constant, definite := value.definite()
		if bound && !definite {
			return "", fmt.Errorf("%s: %s must not depend on a measure, a P or an E", n.source, name)
		}
		fmt.Fprintf(&key, " %v", constant.Kind)
		if bound {
			key.WriteString(constant.String())
		}
	}
	return key.String(), nil
}

// A Score is what one outcome adds to a term.
type Score struct {
	// Counted says whether the outcome meets the term's condition.
	Counted Truth
	// Value is 1 or 0 for a P. It is not set when Counted is False.
	Value interval.Number
	// IsTruth says that Value stands for a truth value.
	IsTruth bool
}

func (t *Term) score(m measures) (Score, error) {
	e := &evaluator{run: t.run, measures: m}
	score := Score{Counted: True}
	var err error
	if t.HasCondition() {
		score.Counted, err = e.condition(t.node.operands[1], t.scope)
		if err != nil || score.Counted == False {
			return score, t.blame(err)
		}
	}
	value, err := e.eval(t.node.operands[0], t.scope)
	if err == nil && t.node.name == "P" {
		value.Truth, err = value.asTruth()
		value.Kind = TruthKind
	}
	if err == nil {
		score.Value, err = value.asNumber()
	}
	score.IsTruth = value.Kind == TruthKind
	return score, t.blame(err)
}

func (t *Term) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("in %v: %w", t, err)
}

// Scorer returns a function that scores outcomes, given as the values of these measures.
func (t *Term) Scorer(uses []Use) func(values []int64) (Score, error) {
	seen, scored := newSighting(uses), 0
	return func(values []int64) (Score, error) {
		scored++
		if scored%256 == 0 {
			if err := t.run.budget.Tick(); err != nil {
				return Score{}, err
			}
		}
		seen.values = values
		return t.score(seen)
	}
}

// ScoreAt scores an outcome in which the measure at one place is recorded as any number in a range.
func (t *Term) ScoreAt(uses []Use, values []int64, place int, value interval.Number) (Score, error) {
	seen := newSighting(uses)
	seen.values, seen.replaced = values, map[int]interval.Number{place: value}
	return t.score(seen)
}

func newSighting(uses []Use) *sighting {
	seen := &sighting{uses: uses, places: map[string]int{}}
	for i, use := range uses {
		seen.places[use.Call.String()] = i
	}
	return seen
}

// A sighting gives the measures the values of one outcome.
type sighting struct {
	uses     []Use
	places   map[string]int
	values   []int64
	replaced map[int]interval.Number
}

func (s *sighting) read(call solvers.Call, _ *threshold) (Value, error) {
	i, recorded := s.places[call.String()]
	if !recorded {
		return Value{}, fmt.Errorf("%v was not recorded", call)
	}
	if value, found := s.replaced[i]; found {
		return NumberValue(value.Mul(interval.Point(s.uses[i].Measure.Value(1)))), nil
	}
	if s.uses[i].Measure.Truth {
		return truthValue(TruthOf(s.values[i] != 0)), nil
	}
	return NumberValue(interval.Point(s.uses[i].Measure.Value(s.values[i]))), nil
}
