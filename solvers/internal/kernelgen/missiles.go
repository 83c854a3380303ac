package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// fire keeps, for each target, how many are alive up to and including it. The r-th
// living target is the first whose count is r+1. The others with that count are
// dead, and a hit leaves their health at 0.
func fire(e *emitter) {
	e.kernel("fire", "stream *byte, hits []byte, shots int, surplus *byte, hitsLeft, living []byte", func() {
		s, one, lowBytes := e.openStream(), e.constant(1), e.pattern(0x00ff00ff00ff00ff)
		lookUp, alive, eachTarget := e.tableLookUp(), e.zero(), e.targetLoop()
		// An AVX2 mask is -1. So there health is kept 128 lower, where adding the mask saturates at none.
		none := e.zero()
		if !e.wide() {
			e.move(e.constant(0x80), none)
		}
		recount := func(health func(left, count operand.Mem) vector) {
			e.xor(alive, alive, alive)
			eachTarget(func(left, count operand.Mem) {
				h := health(left, count)
				e.move(h, left)
				if e.wide() {
					e.apply(e.VPADDB, alive, e.of(e.VPMINUB, h, one))
				} else {
					e.apply(e.VPSUBB, alive, e.compare(e.VPCMPGTB, h, none))
				}
				e.move(alive, count)
			})
		}
		hits := e.address("hits")
		recount(func(_, _ operand.Mem) vector {
			defer e.advance(hits, 1)
			return e.of(e.xor, e.spread(e.VPBROADCASTB, hits), none)
		})
		widen := func(v vector) words { return words{e.of(e.and, v, lowBytes), e.of(e.VPSRLW, v, operand.U8(8))} }
		findSurplus := func() words {
			parts := e.length("hits")
			e.SHRQ(operand.U8(4), parts)
			e.INCQ(parts)
			return widen(lookUp(e.address("surplus"), parts, alive))
		}
		e.repeat("shot", e.number("shots"), func() {
			n := widen(alive)
			place := e.of(e.VPADDB, s.below(n, n, findSurplus), one)
			recount(func(left, count operand.Mem) vector {
				isHit := e.equal(place, count)
				if !e.wide() {
					return e.of(e.VPADDSB, isHit.(vector), left)
				}
				h := e.load(left)
				e.applyWhere(isHit, e.VPSUBUSB, h, one)
				return h
			})
		})
		if !e.wide() {
			eachTarget(func(left, _ operand.Mem) { e.move(e.of(e.xor, none, left), left) })
		}
		s.save()
	})
}

// targetLoop returns an emitter of a loop over the targets' two rows. One offset, which rises to 0, indexes both and ends it.
func (e *emitter) targetLoop() func(body func(left, count operand.Mem)) {
	left, count, first := e.rows("hitsLeft"), e.rows("living"), e.length("hits")
	e.IMUL3Q(operand.I8(-rowSize), first, first)
	e.SUBQ(first, left.Base)
	e.SUBQ(first, count.Base)
	return func(body func(left, count operand.Mem)) {
		offset, done := e.copyOf(first), e.label("targetDone")
		e.TESTQ(offset, offset)
		e.JZ(done)
		again := e.here("target")
		body(left.Idx(offset, 1), count.Idx(offset, 1))
		e.ADDQ(operand.U8(rowSize), offset)
		e.JNZ(again)
		e.Label(string(done))
	}
}

// tableLookUp returns an emitter of table[index], for a table whose length is parts × 16 bytes.
func (e *emitter) tableLookUp() func(table operand.Mem, parts reg.Register, index vector) vector {
	// An index outside a part gets its top bit set, for which a shuffle gives 0.
	lift, partSize := e.constant(0x70), e.constant(16)
	return func(table operand.Mem, parts reg.Register, index vector) vector {
		found, within := e.zero(), e.load(index)
		e.repeat("part", parts, func() {
			part := e.vector()
			if e.wide() {
				e.VBROADCASTI32X4(table, part)
			} else {
				e.VBROADCASTI128(table, part)
			}
			e.apply(e.or, found, e.of(e.VPSHUFB, part, e.of(e.VPADDUSB, within, lift)))
			e.apply(e.VPSUBB, within, partSize)
			e.advance(table, 16)
		})
		return found
	}
}
