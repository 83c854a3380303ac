// Package solvers says what a problem is: a game with parameters, whose numbers
// can be found both by an exact solver and by an independent simulator.
//
// Each problem has a folder below this one. There, internal/rules holds the
// parsed parameters as plain data, internal/solver is the exact side, and
// internal/sim is the simulator. Those two share the rules and nothing else.
// The folder's own package reads the parameters and wires the sides to
// [Instance]. Package catalog lists the problems.
package solvers

import (
	"errors"
	"math/big"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/outcome"
	"github.com/bothways-go/bothways/simulate"
)

// Params are a problem's parameters as typed, each with its place.
type Params = input.Map

// ParseParams reads parameters from a YAML mapping, such as "{hand: 5}".
func ParseParams(yaml string) (Params, error) {
	value, err := input.Parse("", []byte(yaml), input.DefaultLimits())
	if err != nil {
		return Params{}, err
	}
	return value.AsMap("params")
}

// An Outcome holds the values of a request's measures in one trial.
type Outcome = outcome.Key

// OutcomeOf returns the outcome with these values, uncapped. [Layout.Key] applies a request's caps.
func OutcomeOf(values ...int64) Outcome { return outcome.Of(values...) }

// A Layout has a [Field] for each measure of a request, and its method Key makes their [Outcome].
type Layout = outcome.Layout

// A Field has the Low and High of one measure. If it is Capped, High stands for every value from there up.
type Field = outcome.Field

// A Problem is a family of games.
type Problem struct {
	Name    string
	Summary string // one line
	// Parameters choose the game. Measures vary from trial to trial, and
	// quantities are fixed by the parameters.
	Parameters, Measures, Quantities Entries
	// Meanings has the words that a model's own author gave its measures and parameters, by name.
	Meanings map[string]string
	// Examples are command lines, without the program's name.
	Examples []string
	// Program is a shell command that knows the problem. Tests and audits from Go
	// write it in their lines to reproduce an answer; by default it is "go run .".
	Program string
	// OverviewParams, a YAML mapping, has the defaults that differ when the user asks nothing.
	OverviewParams string
	// Open checks the parameters. It does no costly work.
	Open func(Params) (Instance, error)
	// Source is the text of a model, whose Name is then its path. Its rules are
	// written once, so pairing it checks only the engines.
	Source []byte
}

// IsModel reports whether the problem comes from a model's file.
func (p Problem) IsModel() bool { return p.Source != nil }

// An Entry documents a parameter, a measure or a quantity.
type Entry struct {
	Name      string
	Arguments string // such as "(kind, ...)"; empty when it takes none
	Default   string // of a parameter, in YAML
	Meaning   string
	// Shape and Choices say what a parameter's value looks like, for editors.
	Shape   Shape
	Choices []string
}

// A Shape is the form of a parameter's value.
type Shape int

// The shapes. A ScalarShape is a name or a number of any sort.
const (
	ScalarShape Shape = iota
	WholeShape
	TruthShape
	ListShape
	MappingShape
	AnyShape
)

// Entries document all of a problem's names of one sort.
type Entries []Entry

// Names returns the name of each entry.
func (entries Entries) Names() []string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name
	}
	return names
}

// An Instance is a problem with its parameters. It may keep what it has worked
// out, and is for one goroutine at a time.
//
// A method that is past its budget returns an error that wraps
// [*exact.LimitError], and may be called again with another budget.
type Instance interface {
	// Overview returns the asks to answer when the user gives none. A measure
	// alone stands for its distribution.
	Overview() []string
	// Measure checks a call of one of the problem's measures and describes it.
	Measure(Call) (Measure, error)
	// Solve finds the joint distribution of the measures, on the exact side.
	Solve(*exact.Budget, Request) (Solution, error)
	// Simulator prepares trials that record the measures. It turns to the exact
	// side only for the moves of a perfect player.
	Simulator(*exact.Budget, Request) (Simulator, error)
	// Quantity answers a call of one of the problem's quantities, on the exact side.
	Quantity(*exact.Budget, Call) (Result, error)
	// Recount answers the same call on the simulator's side alone, by brute
	// force or by replay. It returns [ErrNoRecount] where it has no way to.
	Recount(*exact.Budget, Call) (Result, error)
}

