package vm

import (
	"slices"
	"strings"
)

// A method is the code for one of a list, a dict, a set or a string.
type method struct {
	receiver     kind
	fewest, most int // positional arguments
	call         func(m *memory, receiver value, args []value) value
}

// methods has every method that changes its receiver, and the common others.
var methods = map[string][]method{
	"add":        {{kindSet, 1, 1, func(m *memory, set value, args []value) value { return discarding(m.put(set, args[0], 0)) }}},
	"append":     {{kindList, 1, 1, func(m *memory, list value, args []value) value { return m.insert(list, m.length(list), args[0]) }}},
	"clear":      {{kindList, 0, 0, (*memory).clear}, {kindDict, 0, 0, (*memory).clear}, {kindSet, 0, 0, (*memory).clear}},
	"count":      {{kindList, 1, 1, (*memory).count}, {kindTuple, 1, 1, (*memory).count}},
	"discard":    {{kindSet, 1, 1, (*memory).discard}},
	"endswith":   {{kindString, 1, 1, affix(strings.HasSuffix)}},
	"extend":     {{kindList, 1, 1, (*memory).extendMethod}},
	"get":        {{kindDict, 1, 2, (*memory).get}},
	"index":      {{kindList, 1, 1, func(m *memory, list value, args []value) value { return whole(found(m.search(m.items(list), args[0]))) }}},
	"insert":     {{kindList, 2, 2, (*memory).insertMethod}},
	"items":      {{kindDict, 0, 0, (*memory).entries}},
	"keys":       {{kindDict, 0, 0, func(m *memory, dict value, _ []value) value { return m.listOf(m.items(dict)) }}},
	"pop":        {{kindList, 0, 1, (*memory).popList}, {kindDict, 1, 2, (*memory).popDict}, {kindSet, 0, 0, (*memory).popFirst}},
	"popitem":    {{kindDict, 0, 0, (*memory).popFirst}},
	"remove":     {{kindList, 1, 1, (*memory).remove}, {kindSet, 1, 1, (*memory).remove}},
	"setdefault": {{kindDict, 1, 2, (*memory).setDefault}},
	"startswith": {{kindString, 1, 1, affix(strings.HasPrefix)}},
	"update":     {{kindDict, 1, 1, (*memory).updateMethod}, {kindSet, 1, 1, (*memory).updateMethod}},
	"values":     {{kindDict, 0, 0, func(m *memory, dict value, _ []value) value { return m.listOf(m.tableValues(dict)) }}},
}

// callMethod calls the site's method of the first argument.
func (m *memory) callMethod(s *site, args []value) value {
	receiver, args := args[0], args[1:]
	for i := range s.methods {
		candidate := &s.methods[i]
		if !receiver.is(candidate.receiver) {
			continue
		}
		if len(s.names) == 0 && candidate.fewest <= len(args) && len(args) <= candidate.most {
			return candidate.call(m, receiver, args)
		}
		if !receiver.is(kindString) && s.name != "index" {
			panic(unsupported("this form of " + s.name))
		}
	}
	if s.iterated {
		return m.itemsOfText(m.interpretCall(receiver, s.name, args, s.names))
	}
	return m.callInterpreter(receiver, s.name, args, s.names)
}

// canCall reports whether a value is a function, or if the site names a method, is known to have it.
func (s *site) canCall(x value) bool {
	if s.name == "" {
		return x.is(kindFunction) || x.is(kindBuiltin)
	}
	return slices.ContainsFunc(s.methods, func(m method) bool { return x.is(m.receiver) })
}

func discarding(bool) value { return noneValue }

func found(place int) int {
	if place < 0 {
		panic(fault())
	}
	return place
}

func affix(has func(text, part string) bool) func(*memory, value, []value) value {
	return func(m *memory, text value, parts []value) value {
		if parts[0].is(kindTuple) {
			parts = m.words(parts[0])
		}
		return truth(slices.ContainsFunc(parts, func(part value) bool {
			if !part.is(kindString) {
				panic(fault())
			}
			m.spend(1 + len(m.text(part))/8)
			return has(m.text(text), m.text(part))
		}))
	}
}

func (m *memory) clear(container value, _ []value) value {
	if container.is(kindSet) && m.length(container) == 0 {
		return noneValue
	}
	header := m.mutable(container)
	header[headerItems] = header[headerItems].part(0, 0)
	clear(header[listHeader:])
	return noneValue
}

func (m *memory) count(sequence value, args []value) value {
	items, count := m.items(sequence), 0
	m.spend(len(items))
	for _, item := range items {
		if item == args[0] && item.isScalar() || !args[0].isScalar() && m.equal(item, args[0], 0) {
			count++
		}
	}
	return whole(count)
}

func (m *memory) insert(list value, place int, item value) value {
	items := m.extend(list, 1)
	m.spend(len(items) - place)
	copy(items[place+1:], items[place:])
	items[place] = item
	return noneValue
}

func (m *memory) insertMethod(list value, args []value) value {
	if args[0] != value(int32(args[0])) {
		panic(unsupported("this form of insert"))
	}
	length := m.length(list)
	return m.insert(list, min(max(position(args[0], length), 0), length), args[1])
}

func (m *memory) extendMethod(list value, args []value) value {
	m.extendWith(list, args[0])
	return noneValue
}

func (m *memory) get(dict value, args []value) value {
	if place := m.find(dict, args[0]); place >= 0 {
		return m.tableValues(dict)[place]
	}
	if len(args) > 1 {
		return args[1]
	}
	return noneValue
}

func (m *memory) setDefault(dict value, args []value) value {
	item := m.get(dict, args)
	if m.find(dict, args[0]) < 0 {
		m.put(dict, args[0], item)
	}
	return item
}

func (m *memory) entries(dict value, _ []value) value {
	keys := m.first(dict)
	return m.zip([]value{keys, keys.part(int(m.words(dict)[headerCapacity]), keys.length())})
}

func (m *memory) popList(list value, args []value) value {
	index := whole(-1)
	if len(args) > 0 {
		index = args[0]
	}
	place := validPosition(index, m.length(list))
	item := m.items(list)[place]
	m.removeAt(list, place)
	return item
}

func (m *memory) popDict(dict value, args []value) value {
	m.mutable(dict)
	item, place := m.get(dict, args), m.find(dict, args[0])
	if place >= 0 || len(args) == 1 {
		m.removeAt(dict, found(place))
	}
	return item
}

func (m *memory) popFirst(table value, _ []value) value {
	item := m.items(table)[validPosition(0, m.length(table))]
	if table.is(kindDict) {
		item = m.newTuple([]value{item, m.tableValues(table)[0]})
	}
	m.removeAt(table, 0)
	return item
}

func (m *memory) remove(container value, args []value) value {
	if container.is(kindSet) {
		m.removeAt(container, found(m.find(container, args[0])))
	} else {
		m.removeAt(container, found(m.search(m.items(container), args[0])))
	}
	return noneValue
}

func (m *memory) discard(set value, args []value) value {
	m.mutable(set)
	if place := m.find(set, args[0]); place >= 0 {
		m.removeAt(set, place)
	}
	return noneValue
}

func (m *memory) updateMethod(table value, args []value) value {
	switch {
	case table == args[0]:
		panic(unsupported("this form of update"))
	case table.is(kindDict):
		m.update(table, args[0])
	default:
		for _, key := range m.items(args[0]) {
			m.put(table, key, 0)
		}
	}
	return noneValue
}
