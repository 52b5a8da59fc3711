package accesscontrol

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// asset names ether or a token in a way that holds across the entry points of a contract.
type asset struct {
	isEther bool
	// isChosen stands for whichever token the caller names.
	isChosen bool
	// slot holds the token's address. A token that is in no slot is known by the key of its value.
	slot *flow.Slot
	key  uint64
}

var (
	ether       = asset{isEther: true}
	chosenToken = asset{isChosen: true}
)

// assetOf names a transfer's token, which is nil for ether.
func assetOf(token *flow.Value) asset {
	switch {
	case token == nil:
		return ether
	case token.Origin&flow.FromCaller != 0:
		return chosenToken
	case token.Bare().Slot != nil:
		return asset{slot: token.Bare().Slot}
	}
	return asset{key: token.Bare().Key}
}

func (a asset) mayBe(other asset) bool {
	return a == other || !a.isEther && !other.isEther && (a.isChosen || other.isChosen)
}

// keeps reports whether another entry point shows that the contract holds an asset from one transaction to the next.
func (e *entry) keeps(wanted asset) bool {
	e.contract.Spend(5 * len(e.contract.Exposed()))
	// A payable function may hand back what was sent with it, and an admin's withdrawal may be only for what strays in.
	mayRefund := wanted.isEther && e.trace.Entry.Payable()
	return slices.ContainsFunc(e.contract.Changers(), func(other *flow.Trace) bool {
		mayBeRescue := mayRefund && !other.Entry.Payable() && isGuarded(e.contract, other, nil)
		return other != e.trace && !mayBeRescue && slices.ContainsFunc(entryOf(e.contract, other).keptAssets(), wanted.mayBe)
	})
}

var assetsKept analysis.Cache[*flow.Trace, []asset]

// keptAssets lists what the entry point leaves in the contract, and what it pays from funds that were there before.
func (e *entry) keptAssets() []asset {
	return assetsKept.Get(e.contract, e.trace, func() (kept []asset) {
		if e.keepsEtherSent() {
			kept = append(kept, ether)
		}
		for _, transfer := range e.contract.Transfers(e.trace) {
			moved := assetOf(transfer.Token)
			if !slices.Contains(kept, moved) && (e.keepsDeposit(transfer) || e.paysFromHoldings(transfer)) {
				kept = append(kept, moved)
			}
		}
		return kept
	})
}

// keepsEtherSent reports whether the function relies on being paid ether, and does not hand the payment on.
func (e *entry) keepsEtherSent() bool {
	handsOn := func(event *flow.Event) bool {
		sendsEther := (event.Kind == flow.Call || event.Kind == flow.Create) && event.Value != nil
		return sendsEther && (event.Kind == flow.Create || event.Method != "" || event.Value.Bare().Op == flow.MsgValue || isPrice(event))
	}
	return e.isPaidEther && len(e.last) > 0 && !slices.ContainsFunc(e.trace.Events, handsOn)
}

// isPrice reports whether a call sends the very amount that the ether which came in had to cover.
func isPrice(call *flow.Event) bool {
	for assumption := range call.Given.Recent {
		cond := assumption.Cond
		isSent := func(side *flow.Value) bool { return side.Bare().Key == call.Value.Bare().Key }
		isReceived := func(side *flow.Value) bool { return side.Bare().Op == flow.MsgValue }
		isComparison := cond.Op == flow.Less && !assumption.Holds || cond.Op == flow.Equal && assumption.Holds
		if isComparison && slices.ContainsFunc(cond.Args, isSent) && slices.ContainsFunc(cond.Args, isReceived) {
			return true
		}
	}
	return false
}

