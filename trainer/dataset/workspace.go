package dataset

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/scan"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Segmenter gives a file's sequences, as rules.Cut does.
type Segmenter func(*resolve.Program, *project.Source) ([]segment.Sequence, error)

// Workspace is a scan's session on a labelled folder, with paths that are relative to that folder as those of labels are.
type Workspace struct {
	// Files are those that a scan of the named paths covers.
	Files []string

	folder  string
	session *scan.Session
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
	session, err := scan.OpenSources(project.Options{Dir: folder, Paths: paths, FS: files})
	if err != nil {
		return nil, err
	}
	w := &Workspace{folder: folder, session: session}
	for _, path := range session.Files {
		w.Files = append(w.Files, w.Rel(path))
	}
	slices.Sort(w.Files)
	return w, nil
}

// Rel turns a path as reports show it into one relative to the folder.
func (w *Workspace) Rel(reported string) string {
	path, err := filepath.Rel(w.folder, w.session.Workspace.Abs(reported))
	if err != nil {
		return reported
	}
	return filepath.ToSlash(path)
}

// Batch is a scan's batch of parsed files, which takes paths in the labelled folder.
type Batch struct {
	*scan.Batch
	workspace *Workspace
}

// NewBatch starts with nothing loaded.
func (w *Workspace) NewBatch() *Batch { return &Batch{w.session.NewBatch(nil), w} }

// Load gives a file with all that it imports.
func (b *Batch) Load(path string) (*project.Source, error) {
	source, err := b.Batch.Load(b.workspace.session.Workspace.Rel(filepath.Join(b.workspace.folder, path)))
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

// EachSequence visits the sequences of some files, which share one batch. It passes over a file that cannot be read
// or is over a limit, since no row of such a file gives an example, and says why.
func (w *Workspace) EachSequence(paths []string, segmenter Segmenter, visit func(File, *segment.Sequence)) (skipped []error) {
	batch := w.NewBatch()
	for _, path := range paths {
		source, err := batch.Load(path)
		if err != nil {
			skipped = append(skipped, err)
			continue
		}
		sequences, err := segmenter(batch.Program, source)
		if err != nil {
			skipped = append(skipped, fmt.Errorf("%s: %w", path, err))
			continue
		}
		for i := range sequences {
			visit(File{path, source}, &sequences[i])
		}
	}
	return skipped
}
