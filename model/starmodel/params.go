package starmodel

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/model/internal/sandbox"
	"github.com/bothways-go/bothways/solvers"
)

type parameter struct {
	name  string
	value starlark.Value // frozen
}

// parameters are the p that start and step are given.
type parameters []parameter

func (*parameters) String() string        { return "params" }
func (*parameters) Type() string          { return "params" }
func (*parameters) Freeze()               {}
func (*parameters) Truth() starlark.Bool  { return true }
func (*parameters) Hash() (uint32, error) { return 0, errors.New("unhashable: params") }

// Attr returns a parameter, or nil if there is none of that name.
func (p *parameters) Attr(name string) (starlark.Value, error) {
	for _, each := range *p {
		if each.name == name {
			return each.value, nil
		}
	}
	return nil, nil
}

// AttrNames lists the parameters.
func (p *parameters) AttrNames() (names []string) {
	for _, each := range *p {
		names = append(names, each.name)
	}
	return names
}

func (f *file) readDefaults(value starlark.Value) error {
	const mostParameters = 1000
	if value == nil {
		return nil
	}
	pos := f.at("params")
	defaults, isDict := value.(*starlark.Dict)
	if !isDict {
		return pos.Errorf(`params must be a dict such as {"goal": 10}, but is %s`, kindOf(value))
	}
	if defaults.Len() > mostParameters {
		return pos.Errorf("params is past the fixed limit of %s", words.Count(mostParameters, "parameter"))
	}
	for key, value := range defaults.Entries() {
		name, isText := starlark.AsString(key)
		switch {
		case !isText:
			return pos.Errorf("a parameter's name must be a string, but is %s", sandbox.Describe(key))
		case slices.ContainsFunc(f.defaults, func(p parameter) bool { return input.SameName(p.name, name) }):
			return pos.Errorf("the parameter %s differs from another only in case, which a command line does not tell apart", words.Quote(name))
		case !isData(value):
			return pos.Errorf("the parameter %s must be data: numbers, truth values, strings, and lists, tuples or dicts of them", words.Quote(name))
		}
		f.defaults = append(f.defaults, parameter{name, value})
	}
	return nil
}

// isData reports whether a value holds no code, and so can serve every goroutine.
func isData(value starlark.Value) bool {
	switch v := value.(type) {
	case starlark.Int, sandbox.Fraction, starlark.Bool, starlark.String, starlark.NoneType:
		return true
	case *starlark.Dict:
		return !slices.ContainsFunc(v.Items(), func(item starlark.Tuple) bool { return !isData(item) })
	case starlark.Tuple, *starlark.List, *starlark.Set:
		for item := range starlark.Elements(v.(starlark.Iterable)) {
			if !isData(item) {
				return false
			}
		}
		return true
	}
	return value.Type() == "range"
}

func kindOf(value starlark.Value) string {
	switch value.(type) {
	case starlark.Int:
		return "a whole number"
	case starlark.Bool:
		return "a truth value"
	case starlark.NoneType:
		return "None"
	}
	return "a " + value.Type()
}

