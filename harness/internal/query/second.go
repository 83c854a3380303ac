package query

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

// The states that second methods may visit. They count work and not time, so that
// every machine checks the same things.
const (
	// QuickStates is a second or so, which every quantity gets.
	QuickStates = 2_000_000
	// ThoroughStates is for an answer that an accusation would rest on.
	ThoroughStates = 200_000_000
)

func (b *Batch) secondBudget(states int64) *exact.Budget {
	return b.options.AtMost(exact.Limits{States: states}).NewBudget(b.ctx)
}

// Corroborate puts each part of the answer to a second exact method, if there is
// one that needs no more than the given states. A difference joins the objections.
func (a *Answer) Corroborate(states int64) {
	if a.Err != nil || a.PastLimit() {
		return
	}
	a.reviewQuantities(states)
	for _, p := range a.Pairings {
		if p.Solution != nil && p.second == nil && p.secondStates < states {
			p.secondStates = states
			p.solveAgain(a.batch, states)
		}
		a.object(p.secondObjection)
	}
}

func (a *Answer) object(objection string) {
	if objection != "" {
		a.Objections = lists.AppendNew(a.Objections, objection)
	}
}

// isUnavailable tells a method that does not apply, or is too costly, from one that has failed.
func isUnavailable(err error) bool { return isLimit(err) || errors.Is(err, solvers.ErrNoRecount) }

func (p *Pairing) solveAgain(b *Batch, states int64) {
	solver, has := p.Game.Instance.(solvers.SecondSolver)
	if !has || p.Solution.Tail != nil {
		return
	}
	budget := b.secondBudget(states)
	defer b.watchStates(p.Name()+" again", budget)()
	dist, method, err := solver.SolveAgain(budget, p.Request)
	if err != nil {
		if !isUnavailable(err) {
			p.secondObjection = "the second method fails: " + err.Error()
		}
		return
	}
	p.second, p.secondMethod = new(*p.Solution), method
	p.second.Dist = dist
	p.secondObjection = difference(p.solvedChances(p.Solution, nil), p.solvedChances(p.second, nil), method)
}

func (a *Answer) reviewQuantities(states int64) {
	recounts, tests := a.batch.secondBudget(states), a.batch.secondBudget(states)
	for _, q := range a.Quantities {
		isOpen := !q.Second.Proof && q.Second.Objection == "" && q.secondStates < states
		if isOpen && (q.err == nil || isNoValue(q.err)) {
			q.secondStates = states
			q.recount(a.Game.Instance, recounts)
			if !q.Second.Proof && q.err == nil {
				q.confirm(a.Game.Instance, tests, a.batch.options.Seed)
			}
		}
		if q.Second.Objection != "" {
			a.object(fmt.Sprintf("%v: %s", q.Call, q.Second.Objection))
		}
	}
}

// recount has the simulated side find the quantity by itself, if it can.
func (q *Quantity) recount(instance solvers.Instance, budget *exact.Budget) {
	second, err := instance.Recount(budget, q.Call)
	if isUnavailable(err) || second.IsLookup {
		return
	}
	q.Second, q.recounted = solvers.Confirmation{Method: cmp.Or(second.Method, "the simulated side"), Proof: true}, &second.Value
	bothLack := q.err != nil && isNoValue(err)
	if !bothLack && (q.err != nil || err != nil || !q.Result.Value.Agrees(second.Value)) {
		q.Second.Objection = fmt.Sprintf("the exact side finds %s, but %s finds %s", found(q.Result, q.err), q.Second.Method, found(second, err))
	}
}

func found(result solvers.Result, err error) string {
	if err != nil {
		return fmt.Sprintf("no value (%v)", err)
	}
	return result.Value.String()
}

func (q *Quantity) confirm(instance solvers.Instance, budget *exact.Budget, seed uint64) {
	confirmer, can := instance.(solvers.Confirmer)
	if !can {
		return
	}
	second, err := confirmer.Confirm(budget, q.Call, q.Result, simulate.NewStream(seed, 0))
	q.isPlayedOut = q.isPlayedOut || !errors.Is(err, solvers.ErrNoRecount)
	switch {
	case err == nil:
		q.Second = second
	case !isUnavailable(err):
		q.Second = solvers.Confirmation{Method: "the simulated side", Objection: err.Error()}
	}
}
