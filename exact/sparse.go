package exact

import (
	"cmp"
	"container/heap"
	"math/big"
	"slices"
)

// A sparseSystem holds the equations of a component that can be left. The i-th
// says: own × x[i] = the sum of its terms + a constant. No coefficient is negative.
//
// Most games' components are thin, so that unknowns can be substituted away one
// by one at little cost, however many there are. A dense core that is left over
// goes to [system.solve].
type sparseSystem struct {
	*fractions
	rows []sparseRow
	// substitutions are what was done to the rows, to be done to constants too.
	substitutions []substitution
	order         []int32 // of the unknowns substituted away
	bytes         int64
	// core lists the unknowns that are left, and bits bounds the length of the determinant.
	core []int32
	bits float64
	// patternOnly leaves the coefficients out, to see at little cost what the core will be.
	patternOnly bool
}

type sparseRow struct {
	own   *big.Int
	terms []sparseTerm // by unknown, once reduced
	users []int32      // rows that have or had this unknown
	uses  int
	gone  bool
	isHub bool
}

type sparseTerm struct {
	unknown     int32
	coefficient *big.Int
}

// A substitution made row = (times × row + share × pivot) / common, or without a share just times × row.
type substitution struct {
	row, pivot           int32
	times, share, common *big.Int
}

func (f *fractions) equations(c *component, way direction) equations[amount] {
	// Where a component leaves a large core, or its first part does, fractions are not tried.
	const sample, largeCore = 12_000, 1500
	for _, members := range []int{sample, len(c.members)} {
		if f.mayGiveUp && members > largeCore && members <= len(c.members) {
			part := f.eliminate(c, way, members, true)
			part.release()
			if len(part.core) > largeCore && part.coreWork(len(c.members)/members) > f.allowance {
				f.fail(errCostly)
			}
		}
	}
	return f.eliminate(c, way, len(c.members), false)
}

// eliminate reduces the equations of a component's first members. The unknown
// forward is a member's amount over its total, which keeps the coefficients whole.
func (f *fractions) eliminate(c *component, way direction, members int, patternOnly bool) *sparseSystem {
	const bytesPerRow, bytesPerTerm = 100, 40
	s := &sparseSystem{fractions: f, patternOnly: patternOnly}
	if f.err == nil {
		s.bytes = bytesPerRow*int64(members) + bytesPerTerm*c.countEdges(c.members[:members])
	}
	f.charge(s.bytes, s.bytes)
	if f.err != nil {
		return s
	}
	s.rows = make([]sparseRow, members)
	for i := range s.rows {
		s.rows[i].own = c.process.totalOf(c.members[i])
		s.bits += float64(s.rows[i].own.BitLen() - 1)
	}
	c.terms(way, func(row, unknown int32, edge Label) {
		if int(max(row, unknown)) < members {
			s.rows[row].terms = append(s.rows[row].terms, sparseTerm{unknown, f.labels[edge].weight})
		}
	})
	s.reduce()
	for i := range s.rows {
		if !s.rows[i].gone {
			s.core = append(s.core, int32(i))
		}
	}
	return s
}

// coreWork estimates the cost of a system that is some times as large as s, if its
// fractions are as long as they can be.
func (s *sparseSystem) coreWork(times int) float64 {
	rows, core, words := float64(times*len(s.rows)), float64(times*len(s.core)), float64(times)*s.bits/64
	return 3*core*core*words + 10*rows*words*words
}

// tidy sorts a row's terms, joins equal unknowns, and moves its own to the left side.
func (r *sparseRow) tidy(self int32, patternOnly bool) {
	slices.SortFunc(r.terms, func(a, b sparseTerm) int { return cmp.Compare(a.unknown, b.unknown) })
	kept := r.terms[:0]
	for _, t := range r.terms {
		switch last := len(kept) - 1; {
		case patternOnly && (t.unknown == self || last >= 0 && kept[last].unknown == t.unknown):
		case t.unknown == self:
			r.own = new(big.Int).Sub(r.own, t.coefficient)
		case last >= 0 && kept[last].unknown == t.unknown:
			kept[last].coefficient = new(big.Int).Add(kept[last].coefficient, t.coefficient)
		default:
			kept = append(kept, t)
		}
	}
	r.terms = kept
}

