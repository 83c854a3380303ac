// Package keyset is a hash table from byte strings to numbers, for tens of
// millions of keys. It holds no pointer for each key, and keeps them in order.
package keyset

import (
	"encoding/binary"
	"hash/maphash"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/bothways-go/bothways/internal/hugepages"
)

// A Set maps up to 128 GB of keys to values, by linear probing. The zero value is empty
// and ready. Any number of goroutines may read it while none adds to it.
type Set struct {
	// A slot is 0, or the top bits of a key's hash above its cursor plus 1. The same
	// bits say where the search for it begins, so that the table grows without reading a key.
	slots []uint64
	shift uint8
	// An entry is a value, a length and a key. It lies within one page.
	pages [][]byte
	count int
	bytes int64
}

// A Cursor is the place of an entry. The first is at 0.
type Cursor uint64

const (
	pageBits, cursorBits = 24, 37
	pageMask, cursorMask = 1<<pageBits - 1, 1<<cursorBits - 1
)

var seed = maphash.MakeSeed()

// Hash returns a key's hash. It differs between runs, so no result may depend on it.
func Hash(key []byte) uint64 { return maphash.Bytes(seed, key) }

// Len returns the number of keys.
func (s *Set) Len() int { return s.count }

// Bytes returns the memory that the set takes.
func (s *Set) Bytes() int64 { return s.bytes + 8*int64(len(s.slots)) }

// At returns the entry at a cursor, and the cursor of the next one. The key must not be changed.
func (s *Set) At(at Cursor) (key []byte, value int32, next Cursor) {
	if int(at&pageMask) == len(s.pages[at>>pageBits]) {
		at = at | pageMask + 1
	}
	entry := s.pages[at>>pageBits][at&pageMask:]
	key = keyOf(entry)
	size := cap(entry) - cap(key) + len(key)
	return slices.Clip(key), int32(binary.LittleEndian.Uint32(entry)), min(at+Cursor(size), at|pageMask+1)
}

// long in place of an entry's length, of one byte, says that eight bytes follow with that.
const long = math.MaxUint8

func keyOf(entry []byte) []byte {
	if length := int(entry[4]); length < long {
		return entry[5 : 5+length]
	}
	return entry[13:][:binary.LittleEndian.Uint64(entry[5:])]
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

// home returns where the search for a hash or a slot begins.
func (s *Set) home(hash uint64) uint64 { return hash &^ cursorMask >> (s.shift & 63) }

// Prefetch loads what searches for some hashes will read, so that their cache misses
// overlap. It overwrites the hashes. The result means nothing, but must be used, or the loads are left out.
func (s *Set) Prefetch(hashes []uint64) (sum uint64) {
	const cached, farEntries = 1 << 15, 1 << 22
	slots, mask := s.slots, uint64(len(s.slots)-1)
	if len(slots) < cached {
		return 0
	}
	for _, hash := range hashes {
		at := s.home(hash)
		sum += slots[at&mask] + slots[(at+3)&mask]
	}
	if len(slots) < farEntries {
		return sum
	}
	// The loops that load have no branch to mispredict, as that would end the overlap.
	for i, hash := range hashes {
		at := s.home(hash)
		for slots[at&mask] != 0 && slots[at&mask]^hash > cursorMask {
			at++
		}
		hashes[i] = max(slots[at&mask]&cursorMask, 1) - 1
	}
	for _, at := range hashes {
		sum += uint64(s.pages[at>>pageBits][at&pageMask+4])
	}
	return sum
}

// Find returns the value of a key, which has the given [Hash].
func (s *Set) Find(key []byte, hash uint64) (value int32, found bool) {
	if len(s.slots) == 0 {
		return 0, false
	}
	value, empty := s.search(key, hash)
	return value, empty == nil
}

// search returns a key's value, or else the empty slot for it.
func (s *Set) search(key []byte, hash uint64) (value int32, empty *uint64) {
	slots := s.slots
	for i := s.home(hash); ; i++ {
		slot := &slots[i&uint64(len(slots)-1)]
		if *slot == 0 {
			return 0, slot
		}
		if *slot^hash > cursorMask {
			continue
		}
		at := *slot&cursorMask - 1
		entry := s.pages[at>>pageBits][at&pageMask:]
		if string(keyOf(entry)) == string(key) {
			return int32(binary.LittleEndian.Uint32(entry)), nil
		}
	}
}

// Add gives a key, which has the given [Hash], a value unless it has one. It returns the value that the key then has.
func (s *Set) Add(key []byte, hash uint64, value int32) (has int32, isNew bool) {
	if 3*s.count >= 2*len(s.slots) {
		s.grow()
	}
	has, empty := s.search(key, hash)
	if empty == nil {
		return has, false
	}
	room, last := 14+len(key), len(s.pages)-1
	if last < 0 || len(s.pages[last])+room > min(cap(s.pages[last]), 1<<pageBits) {
		s.addPage(room)
		last++
	}
	page := &s.pages[last]
	*empty = hash&^cursorMask | uint64(last<<pageBits+len(*page)+1)
	entry := append(binary.LittleEndian.AppendUint32(*page, uint32(value)), byte(min(len(key), long)))
	if len(key) >= long {
		entry = binary.LittleEndian.AppendUint64(entry, uint64(len(key)))
	}
	*page = append(entry, key...)
	s.count++
	return value, true
}

func (s *Set) addPage(room int) {
	if len(s.pages) > cursorMask>>pageBits {
		panic("keyset: the keys take more than 128 GB")
	}
	page := make([]byte, 0, max(room, 256<<min(len(s.pages), pageBits-8)))
	hugepages.Advise(page)
	s.pages, s.bytes = append(s.pages, page), s.bytes+int64(cap(page))
}

// DropIndex frees the hash table. The set can then only be listed.
func (s *Set) DropIndex() { s.slots = nil }

func (s *Set) grow() {
	old, slots := s.slots, make([]uint64, max(16, 2*len(s.slots)))
	hugepages.Advise(slots)
	mask := uint64(len(slots) - 1)
	s.slots, s.shift = slots, uint8(bits.LeadingZeros64(mask))
	for _, slot := range old {
		if slot == 0 {
			continue
		}
		i := s.home(slot)
		for slots[i&mask] != 0 {
			i++
		}
		slots[i&mask] = slot
	}
}
