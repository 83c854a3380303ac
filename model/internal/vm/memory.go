package vm

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/bothways-go/bothways/model/internal/sandbox"
)

// A memory holds values, and does all that is done to them.
type memory struct {
	// arenas[0] is where values are made, up to top. arenas[1] has the program's
	// constants. An arena never moves while a step runs, so its slices stay good.
	arenas [2][]value
	top    int
	atoms  [2]*atoms
	// mark is frozen while the constants are made, and otherwise 0.
	mark value
	// fuel counts down, by about one for each instruction.
	fuel        int64
	interpreter *sandbox.Machine
	key         []byte
	// calls has the results of the interpreter's built-ins on atoms and other scalars.
	calls map[scalarCall]remembered
}

// A stop leaves a step to the interpreter.
type stop struct {
	reason, remedy string
	// isFault says that the interpreter will fail too.
	isFault bool
}

// fault stops at an error in the rules.
func fault() stop { return stop{isFault: true} }

// unsupported stops at something that the machine cannot do.
func unsupported(what string) stop { return stop{reason: what} }

func (m *memory) spend(fuel int) {
	m.fuel -= int64(fuel)
	if m.fuel < 0 {
		panic(unsupported("a very long step"))
	}
}

// words returns those that a value refers to.
func (m *memory) words(v value) []value {
	offset := v.offset()
	return m.arenas[v>>5&1][offset : offset+v.length()]
}

// allocate returns a value and its words, which are still to be filled in.
func (m *memory) allocate(k kind, length int) (value, []value) {
	offset := m.top
	if length > len(m.arenas[0])-offset {
		panic(unsupported("a step that allocates much"))
	}
	m.top = offset + length
	m.fuel -= int64(length)
	return reference(k, offset, length) | m.mark, m.arenas[0][offset:m.top]
}

// reserve makes room among the constants.
func (m *memory) reserve(words int) {
	if m.mark == frozen && m.top+words > len(m.arenas[0]) {
		if words > longest {
			panic(unsupported("a very large global"))
		}
		grown := slices.Grow(m.arenas[0][:m.top], words)
		m.arenas[0], m.arenas[1] = grown[:cap(grown)], grown[:cap(grown)]
	}
}

func (m *memory) newTuple(items []value) value {
	tuple, words := m.allocate(kindTuple, len(items))
	copy(words, items)
	return tuple
}

// newList returns a list of a length, and its items, which are still to be filled in.
func (m *memory) newList(length, capacity int) (value, []value) {
	block, words := m.allocate(kindList, listHeader+capacity)
	list, header := block-value(capacity)*oneLonger, (*[listHeader]value)(words)
	header[headerItems], header[headerCapacity], header[headerLoops] = block.part(listHeader, length), value(capacity), 0
	return list, words[listHeader : listHeader+length]
}

func (m *memory) listOf(items []value) value {
	list, words := m.newList(len(items), len(items))
	copy(words, items)
	return list
}

// sequenceLike returns a new list or tuple, as like is, and its items, which are still to be filled in.
func (m *memory) sequenceLike(like value, length int) (value, []value) {
	if like.is(kindList) {
		return m.newList(length, length)
	}
	return m.allocate(kindTuple, length)
}

// first returns the first word that a value refers to. For a list, dict or set, that is the tuple of its items or keys.
func (m *memory) first(v value) value { return m.arenas[v>>5&1][v.offset()] }

// view returns the items that running over v gives, as a tuple that is good until v changes.
func (m *memory) view(v value) value {
	if v.is(kindTuple) {
		return v
	}
	if v.hasHeader() {
		return m.first(v)
	}
	return m.rangeItems(v)
}

func (m *memory) items(v value) []value {
	if v.hasHeader() {
		v = m.first(v)
	} else if !v.is(kindTuple) {
		v = m.rangeItems(v)
	}
	return m.words(v)
}

// snapshot is like view, but is good for ever.
func (m *memory) snapshot(v value) value {
	if v.hasHeader() && !v.isFrozen() {
		return m.newTuple(m.words(m.first(v)))
	}
	return m.view(v)
}

// mutable returns the header of a list, dict or set that is about to change.
func (m *memory) mutable(v value) []value {
	header := m.words(v)
	if v&frozen != m.mark || header[headerLoops] != 0 {
		panic(fault())
	}
	return header
}

// extend lengthens a list, and returns all its items; the new ones are still to be filled in.
func (m *memory) extend(list value, more int) []value {
	header := m.mutable(list)
	items := header[headerItems]
	length := items.length() + more
	if length > int(header[headerCapacity]) {
		capacity := max(2*items.length(), length, 4)
		block, words := m.allocate(kindTuple, capacity)
		copy(words, m.words(items))
		items, header[headerCapacity] = block, value(capacity)
	}
	header[headerItems] = items.part(0, length)
	return m.words(header[headerItems])
}

// An atom is a string or a long number. Each is kept once, so that its value stands for it.
type atom struct {
	value  starlark.Value
	packed string
}

type atoms struct {
	list   []atom
	places map[string]value // by packed form
	bytes  int
}

func newAtoms() *atoms { return &atoms{places: map[string]value{}} }

const bytesPerAtom = 120

// dropAtoms keeps the first count of a step's own. No value may refer to the others.
func (m *memory) dropAtoms(count int) {
	own := m.atoms[0]
	for _, dropped := range own.list[count:] {
		delete(own.places, dropped.packed)
		own.bytes -= bytesPerAtom + 2*len(dropped.packed)
	}
	if count < len(own.list) && len(m.calls) > 0 {
		m.calls = map[scalarCall]remembered{}
	}
	own.list = slices.Delete(own.list, count, len(own.list))
}

func (m *memory) atom(v value) *atom { return &m.atoms[v>>5&1].list[v.offset()] }

func (m *memory) text(v value) string { return string(m.atom(v).value.(starlark.String)) }

func (m *memory) findAtom(form []byte) (v value, found bool) {
	const fuelPerLookup = 10
	m.fuel -= int64(fuelPerLookup + len(form)/8)
	v, found = m.atoms[1].places[string(form)]
	if !found {
		v, found = m.atoms[0].places[string(form)]
	}
	return v, found
}

// mostAtomBytes bounds the strings and long numbers of one step.
const mostAtomBytes = 32 << 20

func (m *memory) addAtom(k kind, form []byte, content starlark.Value) value {
	own := m.atoms[0]
	own.bytes += bytesPerAtom + 2*len(form)
	if own.bytes > mostAtomBytes && m.mark != frozen {
		panic(unsupported("a step whose ways make very many strings or long numbers"))
	}
	v, made := reference(k, len(own.list), 0)|m.mark, atom{content, string(form)}
	own.list, own.places[made.packed] = append(own.list, made), v
	return v
}
