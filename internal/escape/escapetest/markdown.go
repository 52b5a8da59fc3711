// Package escapetest judges Markdown with a parser that is not ours.
package escapetest

import (
	"regexp"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// Active lists what GitHub would make more than text of: links, images, HTML, mentions, references and emoji.
func Active(markdown string) (active []string) {
	source := []byte(markdown)
	reference := regexp.MustCompile(`@\w+|#\d+|GH-\d+|:\w+:`)
	document := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.CodeSpan:
			return ast.WalkSkipChildren, nil
		case *ast.Link:
			active = append(active, string(node.Destination))
		case *ast.Image:
			active = append(active, string(node.Destination))
		case *ast.AutoLink:
			active = append(active, string(node.URL(source)))
		case *ast.RawHTML:
			active = append(active, string(node.Segments.Value(source)))
		case *ast.HTMLBlock:
			active = append(active, string(node.Lines().Value(source)))
		case *ast.Text:
			active = append(active, reference.FindAllString(string(node.Value(source)), -1)...)
		}
		return ast.WalkContinue, nil
	})
	return active
}
