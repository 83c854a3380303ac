package vm

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// builtinName returns the name of the built-in function that an expression is, or "".
func builtinName(e syntax.Expr) string {
	if name, isName := unwrap(e).(*syntax.Ident); isName {
		if scope := bindingOf(name).Scope; scope == resolve.Predeclared || scope == resolve.Universal {
			return name.Name
		}
	}
	return ""
}

// arguments are those of a call, each kind in the order of evaluation.
type arguments struct {
	positional, named []syntax.Expr
	names             []string
	spread, keywords  syntax.Expr // after * and **
}

func argumentsOf(call *syntax.CallExpr) (a arguments) {
	for _, arg := range call.Args {
		named, _ := arg.(*syntax.BinaryExpr)
		starred, _ := arg.(*syntax.UnaryExpr)
		switch {
		case named != nil && named.Op == syntax.EQ:
			a.names, a.named = append(a.names, named.X.(*syntax.Ident).Name), append(a.named, named.Y)
		case starred != nil && starred.Op == syntax.STAR:
			a.spread = starred.X
		case starred != nil && starred.Op == syntax.STARSTAR:
			a.keywords = starred.X
		default:
			a.positional = append(a.positional, arg)
		}
	}
	return a
}

// are reports whether there are count positional arguments, and no others but some of the names.
func (a arguments) are(count int, names ...string) bool {
	unknown := func(name string) bool { return !slices.Contains(names, name) }
	return len(a.positional) == count && a.spread == nil && a.keywords == nil && !slices.ContainsFunc(a.names, unknown)
}

// fill reports whether the arguments are for just these parameters, in their order.
func (a arguments) fill(parameters ...string) bool {
	given := len(a.positional)
	return given <= len(parameters) && a.are(given, a.names...) && slices.Equal(a.names, parameters[given:])
}

// plainBuiltinCall takes apart the call of a built-in function that has only positional arguments.
func plainBuiltinCall(e syntax.Expr) (name string, args []syntax.Expr) {
	if call, isCall := unwrap(e).(*syntax.CallExpr); isCall {
		if a := argumentsOf(call); a.are(len(a.positional)) {
			return builtinName(call.Fn), a.positional
		}
	}
	return "", nil
}

// evaluate emits all the arguments after the first operands, and returns them with the site that describes them.
func (c *compiler) evaluate(a arguments, first ...operand) (site, []operand) {
	operands := slices.Concat(first, c.exprs(a.positional), c.exprs(a.named))
	if a.spread != nil {
		operands = append(operands, c.iterable(a.spread))
	}
	return site{names: a.names, spread: a.spread != nil}, operands
}

func (c *compiler) call(e *syntax.CallExpr) operand {
	mark, a := c.top, argumentsOf(e)
	if a.keywords != nil && len(e.Args) == 1 && builtinName(e.Fn) == "done" {
		keywords := c.readOnly(a.keywords)
		return c.operate(opDoneWith, keywords, operand{}, c.endingSite(c.measureNames()), mark)
	}
	if a.keywords != nil {
		return c.stop(unsupported("** in a call"))
	}
	if method, isMethod := unwrap(e.Fn).(*syntax.DotExpr); isMethod {
		return c.method(method, a)
	}
	for _, special := range []func(string, arguments) (operand, bool){c.draw, c.decision, c.record, c.ordering, c.commonBuiltin} {
		if result, done := special(builtinName(e.Fn), a); done {
			return result
		}
	}
	callee := c.expr(e.Fn)
	s, args := c.evaluate(a)
	if f := c.cloneFor(e); f != nil {
		return c.gather(opCall, site{function: f, closure: callee.constant}, args, mark)
	}
	return c.invoke(callee, s, args, mark)
}

func (c *compiler) invoke(callee operand, s site, args []operand, mark int) operand {
	if callee.isConstant() && callee.constant.is(kindBuiltin) {
		s.builtin = &builtins[callee.constant.offset()]
		return c.gather(opBuiltin, s, args, mark)
	}
	if callee.isConstant() && callee.constant.is(kindFunction) && len(s.names) == 0 && !s.spread {
		if f := c.functions[c.memory.words(callee.constant)[0].int()]; f.takesJust(len(args)) {
			return c.gather(opCall, site{function: f, closure: callee.constant}, args, mark)
		}
	}
	s.registers = c.loadAll(args)
	target := c.load(callee)
	return c.emitSite(opApply, c.result(mark), target, s)
}