// ErrNoRecount says that only the exact side can find a quantity.
var ErrNoRecount = errors.New("only the exact side can find it")

// A Confirmer is an [Instance] that can put a quantity to the test on the
// simulator's side, by replay or play-outs, when it is too large to recount.
type Confirmer interface {
	// Confirm returns [ErrNoRecount] for a quantity that it cannot test.
	Confirm(budget *exact.Budget, call Call, result Result, stream *simulate.Stream) (Confirmation, error)
}

// A SecondSolver is an [Instance] with a second exact method for its
// distributions, which shares only the parameters with [Instance.Solve].
type SecondSolver interface {
	// SolveAgain returns the distribution and the method's name. It ignores the
	// request's tail, and returns [ErrNoRecount] where it has no method.
	SolveAgain(*exact.Budget, Request) (dist exact.Dist[Outcome], method string, err error)
}

// A TieFinder is an [Instance] whose distributions follow one optimal policy, of which there may be several.
type TieFinder interface {
	// MeanRange encloses the mean score under every optimal policy.
	MeanRange(budget *exact.Budget, request Request, score func(Outcome) *big.Rat) (Tie, error)
}

// A Tie is how far a mean depends on the choice among optimal policies.
type Tie struct {
	// Where names a decision with several optimal options; empty if the mean does not depend on any.
	Where string
	// Means holds the mean under each optimal policy. It is nil if that cannot be found.
	Means *exact.Enclosure
}

// A Noticer is an [Instance] with something to tell that is no error, such as why it runs slowly.
type Noticer interface {
	// Notices is called after the work is done. What it says must not depend on the workers.
	Notices() []string
}

// An Explainer is an [Instance] with lines that explain its overview.
type Explainer interface {
	Legend() []string
}

// A Strategist is an [Instance] whose decisions can be left to named strategies.
type Strategist interface {
	// WithPlay returns the game in which each player, from the first, plays the
	// strategy of that name. The name best, or none, is an optimal one.
	WithPlay(strategies []string) (Instance, error)
}

// A Decider is an [Instance] of a game whose decisions follow a policy: an
// optimal one, unless [Strategist.WithPlay] has named another.
type Decider interface {
	// Policy lists what each player does at each decision.
	Policy(*exact.Budget) ([]Decision, error)
}

// A Decision is one line of a policy. A mixed strategy has one for each option that it may take.
type Decision struct {
	// State is what the player knows: the game's state, or the view that the rules give.
	State string
	// Draws are those of the step so far; empty for a view.
	Draws, Choice string
	// Reached says that the policy itself can lead there.
	Reached bool
	// Player is 1 or 2, or 0 in a game of one player.
	Player int
	// Chance is that of the choice, as a fraction such as "1/3"; empty if it is certain.
	Chance string
}

// A Mistake is a decision at which a named strategy gives something away.
type Mistake struct {
	// Decision is what the strategy does. For one that draws, Choice may list several options.
	Decision
	// Better is an option that earns more.
	Better string
	// Loss estimates what the strategy gives away there, times how often it gets there. It is above 0.
	Loss float64
}

// A RunawayError says that a model's states went past a limit before they ran
// out. Nothing tells a large game from an endless one, so it counts as bad input.
type RunawayError struct {
	Err error
}

// Error returns the cause's text.
func (e *RunawayError) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e *RunawayError) Unwrap() error { return e.Err }

// A Confirmation is what a second method made of a quantity.
type Confirmation struct {
	Method string // such as "the referee's replay"
	// Objection says what the method found against the result; empty if nothing.
	Objection string
	// Proof says that the method would have objected to any other value. For an
	// optimum, it has also shown that nothing is better.
	Proof bool
}

