package exact

import (
	"math/big"
	"math/bits"
)

// An amount is a fraction that is not kept in lowest terms, because reducing long
// numbers costs far more than adding them. The zero value is 0.
type amount struct {
	top  big.Int
	over *scale
}

// A scale is a denominator that many amounts share.
type scale struct{ big.Int }

func (a *amount) rat() *big.Rat {
	if a.over == nil {
		return new(big.Rat)
	}
	return new(big.Rat).SetFrac(&a.top, &a.over.Int)
}

// fractions is the [arithmetic] of amounts. Games meet the same denominators again
// and again, so it remembers their products and common multiples.
type fractions struct {
	*meter
	labels    []label
	scales    map[uint64]*scale // by hash
	products  map[scaleTimes]*scale
	commons   map[[2]*scale]common
	memoBytes int64
	one       *scale

	product, part, small big.Int
	// spares is the room of freed amounts, as allocating costs as much as adding does.
	spares [][]big.Word
}

type scaleTimes struct {
	scale  *scale
	factor *big.Int
}

// A common is the least common multiple of two scales, with what takes each to it.
type common struct {
	multiple *scale
	factors  [2]*big.Int
}

func newFractions(m *meter, p *Process) *fractions {
	f := &fractions{meter: m, labels: p.labels, scales: map[uint64]*scale{}, products: map[scaleTimes]*scale{}, commons: map[[2]*scale]common{}}
	f.one = f.scaleOf(bigOne)
	return f
}

// wordsOf counts words of 64 bits, the same on every machine.
func wordsOf(x *big.Int) int64 { return int64(len(x.Bits())*bits.UintSize+63) / 64 }

// reductionWork is the cost of a greatest common divisor of numbers as long as x.
func reductionWork(x *big.Int) int64 { return (200 + 4*wordsOf(x)) * wordsOf(x) }

// remember makes room for one more entry in the memos. Forgetting costs only time.
func (f *fractions) remember(words int64) {
	const entry, mostBytes = 128, 32 << 20
	if f.memoBytes > mostBytes {
		clear(f.scales)
		clear(f.products)
		clear(f.commons)
		f.charge(0, -f.memoBytes)
		f.memoBytes = 0
	}
	f.memoBytes += entry + 8*words
	f.charge(words, entry+8*words)
}

func (f *fractions) scaleOf(x *big.Int) *scale {
	var hash uint64
	for _, word := range x.Bits() {
		hash = (hash<<23 | hash>>41 ^ uint64(word)) * 0x9e3779b97f4a7c15
	}
	known := f.scales[hash]
	if known == nil || known.Cmp(x) != 0 {
		known = new(scale)
		known.Set(x)
		f.remember(wordsOf(x))
		f.scales[hash] = known
	}
	return known
}

func (f *fractions) commonOf(a, b *scale) common {
	found, known := f.commons[[2]*scale{a, b}]
	if !known {
		if times := likelyQuotient(&b.Int, &a.Int); new(big.Int).Mul(times, &a.Int).Cmp(&b.Int) == 0 {
			found = common{b, [2]*big.Int{times, bigOne}}
		} else if times := likelyQuotient(&a.Int, &b.Int); new(big.Int).Mul(times, &b.Int).Cmp(&a.Int) == 0 {
			found = common{a, [2]*big.Int{bigOne, times}}
		} else {
			shared := new(big.Int).GCD(nil, nil, &a.Int, &b.Int)
			f.charge(4*min(wordsOf(&a.Int), wordsOf(&b.Int))*(max(wordsOf(&a.Int), wordsOf(&b.Int))-wordsOf(shared)+1), 0)
			found.factors = [2]*big.Int{likelyQuotient(&b.Int, shared), likelyQuotient(&a.Int, shared)}
			found.multiple = f.scaleOf(shared.Mul(&a.Int, found.factors[0]))
		}
		f.charge(wordsOf(&found.multiple.Int)*(wordsOf(found.factors[0])+wordsOf(found.factors[1])), 0)
		f.remember(wordsOf(found.factors[0]) + wordsOf(found.factors[1]))
		f.commons[[2]*scale{a, b}] = found
	}
	return found
}

// likelyQuotient returns x/y if y divides x. That needs only their leading
// digits, which is far quicker when the two are long and the quotient is short.
func likelyQuotient(x, y *big.Int) *big.Int {
	if x.BitLen() < y.BitLen() {
		return new(big.Int)
	}
	dropped := uint(max(0, 2*y.BitLen()-x.BitLen()-4))
	quotient := new(big.Int).Rsh(x, dropped)
	return quotient.Quo(quotient, new(big.Int).Rsh(y, dropped))
}

// changed accounts for work on z, whose numerator had the capacity room before.
func (f *fractions) changed(z *amount, room int) {
	f.charge(30+wordsOf(&z.top), 8*int64(cap(z.top.Bits())-room))
}

func (f *fractions) setOver(z *amount, top *big.Int, over *scale) {
	room := cap(z.top.Bits())
	z.top.Set(top)
	z.over = over
	f.changed(z, room)
}

