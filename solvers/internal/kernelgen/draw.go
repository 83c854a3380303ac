package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A stream is the generators of a simulate.Stream, whose state is its first four rows.
type stream struct {
	*emitter
	home  operand.Mem
	state [4]vector
}

func (e *emitter) openStream() *stream {
	s := &stream{emitter: e, home: e.rows("stream")}
	for w := range s.state {
		s.state[w] = e.load(s.home.Offset(w * rowSize))
	}
	return s
}

func (s *stream) save() {
	for w, word := range s.state {
		s.move(word, s.home.Offset(w*rowSize))
	}
}

// step advances each xoshiro256++ generator, and returns their outputs.
func (s *stream) step() vector {
	a, b, c, d := s.state[0], s.state[1], s.state[2], s.state[3]
	output := s.of(s.VPADDQ, a, d)
	s.rotate(output, 23)
	s.apply(s.VPADDQ, output, a)
	shifted := s.of(s.VPSLLQ, b, operand.U8(17))
	s.apply(s.xor, d, b)
	if s.wide() {
		s.VPTERNLOGQ(xorOfThree, a, c, b)
		s.VPTERNLOGQ(xorOfThree, a, shifted, c)
	} else {
		s.apply(s.xor, c, a)
		s.apply(s.xor, b, c)
		s.apply(s.xor, c, shifted)
	}
	s.apply(s.xor, a, d)
	s.rotate(d, 45)
	return output
}

// Truth tables for VPTERNLOGQ.
const xorOfThree, majorityOfThree = operand.U8(0x96), operand.U8(0xe8)

func (s *stream) rotate(v vector, bits uint8) {
	if s.wide() {
		s.apply(s.VPROLQ, v, operand.U8(bits))
		return
	}
	wrapped := s.of(s.VPSRLQ, v, operand.U8(64-bits))
	s.apply(s.VPSLLQ, v, operand.U8(bits))
	s.apply(s.or, v, wrapped)
}

// words holds a 16-bit word for each lane: those of the even lanes, and those of the odd ones.
type words [2]vector

// attempt draws once below n in every lane. Rejected is not zero for a generator with a low half under the surplus.
func (s *stream) attempt(n, surplus words) (picks, rejected vector, low words) {
	var high, short words
	for i := range n {
		random := s.step()
		high[i], low[i] = s.of(s.VPMULHUW, random, n[i]), s.of(s.VPMULLW, random, n[i])
		short[i] = s.of(s.VPSUBUSW, surplus[i], low[i])
	}
	s.apply(s.or, high[0], s.of(s.VPSLLW, high[1], operand.U8(8)))
	s.apply(s.or, short[0], short[1])
	return high[0], short[0], low
}

// below draws by the method of simulate's Stream.LanesBelow. The surplus is 65536 mod n. If findSurplus is
// given, surplus need only be at least that, and the true one is found in the rare case that it matters.
func (s *stream) below(n, surplus words, findSurplus func() words) vector {
	picks, rejected, low := s.attempt(n, surplus)
	retry := s.label("retry")
	doubt := retry
	if findSurplus != nil {
		doubt = s.label("doubt")
	}
	s.jumpIfAny(rejected, doubt)
	drawn := s.here("drawn")
	s.rarePaths = append(s.rarePaths, func() {
		if findSurplus != nil {
			s.Label(string(doubt))
			surplus = findSurplus()
			s.or(s.of(s.VPSUBUSW, surplus[0], low[0]), s.of(s.VPSUBUSW, surplus[1], low[1]), rejected)
		}
		s.Label(string(retry))
		// All generators step, and those that had no need to are put back.
		s.save()
		settled := s.zeroWords(rejected)
		newPicks, newRejected, _ := s.attempt(n, surplus)
		for w, word := range s.state {
			s.setWordsWhere(settled, word, s.home.Offset(w*rowSize))
		}
		s.setWordsWhere(settled, newPicks, picks)
		s.setWordsWhere(settled, newRejected, s.zero())
		s.move(newPicks, picks)
		s.move(newRejected, rejected)
		s.jumpIfAny(rejected, retry)
		s.JMP(drawn)
	})
	return picks
}

// zeroWords picks the 64-bit words of v that are zero.
func (e *emitter) zeroWords(v vector) reg.Register { return e.compare(e.VPCMPEQQ, v, e.zero()) }

func (e *emitter) setWordsWhere(m mask, v vector, from operand.Op) {
	if e.wide() {
		e.VMOVDQU64(from, m, v)
	} else {
		e.setWhere(m, v, from)
	}
}

func draw(e *emitter) {
	e.kernel("draw", "stream *byte, bounds, out []byte", func() {
		s, bounds, out := e.openStream(), e.address("bounds"), e.rows("out")
		e.repeat("row", e.length("bounds"), func() {
			// A Bound holds each word twice, since a broadcast of 32 bits is a plain load.
			n, surplus := e.spread(e.VPBROADCASTD, field(bounds, "Bound_n")), e.spread(e.VPBROADCASTD, field(bounds, "Bound_surplus"))
			e.move(s.below(words{n, n}, words{surplus, surplus}, nil), out)
			e.advance(bounds, 8)
			e.advance(out, rowSize)
		})
		s.save()
	})
}
