package randomness

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts which say that nobody wins anything by a draw.
var (
	sizesATrade  = segment.NewFact("sizes-a-trade", "The draw sets the size of a swap that the contract makes.")
	setsADelay   = segment.NewFact("sets-a-delay", "The draw is added to the block's time or number.")
	inProofCheck = segment.NewFact("in-proof-check",
		"The function takes block values modulo a huge number, as the check of a proof on a curve does.")
	nothingToWin = segment.NewFact("nothing-to-win", "No function of the contract pays, calls another contract or writes a record.")
)

// fieldBits is the least size of a modulus for arithmetic on a curve.
const fieldBits = 200

func (s *slicer) purposeFacts(d *draw) (facts segment.Facts) {
	facts.AddIf(d.Uses&(flow.Paid|flow.Passed) != 0 && d.Uses&flow.DecidesPayee == 0 && s.sizesTrade(d), sizesATrade)
	facts.AddIf(d.Reduces() && d.Uses&flow.Stored != 0 && s.isAddedToClock(d), setsADelay)
	facts.AddIf(slices.ContainsFunc(s.ValuesOf(flow.Mod), isFieldArithmetic), inProofCheck)
	facts.AddIf(!s.Trace.Entry.ReadOnly() && s.Trace.Entry.Exposed() && !hasStakes(s.Contract), nothingToWin)
	return facts
}

func isFieldArithmetic(remainder *flow.Value) bool {
	modulus := remainder.Args[1].Bare()
	return remainder.Origin&flow.FromBlock != 0 && modulus.Op == flow.Number && modulus.Bits >= fieldBits
}

// goesInto reports whether the draw is among what v is made of.
func (s *slicer) goesInto(d *draw, v *flow.Value) (found bool) {
	if v != nil && v.Origin&d.Origin == d.Origin {
		eachIngredient(s.Contract, v, func(part *flow.Value) { found = found || part == d.Value })
	}
	return found
}

func (s *slicer) sizesTrade(d *draw) bool {
	s.Contract.Spend(len(s.Trace.Events))
	return slices.ContainsFunc(s.Trace.Events, func(call *flow.Event) bool {
		sizesIt := func(amount *flow.Value) bool { return s.goesInto(d, amount) }
		return call.Kind == flow.Call && call.Known.Trades() && (sizesIt(call.Value) || slices.ContainsFunc(call.Args, sizesIt))
	})
}

func (s *slicer) isAddedToClock(d *draw) bool {
	isClock := func(v *flow.Value) bool {
		return v.Origin&clock != 0 && v.Origin&(flow.FromHash|flow.FromEntropy) == 0 && !s.goesInto(d, v)
	}
	return slices.ContainsFunc(s.ValuesOf(flow.Add), func(sum *flow.Value) bool {
		x, y := sum.Args[0], sum.Args[1]
		return sum.Uses&(flow.Hashed|flow.Reduced) == 0 && (isClock(x) && s.goesInto(d, y) || isClock(y) && s.goesInto(d, x))
	})
}

var stakes analysis.Cache[struct{}, bool]

// hasStakes reports whether any function can hand something out, or keeps records that may be worth something.
func hasStakes(contract *analysis.Contract) bool {
	handsOut := func(event *flow.Event) bool {
		switch event.Kind {
		case flow.Call:
			return !analysis.OnlyReads(event)
		case flow.Write:
			return len(event.Target.Args) > 0 || event.Target.Type.IsAddress()
		}
		return event.Kind == flow.Create || event.Kind == flow.Destroy || event.Kind == flow.Missing
	}
	return stakes.Get(contract, struct{}{}, func() bool {
		return slices.ContainsFunc(contract.Changers(), func(trace *flow.Trace) bool { return slices.ContainsFunc(trace.Events, handsOut) })
	})
}
