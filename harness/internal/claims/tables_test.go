package claims

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/solvers/catalog"
)

// loadWith reads c.yaml beside other files, given as names and texts in turn.
func loadWith(yaml string, others ...string) (*File, error) {
	files := fstest.MapFS{"c.yaml": {Data: []byte(yaml)}}
	for i := 0; i < len(others); i += 2 {
		files[others[i]] = &fstest.MapFile{Data: []byte(others[i+1])}
	}
	return (&Loader{Problems: catalog.All(), Files: files, Limits: input.DefaultLimits()}).Load("c.yaml")
}

func described(file *File) (lines []string) {
	for _, c := range file.Claims {
		lines = append(lines, fmt.Sprintf("%s %v %v = %s at %v", c.ID, c.Game.Assignments(), c.Ask, c.Printed.Text, c.PrintedPos))
	}
	return lines
}

func TestAGridReadsAlikeHoweverSaved(t *testing.T) {
	book := excelize.NewFile()
	for cell, row := range map[string][]string{"A1": {"", "1", "2"}, "A2": {"5", "34.1", "-"}, "A3": {"7", "", "8.8"}} {
		require.NoError(t, book.SetSheetRow("Sheet1", cell, &row))
	}
	saved, err := book.WriteToBuffer()
	require.NoError(t, err)
	for name, text := range map[string]string{
		"g.csv":  "cards,1,2,Total\n5,34.1,,34.1\n7,–,8.8,8.8\nTotal,1,2,3\n",
		"g.tsv":  "\tk = 1\tk = 2\n5 cards\t34.1\n7张\tn/a\t8.8\n",
		"g.md":   "| | **1** | 2 |\n| 5 | `34.1` | |\n| 7 | | *8.8* |\n\nSome words.",
		"g.html": "<table><tr><td><th>1<th>2\n<tr><th>5<td>34.1<td>\n<tr><th>7<td><td><b>8.8</b></table>",
		"g.xlsx": saved.String(),
	} {
		file, err := loadWith(header+"- {id: a, ask: P(largest >= k), rows: "+name+", grid: {down: hand, across: k}}", name, text)
		require.NoError(t, err, name)
		assert.Equal(t, []string{
			"a/hand=5,k=1 [hand=5] P(largest >= 1) = 34.1 at " + name + ":2", "a/hand=7,k=2 [hand=7] P(largest >= 2) = 8.8 at " + name + ":3",
		}, described(file))
	}
}

func TestAGapInAGridsHeaderIsRefused(t *testing.T) {
	for head, want := range map[string]string{"cards,,2": `g.csv:1: the header has no value for "k"`, "cards,1,": "g.csv:2: the row has 3 cells"} {
		_, err := loadWith(header+"- {ask: P(largest >= k), rows: g.csv, grid: {down: hand, across: k}}", "g.csv", head+"\n5,34.1,4.2\n7,45.0,8.8")
		assert.ErrorContains(t, err, want)
	}
}

func TestTooManyRowsAreRefused(t *testing.T) {
	_, err := load(tableClaim, "n,printed\n"+strings.Repeat("1,1\n", 200_001))
	assert.ErrorContains(t, err, "past the limit of 200,000 rows")
}

const post = `Of 2,598,960 hands, 49.3% have a pair.

| Hand | Ways | Odds |
|---|---|---|
| Quads | **624** | 4,165 |
| Trips | 58,656 | 44.3 |
| Pair | 1,221,792 | 2.1 |
| Total | 1,281,072 | 2.0 |

| Hand | Ways |
|---|---|
| 13 | 99 |
`

func TestATableInTheArticle(t *testing.T) {
	file, err := loadWith("article: p.md\nignore: ['Of {} hands', 0.7]\n"+header+`- id: w
  rows: p.md
  columns: {Hand: id, Ways: printed, Odds: note}
  ask: {Quads: '624', Pair: ignore}
- {id: n, table: 2, columns: {Ways: printed}, ask: E(largest)}`, "p.md", post)
	assert.EqualError(t, err, "c.yaml:6: the key ask is missing or empty in 1 claim, still to do: w/Trips")
	assert.Equal(t, []string{"w/Quads [hand=5] 624 = 624 at p.md:5", "n/1 [Hand=13] E(largest) = 99 at p.md:12"}, described(file))
	assert.Equal(t, []string{"Odds: 4,165", "Hand=13"}, []string{file.Claims[0].Note, file.Claims[1].Row.Values})
	assert.Equal(t, []string{`c.yaml:2: "0.7" is to be ignored, but fits no figure in p.md`, `p.md:8: the row "Total" sums up the others, and is not judged`}, file.Notices)
	unclaimed, ignored := file.Unclaimed(nil)
	assert.Len(t, unclaimed, 9)
	assert.Len(t, ignored, 2)
}

