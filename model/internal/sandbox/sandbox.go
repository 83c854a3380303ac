// Package sandbox runs somebody else's Starlark within limits of work and memory.
//
// Starlark itself reaches no file, network or clock, but it counts no memory, and
// its built-in operations cannot be interrupted. So the syntax tree is rewritten
// to pass each operation that allocates, or that walks a value, through a guard
// which weighs it first. No single operation can then pass the memory limit, and
// the work is added up between operations.
//
// The same rewriting makes numbers exact: / and a decimal give a [Fraction].
package sandbox

import (
	"errors"
	"math"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/bothways-go/bothways/internal/input"
)

// A Program is a compiled file. It is safe for concurrent use.
type Program struct {
	compiled *starlark.Program
	name     string
	limits   input.ModelLimits
	// deepestCall is how many frames fit the memory limit.
	deepestCall int
	// decimals are the values of the file's decimal literals, by the names that stand for them.
	decimals starlark.StringDict
}

// DeepestCall returns how deeply calls may be nested.
func (p *Program) DeepestCall() int { return p.deepestCall }

var dialect = syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

// Parse reads a file, which may be in UTF-16 or begin with a byte order mark.
func Parse(name string, source []byte) (*syntax.File, error) {
	lines, err := input.Lines(name, source)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(lines, hasLongNumeral); i >= 0 {
		return nil, &input.Error{Pos: input.Pos{File: name, Line: i + 1}, Err: errLongInteger}
	}
	file, err := dialect.Parse(name, strings.Join(lines, "\n"), 0)
	return file, locate(name, err)
}

// hasLongNumeral looks for one so long that merely reading it would be slow.
func hasLongNumeral(line string) bool {
	for digits := range strings.FieldsFuncSeq(line, func(c rune) bool { return c < '0' || c > '9' }) {
		if len(digits) > mostDigits {
			return true
		}
	}
	return false
}

// Walk visits a node and those within it, as deep as [Compile] allows them to be.
func Walk(root syntax.Node, visit func(syntax.Node)) {
	depth := 0
	syntax.Walk(root, func(n syntax.Node) bool {
		if n == nil {
			depth--
			return true
		}
		if depth > 2*deepestTree {
			return false
		}
		depth++
		visit(n)
		return true
	})
}

// Compile guards a file's syntax tree, in place, and compiles it. The file may
// use the given names besides Starlark's own.
func Compile(file *syntax.File, names []string, limits input.ModelLimits) (*Program, error) {
	r := &rewriter{file: file.Path, decimals: starlark.StringDict{}}
	file.Stmts = r.statements(file.Stmts)
	if r.err != nil {
		return nil, r.err
	}
	compiled, err := starlark.FileProgram(file, func(name string) bool {
		return strings.HasPrefix(name, "$") || slices.Contains(names, name) || isOurs(name)
	})
	if err != nil {
		return nil, locate(file.Path, err)
	}
	const mostFrames = 1000
	return &Program{compiled, file.Path, limits, int(min(mostFrames, limits.Memory/(itemBytes*int64(r.nodes+1))+2)), r.decimals}, nil
}

// Resolve binds the names in a syntax tree of a file that [Compile] has accepted, and changes nothing else.
func Resolve(file *syntax.File, names []string) error {
	return locate(file.Path, resolve.File(file, func(name string) bool { return slices.Contains(names, name) || isOurs(name) }, starlark.Universe.Has))
}

// isOurs reports whether a built-in function is guarded or added by this package.
func isOurs(name string) bool { return universe[name] != nil || name == "sum" || name == "pow" }

// locate gives an error from Starlark its file and line.
func locate(name string, err error) error {
	if err == nil {
		return nil
	}
	pos := input.Pos{File: name}
	if list, found := errors.AsType[resolve.ErrorList](err); found {
		var errs []error
		for _, each := range list[:min(len(list), 10)] {
			errs = append(errs, input.Pos{File: name, Line: int(each.Pos.Line)}.Errorf("%s", withHint(each.Msg)))
		}
		return errors.Join(errs...)
	}
	if bad, found := errors.AsType[syntax.Error](err); found {
		pos.Line, err = int(bad.Pos.Line), errors.New(withHint(bad.Msg))
	}
	return &input.Error{Pos: pos, Err: err}
}

// withHint explains the things from Python that Starlark lacks, and that games often want.
func withHint(message string) string {
	if strings.HasPrefix(message, "got for,") {
		return message + "; Starlark has no generators, so write a list, as in sum([x for x in faces])"
	}
	if strings.HasPrefix(message, "got '**'") {
		return message + "; Starlark has no **, so write pow(x, n)"
	}
	if strings.HasPrefix(message, "got '=', want newline") {
		return message + "; Starlark has no a = b = 0, so write a, b = 0, 0"
	}
	return message
}

func cut(text string, longest int) string {
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "…"
}

// Describe writes any value for a message or a table, however large it is.
func Describe(value starlark.Value) string {
	const largest = 1 << 16
	probe := meter{limits: input.ModelLimits{Memory: largest, Work: math.MaxInt64}}
	if _, err := probe.visit(value, false); err != nil {
		return "a large " + value.Type()
	}
	return value.String()
}
