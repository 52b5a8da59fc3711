package sarif

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v2/sarif"

	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/finding"
)

// maxFlowSteps is how many steps GitHub keeps for one result, in all its flows. Ten times as many fail the upload.
const maxFlowSteps = 1000

// maxLinks keeps a message short. The flows hold the other steps.
const maxLinks = 5

func result(found finding.Finding, ruleID string, ruleIndex uint) *sarif.Result {
	site := location(found.Location)
	if found.Function != "" {
		site.LogicalLocations = []*sarif.LogicalLocation{{
			Name:               &found.Function,
			FullyQualifiedName: new(strings.TrimPrefix(found.Contract+"."+found.Function, ".")),
			Kind:               new("function"),
		}}
	}
	related, links := relatedLocations(found)
	return &sarif.Result{
		RuleID:           &ruleID,
		RuleIndex:        &ruleIndex,
		Level:            new(found.Level.String()),
		Message:          *sarif.NewTextMessage(literal(strings.TrimSpace(found.Message+" "+found.Remedy)) + links),
		Locations:        []*sarif.Location{site},
		RelatedLocations: related,
		CodeFlows:        codeFlows(found.Flows),
		Fixes:            fixes(found.Fixes),
		PartialFingerprints: map[string]any{
			"primaryLocationLineHash": found.LineHash,
			"stipCi/v1":               found.Fingerprint,
		},
		PropertyBag: sarif.PropertyBag{Properties: sarif.Properties{"confidence": found.Confidence}},
	}
}

// relatedLocations gives the other places of the first flow, and the links without which GitHub does not show them.
func relatedLocations(found finding.Finding) (related []*sarif.Location, links string) {
	if len(found.Flows) == 0 {
		return nil, ""
	}
	seen := []finding.Location{found.Location}
	for _, step := range found.Flows[0].Steps {
		if len(related) == maxLinks || slices.Contains(seen, step.Location) {
			continue
		}
		seen = append(seen, step.Location)
		place := stepLocation(step)
		place.Id = new(uint(len(related) + 1))
		related = append(related, place)
		label := labelEscapes.Replace(literal(step.Text))
		links += fmt.Sprintf("\n[%s](%d)", label, *place.Id)
	}
	return related, links
}

func codeFlows(flows []finding.Flow) (codeFlows []*sarif.CodeFlow) {
	room := maxFlowSteps
	for _, flow := range flows {
		thread := &sarif.ThreadFlow{}
		for _, step := range flow.Steps[:min(len(flow.Steps), room)] {
			thread.Locations = append(thread.Locations, &sarif.ThreadFlowLocation{Location: stepLocation(step)})
		}
		room -= len(thread.Locations)
		if len(thread.Locations) > 0 {
			codeFlows = append(codeFlows, &sarif.CodeFlow{Message: message("From " + flow.Entry), ThreadFlows: []*sarif.ThreadFlow{thread}})
		}
	}
	return codeFlows
}

func stepLocation(step finding.Step) *sarif.Location {
	return location(step.Location).WithMessage(message(step.Text))
}

func location(at finding.Location) *sarif.Location {
	physical := &sarif.PhysicalLocation{ArtifactLocation: &sarif.ArtifactLocation{URI: new(uri(at.Path))}}
	if at.Line > 0 {
		physical.Region = &sarif.Region{
			StartLine: &at.Line, StartColumn: positive(at.Column), EndLine: positive(at.EndLine), EndColumn: positive(at.EndColumn),
		}
	}
	return &sarif.Location{PhysicalLocation: physical}
}

// positive leaves out a number that is not known, since the schema refuses zero.
func positive(number int) *int {
	if number <= 0 {
		return nil
	}
	return &number
}

func uri(path string) string {
	// A colon in a relative path would read as a scheme.
	escaped := (&url.URL{Path: path}).EscapedPath()
	if filepath.IsAbs(path) {
		return "file:///" + strings.TrimPrefix(escaped, "/")
	}
	return strings.ReplaceAll(escaped, ":", "%3A")
}

func message(text string) *sarif.Message { return sarif.NewTextMessage(literal(text)) }

// literal disarms SARIF's placeholders, {0}, and its links, [text](target).
func literal(text string) string { return literalEscapes.Replace(escape.Line(text)) }

var (
	literalEscapes = strings.NewReplacer("{", "{{", "}", "}}", "](", "] (")
	labelEscapes   = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
)
