package samples

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

const clean = `goos: linux
goarch: amd64
pkg: example.com/a
cpu: Some CPU @ 2GHz
BenchmarkSort/n=8-4   	    1000	      1200 ns/op	  10.50 MB/s	       0 B/op
BenchmarkZero-4       	    1000	         0 ns/op
PASS
ok  	example.com/a	1.0s
`

func parse(t *testing.T, text string) *File {
	t.Helper()
	file, err := Parse("f.txt", []byte(text))
	require.NoError(t, err)
	return file
}

func TestParse(t *testing.T) {
	file := parse(t, clean)
	assert.Equal(t, []ID{{"example.com/a", "Sort/n=8-4"}, {"example.com/a", "Zero-4"}}, file.IDs())
	assert.Equal(t, []Machine{{"Some CPU @ 2GHz", "linux", "amd64"}}, file.Machines)
	assert.Equal(t, []Value{{"B/s", 10.5e6}, {"B/op", 0}}, file.Results[0].Values[1:])
	assert.Equal(t, []Value{{Seconds, 0}}, file.Results[1].Values, "a zero is in the same unit as any other time")
	_, amounts := file.Series()
	_, written := parse(t, string(file.Bytes())).Series()
	assert.Equal(t, amounts, written)
}

// asJSON cuts the output into pieces as test2json does, with another package's between them.
func asJSON(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	for piece := range strings.SplitAfterSeq(text, "\t") {
		_ = encoder.Encode(event{"output", "example.com/a", piece})
		_ = encoder.Encode(event{"output", "example.com/b", "chatter"})
	}
	return out.String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, err := unicode.UTF16(order, mark).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		require.NoError(t, err)
		return text
	}
	want := parse(t, clean)
	wantKeys, wantAmounts := want.Series()
	for name, text := range map[string]string{
		"PowerShell":       utf16(unicode.LittleEndian, unicode.UseBOM),
		"big-endian":       utf16(unicode.BigEndian, unicode.UseBOM),
		"bytes in a log":   "\xff\x00\n" + clean,
		"recovered panic":  strings.ReplaceAll(clean, "\t    1000", "\tpanic: recovered\ngoroutine 7 [running]:\n    1000"),
		"panic at the end": "step: 1\npanic: early\n" + strings.ReplaceAll(clean, "PASS", "panic: recovered\nPASS"),
		"a logged load":    "cpu: busy\n" + strings.ReplaceAll(clean, "BenchmarkZero", "cpu: 12%\ncpu: idle\nBenchmarkZero"),
		"only an ok line":  strings.ReplaceAll(clean, "pkg: example.com/a\n", ""),
		"JSON in a log":    strings.ReplaceAll("\n"+asJSON(clean), "\n{", "\n[12:00:01] {"),
		"UTF-8 mark":       "\ufeff" + clean,
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"spaces for tabs":  strings.ReplaceAll(clean, "\t", " "),
		"indented":         "    " + strings.ReplaceAll(clean, "\n", " \n    "),
		"CI log":           strings.ReplaceAll("\n"+clean, "\n", "\n2026-01-02T03:04:05.1234567Z "),
		"colours":          strings.ReplaceAll(clean, "BenchmarkZero-4", "\x1b[32mBenchmarkZero-4\x1b[0m"),
		"JSON":             asJSON(clean),
		"verbose":          strings.ReplaceAll(clean, "BenchmarkZero", "BenchmarkZero\n    a_test.go:3: hello\nBenchmarkZero"),
		"log in a result":  strings.ReplaceAll(clean, "\t    1000", "\t2026/01/02 03:04:05 started\nlevel: info\n    1000"),
		"log without \\n":  strings.ReplaceAll(clean, "\t    1000", "\tport 80    1000"),
		"log before names": strings.ReplaceAll(clean, "BenchmarkZero", "....BenchmarkZero"),
		"sentences":        "Benchmarking now\nBenchmark results:\nBenchmarkZero: 3 ready\nBenchmarkZero is next\nUnit tests passed\n" + clean,
		"comment":          "# BenchmarkOld-4 \t 1\t 5 ns/op\n" + clean,
		"long log line":    strings.Repeat("x", 100_000) + "\n" + clean,
	} {
		t.Run(name, func(t *testing.T) {
			file := parse(t, text)
			keys, amounts := file.Series()
			assert.Equal(t, wantKeys, keys)
			assert.Equal(t, wantAmounts, amounts)
			assert.Equal(t, want.Machines, file.Machines)
		})
	}
}

