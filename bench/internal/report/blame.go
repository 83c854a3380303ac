package report

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/bench/internal/runner"
	"github.com/bothways-go/bothways/bench/internal/samples"
	"github.com/bothways-go/bothways/bench/internal/verdict"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/words"
)

func blameFor(r *verdict.Report, key samples.Key) *verdict.Blame {
	if at := slices.IndexFunc(r.Blames, func(b verdict.Blame) bool { return b.Key == key }); at >= 0 {
		return &r.Blames[at]
	}
	return nil
}

// blameLines says where a regression came from, if that was looked for.
func blameLines(r *verdict.Report, key samples.Key) (lines []string) {
	blame := blameFor(r, key)
	if blame == nil {
		return nil
	}
	commits := lists.Map(blame.Commits, describe)
	switch blame.Cause {
	case verdict.OneCommit:
		lines = append(lines, "caused by "+commits[0])
	case verdict.Spread:
		lines = append(lines, strings.TrimSuffix("spread over several commits, among them "+words.Join(commits, "and"), ", among them "))
	case verdict.OneOf:
		lines = append(lines, "caused by "+words.Join(commits, "or")+", which could not be measured apart")
	case verdict.Undecided:
		lines = append(lines, "no commit could be shown to cause it")
	}
	if blame.OnlyBenchmark {
		lines = append(lines, "only the benchmark's own code or data changed there, not the code that it measures")
	}
	for _, f := range blame.Functions {
		lines = append(lines, fmt.Sprintf("%.0f%% of the gain is in %s, %s:%d", 100*f.Share, shortName(f.Name), f.File, f.Line))
	}
	if blame.Functions == nil {
		lines = append(lines, "no function stands out in the profiles")
	}
	return lines
}

// shortName drops the folders from a function's name. Its type arguments may have slashes too.
func shortName(function string) string {
	name, _, _ := strings.Cut(function, "[")
	return path.Base(name) + function[len(name):]
}

func describe(c verdict.Culprit) string {
	text := c.Subject
	if c.Hash != "" {
		text = runner.ShortHash(c.Hash) + ` "` + words.Shorten(c.Subject, 72) + `"`
	}
	if !math.IsNaN(c.Change) {
		text += " (" + change(c.Change) + ")"
	}
	return text
}
