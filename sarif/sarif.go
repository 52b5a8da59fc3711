// Package sarif writes a scan as SARIF 2.1.0, in the shape that GitHub code scanning shows best.
package sarif

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v2/sarif"

	"github.com/stip-ci/stip-ci/internal/finding"
)

// ToolName is how code scanning knows our alerts.
const ToolName = "stip-ci"

// Log is what one SARIF file says.
type Log struct {
	Version string // of the scanner
	// Category sets this scan apart from others of the same commit. Left empty, the uploader chooses.
	Category string
	// IDPerLevel gives the findings below their rule's level an id of their own, such as "reentrancy/note", since GitHub
	// documents one severity for each id. Without it, only a result's ruleIndex tells the descriptions of one id apart.
	IDPerLevel bool
	Rules      []finding.Rule
	Findings   []finding.Finding
	Problems   []finding.Problem
}

// Write writes the log. The same log gives the same bytes.
func (l Log) Write(w io.Writer) error {
	run := sarif.NewRunWithInformationURI(ToolName, finding.Homepage)
	run.Tool.Driver.SemanticVersion = new(strings.TrimPrefix(l.Version, "v"))
	run.ColumnKind = "utf16CodeUnits"
	if l.Category != "" {
		// GitHub reads the category up to the id's last slash.
		run.AutomationDetails = &sarif.RunAutomationDetails{ID: new(l.Category + "/")}
	}
	driver := run.Tool.Driver
	ruleIndices, err := l.describeRules(driver)
	if err != nil {
		return err
	}
	run.Invocations = []*sarif.Invocation{invocation(l.Problems)}

	report, err := sarif.New(sarif.Version210)
	if err != nil {
		return err
	}
	report.AddRun(run)
	return writeReport(w, report, len(l.Findings), func(i int) *sarif.Result {
		return result(l.Findings[i], driver.Rules[ruleIndices[i]].ID, ruleIndices[i])
	})
}

// describeRules describes each rule once for every level at which it has findings, since a description has one severity.
// It gives the index of each finding's description.
func (l Log) describeRules(driver *sarif.ToolComponent) (ruleIndices []uint, err error) {
	type kind struct {
		rule  string
		level finding.Level
	}
	indices := map[kind]uint{}
	describe := func(rule finding.Rule, level finding.Level) uint {
		if _, described := indices[kind{rule.ID, level}]; !described {
			indices[kind{rule.ID, level}] = uint(len(driver.Rules))
			driver.Rules = append(driver.Rules, descriptor(rule, l.ruleID(rule, level), level))
		}
		return indices[kind{rule.ID, level}]
	}
	for _, rule := range l.Rules {
		describe(rule, l.leadingLevel(rule))
	}
	for _, found := range l.Findings {
		at := slices.IndexFunc(l.Rules, func(r finding.Rule) bool { return r.ID == found.Rule })
		if at < 0 {
			return nil, fmt.Errorf("a finding names the rule %q, which the scan does not have", found.Rule)
		}
		ruleIndices = append(ruleIndices, describe(l.Rules[at], found.Level))
	}
	return ruleIndices, nil
}

func invocation(problems []finding.Problem) *sarif.Invocation {
	invocation := &sarif.Invocation{ExecutionSuccessful: new(true)}
	for _, problem := range problems {
		notification := &sarif.Notification{Level: problem.Level.String(), Message: message(problem.Message)}
		if problem.Location.Path != "" {
			notification.Locations = []*sarif.Location{location(problem.Location)}
		}
		invocation.ToolExecutionNotifications = append(invocation.ToolExecutionNotifications, notification)
		if problem.Level == finding.Error {
			invocation.ExecutionSuccessful = new(false)
		}
	}
	return invocation
}
