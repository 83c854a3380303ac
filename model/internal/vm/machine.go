package vm

import (
	"fmt"
	"slices"

	"github.com/bothways-go/bothways/model/internal/engine"
)

const (
	// workPerFuel converts to the units of [engine.Steps.Work].
	workPerFuel = 2
	// fuelPerStep is the least that a step gets. The interpreter's default limit is near it.
	fuelPerStep = 50_000_000
	arenaWords  = 1 << 19
	stackWords  = 1 << 14
	// manyAtomBytes is when the atoms of earlier steps, and of ways that have ended, are dropped.
	manyAtomBytes = 1 << 20
	// depthBits is the room in a link for the depth of a call.
	depthBits = 12
)

// A Machine runs a [Program], on one goroutine at a time.
type Machine struct {
	memory
	*Program
	// stack has the registers of each call in turn. Those of the running one start at base.
	stack    []value
	base, pc int
	frame    *registers
	deepest  int
	args     []value
	// gains are those of the trial, or since the latest decision.
	gains    []engine.Number
	measures []engine.Number
	state    []byte
	draw     draw

	player   player
	explorer explorer
	// fusedMachine is made when first needed.
	fusedMachine *Machine
}

// NewMachine returns a machine for the program.
func (p *Program) NewMachine() *Machine {
	// The interpreter charges up to 200 bytes for what takes a word here, and is the judge of the limit.
	const bytesPerWord, leastWords = 200, 64
	words := min(arenaWords, max(p.rules.Limits.Memory/bytesPerWord, leastWords))
	m := &Machine{Program: p, stack: make([]value, stackWords+mostRegisters), deepest: p.rules.Sandbox.DeepestCall() - 1}
	m.memory = memory{arenas: [2][]value{make([]value, words), p.constants}, atoms: [2]*atoms{newAtoms(), p.constantAtoms}, interpreter: p.rules.Sandbox.NewMachine()}
	m.explorer.plans = make([]plan, len(p.functions)+1)
	m.calls = map[scalarCall]remembered{}
	m.measures = make([]engine.Number, len(p.rules.Measures))
	m.player.start, m.explorer.gains = []byte(p.rules.Start), make([]engine.Number, len(p.rules.Gains))
	return m
}

// internalFault begins the reason for a stop that is a bug in this package. The interpreter still gives the right result.
const internalFault = "an internal error"

func asStop(cause any) stop {
	if s, isStop := cause.(stop); isStop {
		return s
	}
	return unsupported(fmt.Sprint(internalFault, ": ", cause))
}

// stopped notes why the machine stopped, from what it panicked with.
func (m *Machine) stopped(cause any) stop {
	s := asStop(cause)
	if !s.isFault {
		m.noteFallback(Fallback{int(m.lines[m.pc]), s.reason, s.remedy})
	}
	return s
}

// forget empties the arena, and returns the packed state as its only value.
func (m *Machine) forget(state []byte) value {
	m.top = 0
	if m.atoms[0].bytes > manyAtomBytes {
		m.dropAtoms(0)
	}
	v, _ := m.unpack(state)
	return v
}

// begin sets the machine at the start of a step.
func (m *Machine) begin(state value) {
	m.base, m.pc = 0, 0
	r := m.findFrame()
	r[linkRegister], r[firstLocal], r[firstLocal+1] = 0, paramsValue, state
}

type registers = [mostRegisters]value

// findFrame must follow any change of base.
func (m *Machine) findFrame() *registers {
	m.frame = (*registers)(m.stack[m.base:])
	return m.frame
}

// arguments returns the site's, with those after * before the named ones. They are good until the next call.
func (m *Machine) arguments(s *site, r *registers) []value {
	args := m.args[:0]
	for _, from := range s.registers {
		args = append(args, r[from])
	}
	if last := len(args) - 1; s.spread {
		args = slices.Insert(args[:last], last-len(s.names), m.items(args[last])...)
	}
	m.args = args
	return args
}

// push returns the registers of a call from the instruction at pc, which are still to get the arguments.
func (m *Machine) push(in *instruction, pc int, f *function, closure value) *registers {
	depth := depthOf(m.stack[m.base+int(linkRegister)]) + 1
	m.base += int(in.k)
	if depth >= m.deepest || m.base > stackWords {
		panic(stop{reason: "deep recursion", remedy: "a recursion needs an end, so to roll again use while, and cap what it adds up, as in min(total, 50)"})
	}
	m.spend(f.end - f.entry)
	r := m.findFrame()
	r[zeroRegister], r[linkRegister], r[closureRegister] = 0, whole(pc<<depthBits|depth), closure
	return r
}