// free sets z to 0 and gives its memory back.
func (f *fractions) free(z *amount) {
	const mostSpares, longWords = 128, 16
	words := z.top.Bits()
	if longWords < cap(words) && cap(words) < longestWords && len(f.spares) < mostSpares {
		f.spares = append(f.spares, words[:0])
	}
	f.unheld -= 8 * int64(cap(words))
	*z = amount{}
}

// reuse gives z, which is 0, the room that was freed last, if that is about the words that it needs.
func (f *fractions) reuse(z *amount, words int) {
	last := len(f.spares) - 1
	if last < 0 {
		return
	}
	if spare := f.spares[last]; words < cap(spare) && cap(spare) <= words+8 {
		z.top.SetBits(spare)
	}
	f.spares = f.spares[:last]
}

func (f *fractions) set(z *amount, x *big.Rat) { f.setOver(z, x.Num(), f.scaleOf(x.Denom())) }

func (f *fractions) add(z, x *amount, times int64) { f.addTimes(z, x, f.small.SetInt64(times)) }

func (f *fractions) follow(z, x *amount, edge Label) { f.addTimes(z, x, f.labels[edge].weight) }

func (f *fractions) isZero(x *amount) bool { return x.top.Sign() == 0 }

func (f *fractions) length(x *amount) int64 {
	if x.over == nil {
		return 0
	}
	return wordsOf(&x.over.Int)
}

func (f *fractions) enclose(x *amount) Enclosure {
	f.charge(reductionWork(&x.top), 0)
	return Point(x.rat())
}

func (f *fractions) ratio(a, b *amount) Enclosure {
	if a.over == nil {
		return Point(new(big.Rat))
	}
	c := f.commonOf(a.over, b.over)
	f.charge(reductionWork(&c.multiple.Int), 0)
	return Point(new(big.Rat).SetFrac(f.product.Mul(&a.top, c.factors[0]), f.part.Mul(&b.top, c.factors[1])))
}

// addTimes adds x times a whole number to z, which is not x.
func (f *fractions) addTimes(z, x *amount, times *big.Int) {
	if x.over == nil {
		return
	}
	room := cap(z.top.Bits())
	if z.over == nil {
		z.over = x.over
		f.reuse(z, len(x.top.Bits())+len(times.Bits()))
	} else if z.over != x.over {
		c := f.commonOf(z.over, x.over)
		z.over = c.multiple
		if !isOne(c.factors[0]) {
			z.top.Set(f.product.Mul(&z.top, c.factors[0]))
		}
		times = f.part.Mul(times, c.factors[1])
	}
	if isOne(times) {
		z.top.Add(&z.top, &x.top)
	} else {
		z.top.Add(&z.top, f.product.Mul(&x.top, times))
		f.work += productWork(&x.top, times)
	}
	f.changed(z, room)
}

// productWork is the cost of x × y beyond one pass over them. Karatsuba's method keeps long products below the square.
func productWork(x, y *big.Int) int64 {
	short, long := min(wordsOf(x), wordsOf(y)), max(wordsOf(x), wordsOf(y))
	return long * min(short, 40+short/8) / 2
}

func isOne(x *big.Int) bool { return len(x.Bits()) == 1 && x.Bits()[0] == 1 && x.Sign() > 0 }

func (f *fractions) multiply(z *amount, times *big.Int) {
	f.setOver(z, f.product.Mul(&z.top, times), z.over)
}

func (f *fractions) divide(z *amount, edge Label) { f.divideBy(z, f.labels[edge].total) }

// divideBy divides z by a number above 0 that will never change.
func (f *fractions) divideBy(z *amount, by *big.Int) {
	if z.over == nil || isOne(by) {
		return
	}
	key := scaleTimes{z.over, by}
	z.over = f.products[key]
	if z.over == nil {
		z.over = f.scaleOf(f.product.Mul(&key.scale.Int, by))
		f.remember(0)
		f.products[key] = z.over
	}
}

// cancel divides z, and makes its denominator grow no more than it must.
func (f *fractions) cancel(z *amount, by *big.Int) {
	if z.over == nil || isOne(by) {
		return
	}
	shared := new(big.Int).GCD(nil, nil, &z.top, by)
	f.charge(200+4*wordsOf(&z.top)*wordsOf(by), 0)
	if !isOne(shared) {
		f.setOver(z, f.product.Quo(&z.top, shared), z.over)
	}
	if rest := shared.Quo(by, shared); !isOne(rest) {
		z.over = f.scaleOf(f.product.Mul(&z.over.Int, rest))
	}
}

func (f *fractions) compare(a, b *amount) int {
	f.work += 10
	if a.over == b.over || a.over == nil || b.over == nil {
		return a.top.Cmp(&b.top)
	}
	c := f.commonOf(a.over, b.over)
	f.charge(wordsOf(&a.top)+wordsOf(&b.top), 0)
	return f.product.Mul(&a.top, c.factors[0]).Cmp(f.part.Mul(&b.top, c.factors[1]))
}
