package poolburn

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about the account that loses tokens.
var (
	syncedAfter      = segment.NewFact("synced-after", "The account is told to sync after it loses the tokens.")
	otherSyncedAfter = segment.NewFact("other-synced-after", "An address kept in another variable is told to sync afterwards.")
	knownPool        = segment.NewFact("known-pool",
		"The account comes from a pair factory, is called as a pool somewhere in the contract, or is named as a pair.")
	duringSale     = segment.NewFact("during-sale", "It happens when the account is the recipient of the transfer.")
	duringPurchase = segment.NewFact("during-purchase", "It happens when the account is the one that pays the transfer.")
	steerable      = segment.NewFact("account-is-steerable", "The account is worked out from the caller's input, and can be the pool.")

	poolEvidence = segment.FactsOf(syncedAfter, otherSyncedAfter, knownPool, duringSale, steerable)
)

func (s slicer) poolFacts(taken debit, debits []debit, syncs []*flow.Event) (facts segment.Facts) {
	s.Contract.Spend(len(debits) * len(syncs))
	for _, sync := range syncs {
		if sync == taken.event || taken.event.Precedes(sync) {
			facts.AddIf(taken.isOf(sync), syncedAfter)
			explained := slices.ContainsFunc(debits, func(other debit) bool { return other.account.Key == sync.Target.Key })
			ownToken := taken.where != taken.event.Where || taken.event.Kind != flow.Call
			facts.AddIf(!explained && ownToken && len(taken.account.Bare().Args) == 0, otherSyncedAfter)
		}
	}
	if facts.Has(syncedAfter) {
		return segment.FactsOf(syncedAfter, knownPool)
	}
	slot := taken.account.Bare().Slot
	facts.AddIf(comesFromFactory(taken.account) || slot != nil && s.holdsPool(slot), knownPool)
	return facts
}

var (
	pairNames = market.TermsOf("pair pairs")
	poolLists = market.TermsOf("pair pairs pool pools amm")
	// loosePoolNames are also given to wallets, so they count only for an address that a transfer tells from the others.
	loosePoolNames = market.TermsOf("pool lp amm")
)

var poolSlots analysis.Cache[*flow.Slot, bool]

func (s slicer) holdsPool(slot *flow.Slot) bool {
	return poolSlots.Get(s.Contract, slot, func() bool {
		if pairNames.In(slot.Name) || slices.ContainsFunc(s.Contract.InitialValues(slot), comesFromFactory) {
			return true
		}
		for _, trace := range s.Contract.Changers() {
			s.Contract.Spend(len(trace.Events))
			for _, event := range trace.Events {
				storesPool := event.Kind == flow.Write && event.Target.Slot == slot && comesFromFactory(event.Value)
				if storesPool || event.Kind == flow.Call && event.Target.Bare().Slot == slot && isPoolMethod(event) {
					return true
				}
			}
		}
		return loosePoolNames.In(slot.Name) && s.marksSales(slot)
	})
}

// marksSales reports whether a transfer treats the address in a slot unlike other recipients, and does so for none named as a pair.
func (s slicer) marksSales(slot *flow.Slot) bool {
	var special []*flow.Slot
	for _, trace := range s.Contract.Changers() {
		if trace.Entry.Decl.Name != "transfer" {
			continue
		}
		s.Contract.Spend(len(trace.Events))
		for _, write := range trace.Events {
			if write.Kind != flow.Write || write.Reverts {
				continue
			}
			for side, other := range write.Given.Equalities {
				if side.Bare().Op == flow.Param && other.Bare().Slot != nil {
					special = append(special, other.Bare().Slot)
				}
			}
		}
	}
	isPair := func(other *flow.Slot) bool { return pairNames.In(other.Name) }
	return slices.Contains(special, slot) && !slices.ContainsFunc(special, isPair)
}

