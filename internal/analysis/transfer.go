package analysis

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// Transfer is a call that moves, mints, burns or approves an asset outside the contract, however it is spelled.
type Transfer struct {
	Event  *flow.Event
	Effect protocol.Effect // Moves, Mints, Burns or Approves
	// Token is nil for ether.
	Token *flow.Value
	// From is nil for the contract's own funds and for a mint. To is nil for a burn, and the spender in an approval.
	From, To *flow.Value
	// Amount is the id of an ERC-721 token. It is nil if it cannot be told.
	Amount *flow.Value
	// NFT is set where the method or the token's type shows that it is an ERC-721 or ERC-1155 token.
	NFT bool
}

// FromContract reports whether the transfer gives away, burns or approves the contract's own funds.
func (t Transfer) FromContract() bool {
	return t.Effect != protocol.Mints && (t.From == nil || t.From.IsThis())
}

// Pulls reports whether the transfer spends the allowance of another account.
func (t Transfer) Pulls() bool { return t.Effect == protocol.Moves && !t.FromContract() }

// PaysOut reports whether the transfer sends the contract's own ether or tokens.
func (t Transfer) PaysOut() bool { return t.Effect == protocol.Moves && t.FromContract() }

// ToContract reports whether the contract itself receives the transfer.
func (t Transfer) ToContract() bool { return t.To != nil && t.To.IsThis() }

var transfers Cache[*flow.Trace, []Transfer]

// Transfers lists those of a trace, in order. A call that carries ether is a transfer of that ether.
func (c *Contract) Transfers(trace *flow.Trace) []Transfer {
	return transfers.Get(c, trace, func() (found []Transfer) {
		c.Spend(len(trace.Events))
		for _, call := range trace.Events {
			if call.Kind != flow.Call || call.Reverts || call.How == flow.Delegate {
				continue
			}
			if call.Value != nil {
				found = append(found, Transfer{Event: call, Effect: protocol.Moves, To: call.Target, Amount: call.Value})
			}
			if transfer, ok := tokenTransfer(call); ok {
				found = append(found, transfer)
			}
		}
		return found
	})
}

func tokenTransfer(call *flow.Event) (Transfer, bool) {
	switch call.Known.Effect {
	case protocol.Moves, protocol.Mints, protocol.Burns, protocol.Approves:
	default:
		return Transfer{}, false
	}
	id, typeName := call.Argument(protocol.TokenID), call.Target.Type.Name
	transfer := Transfer{
		Event: call, Effect: call.Known.Effect,
		Token:  cmp.Or(call.Argument(protocol.Token), call.Target),
		From:   call.Argument(protocol.Payer),
		To:     call.Argument(protocol.Payee),
		Amount: cmp.Or(call.Argument(protocol.Amount), id),
		NFT:    id != nil || strings.Contains(typeName, "721") || strings.Contains(typeName, "1155"),
	}
	isTransferFrom := call.Method == "transferFrom" || call.Method == "safeTransferFrom"
	if args := call.Arguments; isTransferFrom && len(args) == 4 && args[2].Type.IsAddress() {
		if args[0].IsCaller() { // a token that keeps its books elsewhere, and passes its caller on
			return Transfer{}, false
		}
		// A proxy that holds allowances names the token first, where Permit2 names it last.
		transfer.Token, transfer.From, transfer.To, transfer.Amount = args[0], args[1], args[2], args[3]
		transfer.NFT = strings.Contains(typeName, "721")
	}
	// Another contract's method may share a token's name and mean something else.
	fits := func(party *flow.Value) bool {
		return party == nil || party.Type.Kind != resolve.Array && party.Type.Kind != resolve.Struct && party.Type.Kind != resolve.Bytes
	}
	return transfer, len(call.Known.Params) > 0 && fits(transfer.From) && fits(transfer.To)
}

// Adjustment is a write that adds an amount to what a place in storage held, or takes one from it.
type Adjustment struct {
	Write    *flow.Event
	Amount   *flow.Value
	Old      *flow.Value // the Load that the write builds on, which may be from much earlier
	Increase bool
	// Account is the first address among the keys of the place, or nil for a total.
	Account *flow.Value
}

var adjustments Cache[*flow.Trace, []Adjustment]

// Adjustments lists how a trace changes the contract's own books: balances, shares, debts and totals.
func (c *Contract) Adjustments(trace *flow.Trace) []Adjustment {
	return adjustments.Get(c, trace, func() (found []Adjustment) {
		c.Spend(len(trace.Events))
		for _, write := range trace.Events {
			if write.Kind != flow.Write || write.Reverts {
				continue
			}
			if adjustment, ok := AdjustmentOf(write); ok {
				found = append(found, adjustment)
			}
		}
		return found
	})
}

// AdjustmentOf matches `place += amount` and `place -= amount`, however they are spelled.
func AdjustmentOf(write *flow.Event) (Adjustment, bool) {
	sum := unlessZero(write.Value)
	if sum.Op == flow.Narrow {
		sum = sum.Args[0].Bare()
	}
	if sum.Op != flow.Add && sum.Op != flow.Sub {
		return Adjustment{}, false
	}
	old, amount := sum.Args[0], sum.Args[1]
	if sum.Op == flow.Add && amount.Key == write.Target.Key {
		old, amount = amount, old
	}
	adjustment := Adjustment{Write: write, Amount: amount, Old: old.Bare(), Increase: sum.Op == flow.Add}
	if at := slices.IndexFunc(write.Target.Args, func(key *flow.Value) bool { return key.Type.IsAddress() }); at >= 0 {
		adjustment.Account = write.Target.Args[at]
	}
	return adjustment, old.Key == write.Target.Key
}

// unlessZero gives the sum or difference in `ok ? x + y : 0`, which is what maths that returns an error code, or saturates, comes to.
func unlessZero(v *flow.Value) *flow.Value {
	v = v.Bare()
	if v.Op != flow.Choice || Unnegated(v.Args[0]).Op != flow.Less {
		return v
	}
	switch {
	case v.Args[2].Is(0):
		return v.Args[1].Bare()
	case v.Args[1].Is(0):
		return v.Args[2].Bare()
	}
	return v
}

// BalanceHolder gives the account whose ether or token balance v is, or nil if v is no balance.
func BalanceHolder(v *flow.Value) *flow.Value {
	v = v.Bare()
	switch {
	case v.Op == flow.Balance:
		return v.Args[0]
	case v.IsBalance():
		return v.Event.Argument(protocol.Holder)
	}
	return nil
}
