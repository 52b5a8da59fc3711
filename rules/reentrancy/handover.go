package reentrancy

import (
	"slices"
	"strings"
	"unicode"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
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
	return event.Kind == flow.Call && !event.Doomed && event.How != flow.Static && event.How != flow.Delegate &&
		event.Target.Origin != flow.FromThis && !isOnNumber(event)
}

// isOnNumber matches a method of a missing library that is attached to a number, which only looks like an external call.
func isOnNumber(call *flow.Event) bool {
	typ := call.Target.Type
	if call.How != flow.Method || typ.Kind != resolve.Unknown || call.Known != protocol.Unknown {
		return false
	}
	return typ.Name == "" || !unicode.IsUpper(rune(typ.Name[0]))
}

// receiver is an address whose code a call runs.
type receiver struct {
	address *flow.Value // nil for one that a user stored in the callee
	// indirect is set where the callee calls it, and asToken where it is only told to move tokens.
	indirect, asToken bool
}

// receiversOf lists the call's target, and whomever that is known to call in turn.
func receiversOf(c *analysis.Contract, call *flow.Event) []receiver {
	effect := call.Known.Effect
	isTokenMethod := (effect == protocol.Moves || effect == protocol.Approves) && !call.Known.CallsPayee
	receivers := []receiver{{address: call.Target, asToken: isTokenMethod}}
	if !slices.ContainsFunc(call.Arguments, func(v *flow.Value) bool { return !v.Constant() && !v.IsThis() }) {
		return receivers
	}
	var relays []relay
	if !isTokenMethod {
		relays = relaySummary.Of(c, call, relayOf)
	}
	for _, relay := range relays {
		for i, argument := range call.Arguments[:min(len(call.Arguments), 64)] {
			if relay.calls>>i&1 != 0 || relay.callsAsToken>>i&1 != 0 {
				receivers = append(receivers, receiver{argument, true, relay.calls>>i&1 == 0})
			}
		}
		if relay.callsStoredUser {
			receivers = append(receivers, receiver{indirect: true})
		}
	}
	if payee := call.Argument(protocol.Payee); payee != nil && len(relays) == 0 && (call.Known.CallsPayee || paysOutEther(call)) {
		receivers = append(receivers, receiver{address: payee, indirect: true})
	}
	return receivers
}

// paysOutEther matches a router's methods that end by sending ether to their recipient.
func paysOutEther(call *flow.Event) bool {
	trades := call.Known.Effect == protocol.Swaps || call.Known.Effect == protocol.RemovesLiquidity
	return trades && (strings.Contains(call.Method, "ForETH") || strings.Contains(call.Method, "ExactETH") && call.Value == nil ||
		strings.Contains(call.Method, "LiquidityETH"))
}

// relay says to whom a function of another contract passes control.
type relay struct {
	calls, callsAsToken uint64 // a bit for each parameter
	callsStoredUser     bool
}

var relaySummary analysis.Summary[relay]

func relayOf(c *analysis.Contract, trace *flow.Trace) (found relay) {
	for _, call := range trace.Events {
		if !leavesContract(call) || hasOnlyStipend(call) || gasAtMost(call, oneWriteGas) || call.DeclaredView {
			continue
		}
		for _, to := range receiversOf(c, call) {
			switch {
			case to.address == nil:
				found.callsStoredUser = true
			case !chosenByUser(c, to.address, call):
			case to.address.Origin&flow.FromParam == 0:
				isPayee := (to.indirect || callsPayee(call)) && !to.asToken
				found.callsStoredUser = found.callsStoredUser || isPayee && c.ControlOf(to.address)&analysis.ByStoredUser != 0
			case to.asToken || !to.indirect && !callsPayee(call) && isExamined(c, to.address, call):
				found.callsAsToken |= parametersIn(trace, to.address)
			default:
				found.calls |= parametersIn(trace, to.address)
			}
		}
	}
	return found
}

// parametersIn gives a bit for each parameter of the trace that v is made from.
func parametersIn(trace *flow.Trace, v *flow.Value) (positions uint64) {
	position := 0
	for _, parameter := range trace.Values[:min(len(trace.Values), len(trace.Entry.Decl.Params))] {
		if parameter.Op == flow.Param && parameter.Params&v.Params != 0 {
			positions |= 1 << position
		}
		position++
	}
	return positions
}

