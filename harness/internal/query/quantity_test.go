package query_test

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/querytest"
	"github.com/bothways-go/bothways/solvers"
)

func TestADefinitionsQuantitiesAreRecounted(t *testing.T) {
	gives := func(n int64) func(*exact.Budget, struct{}) (*big.Rat, error) {
		return func(*exact.Budget, struct{}) (*big.Rat, error) { return big.NewRat(n, 1), nil }
	}
	game, err := query.Open(solvers.Define(solvers.Definition[struct{}, struct{}]{Name: "counts", Quantities: []solvers.Quantity[struct{}]{
		{Name: "sound", Exact: gives(6), Recount: gives(6)},
		{Name: "faulty", Exact: gives(6), Recount: gives(7)},
		{Name: "lone", Exact: gives(6)},
	}}), solvers.Params{})
	require.NoError(t, err)
	answers := querytest.Ask(t, game, query.DefaultOptions())
	require.Len(t, answers, 3)
	assert.Equal(t, "6", answers[0].Exact.Number.String())
	assert.Equal(t, solvers.Confirmation{Method: "a recount", Proof: true}, answers[0].Quantities[0].Second)
	assert.Equal(t, []string{"faulty: the exact side finds 6, but a recount finds 7"}, answers[1].Objections)
	assert.Zero(t, answers[2].Quantities[0].Second)
	assert.Error(t, querytest.Ask(t, game, query.DefaultOptions(), "sound(1)")[0].Err)
}