func (c *compiler) builtin(name string, args []operand, mark int) operand {
	callee, _ := builtinNamed(name)
	return c.invoke(constant(callee), site{}, args, mark)
}

func (c *compiler) method(e *syntax.DotExpr, a arguments) operand {
	mark, name := c.top, e.Name.Name
	var receiver operand
	if name == "get" {
		receiver = c.readOnly(e.X)
	} else {
		receiver = c.expr(e.X)
	}
	if name == "append" && a.are(1) {
		list := c.load(receiver)
		c.emitWith(opAppend, 0, list, c.expr(a.positional[0]), oneIf(c.order.blind[e]))
		return constant(noneValue)
	}
	if name == "join" && a.are(1) {
		return c.gather(opMethod, site{name: name}, []operand{receiver, c.iterable(a.positional[0])}, mark)
	}
	s, args := c.evaluate(a, receiver)
	if table := c.denseTable(receiver); name == "get" && table != nil && (a.are(1) || a.are(2)) {
		c.sites = append(c.sites, site{table: table, closure: receiver.constant})
		return c.operate(opLookUp, args[1], append(args, constant(noneValue))[2], len(c.sites)-1, mark)
	}
	s.name, s.methods = name, methods[name]
	return c.gather(opMethod, s, args, mark)
}

// denseTable returns the values of a constant dict by its keys, if those are all small whole numbers.
func (c *compiler) denseTable(dict operand) (table []value) {
	const largestKey = 4095
	if !dict.isConstant() || !dict.constant.is(kindDict) {
		return nil
	}
	for i, key := range c.memory.items(dict.constant) {
		if !key.isInt() || key < 0 || key.int() > largestKey {
			return nil
		}
		for len(table) <= key.int() {
			table = append(table, unbound)
		}
		table[key.int()] = c.memory.tableValues(dict.constant)[i]
	}
	return table
}

// draw emits a draw.
func (c *compiler) draw(name string, a arguments) (result operand, done bool) {
	mark, args := c.top, slices.Concat(a.positional, a.named)
	op, b, y := opRoll, operand{}, operand{}
	switch {
	case name == "roll" && a.are(1):
		y = c.expr(args[0])
	case name == "chance" && a.are(1):
		op, b, y = opChance, c.expr(args[0]), constant(whole(1))
	case name == "chance" && a.are(2):
		op, b, y = opChance, c.expr(args[0]), c.expr(args[1])
	case name == "pick" && a.fill("list"):
		op, b = opPick, c.readOnly(args[0])
	case name == "pick" && a.fill("list", "weights"):
		b, y = c.readOnly(args[0]), c.readOnly(args[1])
		return c.operate(opWeighted, b, y, c.fixedDraw(b, y), mark), true
	case name == "dice" && a.fill("n", "sides"):
		op, b, y = opDice, c.expr(args[0]), c.expr(args[1])
	case name == "deal" && a.fill("cards", "n"):
		op, b, y = opDeal, c.readOnly(args[0]), c.expr(args[1])
	case name == "uniform" && a.are(0):
		op = opUniform
	default:
		return operand{}, false
	}
	return c.operate(op, b, y, 0, mark), true
}

// fixedDraw reads a pick's items and weights once, if they are constants. It returns its place from 1, or 0.
func (c *compiler) fixedDraw(items, weights operand) int {
	var d draw
	if !items.isConstant() || !weights.isConstant() || items.constant.is(kindRange) || weights.constant.is(kindRange) {
		return 0
	}
	_, stopped := c.attempt(func(m *memory) value {
		m.readDraw(&d, opWeighted, items.constant, weights.constant)
		return 0
	})
	if stopped != nil || d.op != opWeighted || d.large != nil {
		return 0
	}
	d.cards = slices.Clone(c.memory.items(items.constant))
	c.fixedDraws = append(c.fixedDraws, d)
	return len(c.fixedDraws)
}

// record emits done or gain.
func (c *compiler) record(name string, a arguments) (result operand, done bool) {
	if name != "done" && name != "gain" || !a.are(0, a.names...) {
		return operand{}, false
	}
	mark := c.top
	s, args := c.evaluate(a)
	if name == "gain" {
		for i, amount := range args {
			c.emitWith(opGain, 0, 0, amount, slices.IndexFunc(c.rules.Gains, func(m Measure) bool { return m.Name == a.names[i] }))
		}
		return constant(noneValue), true
	}
	s.order = c.measureOrder(a.names)
	return c.gather(opDone, s, args, mark), true
}

