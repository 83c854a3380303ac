package arith

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestShortFractionsAgreeWithBigOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	part := func() *big.Int {
		n := new(big.Int).Lsh(big.NewInt(1), random.UintN(66)*(1+3*uint(random.IntN(8)/7)))
		if random.IntN(2) == 0 {
			n.SetUint64(random.Uint64() >> random.IntN(64))
		}
		return n.Add(n, big.NewInt(random.Int64N(3)-1))
	}
	fraction := func() *big.Rat {
		top, bottom := part(), part()
		return new(big.Rat).SetFrac(top.Mul(top, big.NewInt(2*random.Int64N(2)-1)), bottom.Add(bottom, big.NewInt(2*int64(1-bottom.Sign()))))
	}
	for range 40_000 {
		x, y := fraction(), fraction()
		if Compare(x, y) != x.Cmp(y) || Sum(x, y).String() != new(big.Rat).Add(x, y).String() || Product(x, y).String() != new(big.Rat).Mul(x, y).String() {
			t.Fatalf("%v and %v: order %d, sum %v, product %v", x, y, Compare(x, y), Sum(x, y), Product(x, y))
		}
	}
}

func TestWordsAgreeWithBigNumbers(t *testing.T) {
	random, whole := rand.New(rand.NewPCG(1, 2)), func(n uint64) *big.Int { return new(big.Int).SetUint64(n) }
	for range 1000 {
		m, n := 1+random.Uint64()>>(1+random.IntN(63)), 1+random.Uint64()>>(1+random.IntN(63))
		multiple, fits := LCM64(m, n)
		want := LCM(whole(m), whole(n))
		require.True(t, fits == want.IsUint64() && (!fits || multiple == want.Uint64()))

		a, b := Uint128{random.Uint64(), random.Uint64()}, Uint128{random.Uint64(), random.Uint64()}
		sum, overflow := a.Add(b)
		require.Equal(t, new(big.Int).Add(a.Big(), b.Big()).BitLen() > 128, overflow)
		back, _ := sum.Sub(b)
		require.True(t, back == a && sum == a.Plus(b) && a.Less(b) == (a.Big().Cmp(b.Big()) < 0))
		share := new(big.Int).Mul(a.Big(), whole(min(m, n)))
		require.Zero(t, share.Quo(share, whole(max(m, n))).Cmp(a.Share(min(m, n), max(m, n)).Big()))
		require.Zero(t, new(big.Int).Mul(whole(m), whole(n)).Cmp(Uint128{Low: m}.Times(n).Big()))
	}
}
