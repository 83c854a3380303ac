package model

import (
	"encoding/binary"
	"reflect"
	"sync"
	"unsafe"
)

// A packer turns states into bytes that are equal only for equal states, and back.
// It is safe for concurrent use.
type packer[S comparable] struct {
	isString, isPlain bool
	// spans are the bytes of a plain state that == looks at.
	spans []byteSpan

	// Any other state is packed as its place in states.
	mutex  sync.RWMutex
	places map[S]uint32
	states []S
}

type byteSpan struct{ start, end uintptr }

func newPacker[S comparable]() *packer[S] {
	t := reflect.TypeFor[S]()
	p := &packer[S]{isString: t.Kind() == reflect.String, places: map[S]uint32{}}
	p.isPlain = p.addSpans(t, 0)
	return p
}

// addSpans lists the bytes of a type at an offset, and reports whether it is made of whole numbers and booleans alone.
func (p *packer[S]) addSpans(t reflect.Type, offset uintptr) (isPlain bool) {
	isPlain = true
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for i := 0; i < t.NumField() && isPlain; i++ {
			field := t.Field(i)
			isPlain = field.Name == "_" || p.addSpans(field.Type, offset+field.Offset)
		}
	case kind == reflect.Array:
		for i := 0; i < t.Len() && isPlain; i++ {
			isPlain = p.addSpans(t.Elem(), offset+uintptr(i)*t.Elem().Size())
		}
	case kind < reflect.Bool || kind > reflect.Uintptr:
		return false
	case len(p.spans) > 0 && p.spans[len(p.spans)-1].end == offset:
		p.spans[len(p.spans)-1].end += t.Size()
	default:
		p.spans = append(p.spans, byteSpan{offset, offset + t.Size()})
	}
	return isPlain
}

func bytesOf[S any](state *S) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(state)), unsafe.Sizeof(*state))
}

// pack appends a state's bytes.
func (p *packer[S]) pack(packed []byte, state S) []byte {
	switch {
	case p.isString:
		return append(packed, *(*string)(unsafe.Pointer(&state))...)
	case p.isPlain:
		for _, span := range p.spans {
			packed = append(packed, bytesOf(&state)[span.start:span.end]...)
		}
		return packed
	}
	return binary.LittleEndian.AppendUint32(packed, p.placeOf(state))
}

func (p *packer[S]) placeOf(state S) uint32 {
	p.mutex.RLock()
	place, known := p.places[state]
	p.mutex.RUnlock()
	if known {
		return place
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	place, known = p.places[state]
	if !known {
		place = uint32(len(p.states))
		p.places[state], p.states = place, append(p.states, state)
	}
	return place
}

func (p *packer[S]) unpack(packed []byte) (state S) {
	switch {
	case p.isString:
		*(*string)(unsafe.Pointer(&state)) = string(packed)
	case p.isPlain:
		for _, span := range p.spans {
			packed = packed[copy(bytesOf(&state)[span.start:span.end], packed):]
		}
	default:
		p.mutex.RLock()
		defer p.mutex.RUnlock()
		return p.states[binary.LittleEndian.Uint32(packed)]
	}
	return state
}

// bytesPerState estimates what the packer itself keeps for each state.
func (p *packer[S]) bytesPerState() int64 {
	if p.isString || p.isPlain {
		return 0
	}
	return 4*int64(reflect.TypeFor[S]().Size()) + 16
}
