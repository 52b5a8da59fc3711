// Package rules lists the built-in rules. Each is a package of its own; docs/contributing.md shows how to add one.
package rules

import (
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/accesscontrol"
	"github.com/stip-ci/stip-ci/rules/arbitrarycall"
	"github.com/stip-ci/stip-ci/rules/delegatecall"
	"github.com/stip-ci/stip-ci/rules/deployment"
	"github.com/stip-ci/stip-ci/rules/doublecredit"
	"github.com/stip-ci/stip-ci/rules/overflow"
	"github.com/stip-ci/stip-ci/rules/poolburn"
	"github.com/stip-ci/stip-ci/rules/pricemanipulation"
	"github.com/stip-ci/stip-ci/rules/randomness"
	"github.com/stip-ci/stip-ci/rules/reentrancy"
	"github.com/stip-ci/stip-ci/rules/shareinflation"
	"github.com/stip-ci/stip-ci/rules/signaturecheck"
	"github.com/stip-ci/stip-ci/rules/slippage"
	"github.com/stip-ci/stip-ci/rules/timestamp"
	"github.com/stip-ci/stip-ci/rules/uncheckedcall"
	"github.com/stip-ci/stip-ci/rules/untrustedcontract"
)

// All is the one list of the built-in rules, gravest first.
var All = []*segment.Rule{
	reentrancy.Rule,
	delegatecall.Rule,
	accesscontrol.Rule,
	arbitrarycall.Rule,
	pricemanipulation.Rule,
	poolburn.Rule,
	doublecredit.Rule,
	untrustedcontract.Rule,
	signaturecheck.Rule,
	slippage.Rule,
	shareinflation.Rule,
	uncheckedcall.Rule,
	overflow.Rule,
	randomness.Rule,
	deployment.Rule,
	timestamp.Rule,
}
