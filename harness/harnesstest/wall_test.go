package harnesstest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func wallOf(t *testing.T, own, rules, exactSide, other string) []string {
	return breaches(t, "testdata/wall/"+own, "../"+rules, "../"+exactSide, []string{"../" + other})
}

func TestASoundWallStands(t *testing.T) {
	assert.Empty(t, wallOf(t, "sound", "rules", "solver", "sim"))
}

func TestWallNamesEachBadImportOnce(t *testing.T) {
	const folder = module + "harness/harnesstest/testdata/wall/"
	for folders, want := range map[[3]string][]string{
		{"rules", "solver", "leaky"}:  {"../leaky uses " + module + "exact, which is the exact side's", "../leaky uses solver, which is the exact side's"},
		{"rules", "solver", "relay"}:  {"../relay uses solver (through leaky), which is the exact side's"},
		{"rules", "relay", "sim"}:     {"the exact side draws random numbers, in leaky"},
		{"rules", "leaky", "sim"}:     {"the exact side draws random numbers, in leaky"},
		{"rules", "relay", "leaky"}:   {"the exact side uses leaky, which is another method's"},
		{"relay", "solver", "sim"}:    {"what both sides share uses leaky, which holds a function or a table"},
		{"rules", "solver", "solver"}: {"solver is named as both sides"},
	} {
		faults := strings.Join(wallOf(t, "sound", folders[0], folders[1], folders[2]), "\n")
		assert.ElementsMatch(t, want, strings.Split(strings.ReplaceAll(faults, folder, ""), "\n"), folders)
	}
	assert.Contains(t, wallOf(t, "sound", "helper", "solver", "sim")[0], "helper.go:4:1: what both sides share holds a function")
}

func TestWallFindsEachWayFromOneSideToAnother(t *testing.T) {
	var ways []string
	for _, fault := range wallOf(t, "breached", "rules", "solver", "sim") {
		_, way, _ := strings.Cut(fault, ": ")
		ways = append(ways, strings.TrimSuffix(way, ", which is the exact side's"))
	}
	assert.ElementsMatch(t, []string{
		"Recount reaches Count",
		"Recount reaches Quantity",
		"Confirm → moves reaches Count",
		"SolveAgain → best → found reaches Count",
		"Recount → counter → given reaches Count",
		"Recount → tally reaches Count",
		"Recount reaches Faces",
		"Confirm reaches Count",
		"SolveAgain reaches NewChain",
		"Second reaches table",
		"Sampler reaches Count",
		"Recount reaches faces",
		"Check reaches Count",
		"Exact reaches Count, which is another method's",
	}, ways)
}
