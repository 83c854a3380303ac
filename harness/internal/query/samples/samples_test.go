package samples

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/querytest"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/outcome"
	"github.com/bothways-go/bothways/solvers"
	"github.com/bothways-go/bothways/solvers/cards"
)

func open(t testing.TB, hand int, source io.Reader) (*File, error) {
	params, err := solvers.ParseParams(fmt.Sprint("hand: ", hand))
	require.NoError(t, err)
	game, err := query.Open(cards.Problem(), params)
	require.NoError(t, err)
	return Open("s.csv", source, game, input.DefaultLimits(), func(string) {})
}

func counts(t testing.TB, text string) (map[outcome.Key]uint64, error) {
	f, err := open(t, 5, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	tally, err := f.count(context.Background())
	return tally.Counts, err
}

var spellings = []string{
	"largest,tally\n1,1500\n2,3\n",
	"Largest , TALLY\n2,1\n1,\"1,500\"\n2,2\n3,0\n",
	"Deals;\r\n\r\nlargest;tally\r\n1,0;1.500\r\n2,0;3\r\n",
	"tally largest\n1.5e3 1.000\n   3 ２\n",
	",largest,tally,remark\n0,1,1500,a\n1,2,3,\n",
}

func TestSpellingsCountAlike(t *testing.T) {
	for _, text := range spellings {
		got, err := counts(t, text)
		require.NoError(t, err, text)
		assert.Equal(t, map[outcome.Key]uint64{outcome.Of(1): 1500, outcome.Of(2): 3}, got, text)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"largest\n":                         "s.csv:1: the table has no trials",
		"largest,tally\n1,0\n":              "the table has no trials",
		"largest\n1\n1.5\n":                 `s.csv:3: largest must be a whole number of at most 18 digits, but is "1.5"`,
		"largest,tally\n1\n":                "s.csv:2: tally is empty",
		"largest,tally\n1,-2\n":             "s.csv:2: tally must be at least 0",
		"largest,tally\n1,9e17\n2,9e17\n":   "s.csv:3: the table is past its fixed limits",
		"largest;tally\n1;2.000\n":          "could be 2 or 2000",
		"largest,LARGEST\n1,1\n":            "given twice",
		"largest,count\n1,5\n":              "call it tally",
		"tally\n5\n":                        "no column names a measure",
		"biggest\n5\n":                      "no header that names a measure (largest, ",
		"largest,\"count(\"\"Z\"\")\"\n1,1": `no kind "Z"`,
	} {
		_, err := counts(t, text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestANearMissIsIgnoredWithItsCorrection(t *testing.T) {
	var notices []string
	_, err := Open("s.csv", strings.NewReader("largest,taly\n1,5\n"), querytest.Open(t, "cards", "{hand: 5}"), input.DefaultLimits(), func(text string) { notices = append(notices, text) })
	require.NoError(t, err)
	assert.Equal(t, []string{`s.csv:1: the column "taly" is not a measure, and is ignored; did you mean "tally"?`}, notices)
}

func TestACapHidesNoImpossibleValue(t *testing.T) {
	f, err := open(t, 26, strings.NewReader("sets(1),sets(2)\n12,8\n12,99\n"))
	require.NoError(t, err)
	questions, err := f.game.Questions([]string{"P(sets(1) >= 12 and sets(2) >= 3)"}, nil, input.DefaultLimits())
	require.NoError(t, err)
	options := query.DefaultOptions()
	options.Counts = f
	answers, err := query.Run(t.Context(), questions, options)
	require.NoError(t, err)
	require.True(t, answers[0].Pairings[0].Request.Layout[1].Capped)
	assert.Contains(t, fmt.Sprint(answers[0].Objections), "sets(2) == 99 is impossible")
}

// endless gives rows without end, and notes the live heap at each of so many bytes.
type endless struct {
	given int
	heaps []uint64
}

func (e *endless) Read(buffer []byte) (int, error) {
	const rows, stretch = "1\n2\n", 400_000
	n := copy(buffer, strings.Repeat(rows, min(len(buffer), 4000)/len(rows)))
	e.given += n
	if e.given/stretch > len(e.heaps) {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		e.heaps = append(e.heaps, stats.HeapAlloc)
		if len(e.heaps) == 3 {
			return n, io.EOF
		}
	}
	return n, nil
}

func TestMemoryDoesNotGrowWithRows(t *testing.T) {
	rows := new(endless)
	f, err := open(t, 5, io.MultiReader(strings.NewReader("largest\n"), rows))
	require.NoError(t, err)
	tally, err := f.count(t.Context())
	require.NoError(t, err)
	assert.EqualValues(t, rows.given/2, tally.Trials)
	assert.Less(t, rows.heaps[2], rows.heaps[0]+100_000)
}

func FuzzSamples(f *testing.F) {
	for _, text := range spellings {
		f.Add(text)
	}
	f.Add("largest\tsets(2)\tcount(\"A\")\n1\t0\t\"1\n\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		got, err := counts(t, text)
		if err != nil {
			require.True(t, strings.HasPrefix(err.Error(), "s.csv"), "the error names no place: %v", err)
			return
		}
		require.NotEmpty(t, got, "no trials, and no error")
		again, err := counts(t, "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"))
		if utf8.ValidString(text) && !strings.ContainsAny(text, "\r\ufeff") {
			require.NoError(t, err)
			require.Equal(t, got, again)
		}
	})
}