// A Measure describes a whole number that varies from trial to trial.
type Measure struct {
	// Low and High bound it in every trial, as the rules alone imply. High is
	// math.MaxInt64 when there is no upper bound, and Low math.MinInt64 likewise.
	Low, High int64
	// Truth says that it is a condition, recorded as 0 or 1.
	Truth bool
	// Denominator, if above 1, is what the recorded number is divided by to give
	// the measure. Low and High bound the recorded number.
	Denominator int64
	// Endless says that it may take infinitely many values, as the steps of a game
	// that can repeat a state. See [Tail].
	Endless bool
	// Uncapped says that a cap on it saves no work, so that asks with different
	// thresholds should share one request.
	Uncapped bool
}

// Value returns what a recorded number stands for.
func (m Measure) Value(recorded int64) *big.Rat { return big.NewRat(recorded, max(m.Denominator, 1)) }

// A Request names the measures to record together.
type Request struct {
	// Measures have passed [Instance.Measure]. There is at least one.
	Measures []Call
	// Layout has a field for each, with the cap past which the ask cannot tell
	// its values apart. Both sides make their outcomes with it.
	Layout Layout
	// Tail, if wanted, lets the exact side sum up an endless measure's large values.
	Tail TailRequest
}

// A TailRequest asks for a [Tail].
type TailRequest struct {
	Wanted bool
	Field  int   // the endless measure's, which the layout does not cap
	From   int64 // the values below this must be listed one by one
}

// A Tail stands for all of an endless measure's values from some number up. The
// exact side records them as that number, and the simulator as they are.
type Tail struct {
	From int64 // at least the request's
	// Moments describe the recorded number within each outcome that has it at From.
	Moments map[Outcome]exact.Moments
}

// A Solution is the exact side's answer to a [Request].
type Solution struct {
	// Dist is the distribution of a trial's outcome, or of one picked at random
	// from its bag.
	Dist exact.Dist[Outcome]
	// TrialVariance is set when a trial is a bag of several outcomes. It encloses
	// the variance, between trials, of the mean score in a bag.
	TrialVariance func(score func(Outcome) float64) (low, high float64)
	// Tail is set when one was asked for, unless Dist lists every value anyway.
	Tail *Tail
	// Walk is set when Dist is the share of a Markov chain's steps, in the long
	// run or in a bag. A source may have counted the steps of one long walk.
	Walk func() Walk
}

// A Walk is a Markov chain, with one outcome counted for each step.
type Walk []WalkState

// A WalkState is one state of a [Walk].
type WalkState struct {
	// Outcome is counted for a step that ends here.
	Outcome Outcome
	// Next has the places in the walk that a step can lead to, and Chances the chance of each.
	Next    []int
	Chances []float64
}

// A Simulator is the simulated side's answer to a [Request].
type Simulator struct {
	Experiment simulate.Experiment[Outcome]
	// DefaultTrials is about a tenth of a second's work. It follows from the
	// parameters alone.
	DefaultTrials uint64
	// Nanoseconds, if set, is a better guess at one trial's time than DefaultTrials
	// gives. It too follows from the parameters alone, and never from a clock.
	Nanoseconds float64
}

// A Result is the value of a quantity.
type Result struct {
	Value Value
	// Method says how it was found, such as "breadth-first search".
	Method string
	// IsLookup says that it is data, which either side only looks up. A recount then confirms nothing.
	IsLookup bool
	// Plan, for an optimum, is a way to reach it, one step to a line.
	Plan []string
	// Attained, for an optimum, is what the legal plan among the parameters earns,
	// or player 1's named strategy.
	Attained *Value
	// Mistakes are the few decisions where that strategy loses most, the worst first.
	Mistakes []Mistake
}

// A NoSideError says at once that one side does not exist for these parameters,
// or that it would be hopeless. The other side then answers alone.
type NoSideError struct {
	Reason string
}

// Error returns the reason.
func (e *NoSideError) Error() string { return e.Reason }

// A NoValueError says that a quantity does not exist for these parameters, as
// the final cash of a plan that breaks the rules. Any figure printed for it is wrong.
type NoValueError struct {
	Reason string
}

// Error returns the reason.
func (e *NoValueError) Error() string { return e.Reason }
