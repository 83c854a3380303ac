package printed

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/dustin/go-humanize"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/interval"
)

// A writing prints a chance as an author would, by code that shares nothing with the reader.
type writing struct {
	layout string
	unit   Unit
	// page gives the number that stands in the layout.
	page func(chance float64) float64
}

var writings = func() []writing {
	times := func(factor float64) func(float64) float64 { return func(p float64) float64 { return p * factor } }
	oneIn, against := func(p float64) float64 { return 1 / p }, func(p float64) float64 { return 1/p - 1 }
	return []writing{
		{"%s", NoUnit, times(1)}, {"about %s", NoUnit, times(1)}, {"约%s", NoUnit, times(1)}, {"**%s**", NoUnit, times(1)}, {"$%s", NoUnit, times(1)},
		{"%s%%", NoUnit, times(100)}, {"%s percent", NoUnit, times(100)}, {"roughly %s%%", NoUnit, times(100)}, {"%s%% of the time", NoUnit, times(100)},
		{"%s", Percent, times(100)}, {"%s‰", NoUnit, times(1000)}, {"万分之%s", NoUnit, times(1e4)}, {"%s ppm", NoUnit, times(1e6)},
		{"%se-3", NoUnit, times(1000)}, {"%s × 10^-3", NoUnit, times(1000)}, {"%s × 10−3", NoUnit, times(1000)}, {"%s·10⁻³", NoUnit, times(1000)},
		{"1 in %s", NoUnit, oneIn}, {"about one in %s", NoUnit, oneIn}, {"1 in %s hands", NoUnit, oneIn}, {"%s", OneIn, oneIn}, {"1 : %s", OneIn, oneIn},
		{"%s to 1 against", NoUnit, against}, {"%s : 1", OddsAgainst, against}, {"%s-to-1", OddsAgainst, against}, {"%s", OddsAgainst, against},
		{"%s to 1 on", NoUnit, func(p float64) float64 { return p / (1 - p) }},
	}
}()

// write rounds to the given significant digits, but keeps every digit before the point.
func (w writing) write(chance float64, digits int) (text string, shown, step float64) {
	page := w.page(chance)
	places := max(0, digits-1-int(math.Floor(math.Log10(page))))
	number := strconv.FormatFloat(page, 'f', places, 64)
	shown, _ = strconv.ParseFloat(number, 64)
	if places == 0 {
		number = humanize.Comma(int64(shown))
	}
	step = math.Pow10(-places)
	for rest := strings.ReplaceAll(number, ",", ""); places == 0 && strings.HasSuffix(rest, "0"); rest = rest[:len(rest)-1] {
		step *= 10 // the zeros may be padding
	}
	return fmt.Sprintf(w.layout, number), shown, step
}

func holds(figure Figure, truth float64) bool {
	x := interval.Point(new(big.Rat).SetFloat64(truth))
	return figure.Right.Holds(x) == ask.True || figure.IsCutFrom(x) == ask.True
}

func TestATrueValueHoldsInEveryFormAndOneAFifthOffDoesNot(t *testing.T) {
	random, refuted := rand.New(rand.NewPCG(1, 2)), 0
	for _, w := range writings {
		for range 150 {
			chance := math.Pow(10, -0.4-5*random.Float64())
			text, shown, step := w.write(chance, 1+random.IntN(5))
			figure, err := Parse(text, style(w.unit))
			require.NoError(t, err)
			assert.True(t, holds(figure, chance), "%s for %v", text, chance)
			value, _ := figure.Value.Float64()
			for _, truth := range []float64{value / 0.8, value / 1.2} {
				if isCovered := math.Abs(w.page(truth)-shown) <= step*0.5001; !isCovered {
					refuted++
					assert.False(t, holds(figure, truth), "%s for %v", text, truth)
				}
			}
		}
	}
	assert.Greater(t, refuted, 6000)
}

func TestRoundFiguresAndNearBounds(t *testing.T) {
	for _, f := range []form{
		{"about 100%", "0.95 1", "0.94 0.507"},
		{"1 in 10|about 1/10", "2/19 1/15", "1/9 1/16"},
		{"1 in a million|1 in 1,000,000", "1/950000 1/1400000", "1/600000 1/1999999"},
		{"1e-6", "0.95e-6 1.5e-6", "0.9e-6"},
		{"just over 50%|slightly more than 0.5|略高于50%", "0.507 0.55", "0.5 0.56 0.9998"},
		{"just under 50%", "0.46 0.499", "0.45 0.01"},
		{"2,600,000 ± 1%|2.6 million ± 1%", "2574000 2626000", "2573999 26000"},
		{"1 in 4000+", "1/4165", "1/3999"},
		{"-$0.80 to -$1.00|-1 to -0.8", "-0.8 -1", "-0.79 0.9"},
	} {
		f.check(t, style(NoUnit))
	}
	form{"< 1:4000|under 1 in 4000|> 4000", "1/4165", "1/3999"}.check(t, style(OneIn))
}
