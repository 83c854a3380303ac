// Package packed writes a Starlark model's state as bytes that are equal only for equal states.
package packed

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"slices"

	"go.starlark.net/starlark"

	"github.com/bothways-go/bothways/model/internal/sandbox"
)

// Each value starts with a tag. A state's length counts in the size of a block of
// trials, so seeded counts depend on the length of each of these forms.
const (
	Int     byte = iota // then a varint
	LongInt             // then a length, a sign and bytes; see longBody
	False
	True
	None
	String   // then a length and the bytes
	Tuple    // then a length and the items
	Fraction // then a length and both parts
)

// LargestState is the most bytes in a state.
const LargestState = 16_000

var errLargeState = fmt.Errorf("the state is past the fixed limit of 16 kB or %d levels; does it grow without end?", sandbox.MostDepth)

// AppendState appends a state to out, which must be empty, or says why the value is no state.
func AppendState(out []byte, value starlark.Value) ([]byte, error) {
	return appendValue(out, value, 0)
}

func appendValue(out []byte, value starlark.Value, depth int) (_ []byte, err error) {
	switch v := value.(type) {
	case starlark.Int, sandbox.Fraction:
		out = AppendNumber(out, v)
	case starlark.Bool:
		out = append(out, False)
		if v {
			out[len(out)-1] = True
		}
	case starlark.String:
		out = AppendString(out, string(v[:min(len(v), LargestState)]))
	case starlark.Tuple:
		out = binary.AppendUvarint(append(out, Tuple), uint64(len(v)))
		for i := 0; err == nil && depth <= sandbox.MostDepth && i < len(v); i++ {
			out, err = appendValue(out, v[i], depth+1)
		}
	case starlark.NoneType:
		out = append(out, None)
	case *starlark.List, *starlark.Dict, *starlark.Set:
		err = fmt.Errorf("a state cannot hold a %s, which is mutable; use a tuple", v.Type())
	default:
		err = fmt.Errorf("a state holds only numbers, strings, booleans and tuples of them, not a %s", v.Type())
	}
	if err == nil && (len(out) > LargestState || depth > sandbox.MostDepth) {
		err = errLargeState
	}
	return out, err
}

// AppendString appends a string.
func AppendString(out []byte, text string) []byte {
	return append(binary.AppendUvarint(append(out, String), uint64(len(text))), text...)
}

// AppendNumber appends a whole number or a fraction.
func AppendNumber(out []byte, number starlark.Value) []byte {
	tag, body := LongInt, []byte(nil)
	if whole, isWhole := number.(starlark.Int); !isWhole {
		x, _ := sandbox.Rat(number)
		tag = Fraction
		body, _ = x.GobEncode() // which fails only past 2^32 bytes
	} else if n, fits := whole.Int64(); fits {
		return binary.AppendVarint(append(out, Int), n)
	} else {
		body = longBody(whole.BigInt())
	}
	return append(binary.AppendUvarint(append(out, tag), uint64(len(body))), body...)
}

// longBody writes a number past 64 bits in as many bytes as it has characters in base 62, but in linear time.
func longBody(n *big.Int) []byte {
	size, negative := new(big.Int).Abs(n), max(-n.Sign(), 0)
	dropped := size.BitLen() - 63
	logarithm := (math.Log2(float64(new(big.Int).Rsh(size, uint(dropped)).Uint64())) + float64(dropped)) / math.Log2(big.MaxBase)
	digits := int(logarithm) + 1
	if math.Abs(logarithm-math.Round(logarithm)) < 1e-6 {
		digits = len(size.Text(big.MaxBase))
	}
	body := size.FillBytes(make([]byte, negative+digits))
	body[0] = byte(negative)
	return body
}

// Next returns the first value in what was appended, and the rest.
func Next(in []byte) (value starlark.Value, rest []byte) {
	tag, in := in[0], in[1:]
	switch tag {
	case Int:
		n, size := binary.Varint(in)
		return starlark.MakeInt64(n), in[size:]
	case False, True:
		return starlark.Bool(tag == True), in
	case None:
		return starlark.None, in
	}
	length, size := binary.Uvarint(in)
	in = in[size:]
	switch tag {
	case String:
		return starlark.String(in[:length]), in[length:]
	case LongInt:
		n := new(big.Int).SetBytes(in[1:length])
		if in[0] != 0 {
			n.Neg(n)
		}
		return starlark.MakeBigInt(n), in[length:]
	case Fraction:
		x := new(big.Rat)
		_ = x.GobDecode(in[:length]) // of what GobEncode wrote
		return sandbox.Number(x), in[length:]
	}
	items := make(starlark.Tuple, length)
	for i := range items {
		items[i], in = Next(in)
	}
	return items, in
}

// Value returns the value that a state stands for.
func Value(state string) starlark.Value {
	value, _ := Next([]byte(state))
	return value
}

// Describe writes a state as a model would.
func Describe(state string) string { return Value(state).String() }

// Compare orders states as people would, and those of different kinds by kind.
func Compare(a, b string) int { return compareValues(Value(a), Value(b)) }

func compareValues(x, y starlark.Value) int {
	a, leftIsNumber := sandbox.Rat(x)
	b, rightIsNumber := sandbox.Rat(y)
	if leftIsNumber && rightIsNumber {
		return a.Cmp(b)
	}
	if x.Type() != y.Type() {
		return cmp.Compare(x.Type(), y.Type())
	}
	if items, isTuple := x.(starlark.Tuple); isTuple {
		return slices.CompareFunc(items, y.(starlark.Tuple), compareValues)
	}
	return cmp.Compare(x.String(), y.String())
}
