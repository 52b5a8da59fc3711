package supplied

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about what a contract has to lose.
var (
	HoldsAllowances    = segment.NewFact("holds-allowances", "Some function pulls tokens from a user, so users approve the contract.")
	HoldsFunds         = segment.NewFact("holds-funds", "Some function keeps what is paid in, or pays out what its books say is owed.")
	TradesOwnFunds     = segment.NewFact("trades-own-funds", "Some function that only an admin may call swaps tokens that nobody pays in.")
	HoldsEther         = segment.NewFact("holds-ether", "Some function credits an account with ether that it keeps.")
	HoldsRole          = segment.NewFact("holds-role", "Some function orders a fixed contract to do what is not open to all.")
	PullsFromCaller    = segment.NewFact("pulls-from-caller", "Some function pulls tokens from its own caller.")
	SpendsThroughProxy = segment.NewFact("spends-through-proxy", "Some function pulls tokens through a fixed contract that users approve.")
	MayMint            = segment.NewFact("may-mint", "Some function has a fixed token minted.")
	IsFacet            = segment.NewFact("is-facet", "The contract is a facet of a diamond, and acts with all that the diamond holds.")
	HoldsNothing       = segment.NewFact("holds-nothing", "No function shows that the contract has funds, allowances or a role.")
	ReadsNoState       = segment.NewFact("reads-no-state", "No function reads storage or an immutable, as in a module run by delegatecall.")
	HasAdmin           = segment.NewFact("has-privileged-functions", "Some function that changes state is closed to outsiders.")
	MayBeModule        = segment.NewFact("may-be-module", "There is no guard, deposit or user's account, as in code that a proxy runs.")
	UsersWriteState    = segment.NewFact("users-write-state", "Someone other than an admin can change the contract's storage.")
)

var holdings analysis.Cache[struct{}, segment.Facts]

// Holdings says what the contract has to lose, going by what its functions do.
func (p Pass) Holdings() segment.Facts {
	return holdings.Get(p.Contract, struct{}{}, func() segment.Facts {
		facts := p.assets()
		facts.AddIf(strings.Contains(p.Contract.Resolved.Decl.Name, "Facet") || len(p.Contract.Facets()) > 0, IsFacet)
		facts.AddIf(facts.Empty(), HoldsNothing)
		facts.AddIf(p.Contract.KeepsAccounts(), UsersWriteState)
		facts.AddIf(slices.ContainsFunc(p.Contract.Changers(), p.isPrivileged), HasAdmin)
		facts.AddIf(!p.ReadsState(), ReadsNoState)
		signsOfUse := segment.FactsOf(HasAdmin, HoldsAllowances, SpendsThroughProxy, HoldsEther, MayMint, IsFacet)
		isUsed := facts.HasAny(signsOfUse) || slices.ContainsFunc(p.Contract.Changers(), p.booksCaller) || p.startsWithStorage()
		facts.AddIf(!isUsed, MayBeModule)
		return facts
	})
}

var keepsFunds, readsState analysis.Cache[struct{}, bool]

// KeepsFunds reports whether Holdings has HoldsFunds, without working out the rest.
func (p Pass) KeepsFunds() bool {
	return keepsFunds.Get(p.Contract, struct{}{}, func() bool {
		return slices.ContainsFunc(p.Contract.Changers(), func(trace *flow.Trace) bool { return p.On(trace).showsFunds() })
	})
}

// ReadsState reports whether Holdings lacks ReadsNoState, without working out the rest.
func (p Pass) ReadsState() bool {
	return readsState.Get(p.Contract, struct{}{}, func() bool {
		return slices.ContainsFunc(p.Contract.Changers(), p.readsOwnState)
	})
}

func (p Pass) assets() (facts segment.Facts) {
	facts.AddIf(p.KeepsFunds(), HoldsFunds)
	for _, trace := range p.Contract.Changers() {
		facts = facts.With(powersShownBy(p.Contract, trace))
		facts.AddIf(p.On(trace).tradesOwnFunds(), TradesOwnFunds)
		facts.AddIf(keepsEther(p.Contract, trace), HoldsEther)
	}
	return facts
}

// IsConduit is IsBare for the contract's own holdings.
func (p Pass) IsConduit() bool { return !p.Contract.KeepsAccounts() && IsBare(p.Holdings()) }

// IsBare reports whether holdings show no sign of more than a conduit: no funds, allowances, role, users or admin.
func IsBare(holdings segment.Facts) bool {
	return holdings.Has(HoldsNothing) && !holdings.Has(UsersWriteState) && !holdings.Has(HasAdmin)
}

