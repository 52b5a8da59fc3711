package supplied

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about what a contract has to lose.
var (
	HoldsAllowances = segment.NewFact("holds-allowances", "Some function pulls tokens from a user, so users approve the contract.")
	HoldsFunds      = segment.NewFact("holds-funds", "Some function keeps what is paid in, or pays out what its books say is owed.")
	HoldsRole       = segment.NewFact("holds-role", "Some function orders a fixed contract to do what is not open to all.")
	holdsNothing    = segment.NewFact("holds-nothing", "No function shows that the contract has funds, allowances or a role.")
	usersWriteState = segment.NewFact("users-write-state", "Someone other than an admin can change the contract's storage.")
)

var holdings analysis.Cache[struct{}, segment.Facts]

// Holdings says what the contract has to lose, going by what its functions do.
func (p Pass) Holdings() segment.Facts {
	return holdings.Get(p.Contract, struct{}{}, func() (facts segment.Facts) {
		for _, trace := range p.Contract.Changers() {
			facts = facts.With(holdingsShownBy(p.Contract, trace))
		}
		facts.AddIf(facts == segment.Facts{}, holdsNothing)
		facts.AddIf(p.Contract.KeepsAccounts(), usersWriteState)
		return facts
	})
}

func holdingsShownBy(contract *analysis.Contract, trace *flow.Trace) (facts segment.Facts) {
	contract.Spend(2 * len(trace.Events))
	var books, callsOut bool
	for _, event := range trace.Events {
		switch {
		case event.Doomed:
		case event.Kind == flow.Write:
			books = books || !contract.IsLock(trace, event.Target.Slot)
		case event.Kind == flow.Call && event.Changes():
			callsOut = callsOut || !event.Pays()
			facts.AddIf(usesRole(event), HoldsRole)
		}
	}
	var takesIn, paysOut bool
	for _, transfer := range contract.Transfers(trace) {
		facts.AddIf(Pulls(transfer), HoldsAllowances)
		takesIn = takesIn || Pulls(transfer) && IsSelf(transfer.To)
		paysOut = paysOut || PaysOut(transfer)
	}
	keeps := takesIn && !paysOut && !callsOut
	paysFromStock := paysOut && !takesIn && !trace.Entry.Payable() && books
	facts.AddIf(keeps || paysFromStock, HoldsFunds)
	return facts
}

// usesRole matches a call of a fixed contract, other than what tokens, wrapped ether and exchanges let anyone do.
func usesRole(call *flow.Event) bool {
	source := plainSource(Plain(call.Target))
	isFixed := source == Setting || source == Constant || source == Reported
	return isFixed && call.How == flow.Method && (call.Method == "mint" || !openToAll(call.Method))
}
