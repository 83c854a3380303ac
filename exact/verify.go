package exact

import (
	"math"
	"math/big"

	"github.com/bothways-go/bothways/exact/internal/ball"
	"github.com/bothways-go/bothways/exact/internal/multigrid"
)

// A ballSystem is a component's equations x = b + Ax, where A is not negative.
//
// Multigrid in float64 guesses x, and iterative refinement improves the guess. Its
// residual r is then found in balls, and a z > 0 for which z > |r| + Az is checked
// row by row. That proves that the true solution is within z of the guess.
type ballSystem struct {
	*enclosures
	component *component
	way       direction
	// units, if any, are the sizes in which the unknowns are solved for.
	units  []ball.Ball
	solver *multigrid.Solver
	// These are room to work in.
	residual     []ball.Ball
	rhs, unknown []float64
	bytes        int64
}

type constant struct {
	row   int
	value ball.Ball
}

func (e *enclosures) equations(c *component, way direction) equations[ball.Ball] {
	const bytesPerUnknown, bytesPerTerm = 170, 24
	s := &ballSystem{enclosures: e, component: c, way: way}
	s.bytes = bytesPerUnknown*int64(len(c.members)) + bytesPerTerm*c.countEdges(c.members)
	e.charge(0, s.bytes)
	return s
}

func (s *ballSystem) release() { s.charge(0, -s.bytes) }

func (s *ballSystem) solve(x []*ball.Ball) {
	if len(x) == 1 {
		s.solveLoop(x[0])
		return
	}
	var constants []constant
	var hasSign [3]bool
	for i, value := range x {
		if !value.IsZero() {
			constants = append(constants, constant{i, *value})
			hasSign[1+value.Sign()], *value = true, ball.Ball{}
		}
	}
	if len(constants) == 0 || s.err != nil {
		return
	}
	if s.solver == nil || s.units != nil && hasSign[0] && hasSign[2] {
		s.units = nil
		s.prepare()
	}
	// Each pass in the units of the last one's upper bounds resolves smaller unknowns.
	// Where signs differ an unknown is small by cancelling, which no units help.
	const patience = 2
	var before []ball.Ball
	for fewest, waited := len(x)+1, 0; ; waited++ {
		s.refine(x, constants)
		s.prove(x)
		loose := 0
		for i, value := range x {
			if before != nil && before[i].Radius().Over(value.Radius()) < 1 {
				*value = before[i]
			}
			if !value.Within(s.tolerance / 1000) {
				loose++
			}
		}
		if loose < fewest {
			fewest, waited = loose, 0
		}
		if !s.careful || hasSign[0] && hasSign[2] || loose == 0 || waited == patience || s.err != nil {
			return
		}
		s.units, before = make([]ball.Ball, len(x)), make([]ball.Ball, len(x))
		for i, value := range x {
			s.units[i], before[i], *value = value.Size(), *value, value.Middle()
			if s.solver.IsDirect() {
				// A direct guess from 0 is good in every unknown, until it underflows.
				s.units[i], *value = ball.Larger(*value, before[i].Radius().Shifted(-768)), ball.Ball{}
			}
		}
		s.prepare()
	}
}

// solveLoop solves for a node that leads back to itself.
func (s *ballSystem) solveLoop(x *ball.Ball) {
	total := s.component.process.totalOf(s.component.members[0])
	leaving := new(big.Int).Set(total)
	s.component.terms(s.way, func(_, _ int32, edge Label) { leaving.Sub(leaving, s.labels[edge].weight) })
	if leaving.Sign() == 0 {
		s.fail(errUnproved)
		return
	}
	*x = x.Times(ball.Quotient(total, leaving))
	s.charge(200, 0)
}

var ballOne = ball.Int(1)

