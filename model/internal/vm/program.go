package vm

import (
	"slices"
	"strings"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/model/internal/engine"
	"github.com/bothways-go/bothways/model/internal/packed"
	"github.com/bothways-go/bothways/model/internal/sandbox"
)

// Rules are a model with its parameters, after the interpreter has run its top level.
type Rules struct {
	// Tree is the file as written, after [sandbox.Resolve].
	Tree    *syntax.File
	Sandbox *sandbox.Program
	Globals starlark.StringDict
	Params  starlark.HasAttrs
	// Start is the first state, packed.
	Start           string
	Measures, Gains []Measure
	Limits          input.ModelLimits
	// Play has each player's strategy, a function among the globals; nil for one who decides.
	Play [2]starlark.Value
	// Aimless has decisions taken at random.
	Aimless bool
}

// A Measure is a keyword of done or of gain.
type Measure struct {
	Name    string
	IsTruth bool
	// A whole number from Least to Most is valid as it is. So is a fraction, unless Rounded.
	Least, Most int64
	Rounded     bool
	// Read checks and converts any other number. It is called from many goroutines.
	Read func(starlark.Value) (engine.Number, error)
}

// An Ending is what the interpreter's done returns.
type Ending interface {
	// Keywords returns the names and the values that done was given.
	Keywords() (names []string, values []starlark.Value)
}

// A Program is a model's step, compiled for its parameters. It is safe for concurrent use.
type Program struct {
	rules Rules
	// The step begins at code[0]. There is a line and a pause for each instruction.
	code   []instruction
	lines  []int32
	pauses []pause
	sites  []site
	// fixedDraws are the picks whose items and weights are constants, with the items as cards.
	fixedDraws    []draw
	functions     []*function
	constants     []value
	constantAtoms *atoms
	// takesNone says that a step can return None, as the game starts in that state.
	takesNone              bool
	hasDecisions, hasWhile bool
	// isInTurns says that no decision has a view or is simultaneous.
	isInTurns bool
	// fused is the same step with [lazyLists], if it has any. The exact side tries that first.
	fused *Program

	lock     sync.Mutex
	fallback Fallback
}

// A Fallback says why a step was left to the interpreter.
type Fallback struct {
	Line   int
	Reason string // such as "a slice of a range"
	// Remedy, if not empty, says how to write the step so that its ways merge.
	Remedy string
}

// Fallback returns the earliest in the file of those that the program's machines have met.
func (p *Program) Fallback() (first Fallback, found bool) {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.fallback, p.fallback != Fallback{}
}

func (p *Program) noteFallback(f Fallback) {
	p.lock.Lock()
	defer p.lock.Unlock()
	if first := p.fallback; first == (Fallback{}) || f.Line < first.Line || f.Line == first.Line && f.Reason < first.Reason {
		p.fallback = f
	}
}

// A linker gathers the functions and constants that a step can reach.
type linker struct {
	*Program
	// memory makes the constants.
	memory      *memory
	definitions map[sourcePosition]*resolve.Function
	compiled    map[*resolve.Function]*function
	waiting     []*resolve.Function
	step        *resolve.Function
	globals     map[string]value
	parameters  map[string]value
	// namesChoose says that the file may have decisions.
	namesChoose bool
	// helpersGain says that a function other than the step may gain.
	helpersGain bool
	// fuses says that this is for a fused program, and canFuse that one would differ.
	fuses, canFuse bool
	// reads remembers [linker.readsIn] for each helper. A clone's definition is a copy of its helper's.
	reads  map[*resolve.Function][]*syntax.Ident
	cloned map[*syntax.CallExpr]*resolve.Function
	clones map[*resolve.Function]clone
}

type sourcePosition struct{ line, column int32 }

// Compile never fails: what it has no code for stops the machine when it is reached.
func Compile(rules Rules) *Program {
	plain := compileProgram(rules, false)
	if plain.canFuse && !plain.namesChoose {
		plain.fused = compileProgram(rules, true).Program
	}
	return plain.Program
}

