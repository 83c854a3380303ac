// Package shardfile tells a file of saved counts by how it starts.
package shardfile

import (
	"io"
	"os"
	"strings"

	"github.com/bothways-go/bothways/internal/input"
)

// Marker is a shard's first key.
const Marker = `"bothways_shard"`

// Is reports whether a file is there and starts as a shard does.
func Is(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return HasMarker(file)
}

// HasMarker reports whether a text starts as a shard does.
func HasMarker(source io.Reader) bool {
	start, _ := io.ReadAll(io.LimitReader(input.NewTextReader(source), 100))
	rest, isObject := strings.CutPrefix(strings.TrimSpace(string(start)), "{")
	return isObject && strings.HasPrefix(strings.TrimSpace(rest), Marker)
}
