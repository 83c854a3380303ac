package shard

import (
	"errors"
	"os"
	"strconv"
	"strings"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/shardfile"
)

// Extension is the usual end of a shard's name. Any other will do.
const Extension = ".shard"

// find replaces each directory by the shards in it and below it. The draft of a save that was killed is hidden, and so left out.
func find(paths []string) (files []string, err error) {
	for _, path := range paths {
		found, findErr := input.Find(input.Disk, path, "shards", looksLikeShard)
		files, err = append(files, found...), errors.Join(err, findErr)
	}
	return files, err
}

// looksLikeShard tells shards from the logs and results that lie beside them.
func looksLikeShard(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && (input.HasExtension(path, Extension) || shardfile.Is(path))
}

// Ranges writes rising numbers as sbatch --array takes them: 2,5-7.
func Ranges(numbers []int) string {
	var ranges []string
	for i := 0; i < len(numbers); i++ {
		first, text := i, strconv.Itoa(numbers[i])
		for i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		if i > first {
			text += "-" + strconv.Itoa(numbers[i])
		}
		ranges = append(ranges, text)
	}
	return strings.Join(ranges, ",")
}
