package vm

import (
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/internal/arith"
	"github.com/bothways-go/bothways/model/internal/engine"
)

// Frames merge only if their callers are equal too, so a function with many draws is followed again for each of
// them. Where that is seen to happen, the step is started again with procedure summaries (Sharir and Pnueli,
// "Two approaches to interprocedural data flow analysis", 1981): the distribution of a call's result is found
// once, and the call is then one draw. That is right if the call neither changes nor returns anything of its
// caller's that can change, so its operands are locked. No decision may follow it either, as a policy finds a
// decision by the draws before it.

// A summary has the ways that a call can end. They are found when first needed.
type summary struct {
	call
	outcomes []outcome
	total    weight
}

type outcome struct {
	share  weight
	result value
	arena  []value
	gains  []engine.Number
	// path is one that leads to it, and draws and ways are as in [way].
	path  []int64
	draws int32
	ways  float64
}

// summaries are those of one try at a step, so that its work does not depend on earlier steps.
type summaries struct {
	isUsed bool
	list   []*summary
	places map[call]int
	// bytes counts them, and the searches that wait for one.
	bytes int64
	// begun has the calls that the running way has entered, and taken is the outcome that it was resumed with.
	begun []call
	taken *outcome
	// These are room for copying.
	operands []value
	source   memory
}

// A function's stubs are these instructions. The first two are a caller for the search that summarizes
// a call, and the others run in place of the function.
const (
	callStub = iota
	resultStub
	outcomeStub
)

// addStubs gives them to the functions that may draw and cannot decide.
func (p *Program) addStubs() {
	const size = int(firstLocal) + 1
	draws, decides := p.reaching(opcode.isDraw), p.reaching(isDecision)
	for _, f := range p.functions {
		if !draws[f.entry] || decides[f.entry] {
			continue
		}
		f.stubs, p.sites = len(p.code), append(p.sites, site{function: f})
		p.code = append(p.code,
			instruction{op: opCall, a: firstLocal, to: int32(len(p.sites) - 1), k: value(size)},
			instruction{op: opResult, c: firstLocal},
			instruction{op: opOutcome, a: firstLocal, c: firstLocal},
			instruction{op: opReturn, c: firstLocal})
		holding := pause{live: []register{firstLocal}, registers: size}
		p.pauses = append(p.pauses, pause{registers: size}, holding, holding, pause{registers: size})
		p.lines = append(p.lines, slices.Repeat(p.lines[f.entry:f.entry+1], len(p.code)-f.stubs)...)
	}
}

func (s *summaries) placeOf(c call) int {
	const bytesPerSummary = 200
	place, isKnown := s.places[c]
	if !isKnown {
		if s.places == nil {
			s.places = map[call]int{}
		}
		place, s.list = len(s.list), append(s.list, &summary{call: c})
		s.places[c], s.bytes = place, s.bytes+int64(bytesPerSummary+len(c.words))
	}
	return place
}

// branchOnOutcomes resumes the frame with each way that its call can end.
func (m *Machine) branchOnOutcomes(s *summary) {
	x := &m.explorer
	if s.outcomes == nil {
		m.summarize(s)
	}
	x.beginOptions(s.total, nil)
	m.draw.op = opOutcome
	for i := range s.outcomes {
		o := &s.outcomes[i]
		x.summaries.taken, x.taken, x.way.draws, x.way.ways = o, o.path, x.from.draws+o.draws, x.from.ways*o.ways
		m.resume(&m.draw, o.share)
	}
}

// summarize follows a call in a search of its own. That goes on from the path of the frame that needs it, so that a fault has all its draws.
func (m *Machine) summarize(s *summary) {
	x, f := &m.explorer, s.function
	outer, start := x.search, x.from.way
	x.search = search{plan: &x.plans[f.place], from: outer.from, shares: s.shares}
	x.summaries.bytes += outer.bytes()
	m.beginCall(s.call)
	// The ways are capped so that those within the call can be divided out.
	start.chance, start.ways = certain, min(start.ways, 1e9)
	before := len(x.currentPath())
	m.advance(&start)
	m.follow()

	chances := make([]*big.Rat, len(x.results.frames))
	for i := range x.results.frames {
		end := &x.results.frames[i]
		o := m.outcomeAt(end, before)
		o.draws, o.ways = end.draws-start.draws, end.ways/start.ways
		s.outcomes, chances[i] = append(s.outcomes, o), new(big.Rat).SetFrac(end.chance.top.big(), end.chance.bottom.big())
		const workPerOutcome, bytesPerOutcome = 1000, 200
		words := end.chance.bottom.words()
		x.out.Work += int64(workPerOutcome + words*(400+4*words) + 10*len(x.path))
		x.summaries.bytes += int64(bytesPerOutcome + wordBytes*(words+len(o.arena)+len(o.path)))
	}
	shares, total := arith.CommonDenominator(chances)
	for i := range shares {
		s.outcomes[i].share = weightOf(&shares[i])
	}
	s.total, x.search = weightOf(total), outer
	x.summaries.bytes -= outer.bytes()
}

// beginCall sets the machine at the start of a call from its function's stub.
func (m *Machine) beginCall(c call) {
	f, stub := c.function, c.function.stubs+callStub
	m.base, m.pc, m.top, m.fuel = 0, f.entry, 0, fuelPerStep
	m.findFrame()[linkRegister] = whole(c.depth - 1)
	operands := f.operands(m.push(&m.code[stub], stub, f, 0))
	for i, word := range slices.Collect(slices.Chunk([]byte(c.words), wordBytes)) {
		if v := value(binary.LittleEndian.Uint64(word)); i < len(operands) {
			operands[i] = v
		} else {
			m.arenas[0][m.top] = v
			m.top++
		}
	}
	clear(m.gains)
}

// outcomeAt reads a frame that has a call's result. The call began after that many bytes of its path.
func (m *Machine) outcomeAt(end *frame, before int) outcome {
	x := &m.explorer
	words := x.results.wordsOf(end)
	m.restore(end, &words)
	o := outcome{result: m.frame[firstLocal], arena: slices.Clone(words.arena), gains: slices.Clone(m.gains)}
	c := copier{memory: &m.memory, most: m.mostCopied()}
	c.copy(o.result, 0)
	if c.metShared && x.shares {
		panic(refusal{errSharingCall})
	}
	x.path = x.path[:0]
	x.appendTrail(end.trail)
	for rest := x.path[before:]; len(rest) > 0; {
		option, size := binary.Uvarint(rest)
		o.path, rest = append(o.path, int64(option)), rest[size:]
	}
	return o
}

// takeOutcome adds an outcome's gains, and returns a copy of its result.
func (m *Machine) takeOutcome(o *outcome) value {
	for which, amount := range o.gains {
		m.addGain(which, amount)
	}
	if len(o.arena) == 0 {
		return o.result
	}
	c := copier{memory: m.spoilable(o.arena), words: m.arenas[0][:m.top], most: m.mostCopied()}
	result := c.copy(o.result, 0)
	m.top = len(c.words)
	m.spend(len(o.arena))
	return result
}
