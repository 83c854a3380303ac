package keyset

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestKeysOfEverySizeAreFoundAndListedInOrder(t *testing.T) {
	keys := []string{""}
	for i := range 20_000 {
		keys = append(keys, fmt.Sprint(i, strings.Repeat("x", i%300)))
		if i == 9000 {
			keys = append(keys, fmt.Sprint(i, strings.Repeat("y", 1<<pageBits+5))) // longer than a page
		}
	}
	var set Set
	for i, key := range keys {
		_, found := set.Find([]byte(key), Hash([]byte(key)))
		require.False(t, found)
		for offered, wasNew := range []bool{true, false} {
			value, isNew := set.Add([]byte(key), Hash([]byte(key)), int32(i+offered))
			require.True(t, int(value) == i && isNew == wasNew, i)
		}
	}
	listed := 0
	for key, value := range set.All() {
		found, _ := set.Find(key, Hash(key))
		require.True(t, keys[listed] == string(key) && int(value) == listed && found == value, listed)
		listed++
	}
	require.Len(t, keys, listed)
}
