// Package randtest tests random code in anybody's go test: against its chances
// with [Weighted] and [Shuffle], a CDF with [Continuous], a mean with [Mean], or
// an older version with [Same]. Package props has these too, and a check over
// generated parameters, for which it imports gopter.
//
// Every check is seeded, so it gives the same result on every run. Over all
// seeds, it fails for correct code with a probability of at most its [Alpha],
// at any number of trials. When it passes it logs how small an error it would
// have caught.
//
// A sampler must take all its randomness from the generator that it is given.
// It is called from one goroutine at a time, unless [Workers] says otherwise.
package randtest

import (
	"math/rand/v2"

	"github.com/bothways-go/bothways/props/internal/engine"
)

// T is the part of [testing.TB] that a check reports to: Helper, Errorf and Logf.
type T = engine.T

// A Weight is a type that chances can be given in: any integer or float, *big.Int
// or *big.Rat. A float counts as the fraction that it is.
type Weight = engine.Weight

// defaultTrials is that of every check but [Shuffle].
const defaultTrials = 1_000_000

// Weighted tests that draw returns each outcome in proportion to its weight, as
// a loot table must. An outcome of weight 0 must never come up, nor without [Rest]
// one that is not listed. It runs a million trials by default, and reports whether
// the check passed.
func Weighted[O comparable, W Weight](t T, weights map[O]W, draw func(*rand.Rand) O, options ...Option) bool {
	t.Helper()
	s := engine.NewSettings(defaultTrials, options, "Tolerance")
	return conclude(t, s, func() (string, error) {
		law, err := engine.LawOf(weights, false, s)
		if err != nil {
			return "", err
		}
		agreement, err := engine.Compare(law, draw, s, s.Seed)
		return agreement.Summary, err
	})
}

// discreteOptions are those that need a list of outcomes.
var discreteOptions = []string{"Detect", "Floor", "Rest", "Cases"}

// conclude runs a check unless its settings are bad.
func conclude(t T, s engine.Settings, check func() (summary string, err error)) bool {
	t.Helper()
	if s.Err != nil {
		return s.Conclude(t, "", s.Err)
	}
	summary, err := check()
	return s.Conclude(t, summary, err)
}
