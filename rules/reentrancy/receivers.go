package reentrancy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// receiver is an address whose code a call runs.
type receiver struct {
	address *flow.Value // nil for one that a user stored in the callee
	// indirect is set where the callee calls it, and asToken where it is only told to move tokens.
	indirect, asToken bool
	// isPayee is set where it is paid ether or told of a token.
	isPayee bool
	// isExamined is set where the callee looks it up first, so that it is likely one of the protocol's own.
	isExamined bool
}

// isUser reports whether a user chose the receiver. A list of those who are owed something does not vouch for their code.
func (to receiver) isUser(c *analysis.Contract, call *flow.Event) bool {
	return chosenByUser(c, to.address, call) || to.isPayee && to.address.Origin == flow.FromParam
}

// receiversOf lists the call's target, and whomever that is known to call in turn.
func receiversOf(c *analysis.Contract, call *flow.Event) []receiver {
	effect := call.Known.Effect
	isTokenMethod := (effect == protocol.Moves || effect == protocol.Approves) && !call.Known.CallsPayee
	receivers := []receiver{{address: call.Target, asToken: isTokenMethod, isPayee: callsPayee(call)}}
	if !slices.ContainsFunc(call.Arguments, func(v *flow.Value) bool { return !v.Constant() && !v.IsThis() }) {
		return receivers
	}
	var relays []relay
	if !isTokenMethod && (call.Known.CallsPayee || relaySummary.MayFind(c, call, relayOf, relay.passesControl)) {
		relays = relaySummary.Of(c, call, relayOf)
	}
	for _, relay := range relays {
		for i, argument := range call.Arguments[:min(len(call.Arguments), 64)] {
			calls, moves := relay.calls>>i&1 != 0, relay.callsAsToken>>i&1 != 0
			if calls || moves || relay.examines>>i&1 != 0 {
				receivers = append(receivers, receiver{
					address: argument, indirect: true, asToken: !calls, isPayee: relay.pays>>i&1 != 0, isExamined: !calls && !moves,
				})
			}
		}
		if relay.callsStoredUser {
			receivers = append(receivers, receiver{indirect: true})
		}
	}
	// The standards demand the hook of a safe transfer, whereas a project's own mint may do without one.
	isKnownToCall := call.Known.CallsPayee && (effect == protocol.Moves || len(relays) == 0) || paysOutEther(call)
	if payee := call.Argument(protocol.Payee); payee != nil && isKnownToCall {
		receivers = append(receivers, receiver{address: payee, indirect: true, isPayee: true})
	}
	if call.Known.Trades() {
		for i, role := range call.Known.Params {
			if role == protocol.Token {
				receivers = append(receivers, receiver{address: call.Arguments[i], indirect: true, asToken: true})
			}
		}
	}
	return receivers
}

// payeeOf gives the recipient of a transfer of tokens or ether.
func payeeOf(call *flow.Event) *flow.Value { return cmp.Or(call.Argument(protocol.Payee), call.Target) }

// paysStoredUser matches sending ether or a token with a hook to an address that a user left in storage, as settling a request does.
func (s *slicer) paysStoredUser(call *flow.Event) bool {
	if !callsPayee(call) && !call.Known.CallsPayee || hasOnlyStipend(call) {
		return false
	}
	payee := payeeOf(call)
	isOperatorsOwn := payee.Bare().Op == flow.Load && payee.Bare().KeyedBy(flow.FromSender)
	return !isSetting(payee) && !isOperatorsOwn && s.Contract.ControlOf(payee)&analysis.ByStoredUser != 0
}

// paysOutEther matches a router's methods that end by sending ether to their recipient.
func paysOutEther(call *flow.Event) bool {
	trades := call.Known.Effect == protocol.Swaps || call.Known.Effect == protocol.RemovesLiquidity
	if !trades {
		return false
	}
	buysEther := strings.Contains(call.Method, "ForETH") || strings.Contains(call.Method, "ExactETH") && call.Value == nil
	return buysEther || strings.Contains(call.Method, "LiquidityETH")
}

// relay says to whom a function of another contract passes control.
type relay struct {
	calls, callsAsToken uint64 // a bit for each parameter
	pays                uint64 // those of calls that are payees
	examines            uint64 // those that it calls only after it has looked them up
	callsStoredUser     bool
	// holdsLock says that each call of a user is made under a lock.
	holdsLock bool
	// usesUp has a bit for each parameter that names a record which it tests and overwrites, as a mint does a token's id.
	usesUp uint64
}

