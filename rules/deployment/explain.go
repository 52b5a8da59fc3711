package deployment

import (
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

func explainCreation(e *segment.Explanation, create *creation, site flow.Where, facts segment.Facts) {
	e.Path(site, "deploys the contract")
	zeroTest := func() []finding.Fix { return testForZero(create.Event) }
	at := segment.Quote(segment.InOwnCodeOr(site))
	canBeTaken := create.Target != nil && !create.reserved && facts.Has(segment.OpenToUsers)
	switch {
	case canBeTaken && create.unbound != nil:
		e.Path(create.unbound.Where, "applies settings that the address does not depend on")
		e.Conclude("Hash the caller and every setting into the salt.",
			"The address that `%s` deploys to does not depend on the settings applied afterwards, so someone else can take it first.", at)
	case facts.Has(laterReverts):
		e.Offer(zeroTest)
		e.Conclude("Revert when the result is zero.", "`%s` gives zero when deployment fails, and only a later call notices that.", at)
	case facts.Has(resultUntested):
		e.Offer(zeroTest)
		e.Conclude("Revert when the result is zero.",
			"`%s` gives zero when deployment fails, and the result is used with no test for that.", at)
	case canBeTaken:
		e.Conclude("Hash the caller into the salt.",
			"Someone else can take the address that `%s` deploys to, by sending the same input first.", at)
	default:
		e.Conclude("Make sure that nothing relies on the address being unknown or unused.",
			"The address that `%s` deploys to can be worked out in advance.", at)
	}
}

func explainCodeSize(e *segment.Explanation, test *flow.Event, size *flow.Value, facts segment.Facts) {
	const remedy = "Do not rely on telling accounts from contracts; make the function safe for both."
	e.Path(test.Where, "goes by whether the address has code")
	e.Step(size.Where, "reads the size of the code")
	if facts.Has(demandsNoCode) {
		e.Offer(func() []finding.Fix { return refuseConstructors(test, size) })
		e.Conclude(remedy, "`%s` does not keep contracts out: one that is still being constructed has no code.", segment.Quote(test.Where))
		return
	}
	e.Conclude(remedy, "`%s` takes a contract that is still being constructed, and so has no code, for a plain account.",
		segment.Quote(test.Where))
}
