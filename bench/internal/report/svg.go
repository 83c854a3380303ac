package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/internal/svg"

	"github.com/bothways-go/bothways/bench/internal/runner"
	"github.com/bothways-go/bothways/internal/words"
)

// The SVG is a grid of small charts. Lengths are in pixels.
const (
	perRow                  = 3
	panelWidth, panelHeight = 320, 150
	plotLeft, plotTop       = 64, 42
	plotWidth, plotHeight   = 236, 76
	lineHeight, margin      = 20, 12
)

// colors tell machines apart, also to the colour-blind.
var colors = []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"}

// A drawing is a picture that grows downward.
type drawing struct {
	*History
	root     *svg.Element
	machines []string
	y        float64
}

// TrendsSVG draws each trend as a chart, with a colour for each machine. No line joins two machines.
func TrendsSVG(h *History) string {
	d := &drawing{History: h, root: new(svg.Element), y: margin}
	d.root.Tip("History of " + h.File)
	d.root.Add("style", "").Content = ".title{font-weight:bold;font-size:14px}.axis,.end{font-size:10px;fill:#555}.end{text-anchor:end}.grid{stroke:#ddd}"
	d.root.Rect("", "0", "0", "100%", "100%", "fill", "#fff")
	d.line("title", "#222", h.File+": "+words.Count(len(h.Versions), "version"))
	for _, version := range h.Versions {
		if !slices.Contains(d.machines, version.Machine) {
			d.machines = append(d.machines, version.Machine)
			d.line("", d.color(version), "● "+version.Machine)
		}
	}
	for _, g := range trendGroups(h) {
		d.y += margin
		d.line("title", "#222", strings.TrimPrefix(g.pkg+": "+g.unit, ": "))
		for row := range slices.Chunk(g.items, perRow) {
			for i, trend := range row {
				d.panel(d.root.Add("g", "", "transform", fmt.Sprintf("translate(%d %s)", i*panelWidth, svg.Px(d.y))), trend)
			}
			d.y += panelHeight
		}
	}
	width, height := svg.Px(perRow*panelWidth), svg.Px(d.y+margin)
	picture := svg.New("", "History of "+h.File, "xmlns", "http://www.w3.org/2000/svg", "width", width, "height", height,
		"viewBox", "0 0 "+width+" "+height, "font-family", "sans-serif", "font-size", "12")
	picture.Children = d.root.Children
	return picture.String() + "\n"
}

func (d *drawing) color(version Version) string {
	return colors[slices.Index(d.machines, version.Machine)%len(colors)]
}

func (d *drawing) line(class, color, text string) {
	d.y += lineHeight
	d.root.Add("text", class, "x", svg.Px(margin), "y", svg.Px(d.y), "fill", color).Content = words.Shorten(words.Printable(text), 110)
}

func (d *drawing) panel(panel *svg.Element, trend Trend) {
	const right, bottom = plotLeft + plotWidth, plotTop + plotHeight
	label := func(class string, x, y float64, text string) { panel.Text(class, svg.Px(x), svg.Px(y), text) }
	low, high := span(slices.Concat(trend.Stretches...))
	now := latest(d.History, trend)
	if now[2] != "" {
		now[2] = "since " + now[2]
	}
	panel.Tip(trend.Name)
	label("", margin, 20, words.Shorten(trend.Name, 42))
	label("end", right, plotTop-8, strings.TrimSpace(strings.Join(now, " ")))
	for _, y := range []float64{plotTop, bottom} {
		panel.Line("grid", svg.Px(plotLeft), svg.Px(y), svg.Px(right), svg.Px(y))
	}
	if high > low {
		label("end", plotLeft-8, plotTop+4, amount(high, trend.Unit))
	}
	label("end", plotLeft-8, bottom+4, amount(low, trend.Unit))
	label("axis", plotLeft, bottom+16, when(d.Versions[0]))
	if len(d.Versions) > 1 {
		label("end", right, bottom+16, when(d.Versions[len(d.Versions)-1]))
	}
	for _, stretch := range trend.Stretches {
		color := d.color(d.Versions[stretch[0].Version])
		dots := panel.Add("g", "", "fill", color)
		var corners []string
		for _, point := range stretch {
			x := svg.Px(plotLeft + plotWidth*float64(point.Version)/float64(max(1, len(d.Versions)-1)))
			y, version := svg.Px(bottom-plotHeight*height(point.Median, low, high)), d.Versions[point.Version]
			dots.Circle("", x, y, 3).Tip(fmt.Sprintf("%s %s: %s %s %s", amount(point.Median, trend.Unit), trend.Unit, runner.ShortHash(version.Commit), version.Date, version.Subject))
			corners = append(corners, x+","+y)
		}
		if len(corners) > 1 {
			panel.Add("polyline", "", "points", strings.Join(corners, " "), "fill", "none", "stroke", color, "stroke-width", "1.5")
		}
	}
}

func when(version Version) string { return cmp.Or(version.Date, version.Subject) }
