package model

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/keyset"
)

// A view is what a player knows at some decisions, which are therefore one.
type view struct {
	player exact.Owner
	packed string
	// options has their names, each followed by optionEnd.
	options []byte
}

const optionEnd = "\x00"

func appendOptions(packed []byte, choice *Choice) []byte {
	for option := range choice.Options {
		packed = append(append(packed, choice.name(option)...), optionEnd...)
	}
	return packed
}

// A viewError says that two decisions with one view have different options.
type viewError struct {
	view
	other []byte
}

func (*viewError) Error() string { return "one view has differing options" }

// setView gives a decision its view, numbered in the order first met.
func (r *graph) setView(node int32, player exact.Owner, packed, options []byte) {
	r.key = append(append(r.key[:0], byte(player)), packed...)
	number, isNew := r.viewNumbers.Add(r.key, keyset.Hash(r.key), int32(len(r.views)))
	if isNew {
		r.views = append(r.views, view{player, string(packed), bytes.Clone(options)})
	}
	if r.fault == nil && !bytes.Equal(r.views[number].options, options) {
		r.fault = &viewError{r.views[number], bytes.Clone(options)}
	}
	r.process.SetView(int(node), int(number))
}

func (g *Game[S]) describeView(packed string) string { return shorten(g.rules.DescribeView(packed)) }

func (g *Game[S]) explainView(e *viewError) error {
	list := func(options []byte) string {
		return shorten("[" + strings.ReplaceAll(strings.TrimSuffix(string(options), optionEnd), optionEnd, ", ") + "]")
	}
	return fmt.Errorf("%w: player %d sees %s and has %s in one place, but %s in another; a player always knows the options, so put what they depend on in the view",
		e, e.player, g.describeView(e.packed), list(e.options), list(e.other))
}

// Players returns the highest player who has a decision that no named strategy takes, or 0 if
// there is none, and whether any such decision has a view.
func (g *Game[S]) Players(budget *exact.Budget) (players int, hidden bool, err error) {
	if _, err := g.States(budget); err != nil {
		return 0, false, err
	}
	return int(g.graph.lastPlayer), len(g.graph.views) > 0, nil
}
