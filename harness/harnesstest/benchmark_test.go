package harnesstest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bothways-go/bothways/solvers/inarow"
)

// A fatalPanics panics with the message that would end a test.
type fatalPanics struct{ testing.TB }

func (fatalPanics) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }

func TestAGameWithoutChanceIsToldHowToLeaveOutTheSimulator(t *testing.T) {
	assert.PanicsWithValue(t, "the default game: no ask has chance in it, so there is nothing to simulate; give the game Only: harnesstest.ExactSide", func() {
		Experiment(fatalPanics{t}, inarow.Problem(), Game{Asks: []string{"value"}})
	})
}
