package poolburn

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var wordPoolDebit = segment.NewWord("pool-debit")

var hookOfMissingBase = segment.NewFact("hook-of-missing-base",
	"The entry point is internal and takes a transfer's arguments, and a base that would call it is missing.")

func (s slicer) slice() {
	if s.Trace.Entry.ReadOnly() || s.Trace.IsConstructor() {
		return
	}
	s.sliceOrders()
	syncs := s.syncs()
	debits := s.debits(syncs)
	for _, taken := range debits {
		s.Contract.Spend(len(syncs))
		if s.surchargesPool(taken, debits) && !slices.ContainsFunc(syncs, taken.isOf) {
			s.emit(taken, segment.FactsOf(onTop, knownPool, duringPurchase).With(s.amountFacts(taken)).With(s.timerFacts(taken)), syncs)
			continue
		}
		chargesPool := s.chargesListedRecipient(taken)
		isSteered := taken.amount == taken.event.Value && isSteerable(taken.account) // the balance is overwritten
		isNamed := s.takesShareOfNamedPool(taken)
		if !slices.ContainsFunc(syncs, taken.isOf) && !isFixedAccount(taken.account) && !chargesPool && !isSteered && !isNamed {
			continue
		}
		facts := s.poolFacts(taken, debits, syncs).With(s.tradeFacts(taken, debits))
		facts.AddIf(chargesPool, duringSale)
		facts.AddIf(isSteered, steerable)
		facts.AddIf(isNamed, knownPool)
		if facts.HasAny(poolEvidence) {
			s.emit(taken, facts.With(s.amountFacts(taken)).With(s.timerFacts(taken)), syncs)
		}
	}
}

func (s slicer) syncs() []*flow.Event {
	return filter.Where(s.Trace.Events, func(event *flow.Event) bool {
		return event.Kind == flow.Call && event.Known.Effect == protocol.Syncs && !event.Reverts
	})
}

var anyone = segment.FactsOf(segment.CallerFacts[analysis.Anyone], segment.OpenToUsers)

func (s slicer) emit(taken debit, facts segment.Facts, syncs []*flow.Event) {
	if facts.Has(onTop) { // the caller is the pool, which anyone can tell to skim
		s.BeginAnyCaller()
		facts = facts.With(anyone)
		s.Tokens[0].Facts = s.EntryFacts().With(anyone)
	} else {
		facts = facts.With(s.Begin(taken.event))
	}
	if s.EntryFacts().Has(segment.Internal) {
		facts.AddIf(s.isHook(), hookOfMissingBase)
		facts.AddIf(!s.isHook(), segment.Internal)
	}
	facts.AddIf(s.Contract.RunsOnce(s.Trace), segment.RunsOnce)
	s.PushSink(wordPoolDebit, facts, taken.where)
	site := namingSite(taken, syncs)
	s.Finish(site, func(e *segment.Explanation) { s.explain(e, taken, site, syncs) })
}

// isHook matches an entry point such as `_update(from, to, amount)` in a token whose base is missing.
func (s slicer) isHook() bool {
	return !s.Trace.Entry.Exposed() && len(s.Contract.Resolved.Lineage().Missing) > 0 && looksLikeTransfer(analysis.Parameters(s.Trace))
}

// isSteerable matches an address that is worked out from the caller's input with no hash, as in a pseudo-random airdrop.
func isSteerable(account *flow.Value) bool {
	for account.Op == flow.Convert || account.Op == flow.Narrow {
		account = account.Args[0]
	}
	isComputed := account.Op == flow.BitOr || account.Op == flow.BitXor || account.Op == flow.Add
	return isComputed && account.Origin&flow.FromInput != 0 && account.Origin&flow.FromHash == 0
}

// isFixedAccount matches an address that is neither the contract itself nor a party to the call.
func isFixedAccount(account *flow.Value) bool {
	isStored := account.Origin&(flow.FromState|flow.FromImmutable|flow.FromResult) != 0
	return isStored && account.Influence&flow.FromCaller == 0 && account.Type.IsAddress()
}

// namingSite climbs out of general helpers such as `_transfer`, to the function that picks the pool as the payer.
// Where the pool is a party to the transfer, that is the function that syncs it or works out what it loses.
func namingSite(taken debit, syncs []*flow.Event) flow.Where {
	named := taken.account.Where
	if account := taken.account.Bare(); account.Op == flow.Param || account.IsCaller() {
		named = taken.amount.Where
		if at := slices.IndexFunc(syncs, taken.isOf); at >= 0 {
			named = syncs[at].Where
		}
	}
	site, _ := segment.Meet(taken.where, named)
	return site
}
