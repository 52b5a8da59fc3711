package lsp

import (
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/stip-ci/stip-ci/internal/project"
)

// document is a Solidity file that the editor has open.
type document struct {
	uri      uri.URI // as the editor spells it, which is how it may look it up
	id       uri.URI // as the protocol's library does
	path     string  // absolute, with no link in it
	text     string
	version  int32 // the editor's
	revision int   // the server's, when it last changed

	// marks are its diagnostics, which follow each edit until the next scan replaces them.
	marks []mark
}

// realPath gives the path under which a scan knows a file, even one that has not been saved yet.
func realPath(file uri.URI) string { return followLinks(filepath.Clean(file.FsPath())) }

func followLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if folder := filepath.Dir(path); folder != path {
		return filepath.Join(followLinks(folder), filepath.Base(path))
	}
	return path
}

func (s *server) find(file uri.URI) *document {
	for _, doc := range s.documents {
		if doc.id == file {
			return doc
		}
	}
	return nil
}

// openParams is protocol.DidOpenTextDocumentParams with the URI left as it was sent.
type openParams struct {
	TextDocument struct {
		URI     string `json:"uri"`
		Version int32  `json:"version"`
		Text    string `json:"text"`
	} `json:"textDocument"`
}

func (s *server) didOpen(params *openParams) {
	opened := params.TextDocument
	id, err := uri.Parse(opened.URI)
	if err != nil || !id.IsFile() || !project.IsSolidity(id.Path()) {
		return
	}
	doc := &document{uri: uri.URI(opened.URI), id: id, path: realPath(id), text: opened.Text, version: opened.Version}
	s.documents[doc.path], s.lookAtDisk = doc, true
	s.changed(doc)
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) {
	doc := s.find(params.TextDocument.URI)
	if doc == nil {
		return
	}
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			doc.replace(span{0, len(doc.text)}, change.Text)
		case *protocol.TextDocumentContentChangePartial:
			doc.replace(newText(doc.text, s.encoding).span(change.Range), change.Text)
		}
	}
	doc.version = params.TextDocument.Version
	s.changed(doc)
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	if doc := s.find(params.TextDocument.URI); doc != nil {
		delete(s.documents, doc.path)
		s.changed(nil)
	}
}

// replace applies one edit, and moves the marks with the text around them.
func (d *document) replace(old span, with string) {
	before := d.text
	d.text = before[:old.start] + with + before[old.end:]

	// An editor may send a whole line, or the whole file, for one letter.
	for with != "" && old.start < old.end && with[0] == before[old.start] {
		with, old.start = with[1:], old.start+1
	}
	for with != "" && old.start < old.end && with[len(with)-1] == before[old.end-1] {
		with, old.end = with[:len(with)-1], old.end-1
	}
	var moved []mark
	for _, m := range d.marks {
		if deleted := with == "" && old.start < old.end && old.contains(m.span); !deleted {
			moved = append(moved, m.moved(old, len(with)))
		}
	}
	d.marks = moved
}
