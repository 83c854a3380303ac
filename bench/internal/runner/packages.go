package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lazy"
)

// A goPackage is part of what go list says.
type goPackage struct {
	ImportPath, Dir                           string
	TestGoFiles, XTestGoFiles, InvalidGoFiles []string
	Error                                     *struct{ Err string }
}

func (t tree) goList(ctx context.Context, flags []string, args ...string) (packages []goPackage, err error) {
	flags = slices.DeleteFunc(slices.Clone(flags), func(flag string) bool {
		return strings.HasPrefix(flag, "-vet=") || strings.HasPrefix(flag, "-cover")
	})
	const fields = "-json=ImportPath,Dir,TestGoFiles,XTestGoFiles,InvalidGoFiles,Error"
	output, err := t.goCommand(ctx, slices.Concat([]string{"list", "-e", fields}, flags, args)...)
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		packages = append(packages, p)
	}
	return packages, nil
}

var declaresBenchmark = lazy.Regexp(`\bfunc\s+Benchmark`)

// list returns the packages that may have benchmarks, so that no other is built.
// A pattern that names nothing is an error unless lenient is set.
func (t tree) list(ctx context.Context, patterns, flags []string, lenient bool) (packages []goPackage, err error) {
	all, err := t.goList(ctx, flags, append([]string{"--"}, patterns...)...)
	if err != nil {
		return nil, err
	}
	for _, p := range all {
		if p.ImportPath == "command-line-arguments" {
			return nil, errors.New("name packages, such as ./..., and not files")
		}
		if p.Error != nil && !lenient && (p.Dir == "" || !exists(p.Dir)) {
			return nil, errors.New(p.Error.Err)
		}
		// A broken package is kept, so that building it says what is wrong.
		if len(p.InvalidGoFiles) > 0 || slices.ContainsFunc(slices.Concat(p.TestGoFiles, p.XTestGoFiles), p.hasBenchmark) {
			packages = append(packages, p)
		}
	}
	return packages, nil
}

func (p goPackage) hasBenchmark(file string) bool {
	source, err := os.ReadFile(filepath.Join(p.Dir, file))
	return err != nil || declaresBenchmark().Match(source)
}

// IsNoPackage reports whether an argument is plainly a file's name, and not a package pattern.
func IsNoPackage(argument string) bool {
	if info, err := os.Stat(argument); err == nil {
		return !info.IsDir() && filepath.Ext(argument) != ".go"
	}
	return input.HasExtension(argument, ".md", ".markdown", ".txt") || filepath.IsAbs(argument) && !strings.Contains(argument, "...")
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
