package harnesstest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/bothways-go/bothways/"

// Wall checks that a problem's methods share only its parameters. Its arguments
// are folders of packages, from the test's own: rules holds the parameters, as
// types and constants without any function, and each of the others is a simulator
// or a second method.
//
// The exact side may not reach a random number, nor the others package exact.
//
// The test's own package wires them together. There, the methods Recount, Confirm
// and SolveAgain, and a definition's Sampler, Second and Recount, may not reach the
// exact side: its packages, the engines, the methods Quantity and Solve, a
// definition's Exact, or a variable that holds what any of those gave. They may use a
// budget, and turn whole weights or fractions into an exact.Dist. A definition's
// Exact may not reach the others' packages, and its Check, which feeds all, neither side.
func Wall(t *testing.T, rules, exactSide string, others ...string) {
	t.Helper()
	if len(others) == 0 {
		t.Fatal("name the simulator's folder too")
	}
	for _, fault := range breaches(t, ".", rules, exactSide, others) {
		t.Error(fault)
	}
}

// breaches takes the folder of the problem's own package, and the others from there.
// It stops at the first stage that has faults, as the later ones would only echo them.
func breaches(t *testing.T, own, rules, exactSide string, others []string) (faults []string) {
	shared, solver := dependencies(t, own, rules), dependencies(t, own, exactSide)
	var otherSides [][]goPackage
	var otherPaths []string
	for _, other := range others {
		packages := dependencies(t, own, other)
		otherSides, otherPaths = append(otherSides, packages), append(otherPaths, packages[len(packages)-1].ImportPath)
	}
	if faults = slices.Concat(sharedCode(t, shared), solverFaults(solver, otherPaths)); len(faults) > 0 {
		return faults
	}
	// All may use the way that an outcome is written down.
	solverOnly := slices.DeleteFunc(slices.Clone(solver), func(p goPackage) bool {
		return slices.ContainsFunc(shared, p.is) || p.ImportPath == module+"internal/outcome"
	})
	isExact := func(p goPackage) bool { return slices.ContainsFunc(solverOnly, p.is) || p.ImportPath == module+"exact" }
	for i, packages := range otherSides {
		for _, used := range badImports(packages, isExact) {
			faults = append(faults, fmt.Sprintf("%s uses %s, which is the exact side's", others[i], used))
		}
	}
	if len(faults) > 0 {
		return faults
	}
	packages := list(t, own, "-export", ".")
	w := readWiring(t, packages)
	w.exactPackages, w.otherPackages = exactPackages(packages, solver[len(solver)-1], solverOnly), otherPaths
	return w.breaches()
}

// sharedCode names the functions and tables that come with the rules, which are the last of the packages.
func sharedCode(t *testing.T, packages []goPackage) []string {
	faults := packages[len(packages)-1].code(t)
	for _, used := range badImports(packages, func(p goPackage) bool { return len(p.code(t)) > 0 }) {
		faults = append(faults, fmt.Sprintf("what both sides share uses %s, which holds a function or a table", used))
	}
	return faults
}

// solverFaults names the ways from the solver, the last of the packages, to the other methods or to a random number.
func solverFaults(packages []goPackage, others []string) (faults []string) {
	solver := packages[len(packages)-1]
	if slices.Contains(others, solver.ImportPath) {
		return []string{solver.ImportPath + " is named as both sides"}
	}
	for _, used := range badImports(packages, func(p goPackage) bool { return slices.Contains(others, p.ImportPath) }) {
		faults = append(faults, fmt.Sprintf("the exact side uses %s, which is another method's", used))
	}
	if len(faults) > 0 {
		return faults
	}
	random := badImports(packages, goPackage.isRandom)
	if solver.isRandom() {
		random = append(random, solver.ImportPath)
	}
	for _, used := range random {
		faults = append(faults, "the exact side draws random numbers, in "+used)
	}
	return faults
}

