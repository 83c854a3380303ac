package query

import (
	"fmt"
	"slices"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/solvers"
)

// A Quantity is a number without chance in it, and what a second method made of it.
type Quantity struct {
	Call   solvers.Call
	Result solvers.Result
	// Second has no method when none could be applied.
	Second solvers.Confirmation

	err error
	// isPlayedOut says that a second method was given a random stream to test it with.
	isPlayedOut bool
	// digits is the most that the result has been refined for.
	digits int
	// recounted is the second method's own value, and secondStates the most that it has been allowed.
	recounted    *solvers.Value
	secondStates int64
}

// quantity computes a quantity once per batch, and notes that the answer uses it.
func (a *Answer) quantity(budget *exact.Budget, call solvers.Call) *Quantity {
	key := gameKey{a.Game, call.String()}
	q := a.batch.quantities[key]
	// A limit may have been reached on what the rest of another ask had left.
	isOwn := a.uses[q] || len(a.Quantities) > 0 && a.Quantities[0] == q
	if q == nil || isLimit(q.err) && !isOwn {
		q = a.newQuantity(budget, call)
		a.batch.quantities[key] = q
	}
	if !isOwn {
		// Most asks have one, and a long table has no room for a map in each row.
		a.Quantities = append(a.Quantities, q)
		if len(a.Quantities) == 2 {
			a.uses = map[*Quantity]bool{}
		}
		if a.uses != nil {
			a.uses[q] = true
		}
	}
	return q
}

func (a *Answer) newQuantity(budget *exact.Budget, call solvers.Call) *Quantity {
	defer a.batch.watchStates(call.String(), budget)()
	q := &Quantity{Call: call}
	if a.batch.options.Sides != SimulatedOnly {
		q.Result, q.err = a.Game.Instance.Quantity(budget, call)
		return q
	}
	q.Result, q.err = a.Game.Instance.Recount(budget, call)
	if isUnavailable(q.err) {
		q.err = fmt.Errorf("%v has no chance in it, and cannot be recounted (%w); use solve or check", call, q.err)
	}
	return q
}

// IsPlayedOut reports whether the seed may bear on a quantity's confirmation.
func (a *Answer) IsPlayedOut() bool {
	return slices.ContainsFunc(a.Quantities, func(q *Quantity) bool { return q.isPlayedOut })
}

// Optimum returns the result of an ask that is one optimum and nothing more.
func (a *Answer) Optimum() (solvers.Result, bool) {
	if a.Ask == nil || len(a.Quantities) != 1 || !a.Ask.IsQuantity() {
		return solvers.Result{}, false
	}
	result := a.Quantities[0].Result
	return result, len(result.Plan) > 0 || result.Attained != nil
}

// HasOptimalMean reports whether the ask has the mean that optimal play earns, which a source may have
// simulated. Only a game whose trials follow an optimal policy has one: elsewhere, best is a name like any other.
func (a *Answer) HasOptimalMean() bool {
	_, isPlayedOptimally := a.Game.Instance.(solvers.TieFinder)
	return isPlayedOptimally && slices.ContainsFunc(a.Quantities, func(q *Quantity) bool { return q.Call.Name == "best" })
}