func comesFromFactory(v *flow.Value) bool {
	v = v.Bare()
	if v.Stored != nil {
		v = v.Stored.Bare()
	}
	isAnswer := func(v *flow.Value) bool {
		return v.Bare().Op == flow.Result && v.Bare().Event.Known.Answer == protocol.PoolAddress
	}
	return isAnswer(v) || v.Op == flow.Choice && slices.ContainsFunc(v.Content(), isAnswer)
}

func isPoolMethod(call *flow.Event) bool {
	return call.Known.Effect == protocol.Syncs || call.Known.Answer == protocol.Reserves || call.Known.Answer == protocol.PoolToken
}

// tradeFacts says whether the debit needs the account to be a party to the transfer.
func (s slicer) tradeFacts(taken debit, debits []debit) (facts segment.Facts) {
	pays := func(party *flow.Value) bool {
		if s.isHook() {
			return party.Key == analysis.Parameters(s.Trace)[0].Key
		}
		return party.IsCaller() || !s.isCredited(party) || slices.ContainsFunc(debits, func(other debit) bool {
			sameBooks := other.balance == nil || taken.balance == nil || other.balance.Slot == taken.balance.Slot
			return sameBooks && other.account.Key == party.Key
		})
	}
	for assumption := range taken.event.Given.Recent {
		s.Contract.Spend(1)
		if assumption.Cond.Op != flow.Equal || !assumption.Holds {
			continue
		}
		for i, side := range assumption.Cond.Args {
			if party := assumption.Cond.Args[1-i]; side.Key == taken.account.Key && party.Origin&flow.FromCaller != 0 {
				s.Contract.Spend(len(debits))
				facts.AddIf(pays(party), duringPurchase)
				facts.AddIf(!pays(party) && !s.isCredited(taken.account), duringSale)
			}
		}
	}
	return facts
}

// takesShareOfNamedPool matches `require(isPair[pool]); _burn(pool, balanceOf(pool) / 50)`, where the caller names the pool.
// What a pool pays in a trade comes from an amount that is passed in.
func (s slicer) takesShareOfNamedPool(taken debit) bool {
	if taken.balance == nil || taken.account.Bare().Op != flow.Param || taken.amount.Bare().Op != flow.Div {
		return false
	}
	isShare := taken.amount.Params&^taken.account.Params == 0 && market.MadeOf(s.Contract, taken.amount, taken.isPoolBalance)
	return isShare && s.isKnownAsPool(taken.account, taken.event)
}

// isCredited reports whether the trace adds to the account's balance under that name.
func (s slicer) isCredited(account *flow.Value) bool {
	return slices.ContainsFunc(s.Contract.Adjustments(s.Trace), func(credit analysis.Adjustment) bool {
		return credit.Increase && credit.Account != nil && credit.Account.Key == account.Key
	})
}

// chargesListedRecipient matches `if (isPair[to]) _burn(to, amount)` ahead of the transfer to that account.
func (s slicer) chargesListedRecipient(taken debit) bool {
	if taken.balance == nil || taken.account.Bare().Op != flow.Param {
		return false
	}
	var paidLater bool
	adjustments := s.Contract.Adjustments(s.Trace)
	s.Contract.Spend(len(adjustments))
	for _, other := range adjustments {
		if other.Increase && other.Write.Target.Key == taken.balance.Key && other.Write.Precedes(taken.event) {
			return false // a fee on what it has just received
		}
		// The payment comes out of another account's balance.
		isPayment := !other.Increase && other.Write.Target.Slot == taken.balance.Slot && other.Write.Target.Key != taken.balance.Key
		callerPays := isPayment && other.Account != nil && other.Account.IsCaller()
		paidLater = paidLater || callerPays && taken.event.Precedes(other.Write)
	}
	if !paidLater || !s.isCredited(taken.account) {
		return false
	}
	for assumption := range taken.event.Given.Recent {
		cond := assumption.Cond
		if assumption.Holds && cond.Op == flow.Load && len(cond.Args) == 1 && cond.Args[0].Key == taken.account.Key {
			return true
		}
	}
	return false
}
