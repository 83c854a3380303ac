package article

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/internal/input"
)

func read(t testing.TB, name, text string) *Article {
	a, err := Read(fstest.MapFS{name: {Data: []byte(text)}}, name, input.DefaultLimits())
	require.NoError(t, err)
	return a
}

// figuresOf gives each figure as "line:text".
func figuresOf(a *Article) (figures []string) {
	for _, figure := range a.Figures() {
		figures = append(figures, fmt.Sprintf("%d:%s", a.Pos(figure).Line, a.At(figure)))
	}
	return figures
}

func cellsIn(a *Article) (rows []string) {
	for _, table := range a.Tables() {
		for _, row := range table.Rows {
			var cells []string
			for _, cell := range row {
				cells = append(cells, a.At(cell))
			}
			rows = append(rows, strings.Join(cells, "|"))
		}
	}
	return rows
}

func TestMarkdown(t *testing.T) {
	a := read(t, "a.md", "---\ntitle: \"Dice\"\nweight: 0.5\n---\n## 2.1 Odds\n\nIt is **4**2.3\\% or\n[1.5 &times; 10<sup>-5</sup>](http://example.com/0.7), `0.3`, 1~2% and 3~4%.[^1]\n\n"+
		"```\n0.25\n```\n\n![0.1](a.png) <!-- 0.2 --> 2*3.5*4\n\n| Hand | Ways |\n|-|-|\n| Quads | `624` |\n\n<table><tr><td>a<td>b\n<tr><td>c<td>0.9</table>\n\n# References\n\n1. Vol 0.5")
	assert.Equal(t, "Dice", a.Title)
	assert.Equal(t, []string{"7:42.3%", "8:1.5 × 10⁻⁵", "8:1~2%", "8:3~4%", "18:624", "21:0.9"}, figuresOf(a))
	assert.Equal(t, []string{"Hand|Ways", "Quads|624", "a|b", "c|0.9"}, cellsIn(a))
}

func TestHTML(t *testing.T) {
	a := read(t, "a.html", `<title>A &amp; B</title><style>p { width: 50% }</style><script>x = "<p>0.1"</script>
<nav>0.2</nav><table><tr><td><div hidden><div>0.3</div>0.4</div>
<p>It is 49.3%<sup><a href="#n">1</a></sup> of
2&nbsp;598&nbsp;960<br>0.5<pre>0.6</pre>
<table><tr><th>a<th colspan=2>b
<tr><td rowspan=2>c<td><p>0.7</p><td><b>8</b>
<tr><td><td>9</table></table>`)
	assert.Equal(t, "A & B", a.Title)
	assert.Equal(t, []string{"3:49.3%", "4:2\u00a0598\u00a0960", "4:0.5", "6:0.7", "6:8", "7:9"}, figuresOf(a))
	assert.Equal(t, []string{"a|b|", "c|0.7|8", "c||9"}, cellsIn(a))
	before, after := a.Sentence(a.Figures()[3])
	assert.Equal(t, "c | {} | 8", before+Gap+after)
}

func TestMarksOfFootnotesJoinNoFigure(t *testing.T) {
	for _, mark := range []string{"[1]", "[^1]", "[^why]", "[2]", "<a href=#n>1</a>", "<a><sup>1</sup></a>", "<sup><a>1</a></sup>", "[1][2]", "<sup>2–4</sup>", "<a href=#n>1, 2</a>", "<sup><a>1</a>, <a>2</a></sup>"} {
		a := read(t, "a.md", "There are 624"+mark+" ways, or 42.26%"+mark+".\n\n[1]: https://example.com\n[^1]: https://example.com\n[^why]: https://example.com")
		assert.Equal(t, []string{"1:624", "1:42.26%"}, figuresOf(a), mark)
		for _, quote := range []string{"There are {} ways", "{} ways", "There are {}", "are {}[1] ways"} {
			span, err := a.Find(quote)
			require.NoError(t, err, mark)
			assert.Equal(t, "624", a.At(span), mark)
		}
	}
}

func TestASuperscriptJoinsNoDigitsBeforeIt(t *testing.T) {
	assert.Equal(t, "10[2.5] or 10⁻⁵\n", read(t, "a.html", "10<sup>2.5</sup> or 10<sup><a>-5</a></sup>").Text)
}

