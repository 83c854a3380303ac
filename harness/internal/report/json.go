package report

import (
	"encoding/json"
	"io"
	"math"
	"slices"

	"github.com/bothways-go/bothways/harness/internal/claims"
	"github.com/bothways-go/bothways/harness/internal/claims/judge"
	"github.com/bothways-go/bothways/harness/internal/claims/printed"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/decimal"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/internal/jsonout"
	"github.com/bothways-go/bothways/internal/lists"
)

// JSONFormat is the version of the JSON output. Keys may be added within one.
const JSONFormat = 1

type documentJSON struct {
	Format   int            `json:"format"`
	Answers  []answerJSON   `json:"answers"`
	Tables   []tableJSON    `json:"tables,omitempty"`
	Tallies  []tallyJSON    `json:"tallies,omitempty"`
	Coverage []coverageJSON `json:"coverage,omitempty"`
	ToDo     []toDoJSON     `json:"to_do,omitempty"`
	Readings []Reading      `json:"readings,omitempty"`
	// Notices are no errors, and stderr has them too.
	Notices []string `json:"notices,omitempty"`
	// Errors repeat what stderr says, so that a partial result cannot pass for a whole one.
	Errors []string `json:"errors,omitempty"`
}

type answerJSON struct {
	*claimJSON
	Ask           string         `json:"ask"`
	Exact         *exactJSON     `json:"exact,omitempty"`
	NoExact       string         `json:"no_exact,omitempty"`
	Plan          []string       `json:"plan,omitempty"`
	Attained      *exactJSON     `json:"attained,omitempty"`
	Mistakes      []mistakeJSON  `json:"mistakes,omitempty"`
	Simulated     *simulatedJSON `json:"simulated,omitempty"`
	Kernel        string         `json:"kernel,omitempty"`
	Evidence      query.Evidence `json:"evidence"`
	ConfirmedBy   []string       `json:"confirmed_by,omitempty"`
	CheckedBy     []string       `json:"checked_by,omitempty"`
	Caveat        string         `json:"caveat,omitempty"`
	Disagreements []string       `json:"disagreements,omitempty"`
	Reproduce     string         `json:"reproduce,omitempty"`
}

type claimJSON struct {
	File    string         `json:"file"`
	Line    int            `json:"line"`
	ID      string         `json:"id"`
	Printed string         `json:"printed"`
	Verdict claims.Verdict `json:"verdict"`
	Digits  *int           `json:"digits,omitempty"`
	Expect  claims.Verdict `json:"expect,omitempty"`
	Finding bool           `json:"finding"`
	Reason  string         `json:"reason,omitempty"`
	Passes  string         `json:"passes,omitempty"`
	Note    string         `json:"note,omitempty"`

	// Row has the values that a table's row gives.
	Row string `json:"row,omitempty"`
	// For a figure that is read from the article, File is the article, and Quote its sentence.
	ClaimsFile string `json:"claims_file,omitempty"`
	Quote      string `json:"quote,omitempty"`

	LastDigit bool      `json:"last_digit,omitempty"`
	Slip      *slipJSON `json:"slip,omitempty"`
}

type toDoJSON struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	ID      string `json:"id"`
	Printed string `json:"printed"`
}

type exactJSON struct {
	Value    valueJSON  `json:"value"`
	Fraction string     `json:"fraction,omitempty"`
	Low      *valueJSON `json:"low,omitempty"`
	High     *valueJSON `json:"high,omitempty"`
}

type simulatedJSON struct {
	Trials     uint64    `json:"trials"`
	Value      valueJSON `json:"value"`
	Low        valueJSON `json:"low"`
	High       valueJSON `json:"high"`
	Agrees     *bool     `json:"agrees,omitempty"`
	Detectable float64   `json:"detectable,omitempty"`
	Untested   bool      `json:"not_tested,omitempty"`
	// Unmet is the width of an interval that is wider than --precision asked for.
	Unmet   *valueJSON `json:"unmet_precision,omitempty"`
	Partial bool       `json:"partial,omitempty"`
	Planned uint64     `json:"planned_trials,omitempty"`
}

// A valueJSON is a value whose numbers are written one way: as strings or as floats.
type valueJSON struct {
	value  ask.Value
	number func(interval.Number) ([]byte, error)
}

