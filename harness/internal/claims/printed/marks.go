package printed

import (
	"cmp"
	"fmt"
	"math/big"
	"strings"

	"github.com/bothways-go/bothways/internal/input"
)

// Marks are what some figures show of their decimal mark.
type Marks struct {
	// Point and Comma say that a figure can be read only with that mark.
	Point, Comma bool
	// OpenComma is a number such as 1,234, which can be read with either.
	OpenComma string
}

// Observe adds what a figure shows. One that cannot be read shows nothing.
func (m *Marks) Observe(text string, limits input.Limits) {
	seen := Marks{}
	if len(text) > limits.Exponent {
		return
	}
	if _, err := (parser{Style: Style{Unit: OddsAgainst, Limits: limits}, marks: &seen}).whole(normalize(text)); err == nil {
		m.Point, m.Comma = m.Point || seen.Point, m.Comma || seen.Comma
		m.OpenComma = cmp.Or(m.OpenComma, seen.OpenComma)
	}
}

// note takes a number's digits and separators, and how they were split when the point is the usual mark.
func (m *Marks) note(digits, fraction string, marked, hasPower bool) {
	at := strings.LastIndexAny(digits, ".,")
	if m == nil || at < 0 || marked && fraction == "" {
		return
	}
	isComma := digits[at] == ','
	switch {
	case !hasPower && at == len(digits)-4 && digitsPattern().MatchString(digits[:at]) && groupsPattern().MatchString(digits):
		if isComma {
			m.OpenComma = digits
		}
	case isComma == marked:
		m.Comma = true
	default:
		m.Point = true
	}
}

// Sureness is how well a [Style] knows the decimal mark.
type Sureness int

// The degrees of sureness.
const (
	Presumed Sureness = iota // the point, for want of any sign
	Known
	Doubtful // there are signs of the comma, such as semicolons between cells
)

// A commaDoubt is the other reading of a figure such as 1,234.
type commaDoubt struct {
	number    string
	withComma Figure
	sureness  Sureness
}

func doubtOf(text string, style Style) *commaDoubt {
	if style.Sureness == Known || style.DecimalComma || !strings.Contains(normalize(text), ",") {
		return nil
	}
	var marks Marks
	marks.Observe(text, style.Limits)
	style.DecimalComma = true
	other, err := Parse(text, style)
	if marks.OpenComma == "" || marks.Point || err != nil {
		return nil
	}
	return &commaDoubt{marks.OpenComma, other, style.Sureness}
}

// Settle picks between the two readings of a comma that may or may not be grouping.
// It cannot be grouping where that makes a chance of over 1.
func (f Figure) Settle(isChance bool) (Figure, error) {
	isTooLarge := func(f Figure) bool { return isChance && f.Right.High != nil && f.Right.High.Cmp(big.NewRat(3, 2)) > 0 }
	switch {
	case f.doubt == nil:
		return f, nil
	case isTooLarge(f) && !isTooLarge(f.doubt.withComma):
		return f.doubt.withComma, nil
	case f.doubt.sureness == Doubtful:
		number := f.doubt.number
		return f, fmt.Errorf("%s could be %s or %s; say which with decimal: point or decimal: comma in the claim",
			number, strings.Replace(number, ",", "", 1), strings.Replace(number, ",", ".", 1))
	}
	return f, nil
}
