package engine

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/agree"
	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/simulate"
)

// An Agreement is a check of counts that has passed.
type Agreement struct {
	Summary string
	// Relative is the error, as a multiple of an outcome's chance, that it would have caught in each.
	Relative float64
	// HasNotice says that the summary has something that the user should not miss.
	HasNotice bool
}

// secondLookPart is the part of alpha for the second look at an outcome that never came up.
const secondLookPart = 0.01

// Compare runs a sampler on the streams of a seed, and tests its counts.
func Compare[O comparable](law Law[O], sample func(*rand.Rand) O, s Settings, seed uint64) (Agreement, error) {
	alpha, looksAgain := s.CountAlpha(), !s.Has("Trials") && s.Relative == 0
	if looksAgain {
		alpha *= 1 - secondLookPart
	}
	trials, err := TrialsNeeded(law.dist, Cell[O].String, s, alpha)
	if err != nil {
		return Agreement{}, err
	}
	run, err := Sample(s, Streams{Seed: seed}, trials, 0, Outcomes(sample))
	if err != nil {
		return Agreement{}, err
	}
	tally := law.pool(run.Tally)
	report, err := agree.Test(law.dist, tally, agree.Options[Cell[O]]{Alpha: alpha})
	switch {
	case err != nil:
		return Agreement{}, err
	case !report.Agrees():
		return Agreement{}, run.Fail("%s%s", report.Describe(Cell[O].String), TableOf(law.dist, tally, Cell[O].String))
	}
	remarks, err := run.Review()
	if err == nil && looksAgain {
		err = lookAgain(law, tally, sample, s, seed)
	}
	summary := report.Describe(Cell[O].String)
	if report.Sensitivity.Relative > 1 && s.Relative == 0 {
		summary += fmt.Sprintf("; %v is so rare that it could go missing unnoticed (see props.Detect)", report.Sensitivity.Hardest)
	}
	if s.Relative > 0 && s.Floor > 0 {
		summary += fmt.Sprintf(", and so would one of %g times any chance from %g up", s.Relative, s.Floor)
	}
	if report.IsTooClose {
		remarks += "\nnotice: the counts are far closer to their dues than independent draws come, as in a round robin"
	}
	return Agreement{summary + remarks, report.Sensitivity.Relative, strings.Contains(remarks, "\n")}, err
}

// lookAgain follows up the likeliest outcome that never came up, if a few were due.
// Its trials are fresh, so that having picked the outcome by its count does no harm.
func lookAgain[O comparable](law Law[O], first simulate.Tally[Cell[O]], sample func(*rand.Rand) O, s Settings, seed uint64) error {
	const fewestDue = 3
	var missing Cell[O]
	chance := 0.0
	for cell := range law.dist.All() {
		if first.Counts[cell] > 0 {
			continue
		}
		if low, _ := law.dist.Chance(cell).Floats(); low > chance {
			missing, chance = cell, low
		}
	}
	if chance*float64(first.Trials) < fewestDue {
		return nil
	}
	trials := uint64(math.Ceil(-math.Log(s.CountAlpha()*secondLookPart) / chance))
	run, err := Sample(s, Streams{seed, 1}, trials, 0, Outcomes(sample))
	if err != nil {
		return err
	}
	tally := law.pool(run.Tally)
	if tally.Counts[missing] > 0 {
		return nil
	}
	tally.Merge(first)
	return run.Fail("%v is off: expected %s, seen 0 in %s%s", missing, words.Amount(chance*float64(tally.Trials)), words.Count(tally.Trials, "trial"), TableOf(law.dist, tally, Cell[O].String))
}

// TableOf sets the counts beside their dues.
func TableOf[K comparable](dist exact.Dist[K], tally simulate.Tally[K], name func(K) string) string {
	var rows, impossible []Row
	for key := range dist.All() {
		chance, _ := dist.Chance(key).Floats()
		rows = append(rows, Row{name(key), max(chance, math.SmallestNonzeroFloat64) * float64(tally.Trials), float64(tally.Counts[key])})
	}
	for key, count := range tally.Counts {
		if count > 0 && !dist.Possible(key) {
			impossible = append(impossible, Row{Label: name(key), Seen: float64(count)})
		}
	}
	slices.SortFunc(impossible, func(a, b Row) int { return strings.Compare(a.Label, b.Label) })
	return Table("expected", "seen", append(rows, impossible...))
}

const mostUnaskedTrials = 10_000_000_000

// TrialsNeeded returns the trials to run, which Detect may raise.
func TrialsNeeded[K comparable](dist exact.Dist[K], name func(K) string, s Settings, alpha float64) (uint64, error) {
	if s.Relative == 0 {
		return s.Trials, nil
	}
	allowed := uint64(mostUnaskedTrials)
	if s.Has("Trials") {
		allowed = s.Trials
	}
	needed, err := agree.TrialsNeededAbove(dist, s.Floor, s.Relative, alpha)
	if err == nil && needed <= allowed {
		return max(needed, s.Trials), nil
	}
	rarest, least := "", math.Inf(1)
	for key := range dist.All() {
		if _, chance := dist.Chance(key).Floats(); chance >= s.Floor && chance < least {
			rarest, least = name(key), chance
		}
	}
	cost := "more trials than can be run"
	if err == nil {
		cost = fmt.Sprintf("%s, past the limit of %s, which props.Trials raises", words.Count(needed, "trial"), words.Count(allowed, "trial"))
	}
	return 0, fmt.Errorf("detecting a relative error of %g takes %s: %s has a chance of %.2g; to leave out outcomes as rare as that, add a floor, such as props.Floor(%.0e)",
		s.Relative, cost, rarest, least, max(1e-5, 100*least))
}
