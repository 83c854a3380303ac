// Package exit names the ways that a command can end.
package exit

import (
	"cmp"
	"context"
	"errors"
)

// The exit statuses.
const (
	OK          = 0
	Finding     = 1
	BadInput    = 2
	Interrupted = 130
)

// ErrFinding ends a command whose report has already said what was found.
var ErrFinding = errors.New("a finding")

// UntilInterrupted returns what work does, or the context's error as soon as it has one.
// A read from a pipe cannot be cancelled, so work is left running, and must leave nothing to clean up.
func UntilInterrupted(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err := <-done:
		return cmp.Or(ctx.Err(), err)
	}
}
