package vm

import "slices"

// A registerSet has a bit for each register.
type registerSet [mostRegisters / 64]uint64

func (s *registerSet) add(r register)      { s[r/64] |= 1 << (r % 64) }
func (s *registerSet) remove(r register)   { s[r/64] &^= 1 << (r % 64) }
func (s *registerSet) has(r register) bool { return s[r/64]&(1<<(r%64)) != 0 }

func (s *registerSet) join(other registerSet) {
	for i, word := range other {
		s[i] |= word
	}
}

// list leaves out the two registers that every frame keeps.
func (s *registerSet) list() (registers []register) {
	for r := int(closureRegister); r < mostRegisters; r++ {
		if s.has(register(r)) {
			registers = append(registers, register(r))
		}
	}
	return registers
}

// liveRegisters returns those that each instruction, or what follows it, may read
// before they are written: the usual backward analysis, repeated until nothing changes.
func liveRegisters(code []instruction, sites []site) []registerSet {
	live := make([]registerSet, len(code)+1)
	for changed := true; changed; {
		changed = false
		for pc, in := range slices.Backward(code) {
			var next, jumped registerSet
			if in.op.goesOn() {
				next = live[pc+1]
			}
			if in.op.jumps() {
				jumped = live[in.to]
			}
			before := liveBefore(in, sites, next, jumped)
			changed = changed || before != live[pc]
			live[pc] = before
		}
	}
	return live
}

// liveBefore relies on an operand that an instruction does not use being register 0.
func liveBefore(in instruction, sites []site, live, jumped registerSet) registerSet {
	switch in.op {
	case opCount, opNext:
		jumped.remove(in.a)
	case opStore:
		live.add(in.a)
	case opUnpack:
		for _, r := range sites[in.to].registers {
			live.remove(r)
		}
	default:
		live.remove(in.a)
	}
	live.join(jumped)
	if in.op == opUnpackPair {
		live.remove(in.c)
	} else {
		live.add(in.c)
	}
	live.add(in.b)
	if in.op == opRange || in.op == opCount {
		live.add(in.b + 1)
		live.add(in.b + 2)
	}
	if in.op.readsSite() {
		for _, r := range sites[in.to].registers {
			live.add(r)
		}
	}
	return live
}

// A pause describes the frame at a draw, or during a call.
type pause struct {
	live      []register
	registers int
	// mayChoose says that a decision can follow before the function returns.
	mayChoose bool
	// whileLine is that of the innermost while loop around it, or 0.
	whileLine int32
}

// reaching says of each instruction whether a wanted one can follow before its function
// returns, by backward reachability through jumps and calls.
func (p *Program) reaching(isWanted func(opcode) bool) []bool {
	reaches := make([]bool, len(p.code)+1)
	leadsThere := func(f *function) bool { return reaches[f.entry] }
	for changed := true; changed; {
		changed = false
		anyFunction := slices.ContainsFunc(p.functions, leadsThere)
		for pc, in := range slices.Backward(p.code) {
			found := isWanted(in.op) || in.op.goesOn() && reaches[pc+1] || in.op.jumps() && reaches[in.to] ||
				in.op == opCall && leadsThere(p.sites[in.to].function) || in.op == opApply && anyFunction
			changed = changed || found != reaches[pc]
			reaches[pc] = found
		}
	}
	return reaches
}

func isDecision(op opcode) bool { return op == opChoose }

// findDecisions sets mayChoose.
func (p *Program) findDecisions() {
	reaches := p.reaching(isDecision)
	for pc := range p.pauses {
		p.pauses[pc].mayChoose = reaches[pc+1]
	}
	p.hasDecisions = reaches[0]
	p.isInTurns = !slices.ContainsFunc(p.code, func(in instruction) bool {
		return in.op == opChoose && (p.sites[in.to].together || len(p.sites[in.to].registers) > 0)
	})
}