func (r *sparseRow) find(unknown int32) (int, bool) {
	return slices.BinarySearchFunc(r.terms, unknown, func(t sparseTerm, unknown int32) int { return cmp.Compare(t.unknown, unknown) })
}

// cost is the most terms that substituting the row's unknown away can add.
func (r *sparseRow) cost() int { return r.uses * len(r.terms) }

// mostFill is the cost past which dense methods do better.
const mostFill = 150

// reduce substitutes unknowns away, the one with the least Markowitz cost first.
func (s *sparseSystem) reduce() {
	for i := range s.rows {
		s.rows[i].tidy(int32(i), s.patternOnly)
		s.rows[i].isHub = len(s.rows[i].terms) > hubTerms
		for _, t := range s.rows[i].terms {
			s.noteUse(int32(i), t.unknown)
		}
	}
	var queue pivotQueue
	offer := func(row int32) {
		if cost := s.rows[row].cost(); cost <= mostFill && !s.rows[row].isHub {
			heap.Push(&queue, pivot{cost, row})
		}
	}
	for i := range s.rows {
		offer(int32(i))
	}
	for pace := s.startPace(int64(len(s.rows))); len(queue) > 0 && s.err == nil; s.keepPace(&pace, int64(len(s.rows)-len(s.order))) {
		next := heap.Pop(&queue).(pivot)
		row := &s.rows[next.row]
		if row.gone || row.cost() != next.cost {
			continue
		}
		row.gone, s.order = true, append(s.order, next.row)
		for _, user := range row.users {
			if !s.rows[user].gone && !s.rows[user].isHub {
				s.substitute(user, next.row)
				offer(user)
			}
		}
		for _, t := range row.terms {
			s.rows[t.unknown].uses--
			offer(t.unknown)
		}
	}
	for i := range s.rows {
		if s.rows[i].isHub && len(s.order) > 0 && !s.patternOnly && s.err == nil {
			s.substituteAll(int32(i))
		}
	}
}

func (s *sparseSystem) noteUse(row, unknown int32) {
	s.rows[unknown].users = append(s.rows[unknown].users, row)
	s.rows[unknown].uses++
}

func (s *sparseSystem) substitute(into, unknown int32) {
	row, source := &s.rows[into], &s.rows[unknown]
	for _, t := range source.terms {
		if _, has := row.find(t.unknown); !has && t.unknown != into {
			s.noteUse(into, t.unknown)
		}
	}
	at, _ := row.find(unknown)
	if s.patternOnly {
		row.terms = append(slices.Delete(row.terms, at, at+1), source.terms...)
		row.tidy(into, true)
		s.charge(200+100*int64(len(row.terms)), 0)
		return
	}
	done := substitution{row: into, pivot: unknown, times: source.own, share: row.terms[at].coefficient}
	terms := make([]sparseTerm, 0, len(row.terms)+len(source.terms))
	for _, t := range row.terms {
		if t.unknown != unknown {
			terms = append(terms, sparseTerm{t.unknown, new(big.Int).Mul(t.coefficient, done.times)})
		}
	}
	for _, t := range source.terms {
		terms = append(terms, sparseTerm{t.unknown, new(big.Int).Mul(t.coefficient, done.share)})
	}
	bytes := -int64(len(row.terms)) * numberBytes(row.own)
	row.own, row.terms = new(big.Int).Mul(row.own, done.times), terms
	row.tidy(into, false)
	done.common = new(big.Int).Set(row.own)
	for _, t := range row.terms {
		if !isOne(done.common) {
			done.common.GCD(nil, nil, done.common, t.coefficient)
		}
	}
	if !isOne(done.common) {
		row.own.Quo(row.own, done.common)
		for _, t := range row.terms {
			t.coefficient.Quo(t.coefficient, done.common)
		}
	}
	s.charge(int64(len(terms))*(600+2*wordsOf(row.own)*wordsOf(done.times))+reductionWork(row.own), 0)
	s.record(done, bytes+int64(len(row.terms)+3)*numberBytes(row.own))
}

