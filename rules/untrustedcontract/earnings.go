package untrustedcontract

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// payout is a payment or mint that is sized by a record.
type payout struct {
	analysis.Transfer
	trace  *flow.Trace
	record *flow.Value
	gains  supplied.Ingredients
}

var payouts analysis.Cache[struct{}, []payout]

// payoutsBy lists the contract's payments and mints of tokens that grow with a slot.
func (s *slicer) payoutsBy(slot *flow.Slot) (found []payout) {
	all := payouts.Get(s.Contract, struct{}{}, s.allPayouts)
	s.Contract.Spend(len(all))
	for _, payout := range all {
		if payout.record.Slot.Overlaps(slot) {
			found = append(found, payout)
		}
	}
	return found
}

func (s *slicer) allPayouts() (all []payout) {
	for _, trace := range s.Contract.Changers() {
		for _, transfer := range s.Contract.Transfers(trace) {
			if len(all) >= segment.LookAhead || transfer.Token == nil || !transfer.PaysOut() && transfer.Effect != protocol.Mints {
				continue
			}
			gains := s.Gains(transfer.Amount)
			for _, record := range gains {
				if isKeyedRecord(record) {
					all = append(all, payout{transfer, trace, record, gains})
				}
			}
		}
	}
	return all
}

func isKeyedRecord(v *flow.Value) bool { return v.Op == flow.Load && len(v.Args) > 0 }

// earningsOf finds an open function that pays a fixed token by the record to which a credit goes, and that never asks
// which address the record is kept for.
func (s *slicer) earningsOf(contract *named, credit effect) (payout, bool) {
	write := analysis.Access{Trace: s.Trace, Event: credit.event, Value: credit.event.Target}
	for _, payout := range s.payoutsBy(write.Value.Slot) {
		// Of a struct, only the field that holds what was paid in counts.
		if !s.restsOnPayment(contract, s.Ingredients(supplied.WrittenTo(payout.record.Slot, write))) {
			continue
		}
		other := slicer{s.On(payout.trace)}
		isOpen := other.OpenAt(payout.Event) && !payout.trace.MissingGuardBefore(payout.Event.Index)
		if isOpen && payout.trace != s.Trace && other.isFixed(payout.Event, payout.Token) && other.paysForAnyAddress(payout) {
			return payout, true
		}
	}
	return payout{}, false
}

// restsOnPayment reports whether an amount comes from what the named contract is told to move, or says that it has moved.
func (s *slicer) restsOnPayment(contract *named, amount supplied.Ingredients) bool {
	return amount.Has(contract.answers) || slices.ContainsFunc(contract.calls, func(call *flow.Event) bool {
		return collects(call) && s.Ingredients(call.Argument(protocol.Amount)).Meet(amount)
	})
}

// paysForAnyAddress reports whether nothing is paid in for a payout, and no other record, answer or test weighs or vets its record.
func (s *slicer) paysForAnyAddress(payout payout) bool {
	mayWeigh := func(v *flow.Value) bool {
		return v.Op == flow.Result || isKeyedRecord(v) && v.Slot != payout.record.Slot
	}
	isPaidFor := s.Trace.Entry.Payable() || slices.ContainsFunc(s.TransfersBeside(payout.Event), analysis.Transfer.Pulls)
	if isPaidFor || payout.gains.Has(mayWeigh) {
		return false
	}
	// A refund in wrapped ether, in place of one in the record's own token, is no reward.
	isOtherWay := func(other analysis.Transfer) bool {
		return other.PaysOut() && other.Event != payout.Event && !analysis.Together(other.Event, payout.Event) &&
			supplied.Same(other.Amount, payout.Amount)
	}
	if slices.ContainsFunc(s.Contract.Transfers(s.Trace), isOtherWay) {
		return false
	}
	for assumption := range payout.Event.Given.Recent {
		isOfAddresses := assumption.Cond.Op == flow.Equal && assumption.Cond.Args[0].Type.IsAddress()
		if isOfAddresses && assumption.Cond.Origin&flow.FromSender == 0 && !assumption.Cond.Args[1].Is(0) {
			return false
		}
	}
	return !slices.ContainsFunc(payout.record.Args, func(key *flow.Value) bool {
		in := s.Find(payout.Event, key)
		return key.Type.IsAddress() && !key.IsCaller() && (!in.Free() || in.Limits&^(supplied.Denied|supplied.OpenList) != 0)
	})
}
