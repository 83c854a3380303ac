package lists

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMapIsNeverNil(t *testing.T) {
	assert.Equal(t, []string{"2", "1"}, Map([]int{2, 1}, strconv.Itoa))
	assert.Equal(t, []string{}, Map(nil, strconv.Itoa))
}

func TestTheItemsKeepTheirOrder(t *testing.T) {
	items := []string{"ccc", "b", "dd", "a", "eee"}
	byLength := func(a, b string) int { return len(a) - len(b) }
	assert.Equal(t, []int{2, 1, 3}, AppendNew([]int{2}, 1, 2, 3, 1))
	assert.Equal(t, [][]string{{"ccc", "eee"}, {"b", "a"}, {"dd"}}, Group(items, func(item string) int { return len(item) }))
	assert.Equal(t, []int{1, 3, 2, 0, 4}, Order(items, byLength))
	assert.Equal(t, []string{"ccc", "b", "dd", "a"}, First(items, 4, byLength))
	assert.Equal(t, items, First(items, 9, byLength))
}
