// Package guardremoved finds entry points that a change opens. It compares two versions of the code, and has no sequences or head.
package guardremoved

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
)

//go:embed doc.md
var page string

// Rule describes the rule guard-removed.
var Rule = finding.Rule{
	ID:               "guard-removed",
	Doc:              finding.ParseDoc(page),
	Level:            finding.Warning,
	SecuritySeverity: 6.8,
	CWE:              []int{862},
}