func TestRefusalsAboutArticlesAndTables(t *testing.T) {
	for claim, want := range map[string]string{
		"{ask: '1', rows: p.md, columns: {Ways: printed}}":                                 "the tables 1 and 2 of p.md all fit",
		"{ask: '1', table: 3}":                                                             `p.md has 2 tables, and none is "3"`,
		"{ask: '1', table: 2, columns: {Wyas: printed}}":                                   `p.md:10 has no column "Wyas"; did you mean "Ways"?`,
		"{ask: '1', table: 2, columns: {Ways: printed, Hand: printed}}":                    `the column "printed" is given twice`,
		"{ask: {Quad: '1'}, table: 1, columns: {Ways: printed, Hand: id, Odds: ignore}}":   `an ask for the row "Quad"`,
		"{ask: '1', table: 1, columns: {Ways: printed, Odds: ignore}}":                     "p.md:5: hand must be a whole number",
		"{ask: '1', table: 1, grid: {down: hand}}":                                         "the key across is missing",
		"{ask: '1', printed: 1, columns: {a: b}}":                                          "the key rows is missing",
		"{ask: '1', rows: [{printed: 1}], grid: {down: a, across: b}}":                     "grid is for a table in a file",
		"{ask: '1', quote: 'hands, {} have', printed: 49.30%}":                             `printed is "49.30%", but p.md:1 has "49.3%"`,
		"{ask: '1', quote: 'a pair is {}'}":                                                "c.yaml:5: the words",
		"{quote: 'hands, {} have'}":                                                        "still to do: 1",
		"{ask: P(largest > n), rows: [{n: 1},\n {n: 2}]}":                                  `(and the same in 1 more row)`,
		"{ask: P(largest > n), table: 1, columns: {Odds: n, Ways: printed, Hand: trials}}": "the likely cause is that this row is a total",
	} {
		_, err := loadWith("article: p.md\n"+header+"- "+claim, "p.md", post)
		assert.ErrorContains(t, err, want, claim)
	}
	_, err := loadWith(header + "- {ask: '1', quote: 'a {}'}")
	assert.ErrorContains(t, err, "the key article is missing")
	file, err := loadWith("article: gone.md\n" + header + "- {ask: '1', quote: 'a {}'}")
	assert.Len(t, input.Split(err), 1)
	assert.Empty(t, file.Claims)
	_, err = loadWith("article: p.md\n"+header+"- {ask: '1', quote: 'Of {} hands', printed: 2598960}", "p.md", post)
	assert.NoError(t, err, "printed may spell the figure otherwise")
}

func TestATotalIsLeftOutOnlyIfItCannotBeAClaim(t *testing.T) {
	for table, want := range map[string]int{
		"n,printed\n1,0.5\n2,0.5\nTotal,1\n": 2, "name,n,printed\na,1,0.5\nSum,,1\n": 1, "id,n,printed\na,1,0.5\ntotal,2,1\n": 2,
		"id,n,printed,ask\na,1,0.5,\ntotal,,1,P(largest > 0)\n": 2,
	} {
		lines, err := load(tableClaim, table)
		require.NoError(t, err, table)
		assert.Len(t, lines, want, table)
	}
}

func TestARowMayNameItsSecondFormulation(t *testing.T) {
	const model = "def start(p):\n    return 0\ndef step(p, s):\n    return done() if s else 1\n"
	file, err := loadWith(`problem: a.star
claims:
- {ask: E(steps), rows: [{against: b.star, printed: 1}]}
- {ask: E(steps) + against, rows: [{against: 2, printed: 1}]}
- {ask: E(steps), rows: [{play: bold, printed: 1}]}`, "a.star", model, "b.star", model+"# again\n")
	assert.ErrorContains(t, err, "c.yaml:5: a.star: play is for a model with decisions")
	require.Len(t, file.Claims, 2)
	assert.Equal(t, "b.star", file.Claims[0].Against.Problem.Name)
	assert.Nil(t, file.Claims[1].Against, "a name in the ask stays one")
}