// keepsDeposit matches tokens that come in and stay: no other call is made, or they are recorded and are neither sent on nor
// approved for another contract to take.
func (e *entry) keepsDeposit(deposit analysis.Transfer) bool {
	if !deposit.Pulls() || !deposit.ToContract() || deposit.Amount == nil {
		return false
	}
	if !e.storesMoreThanLocks() {
		e.contract.Spend(len(e.trace.Events))
		mayUseIt := func(event *flow.Event) bool {
			return event != deposit.Event && (changesState(event) || event.Kind == flow.Missing)
		}
		return !slices.ContainsFunc(e.trace.Events, mayUseIt) && !runsBatches(e.contract)
	}
	transfers := e.contract.Transfers(e.trace)
	e.contract.Spend(len(transfers))
	return !slices.ContainsFunc(transfers, func(onward analysis.Transfer) bool {
		isAll := onward.Effect == protocol.Approves || onward.Amount != nil && onward.Amount.Key == deposit.Amount.Key
		returnsRest := onward.Amount != nil && analysis.IsOwnBalance(onward.Amount) && reachesOutsider(onward.To)
		return onward.FromContract() && assetOf(onward.Token) == assetOf(deposit.Token) && (isAll || returnsRest)
	})
}

var batchRunners analysis.Cache[struct{}, bool]

// runsBatches reports whether one transaction can chain the contract's functions, so that one step may spend what another took in.
func runsBatches(c *analysis.Contract) bool {
	return batchRunners.Get(c, struct{}{}, func() bool {
		isStep := func(event *flow.Event) bool {
			return event.Kind == flow.Call && event.Method == "" && event.Target.IsThis() && event.Region.Loop != nil
		}
		isBatch := func(trace *flow.Trace) bool { return slices.ContainsFunc(trace.Events, isStep) }
		bringsBatch := func(base string) bool { return strings.Contains(strings.ToLower(base), "multicall") }
		return slices.ContainsFunc(c.Resolved.Lineage().Missing, bringsBatch) || slices.ContainsFunc(c.Changers(), isBatch)
	})
}

func (e *entry) storesMoreThanLocks() bool {
	for _, write := range e.last {
		if !e.isScratch(write.Target) {
			return true
		}
	}
	return false
}

// paysFromHoldings matches a payout to someone with a claim, which nothing earlier in the function can have funded.
// An admin's rescue of any token is none, since it says only that tokens may arrive by mistake.
func (e *entry) paysFromHoldings(payout analysis.Transfer) bool {
	if !payout.PaysOut() || payout.Amount == nil || analysis.CallbackOf(e.trace.Entry) != analysis.NoCallback {
		return false
	}
	paid := assetOf(payout.Token)
	transfers := e.contract.Transfers(e.trace)
	e.contract.Spend(len(transfers))
	bringsItIn := func(other analysis.Transfer) bool {
		return other.Pulls() && other.ToContract() && assetOf(other.Token) == paid
	}
	if paid.isEther && e.trace.Entry.Payable() || slices.ContainsFunc(transfers, bringsItIn) || wrapsSpareEther(payout) {
		return false
	}
	isOwed := e.trades() || payout.Amount.Origin&flow.FromState != 0 && !isSurplus(payout.Amount)
	isWithdrawn := !paid.isChosen && isGuarded(e.contract, e.trace, nil)
	return (isOwed || isWithdrawn) && !e.followsCall(payout.Event)
}

// wrapsSpareEther matches a router's way to pay in wrapped ether, which it takes only if it happens to hold enough.
func wrapsSpareEther(payout analysis.Transfer) bool {
	if payout.Token != nil || payout.Event.Method != "deposit" {
		return false
	}
	for assumption := range payout.Event.Given.Recent {
		if less, more := assumption.Order(); less != nil && less.Key == payout.Amount.Key && analysis.IsOwnBalance(more) {
			return true
		}
	}
	return false
}

// servesOnlyAdmins reports whether the privileged have the contract act for them, and no other function is open to users.
// Whatever such a contract holds, or may do, is theirs.
func (e *entry) servesOnlyAdmins() bool {
	c, acts := e.contract, false
	c.Spend(5 * len(c.Exposed()))
	for _, other := range c.Changers() {
		isCallback := analysis.CallbackOf(other.Entry) != analysis.NoCallback
		switch {
		case other == e.trace, isCallback, !slices.ContainsFunc(other.Events, hasEffect), c.RunsOnce(other):
		case !isGuarded(c, other, nil):
			return false
		default:
			acts = acts || !entryOf(c, other).onlyStores()
		}
	}
	return acts
}
