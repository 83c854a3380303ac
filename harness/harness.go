// Package harness is the whole bothways command, and its audit, for any
// problems: a module's own, ours, or both. It imports none itself.
//
//	func main() { harness.Main(birthday.Problem) }
//
// [solvers.Define] makes a problem, and package harnesstest has the checks for its tests.
package harness

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/cli"
	"github.com/bothways-go/bothways/solvers"
)

// A Program is the command for some problems: its Name, its Problems, and the
// Collections that audit judges when it is given no file.
type Program = cli.Program

// A Collection is a set of claims Files that is built into a program, with the Name that --bundled takes.
type Collection = cli.Collection

// Main runs the command line for these problems and for models, and exits.
func Main(problems ...solvers.Problem) {
	MainWith(Program{Name: strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"), Problems: problems})
}

// MainWith is [Main] for a program that has more than problems.
func MainWith(program Program) {
	os.Exit(program.Run())
}
