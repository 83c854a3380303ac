package exact

import (
	"errors"
	"math"
	"math/big"

	"github.com/bothways-go/bothways/exact/internal/ball"
)

// A Finish is how a game ended, and after how many steps.
type Finish[O comparable] struct {
	Outcome O
	Steps   int64
}

// StepCount says how much to find out about a game's length. The zero value is nothing.
type StepCount struct {
	// Cap is what that many steps or more are recorded as. With math.MaxInt64
	// every length is listed, which fails with [ErrEndlessSteps] if they are endless.
	Cap int64
	// Moments asks for those of the steps at the cap. The cap may then be raised,
	// while that is cheap, until few games reach it.
	Moments bool
}

// ErrEndlessSteps says that a game can repeat a state, so that its lengths cannot all be listed.
var ErrEndlessSteps = errors.New("the game can repeat a state, so its steps have no bound")

// Finishes are the result of [Play].
type Finishes[O comparable] struct {
	Dist Dist[Finish[O]]
	Cap  int64
	// Moments are those of the steps in each outcome that reaches the cap, if asked for.
	Moments map[O]Moments
}

// Play returns the distribution of how a game ends under a policy, with each
// ending's node turned into an outcome. It is in fractions unless they cost too
// much, and each chance is then enclosed to the budget's [Limits.Digits].
func Play[O comparable](budget *Budget, policy *Policy, outcome func(ending int) O, steps StepCount) (Finishes[O], error) {
	return play(budget, policy, outcome, steps, nil)
}

// play is [Play]. Given a reward, it finds every outcome's moments of that, and counts no steps.
func play[O comparable](budget *Budget, policy *Policy, outcome func(ending int) O, steps StepCount, reward func(Edge) int64) (Finishes[O], error) {
	q := &question{Policy: policy, steps: steps, reward: reward, groupOf: map[int32]int{}}
	var outcomes []O
	places := map[O]int{}
	for i := range policy.played.len() {
		node := policy.played.at(i)[0]
		q.cyclic = q.cyclic || policy.played.isCyclic(i, policy.edgesOf)
		if !policy.process.isEnding(node) {
			continue
		}
		o := outcome(int(node))
		if _, known := places[o]; !known {
			places[o], outcomes = len(outcomes), append(outcomes, o)
		}
		q.groupOf[node], q.endings = places[o], append(q.endings, node)
	}
	q.groups = len(outcomes)
	if q.cyclic && steps.Cap == math.MaxInt64 {
		return Finishes[O]{}, ErrEndlessSteps
	}
	found, err := q.answer(budget)
	if err != nil {
		return Finishes[O]{}, err
	}
	result := Finishes[O]{Cap: found.Cap, Moments: map[O]Moments{}}
	result.Dist = Map(found.Dist, func(f Finish[int]) Finish[O] { return Finish[O]{outcomes[f.Outcome], f.Steps} })
	for group, moments := range found.Moments {
		result.Moments[outcomes[group]] = moments
	}
	return result, nil
}

// A question asks how a policy ends, with the endings in numbered groups.
type question struct {
	*Policy
	steps   StepCount
	reward  func(Edge) int64
	endings []int32
	groupOf map[int32]int
	groups  int
	cyclic  bool
}

func (q *question) answer(budget *Budget) (result Finishes[int], err error) {
	workPerEdge := 100.0
	if q.steps.Moments {
		q.reward = q.process.countSteps
	}
	if q.reward != nil {
		workPerEdge *= 3
	}
	allowance := fractionAllowance(budget, q.process, workPerEdge)
	if q.enclosed {
		allowance = 0 // a fraction would claim too much for a policy found by enclosures
	}
	err = inFractionsOrEnclosed(budget, q.process, allowance, func(f *fractions) (err error) {
		t := &tally[amount]{question: q, arithmetic: f, meter: f.meter}
		t.fill()
		if t.err != nil {
			return t.err
		}
		result.Cap, result.Moments = t.cap, t.moments
		result.Dist, err = fractionDist(f, t.cells)
		return err
	}, func(e *enclosures) (tight bool, err error) {
		t := &tally[ball.Ball]{question: q, arithmetic: e, meter: e.meter, fromFrontier: true}
		t.fill()
		if t.err != nil {
			return false, t.err
		}
		dist, tight, err := enclosedDist(e, t.cells)
		if err == nil {
			result = Finishes[int]{dist, t.cap, t.moments}
		}
		return tight, err
	})
	return result, err
}

