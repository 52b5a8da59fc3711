package reentrancy

import (
	"unicode"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/lazy"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

const (
	stipendGas = 2300 // what transfer and send forward
	// oneWriteGas pays for a call back in and one write of a new slot, and for little else.
	oneWriteGas = 35_000
)

func hasOnlyStipend(call *flow.Event) bool {
	return call.How == flow.Stipend || gasAtMost(call, stipendGas)
}

func gasAtMost(call *flow.Event, gas float64) bool {
	return call.Gas != nil && call.Gas.Bare().Op == flow.Number && call.Gas.Bare().Number <= gas
}

// callsPayee matches a plain payment of ether, or a token's call of a receiver's hook.
func callsPayee(call *flow.Event) bool {
	return call.Value != nil && call.Method == "" || call.Known.Effect == protocol.Notifies
}

// leavesContract matches a call during which another contract can change state.
func leavesContract(event *flow.Event) bool {
	return event.Kind == flow.Call && !event.Reverts && event.How != flow.Static && event.How != flow.Delegate &&
		event.Target.Origin != flow.FromThis && !isOnNumber(event) && !isUndeclaredView(event)
}

// isUndeclaredView matches a method whose declaration is missing, but which a view calls, and so is one too.
func isUndeclaredView(call *flow.Event) bool {
	return isUndeclared(call) && call.Frame.Function.ReadOnly()
}

// isOnNumber matches a method of a missing library that is attached to a number, which only looks like an external call.
func isOnNumber(call *flow.Event) bool {
	typ := call.Target.Type
	if call.How != flow.Method || typ.Kind != resolve.Unknown || call.Known != protocol.Unknown {
		return false
	}
	return typ.Name == "" || !unicode.IsUpper(rune(typ.Name[0]))
}

// handover says whose code a call can run. The facts of mayBeForeign are the ways in which that can be a user's.
func (s *slicer) handover(w *window, access segment.Facts) segment.Facts {
	call := w.call
	facts := s.Target(call)
	if facts.Has(segment.UserChosen) && (!chosenByUser(s.Contract, call.Target, call) || s.vettedInTheEnd(call.Target)) {
		facts = segment.FactsOf(segment.AllowListed)
	}
	facts = facts.With(s.CallFacts(call))
	if hasOnlyStipend(call) {
		return facts
	}
	if gasAtMost(call, oneWriteGas) {
		return facts.With(segment.FactsOf(littleGas))
	}
	// An admin enters the payees of vesting plans and the like, but does not vouch for their code.
	target := call.Target.Bare()
	isEntered := facts.Has(segment.ByAdmin) && target.Op == flow.Load && target.KeyedBy(flow.FromCaller)
	isLookedUp := facts.Has(segment.ByContract) && isAnswerAboutInput(target)
	isListed := facts.Has(segment.AllowListed) && (target.Origin == flow.FromParam || isAnswerAboutInput(target))
	facts.AddIf((isEntered || isLookedUp || isListed) && callsPayee(call), fromARecord)
	doubts := s.doubtsAbout(w, facts, access)
	facts = facts.With(doubts)
	// A registry names the hook of an ERC-777 holder, but the holder put it there.
	isHoldersHook := facts.Has(segment.ReceiverHook) && target.Influence&flow.FromCaller != 0
	isUsersChoice := facts.Has(segment.UserChosen) && doubts.Empty()
	if isUsersChoice || facts.Has(fromARecord) || isHoldersHook {
		facts.Add(runsForeignCode)
		facts.AddIf(callsPayee(call) || facts.Has(segment.SafeTransferToUser), payeeGetsControl)
		facts.AddIf(mustHaveNoCode(call.Target, call), refusesCode)
		facts.AddIf(call.Method != "" && call.Known == protocol.Unknown && steeredByCaller(call), callsBack)
		facts.AddIf(!facts.Has(segment.IsCaller) && !facts.Has(payeeGetsControl) && isLookedUpOpenly(s.Contract, call), calleeOnOpenList)
		return facts
	}
	facts = facts.With(s.passedOn(call))
	facts = facts.With(s.likelyPassedOn(call, facts))
	facts.AddIf(isUndeclared(call), calleeUndeclared)
	if facts.Has(behindCallee) {
		facts = facts.Without(aboutGoBetween)
	}
	movesTokens := call.Known.Effect == protocol.Moves
	facts.AddIf(movesTokens && !facts.Has(runsForeignCode) && namedByCreator(s.Contract, call.Target), chosenByCreator)
	switch {
	case facts.Has(runsForeignCode), facts.HasAny(tokenMethods):
	case len(s.Contract.Callees(call)) > 0:
		facts.AddIf(!facts.Has(givesUserToken), calleeKeepsHold)
	default:
		if facts.Has(segment.SafeTransferToUser) {
			facts.Add(runsForeignCode, payeeGetsControl)
		}
		facts.AddIf(steeredByCaller(call) && !facts.Has(segment.IsCreated), givesCallerData)
		facts.AddIf((facts.Has(segment.MintToUser) || facts.Has(segment.PassesUser)) && mintsNFT(call), mintsCollection)
	}
	return facts
}

// likelyPassedOn says the same as passedOn where the callee's code does not: of a router that follows the caller's route,
// and of a method that by its name pays or calls a user.
func (s *slicer) likelyPassedOn(call *flow.Event, facts segment.Facts) segment.Facts {
	switch {
	case call.Known.Trades() && facts.Has(givesUserToken):
		return segment.FactsOf(runsForeignCode, behindCallee)
	case followsCallersRoute(call) && (call.Known.Trades() || len(s.Contract.Callees(call)) == 0):
		return segment.FactsOf(runsForeignCode, behindCallee)
	case facts.Has(segment.PassesUser) && s.isToldToCallUser(call) && len(s.Contract.Callees(call)) == 0:
		return segment.FactsOf(runsForeignCode, behindCallee, payeeGetsControl)
	}
	return segment.Facts{}
}

// passedOn says whether a trusted callee calls a user, or moves a user's token.
func (s *slicer) passedOn(call *flow.Event) (facts segment.Facts) {
	for _, to := range receiversOf(s.Contract, call)[1:] {
		switch {
		case to.address == nil:
			facts.Add(runsForeignCode, behindCallee, payeeGetsControl)
		case !to.isUser(s.Contract, call), !to.isPayee && s.vettedInTheEnd(to.address):
		case to.isExamined:
			facts.AddIf(!isSetting(to.address), calleeExamined)
		case to.asToken:
			facts.AddIf(!isSetting(to.address), givesUserToken)
		default:
			facts.Add(runsForeignCode, behindCallee)
			facts.AddIf(to.isPayee, payeeGetsControl)
			facts.AddIf(mustHaveNoCode(to.address, call), refusesCode)
		}
	}
	facts.AddIf(facts.Has(behindCallee) && relaysUnderLock(s.Contract, call), calleeHoldsLock)
	return facts
}

var tokenMethods = segment.FactsOf(segment.ERC20Transfer, segment.ERC20TransferFrom, segment.ERC20Approve)

// aboutGoBetween are the facts that make a callee look harmless, and that say nothing once it is known to call a user.
var aboutGoBetween = segment.FactsOf(segment.ByAdmin, segment.ByContract, segment.AllowListed, segment.PassesUser)

var mayBeForeign = segment.FactsOf(runsForeignCode, movesAnyToken, calleeExamined, givesCallerData, givesUserToken, mintsCollection,
	chosenByCreator)

var (
	collectionName = lazy.Regexp(`(?i)nft|721|1155|collection|collectible`)
	mintingName    = lazy.Regexp(`(?i)mint|award|reward|issue|create|airdrop`)
)

// mintsNFT goes by the names of the callee's interface, variable and method, which are all that is known of it.
func mintsNFT(call *flow.Event) bool {
	names := call.Target.Type.Name + " " + call.Method
	if slot := call.Target.Bare().Slot; slot != nil {
		names += " " + slot.Name
	}
	return mintingName().MatchString(call.Method) && collectionName().MatchString(names)
}

// mustHaveNoCode reports whether the call is reached only if address has no code, which then cannot run.
func mustHaveNoCode(address *flow.Value, call *flow.Event) bool {
	isSize := func(v *flow.Value) bool { return v.Bare().Op == flow.CodeSize && holdsValue(v.Bare().Args, address) }
	for assumption := range call.Given.Recent {
		cond := assumption.Cond
		isZero := cond.Op == flow.Equal && assumption.Holds && isSize(cond.Args[0]) && cond.Args[1].Is(0)
		isNotPositive := cond.Op == flow.Less && !assumption.Holds && cond.Args[0].Is(0) && isSize(cond.Args[1])
		if isZero || isNotPositive {
			return true
		}
	}
	return false
}
