// Package input reads what users type, as YAML, into a checked tree that keeps
// each scalar's text and line. Its errors name the place, the cause and, for a
// near miss, the name meant.
package input

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/words"
)

// A Kind is the shape of a [Value].
type Kind int

// The shapes that YAML has.
const (
	Null Kind = iota
	Scalar
	List
	Mapping
)

// A Value is one node of a document. Its methods take the name to call it by in errors.
type Value struct {
	Pos    Pos
	Kind   Kind
	Text   string  // of a Scalar, as typed but for spaces around it
	Items  []Value // of a List
	Fields []Field // of a Mapping, in order
}

// Describe says what v is, for an error that wanted something else.
func (v Value) Describe() string {
	switch v.Kind {
	case Scalar:
		return words.Quote(v.Text)
	case List:
		return "a list"
	case Mapping:
		return "a mapping"
	}
	return "empty"
}

// AsText returns a scalar's text.
func (v Value) AsText(name string) (string, error) {
	if v.Kind != Scalar {
		return "", v.Pos.Errorf("%s must be text, but is %s", name, v.Describe())
	}
	return v.Text, nil
}

// AsList returns a list's items.
func (v Value) AsList(name string) ([]Value, error) {
	if v.Kind != List {
		return nil, v.Pos.Errorf("%s must be a list in brackets, but is %s", name, v.Describe())
	}
	return v.Items, nil
}

// AsMap returns a mapping. An empty value is an empty mapping.
func (v Value) AsMap(name string) (Map, error) {
	if v.Kind != Mapping && v.Kind != Null {
		return Map{}, v.Pos.Errorf("%s must be a mapping such as {key: value}, but is %s", name, v.Describe())
	}
	return Map{Pos: v.Pos, Fields: v.Fields}, nil
}

// AsBool reads true, false, yes or no, in any letter case.
func (v Value) AsBool(name string) (bool, error) {
	switch strings.ToLower(v.Text) {
	case "true", "yes":
		return true, nil
	case "false", "no":
		return false, nil
	}
	return false, v.Pos.Errorf("%s must be true or false, but is %s", name, v.Describe())
}

// AsChoice returns the index of the choice that v names.
func (v Value) AsChoice(name string, choices ...string) (int, error) {
	text, err := v.AsText(name)
	if err != nil {
		return 0, err
	}
	if i := IndexName(choices, text); i >= 0 {
		return i, nil
	}
	return 0, v.Pos.Errorf("%s cannot be %s; %s", name, words.Quote(text), words.Suggest(text, choices))
}

// AsInt reads a whole number from low to high. 1e6, 1_000 and 40.0 are whole.
func (v Value) AsInt(name string, low, high int64) (int64, error) {
	x, ok := ParseNumber(v.Text)
	switch {
	case !ok && decimalPattern().MatchString(v.Text) && digitsFirst().MatchString(v.Text):
		return 0, v.Pos.Errorf("%s is %s, which is past the fixed limit of %d digits", name, v.Describe(), mostDigits)
	case !ok || !x.IsInt():
		return 0, v.Pos.Errorf("%s must be a whole number, but is %s", name, v.Describe())
	case x.Num().Cmp(big.NewInt(low)) < 0:
		return 0, v.Pos.Errorf("%s must be at least %d, but is %s", name, low, v.Text)
	case x.Num().Cmp(big.NewInt(high)) > 0:
		return 0, v.Pos.Errorf("%s is %s, past its fixed limit of %d", name, v.Text, high)
	}
	return x.Num().Int64(), nil
}

// AsFraction reads a decimal or a fraction, exactly.
func (v Value) AsFraction(name string) (*big.Rat, error) {
	top, bottom, isFraction := strings.Cut(v.Text, "/")
	x, ok := ParseNumber(strings.TrimSpace(top))
	if ok && !isFraction {
		return x, nil
	}
	if divisor, divides := ParseNumber(strings.TrimSpace(bottom)); ok && divides && divisor.Sign() != 0 {
		return x.Quo(x, divisor), nil
	}
	return nil, v.Pos.Errorf("%s must be a number such as 0.25 or 1/4, but is %s", name, v.Describe())
}

const mostDigits = 400

var digitsFirst = lazy.Regexp(`^[-+]?\.?\d`)

var decimalPattern = lazy.Regexp(`^[-+]?(?:\d+(?:_\d+)*|[1-9]\d{0,2}(?:,\d{3})+)?(?:\.(?:\d+(?:_\d+)*)?)?(?:[eE]([-+]?\d+))?$`)

// ParseNumber reads a plain decimal of moderate size, exactly: 12, -0.5, 1e9,
// 1_000 or 1,000. A leading zero does not make it octal.
func ParseNumber(text string) (*big.Rat, bool) {
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil && len(text) <= mostDigits {
		return new(big.Rat).SetInt64(whole), true
	}
	match := decimalPattern().FindStringSubmatch(text)
	if match == nil || len(text) > mostDigits {
		return nil, false
	}
	if exponent, err := strconv.Atoi(match[1]); match[1] != "" && (err != nil || exponent > mostDigits || exponent < -mostDigits) {
		return nil, false
	}
	return new(big.Rat).SetString(groupMarks.Replace(text))
}

var groupMarks = strings.NewReplacer("_", "", ",", "")

// SameName reports whether two names differ only as people's typing does: in
// letter case or width, or in a hyphen or space for an underscore.
func SameName(a, b string) bool {
	// A long table compares names for every cell, and most are plain letters as far as they agree.
	i := 0
	for i < min(len(a), len(b)) && isLetter(a[i]) && a[i]|' ' == b[i]|' ' {
		i++
	}
	if (i == len(a) || isLetter(a[i])) && (i == len(b) || isLetter(b[i])) {
		return i == len(a) && i == len(b)
	}
	return a == b || foldName(a) == foldName(b)
}

func isLetter(c byte) bool { return 'a' <= c|' ' && c|' ' <= 'z' }

// IndexName returns the place of the first of names that is the [SameName] as name, or -1.
func IndexName(names []string, name string) int {
	return slices.IndexFunc(names, func(known string) bool { return SameName(known, name) })
}

var separators = strings.NewReplacer("-", "_", " ", "_")

func foldName(name string) string {
	return separators.Replace(strings.ToLower(strings.TrimSpace(width.Fold.String(name))))
}

// String writes v back as one line of YAML that reads as the same value.
func (v Value) String() string {
	switch v.Kind {
	case Scalar:
		return scalarYAML(v.Text)
	case List:
		return "[" + strings.Join(lists.Map(v.Items, Value.String), ", ") + "]"
	case Mapping:
		parts := lists.Map(v.Fields, func(field Field) string { return scalarYAML(field.Key) + ": " + field.Value.String() })
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "null"
}

var plainPattern = lazy.Regexp(`^-?[\pL\pN_.][\pL\pN_./+-]*(?: [\pL\pN_./+-]+)*$`)

func scalarYAML(text string) string {
	if plainPattern().MatchString(text) && !strings.EqualFold(text, "null") && !strings.HasPrefix(text, "...") {
		return text
	}
	return strconv.QuoteToGraphic(text)
}
