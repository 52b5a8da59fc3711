package pairs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/solparser"
)

// patch replaces a span of the original text. With an empty span it inserts.
type patch struct {
	solparser.Span
	text string
}

// change is a list of patches. Insertions at one place keep their order.
type change []patch

func replace(node solparser.Node, text string) change { return change{{node.Range(), text}} }

func insert(at int32, text string) change {
	return change{{solparser.Span{Start: at, End: at}, text}}
}

func insertBefore(node solparser.Node, text string) change {
	return insert(node.Range().Start, text+"\n")
}

func join(changes ...change) change { return slices.Concat(changes...) }

// apply reports false if two patches overlap.
func (c change) apply(text string) (string, bool) {
	sorted := slices.Clone(c)
	slices.SortStableFunc(sorted, func(a, b patch) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End)) })
	var edited strings.Builder
	at := int32(0)
	for _, p := range sorted {
		if p.Start < at {
			return "", false
		}
		edited.WriteString(text[at:p.Start])
		edited.WriteString(p.text)
		at = p.End
	}
	edited.WriteString(text[at:])
	return edited.String(), true
}

// The code that a label speaks of is marked by comments, which move with it whatever else an edit changes.
const (
	focusOpen  = "/*<<*/"
	focusClose = "/*>>*/"
)

func focus(code string) string { return focusOpen + code + focusClose }

func focusOn(node solparser.Node) change {
	return join(insert(node.Range().Start, focusOpen), insert(node.Range().End, focusClose))
}

// focusSpans gives the outermost marked spans.
func focusSpans(text string) (spans []solparser.Span) {
	start, depth := 0, 0
	for at := 0; ; at++ {
		next := strings.Index(text[at:], "/*")
		if next < 0 {
			return spans
		}
		switch at += next; {
		case strings.HasPrefix(text[at:], focusOpen):
			depth++
			if depth == 1 {
				start = at
			}
		case strings.HasPrefix(text[at:], focusClose):
			depth--
			if depth == 0 {
				spans = append(spans, solparser.Span{Start: int32(start), End: int32(at)})
			}
		}
	}
}

// fill puts values into a template, by pairs of placeholder and value.
func fill(template string, pairs ...string) string {
	return strings.NewReplacer(pairs...).Replace(template)
}
