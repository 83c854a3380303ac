package sandbox

import (
	"errors"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
	"go.starlark.net/starlark"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/input"
)

// Sizes in bytes, as the meter reckons them.
const (
	itemBytes  = 16
	listBytes  = 48
	growBytes  = 48 // an item appended, with the copies that growing makes
	entryBytes = 160
	tableBytes = 512
)

const (
	// MostDepth is how deeply values may be nested.
	MostDepth = 100

	mostBits, mostDigits = 65_536, 20_000
	bytesPerLook         = 1 << 16
	// heavyBytes is what a call may allocate before it needs one of the heavySlots.
	heavyBytes = 8 << 20
)

// heavySlots keep the memory in use from growing with the number of workers.
var heavySlots = make(chan struct{}, 2)

var (
	errLongInteger = fmt.Errorf("an integer is past the fixed limit of %s bits", humanize.Comma(mostBits))
	errTooDeep     = fmt.Errorf("a value holds itself, or is nested past the fixed limit of %d levels", MostDepth)
	errFloat       = errors.New("floats are not exact, so a model has none; a / b and decimals such as 0.25 are exact fractions")
)

// A meter holds one call to the limits. It keeps the first error.
type meter struct {
	limits input.ModelLimits
	// The bytes that were allocated, visited, and skipped because nothing had to look at them.
	allocated, visited, skipped int64
	steps, operations           int64
	lookAt                      int64     // the bytes allocated and visited at which to check the limits
	deadline                    time.Time // set at the first look, so that short calls never read the clock
	heavy, sawFraction          bool
	collisions                  collisions
	err                         error
}

// work is in about nanoseconds.
func (m *meter) work() int64 {
	const perStep, perOperation, perCollision, bytesPerUnit = 3, 40, 5, 4
	return perStep*m.steps + perOperation*m.operations + perCollision*m.collisions.total + (m.allocated+m.visited)/bytesPerUnit
}

// A limitError stops both sides, so it is no [exact.LimitError]: that says that only the exact side gave up.
type limitError struct {
	what  string
	limit *exact.LimitError
}

func (e limitError) Error() string { return e.what + " " + e.limit.Error() }

// Passed returns the limit.
func (e limitError) Passed() *exact.LimitError { return e.limit }

// collisions count the keys that inserting has to pass over. Starlark hashes an
// integer's low 32 bits alone, so wide keys can make a table quadratic.
type collisions struct {
	seen   map[string]bool
	byHash map[uint32]int64
	total  int64
}

func (c *collisions) insert(key starlark.Value) {
	n, isInt := key.(starlark.Int)
	if !isInt {
		return
	}
	if small, fits := n.Int64(); fits && small == int64(int32(small)) {
		return
	}
	if c.seen == nil {
		c.seen, c.byHash = map[string]bool{}, map[uint32]int64{}
	}
	hash, _ := n.Hash()
	if digits := string(n.BigInt().Bytes()); !c.seen[digits] {
		c.seen[digits] = true
		c.total += c.byHash[hash]
		c.byHash[hash]++
	}
}

func (m *meter) stop(err error) error {
	if m.err == nil {
		m.err = err
	}
	return m.err
}

func (m *meter) look() error {
	m.lookAt = m.allocated + m.visited + bytesPerLook
	switch {
	case m.limits.Time == 0:
		if m.work() > m.limits.MostWork() {
			return m.stop(limitError{"one call is", exact.ModelWorkLimit.Exceeded(m.limits.MostWork())})
		}
	case m.deadline.IsZero():
		m.deadline = time.Now().Add(m.limits.Time)
	case time.Now().After(m.deadline):
		return m.stop(limitError{"one call is", exact.ModelTimeLimit.Exceeded(int64(m.limits.Time))})
	}
	return m.err
}

func (m *meter) end() {
	if m.heavy {
		m.heavy = false
		<-heavySlots
	}
}

func (m *meter) tooLarge(what string) error {
	return m.stop(limitError{what, exact.ModelMemoryLimit.Exceeded(m.limits.Memory)})
}

// allocate charges for count things of size bytes each, before they are made.
func (m *meter) allocate(count, size int64) error {
	if count <= 0 {
		return nil
	}
	if float64(count)*float64(size) > float64(m.limits.Memory-m.allocated) {
		return m.tooLarge("one call allocates")
	}
	m.allocated += count * size
	if m.allocated+m.visited < m.lookAt {
		return nil
	}
	if m.allocated > heavyBytes && !m.heavy {
		waiting := time.Now()
		heavySlots <- struct{}{}
		m.heavy = true
		if !m.deadline.IsZero() {
			m.deadline = m.deadline.Add(time.Since(waiting))
		}
	}
	return m.look()
}

