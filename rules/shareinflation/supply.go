package shareinflation

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// protections says what keeps the supply from being a few units, or makes the rounding harmless.
func (s slicer) protections(issued issue) (facts segment.Facts) {
	facts.AddIf(issued.virtual, virtualShares)
	facts.AddIf(s.locksShares(issued), lockedShares)
	facts.AddIf(s.restrictsFirstDeposit(issued) || s.needsEarlierShares(issued), firstIsAdmin)
	facts.AddIf(limitsShares(s.Contract, s.Trace, issued) || s.handsLimitToMissingCode(issued), leastShares)
	facts.AddIf(s.keepsHoldingsLarge(issued), noDust)
	facts.AddIf(s.holdsSharesToFloor(issued) || s.chargesForRoundedShares(issued) || roundsUp(issued), lossBounded)
	facts.AddIf(s.demandsManyShares(issued), manyShares)
	if issued.slot != nil && issued.slot.Declared != nil {
		facts.AddIf(slices.ContainsFunc(s.Contract.InitialValues(issued.slot), isFixed), seeded)
	}
	for _, constructor := range s.Contract.Constructors() {
		grows, _ := changesSupply(s.Contract, issued, s.Contract.Trace(constructor))
		facts.AddIf(grows, seeded)
	}
	for _, trace := range s.Contract.Changers() {
		grows, shrinks := changesSupply(s.Contract, issued, trace)
		facts.AddIf(grows && trace != s.Trace && s.Contract.RunsOnce(trace) && !isOptional(trace), seeded)
		facts.AddIf(shrinks && s.comparesWithLeast(issued, trace), leastSupply)
	}
	return facts
}

// fewestShares is the number from which rounding cannot matter.
const fewestShares = 1000

// demandsManyShares matches a check that the deposit gives so many shares that rounding cannot matter.
func (s slicer) demandsManyShares(issued issue) bool {
	return slices.ContainsFunc(market.Comparisons(s.Contract, s.Trace), func(comparison market.Comparison) bool {
		isOfShares := comparison.Event.Kind == flow.Check && comparison.Greater().Key == issued.shares.Key
		return isOfShares && comparison.Lesser().Bare().Number >= fewestShares
	})
}

// isOptional reports whether an initialiser skips something when one of its arguments is zero, as it may its first deposit.
func isOptional(initialiser *flow.Trace) bool {
	isAmount := func(v *flow.Value) bool { return v.Origin == flow.FromParam && v.Type.Kind == resolve.Integer }
	return slices.ContainsFunc(initialiser.Events, func(branch *flow.Event) bool {
		return branch.Kind == flow.Branch && branch.Frame == initialiser.Root && comparesWithZero(branch.Value, isAmount)
	})
}

// locksShares matches shares that the deposit mints to a fixed account, and a fixed number that is taken from the depositor's.
func (s slicer) locksShares(issued issue) bool {
	for _, adjustment := range s.Contract.Adjustments(s.Trace) {
		toFixedAccount := adjustment.Account != nil && adjustment.Account.Constant()
		if adjustment.Increase && (adjustment.Write.Target.Slot == issued.slot || toFixedAccount) && isSetting(s.Contract, adjustment.Amount) {
			return true
		}
	}
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		if transfer.Effect == protocol.Mints && transfer.Amount != nil && isSetting(s.Contract, transfer.Amount) {
			return true
		}
	}
	return isOrChooses(issued.shares, takesFixedNumber)
}

// isOrChooses reports whether v matches, or is a choice of which one side does.
func isOrChooses(v *flow.Value, matches func(*flow.Value) bool) bool {
	v = v.Bare()
	return matches(v) || v.Op == flow.Choice && (matches(v.Args[1].Bare()) || matches(v.Args[2].Bare()))
}

// takesFixedNumber matches `amount - 1000`.
func takesFixedNumber(shares *flow.Value) bool {
	const fewest = 100 // a smaller number is there to round
	return shares.Op == flow.Sub && shares.Args[1].Bare().Number >= fewest
}

// scalesUp matches `amount * 1e18`.
func scalesUp(shares *flow.Value) bool {
	const million = 1e6
	return shares.Op == flow.Mul && max(shares.Args[0].Bare().Number, shares.Args[1].Bare().Number) >= million
}

