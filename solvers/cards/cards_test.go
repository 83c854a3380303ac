package cards_test

import (
	"fmt"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/solvers"
	"github.com/bothways-go/bothways/solvers/cards"
	"github.com/bothways-go/bothways/solvers/internal/solvertest"
)

var largest = solvertest.Call("largest")

func sets(k int64) solvers.Call { return solvertest.Call("sets", solvers.Int(k)) }

func count(kinds ...string) solvers.Call {
	call := solvertest.Call("count")
	for _, kind := range kinds {
		call.Args = append(call.Args, solvers.Text(kind))
	}
	return call
}

func calls(c ...solvers.Call) []solvers.Call { return c }

func atLeast(n int64) func([]int64) bool { return func(v []int64) bool { return v[0] >= n } }

const qingdun = "{decks: 3, jokers: 2, hand: 40}"

func TestKnownChances(t *testing.T) {
	for _, c := range []struct {
		params    string
		calls     []solvers.Call
		condition func([]int64) bool
		want      string
	}{
		{qingdun, calls(largest), atLeast(4), "0.999991748955376727530198"},
		{qingdun, calls(largest), atLeast(5), "0.938135539440786588975486"},
		{qingdun, calls(largest), atLeast(6), "0.490405945069593055830258"},
		{qingdun, calls(largest), atLeast(8), "0.0220018394498203662621439"},
		{qingdun, calls(largest), atLeast(12), "0.000000161638152309001423387466"},
		{qingdun, calls(sets(4)), atLeast(11), "0.000000000000000000000000000000000000000000"},
		{"{decks: 3, jokers: 2, hand: 41}", calls(largest), atLeast(4), "0.999998247690704116913684"},
		{"{decks: 3, jokers: 2, hand: 46}", calls(largest), atLeast(4), "1.000000000000000000000000000000000000000000"},
		{"{jokers: 2, hand: 17}", calls(largest, count("joker1", "joker2")),
			func(v []int64) bool { return v[0] == 4 || v[1] == 2 }, "0.184888761689230652152526"},
		{"{hand: 5}", calls(largest, sets(2)), func(v []int64) bool { return v[0] == 2 && v[1] == 1 }, "0.422569027611044417767107"},
		{"{hand: 7, deck: {land: 24, bolt: 4, other: 32}}", calls(count("land"), count("bolt")),
			func(v []int64) bool { return v[0] >= 2 && v[0] <= 4 && v[1] >= 1 }, "0.305730865723483152502809"},
		{"{hand: 14, deck: {marked: 18, plain: 12}}", calls(count("marked")),
			func(v []int64) bool { return v[0] <= 11 }, "0.990846681922196796338673"},
	} {
		solvertest.Rounds(t, c.want, solvertest.Chance(solvertest.Dist(t, cards.Problem(), c.params, c.calls...), c.condition))
	}
}

func TestKnownMeansAndCounts(t *testing.T) {
	mean := func(params string, call solvers.Call) *big.Rat {
		return solvertest.Mean(solvertest.Dist(t, cards.Problem(), params, call), func(v []int64) int64 { return v[0] })
	}
	solvertest.Rounds(t, "4.40391729993328766729211", mean(qingdun, sets(4)))
	assert.Equal(t, "0", mean("{hand: 0}", largest).RatString())
	assert.Equal(t, "13", mean("{hand: 52}", sets(4)).RatString())
	assert.Equal(t, "4000", mean("{hand: 52000, decks: 1000}", largest).RatString())
	assert.Equal(t, "4000000000", mean("{hand: 51999999998, decks: 1e9}", largest).RatString())
	assert.Equal(t, "1000/13", mean("{hand: 1000, decks: 1e15}", count("Q")).RatString())

	poker := solvertest.Dist(t, cards.Problem(), "{hand: 5}", largest, sets(2))
	assert.Equal(t, big.NewRat(3744, 2598960), solvertest.Chance(poker, func(v []int64) bool { return v[0] == 3 && v[1] == 2 }))
	aces := solvertest.Dist(t, cards.Problem(), "{hand: 13}", count("A"))
	solvertest.Rounds(t, "0.369637191336736101531246",
		new(big.Rat).Quo(solvertest.Chance(aces, atLeast(2)), solvertest.Chance(aces, atLeast(1))))
}

func choose(n, k int64) *big.Int { return new(big.Int).Binomial(n, k) }

