package exact

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"reflect"
)

// An arithmetic works on the numbers of type T that flow through a process, whose
// zero value is 0. There are two, [fractions] and [enclosures], and the solvers
// are written once for both.
type arithmetic[T any] interface {
	gauge() *meter
	set(z *T, x *big.Rat)
	// add adds x × times to z, which is not x.
	add(z, x *T, times int64)
	// follow adds x × an edge's weight to z, and divide divides z by the edge's total.
	// Together, in either order, they multiply by its chance.
	follow(z, x *T, edge Label)
	divide(z *T, edge Label)
	free(z *T)
	isZero(x *T) bool
	// compare returns 0 where a and b cannot be told apart.
	compare(a, b *T) int
	enclose(x *T) Enclosure
	// ratio encloses a/b, for a b above 0. It is unbounded if b cannot be told from 0.
	ratio(a, b *T) Enclosure
	// length returns the 64-bit words that x's denominator takes.
	length(x *T) int64
	// equations prepares a component's linear equations.
	equations(c *component, way direction) equations[T]
}

// equations are those of a component that can be left.
type equations[T any] interface {
	// solve turns each member's constant into its unknown. Backward, the constants
	// are before [arithmetic.divide]; forward, the unknowns are after it.
	solve(x []*T)
	release()
}

// errCostly stops an attempt in fractions, for one in enclosures to follow.
var errCostly = errors.New("fractions cost too much")

// A meter counts one attempt's work and memory. It keeps the first error, and its
// users look at that now and then.
type meter struct {
	memory holding
	// allowance is the work after which the attempt fails with errCostly.
	allowance float64
	// mayGiveUp says that enclosures are still to be tried.
	mayGiveUp      bool
	work, reported int64
	unheld         int64 // bytes not yet told to the budget
	err            error
}

func newMeter(budget *Budget, allowance float64) *meter {
	return &meter{memory: holding{budget: budget}, allowance: allowance}
}

func (m *meter) gauge() *meter { return m }

// charge records work, in the units of [Limits.Work], and a change in the memory held.
func (m *meter) charge(work, bytes int64) {
	m.work, m.unheld = m.work+work, m.unheld+bytes
	if m.work-m.reported+m.unheld > 1<<18 {
		m.report()
	}
}

func (m *meter) report() {
	m.fail(cmp.Or(m.memory.take(m.unheld), m.memory.budget.Charge(m.work-m.reported)))
	m.reported, m.unheld = m.work, 0
	if float64(m.work) > m.allowance {
		m.fail(errCostly)
	}
}

func (m *meter) fail(err error) {
	if m.err == nil {
		m.err = err
	}
}

// A pace is the work done and the items left when a long loop was last looked at.
type pace struct{ work, left int64 }

func (m *meter) startPace(items int64) pace { return pace{m.work, items} }

// keepPace gives fractions up if the items left would pass the allowance at the
// cost of the latest ones. It is for loops whose items seldom grow cheaper.
func (m *meter) keepPace(p *pace, left int64) {
	const looks = 64
	spent := float64(m.work - p.work)
	if !m.mayGiveUp || spent < m.allowance/looks || left == p.left {
		return
	}
	if spent/float64(p.left-left)*float64(left) > 1.5*m.allowance {
		m.fail(errCostly)
	}
	*p = pace{m.work, left}
}

// visit records visited states.
func (m *meter) visit(states int) { m.fail(m.memory.budget.Spend(int64(states))) }

func (m *meter) release() {
	m.unheld = 0
	m.report()
	m.memory.release()
}

// fractionAllowance returns the work that fractions may take before a result is
// enclosed: three quarters of what a limit on time or work has left.
func fractionAllowance(budget *Budget, p *Process, workPerEdge float64) float64 {
	// Past manyStates even short fractions are not worth more than a few seconds.
	const manyStates, fewSeconds = 1_500_000, 3e9
	switch {
	case p.states > manyStates && workPerEdge*float64(p.edges) > fewSeconds:
		return 0
	case p.hasOwner[Opponent] || p.hurried:
		return fewSeconds / 15
	}
	return 0.75 * budget.workLeft()
}

// inFractionsOrEnclosed runs a solver in fractions, within an allowance of work.
// Failing that, it runs it in enclosures, and again with more care if it reports
// that its result has too few digits. If those prove nothing, fractions get the rest of the budget.
func inFractionsOrEnclosed(budget *Budget, p *Process, allowance float64, exactly func(*fractions) error, enclosed func(*enclosures) (tight bool, err error)) error {
	inFractions := func(allowance float64, mayGiveUp bool) error {
		f := newFractions(newMeter(budget, allowance), p)
		f.mayGiveUp = mayGiveUp
		defer f.release()
		return exactly(f)
	}
	if budget.Limits().Digits > MostDigits {
		return inFractions(math.Inf(1), false)
	}
	if allowance > 0 {
		err := inFractions(allowance, true)
		if limit, isLimit := errors.AsType[*LimitError](err); err != errCostly && !(isLimit && limit.Kind == MemoryLimit) {
			return err
		}
	}
	found := false
	for _, careful := range []bool{false, true} {
		e := newEnclosures(newMeter(budget, math.Inf(1)), p, careful)
		tight, err := enclosed(e)
		e.release()
		_, isLimit := errors.AsType[*LimitError](err)
		switch {
		case err == nil && tight:
			return nil
		case err == nil:
			found = true
		case found && isLimit: // the first enclosure stands
		case err != errUnproved:
			return err
		}
	}
	if found {
		return nil
	}
	return inFractions(math.Inf(1), false)
}

// A table has a few numbers for each node. It takes memory a page at a time, and
// reuses a page once it is done with all of its nodes.
type table[T any] struct {
	meter *meter
	width int
	pages [][]T
	done  []int16
	spare [][]T
	// used has the places in pages that have been given one since the table was last empty.
	used []int32
}

const pageBits = 10

func newTable[T any](m *meter, nodes, width int) *table[T] {
	pages := nodes>>pageBits + 1
	t := &table[T]{meter: m, width: width, pages: make([][]T, pages), done: make([]int16, pages)}
	if pages == 1 {
		t.pages[0] = make([]T, nodes*width)
	}
	return t
}

func (t *table[T]) at(node int32) []T {
	page := t.pages[node>>pageBits]
	if page == nil {
		page = t.newPage(node)
	}
	start := int(node&(1<<pageBits-1)) * t.width
	return page[start : start+t.width]
}

// has is false for a node whose numbers are 0 and have no room yet.
func (t *table[T]) has(node int32) bool { return t.pages[node>>pageBits] != nil }

func (t *table[T]) newPage(node int32) (page []T) {
	if last := len(t.spare) - 1; last >= 0 {
		page, t.spare = t.spare[last], t.spare[:last]
	} else {
		page = make([]T, t.width<<pageBits)
		t.meter.charge(0, int64(len(page))*int64(reflect.TypeFor[T]().Size()))
	}
	t.pages[node>>pageBits], t.used = page, append(t.used, node>>pageBits)
	return page
}

// finish says that a node's numbers are 0, and will not be used again.
func (t *table[T]) finish(node int32) {
	i := node >> pageBits
	t.done[i]++
	if t.done[i] == 1<<pageBits {
		t.spare, t.pages[i] = append(t.spare, t.pages[i]), nil
	}
}

// empty says that all the numbers are 0.
func (t *table[T]) empty() {
	for _, i := range t.used {
		t.spare, t.pages[i] = append(t.spare, t.pages[i]), nil
	}
	t.used = t.used[:0]
}
