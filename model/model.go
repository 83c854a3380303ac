// Package model takes a game's rules, written once as a Go function, through both
// the exact engines and the simulator.
//
// The function plays one step, and draws from a [Turn]. The exact side calls it
// once for every way that the draws can go, from every state that can be reached.
// The simulator calls it with random draws, and takes nothing from the exact side
// but the choices of an optimal player. As the two share the rules, their
// agreement checks the engines and not the rules.
package model

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/model/internal/engine"
)

// Steps is the measure that every game has: the calls of Step that returned a state.
const Steps = "steps"

// Rules define a game whose states are of type S. Equal states are merged.
type Rules[S comparable] struct {
	Start S
	// Step returns the next state, or ends the game by returning the error from
	// [Turn.Done]. It must depend only on the state and its draws, and is called
	// from many goroutines at once.
	Step func(turn *Turn, state S) (S, error)
	// Measures name the values given to [Turn.Done], in order.
	Measures []string
	// Gains name the measures that [Turn.Gain] adds to. Each starts at 0 and is no
	// part of the state, and can be asked of and aimed at wherever [Steps] can.
	Gains []string
	// Meanings put measures in words, for reports.
	Meanings map[string]string
	// One of Maximize and Minimize names the measure that decisions aim at.
	Maximize, Minimize string
	// Strategies are fixed ways to play, and Play names the one that each player
	// follows. No name, or [Optimal], leaves that player's decisions to the solver.
	Strategies map[string]Strategy[S]
	Play       [2]string
	// DescribeView writes a [Choice.View] for people; nil means as it is.
	DescribeView func(string) string
	// Describe writes a state for people; nil means [fmt.Sprint].
	Describe func(S) string
	Limits   Limits
}

// Limits stop a game that runs away. A zero field takes its default.
type Limits struct {
	States int64 // distinct ones, and ways for one step to go; 10,000,000
	Steps  int64 // in one simulated trial; 5,000,000
	// Work is that of one simulated trial, as [exact.Limits] counts it; 5,000,000,000.
	// It applies only where Time is not set.
	Work int64
	Time time.Duration // for one simulated trial, on the clock; none
}

// A Game is a set of [Rules] with what has been worked out about them. Its
// methods are for one goroutine at a time.
type Game[S comparable] struct {
	rules     Rules[S]
	packer    *packer[S]
	newEngine func() engine.Engine // nil if there is only Step
	fallbacks atomic.Int64
	// isFree, if set, picks out decisions that are left to the solver though their player is named.
	isFree func(S, Choice) bool

	graph        *graph
	policy       *exact.Policy
	policyDigits int // that it was found for
	trialWork    int64
	// refusal is why exploring failed under the limits refusedAt.
	refusal   error
	refusedAt exact.Limits
}

// New checks the rules. It does not run them.
func New[S comparable](rules Rules[S]) (*Game[S], error) {
	if rules.Step == nil {
		return nil, errors.New("the rules have no Step")
	}
	rules.Measures, rules.Gains, rules.Meanings = slices.Clone(rules.Measures), slices.Clone(rules.Gains), maps.Clone(rules.Meanings)
	names := slices.Concat([]string{Steps}, rules.Measures, rules.Gains)
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			return nil, fmt.Errorf("there is a measure called %s already", words.Quote(name))
		}
	}
	if rules.Describe == nil {
		rules.Describe = func(state S) string { return fmt.Sprint(state) }
	}
	if rules.DescribeView == nil {
		rules.DescribeView = func(view string) string { return view }
	}
	rules.Strategies = maps.Clone(rules.Strategies)
	given, defaults := rules.Limits, input.DefaultLimits().Model
	rules.Limits = Limits{States: cmp.Or(given.States, defaults.States), Steps: cmp.Or(given.Steps, defaults.Steps), Work: cmp.Or(given.Work, defaults.Work), Time: given.Time}
	g := &Game[S]{rules: rules, packer: newPacker[S]()}
	for _, name := range slices.Sorted(maps.Keys(rules.Meanings)) {
		if _, err := g.source(name); err != nil {
			return nil, fmt.Errorf("in Meanings, %w", err)
		}
	}
	if err := g.checkPlay(); err != nil {
		return nil, err
	}
	if rules.Maximize != "" && rules.Minimize != "" {
		return nil, errors.New("maximize and minimize are both set; keep one")
	}
	if g.objective() != "" {
		if _, err := g.source(g.objective()); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// NewCompiled is [New] for package starmodel, which has a faster engine for its
// rules. The rules' Step stays the reference.
func NewCompiled(rules Rules[string], newEngine func() engine.Engine) (*Game[string], error) {
	g, err := New(rules)
	if err == nil {
		g.newEngine = newEngine
	}
	return g, err
}

// Fallbacks counts the states and trials that a compiled engine has left to Step.
// A state may be counted twice, so only whether there are any is the same on every run.
func (g *Game[S]) Fallbacks() int64 { return g.fallbacks.Load() }

func (g *Game[S]) objective() string { return cmp.Or(g.rules.Maximize, g.rules.Minimize) }