// countSteps is the reward that adds up to the steps.
func (p *Process) countSteps(e Edge) int64 {
	if p.isState(e.To) {
		return 1
	}
	return 0
}

// A tally collects the chance of each group and length.
type tally[T any] struct {
	*question
	arithmetic[T]
	*meter
	// fromFrontier has the games that reach the cap carried on from there. Otherwise
	// they are all games less the shorter ones, which keeps fractions short.
	fromFrontier bool

	cells   []*cell[T]
	cap     int64
	moments map[int]Moments
}

type cell[T any] struct {
	Finish[int]
	// sums has the chance, and at the cap the reward's moments if they are wanted.
	sums []T
}

func (t *tally[T]) fill() {
	p := newPropagator(t.arithmetic, t.Policy, t.reward)
	var s *stepper[T]
	if t.steps.Cap > 0 || t.steps.Moments {
		s = newStepper(t.arithmetic, t.Policy)
		t.listEarly(s)
		if len(s.frontier) == 0 || t.err != nil {
			t.cap = max(t.cap, t.steps.Cap)
			return
		}
	}
	if t.fromFrontier && s != nil {
		for _, state := range s.frontier {
			t.addCertain(p.mass.at(state), &s.mass.at(state)[0], t.cap, 1)
		}
	} else {
		p.start()
	}
	p.run()
	if t.err == nil {
		t.sumUpLate(p.mass)
	}
}

// addCertain adds to sums, with a sign, a chance whose reward is known.
func (t *tally[T]) addCertain(sums []T, chance *T, reward, sign int64) {
	for i := range sums {
		t.add(&sums[i], chance, sign)
		sign *= reward
	}
}

// listEarly fills the cells below the cap, and sets that.
func (t *tally[T]) listEarly(s *stepper[T]) {
	const spareWork, spareCells, spareSteps, fewGames = 8_000_000, 10_000, 2000, 1000
	if t.cyclic {
		t.fail(t.memory.budget.Foresee(float64(t.steps.Cap), 0))
	}
	var ended, most T
	var pace pace
	t.set(&most, big.NewRat(fewGames-1, fewGames))
	latest, met, isGraded := make([]*cell[T], t.groups), make([]bool, t.process.Len()), !t.cyclic
	ending := func(node int32) []T {
		group := t.groupOf[node]
		if latest[group] == nil || latest[group].Steps != t.cap {
			latest[group] = &cell[T]{Finish[int]{group, t.cap}, make([]T, 1)}
			t.cells = append(t.cells, latest[group])
			t.charge(100, 100)
		}
		return latest[group].sums
	}
	for ; len(s.frontier) > 0 && t.err == nil; t.cap++ {
		// Until a state is met twice, stepping costs less than the moments would.
		isFresh := false
		for _, state := range s.frontier {
			isGraded, isFresh, met[state] = isGraded && !met[state], isFresh || !met[state], true
		}
		isCheap := (isGraded || t.work < spareWork) && len(t.cells) < spareCells && t.cap < spareSteps && t.length(&ended) < shortWords
		if t.cap >= t.steps.Cap && !(t.steps.Moments && isCheap && (!t.cyclic || t.compare(&ended, &most) < 0)) {
			return
		}
		before := len(t.cells)
		s.step(ending)
		// Once a game meets no new state, later steps seldom cost less.
		if left := t.steps.Cap - t.cap; t.cyclic && !isFresh {
			t.keepPace(&pace, left)
			t.foreseeCells()
		} else {
			pace = t.startPace(left)
		}
		for i := before; t.steps.Moments && i < len(t.cells); i++ {
			t.add(&ended, &t.cells[i].sums[0], 1)
		}
	}
}

// foreseeCells gives fractions up if the cells, growing in number and in length as they have so far, will not fit the memory.
func (t *tally[T]) foreseeCells() {
	const stepsPerLook, margin = 1024, 1.1
	if !t.mayGiveUp || t.cap%stepsPerLook != stepsPerLook-1 || len(t.cells) == 0 {
		return
	}
	times := float64(t.steps.Cap) / float64(t.cap) / margin
	bytes := 8 * float64(t.length(&t.cells[len(t.cells)-1].sums[0]))
	if limit := t.memory.budget.Limits().Memory; limit > 0 && copiesOfDist*times*float64(len(t.cells))*times*bytes > float64(limit) {
		t.fail(errCostly)
	}
}

