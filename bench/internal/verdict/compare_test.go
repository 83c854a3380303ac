package verdict

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/bench/internal/samples"
)

// runs gives n results that rise from a value by steps of a thousandth of it.
func runs(name string, n int, value float64, unit string) (text string) {
	for i := range n {
		text += fmt.Sprintf("Benchmark%s 1 %g %s\n", name, value*(1+float64(i)/1000), unit)
	}
	return text
}

func compare(t *testing.T, before, after string, rules Rules, anyMachine bool) (*Report, error) {
	t.Helper()
	a, err := samples.Parse("old.txt", []byte(before))
	require.NoError(t, err)
	b, err := samples.Parse("new.txt", []byte(after))
	require.NoError(t, err)
	return Compare(a, b, rules, anyMachine)
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		header, unit  string
		before, after float64
		want          Verdict
	}{
		{"", "ns/op", 100, 110, Regression},
		{"", "ns/op", 100, 104, Same},
		{"", "ns/op", 100, 105, Same},
		{"", "ns/op", 100, 90, Improvement},
		{"", "MB/s", 100, 90, Regression},
		{"", "MB/s", 100, 110, Improvement},
		{"", "allocs/op", 0, 1, Regression},
		{"", "allocs/op", 1, 0, Improvement},
		{"", "allocs/op", 0, 0, Same},
		{"", "ns/trial", 0, 3, Regression},
		{"", "score", 100, 50, Changed},
		{"Unit score better=higher\n", "score", 100, 50, Regression},
		{"Unit score better=higher\n", "score", -100, -50, Improvement},
		{"Unit score better=lower\n", "score", 100, 50, Improvement},
	} {
		report, err := compare(t, runs("A", 6, c.before, c.unit), c.header+runs("A", 6, c.after, c.unit), DefaultRules(), false)
		require.NoError(t, err)
		assert.Equal(t, c.want, report.Rows[0].Verdict, "%+v", c)
	}
}

func TestALargeChangeThatIsNotSignificantPasses(t *testing.T) {
	report, err := compare(t, runs("A", 6, 100, "ns/op")+runs("A", 4, 300, "ns/op"), runs("A", 4, 90, "ns/op")+runs("A", 6, 290, "ns/op"), DefaultRules(), false)
	require.NoError(t, err)
	assert.Greater(t, report.Rows[0].Change, 1.0)
	assert.Equal(t, Same, report.Rows[0].Verdict)
}

func TestManyComparisonsShareAlpha(t *testing.T) {
	random, rules := rand.New(rand.NewPCG(1, 2)), Rules{Alpha: 0.05}
	noise := func() string {
		var text strings.Builder
		for i := range 20 * 8 {
			fmt.Fprintf(&text, "BenchmarkN%d 1 %d ns/op\n", i%20, 100+random.IntN(100))
		}
		return text.String()
	}
	alarms := 0
	for range 100 {
		report, err := compare(t, noise(), noise(), rules, false)
		require.NoError(t, err)
		alarms += min(1, len(report.With(Regression)))
	}
	assert.LessOrEqual(t, alarms, 10, "without a correction, about 60")
}

func TestTooFewSamples(t *testing.T) {
	_, err := compare(t, runs("A", 3, 1, "ns/op"), runs("A", 3, 9, "ns/op"), DefaultRules(), false)
	assert.ErrorContains(t, err, "5 samples in each are needed")
	_, err = compare(t, runs("A", 1, 1, "ns/op"), runs("A", 1, 1, "ns/op"), DefaultRules(), false)
	assert.ErrorContains(t, err, "too few samples")

	three := runs("A", 5, 1, "ns/op") + runs("B", 5, 1, "ns/op") + runs("C", 5, 1, "ns/op")
	_, err = compare(t, three, three, DefaultRules(), false)
	assert.ErrorContains(t, err, "-count=6")

	steady := runs("B", 5, 0, "B/op") + runs("C", 5, 0, "B/op")
	report, err := compare(t, runs("A", 5, 1, "ns/op")+steady, runs("A", 5, 2, "ns/op")+steady, DefaultRules(), false)
	require.NoError(t, err, "values that never vary take no share of alpha")
	assert.InDelta(t, 1.0/252, report.Rows[0].P, 1e-12)
}

func TestExactUnitsNeedOneSample(t *testing.T) {
	const header = "Unit text-bytes assume=exact\n"
	report, err := compare(t, header+runs("A", 1, 100, "text-bytes"), runs("A", 1, 120, "text-bytes"), DefaultRules(), false)
	require.NoError(t, err)
	assert.Equal(t, Regression, report.Rows[0].Verdict)
	_, err = compare(t, header+runs("A", 2, 100, "text-bytes"), runs("A", 2, 120, "text-bytes"), DefaultRules(), false)
	assert.ErrorContains(t, err, "too few samples", "a unit that varies is not exact")
}

func TestMachines(t *testing.T) {
	before, after := "cpu: One\n"+runs("A-8", 6, 1, "ns/op"), "cpu: Two\n"+runs("A-4", 6, 2, "ns/op")
	_, err := compare(t, before, after, DefaultRules(), false)
	assert.ErrorContains(t, err, "old.txt has results from One, and new.txt from Two; --allow-different-cpu")
	_, err = compare(t, before+after, before, DefaultRules(), false)
	assert.ErrorContains(t, err, "the CPUs differ")

	report, err := compare(t, before, after, DefaultRules(), true)
	require.NoError(t, err)
	assert.Equal(t, Regression, report.Rows[0].Verdict)
	assert.Contains(t, report.Notes[0], "The CPUs differ")

	_, err = compare(t, runs("A/n-10", 6, 1, "ns/op"), runs("A/n-20", 6, 2, "ns/op"), DefaultRules(), true)
	assert.ErrorContains(t, err, "may be sizes")
	_, err = compare(t, runs("A/n-10-8", 6, 1, "ns/op"), runs("A/n-10-4", 6, 2, "ns/op"), DefaultRules(), true)
	assert.NoError(t, err)
}

