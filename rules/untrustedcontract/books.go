package untrustedcontract

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// Facts about the books that are kept for a named address.
var (
	addressIsRecorded = segment.NewFact("address-is-recorded", "The function stores the named address, or writes a record for it.")
	earnsRealAsset    = segment.NewFact("record-earns-a-fixed-asset",
		"The credit is kept for the named address, but another function pays a fixed token by it, whatever that address.")
)

// keptApart reports whether an effect draws on, or adds to, books that are kept for the named address alone.
func (s *slicer) keptApart(contract *named, effect effect) bool {
	// A record that is only subtracted is zero for a fake, and so holds nothing back.
	token, gains := effect.transfer.Token, s.Gains(effect.amounts...)
	if effect.word == wordPays && token != nil && contract.answers(supplied.Whole(token)) {
		return s.keptForToken(effect, gains)
	}
	if gains.Has(contract.isOwnRecord) || token != nil && contract.isOwnRecord(supplied.Whole(token)) {
		return true
	}
	switch effect.word {
	case wordCredits:
		return contract.isRecordedBy(effect.event) || s.storesBeside(contract, effect) || s.mintsUnderOwnID(contract, effect)
	case wordMints, wordOrders:
		return slices.ContainsFunc(effect.event.Arguments, func(argument *flow.Value) bool {
			isAnsweredAmount := !argument.Type.IsAddress() && contract.answers(supplied.Whole(argument))
			return !isAnsweredAmount && contract.goesWith(argument)
		})
	}
	for _, write := range s.KindBeside(effect.event, flow.Write) {
		if s.KeepsBooks(write) && contract.isRecordedBy(write) && s.spends(write, gains) {
			return true
		}
	}
	return false
}

// keptForToken reports whether a payment draws on a record of the very token that is paid. A record of the contract that names
// the token is not enough, since it can name a worthless one for the deposit and a real one for the withdrawal.
func (s *slicer) keptForToken(payment effect, gains supplied.Ingredients) bool {
	isOfToken := func(place *flow.Value) bool { return supplied.AnyHolds(place.Args, payment.transfer.Token) }
	for _, write := range s.KindBeside(payment.event, flow.Write) {
		if s.KeepsBooks(write) && isOfToken(write.Target) && s.spends(write, gains) {
			return true
		}
	}
	return gains.Has(func(v *flow.Value) bool { return v.Op == flow.Load && isOfToken(v) })
}

// ratesOnlyDeduct reports whether each record that is read for the named address is a fee, a number of decimals or a least amount.
// Those of a fake are zero, which holds nothing back.
func (s *slicer) ratesOnlyDeduct(contract *named, effect effect) bool {
	gains := s.Gains(effect.amounts...)
	isHarmless := func(record *flow.Value) bool {
		isRecord := func(v *flow.Value) bool { return v.Key == record.Key }
		for assumption := range s.Trace.Final.Recent {
			if larger, least := sidesOf(assumption); larger != nil && isRecord(least.Bare()) {
				return true
			}
		}
		return effect.amount.Has(isRecord) && !gains.Has(isRecord)
	}
	return !slices.ContainsFunc(s.ValuesOf(flow.Load), func(v *flow.Value) bool {
		return v.Uses != 0 && contract.isOwnRecord(v) && !isHarmless(v)
	})
}

// isRecordedBy reports whether a write stores the named address, or goes to a record that is kept for it.
func (n *named) isRecordedBy(write *flow.Event) bool {
	return slices.ContainsFunc(write.Target.Args, n.goesWith) || n.isStoredWith(write.Target) || supplied.Holds(write.Value, n.Value)
}

// goesWith reports whether a key is the named address, one of its answers, or an id that is looked up by it.
func (n *named) goesWith(key *flow.Value) bool {
	return n.names(key) || n.isOwnRecord(supplied.Whole(key))
}

// storesBeside reports whether the named address is stored under the same keys as a credit, or in any place if the credit is a receipt.
func (s *slicer) storesBeside(contract *named, credit effect) bool {
	// What is minted is the id of the new record, or one NFT that stands for it.
	isReceipt := !credit.amount.Has(func(v *flow.Value) bool { return v.Op != flow.Load || len(v.Args) > 0 })
	for _, write := range s.KindBeside(credit.event, flow.Write) {
		if !supplied.Holds(write.Value, contract.Value) {
			continue
		}
		if isReceipt || slices.EqualFunc(write.Target.Args, credit.event.Target.Args, supplied.Same) {
			return true
		}
	}
	return false
}

