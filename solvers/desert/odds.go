package desert

import (
	"math/big"

	"github.com/bothways-go/bothways/internal/arith"
	"github.com/bothways-go/bothways/internal/input"
)

// mostOdds bounds the common denominator of the odds.
const mostOdds = 1_000_000_000_000_000_000

// readOdds takes chances that add up to 1, or whole weights. It returns the
// smallest whole weights in their proportion.
func readOdds(params *input.Reader) (weights [3]int64) {
	value, _ := params.Get("odds")
	fields, err := value.AsMap("odds")
	if err != nil {
		params.Fail(err)
		return weights
	}
	r := fields.Read("weather in odds", weatherNames...)
	var chances [3]big.Rat
	sum, whole := new(big.Rat), true
	for weather, name := range weatherNames {
		item, given := r.Get(name)
		if !given {
			continue
		}
		chance, err := item.AsFraction("the chance of " + name)
		if err != nil {
			r.Fail(err)
			continue
		}
		if chance.Sign() < 0 {
			r.Fail(item.Pos.Errorf("the chance of %s must be at least 0", name))
		}
		sum, whole = sum.Add(sum, chances[weather].Set(chance)), whole && chance.IsInt()
	}
	if err := r.Err(); err != nil {
		params.Fail(err)
		return weights
	}
	if sum.Sign() == 0 || !whole && sum.Cmp(big.NewRat(1, 1)) != 0 {
		params.Fail(value.Pos.Errorf("odds add up to %s; give chances that add up to 1, as {sunny: 0.6, hot: 0.4}, or whole weights", sum.RatString()))
		return weights
	}
	shares := make([]*big.Rat, len(chances))
	for weather := range chances {
		shares[weather] = chances[weather].Quo(&chances[weather], sum)
	}
	numerators, total := arith.CommonDenominator(shares)
	if total.Cmp(big.NewInt(mostOdds)) > 0 {
		params.Fail(value.Pos.Errorf("odds need a common denominator past the fixed limit of 1e18; give fewer digits"))
		return weights
	}
	for weather := range chances {
		weights[weather] = numerators[weather].Int64()
	}
	return weights
}
