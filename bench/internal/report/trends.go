package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/bench/internal/runner"
	"github.com/bothways-go/bothways/bench/internal/samples"
	"github.com/bothways-go/bothways/internal/terminal"
	"github.com/bothways-go/bothways/internal/words"
)

// recent is how many versions the terminal has room for.
const recent = 20

func trendGroups(h *History) []group[Trend] {
	return grouped(h.Trends, func(trend Trend) samples.Key { return trend.Key })
}

// Trends writes a history for a terminal.
func Trends(t terminal.Writer, h *History) {
	title, first := h.File+": "+words.Count(len(h.Versions), "version"), max(0, len(h.Versions)-recent)
	if first > 0 {
		title += fmt.Sprintf(", of which the last %d are drawn", recent)
	}
	t.Paragraph(terminal.Bold, "", title)
	for i, version := range h.Versions[first:] {
		if i == 0 || version.Machine != h.Versions[first+i-1].Machine {
			t.Blank()
			t.Paragraph(terminal.Plain, "cpu: ", version.Machine)
		}
		t.Paragraph(terminal.Faint, fmt.Sprintf("  %-7s  %-10s  ", runner.ShortHash(version.Commit), version.Date), version.Subject)
	}
	pkg, broken := "", false
	for _, g := range trendGroups(h) {
		t.Blank()
		if g.pkg != pkg {
			pkg = g.pkg
			t.Paragraph(terminal.Bold, "pkg: ", pkg)
		}
		rows := [][]terminal.Cell{terminal.Cells(terminal.Bold, g.unit, "trend", "latest", "change", "since")}
		for _, trend := range g.items {
			line := sparkline(trend, first)
			broken = broken || strings.Contains(line, "|")
			rows = append(rows, terminal.Cells(terminal.Plain, append([]string{trend.Name, line}, latest(h, trend)...)...))
		}
		t.Table(slices.Values(rows), 2, 3)
	}
	if broken || h.Notes != nil {
		t.Blank()
	}
	if broken {
		t.Paragraph(terminal.Plain, "note  ", "A | marks another CPU or a gap. Nothing is compared across it.")
	}
	for _, note := range h.Notes {
		t.Paragraph(terminal.Plain, "note  ", note)
	}
}

// latest gives a trend's last value, its change, and the commit that the change is counted from.
func latest(h *History, trend Trend) []string {
	last, ratio, hasChange := trend.Latest()
	switch value := amount(last.Median, trend.Unit); {
	case last.Version < len(h.Versions)-1:
		return []string{value, "removed", ""}
	case !hasChange:
		return []string{value, "", ""}
	default:
		start := trend.Stretches[len(trend.Stretches)-1][0]
		return []string{value, change(ratio), runner.ShortHash(h.Versions[start.Version].Commit)}
	}
}

// sparkline draws the points from a version on, each stretch to a scale of its own.
func sparkline(trend Trend, first int) string {
	bars := []rune("▁▂▃▄▅▆▇█")
	var pieces []string
	for _, stretch := range trend.Stretches {
		low, high := span(stretch)
		piece := ""
		for _, point := range stretch {
			if point.Version >= first {
				piece += string(bars[int(math.Round(height(point.Median, low, high)*float64(len(bars)-1)))])
			}
		}
		if piece != "" {
			pieces = append(pieces, piece)
		}
	}
	return strings.Join(pieces, "|")
}

// span is the range to draw some points in: at least a fifth of their size, so that
// a drift of one percent does not look like a cliff.
func span(points []Point) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, point := range points {
		low, high = min(low, point.Median), max(high, point.Median)
	}
	margin := max(0, math.Abs(low/2+high/2)/10-(high/2-low/2))
	return low - margin, high + margin
}

// height places a value in a span, from 0 to 1.
func height(value, low, high float64) float64 {
	place := (value/2 - low/2) / (high/2 - low/2)
	if math.IsNaN(place) {
		return 0
	}
	return min(1, max(0, place))
}
