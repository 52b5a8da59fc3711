package project

import (
	"cmp"
	"io/fs"
	"maps"
	"path/filepath"
)

// Overlay is a file system with some files replaced, added or removed. Change it only before a workspace reads it.
type Overlay struct {
	base    FS
	files   map[string]func() (string, error)
	removed map[string]bool
	folders map[string]map[string]fs.FileMode // the entries that lead to files
}

// NewOverlay lays an empty overlay over base. With a nil base it holds only the files that are set.
func NewOverlay(base FS) *Overlay {
	return &Overlay{base, map[string]func() (string, error){}, map[string]bool{}, map[string]map[string]fs.FileMode{}}
}

// Set gives the file at an absolute path, with no link in it, a text.
func (o *Overlay) Set(path, text string) {
	o.SetFunc(path, func() (string, error) { return text, nil })
}

// SetFunc is Set for a text that is fetched each time that it is read.
func (o *Overlay) SetFunc(path string, read func() (string, error)) {
	path = filepath.Clean(path)
	o.files[path] = read
	mode := fs.FileMode(0)
	for parent := filepath.Dir(path); parent != path; path, parent, mode = parent, filepath.Dir(parent), fs.ModeDir {
		if o.folders[parent] == nil {
			o.folders[parent] = map[string]fs.FileMode{}
		} else if o.folders[parent][filepath.Base(path)].IsDir() && mode.IsDir() {
			return
		}
		o.folders[parent][filepath.Base(path)] = mode
	}
}

// Remove hides a file of the base.
func (o *Overlay) Remove(path string) { o.removed[filepath.Clean(path)] = true }

func (o *Overlay) hides(path string) bool { return o.base == nil || o.removed[path] }

// Type implements FS.
func (o *Overlay) Type(path string) (fs.FileMode, error) {
	if _, ok := o.files[path]; ok {
		return 0, nil
	}
	if o.folders[path] != nil {
		return fs.ModeDir, nil
	}
	if o.hides(path) {
		return 0, fs.ErrNotExist
	}
	return o.base.Type(path)
}

// ReadDir implements FS.
func (o *Overlay) ReadDir(path string) ([]Entry, error) {
	var below []Entry
	err := fs.ErrNotExist
	if !o.hides(path) {
		below, err = o.base.ReadDir(path)
	}
	if err != nil && o.folders[path] == nil {
		return nil, err
	}
	types := map[string]fs.FileMode{}
	for _, entry := range below {
		if !o.removed[filepath.Join(path, entry.Name)] {
			types[entry.Name] = entry.Type
		}
	}
	maps.Copy(types, o.folders[path])
	entries := make([]Entry, 0, len(types))
	for name, mode := range types {
		entries = append(entries, Entry{name, mode})
	}
	return entries, nil
}

// ReadFile implements FS.
func (o *Overlay) ReadFile(path string, limit int64) (string, error) {
	if read, ok := o.files[path]; ok {
		text, err := read()
		return text, cmp.Or(err, checkSize(int64(len(text)), limit))
	}
	if o.hides(path) {
		return "", fs.ErrNotExist
	}
	return o.base.ReadFile(path, limit)
}

// EvalSymlinks implements FS.
func (o *Overlay) EvalSymlinks(path string) (string, error) {
	if _, ok := o.files[path]; ok || o.folders[path] != nil {
		return path, nil
	}
	if o.hides(path) {
		return "", fs.ErrNotExist
	}
	return o.base.EvalSymlinks(path)
}