func (s *ballSystem) prepare() {
	n := len(s.component.members)
	if s.residual == nil {
		s.residual, s.rhs, s.unknown = make([]ball.Ball, n), make([]float64, n), make([]float64, n)
	}
	diagonal := make([]float64, n)
	for i := range diagonal {
		s.residual[i] = ballOne
	}
	s.component.terms(s.way, func(row, unknown int32, edge Label) {
		if row == unknown {
			s.residual[row].Sub(&s.chances[edge])
		}
	})
	for i := range diagonal {
		diagonal[i] = max(s.residual[i].Float(), 0x1p-90)
	}
	s.solver = nil
	matrix := multigrid.NewMatrix(diagonal, func(add func(row, column int32, value float64)) {
		s.component.terms(s.way, func(row, unknown int32, edge Label) {
			switch {
			case row == unknown:
			case s.units == nil:
				add(row, unknown, s.chances[edge].Float())
			default:
				add(row, unknown, s.chances[edge].Times(s.units[unknown]).Over(s.units[row]))
			}
			s.work += 2 * workPerBall
		})
	})
	s.solver = multigrid.NewSolver(matrix, func(work int64) bool {
		s.charge(work, 0)
		return s.err == nil
	})
}

// scaled returns the ratio of a member's value to its unit times scale.
func (s *ballSystem) scaled(i int, value, scale ball.Ball) float64 {
	if s.units != nil {
		scale = scale.Times(s.units[i])
	}
	return value.Over(scale)
}

func (s *ballSystem) unscaled(i int, value float64, scale ball.Ball) ball.Ball {
	if s.units != nil {
		scale = scale.Times(s.units[i])
	}
	return scale.Times(ball.Float(value))
}

// largest returns about the largest of the members' values, in their units.
func (s *ballSystem) largest(value func(i int) ball.Ball) (largest ball.Ball) {
	for i := range s.residual {
		if s.units == nil {
			largest = ball.Larger(largest, value(i))
		} else {
			largest = ball.Larger(largest, ball.Float(value(i).Over(s.units[i])))
		}
	}
	return largest
}

// refine improves x, whose balls are points, and leaves its residual.
func (s *ballSystem) refine(x []*ball.Ball, constants []constant) {
	// The margin allows for errors that add up over many unknowns and components.
	const margin, everyDigit, digitsPerRound = 1e-5, 1e-31, 1e-9
	goal := max(s.tolerance*margin, everyDigit)
	if s.careful || s.solver.IsDirect() {
		goal = everyDigit
	}
	var before ball.Ball
	for s.err == nil {
		clear(s.residual)
		for _, c := range constants {
			s.residual[c.row] = c.value
		}
		s.component.terms(s.way, func(row, unknown int32, edge Label) { s.follow(&s.residual[row], x[unknown], edge) })
		for i := range x {
			s.residual[i].Sub(x[i])
		}
		s.charge(8*workPerBall*int64(len(x)), 0)
		size := s.largest(func(i int) ball.Ball { return s.residual[i].Middle() })
		if size.IsZero() || !before.IsZero() && size.Over(before) > 0.25 {
			return
		}
		wanted := goal * s.largest(func(i int) ball.Ball { return *x[i] }).Over(size)
		if wanted >= 1 {
			return
		}
		for i := range x {
			s.rhs[i] = s.scaled(i, s.residual[i], size)
		}
		s.solver.Solve(s.unknown, s.rhs, max(wanted/2, digitsPerRound))
		for i, correction := range s.unknown {
			if !(math.Abs(correction) < 0x1p200) {
				s.fail(errUnproved)
				return
			}
			change := s.unscaled(i, correction, size)
			x[i].Add(&change)
			*x[i] = x[i].Middle()
		}
		before = size
	}
}

// prove widens x by a bound on its error, from its residual.
func (s *ballSystem) prove(x []*ball.Ball) {
	size := s.largest(func(i int) ball.Ball { return s.residual[i].Size() })
	fill := func(floor float64) {
		for i := range x {
			s.rhs[i] = s.scaled(i, s.residual[i].Size(), size) + floor
		}
	}
	// The floor absorbs the error in z. It is low where components may be many, as
	// it also widens what they pass on.
	floor := 1e-9
	if len(x) > 10_000 && !s.careful {
		floor = 1e-3
	}
	for ; floor < 2 && s.err == nil; floor *= 1000 {
		fill(floor)
		s.solver.Solve(s.unknown, s.rhs, floor/2)
		fill(0)
		if s.solver.Dominates(s.unknown, s.rhs) {
			for i, z := range s.unknown {
				x[i].Widen(s.unscaled(i, z, size))
			}
			return
		}
	}
	s.fail(errUnproved)
}
