package atomicfile

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// inputs holds what this process has read. It is kept here, and not handed to Write, so that no caller can leave a file out.
var inputs = struct {
	sync.Mutex
	files   map[string]fs.FileInfo // by the path that was opened
	folders map[string]bool        // by real path
}{files: map[string]fs.FileInfo{}, folders: map[string]bool{}}

// Protect records a file that the run reads, which Write will then refuse to replace.
func Protect(path string, info fs.FileInfo) {
	if isSolidity(path) || !info.Mode().IsRegular() {
		return // the first kind is refused anyway, and the second is never replaced
	}
	inputs.Lock()
	defer inputs.Unlock()
	inputs.files[path] = info
}

// Distrust records the real path of a folder that the run scans. Write will follow no link in it.
func Distrust(folder string) {
	inputs.Lock()
	defer inputs.Unlock()
	inputs.folders[folder] = true
}

// Open is os.Open for one of the run's inputs.
func Open(path string) (*os.File, error) {
	protectPath(path)
	return os.Open(path)
}

// ReadFile is os.ReadFile for one of the run's inputs.
func ReadFile(path string) ([]byte, error) {
	protectPath(path)
	return os.ReadFile(path)
}

func protectPath(path string) {
	if info, err := os.Stat(path); err == nil {
		Protect(path, info)
	}
}

// Release lets Write replace a file that the run has read, for a command whose purpose is to bring that file up to date.
func Release(path string) {
	if info, err := os.Stat(path); err == nil {
		inputs.Lock()
		defer inputs.Unlock()
		maps.DeleteFunc(inputs.files, func(_ string, input fs.FileInfo) bool { return os.SameFile(input, info) })
	}
}

// ForgetInputs starts a new run in the same process.
func ForgetInputs() {
	inputs.Lock()
	defer inputs.Unlock()
	clear(inputs.files)
	clear(inputs.folders)
}

func isInput(file fs.FileInfo) bool {
	inputs.Lock()
	defer inputs.Unlock()
	for path, input := range inputs.files {
		// A deleted file's identity may have gone to a new one, so the input must still be where it was read.
		if os.SameFile(input, file) && leadsTo(path, file) {
			return true
		}
	}
	return false
}

func isScanned(folder string) bool {
	inputs.Lock()
	defer inputs.Unlock()
	return inputs.folders[folder]
}

func leadsTo(path string, file fs.FileInfo) bool {
	info, err := os.Stat(path)
	return err == nil && os.SameFile(info, file)
}

func isSolidity(path string) bool { return strings.EqualFold(filepath.Ext(path), ".sol") }
