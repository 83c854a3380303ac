package starmodel

import (
	"fmt"
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/model/internal/packed"
	"github.com/bothways-go/bothways/model/internal/sandbox"
	"github.com/bothways-go/bothways/solvers"
)

// bestMoves lists the optimal options at the first decision from a state.
func (in *instance) bestMoves(budget *exact.Budget, call solvers.Call) (solvers.Result, error) {
	arguments := call.Read()
	given := arguments.Rest()
	if named, found := arguments.Keyword("state"); found {
		given = append(given[:len(given):len(given)], named)
	}
	if len(given) != 1 {
		arguments.Failf("%s takes one state; write a tuple as a list, as in %[1]s([3, 0])", bestMoves)
	}
	if err := arguments.Err(); err != nil {
		return solvers.Result{}, err
	}
	value, err := stateValue(given[0])
	var state []byte
	if err == nil {
		state, err = packed.AppendState(nil, value)
	}
	if err != nil {
		return solvers.Result{}, fmt.Errorf("%v: %w", call, err)
	}
	if err := in.explore(budget); err != nil {
		return solvers.Result{}, err
	}
	moves, err := in.game.BestMoves(budget, string(state))
	options := make([]solvers.Value, len(moves))
	for i, move := range moves {
		options[i] = askValue(move.Label)
	}
	return solvers.Result{Value: solvers.List(options...), Method: "the options that are as good as the optimal policy's"}, in.locate(err)
}

// stateValue reads an ask's value as a state, with a list for a tuple.
func stateValue(v solvers.Value) (_ starlark.Value, err error) {
	switch v.Kind {
	case solvers.TruthKind:
		return starlark.Bool(v.Truth), nil
	case solvers.TextKind:
		return starlark.String(v.Text), nil
	case solvers.ListKind:
		items := make(starlark.Tuple, len(v.Items))
		for i := 0; err == nil && i < len(items); i++ {
			items[i], err = stateValue(v.Items[i])
		}
		return items, err
	}
	if !v.Number.IsPoint() {
		return nil, fmt.Errorf("a state holds exact numbers, and %v is none", v)
	}
	return sandbox.Number(v.Number.Low), nil
}

// askValue reads an option's label back as a value of an ask. What asks have no value for stays text.
func askValue(label string) solvers.Value {
	if e, err := new(syntax.FileOptions).ParseExpr("", label, 0); err == nil {
		if v, known := literal(e); known {
			return v
		}
	}
	return solvers.Text(label)
}

func literal(expr syntax.Expr) (v solvers.Value, known bool) {
	var items []syntax.Expr
	switch e := expr.(type) {
	case *syntax.ParenExpr:
		return literal(e.X)
	case *syntax.Ident:
		if e.Name == "None" {
			return solvers.Text(e.Name), true
		}
		return solvers.Truth(e.Name == "True"), e.Name == "True" || e.Name == "False"
	case *syntax.TupleExpr:
		items = e.List
	case *syntax.ListExpr:
		items = e.List
	default:
		if text, is := e.(*syntax.Literal); is && text.Token == syntax.STRING {
			return solvers.Text(text.Value.(string)), true
		}
		x, isNumber := new(big.Rat).SetString(numeral(e))
		return solvers.Fraction(x), isNumber
	}
	values := make([]solvers.Value, len(items))
	for i, item := range items {
		values[i], known = literal(item)
		if !known {
			return v, false
		}
	}
	return solvers.List(values...), true
}

// numeral returns the text of a number such as -1/2.
func numeral(expr syntax.Expr) string {
	switch e := expr.(type) {
	case *syntax.Literal:
		return e.Raw
	case *syntax.UnaryExpr:
		return e.Op.String() + numeral(e.X)
	case *syntax.BinaryExpr:
		return numeral(e.X) + e.Op.String() + numeral(e.Y)
	}
	return "?"
}