func TestMatching(t *testing.T) {
	a, b := runs("A", 6, 1, "ns/op"), runs("B", 6, 1, "ns/op")
	report, err := compare(t, "pkg: p\n"+a+b+"pkg: q\n"+a, "pkg: q\n"+a+b+runs("A", 6, 1, "B/op"), DefaultRules(), false)
	require.NoError(t, err)
	assert.Len(t, report.Rows, 1)
	assert.Equal(t, []samples.ID{{Package: "q", Name: "B"}}, report.Added)
	assert.Equal(t, []samples.ID{{Package: "p", Name: "A"}, {Package: "p", Name: "B"}}, report.Removed)
	assert.Contains(t, report.Notes, "Where only new.txt reports B/op, it is not compared.")

	report, err = compare(t, "pkg: p\n"+a, a, DefaultRules(), false)
	require.NoError(t, err, "a file cut down to its results still matches")
	assert.Empty(t, report.Added)

	_, err = compare(t, "pkg: p\n"+a+b+"pkg: q\n"+a, a+a+b, DefaultRules(), false)
	assert.ErrorContains(t, err, `new.txt does not name the package of "A"`)

	_, err = compare(t, a, b, DefaultRules(), false)
	assert.ErrorContains(t, err, "no benchmark in common")
}

func TestALogThatLooksCutOffGetsANote(t *testing.T) {
	const header, end = "goos: linux\npkg: p\ncpu: Z80\n", "PASS\nok  \tp\t1.0s\n"
	a, b := runs("A", 6, 1, "ns/op"), runs("B", 6, 1, "ns/op")
	notes := func(before, after string) string {
		report, _ := compare(t, before, after, DefaultRules(), false)
		require.NotNil(t, report)
		return strings.Join(report.Notes, "\n")
	}
	whole := header + a + b + end
	assert.Equal(t, "new.txt looks cut off: its last run of go test has no closing PASS or ok line, so the 1 benchmark listed as removed may just not have run.", notes(whole, header+a))
	assert.Regexp(t, "^old.txt looks cut off.* listed as added", notes(header+a, whole))
	assert.Contains(t, notes(whole, header+a+end+"goos: linux\npkg: q\n"), "cut off", "before a package's first result")

	saved, err := samples.Parse("new.txt", []byte(header+a+end))
	require.NoError(t, err)
	for why, after := range map[string]string{
		"the run ended": header + a + end, "bare results": a, "no header of go test": "pkg: p\n" + a,
		"nothing is missing": header + a + b, "the gate saved it": string(saved.Bytes()),
	} {
		assert.NotContains(t, notes(whole, after), "cut off", why)
	}
}

func TestALogIsRefusedAsCutOffOnlyWhereNoFilterExplainsIt(t *testing.T) {
	const header, end = "goos: linux\npkg: p\ncpu: Z80\n", "PASS\nok  \tp\t1.0s\n"
	a, b := runs("A", 6, 1, "ns/op"), runs("B", 6, 1, "ns/op")
	whole := header + a + b + end
	for why, c := range map[string]struct{ before, after, refused string }{
		"the new log stops short":     {whole, header + a + end + header, "new.txt"},
		"the new log may be filtered": {whole, header + a, ""},
		"its earlier run has an end":  {header + a + end + header, whole, "old.txt"},
		"both may be filtered":        {header + a + b, header + a, ""},
		"a filtered baseline":         {header + a, whole, ""},
		"the last benchmark is there": {whole, header + b + end + header, ""},
		"a benchmark was removed":     {whole, header + a + end, ""},
	} {
		_, err := compare(t, c.before, c.after, DefaultRules(), false)
		if c.refused == "" {
			assert.NoError(t, err, why)
		} else {
			assert.ErrorContains(t, err, c.refused+" is cut off", why)
		}
	}
}

func TestAccept(t *testing.T) {
	rules := DefaultRules()
	rules.Accept = []*regexp.Regexp{regexp.MustCompile("^BenchmarkA$"), regexp.MustCompile("Typo")}
	report, err := compare(t, runs("A-8", 6, 1, "ns/op")+runs("AB-8", 6, 1, "ns/op"), runs("A-8", 6, 2, "ns/op")+runs("AB-8", 6, 2, "ns/op"), rules, false)
	require.NoError(t, err)
	assert.Equal(t, []Verdict{Accepted, Regression}, []Verdict{report.Rows[0].Verdict, report.Rows[1].Verdict})
	assert.Contains(t, report.Notes, "--accept Typo matches no benchmark that was compared.")
}

func TestParseThreshold(t *testing.T) {
	for text, want := range map[string]float64{"5%": 0.05, "5": 0.05, "0.5 %": 0.005, "0": 0, "200%": 2} {
		got, err := ParseThreshold(text)
		require.NoError(t, err)
		assert.Less(t, math.Abs(got-want), 1e-15, text)
	}
	for _, text := range []string{"0.05", "-1%", "NaN", "Inf", "", "five"} {
		_, err := ParseThreshold(text)
		assert.Error(t, err, text)
	}
}
