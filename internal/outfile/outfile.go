// Package outfile writes a file whole or not at all, and guards what it would replace.
package outfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// A File is a path that could be written when it was checked.
type File struct {
	path string
	// existing is nil for a new file.
	existing fs.FileInfo
}

// Check refuses a path that cannot be written. It leaves nothing behind, and
// changes no file that is there.
func Check(path string) (File, error) {
	if path == "" {
		return File{}, errors.New("the file's name is empty")
	}
	existing, err := os.Stat(path)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return File{}, cause(err)
	case err == nil && existing.IsDir() || os.IsPathSeparator(path[len(path)-1]):
		return File{}, errors.New("it is a directory; name a file in it")
	case err == nil && !existing.Mode().IsRegular():
		return File{path, existing}, nil
	case err == nil:
		// A rename would replace even a file that is read-only.
		probe, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return File{}, cause(err)
		}
		probe.Close()
	}
	f := File{existing: existing}
	if f.path, err = resolve(path); err != nil {
		return File{}, cause(err)
	}
	probe, err := f.temporary()
	if err != nil {
		return File{}, cause(err)
	}
	return f, cause(errors.Join(probe.Close(), os.Remove(probe.Name())))
}

// Write checks a path and replaces its file.
func Write(path string, data []byte) error {
	file, err := Check(path)
	if err != nil {
		return err
	}
	return file.Write(data)
}

// resolve follows links, so that a rename replaces the file and not the link to it.
func resolve(path string) (string, error) {
	for {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if errors.Is(err, fs.ErrNotExist) {
			return "", errors.New("its directory does not exist")
		} else if err != nil {
			return "", err
		}
		// A loop of links has already failed in os.Stat.
		target, err := os.Readlink(filepath.Join(folder, name))
		if err != nil {
			return filepath.Abs(filepath.Join(folder, name))
		}
		path = target
		if !filepath.IsAbs(target) {
			path = folder + string(filepath.Separator) + target
		}
	}
}

// is reports whether writing f would replace the file that info describes.
func (f File) is(info fs.FileInfo) bool {
	return f.existing != nil && f.existing.Mode().IsRegular() && os.SameFile(f.existing, info)
}

// overlaps reports whether writing one of two files would replace the other.
func (f File) overlaps(other File) bool {
	return f.existing == nil && f.path == other.path || other.existing != nil && f.is(other.existing)
}

// Replaces returns what writing f would replace: nothing for a new file, a device or a pipe.
func (f File) Replaces() ([]byte, error) {
	if f.existing == nil || !f.existing.Mode().IsRegular() {
		return nil, nil
	}
	data, err := os.ReadFile(f.path)
	return data, cause(err)
}

func (f File) temporary() (*os.File, error) {
	return os.OpenFile(filepath.Join(filepath.Dir(f.path), fmt.Sprintf(".bothways-%x", rand.Uint64())), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// Write replaces the file. If it fails, what was there is still there. A
// device or a pipe is simply written to. A rename that Windows refuses for a
// moment, as while a virus scanner has the file open, is tried again.
func (f File) Write(data []byte) error {
	if f.existing != nil && !f.existing.Mode().IsRegular() {
		return cause(os.WriteFile(f.path, data, 0o666))
	}
	return f.publish(data, robustio.Rename)
}

// Create is Write for a file that must not exist. If one does, even by a race,
// it stays, and the error is [fs.ErrExist].
func (f File) Create(data []byte) error {
	return f.publish(data, func(draft, path string) error {
		err := os.Link(draft, path)
		if _, statErr := os.Lstat(path); err != nil && statErr != nil {
			// Some file systems have no links.
			return robustio.Rename(draft, path)
		} else if err != nil {
			return fs.ErrExist
		}
		os.Remove(draft)
		return nil
	})
}

// publish gives a draft the file's name once all of it is on the disk.
func (f File) publish(data []byte, move func(draft, path string) error) error {
	draft, err := f.temporary()
	if err != nil {
		return cause(err)
	}
	if f.existing != nil {
		// Some file systems have no modes to keep.
		_ = draft.Chmod(f.existing.Mode().Perm())
	}
	if _, err = draft.Write(data); err == nil {
		err = draft.Sync()
	}
	if err = errors.Join(err, draft.Close()); err == nil {
		err = move(draft.Name(), f.path)
	}
	if err != nil {
		os.Remove(draft.Name())
	}
	return cause(err)
}

// cause drops the path from an error, as it may be the temporary file's.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	} else if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}
