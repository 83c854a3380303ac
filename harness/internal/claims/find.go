package claims

import (
	"errors"
	"path/filepath"

	"github.com/bothways-go/bothways/internal/input"
)

// LoadAll reads files, and the claims files in and below directories. Like
// [Loader.Load] it returns what it could read, together with every error.
func (l *Loader) LoadAll(paths []string) ([]*File, error) {
	var files []*File
	var errs []error
	seen := map[string]bool{}
	for _, given := range paths {
		found, err := input.Find(l.Files, given, "claims files (.yaml or .yml)", isYAML)
		errs = append(errs, err)
		for _, name := range found {
			if seen[filepath.Clean(name)] {
				continue
			}
			seen[filepath.Clean(name)] = true
			file, err := l.Load(name)
			files, errs = append(files, file), append(errs, err)
		}
	}
	return files, errors.Join(errs...)
}

func isYAML(name string) bool { return input.HasExtension(name, ".yaml", ".yml") }
