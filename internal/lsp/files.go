package lsp

import (
	"io/fs"
	"maps"
	"os"
	"sync"

	"github.com/stip-ci/stip-ci/internal/project"
)

// editorFiles is the disk with the editor's texts laid over it. It notes what it has seen of the disk, and so can tell what has
// changed there since. Many editors do not watch files for a server, or not those that git ignores.
type editorFiles struct {
	project.Disk

	mu    sync.Mutex
	texts map[string]string // of the open documents
	// contents holds the files that were read and the folders that were listed; kinds, the paths that were only looked for.
	contents map[string]stamp
	kinds    map[string]stamp
}

// stamp changes when a file does. It is zero for one that is absent.
type stamp struct {
	exists         bool
	kind           fs.FileMode
	size, modified int64
}

func kindStamp(path string) stamp {
	mode, err := project.Disk{}.Type(path)
	return stamp{exists: err == nil, kind: mode}
}

func contentStamp(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{true, info.Mode().Type(), info.Size(), info.ModTime().UnixNano()}
}

func newEditorFiles(texts map[string]string) *editorFiles {
	return &editorFiles{texts: texts, contents: map[string]stamp{}, kinds: map[string]stamp{}}
}

// watch notes a path as it is now, unless it is noted already. Call it before reading, so that no change falls in between.
func (f *editorFiles) watch(stamps map[string]stamp, path string, take func(string) stamp) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, noted := stamps[path]; !noted {
		stamps[path] = take(path)
	}
}

func (f *editorFiles) Type(path string) (fs.FileMode, error) {
	f.watch(f.kinds, path, kindStamp)
	return f.Disk.Type(path)
}

func (f *editorFiles) ReadDir(path string) ([]project.Entry, error) {
	f.watch(f.contents, path, contentStamp)
	return f.Disk.ReadDir(path)
}

func (f *editorFiles) ReadFile(path string, limit int64) (string, error) {
	f.mu.Lock()
	text, open := f.texts[path]
	f.mu.Unlock()
	if open {
		unsaved := project.NewOverlay(nil) // which applies the limit
		unsaved.Set(path, text)
		return unsaved.ReadFile(path, limit)
	}
	f.watch(f.contents, path, contentStamp)
	return f.Disk.ReadFile(path, limit)
}

// setTexts takes the open documents, and gives the paths whose text may now be another.
func (f *editorFiles) setTexts(texts map[string]string) (changed []string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for path, text := range texts {
		if old, open := f.texts[path]; !open || old != text {
			changed = append(changed, path)
			delete(f.contents, path)
		}
	}
	for path := range f.texts {
		if _, open := texts[path]; !open {
			changed = append(changed, path)
		}
	}
	f.texts = texts
	return changed
}

// changesOnDisk gives the Solidity files that were edited, and reports whether anything else changed: a file came or went,
// or a configuration was edited.
func (f *editorFiles) changesOnDisk() (edited []string, more bool) {
	f.mu.Lock()
	contents, kinds := maps.Clone(f.contents), maps.Clone(f.kinds)
	f.mu.Unlock()
	for path, old := range kinds {
		if kindStamp(path) != old {
			return nil, true
		}
	}
	for path, old := range contents {
		switch now := contentStamp(path); {
		case now == old:
		case !project.IsSolidity(path) || now.exists != old.exists || now.kind != old.kind:
			return nil, true
		default:
			edited = append(edited, path)
			f.mu.Lock()
			f.contents[path] = now
			f.mu.Unlock()
		}
	}
	return edited, false
}
