package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/claims"
	"github.com/bothways-go/bothways/harness/internal/claims/judge"
	"github.com/bothways-go/bothways/harness/internal/report/document"
	"github.com/bothways-go/bothways/internal/words"
)

// A Reading is what became of a file's claims under other parameters.
type Reading struct {
	File string `json:"file"`
	// Params are written as on a command line.
	Params []string `json:"params"`
	Claims int      `json:"claims"`
	Hold   int      `json:"hold"`
	Fits   bool     `json:"fits"`
	// Error says why some claims could not be judged this way.
	Error string `json:"error,omitempty"`
}

// readingsTable returns nothing for a file that was not tried.
func readingsTable(file string, readings []Reading) []document.Table {
	table := document.Table{Title: "Other readings of the rules", Header: []string{"reading", "claims that hold", "result"}, Note: "No reading fits every claim."}
	var fitting []string
	for _, reading := range readings {
		if reading.File != file {
			continue
		}
		name, result := strings.Join(reading.Params, " "), "does not fit"
		if reading.Fits {
			fitting, result = append(fitting, name), "fits"
		} else if reading.Error != "" {
			result = words.Shorten(reading.Error, document.LongestCell)
		}
		table.Rows = append(table.Rows, document.Row{Cells: []string{name, fmt.Sprintf("%d of %d", reading.Hold, reading.Claims), result}, IsSummary: reading.Fits})
	}
	if len(fitting) > 0 {
		table.Note = "Every claim holds with " + words.Join(fitting, "or") + ". The verdicts are those of the file's own rules."
	}
	if len(table.Rows) == 0 {
		return nil
	}
	return []document.Table{table}
}

// suggestTry names the tables that are wrong in nearly every row, as their source probably plays by other rules.
// Figures such as 0 and 100% can be right under any.
func (b Builder) suggestTry(judged judge.Article) (notes []string) {
	type tally struct {
		rows, wrong int
		last        judge.Judgment
	}
	var order []string
	tallies := map[string]*tally{}
	for _, j := range judged.Judgments {
		name := "the file's single claims"
		if j.Row != nil {
			name = "the rows of " + j.Row.Table
		}
		if tallies[name] == nil {
			order, tallies[name] = append(order, name), new(tally)
		}
		t := tallies[name]
		t.rows++
		if j.Verdict == claims.Wrong && j.IsFinding() {
			t.wrong, t.last = t.wrong+1, j
		}
	}
	for _, name := range order {
		t := tallies[name]
		if t.wrong < 2 || 4*t.wrong < 3*t.rows || len(t.last.Game.Problem.Parameters) == 0 {
			continue
		}
		// What the file leaves out is the likeliest to differ.
		names := t.last.Game.Problem.Parameters.Names()
		if unset := slices.DeleteFunc(slices.Clone(names), func(name string) bool { _, isSet := t.last.Game.Params.Get(name); return isSet }); len(unset) > 0 {
			names = unset
		}
		notes = append(notes, fmt.Sprintf("Of %s, %d of %d are wrong, so the source may play by other rules. %s audit --try 'NAME=[A,B]' says which values fit, where NAME could be %s.",
			name, t.wrong, t.rows, b.Options.Program, words.Join(names, "or")))
	}
	return notes
}
