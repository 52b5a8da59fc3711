package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// payoutFacts says what the function gives on the paths through the call, and so what running it twice could gain.
func (w *window) payoutFacts() (facts segment.Facts) {
	if w.call.Known == protocol.Unknown && mintingName().MatchString(w.call.Method) && (w.relayed || mintsNFT(w.call)) {
		return segment.FactsOf(paysOut)
	}
	for _, changes := range [...][]change{w.made, w.pending} {
		for _, made := range changes {
			switch {
			case !made.givesValue():
			case w.movesOneNFT(made):
				facts.Add(givesOneNFT)
			case w.isInCalleeToken(made):
				facts.Add(paysCalleeToken)
			default:
				return segment.FactsOf(paysOut)
			}
		}
	}
	return facts
}

// hasGiven reports whether something has been paid, minted or credited by the time that the callee's code runs.
func (w *window) hasGiven() bool {
	return w.relayed || w.call.Known.Effect == protocol.Notifies || slices.ContainsFunc(w.made, change.givesValue)
}

func (c change) paysFromHoldings() bool { return c.home == inHoldings && c.direction == down }

// givesValue matches a payment, a mint, and a credit in the contract's own books.
func (c change) givesValue() bool {
	switch c.home {
	case inHoldings:
		return c.direction == down
	case elsewhere:
		return c.direction == up
	}
	return c.direction == up && c.amount != nil && len(c.keys()) > 0
}

// movesOneNFT matches handing over an ERC-721 token, unless a nested run would pick another.
func (w *window) movesOneNFT(payout change) bool {
	if !payout.isToken() || payout.event.Argument(protocol.Amount) != nil {
		return false
	}
	id := payout.event.Argument(protocol.TokenID)
	return id != nil && !w.restsOnEarlyWrite(id)
}

func (w *window) isInCalleeToken(payout change) bool {
	if payout.home == inStorage {
		return w.belongsToCallee(payout.keys())
	}
	return !w.relayed && payout.contract != nil && payout.contract.Key == w.call.Target.Key
}