func compileProgram(rules Rules, fuses bool) *linker {
	p := &Program{rules: rules, constantAtoms: newAtoms(), takesNone: rules.Start[0] == packed.None}
	l := &linker{
		Program: p, memory: &memory{atoms: [2]*atoms{p.constantAtoms, p.constantAtoms}, mark: frozen, interpreter: rules.Sandbox.NewMachine()},
		definitions: map[sourcePosition]*resolve.Function{}, compiled: map[*resolve.Function]*function{},
		globals: map[string]value{}, parameters: map[string]value{}, fuses: fuses, helpersGain: helpersGain(rules.Tree),
		reads: map[*resolve.Function][]*syntax.Ident{}, cloned: map[*syntax.CallExpr]*resolve.Function{}, clones: map[*resolve.Function]clone{},
	}
	sandbox.Walk(rules.Tree, func(n syntax.Node) {
		if definition := definitionOf(n); definition != nil {
			l.definitions[sourcePosition{definition.Pos.Line, definition.Pos.Col}] = definition
		}
		if name, isName := n.(*syntax.Ident); isName && strings.HasPrefix(builtinName(name), "choose") {
			l.namesChoose = true
		}
	})
	l.step = l.definition(rules.Globals["step"].(*starlark.Function))
	l.link(l.step, true)
	for i := 0; i < len(l.waiting); i++ {
		f := l.compiled[l.waiting[i]]
		f.entry = len(p.code)
		l.link(l.waiting[i], false)
		f.end = len(p.code)
	}
	p.constants = l.memory.arenas[0][:l.memory.top]
	p.findDecisions()
	p.addStubs()
	p.findWhileLoops()
	p.thread()
	return l
}

// thread links each instruction to those that can follow it.
func (p *Program) thread() {
	for pc := range p.code {
		in := &p.code[pc]
		in.pc, in.target = int32(pc), &p.code[0]
		if in.op.goesOn() {
			in.next = &p.code[pc+1]
		}
		if in.op.jumps() {
			in.target = &p.code[in.to]
		}
		if in.op == opRoll && !p.hasDecisions && addsUpRolls(p.code, pc) {
			in.to = 1
		}
	}
}

// addsUpRolls reports whether the roll at pc begins the body of "for _ in range(...): total += roll(sides)".
func addsUpRolls(code []instruction, pc int) bool {
	if pc+2 >= len(code) {
		return false
	}
	roll, add, loop := code[pc], code[pc+1], code[pc+2]
	distinct := []register{roll.a, roll.c, add.a, loop.a}
	slices.Sort(distinct)
	return add.op == opAdd && add.a == add.b && add.c == roll.a && loop.op == opCount && int(loop.to) == pc && len(slices.Compact(distinct)) == 4
}

func definitionOf(n syntax.Node) *resolve.Function {
	switch n := n.(type) {
	case *syntax.DefStmt:
		return n.Function.(*resolve.Function)
	case *syntax.LambdaExpr:
		return n.Function.(*resolve.Function)
	}
	return nil
}

func (l *linker) definition(f *starlark.Function) *resolve.Function {
	return l.definitions[sourcePosition{f.Position().Line, f.Position().Col}]
}

// link adds a function's code to the program. With isStep, that is the code which a step begins in.
func (l *linker) link(definition *resolve.Function, isStep bool) {
	c := l.compile(definition, isStep, registerSet{})
	live := liveRegisters(c.code, l.sites)
	// A variable that is live on entry may be read before it is assigned, so it needs checks.
	if unassigned := c.unassigned(live[0]); unassigned != (registerSet{}) {
		c = l.compile(definition, isStep, unassigned)
		live = liveRegisters(c.code, l.sites)
	}
	base := len(l.code)
	for pc, in := range c.code {
		here := pause{registers: c.size}
		switch {
		case in.op.jumps():
			in.to += int32(base)
		case in.op.isDraw():
			here.live = live[pc].list()
		case in.op.isCall():
			after := live[pc+1]
			after.remove(in.a)
			here.live, in.k = after.list(), value(c.size)
		}
		l.code, l.pauses = append(l.code, in), append(l.pauses, here)
	}
	l.lines = append(l.lines, c.lines...)
}

