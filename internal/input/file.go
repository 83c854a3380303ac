package input

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Disk opens paths as the operating system does, absolute ones and ".." included.
var Disk fs.FS = disk{}

type disk struct{}

func (disk) Open(name string) (fs.File, error) { return os.Open(name) }

// Stat keeps [fs.Stat] from opening the file, which would use up a named pipe.
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// ReadFile returns a file's bytes, and stops reading at the size limit.
func ReadFile(files fs.FS, name string, limits Limits) ([]byte, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, FileError(name, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, limits.FileSize+1))
	if err == nil && int64(len(data)) > limits.FileSize {
		err = limits.TooLarge()
	}
	if err != nil {
		return nil, FileError(name, err)
	}
	return data, nil
}

// Find returns the wanted files in and below a directory, but for hidden ones. Any other path
// stands for itself. It is an error if a directory has none, which the noun then names.
func Find(files fs.FS, root, noun string, isWanted func(name string) bool) (found []string, err error) {
	if info, err := fs.Stat(files, root); err != nil || !info.IsDir() {
		return []string{root}, nil
	}
	err = fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return FileError(name, err)
		case name != root && strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && isWanted(name):
			found = append(found, name)
		}
		return nil
	})
	if err == nil && len(found) == 0 {
		err = Pos{File: root}.Errorf("the directory holds no %s", noun)
	}
	return found, err
}

// FileError puts the file's name before the cause, once.
func FileError(name string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return &Error{Pos: Pos{File: name}, Err: err}
}

// ParseFile reads a file that holds one YAML document.
func ParseFile(files fs.FS, name string, limits Limits) (Value, error) {
	data, err := ReadFile(files, name, limits)
	if err != nil {
		return Value{}, err
	}
	return Parse(name, data, limits)
}

// Beside returns the path of a file that another one names: relative to that
// one's folder, unless it is absolute.
func Beside(file, name string) string {
	// Backslashes are how the path was typed on Windows.
	name = strings.ReplaceAll(name, `\`, "/")
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.ToSlash(filepath.Join(filepath.Dir(file), name))
}

// HasExtension reports whether a file's name has one of the extensions, such as ".md", in any letter case.
func HasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}
