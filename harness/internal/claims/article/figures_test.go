package article

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var corpus = flag.String("corpus", "", "a `directory` of articles, with each figure between ⟦ and ⟧, to measure the finder on")

var unmarked = strings.NewReplacer("⟦", "", "⟧", "")

// labelled returns a text as it reads without its marks, and the spans between them.
func labelled(t testing.TB, name, marked string) (a *Article, labels []Span) {
	a, at := read(t, name, unmarked.Replace(marked)), 0
	for i, part := range strings.FieldsFunc(" "+read(t, name, marked).Text, func(r rune) bool { return r == '⟦' || r == '⟧' }) {
		at += len(part)
		if i%2 == 1 {
			labels = append(labels, Span{at - len(part) - 1, at - 1})
		}
	}
	return a, labels
}

func TestFiguresAreToldFromOtherNumbers(t *testing.T) {
	for _, marked := range []string{
		"Posted on 3 March 2024 at 10:30, or 2024-03-03, or 3/3/24, and revised in 2025 (Jan. 5, 2025).",
		"See Section 3.2, Fig. 4, pp. 112–118, Table 12 and [14, 15] (Smith, 1998), version 1.2.3, or https://example.com/0.5.",
		"The figure ⟦49.3%⟧ is ⟦1 in 2.03⟧, ⟦one in 1,828⟧, ⟦12 of 144⟧, ⟦1.5-to-1⟧, ⟦649,739 : 1⟧ or ⟦1255/2048⟧.",
		"It is ⟦about 0.47⟧, ⟦just over 50%⟧, ⟦< 0.001⟧, ⟦0.52 ± 0.01⟧, ⟦42–43%⟧, ⟦-$0.80⟧, ⟦4.5 trillion⟧ or ⟦one in a million⟧.",
		"That is ⟦1.54e-6⟧, ⟦1.54 × 10−5⟧ or ⟦1.54·10⁻⁶⟧; also ⟦\\frac{1}{6}⟧, ⟦2 598 960⟧ and ⟦.995⟧.",
		"Deal 5 cards from a 52-card deck of 52 cards to 4 players, roll 2d6 for the 3rd time, and keep the 3's or 8-8-8.",
		"There are ⟦4⟧ ways, and it takes ⟦13⟧ rolls, or ⟦7⟧ on average; C(52, 5) = ⟦2,598,960⟧.",
		"So 13 × 48 = ⟦624⟧, (5/6)^4 = ⟦0.482⟧ and 1 - 0.482 = ⟦0.518⟧.",
		"It is ⟦no more than 5%⟧, ⟦isn't below 7%⟧, up to ⟦5%⟧ or ⟦40% or more⟧, and he loses ⟦–0.053⟧ or ⟦minus 0.053⟧.",
		"That is ⟦1 in 10⁶⟧ or ⟦1 in 10^6⟧ but not 1/2¹⁰, in ⟦54 912⟧ ways or ⟦2{,}598{,}960⟧; it was ~~45%~~ ⟦40%⟧.",
		"In this case ⟦0.25⟧, as a rule ⟦2.45⟧, but see Case 2.1 and step 12.",
		"They add up to ⟦49.29%⟧, as shown above ⟦16.7%⟧ or more precisely a sixth, which ⟦never drops under 10%⟧ and does ⟦not exceed 20%⟧.",
		"It is one minus ⟦25/36⟧, a false negative ⟦2.8%⟧, plus or minus ⟦0.5%⟧; elevens (yo)–⟦5.6%⟧. It rises from ⟦16.7%⟧ to ⟦30.6%⟧ on a 7 ⟦100%⟧ of the time.",
		"这套策略⟦超过50%⟧，正负⟦0.5%⟧，⟦不可能超过2%⟧，有⟦5.7%⟧四星以上的概率。",
		"Flush - ⟦0.197%⟧ - ⟦5,108⟧ ways",
		"概率⟦不超过5%⟧，⟦不足5%⟧，⟦5%以上⟧，期望⟦负0.053⟧，平均⟦50抽左右⟧，共⟦259万8960⟧种，即⟦65万分之一⟧。",
		"2024年3月3日，第12页，见图3和表2。一副牌54张，概率为⟦32.29%⟧，期望⟦约81.6⟧抽，共⟦624⟧种，即⟦百分之5⟧或⟦4165分之1⟧，⟦260万⟧。",
	} {
		a, labels := labelled(t, "a.txt", marked)
		var want, got []string
		for _, label := range labels {
			want = append(want, a.At(label))
		}
		for _, figure := range a.Figures() {
			got = append(got, a.At(figure))
		}
		assert.Equal(t, want, got, marked)
	}
}

// BenchmarkCorpus reports how many of the labelled figures are found, and how many false ones.
func BenchmarkCorpus(b *testing.B) {
	if *corpus == "" {
		b.Skip("there is no -corpus")
	}
	paths, err := filepath.Glob(filepath.Join(*corpus, "*"))
	require.NoError(b, err)
	counts := map[string]float64{"labelled": 0, "found": 0, "false": 0}
	for _, path := range paths {
		marked, err := os.ReadFile(path)
		require.NoError(b, err)
		a, labels := labelled(b, filepath.Base(path), string(marked))
		figures, misses := a.Figures(), []string{}
		for _, label := range labels {
			counts["labelled"]++
			if slices.ContainsFunc(figures, label.Overlaps) {
				counts["found"]++
			} else {
				misses = append(misses, "missed "+a.At(label))
			}
		}
		for _, figure := range figures {
			if !slices.ContainsFunc(labels, figure.Overlaps) {
				counts["false"]++
				misses = append(misses, "false "+a.At(figure))
			}
		}
		b.Log(path, strings.Join(misses, "; "))
	}
	for unit, count := range counts {
		b.ReportMetric(count, unit)
	}
}
