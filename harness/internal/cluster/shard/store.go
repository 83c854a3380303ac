package shard

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/outfile"
)

// A SaveError says that progress could not be saved.
type SaveError struct {
	Path string
	Err  error
}

// Error names the file and the cause.
func (e *SaveError) Error() string {
	return fmt.Sprintf("%s: cannot save: %v; any earlier save is intact, and the same command resumes it", e.Path, e.Err)
}

// Unwrap returns the cause.
func (e *SaveError) Unwrap() error { return e.Err }

// A Store is the file of one shard. It takes no lock, as a cluster's file system
// may have none. Each save is whole and atomic instead, and first looks at what
// is there, so processes that share a file at worst repeat each other's work.
type Store struct {
	path   string
	limits input.Limits
	file   outfile.File
}

// OpenStore refuses a path that cannot hold a shard. It changes nothing.
func OpenStore(path string, limits input.Limits) (*Store, error) {
	if info, err := os.Stat(path); path == "-" || err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil, input.FileError(path, errors.New("a shard is saved many times, so it needs a plain file"))
	}
	store := &Store{path: path, limits: limits}
	found, err := store.read()
	if info, statErr := os.Stat(path); err != nil && statErr == nil && !info.IsDir() {
		return nil, err
	}
	// A finished file is not written again, and so may be read-only.
	store.file, err = outfile.Check(path)
	if err != nil && (found == nil || !found.Finished()) {
		return nil, input.FileError(path, fmt.Errorf("cannot write there: %w", err))
	}
	return store, nil
}

const untouched = "it is left as it is; to resume a run, give its arguments as they were typed, or else choose another --out"

// read returns nil if there is no file.
func (st *Store) read() (*Shard, error) {
	found, err := Read(st.path, st.limits)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("%w; %s", err, untouched)
	}
	return found, nil
}

// load returns the saved state of the same shard as s, or nil if there is no file.
func (st *Store) load(s *Shard) (*Shard, error) {
	found, err := st.read()
	switch {
	case found == nil:
		return nil, err
	case found.Run.ID() != s.Run.ID():
		return nil, input.FileError(st.path, fmt.Errorf("the file belongs to another run: %s; %s", found.Run.difference(s.Run), untouched))
	case found.Number != s.Number:
		return nil, input.FileError(st.path, fmt.Errorf("the file holds shard %d, not %d; %s", found.Number, s.Number, untouched))
	}
	return found, nil
}

// sync brings s and the file to whichever is further on, in each experiment.
func (st *Store) sync(s *Shard) error {
	saved, err := st.load(s)
	if err != nil {
		return err
	}
	write := st.file.Create
	if saved != nil {
		isAhead := s.Failure != "" && s.Failure != saved.Failure
		for i, part := range saved.Parts {
			isAhead = isAhead || s.Parts[i].Trials > part.Trials
			if part.Trials > s.Parts[i].Trials {
				s.Parts[i] = part
			}
		}
		write = st.file.Write
		if !isAhead {
			return nil
		}
	}
	data, err := s.encode()
	if err == nil {
		err = write(data)
	}
	if errors.Is(err, fs.ErrExist) && saved == nil {
		// Another process made the file first.
		saved, err = st.load(s)
		if saved != nil {
			return st.sync(s)
		}
		return errors.Join(err, input.FileError(st.path, errors.New("another process is writing there")))
	} else if err != nil {
		return &SaveError{st.path, err}
	}
	return nil
}
