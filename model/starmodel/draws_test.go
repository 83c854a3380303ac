package starmodel

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestALongStepIsSolvedIfItsWhileLoopsAreShort(t *testing.T) {
	// A wait has a mean of 511/256, and up to 8 draws.
	const wait = "def wait():\n  n = 1\n  while n < 9 and chance(1, 2): n += 1\n  return n"
	for body, want := range map[string]string{
		"x = 0\nfor _ in range(3000): x = (x + roll(2)) % 2":                               "1/2",
		"x = 0\nfor _ in range(1500): x = roll(2)\nwhile x < 4 and chance(1, 2): x += 1":   "37/16",
		"x = 0\nfor _ in range(200): x = (x + wait() + roll(2)) % 2\nx += wait() + wait()": "575/128",
	} {
		assertMean(t, want, 500_000_000, body, wait)
	}
}

func TestAStepOfTooManyDrawsIsToldWhy(t *testing.T) {
	for body, want := range map[string]string{
		"for _ in range(100001): x = roll(2)":                      "past the fixed limit of 100,000 draws on line 4",
		"x = 0\nwhile chance(1, 2): x += 1":                        "past the fixed limit of 1,000 draws: the while loop on line 5",
		"add, x = [].append, 1\nwhile x == 1: x = roll(2)\nadd(x)": "line 4 has a method used as a value, so the interpreter ran the step",
	} {
		in := mustOpen(t, game(seldom+body+"\nreturn done(x = x)"))
		assert.ErrorContains(t, in.explore(brief(t)), want, body)
	}
}