func TestRefusals(t *testing.T) {
	for text, cause := range map[string]string{
		"--- FAIL: BenchmarkA":                             "the run failed",
		"BenchmarkA-4 \t--- FAIL: BenchmarkA-4":            "the run failed",
		"BenchmarkA-4 \tpanic: boom":                       "the run failed",
		"panic: boom":                                      "the run failed",
		"FAIL\texample.com/b [build failed]":               "the run failed",
		"BenchmarkA \tpanic: boom\n" + clean:               "the run failed",
		"BenchmarkA/fe80:: \t":                             "cut short",
		"*** Test killed with quit: ran too long (11m0s).": "the run failed",
		"signal: killed":                                   "the run failed",
		`{"Action":"fail","Package":"b"}`:                  "the run failed",
		`{"Action":"output","Outp`:                         "go test -json",
		"BenchmarkA-4 \t":                                  "cut short",
		"BenchmarkA-4 100 12":                              "cut short",
		"BenchmarkA 100 fast ns/op":                        "damaged",
		"BenchmarkA many 12 ns/op\nBenchmarkB 1 1 ns/op":   "damaged",
		"BenchmarkA \tlog\nBenchmarkB \tlog\n 1\t 1 ns/op": "cut short",
		"BenchmarkA 100 12,5 ns/op":                        "malformed",
		"BenchmarkA 100 12 ns/op 3":                        "missing units",
		"BenchmarkA 100 NaN ns/op":                         "cannot be NaN",
		"BenchmarkA 100 -1 ns/op":                          "cannot be -",
		"BenchmarkA 0 1 ns/op":                             "0 iterations",
		"BenchmarkA 1 1 ns/op 2 ns/op":                     "twice",
		"    1000\t 12 ns/op":                              "no benchmark's name",
		"Unit hits better=hihger":                          `did you mean "higher"`,
	} {
		_, err := Parse("f.txt", []byte(clean+text+"\n"))
		assert.ErrorContains(t, err, "f.txt:9: ", text)
		assert.ErrorContains(t, err, cause, text)
	}
}

func TestNoResultIsDroppedWithoutAWord(t *testing.T) {
	file := parse(t, "BenchmarkIP/fe80:: \t 10\t 5 ns/op\nBenchmarkIP/:: \tlog\n 10\t 5 ns/op\nBenchmarkIP/a: 10 5 hits\nBenchmarklower 10 5 ns/op\n"+
		"BenchmarkIP/b: 100 iterations\nPASS\nbest was BenchmarkIP 10 5 ns/op\n")
	assert.Equal(t, []ID{{"", "IP/fe80::"}, {"", "IP/::"}, {"", "IP/a:"}, {"", "lower"}}, file.IDs())
	require.Len(t, file.Notes, 1)
	assert.Contains(t, file.Notes[0], "f.txt:8 is left out")
}

func TestPackagesStayApartBehindAnyPrefix(t *testing.T) {
	text := clean + strings.ReplaceAll(clean, "example.com/a", "example.com/b")
	want := parse(t, text)
	for _, prefix := range []string{
		"16:12:%02d  ", "[16:12:%02d] ", "[2024-03-01T16:12:%02d.123Z] ", "bench (1.26)\tRun\t2024-03-01T16:12:%02d.1234567Z ",
		"2024-03-01T16:12:%02d.5+01:00 stdout F ", "#12 %d.25 ", "[%5d.1s] ", "bench-1  | %.0s", "[stdout] %.0s", "%d: ", "%6d\t",
		"Mar  1 16:12:%02d host go[77]: ", "Fri, 01 Mar 2024 16:12:%02d GMT ", "2024-03-01T16:12:%02d.1Z 01O ", "out:%.0s",
	} {
		for _, separator := range []string{"\t", " "} {
			var log strings.Builder
			for i, line := range strings.Split(strings.ReplaceAll(text, "\t", separator), "\n") {
				if fixed, constant := strings.CutSuffix(prefix, "%.0s"); constant {
					log.WriteString(fixed + line + "\n")
				} else {
					log.WriteString(fmt.Sprintf(prefix, i) + line + "\n")
				}
			}
			file := parse(t, log.String())
			assert.Equal(t, want.IDs(), file.IDs(), prefix)
			assert.Equal(t, want.Machines, file.Machines, prefix)
		}
	}
}

