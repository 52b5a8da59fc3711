package pairs

import (
	"slices"

	"github.com/stip-ci/stip-ci/solparser"
)

// editUnspentClaim drops the one statement by which a real payout spends the caller's claim.
func editUnspentClaim(s *site) {
	paid, spend := s.soleSpend()
	if spend != nil && s.access.plain && s.isCaller(paid.to) {
		s.add("double-credit/drop-spend", flawed, s.open(), focusOn(paid), replace(spend, "{}"))
	}
}

// soleSpend gives the only payout of the site, and the only write that stops it from being repeated.
// Both are nil unless everything else in the function is inert or only adds to a total that nothing here tests.
func (s *site) soleSpend() (*payment, *write) {
	payouts := s.payouts()
	if !s.isAction() || s.function.Mutability == solparser.Payable || len(payouts) != 1 {
		return nil, nil
	}
	paid := payouts[0]
	var spends []*write
	for _, at := range s.spots {
		w := s.writeAt(at)
		switch {
		case s.holdsSpots(at), paid.span.Contains(at.Range()), s.isInert(at.Stmt):
		case w == nil:
			return nil, nil
		case s.decidesPayout(w, paid):
			spends = append(spends, w)
		case w.op != solparser.Add:
			return nil, nil
		}
	}
	if len(spends) != 1 || !spends[0].perAccount() {
		return nil, nil
	}
	return paid, spends[0]
}

// decidesPayout reports whether the amount, or a guard, reads the place that w writes.
func (s *site) decidesPayout(w *write, paid *payment) bool {
	return s.derivesFrom(paid.amount, w.target) || slices.ContainsFunc(s.spots, func(at *spot) bool {
		guard := guardOf(at.Stmt)
		return guard != nil && s.derivesFrom(guard, w.target)
	})
}
