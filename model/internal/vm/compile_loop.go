package vm

import (
	"slices"

	"go.starlark.net/syntax"
)

// A loop is one that is being compiled.
type loop struct {
	next, end label
	// locked holds what the loop runs over, if that must not change meanwhile.
	locked register
}

func (c *compiler) unlock(l *loop) {
	if l.locked != zeroRegister {
		c.emit(opUnlock, 0, 0, in(l.locked))
	}
}

func (c *compiler) inLoop(l *loop, body func()) {
	c.loops = append(c.loops, l)
	body()
	c.loops = c.loops[:len(c.loops)-1]
	c.place(&l.next)
}

func (c *compiler) while(s *syntax.WhileStmt) {
	l, start := new(loop), c.here()
	c.branch(s.Cond, false, &l.end)
	c.inLoop(l, func() { c.block(s.Body) })
	c.emitWith(opLoop, 0, 0, operand{}, start)
	c.place(&l.end)
}

// repeat emits a loop with its test at the end: op takes an item from source into the register item.
func (c *compiler) repeat(l *loop, op opcode, item, source register, body func()) {
	line := c.line
	c.jump(opJump, 0, operand{}, &l.next)
	start := c.here()
	c.inLoop(l, body)
	c.line = line
	c.emitWith(op, item, source, operand{}, start)
	c.place(&l.end)
	c.unlock(l)
}

// forEach emits a for loop. One over range, zip or enumerate makes no list.
func (c *compiler) forEach(target, source syntax.Expr, loopNode syntax.Node, body func()) {
	mark := c.top
	defer func() { c.top = mark }()
	name, args := plainBuiltinCall(source)
	parts, _ := partsOf(target)
	hold := opSnapshot
	if !c.mayMutate(loopNode) {
		hold = opView
	}
	list := listIn(target, source)
	switch maker := c.lazy.makers[list]; {
	case maker != nil:
		c.drawThrough(target, source, maker.Body, body)
	case name == "range" && len(args) >= 1 && len(args) <= 3:
		c.countThrough(target, args, body)
	case name == "zip" && len(args) > 0 && len(args) == len(parts) && !slices.ContainsFunc(args, isRange):
		c.zipThrough(parts, args, hold, body)
	case list != unwrap(source): // enumerate
		x := c.iterable(list)
		items := c.emit(hold, c.temporary(), 0, x).register
		count := c.emit(opMove, c.temporary(), 0, constant(0)).register
		item := c.temporary()
		c.repeat(new(loop), opNext, item, items, func() {
			c.assign(parts[0], in(count))
			c.assign(parts[1], in(item))
			c.emitWith(opAdd, count, count, constant(whole(1)), int(syntax.PLUS))
			body()
		})
	default:
		l, items := c.open(c.iterable(source), isFresh(source) || hold == opView)
		item, assign := c.receivers(target)
		c.repeat(l, opNext, item[0], items, func() { assign(); body() })
	}
}

// mayMutate reports whether any code in a node can change a list, a dict or a set.
func (c *compiler) mayMutate(node syntax.Node) (may bool) {
	stores := func(target syntax.Node) bool {
		_, isIndex := target.(*syntax.IndexExpr)
		may = may || isIndex
		return true
	}
	syntax.Walk(node, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.AssignStmt:
			syntax.Walk(n.LHS, stores)
			_, addsNumber := n.RHS.(*syntax.Literal)
			name, isName := n.LHS.(*syntax.Ident)
			may = may || (n.Op == syntax.PLUS_EQ || n.Op == syntax.PIPE_EQ) && !addsNumber && !(isName && c.order.isNumber(name))
		case *syntax.ForStmt:
			syntax.Walk(n.Vars, stores)
		case *syntax.ForClause:
			syntax.Walk(n.Vars, stores)
		case *syntax.CallExpr:
			// A built-in function changes nothing, unless it calls a key function.
			name, args := plainBuiltinCall(n)
			may = may || name == "" || name == "sorted" && len(args) > 1
		}
		return !may
	})
	return may
}

func isRange(e syntax.Expr) bool {
	name, _ := plainBuiltinCall(e)
	return name == "range"
}

