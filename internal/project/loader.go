package project

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/stip-ci/stip-ci/solparser"
)

// The limits on one Solidity file.
const (
	MaxFileSize = 8 << 20 // bytes
	MaxImports  = 10_000
)

// Loader parses files and follows their imports, each file once. It is safe for concurrent use.
// It keeps all that it has loaded: drop it to free the memory.
type Loader struct {
	workspace *Workspace
	whole     map[string]bool
	revision  *revision // nil unless Revised made it
	lender    Lender
	// borrower is the first loader of the same workspace to use its trees.
	borrower atomic.Pointer[Loader]

	mu    sync.Mutex
	units map[*node]*unit

	projects sync.Map // the *Project of each folder
}

// unit is a Source in the making. Parsing and linking are separate steps so that a cycle of imports cannot deadlock.
type unit struct {
	file   *node
	source Source
	err    error

	parseOnce, linkOnce sync.Once
	imports             []*unit
	missing             []MissingImport
	complete            atomic.Bool // everything that it reaches is linked
}

// NewLoader makes a loader that parses whole the given files, and with them the user's own that no scan would find errors in.
// In any other file a body is parsed when it is first asked for.
func (w *Workspace) NewLoader(files []string) *Loader {
	whole := make(map[string]bool, len(files))
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, path := range files {
		whole[path], w.scanned[path] = true, true
	}
	return &Loader{workspace: w, whole: whole, units: map[*node]*unit{}}
}

// Load gives a file, named as reports show it, with all that it imports. Syntax errors are in its tree.
func (l *Loader) Load(path string) (*Source, error) {
	file := l.workspace.root.find(path)
	if file == nil {
		return nil, l.workspace.root.whyAbsent(path)
	}
	start := l.parse(file)
	if start.err != nil {
		return nil, start.err
	}
	reached := map[*unit]bool{start: true}
	for queue := []*unit{start}; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		next.linkOnce.Do(func() { l.link(next) })
		for _, imported := range next.imports {
			if !reached[imported] && !imported.complete.Load() {
				reached[imported] = true
				queue = append(queue, imported)
			}
		}
	}
	for done := range reached {
		done.complete.Store(true)
	}
	return &start.source, nil
}

// Missing tells what is lacking in the imports of a source that this loader gave.
func (l *Loader) Missing(source *Source) []MissingImport {
	return l.parse(l.workspace.root.find(source.Path)).missing
}

func (l *Loader) parse(file *node) *unit {
	l.mu.Lock()
	u := l.units[file]
	if u == nil {
		u = &unit{file: file}
		l.units[file] = u
	}
	l.mu.Unlock()
	u.parseOnce.Do(func() {
		if l.revision != nil && file != l.revision.file {
			u.source, u.err = l.borrow(file)
			return
		}
		if tree := l.lentTree(file); tree != nil {
			u.source = l.sourceOf(file)
			u.source.Tree = tree
			return
		}
		u.source, u.err = l.read(file)
		if u.err == nil {
			l.watchBodies(&u.source)
		}
	})
	return u
}

func (l *Loader) read(file *node) (source Source, err error) {
	text, err := l.textOf(file)
	if err != nil {
		return Source{}, Cause(err)
	}
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n") // editors and solc take a lone CR for a line's end
	}
	source = l.sourceOf(file)
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the parser crashed, which is a bug in stip-ci: %v", cause)
		}
	}()
	if l.parsesWhole(file, source.Path) {
		source.Tree = solparser.Parse(text)
	} else {
		source.Tree = solparser.ParseDependency(text)
	}
	if len(source.Tree.Imports) > MaxImports {
		return Source{}, fmt.Errorf("it is over the limit of %d imports", MaxImports)
	}
	return source, nil
}

// sourceOf gives a file's source without its tree and its imports.
func (l *Loader) sourceOf(file *node) Source {
	w := l.workspace
	return Source{Path: w.nameOf(file), Dependency: w.isDependency(file), Compilers: w.compilers(file), loader: l}
}

func (l *Loader) parsesWhole(file *node, path string) bool {
	return l.whole[path] || len(l.whole) > 0 && !l.workspace.selected[file] && !l.workspace.isDependency(file)
}

func (l *Loader) link(u *unit) {
	u.source.Imports = make([]*Source, len(u.source.Tree.Imports))
	for i, directive := range u.source.Tree.Imports {
		file, err := l.workspace.resolve(u.file, directive.Path)
		if err != nil {
			l.lacks(u, directive, "was not found: "+err.Error())
			continue
		}
		imported := l.parse(file)
		if imported.err != nil {
			l.lacks(u, directive, "cannot be read: "+imported.err.Error())
			continue
		}
		u.source.Imports[i] = &imported.source
		u.imports = append(u.imports, imported)
		l.checkImported(u, directive, imported)
	}
}

// Load is the short way to every file that the options select. Any file that cannot be read is an error.
func Load(options Options) ([]*Source, error) {
	w, err := Open(options)
	if err != nil {
		return nil, err
	}
	files := w.Select(Scope{}).Files
	loader := w.NewLoader(files)
	var sources []*Source
	for _, path := range files {
		source, err := loader.Load(path)
		if err != nil {
			return nil, fmt.Errorf("%s cannot be read: %w", path, err)
		}
		sources = append(sources, source)
	}
	for _, problem := range w.Problems() {
		if problem.Unscanned {
			err = cmp.Or(err, errors.New(problem.Path+" "+problem.Message))
		}
	}
	return sources, err
}
