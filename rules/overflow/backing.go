package overflow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// backing holds the numbers that cannot be huge, because something real grows with them.
type backing struct {
	// collected holds what goes into an amount that is pulled, burned or safely debited, here or in another contract.
	collected keySet
	// paidOut holds what goes into an amount that the contract pays from its own funds.
	paidOut keySet
	// countsRounds holds what goes into the number of a loop's rounds, each of which costs gas.
	countsRounds keySet
}

var amountTables analysis.Cache[*flow.Trace, *amountTable]

// amountsOf gives the amountTable of a trace, with its backing.
func amountsOf(contract *analysis.Contract, trace *flow.Trace) *amountTable {
	return amountTables.Get(contract, trace, func() *amountTable {
		contract.Spend(len(trace.Values) + len(trace.Events))
		trace.FindUses()
		t := findAmounts(trace)
		t.findBacking(contract, trace)
		return t
	})
}

func (t *amountTable) findBacking(contract *analysis.Contract, trace *flow.Trace) {
	t.backing = backing{keySet{}, keySet{}, keySet{}}
	for _, transfer := range contract.Transfers(trace) {
		switch {
		case transfer.Amount == nil, transfer.Effect == protocol.Mints, transfer.Effect == protocol.Approves:
		case transfer.PaysOut():
			t.addTerms(t.paidOut, transfer.Amount)
		default:
			t.addTerms(t.collected, transfer.Amount)
		}
	}
	for _, debits := range t.debits {
		for _, debit := range debits {
			if t.safe(debit) && !debit.Type.Signed && !isAllowance(contract, debit.Args[0]) {
				t.addTerms(t.collected, debit.Args[1])
			}
		}
	}
	for _, event := range trace.Events {
		switch {
		case event.Kind == flow.Call && !event.Reverts:
			for _, arg := range debitedArguments(contract, event) {
				t.addTerms(t.collected, arg)
			}
		case event.Kind == flow.Branch && event.Region.Loop == event.Region:
			t.noteLoopBound(analysis.Unnegated(event.Value))
		}
	}
}

func (t *amountTable) noteLoopBound(cond *flow.Value) {
	if cond.Op != flow.Less && cond.Op != flow.Equal {
		return
	}
	for i, side := range cond.Args {
		index, end := side.Bare(), cond.Args[1-i].Bare()
		switch {
		case index.Op != flow.Counter && index.Op != flow.Varying:
		case end.Op == flow.Add && end.Args[0].Key == index.Args[0].Key: // a range of ids, from the first to the first plus a count
			t.addTerms(t.countsRounds, end.Args[1])
		case index.Op == flow.Counter:
			t.addTerms(t.countsRounds, end)
		}
	}
}

// terms gives the operands that v grows with. An operation that can wrap has none.
func (t *amountTable) terms(v *flow.Value) []*flow.Value {
	switch {
	case v.Wraps && !t.testsForWrapping(v) && v.Op != flow.Sub:
		return nil
	case v.Op == flow.Add, v.Op == flow.Mul, v.Op == flow.Narrow:
		return v.Args
	case v.Op == flow.Div, v.Op == flow.Sub && leavesRemainder(v):
		return v.Args[:1]
	case v.Op == flow.Choice && !comparesArms(v):
		return v.Args[1:]
	}
	return nil
}

// leavesRemainder matches a difference whose sides cannot cancel out: they come from different arguments, or a fraction is taken off.
func leavesRemainder(difference *flow.Value) bool {
	whole, taken := difference.Args[0], difference.Args[1]
	return taken.Params != whole.Params || taken.Bare().Op == flow.Div
}

// comparesArms matches a minimum or a maximum, which does not grow with both of its arms.
func comparesArms(choice *flow.Value) bool {
	cond := analysis.Unnegated(choice.Args[0])
	return cond.Op == flow.Less && slices.ContainsFunc(cond.Args, func(side *flow.Value) bool {
		return !side.Constant() && (side.Key == choice.Args[1].Key || side.Key == choice.Args[2].Key)
	})
}

// addTerms adds v to a set, with all that it grows with.
func (t *amountTable) addTerms(set keySet, v *flow.Value) {
	for pending := []*flow.Value{v}; len(pending) > 0; pending = pending[1:] {
		term := pending[0].Bare()
		if !set[term.Key] {
			set[term.Key] = true
			pending = append(pending, t.terms(term)...)
		}
	}
}

// growsWith reports whether whole is part, or grows with it.
func (t *amountTable) growsWith(whole, part *flow.Value) bool {
	const most = 24
	if whole.Origin&part.Origin != part.Origin {
		return false
	}
	pending := []*flow.Value{whole}
	for i := 0; i < len(pending) && i < most; i++ {
		term := pending[i].Bare()
		if term.Key == part.Key {
			return true
		}
		pending = append(pending, t.terms(term)...)
	}
	return false
}

var debitedParameters analysis.Summary[[]bool]

// debitedArguments gives the caller's numbers that every contract which a call can reach safely debits, or really transfers.
func debitedArguments(contract *analysis.Contract, call *flow.Event) (debited []*flow.Value) {
	isUsersNumber := func(arg *flow.Value) bool { return arg.Origin&flow.FromInput != 0 && !arg.Type.IsAddress() }
	if call.How == flow.Static || !slices.ContainsFunc(call.Arguments, isUsersNumber) {
		return nil
	}
	answers := debitedParameters.Of(contract, call, findDebitedParameters)
	for i, arg := range call.Arguments {
		keepsIt := func(answer []bool) bool { return i >= len(answer) || !answer[i] }
		if len(answers) > 0 && !slices.ContainsFunc(answers, keepsIt) {
			debited = append(debited, arg)
		}
	}
	return debited
}

// findDebitedParameters says of each parameter whether the function safely debits it, or really transfers it.
func findDebitedParameters(_ *analysis.Contract, trace *flow.Trace) (debited []bool) {
	trace.FindUses()
	amounts := findAmounts(trace)
	for _, param := range analysis.Parameters(trace) {
		debited = append(debited, amounts.transferred[param.Key] || slices.ContainsFunc(amounts.debits[param.Key], amounts.safe))
	}
	return debited
}
