package model

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"time"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/outcome"
	"github.com/bothways-go/bothways/model/internal/engine"
	"github.com/bothways-go/bothways/simulate"
)

// A Simulation plays a game's own Step with random draws.
type Simulation struct {
	// Experiment is for [simulate.Run].
	Experiment simulate.Experiment[Outcome]
	// Work is that of a typical trial: its steps, draws and [Turn.Charge]s. It
	// comes from a few trials on a fixed stream, so it is the same on every run.
	Work int64
}

// Simulation prepares trials that record the fields. It spends the budget only
// on finding an optimal policy, where the rules have an aim.
func (g *Game[S]) Simulation(budget *exact.Budget, fields ...Field) (Simulation, error) {
	r, err := g.recorder(fields)
	if err == nil && g.objective() != "" {
		err = g.findPolicy(budget, anyPolicy)
	}
	if err == nil && g.trialWork == 0 {
		g.trialWork, err = g.pilot()
	}
	if err != nil {
		return Simulation{}, err
	}
	const workPerBlock = 1 << 13
	return Simulation{Work: g.trialWork, Experiment: simulate.Experiment[Outcome]{
		NewPlayer: func() simulate.Player[Outcome] { return g.newPlayer(r, g.newEngine) },
		BlockSize: max(1, workPerBlock>>bits.Len64(uint64(g.trialWork))),
	}}, nil
}

// pilot always plays Step itself, as seeded counts depend on the block size that it leads to.
func (g *Game[S]) pilot() (workPerTrial int64, err error) {
	const mostTrials, mostWork = 64, 20_000
	p, stream, trials := g.newPlayer(recorder{}, nil), simulate.NewStream(0, math.MaxUint64), int64(0)
	for ; trials < mostTrials && p.turn.work < mostWork; trials++ {
		if err := p.Play(stream, 1); err != nil {
			return 0, err
		}
	}
	return p.turn.work / trials, nil
}

type player[S comparable] struct {
	*outcome.Counter
	game     *Game[S]
	recorder recorder
	trial    engine.Trial
	// compiled, if any, is tried first.
	compiled engine.Engine

	turn   Turn
	state  S
	values []int64
	// The rest is room for finding decisions.
	packed, path, key []byte
}

func (g *Game[S]) newPlayer(r recorder, newEngine func() engine.Engine) *player[S] {
	p := &player[S]{Counter: outcome.NewCounter(r.layout), game: g, recorder: r, turn: g.newTurn()}
	limits := g.rules.Limits
	p.trial = engine.Trial{
		Decide:    func(state, path []byte, _ int) (int64, error) { return g.choice(&p.key, p.trial.Stream, state, path) },
		MostSteps: limits.Steps, MostWork: limits.Work,
		Measures: make([]engine.Number, len(g.rules.Measures)), Gains: make([]engine.Number, len(g.rules.Gains)),
	}
	if limits.Time > 0 {
		// A compiled engine reads no clock, and its work is about its time.
		p.trial.MostWork = int64(limits.Time)
	}
	p.turn.decide = func() (int64, error) {
		p.packed, p.path = g.packer.pack(p.packed[:0], p.state), appendPath(p.path[:0], p.turn.trail)
		return p.trial.Decide(p.packed, p.path, p.turn.choices[len(p.turn.choices)-1].Options)
	}
	if newEngine != nil {
		p.compiled = newEngine()
	}
	return p
}

// Play plays trials one after another.
func (p *player[S]) Play(stream *simulate.Stream, trials int) error {
	p.turn.stream, p.trial.Stream = stream, stream
	// Copying the stream costs as much as a short trial, so it is rewound by playing again from a checkpoint.
	checkpoint, since := *stream, 0
	for range trials {
		err := engine.ErrFallback
		if p.compiled != nil {
			err = p.playCompiled()
		}
		since++
		switch {
		case err == nil:
		case errors.Is(err, engine.ErrLongTrial):
			return fmt.Errorf("%w (in state %s)", p.tooLong(), p.game.describe(p.trial.State))
		case p.compiled == nil:
			err = p.playStep()
		default:
			p.game.fallbacks.Add(1)
			for *stream = checkpoint; since > 1; since-- {
				_ = p.playCompiled() // it has passed before
			}
			err = p.playStep()
			checkpoint, since = *stream, 0
		}
		if err == nil {
			p.values, err = p.recorder.pick(p.values[:0], &p.trial)
		}
		if err != nil {
			return err
		}
		p.Add(p.values, 1)
	}
	return nil
}

func (p *player[S]) playCompiled() error {
	p.trial.Steps, p.trial.Work = 0, 0
	clear(p.trial.Gains)
	return p.compiled.Play(&p.trial)
}

// playStep plays a trial by the rules' Step.
func (p *player[S]) playStep() error {
	// A clock starts at the first look, so that short trials never read it.
	const workPerLook = 25_000
	var deadline time.Time
	t, limits := &p.turn, p.game.rules.Limits
	t.resetGains()
	start, nextLook := t.effort(), t.effort()+workPerLook
	for p.state, p.trial.Steps = p.game.rules.Start, 0; ; p.trial.Steps++ {
		next, ended, err := p.game.step(t, p.state)
		if ended || err != nil {
			copy(p.trial.Measures, t.measures)
			copy(p.trial.Gains, t.gains)
			return err
		}
		tooLong := p.trial.Steps >= limits.Steps || limits.Time <= 0 && t.effort()-start > limits.Work
		if limits.Time > 0 && t.effort() >= nextLook {
			nextLook = t.effort() + workPerLook
			if deadline.IsZero() {
				deadline = time.Now().Add(limits.Time)
			}
			tooLong = tooLong || time.Now().After(deadline)
		}
		if tooLong {
			return p.game.blame(t, p.state, p.tooLong())
		}
		p.state = next
	}
}

func (p *player[S]) tooLong() error {
	switch limits := p.game.rules.Limits; {
	case p.trial.Steps >= limits.Steps:
		return longTrialError{exact.ModelStepLimit.Exceeded(limits.Steps)}
	case limits.Time > 0:
		return longTrialError{exact.ModelTimeLimit.Exceeded(int64(limits.Time))}
	default:
		return longTrialError{exact.ModelWorkLimit.Exceeded(limits.Work)}
	}
}

// A longTrialError does not wrap its limit, as that would say that only the exact side gave up.
type longTrialError struct{ limit *exact.LimitError }

func (e longTrialError) Error() string {
	return "the game may never end: a trial is " + e.limit.Error()
}

// Passed returns the limit, as [exact.LimitError.Passed] does.
func (e longTrialError) Passed() *exact.LimitError { return e.limit }
