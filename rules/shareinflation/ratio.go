package shareinflation

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// issue is an event that creates shares, in a number that is a multiple of their supply.
type issue struct {
	event  *flow.Event
	shares *flow.Value
	// slot holds the supply, if the contract keeps it. Otherwise token does.
	slot  *flow.Slot
	token *flow.Value
	// supplyKey is the Key of the values that read the supply.
	supplyKey uint64
	// gift is set where the shares are priced at a stored rate. It is the division by the supply with which anyone can raise it.
	gift *flow.Value
	// remotePrice is set where another contract divides the assets by the supply.
	remotePrice bool
	ratio
}

// ratio is what a number of shares is made of.
type ratio struct {
	division *flow.Value   // the one that rounds them, or nil if the token makes it
	supply   *flow.Value   // as a factor
	assets   []*flow.Value // the terms of the divisor
	deducted []*flow.Slot  // the totals that are taken off in the divisor, such as reserves
	ofInput  bool          // another factor is an amount that was given or received
	virtual  bool          // a fixed number is added to the supply
}

func (i issue) isSupply(v *flow.Value) bool {
	if i.slot != nil {
		return v.Op == flow.Load && v.Key == i.supplyKey
	}
	return v.Op == flow.Result && v.Event.Known.Answer == protocol.Supply && v.Event.Target.Key == i.token.Key
}

// isAsset reports whether a stored total counts towards the assets.
func (r ratio) isAsset(total *flow.Slot) bool {
	return slices.ContainsFunc(r.assets, func(asset *flow.Value) bool { return asset.Slot == total })
}

// isLiability reports whether a stored total is only taken off the assets.
func (r ratio) isLiability(total *flow.Slot) bool {
	return slices.Contains(r.deducted, total) && !r.isAsset(total)
}

// rounding gives the place where the shares are rounded.
func (i issue) rounding() flow.Where {
	if i.division == nil {
		return i.event.Where
	}
	return i.division.Where
}

// isRounded matches the result of the division that rounds the shares.
func (i issue) isRounded(v *flow.Value) bool { return v == i.division }

// issues lists those of a trace.
func issues(c *analysis.Contract, trace *flow.Trace) (found []issue) {
	operations := market.OperationsOf(c, trace)
	hasMulDiv := slices.ContainsFunc(operations.Unfollowed, isMissingMulDiv)
	if len(operations.Divisions) == 0 && !hasMulDiv {
		return nil
	}
	var inRatios flow.ReadSet
	for _, division := range operations.Divisions {
		inRatios |= division.Reads
	}
	for _, candidate := range candidates(c, trace) {
		mayBeShares := func(credit *flow.Value) bool { return credit.Reads&candidate.shares.Reads != 0 }
		if !hasMulDiv && inRatios&candidate.supplyReads() == 0 || !creditsUserWith(c, trace, candidate, mayBeShares) {
			continue
		}
		reader := ratioReader{issue: candidate, contract: c, trace: trace, seen: map[term]bool{}}
		reader.read(term{candidate.shares, false}, nil)
		if reader.supply != nil && len(reader.assets) > 0 && reader.ofInput && creditsUser(c, trace, reader.issue) {
			found = append(found, reader.issue)
		}
	}
	return found
}

// candidates lists the mints, and the additions to a total, whose amount is worked out from state.
func candidates(c *analysis.Contract, trace *flow.Trace) (found []issue) {
	consider := func(candidate issue) {
		if candidate.shares != nil && candidate.shares.Origin&(flow.FromState|flow.FromResult) != 0 && !candidate.event.Replayed {
			found = append(found, candidate)
		}
	}
	for _, adjustment := range c.Adjustments(trace) {
		if write := adjustment.Write; adjustment.Increase && !write.Target.KeyedBy(flow.FromSender) {
			consider(issue{event: write, shares: adjustment.Amount, slot: write.Target.Slot, supplyKey: write.Target.Key})
		}
	}
	for _, transfer := range c.Transfers(trace) {
		if transfer.Effect == protocol.Mints && transfer.To != nil {
			consider(issue{event: transfer.Event, shares: transfer.Amount, token: transfer.Token})
		}
	}
	return found
}

// supplyReads gives the state that a value rests on if it is made of the supply.
func (i issue) supplyReads() flow.ReadSet {
	if i.slot != nil {
		return i.slot.ReadSet()
	}
	return flow.AnswersOf(i.token)
}

// converting marks a library's function that turns assets into shares itself, and may well add virtual ones.
var converting = market.TermsOf("share shares")

func isMissingMulDiv(v *flow.Value) bool {
	return v.Op == flow.Unknown && len(v.Args) == 3 && !converting.In(v.Name)
}

// creditsUser reports whether the rounded number goes to a user's account or position, unlike a fee or a running total.
func creditsUser(c *analysis.Contract, trace *flow.Trace, issued issue) bool {
	return creditsUserWith(c, trace, issued, func(credit *flow.Value) bool { return market.MadeOf(c, credit, issued.isRounded) })
}

// creditsUserWith reports whether a user's account or position gets a value that matches.
func creditsUserWith(c *analysis.Contract, trace *flow.Trace, issued issue, matches func(credit *flow.Value) bool) bool {
	if issued.slot == nil {
		return issued.event.Argument(protocol.Payee).Influence&flow.FromCaller != 0
	}
	c.Spend(len(trace.Events))
	return slices.ContainsFunc(trace.Events, func(write *flow.Event) bool {
		if write.Kind != flow.Write || write.Reverts || write.Target.Slot == issued.slot || isDecrease(write) {
			return false
		}
		if len(write.Target.Args) <= len(issued.event.Target.Args) {
			return false
		}
		isFixedAccount := write.Target.KeyedByAccount() && !write.Target.KeyedBy(flow.FromCaller)
		return !isFixedAccount && matches(write.Value)
	})
}

