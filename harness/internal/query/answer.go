// Package query takes questions about games through the exact side, the
// simulated side, or both, and says whether the two agree.
//
// A [Batch] works in stages. Planning finds the measures behind each P and E,
// and makes one [Pairing] for each distinct set of them. Solving and simulating
// fill the pairings. Last, each ask is evaluated on them: in fractions for one
// side, in confidence intervals for the other.
package query

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/bothways-go/bothways/agree"
	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/progress"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

// Sides says which ways to compute.
type Sides int

// The choices of sides.
const (
	Both Sides = iota
	ExactOnly
	SimulatedOnly
)

// DefaultSeed makes runs repeat.
const DefaultSeed = 1

// Options are the settings of a whole batch.
type Options struct {
	// Program is the command's name, for commands that repeat an answer. Outside a
	// command it is empty, and each problem names its own.
	Program string
	// Problems are those that a name may stand for.
	Problems solvers.Catalog
	Sides    Sides
	// Limits are what the exact side may spend on each step of an ask.
	Limits exact.Limits
	// Input has the limits that files, asks and models were read under.
	Input input.Limits
	// Alpha bounds the chance that any correct pair is called a disagreement or
	// any interval misses.
	Alpha   float64
	Seed    uint64
	Workers int
	Kernel  simulate.Kernel
	// Trials is the size of each simulation; zero means the problem's default.
	// With Precision or Time, it is the most.
	Trials uint64
	// Precision, if set, is the width of interval to simulate for.
	Precision float64
	// Time, if set, is how long to simulate.
	Time time.Duration
	// Replicate asks an audit to simulate each claim with its source's own number of trials.
	Replicate bool
	// Counts, if set, takes the place of the simulator.
	Counts CountSource
	// KeepPartial asks an interrupted run for its answers so far.
	KeepPartial bool
	// ShareCaps lets asks that differ only in a threshold share one distribution.
	ShareCaps bool
	// Samples names the file that the counts come from, if they are not simulated here.
	Samples string
	// Independent has the order of its rows tested too.
	Independent bool
	// Merged holds the arguments of the merge that the counts come from, if they do.
	Merged []string
	// Watch, if set, is told of each long task.
	Watch progress.Watcher
}

// DefaultOptions returns the settings that a command has without flags.
func DefaultOptions() Options {
	return Options{Limits: exact.DefaultLimits(), Input: input.DefaultLimits(), Alpha: agree.DefaultAlpha, Seed: DefaultSeed}
}

// OrderAlpha is the part of alpha that goes to testing the order of samples.
func (o Options) OrderAlpha() float64 {
	if o.Independent {
		return o.Alpha / 4
	}
	return 0
}

// AtMost returns the options with their limits on states, work and memory no higher than these. Zero is no limit.
func (o Options) AtMost(most exact.Limits) Options {
	lower := func(a, b int64) int64 { return min(cmp.Or(a, b), cmp.Or(b, a)) }
	limits := &o.Limits
	limits.States, limits.Work, limits.Memory = lower(limits.States, most.States), lower(limits.Work, most.Work), lower(limits.Memory, most.Memory)
	return o
}

// NewBudget starts the clock on one piece of the exact side's work.
func (o Options) NewBudget(ctx context.Context) *exact.Budget {
	limits := o.Limits
	limits.Workers = o.Workers
	return exact.NewBudget(ctx, limits)
}

// A Question is an ask about a game or, without one, a call for the joint
// distribution of some measures.
type Question struct {
	Game     *Game
	Ask      *ask.Ask
	Measures []solvers.Call
	// Trials, if set, takes the place of the batch's.
	Trials uint64
	// Against, if set, is the same game written a second time.
	Against *Game
	// Settled, if set, has a question without an exact side simulated until it is true of the answer so far.
	Settled func(*Answer) bool
}

// An Answer is what became of a [Question].
type Answer struct {
	Question
	// Err says that the question is bad input. Nothing else is then of use.
	Err error
	// Exact is the ask's value on the exact side. It is nil if that side did not
	// run, and if it has none to give: Missing then says why.
	Exact   *ask.Value
	Missing error
	// Simulated is set when the simulated side gave a value.
	Simulated *Simulated
	// Rows are the distribution, for a question without an ask.
	Rows []Row
	// Pairings are the distributions behind the answer.
	Pairings []*Pairing
	// Quantities are those that the ask mentions.
	Quantities []*Quantity
	// Objections say how the two sides differ. There are none when they agree.
	Objections []string

	batch *Batch
	terms []*term
	uses  map[*Quantity]bool
	// against is the second formulation's answer, and isCompared is set in both.
	against    *Answer
	isCompared bool
}

// Simulated is an ask's value on the simulated side.
type Simulated struct {
	// Trials is 0 for an ask without chance, which is recounted instead.
	Trials uint64
	// Bounds hold the true value, unless the batch's alpha strikes.
	Bounds ask.Value
}

// A Row is one outcome of a distribution.
type Row struct {
	Ask   string // the condition that it stands for, as an ask
	Label string // the measures' values
	// Exact is unbounded when the exact side did not run.
	Exact interval.Number
	// Share and Bounds are unbounded when the simulated side did not run.
	Share, Bounds interval.Number
}

// HasChance reports whether the answer rests on a distribution.
func (a *Answer) HasChance() bool { return len(a.Pairings) > 0 }

// Compared reports whether both sides ran on every distribution behind the answer.
func (a *Answer) Compared() bool {
	return a.HasChance() && !slices.ContainsFunc(a.Pairings, func(p *Pairing) bool { return p.Report == nil })
}

// IsSampled reports whether the counts came from another program, and not from our simulator.
func (a *Answer) IsSampled() bool { return a.batch.options.Samples != "" }

// PastLimit reports whether the exact side gave up at a limit, or does not exist.
func (a *Answer) PastLimit() bool { return isLimit(a.Missing) }

// Runaway returns the error of a model whose states did not run out, if there is one.
func (a *Answer) Runaway() error {
	if _, found := errors.AsType[*solvers.RunawayError](a.Missing); found {
		return a.Missing
	}
	return nil
}

func isLimit(err error) bool {
	_, found := errors.AsType[*exact.LimitError](err)
	_, absent := errors.AsType[*solvers.NoSideError](err)
	return found || absent
}

func isNoValue(err error) bool {
	_, found := errors.AsType[*solvers.NoValueError](err)
	return found
}

// fail records why the exact side has no value, or that the question is bad.
func (a *Answer) fail(err error) {
	err = WithRemedy(err)
	if a.batch.options.Sides != SimulatedOnly && (isLimit(err) || isNoValue(err)) {
		a.Missing = err
	} else {
		a.Err = err
	}
}

// WantsBothSides reports whether the batch was to compute both ways.
func (a *Answer) WantsBothSides() bool { return a.batch.options.Sides == Both }

// Kernels names the code paths that the simulators ran on; empty if none did.
func (a *Answer) Kernels() string {
	var names []string
	for _, p := range a.Pairings {
		if p.Kernel != simulate.Auto {
			names = lists.AppendNew(names, p.Kernel.String())
		}
	}
	return strings.Join(names, ", ")
}
