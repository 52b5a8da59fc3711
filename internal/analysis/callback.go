package analysis

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// Callback is a kind of function that another contract is meant to call, under a name which that contract fixes.
type Callback uint8

// The kinds of Callback.
const (
	NoCallback Callback = iota
	// SwapCallback is called only on the contract that called the pool, as in Uniswap V3 and V4 and in Morpho.
	SwapCallback
	// LoanCallback is called on whichever contract the borrower names, as in Aave, Balancer and Uniswap V2.
	LoanCallback
	// TokenCallback is called by a token on whichever contract a holder names.
	TokenCallback
	// MessageCallback delivers a bridge's message or an oracle's answer, or is a pool's hook.
	MessageCallback
)

var callbackNames = map[Callback][]string{
	SwapCallback: {"unlockCallback", "lockAcquired", "onMorphoFlashLoan", "onMorphoSupply", "onMorphoRepay", "onMorphoSupplyCollateral"},
	LoanCallback: {"executeOperation", "onFlashLoan", "receiveFlashLoan", "callFunction"},
	TokenCallback: {
		"receiveApproval", "onApprovalReceived", "onTokenTransfer", "onTransferReceived", "tokenFallback", "tokensReceived",
		"onERC20Received", "onERC721Received", "onERC1155Received", "onERC1155BatchReceived",
	},
	MessageCallback: {
		"lzReceive", "nonblockingLzReceive", "lzCompose", "sgReceive", "onOFTReceived", "ccipReceive", "xReceive", "anyExecute",
		"handleV3AcrossMessage", "receiveWormholeMessages", "onMessageReceived", "processMessageFromRoot", "executeMessageWithTransfer",
		"rawFulfillRandomWords", "rawFulfillRandomness", "__callback",
		"beforeSwap", "afterSwap", "beforeInitialize", "afterInitialize", "beforeAddLiquidity", "afterAddLiquidity",
		"beforeRemoveLiquidity", "afterRemoveLiquidity", "beforeDonate", "afterDonate",
	},
}

var callbackByName = func() map[string]Callback {
	byName := map[string]Callback{}
	for kind, names := range callbackNames {
		for _, name := range names {
			byName[name] = kind
		}
	}
	return byName
}()

// CallbackOf tells a well-known callback by its name. The many forks of Uniswap and DODO each put their own name in front.
func CallbackOf(function *resolve.Function) Callback {
	name, params := function.Decl.Name, function.Params()
	takesData := len(params) > 0 && params[len(params)-1].Kind == resolve.Bytes
	takesTwoAmounts := len(params) == 4 && params[0].IsAddress() && params[1].Kind == resolve.Integer && params[2].Kind == resolve.Integer
	known := callbackByName[name]
	switch {
	case known == LoanCallback && len(params) == 1: // no lender's signature, so the contract itself asks for it
		return SwapCallback
	case name == "handle" && sourcePosition(function) >= 0:
		return MessageCallback
	case strings.HasSuffix(name, "Callback") && takesData && known == NoCallback:
		return SwapCallback
	case strings.HasSuffix(name, "Call") && !strings.HasSuffix(name, "AndCall") && takesData && takesTwoAmounts:
		return LoanCallback
	}
	return known
}

// AnyoneCanTrigger reports whether the entry point is a callback that any user can have its rightful caller make:
// it asks neither who began the loan or sent the tokens or the message, nor whether a call of the contract's own is under way.
func (c *Contract) AnyoneCanTrigger(trace *flow.Trace, given *flow.Assumption) bool {
	if c.IgnoresSource(trace) {
		return true
	}
	if kind := CallbackOf(trace.Entry); kind != LoanCallback && kind != TokenCallback {
		return false
	}
	if initiator := InitiatorOf(trace); initiator != nil && (c.Vetted(initiator, given) || c.Vetted(initiator, trace.Final)) {
		return false
	}
	return !c.ExpectsCall(trace, given) && !c.ExpectsCall(trace, trace.Final)
}

// InitiatorOf gives the parameter in which the lender or the token says who began the call, or nil if there is none.
func InitiatorOf(trace *flow.Trace) *flow.Value {
	position := 0
	if trace.Entry.Decl.Name == "executeOperation" { // Aave's, from version 2
		position = 3
	}
	params := trace.Entry.Params()
	if position >= len(params) || !params[position].IsAddress() {
		return nil
	}
	for _, v := range trace.Values {
		if v.Op == flow.Param && v.Span == trace.Entry.Decl.Params[position].Span {
			return v
		}
	}
	return nil
}

// ExpectsCall reports whether given demands a mark that the contract leaves in storage only while it waits to be called
// back: a flag that is up, or a hash of the data that it sent.
func (c *Contract) ExpectsCall(trace *flow.Trace, given *flow.Assumption) bool {
	for assumption := range given.Recent {
		mark := DemandedMark(assumption)
		if mark == nil || c.IsLock(trace, mark.Slot) {
			continue
		}
		isHash := slices.ContainsFunc(assumption.Cond.Args, func(side *flow.Value) bool { return side.Bare().Op == flow.Hash })
		heldElsewhere := slices.ContainsFunc(c.Changers(), func(other *flow.Trace) bool { return c.IsLock(other, mark.Slot) })
		// A derived contract or another facet must be the one to set it.
		neverSetHere := len(c.StorageOf(mark.Slot.Variable()).writes) == 0 && len(c.InitialValues(mark.Slot)) == 0
		if isHash || heldElsewhere || neverSetHere || c.leftBy(trace)[mark.Key] != nil {
			return true
		}
	}
	return false
}

// demandsPrivilegedCall matches a test for a flag that is up only while a privileged function calls out. That is how a contract lets
// in what its bridge or its governor relays, and the callback of an admin's loan.
func (c *Contract) demandsPrivilegedCall(cond *flow.Value, holds bool) bool {
	if cond.Influence != flow.FromState {
		return false
	}
	flag := DemandedMark(assumed(cond, holds))
	return flag != nil && len(flag.Args) == 0 && c.marksCallsOut(flag.Slot) && c.onlyPrivilegedSet(flag.Slot)
}

var callMarkers Cache[*flow.Slot, bool]

// marksCallsOut reports whether a slot is zero between transactions, and each function that sets it leaves it to others to read.
func (c *Contract) marksCallsOut(slot *flow.Slot) bool {
	c.AnalyseStorage()
	return callMarkers.Get(c, slot, func() (isSet bool) {
		for write := range c.Writes(slot) {
			if write.Event.Value.Is(0) {
				continue
			}
			last := c.leftBy(write.Trace)[write.Value.Key]
			readsItBack := func(v *flow.Value) bool { return v.Op == flow.Load && v.Slot == slot && !v.ReadBefore(write.Event) }
			c.Spend(len(write.Trace.Values))
			if last == nil || !last.Value.Is(0) || !write.Event.Precedes(last) || slices.ContainsFunc(write.Trace.Values, readsItBack) {
				return false
			}
			isSet = true
		}
		return isSet && !slices.ContainsFunc(c.InitialValues(slot), func(v *flow.Value) bool { return !v.Is(0) })
	})
}

// DemandedMark gives the read of storage that an assumption wants to find set, or nil.
func DemandedMark(assumption *flow.Assumption) *flow.Value {
	cond := assumption.Cond
	switch {
	case cond.Origin&flow.FromSender != 0:
	case cond.Op == flow.Load && assumption.Holds:
		return cond
	case cond.Op == flow.Equal && assumption.Holds != cond.Args[1].Is(0):
		for _, side := range cond.Args {
			if side.Bare().Op == flow.Load {
				return side.Bare()
			}
		}
	}
	return nil
}
