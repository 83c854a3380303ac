package samples

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"strconv"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/outcome"
	"github.com/bothways-go/bothways/internal/serial"
	"github.com/bothways-go/bothways/internal/table"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers"
)

const (
	mostTrials   = 1_000_000_000_000_000_000
	mostOutcomes = 2_000_000
)

// count reads every row. It holds one count for each distinct outcome, and nothing else.
func (f *File) count(ctx context.Context) (all simulate.Tally[outcome.Key], err error) {
	all.Counts = map[outcome.Key]uint64{}
	values := make([]int64, len(f.columns))
	block := make([]serial.Draw, 0, serial.BlockSize)
	defer func() { f.order.Add(block) }()
	for ctx.Err() == nil {
		row, err := f.reader.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return all, err
		}
		trials, err := f.readRow(row.Cells, values)
		if err != nil {
			return all, row.Pos.Locate(err)
		}
		if len(block) == cap(block) {
			f.order.Add(block)
			block = block[:0]
		}
		if f.tally < 0 {
			block = append(block, drawOf(values))
		}
		if trials > 0 {
			all.Counts[outcome.Of(values...)] += trials
		}
		all.Trials += trials
		if all.Trials > mostTrials || len(all.Counts) > mostOutcomes {
			return all, row.Pos.Errorf("the table is past its fixed limits of 1e18 trials and %s", words.Count(mostOutcomes, "distinct outcome"))
		}
	}
	if total := f.reader.Total; total != nil {
		f.notice(fmt.Sprintf("line %d is a total, and is not counted", total.Pos.Line))
	}
	if all.Trials == 0 && ctx.Err() == nil {
		return all, f.reader.HeaderPos.Errorf("the table has no trials, and so can confirm nothing")
	}
	return all, ctx.Err()
}

func drawOf(values []int64) serial.Draw {
	if len(values) == 1 {
		return serial.Whole(values[0])
	}
	return serial.Named(string(outcome.Of(values...)))
}

// readRow fills in the measures' values, and returns how many trials the row stands for.
func (f *File) readRow(cells []string, values []int64) (trials uint64, err error) {
	for i, c := range f.columns {
		if values[i], err = f.recorded(cells[c.index], c.Measure); err != nil {
			return 0, fmt.Errorf("%v %w", c.call, err)
		}
	}
	if f.tally < 0 {
		return 1, nil
	}
	tally, err := f.recorded(cells[f.tally], solvers.Measure{})
	if err != nil {
		return 0, fmt.Errorf("tally %w", err)
	} else if tally < 0 {
		return 0, fmt.Errorf("tally must be at least 0, but is %d", tally)
	}
	return uint64(tally), nil
}

// recorded reads a cell as the whole number that a simulator would record for it.
func (f *File) recorded(cell string, measure solvers.Measure) (int64, error) {
	if n, err := strconv.ParseInt(cell, 10, 64); err == nil && measure.Denominator <= 1 {
		return n, nil
	}
	if truth, err := (input.Value{Text: cell}).AsBool(""); err == nil && measure.Truth {
		if truth {
			return 1, nil
		}
		return 0, nil
	}
	read := func(decimalComma bool) (int64, bool) {
		x, ok := input.ParseNumber(table.PlainNumber(cell, decimalComma))
		if !ok || !x.Mul(x, big.NewRat(max(1, measure.Denominator), 1)).IsInt() || !x.Num().IsInt64() {
			return 0, false
		}
		return x.Num().Int64(), true
	}
	n, ok := read(false)
	// Spreadsheets turn to semicolons where the comma is the decimal mark.
	if f.reader.Separator == ';' {
		if other, fits := read(true); fits && !ok {
			return other, nil
		} else if fits && other != n {
			return 0, fmt.Errorf("is %s, which could be %v or %v; save it without grouping or decimals", words.Quote(cell), measure.Value(n).RatString(), measure.Value(other).RatString())
		}
	}
	switch {
	case ok:
		return n, nil
	case cell == "":
		return 0, errors.New("is empty")
	case measure.Denominator > 1:
		return 0, fmt.Errorf("must be a multiple of 1/%d, but is %s", measure.Denominator, words.Quote(cell))
	}
	return 0, fmt.Errorf("must be a whole number of at most 18 digits, but is %s", words.Quote(cell))
}
