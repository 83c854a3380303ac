package printed

import (
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/interval"
)

func style(unit Unit) Style { return Style{Unit: unit, Limits: input.DefaultLimits()} }

func point(t *testing.T, text string) interval.Number {
	x, ok := new(big.Rat).SetString(text)
	require.True(t, ok, text)
	return interval.Point(x)
}

// A form lists spellings of one figure, true values that it is right for, and ones just too far off.
type form struct{ spellings, right, wrong string }

var forms = []form{
	{"0.2868|.2868|０．２８６８|0,2868|+0.2868|0.286 8|$0.2868$|(0.2868)|0.2868...", "0.28675 0.28685", "0.286749 0.286851"},
	{"0.50", "0.495 0.505", "0.494 0.51"},
	{"-0.25|−0.25|–0.25|- 0.25", "-0.255 -0.245", "0.25 -0.256"},
	{"2,598,960|2 598 960|2\u202f598\u00a0960|2'598'960|2.598.960|2_598_960|25,98,960", "2598959.5 2598960.5", "2598961 2598959"},
	{"1,234|$1,234|1234元|1 234 €", "1234.4", "1.234"},
	{"1.234,5|1,234.5|1 234,5", "1234.54", "1234.56"},
	{`6.24%|6.24 %|6.24％|6.24\%|6.24 percent|6,24 Per Cent|62.4‰`, "0.06235 0.06245", "0.06246 6.24"},
	{"4.5 trillion|4.5万亿|4.5e12", "4.45e12 4.55e12", "4.56e12"},
	{"26万", "255000 265000", "265001"},
	{`1.54e-6|1.54E-06|1.54×10^−6|1.54 x 10^-6|1.54·10⁻⁶|1.54\times 10^{-6}`, "1.535e-6 1.545e-6", "1.546e-6"},
	{`3/4|\frac{3}{4}|¾|6 / 8`, "0.75", "0.7500001"},
	{"1 in 509|one in 509|1 sur 509|1 chance in 509|1 out of 509", "2/1017 2/1019", "1/508 1/510"},
	{"1 in 650,000", "1/649740 1/654999", "1/644999"},
	{"650,000", "650000.4", "649740"},
	{"about 650,000|roughly 650 000|~650000|≈650,000|约65万", "649740", "644999"},
	{"20.0 : 1|20.0 to 1|20.0:1 against", "100/2104 100/2096", "1/20 100/2106"},
	{"3 to 1 on", "0.75", "0.25"},
	{"< 0.001|under 0.1%|less than 1 in 1000", "0 0.000999", "0.001"},
	{`>= 50%|≥ 50%|at least 0.5|\geq 0.5`, "0.5 7", "0.4999"},
	{"over 180,000", "180000.1", "180000"},
	{"at most 3", "3 -1", "3.01"},
	{"99 in 100|99 out of 100|about 99/100", "0.985 0.995", "0.984 0.996 0.67"},
	{"3 in 10", "0.25 0.35", "0.36 0.2"},
	{"24 in 100,000", "0.000244", "0.000246"},
	{"2 in 4,165", "4/8331", "1/2000"},
	{"0.45 to 0.55|45 to 55%|45 to 55 percent", "0.45 0.55", "0.44 0.56"},
	{"2 to 3 million", "2e6 3e6", "1.9e6 3.1e6"},
	{"0.995 to 1", "1000/1995", "0.999"},
	{"3 to 2", "2/5", "3/5"},
	{"2,401E-04|2,401×10^-4", "0.0002401", "0.2401"},
	{"(2.4 ± 0.1)×10^-4|(2.4 ± 0.1)e-4|2.4e-4 ± 1e-5|0.00024 ± 1e-5", "0.00023 0.00025", "0.00026 2.4"},
	{"33 1/3%|33⅓%|33 1/3 percent", "1/3", "0.3333"},
	{"1½|1 1/2", "1.5", "5.5"},
	{"-1 1/2", "-1.5", "-0.5"},
	{"1 255/2048", "1255/2048", "2303/2048"},
	{"$4.5M|4.5 mn", "4.54e6", "4.56e6"},
	{"180,000+|180,000 or more", "180000", "179999"},
	{"万分之2.4|千分之0.24", "0.00024", "0.00025"},
	{"just under 50%", "0.499", "0.5"},
	{"over 999 to 1", "1/1001", "1/1000"},
	{"0.52 ± 0.01|0.52 +/- 0.01|(52 ± 1)%|[51%, 53%]|51~53%|51–53%|between 0.51 and 0.53", "0.51 0.53", "0.5099 0.5301"},
}

func (f form) check(t *testing.T, s Style) {
	for text := range strings.SplitSeq(f.spellings, "|") {
		figure, err := Parse(text, s)
		require.NoError(t, err)
		for value := range strings.FieldsSeq(f.right) {
			assert.Equal(t, ask.True, figure.Right.Holds(point(t, value)), "%s for %s", text, value)
		}
		for value := range strings.FieldsSeq(f.wrong) {
			assert.Equal(t, ask.False, figure.Right.Holds(point(t, value)), "%s for %s", text, value)
		}
	}
}

