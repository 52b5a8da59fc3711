package pairs

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Slicer gives one rule's sequences for the entry points that keep accepts.
type Slicer func(
	program *resolve.Program, source *project.Source, rule string, keep func(entry *solparser.Function) bool,
) ([]segment.Sequence, error)

var errOverlap = errors.New("the parts of the edit overlap")

// Example segments the edited file, and bags the sequences whose site or evidence lies in the edit's focus.
// An edit that cannot be made, or that does not parse, is an error.
func (e *Edit) Example(slicer Slicer) (dataset.Example, error) {
	example := dataset.Example{Rule: e.Rule(), Label: e.Label, Origin: e.Origin}
	text, ok := e.change.apply(e.source.Tree.Text)
	if !ok {
		return example, fmt.Errorf("%s: %w", e.Origin, errOverlap)
	}
	edited := *e.source
	edited.Tree = solparser.ParseDependency(text)
	spans := focusSpans(text)
	for _, function := range dataset.Functions(edited.Tree) {
		isEditedOrAdded := function.Name == e.function.Name || strings.HasSuffix(function.Name, "_")
		if isEditedOrAdded && function.BodySpan.End > 0 && function.Body() == nil {
			return example, fmt.Errorf("%s: %s does not parse", e.Origin, function.Name)
		}
	}
	if len(edited.Tree.Errors) > 0 {
		return example, fmt.Errorf("%s: %w", e.Origin, edited.Tree.Errors[0])
	}
	sequences, err := slicer(e.batch.Program, &edited, example.Rule, func(entry *solparser.Function) bool {
		return e.anyEntry || entry.Name == e.function.Name
	})
	if err != nil {
		return example, fmt.Errorf("%s: %w", e.Origin, err)
	}
	inFocus := func(place segment.Place) bool {
		return place.Source == &edited && slices.ContainsFunc(spans, func(span solparser.Span) bool { return span.Contains(place.Span) })
	}
	for i := range sequences {
		if inFocus(sequences[i].Site) || !e.siteOnly && slices.ContainsFunc(dataset.Places(&sequences[i]), inFocus) {
			example.Add(dataset.Strip(&sequences[i]))
		}
	}
	return example, nil
}

// Show gives the edited function and whatever the edit declares, for a reader who checks the label.
// The code in focus stands between /*<<*/ and /*>>*/.
func (e *Edit) Show() string {
	var inside change
	var declared strings.Builder
	for _, p := range e.change {
		if e.function.Contains(p.Span) {
			inside = append(inside, patch{solparser.Span{Start: p.Start - e.function.Start, End: p.End - e.function.Start}, p.text})
		} else if strings.HasPrefix(p.text, "\n") {
			declared.WriteString(p.text)
		}
	}
	text, ok := inside.apply(e.source.Tree.Source(e.function))
	if !ok {
		return errOverlap.Error()
	}
	var shown strings.Builder
	for line := range strings.Lines(text + declared.String()) {
		line = strings.TrimSpace(line)
		if line != "" {
			shown.WriteString(line + "\n")
		}
	}
	return shown.String()
}