func TestManyKindsAndDecks(t *testing.T) {
	const ranks, copies, hand = 100_000, 4000, 12
	allDifferent := new(big.Int).Exp(big.NewInt(copies), big.NewInt(hand), nil)
	want := new(big.Rat).SetFrac(allDifferent.Mul(allDifferent, choose(ranks, hand)), choose(ranks*copies, hand))
	dist := solvertest.Dist(t, cards.Problem(), "{ranks: 100000, decks: 1000, hand: 12}", largest)
	assert.Equal(t, want, solvertest.Chance(dist, func(v []int64) bool { return v[0] == 1 }))
}

// The Qingdun paper's own method, in fractions: add and take away the hands in
// which 1, 2, ... chosen ranks all make bombs.
func TestInclusionExclusion(t *testing.T) {
	const ranks, copies, deck, hand = 13, 12, 162, 40
	dist := solvertest.Dist(t, cards.Problem(), qingdun, largest)
	for bomb := int64(4); bomb <= copies; bomb++ {
		sum := new(big.Int)
		ways := map[int64]*big.Int{0: big.NewInt(1)} // by the cards of the chosen ranks
		for chosen := int64(1); chosen <= ranks; chosen++ {
			next, term := map[int64]*big.Int{}, new(big.Int)
			for used, w := range ways {
				for taken := bomb; taken <= copies && used+taken <= hand; taken++ {
					if next[used+taken] == nil {
						next[used+taken] = new(big.Int)
					}
					next[used+taken].Add(next[used+taken], new(big.Int).Mul(w, choose(copies, taken)))
				}
			}
			ways = next
			for used, w := range ways {
				term.Add(term, new(big.Int).Mul(w, choose(deck-chosen*copies, hand-used)))
			}
			term.Mul(term, choose(ranks, chosen))
			if chosen%2 == 0 {
				term.Neg(term)
			}
			sum.Add(sum, term)
		}
		assert.Equal(t, new(big.Rat).SetFrac(sum, choose(deck, hand)), solvertest.Chance(dist, atLeast(bomb)))
	}
}

func TestEveryHandOfTinyDecks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var deck []int
		var entries, named []string
		kinds := 1 + random.IntN(4)
		isNamed := make([]bool, kinds)
		for kind := range kinds {
			copies := random.IntN(4)
			deck = append(deck, slices.Repeat([]int{kind}, copies)...)
			entries = append(entries, fmt.Sprintf("k%d: %d", kind, copies))
			isNamed[kind] = kind == 0 || random.IntN(2) == 0
			if isNamed[kind] {
				named = append(named, fmt.Sprint("k", kind))
			}
		}
		hand, k := random.IntN(len(deck)+1), random.Int64N(4)
		params := fmt.Sprintf("{hand: %d, deck: {%s}}", hand, strings.Join(entries, ", "))
		all := calls(largest, sets(k), count(named...), count(fmt.Sprint("k", kinds-1)))
		picks := random.Perm(len(all))[:1+random.IntN(len(all))]
		instance := solvertest.Open(t, cards.Problem(), params)
		request := solvertest.Request(t, instance, pick(all, picks)...)
		if field := &request.Layout[0]; field.High > field.Low && random.IntN(2) == 0 {
			field.High, field.Capped = field.Low+random.Int64N(field.High-field.Low), true
		}

		var weights exact.Weights[solvers.Outcome]
		for chosen := range uint(1) << len(deck) {
			if bits.OnesCount(chosen) != hand {
				continue
			}
			held := make([]int64, kinds)
			for card, kind := range deck {
				held[kind] += int64(chosen >> card & 1)
			}
			values := []int64{slices.Max(held), 0, 0, held[kinds-1]}
			for kind, n := range held {
				if n >= k {
					values[1]++
				}
				if isNamed[kind] {
					values[2] += n
				}
			}
			weights.AddInt(request.Layout.Key(pick(values, picks)...), 1)
		}
		want, err := weights.Dist()
		require.NoError(t, err)
		got := solvertest.Solve(t, instance, request).Dist
		require.Equal(t, solvertest.Fractions(want), solvertest.Fractions(got), "%s %v", params, request)
	}
}

