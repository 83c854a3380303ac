package model

import (
	"math"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/keyset"
	"github.com/bothways-go/bothways/model/internal/engine"
	"github.com/bothways-go/bothways/simulate"
)

// randomSearch looks for more states than the limit allows, and returns the last if it finds them.
// It is a depth-first search that takes one random branch at a time. In a game that runs away, that
// finds states far faster than listing every branch does; in most others it soon stops getting deeper.
//
// It spends nothing of the budget, and its draws are fixed.
func (g *Game[S]) randomSearch(budget *exact.Budget) (latest []byte, isPastLimit bool) {
	const (
		workPerSample, workPerDepth, firstWork = 60, 1000, 10_000_000
		// A state is left after so many samples that are not new, or after some that end the game:
		// at first many, and then a few times the most that have ever come before a new state.
		mostKnown, firstEndings, firstDepth, patience = 32, 128, 64, 4
		// The search can go back this far.
		keptStates = 1 << 10
	)
	p := g.newPlayer(recorder{}, g.newEngine)
	p.turn.stream = simulate.NewStream(0, math.MaxUint64)
	p.trial.Stream = p.turn.stream
	p.trial.Decide = func(_, _ []byte, options int) (int64, error) { return int64(p.turn.stream.Below(uint64(options))), nil }
	var found keyset.Set
	var path [keptStates][]byte
	path[0] = g.packer.pack(nil, g.rules.Start)
	found.Add(path[0], keyset.Hash(path[0]), 0)
	var known, endings, longestWait int
	for depth, deepest, work := 0, 0, int64(0); work < firstWork+workPerDepth*int64(depth); {
		next, ended, err := p.sample(path[depth%keptStates])
		if err != nil {
			break
		}
		work += workPerSample + p.trial.Work + int64(len(next))
		isNew := false
		if ended {
			endings++
		} else {
			_, isNew = found.Add(next, keyset.Hash(next), 0)
			known++
		}
		if isNew {
			longestWait = max(longestWait, endings)
			depth, deepest, known, endings = depth+1, max(deepest, depth+1), 0, 0
			path[depth%keptStates] = append(path[depth%keptStates][:0], next...)
			if int64(found.Len()) > g.rules.Limits.States {
				return path[depth%keptStates], true
			}
			if found.Len()%keptStates == 0 && budget.Foresee(0, float64(found.Bytes())) != nil {
				return nil, false
			}
		}
		if known >= mostKnown || endings >= firstEndings || deepest >= firstDepth && endings > patience*longestWait {
			depth, known, endings = depth-1, 0, 0
		}
		if depth < 0 || depth <= deepest-keptStates {
			break
		}
	}
	return nil, false
}

// sample plays one step from a packed state, and leaves its work in the trial. The next state is good until the next call.
func (p *player[S]) sample(state []byte) (next []byte, ended bool, err error) {
	if p.compiled != nil {
		p.trial.Work = 0
		clear(p.trial.Gains)
		next, ended, err = p.compiled.Sample(state, &p.trial)
		if err != engine.ErrFallback {
			return next, ended, err
		}
	}
	before := p.turn.effort()
	p.turn.resetGains()
	p.state = p.game.packer.unpack(state)
	reached, ended, err := p.game.step(&p.turn, p.state)
	p.trial.Work = p.turn.effort() - before
	if ended || err != nil {
		return nil, ended, err
	}
	p.packed = p.game.packer.pack(p.packed[:0], reached)
	return p.packed, false, nil
}
