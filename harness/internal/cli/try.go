package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/claims"
	"github.com/bothways-go/bothways/harness/internal/claims/judge"
	"github.com/bothways-go/bothways/harness/internal/report"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/words"
)

// This file judges claims files under other readings of their rules.

// refuseAssignments stops "audit c.yaml decks=1", which looks as if it changed the game.
func refuseAssignments(paths []string) error {
	for _, path := range paths {
		key, _, isAssignment := strings.Cut(path, "=")
		if _, err := os.Stat(path); err != nil && isAssignment && !strings.ContainsAny(key, `./\`) {
			return fmt.Errorf("%s is no file, and audit takes its parameters from the claims file; to judge under other ones too, write --try %s", words.Quote(path), words.Shell(path))
		}
	}
	return nil
}

func (a *auditor) readings() ([]input.Map, error) {
	choices, err := input.ParseAssignments(a.tries, a.options.Input)
	var readings []input.Map
	if err == nil {
		readings, err = claims.Readings(choices)
	}
	if err != nil {
		return nil, fmt.Errorf("--try: %w", err)
	}
	return readings, nil
}

// checkReadings refuses a parameter that no claim has.
func checkReadings(readings []input.Map, files []*claims.File) error {
	if len(readings) == 0 || !slices.ContainsFunc(files, func(file *claims.File) bool { return len(file.Claims) > 0 }) {
		return nil
	}
	var names []string
	for _, file := range files {
		names = append(names, file.Parameters()...)
	}
	for _, field := range readings[0].Fields {
		if input.IndexName(names, field.Key) < 0 {
			return fmt.Errorf("--try: no claim has the parameter %s; %s", words.Quote(field.Key), words.Suggest(field.Key, slices.Compact(slices.Sorted(slices.Values(names)))))
		}
	}
	return nil
}

// try judges each file again under each reading that bears on it.
func (a *auditor) try(ctx context.Context, loader claims.Loader, articles []judge.Article, readings []input.Map) (results []report.Reading) {
	for _, own := range articles {
		names, tried := own.Parameters(), map[string]bool{}
		for _, reading := range readings {
			result := report.Reading{File: own.Path, Claims: len(own.Judgments)}
			for _, field := range reading.Fields {
				if input.IndexName(names, field.Key) >= 0 {
					result.Params = append(result.Params, field.String())
				}
			}
			key := words.Shell(result.Params...)
			if key == "" || tried[key] || ctx.Err() != nil {
				continue
			}
			tried[key], loader.Reading = true, reading
			file, loadErr := loader.Load(own.Path)
			judged, err := judge.Run(ctx, []*claims.File{file}, a.options)
			results = append(results, compareReading(result, own, judged, errors.Join(loadErr, err)))
		}
	}
	return results
}

// compareReading counts only the claims that were judged under the file's own rules.
func compareReading(result report.Reading, own judge.Article, judged []judge.Article, err error) report.Reading {
	verdicts := map[string]claims.Verdict{}
	for _, article := range judged {
		for _, j := range article.Judgments {
			verdicts[j.ID] = j.Verdict
		}
	}
	for _, j := range own.Judgments {
		if verdicts[j.ID].Holds() {
			result.Hold++
		} else if verdicts[j.ID] == "" && err != nil && result.Error == "" {
			result.Error = causes(err)[0].Error()
		}
	}
	result.Fits = result.Hold == result.Claims && result.Claims > 0
	return result
}
