// Package slip guesses how a wrong figure came about.
//
// A slip is offered only if making it gives the figure, at the figure's own
// precision, and if that would seldom happen by luck. Luck is a rough measure:
// of all the figures that are about this far off, the share that the slip would
// fit too. When several slips fit, the one that owes least to luck is offered.
package slip

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/harness/internal/claims"
	"github.com/bothways-go/bothways/harness/internal/claims/printed"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/decimal"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/solvers"
)

// A Kind is a family of slips. Its text is a key in the JSON output.
type Kind string

// The kinds of slip.
const (
	Complement    Kind = "complement"
	Factor        Kind = "factor"
	Odds          Kind = "odds"
	RoundedTwice  Kind = "rounded-twice"
	Padded        Kind = "padded"
	Swapped       Kind = "swapped-digits"
	Mistyped      Kind = "mistyped-digit"
	FloatingPoint Kind = "floating-point"
	Threshold     Kind = "threshold"
	Parameter     Kind = "parameter"
	Simulation    Kind = "simulation"
)

// mostLuck is the luck past which a fit says nothing.
const mostLuck = 1.0 / 16

// mostGuesses keeps a long table that is all wrong from costing many times as much as one that is right.
const mostGuesses = 500

// A Guess is a slip that gives a wrong figure.
type Guess struct {
	Kind Kind
	// Text is a clause that starts with "perhaps".
	Text string
	luck float64
}

func guess(kind Kind, luck float64, text string) []Guess {
	return []Guess{{kind, "perhaps " + text, luck}}
}

// A Guesser serves the claims of one file, which share its budget for further solves.
type Guesser struct {
	ctx     context.Context
	options query.Options
	games   query.Games
	models  map[string]solvers.Problem
	solved  map[variantKey]*interval.Number
	spent   int64 // states
	asked   int   // claims
}

// NewGuesser returns a Guesser that keeps within the options' limits, and its own.
func NewGuesser(ctx context.Context, options query.Options) *Guesser {
	return &Guesser{ctx: ctx, options: options, models: map[string]solvers.Problem{}, solved: map[variantKey]*interval.Number{}}
}

// Guess returns the likeliest slip behind a claim that is wrong, or nil.
func (g *Guesser) Guess(claim claims.Claim, a *query.Answer) *Guess {
	g.asked++
	if g.asked > mostGuesses {
		return nil
	}
	m, ok := missOf(claim.Printed, a.Exact)
	// Any question that is sure to come true gives 100%, however many zeros it has.
	if !ok || m.size < 1/mostLuck || claim.Printed.Value.Cmp(big.NewRat(1, 1)) == 0 {
		return nil
	}
	fits := slices.Concat(m.complement(), m.factor())
	if m.units != nil {
		fits = slices.Concat(fits, m.odds(), m.roundedTwice(), m.padded(), m.typed())
		if !claim.IsSimulated() {
			fits = append(fits, m.floatingPoint()...)
		}
	}
	if m.luck() <= mostLuck && m.relativeError() > floatError {
		fits = append(fits, g.neighbours(m, a)...)
	}
	fits = slices.DeleteFunc(fits, func(fit Guess) bool { return fit.luck > mostLuck })
	if len(fits) == 0 && m.units != nil && !claim.IsSimulated() {
		fits = m.simulation(a)
	}
	if len(fits) == 0 {
		return nil
	}
	return new(slices.MinFunc(fits, func(a, b Guess) int { return cmp.Compare(a.luck, b.luck) }))
}

// InLastDigit reports whether a wrong figure of two digits or more is wrong in
// its last alone, or is one off there, as 0.300 is for 0.2994.
func InLastDigit(figure printed.Figure, exact *ask.Value) bool {
	m, ok := missOf(figure, exact)
	if !ok || figure.Digits() < 2 {
		return false
	}
	return m.off < 1.5 || figure.RightDigits(m.truth) == figure.Digits()-1
}

// A miss is a printed number beside the true one.
type miss struct {
	figure   printed.Figure
	truth    interval.Number
	isChance bool
	// units is the number on the page, in units of its last digit, and page is
	// the truth in the same units. Neither is set for a fraction.
	units     *big.Int
	lastDigit int
	page      interval.Number
	// size is the figure and off its error, both in the least step that its form can make.
	size, off float64
}

func missOf(figure printed.Figure, exact *ask.Value) (miss, bool) {
	if exact == nil || exact.Kind != ask.NumberKind || !exact.Number.IsBounded() || figure.Value == nil {
		return miss{}, false
	}
	m := miss{figure: figure, truth: exact.Number}
	// A percentage or a one-in figure speaks of a chance, however the ask finds it.
	isRestated := !figure.OnPage(m.truth).Meets(m.truth)
	m.isChance = (exact.Probability || isRestated) && m.truth.Meets(interval.Unit())
	m.units, m.lastDigit = figure.Shown()
	if m.units == nil {
		steps := interval.Whole(figure.Value.Denom())
		m.size = max(magnitude(steps), magnitude(interval.Whole(figure.Value.Num())))
		m.off = magnitude(m.truth.Sub(interval.Point(figure.Value)).Mul(steps))
		return m, true
	}
	m.page = figure.OnPage(m.truth).Mul(interval.Point(decimal.Power(-m.lastDigit)))
	if !m.page.IsBounded() {
		return miss{}, false
	}
	m.size, m.off = magnitude(interval.Whole(m.units)), magnitude(m.page.Sub(interval.Whole(m.units)))
	return m, true
}

// magnitude returns the size of a bounded number, kept finite.
func magnitude(n interval.Number) float64 {
	x, _ := n.Middle().Float64()
	return min(math.Abs(x), math.MaxFloat64/4)
}

// luck is the chance that one value, picked among those about as far off, gives the figure.
func (m miss) luck() float64 { return 1 / min(m.size, 2*m.off) }

func (m miss) relativeError() float64 {
	if m.units == nil {
		return m.off / m.size
	}
	return magnitude(m.page.Sub(interval.Whole(m.units)).Div(interval.Whole(m.units)))
}

// gives reports whether the figure would be correct for x.
func (m miss) gives(x interval.Number) bool { return m.figure.Right.Holds(x) == ask.True }

// rounded returns the truth on the page, rounded so many digits past the
// figure's last. It is nil if an enclosure leaves that open.
func (m miss) rounded(past int) *big.Int {
	low := decimal.Round(m.page.Low, -past, decimal.Nearest)
	if low.Cmp(decimal.Round(m.page.High, -past, decimal.Nearest)) != 0 {
		return nil
	}
	return low
}
