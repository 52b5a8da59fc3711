package signaturecheck

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about what a proof authorises.
var (
	paysFromContract = segment.NewFact("pays-from-contract", "The contract mints, or pays from its own funds.")
	paysFromSigner   = segment.NewFact("pays-from-signer", "Funds of an account other than the caller are moved, burned or debited.")
	creditsAccount   = segment.NewFact("credits-account", "An amount is added to a user's record.")
	callerPaysToo    = segment.NewFact("caller-pays-too", "The caller gives ether or tokens of their own in the same call.")
	setsSignerRecord = segment.NewFact("sets-signer-record", "A record of a signer who is not the caller is set, other than a nonce.")
	callsOnward      = segment.NewFact("calls-onward",
		"Another contract, or code that is missing, is given signed values and may spend them.")
	nftBaseMissing = segment.NewFact("nft-base-missing",
		"The message names an id, and the contract is built on a missing ERC-721 base, which mints each id only once.")
	makesRawCall = segment.NewFact("makes-raw-call", "Calldata from the arguments is sent in a low-level call.")
)

// payment is a step that gives value to an account, from other funds than the caller's.
type payment struct {
	event      *flow.Event
	to, amount *flow.Value
	kind       segment.Fact
}

// effects is what a trace does beside checking a proof.
type effects struct {
	// main is the first payment, or else the last write or call. It is nil if the trace changes nothing.
	main     *flow.Event
	payments []payment
	facts    segment.Facts
}

func (s slicer) findEffects() *effects {
	found := &effects{}
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		found.noteTransfer(transfer)
	}
	for _, adjustment := range s.Contract.Adjustments(s.Trace) {
		s.noteAdjustment(found, adjustment)
	}
	usesEther := func(v *flow.Value) bool { return v.Op == flow.MsgValue && v.Uses&^flow.Logged != 0 }
	found.facts.AddIf(s.Trace.Entry.Payable() && slices.ContainsFunc(s.Values(), usesEther), callerPaysToo)
	found.facts.AddIf(slices.ContainsFunc(s.Values(), s.isUnfollowedUpdate), callsOnward)
	isNFT := func(base string) bool { return strings.Contains(base, "721") }
	isSignedID := func(paid payment) bool { return paid.amount.Params&s.params != 0 }
	namesID := slices.ContainsFunc(found.payments, isSignedID)
	found.facts.AddIf(namesID && slices.ContainsFunc(s.Contract.Resolved.Lineage().Missing, isNFT), nftBaseMissing)
	for _, event := range s.Trace.Events {
		acts := event.Kind == flow.Call && !analysis.IsView(event) || event.Kind == flow.Missing
		switch {
		case event.Reverts:
		case event.Kind == flow.Write && !s.Contract.IsLock(s.Trace, event.Target.Slot):
			found.main = event
			ofOtherSigner := func(key *flow.Value) bool { return s.isSigner(key) && !key.IsCaller() }
			found.facts.AddIf(slices.ContainsFunc(event.Target.Args, ofOtherSigner) && !countsUp(event), setsSignerRecord)
		case acts:
			found.main = event
			s.noteCall(found, event)
		}
	}
	if len(found.payments) > 0 {
		found.main = found.payments[0].event
	}
	return found
}

func (f *effects) noteTransfer(transfer analysis.Transfer) {
	kind := paysFromSigner
	switch {
	case transfer.Effect == protocol.Approves:
		return
	case transfer.Effect == protocol.Burns && transfer.From == nil: // it may be the id of what is claimed
		f.facts.Add(callsOnward)
		return
	case transfer.From != nil && transfer.From.IsCaller():
		f.facts.Add(callerPaysToo)
		return
	case transfer.From == nil || transfer.From.Influence&flow.FromCaller == 0:
		kind = paysFromContract
	}
	if transfer.Amount != nil && transfer.Amount.Origin&flow.FromMsgValue != 0 {
		return
	}
	f.facts.Add(kind)
	if transfer.To != nil && transfer.Amount != nil && !transfer.ToContract() {
		f.payments = append(f.payments, payment{transfer.Event, transfer.To, transfer.Amount, kind})
	}
}

func (s slicer) noteAdjustment(f *effects, adjustment analysis.Adjustment) {
	account := adjustment.Account
	switch {
	case account == nil || account.Influence&flow.FromCaller == 0:
	case adjustment.Increase && !s.isNonce(adjustment.Write):
		f.facts.Add(creditsAccount)
		f.payments = append(f.payments, payment{adjustment.Write, account, adjustment.Amount, creditsAccount})
	case adjustment.Increase:
	case account.IsCaller():
		f.facts.Add(callerPaysToo)
	default:
		f.facts.Add(paysFromSigner)
	}
}

func (s slicer) noteCall(f *effects, call *flow.Event) {
	isSigned := func(arg *flow.Value) bool { return arg.Params&s.params != 0 || s.isSigner(arg) }
	switch {
	case call.Known.Effect != protocol.OtherEffect && call.Known.Effect != protocol.Permits:
	case call.Kind == flow.Call && call.Method == "":
		f.facts.AddIf(slices.ContainsFunc(call.Args, isSigned), makesRawCall)
	case call.Result != nil && call.Result.Uses&flow.Checked != 0 && len(call.Arguments) == 1 && s.isSigner(call.Arguments[0]):
		// It only asks whether the signer is trusted.
	default:
		f.facts.AddIf(slices.ContainsFunc(call.Arguments, isSigned) && call.Known.Effect != protocol.Permits, callsOnward)
	}
}

// isUnfollowedUpdate matches a call of a missing library on storage, such as a bitmap's set, with a signed value.
func (s slicer) isUnfollowedUpdate(v *flow.Value) bool {
	onStorage := v.Op == flow.Unknown && len(v.Args) > 1 && v.Args[0].Op == flow.Load && v.Args[0].Type.Kind != resolve.Integer
	return onStorage && v.Params&s.params != 0
}

func countsUp(write *flow.Event) bool {
	adjustment, adjusts := analysis.AdjustmentOf(write)
	return adjusts && adjustment.Increase && adjustment.Amount.Is(1)
}