// pass charges work for going over bytes.
func (m *meter) pass(bytes int64) error {
	m.visited += bytes
	if m.allocated+m.visited < m.lookAt {
		return nil
	}
	return m.look()
}

// made charges for a value that is new, though its items need not be.
func (m *meter) made(value starlark.Value) error {
	var bytes int
	switch v := value.(type) {
	case starlark.Int:
		bits := bitsOf(v)
		if bits > mostBits {
			return m.stop(errLongInteger)
		}
		if bits == 0 {
			return nil
		}
		bytes = listBytes + bits/8
	case Fraction:
		bytes = listBytes + v.bits()/4
	case starlark.String, starlark.Bytes:
		bytes = itemBytes + starlark.Len(v)
	case starlark.Tuple, *starlark.List:
		bytes = listBytes + itemBytes*starlark.Len(v)
	case *starlark.Dict, *starlark.Set:
		bytes = tableBytes + entryBytes*starlark.Len(v)
	case *starlark.Function:
		bytes = entryBytes + 2*itemBytes*(v.NumParams()+v.NumFreeVars())
	}
	return m.allocate(1, int64(bytes))
}

// bitsOf returns an integer's length, or 0 if it fits a word.
func bitsOf(x starlark.Int) int {
	if _, fits := x.Int64(); fits {
		return 0
	}
	return x.BigInt().BitLen()
}

// visit charges for comparing, hashing or writing out a value, and returns its
// size. Parts that it shares count each time, as they do for those operations.
func (m *meter) visit(value starlark.Value, intoFunctions bool) (int64, error) {
	w := walker{room: m.limits.Memory, intoFunctions: intoFunctions}
	fits := w.walk(value, 0)
	m.sawFraction = m.sawFraction || w.sawFraction
	switch {
	case fits:
		size := m.limits.Memory - w.room
		return size, m.pass(size)
	case w.room >= 0:
		return 0, m.stop(errTooDeep)
	}
	return 0, m.tooLarge("a value, written out in full, is")
}

type walker struct {
	room                       int64
	intoFunctions, sawFraction bool
}

// walk reports whether the value fits the room and the depth.
func (w *walker) walk(value starlark.Value, depth int) bool {
	w.room -= itemBytes
	if w.room < 0 || depth > MostDepth {
		return false
	}
	fits := true
	switch v := value.(type) {
	case starlark.Int:
		w.room -= int64(bitsOf(v))
	case Fraction:
		w.room, w.sawFraction = w.room-int64(2*v.bits()), true
	case starlark.Bool, starlark.NoneType, nil:
	case starlark.String, starlark.Bytes:
		w.room -= int64(starlark.Len(v))
	case starlark.Tuple:
		for i := 0; fits && i < len(v); i++ {
			fits = w.walk(v[i], depth+1)
		}
	case *starlark.List:
		for i := 0; fits && i < v.Len(); i++ {
			fits = w.walk(v.Index(i), depth+1)
		}
	case *starlark.Function:
		w.room -= int64(len(v.Name()))
		for i := 0; fits && w.intoFunctions && i < v.NumParams(); i++ {
			fits = w.walk(v.ParamDefault(i), depth+1)
		}
		for i := 0; fits && w.intoFunctions && i < v.NumFreeVars(); i++ {
			_, held := v.FreeVar(i)
			fits = w.walk(held, depth+1)
		}
	case method:
		fits = !w.intoFunctions || w.walk(v.Receiver(), depth+1)
	case starlark.Iterable:
		fits = w.walkItems(v, depth)
	}
	return fits && w.room >= 0
}

func (w *walker) walkItems(items starlark.Iterable, depth int) bool {
	dict, isDict := items.(*starlark.Dict)
	if isDict {
		fits := true
		for key, item := range dict.Entries() {
			fits = w.walk(key, depth+1) && w.walk(item, depth+1)
			if !fits {
				break
			}
		}
		return fits
	}
	if items.Type() == "range" {
		return true // it is compared and written by its ends
	}
	iterator := items.Iterate()
	defer iterator.Done()
	for item := starlark.Value(nil); iterator.Next(&item); {
		if !w.walk(item, depth+1) {
			return false
		}
	}
	return true
}

// lengthOf returns how many items running over a value gives.
func lengthOf(value starlark.Value) (length int64) {
	items, iterable := value.(starlark.Iterable)
	if !iterable {
		return 0
	}
	if known := starlark.Len(value); known >= 0 {
		return int64(known)
	}
	if value.Type() == "range" {
		return 1 << 62 // its length overflowed
	}
	iterator := items.Iterate()
	defer iterator.Done()
	for item := starlark.Value(nil); iterator.Next(&item); {
		length++
	}
	return length
}