// Alone, largest is counted by ceilings; beside another measure, kind by kind.
func TestLargestAloneAndInCompany(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		ranks, suits, decks := 6+random.IntN(8), 1+random.IntN(3), 1+random.IntN(3)
		params := fmt.Sprintf("{ranks: %d, suits: %d, decks: %d, jokers: %d, hand: %d}",
			ranks, suits, decks, random.IntN(9), random.IntN(ranks*suits*decks*2/3))
		instance := solvertest.Open(t, cards.Problem(), params)
		request := solvertest.Request(t, instance, largest, sets(0))
		if field := &request.Layout[0]; field.High > field.Low && random.IntN(2) == 0 {
			field.High, field.Capped = field.Low+random.Int64N(field.High-field.Low), true
		}
		alone := solvers.Request{Measures: request.Measures[:1], Layout: request.Layout[:1]}
		want := exact.Map(solvertest.Solve(t, instance, request).Dist, func(o solvers.Outcome) solvers.Outcome {
			return alone.Layout.Key(o.Values()[0])
		})
		require.Equal(t, solvertest.Fractions(want), solvertest.Fractions(solvertest.Solve(t, instance, alone).Dist), params)
	}
}

func pick[T any](items []T, picks []int) (picked []T) {
	for _, i := range picks {
		picked = append(picked, items[i])
	}
	return picked
}

func TestKindNames(t *testing.T) {
	instance := solvertest.Open(t, cards.Problem(), "{hand: 20, ranks: 5, jokers: 1}")
	for want, call := range map[int64]solvers.Call{
		1: count("JOKER1"), 4: solvertest.Call("count", solvers.Int(10)), 8: count("a", "A", "k"),
	} {
		assert.Equal(t, want, solvertest.Request(t, instance, call).Layout[0].High)
	}
	for want, call := range map[string]solvers.Call{
		`did you mean "joker1"?`:       count("jokr1"),
		"choose from 10, J, Q, K, A":   count("9"),
		"at least one kind":            count(),
		"must name one kind":           solvertest.Call("count", solvers.Truth(true)),
		"k must be at least 0":         sets(-1),
		"takes 0 arguments":            solvertest.Call("largest", solvers.Int(1)),
		`measure "larges"; did you me`: solvertest.Call("larges"),
	} {
		_, err := instance.Measure(call)
		assert.ErrorContains(t, err, want)
	}
	numbered := solvertest.Open(t, cards.Problem(), "{hand: 20, ranks: 14}")
	assert.EqualValues(t, 8, solvertest.Request(t, numbered, count("1", "14")).Layout[0].High)
}

func TestBadParameters(t *testing.T) {
	for params, want := range map[string]string{
		"{}":                                   "hand is missing",
		"{hand: 53}":                           "hand is 53, more than the 52",
		"{hands: [30, 23]}":                    "hands add up to 53, more than the 52",
		"{hands: []}":                          "at least one hand",
		"{hands: [5, -1]}":                     "at least 0",
		"{hand: 5, hands: [5]}":                "hand cannot be given together with hands",
		"{hand: 5.5}":                          "whole number",
		"{hand: 5, deks: 3}":                   `did you mean "decks"?`,
		"{hand: 5, decks: 0}":                  "at least 1",
		"{hand: 1, deck: {a: 1}, jokers: 0}":   "jokers cannot be given together with deck",
		"{hand: 0, deck: {}}":                  "at least one kind",
		"{hand: 1, deck: 3}":                   "must be a mapping",
		"{hand: 1, deck: {a: -1}}":             "at least 0",
		"{hand: 1, decks: 1e18, suits: 1e18}":  "limit of 1e18 cards",
		"{hand: 1, deck: {a: 1e18, b: 1e18}}":  "limit of 1e18 cards",
		"{hand: 1, deck: {land: 1, LAND: 12}}": "twice",
	} {
		parsed, err := solvers.ParseParams(params)
		if err == nil {
			_, err = cards.Problem().Open(parsed)
		}
		assert.ErrorContains(t, err, want, params)
	}
}

func TestHugeDealsAreForeseen(t *testing.T) {
	for _, params := range []string{
		"{hand: 5000000000, decks: 1000000000}", "{hand: 1e6, decks: 1e6}", "{hand: 2e4, decks: 1e4}",
		"{hand: 1e6, deck: {a: 1, b: 1999999}}",
	} {
		instance := solvertest.Open(t, cards.Problem(), params)
		_, err := instance.Solve(solvertest.Budget(t), solvertest.Request(t, instance, largest))
		var limit *exact.LimitError
		require.ErrorAs(t, err, &limit)
		assert.NotEqual(t, "--max-time", limit.Flag)
	}
}

func TestSimulatorIsWired(t *testing.T) {
	instance := solvertest.Open(t, cards.Problem(), qingdun)
	solvertest.Simulates(t, instance, solvertest.Request(t, instance, largest, sets(4), count("a", "joker2")), 50_000)
}
