package claims

import (
	"github.com/bothways-go/bothways/harness/internal/claims/printed"
	"github.com/bothways-go/bothways/harness/internal/query/ask"
	"github.com/bothways-go/bothways/internal/input"
)

// mostRemembered bounds what a table keeps of its rows, as it is kept in vain where they all differ.
const mostRemembered = 20_000

// A rowMemo lets the rows of one table that have the same ask, or the same figure,
// share it, and so share their answer too. A nil one remembers nothing.
type rowMemo struct {
	// asks go by their text and their constants' names and values, and forms by all but the values.
	asks, forms map[string]*ask.Ask
	figures     map[figureKey]printed.Figure
}

type figureKey struct {
	text         string
	unit         printed.Unit
	decimalComma bool
	sureness     printed.Sureness
}

func newRowMemo() *rowMemo {
	return &rowMemo{asks: map[string]*ask.Ask{}, forms: map[string]*ask.Ask{}, figures: map[figureKey]printed.Figure{}}
}

func remembered[Key comparable, Value any](known map[Key]Value, key Key, read func() (Value, error)) (Value, error) {
	value, isKnown := known[key]
	if isKnown {
		return value, nil
	}
	value, err := read()
	if err == nil && len(known) < mostRemembered {
		known[key] = value
	}
	return value, err
}

func (m *rowMemo) ask(text string, names ask.Names, limits input.Limits) (*ask.Ask, error) {
	parse := func() (*ask.Ask, error) { return ask.Parse(text, names, limits) }
	if m == nil {
		return parse()
	}
	form, values := text, ""
	for _, constant := range names.Constants {
		form, values = form+"\x00"+constant.Name, values+"\x00"+constant.Value.String()
	}
	return remembered(m.asks, form+values, func() (*ask.Ask, error) {
		like, err := remembered(m.forms, form, parse)
		if err != nil {
			return nil, err
		}
		return like.With(names.Constants), nil
	})
}

func (m *rowMemo) figure(value input.Value, style printed.Style) (printed.Figure, error) {
	read := func() (printed.Figure, error) { return printed.Read(value, style) }
	if m == nil || value.Kind != input.Scalar {
		return read()
	}
	return remembered(m.figures, figureKey{value.Text, style.Unit, style.DecimalComma, style.Sureness}, read)
}