// open returns a loop over x, and a register with its items. It locks x unless nothing can change that.
func (c *compiler) open(x operand, fresh bool) (l *loop, items register) {
	l, items = new(loop), c.temporary()
	if fresh || x.isConstant() {
		c.emit(opView, items, 0, x)
		return l, items
	}
	l.locked = c.emit(opMove, c.temporary(), 0, x).register
	c.emit(opLock, items, 0, x)
	return l, items
}

func (c *compiler) countThrough(target syntax.Expr, args []syntax.Expr, body func()) {
	counter := c.take(3)
	first := counter
	if len(args) == 1 {
		first++
		c.emit(opMove, counter, 0, constant(0))
	}
	for i, arg := range args {
		c.into(first+register(i), arg)
	}
	if len(args) < 3 {
		c.emit(opMove, counter+2, 0, constant(whole(1)))
	}
	c.emit(opRange, 0, counter, operand{})
	item, assign := c.receivers(target)
	c.repeat(new(loop), opCount, item[0], counter, func() { assign(); body() })
}

// drawThrough emits a loop that makes a draw for each item of a blank list.
func (c *compiler) drawThrough(target, source, draw syntax.Expr, body func()) {
	blank := listIn(target, source)
	c.countOver(blank, func(index register) {
		mark := c.top
		item := c.expr(draw)
		if parts, _ := partsOf(target); blank != unwrap(source) {
			c.assign(parts[0], in(index))
			c.assign(parts[1], item)
		} else {
			c.assign(target, item)
		}
		c.top = mark
		body()
	})
}

// countOver emits a loop over the places of a list.
func (c *compiler) countOver(list syntax.Expr, body func(index register)) {
	mark := c.top
	counter, index := c.take(3), c.temporary()
	c.emit(opLength, counter+1, 0, c.expr(list))
	c.emit(opMove, counter, 0, constant(0))
	c.emit(opMove, counter+2, 0, constant(whole(1)))
	c.repeat(new(loop), opCount, index, counter, func() { body(index) })
	c.top = mark
}

func (c *compiler) zipThrough(targets, sources []syntax.Expr, hold opcode, body func()) {
	var operands []operand
	for _, source := range sources {
		operands = append(operands, c.iterable(source))
	}
	columns := make([]register, len(sources))
	for i, x := range operands {
		columns[i] = c.emit(hold, c.temporary(), 0, x).register
		if i > 0 {
			c.emit(opShortest, columns[0], columns[0], in(columns[i]))
		}
	}
	items, assign := c.receivers(targets...)
	c.repeat(new(loop), opNext, items[0], columns[0], func() {
		for i := 1; i < len(items); i++ {
			c.emit(opTake, items[i], columns[i], operand{})
		}
		assign()
		body()
	})
}

// iterable emits an expression that is only run over.
func (c *compiler) iterable(e syntax.Expr) operand {
	if call, isCall := unwrap(e).(*syntax.CallExpr); isCall && len(call.Args) == 0 {
		method, isMethod := call.Fn.(*syntax.DotExpr)
		if isMethod && slices.Contains([]string{"elems", "elem_ords", "codepoints", "codepoint_ords"}, method.Name.Name) {
			mark := c.top
			return c.gather(opMethod, site{name: method.Name.Name, iterated: true}, []operand{c.expr(method.X)}, mark)
		}
	}
	return c.readOnly(e)
}

// isFresh reports whether nothing else can hold the list, dict or set that an expression gives.
func isFresh(expr syntax.Expr) bool {
	switch e := unwrap(expr).(type) {
	case *syntax.ListExpr, *syntax.TupleExpr, *syntax.DictExpr, *syntax.Comprehension, *syntax.SliceExpr:
		return true
	case *syntax.BinaryExpr:
		return e.Op == syntax.PLUS || e.Op == syntax.STAR
	case *syntax.CallExpr:
		return slices.Contains([]string{"sorted", "list", "tuple", "reversed", "zip", "enumerate", "range", "set", "dice", "deal"}, builtinName(e.Fn))
	}
	return false
}

// clauses emits a comprehension's loops and conditions around its body.
func (c *compiler) clauses(e *syntax.Comprehension, first int, body func()) {
	if first == len(e.Clauses) {
		mark := c.top
		body()
		c.top = mark
		return
	}
	rest := func() { c.clauses(e, first+1, body) }
	switch clause := e.Clauses[first].(type) {
	case *syntax.ForClause:
		c.forEach(clause.Vars, clause.X, e, rest)
	case *syntax.IfClause:
		c.either(clause.Cond, rest, func() {}, false)
	}
}