// function returns a definition's function, whose code is compiled later.
func (l *linker) function(definition *resolve.Function) *function {
	if f, known := l.compiled[definition]; known {
		return f
	}
	f := signature(definition)
	f.place = len(l.functions)
	l.functions, l.waiting, l.compiled[definition] = append(l.functions, f), append(l.waiting, definition), f
	return f
}

func signature(definition *resolve.Function) *function {
	f := &function{hasVarargs: definition.HasVarargs, hasKwargs: definition.HasKwargs}
	for _, parameter := range definition.Params {
		switch parameter := parameter.(type) {
		case *syntax.Ident:
			f.parameters = append(f.parameters, parameter.Name)
		case *syntax.BinaryExpr:
			f.parameters = append(f.parameters, parameter.X.(*syntax.Ident).Name)
		}
	}
	f.positional = len(f.parameters) - definition.NumKwonlyParams
	return f
}

// attempt returns what work makes among the constants, or why it stopped.
func (l *linker) attempt(work func(*memory) value) (v value, stopped *stop) {
	const fuelForConstants = 1 << 40
	defer func() {
		if cause := recover(); cause != nil {
			stopped = new(asStop(cause))
		}
	}()
	l.memory.fuel = fuelForConstants
	return work(l.memory), nil
}

// constant returns a global or a parameter, which is copied once into the cache.
func (l *linker) constant(cache map[string]value, name string, x starlark.Value) (value, *stop) {
	if v, known := cache[name]; known {
		return v, nil
	}
	if x == nil {
		return 0, new(fault())
	}
	v, stopped := l.attempt(func(m *memory) value { return m.fromStarlark(x, l.fromTopLevel) })
	if stopped == nil {
		cache[name] = v
	}
	return v, stopped
}

// fromTopLevel copies a function or an ending that the top level made.
func (l *linker) fromTopLevel(x starlark.Value) value {
	if b, isBuiltin := x.(*starlark.Builtin); isBuiltin && b.Receiver() == nil {
		if v, exists := builtinNamed(b.Name()); exists {
			return v
		}
	}
	if ending, isEnding := x.(Ending); isEnding {
		names, values := ending.Keywords()
		words := []value{whole(l.endingSite(names))}
		for _, given := range values {
			words = append(words, l.memory.fromStarlark(given, noData))
		}
		return l.memory.newObject(kindEnding, words...)
	}
	made, isFunction := x.(*starlark.Function)
	if !isFunction {
		return noData(x)
	}
	held := func(x starlark.Value) value {
		if x == nil {
			return unbound
		}
		return l.memory.fromStarlark(x, l.fromTopLevel)
	}
	definition := l.definition(made)
	f := l.function(definition)
	words := []value{whole(f.place)}
	for i := range f.parameters {
		words = append(words, held(made.ParamDefault(i)))
	}
	for _, variable := range definition.FreeVars {
		for i := range made.NumFreeVars() {
			if binding, content := made.FreeVar(i); binding.Name == variable.First.Name {
				words = append(words, l.memory.newObject(kindCell, held(content)))
			}
		}
	}
	return l.memory.newObject(kindFunction, words...)
}

func (p *Program) measureNames() (names []string) {
	for _, measure := range p.rules.Measures {
		names = append(names, measure.Name)
	}
	return names
}

// measureOrder returns the place among done's keywords of each of the game's measures, or nil if they differ.
func (p *Program) measureOrder(keywords []string) []int {
	order := []int{}
	for _, name := range p.measureNames() {
		order = append(order, slices.Index(keywords, name))
	}
	if len(order) != len(keywords) || slices.Contains(order, -1) {
		return nil
	}
	return order
}

// endingSite adds a site for an ending that is not made from registers, and returns its place.
func (l *linker) endingSite(keywords []string) int {
	l.sites = append(l.sites, site{names: keywords, order: l.measureOrder(keywords)})
	return len(l.sites) - 1
}

func (m *memory) newObject(k kind, words ...value) value {
	m.reserve(len(words))
	object, room := m.allocate(k, len(words))
	copy(room, words)
	return object
}
