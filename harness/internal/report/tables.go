package report

import (
	"slices"
	"strconv"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/harness/internal/report/document"
	"github.com/bothways-go/bothways/internal/words"
)

// mostRows keeps a huge distribution from flooding a report.
const mostRows = 200

func distributionTable(a *query.Answer) document.Table {
	table := document.Table{Title: "Distribution of " + a.Title(), Header: []string{"value"}, HasBars: true}
	solved := a.Pairings[0].Solution != nil
	if solved {
		table.Header = append(table.Header, "exact")
	}
	if a.Simulated != nil {
		table.Header = append(table.Header, countedLabel(a), "bounds")
	}
	height := func(row query.Row) float64 {
		if !solved {
			row.Exact = row.Share
		}
		_, high := row.Exact.Floats()
		return high
	}
	tallest := 0.0
	for _, row := range a.Rows {
		tallest = max(tallest, height(row))
	}
	for _, row := range a.Rows[:min(len(a.Rows), mostRows)] {
		texts := []string{row.Label}
		if solved {
			texts = append(texts, valueText(ask.NumberValue(row.Exact), 8))
		}
		if a.Simulated != nil {
			texts = append(texts, valueText(ask.NumberValue(row.Share), 5), boundsText(ask.NumberValue(row.Bounds)))
		}
		table.Rows = append(table.Rows, document.Row{Cells: texts, Bar: height(row) / tallest})
	}
	if rest := len(a.Rows) - mostRows; rest > 0 {
		table.Note = "and " + words.Count(rest, "more row") + "; --json has them all"
	}
	return table
}

func overviewTable(table query.Table) document.Table {
	written := document.Table{Title: table.Title, Note: table.Note, Header: slices.Clone(table.Columns)}
	if table.Ranked {
		written.Header = slices.Insert(written.Header, 0, "rank")
	}
	for column := range written.Header {
		if column != len(written.Header)-len(table.Columns) {
			written.FlushRight = append(written.FlushRight, column)
		}
	}
	for _, line := range table.Lines {
		cells := []string{line.Label}
		if table.Ranked {
			cells = []string{strconv.Itoa(line.Rank), line.Label}
		}
		for _, a := range line.Cells {
			cells = append(cells, cellText(a, table.Decimals))
		}
		written.Rows = append(written.Rows, document.Row{Cells: cells, IsSummary: line.Summary})
	}
	return written
}

// cellText gives a number to the given places, or fewer if it is enclosed too widely for them.
func cellText(a *query.Answer, decimals int) string {
	if a.Exact == nil {
		return "-"
	}
	if n := a.Exact.Number; a.Exact.Kind == ask.NumberKind && n.IsBounded() {
		if text := n.Low.FloatString(decimals); n.IsPoint() || text == n.High.FloatString(decimals) {
			return text
		}
	}
	return valueText(*a.Exact, estimateDigits)
}

type tableJSON struct {
	Title string    `json:"title"`
	Note  string    `json:"note,omitempty"`
	Rows  []rowJSON `json:"rows"`
}

type rowJSON struct {
	Rank    int        `json:"rank,omitempty"`
	Label   string     `json:"label"`
	Summary bool       `json:"summary,omitempty"`
	Cells   []cellJSON `json:"cells"`
}

// A cellJSON has no fraction, which can run to thousands of digits. Its ask gives that.
type cellJSON struct {
	Column string     `json:"column"`
	Ask    string     `json:"ask"`
	Value  *valueJSON `json:"value"`
	Low    *valueJSON `json:"low,omitempty"`
	High   *valueJSON `json:"high,omitempty"`
}

func tablesOf(tables []query.Table) (written []tableJSON) {
	for _, table := range tables {
		entry := tableJSON{Title: table.Title, Note: table.Note}
		for _, line := range table.Lines {
			row := rowJSON{Rank: line.Rank, Label: line.Label, Summary: line.Summary}
			for i, a := range line.Cells {
				c := cellJSON{Column: table.Columns[i+1], Ask: a.Title()}
				if a.Exact != nil {
					exact := exactOf(*a.Exact)
					c.Value, c.Low, c.High = &exact.Value, exact.Low, exact.High
				}
				row.Cells = append(row.Cells, c)
			}
			entry.Rows = append(entry.Rows, row)
		}
		written = append(written, entry)
	}
	return written
}
