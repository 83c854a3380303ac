// Package keyset is a hash table from byte strings to numbers, for tens of
// millions of keys. It holds no pointer for each key, and keeps them in order.
package keyset

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"iter"

	"github.com/bothways-go/bothways/internal/hugepages"
)

// A Set maps keys to values. The zero value is empty and ready. Any number of
// goroutines may read it while none adds to it.
type Set struct {
	// A slot is 0, or the top bits of a key's hash above its cursor plus 1.
	slots []uint64
	// An entry is a value, a length and a key. It lies within one page.
	pages [][]byte
	count int
	bytes int64
}

// A Cursor is the place of an entry. The first is at 0.
type Cursor uint64

const (
	pageBits, cursorBits = 24, 40
	cursorMask           = 1<<cursorBits - 1
)

var seed = maphash.MakeSeed()

// Hash returns a key's hash. It differs between runs, so no result may depend on it.
func Hash(key []byte) uint64 { return maphash.Bytes(seed, key) }

// Len returns the number of keys.
func (s *Set) Len() int { return s.count }

// Bytes returns the memory that the set takes.
func (s *Set) Bytes() int64 { return s.bytes + 8*int64(len(s.slots)) }

// At returns the entry at a cursor, and the cursor of the next one.
func (s *Set) At(at Cursor) (key []byte, value int32, next Cursor) {
	at = s.settle(at)
	page, offset := s.pages[at>>pageBits], int(at&(1<<pageBits-1))
	length, size := uint64(page[offset+4]), 1
	if length >= 0x80 {
		length, size = binary.Uvarint(page[offset+4:])
	}
	start := offset + 4 + size
	end := start + int(length)
	return page[start:end:end], int32(binary.LittleEndian.Uint32(page[offset:])), at + Cursor(min(end, 1<<pageBits)-offset)
}

// All yields the keys and their values, in the order added.
func (s *Set) All() iter.Seq2[[]byte, int32] {
	return func(yield func([]byte, int32) bool) {
		for i, at := 0, Cursor(0); i < s.count; i++ {
			key, value, next := s.At(at)
			if !yield(key, value) {
				return
			}
			at = next
		}
	}
}

// Prefetch loads what searches for some hashes will read, so that their cache misses
// overlap. It overwrites the hashes. The result means nothing, but must be used, or the loads are left out.
func (s *Set) Prefetch(hashes []uint64) (sum uint64) {
	const cached = 1 << 15
	if len(s.slots) < cached {
		return 0
	}
	mask := uint64(len(s.slots) - 1)
	for _, hash := range hashes {
		sum += s.slots[hash&mask] + s.slots[(hash+2)&mask]
	}
	// The loops that load have no branch to mispredict, as that would end the overlap.
	for i, hash := range hashes {
		at := hash
		for s.slots[at&mask] != 0 && (s.slots[at&mask]^hash)>>cursorBits != 0 {
			at++
		}
		hashes[i] = max(s.slots[at&mask]&cursorMask, 1) - 1
	}
	for _, at := range hashes {
		sum += uint64(s.pages[at>>pageBits][at&(1<<pageBits-1)+4])
	}
	return sum
}

// Find returns the value of a key, which has the given [Hash].
func (s *Set) Find(key []byte, hash uint64) (value int32, found bool) {
	if len(s.slots) == 0 {
		return 0, false
	}
	for i, mask := hash, uint64(len(s.slots)-1); s.slots[i&mask] != 0; i++ {
		if slot := s.slots[i&mask]; (slot^hash)>>cursorBits == 0 {
			if known, value, _ := s.At(Cursor(slot&cursorMask - 1)); bytes.Equal(known, key) {
				return value, true
			}
		}
	}
	return 0, false
}

// Add adds a key that is not in the set, and has the given [Hash]. It returns
// the set's own copy, which must not be changed.
func (s *Set) Add(key []byte, hash uint64, value int32) []byte {
	if 3*s.count >= 2*len(s.slots) {
		s.grow()
	}
	room, last := 4+binary.MaxVarintLen64+len(key), len(s.pages)-1
	if last < 0 || len(s.pages[last])+room > min(cap(s.pages[last]), 1<<pageBits) {
		size := max(room, 256<<min(len(s.pages), pageBits-8))
		s.pages, s.bytes, last = append(s.pages, make([]byte, 0, size)), s.bytes+int64(size), last+1
		hugepages.Advise(s.pages[last])
	}
	s.place(hash, Cursor(last)<<pageBits|Cursor(len(s.pages[last])))
	page := binary.LittleEndian.AppendUint32(s.pages[last], uint32(value))
	s.pages[last] = append(binary.AppendUvarint(page, uint64(len(key))), key...)
	s.count++
	return s.pages[last][len(s.pages[last])-len(key):]
}

// DropIndex frees the hash table. The set can then only be listed.
func (s *Set) DropIndex() { s.slots = nil }

func (s *Set) place(hash uint64, at Cursor) {
	i, mask := hash, uint64(len(s.slots)-1)
	for s.slots[i&mask] != 0 {
		i++
	}
	s.slots[i&mask] = hash&^cursorMask | uint64(at+1)
}

func (s *Set) grow() {
	s.slots = make([]uint64, max(16, 2*len(s.slots)))
	hugepages.Advise(s.slots)
	// Hashing some keys before placing any lets the cache misses overlap.
	const batch = 64
	var hashes [batch]uint64
	var cursors [batch]Cursor
	for done, at := 0, Cursor(0); done < s.count; done += batch {
		size := min(batch, s.count-done)
		for i := range size {
			key, _, next := s.At(at)
			hashes[i], cursors[i], at = Hash(key), s.settle(at), next
		}
		for i := range size {
			s.place(hashes[i], cursors[i])
		}
	}
}

// settle moves a cursor at the end of a page to the start of the next.
func (s *Set) settle(at Cursor) Cursor {
	if int(at&(1<<pageBits-1)) == len(s.pages[at>>pageBits]) {
		return (at>>pageBits + 1) << pageBits
	}
	return at
}
