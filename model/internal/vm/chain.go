package vm

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"go.starlark.net/syntax"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/model/internal/sandbox"
)

// Levels merge only the frames that have made equally many draws. A while loop can come back to a frame,
// as in "roll again on a 1", so that they never end; and where the number of draws varies, each
// frame is met in many levels. Such a step is started again, and solved as an absorbing Markov chain.

var (
	errRepeats    = errors.New("frames come again in later levels")
	errLargeChain = errors.New("the chain is too large")
)

// firstRemembered is the depth of the first level that later ones are compared with.
const firstRemembered = 16

// lookForRepeats compares the next level with the latest whose depth was a power of 2, as Brent's cycle detection does.
// A chain is worth its cost if most frames repeat. In a step too long to list, it may be the only way to an end, so one is enough.
func (m *Machine) lookForRepeats(depth int) {
	x := &m.explorer
	if x.plan.usesChains || x.plan.triedChains {
		return
	}
	e, l := &x.earlier, &x.next
	if depth > firstRemembered && len(e.slots) > 0 {
		isLong := depth > drawsToList || x.isBeam
		if isLong && l.countIn(e, 1) > 0 || !isLong && !x.isListing && l.isMostlyIn(e) {
			panic(refusal{errRepeats})
		}
	}
	if depth&(depth-1) == 0 {
		e.frames, e.words, e.slots = append(e.frames[:0], l.frames...), append(e.words[:0], l.words...), append(e.slots[:0], l.slots...)
	}
}

// isMostlyIn goes by a sample of the level's frames.
func (l *level) isMostlyIn(earlier *level) bool {
	const mostSampled = 32
	stride := len(l.frames)/mostSampled + 1
	return 2*l.countIn(earlier, stride) > (len(l.frames)+stride-1)/stride
}

// countIn returns how many of the level's frames, a stride apart, are in an earlier one.
func (l *level) countIn(earlier *level, stride int) (found int) {
	for i := 0; i < len(l.frames); i += stride {
		if f := &l.frames[i]; *earlier.slot(f, l.words[f.start:f.end]) > 0 {
			found++
		}
	}
	return found
}

// A chain has a state for each frame at a draw. It ends at the step's results or a summarized call's, and at frames that decide.
type chain struct {
	level
	process exact.Process
	exits   exits
	labels  map[chance]exact.Label
	// edges are those of the frame that is being resumed.
	edges []exact.Edge
}

// findWhileLoops marks the instructions on their lines.
func (p *Program) findWhileLoops() {
	sandbox.Walk(p.rules.Tree, func(n syntax.Node) {
		loop, isLoop := n.(*syntax.WhileStmt)
		if !isLoop {
			return
		}
		first, last := loop.Span()
		for pc, line := range p.lines {
			if first.Line <= line && line <= last.Line {
				p.pauses[pc].whileLine, p.hasWhile = first.Line, true
			}
		}
	})
}

// whileLine returns that of the innermost while loop that the machine is in, or 0.
func (m *Machine) whileLine() int32 {
	pc, base := m.pc, m.base
	for m.pauses[pc].whileLine == 0 && base > 0 {
		pc = caller(m.stack[base+int(linkRegister)])
		base -= m.pauses[pc].registers
	}
	return m.pauses[pc].whileLine
}

// absorb follows a frame at a draw up to the step's results and its next decisions.
func (m *Machine) absorb(entry *frame) {
	x := &m.explorer
	c := &chain{labels: map[chance]exact.Label{}}
	c.adopt(&x.now, *entry).state = int32(c.process.Add(true))
	x.chain = c
	var from frame
	for i, levelEnd := 0, 0; i < len(c.frames); i++ {
		if i == levelEnd {
			x.weighCalls()
			levelEnd = len(c.frames)
		}
		if !m.endsChain(&c.frames[i]) {
			from, c.edges = c.frames[i], c.edges[:0]
			from.chance = certain
			m.branch(&c.level, &from)
			c.process.SetEdges(int(from.state), exact.Nature, c.edges)
		}
	}
	x.chain = nil
	chanceOf := m.solve(c, entry.chance)
	for _, e := range c.exits.list {
		e.chance = *chanceOf(e.node)
		m.report(&e)
	}
	for _, f := range c.frames {
		if m.endsChain(&f) {
			f.chance = *chanceOf(f.state)
			to := &x.next
			if m.code[f.pc].op == opResult {
				to = &x.results
			}
			to.adopt(&c.level, f)
		}
	}
}

