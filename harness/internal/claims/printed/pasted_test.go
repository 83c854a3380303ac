package printed

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/internal/input"
)

func TestPastedFormsReadAsTheirPlainOnes(t *testing.T) {
	style := Style{Unit: NoUnit, Limits: input.DefaultLimits()}
	passing := func(text string) string {
		figure, err := Parse(text, style)
		require.NoError(t, err)
		if figure.Also != nil {
			return figure.Right.String() + " and " + figure.Also.Right.String()
		}
		return figure.Right.String()
	}
	for plain, forms := range map[string][]string{
		"1.54e-5":      {"1.54 × 10−5", "1.54x10-5", "1.54 × 10<sup>-5</sup>", "1.54 × 10<SUP>−5</SUP>", "1.54 × 10–5"},
		"2.6e6":        {"2.6 × 106"},
		"< 0.0001":     {"< 10−4", "<10<sup>-4</sup>"},
		"12 in 144":    {"12 of 144", "12 out of 144", "12 times in 144", "144分之12"},
		"1 in 4,165":   {"1-in-4,165", "once in 4,165 deals", "one chance in 4165", "4165分之1"},
		"1.5 to 1":     {"1.5-to-1", "1.5 to one"},
		"81.6":         {"81.6 pulls", "81.6抽", "81.6 rolls on average", "**81.6**", "`81.6`", "<b>81.6</b>"},
		"about 81.6":   {"约81.6抽", "81.6左右"},
		"<= 5%":        {"no more than 5%", "not over 5%", "isn't above 5%", "不超过5%", "不高于5%", "5%以下", "5% or less"},
		">= 50":        {"not less than 50", "no fewer than 50 rolls", "50次以上", "不少于50"},
		"< 50":         {"不足50", "不到50次"},
		"about 50":     {"50抽左右", "约50抽左右"},
		"-0.053":       {"–0.053", "－0.053", "minus 0.053", "负0.053", "− 0.053", "– 0.053", "负 0.053"},
		"about -0.45":  {"about – 0.45", "about –0.45", "≈ – 0.45"},
		"< -0.4":       {"< –0.4", "below – 0.4"},
		"-0.5 to -0.4": {"– 0.5 to – 0.4", "between –0.5 and –0.4"},
		"-3/2":         {"− 1 1/2"},
		"45% to 50.5%": {"nearly 50%"},
		"2,598,960":    {"259万8960", "$2{,}598{,}960$"},
		"1 in 650,000": {"65万分之一"},
		"2.6 million":  {"2.6 million hands"},
	} {
		for _, form := range forms {
			assert.Equal(t, passing(plain), passing(form), form)
		}
	}
	assert.Equal(t, passing("12 in 144")+" and "+passing("8.3%"), passing("12 of 144 (8.3%)"))
	assert.Equal(t, passing("1/6")+" and "+passing("16.7%"), passing("1/6 = 16.7%"))
	loss, err := Parse("(5.26%)", style)
	require.NoError(t, err)
	require.Len(t, loss.Rivals, 1)
	assert.Equal(t, passing("-5.26%"), loss.Rivals[0].Figure.Right.String())
	for _, text := range []string{"3 lakh", "2 millon", "5 bp", "3成", "3 or 4", "5 Mio", "1 in 50 or less"} {
		_, err := Parse(text, style)
		assert.Error(t, err, text)
	}
}
