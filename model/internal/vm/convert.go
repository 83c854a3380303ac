package vm

import (
	"encoding/binary"
	"math/big"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/bothways-go/bothways/model/internal/packed"
	"github.com/bothways-go/bothways/model/internal/sandbox"
)

func (m *memory) newString(text string) value {
	m.key = packed.AppendString(m.key[:0], text)
	if v, found := m.findAtom(m.key); found {
		return v
	}
	return m.addAtom(kindString, m.key, starlark.String(m.key[len(m.key)-len(text):]))
}

func (m *memory) newNumber(number starlark.Value) value {
	var num, den int64 = 0, 1
	var short bool
	if n, isInt := number.(starlark.Int); isInt {
		num, short = n.Int64()
	} else {
		x, _ := sandbox.Rat(number)
		num, den, short = x.Num().Int64(), x.Denom().Int64(), x.Num().IsInt64() && x.Denom().IsInt64()
	}
	if v, fits := smallNumber(num, den); short && fits {
		return v
	}
	m.key = packed.AppendNumber(m.key[:0], number)
	if v, found := m.findAtom(m.key); found {
		return v
	}
	return m.addAtom(kindNumber, m.key, number)
}

// fromStarlark copies a value. The function other gives those that are no data.
func (m *memory) fromStarlark(x starlark.Value, other func(starlark.Value) value) value {
	var items []value
	add := func(item starlark.Value) { items = append(items, m.fromStarlark(item, other)) }
	switch x := x.(type) {
	case starlark.Int, sandbox.Fraction:
		return m.newNumber(x)
	case starlark.String:
		return m.newString(string(x))
	case starlark.Bool:
		return truth(bool(x))
	case starlark.NoneType:
		return noneValue
	case *starlark.Dict:
		for key, item := range x.Entries() {
			add(key)
			add(item)
		}
		return m.dictOf(items)
	case starlark.Tuple, *starlark.List, *starlark.Set:
		for item := range starlark.Elements(x.(starlark.Iterable)) {
			add(item)
		}
	default:
		if x.Type() != "range" {
			return other(x)
		}
		start, stop, step := sandbox.RangeOf(x)
		m.reserve(rangeWords)
		return m.newRange(m.newNumber(starlark.MakeInt64(start)), m.newNumber(starlark.MakeInt64(stop)), m.newNumber(starlark.MakeInt64(step)))
	}
	m.reserve(listHeader + len(items))
	switch x.(type) {
	case starlark.Tuple:
		return m.newTuple(items)
	case *starlark.List:
		return m.listOf(items)
	}
	return m.setOf(items)
}

func noData(x starlark.Value) value { panic(unsupported("a value of type " + x.Type())) }

// toStarlark copies a value that is data.
func (m *memory) toStarlark(v value, depth int) starlark.Value {
	const fuelPerValue = 10
	m.spend(fuelPerValue)
	checkDepth(depth)
	each := func(items []value) starlark.Tuple {
		copied := make(starlark.Tuple, len(items))
		for i, item := range items {
			copied[i] = m.toStarlark(item, depth+1)
		}
		return copied
	}
	switch k := v.kind(); {
	case k == kindInt:
		return starlark.MakeInt(v.int())
	case k == kindFraction:
		num, den, _ := v.fraction()
		return sandbox.Number(big.NewRat(num, den))
	case k == kindString || k == kindNumber:
		return m.atom(v).value
	case v == trueValue || v == falseValue:
		return starlark.Bool(v == trueValue)
	case v == noneValue:
		return starlark.None
	case k == kindTuple:
		return each(m.words(v))
	case k == kindList:
		return starlark.NewList(each(m.items(v)))
	case k == kindRange:
		return m.checked(m.interpreter.Builtin(nil, "range", each(m.words(v)[:rangeLength]), nil))
	case k == kindSet:
		return m.checked(m.interpreter.Builtin(nil, "set", starlark.Tuple{each(m.items(v))}, nil))
	case k == kindDict:
		dict, values := new(starlark.Dict), each(m.tableValues(v))
		for i, key := range each(m.items(v)) {
			m.checked(nil, dict.SetKey(key, values[i]))
		}
		return dict
	}
	panic(unsupported("a function, p or done(...) used as data"))
}

func checkDepth(depth int) {
	if depth > sandbox.MostDepth {
		panic(unsupported("a deeply nested value"))
	}
}

// checked takes a result from the interpreter.
func (m *memory) checked(result starlark.Value, err error) starlark.Value {
	const fuelPerCall = 50
	if err != nil {
		panic(fault())
	}
	m.spend(fuelPerCall + int(m.interpreter.Work()/workPerFuel))
	return result
}

// holdsMutable reports whether any of a container's items is or holds a list, a dict or a set.
func (m *memory) holdsMutable(v value) bool {
	if !v.is(kindTuple) && !v.hasHeader() {
		return false
	}
	mutable := func(item value) bool { return item.hasHeader() || m.holdsMutable(item) }
	return slices.ContainsFunc(m.items(v), mutable) || v.is(kindDict) && slices.ContainsFunc(m.tableValues(v), mutable)
}

// takeResult copies what the interpreter made of copies of the operands. That is right
// unless the result shares a mutable part with them.
func (m *memory) takeResult(result starlark.Value, operands ...value) value {
	v := m.fromStarlark(result, noData)
	if m.holdsMutable(v) && slices.ContainsFunc(operands, m.holdsMutable) {
		panic(unsupported("this operation on nested lists or dicts"))
	}
	return v
}

