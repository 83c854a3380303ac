package ball

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A pair is a ball with a value that it must contain.
type pair struct {
	ball  Ball
	value *big.Rat
}

func randomPair(random *rand.Rand) pair {
	num, den := big.NewInt(random.Int64()>>random.IntN(63)-random.Int64N(9)), big.NewInt(1+random.Int64()>>(1+random.IntN(62)))
	switch random.IntN(6) {
	case 0:
		return pair{Int(num.Int64()), new(big.Rat).SetInt(num)}
	case 1:
		num.Lsh(num, uint(random.IntN(1500)))
	case 2:
		den.Lsh(den, uint(random.IntN(1500)))
	}
	return pair{Quotient(num, den), new(big.Rat).SetFrac(num, den)}
}

func (p pair) check(t *testing.T) {
	low, high := p.ball.Rats()
	require.True(t, low.Cmp(p.value) <= 0 && p.value.Cmp(high) <= 0, "%+v does not contain its value", p.ball)
	upper := p.ball.Upper()
	_, high = upper.Rats()
	require.LessOrEqual(t, p.value.Cmp(high), 0)
	require.Contains(t, []int{0, p.value.Sign()}, p.ball.Sign())
}

func TestEveryResultContainsTheTrueValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		z := randomPair(random)
		for range 6 {
			x, y := randomPair(random), randomPair(random)
			x.check(t)
			switch sign := 1 - 2*random.IntN(2); random.IntN(5) {
			case 0: // all but the roundings cancels
				same := pair{Quotient(z.value.Num(), z.value.Denom()), z.value}
				require.Zero(t, z.ball.Compare(&same.ball))
				z.ball.Sub(&same.ball)
				z.value = new(big.Rat)
			case 1:
				z.ball.Extreme(&x.ball, sign)
				if x.value.Cmp(z.value) == sign {
					z.value = x.value
				}
			case 2:
				z = pair{z.ball.Times(x.ball), new(big.Rat).Mul(z.value, x.value)}
			default:
				z.ball.AddProduct(&x.ball, &y.ball)
				z.value = new(big.Rat).Add(z.value, new(big.Rat).Mul(x.value, y.value))
			}
			z.check(t)
		}
	}
}

func TestATinyProductKeepsItsDigits(t *testing.T) {
	third, power := Quotient(big.NewInt(1), big.NewInt(3)), Int(1)
	for range 10_000 {
		power = power.Times(third)
	}
	pair{power, new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Exp(big.NewInt(3), big.NewInt(10_000), nil))}.check(t)
	assert.True(t, power.Within(1e-25))
}