func (p Pass) booksCaller(trace *flow.Trace) bool {
	p.Contract.Spend(len(trace.Events))
	return slices.ContainsFunc(trace.Events, func(write *flow.Event) bool {
		return write.Kind == flow.Write && slices.ContainsFunc(write.Target.Args, (*flow.Value).IsCaller)
	})
}

// startsWithStorage reports whether a constructor stores one of its arguments, which no proxy that ran the code would see.
func (p Pass) startsWithStorage() bool {
	storesArgument := func(write *flow.Event) bool {
		return write.Kind == flow.Write && write.Value.Origin&flow.FromParam != 0
	}
	return slices.ContainsFunc(p.Contract.Constructors(), func(constructor *resolve.Function) bool {
		return slices.ContainsFunc(p.Contract.Trace(constructor).Events, storesArgument)
	})
}

func (p Pass) readsOwnState(trace *flow.Trace) bool {
	p.Contract.Spend(len(trace.Values) / 8)
	return slices.ContainsFunc(trace.Values, func(v *flow.Value) bool { return v.Slot != nil && !p.Contract.IsLock(trace, v.Slot) })
}

// isPrivileged leaves out a function that only the contract itself may call, which is no sign that anyone runs it.
func (p Pass) isPrivileged(trace *flow.Trace) bool {
	for side, other := range trace.Final.Equalities {
		if side.IsCaller() && other.IsThis() {
			return false
		}
	}
	return p.Contract.AuthorityAt(trace, nil).Privileged()
}

// powersShownBy says which allowances and roles a trace makes use of.
func powersShownBy(contract *analysis.Contract, trace *flow.Trace) (facts segment.Facts) {
	contract.Spend(len(trace.Events))
	for _, call := range trace.Events {
		if call.Kind != flow.Call || call.Reverts {
			continue
		}
		_, proxied := ProxiedPull(call)
		facts.AddIf(proxied, SpendsThroughProxy)
		if pull, delegated := DelegatedPullOf(call); delegated && !pull.BySignature {
			facts.Add(HoldsAllowances)
		}
		if UsesRole(call) {
			facts.Add(HoldsRole)
			facts.AddIf(call.Known.Effect == protocol.Mints, MayMint)
		}
		// A wrapper whose library is missing looks like a method of the token.
		wrapsPull := call.Callee == nil && strings.HasSuffix(call.Method, "TransferFrom") && len(call.Arguments) == 3
		facts.AddIf(wrapsPull && call.Arguments[0].IsCaller(), HoldsAllowances)
	}
	for _, transfer := range contract.Transfers(trace) {
		// A router that pays in for its executor, or an admin who funds rewards, is no user.
		if transfer.Pulls() && (!transfer.From.IsCaller() || !isAdminOnly(contract, trace, transfer.Event)) {
			direct := transfer.Token == transfer.Event.Target
			facts.AddIf(direct, HoldsAllowances)
			facts.AddIf(!direct, SpendsThroughProxy)
			facts.AddIf(transfer.From.IsCaller(), PullsFromCaller)
		}
	}
	return facts
}

func isAdminOnly(contract *analysis.Contract, trace *flow.Trace, event *flow.Event) bool {
	return contract.AuthorityAt(trace, event.Given) == analysis.Admin
}

func keepsEther(contract *analysis.Contract, trace *flow.Trace) bool {
	isDeposit := func(credit analysis.Adjustment) bool {
		return credit.Increase && credit.Account != nil && credit.Amount.Origin&flow.FromMsgValue != 0
	}
	sendsEther := func(transfer analysis.Transfer) bool { return transfer.Token == nil }
	return slices.ContainsFunc(contract.Adjustments(trace), isDeposit) && !slices.ContainsFunc(contract.Transfers(trace), sendsEther)
}

// UsesRole matches a call of a fixed contract, other than what tokens, wrapped ether and exchanges let anyone do.
func UsesRole(call *flow.Event) bool {
	isCommand := call.How == flow.Method && !analysis.OnlyReads(call)
	if !isCommand || call.Known.Effect != protocol.Mints && openToAll(call) {
		return false
	}
	source := plainSource(Plain(call.Target))
	return source == Setting || source == Constant || source == Reported
}

func openToAll(call *flow.Event) bool {
	wrapsEther := call.Method == "deposit" && len(call.Arguments) == 0 || call.Method == "withdraw" && len(call.Arguments) == 1
	return wrapsEther || call.Known != protocol.Unknown
}