// commonBuiltin emits the calls that have quicker code than the general one.
func (c *compiler) commonBuiltin(name string, a arguments) (result operand, done bool) {
	mark := c.top
	if (name == "max" || name == "min") && a.are(2) {
		args, op := c.exprs(a.positional), opMax
		if name == "min" {
			op = opMin
		}
		if args[0].isConstant() && args[0].constant.isInt() {
			slices.Reverse(args)
		}
		return c.operate(op, args[0], args[1], 0, mark), true
	}
	if !a.are(1) {
		return operand{}, false
	}
	arg := a.positional[0]
	if e, is := unwrap(arg).(*syntax.Comprehension); is && !e.Curly && slices.Contains(reductions, name) {
		return c.reduce(name, e.Body, func(body func()) { c.clauses(e, 0, body) }), true
	}
	if list := c.lazy.makers[unwrap(arg)]; list != nil && slices.Contains(reductions, name) {
		return c.reduce(name, list.Body, func(body func()) { c.countOver(arg, func(register) { body() }) }), true
	}
	switch name {
	case "len":
		x := c.readOnly(arg)
		return c.emit(opLength, c.result(mark), 0, x), true
	case "int":
		if e, is := unwrap(arg).(*syntax.BinaryExpr); is && comparisonCodes[e.Op] != [2]opcode{} {
			return c.selectBy(e, 0, whole(1)), true
		}
	case "tuple":
		x, op := c.iterable(arg), opSnapshot
		if isFresh(arg) {
			op = opView
		}
		return c.emit(op, c.result(mark), 0, x), true
	case "list", "set", "reversed", "enumerate", "sum", "max", "min", "any", "all":
		return c.builtin(name, []operand{c.iterable(arg)}, mark), true
	}
	return operand{}, false
}

// ordering emits sorted, and max or min with a key. The keys are made by a loop, so a key function can draw.
func (c *compiler) ordering(name string, a arguments) (result operand, done bool) {
	if name == "sorted" && a.are(2, "reverse") {
		// Starlark lets the key go unnamed.
		a = arguments{positional: a.positional[:1], names: slices.Concat([]string{"key"}, a.names), named: slices.Concat(a.positional[1:], a.named)}
	}
	mark, isSort := c.top, name == "sorted" && a.are(1, "key", "reverse")
	isExtreme := (name == "max" || name == "min") && len(a.positional) > 0 && len(a.named) == 1 && a.are(len(a.positional), "key")
	if !isSort && !isExtreme {
		return operand{}, false
	}
	var source operand
	fresh := len(a.positional) > 1 || isFresh(a.positional[0])
	if len(a.positional) > 1 {
		source = c.tuple(c.exprs(a.positional), mark)
	} else {
		source = c.iterable(a.positional[0])
	}
	var key *keyFunction
	reverse := constant(falseValue)
	for i, arg := range a.named {
		if a.names[i] == "key" {
			key = c.keyFunction(arg)
		} else {
			reverse = c.expr(arg)
		}
	}
	if key == nil {
		return c.operate(opSort, source, reverse, oneIf(fresh), mark), true
	}
	keys := c.emit(opEmptyList, c.temporary(), 0, operand{})
	l, items := c.open(source, fresh)
	item := c.temporary()
	c.repeat(l, opNext, item, items, func() { c.emit(opAppend, 0, keys.register, c.callKey(key, in(item))) })
	if isSort {
		return c.gather(opSortBy, key.method, []operand{source, keys, reverse, key.callee}, mark), true
	}
	return c.operate(opExtremeBy, source, keys, 2*oneIf(name == "max")-1, mark), true
}

// A keyFunction is a callee, or if method has a name, that method of the callee.
type keyFunction struct {
	callee operand
	method site
}

func (c *compiler) keyFunction(e syntax.Expr) *keyFunction {
	if dot, isMethod := unwrap(e).(*syntax.DotExpr); isMethod {
		return &keyFunction{c.expr(dot.X), site{name: dot.Name.Name, methods: methods[dot.Name.Name]}}
	}
	return &keyFunction{callee: c.expr(e)}
}

func (c *compiler) callKey(key *keyFunction, item operand) operand {
	if key.method.name != "" {
		return c.gather(opMethod, key.method, []operand{key.callee, item}, c.top)
	}
	return c.invoke(key.callee, site{}, []operand{item}, c.top)
}
