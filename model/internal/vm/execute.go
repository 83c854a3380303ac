package vm

import "go.starlark.net/syntax"

// execute does the instruction at m.pc in full, and returns where to go on.
func (m *Machine) execute(in *instruction, r *registers) *instruction {
	x, y, pc := r[in.b], r[in.c]+in.k, m.pc
	switch in.op {
	case opAdd, opSubtract, opMultiply, opFloorDivide, opModulo, opAnd, opOr, opXor, opShiftLeft, opShiftRight, opBinary:
		r[in.a] = m.binary(syntax.Token(in.to), x, y)
	case opUnary:
		r[in.a] = m.unary(syntax.Token(in.to), y)
	case opTerm:
		r[in.a] = asNumber(y)
	case opMax, opMin:
		if x == unbound || in.op == opMax && m.compare(y, x, 0) > 0 || in.op == opMin && m.compare(y, x, 0) < 0 {
			x = y
		}
		r[in.a] = x
	case opCheck:
		assigned(x)

	case opLoop, opCount, opNext:
		m.spend(0)
	case opIfTrue, opIfFalse:
		return in.branch(m.truth(x) == (in.op == opIfTrue))
	case opIfEqual, opIfNotEqual:
		return in.branch(m.equal(x, y, 0) == (in.op == opIfEqual))
	case opIfIn, opIfNotIn:
		return in.branch(m.contains(x, y) == (in.op == opIfIn))
	case opIfLess, opIfLessOrEqual, opIfGreater, opIfGreaterOrEqual:
		if in.a == negated {
			return in.branch(!m.holds(orderings[opIfGreaterOrEqual-in.op], x, y))
		}
		return in.branch(m.holds(orderings[in.op-opIfLess], x, y))

	case opRange:
		r[in.b+1] = whole(countRange(x, r[in.b+1], r[in.b+2]))
	case opView:
		r[in.a] = m.view(y)
	case opSnapshot:
		r[in.a] = m.snapshot(y)
	case opLock:
		m.countLoop(y, +1)
		r[in.a] = m.view(y)
	case opUnlock:
		m.countLoop(y, -1)

	case opPair:
		r[in.a] = m.newTuple([]value{x, y})
	case opTuple:
		r[in.a] = m.gather(kindTuple, &m.sites[in.to], r)
	case opFunction:
		r[in.a] = m.gather(kindFunction, &m.sites[in.to], r)
	case opList:
		r[in.a] = m.listOf(m.arguments(&m.sites[in.to], r))
	case opDict:
		r[in.a] = m.dictOf(m.arguments(&m.sites[in.to], r))
	case opEmptyList:
		r[in.a], _ = m.newList(0, firstRoom)
	case opAppend:
		m.append(x, y, in.to != 0 && m.player.stream == nil)
	case opUnpackPair:
		pair := m.exactly(2, x)
		r[in.a], r[in.c] = pair[0], pair[1]
	case opUnpack:
		targets := m.sites[in.to].registers
		for i, item := range m.exactly(len(targets), x) {
			r[targets[i]] = item
		}
	case opLength:
		r[in.a] = whole(m.length(y))
	case opIndex:
		r[in.a] = m.index(x, y)
	case opLookUp:
		r[in.a] = m.get(m.sites[in.to].closure, []value{x, y})
	case opStore:
		m.store(r[in.a], x, y)
	case opSlice:
		from := m.sites[in.to].registers
		r[in.a] = m.slice(r[from[0]], r[from[1]], r[from[2]], r[from[3]])
	case opParameter:
		panic(unsupported("a method used as a value"))
	case opSort:
		r[in.a] = m.sorted(x, isTrue(y), in.to != 0)
	case opSortBy:
		from := m.sites[in.to].registers
		list := m.listOf(m.items(r[from[0]]))
		// Starlark refuses a key that is no function even with nothing to sort.
		if m.length(list) == 0 && !m.sites[in.to].canCall(r[from[3]]) {
			panic(unsupported("this key for an empty list"))
		}
		m.sort(m.items(list), m.items(r[from[1]]), isTrue(r[from[2]]))
		r[in.a] = list
	case opExtremeBy:
		r[in.a] = m.items(x)[m.extreme(m.items(y), int(in.to))]

	case opNewCell:
		r[in.a] = m.newObject(kindCell, y)
	case opLoadCell:
		r[in.a] = assigned(m.first(x))
	case opStoreCell:
		m.words(x)[0] = y
	case opCaptured:
		r[in.a] = m.words(x)[in.k]

	case opBuiltin:
		s := &m.sites[in.to]
		r[in.a] = m.callBuiltin(s.builtin, m.arguments(s, r), s.names)
	case opMethod:
		s := &m.sites[in.to]
		r[in.a] = m.callMethod(s, m.arguments(s, r))
	case opCall:
		s := &m.sites[in.to]
		locals := m.push(in, pc, s.function, s.closure)[firstLocal:]
		for i, from := range s.registers {
			locals[i] = r[from]
		}
		return &m.code[m.enter(s.function)]
	case opApply:
		return &m.code[m.apply(in, pc)]

	case opState:
		r[in.a] = m.currentState()
	case opCheckFixed:
		if !m.isFixed(y, 0) {
			panic(unsupported("a late draw from what can change"))
		}
	case opCheckView:
		m.state = m.pack(m.state[:0], x, 0)
	case opOptions:
		r[in.a] = m.optionsFor(x)
	case opMatch:
		r[in.a] = m.match(x, y)

	case opGain:
		m.refuseInStrategy()
		m.gain(int(in.to), y)
	case opDone:
		r[in.a] = m.newEnding(int(in.to), r)
	case opDoneWith:
		r[in.a] = m.endingOf(int(in.to), x)
	case opFault:
		panic(fault())
	case opUnsupported:
		panic(unsupported(m.sites[in.to].name))
	case opRolls:
		if (x|y)&1 == 0 && x > 0 && y > 0 {
			r[in.a] = m.rolls(x.int(), y.int())
		} else {
			r[in.a] = m.play(in, x, y)
		}
	case opRoll:
		if in.to != 0 && m.addRolls(in, r, y) {
			return in.next.next.next
		}
		fallthrough
	default:
		r[in.a] = m.play(in, x, y)
	}
	return in.next
}

// orderings are in the order of their jumps, and the opposite of each is as far from the other end.
var orderings = [...]syntax.Token{syntax.LT, syntax.LE, syntax.GT, syntax.GE}

// isTrue reads an argument that must be a truth value.
func isTrue(v value) bool {
	if v|oneLonger != trueValue {
		panic(fault())
	}
	return v == trueValue
}

func (m *memory) countLoop(over value, change value) {
	if over.hasHeader() && !over.isFrozen() {
		m.words(over)[headerLoops] += change
	}
}

func (m *memory) gather(k kind, s *site, r *registers) value {
	object, words := m.allocate(k, len(s.registers))
	for i, from := range s.registers {
		words[i] = r[from]
	}
	return object
}

// append puts a whole number before any greater ones at the end, if the order does not matter.
func (m *memory) append(list, item value, orderless bool) {
	if !list.is(kindList) {
		panic(fault())
	}
	items := m.extend(list, 1)
	place := len(items) - 1
	for ; orderless && place > 0 && (item | items[place-1]).isInt() && item < items[place-1]; place-- {
		items[place] = items[place-1]
	}
	items[place] = item
}

func (m *memory) exactly(count int, sequence value) []value {
	if m.length(sequence) != count {
		panic(fault())
	}
	return m.items(sequence)
}
