package judge

import (
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/harness/internal/claims"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
)

// This file lets the rows of a table that ask the same share one answer, and those that also print the same one verdict.

// A sharing says, for each claim of a file by its place there, what it shares with the others.
type sharing struct {
	// question is the place of its question in the batch, and first that of the first claim that is just like it.
	question, first []int32
}

type questionKey struct {
	game, against *query.Game
	ask           *ask.Ask
	trials        uint64
}

// A claimKey is equal only for figures that were read once, since it holds their numbers' addresses.
type claimKey struct {
	question      int32
	low, high     *big.Rat
	trials        uint64
	trialsUnknown bool
}

// addQuestions appends a file's distinct questions to a batch's.
func addQuestions(questions []query.Question, file *claims.File, options query.Options) ([]query.Question, sharing) {
	shared := sharing{make([]int32, len(file.Claims)), make([]int32, len(file.Claims))}
	places, firsts := make(map[questionKey]int32, len(file.Claims)), make(map[claimKey]int32, len(file.Claims))
	var askers [][]*claims.Claim
	start := int32(len(questions))
	for i, claim := range file.Claims {
		key := questionKey{game: claim.Game, against: claim.Against, ask: claim.Ask}
		if options.Replicate {
			key.trials = claim.Trials
		}
		place, isAsked := places[key]
		if !isAsked {
			place = int32(len(questions))
			places[key], askers = place, append(askers, nil)
			questions = append(questions, query.Question{Game: key.game, Ask: key.ask, Against: key.against, Trials: key.trials, Settled: func(soFar *query.Answer) bool {
				return !slices.ContainsFunc(askers[place-start], func(c *claims.Claim) bool { return !hearing{Claim: c, level: levelIn(file)}.isSettled(soFar) })
			}})
		}
		like := claimKey{place, claim.Printed.Right.Low, claim.Printed.Right.High, claim.Trials, claim.TrialsUnknown}
		first, isRepeat := firsts[like]
		if !isRepeat || like.low == nil && like.high == nil {
			first = int32(i)
			firsts[like], askers[place-start] = first, append(askers[place-start], claim)
		}
		shared.question[i], shared.first[i] = place, first
	}
	return questions, shared
}

// repeatFor returns the judgment of a claim that is just like the one that j is of.
func (j Judgment) repeatFor(claim *claims.Claim) Judgment {
	claim.Printed = j.Printed
	j.Claim = claim
	return j
}