func TestWhatIsHiddenEndsWhereItsElementDoes(t *testing.T) {
	a := read(t, "a.html", `<p hidden>0.1<p>0.2<ul><li style="display: none">0.3<ul><li>0.35</ul><li>0.4</ul><img hidden>0.5
<table><tr hidden><td>0.6<tr><td>a<td>0.7<tr><td>b<td>or <sup>11</sup>&frasl;<sub>36</sub></table>`)
	assert.Equal(t, []string{"1:0.2", "1:0.4", "1:0.5", "2:0.7", "2:11/36"}, figuresOf(a))
	a = read(t, "a.md", "---\n# settings\ntitle: >-\n  Two\n  dice\n---\nPress the <button> for 0.1\n\nIt is ~~0.3~~ 0.2")
	assert.Equal(t, "Two dice", a.Title)
	assert.Equal(t, []string{"9:0.2"}, figuresOf(a))
}

func TestWhatMayBelongToAFigureMakesItsRival(t *testing.T) {
	a := read(t, "a.md", "It is up to 5% now, or draw –35%, or 负35%, or −2.5 or -2.5.")
	var rivals []string
	for _, figure := range a.Figures() {
		rival, _ := a.Rival(figure)
		rivals = append(rivals, a.At(figure)+"|"+a.At(rival))
	}
	assert.Equal(t, []string{"5%|up to 5%", "–35%|35%", "负35%|35%", "−2.5|", "-2.5|"}, rivals)
}

func TestADashAndASpaceAreASignOnlyWhereNothingElseFits(t *testing.T) {
	// Each figure comes with its rival, if it has one.
	for text, want := range map[string]string{
		"The edge is − 0.45 a hand":        "− 0.45",
		"So E = - 0.45 (– 45%)":            "- 0.45; – 45%",
		"It is about − 0.45, or < - 0.4":   "about − 0.45; < - 0.4",
		"It runs from − 0.5 to − 0.4":      "− 0.5 to − 0.4",
		"期望为负 0.053":                       "负 0.053",
		"Pass line − 1.41%":                "1.41% or − 1.41%",
		"A royal flush - 10⁻⁶":             "10⁻⁶",
		"The prize in $ - 0.45":            "0.45",
		"So 1 − 0.47 = 0.53":               "0.53",
		"The answer is - 45% of hands":     "45%",
		"What it is about – 45% of hands":  "45%",
		"A flush — 0.197%, a pair - 42.3%": "0.197%; 42.3%",
		"Up from 12.5 to - 45% of hands":   "12.5; 45%",
		"|a|b|c|\n|-|-|-|\n|x|− 0.45 (0.02)|- 0.45|\n|y|– 45%|— 0.45|\n|z|- 0.3 if so|so - 0.2|": "− 0.45; 0.02; - 0.45; – 45%; — 0.45; 0.3; 0.2",
	} {
		a := read(t, "a.md", text)
		var got []string
		for _, figure := range a.Figures() {
			rival, _ := a.Rival(figure)
			got = append(got, strings.TrimSuffix(a.At(figure)+" or "+a.At(rival), " or "))
		}
		assert.Equal(t, want, strings.Join(got, "; "), text)
	}
	a := read(t, "a.md", "The edge is − 0.45 a hand.")
	for _, quote := range []string{"edge is {} a hand", "edge is − {} a hand", "edge is {}", "{} a hand"} {
		span, err := a.Find(quote)
		require.NoError(t, err)
		assert.Equal(t, "− 0.45", a.At(span), quote)
	}
	assert.Equal(t, []string{"Bet|Edge", "Pass|− 1.41", "Field|− 5.56"}, cellsIn(read(t, "a.txt", "Bet Edge\nPass − 1.41\nField − 5.56")))
}

func TestAQuoteCannotTurnABoundRound(t *testing.T) {
	a := read(t, "a.md", "It is no more than 5% of deals.")
	span, err := a.Find("It is no {} of deals")
	require.NoError(t, err)
	assert.Equal(t, "no more than 5%", a.At(span))
}

// pdfOf sets lines on one page.
func pdfOf(lines ...string) string {
	content := "BT /F1 12 Tf 14 TL 72 720 Td (" + strings.Join(lines, ") Tj T* (") + ") Tj ET"
	pdf, offsets := "%PDF-1.4\n", ""
	for i, object := range []string{
		"<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
		fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(content), content),
	} {
		offsets += fmt.Sprintf("%010d 00000 n \n", len(pdf))
		pdf += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return pdf + fmt.Sprintf("xref\n0 5\n0000000000 65535 f \n%strailer\n<</Size 5/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", offsets, len(pdf))
}

