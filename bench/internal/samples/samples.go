// Package samples reads the output of "go test -bench".
package samples

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/internal/lazy"
)

// An ID names a benchmark. Name lacks the leading "Benchmark", as in benchstat.
type ID struct{ Package, Name string }

// A Key names one thing that a benchmark measures.
type Key struct {
	ID
	Unit string
}

// Seconds is the unit of a benchmark's time.
const Seconds = "sec/op"

// A Value is a measurement in base units: ns/op is read as sec/op, and MB/s as B/s.
type Value struct {
	Unit   string
	Amount float64
}

// A Result is one line of measurements.
type Result struct {
	ID
	Iterations int
	Values     []Value
	Config     map[string]string // the file's own "key: value" lines that hold for it
	Text       string            // the line, without any log output that cut into it
	Line       int
}

// Amount returns the measurement in a unit.
func (r Result) Amount(unit string) (amount float64, found bool) {
	for _, value := range r.Values {
		if value.Unit == unit {
			return value.Amount, true
		}
	}
	return 0, false
}

// A Machine is where results were measured. What a file does not say is empty.
type Machine struct{ CPU, OS, Arch string }

// String gives "AMD EPYC (linux/amd64)".
func (m Machine) String() string {
	name := cmp.Or(m.CPU, "an unnamed CPU")
	if platform := strings.Trim(m.OS+"/"+m.Arch, "/"); platform != "" {
		name += " (" + platform + ")"
	}
	return name
}

// Differs reports whether two machines are known not to be alike.
func (m Machine) Differs(other Machine) bool {
	differ := func(a, b string) bool { return a != "" && b != "" && a != b }
	return differ(m.CPU, other.CPU) || differ(m.OS, other.OS) || differ(m.Arch, other.Arch)
}

// A File is the results of some runs, in order.
type File struct {
	Name     string
	Results  []Result
	Machines []Machine
	Units    Units
	Notes    []string // what was left out, and why
	// Unfinished says that the file has the start of a run of go test, and not its end.
	Unfinished bool
	// HasEnds says that it has a line that ends a run, so no filter has taken those out.
	HasEnds bool
}

// Series groups the measurements, and lists their keys in the file's order.
func (f *File) Series() (keys []Key, amounts map[Key][]float64) {
	amounts = map[Key][]float64{}
	for _, result := range f.Results {
		for _, value := range result.Values {
			key := Key{result.ID, value.Unit}
			if amounts[key] == nil {
				keys = append(keys, key)
			}
			amounts[key] = append(amounts[key], value.Amount)
		}
	}
	return keys, amounts
}

// IDs lists the benchmarks in the file's order.
func (f *File) IDs() (ids []ID) {
	seen := map[ID]bool{}
	for _, result := range f.Results {
		if !seen[result.ID] {
			seen[result.ID], ids = true, append(ids, result.ID)
		}
	}
	return ids
}

// Renamed returns a copy in which every benchmark has a new ID.
func (f *File) Renamed(rename func(ID) ID) *File {
	renamed := f.clone()
	for i, result := range f.Results {
		renamed.Results[i].ID = rename(result.ID)
	}
	return renamed
}

func (f *File) clone() *File {
	clone := *f
	clone.Results, clone.Notes = slices.Clone(f.Results), slices.Clone(f.Notes)
	return &clone
}

// WithoutThreads takes off the suffix for GOMAXPROCS, such as "-8", if all names share one.
func (f *File) WithoutThreads() (stripped *File, suffix string) {
	for i, result := range f.Results {
		_, own := SplitThreads(result.Name)
		if i > 0 && own != suffix {
			return f, ""
		}
		suffix = own
	}
	return f.Renamed(func(id ID) ID { return ID{id.Package, strings.TrimSuffix(id.Name, suffix)} }), suffix
}

var threads = lazy.Regexp(`-\d+$`)

// SplitThreads parts a name from what may be its suffix for GOMAXPROCS. With
// one thread there is none, so "Sort/n-8" can also be a whole name.
func SplitThreads(name string) (stem, suffix string) {
	suffix = threads().FindString(name)
	return strings.TrimSuffix(name, suffix), suffix
}
