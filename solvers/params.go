package solvers

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/bothways-go/bothways/internal/input"
)

// A Param is one parameter's value as typed, with its place. Its methods AsInt,
// AsList, AsMap and the like read it, and its Pos.Errorf makes an error that points at it.
type Param = input.Value

// A field is one exported field of a struct of parameters or of measures.
type field struct {
	reflect.StructField
	name string
}

func fieldsOf(t reflect.Type) (fields []field) {
	for f := range t.Fields() {
		if f.IsExported() && f.Tag.Get("name") != "-" {
			fields = append(fields, field{f, cmp.Or(f.Tag.Get("name"), snakeCase(f.Name))})
		}
	}
	return fields
}

func snakeCase(name string) string {
	var snake strings.Builder
	afterLower := false
	for _, r := range name {
		if unicode.IsUpper(r) && afterLower {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(r))
		afterLower = !unicode.IsUpper(r)
	}
	return snake.String()
}

func (f field) choices() []string { return strings.Fields(f.Tag.Get("choices")) }

// limit reads a tag that bounds a number, which is nil if the field has none.
func (f field) limit(tag string) *big.Rat {
	text, given := f.Tag.Lookup(tag)
	if !given {
		return nil
	}
	limit, err := Param{Kind: input.Scalar, Text: text}.AsFraction(tag)
	if err != nil {
		panic(fmt.Sprintf("solvers: the tag of %s: %v", f.Name, err))
	}
	return limit
}

// wholeRange is what the tags min and max leave of the range of a type of whole numbers.
func (f field) wholeRange(t reflect.Type) (low, high int64) {
	high = math.MaxInt64 >> (64 - t.Bits())
	low = -high - 1
	if limit := f.limit("min"); limit != nil {
		low = max(low, limit.Num().Int64())
	}
	if limit := f.limit("max"); limit != nil {
		high = min(high, limit.Num().Int64())
	}
	return low, high
}

var (
	fractionType = reflect.TypeFor[*big.Rat]()
	paramType    = reflect.TypeFor[Param]()
)

func (f field) entry() Entry {
	entry := Entry{Name: f.name, Default: f.Tag.Get("default"), Meaning: f.Tag.Get("meaning")}
	switch zero := reflect.Zero(f.Type); {
	case f.Type == paramType:
		entry.Shape = AnyShape
	case f.Type.Kind() == reflect.Slice:
		entry.Shape = ListShape
	case len(f.choices()) > 0:
		entry.Choices = f.choices()
	case zero.CanInt():
		entry.Shape = WholeShape
	case f.Type.Kind() == reflect.Bool:
		entry.Shape = TruthShape
	case f.Type.Kind() == reflect.Struct:
		entry.Shape = MappingShape
	}
	return entry
}

// DecodeParams fills a struct from a mapping. Each exported field is a key, in
// snake case, and may have these tags:
//
//	default   its value in YAML when the key is left out; without this tag the key is required
//	meaning   what it is, in a few words
//	min, max  the range of a number, or of each number in a list
//	choices   the names that it may be, with spaces between; a whole number gets the name's index
//	name      the key, if it is not the field's name; - leaves the field out
//
// A field is a signed whole number, a bool, a string, a *big.Rat, a struct or a
// slice of these, or a [Param] that the problem reads itself. An empty default
// leaves the zero value.
func DecodeParams[P any](params Params) (P, error) {
	var decoded P
	err := decodeStruct(params, "parameter", reflect.ValueOf(&decoded).Elem())
	return decoded, err
}

func decodeStruct(params Params, noun string, target reflect.Value) error {
	fields := fieldsOf(target.Type())
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.name
	}
	r := params.Read(noun, names...)
	for _, f := range fields {
		value, given := r.Get(f.name)
		fallback, isOptional := f.Tag.Lookup("default")
		switch {
		case given:
			r.Fail(f.decode(value, target.FieldByIndex(f.Index)))
		case !isOptional:
			r.Require(f.name)
		case fallback != "":
			r.Fail(f.decodeDefault(fallback, target.FieldByIndex(f.Index)))
		}
	}
	return r.Err()
}

func (f field) decodeDefault(text string, target reflect.Value) error {
	value, err := input.Parse("", []byte(text), input.DefaultLimits())
	if err == nil {
		err = f.decode(value, target)
	}
	if err != nil {
		return fmt.Errorf("the default of %s: %w", f.name, err)
	}
	return nil
}

