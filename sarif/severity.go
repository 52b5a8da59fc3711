package sarif

import (
	"strings"

	"github.com/stip-ci/stip-ci/internal/finding"
)

// GitHub ranks an alert by the security severity of its rule, and never by anything in the result. Its own check on a
// pull request fails at High, so only errors may reach that.
var severityBands = map[finding.Level]struct{ least, most float64 }{
	finding.Note:    {0.1, 3.9}, // Low
	finding.Warning: {4.0, 6.9}, // Medium
	finding.Error:   {7.0, 10},  // High and Critical
}

// securitySeverity moves a rule's severity into the band of a level. It is 0 for a rule that has none, or is off.
func securitySeverity(rule finding.Rule, level finding.Level) float64 {
	if rule.SecuritySeverity == 0 {
		return 0
	}
	band := severityBands[level]
	return min(max(rule.SecuritySeverity, band.least), band.most)
}

// ruleID does not depend on what else the run found, or an alert would close and reopen as errors come and go.
func (l Log) ruleID(rule finding.Rule, level finding.Level) string {
	if level == rule.Level || !l.IDPerLevel {
		return rule.ID
	}
	return rule.ID + "/" + level.String()
}

// leadingLevel gives the level of the first description under a rule's own id, which is the one that a search by id finds.
func (l Log) leadingLevel(rule finding.Rule) finding.Level {
	highest := finding.Silent
	for _, found := range l.Findings {
		if found.Rule == rule.ID {
			highest = max(highest, found.Level)
		}
	}
	if highest == finding.Silent || l.IDPerLevel {
		return rule.Level
	}
	return highest
}

// RuleOf gives the rule that an id in a SARIF file, or of a code scanning alert, stands for.
func RuleOf(id string) string {
	rule, _, _ := strings.Cut(id, "/")
	return rule
}
