package scan

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// Batch holds parsed and resolved sources. It is safe for concurrent use; drop it to free the memory.
type Batch struct {
	*project.Loader
	Program *resolve.Program

	whole    []string // sorted
	version  int      // of the session, when the batch began
	projects sync.Map // those whose files newNeighbours has given
}

// NewBatch starts with nothing loaded. It parses whole the given files, and the function bodies of others when they are needed.
func (s *Session) NewBatch(whole []string) *Batch {
	s.mu.Lock()
	defer s.mu.Unlock()
	batch := &Batch{Loader: s.Workspace.NewLoader(whole), Program: resolve.NewProgram(), whole: whole, version: s.version}
	batch.Borrow(s.lender)
	return batch
}

// keepBatch starts a batch that all later work shares if it can, and whose trees the rest borrows. It is for a session whose
// files do not change. One with more files than a batch holds keeps nothing.
func (s *Session) keepBatch(whole []string) {
	if len(s.Files) <= project.MaxNeighbours {
		s.kept = s.NewBatch(whole)
		s.lender = project.Lender{Loader: s.kept.Loader}
	}
}

// batchFor gives a batch that parses whole some sorted files.
func (s *Session) batchFor(whole []string) *Batch {
	isLacking := func(path string) bool {
		_, found := slices.BinarySearch(s.kept.whole, path)
		return !found
	}
	if s.kept == nil || slices.ContainsFunc(whole, isLacking) {
		return s.NewBatch(whole)
	}
	return s.kept
}

// newNeighbours gives the files of a source's project, the first time that the batch is asked about that project.
func (b *Batch) newNeighbours(source *project.Source) []*project.Source {
	home := source.Project()
	if _, given := b.projects.LoadOrStore(home, true); given || home == nil {
		return nil
	}
	return home.Sources()
}

// outline parses one file without its function bodies or its imports. It is nil for a file that cannot be read.
func (s *Session) outline(path string) *solparser.File {
	if s.kept != nil {
		if source, err := s.kept.Load(path); err == nil {
			return source.Tree
		}
	}
	text, err := s.files.ReadFile(s.Workspace.Abs(path), project.MaxFileSize)
	if err != nil {
		return nil
	}
	return solparser.ParseDependency(text)
}

// Parsed files are kept for one batch only, which bounds memory. What two batches both import is parsed twice.
const (
	minBatch = 300
	maxBatch = 900
)

// nextBatch takes the first of the sorted files, up to the most prominent folder boundary, which is likely a project's.
func nextBatch(files []string) []string {
	// These may be one project, all of whose files each batch would read.
	if len(files) <= project.MaxNeighbours {
		return files
	}
	cut := minBatch
	for at := minBatch; at <= maxBatch; at++ {
		if sharedFolders(files[at-1], files[at]) < sharedFolders(files[cut-1], files[cut]) {
			cut = at
		}
	}
	return files[:cut]
}

func sharedFolders(a, b string) int {
	length := 0
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return strings.Count(a[:length], "/")
}

// inBatches calls do for each of the sorted files, on all cores. With whole, their function bodies are parsed at once.
// When ctx ends it returns at once, and the files in hand finish unheeded.
func (s *Session) inBatches(ctx context.Context, files []string, whole bool, do func(batch *Batch, path string)) error {
	type job struct {
		batch *Batch
		path  string
	}
	jobs := make(chan job, 64)
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(files)) {
		workers.Go(func() {
			for next := range jobs {
				if ctx.Err() == nil {
					do(next.batch, next.path)
				}
			}
		})
	}
	done := make(chan struct{})
	go func() {
		for len(files) > 0 && ctx.Err() == nil {
			paths := nextBatch(files)
			batch := s.batchFor(nil)
			if whole {
				batch = s.batchFor(paths)
				paths = batch.largestFirst(ctx, paths)
			}
			for _, path := range paths {
				jobs <- job{batch, path}
			}
			files = files[len(paths):]
		}
		close(jobs)
		workers.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	return ctx.Err()
}
