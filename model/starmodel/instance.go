package starmodel

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/model"
	"github.com/bothways-go/bothways/model/internal/engine"
	"github.com/bothways-go/bothways/model/internal/packed"
	"github.com/bothways-go/bothways/model/internal/vm"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

// An instance is a model with its parameters.
type instance struct {
	*file
	params parameters
	// play names the strategy that each player follows; empty for an optimal one.
	play [2]string
	// free is the game with player 1's name cleared, once that is needed.
	free *instance
	// isSolved says that the optimum has been found.
	isSolved bool

	// These are set on first use. Every ending must be like sample.
	rules    model.Rules[string]
	game     *model.Game[string]
	compiled *vm.Program
	sample   ending
	err      error
	// surveyed is the game once more, explored briefly to describe its measures.
	surveyed     *model.Game[string]
	denominators map[string]int64
}

func (f *file) newInstance(params parameters) *instance {
	return &instance{file: f, params: params, denominators: map[string]int64{}}
}

// locate gives an error the file's name, unless it has that.
func (in *instance) locate(err error) error {
	if _, placed := errors.AsType[*input.Error](err); placed || err == nil {
		return err
	}
	if _, misfits := errors.AsType[*model.DenominatorError](err); misfits {
		err = fmt.Errorf("%w; give its numerator and denominator as two measures, and divide in the ask, as in E(hits / shots)", err)
	}
	return &input.Error{Pos: in.pos, Err: err}
}

// interpreted returns the file's game as the interpreter plays it, which does as end says on reaching an ending.
func (in *instance) interpreted(aimless bool, end func(*runner, *model.Turn, ending) error) (model.Rules[string], error) {
	rules := model.Rules[string]{Describe: packed.Describe, Gains: in.gains,
		Limits: model.Limits{States: in.limits.States, Steps: in.limits.Steps, Time: in.limits.Time, Work: in.limits.MostWork()}}
	rules.Step = func(turn *model.Turn, state string) (string, error) {
		r, err := in.borrow()
		if err != nil {
			return "", err
		}
		defer in.runners.giveBack(r)
		r.aimless = aimless
		next, ended, err := r.play(turn, &in.params, rules.Start, state)
		if ended != nil {
			err = end(r, turn, *ended)
		}
		return next, err
	}
	r, err := in.borrow()
	if err != nil {
		return rules, err
	}
	defer in.runners.giveBack(r)
	rules.Start, err = r.firstState(&in.params)
	return rules, err
}

func (in *instance) prepare() error {
	if in.game != nil || in.err != nil {
		return in.err
	}
	if in.sample, in.err = in.firstEnding(); in.err != nil {
		return in.err
	}
	rules, err := in.interpreted(false, func(r *runner, turn *model.Turn, end ending) (err error) {
		if r.numbers, err = in.valuesLike(r.numbers[:0], end, in.sample); err != nil {
			return r.blameReturn(r.step, err)
		}
		return turn.DoneRat(r.numbers...)
	})
	if err == nil {
		rules.Measures, rules.Maximize, rules.Minimize = in.sample.names(), in.maximize, in.minimize
		rules.Play, rules.DescribeView, rules.Strategies = in.play, packed.Describe, map[string]model.Strategy[string]{}
		if meaning := in.meanings[in.objective()]; meaning != "" {
			rules.Meanings = map[string]string{in.objective(): meaning}
		}
		for _, name := range in.strategies {
			rules.Strategies[name] = following(name)
		}
		in.rules, in.compiled = rules, vm.Compile(in.compilable(rules.Start, in.sample))
		in.game, err = model.NewCompiled(rules, in.newEngine)
	}
	in.err = in.locate(err)
	return in.err
}

func (in *instance) compilable(start string, sample ending) vm.Rules {
	rules := vm.Rules{Tree: in.tree, Sandbox: in.program, Globals: in.globals, Params: &in.params, Start: start, Limits: in.limits}
	for _, measure := range sample {
		rules.Measures = append(rules.Measures, in.compiledMeasure(measure.name, measure.isTruth))
	}
	for _, gain := range in.gains {
		rules.Gains = append(rules.Gains, in.compiledMeasure(gain, false))
	}
	for player, name := range in.play {
		if name != "" {
			rules.Play[player] = strategy(in.globals, name)
		}
	}
	return rules
}

func (in *instance) newEngine() engine.Engine { return in.compiled.NewMachine() }

// Notices says why the interpreter had to do the work, if it did.
func (in *instance) Notices() []string {
	notices := slices.Clone(in.notices)
	if in.compiled == nil {
		return notices
	}
	if first, found := in.compiled.Fallback(); found {
		notices = append(notices, fmt.Sprintf("%v: the compiled engine leaves %s to the interpreter, which gives the same results and is many times slower",
			input.Pos{File: in.pos.File, Line: first.Line}, first.Reason))
	}
	return notices
}

// explore finds the states, which all exact work needs.
func (in *instance) explore(budget *exact.Budget) error {
	if err := in.prepare(); err != nil {
		return err
	}
	if in.uniformLine > 0 {
		return &solvers.NoSideError{Reason: fmt.Sprintf("%v: uniform() has infinitely many results, so the model has no exact side", input.Pos{File: in.pos.File, Line: in.uniformLine})}
	}
	_, err := in.game.States(budget)
	if !isLimit(err) {
		return in.locate(err)
	}
	if first, found := in.compiled.Fallback(); found && errors.As(err, new(*model.Error)) {
		err = fmt.Errorf("%w; %s", err, cmp.Or(first.Remedy, fmt.Sprintf("line %d has %s, so the interpreter ran the step, and merged none of its ways", first.Line, first.Reason)))
	}
	return &solvers.RunawayError{Err: in.locate(err)}
}

