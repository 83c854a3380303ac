package randtest

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/bothways-go/bothways/agree"
	"github.com/bothways-go/bothways/internal/serial"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/props/internal/engine"
	"github.com/bothways-go/bothways/simulate"
)

// Same tests that two samplers follow the same law, as one must after it has been
// optimised. They get different random numbers, so either may use them in any way.
// It runs a million trials of each by default, and reports whether the check passed.
//
// It compares the counts of each outcome. Numbers, whole or not, are also compared
// by how many lie below each of up to 2,000 values that further draws pick.
func Same[O comparable](t T, a, b func(*rand.Rand) O, options ...Option) bool {
	t.Helper()
	s := engine.NewSettings(defaultTrials, options, append(discreteOptions, "Tolerance")...)
	// The two tests of independence share their part.
	each := s
	each.Alpha /= 2
	return conclude(t, s, func() (string, error) {
		if number := engine.AsNumber[O](); number != nil {
			return sameNumbers(each, func(r *rand.Rand) float64 { return number(a(r)) }, func(r *rand.Rand) float64 { return number(b(r)) })
		}
		return sameOutcomes(each, a, b)
	})
}

// An event has the counts of both samplers.
type event struct {
	name string
	a, b uint64
}

func sameOutcomes[O comparable](s engine.Settings, a, b func(*rand.Rand) O) (string, error) {
	runs, err := sampleBoth(s, s.Trials, 0, engine.Outcomes(a), engine.Outcomes(b))
	if err != nil {
		return "", err
	}
	var events []event
	rare := event{name: "the outcomes that seldom came up"}
	both := maps.Clone(runs[0].Counts)
	maps.Copy(both, runs[1].Counts)
	for cell := range both {
		// No difference in fewer than this is significant.
		const fewest = 16
		if e := (event{a: runs[0].Counts[cell], b: runs[1].Counts[cell]}); e.a+e.b >= fewest {
			events = append(events, event{cell.String(), e.a, e.b})
		} else {
			rare.a, rare.b = rare.a+e.a, rare.b+e.b
		}
	}
	slices.SortFunc(events, func(x, y event) int {
		return cmp.Or(cmp.Compare(x.name, y.name), cmp.Compare(x.a, y.a), cmp.Compare(x.b, y.b))
	})
	if rare.a+rare.b > 0 {
		events = append(events, rare)
	}
	summary, err := compareEvents(s, runs, events, events, "in any one outcome's chance")
	if rare.a+rare.b > s.Trials {
		summary += "\nnotice: most outcomes hardly came up twice, so this says little; compare a number that sums them up"
	}
	return summary, err
}

func sampleBoth[K comparable](s engine.Settings, trials, firstPart uint64, a, b func() engine.Recorder[K]) (runs [2]*engine.Run[K], err error) {
	for i, recorder := range []func() engine.Recorder[K]{a, b} {
		runs[i], err = engine.Sample(s, engine.Streams{Seed: s.Seed, Part: firstPart + uint64(i)}, trials, 0, recorder)
		if err != nil {
			return runs, fmt.Errorf("sampler %c: %w", 'a'+i, err)
		}
	}
	return runs, nil
}

// A scale cuts the numbers into cells: its i-th mark is cell 2i+1, and between the marks lie the even ones.
type scale []float64

const nanCell = -1

func (marks scale) cell(x float64) int {
	place, isMark := slices.BinarySearch(marks, x)
	switch {
	case math.IsNaN(x):
		return nanCell
	case isMark:
		return 2*place + 1
	}
	return 2 * place
}

func (marks scale) name(first, last int) string {
	write := func(cell int) string { return strconv.FormatFloat(marks[cell/2], 'g', 8, 64) }
	from, to := "", ""
	if first > 0 {
		from = []string{" above ", " from "}[first%2] + write(first-1+first%2)
	}
	if last < 2*len(marks) {
		to = []string{" below ", " up to "}[last%2] + write(last)
	}
	if first == last && first%2 == 1 {
		return "outcome " + write(first)
	}
	return "the values" + from + to
}

// scaleOf takes its marks from draws of their own, which the test does not use.
func scaleOf(s engine.Settings, a, b func(*rand.Rand) float64) (scale, error) {
	const mostDraws, mostMarks = 1 << 16, 2000
	pilots, err := sampleBoth(s, min(s.Trials, mostDraws), 2, engine.Outcomes(a), engine.Outcomes(b))
	if err != nil {
		return nil, err
	}
	pilots[0].Merge(pilots[1].Tally)
	counts := pilots[0].Counts
	maps.DeleteFunc(counts, func(cell engine.Cell[float64], _ uint64) bool { return cell.Name != "" })
	var marks scale
	var below, marked uint64
	for _, cell := range slices.SortedFunc(maps.Keys(counts), func(x, y engine.Cell[float64]) int { return cmp.Compare(x.Outcome, y.Outcome) }) {
		below += counts[cell]
		// The marks close up towards either tail.
		if gap := min(pilots[0].Trials/mostMarks, below/4, (pilots[0].Trials-below)/4); below-marked > gap || len(counts) <= mostMarks {
			marks, marked = append(marks, cell.Outcome), below
		}
	}
	return marks, nil
}