func (c *compiler) comprehension(e *syntax.Comprehension) operand {
	mark := c.top
	if e.Curly {
		dict, entry := c.gather(opDict, site{}, nil, mark), e.Body.(*syntax.DictEntry)
		c.clauses(e, 0, func() {
			key := c.load(c.expr(entry.Key))
			c.emit(opStore, dict.register, key, c.expr(entry.Value))
		})
		c.here()
		return dict
	}
	if c.lazy.blank[e] {
		return c.blankList(e)
	}
	orderless := oneIf(c.order.blind[e])
	if count, sides, are := plainRolls(e); are {
		n := c.expr(count)
		return c.operate(opRolls, n, c.expr(sides), orderless, mark)
	}
	list := c.emit(opEmptyList, c.temporary(), 0, operand{})
	c.clauses(e, 0, func() { c.emitWith(opAppend, 0, list.register, c.expr(e.Body), orderless) })
	c.here()
	return list
}

// blankList emits a comprehension with 0 for each item, and stops the program where its draws should not wait.
func (c *compiler) blankList(e *syntax.Comprehension) operand {
	mark := c.top
	for _, input := range c.lazy.inputs[e] {
		c.emit(opCheckFixed, 0, 0, c.expr(input))
		c.top = mark
	}
	blank := *e
	blank.Body = &syntax.Literal{Token: syntax.INT, TokenPos: e.Lbrack, Value: int64(0)}
	list := c.comprehension(&blank)
	// n coins have only n+1 ascending tuples, but take some n² frames one at a time.
	if _, sides, are := plainRolls(e); are && c.order.blind[e] {
		const manyCoins = 1000
		var goOn label
		mark = c.top
		c.jump(opIfLessOrEqual, c.emit(opLength, c.temporary(), 0, list).register, constant(whole(manyCoins)), &goOn)
		c.jump(opIfGreater, c.load(c.expr(sides)), constant(whole(2)), &goOn)
		c.stop(unsupported("many coins, one at a time"))
		c.place(&goOn)
		c.top = mark
	}
	return list
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// plainRolls takes [roll(sides) for _ in range(count)] apart, if sides is a number, another variable or a parameter.
func plainRolls(e *syntax.Comprehension) (count, sides syntax.Expr, are bool) {
	clause := firstClause(e)
	variable, isVariable := clause.Vars.(*syntax.Ident)
	source, counts := plainBuiltinCall(clause.X)
	draw, args := plainBuiltinCall(e.Body)
	if len(e.Clauses) > 1 || !isVariable || source != "range" || len(counts) != 1 || draw != "roll" || len(args) != 1 {
		return nil, nil, false
	}
	holder := args[0]
	if dot, isDot := holder.(*syntax.DotExpr); isDot {
		holder = dot.X
	}
	_, isLiteral := holder.(*syntax.Literal)
	name, isName := holder.(*syntax.Ident)
	return counts[0], args[0], isLiteral || isName && name.Name != variable.Name
}

// reduce emits sum, len, max, min, any or all of a comprehension as a loop that keeps only the
// result so far. It makes no list, and ways that differ only in the list's items merge.
func (c *compiler) reduce(name string, item syntax.Expr, repeat func(body func())) operand {
	start := map[string]value{"sum": 0, "len": 0, "max": unbound, "min": unbound, "any": falseValue, "all": trueValue}[name]
	result := c.emit(opMove, c.temporary(), 0, constant(start)).register
	repeat(func() {
		var skip label
		switch name {
		case "sum":
			term := c.expr(item)
			if draw, _ := plainBuiltinCall(item); draw != "roll" {
				term = c.emit(opTerm, c.temporary(), 0, term)
			}
			c.emitWith(opAdd, result, result, term, int(syntax.PLUS))
		case "len":
			c.expr(item)
			c.emitWith(opAdd, result, result, constant(whole(1)), int(syntax.PLUS))
		case "max":
			c.emit(opMax, result, result, c.expr(item))
		case "min":
			c.emit(opMin, result, result, c.expr(item))
		default:
			c.branch(item, name == "all", &skip)
			c.emit(opMove, result, 0, constant(truth(name == "any")))
		}
		c.place(&skip)
	})
	if start == unbound {
		c.emit(opCheck, 0, result, operand{})
	}
	c.here()
	return in(result)
}