// MarshalJSON writes null for whatever is not known.
func (v valueJSON) MarshalJSON() ([]byte, error) {
	switch value := v.value; {
	case value.Kind == ask.NumberKind:
		return v.number(value.Number)
	case value.Kind == ask.TruthKind && value.Truth != ask.Maybe:
		return json.Marshal(value.Truth == ask.True)
	case value.Kind == ask.TextKind:
		return json.Marshal(value.Text)
	case value.Kind == ask.ListKind && value.HasFixedLength():
		return json.Marshal(lists.Map(value.Items, func(item ask.Value) valueJSON { return valueJSON{item, v.number} }))
	}
	return null()
}

// keepText makes an answer's numbers be worked out only once, however often it is written.
func (a answerJSON) keepText() {
	var values []*valueJSON
	if a.Exact != nil {
		values = append(values, &a.Exact.Value, a.Exact.Low, a.Exact.High)
	}
	if a.Simulated != nil {
		values = append(values, &a.Simulated.Value, &a.Simulated.Low, &a.Simulated.High)
	}
	for _, v := range values {
		if v != nil && v.value.Kind == ask.NumberKind {
			text, err := v.MarshalJSON()
			v.number = func(interval.Number) ([]byte, error) { return text, err }
		}
	}
}

func null() ([]byte, error) { return []byte("null"), nil }

func asDecimal(mode decimal.Mode) func(interval.Number) ([]byte, error) {
	return func(n interval.Number) ([]byte, error) {
		const endDigits = 40
		switch {
		case mode == decimal.Nearest && n.IsBounded():
			return json.Marshal(decimal.Format(n.Middle(), exactDigits, mode))
		case mode == decimal.Down && n.Low != nil:
			return json.Marshal(decimal.Format(n.Low, endDigits, mode))
		case mode == decimal.Up && n.High != nil:
			return json.Marshal(decimal.Format(n.High, endDigits, mode))
		}
		return null()
	}
}

func asFloat(mode decimal.Mode) func(interval.Number) ([]byte, error) {
	return func(n interval.Number) ([]byte, error) {
		x, high := n.Floats()
		if mode == decimal.Up {
			x = high
		} else if mode == decimal.Nearest && n.IsBounded() {
			x, _ = n.Middle().Float64()
		} else if mode == decimal.Nearest {
			return null()
		}
		if math.IsInf(x, 0) {
			return null()
		}
		return json.Marshal(x)
	}
}

func exactOf(value ask.Value) *exactJSON {
	exact := &exactJSON{Value: valueJSON{value, asDecimal(decimal.Nearest)}}
	if isEnclosed(value) {
		exact.Low, exact.High = &valueJSON{value, asDecimal(decimal.Down)}, &valueJSON{value, asDecimal(decimal.Up)}
	} else if value.Kind == ask.NumberKind {
		exact.Fraction = value.Number.Low.RatString()
	}
	return exact
}

// with returns the run's description for one estimate.
func (s simulatedJSON) with(estimate, bounds ask.Value) *simulatedJSON {
	s.Value, s.Low, s.High = valueJSON{estimate, asFloat(decimal.Nearest)}, valueJSON{bounds, asFloat(decimal.Down)}, valueJSON{bounds, asFloat(decimal.Up)}
	return &s
}

func simulatedOf(a *query.Answer) simulatedJSON {
	simulated := simulatedJSON{Trials: a.Simulated.Trials}
	if width, isUnmet := a.UnmetPrecision(); isUnmet {
		simulated.Unmet = &valueJSON{ask.NumberValue(interval.Between(width, width)), asFloat(decimal.Up)}
	}
	simulated.Planned, simulated.Partial = a.Partial()
	if a.Compared() {
		simulated.Agrees, simulated.Detectable = new(len(a.Objections) == 0), bluntest(a).Detectable()
		simulated.Untested = a.Untested()
	}
	return simulated
}

