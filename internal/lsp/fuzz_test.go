package lsp

import (
	"encoding/json"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// FuzzMessage sends one message to a server that has a document with a finding open. The server must still answer afterwards.
// It has no checker, so that no input makes it scan the disk.
func FuzzMessage(f *testing.F) {
	const (
		file  = `"textDocument": {"uri": "file:///absent/A.sol", "version": 2, "text": "contract A { uint a; }"}`
		lines = `"range": {"start": {"line": 0, "character": 1}, "end": {"line": 1, "character": 0}}`
	)
	f.Add(protocol.MethodInitialize, `{"rootUri": "file:///absent", "capabilities": {"general": {"positionEncodings": ["utf-8"]}}}`)
	f.Add(protocol.MethodTextDocumentDidOpen, `{`+file+`}`)
	f.Add(protocol.MethodTextDocumentDidClose, `{`+file+`}`)
	f.Add(protocol.MethodTextDocumentDidChange, `{`+file+`, "contentChanges": [{`+lines+`, "text": "é"}, {"text": ""}, null]}`)
	f.Add(protocol.MethodTextDocumentCodeAction, `{`+file+`, `+lines+`, "context": {"diagnostics": [], "only": ["quickfix"]}}`)
	f.Add(protocol.MethodWorkspaceDidChangeWorkspaceFolders, `{"event": {"added": [{"uri": "file:///a"}], "removed": [{"uri": "untitled:a"}]}}`)
	f.Fuzz(func(t *testing.T, method, params string) {
		ours, theirs := jsonrpc2.NewChannelStreamPair(4)
		s := newServer(theirs, "test")
		s.initialized, s.folders = method != protocol.MethodInitialize, []string{"/absent"}
		s.documents["/absent/A.sol"] = &document{
			id: "file:///absent/A.sol", path: "/absent/A.sol", text: vault, marks: []mark{{rule: "a", span: span{3, len(vault) / 2}}},
		}
		client := jsonrpc2.NewConn(ours)
		s.conn.Go(t.Context(), s.handle)
		client.Go(t.Context(), jsonrpc2.MethodNotFoundHandler)
		defer func() { _ = client.Close() }()
		if !json.Valid([]byte(params)) {
			t.Skip("the library ends a connection that carries no JSON")
		}
		_, _ = client.Call(t.Context(), method, jsonrpc2.RawMessage(params), nil) // which it may refuse
		if _, err := client.Call(t.Context(), "unheard-of", nil, nil); s.conn.Err() != nil {
			t.Fatalf("the connection ends with %v: %v", s.conn.Err(), err)
		}
	})
}

func FuzzEdit(f *testing.F) {
	f.Add(vault, uint32(11), uint32(8), uint32(12), uint32(900), "é\r")
	f.Fuzz(func(t *testing.T, content string, line, column, endLine, endColumn uint32, with string) {
		doc := document{text: content, marks: []mark{{rule: "a", span: span{len(content) / 2, len(content)}}}}
		edited := protocol.Range{
			Start: protocol.Position{Line: line, Character: column},
			End:   protocol.Position{Line: endLine, Character: endColumn},
		}
		doc.replace(newText(content, protocol.PositionEncodingKindUTF16).span(edited), with)
		for _, m := range doc.marks {
			if m.start > m.end || !(span{0, len(doc.text)}).contains(m.span) {
				t.Fatalf("%+v lies outside %q", m.span, doc.text)
			}
			suppression(&doc, newText(doc.text, protocol.PositionEncodingKindUTF8), m)
		}
	})
}
