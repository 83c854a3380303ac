package runner

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/bothways-go/bothways/internal/words"
)

// A Command is a program to run, so that none of its children outlives an interruption.
type Command struct {
	Dir  string
	Env  []string // added to this process's own
	Path string
	Args []string
}

// A Failure is a program that did not end well.
type Failure struct {
	Err    error
	Output string // its stderr and then its stdout
}

// Error gives the first lines that the program wrote.
func (f *Failure) Error() string {
	const mostLines, mostCells = 8, 800
	var lines []string
	for line := range strings.Lines(f.Output) {
		line = strings.TrimSpace(line)
		if line != "" && len(lines) < mostLines {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return f.Err.Error()
	}
	return words.Shorten(strings.Join(lines, "; "), mostCells)
}

// Unwrap returns how the program ended.
func (f *Failure) Unwrap() error { return f.Err }

// Output runs the command and returns its stdout. The error is the context's, or a [*Failure].
func (c Command) Output(ctx context.Context) ([]byte, error) {
	cmd := exec.CommandContext(ctx, c.Path, c.Args...)
	cmd.Dir = c.Dir
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), locatesRepo), c.Env...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	// A child that was left running may hold the pipes open.
	cmd.WaitDelay = time.Second
	isolate(cmd)
	cmd.Cancel = func() error { return killTree(cmd.Process) }
	err := cmd.Run()
	if cmd.Process != nil {
		sweep(cmd.Process)
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return stdout.Bytes(), &Failure{err, stderr.String() + stdout.String()}
	}
	return stdout.Bytes(), nil
}
