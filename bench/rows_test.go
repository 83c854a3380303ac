package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/harness"
	"github.com/bothways-go/bothways/solvers/catalog"
)

const collector = `def start(p):
    return 0

def step(p, seen):
    if seen == 100:
        return done()
    return seen if chance(seen, 100) else seen + 1
`

// auditTable runs the whole command on a table, with its output thrown away.
func auditTable(b *testing.B, claims string, rows int, row func(i int) string, flags ...string) {
	if testing.Short() {
		b.Skip("takes seconds")
	}
	var table strings.Builder
	table.WriteString("n,printed\n")
	for i := range rows {
		table.WriteString(row(i) + "\n")
	}
	folder := b.TempDir()
	for name, text := range map[string]string{"c.yaml": claims, "t.csv": table.String(), "collector.star": collector} {
		require.NoError(b, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
	}
	discard, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	require.NoError(b, err)
	defer discard.Close()
	loopWatchingMemory(b, func() {
		arguments, stdout := os.Args, os.Stdout
		os.Args, os.Stdout = append([]string{"bothways", "audit", filepath.Join(folder, "c.yaml")}, flags...), discard
		status := harness.Program{Name: "bothways", Problems: catalog.All()}.Run()
		os.Args, os.Stdout = arguments, stdout
		require.Zero(b, status)
	})
}

// A table of 100,000 rows, which either repeat 1,000 asks or each have their own; and one at the limit.
// The goal for 100,000 is 15 s and 300 MB.
func BenchmarkRows(b *testing.B) {
	const claims = "problem: cards\nparams: {hand: 5}\nclaims: [{ask: n * P(largest == 4), rows: t.csv}]"
	for _, asks := range []int{1000, 100_000} {
		row := func(i int) string { return fmt.Sprintf("%d,%.6f", i%asks+1, float64(i%asks+1)/4165) }
		b.Run(fmt.Sprintf("%d-asks/text", asks), func(b *testing.B) { auditTable(b, claims, 100_000, row) })
		b.Run(fmt.Sprintf("%d-asks/json", asks), func(b *testing.B) { auditTable(b, claims, 100_000, row, "--json") })
	}
	b.Run("limit", func(b *testing.B) {
		auditTable(b, claims, 200_000, func(i int) string { return fmt.Sprintf("%d,%.6f", i+1, float64(i+1)/4165) }, "--json")
	})
}

// Thresholds on one model share a solve and a simulation, so 23 should cost about as much as the highest alone.
func BenchmarkThresholds(b *testing.B) {
	const claims = "problem: collector.star\nclaims: [{ask: P(steps <= n), rows: t.csv}]"
	for _, rows := range []int{1, 23} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			auditTable(b, claims, rows, func(i int) string { return fmt.Sprintf("%d,> 0", 700-20*i) })
		})
	}
}
