package untrustedcontract

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// Words for what a contract does on the strength of another's word.
var (
	wordPays    = segment.NewWord("believes.pays")
	wordMints   = segment.NewWord("believes.mints")
	wordCredits = segment.NewWord("believes.credits")
	wordOrders  = segment.NewWord("believes.orders")
	wordPulls   = segment.NewWord("believes.pulls")
)

// effect is something of value that the trace gives.
type effect struct {
	word  segment.Word
	event *flow.Event
	// transfer is zero for a credit or an order.
	transfer analysis.Transfer
	// amounts are what is given. There are none for one NFT that the contract mints itself.
	amounts []*flow.Value
	amount  supplied.Ingredients
}

// effects lists what the trace pays from funds that it keeps, mints, credits, takes from a third party,
// or has a trusted contract do.
func (s *slicer) effects() (effects []effect) {
	const most = 48
	add := func(word segment.Word, event *flow.Event, transfer analysis.Transfer, amounts ...*flow.Value) {
		if len(effects) < most && !event.Replayed {
			effects = append(effects, effect{word, event, transfer, amounts, s.Ingredients(amounts...)})
		}
	}
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		switch {
		case transfer.PaysOut() && s.isKept(transfer):
			add(wordPays, transfer.Event, transfer, transfer.Amount)
		case transfer.Effect == protocol.Mints:
			add(wordMints, transfer.Event, transfer, transfer.Amount)
		case transfer.Pulls() && !transfer.From.IsCaller():
			add(wordPulls, transfer.Event, transfer, transfer.Amount)
		}
	}
	for _, event := range s.Trace.Events {
		switch {
		case event.Reverts:
		case event.Kind == flow.Write && (s.MintsNFT(event) || s.countsStake(event)):
			add(wordCredits, event, analysis.Transfer{})
		case event.Kind == flow.Write && len(event.Target.Args) > 0:
			if amounts := s.credited(event); len(amounts) > 0 && s.spendable(event.Target.Slot) {
				add(wordCredits, event, analysis.Transfer{}, amounts...)
			}
		case event.Kind == flow.Write && s.sharesOutProceeds(event):
			add(wordCredits, event, analysis.Transfer{}, s.credited(event)...)
		case isOrder(event):
			add(wordOrders, event, analysis.Transfer{}, numbersAmong(event.Arguments)...)
		}
	}
	return effects
}

// payee gives the account that gains by the effect, or nil if that cannot be told.
func (e effect) payee() *flow.Value {
	var candidates []*flow.Value
	switch e.word {
	case wordCredits:
		candidates = e.event.Target.Args
	case wordOrders:
		candidates = filter.Where(e.event.Arguments, isOutsidersAccount)
	default:
		return e.transfer.To
	}
	if at := slices.IndexFunc(candidates, (*flow.Value).IsCaller); at >= 0 {
		return candidates[at]
	}
	if at := slices.IndexFunc(candidates, func(v *flow.Value) bool { return v.Type.IsAddress() }); at >= 0 {
		return candidates[at]
	}
	return nil
}

// isKept reports whether the contract is likely to have the asset between calls: it keeps funds, or the token is fixed.
func (s *slicer) isKept(payout analysis.Transfer) bool {
	if payout.Token == nil {
		return s.paysEtherFromStock() || s.KeepsFunds() || s.Holdings().Has(supplied.HoldsEther)
	}
	return s.KeepsFunds() || s.isFixed(payout.Event, payout.Token)
}

// paysEtherFromStock reports whether no ether can come in during the trace: it is not payable, and only has tokens moved or burned.
func (s *slicer) paysEtherFromStock() bool {
	s.Contract.Spend(len(s.Trace.Events))
	return !s.Trace.Entry.Payable() && !slices.ContainsFunc(s.Trace.Events, func(event *flow.Event) bool {
		acts := event.Kind == flow.Call && !analysis.OnlyReads(event) && !event.Pays() && event.Known.Effect != protocol.Burns
		return acts || event.Kind == flow.Missing
	})
}

