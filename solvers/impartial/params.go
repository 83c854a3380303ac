package impartial

import (
	"math"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/solvers"
	"github.com/bothways-go/bothways/solvers/impartial/internal/rules"
	"github.com/bothways-go/bothways/solvers/impartial/internal/sim"
	"github.com/bothways-go/bothways/solvers/impartial/internal/solver"
	"github.com/bothways-go/bothways/solvers/internal/match"
)

func open(params solvers.Params) (solvers.Instance, error) {
	r := params.Read("parameter", parameters.Names()...)
	game := rules.Rules{
		Heaps:   r.Ints("heaps", 0, math.MaxInt64),
		Misere:  r.Bool("misere", false),
		Players: match.ReadPlayers(r),
	}
	switch given := slices.DeleteFunc([]string{"moves", "octal", "game"}, func(key string) bool { return !r.Has(key) }); {
	case len(given) > 1:
		r.Fail(r.PosOf(given[1]).Errorf("%s and %s both say what a move is; give only one", given[0], given[1]))
	case r.Has("moves"):
		game.Moves = readMoves(r)
	case r.Has("octal"):
		game.Game, game.Digits = rules.Octal, readOctal(r)
	case r.Has("game"):
		game.Game = []rules.Game{rules.TakeAway, rules.Grundy, rules.Squares, rules.Wythoff}[r.Choice("game", 0, gameNames...)]
	}
	if r.Err() == nil && game.Game == rules.Wythoff && len(game.Heaps) != 2 {
		r.Fail(r.PosOf("heaps").Errorf("Wythoff's game needs heaps with two sizes, such as [7, 3], but has %d", len(game.Heaps)))
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	in := &instance{rules: game, solver: solver.New(game), search: sim.NewSearch(game)}
	if !r.Has("heaps") {
		in.noHeaps = r.Pos.Errorf("the parameter heaps is missing; only grundy, period and preperiod do without it")
	}
	return in, nil
}

func readMoves(r *input.Reader) []int64 {
	moves := r.Ints("moves", 1, math.MaxInt64)
	if r.Err() == nil && len(moves) == 0 {
		r.Fail(r.PosOf("moves").Errorf("moves is empty; list at least one amount, or leave it out for Nim"))
	}
	slices.Sort(moves)
	return slices.Compact(moves)
}

// Books set the point of an octal code at mid-height.
var octalPattern = lazy.Regexp(`^([04]?)[.·]([0-7]*)$`)

const mostOctalDigits = 1000

// readOctal returns a code's digits, without trailing zeros after the point.
func readOctal(r *input.Reader) []uint8 {
	code := strings.TrimSpace(r.Text("octal", ""))
	if r.Err() != nil {
		return nil
	}
	parts := octalPattern().FindStringSubmatch(code)
	if parts == nil || parts[1]+parts[2] == "" {
		r.Fail(r.PosOf("octal").Errorf("octal must be 0 or 4, a point and digits from 0 to 7, such as 0.77, but is %s", words.Quote(code)))
		return nil
	}
	digits := []uint8{0}
	if parts[1] == "4" {
		digits[0] = 4
	}
	for _, digit := range strings.TrimRight(parts[2], "0") {
		digits = append(digits, uint8(digit-'0'))
	}
	if len(digits)-1 > mostOctalDigits {
		r.Fail(r.PosOf("octal").Errorf("octal is past the fixed limit of %d digits", mostOctalDigits))
	}
	return digits
}
