package sandbox

import (
	"cmp"
	"strings"

	"go.starlark.net/starlark"
)

// A method is a built-in type's, bound to its receiver and weighed when called.
type method struct {
	*starlark.Builtin
	machine *Machine
}

func (m *Machine) guardMethod(value starlark.Value) starlark.Value {
	if builtin, isBuiltin := value.(*starlark.Builtin); isBuiltin && builtin.Receiver() != nil {
		return method{builtin, m}
	}
	return value
}

// A countable stands for a value whose method count is about to be read.
type countable struct {
	starlark.Value
	count starlark.Value
}

func (c countable) Attr(string) (starlark.Value, error) { return c.count, nil }
func (countable) AttrNames() []string                   { return nil }

// withCount gives lists and tuples Python's method count, which in Starlark only strings have.
func (m *Machine) withCount(x starlark.Value) starlark.Value {
	switch x := x.(type) {
	case starlark.String:
		count, _ := x.Attr("count")
		return countable{x, m.guardMethod(count)}
	case *starlark.List, starlark.Tuple:
		return countable{x, m.guardMethod(countItems.BindReceiver(x))}
	}
	return x
}

var countItems = starlark.NewBuiltin("count", func(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var wanted starlark.Value
	if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 1, &wanted); err != nil {
		return nil, err
	}
	count := 0
	for item := range starlark.Elements(b.Receiver().(starlark.Iterable)) {
		equal, err := starlark.Equal(item, wanted)
		if err != nil {
			return nil, err
		} else if equal {
			count++
		}
	}
	return starlark.MakeInt(count), nil
})

func (g method) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	m, c := g.machine, call{g.Receiver(), args, kwargs}
	var err error
	switch receiver := c.receiver.(type) {
	case starlark.String:
		err = m.weighText(g.Name(), string(receiver), c)
	case *starlark.List, starlark.Tuple:
		err = m.weighList(g.Name(), c)
	case *starlark.Dict, *starlark.Set:
		err = m.weighTable(g.Name(), c)
	}
	if err != nil {
		return nil, err
	}
	result, err := g.Builtin.CallInternal(thread, args, kwargs)
	return result, cmp.Or(m.err, err)
}

func (m *Machine) weighList(name string, c call) error {
	switch name {
	case "append":
		return m.allocate(1, growBytes)
	case "extend":
		return copies(growBytes)(m, c)
	case "index", "remove":
		return m.search(c.arg(0), c.receiver)
	case "count":
		return cmp.Or(scans(m, call{args: starlark.Tuple{c.receiver}}), m.search(c.arg(0), c.receiver))
	case "insert":
		return cmp.Or(m.allocate(1, growBytes), m.pass(lengthOf(c.receiver)))
	}
	return m.pass(lengthOf(c.receiver))
}

func (m *Machine) weighTable(name string, c call) error {
	switch name {
	case "get", "pop", "discard", "remove":
		return m.walk(c.arg(0))
	case "add", "setdefault":
		m.collisions.insert(c.arg(0))
		return cmp.Or(m.walk(c.arg(0)), m.allocate(1, entryBytes))
	case "clear", "popitem":
		return m.pass(lengthOf(c.receiver))
	case "items", "keys", "values":
		return m.allocate(lengthOf(c.receiver)+1, listBytes+itemBytes)
	case "update":
		return hashes(m, c)
	}
	return cmp.Or(m.made(c.receiver), m.walk(c.receiver), hashes(m, c))
}

func (m *Machine) weighText(name, text string, c call) error {
	length := int64(len(text))
	switch name {
	case "format":
		return m.format(text, strings.Count(text, "{"), c.values())
	case "join":
		size, err := m.visit(c.arg(0), false)
		return cmp.Or(err, m.allocate(2, size), m.allocate(lengthOf(c.arg(0)), 2*length))
	case "replace":
		return cmp.Or(m.allocate(1, length), m.allocate(int64(strings.Count(text, c.text(0))), int64(len(c.text(1)))))
	case "split", "rsplit", "splitlines":
		return m.allocate(length+1, growBytes)
	case "strip", "lstrip", "rstrip":
		if float64(length)*float64(len(c.text(0))) > float64(m.limits.Memory) {
			return m.tooLarge("a value, written out in full, is")
		}
		return m.pass(length * int64(len(c.text(0))+1))
	case "capitalize", "lower", "title", "upper":
		return m.allocate(length+1, 3)
	}
	return cmp.Or(m.pass(length), m.walk(c.arg(0)), m.allocate(1, 2*listBytes))
}
