package model

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/model/internal/engine"
	"github.com/bothways-go/bothways/simulate"
)

// A Turn gives one call of a game's Step its draws and decisions.
//
// After a bad argument, or past a limit, it keeps the error and returns arbitrary
// values in range. The step fails with that error, whatever it returns.
type Turn struct {
	trail []draw
	// When enumerating, the first scripted draws take the options that are in the trail's
	// room already, and the rest take their first.
	scripted int
	// trusting says that the script has only the options, and nothing to check, and is all that is wanted.
	trusting bool
	// When simulating, stream and decide make the draws.
	stream   *simulate.Stream
	decide   func() (int64, error)
	measures []engine.Number
	// gains has a value for each of gainNames. When enumerating, each decision begins another such row.
	gainNames []string
	gains     []engine.Number
	// work counts draws and charges, and spent is what [Turn.Spend] was told.
	work, spent int64
	// unlabelled says that the latest call drew nothing that Label could name.
	unlabelled bool
	err        error

	// choices has the step's decisions so far; during decide, the last is the one to take.
	// answering says that it is player 2's half of a simultaneous one.
	choices   []pendingChoice
	answering bool
	// named has each player's strategy, if that is not optimal, which strategy follows from the *S in state.
	named     [2]string
	strategy  func(t *Turn, name string, choice Choice) (int, error)
	state     any
	following bool
	isFree    func(Choice) bool
	// probe, if set, is shown the decision that follows the script.
	probe func(Choice)

	// The rest is room to work in.
	hand, deck []int64
	details    []*detail
}

func (g *Game[S]) newTurn() Turn {
	t := Turn{gainNames: g.rules.Gains}
	t.resetGains()
	if len(g.rules.Strategies) > 0 {
		g.addStrategies(&t)
	}
	return t
}

type drawKind uint8

const (
	rolled drawKind = iota
	picked
	chanced
	chosen
	thrown
	dealt
	continuous
)

// A draw took one of some options, which had the chance weight/total.
type draw struct {
	kind           drawKind
	options, index int64
	next           int64 // the next option that can happen; options if there is none
	weight, total  uint64
	label          fmt.Stringer
	detail         *detail
}

// A detail multiplies a draw's chance: by chance if that is set, and otherwise by place/run.
type detail struct {
	chance *big.Rat
	// The draw is at a place, from 1, in a hand of some size, and ends a run of equal items.
	place, run, size int
	kinds            int64 // in the deck
}

// newDetail returns room for that of the next draw.
func (t *Turn) newDetail() *detail {
	for len(t.details) <= len(t.trail) {
		t.details = append(t.details, new(detail))
	}
	return t.details[len(t.trail)]
}

// errDone is how a step says that the game is over.
var errDone = errors.New("the game is over")

// Done returns the error with which Step ends the game. The values are those of [Rules.Measures].
func (t *Turn) Done(measures ...int64) error {
	t.measures = t.measures[:0]
	for _, measure := range measures {
		t.measures = append(t.measures, engine.Whole(measure))
	}
	return errDone
}

// Err returns the error that the step will fail with, if there is one yet.
func (t *Turn) Err() error { return t.err }

// Charge says that the step did work worth some more draws. It keeps blocks
// of trials short when steps are slow, so it must not depend on the clock.
func (t *Turn) Charge(draws int64) { t.work += max(draws, 0) }

// Spend counts the step's own work, in about nanoseconds, against the limits on
// work. A slow step calls it, so that a game that runs away is stopped in time.
func (t *Turn) Spend(work int64) { t.spent += max(work, 0) }

// effort returns all the work so far, in the units of [Turn.Spend].
func (t *Turn) effort() int64 {
	const workPerDraw = 25
	return workPerDraw*t.work + t.spent
}

// Label names the result of the latest draw or decision, in errors and policies.
func (t *Turn) Label(result fmt.Stringer) {
	if len(t.trail) > 0 && t.err == nil && !t.unlabelled {
		t.trail[len(t.trail)-1].label = result
	}
}

// Roll returns a number from 1 to sides, each as likely.
func (t *Turn) Roll(sides int) int {
	if sides < 1 {
		t.fail(fmt.Errorf("roll(%d): a die needs at least 1 side", sides))
	}
	return t.uniform(rolled, sides) + 1
}

// Pick returns a number from 0 to n-1, each as likely.
func (t *Turn) Pick(n int) int {
	if n < 1 {
		t.fail(errors.New("there is nothing to pick from"))
	}
	return t.uniform(picked, n)
}

func (t *Turn) uniform(kind drawKind, n int) int {
	d := t.begin(kind, int64(n), uint64(n))
	if d == nil {
		return t.arbitrary(n)
	}
	if t.stream != nil {
		d.index = int64(t.stream.Below(d.total))
	}
	d.next = d.index + 1
	return t.keep(d)
}

// Chance returns true with the probability a/b.
func (t *Turn) Chance(a, b int64) bool {
	if b < 1 || a < 0 || a > b {
		t.fail(fmt.Errorf("chance(%d, %d) is no probability: chance(a, b) needs a total b above 0, and a from 0 to b", a, b))
	}
	return t.weighted(chanced, []int64{a, b - a}) == 0
}