// badImports has one entry for each import of the last package that leads to a
// bad one. It names the nearest, and leaves out all that lies behind that.
func badImports(packages []goPackage, isBad func(goPackage) bool) (found []string) {
	for _, direct := range packages {
		if !slices.Contains(packages[len(packages)-1].Imports, direct.ImportPath) {
			continue
		}
		for _, p := range slices.Backward(packages) {
			if p.is(direct) && isBad(p) {
				found = append(found, p.ImportPath)
				break
			}
			if slices.Contains(direct.Deps, p.ImportPath) && isBad(p) {
				found = append(found, fmt.Sprintf("%s (through %s)", p.ImportPath, direct.ImportPath))
				break
			}
		}
	}
	return found
}

// exactPackages returns the paths of the solver, of its helpers, and of what imports
// it. All has the problem's own package last, and each package after its imports.
func exactPackages(all []goPackage, solver goPackage, helpers []goPackage) []string {
	paths := []string{solver.ImportPath}
	for _, p := range all[:len(all)-1] {
		if slices.ContainsFunc(p.Imports, func(path string) bool { return slices.Contains(paths, path) }) {
			paths = append(paths, p.ImportPath)
		}
	}
	// What the contract is made of, such as an enclosure, is everybody's.
	var contract []string
	if at := slices.IndexFunc(all, func(p goPackage) bool { return p.ImportPath == module+"solvers" }); at >= 0 {
		contract = append(all[at].Deps, module+"solvers")
	}
	for _, p := range helpers {
		if !slices.Contains(contract, p.ImportPath) {
			paths = append(paths, p.ImportPath)
		}
	}
	return paths
}

// A goPackage has the fields of go list that the wall reads.
type goPackage struct {
	ImportPath, Dir, Export                string
	Standard                               bool
	GoFiles, IgnoredGoFiles, Imports, Deps []string
}

func (p goPackage) is(other goPackage) bool { return p.ImportPath == other.ImportPath }

func (p goPackage) isRandom() bool {
	return slices.ContainsFunc(p.Imports, func(path string) bool { return strings.HasSuffix(strings.TrimSuffix(path, "/v2"), "/rand") })
}

// dependencies returns all that a folder's package imports, however indirectly,
// but for the standard library, and last that package.
func dependencies(t *testing.T, own, folder string) []goPackage {
	return slices.DeleteFunc(list(t, own, "./"+folder), func(p goPackage) bool { return p.Standard })
}

// list runs go list -deps in a folder.
func list(t *testing.T, folder string, arguments ...string) (packages []goPackage) {
	const fields = "-json=ImportPath,Dir,Export,Standard,GoFiles,IgnoredGoFiles,Imports,Deps"
	command := exec.CommandContext(t.Context(), "go", append([]string{"list", "-deps", fields}, arguments...)...)
	var complaints strings.Builder
	command.Dir, command.Stderr = folder, &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("go list %s: %v\n%s", strings.Join(arguments, " "), err, &complaints)
	}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

// parse reads the package's files for this build, and more that are named.
func (p goPackage) parse(t *testing.T, files *token.FileSet, more ...string) (syntax []*ast.File) {
	for _, name := range slices.Concat(p.GoFiles, more) {
		file, err := parser.ParseFile(files, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		syntax = append(syntax, file)
	}
	return syntax
}

// code names the functions and tables of a package that should hold none.
func (p goPackage) code(t *testing.T) (faults []string) {
	files := token.NewFileSet()
	otherBuilds := slices.DeleteFunc(slices.Clone(p.IgnoredGoFiles), func(name string) bool { return strings.HasSuffix(name, "_test.go") })
	for _, file := range p.parse(t, files, otherBuilds...) {
		for _, declaration := range file.Decls {
			general, isGeneral := declaration.(*ast.GenDecl)
			if !isGeneral || general.Tok == token.VAR {
				faults = append(faults, fmt.Sprintf("%v: what both sides share holds a function or a table", files.Position(declaration.Pos())))
			}
		}
	}
	return faults
}