func (r relay) callsUser() bool { return r.calls != 0 || r.callsStoredUser }

func (r relay) passesControl() bool { return r.callsUser() || r.callsAsToken|r.examines != 0 }

// relaysUnderLock reports whether whatever code call can reach is locked while it calls a user.
func relaysUnderLock(c *analysis.Contract, call *flow.Event) bool {
	relays := relaySummary.Of(c, call, relayOf)
	return len(relays) > 0 && !slices.ContainsFunc(relays, func(found relay) bool { return !found.holdsLock })
}

// argumentsUsedUp gives the arguments that the callee accepts only once, such as the id of an ERC-721 token to mint.
func argumentsUsedUp(c *analysis.Contract, call *flow.Event) (used []*flow.Value) {
	relays := relaySummary.Of(c, call, relayOf)
	for i, argument := range call.Arguments[:min(len(call.Arguments), 64)] {
		if len(relays) > 0 && !slices.ContainsFunc(relays, func(found relay) bool { return found.usesUp>>i&1 == 0 }) {
			used = append(used, argument)
		}
	}
	return used
}

var relaySummary analysis.Summary[relay]

func relayOf(c *analysis.Contract, trace *flow.Trace) (found relay) {
	for _, call := range trace.Events {
		if !leavesContract(call) || hasOnlyStipend(call) || gasAtMost(call, oneWriteGas) || call.DeclaredView {
			continue
		}
		one := relayBy(c, trace, call)
		if one.callsUser() {
			isLocked := slices.ContainsFunc(c.LocksAround(trace, call), func(lock analysis.Lock) bool { return lock.Checked })
			if !found.callsUser() {
				found.holdsLock, found.usesUp = true, parametersUsedUp(c, trace, call)
			}
			found.holdsLock = found.holdsLock && (isLocked || relaysUnderLock(c, call))
		}
		found.calls, found.callsAsToken = found.calls|one.calls, found.callsAsToken|one.callsAsToken
		found.pays, found.examines = found.pays|one.pays, found.examines|one.examines
		found.callsStoredUser = found.callsStoredUser || one.callsStoredUser
	}
	return found
}

// parametersUsedUp gives a bit for each parameter that is the only key of a place which the trace requires to be unset,
// and sets before call.
func parametersUsedUp(c *analysis.Contract, trace *flow.Trace, call *flow.Event) (positions uint64) {
	function := profileOf(c, trace)
	for _, made := range function.changes {
		isMark := made.overwrites() && made.direction != down && made.event.Index < call.Index
		keys := made.keys()
		isUnderID := len(keys) == 1 && keys[0].Bare().Op == flow.Param && !keys[0].Type.IsAddress()
		if isMark && isUnderID && function.isHinderedBy(made, forCheck) {
			positions |= parametersIn(trace, keys[0])
		}
	}
	return positions
}

// relayBy says to whom one call of a trace passes control.
func relayBy(c *analysis.Contract, trace *flow.Trace, call *flow.Event) (found relay) {
	for _, to := range receiversOf(c, call) {
		switch {
		case to.address == nil:
			found.callsStoredUser = true
		case to.address.Origin&flow.FromParam == 0:
			isPayee := (to.indirect || callsPayee(call)) && !to.asToken
			found.callsStoredUser = found.callsStoredUser || isPayee && c.ControlOf(to.address)&analysis.ByStoredUser != 0 && to.isUser(c, call)
		case !to.isUser(c, call):
		case to.isExamined || (to.asToken || !to.indirect && !callsPayee(call)) && isExamined(c, to.address, call):
			found.examines |= parametersIn(trace, to.address)
		case to.asToken:
			found.callsAsToken |= parametersIn(trace, to.address)
		default:
			found.calls |= parametersIn(trace, to.address)
			if to.isPayee {
				found.pays |= parametersIn(trace, to.address)
			}
		}
	}
	return found
}

// parametersIn gives a bit for each parameter of the trace that v is made from.
func parametersIn(trace *flow.Trace, v *flow.Value) (positions uint64) {
	for position, parameter := range trace.Values[:min(len(trace.Values), len(trace.Entry.Decl.Params))] {
		if parameter.Op == flow.Param && parameter.Params&v.Params != 0 {
			positions |= 1 << position
		}
	}
	return positions
}
