package vm

import (
	"maps"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// A compiler writes the code of one function.
type compiler struct {
	*linker
	definition *resolve.Function
	signature  *function
	isStep     bool
	// params is the variable that is known to hold the parameters, if one is.
	params *resolve.Binding
	// checked are the variables that may be read before they are assigned.
	checked registerSet
	order   *orderAnalysis
	lazy    lazyLists

	code  []instruction
	lines []int32
	line  int32
	// top is the first free register, and size the most that have been in use.
	top, size int
	// joined is the latest place in the code that is jumped to.
	joined int
	loops  []*loop
}

// An operand is a register, or with register 0, a constant.
type operand struct {
	register register
	constant value
}

func constant(v value) operand { return operand{constant: v} }

func in(r register) operand { return operand{register: r} }

func (x operand) isConstant() bool { return x.register == zeroRegister }

func (l *linker) compile(definition *resolve.Function, isStep bool, checked registerSet) (c *compiler) {
	c = &compiler{linker: l, definition: definition, signature: signature(definition), isStep: isStep, checked: checked, line: definition.Pos.Line}
	defer func() {
		if cause := recover(); cause != nil {
			c.code, c.lines = nil, nil
			c.stop(asStop(cause))
		}
	}()
	if isStep && (!c.signature.takesJust(2) || len(definition.FreeVars) > 0) {
		// This code cannot tell a missing return from a None.
		l.takesNone = false
		c.take(int(firstLocal) + 2)
		args := site{registers: []register{firstLocal, firstLocal + 1}}
		c.finish(c.emitSite(opApply, c.temporary(), c.load(c.global("step")), args))
		return c
	}
	c.take(int(firstLocal) + len(definition.Locals))
	if isStep && !isAssigned(definition, definition.Locals[0]) {
		c.params = definition.Locals[0]
	}
	c.order = findOrderless(definition, c.params, !c.namesChoose)
	lazy := l.findLazy(c.order)
	if taken, isClone := l.clones[definition]; isClone {
		c.params = taken.params
		maps.Copy(lazy.makers, taken.makers)
	}
	l.canFuse = l.canFuse || len(lazy.blank) > 0
	if l.fuses {
		c.lazy = lazy
	}
	for i, local := range definition.Locals {
		r, start := firstLocal+register(i), constant(unbound)
		if i < c.signature.arguments() {
			start = in(r)
		}
		if local.Scope == resolve.Cell {
			c.emit(opNewCell, r, 0, start)
		} else if checked.has(r) {
			c.emit(opMove, r, 0, start)
		}
	}
	c.block(definition.Body)
	if isStep {
		c.stop(fault())
	} else {
		c.finish(constant(noneValue))
	}
	return c
}

// unassigned returns the variables, other than parameters, among the registers.
func (c *compiler) unassigned(live registerSet) (variables registerSet) {
	for r := int(firstLocal) + c.signature.arguments(); r < min(int(firstLocal)+len(c.definition.Locals), mostRegisters); r++ {
		if live.has(register(r)) {
			variables.add(register(r))
		}
	}
	return variables
}

// isAssigned reports whether a function has a statement that assigns to the variable.
func isAssigned(definition *resolve.Function, variable *resolve.Binding) (found bool) {
	mentions := func(n syntax.Node) bool {
		name, isName := n.(*syntax.Ident)
		found = found || isName && name.Binding == variable
		_, isIndex := n.(*syntax.IndexExpr)
		return !isIndex
	}
	walkBody(definition, func(n syntax.Node) {
		switch n := n.(type) {
		case *syntax.AssignStmt:
			syntax.Walk(n.LHS, mentions)
		case *syntax.ForStmt:
			syntax.Walk(n.Vars, mentions)
		case *syntax.DefStmt:
			syntax.Walk(n.Name, mentions)
		}
	})
	return found
}

func walkBody(definition *resolve.Function, visit func(syntax.Node)) {
	for _, statement := range definition.Body {
		syntax.Walk(statement, func(n syntax.Node) bool {
			visit(n)
			return true
		})
	}
}

// take returns the first of count free registers. They stay taken until top is set back.
func (c *compiler) take(count int) register {
	first := c.top
	c.top += count
	if c.top >= mostRegisters {
		panic(unsupported("a function with more than 250 variables and items of a list"))
	}
	c.size = max(c.size, c.top)
	return register(first)
}

func (c *compiler) temporary() register { return c.take(1) }

// result frees the registers from mark up, and returns one for the result of an instruction that may read them.
func (c *compiler) result(mark int) register {
	c.top = mark
	return c.temporary()
}

// emit returns a as an operand.
func (c *compiler) emit(op opcode, a, b register, y operand) operand {
	return c.emitWith(op, a, b, y, 0)
}

func (c *compiler) emitWith(op opcode, a, b register, y operand, to int) operand {
	c.code = append(c.code, instruction{op: op, a: a, b: b, c: y.register, k: y.constant, to: int32(to)})
	c.lines = append(c.lines, c.line)
	return in(a)
}

func (c *compiler) emitSite(op opcode, a, b register, s site) operand {
	c.sites = append(c.sites, s)
	return c.emitWith(op, a, b, operand{}, len(c.sites)-1)
}

// stop emits code that leaves the step to the interpreter, and returns a stand-in for an expression's value.
func (c *compiler) stop(why stop) operand {
	if why.isFault {
		c.emit(opFault, 0, 0, operand{})
	} else {
		c.emitSite(opUnsupported, 0, 0, site{name: why.reason})
	}
	return constant(noneValue)
}

// load returns a register that holds x.
func (c *compiler) load(x operand) register {
	if x.isConstant() && x.constant != 0 {
		return c.emit(opMove, c.temporary(), 0, x).register
	}
	return x.register
}

func (c *compiler) loadAll(operands []operand) (registers []register) {
	for _, x := range operands {
		registers = append(registers, c.load(x))
	}
	return registers
}

// move puts x in a register. If the latest instruction made x, a temporary, that writes there instead.
func (c *compiler) move(to register, x operand) {
	last := len(c.code) - 1
	switch {
	case x == in(to):
	case last >= c.joined && c.isTemporary(x) && c.code[last].a == x.register && c.code[last].op.justWrites():
		c.code[last].a = to
	default:
		c.emit(opMove, to, 0, x)
	}
}

func (c *compiler) isTemporary(x operand) bool {
	return int(x.register) >= int(firstLocal)+len(c.definition.Locals)
}

// justWrites reports whether an instruction's register a could be any other.
func (op opcode) justWrites() bool { return !op.jumps() && op != opStore && op != opUnpackPair }

// A label collects the jumps to a place further on.
type label struct{ jumps []int }

func (c *compiler) jump(op opcode, b register, y operand, to *label) {
	to.jumps = append(to.jumps, len(c.code))
	c.emit(op, 0, b, y)
}

func (c *compiler) here() int {
	c.joined = len(c.code)
	return c.joined
}

func (c *compiler) place(l *label) {
	for _, pc := range l.jumps {
		c.code[pc].to = int32(c.here())
	}
}

func (c *compiler) block(statements []syntax.Stmt) {
	for _, statement := range statements {
		mark := c.top
		c.line = syntax.Start(statement).Line
		c.statement(statement)
		c.top = mark
	}
}

func (c *compiler) statement(statement syntax.Stmt) {
	switch s := statement.(type) {
	case *syntax.ExprStmt:
		c.expr(s.X)
	case *syntax.AssignStmt:
		if s.Op == syntax.EQ {
			c.assign(s.LHS, c.expr(s.RHS))
		} else {
			c.augment(s)
		}
	case *syntax.DefStmt:
		c.assign(s.Name, c.closure(definitionOf(s)))
	case *syntax.IfStmt:
		c.either(s.Cond, func() { c.block(s.True) }, func() { c.block(s.False) }, len(s.False) > 0)
	case *syntax.ForStmt:
		c.forEach(s.Vars, s.X, s, func() { c.block(s.Body) })
	case *syntax.WhileStmt:
		c.while(s)
	case *syntax.BranchStmt:
		if s.Token == syntax.BREAK {
			c.jump(opJump, 0, operand{}, &c.loops[len(c.loops)-1].end)
		} else if s.Token == syntax.CONTINUE {
			c.jump(opJump, 0, operand{}, &c.loops[len(c.loops)-1].next)
		}
	case *syntax.ReturnStmt:
		c.returns(s.Result)
	}
}

// either emits if and else. Without hasElse, otherwise emits nothing.
func (c *compiler) either(condition syntax.Expr, then, otherwise func(), hasElse bool) {
	var second, end label
	c.branch(condition, false, &second)
	then()
	if hasElse && (c.joined == len(c.code) || c.code[len(c.code)-1].op.goesOn()) {
		c.jump(opJump, 0, operand{}, &end)
	}
	c.place(&second)
	otherwise()
	c.place(&end)
}

func (c *compiler) returns(result syntax.Expr) {
	switch e := unwrap(result).(type) {
	case nil:
		c.finish(constant(noneValue))
	case *syntax.CondExpr:
		c.either(e.Cond, func() { c.returns(e.True) }, func() { c.returns(e.False) }, true)
	default:
		mark := c.top
		c.finish(c.expr(e))
		c.top = mark
	}
}

func (c *compiler) finish(result operand) {
	if c.isStep {
		c.emit(opFinish, 0, 0, result)
		return
	}
	for _, open := range slices.Backward(c.loops) {
		c.unlock(open)
	}
	c.emit(opReturn, 0, 0, result)
}

func unwrap(e syntax.Expr) syntax.Expr {
	if wrapped, is := e.(*syntax.ParenExpr); is {
		return unwrap(wrapped.X)
	}
	return e
}

// plainVariable returns the register of an expression that is a local variable without a cell.
func plainVariable(e syntax.Expr) (r register, is bool) {
	name, isName := unwrap(e).(*syntax.Ident)
	if !isName || bindingOf(name).Scope != resolve.Local {
		return 0, false
	}
	return firstLocal + register(bindingOf(name).Index), true
}

func bindingOf(name *syntax.Ident) *resolve.Binding {
	binding, resolved := name.Binding.(*resolve.Binding)
	if !resolved { // a keyword or an attribute
		return &resolve.Binding{}
	}
	return binding
}

// partsOf returns the items of a list or a tuple that is written out.
func partsOf(e syntax.Expr) (parts []syntax.Expr, is bool) {
	switch e := unwrap(e).(type) {
	case *syntax.TupleExpr:
		return e.List, true
	case *syntax.ListExpr:
		return e.List, true
	}
	return nil, false
}

// receivers returns registers for values that are due to the targets, and what then assigns them.
func (c *compiler) receivers(targets ...syntax.Expr) (registers []register, assign func()) {
	direct := true
	for _, target := range targets {
		r, plain := plainVariable(target)
		registers, direct = append(registers, r), direct && plain
	}
	if direct {
		return registers, func() {}
	}
	for i := range registers {
		registers[i] = c.temporary()
	}
	return registers, func() {
		c.here()
		for i, target := range targets {
			c.assign(target, in(registers[i]))
		}
	}
}

func (c *compiler) assign(target syntax.Expr, x operand) {
	mark := c.top
	defer func() { c.top = mark }()
	if parts, several := partsOf(target); several {
		source := c.load(x)
		registers, assign := c.receivers(parts...)
		if len(parts) == 2 {
			c.emit(opUnpackPair, registers[0], source, in(registers[1]))
		} else {
			c.emitSite(opUnpack, 0, source, site{registers: registers})
		}
		assign()
		return
	}
	switch t := unwrap(target).(type) {
	case *syntax.Ident:
		if r, plain := plainVariable(t); plain {
			c.move(r, x)
		} else {
			c.emit(opStoreCell, 0, c.cell(bindingOf(t)), x)
		}
	case *syntax.IndexExpr:
		container := c.load(c.expr(t.X))
		c.emit(opStore, container, c.load(c.expr(t.Y)), x)
	default:
		c.stop(fault())
	}
}

func (c *compiler) augment(s *syntax.AssignStmt) {
	op := s.Op
	if op != syntax.PLUS_EQ && op != syntax.PIPE_EQ {
		op += syntax.PLUS - syntax.PLUS_EQ
	}
	item, isItem := unwrap(s.LHS).(*syntax.IndexExpr)
	if !isItem {
		present := c.expr(s.LHS)
		c.assign(s.LHS, c.arithmetic(op, present, c.expr(s.RHS), c.top))
		return
	}
	container := c.load(c.expr(item.X))
	key := c.load(c.expr(item.Y))
	present := c.emit(opIndex, c.temporary(), container, in(key))
	c.emit(opStore, container, key, c.arithmetic(op, present, c.expr(s.RHS), c.top))
}