func (f field) decode(value Param, target reflect.Value) error {
	t := target.Type()
	switch {
	case t == paramType:
		target.Set(reflect.ValueOf(clone(value)))
		return nil
	case t == fractionType:
		x, err := f.fraction(value)
		target.Set(reflect.ValueOf(x))
		return err
	case t.Kind() == reflect.Slice:
		return f.decodeList(value, target)
	case t.Kind() == reflect.Struct:
		mapping, err := value.AsMap(f.name)
		if err != nil {
			return err
		}
		return decodeStruct(mapping, "key", target)
	case len(f.choices()) > 0:
		i, err := value.AsChoice(f.name, f.choices()...)
		if target.CanInt() {
			target.SetInt(int64(i))
		} else {
			target.SetString(f.choices()[i])
		}
		return err
	case target.CanInt():
		low, high := f.wholeRange(t)
		n, err := value.AsInt(f.name, low, high)
		target.SetInt(n)
		return err
	case t.Kind() == reflect.Bool:
		truth, err := value.AsBool(f.name)
		target.SetBool(truth)
		return err
	case t.Kind() == reflect.String:
		text, err := value.AsText(f.name)
		target.SetString(text)
		return err
	}
	return fmt.Errorf("the parameter %s has the type %v, which cannot be read; a chance is a *big.Rat, and a count an int", f.name, t)
}

// clone returns a value that shares no list or mapping with the given one.
func clone(value Param) Param {
	value.Items, value.Fields = slices.Clone(value.Items), slices.Clone(value.Fields)
	for i, item := range value.Items {
		value.Items[i] = clone(item)
	}
	for i, entry := range value.Fields {
		value.Fields[i].Value = clone(entry.Value)
	}
	return value
}

func (f field) decodeList(value Param, target reflect.Value) error {
	items, err := value.AsList(f.name)
	if err != nil {
		return err
	}
	target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	for i, item := range items {
		if err := f.decode(item, target.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (f field) fraction(value Param) (*big.Rat, error) {
	x, err := value.AsFraction(f.name)
	low, high := f.limit("min"), f.limit("max")
	switch {
	case err != nil:
		return nil, err
	case low != nil && x.Cmp(low) < 0:
		return nil, value.Pos.Errorf("%s must be at least %s, but is %s", f.name, low.RatString(), value.Text)
	case high != nil && x.Cmp(high) > 0:
		return nil, value.Pos.Errorf("%s must be at most %s, but is %s", f.name, high.RatString(), value.Text)
	}
	return x, nil
}

// FormatParams writes a struct of parameters as the YAML mapping that [DecodeParams] reads.
func FormatParams[P any](params P) (string, error) {
	source := reflect.Indirect(reflect.ValueOf(params))
	if source.Kind() != reflect.Struct {
		return "", fmt.Errorf("%T is not a struct of parameters", params)
	}
	return field{}.encode(source).String(), nil
}

// encode gives an empty value for what is to be left out.
func (f field) encode(source reflect.Value) Param {
	scalar := func(text string) Param { return Param{Kind: input.Scalar, Text: text} }
	switch t := source.Type(); {
	case t == paramType:
		return source.Interface().(Param)
	case t == fractionType && source.IsNil():
		return Param{}
	case t == fractionType:
		return scalar(source.Interface().(*big.Rat).RatString())
	case t.Kind() == reflect.Slice:
		list := Param{Kind: input.List}
		for _, item := range source.Seq2() {
			list.Items = append(list.Items, f.encode(item))
		}
		return list
	case t.Kind() == reflect.Struct:
		mapping := Param{Kind: input.Mapping}
		for _, inner := range fieldsOf(t) {
			if value := inner.encode(source.FieldByIndex(inner.Index)); value.Kind != input.Null {
				mapping.Fields = append(mapping.Fields, input.Field{Key: inner.name, Value: value})
			}
		}
		return mapping
	case source.CanInt() && 0 <= source.Int() && source.Int() < int64(len(f.choices())):
		return scalar(f.choices()[source.Int()])
	case source.CanInt():
		return scalar(strconv.FormatInt(source.Int(), 10))
	}
	return scalar(fmt.Sprint(source))
}
