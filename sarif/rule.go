package sarif

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/owenrumney/go-sarif/v2/sarif"

	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/finding"
)

// maxDescription is GitHub's limit for a rule's short and full descriptions.
const maxDescription = 1024

// descriptor describes a rule's findings of one level.
func descriptor(rule finding.Rule, id string, level finding.Level) *sarif.ReportingDescriptor {
	tags := []string{"security", "solidity"}
	for _, cwe := range rule.CWE {
		tags = append(tags, fmt.Sprintf("external/cwe/cwe-%d", cwe))
	}
	if rule.SWC != 0 {
		tags = append(tags, fmt.Sprintf("external/swc/swc-%d", rule.SWC))
	}
	title, help := cmp.Or(rule.Title, rule.ID), rule.Help()
	descriptor := &sarif.ReportingDescriptor{
		ID:                   id,
		Name:                 new(id),
		ShortDescription:     description(title),
		FullDescription:      description(cmp.Or(rule.What, title)),
		Help:                 &sarif.MultiformatMessageString{Text: &help, Markdown: &help},
		DefaultConfiguration: &sarif.ReportingConfiguration{Level: level.String()},
		Properties:           sarif.Properties{"tags": tags},
	}
	if level == finding.Silent {
		descriptor.DefaultConfiguration = &sarif.ReportingConfiguration{Enabled: new(false)}
	}
	if severity := securitySeverity(rule, level); severity != 0 {
		descriptor.Properties["security-severity"] = strconv.FormatFloat(severity, 'f', 1, 64)
	}
	if !rule.Taught {
		descriptor.HelpURI = new(rule.URL())
	}
	return descriptor
}

func description(text string) *sarif.MultiformatMessageString {
	return &sarif.MultiformatMessageString{Text: new(escape.Clip(literal(text), maxDescription))}
}
