package claims

import (
	"errors"
	"fmt"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/words"
)

// Errors gathers the errors of a file's claims. One that several rows of a table share is told once. The zero value is ready.
type Errors struct {
	errs   []error
	shared map[tableCause]*sharedError
}

type tableCause struct{ table, cause string }

// A sharedError is that of the first row to have it.
type sharedError struct {
	error
	pos    input.Pos
	others int
	noun   string // what the others are
}

func (e *sharedError) Error() string {
	if e.others == 0 {
		return e.error.Error()
	}
	return fmt.Sprintf("%v (and the same in %s)", e.error, words.Count(e.others, "more "+e.noun))
}

func (e *sharedError) Unwrap() error { return e.error }

// Add records a claim's error.
func (e *Errors) Add(claim *Claim, err error) {
	for _, part := range input.Split(err) {
		located, isLocated := errors.AsType[*input.Error](part)
		if claim.Row == nil || !isLocated {
			e.errs = append(e.errs, part)
			continue
		}
		isOwn := located.Pos == claim.AskPos
		cause, noun := located.Err, "row"
		if label := claim.Row.textLabel; label != nil && isOwn {
			cause = fmt.Errorf("%w; the label %s at %v is not one number, so it is read as text", cause, words.Quote(label.Value.Text), label.Pos)
			part = &input.Error{Pos: located.Pos, Err: cause}
		}
		// The cells of a row share its line, so that cannot tell them apart.
		isOfCell := claim.Row.isCell && isOwn
		if isOfCell {
			part, noun = located.Pos.Errorf("in the cell %s: %w", claim.Row.Values, cause), "cell"
		}
		if claim.Row.IsTotal {
			part = fmt.Errorf("%w; %s", part, TotalHint)
		}
		key := tableCause{claim.Row.Table, cause.Error()}
		if first := e.shared[key]; first != nil {
			// An error in what the rows inherit has one place, and is no row's.
			if first.pos != located.Pos || isOfCell {
				first.others++
			}
			continue
		}
		if e.shared == nil {
			e.shared = map[tableCause]*sharedError{}
		}
		e.shared[key] = &sharedError{error: part, pos: located.Pos, noun: noun}
		e.errs = append(e.errs, e.shared[key])
	}
}

// Err returns them all, joined.
func (e *Errors) Err() error { return errors.Join(e.errs...) }
