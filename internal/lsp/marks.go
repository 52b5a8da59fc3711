package lsp

import (
	"cmp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/scan"
)

// mark is a finding or a problem in a document, by byte offsets, so that it can follow the user's edits.
type mark struct {
	span
	rule     string // empty for a problem
	severity protocol.DiagnosticSeverity
	message  string
	page     string
	steps    []step

	// fixes fit the documents as they were at one revision of the server.
	fixes    []fix
	revision int

	// throughOthers is set where a scan of the document alone would not give the mark.
	throughOthers bool
	// incomplete is set for a problem that kept part of the document from being scanned.
	incomplete bool
}

// step is a place on the way to a flaw: a span of the mark's own document, unless it lies elsewhere.
type step struct {
	span
	elsewhere *protocol.Location
	text      string
}

type fix struct {
	title string
	edits map[uri.URI][]protocol.TextEdit
}

func (m mark) same(other mark) bool {
	return m.span == other.span && m.rule == other.rule && m.severity == other.severity && m.message == other.message
}

func (m mark) moved(old span, length int) mark {
	m.span, m.steps = m.span.moved(old, length), slices.Clone(m.steps)
	for i := range m.steps {
		m.steps[i].span = m.steps[i].moved(old, length)
	}
	return m
}

func (m mark) diagnosticIn(file uri.URI, content *text) protocol.Diagnostic {
	diagnostic := protocol.Diagnostic{
		Range: content.rangeOf(m.span), Severity: m.severity, Source: protocol.NewOptional(name), Message: protocol.String(m.message),
		CodeDescription: protocol.CodeDescription{Href: uri.URI(m.page)},
	}
	if m.rule != "" {
		diagnostic.Code = protocol.String(m.rule)
	}
	for _, s := range m.steps {
		at := cmp.Or(s.elsewhere, &protocol.Location{URI: file, Range: content.rangeOf(s.span)})
		related := protocol.DiagnosticRelatedInformation{Location: *at, Message: s.text}
		diagnostic.RelatedInformation = append(diagnostic.RelatedInformation, related)
	}
	return diagnostic
}

// failure marks a document that cannot be scanned at all, which must not look clean.
func failure(err error) mark {
	return mark{severity: protocol.DiagnosticSeverityError, message: "This file is not scanned: " + escape.Lines(err.Error())}
}

// severities are those of findings. A problem has the severity of the level below its own, since the compiler tells of most of them.
var severities = [...]protocol.DiagnosticSeverity{
	finding.Error:   protocol.DiagnosticSeverityError,
	finding.Warning: protocol.DiagnosticSeverityWarning,
	finding.Note:    protocol.DiagnosticSeverityInformation,
}

// marker makes the marks of one document.
type marker struct {
	*round
	project *openProject
	doc     *document
	read    map[string]*text
}

func (m *marker) marks(result *scan.Result) (marks []mark) {
	path := m.project.Workspace.Rel(m.doc.path)
	for _, found := range result.Findings {
		if found.Location.Path == path {
			rule, _ := finding.FindRule(result.Rules, found.Rule)
			marks = append(marks, m.markOf(found, rule))
		}
	}
	for _, problem := range result.Problems {
		if problem.Location.Path != path {
			continue
		}
		message := problem.Message
		if problem.Location.Line == 0 {
			message = path + ": " + message
		}
		marks = append(marks, mark{
			span: m.textOf(path).locate(problem.Location), severity: severities[problem.Level-1], message: escape.Line(message),
			throughOthers: scan.IsUnusedSuppression(problem), incomplete: problem.Level == finding.Error,
		})
	}
	return marks
}

func (m *marker) markOf(found finding.Finding, rule finding.Rule) mark {
	own := m.textOf(found.Location.Path)
	made := mark{
		span: own.locate(found.Location), rule: found.Rule, severity: severities[found.Level], message: escape.Line(found.Message),
		page: rule.URL(), revision: m.revision,
	}
	if found.Remedy != "" {
		made.message += "\n" + escape.Line(found.Remedy)
	}
	for _, s := range found.Flows[0].Steps {
		if s.Location.Path == found.Location.Path {
			made.steps = append(made.steps, step{span: own.locate(s.Location), text: escape.Line(s.Text)})
		} else {
			made.steps = append(made.steps, step{elsewhere: new(m.locationOf(s.Location)), text: escape.Line(s.Text)})
		}
	}
	for _, offered := range found.Fixes {
		edits := map[uri.URI][]protocol.TextEdit{}
		for _, edit := range offered.Edits {
			at := m.locationOf(edit.Location)
			edits[at.URI] = append(edits[at.URI], protocol.TextEdit{Range: at.Range, NewText: edit.Text})
		}
		made.fixes = append(made.fixes, fix{escape.Line(offered.Title), edits})
	}
	return made
}

func (m *marker) textOf(path string) *text {
	if m.read[path] == nil {
		absolute := m.project.Workspace.Abs(path)
		content, open := m.texts[absolute]
		if !open {
			// If it has just gone, its places fall back on its start until the next look at the disk.
			content, _ = m.project.files.ReadFile(absolute, project.MaxFileSize)
			content = strings.TrimPrefix(content, byteOrderMark) // as an editor that opens it does
		}
		m.read[path] = newText(content, m.encoding)
	}
	return m.read[path]
}

// locationOf names an open file as the editor does, which may be through a link.
func (m *marker) locationOf(at finding.Location) protocol.Location {
	absolute, content := m.project.Workspace.Abs(at.Path), m.textOf(at.Path)
	location := protocol.Location{URI: uri.File(absolute), Range: content.rangeOf(content.locate(at))}
	for _, doc := range m.documents {
		if doc.path == absolute {
			location.URI = doc.uri
		}
	}
	return location
}
