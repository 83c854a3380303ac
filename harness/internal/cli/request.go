package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bothways-go/bothways/harness/internal/cluster/shard"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/report"
	"github.com/bothways-go/bothways/internal/exit"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/model/starmodel"
	"github.com/bothways-go/bothways/solvers"
)

// A request is a command that asks about one game. Solve, simulate, check and merge
// all take one route, and differ in the sides that they run and in where the counts come from.
type request struct {
	*settings
	outputs             outputs
	asks, shown, play   []string
	paramsFile, against string
	// prepare finds the game and its questions, and names any source of counts in the options.
	prepare func(cmd *cobra.Command, args []string) ([]query.Question, error)
}

func (p Program) newRequest(name, short string, sides query.Sides) (*cobra.Command, *request) {
	cmd := &cobra.Command{
		Use:               name + " PROBLEM [key=value ...]",
		Short:             short,
		Long:              short + ".\nPROBLEM is a name that bothways problems lists, or the path of a .star model.\nWithout --ask or --show, it gives the problem's main distribution or quantities.",
		ValidArgsFunction: p.completeProblem,
	}
	q, flags := new(request), cmd.Flags()
	flags.StringArrayVar(&q.asks, "ask", nil, "an `EXPR`ession to compute; may repeat")
	flags.StringArrayVar(&q.shown, "show", nil, "a `MEASURE` whose distribution to show, or with others the joint one; may repeat")
	flags.StringVar(&q.paramsFile, "params", "", "a YAML `FILE` of parameters, which key=value overrides")
	q.addPlayFlag(flags, "who plays a model's decisions, as `A,B`: best, or one of its strategies")
	q.outputs.offerPolicy(cmd)
	q.settings, q.prepare = p.newSettings(cmd), q.questions
	q.options.Sides, q.options.KeepPartial = sides, true
	cmd.RunE = q.run
	return cmd, q
}

func (q *request) addPlayFlag(flags *pflag.FlagSet, usage string) {
	flags.Func("play", usage, func(text string) error {
		q.play = strings.Split(text, ",")
		return nil
	})
}

func (q *request) run(cmd *cobra.Command, args []string) error {
	if err := q.outputs.prepare(cmd, q.json); err != nil {
		return err
	}
	if err := q.outputs.guard.Protect(append([]string{q.paramsFile, q.options.Samples, q.against}, args...)...); err != nil {
		return err
	}
	var answers []*query.Answer
	compute := func() error {
		questions, err := q.prepare(cmd, args)
		if err == nil {
			noticeIdleModelLimits(cmd, problemsOf(questions[0])...)
			err = q.outputs.checkPolicy(questions[0].Game)
		}
		if err == nil {
			answers, err = query.Run(cmd.Context(), questions, q.options)
		}
		return err
	}
	if q.options.Samples == "" {
		err := compute()
		return q.publish(cmd, answers, err)
	}
	err := exit.UntilInterrupted(cmd.Context(), compute)
	if cmd.Context().Err() != nil {
		return cmd.Context().Err()
	}
	return q.publish(cmd, answers, err)
}

func (q *request) open(cmd *cobra.Command, args []string) (*query.Game, error) {
	if len(args) == 0 {
		return nil, fmt.Errorf("name a problem or a .star model; %s problems lists the problems", q.options.Program)
	}
	problem, err := starmodel.Load(q.options.Problems, input.Disk, args[0], q.options.Input)
	if err != nil {
		return nil, err
	}
	var params solvers.Params
	if q.paramsFile != "" {
		file, err := input.ParseFile(input.Disk, q.paramsFile, q.options.Input)
		if err == nil {
			params, err = file.AsMap("a file of parameters")
		}
		if err != nil {
			return nil, err
		}
	}
	typed, err := input.ParseAssignments(args[1:], q.options.Input)
	if err != nil {
		return nil, err
	}
	params = params.With(typed)
	if q.isOverview() && q.options.Samples == "" {
		params, err = q.withOverviewDefaults(cmd, problem, params)
	}
	if err != nil {
		return nil, err
	}
	game, err := query.Open(problem, params, q.play...)
	if err == nil && slices.Equal(game.Play, []string{""}) {
		noticeIdle(cmd, "as it names no strategy", "play")
	}
	return game, err
}

func (q *request) withOverviewDefaults(cmd *cobra.Command, problem solvers.Problem, params solvers.Params) (solvers.Params, error) {
	defaults, err := solvers.ParseParams(problem.OverviewParams)
	for _, field := range defaults.Fields {
		if _, given := params.Get(field.Key); !given {
			notice(cmd, "without an ask, %s is %v", field.Key, field.Value)
			params = params.With(input.Map{Fields: []input.Field{field}})
		}
	}
	return params, err
}