// answersOf gives one object for an ask, and one per row for a distribution.
func answersOf(a *query.Answer, evidence query.Evidence) []answerJSON {
	whole := answerJSON{Evidence: evidence, Ask: a.Title(), Kernel: a.Kernels(), Disagreements: a.Objections}
	if len(a.Objections) > 0 {
		whole.Reproduce = a.Reproduce()
	}
	if isWrittenOnce(a) {
		whole.Caveat = modelCaveat
	}
	if a.Missing != nil {
		whole.NoExact = a.Missing.Error()
	}
	if methods, _ := a.SecondMethods(); evidence == query.SecondMethod {
		whole.ConfirmedBy = methods
	} else if len(a.Objections) == 0 {
		whole.CheckedBy = methods
	}
	var simulated simulatedJSON
	if a.Simulated != nil {
		simulated = simulatedOf(a)
	}
	if len(a.Rows) == 0 {
		if a.Exact != nil {
			whole.Exact = exactOf(*a.Exact)
		}
		if a.Simulated != nil {
			whole.Simulated = simulated.with(a.Estimate(), a.Simulated.Bounds)
		}
		optimum, _ := a.Optimum()
		whole.Plan, whole.Mistakes = optimum.Plan, lists.Map(optimum.Mistakes, mistakeOf)
		if optimum.Attained != nil {
			whole.Attained = exactOf(ask.NumberValue(optimum.Attained.Number))
		}
		return []answerJSON{whole}
	}
	rows := make([]answerJSON, len(a.Rows))
	for i, row := range a.Rows {
		rows[i], rows[i].Ask = whole, row.Ask
		if row.Exact.IsBounded() {
			rows[i].Exact = exactOf(ask.NumberValue(row.Exact))
		}
		if a.Simulated != nil {
			rows[i].Simulated = simulated.with(ask.NumberValue(row.Share), ask.NumberValue(row.Bounds))
		}
		if a.Compared() && a.Pairings[0].Untested(row.Exact) {
			rows[i].Simulated.Untested = true
		}
		if evidence == query.Partial && rows[i].Simulated != nil && rows[i].Simulated.Untested {
			rows[i].Evidence = query.None
		}
	}
	return rows
}

func newDocument(errs []error) documentJSON {
	return documentJSON{Format: JSONFormat, Answers: []answerJSON{}, Errors: lists.Map(errs, error.Error)}
}

// WriteJSON writes one object.
func (c Check) WriteJSON(out io.Writer, later ...error) error {
	document := newDocument(slices.Concat(c.Errors, later))
	document.Tables, document.Notices = tablesOf(c.Tables), query.Notices(c.Answers)
	for _, a := range c.Answers {
		document.Answers = append(document.Answers, answersOf(a, a.Evidence())...)
	}
	return jsonout.Write(out, document)
}

// WriteJSON writes one object.
func (audit Audit) WriteJSON(out io.Writer, later ...error) error {
	document := newDocument(slices.Concat(audit.Errors, later))
	document.Notices, document.Readings = judge.Notices(audit.Articles), audit.Readings
	for _, article := range audit.Articles {
		document.Tallies = append(document.Tallies, tallyOf(article))
		if article.Article != nil {
			document.Coverage = append(document.Coverage, coverageOf(article.File, markFigures(article)))
		}
		for _, claim := range toDoOf(article.File) {
			document.ToDo = append(document.ToDo, toDoJSON{claim.File, claim.Line, claim.ID, claim.Quote.Figure})
		}
	}
	return jsonout.WriteLong(out, document, "answers", func(yield func(answerJSON) bool) {
		written := writtenJudgments{}
		for _, article := range audit.Articles {
			for _, j := range article.Judgments {
				if !yield(written.of(article.File, j)) {
					return
				}
			}
		}
	})
}

// writtenJudgments keeps the numbers of judgments as text, for the rows that repeat them. Those share their Passing.
type writtenJudgments map[*printed.Span]writtenJudgment

type writtenJudgment struct {
	answerJSON
	passes string
}

func (w writtenJudgments) of(file *claims.File, j judge.Judgment) answerJSON {
	written, isKnown := w[j.Passing]
	if !isKnown {
		written.answerJSON = answersOf(j.Answer, j.Evidence)[0]
		written.Reproduce = j.Answer.Reproduce()
		if j.Passing != nil {
			written.passes = j.Passing.String()
		}
		if j.Passing != nil && j.IsRepeated {
			written.keepText()
			w[j.Passing] = written
		}
	}
	entry := written.answerJSON
	entry.claimJSON = &claimJSON{
		File: file.Path, Line: j.PrintedPos.Line, ID: j.ID, Printed: j.Printed.Text, Verdict: j.Verdict,
		Digits: j.Digits, Expect: j.Expect, Finding: j.IsFinding(), Reason: j.Reason, Passes: written.passes, Note: j.Note,
		LastDigit: j.InLastDigit, Slip: slipOf(j),
	}
	if j.Row != nil {
		entry.Row = j.Row.Values
	}
	if !j.Place.IsEmpty() {
		entry.File, entry.ClaimsFile, entry.Quote = file.Article.Path, file.Path, quoteAt(file.Article, j.Place).String()
	}
	return entry
}