// sumUpLate fills the cells at the cap.
func (t *tally[T]) sumUpLate(mass *table[T]) {
	late := make([][]T, t.groups)
	for group := range late {
		late[group] = make([]T, mass.width)
	}
	for _, node := range t.endings {
		for i := range mass.width {
			t.add(&late[t.groupOf[node]][i], &mass.at(node)[i], 1)
			t.free(&mass.at(node)[i])
		}
	}
	for i := 0; !t.fromFrontier && i < len(t.cells); i++ {
		early := t.cells[i]
		t.addCertain(late[early.Outcome], &early.sums[0], early.Steps, -1)
	}
	t.moments = map[int]Moments{}
	for group, sums := range late {
		if t.isZero(&sums[0]) || t.err != nil {
			continue
		}
		t.cells = append(t.cells, &cell[T]{Finish[int]{group, t.cap}, sums})
		if t.reward != nil {
			t.moments[group] = t.momentsOf(sums)
		}
	}
}

func (t *tally[T]) momentsOf(sums []T) Moments {
	mean := t.ratio(&sums[1], &sums[0])
	if !mean.IsBounded() {
		t.fail(errUnproved)
		return Moments{}
	}
	if t.steps.Moments {
		mean = mean.Max(wholePoint(t.cap))
	}
	words := int64(mean.Bits() / 64)
	t.charge(2000+10*words*words, 0)
	return Moments{Mean: mean, Variance: t.ratio(&sums[2], &sums[0]).Sub(mean.Pow(2)).Max(wholePoint(0))}
}

// copiesOfDist allows for the copies that a distribution's users make.
const copiesOfDist = 3

// foreseeDist checks that there is room for weights.
func foreseeDist(m *meter, cells int, total *big.Int) error {
	m.charge(int64(cells)*(300+4*wordsOf(total)), 0)
	m.fail(m.memory.budget.Foresee(0, copiesOfDist*float64(cells)*float64(numberBytes(total))))
	return m.err
}

// fractionDist puts the cells over one denominator.
func fractionDist(f *fractions, cells []*cell[amount]) (Dist[Finish[int]], error) {
	total := f.one
	for i := 0; i < len(cells) && f.err == nil; i++ {
		total = f.commonOf(total, cells[i].sums[0].over).multiple
	}
	if err := foreseeDist(f.meter, len(cells), &total.Int); err != nil {
		return Dist[Finish[int]]{}, err
	}
	var weights Weights[Finish[int]]
	for _, c := range cells {
		weight := amount{over: total}
		f.add(&weight, &c.sums[0], 1)
		if f.err != nil {
			return Dist[Finish[int]]{}, f.err
		}
		weights.Add(c.Finish, &weight.top)
		f.free(&weight)
		f.free(&c.sums[0])
	}
	return weights.Over(&total.Int)
}

// enclosedDist puts the cells over a power of 2 that keeps the digits of the least.
func enclosedDist(e *enclosures, cells []*cell[ball.Ball]) (dist Dist[Finish[int]], tight bool, err error) {
	bits, tight := int64(0), true
	for _, c := range cells {
		bits = max(bits, c.sums[0].Bits())
		tight = tight && c.sums[0].Within(e.tolerance) && c.sums[min(1, len(c.sums)-1)].Within(e.tolerance)
	}
	// Among very many cells, the tiniest chances give up their digits so that all will fit.
	const leastBits, mostBitsInAll = 256, 1 << 29
	bits = min(bits, max(leastBits, mostBitsInAll/int64(len(cells)+1)))
	total := new(big.Int).Lsh(bigOne, uint(bits))
	if err := foreseeDist(e.meter, 2*len(cells), total); err != nil {
		return dist, false, err
	}
	var weights, widths Weights[Finish[int]]
	for _, c := range cells {
		low, high := c.sums[0].Scaled(bits)
		if low.Sign() < 0 {
			low.SetInt64(0)
		}
		weights.Add(c.Finish, low)
		widths.Add(c.Finish, high.Sub(high, low))
	}
	dist, err = weights.Enclose(total)
	dist.widths = widths.values
	return dist, tight, err
}
