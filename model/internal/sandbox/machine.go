package sandbox

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"go.starlark.net/starlark"

	"github.com/bothways-go/bothways/internal/input"
)

// A Machine runs a program. Each has its own globals, and is for one goroutine at a time.
type Machine struct {
	meter
	program *Program
	thread  starlark.Thread
	// held are the left operands that wait for their right ones.
	held []starlark.Value
	line int
	// builtins are the guarded and the added built-in functions.
	builtins starlark.StringDict
	// sizes has those of the shared containers, or 0 for one that has not been measured.
	sizes map[container]int64
}

// stepsPerLook is some thirty loop turns or calls.
const stepsPerLook = 300

// NewMachine returns a machine that has run nothing yet.
func (p *Program) NewMachine() *Machine {
	m := &Machine{program: p, meter: meter{limits: p.limits}, sizes: map[container]int64{}}
	m.builtins = starlark.StringDict{"sum": starlark.NewBuiltin("sum", m.sum), "pow": starlark.NewBuiltin("pow", m.pow)}
	for name, weigh := range universe {
		m.builtins[name] = m.guardBuiltin(name, weigh)
	}
	m.thread.OnMaxSteps = func(thread *starlark.Thread) {
		m.steps = int64(thread.Steps)
		thread.SetMaxExecutionSteps(thread.Steps + stepsPerLook)
		if thread.CallStackDepth() > p.deepestCall {
			m.stop(fmt.Errorf("the recursion is past the fixed limit of %d calls", p.deepestCall))
		}
		if m.look() != nil {
			thread.Cancel("a limit")
		}
	}
	return m
}

// Init runs the file's top level and freezes what it defines, so that no call can
// leave anything behind for the next.
func (m *Machine) Init(predeclared starlark.StringDict) (starlark.StringDict, error) {
	all := m.guards()
	maps.Copy(all, m.builtins)
	maps.Copy(all, m.program.decimals)
	maps.Copy(all, predeclared)
	m.begin()
	defer m.end()
	var globals starlark.StringDict
	if err := m.run(func() (err error) {
		globals, err = m.program.compiled.Init(&m.thread, all)
		return err
	}); err != nil {
		return nil, err
	}
	maps.DeleteFunc(globals, func(name string, _ starlark.Value) bool { return strings.HasPrefix(name, "$") })
	for _, name := range globals.Keys() {
		// Freezing walks a value, with no care for its size or for a function that holds itself.
		if _, err := m.visit(globals[name], true); err != nil {
			return nil, input.Pos{File: m.program.name}.Errorf("in the global %s, %w", name, err)
		}
		globals[name].Freeze()
		m.Share(globals[name])
	}
	return globals, nil
}

// Call calls one of the machine's functions.
func (m *Machine) Call(function starlark.Value, args starlark.Tuple) (result starlark.Value, err error) {
	m.begin()
	defer m.end()
	err = m.run(func() (err error) {
		result, err = starlark.Call(&m.thread, function, args, nil)
		return err
	})
	return result, err
}

// CallWithin calls a function from one of the caller's built-ins, as part of the running call.
func (m *Machine) CallWithin(function starlark.Value, args starlark.Tuple) (starlark.Value, error) {
	return starlark.Call(&m.thread, function, args, nil)
}

// run also turns a panic into an error, as odd input can find one in the interpreter.
func (m *Machine) run(code func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the interpreter failed: %v", cause)
		}
		if err != nil {
			err = m.explain(err)
		}
	}()
	return code()
}

func (m *Machine) begin() {
	if m.err != nil {
		m.thread.Uncancel()
	}
	m.thread.Steps, m.held, m.line = 0, m.held[:0], 0
	m.thread.SetMaxExecutionSteps(stepsPerLook)
	m.meter = meter{limits: m.limits, lookAt: bytesPerLook}
}

// Pace measures the latest call, in about the time of a call of a built-in. The
// size of a block of trials follows from it, and so do seeded counts: it must not change.
func (m *Machine) Pace() int64 {
	return int64(m.thread.Steps)/30 + (m.allocated+m.visited+m.skipped)/1024
}

// Work measures the latest call, in about nanoseconds. It does not depend on the clock.
func (m *Machine) Work() int64 {
	m.steps = int64(m.thread.Steps)
	return m.work()
}

// Allocate charges the running call for what one of the caller's built-ins makes.
func (m *Machine) Allocate(bytes int64) error { return m.allocate(1, bytes) }

// Allocated returns the bytes that the latest call was charged for.
func (m *Machine) Allocated() int64 { return m.allocated }

// ReturnLine returns the line of the latest return statement in the latest call,
// or 0 if the function ran off its end.
func (m *Machine) ReturnLine() int { return m.line }

// A failure is an error from Starlark code, with its message cut short.
type failure struct {
	message string
	cause   error
}

func (f failure) Error() string { return f.message }
func (f failure) Unwrap() error { return f.cause }

func (m *Machine) explain(err error) error {
	pos, cause := input.Pos{File: m.program.name}, err
	if failed, found := errors.AsType[*starlark.EvalError](err); found {
		for _, frame := range failed.CallStack {
			if frame.Pos.Line > 0 {
				pos.Line = int(frame.Pos.Line)
			}
		}
	}
	if m.err != nil {
		cause = m.err
	}
	message := cut(cause.Error(), 300)
	if strings.Contains(message, "frozen") {
		message += "; globals and params cannot change, so keep what varies in the state"
	} else if strings.Contains(message, "string value is not iterable") || strings.Contains(message, "got string, want iterable") {
		message += `; to run over its characters, write "abc".elems()`
	}
	return &input.Error{Pos: pos, Err: failure{message, cause}}
}
