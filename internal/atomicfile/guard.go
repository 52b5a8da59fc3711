package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// maxLinks ends a loop of links, as Linux does.
const maxLinks = 40

// destination is where a write would go.
type destination struct {
	path string      // with links followed
	old  fs.FileInfo // nil for a new file
}

func (d destination) isStream() bool {
	return d.old != nil && (!d.old.Mode().IsRegular() || namesOpenFiles(filepath.Dir(d.path)))
}

func check(path string, others []string) (to destination, err error) {
	if to.path, err = Locate(path); err != nil {
		return to, err
	}
	if to.old, err = os.Stat(to.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return to, err
	}
	behindDescriptor, _ := filepath.EvalSymlinks(to.path)
	folder, err := os.Stat(filepath.Dir(to.path))
	switch {
	case isSolidity(path) || isSolidity(to.path) || isSolidity(behindDescriptor):
		return to, errors.New("a Solidity file is never overwritten")
	case err != nil || !folder.IsDir():
		return to, fmt.Errorf("%s is not a folder", filepath.Dir(path))
	case to.old != nil && to.old.IsDir():
		return to, errors.New("it is a folder")
	case to.old != nil && isInput(to.old):
		return to, errors.New("this command reads it, so it is not overwritten")
	}
	for _, other := range others {
		if to.replaces(other) {
			return to, errors.New("that would replace another of this command's files")
		}
	}
	return to, nil
}

func (d destination) replaces(other string) bool {
	if d.old != nil {
		return d.old.Mode().IsRegular() && leadsTo(other, d.old)
	}
	real, err := Locate(other)
	return err == nil && real == d.path
}

// Locate follows the links in a path, one name at a time as the system would, and refuses any that could have been planted.
// The path need not exist.
func Locate(path string) (string, error) {
	working, err := os.Getwd()
	if err == nil {
		working, err = filepath.EvalSymlinks(working)
	}
	if err != nil {
		return "", err
	}
	at, names := start(working, path)
	for links := 0; len(names) > 0; {
		folder := at
		at, names = filepath.Join(folder, names[0]), names[1:]
		target, err := os.Readlink(at)
		switch {
		case err != nil: // not a link
		case couldBePlanted(folder, working):
			return "", fmt.Errorf("%s is a symbolic link, which a pull request could have planted; name the real path", at)
		case len(names) == 0 && namesOpenFiles(folder):
		case links == maxLinks:
			return "", errors.New("it leads through too many links")
		default:
			var leading []string
			at, leading = start(folder, target)
			names = append(leading, names...)
			links++
		}
	}
	return at, nil
}

// start gives the folder in which a path starts, and its names from there.
func start(from, path string) (folder string, names []string) {
	volume := filepath.VolumeName(path)
	rest := filepath.ToSlash(path[len(volume):])
	if strings.HasPrefix(rest, "/") {
		if volume == "" {
			volume = filepath.VolumeName(from)
		}
		from = volume + string(filepath.Separator)
	}
	return from, strings.FieldsFunc(rest, func(r rune) bool { return r == '/' })
}

// couldBePlanted reports whether a folder may hold what a change brought: it lies in a git work tree, in a scanned folder
// or in the working folder. The top of the file system is none of these, since it holds the system's own links.
func couldBePlanted(folder, working string) bool {
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil || folder == working || isScanned(folder) {
			return true
		}
	}
	return false
}

// namesOpenFiles reports whether a folder's entries stand for files that are already open, as /dev/stdout and /dev/fd/3 do.
func namesOpenFiles(folder string) bool {
	return folder == "/dev" || folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") && filepath.Base(folder) == "fd"
}