func (q *request) questions(cmd *cobra.Command, args []string) ([]query.Question, error) {
	game, err := q.open(cmd, args)
	if err != nil {
		return nil, err
	}
	if explainer, has := game.Instance.(solvers.Explainer); has && q.isOverview() {
		for _, line := range explainer.Legend() {
			notice(cmd, "%s", line)
		}
	}
	questions, err := game.Questions(q.asks, q.shown, q.options.Input)
	if err == nil && len(questions) == 0 {
		err = errors.New("there is nothing to answer; give --ask or --show")
	}
	if err != nil || q.against == "" {
		return questions, err
	}
	other, err := starmodel.Load(q.options.Problems, input.Disk, q.against, q.options.Input)
	if err != nil {
		return nil, fmt.Errorf("--against: %w", err)
	}
	against, err := new(query.Games).OpenAgainst(game, other)
	for i := range questions {
		questions[i].Against = against
	}
	return questions, err
}

func (q *request) isOverview() bool { return len(q.asks)+len(q.shown) == 0 }

// publish writes the answers that there are, and returns all that went wrong. Reports
// are written even without answers, as an earlier run's would pass for this one's.
func (q *request) publish(cmd *cobra.Command, answers []*query.Answer, err error) error {
	ctx := cmd.Context()
	result := report.Check{}
	var shortfall error
	result.Answers, shortfall = q.sort(answers)
	q.tellNotices(cmd, result.Answers)
	disagrees := slices.ContainsFunc(result.Answers, func(a *query.Answer) bool { return len(a.Objections) > 0 })
	err = errors.Join(err, shortfall)
	if err == nil && !disagrees && q.isOverview() && len(result.Answers) > 0 && ctx.Err() == nil {
		result.Tables, err = result.Answers[0].Game.Tables(ctx, q.options)
	}
	if err == nil && len(answers) > 0 {
		result.Policy, err = q.outputs.savePolicy(ctx, answers[0].Game, q.options)
	}
	// The answers themselves say that they are partial.
	result.Errors = slices.DeleteFunc(causes(err), func(cause error) bool { return errors.Is(cause, context.Canceled) })
	err = errors.Join(err, q.outputs.write(cmd, q.settings, result))
	if err == nil && disagrees {
		return exit.ErrFinding
	}
	return err
}

// sort returns the answers that have something to show, and what the others lack.
func (q *request) sort(answers []*query.Answer) (shown []*query.Answer, _ error) {
	errs := make([]error, len(answers))
	for i, a := range answers {
		errs[i] = a.Shortfall(q.isOverview())
	}
	// A fault that every ask meets, as in a model, is told once and without an ask's name.
	differ := slices.ContainsFunc(errs, func(err error) bool { return fmt.Sprint(err) != fmt.Sprint(errs[0]) })
	for i, a := range answers {
		if errs[i] != nil && differ && !strings.HasPrefix(errs[i].Error(), "in "+a.Title()) {
			errs[i] = fmt.Errorf("%s: %w", a.Title(), errs[i])
		}
		if a.Err == nil && (errs[i] == nil || a.Simulated != nil || a.Exact != nil) {
			shown = append(shown, a)
		}
	}
	if q.isOverview() && q.options.Sides == query.SimulatedOnly && len(shown) > 0 {
		// Nobody asked for the quantities that only the exact side can find.
		return shown, nil
	}
	return shown, errors.Join(errs...)
}

func (q *request) tellNotices(cmd *cobra.Command, answers []*query.Answer) {
	for _, text := range query.Notices(answers) {
		notice(cmd, "%s", text)
	}
	switch {
	case len(answers) == 0:
	case q.options.Sides == query.ExactOnly:
		noticeIdle(cmd, "as solve does not simulate", simulatorFlags...)
	case q.options.Samples != "":
		noticeIdle(cmd, "as the samples take the simulator's place", "seed", "kernel")
	default:
		noticeIdleSimulator(cmd, q.options.Kernel, answers)
	}
	// A quantity is recounted within the same limits.
	_, isMerge := q.options.Counts.(*shard.Merged)
	if isMerge && q.options.Sides == query.SimulatedOnly && !slices.ContainsFunc(answers, func(a *query.Answer) bool { return len(a.Quantities) > 0 }) {
		noticeIdle(cmd, "as merge runs the exact side only with --check", "max-states", "max-time")
	}
}