// mintsUnderOwnID matches ERC-1155's `_mint` in a trace that makes a number of the named address.
// Where that function's source is missing, the id is not among the keys of the balance.
func (s *slicer) mintsUnderOwnID(contract *named, credit effect) bool {
	minter := credit.event.Frame.Function.Decl
	isID := func(v *flow.Value) bool { return !v.Type.IsAddress() && supplied.Holds(v, contract.Value) }
	return minter.Name == "_mint" && len(minter.Params) == 4 &&
		slices.ContainsFunc(slices.Concat(s.ValuesOf(flow.Convert), s.ValuesOf(flow.Narrow), s.ValuesOf(flow.Hash)), isID)
}

// recordsAddress reports whether any write beside an effect stores the named address, or goes to a record for it.
func (s *slicer) recordsAddress(contract *named, effect effect) bool {
	for _, write := range s.KindBeside(effect.event, flow.Write) {
		if s.KeepsBooks(write) && contract.isRecordedBy(write) {
			return true
		}
	}
	return false
}

// spends reports whether a write lowers a record by an amount, or clears the record that the amount comes from.
func (s *slicer) spends(write *flow.Event, amount supplied.Ingredients) bool {
	if debit, adjusts := analysis.AdjustmentOf(write); adjusts {
		return !debit.Increase && s.Ingredients(debit.Amount).Meet(amount)
	}
	return amount.Has(func(v *flow.Value) bool { return v.Op == flow.Load && v.Slot.Overlaps(write.Target.Slot) })
}

var spendables analysis.Cache[*flow.Slot, bool]

// spendable reports whether some function pays out by a record, or takes from it.
func (s *slicer) spendable(slot *flow.Slot) bool {
	return spendables.Get(s.Contract, slot, func() bool {
		return s.IsLowered(slot) || s.Contract.UsesByChangers(slot)&flow.Paid != 0 || len(s.payoutsBy(slot)) > 0
	})
}

var debts analysis.Cache[*flow.Slot, bool]

// isDebt reports whether a record grows by what its account is paid, and is never a sum that the account is paid by.
func (s *slicer) isDebt(slot *flow.Slot) bool {
	return debts.Get(s.Contract, slot, func() bool {
		isBorrowed := false
		for write := range s.Contract.Writes(slot) {
			if change, adjusts := analysis.AdjustmentOf(write.Event); adjusts && change.Account != nil {
				other := slicer{s.On(write.Trace)}
				goesWithPayout := other.isPaidOut(change)
				if goesWithPayout && !change.Increase {
					return false
				}
				isBorrowed = isBorrowed || goesWithPayout
			}
		}
		return isBorrowed
	})
}

// isPaidOut reports whether the amount by which a record changes is paid or minted to its account.
func (s *slicer) isPaidOut(change analysis.Adjustment) bool {
	return slices.ContainsFunc(s.TransfersBeside(change.Write), func(transfer analysis.Transfer) bool {
		gives := transfer.PaysOut() || transfer.Effect == protocol.Mints
		return gives && supplied.Same(transfer.To, change.Account) && s.Ingredients(transfer.Amount).Meet(s.Ingredients(change.Amount))
	})
}

func (n *named) isOwnRecord(v *flow.Value) bool {
	return v.Op == flow.Load && (n.names(v.Args...) || n.isStoredWith(v) || slices.ContainsFunc(v.Args, n.goesInto))
}

// goesInto reports whether a key is worked out from the parameter that holds the address, in a way that was not followed.
func (n *named) goesInto(key *flow.Value) bool {
	param := supplied.Whole(n.Value)
	holdsOnlyAddresses := param.Type.IsAddress() || param.Type.Kind == resolve.Array && param.Type.Element().IsAddress()
	return param.Op == flow.Param && holdsOnlyAddresses && key.Params&param.Params != 0
}

func (n *named) isForeignRecord(v *flow.Value) bool { return v.Op == flow.Load && !n.isOwnRecord(v) }

// isStoredWith reports whether a place has the keys of the record that holds the named address, as a listing's fields have,
// or those of a record that refers to that one.
func (n *named) isStoredWith(place *flow.Value) bool {
	isMissing := func(key *flow.Value) bool { return !supplied.AnyHolds(place.Args, key) }
	for record := supplied.Whole(n.Value); isKeyedRecord(record); record = supplied.Whole(record.Args[0]) {
		if !slices.ContainsFunc(record.Args, isMissing) {
			return true
		}
	}
	return false
}