func (m *memory) interpretBinary(op syntax.Token, x, y value) value {
	return m.takeResult(m.checked(m.interpreter.Binary(op, m.toStarlark(x, 0), m.toStarlark(y, 0))), x, y)
}

// interpretCall leaves a built-in function or method to the interpreter. It must change no
// argument. The receiver is unbound for a function, and names are those of the last arguments.
func (m *memory) interpretCall(receiver value, name string, args []value, names []string) starlark.Value {
	var positional starlark.Tuple
	var named []starlark.Tuple
	for i, arg := range args {
		if place := i - (len(args) - len(names)); place >= 0 {
			named = append(named, starlark.Tuple{starlark.String(names[place]), m.toStarlark(arg, 0)})
		} else {
			positional = append(positional, m.toStarlark(arg, 0))
		}
	}
	var holder starlark.Value
	if receiver != unbound {
		holder = m.toStarlark(receiver, 0)
	}
	return m.checked(m.interpreter.Builtin(holder, name, positional, named))
}

// A scalarCall is the call of a built-in function or a method with few arguments, all scalars.
type scalarCall struct {
	name     string
	operands [4]value // the receiver, the arguments, and unbound for the rest
}

// A remembered result costs the fuel that it took, so that counted work does not depend on earlier steps.
type remembered struct {
	result value
	fuel   int64
}

// callInterpreter is [memory.interpretCall] with its result copied back, and remembered if all are scalars.
func (m *memory) callInterpreter(receiver value, name string, args []value, names []string) value {
	const mostRemembered = 1 << 12
	call := scalarCall{name, [4]value{receiver, unbound, unbound, unbound}}
	scalar := copy(call.operands[1:], args) == len(args) && len(names) == 0 &&
		!slices.ContainsFunc(call.operands[:], func(v value) bool { return !v.isScalar() })
	if known, found := m.calls[call]; scalar && found {
		m.spend(int(known.fuel))
		return known.result
	}
	before := m.fuel
	result := m.takeResult(m.interpretCall(receiver, name, args, names), append(call.operands[:1:1], args...)...)
	if scalar && result.isScalar() && len(m.calls) < mostRemembered {
		m.calls[call] = remembered{result, before - m.fuel}
	}
	return result
}

// packState appends a state to out, which must be empty.
func (m *Machine) packState(out []byte, state value) []byte {
	if state == noneValue && !m.takesNone {
		panic(fault())
	}
	if !state.is(kindTuple) {
		return m.pack(out, state, 0)
	}
	return m.packTuple(out, m.words(state), 0)
}

func (m *memory) pack(out []byte, v value, depth int) []byte {
	switch {
	case v.isInt():
		out = binary.AppendVarint(append(out, packed.Int), int64(v>>1))
	case v.is(kindTuple) && (depth < sandbox.MostDepth || v.length() == 0):
		return m.packTuple(out, m.words(v), depth)
	case v == falseValue:
		out = append(out, packed.False)
	case v == trueValue:
		out = append(out, packed.True)
	case v == noneValue:
		out = append(out, packed.None)
	case v.is(kindString) || v.is(kindNumber):
		out = append(out, m.atom(v).packed...)
	case v.is(kindFraction):
		out = packed.AppendNumber(out, m.toStarlark(v, 0))
	default:
		panic(fault())
	}
	return checkSize(out)
}

func checkSize(state []byte) []byte {
	if len(state) > packed.LargestState {
		panic(fault())
	}
	return state
}

// The word of a number that is not negative is what its varint holds. These have the bits of one byte's worth, and of two.
const oneByte, twoBytes = 0x7e, 0x3ffe

// packTuple writes the commonest items without a call.
func (m *memory) packTuple(out []byte, items []value, depth int) []byte {
	out = binary.AppendUvarint(append(out, packed.Tuple), uint64(len(items)))
	for _, item := range items {
		switch {
		case item&^oneByte == 0:
			out = append(out, packed.Int, byte(item))
		case item&^twoBytes == 0:
			out = append(out, packed.Int, byte(item)|0x80, byte(item>>7))
		default:
			out = m.pack(out, item, depth+1)
		}
	}
	return checkSize(out)
}

// unpack returns the first value in what was packed, and the rest.
func (m *memory) unpack(in []byte) (v value, rest []byte) {
	switch in[0] {
	case packed.Int:
		n, size := binary.Varint(in[1:])
		if v, fits := smallNumber(n, 1); fits {
			return v, in[1+size:]
		}
	case packed.False, packed.True:
		return truth(in[0] == packed.True), in[1:]
	case packed.None:
		return noneValue, in[1:]
	case packed.String:
		length, size := binary.Uvarint(in[1:])
		end := 1 + size + int(length)
		if v, found := m.findAtom(in[:end]); found {
			return v, in[end:]
		}
	case packed.Tuple:
		length, size := binary.Uvarint(in[1:])
		tuple, items := m.allocate(kindTuple, int(length))
		in = in[1+size:]
		for i := range items {
			switch isNatural := in[0] == packed.Int && in[1]&1 == 0; {
			case isNatural && in[1] < 0x80:
				items[i], in = value(in[1]), in[2:]
			case isNatural && in[2] < 0x80:
				items[i], in = value(in[1]&oneByte)|value(in[2])<<7, in[3:]
			default:
				items[i], in = m.unpack(in)
			}
		}
		return tuple, in
	}
	x, rest := packed.Next(in)
	return m.fromStarlark(x, noData), rest
}
