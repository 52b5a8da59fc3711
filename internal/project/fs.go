package project

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
)

// FS is all that a workspace asks of a file system. Paths are absolute, in the system's own form.
type FS interface {
	// Type gives the type bits of a file's mode, without following a link.
	Type(path string) (fs.FileMode, error)
	ReadDir(path string) ([]Entry, error)
	// ReadFile refuses anything but a regular file of at most limit bytes.
	ReadFile(path string, limit int64) (string, error)
	EvalSymlinks(path string) (string, error)
}

// Entry is a name in a folder.
type Entry struct {
	Name string
	Type fs.FileMode
}

// Disk is the real file system.
type Disk struct{}

// Type implements FS.
func (Disk) Type(path string) (fs.FileMode, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return 0, err
	}
	return seeThrough(path, info.Mode().Type()), nil
}

// ReadDir implements FS.
func (Disk) ReadDir(path string) ([]Entry, error) {
	listed, err := os.ReadDir(path)
	entries := make([]Entry, len(listed))
	for i, entry := range listed {
		entries[i] = Entry{entry.Name(), entry.Type()}
		if entry.Type()&fs.ModeIrregular != 0 {
			entries[i].Type = seeThrough(filepath.Join(path, entry.Name()), entry.Type())
		}
	}
	return entries, err
}

// seeThrough gives the type behind a Windows junction, which is how pnpm links packages there.
func seeThrough(path string, mode fs.FileMode) fs.FileMode {
	if mode&fs.ModeIrregular != 0 {
		if info, err := os.Stat(path); err == nil {
			return info.Mode().Type() &^ fs.ModeIrregular
		}
	}
	return mode
}

// ReadFile implements FS.
func (Disk) ReadFile(path string, limit int64) (string, error) {
	// Without O_NONBLOCK, opening a pipe waits for a writer.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	if info.Mode().Type()&^fs.ModeIrregular != 0 {
		return "", errNotRegular
	}
	atomicfile.Protect(path, info)
	if err := checkSize(info.Size(), limit); err != nil {
		return "", err
	}
	content := make([]byte, info.Size())
	if _, err := io.ReadFull(file, content); err != nil {
		return "", err
	}
	return unsafe.String(unsafe.SliceData(content), len(content)), nil // nothing else holds content
}

// EvalSymlinks implements FS.
func (Disk) EvalSymlinks(path string) (string, error) { return filepath.EvalSymlinks(path) }

var errNotRegular = errors.New("not a regular file")

func checkSize(size, limit int64) error {
	switch {
	case size <= limit:
		return nil
	case limit < 1<<20:
		return fmt.Errorf("it is over the size limit of %d KiB", limit>>10)
	}
	return fmt.Errorf("it is over the size limit of %d MiB", limit>>20)
}

// ReadText reads a configuration file as editors and shells save it: with or without a byte-order mark, and any line ending.
func ReadText(files FS, path string, limit int64) (string, error) {
	text, err := files.ReadFile(path, limit)
	if err != nil {
		return "", Cause(err)
	}
	text, _, err = transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), text)
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text), err
}

// Cause strips the operation and absolute path from a file error, for a message that names the file as reports do.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
