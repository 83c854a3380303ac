// Package printed reads figures as people print them, and says which true
// values each would be right for.
package printed

import (
	"math/big"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/decimal"
	"github.com/bothways-go/bothways/internal/interval"
)

// A Figure is a printed number, truth value or list.
type Figure struct {
	Text  string // as typed
	Kind  ask.Kind
	Truth bool
	// Bare marks a lone 0 or 1, which for a probability means never or always.
	Bare bool
	// Cutting says which true values it may be the digits of, cut short.
	Cutting Cutting
	Items   []Figure

	// Right holds the true values for which a number is correct.
	Right Span
	// Value is the number itself, in the ask's own terms; nil for a bound or a range.
	Value *big.Rat
	// Also is a second form of the same number, which must be right too.
	Also *Figure
	// Rivals are the other ways to read it.
	Rivals []Rival

	// shown is the number as it stands on the page, a multiple of ten to the
	// power lastDigit; nil for a form without digits.
	shown     *big.Rat
	lastDigit int
	reading   reading
	doubt     *commaDoubt // nil when the decimal mark is settled
}

// A Cutting says how far to allow that digits were cut short, and not rounded.
type Cutting int8

// The cuttings. NearCut is for true values that the figure is within a tenth of.
const (
	NoCut Cutting = iota
	NearCut
	AnyCut
)

// IsCutFrom reports whether the figure is the digits, cut short, of a value that is known to lie in x.
func (f Figure) IsCutFrom(x interval.Number) ask.Truth {
	if f.Cutting == NoCut {
		return ask.False
	}
	shown, step := interval.Point(f.shown), interval.Point(decimal.Power(f.lastDigit))
	cut := Span{Number: shown, OpenLow: f.shown.Sign() <= 0, OpenHigh: f.shown.Sign() >= 0}
	if cut.OpenLow {
		cut.Low = shown.Sub(step).Low
	}
	if cut.OpenHigh {
		cut.High = shown.Add(step).High
	}
	cut = f.reading.fromPage(cut)
	if f.Cutting == NearCut {
		cut = cut.near(f.Value)
	}
	return cut.Holds(x)
}

// A Span is a range of true values. An open end is not part of it.
type Span struct {
	interval.Number
	OpenLow, OpenHigh bool
}

// Holds reports whether a value that is known to lie in x lies in s.
func (s Span) Holds(x interval.Number) ask.Truth {
	low, high := interval.Number{Low: s.Low, High: s.Low}, interval.Number{Low: s.High, High: s.High}
	before := func(a, b interval.Number, strictly bool) bool { return a.Below(b) || !strictly && a.AtMost(b) }
	inside := (s.Low == nil || before(low, x, s.OpenLow)) && (s.High == nil || before(x, high, s.OpenHigh))
	outside := s.Low != nil && before(x, low, !s.OpenLow) || s.High != nil && before(high, x, !s.OpenHigh)
	return ask.Decide(inside, outside)
}

// near keeps the true values of s that a number is within a tenth of.
func (s Span) near(x *big.Rat) Span {
	near := interval.Point(x).Div(interval.Number{Low: big.NewRat(9, 10), High: big.NewRat(11, 10)})
	if s.Low == nil || s.Low.Cmp(near.Low) < 0 {
		s.Low, s.OpenLow = near.Low, false
	}
	if s.High == nil || s.High.Cmp(near.High) > 0 {
		s.High, s.OpenHigh = near.High, false
	}
	return s
}

// String writes s as in "0.25 to 0.35".
func (s Span) String() string {
	digits := 20
	if s.IsBounded() && !s.IsPoint() {
		digits = 3 + max(0, decimal.Magnitude(s.High)-decimal.Magnitude(new(big.Rat).Sub(s.High, s.Low)))
	}
	write := func(x *big.Rat, open bool, ifOpen, ifClosed string) string {
		if open {
			ifClosed = ifOpen
		}
		return ifClosed + decimal.Format(x, digits, decimal.Nearest)
	}
	switch {
	case s.IsPoint():
		return "exactly " + decimal.Format(s.Low, digits, decimal.Nearest)
	case s.IsBounded():
		return write(s.Low, s.OpenLow, "above ", "") + " to " + write(s.High, s.OpenHigh, "below ", "")
	case s.Low != nil:
		return write(s.Low, s.OpenLow, "above ", "at least ")
	case s.High != nil:
		return write(s.High, s.OpenHigh, "below ", "at most ")
	}
	return "anything"
}

// Digits returns how many significant digits the figure has; 0 for a form without digits.
func (f Figure) Digits() int {
	if f.shown == nil || f.shown.Sign() == 0 {
		return 0
	}
	return decimal.Magnitude(f.shown) - f.lastDigit + 1
}

// RightDigits returns how many of the figure's leading significant digits are
// those of every value in x, cut or rounded at the figure's last digit.
func (f Figure) RightDigits(x interval.Number) int {
	page := f.reading.toPage(x)
	if f.Digits() == 0 || !page.IsBounded() {
		return 0
	}
	own := decimal.Round(f.shown, f.lastDigit, decimal.Nearest).String()
	right := func(truth *big.Rat) int {
		if f.Right.Holds(x) == ask.True {
			return f.Digits()
		}
		return max(sharedDigits(own, decimal.Round(truth, f.lastDigit, decimal.TowardZero).String()),
			sharedDigits(own, decimal.Round(truth, f.lastDigit, decimal.Nearest).String()))
	}
	return min(right(page.Low), right(page.High))
}

func sharedDigits(a, b string) int {
	if len(a) != len(b) {
		return 0
	}
	shared := 0
	for shared < len(a) && a[shared] == b[shared] {
		shared++
	}
	return len(strings.TrimPrefix(a[:shared], "-"))
}

// Restate writes a true value in the figure's own form, with more digits than it has.
func (f Figure) Restate(x interval.Number, moreDigits int) (string, bool) {
	page := f.reading.toPage(x)
	if !page.IsBounded() {
		return "", false
	}
	digits := f.Digits()
	if digits == 0 {
		digits = 4
	}
	return f.reading.prefix + decimal.Certain(page, digits+moreDigits) + f.reading.suffix, true
}

// AsRange reads a list of two numbers as the range between them. YAML cannot
// tell [66.3%, 66.9%] from a list; only the ask can.
func (f Figure) AsRange() (Figure, bool) {
	if f.Kind != ask.ListKind || len(f.Items) != 2 || f.Items[0].Value == nil || f.Items[1].Value == nil {
		return f, false
	}
	between := interval.Point(f.Items[0].Value).Hull(interval.Point(f.Items[1].Value))
	return Figure{Text: f.Text, Kind: ask.NumberKind, Right: Span{Number: between}, reading: f.Items[1].reading}, true
}