func (m *Machine) endsChain(f *frame) bool {
	return m.code[f.pc].op == opChoose || m.code[f.pc].op == opResult
}

// adopt adds another level's frame.
func (l *level) adopt(from *level, f frame) *frame {
	moved := len(l.words) - f.start
	l.words = append(l.words, from.words[f.start:f.end]...)
	f.start, f.arena, f.gains, f.end = f.start+moved, f.arena+moved, f.gains+moved, f.end+moved
	l.frames = append(l.frames, f)
	return &l.frames[len(l.frames)-1]
}

// addEdge leads the frame that is being resumed to a node.
func (c *chain) addEdge(to int32, by chance) {
	label, isKnown := c.labels[by]
	if !isKnown {
		label = c.process.Label(by.top.big(), by.bottom.big(), 0)
		c.labels[by] = label
	}
	c.edges = append(c.edges, exact.Edge{To: to, Label: label})
}

// endChain leads the frame that is being resumed to a result of the step.
func (m *Machine) endChain(result value, w *way) {
	c := m.explorer.chain
	e, isNew := m.exitFor(&c.exits, w.node, result)
	if isNew {
		e.node = int32(c.process.Add(false))
	}
	c.addEdge(e.node, w.chance)
}

// solve returns the chance of coming to each end of a chain, given that of entering it.
func (m *Machine) solve(c *chain, entered chance) (chanceOf func(node int32) *chance) {
	const workPerChain, workPerEnd = 20_000, 2000
	limits := m.rules.Limits
	budget := exact.NewBudget(context.Background(), exact.Limits{Work: limits.MostWork(), Memory: limits.Memory, Digits: exact.MostDigits + 1})
	var ends exact.Finishes[int]
	policy, err := c.process.AnyPolicy(budget)
	if err == nil {
		ends, err = exact.Play(budget, policy, func(node int) int { return node }, exact.StepCount{})
	}
	m.explorer.out.Work += workPerChain + workPerEnd*int64(ends.Dist.Len()) + budget.Worked()
	if limit, isLimit := errors.AsType[*exact.LimitError](err); isLimit && limit.Kind == exact.MemoryLimit {
		m.refuseChain(exact.ModelMemoryLimit.Exceeded(limits.Memory))
	} else if isLimit {
		m.refuseChain(exact.ModelWorkLimit.Exceeded(limits.MostWork()))
	} else if endless, isEndless := errors.AsType[*exact.EndlessError](err); isEndless {
		err = fmt.Errorf("the game need not end: the while loop on line %d can go on for ever, and a step must end whatever is drawn or chosen", m.trapLine(c, endless.State))
	}
	if err != nil {
		panic(refusal{err})
	}
	share := new(big.Rat).SetFrac(entered.top.big(), entered.bottom.big())
	return func(node int32) *chance {
		reached := new(big.Rat).Mul(ends.Dist.Chance(exact.Finish[int]{Outcome: int(node)}).Low, share)
		return &chance{weightOf(reached.Num()), weightOf(reached.Denom())}
	}
}

// trapLine returns that of a while loop that follows a state from which the chain cannot end.
func (m *Machine) trapLine(c *chain, state int) int32 {
	for range c.frames {
		state = int(c.process.Edges(state)[0].To)
	}
	f := &c.frames[slices.IndexFunc(c.frames, func(f frame) bool { return int(f.state) == state })]
	m.restore(f, new(c.wordsOf(f)))
	return m.whileLine()
}

// refuseChain stops at a chain that is past a limit. Outside a while loop, levels may still do.
func (m *Machine) refuseChain(limit *exact.LimitError) {
	if m.explorer.loopLine == 0 {
		panic(refusal{errLargeChain})
	}
	refuseLoop(limit, m.explorer.loopLine, endlessTotals)
}

// These say what is wrong with a while loop, and what mends it.
const (
	endlessTotals = "has endlessly many ways to go, or too many; return a state in each round, as gain keeps a total apart only from " +
		"one step to the next, or cap what the loop adds up, as in min(total, 50), or turn scores that play alike into one, as 4-4 into 3-3"
	endlessDecisions = "can come to a decision again and again; return a state in each round"
)

func refuseLoop(limit *exact.LimitError, line int32, fault string) {
	panic(refusal{fmt.Errorf("the step is %w: the while loop on line %d %s", limit, line, fault)})
}
