package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/harness/internal/claims"
	"github.com/bothways-go/bothways/harness/internal/claims/judge"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/solvers"
)

// A Verdict is what became of a claim.
type Verdict string

// The verdicts. The first three hold.
const (
	Correct    = Verdict(claims.Correct)    // the true value rounds to the figure
	Truncated  = Verdict(claims.Truncated)  // its digits, cut short, give the figure
	Consistent = Verdict(claims.Consistent) // a correct simulation of the source's size could land there
	Suboptimal = Verdict(claims.Suboptimal) // the plan earns the figure, but a better plan exists
	Wrong      = Verdict(claims.Wrong)      // shown to be none of those
	Undecided  = Verdict(claims.Undecided)  // not shown either way
)

// Holds reports whether a claim with this verdict stands.
func (v Verdict) Holds() bool { return claims.Verdict(v).Holds() }

// A Result is one claim, judged.
type Result struct {
	// File is the article, for a figure that is read from there, and otherwise the claims file.
	File             string
	Line             int
	ID, Ask, Printed string
	Verdict          Verdict
	// Finding says that the verdict is not what the file expects: by default, one that holds.
	Finding bool
	// Evidence says how far the verdict was checked: second-method, simulation, partial or none.
	Evidence string
	// Reason explains a verdict that the figures alone do not.
	Reason string
	// Exact is the true value, if that is a number and the exact side found it.
	Exact *exact.Enclosure
	// Reproduce is a shell command that computes the ask again.
	Reproduce string
}

// String gives the result on one line.
func (r Result) String() string {
	return fmt.Sprintf("%s:%d: %s, printed as %q, is %s", r.File, r.Line, r.Ask, r.Printed, r.Verdict)
}

// Options tune an audit. A zero field means the command's default.
type Options struct {
	// Alpha bounds the chance that any correct pair of sides is called a disagreement.
	Alpha        float64
	Seed, Trials uint64
	Workers      int
	// Limits are what the exact side may spend on one ask.
	Limits exact.Limits
	// Problems are those that the claims may name, beside models.
	Problems *solvers.Catalog
}

// Audit judges claims files, and those in and below directories. It returns the
// results of the claims that it could read, along with every error in the others.
func Audit(ctx context.Context, files fs.FS, options Options, paths ...string) ([]Result, error) {
	if len(paths) == 0 {
		return nil, errors.New("name at least one claims file or directory")
	}
	if !(options.Alpha >= 0 && options.Alpha < 1) {
		return nil, fmt.Errorf("alpha must lie between 0 and 1, but is %v", options.Alpha)
	}
	full := options.withDefaults()
	loader := claims.Loader{Problems: full.Problems, Files: files, Limits: full.Input}
	loaded, loadErr := loader.LoadAll(paths)
	articles, judgeErr := judge.Run(ctx, loaded, full)
	var results []Result
	for _, article := range articles {
		for _, judgment := range article.Judgments {
			results = append(results, resultOf(article.File, judgment))
		}
	}
	return results, errors.Join(loadErr, judgeErr)
}

func (o Options) withDefaults() query.Options {
	full := query.DefaultOptions()
	full.Alpha, full.Seed, full.Trials, full.Workers = cmp.Or(o.Alpha, full.Alpha), cmp.Or(o.Seed, full.Seed), o.Trials, o.Workers
	limits := &full.Limits
	limits.States, limits.Memory, limits.Time = cmp.Or(o.Limits.States, limits.States), cmp.Or(o.Limits.Memory, limits.Memory), cmp.Or(o.Limits.Time, limits.Time)
	limits.Work, limits.Digits = cmp.Or(o.Limits.Work, limits.Work), o.Limits.Digits
	if o.Problems != nil {
		full.Problems = *o.Problems
	}
	return full
}

func resultOf(file *claims.File, j judge.Judgment) Result {
	result := Result{
		File: file.Path, Line: j.PrintedPos.Line, ID: j.ID, Ask: j.Ask.Line(), Printed: j.Printed.Text,
		Verdict: Verdict(j.Verdict), Finding: j.IsFinding(), Evidence: string(j.Evidence), Reason: j.Reason, Reproduce: j.Answer.Reproduce(),
	}
	if !j.Place.IsEmpty() {
		result.File = file.Article.Path
	}
	if value := j.Answer.Exact; value != nil && value.Kind == ask.NumberKind && value.Number.IsBounded() {
		result.Exact = new(value.Number)
	}
	return result
}
