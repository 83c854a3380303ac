// Package samples counts the trials of another program, from a table whose
// header names measures, and tests them against the exact side.
package samples

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/outcome"
	"github.com/bothways-go/bothways/internal/serial"
	"github.com/bothways-go/bothways/internal/table"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

// A File is a table of samples whose header has been read.
type File struct {
	// OrderAlpha, if set, makes rows that depend on each other a finding, with this chance of a false alarm.
	OrderAlpha float64

	game    *query.Game
	reader  *table.Reader
	columns []column
	notice  func(string)
	order   serial.Test
	tally   int // the index of that column, or -1
}

// A column is one that names a measure.
type column struct {
	index int
	call  solvers.Call
	solvers.Measure
}

// Open reads the header. Errors call the table name, and notice is told what of it is left out.
func Open(name string, source io.Reader, game *query.Game, limits input.Limits, notice func(string)) (*File, error) {
	names := query.Names(game.Problem)
	if len(names.Measures) == 0 {
		return nil, fmt.Errorf("%s has no measures, so there is nothing to sample", game.Problem.Name)
	}
	reader, err := table.Open(name, source, func(heading string) bool {
		_, isMeasure := measure(heading, names, limits)
		return isMeasure || input.SameName(heading, "tally")
	}, "a measure ("+words.Join(names.Measures, "or")+")")
	if err != nil {
		return nil, err
	}
	f := &File{game: game, reader: reader, notice: notice, tally: -1}
	for i, heading := range reader.Header {
		if err := f.addColumn(i, heading, names, limits); err != nil {
			return nil, reader.HeaderPos.Errorf("the column %s: %w", words.Quote(heading), err)
		}
	}
	if len(f.columns) == 0 {
		return nil, reader.HeaderPos.Errorf("no column names a measure; choose from %s", words.Join(names.Measures, "and"))
	}
	return f, nil
}

// measure reads a heading as a measure, with its name in any letter case.
func measure(heading string, names ask.Names, limits input.Limits) (solvers.Call, bool) {
	name, _, _ := strings.Cut(heading, "(")
	i := slices.Index(names.Measures, name)
	if i < 0 {
		i = input.IndexName(names.Measures, name)
	}
	if i < 0 {
		return solvers.Call{}, false
	}
	call, err := ask.ParseMeasure(names.Measures[i]+heading[len(name):], names, limits)
	return call, err == nil
}

var errRepeated = errors.New("it is given twice")

func (f *File) addColumn(index int, heading string, names ask.Names, limits input.Limits) error {
	call, isMeasure := measure(heading, names, limits)
	switch isTally := input.SameName(heading, "tally"); {
	case isTally && f.tally >= 0 || isMeasure && f.find(call) >= 0:
		return errRepeated
	case isTally:
		f.tally = index
	case isMeasure:
		described, err := f.game.Instance.Measure(call)
		if err != nil {
			return fmt.Errorf("%w%s", err, f.advice(heading, nil))
		}
		f.columns = append(f.columns, column{index, call, described})
	case heading != "":
		f.notice(fmt.Sprintf("%v: the column %s is not a measure, and is ignored%s", f.reader.HeaderPos, words.Quote(heading), f.advice(heading, names.Measures)))
	}
	return nil
}

// advice ends a message about a column that is not used.
func (f *File) advice(heading string, measures []string) string {
	if slices.Contains([]string{"count", "counts", "n", "freq", "frequency", "times", "weight", "trials"}, strings.ToLower(heading)) {
		return "; if it says how many trials a row stands for, call it tally"
	}
	if meant, found := words.Nearest(heading, append(slices.Clone(measures), "tally")); found {
		return "; did you mean " + words.Quote(meant) + "?"
	}
	return ""
}

func (f *File) find(call solvers.Call) int {
	return slices.IndexFunc(f.columns, func(c column) bool { return c.call.String() == call.String() })
}

// Question asks for the joint distribution of all the table's measures.
func (f *File) Question() query.Question {
	question := query.Question{Game: f.game}
	for _, c := range f.columns {
		question.Measures = append(question.Measures, c.call)
	}
	return question
}

// Supply reads the rest of the table, and gives a batch its counts in place of a simulation.
func (f *File) Supply(ctx context.Context, batch *query.Batch) error {
	if len(batch.Pairings()) == 0 && !slices.ContainsFunc(batch.Answers(), func(a *query.Answer) bool { return a.Err != nil }) {
		return errors.New("no ask has a measure in it, so the samples would go untested")
	}
	for _, pairing := range batch.Pairings() {
		for _, call := range pairing.Request.Measures {
			if f.find(call) < 0 {
				return f.reader.HeaderPos.Errorf("the table has no column %v, which the ask needs", call)
			}
		}
	}
	if f.OrderAlpha > 0 && f.tally >= 0 {
		return f.reader.HeaderPos.Errorf("a table with a tally has lost the order of its trials, so their independence cannot be tested")
	}
	f.order.AllLags = f.OrderAlpha > 0
	all, err := f.count(ctx)
	if err != nil {
		return err
	}
	objection := f.reviewOrder()
	for _, pairing := range batch.Pairings() {
		pairing.Supply(f.project(all, pairing.Request))
		pairing.SourceObjection = objection
	}
	return nil
}

// reviewOrder returns a finding if one was asked for, and otherwise gives a notice.
func (f *File) reviewOrder() (objection string) {
	finding := f.order.Finding(cmp.Or(f.OrderAlpha, serial.NoticeAlpha))
	switch {
	case finding != "" && f.OrderAlpha > 0:
		return "the rows are not independent: " + finding
	case finding != "":
		f.notice("the order of the rows is far too regular: " + finding + "; that is harmless if the file was sorted, and --independent makes it a finding")
	case f.OrderAlpha > 0:
		f.notice("the order of the rows shows " + f.order.Reach(f.OrderAlpha))
	}
	return ""
}

// project keeps what a request names of each outcome.
func (f *File) project(all simulate.Tally[outcome.Key], request solvers.Request) simulate.Tally[outcome.Key] {
	places := make([]int, len(request.Measures))
	for i, call := range request.Measures {
		places[i] = f.find(call)
	}
	tally := simulate.Tally[outcome.Key]{Trials: all.Trials, Counts: map[outcome.Key]uint64{}}
	kept := make([]int64, len(places))
	for key, count := range all.Counts {
		values := key.Values()
		for i, place := range places {
			// A value past the measure's range must not hide behind a cap.
			kept[i] = values[place]
			if request.Layout[i].Capped && kept[i] <= f.columns[place].High {
				kept[i] = min(kept[i], request.Layout[i].High)
			}
		}
		tally.Counts[outcome.Of(kept...)] += count
	}
	return tally
}