func chosenByUser(c *analysis.Contract, address *flow.Value, call *flow.Event) bool {
	if address.IsCaller() {
		return true
	}
	chosen := address.Origin&flow.FromCreate == 0 && c.ControlOf(address)&(analysis.ByCaller|analysis.ByStoredUser) != 0
	return chosen && !c.Vetted(address, call.Given)
}

// handover says whose code a call can run. The facts of mayBeForeign are the ways in which that can be a user's.
func (s *slicer) handover(call *flow.Event, access segment.Facts) segment.Facts {
	facts := s.Target(call).With(s.CallFacts(call))
	if hasOnlyStipend(call) {
		return facts
	}
	facts.AddIf(gasAtMost(call, oneWriteGas), littleGas)
	// An admin enters the payees of vesting plans and the like, but does not vouch for their code.
	target := call.Target.Bare()
	facts.AddIf(facts.Has(segment.ByAdmin) && target.Op == flow.Load && target.KeyedBy(flow.FromCaller) && callsPayee(call), fromARecord)
	doubts := s.doubtsAbout(call, facts, access)
	facts = facts.With(doubts)
	if facts.Has(segment.UserChosen) && doubts == (segment.Facts{}) || facts.Has(fromARecord) {
		facts.Add(runsForeignCode)
		facts.AddIf(mustHaveNoCode(call.Target, call), refusesCode)
		return facts
	}
	for _, to := range receiversOf(s.Contract, call)[1:] {
		switch {
		case to.address != nil && !chosenByUser(s.Contract, to.address, call):
		case to.asToken:
			facts.Add(givesUserToken)
		default:
			facts.Add(runsForeignCode, behindCallee)
			facts.AddIf(to.address != nil && mustHaveNoCode(to.address, call), refusesCode)
		}
	}
	switch {
	case facts.Has(runsForeignCode), facts.Has(segment.ERC20Transfer), facts.Has(segment.ERC20TransferFrom), facts.Has(segment.ERC20Approve):
	case len(s.Contract.Callees(call)) > 0:
		facts.AddIf(!facts.Has(givesUserToken), calleeKeepsHold)
	default:
		facts.AddIf(facts.Has(segment.SafeTransferToUser), runsForeignCode)
		facts.AddIf(steeredByCaller(call), givesCallerData)
		facts.AddIf((facts.Has(segment.MintToUser) || facts.Has(segment.PassesUser)) && mintsNFT(call), mintsCollection)
	}
	return facts
}

// doubtsAbout gives the signs that a callee which a user seems to choose is one of the protocol's own contracts.
func (s *slicer) doubtsAbout(call *flow.Event, facts, access segment.Facts) (doubts segment.Facts) {
	if !facts.Has(segment.UserChosen) || callsPayee(call) {
		return doubts
	}
	if facts.Has(segment.IsCaller) {
		doubts.AddIf(!access.Has(segment.OpenToUsers) && call.Method != "" && !call.DeclaredView, calleeExamined)
		return doubts
	}
	target := call.Target.Bare()
	doubts.AddIf(isSetting(target), calleeIsSetting)
	doubts.AddIf(s.isDerived(target), calleeIsDerived)
	doubts.AddIf(isExamined(s.Contract, target, call), calleeExamined)
	doubts.AddIf(isUndeclared(call) && len(call.Arguments) == 0, calleeUndeclared)
	return doubts
}

// measuresAnyToken reports whether one of the measured tokens is named by a user, or by a contract that a user named.
// Whatever changes the balance of such a token runs its code.
func (w *window) measuresAnyToken(measured []witness) bool {
	return slices.ContainsFunc(measured, func(found witness) bool {
		if !found.isAnyToken() || !found.facts.Has(ownBalance) || w.Vetted(found.contract, w.call.Given) {
			return false
		}
		return found.contract.Origin&flow.FromResult != 0 || chosenByUser(w.Contract, found.contract, w.call)
	})
}

func isUndeclared(call *flow.Event) bool {
	isNamedMethod := call.How == flow.Method && call.Target.Type.Kind != resolve.Callable
	return isNamedMethod && call.Callee == nil && call.Known == protocol.Unknown && !call.DeclaredView
}

