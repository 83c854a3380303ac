package model

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/model/internal/engine"
)

// An expander enumerates steps for one goroutine. It asks the compiled engine if
// there is one, and otherwise plays Step again and again with its last draw moved on.
type expander[S comparable] struct {
	game     *Game[S]
	compiled engine.Engine
	turn     Turn
	open     []openDecision // those in the latest trail, after one for the step's start
	packed   []byte
	budget   *exact.Budget
	nextTick int64
	// slowness scales the work that Step reports.
	slowness int64
}

// An openDecision is at a place in the trail, and has its first option at a node.
type openDecision struct {
	at    int
	first engine.Node
}

func (g *Game[S]) newExpander(budget *exact.Budget) (expand func([]byte, *engine.Steps) error) {
	e := &expander[S]{game: g, turn: g.newTurn(), budget: budget, slowness: 1}
	if g.newEngine != nil {
		// An interpreter's meter counts low, so that no trial is stopped early. At that rate a limit of 40 s would take minutes.
		e.compiled, e.slowness = g.newEngine(), 2
	}
	return e.expand
}

func (e *expander[S]) expand(packed []byte, out *engine.Steps) error {
	if e.compiled != nil {
		err := e.compiled.Expand(packed, out)
		if err == nil {
			return nil
		}
		if failure, hasPath := errors.AsType[*engine.PathError](err); hasPath {
			if _, err := e.game.replay(e.game.packer.unpack(packed), failure.Path, nil); err != nil && !errors.Is(err, errImpure) {
				return err
			}
		} else if !errors.Is(err, engine.ErrFallback) {
			return err
		}
		e.game.fallbacks.Add(1)
		out.Restart()
	}
	return e.enumerate(e.game.packer.unpack(packed), out)
}

var errNoObjective = errors.New("choose needs an aim: name a measure in maximize or minimize")

func (e *expander[S]) enumerate(state S, out *engine.Steps) error {
	t, limit := &e.turn, e.game.rules.Limits.States
	t.scripted, e.open = 0, append(e.open[:0], openDecision{at: -1, first: engine.Root})
	for ways, forecast := int64(1), (forecast{}); ; ways++ {
		before := t.effort()
		t.resetGains()
		next, ended, err := e.game.step(t, state)
		if err != nil {
			return err
		}
		if len(t.choices) > 0 && e.game.objective() == "" {
			return e.game.blame(t, state, errNoObjective)
		}
		from, chance, gains := engine.Root, engine.Chance{}, t.gains
		if len(t.choices) == 0 {
			chance = chanceOf(t.trail)
			out.Work += workOf(chance, t.trail)
		} else {
			from, chance, gains = e.reportDecisions(out)
		}
		if ended {
			out.End(from, chance, gains, t.measures)
		} else {
			e.packed = e.game.packer.pack(e.packed[:0], next)
			out.State(from, chance, gains, e.packed)
		}
		if ways > limit || ways > fewWays && forecast.exceeds(t.trail, ways, limit) {
			past := exact.ModelStateLimit.Exceeded(limit)
			past.Limit = words.Count(limit, "way") + " to go"
			return e.game.blame(t, state, fmt.Errorf("the step is %w", past))
		}
		out.Work += e.slowness * (t.effort() - before)
		if out.IsCheckDue() {
			err = out.Check(0)
		}
		// Step may be slow without saying so, so the context is looked at now and then.
		if err == nil && t.work >= e.nextTick {
			const drawsPerTick = 512
			e.nextTick, err = t.work+drawsPerTick, e.budget.Tick()
		}
		if err != nil || !t.moveOn() {
			return err
		}
		for e.open[len(e.open)-1].at >= t.scripted {
			e.open = e.open[:len(e.open)-1]
		}
	}
}

