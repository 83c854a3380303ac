package picture

import (
	"fmt"
	"math/cmplx"
	"slices"
	"strconv"
	"strings"

	"github.com/bothways-go/bothways/internal/svg"
)

// regionRadius is in the same units as borderLength.
const regionRadius, borderLength = 12.5, 50

// Route draws the map with a route on it: the region at the end of each day.
// The class "best" colours it apart from a printed one.
func (l Layout) Route(title string, route []int, isBest bool) Drawing {
	class := "map"
	if isBest {
		class = "map best"
	}
	var left, right, top, bottom float64
	for _, region := range l.Regions {
		at := l.at(region)
		left, right, top, bottom = min(left, real(at)), max(right, real(at)), min(top, imag(at)), max(bottom, imag(at))
	}
	const margin, narrowest = 30, 320
	width := max(narrowest, right-left+2*margin)
	box := []string{svg.Px((left + right - width) / 2), svg.Px(top - margin), svg.Px(width), svg.Px(bottom - top + 2*margin)}
	root := svg.New(class, title, "viewBox", strings.Join(box, " "))
	for _, border := range l.Borders {
		a, b := l.at(border[0]), l.at(border[1])
		root.Line("grid", svg.Px(real(a)), svg.Px(imag(a)), svg.Px(real(b)), svg.Px(imag(b)))
	}
	days := map[int][]string{}
	for day, region := range route {
		// A plan that breaks the rules can leave the map.
		if _, onMap := l.places[region]; !onMap {
			break
		}
		days[region] = append(days[region], strconv.Itoa(day))
		if day > 0 && region != route[day-1] {
			arrow(root, l.at(route[day-1]), l.at(region))
		}
	}
	for _, region := range l.Regions {
		l.region(root.Add("g", ""), region, days[region])
	}
	for _, region := range l.Regions {
		if role := l.role(region); role != "" {
			root.Text("role middle", svg.Px(real(l.at(region))), svg.Px(imag(l.at(region))-regionRadius-4), role)
		}
	}
	return Drawing{root.String()}
}

func (l Layout) at(region int) complex128 { return l.places[region] * borderLength }

func (l Layout) role(region int) string {
	var roles []string
	for _, r := range []struct {
		name    string
		regions []int
	}{{"start", []int{l.Start}}, {"finish", []int{l.Finish}}, {"mine", l.Mines}, {"village", l.Villages}} {
		if slices.Contains(r.regions, region) {
			roles = append(roles, r.name)
		}
	}
	return strings.Join(roles, ", ")
}

func (l Layout) region(group *svg.Element, region int, days []string) {
	class, tip, at := "region", fmt.Sprintf("region %d", region), l.at(region)
	if len(days) > 0 {
		class, tip = "region visited", tip+", at the end of day "+strings.Join(days, ", ")
	}
	group.Tip(tip)
	if l.role(region) == "" {
		group.Circle(class, svg.Px(real(at)), svg.Px(imag(at)), regionRadius)
	} else {
		group.Rect(class+" special", svg.Px(real(at)-regionRadius), svg.Px(imag(at)-regionRadius), svg.Px(2*regionRadius), svg.Px(2*regionRadius), "rx", "4")
	}
	group.Text("number middle", svg.Px(real(at)), svg.Px(imag(at)+4.5), strconv.Itoa(region))
}

// arrow keeps to the right of the border, so that a way there and back shows as two.
func arrow(e *svg.Element, from, to complex128) {
	along := cmplx.Rect(1, cmplx.Phase(to-from))
	point := func(base, offset complex128) string {
		at := base + (offset+3.5i)*along
		return svg.Px(real(at)) + " " + svg.Px(imag(at))
	}
	tip := to - regionRadius*along
	e.Add("path", "walk", "d", "M"+point(from, 0)+"L"+point(tip, -6))
	e.Add("path", "head", "d", "M"+point(tip, 0)+"L"+point(tip, -9+4.5i)+"L"+point(tip, -9-4.5i)+"Z")
}
