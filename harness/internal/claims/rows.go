package claims

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/claims/article"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/solvers"
)

var (
	// rowKeys are the keys of a claim that a row may set.
	rowKeys = []string{"id", "ask", "printed", "trials", "expect", "note", "unit", "decimal", "params"}
	// spareKeys are too, unless a parameter or an ask has the name.
	spareKeys = []string{"play", "against", "quote"}
	// tableKeys say how to read a claim's rows.
	tableKeys = []string{"rows", "table", "columns", "grid"}

	namePattern = lazy.Regexp(`[\pL_][\pL\pN_]*`)
)

// claims yields a claim, or one for each of its rows. An error that is about no
// one row comes with an empty claim.
func (l *Loader) claims(fields input.Map, defaultID string, inherited settings) iter.Seq2[*Claim, error] {
	return func(yield func(*Claim, error) bool) {
		if !slices.ContainsFunc(fields.Fields, func(field input.Field) bool { return isAmong(field.Key, tableKeys...) }) {
			yield(l.claim(fields, defaultID, inherited))
			return
		}
		r := fields.Read("key", claimKeys...)
		t := l.newTable(r, defaultID, inherited)
		var rows []row
		if r.Err() == nil && !t.settings.broken {
			var err error
			rows, err = t.rows(r)
			r.Fail(err)
		}
		claims, errs := t.claims(rows)
		r.Fail(t.unusedAsks(len(rows)))
		if r.Err() != nil && !yield(new(Claim), r.Err()) {
			return
		}
		for i, claim := range claims {
			if !yield(claim, errs[i]) {
				return
			}
		}
	}
}

func isAmong(name string, names ...string) bool { return input.IndexName(names, name) >= 0 }

// A claimTable is a claim with rows.
type claimTable struct {
	*Loader
	id         string
	shared     input.Map // the claim's keys that its rows inherit
	settings   settings
	parameters []string
	// asks has an ask for each row, by its id, in place of a shared one. A row takes its own out.
	asks map[string]input.Field
	// mentioned are the names in any of the table's asks, and askNames what the shared ask has taken from rows.
	mentioned, askNames []string
}

// A row gives its fields when they are wanted, so that a long table need not hold them all.
type row struct {
	fields func() input.Map
	// place is that of its figure, for a table in the article.
	place           article.Span
	isTotal, isCell bool
}

func (l *Loader) newTable(r *input.Reader, defaultID string, inherited settings) *claimTable {
	t := &claimTable{Loader: l, id: r.Text("id", defaultID), settings: l.settings(r, inherited)}
	t.settings.memo = newRowMemo()
	if t.settings.problem != nil {
		t.parameters = t.settings.problem.Parameters.Names()
	}
	t.shared = input.Map{Pos: r.Pos, Fields: slices.DeleteFunc(slices.Clone(r.Fields), func(field input.Field) bool {
		return !isAmong(field.Key, "ask", "printed", "quote", "trials", "expect", "note") || field.Value.Kind == input.Mapping && input.SameName(field.Key, "ask")
	})}
	ask, _ := r.Get("ask")
	t.mention(ask.Text)
	if ask.Kind == input.Mapping {
		t.asks = map[string]input.Field{}
		for _, field := range ask.Fields {
			t.asks[field.Key] = field
			t.mention(field.Value.Text)
		}
	}
	if t.settings.problem == nil && ask.Text != "" {
		r.Require("problem")
	}
	return t
}

// itemsPerRow is how many of a list's items a row counts as, since it takes far more memory than one.
const itemsPerRow = 5

func (t *claimTable) mostRows() int { return max(1, t.Limits.List/itemsPerRow) }

func (t *claimTable) tooManyRows() error {
	return fmt.Errorf("the table is past the limit of %s, which is a fifth of what --max-list sets", words.Count(t.mostRows(), "row"))
}

func (t *claimTable) mention(ask string) {
	t.mentioned = lists.AppendNew(t.mentioned, namePattern().FindAllString(ask, -1)...)
}

// unusedAsks refuses asks for rows that the table does not have.
func (t *claimTable) unusedAsks(rows int) (err error) {
	left := slices.SortedFunc(maps.Values(t.asks), func(a, b input.Field) int { return cmp.Or(a.Pos.Line-b.Pos.Line, strings.Compare(a.Key, b.Key)) })
	for _, field := range left {
		if rows > 0 {
			err = errors.Join(err, field.Pos.Errorf("there is an ask for the row %s, but no row has that id", words.Quote(field.Key)))
		}
	}
	return err
}

func (t *claimTable) rows(r *input.Reader) (rows []row, err error) {
	source, given := r.Get("rows")
	if source.Kind == input.Scalar || !given && r.Has("table") {
		return t.readTable(r)
	}
	if !given {
		return nil, r.Pos.Errorf("the key rows is missing")
	}
	if source.Kind != input.List || len(source.Items) == 0 {
		return nil, source.Pos.Errorf("rows must be a list of mappings, at least one, or the name of a file with a table")
	}
	for _, key := range tableKeys[1:] {
		if r.Has(key) {
			return nil, r.PosOf(key).Errorf("%s is for a table in a file, but rows is a list", key)
		}
	}
	if len(source.Items) > t.mostRows() {
		return nil, source.Pos.Locate(t.tooManyRows())
	}
	for _, item := range source.Items {
		fields, rowErr := item.AsMap("a row")
		if rowErr != nil {
			err = errors.Join(err, rowErr)
			continue
		}
		ask, _ := fields.Get("ask")
		t.mention(ask.Text)
		rows = append(rows, row{fields: func() input.Map { return fields }})
	}
	return rows, err
}

