package engine

import (
	"errors"
	"math/big"

	"github.com/bothways-go/bothways/internal/arith"
)

// LargeWeights stand for the chances of a node's branches, in order, where their total is past a word.
type LargeWeights struct {
	Weights []big.Int
	Total   *big.Int
}

// Large returns a node's large weights, or nil if its branches' own chances serve.
func (s *Steps) Large(list Branches) *LargeWeights {
	if list.large == 0 {
		return nil
	}
	return &s.large[list.large-1]
}

var errChancesOff = errors.New("the chances of a step's branches do not add up to 1")

// Finish ends the latest step. It puts the chances at each node over their least common denominator.
func (s *Steps) Finish() error {
	const workPerStep, workPerBranch = 150, 50
	s.Work += workPerStep + workPerBranch*int64(len(s.Branches)-s.begun.branches)
	for node := s.begun.nodes; node < len(s.Nodes); node++ {
		if !s.reduce(&s.Nodes[node]) {
			return errChancesOff
		}
	}
	return nil
}

func (s *Steps) reduce(list *Branches) (addsUp bool) {
	if list.Count == 0 {
		return false
	}
	branches := s.Branches
	bottom, fits := branches[list.First].Chance.Bottom, true
	for i, at := list.Count, list.First; i > 0 && fits; i, at = i-1, branches[at].Next {
		if chance := &branches[at].Chance; chance.Large != nil {
			fits = false
		} else if chance.Bottom != bottom {
			bottom, fits = arith.LCM64(bottom, chance.Bottom)
		}
	}
	if !fits {
		return s.reduceLarge(list)
	}
	var common, sum uint64
	for i, at := list.Count, list.First; i > 0; i, at = i-1, branches[at].Next {
		chance := &branches[at].Chance
		chance.Top, chance.Bottom = chance.Over(bottom), bottom
		sum += chance.Top
		if common != 1 {
			common = arith.GCD(chance.Top, common)
		}
	}
	for i, at := list.Count, list.First; i > 0 && common > 1; i, at = i-1, branches[at].Next {
		branches[at].Chance.Top /= common
		branches[at].Chance.Bottom /= common
	}
	return sum == bottom
}

func (s *Steps) reduceLarge(list *Branches) (addsUp bool) {
	chances := make([]*big.Rat, list.Count)
	for i, at := 0, list.First; i < len(chances); i, at = i+1, s.Branches[at].Next {
		chances[i] = s.Branches[at].Chance.Rat()
	}
	weights, total := arith.CommonDenominator(chances)
	s.Work += int64(len(chances)) * int64(1000+4*total.BitLen())
	s.large = append(s.large, LargeWeights{weights, total})
	list.large = int32(len(s.large))
	sum := new(big.Int)
	for i := range weights {
		sum.Add(sum, &weights[i])
	}
	return sum.Cmp(total) == 0
}