// isFixed reports whether a token is one for the whole deployment.
func (s *slicer) isFixed(event *flow.Event, token *flow.Value) bool {
	source := s.Find(event, token).Source
	return source == supplied.Setting || source == supplied.Constant
}

// mayBePicked reports whether an outsider names a token, if only through code that was not followed. Ether is nil.
func (s *slicer) mayBePicked(event *flow.Event, token *flow.Value) bool {
	found := s.Find(event, token)
	return found.Picked() || found.Source == supplied.Unknown && token.Origin&flow.FromInput != 0
}

// credited gives the amounts that a write adds to a record, starts one with, sets an account's record to, or takes off a debt.
func (s *slicer) credited(write *flow.Event) []*flow.Value {
	if adjustment, adjusts := analysis.AdjustmentOf(write); adjusts {
		if !adjustment.Increase && (adjustment.Account == nil || !s.isDebt(write.Target.Slot)) {
			return nil
		}
		return numbersAmong([]*flow.Value{adjustment.Amount})
	}
	if record := write.Value.Bare(); record.Op == flow.Struct {
		return numbersAmong(record.Args)
	}
	if write.Value.Bare().Op == flow.Update {
		return addedToCopy(write.Value)
	}
	op := supplied.Whole(write.Value).Op
	isGivenOrScaled := op == flow.Param || op == flow.Load || op == flow.Mul || op == flow.Div
	if op == flow.Result || isGivenOrScaled && write.Target.KeyedByAccount() {
		return numbersAmong([]*flow.Value{write.Value})
	}
	return nil
}

// addedToCopy gives what was added to the fields of a record's copy in memory.
func addedToCopy(record *flow.Value) (added []*flow.Value) {
	for record = record.Bare(); record.Op == flow.Update; record = record.Args[0].Bare() {
		if sum := record.Args[1].Bare(); sum.Op == flow.Add {
			added = append(added, sum.Args[1])
		}
	}
	return numbersAmong(added)
}

// sharesOutProceeds matches a write that adds what a call says it has delivered to a total by which the contract pays.
func (s *slicer) sharesOutProceeds(write *flow.Event) bool {
	credit, adjusts := analysis.AdjustmentOf(write)
	return adjusts && credit.Increase && credit.Amount.Origin&flow.FromResult != 0 &&
		s.Ingredients(credit.Amount).Has(analysis.IsProceeds) && s.Contract.UsesByChangers(write.Target.Slot)&flow.Paid != 0
}

// countsStake matches `staked[msg.sender] += 1`, where the contract pays by that count.
func (s *slicer) countsStake(write *flow.Event) bool {
	credit, adjusts := analysis.AdjustmentOf(write)
	countsForCaller := adjusts && credit.Increase && credit.Account != nil && credit.Account.IsCaller() && credit.Amount.Is(1)
	return countsForCaller && len(s.payoutsBy(write.Target.Slot)) > 0
}

// isOrder matches a call that has a trusted contract mint, or do something for an outsider that may not be open to all.
func isOrder(call *flow.Event) bool {
	if call.Kind != flow.Call || !supplied.UsesRole(call) || call.Known.Effect == protocol.Mints {
		return false
	}
	_, proxied := supplied.ProxiedPull(call)
	_, delegated := supplied.DelegatedPullOf(call)
	if proxied || delegated || strings.HasSuffix(call.Method, "TransferFrom") {
		return false // it is the caller who pays
	}
	return slices.ContainsFunc(call.Arguments, isOutsidersAccount) || strings.HasPrefix(call.Method, "mint")
}

func isOutsidersAccount(v *flow.Value) bool {
	return v.IsCaller() || v.Type.Kind == resolve.Address && supplied.Whole(v).Op == flow.Param
}

// numbersAmong leaves out what is no integer, and counters and dates.
func numbersAmong(values []*flow.Value) (numbers []*flow.Value) {
	for _, v := range values {
		if !v.Type.IsAddress() && (v.Type.Kind == resolve.Integer || v.Type.Kind == resolve.Unknown) && v.Origin&^flow.FromBlock != 0 {
			numbers = append(numbers, v)
		}
	}
	return numbers
}
