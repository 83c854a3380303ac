package exit

import (
	"context"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnInterruptionEndsAReadThatBlocks(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	pipe, writer := io.Pipe()
	defer writer.Close()
	err := UntilInterrupted(ctx, func() error {
		cancel()
		_, err := io.ReadAll(pipe)
		return err
	})
	assert.ErrorIs(t, err, context.Canceled)
}