// Weighted returns the place of one of the weights, with a chance in proportion to it.
func (t *Turn) Weighted(weights ...int64) int { return t.weighted(picked, weights) }

func (t *Turn) weighted(kind drawKind, weights []int64) int {
	// Until a sum or a weight has its top bit, no sum has wrapped.
	var total, topBits int64
	for _, weight := range weights {
		total += weight
		topBits |= total | weight
	}
	if topBits < 0 || total == 0 {
		t.fail(badWeights(weights))
	}
	t.work += int64(len(weights) / 16)
	d := t.begin(kind, int64(len(weights)), uint64(total))
	if d == nil {
		return t.arbitrary(len(weights))
	}
	if t.stream != nil {
		for left := int64(t.stream.Below(d.total)); left >= weights[d.index]; d.index++ {
			left -= weights[d.index]
		}
	}
	d.index = firstPossible(weights, d.index)
	if d.index == d.options {
		t.fail(errImpure)
		return t.arbitrary(len(weights))
	}
	d.weight, d.next = uint64(weights[d.index]), firstPossible(weights, d.index+1)
	return t.keep(d)
}

func badWeights(weights []int64) error {
	var total int64
	for _, weight := range weights {
		total += weight
		if weight < 0 {
			return fmt.Errorf("the weight %d is negative", weight)
		} else if total < 0 {
			return errors.New("the weights add up to more than the fixed limit of 2^63 - 1")
		}
	}
	return errors.New("the total weight is zero, so nothing can be picked")
}

// firstPossible returns the first option from one on whose weight is not 0, or else their number.
func firstPossible(weights []int64, option int64) int64 {
	for option < int64(len(weights)) && weights[option] == 0 {
		option++
	}
	return option
}

// errReplayed ends a step at the first draw past its script, as the rest might never end.
var errReplayed = errors.New("the path has been replayed")

var errImpure = errors.New("the step did something else on the same state and draws")

// begin returns the next draw, with a weight of 1 and its scripted option or else its first.
// It is nil if none may be made. The draw is not in the trail until [Turn.keep].
func (t *Turn) begin(kind drawKind, options int64, total uint64) *draw {
	t.work, t.unlabelled = t.work+1, false
	at := len(t.trail)
	if at == cap(t.trail) {
		t.trail = slices.Grow(t.trail, 1)
	}
	d := &t.trail[:at+1][at]
	switch {
	case t.err != nil:
	case at < t.scripted:
		if d.index >= options || (d.kind != kind || d.options != options || d.total != total) && !t.trusting {
			t.fail(errImpure)
		}
	case t.trusting:
		t.fail(errReplayed)
	case at >= engine.MostEnumerated && (t.stream == nil || at >= engine.MostSimulated):
		t.fail(t.tooManyDraws())
	default:
		d.index = 0
	}
	if t.err != nil {
		return nil
	}
	d.kind, d.options, d.weight, d.total, d.label, d.detail = kind, options, 1, total, nil, nil
	return d
}

// keep adds to the trail the draw that [Turn.begin] returned, and returns its option.
func (t *Turn) keep(d *draw) int {
	t.trail = t.trail[:len(t.trail)+1]
	return int(d.index)
}

func (t *Turn) tooManyDraws() error {
	const advice = "to draw again and again, return a state"
	if t.stream == nil {
		return fmt.Errorf("the step is %w; %s", &exact.LimitError{Limit: words.Count(engine.MostEnumerated, "draw")}, advice)
	}
	// That is the end of the simulator too, so it must not pass for the exact side's limit.
	return fmt.Errorf("the step is %v; %s, or see that its loops can end", &exact.LimitError{Limit: words.Count(engine.MostSimulated, "draw")}, advice)
}

func (t *Turn) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

// arbitrary varies, so that a loop that waits for some result comes to an end.
func (t *Turn) arbitrary(n int) int {
	t.work++
	return int(simulate.NewStream(uint64(t.work), 0).Below(uint64(max(n, 1))))
}

// step calls the rules once. If the game ended, the turn has its measures.
func (g *Game[S]) step(t *Turn, state S) (next S, ended bool, err error) {
	t.trail, t.choices, t.err = t.trail[:0], t.choices[:0], nil
	if t.state != nil {
		*t.state.(*S) = state
	}
	t.work++
	next, err = g.rules.Step(t, state)
	if err == nil && t.err == nil && len(t.trail) >= t.scripted {
		return next, false, nil
	}
	if errors.Is(t.err, errReplayed) {
		return next, false, nil
	}
	ended = errors.Is(err, errDone)
	switch {
	case ended && len(t.measures) != len(g.rules.Measures):
		err = fmt.Errorf("the game ended with %s for %s", words.Count(len(t.measures), "value"), words.Count(len(g.rules.Measures), "measure"))
	case (ended || err == nil) && len(t.trail) < t.scripted:
		err = errImpure
	case ended:
		err = nil
	}
	// A step that passes the turn's error on may have said more about it.
	if t.err != nil && !errors.Is(err, t.err) {
		err = t.err
	}
	if err != nil {
		err = g.blame(t, state, err)
	}
	return next, ended, err
}

func (g *Game[S]) blame(t *Turn, state S, err error) error {
	return &Error{State: g.rules.Describe(state), Draws: describeDraws(t.trail), Err: err}
}
