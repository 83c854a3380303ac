// Package verdict decides whether benchmarks changed, from two files of samples or from
// pairs of runs. Its tests hold at every sample size, with ties, and for any shape of noise.
package verdict

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/bothways-go/bothways/bench/internal/samples"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/words"
)

// A Verdict is the finding on one unit of one benchmark.
type Verdict string

// The verdicts.
const (
	Same        Verdict = "same"
	Regression  Verdict = "regression"
	Accepted    Verdict = "accepted" // a regression that was intended
	Improvement Verdict = "improvement"
	Changed     Verdict = "changed" // in a unit with no known direction
	TooNoisy    Verdict = "too noisy"
	TooFew      Verdict = "too few" // pairs, for any change to have shown
)

// A Row compares one unit of one benchmark.
type Row struct {
	samples.Key
	Better   samples.Direction
	Old, New Summary
	Change   float64 // relative, and infinite from zero
	// P is one-sided, in the direction of the change, and corrected for the number of comparisons.
	P       float64
	Verdict Verdict
	Paired  *Paired // nil unless the runs were paired
}

// Paired is what pairing adds to a row.
type Paired struct {
	Low, High float64 // hold the change with 95% confidence
	// Visible is the smallest change that this much noise would have let show.
	Visible float64
}

// matches tries a name with and without its "Benchmark" and its "-8". An empty pattern
// matches none, as an unset variable in a script must not accept everything.
func (row Row) matches(pattern *regexp.Regexp) bool {
	stem, _ := samples.SplitThreads(row.Name)
	return pattern.String() != "" && slices.ContainsFunc([]string{row.Name, stem, "Benchmark" + row.Name, "Benchmark" + stem}, pattern.MatchString)
}

// A Report is a whole comparison.
type Report struct {
	Rules
	Old, New       string // what was compared
	Machine        string
	Rows           []Row
	Added, Removed []samples.ID
	CutOff         string // the name of a file that looks so, if there is one
	Blames         []Blame
	Notes          []string
	Saved          []string // the files of raw results
}

// With returns the rows that have a verdict.
func (r *Report) With(verdict Verdict) (rows []Row) {
	for _, row := range r.Rows {
		if row.Verdict == verdict {
			rows = append(rows, row)
		}
	}
	return rows
}

// Note adds a remark, once.
func (r *Report) Note(format string, args ...any) {
	r.Notes = lists.AppendNew(r.Notes, fmt.Sprintf(format, args...))
}

// Finish completes a report whose rows are in, given every benchmark of each side.
func (r *Report) Finish(before, after *samples.File) {
	r.Added, r.Removed = missing(after.IDs(), before.IDs()), missing(before.IDs(), after.IDs())
	r.Notes = lists.AppendNew(r.Notes, slices.Concat(before.Notes, after.Notes)...)
	r.noteLoneUnits(before, r.Removed, r.Old)
	r.noteLoneUnits(after, r.Added, r.New)
	for _, row := range r.With(Changed) {
		r.Note("It is not known which way %[1]s is better, so it cannot regress. Print \"Unit %[1]s better=lower\" (or higher) with the results.", row.Unit)
	}
	for _, pattern := range r.Accept {
		if !slices.ContainsFunc(r.Rows, func(row Row) bool { return row.matches(pattern) }) {
			r.Note("--accept %s matches no benchmark that was compared.", words.Shell(pattern.String()))
		}
	}
}

// noteLoneUnits names the units that only one side reports for a benchmark that both have.
func (r *Report) noteLoneUnits(file *samples.File, lone []samples.ID, side string) {
	compared := map[samples.Key]bool{}
	for _, row := range r.Rows {
		compared[row.Key] = true
	}
	keys, _ := file.Series()
	for _, key := range keys {
		if !compared[key] && !slices.Contains(lone, key.ID) {
			r.Note("Where only %s reports %s, it is not compared.", side, key.Unit)
		}
	}
}

func missing(ids, from []samples.ID) []samples.ID {
	present := map[samples.ID]bool{}
	for _, id := range from {
		present[id] = true
	}
	return slices.DeleteFunc(ids, func(id samples.ID) bool { return present[id] })
}