func TestEachFormIsJudgedAtItsOwnPrecision(t *testing.T) {
	for _, f := range forms {
		f.check(t, style(NoUnit))
	}
}

func TestUnitsAndTheDecimalComma(t *testing.T) {
	form{"5.36|5.36%", "0.0536", "5.36 0.000536"}.check(t, style(Percent))
	form{"509|1 : 509", "1/509", "1/510"}.check(t, style(OneIn))
	form{"9|9 : 1|1 : 9", "1/10", "1/9"}.check(t, style(OddsAgainst))
	form{"9|9 : 1", "9/10", "1/10"}.check(t, style(OddsFor))
	form{"1 : 9", "1/10", "9/10"}.check(t, style(OddsFor))
	form{"4/5", "5/9", "0.8"}.check(t, style(OddsAgainst))
	form{"9/1", "1/10", "9"}.check(t, style(OddsAgainst))
	form{"3 to 4", "3.5", "4/7"}.check(t, style(Plain))
	form{"40 to 50", "0.45", "5/9"}.check(t, style(Percent))
	form{"2 to 3", "3/5", "2.5"}.check(t, style(OddsAgainst))
	comma := style(NoUnit)
	comma.DecimalComma = true
	form{"1,234", "1.2344", "1234"}.check(t, comma)
	form{"1.234", "1234", "1.234"}.check(t, comma)
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"1 : 649,739": "1 in 649,739, or odds of 649,739 to 1 against; say which with unit",
		"lots":        "not a number", "": "not a number", "NaN": "not a number", "0x10": "not a number", "($68.94)": "not a number",
		"3 to 4": "odds, or the range between 3 and 4", "50-50": "even chance", "50/50": "even chance", "2.4 ± 0.1 × 10^-4": "brackets",
		"1,23,4": "not grouped", "12 34": "not grouped",
		"1/0": "divides by zero", "1 in 0": "above 0", "5~3": "low end to its high end", "1e99999": "--max-exponent",
	} {
		_, err := Parse(text, style(NoUnit))
		assert.ErrorContains(t, err, want, text)
	}
}

func TestCutDigitsAndRestatement(t *testing.T) {
	figure, err := Parse("54.5%", style(NoUnit))
	require.NoError(t, err)
	assert.Equal(t, ask.True, figure.IsCutFrom(point(t, "0.54599")))
	assert.Equal(t, ask.False, figure.IsCutFrom(point(t, "0.546")))
	assert.Equal(t, ask.Maybe, figure.Right.Holds(point(t, "0.5454").Hull(point(t, "0.5456"))))
	for value, digits := range map[string]int{"0.5452": 3, "0.5471": 2, "0.59": 1, "0.0545": 0, "-0.545": 0} {
		assert.Equal(t, digits, figure.RightDigits(point(t, value)), value)
	}
	restated, _ := figure.Restate(point(t, "6/11"), 2)
	assert.Equal(t, "54.545%", restated)
}

func TestACommaIsNoGroupingInAChanceOfOverOne(t *testing.T) {
	settled := func(text string, sureness Sureness, isChance bool) string {
		s := style(NoUnit)
		s.Sureness = sureness
		figure, err := Parse(text, s)
		require.NoError(t, err)
		if figure, err = figure.Settle(isChance); err != nil {
			return err.Error()
		}
		return figure.Value.FloatString(5)
	}
	assert.Equal(t, "0.50708", settled("50,708 %", Presumed, true))
	assert.Equal(t, "0.50708", settled("50,708 %", Doubtful, true))
	assert.Equal(t, "507.08000", settled("50,708 %", Known, true))
	assert.Equal(t, "507.08000", settled("50,708 %", Presumed, false))
	assert.Equal(t, "0.00055", settled("1 in 1,828", Presumed, true))
	assert.Contains(t, settled("1 in 1,828", Doubtful, true), "1,828 could be 1828 or 1.828; say which with decimal")
}

func TestMarks(t *testing.T) {
	for text, want := range map[string]Marks{
		"5,36": {Comma: true}, "0,423 %": {Comma: true}, "1.234.567": {Comma: true}, "1 in 2,598,960": {Point: true},
		"5.36": {Point: true}, "1,234.5": {Point: true}, "3,096": {OpenComma: "3,096"}, "3.096": {}, "17": {}, "5,36 apples": {Comma: true}, "5,36 lakh": {},
	} {
		var got Marks
		got.Observe(text, input.DefaultLimits())
		assert.Equal(t, want, got, text)
	}
}

func FuzzParse(f *testing.F) {
	for i, form := range forms {
		for text := range strings.SplitSeq(form.spellings, "|") {
			f.Add(text, uint8(i))
		}
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		s := style(Unit(choice%6) - 1)
		s.DecimalComma, s.Limits.Exponent = choice >= 128, 300
		figure, err := Parse(text, s)
		if err != nil || figure.Kind != ask.NumberKind {
			return
		}
		require.NotEmpty(t, figure.Right.String())
		if figure.Value != nil {
			value := interval.Point(figure.Value)
			require.Equal(t, ask.True, figure.Right.Holds(value), "a figure is right for itself")
			require.LessOrEqual(t, figure.RightDigits(value), figure.Digits())
			figure.Restate(value, 2)
		}
	})
}
