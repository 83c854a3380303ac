package outfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/shardfile"
)

// A Kind is what an output holds, which decides what it may replace.
type Kind int

// The kinds of output.
const (
	Report Kind = iota
	// Table may be named like a table of input.
	Table
	// Shard is resumed, and may be read-only once it is finished. Its store checks the file.
	Shard
)

// A Guard keeps a command's outputs from replacing each other, or anything
// that cannot be made again. The zero value is ready.
type Guard struct {
	claims []claim
}

// A claim is a file with the flag and the path that asked for it.
type claim struct {
	flag, path string
	file       File
}

func (c claim) refuse(cause error) error { return fmt.Errorf("--%s %s: %w", c.flag, c.path, cause) }

// Claim checks the path that a flag names, before any work is done.
func (g *Guard) Claim(flag, path string, kind Kind) (File, error) {
	file, err := Check(path)
	c := claim{flag, path, file}
	if kind == Shard && err != nil {
		return file, nil
	} else if kind != Shard {
		if err := c.vet(kind, err); err != nil {
			return File{}, c.refuse(err)
		}
	}
	for _, other := range g.claims {
		if file.overlaps(other.file) {
			return File{}, c.refuse(fmt.Errorf("--%s writes there already", other.flag))
		}
	}
	g.claims = append(g.claims, c)
	return file, nil
}

// vet says first what is most likely to be the slip, and only then that the file is unwritable.
func (c claim) vet(kind Kind, unwritable error) error {
	stdout, err := os.Stdout.Stat()
	switch {
	case strings.HasPrefix(c.path, "--"):
		return fmt.Errorf("a file's name must follow --%s", c.flag)
	case isNamedLikeInput(c.path, kind):
		return fmt.Errorf("that is named like an input file; the output's own name must follow --%s", c.flag)
	case isNamedLikeInput(c.file.path, kind):
		return fmt.Errorf("that is a link to %s, which is named like an input file", filepath.Base(c.file.path))
	case shardfile.Is(c.path):
		return errors.New("that file is a shard, and its counts would be lost")
	case unwritable != nil:
		return fmt.Errorf("cannot write there: %w", unwritable)
	case err == nil && c.file.is(stdout):
		return errors.New("stdout is sent there already")
	}
	return nil
}

// isNamedLikeInput catches "audit --html claims.yaml", where the report's name was forgotten.
func isNamedLikeInput(path string, kind Kind) bool {
	return input.HasExtension(path, ".yaml", ".yml", ".star", ".go") || filepath.Base(path) == "go.mod" ||
		kind != Table && input.HasExtension(path, ".csv", ".tsv", ".xlsx")
}

// Protect refuses a claimed file that is one of these inputs, of which - is stdin.
func (g *Guard) Protect(inputs ...string) error {
	for _, path := range inputs {
		info, err := os.Stat(path)
		if path == "-" {
			info, err = os.Stdin.Stat()
		}
		for _, c := range g.claims {
			if err == nil && c.file.is(info) {
				return c.refuse(errors.New("that file is an input, and an output never overwrites one"))
			}
		}
	}
	return nil
}
