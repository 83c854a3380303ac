package query

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/solvers"
)

// A Table is one of an overview's tables, with its answers.
type Table struct {
	solvers.Table
	// Lines are the rows in the order to show them.
	Lines []TableLine
}

// A TableLine is a row with the answer to each of its asks. One that has no
// value, as after a division by zero, has no [Answer.Exact].
type TableLine struct {
	solvers.TableRow
	Cells []*Answer
	// Rank counts from 1 in a ranked table, where equal rows share it.
	Rank int
}

// Tables fills the tables of the game's overview on the exact side. There are
// none if the options leave that side out.
func (g *Game) Tables(ctx context.Context, options Options) ([]Table, error) {
	tabulator, has := g.Instance.(solvers.Tabulator)
	if !has || options.Sides == SimulatedOnly {
		return nil, nil
	}
	options.Sides = ExactOnly
	var tables []Table
	for _, layout := range tabulator.Tables() {
		table, err := g.fill(ctx, layout, options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", layout.Title, err)
		}
		tables = append(tables, table)
	}
	return tables, nil
}

func (g *Game) fill(ctx context.Context, layout solvers.Table, options Options) (Table, error) {
	var questions []Question
	for _, row := range layout.Rows {
		for _, text := range row.Asks {
			question, err := g.Question(text)
			if err != nil {
				return Table{}, err
			}
			questions = append(questions, question)
		}
	}
	answers, err := Run(ctx, questions, options)
	if err != nil {
		return Table{}, err
	}
	if i := slices.IndexFunc(answers, (*Answer).PastLimit); i >= 0 {
		return Table{}, answers[i].Missing
	}
	table := Table{Table: layout}
	for _, row := range layout.Rows {
		table.Lines = append(table.Lines, TableLine{TableRow: row, Cells: answers[:len(row.Asks)]})
		answers = answers[len(row.Asks):]
	}
	if layout.Ranked {
		rank(table.Lines)
	}
	return table, nil
}

func rank(lines []TableLine) {
	first := func(line TableLine) *big.Rat {
		if value := line.Cells[0].Exact; value != nil && value.Number.IsBounded() {
			return value.Number.Low
		}
		return new(big.Rat)
	}
	slices.SortStableFunc(lines, func(a, b TableLine) int { return first(b).Cmp(first(a)) })
	for i := range lines {
		lines[i].Rank = i + 1
		if i > 0 && first(lines[i]).Cmp(first(lines[i-1])) == 0 {
			lines[i].Rank = lines[i-1].Rank
		}
	}
}