// Overview gives the optimum, each measure, and the game's mean length.
func (in *instance) Overview() (asks []string) {
	if in.prepare() != nil {
		return []string{"E(steps)"} // which reports the error
	}
	if in.objective() != "" {
		asks = append(asks, best)
	}
	for _, measure := range in.sample {
		if measure.isTruth {
			asks = append(asks, "P("+measure.name+")")
		} else if in.denominator(measure.name) == continuousDenominator {
			asks = append(asks, "E("+measure.name+")")
		} else {
			asks = append(asks, measure.name, "E("+measure.name+")")
		}
	}
	for _, gain := range in.gains {
		asks = append(asks, "E("+gain+")")
	}
	return append(asks, "E(steps)")
}

// Solve enumerates the model's draws.
func (in *instance) Solve(budget *exact.Budget, request solvers.Request) (solvers.Solution, error) {
	if err := in.explore(budget); err != nil {
		return solvers.Solution{}, err
	}
	found, err := in.game.Solve(budget, in.fieldsOf(request)...)
	if errors.Is(err, exact.ErrEndlessSteps) || errors.Is(err, exact.ErrEndlessTotal) {
		return solvers.Solution{}, &solvers.NoSideError{Reason: in.whyUnbounded(request, err)}
	}
	solution := solvers.Solution{Dist: found.Dist}
	if len(found.Moments) > 0 {
		solution.Tail = &solvers.Tail{From: found.StepCap, Moments: found.Moments}
	}
	return solution, in.locate(err)
}

// whyUnbounded words the refusal of a request that would list all values of an endless total.
func (in *instance) whyUnbounded(request solvers.Request, cause error) string {
	reason := fmt.Sprintf("in %v %v; an exact ask must then be at most quadratic in steps or in one gain, "+
		"or compare each by itself with a constant, as E(steps), var(steps) and P(steps <= 20) do", in.pos, cause)
	for _, call := range request.Measures {
		if in.mayFall(call.Name) {
			return fmt.Sprintf("%s; %s cannot be compared, as it may fall", reason, call.Name)
		}
	}
	return reason
}

// Simulator runs the model's code with random draws.
func (in *instance) Simulator(budget *exact.Budget, request solvers.Request) (solvers.Simulator, error) {
	return in.simulator(budget, in.fieldsOf(request)...)
}

// simulated returns the game to play. Where named strategies take every decision, it has no aim, so that nothing is explored.
func (in *instance) simulated(budget *exact.Budget) (*model.Game[string], error) {
	switch err := in.prepare(); {
	case err != nil || in.objective() == "":
		return in.game, err
	case !in.needsPolicy():
		rules := in.rules
		rules.Maximize, rules.Minimize = "", ""
		return model.NewCompiled(rules, in.newEngine)
	case in.uniformLine > 0:
		return nil, in.at("step").Errorf("a model with uniform() has no exact side, which optimal decisions need; draw with roll or pick, or name a strategy for each player")
	}
	return in.game, in.explore(budget)
}

func (in *instance) simulator(budget *exact.Budget, fields ...model.Field) (solvers.Simulator, error) {
	game, err := in.simulated(budget)
	if err != nil {
		return solvers.Simulator{}, err
	}
	simulation, err := game.Simulation(budget, fields...)
	if err != nil {
		return solvers.Simulator{}, in.locate(err)
	}
	const nanosecondsPerWork = 400
	experiment, newPlayer := simulation.Experiment, simulation.Experiment.NewPlayer
	experiment.NewPlayer = func() simulate.Player[solvers.Outcome] { return player{newPlayer(), in} }
	trials, _ := simulate.Pace(min(simulation.Work, math.MaxInt64/nanosecondsPerWork)*nanosecondsPerWork, 1)
	return solvers.Simulator{Experiment: experiment, DefaultTrials: trials, Nanoseconds: in.trialTime(simulation.Work * nanosecondsPerWork)}, nil
}

// trialTime guesses a trial's nanoseconds from the work that the compiled engine counts
// in a few, given the guess for the interpreter.
func (in *instance) trialTime(interpreted int64) float64 {
	const mostTrials, mostWork, perTrial, speedUp = 64, 2_000_000, 30, 20
	if in.needsPolicy() {
		return float64(interpreted) / speedUp
	}
	machine, stream := in.compiled.NewMachine(), simulate.NewStream(0, math.MaxUint64)
	var trials, work int64
	for ; trials < mostTrials && work < mostWork; trials++ {
		trial := engine.Trial{Stream: stream, MostSteps: in.limits.Steps, MostWork: in.limits.MostWork(),
			Measures: make([]engine.Number, len(in.sample)), Gains: make([]engine.Number, len(in.gains))}
		if machine.Play(&trial) != nil {
			return float64(interpreted)
		}
		work += perTrial + trial.Work
	}
	return float64(work) / float64(trials)
}

// A player puts the file's name on its errors.
type player struct {
	simulate.Player[solvers.Outcome]
	in *instance
}

// Play plays the trials.
func (p player) Play(stream *simulate.Stream, trials int) error {
	return p.in.locate(p.Player.Play(stream, trials))
}
