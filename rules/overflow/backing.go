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
	// charged holds what goes into an amount that is pulled, burned, or safely debited from one account.
	charged keySet
	// paidOut holds what goes into an amount that the contract pays from its own funds.
	paidOut keySet
	// countsRounds holds what goes into the number of a loop's rounds, each of which costs gas.
	countsRounds keySet
}

var amountTables analysis.Cache[*flow.Trace, *amountTable]

// amountsOf gives the amountTable of a trace, with its backing.
func amountsOf(contract *analysis.Contract, trace *flow.Trace) *amountTable {
	return amountTables.Get(contract, trace, func() *amountTable {
		t := findAmounts(contract, trace)
		t.findBacking()
		return t
	})
}

// isCollected matches a transfer that someone other than the contract pays for, or that burns.
func isCollected(transfer analysis.Transfer) bool {
	return transfer.Effect != protocol.Mints && transfer.Effect != protocol.Approves && !transfer.PaysOut()
}

func (t *amountTable) findBacking() {
	contract, trace := t.contract, t.trace
	for _, transfer := range contract.Transfers(trace) {
		switch {
		case transfer.Amount == nil:
		case transfer.PaysOut():
			t.addTerms(&t.paidOut, transfer.Amount)
		case isCollected(transfer):
			t.addTerms(&t.collected, transfer.Amount)
			t.addTerms(&t.charged, transfer.Amount)
		}
	}
	for _, debits := range t.debits {
		for _, debit := range debits {
			if !t.safe(debit) || debit.Type.Signed || isAllowance(contract, debit.Args[0]) {
				continue
			}
			t.addTerms(&t.collected, debit.Args[1])
			if debit.Args[0].Bare().KeyedByAccount() {
				t.addTerms(&t.charged, debit.Args[1])
			}
		}
	}
	for _, event := range trace.Events {
		switch {
		case event.Kind == flow.Call && !event.Reverts:
			for _, arg := range debitedArguments(contract, event) {
				t.addTerms(&t.collected, arg)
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
			t.addTerms(&t.countsRounds, end.Args[1])
		case index.Op == flow.Counter:
			t.addTerms(&t.countsRounds, end)
		}
	}
}

var debitedParameters analysis.Summary[[]bool]

// debitedArguments gives the caller's numbers that every contract which a call can reach safely debits, or really transfers.
func debitedArguments(contract *analysis.Contract, call *flow.Event) []*flow.Value {
	if call.How == flow.Static || !slices.ContainsFunc(call.Arguments, isUsersNumber) {
		return nil
	}
	return argumentsInAll(call, debitedParameters.Of(contract, call, findDebitedParameters))
}

// argumentsInAll gives the arguments of a call that the answer of each callee marks. With no answers there are none.
func argumentsInAll(call *flow.Event, answers [][]bool) (marked []*flow.Value) {
	for i, arg := range call.Arguments {
		leavesOut := func(answer []bool) bool { return i >= len(answer) || !answer[i] }
		if len(answers) > 0 && !slices.ContainsFunc(answers, leavesOut) {
			marked = append(marked, arg)
		}
	}
	return marked
}

// findDebitedParameters says of each parameter whether the function safely debits it, or really transfers it.
func findDebitedParameters(callee *analysis.Contract, trace *flow.Trace) (debited []bool) {
	amounts := findAmounts(callee, trace)
	for _, param := range analysis.Parameters(trace) {
		debited = append(debited, amounts.transferred.has(param.Key) || slices.ContainsFunc(amounts.debits[param.Key], amounts.safe))
	}
	return debited
}