func (t *claimTable) claims(rows []row) (claims []*Claim, errs []error) {
	claims, errs = make([]*Claim, len(rows)), make([]error, len(rows))
	strays := map[int][]input.Field{} // by row: keys that only another row's ask can give a meaning
	used := map[string]bool{}
	for i, row := range rows {
		var others []input.Field
		claims[i], others, errs[i] = t.claim(row, strconv.Itoa(i+1))
		for _, field := range others {
			// An ask that could not be read may well use it.
			if claims[i].Ask == nil || claims[i].Ask.Uses(field.Key) {
				used[field.Key] = true
			} else {
				strays[i] = append(strays[i], field)
			}
		}
	}
	// Ignoring a key could ignore a misspelt parameter, and so judge another game.
	unknown := map[string]error{} // by key, so that each is reported at its first row alone
	for i, row := range rows {
		if claims[i].Ask == nil && t.asks == nil {
			errs[i] = cmp.Or(t.lackedName(row.fields()), errs[i])
		}
		for _, field := range strays[i] {
			if !used[field.Key] && unknown[field.Key] == nil {
				unknown[field.Key] = t.unknownKey(field)
			}
			errs[i] = errors.Join(errs[i], unknown[field.Key])
		}
	}
	return claims, errs
}

// lackedName is the error for a name that the shared ask takes from other rows, and that this one lacks.
func (t *claimTable) lackedName(row input.Map) error {
	_, ownAsk := row.Get("ask")
	for _, name := range t.askNames {
		if _, has := row.Get(name); !has && !ownAsk {
			return row.Pos.Errorf("the row has no value for %s, which the ask needs", words.Quote(name))
		}
	}
	return nil
}

func (t *claimTable) unknownKey(field input.Field) error {
	advice := "remove it, call it note, or say under columns what it stands for"
	if meant, found := words.Nearest(field.Key, slices.Concat(rowKeys, t.parameters)); found {
		advice = "did you mean " + words.Quote(meant) + "?"
	}
	return field.Pos.Errorf("%s is neither a claim's key, nor a parameter, nor a name that the ask leaves open; %s", words.Quote(field.Key), advice)
}

func (t *claimTable) isRowKey(key string) bool {
	return isAmong(key, rowKeys...) || isAmong(key, spareKeys...) && !isAmong(key, t.parameters...) && !isAmong(key, t.mentioned...)
}

// claim also returns the row's fields that are neither a claim's keys nor parameters.
func (t *claimTable) claim(row row, number string) (claim *Claim, others []input.Field, err error) {
	given := row.fields()
	own, params, s := input.Map{Pos: given.Pos}, input.Map{Pos: given.Pos}, t.settings
	var values []string
	for _, field := range given.Fields {
		switch {
		case t.isRowKey(field.Key):
			own.Fields = append(own.Fields, field)
			if isAmong(field.Key, "play", "against") {
				values = append(values, assignment(field))
			}
			continue
		case isAmong(field.Key, t.parameters...):
			params.Fields = append(params.Fields, field)
		default:
			others = append(others, field)
		}
		values = append(values, assignment(field))
		if value, isValue := constant(field.Value); isValue {
			s.constants = append(s.constants, solvers.Keyword{Name: field.Key, Value: value})
		}
	}
	id, hasID := own.Get("id")
	if ask, has := t.asks[cmp.Or(id.Text, number)]; has {
		delete(t.asks, ask.Key)
		ask.Key = "ask"
		if ask.Value.Text == ignoreWord {
			s.file.ignored = append(s.file.ignored, row.place)
			return new(Claim), nil, nil
		}
		own = input.Map{Pos: own.Pos, Fields: []input.Field{ask}}.With(own)
	}
	s.rowParams, s.params, s.place = params, s.params.With(params), row.place
	fields := t.shared.With(own)
	fields.Pos = given.Pos
	claim, err = t.Loader.claim(fields, number, s)
	_, ownAsk := own.Get("ask")
	claim.ID, claim.Row = t.id+"/"+claim.ID, &Row{Table: t.id, Values: strings.Join(values, ", "), HasID: hasID, IsTotal: row.isTotal && !ownAsk, isCell: row.isCell}
	if !ownAsk && claim.isToDo {
		claim.AskPos = t.shared.Pos
	} else if !ownAsk {
		// What goes wrong in answering it is then down to the row's values.
		claim.AskPos = given.Pos
		for _, field := range others {
			if claim.Ask != nil && claim.Ask.Uses(field.Key) && !isAmong(field.Key, t.askNames...) {
				t.askNames = append(t.askNames, field.Key)
			}
		}
	}
	for i, field := range others {
		if claim.Ask != nil && claim.Ask.Uses(field.Key) && isTextWithDigits(field.Value) {
			claim.Row.textLabel = &others[i]
		}
	}
	return claim, others, err
}

func isTextWithDigits(value input.Value) bool {
	_, err := value.AsFraction("")
	return err != nil && strings.ContainsAny(value.Text, "0123456789")
}

func assignment(field input.Field) string {
	if field.Value.Kind == input.Scalar {
		return field.Key + "=" + field.Value.Text
	}
	return field.String()
}

// constant reads a row's value as an ask would: a number, a truth value, a list or text.
func constant(value input.Value) (solvers.Value, bool) {
	if value.Kind == input.List {
		items := make([]solvers.Value, len(value.Items))
		for i, item := range value.Items {
			var isValue bool
			items[i], isValue = constant(item)
			if !isValue {
				return solvers.Value{}, false
			}
		}
		return solvers.List(items...), true
	}
	if number, err := value.AsFraction(""); err == nil {
		return solvers.Fraction(number), true
	}
	if truth, err := value.AsBool(""); err == nil {
		return solvers.Truth(truth), true
	}
	return solvers.Text(value.Text), value.Kind == input.Scalar
}
