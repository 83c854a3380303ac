package vm

// An instruction works on the registers a and b, and on y, which is register c plus
// the constant k. Register 0 always holds 0, so y is a register or a constant without a branch.
type instruction struct {
	op      opcode
	a, b, c register
	// to is where it jumps, or a place in the program's sites, or an operator.
	to int32
	k  value
	// pc is its place in the program. Following next and target is quicker than indexing.
	pc           int32
	next, target *instruction
}

type register = uint8

// The first registers of every call.
const (
	zeroRegister    register = iota
	linkRegister             // where to return, and how deep the call is
	closureRegister          // the function
	firstLocal
	mostRegisters = 256
)

type opcode uint8

const (
	opMove  opcode = iota // a = y
	opCheck               // b must have been assigned

	// a = b op y, with the operator in to.
	opAdd
	opSubtract
	opMultiply
	opFloorDivide
	opModulo
	opAnd
	opOr
	opXor
	opShiftLeft
	opShiftRight
	opBinary
	opUnary // a = op y
	opMax   // a = max(b, y)
	opMin
	opTerm // a = y, as a term of a sum

	opJump
	opLoop // a jump backwards
	opIfTrue
	opIfFalse
	opIfEqual // b == y
	opIfNotEqual
	opIfLess
	opIfLessOrEqual
	opIfGreater
	opIfGreaterOrEqual
	opIfIn // y in b
	opIfNotIn

	opRange    // turn b, b+1 and b+2 from a range's arguments into its next value, the count left and the step
	opCount    // unless that range is used up, take its next value into a and jump
	opView     // a = the items of y
	opLock     // a = the items of y, which cannot change until opUnlock
	opUnlock   // y
	opSnapshot // a = a copy of the items of y
	opShortest // a = b, cut to the length of y
	opNext     // unless the items b are used up, take the next into a and jump
	opTake     // take the next of the items b into a

	opPair       // a = (b, y)
	opTuple      // a = the site's arguments
	opList       // likewise
	opDict       // likewise, as keys and values
	opEmptyList  // a = []
	opAppend     // b.append(y), for a list; to says that the order does not matter
	opUnpackPair // a, c = b
	opUnpack     // the site's registers = b
	opLength     // a = len(y)
	opIndex      // a = b[y]
	opLookUp     // a = the site's table at b, or else y
	opStore      // a[b] = y
	opSlice      // a = the first of the site's arguments, sliced by the others
	opParameter  // a = k, if b is the parameters
	opSort       // a = sorted(b, reverse = y); to says that nothing else holds b
	opSortBy     // a = the first of the site's arguments, sorted by the second, in reverse if the third says so; the fourth made the keys
	opExtremeBy  // a = the item of b with the greatest of the keys y, or with a negative to the least

	opNewCell   // a = a cell that holds y
	opLoadCell  // a = what the cell b holds
	opStoreCell // the cell b holds y
	opCaptured  // a = word k of the function b
	opFunction  // a = the site's function, with the site's arguments as its defaults and cells

	opBuiltin // a = the site's built-in function of its arguments
	opMethod  // a = the site's method of its first argument
	opCall    // a = the site's function of its arguments; k is the size of the caller's frame
	opApply   // likewise, for the function in b and any way of passing arguments
	opReturn  // y

	opState      // a = the step's state
	opCheckFixed // nothing in y may be able to change
	opCheckView  // b must be what a state could be
	opOptions    // a = the options b, for a strategy
	opMatch      // a = the one of the options b that is equal to y

	opGain     // add y to the gain to
	opDone     // a = an ending with the site's arguments
	opDoneWith // a = done(**b), with the site's names
	opFinish   // the step's result is y
	opFault
	opUnsupported // the site says what

	// The draws come last.
	opRoll     // a = roll(y); to says that it is in a loop that only adds up the rolls
	opRolls    // a = [roll(y) for _ in range(b)]; to says that the order does not matter
	opPick     // a = pick(b)
	opWeighted // a = pick(b, weights = y); to is a place in fixedDraws from 1, or 0
	opChance   // a = chance(b, y)
	opDice     // a = dice(b, y)
	opDeal     // a = deal(b, y)
	opUniform  // a = uniform()
	opChoose   // a = choose(b, player = y); the site has the view's register, if there is one
	opOutcome  // a = a result of the call whose summary is y
	opResult   // y is a result of the call that is being summarized
)

func (op opcode) isDraw() bool { return op >= opRoll }

func (op opcode) isCall() bool { return op == opCall || op == opApply }

func (op opcode) jumps() bool {
	return opJump <= op && op <= opIfNotIn || op == opCount || op == opNext
}

func (op opcode) goesOn() bool {
	switch op {
	case opJump, opLoop, opReturn, opFinish, opFault, opUnsupported, opResult:
		return false
	}
	return true
}

// readsSite reports whether the site's registers are the instruction's arguments.
func (op opcode) readsSite() bool {
	switch op {
	case opTuple, opList, opDict, opSlice, opSortBy, opFunction, opBuiltin, opMethod, opCall, opApply, opDone, opChoose:
		return true
	}
	return false
}

// A site holds what does not fit an instruction.
type site struct {
	registers []register
	// names are those of the last arguments. With spread, one more follows them, whose items are positional.
	names  []string
	spread bool

	function *function
	closure  value // of opCall
	builtin  *builtin
	name     string // of a method, or of what is unsupported
	methods  []method
	// isStrategy marks the call of one, and together player 1's half of a simultaneous decision.
	isStrategy, together bool
	// iterated says that a string's method returns something to run over.
	iterated bool
	// table has a constant dict's values by whole keys from 0, and unbound for a missing one.
	table []value
	// order gives, for each of the game's measures, the argument of done that has it. It is nil if they differ.
	order []int
}

// A function is compiled code, with how it takes its arguments.
type function struct {
	place      int // in the program's functions
	entry, end int
	// stubs is where its code for summaries is, or 0 if it has none.
	stubs int
	// parameters are the named ones, of which the first positional can be given by place.
	parameters            []string
	positional            int
	hasVarargs, hasKwargs bool
}

// arguments returns how many registers a call fills.
func (f *function) arguments() int {
	count := len(f.parameters)
	for _, has := range [...]bool{f.hasVarargs, f.hasKwargs} {
		if has {
			count++
		}
	}
	return count
}

// takesJust reports whether the function's parameters are all positional, and count in number.
func (f *function) takesJust(count int) bool {
	return f.positional == count && len(f.parameters) == count && !f.hasVarargs && !f.hasKwargs
}
