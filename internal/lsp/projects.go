package lsp

import (
	"path/filepath"
	"slices"

	"github.com/stip-ci/stip-ci/internal/diff"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/scan"
	"github.com/stip-ci/stip-ci/internal/settings"
)

// scope is what is scanned for the sake of a document: a folder, or one file in it.
type scope struct{ folder, file string }

// scopeOf gives the nearest folder with settings, or else the editor's folder or the repository that holds a file.
// A file that is in none of them is scanned alone, since its folder may be the user's whole home.
func scopeOf(path string, workspace []string) scope {
	for folder := filepath.Dir(path); ; folder = filepath.Dir(folder) {
		inWorkspace := slices.ContainsFunc(workspace, func(root string) bool { return project.Within(root, folder) })
		// In the editor's folder, a repository of its own is a submodule, and may be a dependency.
		isTop := slices.Contains(workspace, folder) || !inWorkspace && diff.Exists(filepath.Join(folder, ".git"))
		if isTop || diff.Exists(filepath.Join(folder, settings.FileName)) {
			return scope{folder: folder}
		}
		if folder == filepath.Dir(folder) {
			return scope{filepath.Dir(path), path}
		}
	}
}

// openProject is a session on the editor's version of a scope.
type openProject struct {
	*scan.Session // nil if err is set
	err           error
	files         *editorFiles
	unsaved       []string        // the open documents that are not on the disk
	logged        map[string]bool // the problems that have gone to the editor's log
}

func open(within scope, options scan.Options, texts map[string]string) *openProject {
	p := &openProject{files: newEditorFiles(texts), unsaved: unsavedAmong(texts), logged: map[string]bool{}}
	files := project.NewOverlay(p.files)
	for _, path := range p.unsaved {
		files.SetFunc(path, func() (string, error) { return p.files.ReadFile(path, project.MaxFileSize) })
	}
	options.Dir, options.FS, options.Fixes = within.folder, files, scan.EditorFixes
	if within.file != "" {
		options.Paths = []string{within.file}
	}
	if p.Session, p.err = scan.Open(options); p.err == nil {
		for _, path := range p.Inputs() {
			p.files.watch(p.files.contents, path, contentStamp)
		}
	}
	return p
}

func unsavedAmong(texts map[string]string) (paths []string) {
	for path := range texts {
		if !diff.Exists(path) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// update tells the session what has changed. It reports whether anything has, and whether the session is still of use.
func (p *openProject) update(texts map[string]string, lookAtDisk bool) (changed, usable bool) {
	if p.err != nil || !slices.Equal(p.unsaved, unsavedAmong(texts)) {
		return true, false
	}
	paths := p.files.setTexts(texts)
	if lookAtDisk {
		edited, more := p.files.changesOnDisk()
		if more {
			return true, false
		}
		paths = append(paths, edited...)
	}
	for _, path := range paths {
		p.Changed(p.Workspace.Rel(path))
	}
	return len(paths) > 0, true
}