func (f *file) open(given solvers.Params) (solvers.Instance, error) {
	params := parameters(slices.Clone(f.defaults))
	r := given.Read("parameter", params.AttrNames()...)
	for i, p := range params {
		if typed, replaced := r.Get(p.name); replaced {
			value, err := converter{f.takesFractions[p.name] || new(fractions).noteValue(p.value)}.convert(p.name, typed, p.value)
			r.Fail(err)
			if err == nil {
				value.Freeze()
				params[i].value = value
			}
		}
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	return f.newInstance(params), nil
}

// A converter reads one parameter.
type converter struct{ takesFractions bool }

// convert reads a typed value as the kind that its default has. Where there is no
// default to go by, it takes the kind that the value looks like.
func (c converter) convert(name string, typed input.Value, like starlark.Value) (starlark.Value, error) {
	if like == starlark.None {
		like, c.takesFractions = guess(typed), true
	}
	switch like := like.(type) {
	case starlark.NoneType:
		return like, nil
	case starlark.Bool:
		truth, err := typed.AsBool(name)
		return starlark.Bool(truth), err
	case starlark.Int, sandbox.Fraction:
		return c.convertNumber(name, typed)
	case starlark.String:
		text, err := typed.AsText(name)
		return starlark.String(text), err
	case *starlark.Dict:
		return c.convertMapping(name, typed, like)
	}
	return c.convertList(name, typed, like.(starlark.Iterable))
}

func (c converter) convertNumber(name string, typed input.Value) (starlark.Value, error) {
	x, err := typed.AsFraction(name)
	switch {
	case err == nil && (x.IsInt() || c.takesFractions):
		return sandbox.Number(x), nil
	case c.takesFractions:
		return nil, err
	case err == nil:
		return nil, typed.Pos.Errorf("%s must be a whole number, but is %s; a default with a decimal point, such as 1.0, takes fractions", name, typed.Describe())
	}
	return nil, typed.Pos.Errorf("%s must be a whole number, but is %s", name, typed.Describe())
}

func guess(typed input.Value) starlark.Value {
	_, isNumber := input.ParseNumber(typed.Text)
	switch {
	case typed.Kind == input.Null:
		return starlark.None
	case typed.Kind == input.List:
		return starlark.Tuple{}
	case typed.Kind == input.Mapping:
		return new(starlark.Dict)
	case isNumber:
		return starlark.MakeInt(0)
	case strings.EqualFold(typed.Text, "true") || strings.EqualFold(typed.Text, "false"):
		return starlark.False
	}
	return starlark.String("")
}

func isNumber(value starlark.Value) bool {
	_, is := sandbox.Rat(value)
	return is
}

// exemplar returns what a collection's items are like, or None if they differ.
func exemplar(items starlark.Iterable) starlark.Value {
	if items.Type() == "range" {
		return starlark.MakeInt(0)
	}
	var first starlark.Value = starlark.None
	for item := range starlark.Elements(items) {
		if first == starlark.None {
			first = item
		} else if item.Type() != first.Type() && !(isNumber(item) && isNumber(first)) {
			return starlark.None
		}
	}
	return first
}

func (c converter) convertList(name string, typed input.Value, like starlark.Iterable) (starlark.Value, error) {
	list, err := typed.AsList(name)
	items, itemLike := make([]starlark.Value, len(list)), exemplar(like)
	for i := 0; err == nil && i < len(list); i++ {
		items[i], err = c.convert("each of "+name, list[i], itemLike)
	}
	if err != nil {
		return nil, err
	}
	switch like.(type) {
	case *starlark.List:
		return starlark.NewList(items), nil
	case *starlark.Set:
		set := starlark.NewSet(len(items))
		for _, item := range items {
			err = errors.Join(err, set.Insert(item))
		}
		return set, typed.Pos.Locate(err)
	}
	return starlark.Tuple(items), nil
}

func (c converter) convertMapping(name string, typed input.Value, like *starlark.Dict) (starlark.Value, error) {
	mapping, err := typed.AsMap(name)
	if err != nil {
		return nil, err
	}
	var values starlark.Tuple
	for _, value := range like.Entries() {
		values = append(values, value)
	}
	dict, keyLike, valueLike := new(starlark.Dict), exemplar(like), exemplar(values)
	for _, field := range mapping.Fields {
		key, keyErr := c.convert("each key of "+name, input.Value{Pos: field.Pos, Kind: input.Scalar, Text: field.Key}, keyLike)
		value, valueErr := c.convert("each value of "+name, field.Value, valueLike)
		if err := errors.Join(keyErr, valueErr); err != nil {
			return nil, err
		}
		if _, twice, _ := dict.Get(key); twice {
			return nil, field.Pos.Errorf("%s has the key %v twice", name, key)
		}
		if err := dict.SetKey(key, value); err != nil {
			return nil, field.Pos.Locate(fmt.Errorf("in %s: %w", name, err))
		}
	}
	return dict, nil
}
