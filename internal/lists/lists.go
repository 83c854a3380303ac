// Package lists has what package slices lacks. All of it keeps to the order of
// the items, so that no output follows that of a map.
package lists

import "slices"

// Map converts each item. The result is never nil, so JSON has [] for it and not null.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// AppendNew appends the items that a short list does not have yet.
func AppendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// Group gathers the items that have the same key. The groups are in the order of their first items.
func Group[T any, Key comparable](items []T, keyOf func(T) Key) (groups [][]T) {
	places := map[Key]int{}
	for _, item := range items {
		key := keyOf(item)
		place, isKnown := places[key]
		if !isKnown {
			place, groups = len(groups), append(groups, nil)
			places[key] = place
		}
		groups[place] = append(groups[place], item)
	}
	return groups
}

// Order returns the items' indices, as a stable sort would arrange them.
func Order[T any](items []T, compare func(a, b T) int) []int {
	order := make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return compare(items[i], items[j]) })
	return order
}

// First returns the n items that a stable sort would put first, in their own order.
func First[T any](items []T, n int, compare func(a, b T) int) []T {
	first := Order(items, compare)[:min(n, len(items))]
	slices.Sort(first)
	return Map(first, func(i int) T { return items[i] })
}