func sameNumbers(s engine.Settings, a, b func(*rand.Rand) float64) (string, error) {
	marks, err := scaleOf(s, a, b)
	if err != nil {
		return "", err
	}
	cells := 2*len(marks) + 1
	counting := func(draw func(*rand.Rand) float64) func() engine.Recorder[int] {
		return engine.Counting(func(r *rand.Rand) (int, serial.Draw, error) {
			x := draw(r)
			cell := marks.cell(x)
			return cell, serial.Draw{Value: x, Class: uint8(max(cell, 0) * serial.Classes / cells)}, nil
		})
	}
	runs, err := sampleBoth(s, s.Trials, 0, counting(a), counting(b))
	if err != nil {
		return "", err
	}
	over := func(first, last int) event {
		e := event{name: marks.name(first, last)}
		for cell := first; cell <= last; cell++ {
			e.a, e.b = e.a+runs[0].Counts[cell], e.b+runs[1].Counts[cell]
		}
		return e
	}
	nan := event{"outcome NaN", runs[0].Counts[nanCell], runs[1].Counts[nanCell]}
	events, below, widest := []event{nan}, event{}, uint64(0)
	for cell := range cells {
		own := over(cell, cell)
		below = event{marks.name(0, cell), below.a + own.a, below.b + own.b}
		events = append(events, own, below)
		if cell%2 == 0 {
			widest = max(widest, own.a, own.b)
		}
	}
	shown := []event{nan}
	const mostListed = 100
	for first, stride := 0, max(1, cells/mostListed*mostListed/7); first < cells; first += stride {
		shown = append(shown, over(first, min(first+stride, cells)-1))
	}
	where := "in the chance of any one value, or of those below it,"
	if widest > 0 {
		where = fmt.Sprintf("in the chance of lying below any of %s, with at most %s of the draws between two,", words.Count(len(marks), "value"), words.RoundUp(float64(widest)/float64(s.Trials)))
	}
	return compareEvents(s, runs, events, shown, where)
}

// compareEvents tests each event. Given both counts' sum, one of them is hypergeometric if
// the laws are the same, and so obeys the bound for a fair coin (Hoeffding, 1963, section 6).
func compareEvents[K comparable](s engine.Settings, runs [2]*engine.Run[K], events, shown []event, where string) (string, error) {
	// Each sampler's settings have half of alpha, and each event has two tails.
	level, trials := -math.Log(s.CountAlpha()/float64(len(events))), float64(s.Trials)
	surprise := func(e event) float64 {
		a, b := float64(e.a), float64(e.b)
		if a+b > trials {
			a, b = trials-a, trials-b
		}
		if a+b == 0 {
			return 0
		}
		return (a + b) * simulate.Divergence(a/(a+b), 0.5) * (1 - 1e-9)
	}
	if worst := slices.MaxFunc(events, func(x, y event) int { return cmp.Compare(surprise(x), surprise(y)) }); surprise(worst) >= level {
		var rows []engine.Row
		for _, e := range shown {
			if e.a+e.b > 0 {
				rows = append(rows, engine.Row{Label: e.name, Expected: float64(e.a), Seen: float64(e.b)})
			}
		}
		return "", runs[0].Beside(runs[1]).Fail("the samplers differ in %s: a gave %s and b %s, in %s each%s",
			worst.name, words.Amount(float64(worst.a)), words.Amount(float64(worst.b)), words.Count(s.Trials, "trial"), engine.Table("a", "b", rows))
	}
	summary := fmt.Sprintf("no difference, but with only %s none is sure to be caught", words.Count(s.Trials, "trial"))
	if distance := math.Sqrt(2*level/trials) + math.Sqrt(-math.Log(1-agree.Power)/trials); distance < 1 {
		summary = fmt.Sprintf("%s of each agree; a difference of %s %s would have been caught", words.Count(s.Trials, "trial"), words.RoundUp(distance), where)
	}
	var remarks [2]string
	for i, run := range runs {
		var err error
		if remarks[i], err = run.Review(); err != nil {
			return "", fmt.Errorf("sampler %c: %w", 'a'+i, err)
		}
	}
	if remarks[0] == remarks[1] {
		remarks[1] = ""
	}
	return summary + remarks[0] + remarks[1], nil
}
