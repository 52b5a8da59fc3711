package pairs

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/solparser"
)

// editRedemption runs a caller's code after a vault's shares are burned: before their assets have left, and after.
func editRedemption(s *site) {
	if !s.isAction() || !s.access.plain {
		return
	}
	for _, payout := range s.payouts() {
		earlier := s.before(payout.span)
		burn := slices.IndexFunc(earlier, func(at *spot) bool {
			return at.block == payout.block && callOf(at.Stmt) != nil && identName(callOf(at.Stmt).Callee) == "_burn"
		})
		if payout.asset == grant || burn < 0 || !s.isShareOfBalance(payout.amount, earlier[:burn]) {
			continue
		}
		bare, callback := join(s.open(), drop(s.access.locks)), s.callback("0")
		between := insert(earlier[burn].Range().End, "\n"+callback.code+"\n")
		s.byOneAdmin("half-updated-price", flawed, drop(s.access.locks), between, callback.support)
		if s.isLastEffect(payout.span) {
			s.add("reentrancy/effects-first", silence, bare, insert(payout.span.End, "\n"+callback.code+"\n"), callback.support)
		}
		return
	}
}

// isShareOfBalance reports whether one of the statements declares amount as a part of what the contract holds, by its supply.
func (s *site) isShareOfBalance(amount solparser.Expr, statements []*spot) bool {
	return slices.ContainsFunc(statements, func(at *spot) bool {
		declaration, ok := at.Stmt.(*solparser.Declaration)
		if !ok || declaration.Variables[0] == nil || declaration.Variables[0].Name != identName(amount) {
			return false
		}
		text := s.text(declaration)
		return strings.Contains(text, "totalSupply") && (strings.Contains(text, "balance()") || strings.Contains(text, "address(this)"))
	})
}
