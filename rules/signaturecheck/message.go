package signaturecheck

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// coverage is what a proof vouches for: what is in its message, what a check ties to that, and the signer.
type coverage struct {
	params                  uint64
	caller, chain, contract bool
	state                   []*flow.Value // reads of storage
	// unknown is set if part of the message was not followed, so that it may hold more.
	unknown bool
}

func (s slicer) readMessage() {
	s.cover(s.message)
	for _, expected := range s.expected {
		s.params |= expected.Params
		s.caller = s.caller || expected.Influence&flow.FromSender != 0
	}
	for _, v := range s.Values() {
		if v.Op != flow.Equal || v.Uses&flow.Checked == 0 {
			continue
		}
		for i, side := range v.Args {
			switch other := v.Args[1-i]; {
			case side.Params == 0 || side.Params&^s.params != 0 || other.Origin&flow.FromMsgValue != 0:
			case v.Params&s.signatureParams() == 0:
				s.cover(other)
			case other.Origin == flow.FromState: // a record of the signer's, such as a nonce
				s.Contract.NewWalk().Loads(other, func(load *flow.Value) { s.state = append(s.state, load) })
			}
		}
	}
}

func (s slicer) cover(v *flow.Value) {
	s.params |= v.Params
	s.caller = s.caller || v.Influence&flow.FromSender != 0
	s.Contract.NewWalk().From(v, func(part *flow.Value) bool {
		isStored := part.Op == flow.Load && len(part.Args) == 0 || part.Op == flow.Immutable || part.Op == flow.Result
		switch {
		case part.IsChainID():
			s.chain = true
		case part.Op == flow.This:
			s.contract = true
		case isStored && part.Type.Kind == resolve.Bytes32.Kind && part.Type.Bits == resolve.Bytes32.Bits:
			s.chain, s.contract = true, true // a domain separator
		case part.Op == flow.Unknown && part.Type != resolve.BytesType, part.Op == flow.Calldata && !v.IsCaller():
			s.unknown = true
		}
		if part.Op == flow.Load {
			s.state = append(s.state, part)
		}
		return !part.IsCaller()
	})
}

// covers reports whether the caller has no say over v beyond what the proof vouches for.
func (s slicer) covers(v *flow.Value) bool {
	if s.isSigner(v) {
		return true
	}
	return v.Params&^s.params&^s.signatureParams() == 0 && (s.caller || v.Influence&flow.FromSender == 0)
}

var (
	wordUnsigned = segment.NewWord("unsigned-argument")
	wordNoDomain = segment.NewWord("no-domain")
)

// Facts about what a message leaves out.
var (
	recipientUnsigned = segment.NewFact("recipient-unsigned", "The caller picks who is paid, and the message does not name them.")
	amountUnsigned    = segment.NewFact("amount-unsigned", "The caller picks the amount, and the message does not hold it.")
	rewardsProver     = segment.NewFact("rewards-the-prover",
		"The caller is paid a stored amount for a Merkle proof against a record that they pick, or is paid for bringing many signatures.")
	callerSigned    = segment.NewFact("caller-in-message", "The message names the caller, or the caller is the signer.")
	messageUnknown  = segment.NewFact("message-not-followed", "Part of the message comes from code that was not followed.")
	namesNoChain    = segment.NewFact("names-no-chain", "The message holds neither the chain's id nor a stored domain.")
	namesNoContract = segment.NewFact("names-no-contract", "The message holds neither the contract's address nor a stored domain.")
)

func (s slicer) messageFacts() (facts segment.Facts) {
	facts.AddIf(s.caller, callerSigned)
	facts.AddIf(s.unknown, messageUnknown)
	return facts
}

// sliceUnsigned takes the parameters that any proof of the trace covers, since each party to a trade signs their own side.
func (s slicer) sliceUnsigned(signed uint64) {
	if s.effects.facts.Has(paysFromSigner) && s.effects.facts.Has(callerPaysToo) {
		return // whoever takes an order pays for it, and so picks how much to fill and who gets it
	}
	for _, paid := range s.effects.payments[:min(len(s.effects.payments), segment.LookAhead)] {
		var facts segment.Facts
		facts.AddIf((paid.to.Params == 0 || paid.to.Params&^signed != 0) && s.picksRecipient(paid), recipientUnsigned)
		facts.AddIf(paid.amount.Params&^signed != 0 && s.picksAmount(paid), amountUnsigned)
		if facts.Empty() {
			continue
		}
		facts.Add(paid.kind)
		facts.AddIf(s.rewardsProver(paid), rewardsProver)
		facts = facts.With(s.effects.facts.Among(segment.FactsOf(paysFromSigner, callerPaysToo, callsOnward, makesRawCall, nftBaseMissing)))
		s.emit(wordUnsigned, facts.With(s.messageFacts()), paid.event, func(e *segment.Explanation, check string) {
			missing := "the amount that is paid, so the caller can pick any"
			if facts.Has(recipientUnsigned) {
				missing = "who is paid, so anyone who sees it can take the payment"
			}
			e.Conclude("Put every argument that picks the recipient or the amount into the message.",
				"The %s that `%s` checks does not cover %s.", s.noun(), check, missing)
		})
	}
}

// rewardsProver matches a bounty for a fraud proof, or the fee of whoever relays a quorum's message.
func (s slicer) rewardsProver(paid payment) bool {
	isPickedRecord := func(expected *flow.Value) bool { return expected.Origin&flow.FromState != 0 && expected.Params != 0 }
	isBounty := s.isMerkle && paid.amount.Origin&flow.FromInput == 0 && paid.amount.Params&s.message.Params == 0 &&
		slices.ContainsFunc(s.expected, isPickedRecord)
	return paid.to.IsCaller() && (isBounty || s.isOneOfMany())
}

// picksRecipient leaves out a caller whom the message names, and a relayer who is paid a fee beside the signed action.
func (s slicer) picksRecipient(paid payment) bool {
	if paid.to.Origin&flow.FromCaller == 0 || s.covers(paid.to) || s.caller {
		return false
	}
	s.Contract.Spend(len(s.effects.payments))
	paysOthers := slices.ContainsFunc(s.effects.payments, func(other payment) bool { return other.to.Key != paid.to.Key })
	actsForSigner := paysOthers || s.effects.facts.Has(makesRawCall) || s.effects.facts.Has(setsSignerRecord)
	return paid.to.Origin&flow.FromSender == 0 || !actsForSigner
}

func (s slicer) sliceDomain() {
	if s.isMerkle || s.chain && s.contract {
		return
	}
	var facts segment.Facts
	facts.AddIf(!s.chain, namesNoChain)
	facts.AddIf(!s.contract, namesNoContract)
	facts.AddIf(s.unknown || s.signsGivenHash(), messageUnknown)
	s.emit(wordNoDomain, facts, s.effects.main, func(e *segment.Explanation, check string) {
		missing, where := "neither the chain nor the contract", "deployment"
		if s.chain {
			missing, where = "no contract", "contract"
		} else if s.contract {
			missing, where = "no chain", "chain"
		}
		e.Conclude("Sign block.chainid and address(this) too, as EIP-712 does.",
			"The message that `%s` checks names %s, so its signature also holds on another %s with the same signer.", check, missing, where)
	})
}

// signsGivenHash reports whether the whole message is one hash that the caller supplies, which may hold anything.
func (s slicer) signsGivenHash() bool {
	return slices.ContainsFunc(s.Trace.Values, func(v *flow.Value) bool {
		return v.Op == flow.Param && v.Params == s.message.Params && v.Type.Same(resolve.Bytes32)
	})
}
