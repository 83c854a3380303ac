package exact

import (
	"math/big"

	"github.com/bothways-go/bothways/internal/arith"
)

// A hub is a row with more than hubTerms, such as that of the start of a game that is often started again. To substitute
// into it one unknown at a time would be quadratic in its length, so it stays in the core and gets them all at the end.
const hubTerms = 1000

// substituteAll replaces each unknown of a hub that has gone, in the order that they went in.
func (s *sparseSystem) substituteAll(hub int32) {
	row, coefficients := &s.rows[hub], map[int32]*big.Rat{}
	add := func(terms []sparseTerm, times *big.Rat) {
		for _, t := range terms {
			part := new(big.Rat).SetInt(t.coefficient)
			part.Mul(part, times)
			if earlier := coefficients[t.unknown]; earlier != nil {
				part.Add(part, earlier)
			}
			coefficients[t.unknown] = part
			s.charge(1000+2*reductionWork(part.Denom()), 0)
		}
	}
	add(row.terms, big.NewRat(1, 1))
	s.charge(20*int64(len(s.rows)), 0)
	pace := s.startPace(int64(len(s.order)))
	for i, gone := range s.order {
		s.keepPace(&pace, int64(len(s.order)-i))
		share := coefficients[gone]
		if share == nil || s.err != nil {
			continue
		}
		delete(coefficients, gone)
		share.Quo(share, new(big.Rat).SetInt(s.rows[gone].own))
		s.charge(2*reductionWork(share.Denom()), 0)
		add(s.rows[gone].terms, share)
		s.record(substitution{row: hub, pivot: gone, times: share.Denom(), share: share.Num(), common: share.Denom()}, 3*numberBytes(share.Denom()))
	}
	row.terms = row.terms[:0]
	var left []*big.Rat
	for unknown := range int32(len(s.rows)) {
		if coefficient := coefficients[unknown]; coefficient != nil {
			row.terms, left = append(row.terms, sparseTerm{unknown: unknown}), append(left, coefficient)
		}
	}
	if s.err != nil {
		return
	}
	whole, times := arith.CommonDenominator(left)
	for i := range whole {
		row.terms[i].coefficient = &whole[i]
	}
	row.own = new(big.Int).Mul(row.own, times)
	row.tidy(hub, false)
	s.record(substitution{row: hub, times: times}, int64(len(left)+1)*numberBytes(row.own))
}