// record keeps a substitution, which took that much more memory.
func (s *sparseSystem) record(done substitution, bytes int64) {
	s.substitutions, s.bytes = append(s.substitutions, done), s.bytes+bytes
	s.charge(0, bytes)
}

// solve turns the constants into the solution.
func (s *sparseSystem) solve(x []*amount) {
	pace := s.startPace(int64(len(s.substitutions)))
	for i, done := range s.substitutions {
		s.keepPace(&pace, int64(len(s.substitutions)-i))
		s.multiply(x[done.row], done.times)
		if done.share != nil {
			s.addTimes(x[done.row], x[done.pivot], done.share)
			s.cancel(x[done.row], done.common)
		}
		if s.err != nil {
			break
		}
	}
	if s.err == nil && len(s.core) > 0 {
		s.solveCore(x)
	}
	pace = s.startPace(int64(len(s.order)))
	for left, i := range slices.Backward(s.order) {
		s.keepPace(&pace, int64(left+1))
		if s.err != nil {
			break
		}
		for _, t := range s.rows[i].terms {
			s.addTimes(x[i], x[t.unknown], t.coefficient)
		}
		s.cancel(x[i], s.rows[i].own)
	}
}

func (s *sparseSystem) solveCore(x []*amount) {
	places, over := make([]int, len(s.rows)), s.one
	for place, i := range s.core {
		places[i] = place
		if x[i].over != nil {
			over = s.commonOf(over, x[i].over).multiple
		}
	}
	core := make(system, len(s.core))
	for place, i := range s.core {
		constant := amount{over: over}
		s.add(&constant, x[i], 1)
		core[place].constant.Set(&constant.top)
		s.free(&constant)
		core[place].add(place, s.rows[i].own)
		for _, t := range s.rows[i].terms {
			core[place].add(places[t.unknown], new(big.Int).Neg(t.coefficient))
		}
	}
	// Symmetry may keep the fractions short, so a core that looks too dear still gets a brief try.
	const briefTry = 1.5e8
	allowance := s.allowance
	if s.coreWork(1) > allowance {
		s.allowance = min(allowance, float64(s.work)+briefTry)
	}
	numerators, denominator := core.solve(s.meter)
	s.allowance = allowance
	if s.err != nil {
		return
	}
	// What the constants' denominator shares with all of the solution is cancelled.
	shared := new(big.Int).Set(&over.Int)
	for i := 0; i < len(numerators) && !isOne(shared) && s.err == nil; i++ {
		s.charge(wordsOf(shared)*wordsOf(&numerators[i]), 0)
		shared.GCD(nil, nil, shared, &numerators[i])
	}
	over = s.scaleOf(denominator.Mul(denominator, new(big.Int).Quo(&over.Int, shared)))
	for place, i := range s.core {
		s.setOver(x[i], numerators[place].Quo(&numerators[place], shared), over)
	}
}

func (s *sparseSystem) release() { s.charge(0, -s.bytes) }

type pivot struct {
	cost int
	row  int32
}

// A pivotQueue is a heap. An entry whose cost is out of date is skipped.
type pivotQueue []pivot

func (q pivotQueue) Len() int      { return len(q) }
func (q pivotQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q pivotQueue) Less(i, j int) bool {
	return q[i].cost < q[j].cost || q[i].cost == q[j].cost && q[i].row < q[j].row
}
func (q *pivotQueue) Push(x any) { *q = append(*q, x.(pivot)) }
func (q *pivotQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
