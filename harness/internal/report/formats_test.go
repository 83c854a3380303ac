package report_test

import (
	"encoding/xml"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	goldhtml "github.com/yuin/goldmark/v2/renderer/html"

	"github.com/bothways-go/bothways/harness/internal/report"
	"github.com/bothways-go/bothways/harness/internal/report/document"
	"github.com/bothways-go/bothways/harness/internal/report/junit"
	"github.com/bothways-go/bothways/harness/internal/report/markdown"
	"github.com/bothways-go/bothways/harness/internal/report/page"
	"github.com/bothways-go/bothways/internal/words"
)

var tagPattern = regexp.MustCompile(`</?[a-zA-Z!]\w*`)

// rendered gives Markdown as GitHub's dialect reads it, with any HTML in it let through.
func rendered(t *testing.T, text string) string {
	var out strings.Builder
	root := parser.New(parser.WithExtensions(extension.NewGFMParser())).Parse([]byte(text))
	require.NoError(t, goldhtml.New(goldhtml.WithExtensions(extension.NewGFMHTMLRenderer()), goldhtml.WithUnsafe()).Render(&out, []byte(text), root))
	return out.String()
}

func TestAwkwardTextAddsNoElement(t *testing.T) {
	plain := awkward(t, "plain").document(t)
	formats := map[string]func(document.Report) string{
		"html":     func(r document.Report) string { return written(t, page.Write, r) },
		"junit":    func(r document.Report) string { return written(t, junit.Write, r) },
		"markdown": func(r document.Report) string { return rendered(t, written(t, markdown.Write, r)) },
	}
	for _, text := range []string{markup, markup + controls, "# a #", "`x", `x\`, "1. x", "--- x", "a@example.invalid", "{{.Title}} %s", "&#27; <!--"} {
		r := awkward(t, text).document(t)
		for name, format := range formats {
			got := format(r)
			assertNoControls(t, got)
			assert.Equal(t, tagPattern.FindAllString(format(plain), -1), tagPattern.FindAllString(got, -1), "%s with %q", name, text)
			if !strings.Contains(text, controls) {
				visible := strings.ReplaceAll(html.UnescapeString(got), "\u2060", "")
				assert.GreaterOrEqual(t, strings.Count(visible, words.Printable(text)), 3, "%s keeps %q", name, text)
			}
		}
	}
}

func assertWellFormed(t *testing.T, text string) {
	t.Helper()
	for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
		if _, err := decoder.Token(); err != nil {
			assert.Equal(t, io.EOF, err)
			return
		}
	}
}

func TestXMLHoldsOnlyWhatXMLAllows(t *testing.T) {
	r := awkward(t, markup+controls).document(t)
	assertWellFormed(t, written(t, junit.Write, r))
	assertWellFormed(t, r.Sections[0].Figures[0].Panels[0].SVG())
}

func TestMarkdownNotifiesNobody(t *testing.T) {
	text := written(t, markdown.Write, document.Report{Title: "@someone #12 :tada: x_y"})
	assert.NotRegexp(t, `@s|#1|:t`, text)
	assert.Contains(t, text, "x_y")
}

const everyVerdict = `
problem: cards
params: {hand: 5}
claims:
  - {id: right, ask: 1/4, printed: 0.25}
  - {id: miss, ask: 1/4, printed: 0.27}
  - {id: known, ask: 1/4, printed: 0.9, expect: wrong}
  - {id: surprise, ask: 1/4, printed: 0.25, expect: wrong}
  - {id: open, ask: P(largest > 1), printed: 0.48, trials: unknown, expect: undecided}`

func TestJUnitFailsWhereTheExitStatusDoes(t *testing.T) {
	var parsed struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Skipped  int `xml:"skipped,attr"`
		Cases    []struct {
			Name    string `xml:"name,attr"`
			Line    int    `xml:"line,attr"`
			Failure string `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	require.NoError(t, xml.Unmarshal([]byte(written(t, junit.Write, auditText(t, everyVerdict).document(t))), &parsed))
	assert.Equal(t, []int{5, 2, 1}, []int{parsed.Tests, parsed.Failures, parsed.Skipped})
	for i, c := range parsed.Cases {
		assert.Equal(t, 5+i, c.Line)
		assert.Equal(t, c.Name == "miss" || c.Name == "surprise", strings.Contains(c.Failure, "reproduce: bothways check"), c.Name)
	}
}

func TestAReportExplainsTheWordsThatItUses(t *testing.T) {
	r := auditText(t, everyVerdict).document(t)
	assert.Equal(t, "Of 5 claims checked, 2 hold, 2 do not hold and 1 is undecided. 1 verdict is not as expected.", r.Summary)
	var explained []string
	for _, term := range r.Terms {
		explained = append(explained, term.Word)
	}
	assert.Equal(t, []string{"correct", "wrong", "undecided", "evidence", "last digit only", "known erratum", "ask", "bounds"}, explained)
	assert.True(t, slices.ContainsFunc(r.Sections[0].Entries[4].Facts, func(f document.Fact) bool {
		return f.Label == "where" && strings.HasPrefix(f.Text.String(), "largest: ")
	}))
}

func TestTheFirstWrongDigitIsMarked(t *testing.T) {
	for _, c := range []struct{ ask, marked string }{
		{"0.0251", "0.02[7]9"}, {"2598960", "2,59[3],960"}, {"1/115", "1 in 11[1]"}, {"1/211", "1 in [1]11"}, {"1/21", "2[3].0 : 1"},
		{"0.0624", "6,2[9] %"}, {"0.58", "０．５[１]"}, {"1.54e-6", "1.[6]4×10^−6"}, {"-0.25", "0.[2]5"}, {"10430", "$[4]170"},
		{"1/3", "2/7"}, {"1/3", "> 0.5"}, {"0.2868", "0.286"},
	} {
		printed := strings.NewReplacer("[", "", "]", "").Replace(c.marked)
		a := auditText(t, "problem: cards\nparams: {hand: 1}\nclaims: [{ask: "+quoted(c.ask)+", printed: "+quoted(printed)+"}]")
		figure := a.document(t).Sections[0].Entries[0].Figure
		assert.Equal(t, c.marked, strings.ReplaceAll(figure.Before+"["+figure.Digit+"]"+figure.After, "[]", ""))
	}
}

func TestACheckCallsNothingAgreedThatWasNotCompared(t *testing.T) {
	r := report.Check{Answers: check(t, "impartial", "{heaps: [3, 4]}", "P(winner == 1)", "nim_sum", "1 + 1")}.Document(t.Context(), report.Builder{Options: options()})
	assert.Equal(t, "Of 3 asks put to both methods, 1 is unconfirmed and 2 agree.", r.Summary)
	assert.Empty(t, r.Sections[0].Figures)
}

func TestALongTableLosesNoRow(t *testing.T) {
	r := longTable(t, 200).document(t)
	text := written(t, page.Write, r)
	assert.Equal(t, 200, strings.Count(text, `<th scope="row">`))
	assert.Equal(t, 200, strings.Count(text, `<article`))
	assert.Equal(t, 201, strings.Count(rendered(t, written(t, markdown.Write, r)), "<tr>"))
}
