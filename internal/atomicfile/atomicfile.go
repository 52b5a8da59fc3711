// Package atomicfile is the one way in which a command writes a file. A file is written whole or not at all, and is
// never a Solidity file, one of the run's inputs, or behind a link that a pull request could have planted.
// Rewrite, which makes fixes, is the exception for Solidity files.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write replaces the file at path, if Check allows it, and keeps its permissions. After a failure the old content stands.
// A device, a pipe or an open file such as /dev/stderr cannot be replaced, and is added to.
func Write(path string, content []byte) error {
	to, err := check(path, nil)
	switch {
	case err != nil:
	case to.isStream():
		err = add(to.path, content)
	default:
		err = replace(to.path, content, to.old, func() error { return nil })
	}
	return explain(path, err)
}

// Check tells what would stop Write, before any long work. Others are the run's files that it has not yet read or written.
// An empty path is an output that was not asked for.
func Check(path string, others ...string) error {
	if path == "" {
		return nil
	}
	_, err := check(path, others)
	return explain(path, err)
}

// MakeFolder is os.MkdirAll, except that it follows only the links that Write would.
func MakeFolder(path string) error {
	real, err := Locate(path)
	if err == nil {
		err = os.MkdirAll(real, 0o755)
	}
	return explain(path, err)
}

func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	// The cause alone, since the error may name a temporary file that is gone by now.
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

func add(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	if _, err := file.Write(content); err != nil {
		_ = file.Close()
		return err
	}
	return file.Close()
}

// replace asks lastCheck just before the new file takes the place of the old.
func replace(path string, content []byte, old fs.FileInfo, lastCheck func() error) (err error) {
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
	if err := lastCheck(); err != nil {
		return err
	}
	return os.Rename(name, path)
}
