package report

import (
	"io"

	"github.com/bothways-go/bothways/bench/internal/samples"
	"github.com/bothways-go/bothways/bench/internal/verdict"
	"github.com/bothways-go/bothways/internal/jsonout"
	"github.com/bothways-go/bothways/internal/lists"
)

const jsonFormat = 1

type comparisonJSON struct {
	Format      int       `json:"format"`
	Old         string    `json:"old"`
	New         string    `json:"new"`
	CPU         string    `json:"cpu,omitempty"`
	Alpha       float64   `json:"alpha"`
	Threshold   float64   `json:"threshold"`
	Regressions int       `json:"regressions"`
	Comparisons []rowJSON `json:"comparisons"`
	Added       []idJSON  `json:"added"`
	Removed     []idJSON  `json:"removed"`
	Notes       []string  `json:"notes"`
	Files       []string  `json:"files,omitempty"`
}

type idJSON struct {
	Package string `json:"package"`
	Name    string `json:"name"`
}

type rowJSON struct {
	idJSON
	Unit    string          `json:"unit"`
	Better  string          `json:"better"`
	Old     *summaryJSON    `json:"old"`
	New     *summaryJSON    `json:"new"`
	Change  *float64        `json:"change"`
	P       float64         `json:"p"`
	Verdict verdict.Verdict `json:"verdict"`
	Paired  *pairedJSON     `json:"paired,omitempty"`
	Blame   *blameJSON      `json:"blame,omitempty"`
}

type blameJSON struct {
	Cause         verdict.Cause  `json:"cause"`
	Commits       []culpritJSON  `json:"commits"`
	OnlyBenchmark bool           `json:"only_benchmark_changed"`
	Functions     []functionJSON `json:"functions"`
}

type culpritJSON struct {
	Commit  string   `json:"commit,omitempty"`
	Subject string   `json:"subject"`
	Change  *float64 `json:"change"`
}

type functionJSON struct {
	Name  string  `json:"name"`
	File  string  `json:"file"`
	Line  int     `json:"line"`
	Share float64 `json:"share"`
}

type summaryJSON struct {
	Samples int      `json:"samples"`
	Median  float64  `json:"median"`
	Low     *float64 `json:"low"`
	High    *float64 `json:"high"`
}

type pairedJSON struct {
	Low     *float64 `json:"low"`
	High    *float64 `json:"high"`
	Visible *float64 `json:"smallest_visible"`
}

// JSON writes a comparison as one object.
func JSON(out io.Writer, r *verdict.Report) error {
	id := func(id samples.ID) idJSON { return idJSON(id) }
	side := func(s verdict.Summary) *summaryJSON {
		if s.N == 0 {
			return nil
		}
		return &summaryJSON{s.N, s.Median, finite(s.Low), finite(s.High)}
	}
	return jsonout.Write(out, comparisonJSON{
		Format: jsonFormat, Old: r.Old, New: r.New, CPU: r.Machine, Alpha: r.Alpha, Threshold: r.Threshold,
		Regressions: len(r.With(verdict.Regression)), Files: r.Saved,
		Added: lists.Map(r.Added, id), Removed: lists.Map(r.Removed, id), Notes: append([]string{}, r.Notes...),
		Comparisons: lists.Map(r.Rows, func(row verdict.Row) rowJSON {
			entry := rowJSON{id(row.ID), row.Unit, row.Better.String(), side(row.Old), side(row.New), finite(row.Change), row.P, row.Verdict, nil, nil}
			if row.Paired != nil {
				entry.Paired = &pairedJSON{finite(row.Paired.Low), finite(row.Paired.High), finite(row.Paired.Visible)}
			}
			if b := blameFor(r, row.Key); b != nil {
				commits := lists.Map(b.Commits, func(c verdict.Culprit) culpritJSON { return culpritJSON{c.Hash, c.Subject, finite(c.Change)} })
				entry.Blame = &blameJSON{b.Cause, commits, b.OnlyBenchmark, lists.Map(b.Functions, func(f verdict.Function) functionJSON { return functionJSON(f) })}
			}
			return entry
		}),
	})
}

type historyJSON struct {
	Format   int           `json:"format"`
	File     string        `json:"file"`
	Versions []versionJSON `json:"versions"`
	Trends   []trendJSON   `json:"trends"`
	Notes    []string      `json:"notes"`
}

type versionJSON struct {
	Commit  string `json:"commit,omitempty"`
	Date    string `json:"date,omitempty"`
	Subject string `json:"subject"`
	Machine string `json:"cpu"`
}

type trendJSON struct {
	idJSON
	Unit      string        `json:"unit"`
	Better    string        `json:"better"`
	Stretches [][]pointJSON `json:"stretches"`
}

type pointJSON struct {
	Version int     `json:"version"`
	Median  float64 `json:"median"`
}

// HistoryJSON writes a history as one object.
func HistoryJSON(out io.Writer, h *History) error {
	stretch := func(points []Point) []pointJSON {
		return lists.Map(points, func(p Point) pointJSON { return pointJSON(p) })
	}
	return jsonout.Write(out, historyJSON{
		Format: jsonFormat, File: h.File, Notes: append([]string{}, h.Notes...),
		Versions: lists.Map(h.Versions, func(v Version) versionJSON { return versionJSON(v) }),
		Trends: lists.Map(h.Trends, func(t Trend) trendJSON {
			return trendJSON{idJSON(t.ID), t.Unit, t.Better.String(), lists.Map(t.Stretches, stretch)}
		}),
	})
}
