package input

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func parse(text string) (Value, error) { return Parse("f.yaml", []byte(text), DefaultLimits()) }

func TestEveryWayOfSavingReadsAlike(t *testing.T) {
	const clean = "a: 0.50\nb: [x, 牌]\n"
	wide, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for _, text := range []string{
		clean, wide, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		"---\n" + clean + "---\n", "```yaml\n" + clean + "```\n", "a:\u00a00.50\nb:\n\u00a0-\u00a0x\n - 牌", "a: ' 0.50 '\n<<: {b: [x, 牌], a: 7}",
	} {
		value, err := parse(text)
		require.NoError(t, err, "%q", text)
		assert.Equal(t, "{a: 0.50, b: [x, 牌]}", value.String(), "%q", text)
	}
}

func TestRefusals(t *testing.T) {
	bomb := "a: &a [1,1,1,1,1,1,1,1,1,1]\n"
	for name := 'b'; name < 'k'; name++ {
		bomb += string(name) + ": &" + string(name) + " [" + strings.Repeat("*"+string(name-1)+",", 10) + "]\n"
	}
	limits := DefaultLimits()
	limits.List, limits.FileSize = 1000, 5000
	for text, want := range map[string]string{
		"a: 1\na: 2":                            `f.yaml:2: the key "a" is given twice`,
		"a: 1\n---\nb: 2":                       "f.yaml:2: a second document",
		"a: 1\nb: caf\xe9":                      "f.yaml:2: the text is in a legacy encoding",
		"a: [1":                                 "not valid YAML",
		"a:\n\t- 1":                             "not tabs",
		"a: {land:24}":                          "put a space after the colon",
		"printed: [0,51, 0,47]":                 "f.yaml:1: YAML cuts these numbers at their commas; write printed: ['0,51', '0,47']",
		"- {printed: [1,326, 52]}":              "['1,326', '52']",
		"a: !x 1":                               "as a tag",
		"[1]: 2":                                "a key must be a name",
		bomb:                                    "--max-list",
		"&a [*a]":                               "--max-depth",
		"[" + strings.Repeat("1,", 1001) + "]":  "--max-list",
		strings.Repeat("- ", 200):               "--max-depth",
		strings.Repeat("# a long file\n", 1000): "--max-file-size",
	} {
		_, err := ParseFile(fstest.MapFS{"f.yaml": {Data: []byte(text)}}, "f.yaml", limits)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestValuesThatTripYAMLAreShownQuoted(t *testing.T) {
	value, err := parse(`title: Odds: a study
claims:
  - printed: 20.0 : 1   # as in the paper
  - Printed: >= 50%
  - printed: >5
  - {n: 1, printed: 1,234, note: it's fine}
  - {ask: P(a, given=b), printed: > 3}
  - ask: [P(a)] + [1]
`)
	var got []string
	for _, part := range Split(err) {
		place, _, _ := strings.Cut(part.Error(), " ")
		_, advice, _ := strings.Cut(part.Error(), "write ")
		got = append(got, place+advice)
	}
	assert.Equal(t, []string{
		"f.yaml:1:title: 'Odds: a study'", "f.yaml:3:printed: '20.0 : 1'", "f.yaml:4:Printed: '>= 50%'", "f.yaml:5:printed: '>5'",
		"f.yaml:6:printed: '1,234'", "f.yaml:7:ask: 'P(a, given=b)'", "f.yaml:7:printed: '> 3'", "f.yaml:8:ask: '[P(a)] + [1]'",
	}, got)
	assert.Equal(t, "20.0 : 1", value.Fields[1].Value.Items[0].Fields[0].Value.Text)
}

func TestSoundYAMLIsNotTakenForTripping(t *testing.T) {
	for _, text := range []string{
		"note: >-\n  printed: >= 50%\n  {ask: a, b}\nask: P(a, given=b)", "note: 'one: two\n  three'", "printed: [1,\n2]", "printed: '>5' # a: b",
		"a: &x 1\nprinted: *x", "- {printed: [1, 2], n: 3}\n- {printed: 1,n: 2}", "printed: 1,234", "source: https://example.com/a?b=c#d",
		"- {ask: E(x), params: {a: 1}, printed: '1,5'}", "note: \"a # b: c\"", "rows: [{printed: 1}, {printed: 2}]", "- {printed: 1, \"n\": 2}",
		"- {printed: 1,\n   n: 2}", "- {ask: a, printed: 1,}", "printed: [0,1,2]", "printed: [[3,5], [4,2]]", "printed: [0,1,2,0, 1,2,3,4]", `- {printed: 1, "<b>\"": 2}`,
	} {
		_, err := parse(text)
		assert.NoError(t, err, text)
	}
}

func TestValidYAMLIsReadAsItIs(t *testing.T) {
	for text, want := range map[string]string{
		`title: "Dice: puzzle #3"`:                       "Dice: puzzle #3",
		`title: 'about 5% off, see #2' # a: b`:           "about 5% off, see #2",
		"%YAML 1.2\n---\ntitle: a":                       "a",
		"# c\n%YAML 1.2 # d\n%OWN x\n---\ntitle: a\n...": "a",
		`{"title":"\ud83c\uDFB2 \/ \\ud83c\\udfb2"}`:     `🎲 / \ud83c\udfb2`,
		`title: '\ud83c\udfb2 \/'`:                       `\ud83c\udfb2 \/`,
		"{\n\t\"title\": \"a\u2028b\u0085c\u007fd\"\n}":  "a\u2028b\u0085c\u007fd",
		"{title: why? or why not ?, n: 1}":               "why? or why not ?",
		"n: &默认.1 a\ntitle: *默认.1":                       "a",
		"title: 2*3.5 & R&D. *é":                         "2*3.5 & R&D. *é",
		"title: \"a:\u00a0b\"":                           "a:\u00a0b",
		"title: \"a\n  printed: >= 5\n```b\"":            "a printed: >= 5 ```b",
		"id: |\n  note: a: b\ntitle: c":                  "c",
		`{title: "{note: a, b}", id: }`:                  "{note: a, b}",
		`title: "printed: [0,51, 0,47]"`:                 "printed: [0,51, 0,47]",
		"n:\n-\t1\n\t\n\t# c\ntitle: a":                  "a",
		"title: !!str &x 'a: b #c'":                      "a: b #c",
	} {
		value, err := parse(text)
		require.NoError(t, err, text)
		title, _ := Map{Fields: value.Fields}.Get("title")
		assert.Equal(t, want, title.Text, text)
	}
	value, err := parse("title: \"Dice: puzzle #3\"\nprinted: >= 5")
	assert.Len(t, Split(err), 1, "only the line that is at fault")
	assert.Equal(t, "Dice: puzzle #3", value.Fields[0].Value.Text)
}

func TestAReaderCollectsEveryError(t *testing.T) {
	value, err := parse("Hand Size: 1e3\ndecks: 1.5\nｆａｉｒ: YES\nrule: lnog\nsuits: 0\njokres: 2\n")
	require.NoError(t, err)
	fields, err := value.AsMap("params")
	require.NoError(t, err)
	r := fields.Read("parameter", "hand_size", "decks", "fair", "rule", "suits", "jokers")
	assert.EqualValues(t, 1000, r.Int("hand_size", 0, 0, 1e6))
	assert.True(t, r.Bool("fair", false))
	r.Int("decks", 1, 1, 9)
	r.Choice("rule", 0, "short", "long")
	r.Int("suits", 4, 1, 9)
	assert.EqualError(t, r.Err(), `f.yaml:6: unknown parameter "jokres"; did you mean "jokers"?
f.yaml:2: decks must be a whole number, but is "1.5"
f.yaml:4: rule cannot be "lnog"; did you mean "long"?
f.yaml:5: suits must be at least 1, but is 0`)
}

func TestAssignmentsReplaceAndRemoveKeys(t *testing.T) {
	base, err := ParseAssignments([]string{"a=1", "b=[2, 3]", "c=4"}, DefaultLimits())
	require.NoError(t, err)
	over, err := ParseAssignments([]string{"A=5", "c="}, DefaultLimits())
	require.NoError(t, err)
	assert.Equal(t, "{b: [2, 3], A: 5}", Value{Kind: Mapping, Fields: base.With(over).Fields}.String())
	for assignment, want := range map[string]string{"a": "write key=value", "B=1": "given twice", "a=[": "not valid YAML"} {
		_, err := ParseAssignments([]string{"b=0", assignment}, DefaultLimits())
		assert.ErrorContains(t, err, want)
	}
}

func TestParseNumber(t *testing.T) {
	for text, want := range map[string]string{"010": "10", "1_000": "1000", "1,000": "1000", "-.5": "-1/2", "2.5e-1": "1/4"} {
		x, ok := ParseNumber(text)
		require.True(t, ok, text)
		assert.Equal(t, want, x.RatString())
	}
	for _, text := range []string{"", ".", "0x10", "1,5", "1e999999999", "1/2", "inf"} {
		_, ok := ParseNumber(text)
		assert.False(t, ok, text)
	}
}

func TestAWholeNumberThatIsNone(t *testing.T) {
	for text, want := range map[string]string{"[1]": "is a list", "": "is empty", "e5": "must be a whole", "-": "must be a whole", "1e999": "400 digits"} {
		value, err := parse("n: " + strings.Replace(text, "-", "'-'", 1))
		require.NoError(t, err)
		_, err = value.Fields[0].Value.AsInt("n", 0, 9)
		assert.ErrorContains(t, err, want)
		assert.Equal(t, text == "1e999", strings.Contains(err.Error(), "limit"), err)
	}
}

func TestLocateKeepsAPlaceThatIsKnown(t *testing.T) {
	err := Pos{"a", 1}.Locate(errors.Join(errors.New("x"), Pos{"b", 2}.Errorf("y"), errors.New("x")))
	assert.EqualError(t, err, "a:1: x\nb:2: y")
}

func TestBeside(t *testing.T) {
	assert.Equal(t, "a/rows/t.csv", Beside("a/c.yaml", `rows\t.csv`))
	assert.Equal(t, "../t.csv", Beside("c.yaml", "../t.csv"))
}

func TestAQuoteThatYAMLTripsOnIsShownInQuotes(t *testing.T) {
	for _, line := range []string{"- quote: {} of the time", "- quote: the odds: {} against", "- {quote: it comes {} of, ask: 1/6}"} {
		_, err := ParseFile(fstest.MapFS{"c.yaml": {Data: []byte("claims:\n" + line)}}, "c.yaml", DefaultLimits())
		assert.ErrorContains(t, err, "c.yaml:2: YAML misreads this value without quotes; write quote: '", line)
	}
}
