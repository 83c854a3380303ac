package samples

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/words"
)

// unlikeRatio is how many times slower one group of results must be than another to be other work.
const unlikeRatio = 1.5

// Separate keeps unlike results of one name from being pooled, which would hide a
// change in some of them. Where a configuration key tells them apart, it joins their
// names, as in "Pack/dataset=small-4". Where nothing does, they are an error.
func Separate(before, after *File) (_, _ *File, err error) {
	files := [2]*File{before.clone(), after.clone()}
	groups := [2]map[ID][]*Result{files[0].byID(), files[1].byID()}
	for _, id := range files[0].IDs() {
		sides := [2][]*Result{groups[0][id], groups[1][id]}
		if sides[1] == nil {
			continue
		}
		for _, key := range varyingKeys(sides) {
			if err := separateBy(key, sides, files); err != nil {
				return nil, nil, err
			}
		}
	}
	groups = [2]map[ID][]*Result{files[0].byID(), files[1].byID()}
	for side, file := range files {
		for _, id := range file.IDs() {
			if fast, slow, found := twoLevels(groups[side][id]); found && groups[1-side][id] != nil {
				return nil, nil, fmt.Errorf("%s: the results named %s are on two levels, as lines %d and %d show, and nothing tells them apart; if they are of several benchmarks, keep the pkg: lines or rename one, and if not, measure again",
					file.Name, words.Quote(id.Name), fast.Line, slow.Line)
			}
		}
	}
	return files[0], files[1], nil
}

func (f *File) byID() map[ID][]*Result {
	groups := map[ID][]*Result{}
	for i, result := range f.Results {
		groups[result.ID] = append(groups[result.ID], &f.Results[i])
	}
	return groups
}

// varyingKeys lists the keys that change within a file. One that only differs between the files, such as a commit, is what is compared.
func varyingKeys(sides [2][]*Result) []string {
	keys := map[string]bool{}
	for _, results := range sides {
		for _, result := range results {
			for _, config := range []map[string]string{result.Config, results[0].Config} {
				for key := range config {
					if result.Config[key] != results[0].Config[key] {
						keys[key] = true
					}
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(keys))
}

// separateBy renames one benchmark's results by a key, unless that is only a label, such as a date or a seed.
func separateBy(key string, sides [2][]*Result, files [2]*File) error {
	var times [2]map[string][]float64 // by the key's value
	shared, unlike, fewest := false, false, len(sides[0])
	for side, results := range sides {
		times[side] = map[string][]float64{}
		for _, result := range results {
			value := result.Config[key]
			times[side][value] = append(times[side][value], result.size())
			shared = shared || side == 1 && times[0][value] != nil
		}
		var medians []float64
		for _, group := range times[side] {
			slices.Sort(group)
			medians, fewest = append(medians, group[len(group)/2]), min(fewest, len(group))
		}
		unlike = unlike || slices.Max(medians) > unlikeRatio*slices.Min(medians)
	}
	switch {
	case shared && (unlike || fewest >= 3):
		for _, result := range slices.Concat(sides[0], sides[1]) {
			stem, suffix := SplitThreads(result.Name)
			result.Name = stem + "/" + key + "=" + result.Config[key] + suffix
		}
	case unlike && fewest > 1:
		return fmt.Errorf("the results of %s differ by %s, but %s and %s have no value of that key in common",
			words.Quote(sides[0][0].Name), words.Quote(key), files[0].Name, files[1].Name)
	default:
		files[1].Notes = lists.AppendNew(files[1].Notes, fmt.Sprintf("Results that differ only in %s are pooled.", words.Quote(key)))
	}
	return nil
}

// size is the result's first measurement, which is its time unless it reports none.
func (r *Result) size() float64 {
	if len(r.Values) == 0 {
		return 0
	}
	return math.Abs(r.Values[0].Amount)
}

// twoLevels finds results on two far-apart levels, in an order too regular for noise.
func twoLevels(results []*Result) (fast, slow *Result, found bool) {
	sorted := slices.SortedStableFunc(slices.Values(results), func(a, b *Result) int { return cmp.Compare(a.size(), b.size()) })
	for i := 3; i <= len(sorted)-3; i++ {
		fast, slow = sorted[i-1], sorted[i]
		if fast.size() == 0 || slow.size() <= unlikeRatio*fast.size() || slow.Values[0].Unit != fast.Values[0].Unit {
			continue
		}
		isSlow := make([]bool, len(results))
		for at, result := range results {
			isSlow[at] = result.size() >= slow.size()
		}
		if regular(isSlow) {
			return fast, slow, true
		}
	}
	return nil, nil, false
}

// regular reports whether a sequence is made of equal blocks, as -count makes them, or repeats, as a loop over go test does.
func regular(sequence []bool) bool {
	n := len(sequence)
	for parts := 2; parts <= n/2; parts++ {
		if n%parts != 0 {
			continue
		}
		length, blocks := n/parts, true
		for i := 1; i < n && blocks; i++ {
			blocks = i%length == 0 || sequence[i] == sequence[i-1]
		}
		if blocks && length >= 3 || parts >= 3 && slices.Equal(sequence[length:], sequence[:n-length]) {
			return true
		}
	}
	return false
}