// restrictsFirstDeposit matches a check that there are shares already, and a check of the caller while there are none.
func (s slicer) restrictsFirstDeposit(issued issue) bool {
	isEarlierSupply := func(v *flow.Value) bool { return issued.isSupply(v) && v.ReadBefore(issued.event) }
	for always := s.Trace.Final; always != nil; always = always.Prev {
		if comparesWithZero(always.Cond, isEarlierSupply) {
			return true
		}
	}
	return slices.ContainsFunc(s.Trace.Events, func(check *flow.Event) bool {
		if check.Kind != flow.Check || check.Reverts {
			return false
		}
		if check.Value.Influence&flow.FromSender == 0 || !s.Contract.Grants(check.Value, true).Privileged() {
			return false
		}
		for given := check.Given; given != nil; given = given.Prev {
			if comparesWithZero(given.Cond, issued.isSupply) {
				return true
			}
		}
		return false
	})
}

// needsEarlierShares matches a deposit that gives no shares while there are none, where no other open function creates the first.
func (s slicer) needsEarlierShares(issued issue) bool {
	hasOtherCase := func(v *flow.Value) bool { return v.Op == flow.Choice || v.Op == flow.Unknown }
	isDividedElsewhere := issued.gift != nil || issued.remotePrice
	if issued.virtual || isDividedElsewhere || market.MadeOf(s.Contract, issued.shares, hasOtherCase) || s.hasEmptyCase(issued) {
		return false
	}
	createsOtherwise := func(other analysis.Adjustment) bool {
		isInOtherArm := other.Write != issued.event && !analysis.Together(other.Write, issued.event)
		return other.Increase && other.Write.Target.Slot == issued.slot && isInOtherArm
	}
	if slices.ContainsFunc(s.Contract.Adjustments(s.Trace), createsOtherwise) {
		return false
	}
	var byAdmin, byUser bool
	for _, trace := range s.Contract.Changers() {
		if grows, _ := changesSupply(s.Contract, issued, trace); grows && trace != s.Trace {
			isPrivileged := s.Contract.AuthorityAt(trace, trace.Final).Privileged()
			byAdmin, byUser = byAdmin || isPrivileged, byUser || !isPrivileged && len(issues(s.Contract, trace)) == 0
		}
	}
	return byAdmin || !byUser
}

// comparesWithZero matches a comparison of zero with a value that is accepted.
func comparesWithZero(cond *flow.Value, accepts func(*flow.Value) bool) bool {
	cond = analysis.Unnegated(cond)
	if cond.Op != flow.Less && cond.Op != flow.Equal {
		return false
	}
	x, y := cond.Args[0].Bare(), cond.Args[1].Bare()
	return y.Is(0) && accepts(x) || x.Is(0) && accepts(y)
}

// hasEmptyCase reports whether a branch before the issue tests the supply or the assets for zero.
func (s slicer) hasEmptyCase(issued issue) bool {
	if issued.remotePrice {
		return true
	}
	isTotal := func(v *flow.Value) bool {
		startsSum := func(asset *flow.Value) bool { return firstTerm(v).Key == asset.Key }
		return issued.isSupply(v) || slices.ContainsFunc(issued.assets, startsSum)
	}
	testsTotal := func(v *flow.Value) bool { return comparesWithZero(v, isTotal) }
	return slices.ContainsFunc(s.Trace.Events[:issued.event.Index], func(branch *flow.Event) bool {
		return branch.Kind == flow.Branch && market.MadeOf(s.Contract, branch.Value, testsTotal)
	})
}

// comparesWithLeast reports whether a function checks the supply, or what is left of it, against a fixed number.
func (s slicer) comparesWithLeast(issued issue, trace *flow.Trace) bool {
	isSupply := func(v *flow.Value) bool {
		v = v.Bare()
		if v.Op == flow.Sub {
			v = v.Args[0].Bare()
		}
		return v.Op == flow.Load && v.Slot == issued.slot || v.Op == flow.Result && v.Event.Known.Answer == protocol.Supply
	}
	for _, comparison := range market.Comparisons(s.Contract, trace) {
		for _, sides := range comparison.Sides() {
			isLeast := sides[1].Origin&flow.FromCaller == 0 && !sides[1].Is(0) && !market.IsRecord(sides[1].Bare())
			if comparison.Event.Kind == flow.Check && isSupply(sides[0]) && isLeast && !isSupply(sides[1]) {
				return true
			}
		}
	}
	return false
}
