package dataset

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Segmenter gives a file's sequences, as rules.Cut does.
type Segmenter func(*resolve.Program, *project.Source) ([]segment.Sequence, error)

// Workspace reads the files of a labelled folder as a scan would. Its paths are relative to that folder.
type Workspace struct {
	// Files are those that a scan of the named paths covers.
	Files []string

	folder string
	inner  *project.Workspace
}

// OpenWorkspace opens folder as `stip-ci scan PATH...` run inside it would.
func OpenWorkspace(folder string, paths []string) (*Workspace, error) {
	return openWorkspace(project.Disk{}, folder, paths)
}

func openWorkspace(files project.FS, folder string, paths []string) (*Workspace, error) {
	folder, err := filepath.Abs(folder)
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	if err != nil {
		return nil, err
	}
	inner, err := project.Open(project.Options{Dir: folder, Paths: paths, FS: files})
	if err != nil {
		return nil, err
	}
	w := &Workspace{folder: folder, inner: inner}
	for _, path := range inner.Select(project.Scope{}).Files {
		w.Files = append(w.Files, w.Rel(path))
	}
	slices.Sort(w.Files)
	return w, nil
}

// Rel turns a path as reports show it into one relative to the folder.
func (w *Workspace) Rel(reported string) string {
	path, err := filepath.Rel(w.folder, w.inner.Abs(reported))
	if err != nil {
		return reported
	}
	return filepath.ToSlash(path)
}

// Session holds parsed and resolved sources. It is safe for concurrent use; drop it to free the memory.
type Session struct {
	Program   *resolve.Program
	workspace *Workspace
	loader    *project.Loader
}

// NewSession starts with nothing loaded.
func (w *Workspace) NewSession() *Session {
	return &Session{resolve.NewProgram(), w, w.inner.NewLoader(nil)}
}

// Load gives a file with all that it imports.
func (s *Session) Load(path string) (*project.Source, error) {
	source, err := s.loader.Load(s.workspace.inner.Rel(filepath.Join(s.workspace.folder, path)))
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", path, err)
	}
	return source, nil
}

// File is a source with its path in the labelled folder.
type File struct {
	Path   string
	Source *project.Source
}

// EachSequence visits the sequences of some files, which share one session. It passes over a file that cannot be read
// or is over a limit, since no row of such a file gives an example.
func (w *Workspace) EachSequence(paths []string, segmenter Segmenter, visit func(File, *segment.Sequence)) {
	session := w.NewSession()
	for _, path := range paths {
		source, err := session.Load(path)
		if err != nil {
			continue
		}
		sequences, err := segmenter(session.Program, source)
		if err != nil {
			continue
		}
		for i := range sequences {
			visit(File{path, source}, &sequences[i])
		}
	}
}
