package verdict

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bothways-go/bothways/bench/internal/samples"
	"github.com/bothways-go/bothways/internal/words"
)

// Compare judges two files of independent samples. It refuses files that could not
// show a regression, and those of different machines unless anyMachine is set. The error
// for a file that is cut off comes with a report on the rest.
func Compare(before, after *samples.File, rules Rules, anyMachine bool) (*Report, error) {
	report := &Report{Rules: rules, Old: before.Name, New: after.Name}
	if err := report.checkMachines(before, after, anyMachine); err != nil {
		return nil, err
	}
	units, err := before.Units.Join(after.Units)
	if err != nil {
		return nil, err
	}
	if before, after, err = align(before, after, anyMachine); err != nil {
		return nil, err
	}
	keys, olds := before.Series()
	_, news := after.Series()

	// Values that are all equal can raise no alarm, so they take no share of alpha.
	var tested []int
	var sampled []Row
	var rises, falls []float64
	for _, key := range keys {
		a, b := olds[key], news[key]
		if b == nil {
			continue
		}
		row := Row{Key: key, Better: units.Better(key.Unit), Old: Summarize(a), New: Summarize(b), P: 1, Verdict: Same}
		row.Change = Change(row.Old.Median, row.New.Median)
		steady := constant(a) && constant(b)
		exact := steady && units.Exact(key.Unit)
		if !exact {
			sampled = append(sampled, row)
		}
		if !steady && units.Exact(key.Unit) {
			report.Note("%s is declared exact but varies, so it is tested like any other unit.", key.Unit)
		}
		switch {
		case steady && row.Change == 0:
		case exact:
			row.P, row.Verdict = 0, rules.Name(row)
		default:
			rise, fall := Shift(a, b)
			tested, rises, falls = append(tested, len(report.Rows)), append(rises, rise), append(falls, fall)
		}
		report.Rows = append(report.Rows, row)
	}
	if len(report.Rows) == 0 {
		return nil, nothingInCommon(before, after)
	}
	if err := checkSizes(report, sampled, len(tested)); err != nil {
		return nil, err
	}
	report.judge(tested, rises, falls)
	report.Finish(before, after)
	report.noteCutOff(before, report.Added, "added")
	report.noteCutOff(after, report.Removed, "removed")
	return report, cmp.Or(refuseCutOff(before, after, report.Added), refuseCutOff(after, before, report.Removed))
}

// noteCutOff warns of a file that ends within a run and lacks some benchmarks.
func (r *Report) noteCutOff(file *samples.File, lacking []samples.ID, listedAs string) {
	if file.Unfinished && len(lacking) > 0 {
		r.CutOff = file.Name
		r.Note("%s looks cut off: its last run of go test has no closing PASS or ok line, so the %s listed as %s may just not have run.",
			file.Name, words.Count(len(lacking), "benchmark"), listedAs)
	}
}

// refuseCutOff is for a file that stops short of the other's last benchmark. A whole log that was
// filtered by grep has no closing line either, so an earlier run in it must have one.
func refuseCutOff(file, other *samples.File, lacking []samples.ID) error {
	if !file.Unfinished || !file.HasEnds || !slices.Contains(lacking, other.Results[len(other.Results)-1].ID) {
		return nil
	}
	return fmt.Errorf("%s is cut off, which leaves %s not compared; run go test again", file.Name, words.Count(len(lacking), "benchmark"))
}

// judge corrects the changes for the worse as one family, and those for the better as another.
func (r *Report) judge(tested []int, rises, falls []float64) {
	worse, better := slices.Clone(rises), slices.Clone(falls)
	for i, at := range tested {
		if r.Rows[at].Better == samples.Higher {
			worse[i], better[i] = falls[i], rises[i]
		}
	}
	worse, better = Holm(worse), Holm(better)
	for i, at := range tested {
		row := &r.Rows[at]
		switch {
		case row.Change == 0:
			row.P = min(worse[i], better[i])
		case (row.Change > 0) != (row.Better == samples.Higher):
			row.P = worse[i]
		default:
			row.P = better[i]
		}
		if row.P <= r.Alpha {
			row.Verdict = r.Name(*row)
		}
	}
}

func constant(values []float64) bool { return slices.Min(values) == slices.Max(values) }

// checkSizes refuses samples so few that no change, however large, would be significant.
func checkSizes(r *Report, sampled []Row, tests int) error {
	for _, row := range sampled {
		if SmallestP(row.Old.N, row.New.N)*float64(max(tests, 1)) > r.Alpha {
			// More runs may make any of the rows vary, so advise enough for all.
			needed := SamplesNeeded(r.Alpha / float64(len(sampled)))
			return fmt.Errorf("too few samples to ever reach significance: %s has %d in %s and %d in %s, but %d samples in each are needed for %s at --alpha %g; run go test with -count=%[6]d or more",
				words.Quote(row.Name), row.Old.N, r.Old, row.New.N, r.New, needed, words.Count(len(sampled), "comparison"), r.Alpha)
		}
	}
	return nil
}
