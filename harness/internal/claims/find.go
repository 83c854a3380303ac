package claims

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/bothways-go/bothways/internal/input"
)

// LoadAll reads files, and the claims files in and below directories. Like
// [Loader.Load] it returns what it could read, together with every error.
func (l *Loader) LoadAll(paths []string) ([]*File, error) {
	var files []*File
	var errs []error
	seen := map[string]bool{}
	for _, given := range paths {
		found, err := l.find(given)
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

func (l *Loader) find(root string) (found []string, err error) {
	if info, err := fs.Stat(l.Files, root); err != nil || !info.IsDir() {
		return []string{root}, nil
	}
	err = fs.WalkDir(l.Files, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return input.FileError(name, err)
		case name != root && strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && input.HasExtension(name, ".yaml", ".yml"):
			found = append(found, name)
		}
		return nil
	})
	if err == nil && len(found) == 0 {
		err = input.Pos{File: root}.Errorf("the directory holds no claims files (.yaml or .yml)")
	}
	return found, err
}
