package scan

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/stip-ci/stip-ci/internal/diff"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/project"
)

// Session owns a project's files. It remembers what each file gave when it was scanned, and which other files that rests on,
// so that after a change it scans only what the change can reach. It keeps no parsed file, except in a diff.
// Paths are as reports show them.
// Its methods are for one goroutine at a time.
type Session struct {
	Workspace *project.Workspace
	// Selection is the files that the paths and the settings select.
	project.Selection

	files   project.FS
	options Options
	config  *config // nil in a session that only reads
	// narrowed is set where the selection may be only a part of a project.
	narrowed bool
	// once is set where nothing will ask what a file depends on, which saves recording it.
	once bool
	// lasts is set where files may change, so that what one said has to be remembered.
	lasts bool
	// sparesDoubles is set where files that hold only test doubles are parsed but not analysed.
	sparesDoubles bool
	// only, if set, are the rules whose findings are wanted. A file may be given those of the others too.
	only []string
	// observe, if set, is shown each file as it joins the graph. It is called from several goroutines.
	observe func(*project.Source)
	// kept and lender are set in a diff, which goes over the same files several times.
	kept   *Batch
	lender project.Lender

	mu      sync.Mutex // also guards against work that was left to finish unheeded
	version int        // counts the calls of Changed, so that such work is dropped if it read older text
	results map[string]*fileResult
	graph   *graph
}

// Open starts a session under the settings, baseline and weights that a scan with these options uses. It ignores Diff.
func Open(options Options) (*Session, error) {
	w, err := project.Open(project.Options{Dir: options.Dir, Paths: options.Paths, FS: options.FS})
	if err != nil {
		return nil, err
	}
	s, err := openIn(w, options, nil)
	if err == nil {
		s.lasts = true
	}
	return s, err
}

// openIn takes the repository's own settings, baseline and weights from a trusted base, if it is given one.
func openIn(w *project.Workspace, options Options, trusted *diff.Base) (*Session, error) {
	config, err := loadConfig(w, options, trusted)
	if err != nil {
		return nil, err
	}
	return newSession(w, options, config), nil
}

// OpenSources starts a session that reads no settings and cannot scan, for a caller that has its own use for a Batch.
func OpenSources(options project.Options) (*Session, error) {
	w, err := project.Open(options)
	if err != nil {
		return nil, err
	}
	return newSession(w, Options{FS: options.FS}, nil), nil
}

func newSession(w *project.Workspace, options Options, config *config) *Session {
	options.Level = cmp.Or(options.Level, defaultLevel)
	s := &Session{Workspace: w, files: cmp.Or[project.FS](options.FS, project.Disk{}), options: options, config: config}
	var scope project.Scope
	if config != nil {
		scope = config.scope()
	}
	scope.Screen = options.PreCommit
	s.Selection = w.Select(scope)
	s.narrowed = w.Start != w.Root || len(w.Paths) > 1 || len(scope.Folders) > 0 || slices.ContainsFunc(w.Paths, project.IsSolidity)
	s.forgetAll()
	return s
}

// over starts a session with this one's settings on other paths, or on another version of the files.
func (s *Session) over(files project.FS, paths []string, screen bool) (*Session, error) {
	w, err := project.Open(project.Options{Dir: s.Workspace.Root, Paths: paths, FS: files})
	if err != nil {
		return nil, err
	}
	return newSession(w, Options{FS: files, Level: s.options.Level, PreCommit: screen}, s.config), nil
}

// restrict asks for the findings of some sorted rules, or with nil for all. It forgets the results that lack them.
func (s *Session) restrict(rules []string) {
	if !slices.Equal(s.only, rules) {
		s.only, s.results = rules, map[string]*fileResult{}
	}
}

func (s *Session) forgetAll() { s.results, s.graph = map[string]*fileResult{}, newGraph() }

// Selects reports whether a file is among the session's Files.
func (s *Session) Selects(path string) bool {
	_, found := slices.BinarySearch(s.Files, path)
	return found
}

// covers reports whether a file lies in one of the paths that were named.
func (s *Session) covers(path string) bool {
	return slices.ContainsFunc(s.Workspace.Paths, func(named string) bool { return project.Within(named, s.Workspace.Abs(path)) })
}

// Inputs gives the absolute paths of the settings, baseline and weights, and those where nearer settings would be.
func (s *Session) Inputs() []string {
	paths := append(settingsFiles(s.Workspace, s.options), s.config.baselinePath, s.config.weightsPath)
	return filter.Where(paths, func(path string) bool { return path != "" })
}

