package cli

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"

	"github.com/bothways-go/bothways/harness/internal/claims"
)

// This file has all the tuning of the garbage collector. By default it first runs at
// 4 MB, and then whenever the heap has doubled. That is too soon for a short command,
// which would spend a tenth of its time there, and too late when most of the heap stays
// in use, as in a large game or a long table, where garbage would double the memory.

// delayFirstCollection lets a short command end without one.
func delayFirstCollection() {
	const percentOf4MB = 400
	usual := debug.SetGCPercent(percentOf4MB)
	afterCollection(usual, percentOf4MB)
}

// afterCollection sets the share of garbage after each one. It is a quarter of the usual
// while the heap is large and has few pointers, as a game's graph does, since collecting then costs little.
func afterCollection(usual, present int) {
	const large, scannedPart = 64 << 20, 8
	runtime.AddCleanup(new([32]byte), func(percent int) {
		heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
		metrics.Read(heap)
		if live := heap[0].Value.Uint64(); live > large && heap[1].Value.Uint64() < live/scannedPart && usual > 0 {
			percent /= 4
		}
		if percent != present {
			debug.SetGCPercent(percent)
		}
		afterCollection(usual, percent)
	}, usual)
}

// collectNear has the collector work harder as the heap nears the exact side's limit, in bytes.
func collectNear(limit int64) {
	const least = 512 << 20
	debug.SetMemoryLimit(max(limit, least))
}

// collectOftenIfLong has the collector run more often if a file has a long table.
func collectOftenIfLong(files []*claims.File, asJSON bool) (restore func()) {
	const longTable = 20_000
	if !slices.ContainsFunc(files, func(file *claims.File) bool { return len(file.Claims) > longTable }) {
		return func() {}
	}
	// JSON is written in a stream, and so has room for more garbage than a document has.
	garbagePercent := 10
	if asJSON {
		garbagePercent = 25
	}
	before := debug.SetGCPercent(garbagePercent)
	return func() { debug.SetGCPercent(before) }
}
