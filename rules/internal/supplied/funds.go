package supplied

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// dealings is what a trace does with assets, and beside that.
type dealings struct {
	keepsBooks, callsOut bool
	paysOut              bool
	// takings are the pulls that end in the contract.
	takings []analysis.Transfer
	// sums are the payouts of anything but a whole balance.
	sums []analysis.Transfer
}

func (p Pass) dealings() (d dealings) {
	p.Contract.Spend(len(p.Trace.Events))
	for _, event := range p.Trace.Events {
		if !event.Reverts {
			d.keepsBooks = d.keepsBooks || p.KeepsBooks(event)
			d.callsOut = d.callsOut || event.Kind == flow.Call && !analysis.OnlyReads(event) && !event.Pays()
		}
	}
	for _, transfer := range p.Contract.Transfers(p.Trace) {
		if transfer.Pulls() && transfer.ToContract() && len(d.takings) < mostSums {
			d.takings = append(d.takings, transfer)
		}
		d.paysOut = d.paysOut || transfer.PaysOut()
		if transfer.PaysOut() && transfer.Amount != nil && !analysis.IsOwnBalance(Plain(transfer.Amount)) {
			d.sums = append(d.sums, transfer)
		}
	}
	return d
}

func (d dealings) takesIn() bool { return len(d.takings) > 0 }

// showsFunds reports whether the trace keeps what is paid in, or pays out what must have been kept.
func (p Pass) showsFunds() bool {
	d := p.dealings()
	return p.keepsDeposit(d) || p.keepsPayment(d) || !d.takesIn() && len(d.sums) > 0 && (p.paysWhatIsOwed(d) || p.sellsStock(d))
}

// keepsPayment matches a sale or an exchange out of the contract's own stock: what comes in goes nowhere, and either
// something else is paid for it, or it is a fixed token, or it is ether that is added to a total.
func (p Pass) keepsPayment(d dealings) bool {
	if d.callsOut || p.callsMissingCode() {
		return false
	}
	isKept := func(taking analysis.Transfer) bool {
		isHandedOn := slices.ContainsFunc(p.Contract.Transfers(p.Trace), func(other analysis.Transfer) bool {
			return other.FromContract() && Same(other.Token, taking.Token)
		})
		isPaidFor := slices.ContainsFunc(d.sums, func(sum analysis.Transfer) bool { return !isChange(sum) })
		return !isHandedOn && (isPaidFor || IsOfFixedToken(taking))
	}
	countsEther := func(total analysis.Adjustment) bool { return total.Increase && total.Amount.Bare().Op == flow.MsgValue }
	return slices.ContainsFunc(d.takings, isKept) || !d.paysOut && slices.ContainsFunc(p.Contract.Adjustments(p.Trace), countsEther)
}

// isChange matches a payout of the ether that came with the call.
func isChange(payout analysis.Transfer) bool {
	return payout.Token == nil && payout.Amount.Influence&flow.FromMsgValue != 0
}

func (p Pass) callsMissingCode() bool {
	return slices.ContainsFunc(p.Trace.Events, func(event *flow.Event) bool { return event.Kind == flow.Missing })
}

func (p Pass) keepsDeposit(d dealings) bool {
	creditsDeposit := slices.ContainsFunc(p.Contract.Adjustments(p.Trace), func(credit analysis.Adjustment) bool {
		return credit.Increase && credit.Account != nil && (credit.Account.IsThis() || d.takesIn() && !credit.Amount.Constant())
	})
	return !d.paysOut && (creditsDeposit || d.takesIn() && d.keepsBooks && !d.callsOut)
}

// paysWhatIsOwed is false for an executor that only marks a message as done, and hands on what came with it.
func (p Pass) paysWhatIsOwed(d dealings) bool {
	if !d.keepsBooks || p.Trace.Entry.Payable() {
		return false
	}
	isByRecord := func(sum analysis.Transfer) bool {
		return IsOfFixedToken(sum) || p.Ingredients(sum.Amount).Has(func(v *flow.Value) bool { return v.Op == flow.Load && len(v.Args) > 0 })
	}
	return !d.callsOut || len(p.Contract.Adjustments(p.Trace)) > 0 || slices.ContainsFunc(d.sums, isByRecord)
}

// sellsStock matches an open function that pays a fixed token for something. It is false for one that wraps ether, or gives any
// amount to whoever asks.
func (p Pass) sellsStock(d dealings) bool {
	isStock := func(sum analysis.Transfer) bool {
		wraps := func(payment analysis.Transfer) bool { return payment.Token == nil && Same(payment.To, sum.Token) }
		isGiveaway := Plain(sum.Amount).Op == flow.Param && !d.keepsBooks && !p.Trace.Entry.Payable() && !asksAnything(p.Trace)
		return IsOfFixedToken(sum) && !isGiveaway && !slices.ContainsFunc(d.sums, wraps)
	}
	sums := d.sums[:min(len(d.sums), mostSums)]
	return !d.callsOut && slices.ContainsFunc(sums, isStock) && !p.Contract.AuthorityAt(p.Trace, nil).Privileged()
}

// mostSums bounds the payments of one trace that are searched for a sale.
const mostSums = 16

// IsOfFixedToken matches a transfer or approval of a token that is one for the whole deployment.
func IsOfFixedToken(transfer analysis.Transfer) bool {
	return transfer.Token != nil && plainSource(Plain(transfer.Token)) == Setting
}

// tradesOwnFunds matches a function of a trading bot: only an admin may call it, and it swaps what nobody pays in.
func (p Pass) tradesOwnFunds() bool {
	p.Contract.Spend(len(p.Trace.Events))
	isTrade := func(call *flow.Event) bool {
		return call.Kind == flow.Call && call.Known.Trades() && isAdminOnly(p.Contract, p.Trace, call)
	}
	return !p.Trace.Entry.Payable() && slices.ContainsFunc(p.Trace.Events, isTrade) &&
		!slices.ContainsFunc(p.Contract.Transfers(p.Trace), analysis.Transfer.Pulls)
}

// asksAnything reports whether a trace calls a view, or checks its caller, a hash or the contract's storage.
func asksAnything(trace *flow.Trace) bool {
	return slices.ContainsFunc(trace.Events, func(event *flow.Event) bool {
		isQuestion := event.Kind == flow.Call && analysis.OnlyReads(event) && !event.Result.IsBalance()
		return isQuestion || event.Kind == flow.Check && event.Value.Origin&(flow.FromState|flow.FromSender|flow.FromHash) != 0
	})
}
