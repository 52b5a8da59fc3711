package lsp

import (
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/suppress"
)

// codeActions offers, for each finding on the lines asked about, its fixes and a comment that suppresses it.
func (s *server) codeActions(params *protocol.CodeActionParams) []protocol.CodeAction {
	actions := []protocol.CodeAction{}
	doc, only := s.find(params.TextDocument.URI), params.Context.Only
	wantsQuickFixes := len(only) == 0 || slices.Contains(only, protocol.CodeActionKindQuickFix) || slices.Contains(only, "")
	if doc == nil || !wantsQuickFixes {
		return actions
	}
	content := newText(doc.text, s.encoding)
	for _, m := range doc.marks {
		lines := content.rangeOf(m.span)
		if m.rule == "" || lines.End.Line < params.Range.Start.Line || params.Range.End.Line < lines.Start.Line {
			continue
		}
		offer := func(f fix, preferred bool) {
			actions = append(actions, protocol.CodeAction{
				Title: f.title, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: &preferred,
				Diagnostics: []protocol.Diagnostic{m.diagnosticIn(doc.uri, content)}, Edit: &protocol.WorkspaceEdit{Changes: f.edits},
			})
		}
		// After any edit a fix may be wrong, until the next scan has made it again.
		if m.revision == s.revision {
			for i, f := range m.fixes {
				offer(f, i == 0)
			}
		}
		offer(suppression(doc, content, m), false)
	}
	return actions
}

func suppression(doc *document, content *text, m mark) fix {
	tree, shift := parse(doc.text)
	offset, comment := suppress.Insertion(tree, int32(max(m.start-shift, 0)), m.rule)
	at := int(offset) + shift
	edit := protocol.TextEdit{Range: content.rangeOf(span{at, at}), NewText: comment}
	return fix{"Suppress " + escape.Line(m.rule) + " here", map[uri.URI][]protocol.TextEdit{doc.uri: {edit}}}
}
