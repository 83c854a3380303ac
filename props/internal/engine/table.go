package engine

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"text/tabwriter"

	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/words"
)

// A Row sets a count beside what it should be.
type Row struct {
	Label          string
	Expected, Seen float64
}

// Table writes the rows that are farthest off, in their own order, on lines of their own.
func Table(expected, seen string, rows []Row) string {
	const mostRows, longestLabel = 8, 40
	surprise := func(r Row) float64 { return math.Abs(math.Sqrt(r.Seen) - math.Sqrt(r.Expected)) }
	// What cannot happen comes before anything else.
	possible := func(r Row) float64 { return min(r.Expected, math.SmallestNonzeroFloat64) }
	shown := lists.First(rows, mostRows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(possible(a), possible(b)), cmp.Compare(surprise(b), surprise(a)))
	})

	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(columns, "\t%s\t%s\t\n", expected, seen)
	for _, row := range shown {
		label := words.Shorten(words.Printable(strings.TrimPrefix(row.Label, "outcome ")), longestLabel)
		fmt.Fprintf(columns, "%s\t%s\t%s\t\n", label, words.Amount(row.Expected), words.Amount(row.Seen))
	}
	columns.Flush()
	if hidden := len(rows) - len(shown); hidden > 0 {
		fmt.Fprintf(&text, "  and %s, less far off\n", words.Count(hidden, "more row"))
	}
	return "\n" + strings.TrimRight(text.String(), "\n")
}
