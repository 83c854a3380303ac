package cli

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/bothways-go/bothways/harness/internal/cli/play"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/internal/flagvalue"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/progress"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/model"
	"github.com/bothways-go/bothways/solvers"
)

// A playRequest is the command play, with its flags.
type playRequest struct {
	request
	first      string
	seat, seed uint64
	// offer lists what the program can play.
	offer string
}

func (p Program) newPlayCommand() *cobra.Command {
	names, examples := p.playable()
	offer := words.Join(append(names, "a model with decisions"), "or")
	cmd := &cobra.Command{
		Use:   "play PROBLEM [key=value ...]",
		Short: "Play " + words.Join(append(names, "a model"), "or") + " against the solver",
		Long: "Play " + offer + ` against the solver.
Type a move at the prompt, or hint, undo, board, help or quit.
A model shows you only what your seat may see, and has no undo.`,
		Example:           examples + modelExample,
		ValidArgsFunction: p.completeProblem,
	}
	// Of the flags that commands share, a game has use only for the limits.
	shared, flags := new(cobra.Command), cmd.Flags()
	q := &playRequest{request: request{settings: p.newSettings(shared)}, seat: 1, offer: offer}
	flags.StringVar(&q.first, "first", "me", "`WHO` moves first, or is a model's player 1: me or solver")
	flags.Var(flagvalue.Count(&q.seat, 1, 2), "seat", "the player that you are: 1 or 2")
	q.addPlayFlag(flags, "the solver's strategy in a model, by `NAME` (default: best)")
	flags.Var(flagvalue.Count(&q.seed, 0, math.MaxUint64), "seed", "seed of a model's draws (default: a new one for each game)")
	flags.StringVar(&q.paramsFile, "params", "", "a YAML `FILE` of parameters, which key=value overrides")
	flags.SortFlags, cmd.PreRun = false, shared.PreRun
	shared.Flags().VisitAll(func(flag *pflag.Flag) {
		if strings.HasPrefix(flag.Name, "max-") {
			flag.Usage = strings.Replace(flag.Usage, "one ask", "one move", 1)
			flags.AddFlag(flag)
		}
	})
	cmd.RunE = q.run
	return cmd
}

// modelExample writes its own model, as the starter has no decisions.
const modelExample = `  printf '%s\n' > ten.star \
    'maximize = "score"' \
    'def start(p): return 0' \
    'def step(p, total):' \
    '  if total > 10: return done(score = 0)' \
    '  if choose(["roll", "hold"]) == "hold": return done(score = total)' \
    '  return total + roll(6)'
  bothways play ten.star --seed 7`

// playable returns the built-in games for two that the program has, and an example of each.
func (p Program) playable() (names []string, examples string) {
	for _, game := range []string{"impartial 'heaps=[3,4,5]'", "inarow width=5 height=4 k=4 gravity=true --first solver"} {
		name, _, _ := strings.Cut(game, " ")
		if _, err := p.Problems.Find(name); err == nil {
			names, examples = append(names, name), examples+p.examples("play "+game)+"\n"
		}
	}
	return names, examples
}

func (q *playRequest) run(cmd *cobra.Command, args []string) error {
	if err := q.readSeat(cmd.Flags()); err != nil {
		return err
	}
	if len(args) == 0 {
		return errors.New("name a game to play: " + q.offer)
	}
	notForTwo := fmt.Errorf("%s is not a game for two; play %s", args[0], q.offer)
	// That is said before any complaint about the parameters.
	if problem, err := q.options.Problems.Find(args[0]); err == nil && !problem.IsModel() && !slices.Contains(problem.Parameters.Names(), "players") {
		return notForTwo
	}
	game, err := q.open(cmd, args)
	if err == nil && len(q.play) == 1 && q.seat == 1 && game.Play[0] != model.Optimal {
		// A lone name is the solver's. The name is sound, so only the lack of an opponent can be at fault.
		if game, err = query.Open(game.Problem, game.Params, model.Optimal, game.Play[0]); err != nil {
			err = fmt.Errorf("--play names the solver's strategy, but %s has one player, and that is you", args[0])
		}
	}
	if err != nil {
		return err
	}
	noticeIdleModelLimits(cmd, game.Problem)
	options := play.Options{
		In: cmd.InOrStdin(), Out: cmd.OutOrStdout(), SolverStarts: q.seat == 2,
		Limits: q.options.Limits, Echo: !term.IsTerminal(int(os.Stdin.Fd())),
	}
	if host, isHost := game.Instance.(solvers.Host); isHost {
		return q.playMatch(cmd, host, options)
	}
	playable, can := game.Instance.(solvers.Playable)
	if !can {
		return notForTwo
	}
	if _, given := game.Params.Get("players"); given {
		return errors.New("players does not apply, as you play the solver; --first says who starts")
	}
	noticeIdle(cmd, "as the game has no chance in it", "seed")
	start, err := playable.Start()
	if err != nil {
		return err
	}
	return play.Run(cmd.Context(), start, options)
}

// readSeat lets --first say the same as --seat.
func (q *playRequest) readSeat(flags *pflag.FlagSet) error {
	starter, err := input.Value{Kind: input.Scalar, Text: q.first}.AsChoice("--first", "me", "solver")
	if err != nil || !flags.Changed("first") {
		return err
	}
	seat := uint64(starter + 1)
	if flags.Changed("seat") && seat != q.seat {
		return fmt.Errorf("--first %s makes you player %d, and --seat makes you player %d; keep one", q.first, seat, q.seat)
	}
	q.seat = seat
	return nil
}

func (q *playRequest) playMatch(cmd *cobra.Command, host solvers.Host, options play.Options) error {
	if !cmd.Flags().Changed("seed") {
		const seeds = 1_000_000_000 // short enough to type
		q.seed = rand.Uint64N(seeds)
	}
	budget := q.options.NewBudget(cmd.Context())
	stop := q.options.Watch.Start(progress.Task{Name: "solving the game", Unit: "states", Done: budget.Spent})
	match, err := host.Match(budget, int(q.seat), q.seed)
	stop()
	if err != nil {
		return err
	}
	err = play.RunMatch(cmd.Context(), match, options)
	if err == nil && !cmd.Flags().Changed("seed") {
		// Told only afterwards, as the seed gives away every card.
		notice(cmd, "--seed %d plays this game again", q.seed)
	}
	return err
}
