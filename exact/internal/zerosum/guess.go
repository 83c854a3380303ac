package zerosum

import "math"

// A floatSimplex is the simplex method in floating point, with Harris's ratio test
// and Devex pricing. These programs are so degenerate that it perturbs the constants.
type floatSimplex struct {
	dictionary[float64]
	meter Meter
	// perturbed takes the place of column 0 in the primal ratio test.
	perturbed []float64
	nonzero   []int32
}

// A coefficient below noise counts as 0, and one below smallestPivot is not divided by.
const noise, tolerance, smallestPivot = 1e-14, 1e-12, 1e-9

// Guess returns a basis that is optimal, unless rounding has misled it.
func (g *Game) Guess(meter Meter) (Basis, error) {
	const workPerPayoff = 40
	defer func() { _ = meter(0, -8*g.Cells()) }()
	if err := meter(g.Cells()+workPerPayoff*int64(len(g.Payoffs)), 8*g.Cells()); err != nil {
		return Basis{}, err
	}
	s := floatSimplex{meter: meter, dictionary: newDictionary(g, func(cell *float64, _ int32, sign int64) { *cell = float64(sign) })}
	for i, value := range g.floats() {
		at := g.Payoffs[i].Sequences
		s.cells[at[1]][at[0]] = value
	}
	s.perturbed = make([]float64, len(s.rows))
	err := s.start(g, s.pivot, func(_, first, end int) int {
		least := first
		for row := first; row < end; row++ {
			if s.cells[row][0] < s.cells[least][0] {
				least = row
			}
		}
		return least
	})
	if err == nil {
		err = s.primal()
	}
	if err == nil {
		err = s.dual()
	}
	return s.basis(g), err
}

// mostPivots stops a run that rounding has sent in a circle.
func (s *floatSimplex) mostPivots() int { return 50 * (len(s.rows) + len(s.columns)) }

func (s *floatSimplex) primal() error {
	for i := range s.rows {
		// Multiples of the golden ratio spread the perturbations evenly.
		_, spread := math.Modf(float64(float64(i) * math.Phi))
		s.perturbed[i] = s.cells[i][0] + float64(1e-7*(1+spread))
	}
	norms := make([]float64, len(s.columns))
	for range s.mostPivots() {
		column, steepest := 0, 0.0
		for j, cost := range s.cells[0] {
			norms[j] = max(norms[j], 1)
			if slope := cost * cost / norms[j]; j > 0 && cost > tolerance && slope > steepest {
				column, steepest = j, slope
			}
		}
		if column == 0 {
			break
		}
		row := ratioTest(len(s.rows), func(i int) (float64, float64) { return s.perturbed[i], -s.cells[i][column] })
		if row == 0 {
			s.cells[0][column] = 0 // the program is bounded, so that cost was noise
			continue
		}
		s.perturbed[row] = max(s.perturbed[row], 0)
		if err := s.pivot(row, column); err != nil {
			return err
		}
		entered := norms[column]
		norms[column] = 0
		for _, j := range s.nonzero {
			norms[j] = max(norms[j], s.cells[row][j]*s.cells[row][j]*entered)
		}
		if entered > 1e8 {
			clear(norms)
		}
	}
	return nil
}

// dual restores the feasibility that the basis may lack without the perturbation.
func (s *floatSimplex) dual() error {
	for range s.mostPivots() {
		row, lowest := 0, -100*tolerance
		for i := 1; i < len(s.rows); i++ {
			if s.cells[i][0] < lowest {
				row, lowest = i, s.cells[i][0]
			}
		}
		if row == 0 {
			break
		}
		column := ratioTest(len(s.columns), func(j int) (float64, float64) { return -s.cells[0][j], s.cells[row][j] })
		if column == 0 {
			break
		}
		if err := s.pivot(row, column); err != nil {
			return err
		}
	}
	return nil
}

// ratioTest returns the place, from 1 up to end, with the largest rate among those
// whose room runs out about first. It returns 0 if none runs out.
func ratioTest(end int, at func(place int) (room, rate float64)) (chosen int) {
	step, largest := math.Inf(1), 0.0
	for i := 1; i < end; i++ {
		if room, rate := at(i); rate > smallestPivot {
			step = min(step, (max(room, 0)+tolerance)/rate)
		}
	}
	for i := 1; i < end; i++ {
		if room, rate := at(i); rate > max(largest, smallestPivot) && room/rate <= step {
			chosen, largest = i, rate
		}
	}
	return chosen
}

func (s *floatSimplex) pivot(row, column int) error {
	source := s.cells[row]
	scale := -1 / source[column]
	source[column], s.nonzero = -1, s.nonzero[:0]
	for j, value := range source {
		source[j] = 0
		if math.Abs(value) > noise {
			source[j], s.nonzero = value*scale, append(s.nonzero, int32(j))
		}
	}
	s.perturbed[row] *= scale
	work := 6 * (len(s.rows) + len(s.columns))
	for i, target := range s.cells {
		if i == row {
			continue
		}
		factor := target[column]
		target[column] = 0
		if math.Abs(factor) <= noise {
			continue
		}
		for _, j := range s.nonzero {
			target[j] += float64(factor * source[j])
		}
		s.perturbed[i] += float64(factor * s.perturbed[row])
		work += len(s.nonzero)
	}
	s.exchange(row, column)
	return s.meter(int64(work), 0)
}
