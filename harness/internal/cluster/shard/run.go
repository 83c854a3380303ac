package shard

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/outcome"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/model/starmodel"
	"github.com/bothways-go/bothways/solvers"
)

// streamVersion must rise with any change to a seeded count, that is, whenever a
// test of frozen streams or counts has to be rewritten.
const streamVersion = 1

// A Run is all that decides a simulation's counts and the questions put to them.
type Run struct {
	// Problem is a built-in name, or the path that a model had.
	Problem string `json:"problem"`
	// Model holds a model's lines, so that neither its file nor its line ends matter.
	Model  []string `json:"model,omitempty"`
	Params []string `json:"params,omitempty"`
	Play   []string `json:"play,omitempty"`
	Asks   []string `json:"asks,omitempty"`
	Show   []string `json:"show,omitempty"`
	// Overview is what the problem asked by itself, when the user asked nothing.
	Overview    []string     `json:"overview,omitempty"`
	Seed        uint64       `json:"seed"`
	Shards      int          `json:"shards"`
	Stream      int          `json:"stream"`
	Experiments []Experiment `json:"experiments"`
}

// An Experiment is the trials behind one joint distribution.
type Experiment struct {
	Measures         []Measure `json:"measures"`
	Trials           uint64    `json:"trials"`
	BlockSize        uint64    `json:"block_size"`
	OutcomesPerTrial uint64    `json:"outcomes_per_trial"`
	// Probe is a digest of the first block's counts. It tells apart simulators that
	// differ although their stream versions do not.
	Probe string `json:"probe"`
}

// A Measure is one value of an outcome.
type Measure struct {
	Name string `json:"name"`
	// Cap, if set, is what all larger values are recorded as.
	Cap *int64 `json:"cap,omitempty"`
}

// Describe returns the run of a game, as yet without its experiments.
func Describe(game *query.Game, asks, show []string, seed uint64, shards int) (run Run, err error) {
	run = Run{
		Problem: game.Problem.Name, Params: slices.Sorted(slices.Values(game.Assignments())),
		Play: game.Play, Asks: asks, Show: show, Seed: seed, Shards: shards, Stream: streamVersion,
	}
	if len(asks)+len(show) == 0 {
		run.Overview = game.Instance.Overview()
	}
	if game.Problem.IsModel() {
		run.Model, err = input.Lines(game.Problem.Name, game.Problem.Source)
	}
	return run, err
}

// Source returns a model's text.
func (r Run) Source() []byte { return []byte(strings.Join(r.Model, "\n")) }

// questions opens the game again, from the run alone.
func (r Run) questions(problems solvers.Catalog, limits input.Limits) (questions []query.Question, err error) {
	var problem solvers.Problem
	if len(r.Model) > 0 {
		problem, err = starmodel.Problem(r.Problem, r.Source(), limits)
	} else {
		problem, err = problems.Find(r.Problem)
	}
	if err != nil {
		return nil, err
	}
	params, err := input.ParseAssignments(r.Params, limits)
	if err != nil {
		return nil, err
	}
	game, err := query.Open(problem, params, r.Play...)
	if err != nil {
		return nil, err
	}
	if len(r.Overview) == 0 {
		return game.Questions(r.Asks, r.Show, limits)
	}
	return game.AsksOrMeasures(r.Overview, limits)
}

func measuresOf(request solvers.Request) (measures []Measure) {
	for i, call := range request.Measures {
		measure := Measure{Name: call.String()}
		if field := request.Layout[i]; field.Capped {
			measure.Cap = &field.High
		}
		measures = append(measures, measure)
	}
	return measures
}

// serves reports whether the experiment tells apart all that these measures do.
// Another release may set its caps elsewhere.
func (e Experiment) serves(wanted []Measure) bool {
	return slices.EqualFunc(e.Measures, wanted, func(have, want Measure) bool {
		return have.Name == want.Name && (have.Cap == nil || want.Cap != nil && *have.Cap >= *want.Cap)
	})
}

// under returns the counts as a layout records them.
func (c Counts) under(layout outcome.Layout) map[outcome.Key]uint64 {
	counts := make(map[outcome.Key]uint64, len(c))
	for o, count := range c {
		if count > 0 {
			counts[layout.Key(o.key.Values()...)] += count
		}
	}
	return counts
}

// digest is for this package's own types, which always marshal.
func digest[T any](value T) string {
	text, _ := json.Marshal(value)
	return fmt.Sprintf("%x", sha256.Sum256(text))[:32]
}

// ID is equal for runs whose shards belong together. A model's path is no part of it.
func (r Run) ID() string {
	if len(r.Model) > 0 {
		r.Problem = ""
	}
	return digest(r)
}

// difference says how r differs from another run, whose ID is not the same.
func (r Run) difference(other Run) string {
	list := func(texts ...[]string) string { return words.Quote(strings.Join(slices.Concat(texts...), " ")) }
	switch {
	case len(r.Model) > 0 && len(other.Model) > 0 && !slices.Equal(r.Model, other.Model):
		return "its model's text differs"
	case r.Problem != other.Problem && (len(r.Model) == 0 || len(other.Model) == 0):
		return fmt.Sprintf("its problem is %s, not %s", words.Quote(r.Problem), words.Quote(other.Problem))
	case !slices.Equal(r.Params, other.Params):
		return fmt.Sprintf("its parameters are %s, not %s", list(r.Params), list(other.Params))
	case !slices.Equal(r.Asks, other.Asks) || !slices.Equal(r.Show, other.Show):
		return fmt.Sprintf("it asks for %s, not %s", list(r.Asks, r.Show, r.Overview), list(other.Asks, other.Show, other.Overview))
	case !slices.Equal(r.Play, other.Play):
		return fmt.Sprintf("it is played by %s, not %s", list(r.Play), list(other.Play))
	case r.Seed != other.Seed:
		return fmt.Sprintf("its seed is %d, not %d", r.Seed, other.Seed)
	case r.Shards != other.Shards:
		return fmt.Sprintf("it is one of %s, not of %d", words.Count(r.Shards, "shard"), other.Shards)
	}
	for i, e := range r.Experiments[:min(len(r.Experiments), len(other.Experiments))] {
		if theirs := other.Experiments[i].Trials; e.Trials != theirs {
			return fmt.Sprintf("its run has %s, not %s", words.Count(e.Trials, "trial"), words.Count(theirs, "trial"))
		}
	}
	return "it comes from a release of bothways that plays or records these trials differently"
}
