package exact

import (
	"cmp"
	"errors"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/internal/arith"
)

// A stagedGame is one whose every move leads to a later stage. So chance can be
// carried through it a stage at a time, and it is never held whole as a [Process] is.
type stagedGame[S, O comparable] struct {
	// step is called twice for each state. One without a branch is an ending.
	step    func(stage int64) Step[S]
	stageOf func(to S, from int64) int64
	outcome func(ending S) O
	// pointedBytes is the memory that a state points to.
	pointedBytes int64
}

// play returns the distribution of the outcome. Branches are taken in proportion to their weights.
func (g stagedGame[S, O]) play(budget *Budget, start S, first int64) (Dist[O], error) {
	p := &stagedPass[S, O]{stagedGame: g, memory: holding{budget: budget}, total: big.NewInt(1), stages: map[int64]*stage[S]{}}
	p.endings.total, p.stateBytes = p.total, listedBytes[S]()+g.pointedBytes
	defer p.memory.release()
	p.stageAt(first).Add(start, p.total)
	for len(p.pending) > 0 {
		number := p.pending[0]
		stage := p.stageAt(number)
		p.pending = p.pending[1:]
		delete(p.stages, number)
		if err := p.advance(stage, number); err != nil {
			return Dist[O]{}, err
		}
	}
	p.endings.rescale(p.total)
	return p.endings.Over(p.total)
}

// A stage holds whole weights over the denominator of its last update.
type stage[S comparable] struct {
	Weights[S]
	total *big.Int
	held  int64
}

// rescale moves the weights to a denominator that is a multiple of theirs.
func (s *stage[S]) rescale(total *big.Int) {
	if s.total != total && len(s.values) > 0 {
		factor := new(big.Int).Quo(total, s.total)
		for _, weight := range s.values {
			weight.Mul(weight, factor)
		}
	}
	s.total = total
}

type stagedPass[S, O comparable] struct {
	stagedGame[S, O]
	memory     holding
	total      *big.Int // the common denominator; replaced, never changed
	stages     map[int64]*stage[S]
	pending    []int64 // the stages' numbers, ascending
	endings    stage[O]
	stateBytes int64
}

// stageAt returns a stage, over the current denominator.
func (p *stagedPass[S, O]) stageAt(number int64) *stage[S] {
	s := p.stages[number]
	if s == nil {
		s = new(stage[S])
		p.stages[number] = s
		i, _ := slices.BinarySearch(p.pending, number)
		p.pending = slices.Insert(p.pending, i, number)
	}
	s.rescale(p.total)
	return s
}

// advance shares out the weight of a stage's states among their branches.
func (p *stagedPass[S, O]) advance(from *stage[S], number int64) error {
	step := p.step(number)
	sums, multiple, err := p.sumBranches(from.outcomes, step)
	if err != nil {
		return err
	}
	p.total = new(big.Int).Mul(p.total, multiple)
	var share big.Int
	moving := Weights[S]{outcomes: from.outcomes[:0], values: from.values[:0]}
	for i, weight := range from.values {
		if sums[i].Sign() > 0 {
			moving.outcomes, moving.values = append(moving.outcomes, from.outcomes[i]), append(moving.values, weight.Mul(weight, share.Quo(multiple, &sums[i])))
			continue
		}
		p.endings.rescale(p.total)
		p.endings.Add(p.outcome(from.outcomes[i]), weight.Mul(weight, multiple))
		if err := p.chargeMove(&p.endings.held, len(p.endings.values)); err != nil {
			return err
		}
	}
	err = carry(moving.All(), step, func(to S, weight *big.Int) error {
		reached := p.stageOf(to, number)
		if reached <= number {
			return errors.New("a move made no progress")
		}
		next := p.stageAt(reached)
		next.Add(to, weight)
		return p.chargeMove(&next.held, len(next.values))
	})
	if err != nil {
		return err
	}
	return p.memory.take(-from.held)
}

// sumBranches returns the total weight of each state's branches, and the least common multiple of those above 0.
func (p *stagedPass[S, O]) sumBranches(states []S, step Step[S]) (sums []big.Int, multiple *big.Int, err error) {
	sums, multiple = make([]big.Int, len(states)), big.NewInt(1)
	seen := map[uint64]bool{0: true}
	// A move on long numbers or large states counts as several states.
	cost := 1 + (p.weightBytes()+p.pointedBytes)/1024
	var sum *big.Int
	add := func(to S, weight *big.Int) error {
		sum.Add(sum, weight)
		return cmp.Or(checkWeight(to, weight), p.memory.budget.Spend(cost))
	}
	for i, state := range states {
		sum = &sums[i]
		if err := step(state, add); err != nil {
			return nil, nil, err
		}
		if !sum.IsUint64() {
			arith.LCM(multiple, sum)
		} else if !seen[sum.Uint64()] {
			seen[sum.Uint64()] = true
			arith.LCM(multiple, sum)
		}
	}
	return sums, multiple, nil
}

// weightBytes is the size of a big number as large as the denominator.
func (p *stagedPass[S, O]) weightBytes() int64 { return 80 + int64(p.total.BitLen()/8) }

// chargeMove accounts for a stage that has just had a move added to it.
func (p *stagedPass[S, O]) chargeMove(held *int64, states int) error {
	const stageBytes, workPerMove = 600, 300
	more := stageBytes + int64(states)*(p.stateBytes+p.weightBytes()) - *held
	*held += more
	return cmp.Or(p.memory.take(more), p.memory.budget.Charge(workPerMove+p.weightBytes()/2+p.pointedBytes))
}