// wouldSelect gives those of some absent files that the session would select if they were there.
func (s *Session) wouldSelect(paths []string) ([]string, error) {
	if len(paths) == 0 || len(s.Workspace.Paths) == 0 {
		return nil, nil
	}
	files := project.NewOverlay(s.files)
	for _, path := range paths {
		files.Set(s.Workspace.Abs(path), "")
	}
	fuller, err := s.over(files, s.Workspace.Paths, false)
	if err != nil {
		return nil, err
	}
	return filter.Where(paths, fuller.Selects), nil
}

// Changed forgets the results that rest on a file whose text is now another. A session does not notice files that come or go,
// or a change of configuration: open a new one for those.
func (s *Session) Changed(path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.version++
	if !s.graph.complete || s.narrowed && !s.graph.has(path) {
		s.forgetAll()
		return
	}
	if !s.graph.has(path) {
		return
	}
	e, importers := edits{reshaped: []string{path}}, s.graph.importers([]string{path})
	maps.DeleteFunc(s.results, func(other string, _ *fileResult) bool { return importers[other] })
	// No result is left, as a rule, while one file is typed into.
	if len(s.results) > 0 {
		e.noteFormer(s, slices.Collect(maps.Keys(importers)), s.linksOf)
	}
	if tree := s.outline(path); tree == nil || !s.graph.refresh(path, tree) {
		s.forgetAll()
	}
	if len(s.results) == 0 {
		return
	}
	_, affected := s.dependents(e, s.linksOf)
	for dependent := range affected {
		delete(s.results, dependent)
	}
}

// Importers gives the selected files that import one of paths, however indirectly, and those of paths that are selected.
// Every finding that lies in one of paths comes from them.
func (s *Session) Importers(ctx context.Context, paths []string) ([]string, error) {
	if err := s.readGraph(ctx); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.among(s.graph.importers(paths)), nil
}

// among gives the selected files that a set holds.
func (s *Session) among(set map[string]bool) []string {
	return filter.Where(s.Files, func(path string) bool { return set[path] })
}

// Report gives what a scan of some of the session's files finds. It scans those whose results are not remembered.
func (s *Session) Report(ctx context.Context, files []string) (*Result, error) {
	head, err := s.analyse(ctx, files)
	if err != nil {
		return nil, err
	}
	return (&run{Session: s, ctx: ctx, head: head, partial: true}).result(), nil
}

// analyse gathers the results of sorted files, and first scans those that have none.
func (s *Session) analyse(ctx context.Context, files []string) (*analysis, error) {
	s.mu.Lock()
	version, unscanned := s.version, filter.Where(files, func(path string) bool { return s.results[path] == nil })
	s.mu.Unlock()
	done := 0
	err := s.inBatches(ctx, unscanned, true, func(batch *Batch, path string) {
		result := s.scanFile(batch, path)
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.version == version {
			s.results[path] = result
		}
		done++
		if s.options.Progress != nil && ctx.Err() == nil {
			s.options.Progress(done, len(unscanned))
		}
	})
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return gather(s.results, files), nil
}

// readGraph completes the graph. It parses no function body, which is most of what makes a diff cheap.
func (s *Session) readGraph(ctx context.Context) error {
	if err := s.readGraphFrom(ctx, s.Files); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.graph.complete = true
	return nil
}

// readGraphFrom adds some sorted files to the graph, with all that they import.
func (s *Session) readGraphFrom(ctx context.Context, files []string) error {
	s.mu.Lock()
	unread := filter.Where(files, func(path string) bool { return !s.graph.has(path) })
	s.mu.Unlock()
	return s.inBatches(ctx, unread, false, func(batch *Batch, path string) { _, _ = s.load(batch, path) })
}

// load gives a file, and adds it to the graph with all that it imports.
func (s *Session) load(batch *Batch, path string) (*project.Source, error) {
	source, err := batch.Load(path)
	if s.once {
		return source, err
	}
	s.record(batch, path, source)
	// A diff must also see a change to an implementation that its paths leave out.
	if source != nil && s.observe != nil && s.narrowed {
		for _, neighbour := range batch.newNeighbours(source) {
			s.record(batch, neighbour.Path, neighbour)
		}
	}
	return source, err
}

func (s *Session) record(batch *Batch, path string, source *project.Source) {
	s.mu.Lock()
	var added []*project.Source
	if s.version == batch.version {
		added = s.graph.add(path, source)
	}
	if s.lasts {
		s.graph.remember(added)
	}
	s.mu.Unlock()
	if s.observe != nil {
		for _, source := range added {
			s.observe(source)
		}
	}
}
