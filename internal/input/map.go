package input

import (
	"errors"
	"slices"

	"github.com/bothways-go/bothways/internal/words"
)

// A Field is one key of a mapping, with its value.
type Field struct {
	Key   string
	Pos   Pos
	Value Value
}

// String gives the field as a command line takes it: key=value.
func (f Field) String() string { return f.Key + "=" + f.Value.String() }

// A Map is a mapping whose keys are names, matched by [SameName].
type Map struct {
	Pos    Pos
	Fields []Field
}

// Get returns the value of a key.
func (m Map) Get(key string) (Value, bool) {
	if i := m.find(key); i >= 0 {
		return m.Fields[i].Value, true
	}
	return Value{}, false
}

func (m Map) find(key string) int {
	return slices.IndexFunc(m.Fields, func(field Field) bool { return SameName(field.Key, key) })
}

// With returns m with its keys replaced by those of over, key by key. An empty
// value there removes the key from m; one that removes nothing stays, for a
// [Reader] to report.
func (m Map) With(over Map) Map {
	merged := Map{Pos: m.Pos}
	if len(over.Fields) > 0 || len(m.Fields) == 0 {
		merged.Pos = over.Pos
	}
	for _, field := range m.Fields {
		if over.find(field.Key) < 0 {
			merged.Fields = append(merged.Fields, field)
		}
	}
	for _, field := range over.Fields {
		if field.Value.Kind != Null || m.find(field.Key) < 0 {
			merged.Fields = append(merged.Fields, field)
		}
	}
	return merged
}

// A Reader takes typed values out of a [Map] and collects the errors, so that
// the caller checks once, with [Reader.Err]. After an error a method returns
// its fallback.
type Reader struct {
	Map
	noun    string
	errs    []error
	unknown bool
}

// Read starts reading m, whose keys must be among known. The noun, such as
// "parameter", is what errors call a key.
func (m Map) Read(noun string, known ...string) *Reader {
	r := &Reader{Map: m, noun: noun}
	seen := make([]bool, len(known))
	for _, field := range m.Fields {
		i := IndexName(known, field.Key)
		switch {
		case i < 0:
			r.unknown = true
			r.Fail(field.Pos.Errorf("unknown %s %s; %s", noun, words.Quote(field.Key), words.Suggest(field.Key, known)))
		case seen[i]:
			r.Fail(field.Pos.Errorf("the %s %s is given twice", noun, known[i]))
		default:
			seen[i] = true
		}
	}
	return r
}

// Fail records err, if it is not nil, and reports whether it did.
func (r *Reader) Fail(err error) bool {
	if err != nil {
		r.errs = append(r.errs, err)
	}
	return err != nil
}

// Err returns every error so far, joined.
func (r *Reader) Err() error { return errors.Join(r.errs...) }

// Has reports whether the key is given.
func (r *Reader) Has(key string) bool { return r.find(key) >= 0 }

// PosOf returns the place of a key, or of the mapping when it lacks the key.
func (r *Reader) PosOf(key string) Pos {
	if i := r.find(key); i >= 0 {
		return r.Fields[i].Pos
	}
	return r.Pos
}

// Require records an error for each key that is missing. It is silent after an
// unknown key, which is probably the missing one, misspelt.
func (r *Reader) Require(keys ...string) {
	for _, key := range keys {
		if !r.Has(key) && !r.unknown {
			r.Fail(r.Pos.Errorf("the %s %s is missing", r.noun, key))
		}
	}
}

func read[T any](r *Reader, key string, fallback T, convert func(Value) (T, error)) T {
	value, given := r.Get(key)
	if !given {
		return fallback
	}
	converted, err := convert(value)
	if err != nil {
		r.Fail(err)
		return fallback
	}
	return converted
}

// Int reads a whole number from low to high.
func (r *Reader) Int(key string, fallback, low, high int64) int64 {
	return read(r, key, fallback, func(v Value) (int64, error) { return v.AsInt(key, low, high) })
}

// Bool reads a truth value.
func (r *Reader) Bool(key string, fallback bool) bool {
	return read(r, key, fallback, func(v Value) (bool, error) { return v.AsBool(key) })
}

// Text reads a scalar's text.
func (r *Reader) Text(key, fallback string) string {
	return read(r, key, fallback, func(v Value) (string, error) { return v.AsText(key) })
}

// Choice reads one of several names, and returns its index.
func (r *Reader) Choice(key string, fallback int, choices ...string) int {
	return read(r, key, fallback, func(v Value) (int, error) { return v.AsChoice(key, choices...) })
}

// List reads a list's items; nil when the key is missing.
func (r *Reader) List(key string) []Value {
	return read(r, key, nil, func(v Value) ([]Value, error) { return v.AsList(key) })
}

// Mapping reads a nested mapping; empty when the key is missing.
func (r *Reader) Mapping(key string) Map {
	return read(r, key, Map{Pos: r.Pos}, func(v Value) (Map, error) { return v.AsMap(key) })
}

// Ints reads a list of whole numbers, each from low to high.
func (r *Reader) Ints(key string, low, high int64) []int64 {
	var numbers []int64
	for _, item := range r.List(key) {
		n, err := item.AsInt("each of "+key, low, high)
		if err != nil {
			r.Fail(err)
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}