// depthOf returns that of the call which has a link.
func depthOf(link value) int { return link.int() & (1<<depthBits - 1) }

// caller returns the place of the call that a link leads back to.
func caller(link value) int { return link.int() >> depthBits }

// apply calls any function with any arguments, and returns where to go on.
func (m *Machine) apply(in *instruction, pc int) (next int) {
	s, r := &m.sites[in.to], m.frame
	callee, args := r[in.b], m.arguments(s, r)
	if callee.is(kindBuiltin) {
		r[in.a] = m.callBuiltin(&builtins[callee.offset()], args, s.names)
		return pc + 1
	}
	if !callee.is(kindFunction) {
		panic(fault())
	}
	words := m.words(callee)
	f := m.functions[words[0].int()]
	m.bind(m.push(in, pc, f, callee)[firstLocal:], f, words[1:], args, s.names)
	return m.enter(f)
}

// bind gives a function's parameters the arguments, of which the last have names.
func (m *Machine) bind(locals []value, f *function, defaults, args []value, names []string) {
	positional, named := args[:len(args)-len(names)], args[len(args)-len(names):]
	parameters, more := locals[:len(f.parameters)], locals[len(f.parameters):]
	given := copy(parameters[:f.positional], positional)
	for i := given; i < len(parameters); i++ {
		parameters[i] = unbound
	}
	if f.hasVarargs {
		more[0], more = m.newTuple(positional[given:]), more[1:]
	} else if given < len(positional) {
		panic(fault())
	}
	if f.hasKwargs {
		more[0] = m.newTable(kindDict, 0)
	}
	for i, name := range names {
		switch place := slices.Index(f.parameters, name); {
		case place >= 0 && parameters[place] == unbound:
			parameters[place] = named[i]
		case place < 0 && f.hasKwargs:
			m.put(more[0], m.newString(name), named[i])
		default:
			panic(fault())
		}
	}
	for i := given; i < len(parameters); i++ {
		if parameters[i] == unbound {
			parameters[i] = assigned(defaults[i])
		}
	}
}

func assigned(v value) value {
	if v == unbound {
		panic(fault())
	}
	return v
}

// number reads a measure or the amount of a gain.
func (m *Machine) number(v value, measure *Measure) engine.Number {
	if n := int64(v >> 1); v.isInt() && measure.Least <= n && n <= measure.Most {
		return engine.Whole(n)
	}
	if num, den, _ := v.fraction(); v.is(kindFraction) && !measure.Rounded {
		if below := floorDivide(num, den); measure.Least <= below && below < measure.Most {
			return engine.Ratio(num, den)
		}
	}
	if !v.isNumber() {
		panic(fault())
	}
	const fuelPerReading = 300
	m.spend(fuelPerReading)
	n, err := measure.Read(m.toStarlark(v, 0))
	if err != nil {
		panic(fault())
	}
	return n
}

func (m *Machine) gain(which int, amount value) {
	m.addGain(which, m.number(asNumber(amount), &m.rules.Gains[which]))
}

func (m *Machine) addGain(which int, amount engine.Number) {
	total, fits := m.gains[which].Plus(amount)
	if !fits {
		panic(unsupported("a gain past 64 bits"))
	}
	m.gains[which] = total
}

func (m *Machine) newEnding(place int, r *registers) value {
	s := &m.sites[place]
	ending, words := m.allocate(kindEnding, 1+len(s.registers))
	words[0] = whole(place)
	for i, from := range s.registers {
		asNumber(r[from])
		words[1+i] = r[from]
	}
	return ending
}

// endingOf takes the measures from a dict.
func (m *Machine) endingOf(place int, keywords value) value {
	names := m.sites[place].names
	if !keywords.is(kindDict) || m.length(keywords) != len(names) {
		panic(fault())
	}
	ending, words := m.allocate(kindEnding, 1+len(names))
	words[0] = whole(place)
	for i, name := range names {
		words[1+i] = m.index(keywords, m.newString(name))
		asNumber(words[1+i])
	}
	return ending
}

// readEnding fills in the measures, in the game's order.
func (m *Machine) readEnding(measures []engine.Number, ending value) {
	words := m.words(ending)
	order := m.sites[words[0].int()].order
	if order == nil {
		panic(fault())
	}
	for i, place := range order {
		v, measure := words[1+place], &m.rules.Measures[i]
		if measure.IsTruth == v.isNumber() {
			panic(fault())
		}
		measures[i] = m.number(asNumber(v), measure)
	}
}
