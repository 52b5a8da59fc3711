package lsp

import (
	"context"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/scan"
)

// patience is how long a test waits for what should come at once.
const patience = 20 * time.Second

// editor is a client of a server in this process.
type editor struct {
	t        testing.TB
	folder   fixture.Folder
	conn     jsonrpc2.Conn
	encoding protocol.PositionEncodingKind
	served   chan error

	texts     map[string]string
	versions  map[string]int32
	published chan protocol.PublishDiagnosticsParams
	latest    map[uri.URI]protocol.PublishDiagnosticsParams
}

func connect(t testing.TB, folder fixture.Folder) *editor {
	ours, theirs := net.Pipe()
	e := &editor{
		t: t, folder: folder, conn: jsonrpc2.NewConn(jsonrpc2.NewStream(ours), jsonrpc2.WithCodec(codec{})), served: make(chan error, 1),
		texts: map[string]string{}, versions: map[string]int32{},
		published: make(chan protocol.PublishDiagnosticsParams, 1000), latest: map[uri.URI]protocol.PublishDiagnosticsParams{},
	}
	go func() { e.served <- Serve(t.Context(), theirs, scan.Options{}, "test") }()
	e.conn.Go(t.Context(), func(_ context.Context, request *jsonrpc2.Request) (any, error) {
		if request.Method() != protocol.MethodTextDocumentPublishDiagnostics {
			return nil, nil
		}
		return nil, heed(request, func(params *protocol.PublishDiagnosticsParams) { e.published <- *params })
	})
	t.Cleanup(func() { _ = ours.Close() })
	return e
}

// start opens the folder as the workspace, and offers the encodings.
func start(t testing.TB, folder fixture.Folder, encodings ...protocol.PositionEncodingKind) *editor {
	e := connect(t, folder)
	params := protocol.InitializeParams{Capabilities: protocol.ClientCapabilities{
		General: &protocol.GeneralClientCapabilities{PositionEncodings: encodings},
	}}
	params.WorkspaceFolders = protocol.NewNullable([]protocol.WorkspaceFolder{{URI: uri.File(folder.Path)}})
	var result protocol.InitializeResult
	e.call(protocol.MethodInitialize, &params, &result)
	e.encoding = result.Capabilities.PositionEncoding
	return e
}

func (e *editor) call(method string, params, result any) {
	e.t.Helper()
	if _, err := e.conn.Call(e.t.Context(), method, params, result); err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) notify(method string, params any) {
	e.t.Helper()
	if err := e.conn.Notify(e.t.Context(), method, params); err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) id(path string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: uri.File(e.folder.Join(path))}
}

func (e *editor) open(path, content string) {
	e.texts[path] = content
	e.versions[path]++
	e.notify(protocol.MethodTextDocumentDidOpen, &protocol.DidOpenTextDocumentParams{
		TextDocument: protocol.TextDocumentItem{URI: e.id(path).URI, LanguageID: "solidity", Version: e.versions[path], Text: content},
	})
}

func (e *editor) close(path string) {
	delete(e.versions, path)
	e.notify(protocol.MethodTextDocumentDidClose, &protocol.DidCloseTextDocumentParams{TextDocument: e.id(path)})
}

// edit replaces the first occurrence of a text.
func (e *editor) edit(path, old, with string) {
	e.t.Helper()
	content := e.texts[path]
	at := strings.Index(content, old)
	if at < 0 {
		e.t.Fatalf("%s has no %q", path, old)
	}
	e.apply(path, protocol.TextEdit{Range: newText(content, e.encoding).rangeOf(span{at, at + len(old)}), NewText: with})
}

func (e *editor) apply(path string, edit protocol.TextEdit) {
	content := e.texts[path]
	old := newText(content, e.encoding).span(edit.Range)
	e.texts[path] = content[:old.start] + edit.NewText + content[old.end:]
	e.versions[path]++
	e.notify(protocol.MethodTextDocumentDidChange, &protocol.DidChangeTextDocumentParams{
		TextDocument: protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: e.id(path), Version: e.versions[path]},
		ContentChanges: []protocol.TextDocumentContentChangeEvent{
			&protocol.TextDocumentContentChangePartial{Range: edit.Range, Text: edit.NewText},
		},
	})
}

// await gives the first diagnostics of a document's current version that accept takes.
func (e *editor) await(path string, accept func([]protocol.Diagnostic) bool) []protocol.Diagnostic {
	e.t.Helper()
	for timeout := time.After(patience); ; {
		latest, told := e.latest[e.id(path).URI]
		if version, _ := latest.Version.Get(); told && version == e.versions[path] && accept(latest.Diagnostics) {
			return latest.Diagnostics
		}
		select {
		case params := <-e.published:
			e.latest[params.URI] = params
		case <-timeout:
			e.t.Fatalf("%s still has %q", path, summary(latest.Diagnostics))
		}
	}
}

// next gives the first diagnostics of a document's current version.
func (e *editor) next(path string) []protocol.Diagnostic {
	e.t.Helper()
	return e.await(path, func([]protocol.Diagnostic) bool { return true })
}

// expect waits until a document's diagnostics have a summary.
func (e *editor) expect(path, want string) []protocol.Diagnostic {
	e.t.Helper()
	return e.await(path, func(diagnostics []protocol.Diagnostic) bool { return summary(diagnostics) == want })
}

// expectAtOnce is expect for the first diagnostics after an edit.
func (e *editor) expectAtOnce(path, want string) {
	e.t.Helper()
	if got := summary(e.next(path)); got != want {
		e.t.Errorf("%s has %q, want %q", path, got, want)
	}
}

// summary gives the rule and line of each finding, and "problem" once if there are any.
func summary(diagnostics []protocol.Diagnostic) string {
	var parts []string
	for _, diagnostic := range diagnostics {
		if diagnostic.Code == nil {
			parts = append(parts, "problem")
		} else {
			parts = append(parts, fmt.Sprintf("%s:%d", diagnostic.Code, diagnostic.Range.Start.Line+1))
		}
	}
	slices.Sort(parts)
	return strings.Join(slices.Compact(parts), " ")
}

func (e *editor) actions(path string, at protocol.Range) (actions []protocol.CodeAction) {
	e.t.Helper()
	e.call(protocol.MethodTextDocumentCodeAction, &protocol.CodeActionParams{TextDocument: e.id(path), Range: at}, &actions)
	return actions
}
