// Package rules lists the built-in rules. Each is a package of its own; docs/contributing.md shows how to add one.
package rules

import (
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/delegatecall"
	"github.com/stip-ci/stip-ci/rules/deployment"
	"github.com/stip-ci/stip-ci/rules/overflow"
	"github.com/stip-ci/stip-ci/rules/randomness"
	"github.com/stip-ci/stip-ci/rules/reentrancy"
	"github.com/stip-ci/stip-ci/rules/timestamp"
)

// All is the one list of the built-in rules, gravest first.
var All = []*segment.Rule{
	reentrancy.Rule,
	delegatecall.Rule,
	overflow.Rule,
	randomness.Rule,
	deployment.Rule,
	timestamp.Rule,
}