func TestPDF(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("there is no pdftotext")
	}
	a := read(t, "a.pdf", pdfOf("3.2 Results", "The chance of a pair is 42.3% in the ex-", "periment, as this table shows.", "Hand Ways", "Four of a kind 624", "Full house 3,744", "117"))
	assert.Equal(t, []string{"2:42.3%", "5:624", "6:3,744"}, figuresOf(a))
	assert.Equal(t, []string{"Hand|Ways", "Four of a kind|624", "Full house|3,744"}, cellsIn(a))
	_, err := a.Find("{} in the experiment")
	assert.NoError(t, err)

	files := fstest.MapFS{"a.pdf": {Data: []byte("words")}, "b.pdf": {Data: []byte(pdfOf())}}
	_, err = Read(files, "a.pdf", input.DefaultLimits())
	assert.ErrorContains(t, err, "a.pdf: pdftotext cannot read it")
	_, err = Read(files, "b.pdf", input.DefaultLimits())
	assert.ErrorContains(t, err, "OCR")
	t.Setenv("PATH", "")
	_, err = Read(files, "b.pdf", input.DefaultLimits())
	assert.ErrorContains(t, err, "Poppler")
}

const quoted = `A pair, for 5 of us, comes *about* 42.3% of
the time, or 1 in 2.37. It’s −0.25 a bet.

The edge is 1.41%. The edge is 1.36%, or -3 in all.

概率为
３２．２９％，期望约81.6抽。

Mean: many rolls`

func TestAQuoteFindsItsFigure(t *testing.T) {
	a := read(t, "a.md", quoted)
	for quote, want := range map[string]string{
		"comes {} of the time": "1:about 42.3%", "comes **about** <b>{}</b>  of the\ntime": "1:42.3%", "about {}% of": "1:42.3", "{} of the time": "1:about 42.3%",
		"time, or {}.": "2:1 in 2.37", "TIME,or {}": "2:1 in 2.37", "1 in {}": "2:2.37", "It's {} a bet": "2:−0.25", "or {} in all": "4:-3",
		"[pair](a.html), for {} of us": "1:5", "概率为{},期望": "7:３２．２９％", "期望{}抽": "7:约81.6",
	} {
		span, err := a.Find(quote)
		if assert.NoError(t, err, quote) {
			assert.Equal(t, want, fmt.Sprintf("%d:%s", a.Pos(span).Line, a.At(span)), quote)
		}
	}
	for quote, want := range map[string]string{
		"The edge is {}": "more than once, as on lines 4 and 4", "goes {} of the time": "are not in a.md", "or {} of us": "are not in", "about 4{} of": "are not in",
		"Mean: {} rolls": `a.md:9, but "many"`, "a pair": "must have {} once", "{} and {}": "must have {} once", "**{}**": "needs some of the words",
	} {
		_, err := a.Find(quote)
		assert.ErrorContains(t, err, want, quote)
	}
}

func TestEachFigureGetsAQuoteThatFindsIt(t *testing.T) {
	a := read(t, "a.md", quoted+"\n\n- 0.5\n- 0.5\n- 0.25 {} but 0.5")
	require.Len(t, a.Figures(), 12)
	for _, figure := range a.Figures() {
		found, err := a.Find(a.Quote(figure))
		assert.NoError(t, err, a.At(figure))
		assert.Equal(t, figure, found)
	}
}

func TestWordsCoverWholeFigures(t *testing.T) {
	a := read(t, "a.md", quoted)
	for text, want := range map[string]int{"42.3%": 1, "The edge is {}": 2, "edge is 1.41%. The edge is 1.36%": 2, "2.37": 0, "41%": 0, "1.4": 0, "-0.25": 1} {
		assert.Len(t, a.Covered(text), want, text)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(quoted)
	f.Add("<table><tr><td rowspan=9>1.5<td colspan=3><sup>2<tr></sup>a 0.5<table><td>3%</table>\n\n|a|b|\n|-|-|\n|<td>|0.5 <sup>|\n")
	f.Add("a b\nc 1\nd 2\n\f3\n```\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.md", "a.html", "a.txt"} {
			a, err := Read(fstest.MapFS{name: {Data: []byte(text)}}, name, input.DefaultLimits())
			if err != nil {
				continue
			}
			end := 0
			for _, figure := range a.Figures() {
				require.GreaterOrEqual(t, figure.Start, end)
				end = figure.End
				a.Sentence(figure)
				a.Quote(figure)
			}
		}
	})
}
