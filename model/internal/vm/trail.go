package vm

import "github.com/bothways-go/bothways/model/internal/engine"

// A trail keeps one path to each frame, as a tree. A path words a fault, and tells a policy's decisions apart.

// A trailEntry adds options[start:end] to the path of an earlier one.
type trailEntry struct{ before, start, end int32 }

// currentPath is good until it is called again.
func (x *explorer) currentPath() []byte {
	x.path = x.path[:0]
	if x.from != nil {
		x.appendTrail(x.from.trail)
	}
	x.path = x.appendTaken(x.path)
	return x.path
}

// reportMerge says that the current path goes on as a frame's does.
func (x *explorer) reportMerge(into *frame) {
	length := len(x.currentPath())
	x.appendTrail(into.trail)
	x.out.Merge(x.path[:length], x.path[length:])
}

func (x *explorer) appendTrail(last int32) {
	if entry := x.trail[last]; last > 0 {
		x.appendTrail(entry.before)
		x.path = append(x.path, x.options[entry.start:entry.end]...)
	}
}

func (x *explorer) appendTaken(path []byte) []byte {
	for _, option := range x.taken {
		path = engine.AppendPath(path, option)
	}
	return path
}
