package supplied

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about what a contract has to lose.
var (
	HoldsAllowances = segment.NewFact("holds-allowances", "Some function pulls tokens from a user, so users approve the contract.")
	HoldsFunds      = segment.NewFact("holds-funds", "Some function keeps what is paid in, or pays out what its books say is owed.")
	HoldsRole       = segment.NewFact("holds-role", "Some function orders a fixed contract to do what is not open to all.")
	PullsFromCaller = segment.NewFact("pulls-from-caller", "Some function pulls tokens from its own caller.")
	holdsNothing    = segment.NewFact("holds-nothing", "No function shows that the contract has funds, allowances or a role.")
	ReadsNoState    = segment.NewFact("reads-no-state", "No function reads storage or an immutable, as in a module run by delegatecall.")
	HasAdmin        = segment.NewFact("has-privileged-functions", "Some function that changes state is closed to outsiders.")
	UsersWriteState = segment.NewFact("users-write-state", "Someone other than an admin can change the contract's storage.")
)

var holdings analysis.Cache[struct{}, segment.Facts]

// Holdings says what the contract has to lose, going by what its functions do.
func (p Pass) Holdings() segment.Facts {
	return holdings.Get(p.Contract, struct{}{}, func() (facts segment.Facts) {
		for _, trace := range p.Contract.Changers() {
			facts = facts.With(holdingsShownBy(p.Contract, trace))
		}
		facts.AddIf(facts == segment.Facts{}, holdsNothing)
		facts.AddIf(p.Contract.KeepsAccounts(), UsersWriteState)
		facts.AddIf(slices.ContainsFunc(p.Contract.Changers(), p.isPrivileged), HasAdmin)
		facts.AddIf(!slices.ContainsFunc(p.Contract.Changers(), p.readsOwnState), ReadsNoState)
		return facts
	})
}

// IsBare reports whether the contract shows no sign of being more than a conduit: no funds, allowances, role, users or admin.
func (p Pass) IsBare() bool {
	facts := p.Holdings()
	return facts.Has(holdsNothing) && !facts.Has(UsersWriteState) && !facts.Has(HasAdmin)
}

func (p Pass) readsOwnState(trace *flow.Trace) bool {
	p.Contract.Spend(len(trace.Values) / 8)
	return slices.ContainsFunc(trace.Values, func(v *flow.Value) bool { return v.Slot != nil })
}

// isPrivileged leaves out a function that only the contract itself may call, which is no sign that anyone runs it.
func (p Pass) isPrivileged(trace *flow.Trace) bool {
	for assumption := range trace.Final.Recent {
		sides := assumption.Cond.Args
		isRequiredEqual := assumption.Holds && assumption.Cond.Op == flow.Equal
		if isRequiredEqual && slices.ContainsFunc(sides, (*flow.Value).IsCaller) && slices.ContainsFunc(sides, (*flow.Value).IsThis) {
			return false
		}
	}
	return p.Contract.AuthorityAt(trace, nil).Privileged()
}

func holdingsShownBy(contract *analysis.Contract, trace *flow.Trace) (facts segment.Facts) {
	contract.Spend(2 * len(trace.Events))
	var books, callsOut bool
	for _, event := range trace.Events {
		switch {
		case event.Reverts:
		case event.Kind == flow.Write:
			books = books || !contract.IsLock(trace, event.Target.Slot)
		case event.Kind == flow.Call && !analysis.OnlyReads(event):
			callsOut = callsOut || !event.Pays()
			facts.AddIf(UsesRole(event), HoldsRole)
		}
	}
	var takesIn, paysOut, paysSum, paysFixedToken bool
	for _, transfer := range contract.Transfers(trace) {
		facts.AddIf(transfer.Pulls(), HoldsAllowances)
		facts.AddIf(transfer.Pulls() && transfer.From.IsCaller(), PullsFromCaller)
		takesIn = takesIn || transfer.Pulls() && transfer.ToContract()
		paysOut = paysOut || transfer.PaysOut()
		if transfer.PaysOut() && transfer.Amount != nil && !analysis.IsOwnBalance(Plain(transfer.Amount)) {
			paysSum = true
			paysFixedToken = paysFixedToken || transfer.Token != nil && plainSource(Plain(transfer.Token)) == Setting
		}
	}
	keeps := takesIn && books && !paysOut && !callsOut
	paysWhatIsOwed := paysSum && books && !takesIn && !trace.Entry.Payable()
	sellsStock := paysFixedToken && !takesIn && !callsOut && !contract.AuthorityAt(trace, nil).Privileged()
	facts.AddIf(keeps || paysWhatIsOwed || sellsStock, HoldsFunds)
	return facts
}

// UsesRole matches a call of a fixed contract, other than what tokens, wrapped ether and exchanges let anyone do.
func UsesRole(call *flow.Event) bool {
	source := plainSource(Plain(call.Target))
	isFixed := source == Setting || source == Constant || source == Reported
	isCommand := call.How == flow.Method && !analysis.OnlyReads(call)
	return isFixed && isCommand && (call.Known.Effect == protocol.Mints || !openToAll(call))
}

func openToAll(call *flow.Event) bool {
	wrapsEther := call.Method == "deposit" && len(call.Arguments) == 0 || call.Method == "withdraw" && len(call.Arguments) == 1
	return wrapsEther || call.Known != protocol.Unknown
}
