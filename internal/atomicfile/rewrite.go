package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
)

// Rewrite is the one way to change a Solidity file, for a user who has asked for that. It takes a real, absolute path.
// It replaces the file whole and keeps its permissions, provided that it is writable and still holds old.
func Rewrite(path, old, content string) error {
	info, err := os.Lstat(path)
	if err != nil {
		return explain(path, err)
	}
	switch real, err := filepath.EvalSymlinks(path); {
	case err != nil || real != path || !info.Mode().IsRegular():
		return explain(path, errors.New("it is not a regular file, or lies behind a symbolic link"))
	case info.Mode().Perm()&0o200 == 0:
		return explain(path, errors.New("it is read-only"))
	}
	unchanged := func() error {
		current, err := os.ReadFile(path)
		if err == nil && string(current) != old {
			return errors.New("it has changed since it was scanned")
		}
		return err
	}
	return explain(path, replace(path, []byte(content), info, unchanged))
}
