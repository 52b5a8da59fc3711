package randomness

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts which say that nobody wins anything by a draw.
var (
	sizesATrade  = segment.NewFact("sizes-a-trade", "The draw sets the size of a swap that the contract makes, or decides whether it does.")
	setsADelay   = segment.NewFact("sets-a-delay", "The draw is added to the block's time or number.")
	inProofCheck = segment.NewFact("in-proof-check",
		"The function takes block values modulo a huge number, as the check of a proof on a curve does.")
	nothingToWin = segment.NewFact("nothing-to-win", "No function of the contract pays, calls another contract or writes a record.")
)

// fieldBits is the least size of a modulus for arithmetic on a curve.
const fieldBits = 200

func (s *slicer) purposeFacts(d *draw) (facts segment.Facts) {
	facts.AddIf(d.Uses&flow.DecidesPayee == 0 && s.steersTrade(d), sizesATrade)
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

func isTrade(call *flow.Event) bool { return call.Kind == flow.Call && call.Known.Trades() }

func (s *slicer) steersTrade(d *draw) bool {
	events := s.Trace.Events
	s.Contract.Spend(len(events))
	holdsDraw := func(v *flow.Value) bool { return s.goesInto(d, v) }
	return slices.ContainsFunc(events, isTrade) && slices.ContainsFunc(events, func(event *flow.Event) bool {
		if event.Kind == flow.Branch {
			return holdsDraw(event.Value) && onlyTrades(events[event.Index:min(event.Else.End, event.Index+segment.LookAhead)])
		}
		return isTrade(event) && (holdsDraw(event.Value) || slices.ContainsFunc(event.Args, holdsDraw))
	})
}

// onlyTrades reports whether some events make a trade, and name no user as a payee.
func onlyTrades(events []*flow.Event) bool {
	paysUser := func(call *flow.Event) bool {
		isUser := func(v *flow.Value) bool { return v.Type.IsAddress() && v.Origin&flow.FromCaller != 0 }
		return call.Kind == flow.Call && call.Pays() && (isUser(call.Target) || slices.ContainsFunc(call.Args, isUser))
	}
	return slices.ContainsFunc(events, isTrade) && !slices.ContainsFunc(events, paysUser)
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
