package model

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/model/internal/engine"
	"github.com/bothways-go/bothways/simulate"
)

// This file has what games with hidden information or simultaneous moves need besides.

// errNoFraction is a limit, so that the simulator still answers.
var errNoFraction = fmt.Errorf("the optimal strategies are %w, so only the value can be enclosed", &exact.LimitError{Limit: "what fractions can give"})

// equilibrium solves a game that is not in turns.
func (g *Game[S]) equilibrium(budget *exact.Budget, wanted need) (*exact.Policy, error) {
	policy, err := g.graph.process.Equilibrium(budget, g.aim(), wanted == fractionOptimum)
	if cycle, isCycle := errors.AsType[*exact.HiddenCycleError](err); isCycle {
		return nil, fmt.Errorf("hidden information in a game that can repeat a state is not supported: the state %s can come again; keep a count of the moves in the state, and end the game at some number of them",
			g.describe(g.graph.stateAt(cycle.State)))
	}
	if lapse, isLapse := errors.AsType[*exact.RecallError](err); isLapse {
		return nil, g.explainRecall(lapse)
	}
	if err == nil && wanted == fractionOptimum && policy.Value() == nil {
		return nil, errors.New("the value was not found as a fraction, and may be irrational, as moves are simultaneous and states repeat; it can be enclosed")
	}
	return policy, err
}

func (g *Game[S]) explainRecall(lapse *exact.RecallError) error {
	at, err := g.optionAt(g.graph.siteOf(lapse.Node), 0)
	if err != nil {
		return err
	}
	var ways [2]string
	for i, move := range lapse.Before {
		ways[i] = "before any decision of theirs"
		if move.Node < 0 {
			continue
		}
		before, err := g.optionAt(g.graph.siteOf(move.Node), move.Option)
		if err != nil {
			return err
		}
		ways[i] = "after choosing " + shorten(before.Label) + " " + g.where(before)
		if _, hasView := g.graph.process.View(move.Node); hasView {
			ways[i] = "after choosing " + shorten(before.Label) + " on seeing " + shorten(before.View)
		}
	}
	return fmt.Errorf("the game lacks perfect recall: player %d sees %s both %s and %s; a view must tell all that the player has seen and chosen before",
		at.Player, shorten(at.View), ways[0], ways[1])
}

// checkNearness refuses to follow strategies that are not proved to be within the budget's digits of the optimum.
func (g *Game[S]) checkNearness(budget *exact.Budget) error {
	const defaultDigits = 10
	if !g.policy.IsApproximate() {
		return nil
	}
	digits := budget.Limits().Digits
	if digits == 0 {
		digits = defaultDigits
	}
	optimum := g.policy.Optimum()
	width, _ := new(big.Rat).Sub(optimum.High, optimum.Low).Float64()
	if _, size := optimum.Abs().Floats(); width > max(size, 1)*math.Pow10(-digits) {
		return errNoFraction
	}
	return nil
}

// meanByValue returns the mean of a score that is linear in the measure aimed at, which every equilibrium gives alike.
func (g *Game[S]) meanByValue(score func(Outcome) *big.Rat, fields []Field) (mean exact.Enclosure, isLinear bool) {
	r, err := g.recorder(fields)
	if err != nil || g.graph.process.IsInTurns() || len(fields) != 1 || fields[0].Measure != g.objective() || fields[0].Capped {
		return mean, false
	}
	f := &r.fields[0]
	values, isKnown := g.valuesToTry(f)
	if !isKnown {
		return mean, false
	}
	first, slope := score(r.layout.Key(values[0])), new(big.Rat)
	for i, value := range values[1:] {
		rise := new(big.Rat).Sub(score(r.layout.Key(value)), first)
		rise.Quo(rise, new(big.Rat).Sub(big.NewRat(value, 1), big.NewRat(values[0], 1)))
		if i > 0 && rise.Cmp(slope) != 0 {
			return mean, false
		}
		slope = rise
	}
	offset := g.policy.Optimum().Mul(interval.Int(f.Denominator)).Sub(interval.Int(values[0]))
	return offset.Mul(interval.Point(slope)).Add(interval.Point(first)), true
}

// valuesToTry returns distinct values of a field, such that a score that is linear on those is so wherever the game goes.
func (g *Game[S]) valuesToTry(f *recorded) (values []int64, isKnown bool) {
	if f.kind == fromEnding {
		for packed := range g.graph.endings.All() {
			value, err := f.scale(engine.Numbers(packed)[f.place])
			values = append(values, value)
			if err != nil {
				return nil, false
			}
		}
		slices.Sort(values)
		return slices.Compact(values), true
	}
	// The score is linear from the cap up.
	falls, _ := g.GainFalls(nil, f.Measure)
	return []int64{0, 1}, f.Moments && (f.Cap == math.MinInt64 || f.Cap <= 0 && !falls)
}

// optionsAt yields the options that the policy takes at a decision, each with its chance, which is nil if it is 1.
func (g *Game[S]) optionsAt(node int) iter.Seq2[int, *big.Rat] {
	return func(yield func(int, *big.Rat) bool) {
		weights, total := g.policy.Mix(node)
		if option, exists := g.policy.Choice(node); exists && weights == nil {
			yield(option, nil)
		}
		for option := range weights {
			if weights[option].Sign() > 0 && !yield(option, new(big.Rat).SetFrac(&weights[option], total)) {
				return
			}
		}
	}
}

// distinctSites yields one site for each decision as its player knows it, and whether the policy can lead there.
func (g *Game[S]) distinctSites(yield func(site, bool) bool) {
	process, reached := &g.graph.process, g.policy.Reached()
	viewReached, viewListed := make([]bool, len(g.graph.views)), make([]bool, len(g.graph.views))
	for node, isReached := range reached {
		if view, hasView := process.View(node); hasView && isReached {
			viewReached[view] = true
		}
	}
	// Player 2's half of a simultaneous decision has a node for each of player 1's options.
	repeats := map[int]bool{}
	for at := range g.graph.sites {
		if process.IsTogether(at.node) {
			for i, e := range process.Edges(at.node) {
				repeats[int(e.To)], reached[e.To] = i > 0, reached[at.node]
			}
		}
		isRepeat, isReached := repeats[at.node], reached[at.node]
		delete(repeats, at.node)
		if view, hasView := process.View(at.node); hasView {
			isRepeat, isReached, viewListed[view] = viewListed[view], viewReached[view], true
		}
		if !isRepeat && !yield(at, isReached) {
			return
		}
	}
}

// drawOption draws an option with the chance of its weight over the total, exactly, however long those are.
func drawOption(stream *simulate.Stream, weights []big.Int, total *big.Int) (option int64) {
	if total.IsUint64() {
		for left := stream.Below(total.Uint64()); left >= weights[option].Uint64(); option++ {
			left -= weights[option].Uint64()
		}
		return option
	}
	left, random := new(big.Int).Set(total), make([]byte, (total.BitLen()+63)/64*8)
	for left.Cmp(total) >= 0 {
		for i := 0; i < len(random); i += 8 {
			binary.BigEndian.PutUint64(random[i:], stream.Uint64())
		}
		left.Rsh(left.SetBytes(random), uint(8*len(random)-total.BitLen()))
	}
	for ; left.Cmp(&weights[option]) >= 0; option++ {
		left.Sub(left, &weights[option])
	}
	return option
}