func isDecrease(write *flow.Event) bool { return write.Value.Bare().Op == flow.Sub }

// term is a part of an expression, and whether the expression falls as it grows.
type term struct {
	value   *flow.Value
	divides bool
}

// ratioReader takes a number of shares apart.
type ratioReader struct {
	issue
	contract *analysis.Contract
	trace    *flow.Trace
	seen     map[term]bool
}

const mostTerms = 400

// read visits a term that lies within division, the outermost one by something that varies.
func (r *ratioReader) read(t term, division *flow.Value) {
	if t.value.Constant() || len(r.seen) > mostTerms || r.seen[t] {
		return
	}
	r.seen[t] = true
	r.contract.Spend(4)
	switch v := t.value; {
	case r.isSupply(v):
		if !t.divides && division != nil && r.supply == nil {
			r.supply, r.division = v, division
		}
	case v.Op == flow.Div:
		if division == nil && !v.Args[1].Constant() {
			division = v
		}
		r.read(term{v.Args[0], t.divides}, division)
		r.read(term{v.Args[1], !t.divides}, division)
	case market.IsGain(v):
		r.ofInput = r.ofInput || !t.divides
	case v.Op == flow.Sub && !t.divides && r.isSupply(v.Args[1].Bare()):
		// What is left under a cap is no multiple of the supply, nor is a bonding curve's new supply less the present one.
		if v != r.shares.Bare() {
			r.read(term{v.Args[0], false}, division)
		}
	case v.Op == flow.Sub && t.divides && v.Args[1].Bare().Op == flow.Load && !r.isSupply(v.Args[1].Bare()):
		r.deducted = append(r.deducted, v.Args[1].Bare().Slot)
		r.read(term{v.Args[0], true}, division)
	case t.divides && market.IsLesserOrGreater(v) && isBalanceAndTotal(v.Args[1].Bare(), v.Args[2].Bare()):
		// A gift does not count where the books cap the balance.
	case isMissingMulDiv(v):
		r.read(term{v.Args[0], t.divides}, v)
		r.read(term{v.Args[1], t.divides}, v)
		r.read(term{v.Args[2], !t.divides}, v)
	default:
		r.readParts(t, division)
	}
}

func (r *ratioReader) readParts(t term, division *flow.Value) {
	v := t.value
	if v.Op == flow.Add && !t.divides && division != nil {
		r.virtual = r.virtual || hasVirtualShares(r.contract, v, r.isSupply)
	}
	parts := v.Content()
	if v.Stored != nil || v.Op == flow.Part {
		parts = market.Parts(v)
	} else if v.Op == flow.Load && t.divides {
		parts = r.refreshedRates(v)
	}
	for _, part := range parts {
		r.read(term{part, t.divides}, division)
	}
	switch {
	case len(parts) > 0 && v.Op != flow.Load:
	case !t.divides:
		r.ofInput = r.ofInput || market.IsCallersAmount(v) || v.IsBalance() || analysis.IsProceeds(v)
	case v.Origin&(flow.FromState|flow.FromResult|flow.FromBalance|flow.FromUnknown) != 0:
		r.assets = append(r.assets, v)
	}
}

// refreshedRates lists the ratios to the supply that the trace has stored, on some paths only, in the place that a load reads.
func (r *ratioReader) refreshedRates(load *flow.Value) (rates []*flow.Value) {
	r.contract.Spend(int(load.At) / 4)
	for _, write := range r.trace.Events[:load.At] {
		if write.Kind != flow.Write || write.Reverts || write.Target.Key != load.Key {
			continue
		}
		if rate := write.Value.Bare(); rate.Op == flow.Div && r.isSupply(rate.Args[1].Bare()) {
			rates = append(rates, rate)
		}
	}
	return rates
}

// isBalanceAndTotal reports whether one of two values is the contract's balance, and the other a total in its books.
func isBalanceAndTotal(x, y *flow.Value) bool {
	isBalance := func(v *flow.Value) bool { return isOrChooses(v, analysis.IsOwnBalance) }
	return isBalance(x) && y.Op == flow.Load || isBalance(y) && x.Op == flow.Load
}

// firstTerm gives what a sum starts with, before other amounts are added to it or taken from it.
func firstTerm(v *flow.Value) *flow.Value {
	for v = v.Bare(); v.Op == flow.Add || v.Op == flow.Sub; {
		v = v.Args[0].Bare()
	}
	return v
}

// isFixed matches a number other than zero that deployment settles.
func isFixed(v *flow.Value) bool {
	return v.Origin&^(flow.FromImmutable|flow.FromLoop) == 0 && !v.Is(0)
}

// isSetting matches a number other than zero that users have no say in: one that deployment, an admin or missing code settles.
func isSetting(c *analysis.Contract, v *flow.Value) bool {
	const settled = flow.FromImmutable | flow.FromLoop | flow.FromUnknown | flow.FromState
	followsUsers := func(part *flow.Value) bool { return part.Op == flow.Load && (len(part.Args) > 0 || c.Open(part.Slot)) }
	return v.Origin&^settled == 0 && !v.Is(0) && !market.MadeOf(c, v, followsUsers)
}
