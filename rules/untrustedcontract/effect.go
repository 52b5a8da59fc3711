package untrustedcontract

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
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
	amount   supplied.Ingredients
}

// effects lists what the trace pays from funds that it keeps, mints, credits, takes from a third party,
// or has a trusted contract do.
func (s *slicer) effects() (effects []effect) {
	const most = 48
	add := func(word segment.Word, event *flow.Event, transfer analysis.Transfer, amounts ...*flow.Value) {
		if len(effects) < most && !event.Replayed {
			effects = append(effects, effect{word, event, transfer, s.Ingredients(amounts...)})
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
		case event.Kind == flow.Write && event.Target.KeyedByAccount():
			if amounts := credited(event); len(amounts) > 0 && s.spendable(event.Target.Slot) {
				add(wordCredits, event, analysis.Transfer{}, amounts...)
			}
		case isOrder(event):
			add(wordOrders, event, analysis.Transfer{}, numbersAmong(event.Arguments)...)
		}
	}
	return effects
}

// isKept reports whether the contract is likely to have the asset between calls: it keeps funds, or the token is its own setting.
func (s *slicer) isKept(payout analysis.Transfer) bool {
	if payout.Token == nil && s.Holdings().Has(supplied.HoldsEther) {
		return true
	}
	return s.Holdings().Has(supplied.HoldsFunds) || s.Find(payout.Event, payout.Token).Source == supplied.Setting
}

// credited gives the amounts that a write adds to a record, starts one with, or copies from an answer.
func credited(write *flow.Event) []*flow.Value {
	if adjustment, adjusts := analysis.AdjustmentOf(write); adjusts && adjustment.Increase {
		return numbersAmong([]*flow.Value{adjustment.Amount})
	}
	if record := write.Value.Bare(); record.Op == flow.Struct {
		return numbersAmong(record.Args)
	}
	if supplied.Whole(write.Value).Op == flow.Result {
		return numbersAmong([]*flow.Value{write.Value})
	}
	return nil
}

// isOrder matches a call that has a trusted contract mint, or do something for the caller that is not open to all.
func isOrder(call *flow.Event) bool {
	if _, pulls := supplied.ProxiedPull(call); pulls || strings.HasSuffix(call.Method, "TransferFrom") {
		return false // it is the caller who pays
	}
	isPrivileged := call.Kind == flow.Call && supplied.UsesRole(call) && call.Known.Effect != protocol.Mints
	return isPrivileged && (slices.ContainsFunc(call.Arguments, (*flow.Value).IsCaller) || strings.HasPrefix(call.Method, "mint"))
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
