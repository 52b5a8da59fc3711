package lsp

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/scan"
)

const (
	// typingPause is how long the files around an edited one wait, so that they take no time from the next keystroke.
	typingPause = 150 * time.Millisecond
	// lookInterval is the least time between two looks at the disk.
	lookInterval = time.Second
	// restPerLook makes that time longer in a large project, to hold the looks to a fiftieth of one core.
	restPerLook = 50
)

// checker scans in rounds, on a goroutine of its own. A round first gives each edited document the findings of its own contracts.
// It then gives every document those that show only through other files, and ends early if there is another edit.
type checker struct {
	*server
	options   scan.Options
	projects  map[scope]*openProject
	published map[uri.URI]publication
	checked   int  // the revision that the last round saw
	pending   bool // a round was ended early
}

// publication is what the editor was last told of a document.
type publication struct {
	revision    int
	diagnostics []protocol.Diagnostic
}

// round is the documents as they were when it began, the last edited first.
type round struct {
	documents  []document
	texts      map[string]string
	folders    []string
	encoding   protocol.PositionEncodingKind
	revision   int
	lookAtDisk bool
}

func (c *checker) run(ctx context.Context) {
	c.published = map[uri.URI]publication{}
	look := time.NewTimer(lookInterval)
	defer look.Stop()
	for {
		timeToLook := false
		select {
		case <-ctx.Done():
			return
		case <-c.wake:
		case <-look.C:
			timeToLook = true
		}
		roundCtx, cancel := context.WithCancel(ctx)
		r, start := c.begin(cancel), time.Now()
		r.lookAtDisk = r.lookAtDisk || timeToLook
		projects := c.updateProjects(r)
		if r.lookAtDisk {
			look.Reset(max(lookInterval, restPerLook*time.Since(start)))
		}
		c.clearClosed(ctx, r)
		if c.pending {
			c.pending = !c.check(ctx, roundCtx, r, projects)
		}
		cancel()
	}
}

func (c *checker) begin(cancel context.CancelFunc) *round {
	c.mu.Lock()
	defer c.mu.Unlock()
	r := &round{texts: map[string]string{}, folders: c.folders, encoding: c.encoding, revision: c.revision, lookAtDisk: c.lookAtDisk}
	c.cancel, c.lookAtDisk = cancel, false
	for path, doc := range c.documents {
		r.documents, r.texts[path] = append(r.documents, *doc), doc.text
	}
	slices.SortFunc(r.documents, func(a, b document) int { return b.revision - a.revision })
	c.pending, c.checked = c.pending || c.checked != r.revision, r.revision
	return r
}

// updateProjects gives the project of each document, and drops those that no document needs any more.
func (c *checker) updateProjects(r *round) []*openProject {
	needed, projects := map[scope]*openProject{}, make([]*openProject, len(r.documents))
	for i, doc := range r.documents {
		within := scopeOf(doc.path, r.folders)
		if needed[within] == nil {
			p, changed, usable := c.projects[within], true, false
			if p != nil {
				changed, usable = p.update(r.texts, r.lookAtDisk)
			}
			if !usable {
				p = open(within, c.options, r.texts)
			}
			needed[within], c.pending = p, c.pending || changed
		}
		projects[i] = needed[within]
	}
	c.projects = needed
	return projects
}

func (c *checker) clearClosed(ctx context.Context, r *round) {
	for _, file := range slices.Sorted(maps.Keys(c.published)) {
		if !slices.ContainsFunc(r.documents, func(doc document) bool { return doc.uri == file }) {
			delete(c.published, file)
			c.notify(ctx, protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: file})
		}
	}
}

// check reports whether it got to the end. One file's scan cannot be stopped, so the first step waits for it whatever happens:
// scans would otherwise pile up while the user types.
func (c *checker) check(ctx, roundCtx context.Context, r *round, projects []*openProject) bool {
	for i := range r.documents {
		if doc := &r.documents[i]; c.published[doc.uri].revision != doc.revision && roundCtx.Err() == nil {
			if marks, err := c.marksOf(ctx, r, projects[i], doc, false); err == nil {
				c.publish(ctx, r, doc, marks, false)
			}
		}
	}
	select {
	case <-roundCtx.Done():
		return false
	case <-time.After(typingPause):
	}
	for i := range r.documents {
		marks, err := c.marksOf(roundCtx, r, projects[i], &r.documents[i], true)
		if err != nil {
			return false
		}
		c.publish(ctx, r, &r.documents[i], marks, true)
	}
	return true
}

// marksOf scans a document, and with importers the files that import it too. The error is that of ctx.
func (c *checker) marksOf(ctx context.Context, r *round, p *openProject, doc *document, importers bool) ([]mark, error) {
	if p.err != nil {
		return []mark{failure(p.err)}, nil
	}
	path := p.Workspace.Rel(doc.path)
	if !p.Selects(path) {
		return nil, nil
	}
	result, err := p.Report(ctx, []string{path})
	if err != nil {
		return nil, err
	}
	m := marker{round: r, project: p, doc: doc, read: map[string]*text{}}
	own := slices.DeleteFunc(m.marks(result), func(m mark) bool { return m.throughOthers })
	if !importers {
		return own, nil
	}
	files, err := p.Importers(ctx, []string{path})
	if err == nil {
		result, err = p.Report(ctx, files)
	}
	if err != nil {
		return nil, err
	}
	c.logProblems(ctx, p, result)
	all := m.marks(result)
	for i := range all {
		all[i].throughOthers = !slices.ContainsFunc(own, all[i].same)
	}
	return all, nil
}

// logProblems tells once of each problem that is in no Solidity file, such as a broken foundry.toml.
func (c *checker) logProblems(ctx context.Context, p *openProject, result *scan.Result) {
	for _, problem := range result.Problems {
		message := problem.Location.Path + ": " + problem.Message
		if !project.IsSolidity(problem.Location.Path) && !p.logged[message] {
			p.logged[message] = true
			c.log(ctx, protocol.MessageTypeWarning, message)
		}
	}
}

// publish gives a document its new marks, unless it has changed since the round began. Final marks take account of other files.
func (c *checker) publish(ctx context.Context, r *round, scanned *document, marks []mark, final bool) {
	c.mu.Lock()
	doc := c.documents[scanned.path]
	if doc == nil || doc.revision != scanned.revision || c.shutDown {
		c.mu.Unlock()
		return
	}
	doc.marks = keepUnsettled(doc.text, doc.marks, marks, final)
	content := newText(doc.text, r.encoding)
	now := publication{doc.revision, make([]protocol.Diagnostic, len(doc.marks))}
	for i, m := range doc.marks {
		now.diagnostics[i] = m.diagnosticIn(doc.uri, content)
	}
	c.mu.Unlock()
	if !reflect.DeepEqual(now, c.published[scanned.uri]) {
		c.published[scanned.uri] = now
		c.notify(ctx, protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{
			URI: scanned.uri, Version: protocol.NewOptional(scanned.version), Diagnostics: now.diagnostics,
		})
	}
}
