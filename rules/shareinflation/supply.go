package shareinflation

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// protections says what keeps the supply from being a few units, or makes the rounding harmless.
func (s slicer) protections(issued issue) (facts segment.Facts) {
	facts.AddIf(issued.virtual, virtualShares)
	facts.AddIf(s.locksShares(issued), lockedShares)
	facts.AddIf(s.restrictsFirstDeposit(issued), firstIsAdmin)
	for _, limit := range market.CallersLimits(s.Contract, s.Trace) {
		facts.AddIf(market.MadeOf(s.Contract, limit.X, issued.isSupply), leastShares)
	}
	for _, constructor := range s.Contract.Constructors() {
		grows, _ := s.changesSupply(issued, s.Contract.Trace(constructor))
		facts.AddIf(grows, seeded)
	}
	for _, trace := range s.Contract.Changers() {
		grows, shrinks := s.changesSupply(issued, trace)
		facts.AddIf(grows && trace != s.Trace && s.Contract.RunsOnce(trace), seeded)
		facts.AddIf(shrinks && s.comparesWithLeast(issued, trace), leastSupply)
	}
	return facts
}

// locksShares matches shares that the deposit mints to a fixed account, and a fixed number that is taken from the depositor's.
func (s slicer) locksShares(issued issue) bool {
	for _, adjustment := range s.Contract.Adjustments(s.Trace) {
		if adjustment.Increase && adjustment.Write.Target.Slot == issued.slot && isFixed(adjustment.Amount) {
			return true
		}
	}
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		if transfer.Effect == protocol.Mints && transfer.Amount != nil && isFixed(transfer.Amount) {
			return true
		}
	}
	return takesFixedNumber(issued.shares)
}

// takesFixedNumber matches `shares - 1000`, on its own or as the choice of a branch.
func takesFixedNumber(shares *flow.Value) bool {
	const fewest = 100 // a smaller number is there to round
	isFixedCut := func(v *flow.Value) bool { return v.Bare().Op == flow.Sub && v.Bare().Args[1].Bare().Number >= fewest }
	return isFixedCut(shares) || shares.Bare().Op == flow.Choice && slices.ContainsFunc(shares.Bare().Content(), isFixedCut)
}

// restrictsFirstDeposit matches a check that there are shares already, and a check of the caller while there are none.
func (s slicer) restrictsFirstDeposit(issued issue) bool {
	return slices.ContainsFunc(s.Trace.Events, func(check *flow.Event) bool {
		if check.Kind != flow.Check || check.Doomed {
			return false
		}
		if testsForEmpty(issued, check.Value) && check.Index < issued.event.Index && !issued.hasEmptyCase(s) {
			return true
		}
		if check.Value.Influence&flow.FromSender == 0 || !s.Contract.Grants(check.Value, true).Privileged() {
			return false
		}
		for given := check.Given; given != nil; given = given.Prev {
			if testsForEmpty(issued, given.Cond) {
				return true
			}
		}
		return false
	})
}

// testsForEmpty matches a comparison of the supply with zero.
func testsForEmpty(issued issue, cond *flow.Value) bool {
	if cond = cond.Bare(); cond.Op == flow.Not {
		cond = cond.Args[0].Bare()
	}
	if cond.Op != flow.Less && cond.Op != flow.Equal {
		return false
	}
	x, y := cond.Args[0].Bare(), cond.Args[1].Bare()
	return issued.isSupply(x) && y.Is(0) || issued.isSupply(y) && x.Is(0)
}

// hasEmptyCase reports whether the number of shares is chosen by a test of the supply or of the assets.
func (i issue) hasEmptyCase(s slicer) bool {
	isTotal := func(v *flow.Value) bool {
		return i.isSupply(v) || slices.ContainsFunc(i.assets, func(asset *flow.Value) bool { return asset.Key == v.Key })
	}
	var tests []*flow.Value
	for _, branch := range s.Trace.Events[:i.event.Index] {
		if branch.Kind == flow.Branch && i.event.Index < branch.Reach() {
			tests = append(tests, branch.Value)
		}
	}
	market.MadeOf(s.Contract, i.shares, func(v *flow.Value) bool {
		if v.Op == flow.Choice {
			tests = append(tests, v.Args[0])
		}
		return false
	})
	return slices.ContainsFunc(tests, func(test *flow.Value) bool { return market.MadeOf(s.Contract, test, isTotal) })
}

// comparesWithLeast reports whether a function checks the supply, or what is left of it, against a fixed number.
func (s slicer) comparesWithLeast(issued issue, trace *flow.Trace) bool {
	isSupply := func(v *flow.Value) bool {
		if v = v.Bare(); v.Op == flow.Sub {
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
