package ask

import (
	"slices"
	"strings"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/solvers"
)

// A constantUse is one place where an ask names a constant.
type constantUse struct {
	name string
	// place is the constant's among the names, and start and end its own in the text.
	place, start, end int
}

// constant returns a constant's place. It prefers the exact name to one in another letter case.
func (n Names) constant(name string) (place int, found bool) {
	place = slices.IndexFunc(n.Constants, func(k solvers.Keyword) bool { return k.Name == name })
	if place < 0 {
		place = slices.IndexFunc(n.Constants, func(k solvers.Keyword) bool { return input.SameName(k.Name, name) })
	}
	return place, place >= 0 && !slices.Contains(n.Measures, name) && !slices.Contains(n.Quantities, name)
}

// Uses reports whether the ask names the constant.
func (a *Ask) Uses(constant string) bool {
	return slices.ContainsFunc(a.source.constants, func(use constantUse) bool { return use.name == constant })
}

// With returns the ask for other values of the constants that it was parsed with, in the same order.
func (a *Ask) With(constants []solvers.Keyword) *Ask {
	return &Ask{form: a.form, values: lists.Map(constants, func(constant solvers.Keyword) solvers.Value { return constant.Value })}
}

// Line returns the ask on one line, without comments, and with the value of each constant written in.
func (a *Ask) Line() string {
	var line strings.Builder
	written := 0
	for _, use := range a.source.constants {
		value := a.values[use.place].String()
		if a.values[use.place].Kind == solvers.NumberKind && strings.ContainsAny(value, "-/") {
			value = "(" + value + ")"
		}
		line.WriteString(string(a.source.text[written:use.start]) + value)
		written = use.end
	}
	return line.String() + string(a.source.text[written:])
}
