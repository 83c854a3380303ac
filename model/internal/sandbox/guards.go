package sandbox

import (
	"cmp"
	"errors"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A guard stands in the syntax tree as $name[x], since indexing costs a tenth of
// a call. No file can spell such a name.
type guard func(starlark.Value) (starlark.Value, error)

func (guard) String() string        { return "guard" }
func (guard) Type() string          { return "guard" }
func (guard) Freeze()               {}
func (guard) Truth() starlark.Bool  { return true }
func (guard) Hash() (uint32, error) { return 0, errors.New("a guard has no hash") }

// Get makes a guard a [starlark.Mapping].
func (g guard) Get(x starlark.Value) (starlark.Value, bool, error) {
	result, err := g(x)
	return result, true, err
}

// The guards that return what they are given.
const (
	guardMade   = "$made"   // a new value
	guardItem   = "$item"   // what a comprehension adds to its list
	guardKey    = "$key"    // an index that is looked up
	guardEntry  = "$entry"  // a key that is put in a new dict
	guardHold   = "$hold"   // a left operand or a container, for the next guard
	guardStore  = "$store"  // an index that is assigned to, in the held container
	guardSpread = "$spread" // what follows * or ** in a call
	guardLine   = "$line"   // the line of a return
	guardAttr   = "$attr"   // what a dot gives; a method comes back guarded
	guardCount  = "$count"  // what stands before .count, in place of guardAttr
)

// operatorGuard names the guard of an operator's right operand.
func operatorGuard(op syntax.Token) string { return "$" + op.String() }

// applyingGuard names the guard that stands for an operator, as $apply/[x][y].
func applyingGuard(op syntax.Token) string { return "$apply" + op.String() }

// appliedOperators are those that Starlark's own code gets wrong for fractions.
var appliedOperators = []syntax.Token{syntax.SLASH, syntax.LT, syntax.LE, syntax.GT, syntax.GE}

var guardedOperators = []syntax.Token{
	syntax.SLASH, syntax.PLUS, syntax.MINUS, syntax.STAR, syntax.SLASHSLASH, syntax.PERCENT, syntax.AMP, syntax.PIPE, syntax.CIRCUMFLEX, syntax.LTLT, syntax.GTGT,
	syntax.PLUS_EQ, syntax.IN, syntax.EQL,
}

func (m *Machine) guards() starlark.StringDict {
	passing := func(check func(starlark.Value) error) guard {
		return func(x starlark.Value) (starlark.Value, error) {
			m.operations++
			return x, check(x)
		}
	}
	all := starlark.StringDict{
		guardMade: passing(m.made),
		guardItem: passing(func(starlark.Value) error { return m.allocate(1, growBytes) }),
		guardKey:  passing(m.walk),
		guardEntry: passing(func(key starlark.Value) error {
			m.collisions.insert(key)
			return cmp.Or(m.walk(key), m.allocate(1, entryBytes))
		}),
		guardStore: passing(m.store),
		guardHold: guard(func(x starlark.Value) (starlark.Value, error) {
			m.operations++
			m.held = append(m.held, x)
			return x, nil
		}),
		guardSpread: passing(func(x starlark.Value) error { return m.allocate(lengthOf(x), entryBytes) }),
		guardLine: guard(func(x starlark.Value) (_ starlark.Value, err error) {
			if m.thread.CallStackDepth() == 1 {
				m.line, err = starlark.AsInt32(x)
			}
			return x, err
		}),
		guardAttr: guard(func(x starlark.Value) (starlark.Value, error) {
			m.operations++
			return m.guardMethod(x), nil
		}),
		guardCount: guard(func(x starlark.Value) (starlark.Value, error) {
			m.operations++
			return m.withCount(x), nil
		}),
	}
	for _, op := range guardedOperators {
		all[operatorGuard(op)] = guard(func(y starlark.Value) (starlark.Value, error) {
			m.operations++
			return rightOperand(op, y), m.operate(op, m.release(), y)
		})
	}
	for _, op := range appliedOperators {
		var second starlark.Value = guard(func(y starlark.Value) (starlark.Value, error) { return apply(op, m.release(), y) })
		all[applyingGuard(op)] = guard(func(x starlark.Value) (starlark.Value, error) {
			m.operations++
			m.held = append(m.held, x)
			return second, nil
		})
	}
	return all
}

func (m *Machine) release() starlark.Value {
	last := m.held[len(m.held)-1]
	m.held = m.held[:len(m.held)-1]
	return last
}

func (m *Machine) walk(x starlark.Value) error {
	if n, isInt := x.(starlark.Int); isInt && bitsOf(n) == 0 {
		return nil
	}
	_, err := m.visit(x, false)
	return err
}

func (m *Machine) store(key starlark.Value) error {
	dict, isDict := m.release().(*starlark.Dict)
	if err := m.walk(key); err != nil || !isDict {
		return err
	}
	if _, present, _ := dict.Get(key); present {
		return nil
	}
	m.collisions.insert(key)
	return m.allocate(1, entryBytes)
}

// operate weighs x op y. Starlark reports operands that do not go together.
func (m *Machine) operate(op syntax.Token, x, y starlark.Value) error {
	a, leftIsInt := x.(starlark.Int)
	b, rightIsInt := y.(starlark.Int)
	switch {
	case op == syntax.SLASH:
		return m.operateOnFractions(x, y)
	case leftIsInt && rightIsInt:
		return m.operateOnInts(op, a, b)
	case op == syntax.EQL:
		return cmp.Or(m.weighCompared(x, y), m.weighCompared(y, x))
	case op == syntax.IN:
		return m.search(x, y)
	case isFraction(x) || isFraction(y) && leftIsInt:
		return m.operateOnFractions(x, y)
	case op == syntax.STAR && leftIsInt:
		return m.repeat(y, a)
	case op == syntax.STAR && rightIsInt:
		return m.repeat(x, b)
	}
	switch left := x.(type) {
	case starlark.String:
		if op == syntax.PERCENT {
			return m.format(string(left), strings.Count(string(left), "%"), y)
		}
	case *starlark.List:
		if op == syntax.PLUS_EQ {
			return m.allocate(lengthOf(y), growBytes)
		}
	case *starlark.Dict, *starlark.Set:
		if err := cmp.Or(m.walk(x), m.walk(y)); err != nil {
			return err
		}
	}
	return cmp.Or(m.made(x), m.made(y))
}

func (m *Machine) operateOnInts(op syntax.Token, x, y starlark.Int) error {
	const word, longestShift = 64, 512
	a, b := bitsOf(x), bitsOf(y)
	if a+b == 0 && op != syntax.LTLT {
		return nil
	}
	bits := max(a, b) + 1
	switch op {
	case syntax.STAR:
		bits = max(a, word) + max(b, word)
	case syntax.LTLT:
		bits += longestShift
	}
	if bits > mostBits {
		return m.stop(errLongInteger)
	}
	return cmp.Or(m.allocate(1, int64(listBytes+bits/8)), m.pass(int64(a/word)*int64(b/word)))
}

func (m *Machine) search(item, within starlark.Value) error {
	switch within.(type) {
	case starlark.Tuple, *starlark.List:
		if _, isInt := item.(starlark.Int); isInt {
			return m.pass(itemBytes * lengthOf(within))
		}
		return cmp.Or(m.walk(item), m.walk(within))
	case starlark.String, starlark.Bytes:
		return m.walk(within)
	}
	return m.walk(item)
}

func (m *Machine) repeat(sequence starlark.Value, times starlark.Int) error {
	size := int64(max(starlark.Len(sequence), 0))
	if _, isText := sequence.(starlark.String); !isText {
		size *= itemBytes
	}
	count, fits := times.Int64()
	if !fits {
		count = int64(times.Sign()) << 62
	}
	return cmp.Or(m.allocate(count, size), m.allocate(1, listBytes))
}

// format weighs a template, any of whose fields may write out any of the values.
func (m *Machine) format(template string, fields int, values starlark.Value) error {
	const bytesPerEscape = 4
	size, err := m.visit(values, false)
	if err != nil {
		return err
	}
	return cmp.Or(m.allocate(1, itemBytes+int64(len(template))), m.allocate(int64(fields), bytesPerEscape*size))
}
