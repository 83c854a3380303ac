package exact

import (
	"fmt"
	"iter"
	"math/big"
	"math/bits"
	"reflect"
)

// A Step lists where a state can go next, by calling branch once for each way,
// with a whole weight of 0 or more. A next state may repeat. The weight is not
// kept, so a Step may reuse it. A Step returns any error that branch gives it.
type Step[S comparable] func(from S, branch func(to S, weight *big.Int) error) error

// Spread takes one step of a counting DP. Each state passes its weight on to its
// branches, times theirs, and equal states merge. A state with no branch drops out.
//
// Each branch is spent as one state. Memory that a state points to is not counted.
func Spread[S comparable](budget *Budget, from *Weights[S], step Step[S]) (*Weights[S], error) {
	memory := holding{budget: budget}
	defer memory.release()
	entry := listedBytes[S]()
	for _, weight := range from.values {
		if err := memory.take(entry + numberBytes(weight)); err != nil {
			return nil, err
		}
	}
	next := &Weights[S]{index: make(map[S]int, len(from.values))}
	err := carry(from.All(), step, func(to S, weight *big.Int) error {
		known := len(next.values)
		next.Add(to, weight)
		if len(next.values) > known {
			if err := memory.take(entry + numberBytes(weight)); err != nil {
				return err
			}
		}
		return spendOn(budget, weight)
	})
	if err != nil {
		return nil, err
	}
	return next, nil
}

// carry is the forward step of every game whose graph is not stored. It gives arrive
// each branch that can be taken, with its weight times its state's, which arrive must not keep.
func carry[S comparable](from iter.Seq2[S, *big.Int], step Step[S], arrive func(to S, weight *big.Int) error) error {
	var carried *big.Int
	product := new(big.Int)
	branch := func(to S, weight *big.Int) error {
		if weight.Sign() <= 0 {
			return checkWeight(to, weight)
		}
		return arrive(to, product.Mul(carried, weight))
	}
	for state, weight := range from {
		carried = weight
		if err := step(state, branch); err != nil {
			return err
		}
	}
	return nil
}

// Evolve returns the distribution of the state after some steps from start.
// A state's branches are taken in proportion to their weights, and one with no
// branch stays as it is. It calls step twice for each state, and stops early
// once no state has a branch.
func Evolve[S comparable](budget *Budget, start S, steps int64, step Step[S]) (Dist[S], error) {
	if steps < 0 {
		return Dist[S]{}, fmt.Errorf("the number of steps cannot be %d", steps)
	}
	return stagedGame[S, S]{
		step: func(taken int64) Step[S] {
			if taken == steps {
				return func(S, func(S, *big.Int) error) error { return nil }
			}
			return step
		},
		stageOf: func(_ S, taken int64) int64 { return taken + 1 },
		outcome: func(state S) S { return state },
	}.play(budget, start, 0)
}

func checkWeight[S comparable](to S, weight *big.Int) error {
	if weight.Sign() < 0 {
		return fmt.Errorf("the branch to %v has the negative weight %v", to, weight)
	}
	return nil
}

// spendOn records one state, and the work of a number that is slow to work with.
func spendOn(budget *Budget, number *big.Int) error {
	const slowWords = 32
	if words := wordsOf(number); words > slowWords {
		if err := budget.Charge(words * min(words/16+2, 64)); err != nil {
			return err
		}
	}
	return budget.Spend(1)
}

// numberBytes estimates a big number's header, digits and spare room.
func numberBytes(x *big.Int) int64 { return 64 + int64(len(x.Bits()))*bits.UintSize/8 }

// entryBytes estimates an entry of a map, which is under half full after it grows.
func entryBytes[K comparable, V any]() int64 {
	return int64(reflect.TypeFor[K]().Size()+reflect.TypeFor[V]().Size()+1) * 5 / 2
}

// listedBytes estimates a state's place in a list and in the map that numbers it.
func listedBytes[S comparable]() int64 { return 2 * entryBytes[S, int]() }

// A holding is memory held against a budget, to be given back all at once.
type holding struct {
	budget *Budget
	bytes  int64
}

func (h *holding) take(bytes int64) error {
	h.bytes += bytes
	return h.budget.Hold(bytes)
}

func (h *holding) release() { _ = h.take(-h.bytes) }
