package packed

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"
	"go.starlark.net/starlark"
)

// Seeded counts depend on the length.
func TestALongNumberKeepsItsValueAndTheLengthOfItsDigits(t *testing.T) {
	for _, base := range []int64{2, 3, big.MaxBase} {
		for power := big.NewInt(base); power.BitLen() < 1500; power.Mul(power, big.NewInt(base)) {
			for _, n := range []*big.Int{power, new(big.Int).Sub(power, big.NewInt(1)), new(big.Int).Sub(big.NewInt(-1), power)} {
				value, rest := Next(AppendNumber(nil, starlark.MakeBigInt(n)))
				require.Equal(t, n.String(), value.String())
				require.Empty(t, rest)
				if !n.IsInt64() {
					require.Len(t, longBody(n), len(n.Text(big.MaxBase)))
				}
			}
		}
	}
}
