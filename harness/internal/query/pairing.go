package query

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/bothways-go/bothways/agree"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/decimal"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/outcome"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

// A Pairing is the joint distribution of some measures, found both ways. Each
// pointer is nil until its stage has run, and if that failed.
type Pairing struct {
	Game     *Game
	Request  solvers.Request
	Solution *solvers.Solution
	Tally    *simulate.Tally[solvers.Outcome]
	Report   *agree.Report[solvers.Outcome]

	// SourceObjection is what the source of the counts has found wrong with them.
	SourceObjection string
	// Kernel is the code path that the simulator ran on.
	Kernel simulate.Kernel

	uses                  []ask.Use
	trials                uint64    // 0 leaves it to the batch
	answers               []*Answer // that rest on it
	solveErr, simulateErr error
	simulator             solvers.Simulator
	// rangeErr names a value that either side gave outside its measure's range.
	rangeErr error
	// alphaPart is below 1 when the tally's size was one of several that were open.
	alphaPart float64
	// planned is the size of a run that has a fixed one.
	planned uint64
	partial bool
	// digits is the most that the solution has been refined for.
	digits int
	// isSummarized says that the terms hold sums, and the tally no counts.
	isSummarized bool
	shares       map[shareKey]interval.Number
	// tailObjection is what the test of the tail's mean found.
	tailObjection string

	// second is the second method's solution, and secondStates the most that it has been allowed.
	second                        *solvers.Solution
	secondMethod, secondObjection string
	secondStates                  int64
}

// fewOutcomes is the size up to which a request goes without caps: it is cheap
// anyway, and asks with different thresholds can then share it.
const fewOutcomes = 64

// pair returns the pairing for these uses.
func (a *Answer) pair(uses []ask.Use) *Pairing {
	outcomes := 1.0
	for _, use := range uses {
		outcomes *= float64(use.Measure.High) - float64(use.Measure.Low) + 1
	}
	p := &Pairing{Game: a.Game, uses: uses, trials: a.Trials, alphaPart: 1}
	for i, use := range uses {
		field := outcome.Field{Low: use.Measure.Low, High: use.Measure.High}
		if use.Degree > 0 {
			p.Request.Tail = solvers.TailRequest{Wanted: true, Field: i, From: use.Cap}
		} else if outcomes > fewOutcomes && use.Cap < field.High && !use.Measure.Uncapped && (!a.isCompared || use.Measure.Endless) {
			field.High, field.Capped = use.Cap, true
		}
		p.Request.Measures, p.Request.Layout = append(p.Request.Measures, use.Call), append(p.Request.Layout, field)
	}
	key := gameKey{a.Game, fmt.Sprint(p.Request, p.trials)}
	if known := a.batch.byRequest[key]; known != nil {
		p = known
	}
	a.batch.byRequest[key] = p
	return p
}

// restOn notes that the answer needs a pairing, which may be nil.
func (a *Answer) restOn(p *Pairing) {
	if p != nil {
		a.Pairings = lists.AppendNew(a.Pairings, p)
	}
}

// Supply gives the pairing counts from elsewhere, in place of a simulation.
func (p *Pairing) Supply(tally simulate.Tally[solvers.Outcome]) {
	p.Tally, p.rangeErr = &tally, cmp.Or(p.rangeErr, p.CheckRanges(tally))
}

// Unsimulated returns why the simulator did not run, if it refused to.
func (p *Pairing) Unsimulated() error { return p.simulateErr }

func (p *Pairing) test(alpha float64) error {
	if p.Solution.Tail != nil {
		const tailPart = 0.1
		p.tailObjection = p.testTail(tailPart * alpha * p.alphaPart)
		alpha *= 1 - tailPart
	}
	options := agree.Options[solvers.Outcome]{Alpha: alpha * p.alphaPart}
	if variance := p.Solution.TrialVariance; variance != nil {
		options.ShareVariance = func(wanted solvers.Outcome) float64 {
			_, high := variance(func(o solvers.Outcome) float64 { return indicator(o == wanted) })
			return high
		}
	}
	report, err := agree.Test(p.Solution.Dist, p.folded(), options)
	p.Report = &report
	return err
}

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// Describe says in a sentence what the agreement test found.
func (p *Pairing) Describe() string {
	described := p.Report.Describe(p.condition)
	switch {
	case !p.Report.Agrees():
		return described
	case p.tailObjection != "":
		return p.tailObjection
	case p.Detectable() == p.Report.Sensitivity.Absolute:
		return described
	}
	field, from := p.Request.Tail.Field, p.Solution.Tail.From
	tail := fmt.Sprint("the values of ", p.Request.Measures[field])
	if from > math.MinInt64 {
		tail += " from " + p.written(field, from) + " up"
	}
	if p.Solution.Dist.Len() == 1 {
		return "only the mean of " + tail + " was compared, as their distribution is too costly to find"
	}
	return described + ", except among " + tail + ", of which only the total chance and the mean were compared"
}

func (p *Pairing) disagrees() bool {
	return p.Report != nil && (!p.Report.Agrees() || p.tailObjection != "")
}

// Detectable is the error in any one outcome's chance that the agreement test would have caught.
func (p *Pairing) Detectable() float64 {
	// Within a pooled tail, chance can move from one value to another unseen.
	return max(p.Report.Sensitivity.Absolute, p.pooledChance())
}

// Untested reports whether an event of this chance was due less than once in all the trials.
func (p *Pairing) Untested(chance interval.Number) bool {
	_, high := chance.Floats()
	return p.isBelowOnce(high)
}

func (p *Pairing) isBelowOnce(chance float64) bool {
	return chance*float64(p.Tally.Trials)*float64(p.Tally.BagSize()) < 1
}

// Name lists the measures.
func (p *Pairing) Name() string { return measureNames(p.Request.Measures) }

func measureNames(calls []solvers.Call) string {
	return strings.Join(lists.Map(calls, solvers.Call.String), ", ")
}

// condition writes an outcome as an ask's condition.
func (p *Pairing) condition(o solvers.Outcome) string {
	var parts []string
	for i, value := range o.Values() {
		operator := " == "
		if p.standsForMore(i, value) {
			operator = " >= "
		}
		if value > math.MinInt64 {
			parts = append(parts, p.Request.Measures[i].String()+operator+p.written(i, value))
		}
	}
	return cmp.Or(strings.Join(parts, " and "), "True")
}

// written gives the value that the i-th measure's recorded number stands for.
func (p *Pairing) written(i int, recorded int64) string {
	const allDigits = 25
	return decimal.Format(p.uses[i].Measure.Value(recorded), allDigits, decimal.Nearest)
}