func TestSeparate(t *testing.T) {
	results := func(n, time int) string { return strings.Repeat(fmt.Sprintf("BenchmarkA-4 1 %d ns/op\n", time), n) }
	sets := "set: small\n" + results(5, 100) + "set: large\n" + results(5, 110)
	labelled := ""
	for i := range 6 {
		labelled += fmt.Sprintf("seed: %d\n", i) + results(1, 100+i)
	}
	for name, c := range map[string]struct{ before, after, want string }{
		"a key":                   {"commit: a\n" + sets, "commit: b\n" + sets, "[{ A/set=small-4} { A/set=large-4}]"},
		"a value on one side":     {"set: small\n" + results(5, 100), sets, "[{ A/set=small-4} { A/set=large-4}]"},
		"a label":                 {labelled, labelled, "[{ A-4}]"},
		"mixed jobs":              {"", strings.Repeat("go-1 | PASS\ngo-1 | "+results(1, 100)+"go-2 | "+results(1, 100), 3), "[{ A/job=go-1-4} { A/job=go-2-4}]"},
		"numbered jobs":           {"", "bench (1.21)\tPASS\nbench (1.22)\tPASS\n" + strings.Repeat("bench (1.21)\t"+results(1, 100)+"bench (1.22)\t"+results(1, 100), 3), "[{ A/job=bench (1.21)-4} { A/job=bench (1.22)-4}]"},
		"ok lines":                {"", results(3, 1) + "PASS\nok  \tp\t1s\n" + results(3, 9) + "ok  \tq\t(cached)\n", "[{p A-4} {q A-4}]"},
		"noise":                   {"", results(2, 100) + results(3, 300) + results(4, 100) + results(1, 300), "[{ A-4}]"},
		"twins":                   {"", results(5, 100) + results(5, 900), "lines 5 and 6"},
		"triplets":                {"", results(4, 100) + results(4, 900) + results(4, 110), "two levels"},
		"twins in a loop":         {"", strings.Repeat(results(1, 100)+results(1, 900), 5), "two levels"},
		"values that don't match": {"set: a\n" + results(2, 1) + "set: b\n" + results(5, 9), "set: c\n" + results(5, 1), "no value of that key in common"},
	} {
		_, after, err := Separate(parse(t, cmp.Or(c.before, c.after)), parse(t, c.after))
		if err != nil {
			assert.ErrorContains(t, err, c.want, name)
		} else {
			assert.Equal(t, c.want, fmt.Sprint(after.IDs()), name)
		}
	}
}

func TestOtherEncodingsAreNamed(t *testing.T) {
	_, err := ParseResults("f.txt", []byte("g\x00o\x00o\x00s\x00"))
	assert.ErrorContains(t, err, "UTF-16 without a byte-order mark")
}

func TestUndefinedCustomMetricIsLeftOutWithANote(t *testing.T) {
	file := parse(t, "BenchmarkA 1 5 ns/op NaN hit-rate\n")
	assert.Len(t, file.Results[0].Values, 1)
	assert.Equal(t, []string{"In f.txt, A reports NaN hit-rate, which is left out."}, file.Notes)
}

func TestDirections(t *testing.T) {
	units := parse(t, "Unit hits/op better=higher\nUnit ns/frame better=higher\n").Units
	for unit, want := range map[string]Direction{
		"sec/op": Lower, "allocs/op": Lower, "sec/trial": Lower, "p99-sec": Lower, "compares/op": Lower, "B/key": Lower,
		"B/s": Higher, "rows/sec": Higher, "hits/op": Higher, "sec/frame": Higher,
		"hit-rate": Unknown, "items": Unknown,
	} {
		assert.Equal(t, want, units.Better(unit), unit)
	}
	_, err := units.Join(parse(t, "Unit hits/op better=lower\n").Units)
	assert.ErrorContains(t, err, `"hits/op" has better=higher`)
}
