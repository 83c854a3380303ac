package solver

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/solvers/impartial/internal/rules"
)

// bouton judges misère Nim. It is lost where Nim is, except that with no heap
// above 1 it is lost where Nim is won.
type bouton struct{}

func sumAndLarge(heaps []int64) (sum int64, large int) {
	for _, heap := range heaps {
		sum ^= heap
		if heap > 1 {
			large++
		}
	}
	return sum, large
}

func (bouton) lost(_ *exact.Budget, heaps []int64) (bool, error) {
	sum, large := sumAndLarge(heaps)
	return (sum == 0) == (large > 0), nil
}

func (bouton) winningMoves(_ *exact.Budget, heaps []int64, moves []rules.Move) ([]rules.Move, error) {
	sum, large := sumAndLarge(heaps)
	for i, heap := range heaps {
		target := sum ^ heap
		if large == 0 || large == 1 && heap > 1 {
			target ^= 1
		}
		if target < heap {
			moves = append(moves, rules.Move{Heap: i, Take: heap - target})
		}
	}
	return moves, nil
}

// loneHeap judges misère play where one heap at most allows a move, and none
// splits. Its table gives a heap without a move the value 1, so 0 is a lost heap.
type loneHeap struct{ table }

func (l *loneHeap) lost(_ *exact.Budget, heaps []int64) (bool, error) {
	return len(heaps) > 0 && l.value(slices.Max(heaps)) == 0, nil
}

func (l *loneHeap) winningMoves(_ *exact.Budget, heaps []int64, moves []rules.Move) ([]rules.Move, error) {
	for i, heap := range heaps {
		moves = l.movesTo(0, i, heap, moves)
	}
	return moves, nil
}

// A misereSearch judges any misère position as a whole, and remembers it.
type misereSearch struct {
	mutex sync.Mutex
	packer
	known map[position]bool // whether each is lost
}

func (s *misereSearch) lost(budget *exact.Budget, heaps []int64) (bool, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.search(budget, s.pack(heaps), 0)
}

func (s *misereSearch) winningMoves(budget *exact.Budget, heaps []int64, moves []rules.Move) (_ []rules.Move, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for i, heap := range heaps {
		if !s.On(heap, func(take, split int64) bool {
			move, lost := rules.Move{Heap: i, Take: take, Split: split}, false
			lost, err = s.search(budget, s.packAfter(heaps, move), 0)
			if lost {
				moves = append(moves, move)
			}
			return err == nil
		}) {
			break
		}
	}
	return moves, err
}

// deepestSearch keeps the stack within bounds.
const deepestSearch = 100_000

func (s *misereSearch) search(budget *exact.Budget, packed []byte, depth int) (lost bool, err error) {
	// Sorting and looking up a position costs more than a state does elsewhere.
	if err := budget.Spend(int64(4 + len(packed)/4)); err != nil {
		return false, err
	}
	if lost, known := s.known[position(packed)]; known {
		return lost, nil
	}
	if depth > deepestSearch {
		return false, &exact.LimitError{Limit: fmt.Sprintf("%d moves in a misère search", deepestSearch)}
	}
	const entryBytes, statesPerEntry = 64, 16
	p := position(packed)
	if err := cmp.Or(budget.Hold(entryBytes+9*int64(len(p))), budget.Spend(statesPerEntry)); err != nil {
		return false, err
	}
	heaps := slices.Collect(p.heaps)
	lost = len(heaps) > 0
	for i := 0; i < len(heaps) && lost && err == nil; i++ {
		if i > 0 && heaps[i] == heaps[i-1] {
			continue
		}
		lost = s.On(heaps[i], func(take, split int64) bool {
			var wins bool
			wins, err = s.search(budget, s.packAfter(heaps, rules.Move{Heap: i, Take: take, Split: split}), depth+1)
			return !wins && err == nil
		})
	}
	if err != nil {
		return false, err
	}
	s.known[p] = lost
	return lost, budget.Hold(-8 * int64(len(p))) // the heaps, unpacked
}
