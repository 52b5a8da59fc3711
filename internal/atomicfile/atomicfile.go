// Package atomicfile writes a file whole or not at all.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write replaces the file at path, keeping its permissions and any link to it. After a failure the old content stands.
// A device or a pipe, such as /dev/stdout, cannot be replaced and is written in place.
func Write(path string, content []byte) error {
	if err := write(path, content); err != nil {
		// The cause alone, since the error names a temporary file that is gone by now.
		if cause := errors.Unwrap(err); cause != nil {
			err = cause
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func write(path string, content []byte) error {
	old, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return replace(path, content, nil)
	}
	if err != nil {
		return err
	}
	if !old.Mode().IsRegular() {
		return os.WriteFile(path, content, 0)
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	return replace(path, content, old)
}

func replace(path string, content []byte, old fs.FileInfo) (err error) {
	// os.CreateTemp would ignore the umask.
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".stip-ci-%x", rand.Uint64()))
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = file.Close()
			_ = os.Remove(name)
		}
	}()
	if old != nil {
		if err := file.Chmod(old.Mode().Perm()); err != nil {
			return err
		}
	}
	if _, err := file.Write(content); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	return os.Rename(name, path)
}