// reportDecisions reports those on the latest trail that are new, and returns the branch from the last to the trail's end.
func (e *expander[S]) reportDecisions(out *engine.Steps) (engine.Node, engine.Chance, []engine.Number) {
	t := &e.turn
	// branch describes the trail from the last open decision to a place.
	branch := func(end int) (engine.Node, engine.Chance, []engine.Number) {
		last := e.open[len(e.open)-1]
		if last.at >= 0 {
			last.first += engine.Node(t.trail[last.at].index)
		}
		draws := t.trail[last.at+1 : end]
		chance := chanceOf(draws)
		out.Work += workOf(chance, draws)
		return last.first, chance, t.gainsAfter(len(e.open) - 1)
	}
	for at := t.scripted; at < len(t.trail); at++ {
		if t.trail[at].kind != chosen {
			continue
		}
		from, chance, gains := branch(at)
		e.packed = appendPath(e.packed[:0], t.trail[:at])
		choice := &t.choices[len(e.open)-1]
		e.open = append(e.open, openDecision{at, out.Decide(from, chance, gains, e.packed, choice.Player, choice.Options)})
		if choice.together {
			out.Together()
		}
		if choice.HasView {
			e.packed = appendOptions(e.packed[:0], &choice.Choice)
			out.See([]byte(choice.View), e.packed)
		}
	}
	return branch(len(t.trail))
}

// workOf returns what the chance of some draws cost beyond the draws themselves.
func workOf(chance engine.Chance, draws []draw) int64 {
	if chance.Large == nil {
		return 0
	}
	return 1100 + 100*int64(len(draws)) + 8*int64(chance.Large.Denom().BitLen())
}

// moveOn scripts the next way for the step to go, if there is one.
func (t *Turn) moveOn() bool {
	for at := len(t.trail) - 1; at >= 0; at-- {
		if d := &t.trail[at]; d.next < d.options {
			t.scripted, d.index = at+1, d.next
			return true
		}
	}
	return false
}

func appendPath(path []byte, trail []draw) []byte {
	for i := range trail {
		path = engine.AppendPath(path, trail[i].index)
	}
	return path
}

// chanceOf returns the chance of draws that hold no decision.
func chanceOf(draws []draw) engine.Chance {
	chance := engine.Certain
	for i := range draws {
		d := &draws[i]
		overflow, bottom := bits.Mul64(chance.Bottom, d.total)
		if overflow > 0 || d.detail != nil {
			return chanceInParts(draws)
		}
		chance.Top, chance.Bottom = chance.Top*d.weight, bottom
	}
	return chance
}

// chanceInParts is chanceOf for draws with details, or whose chance may not fit two words.
func chanceInParts(draws []draw) engine.Chance {
	small, large := engine.Certain, [2]*big.Int{}
	spill := func(top, bottom *big.Int) {
		if large[0] == nil {
			large = [2]*big.Int{big.NewInt(1), big.NewInt(1)}
		}
		large[0].Mul(large[0], top)
		large[1].Mul(large[1], bottom)
	}
	times := func(top, bottom uint64) {
		topOverflow, _ := bits.Mul64(small.Top, top)
		if bottomOverflow, _ := bits.Mul64(small.Bottom, bottom); topOverflow|bottomOverflow > 0 {
			spill(new(big.Int).SetUint64(small.Top), new(big.Int).SetUint64(small.Bottom))
			small = engine.Certain
		}
		small.Top, small.Bottom = small.Top*top, small.Bottom*bottom
	}
	for i := range draws {
		d := &draws[i]
		times(d.weight, d.total)
		if d.detail != nil && d.detail.chance != nil {
			spill(d.detail.chance.Num(), d.detail.chance.Denom())
		} else if d.detail != nil {
			times(uint64(d.detail.place), uint64(d.detail.run))
		}
	}
	if large[0] == nil {
		return small
	}
	spill(new(big.Int).SetUint64(small.Top), new(big.Int).SetUint64(small.Bottom))
	return engine.Chance{Large: new(big.Rat).SetFrac(large[0], large[1])}
}

// A step gets no forecast for its first fewWays, as most have no more.
const fewWays = 16

// A forecast notes whether every trail that it has seen has had the same number of ways to go.
type forecast struct {
	ways   float64
	varied bool
}

// exceeds reports whether a step is past the limit, without playing it out: one
// draw has too many options, or a great many trails all say that the draws together do.
func (f *forecast) exceeds(trail []draw, played, limit int64) bool {
	const enough = 20_000
	ways := 1.0
	for i := range trail {
		d := &trail[i]
		if d.options > limit && d.total == uint64(d.options) {
			return true
		}
		ways *= d.ways()
	}
	f.ways, f.varied = ways, f.varied || played > fewWays+1 && ways != f.ways
	return played >= enough && !f.varied && ways > float64(limit)+0.5
}