// isSetting matches an address that is the same for every user and input, as a protocol's own contracts are.
func isSetting(address *flow.Value) bool {
	return address.Influence&(flow.FromCaller|flow.FromLoop) == 0
}

// isDerived matches the address of a pool or clone, worked out as a factory would or asked of one.
func (s *slicer) isDerived(address *flow.Value) bool {
	if address.Op == flow.Result && address.Event.Known.Answer != protocol.TokenOwner {
		factory := address.Event.Target
		return isSetting(factory) || !chosenByUser(s.Contract, factory, address.Event)
	}
	return address.Origin&flow.FromHash != 0
}

// isExamined reports whether something on the way to the call depends on what storage, or another contract, says of address.
func isExamined(c *analysis.Contract, address *flow.Value, call *flow.Event) (examined bool) {
	walk := c.NewWalk()
	for assumption := range call.Given.Recent {
		walk.From(assumption.Cond, func(v *flow.Value) bool {
			switch {
			case v.Op == flow.Load:
				examined = examined || len(v.Args) == 1 && holdsValue(v.Args, address) && !c.Open(v.Slot)
			case v.Op == flow.Equal && assumption.Holds:
				examined = examined || matchesStoredDigest(v.Args[0], v.Args[1], address) || matchesStoredDigest(v.Args[1], v.Args[0], address)
			case v.Op == flow.Result:
				examined = examined || holdsValue(v.Event.Arguments, address) && v.Event.Known == protocol.Unknown
			}
			return !examined && v.Influence&(flow.FromState|flow.FromResult) != 0
		})
	}
	return examined
}

// matchesStoredDigest matches comparing a hash of address, among other things, with one that was recorded for the whole contract.
func matchesStoredDigest(digest, stored, address *flow.Value) bool {
	covers := address.Params != 0 && digest.Params&address.Params == address.Params
	return covers && digest.Origin&flow.FromHash != 0 && stored.Origin&flow.FromState != 0 && isSetting(stored)
}

var mayBeForeign = segment.FactsOf(runsForeignCode, movesAnyToken, calleeExamined, givesCallerData, givesUserToken, mintsCollection)

// steeredByCaller reports whether the caller gives the callee instructions: calldata, commands or a path of tokens.
func steeredByCaller(call *flow.Event) bool {
	fromCaller := func(v *flow.Value) bool { return v != nil && v.Origin&flow.FromInput != 0 }
	if call.Method == "" {
		return slices.ContainsFunc(call.Args, fromCaller)
	}
	if call.Known != protocol.Unknown {
		return fromCaller(call.Argument(protocol.Path)) && call.Argument(protocol.Path).Bare().Op != flow.Update
	}
	return slices.ContainsFunc(call.Arguments, func(argument *flow.Value) bool {
		typ := argument.Type
		if typ.Kind == resolve.Array {
			typ = typ.Element()
		}
		op := argument.Bare().Op
		return typ.Kind == resolve.Bytes && typ.Name != "string" && fromCaller(argument) && (op == flow.Param || op == flow.Part)
	})
}

// mintsNFT goes by the names in the callee's interface, which are all that is known of it.
func mintsNFT(call *flow.Event) bool {
	names := strings.ToLower(call.Target.Type.Name + " " + call.Method)
	isCollection := strings.Contains(names, "nft") || strings.Contains(names, "721") || strings.Contains(names, "1155")
	return isCollection && strings.Contains(strings.ToLower(call.Method), "mint")
}

// mustHaveNoCode reports whether the call is reached only if address has no code, which then cannot run.
func mustHaveNoCode(address *flow.Value, call *flow.Event) bool {
	isSize := func(v *flow.Value) bool { return v.Bare().Op == flow.CodeSize && holdsValue(v.Bare().Args, address) }
	for assumption := range call.Given.Recent {
		cond := assumption.Cond
		if cond.Op == flow.Equal && assumption.Holds && isSize(cond.Args[0]) && cond.Args[1].Is(0) ||
			cond.Op == flow.Less && !assumption.Holds && cond.Args[0].Is(0) && isSize(cond.Args[1]) {
			return true
		}
	}
	return false
}
