package verdict

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bothways-go/bothways/bench/internal/samples"
)

// Rules say what counts as a regression.
type Rules struct {
	Alpha     float64 // the chance of any false regression
	Threshold float64 // the relative change that is tolerated
	Accept    []*regexp.Regexp
}

// DefaultRules returns the rules of a command without flags.
func DefaultRules() Rules { return Rules{Alpha: 0.01, Threshold: 0.05} }

// Past reports whether a change is larger than the threshold by more than rounding.
func (r Rules) Past(change float64) bool { return change > r.Threshold+1e-12 }

// Name gives the verdict on a change that is significant.
func (r Rules) Name(row Row) Verdict {
	switch {
	case !r.Past(math.Abs(row.Change)):
		return Same
	case row.Better == samples.Unknown:
		return Changed
	case row.Change*float64(row.Better) > 0:
		return Improvement
	case slices.ContainsFunc(r.Accept, row.matches):
		return Accepted
	}
	return Regression
}

// ParseThreshold reads "5%" or "5" as 0.05. It refuses "0.05", which could mean two things.
func ParseThreshold(text string) (float64, error) {
	digits, isPercent := strings.CutSuffix(strings.TrimSpace(text), "%")
	x, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	switch {
	case err != nil || !(x >= 0) || math.IsInf(x, 0):
		return 0, errors.New("it must be a percentage of 0 or more, such as 5%")
	case !isPercent && x > 0 && x < 1:
		return 0, fmt.Errorf("it could mean %.6g%% or %.6g%%; write one of those", 100*x, x)
	}
	return x / 100, nil
}

// FormatThreshold writes 0.05 as "5%".
func FormatThreshold(ratio float64) string { return strconv.FormatFloat(100*ratio, 'g', 6, 64) + "%" }
