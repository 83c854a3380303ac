package hugepages

import (
	"syscall"
	"unsafe"
)

// Advise is for a new array, and does nothing to a small one. A refusal costs only time.
func Advise[T any](array []T) {
	const huge = 2 << 20
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(array))), uintptr(cap(array))*unsafe.Sizeof(array[0]))
	if len(bytes) >= 2*huge {
		_ = syscall.Madvise(bytes, syscall.MADV_HUGEPAGE)
	}
}
