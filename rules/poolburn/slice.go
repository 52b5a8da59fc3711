package poolburn

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var wordPoolDebit = segment.NewWord("pool-debit")

func (s slicer) slice() {
	if s.Trace.Entry.ReadOnly() || s.Trace.IsConstructor() {
		return
	}
	var syncs []*flow.Event
	for _, event := range s.Trace.Events {
		if event.Kind == flow.Call && event.Known.Effect == protocol.Syncs && !event.Reverts {
			syncs = append(syncs, event)
		}
	}
	debits := s.debits(syncs)
	for _, taken := range debits {
		s.Contract.Spend(len(syncs))
		isSynced := slices.ContainsFunc(syncs, func(sync *flow.Event) bool { return sync.Target.Key == taken.account.Key })
		chargesPool := s.chargesListedRecipient(taken)
		if !isSynced && !isFixedAccount(taken.account) && !chargesPool {
			continue
		}
		facts := s.poolFacts(taken, debits, syncs).With(s.tradeFacts(taken, debits))
		facts.AddIf(chargesPool, duringSale)
		if facts.Among(poolEvidence) == (segment.Facts{}) {
			continue
		}
		facts = facts.With(s.Begin(taken.event)).With(s.amountFacts(taken)).With(s.timerFacts(taken))
		facts.AddIf(s.EntryFacts().Has(segment.Internal), segment.Internal)
		facts.AddIf(s.Contract.RunsOnce(s.Trace), segment.RunsOnce)
		s.PushSink(wordPoolDebit, facts, taken.where)
		site := namingSite(taken)
		s.Finish(site, func(e *segment.Explanation) { s.explain(e, taken, site, syncs) })
	}
}

// isFixedAccount matches an address that is neither the contract itself nor a party to the call.
func isFixedAccount(account *flow.Value) bool {
	isStored := account.Origin&(flow.FromState|flow.FromImmutable|flow.FromResult) != 0
	return isStored && account.Influence&flow.FromCaller == 0 && account.Type.IsAddress()
}

// namingSite climbs out of general helpers such as `_transfer`, to the function that picks the pool as the payer.
func namingSite(taken debit) flow.Where {
	site, _ := segment.Meet(taken.where, taken.account.Where)
	return site
}
