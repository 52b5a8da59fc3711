package analysis

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// Authority says who can get past a set of checks, from anyone to a few.
type Authority uint8

// The grades of Authority.
const (
	Anyone Authority = iota
	// Holder is the user that some record names, such as a token's owner.
	Holder
	// Listed is an account on a list that only the privileged can extend.
	Listed
	// Signed is anyone with the signature of a privileged account.
	Signed
	// Admin is a fixed or stored account, a role, or the contract itself.
	Admin
)

// Privileged reports whether outsiders are kept out.
func (a Authority) Privileged() bool { return a >= Listed }

// AuthorityAt says who can reach an event and complete the transaction. It analyses storage only if the answer rests on storage.
func (c *Contract) AuthorityAt(trace *flow.Trace, given *flow.Assumption) Authority {
	if trace.IsConstructor() {
		return Admin
	}
	authority := c.CallerAuthority(trace, given)
	if authority.Privileged() && authority != Signed && c.AnyoneCanTrigger(trace, given) {
		return Anyone
	}
	return authority
}

// CallerAuthority is AuthorityAt for the immediate caller, even where any user can have that caller make the call.
func (c *Contract) CallerAuthority(trace *flow.Trace, given *flow.Assumption) Authority {
	authority := max(c.Granted(given), c.Granted(trace.Final))
	if authority.Privileged() {
		return authority
	}
	return max(authority, c.askedOfAuthority(trace, given), c.namedAndVetted(trace), c.approvedBeforehand(trace))
}

var selfNamed Cache[*flow.Trace, []*flow.Value]

// namedAndVetted grades a caller who must equal an argument that must in turn equal a trusted account, or be on a trusted list.
func (c *Contract) namedAndVetted(trace *flow.Trace) Authority {
	arguments := selfNamed.Get(c, trace, func() (found []*flow.Value) {
		for side, other := range trace.Final.Equalities {
			if other.Origin == flow.FromParam && side.IsCaller() {
				found = append(found, other)
			}
		}
		return found
	})
	for _, argument := range arguments {
		for assumption := range trace.Final.Recent {
			isFixed := assumption.Cond.Op == flow.Equal && assumption.Cond.Origin&flow.FromSender == 0 && assumption.Holds
			if isFixed && c.vets(assumption.Cond, true, argument, 1) {
				return Admin
			}
		}
	}
	if slices.ContainsFunc(arguments, func(argument *flow.Value) bool { return c.Vetted(argument, trace.Final) }) {
		return Listed
	}
	return Anyone
}

// Granted says who can make a whole list of assumptions hold.
func (c *Contract) Granted(given *flow.Assumption) Authority {
	if given == nil {
		return Anyone
	}
	if missing := int(given.ID) + 1 - len(c.grades); missing > 0 {
		c.grades = append(c.grades, make([]gradedAssumptions, missing)...)
	}
	// A slot never regains trust, so a grade of Anyone holds in every later round.
	known := c.grades[given.ID]
	if !known.graded || known.round != c.round && known.authority != Anyone {
		authority := max(c.Granted(given.Prev), c.Grants(given.Cond, given.Holds))
		c.grades[given.ID] = gradedAssumptions{true, authority, c.round}
	}
	return c.grades[given.ID].authority
}

// gradedAssumptions records who can make a whole list of assumptions hold, as worked out in one round of AnalyseStorage.
type gradedAssumptions struct {
	graded    bool
	authority Authority
	round     int32
}

// Grants says who can make cond come out as holds.
func (c *Contract) Grants(cond *flow.Value, holds bool) Authority {
	const deepest = 10
	return c.grants(cond, holds, deepest)
}

func (c *Contract) grants(cond *flow.Value, holds bool, depth int) Authority {
	cond = cond.Bare()
	switch {
	case cond.Op == flow.Varying && holds && cond.Type.Kind == resolve.Bool && cond.Args[0].Is(0):
		return Admin // a search's flag, which an earlier round can have set only as this one does
	case cond.Op == flow.Equal && holds && c.RelaysCaller(cond.Args[0]) && !cond.Args[1].Constant():
		return c.identity(cond.Args[0], cond.Args[1])
	case cond.Op == flow.Equal && holds && c.vetsRelayedSender(cond):
		return Listed
	case cond.Op == flow.Not:
		return c.grants(cond.Args[0], !holds, depth)
	case holds && isUnderConstruction(cond), c.demandsPrivilegedCall(cond, holds):
		return Admin
	case depth == 0 || cond.Influence&(flow.FromSender|flow.FromInput|flow.FromLoop) == 0:
		return Anyone
	case c.reachesQuorum(cond, holds):
		return Signed
	case cond.Op == flow.And, cond.Op == flow.Or:
		first := c.grants(cond.Args[0], holds, depth-1)
		if (cond.Op == flow.And) == holds || c.openOnlyWhileUnset(cond, holds) {
			return max(first, c.grants(cond.Args[1], holds, depth-1))
		}
		return c.grantsEither(cond, holds, first, depth-1)
	case cond.Op == flow.Equal && cond.Args[1].Constant() && isCode(cond.Args[0]):
		return c.grantsCode(cond.Args[0], cond.Args[1], holds, depth/2)
	}
	return c.guardOf(cond, holds).Authority
}

// grantsEither grades two alternatives, of which the first has been graded.
func (c *Contract) grantsEither(either *flow.Value, holds bool, first Authority, depth int) Authority {
	if first == Anyone && c.isWildcard(either.Args[0], either.Args[1], holds) {
		first = Listed
	}
	if first == Anyone {
		return Anyone
	}
	second := c.grants(either.Args[1], holds, depth)
	if second == Anyone && c.isWildcard(either.Args[1], either.Args[0], holds) {
		second = Listed
	}
	return min(first, second)
}

// isWildcard matches a permission that an admin may give to all, as an alternative to the caller's own: the same list is asked
// about a fixed account, or a list of functions is asked about this one. It is shut until an admin opens it.
func (c *Contract) isWildcard(cond, alternative *flow.Value, holds bool) bool {
	if both := cond.Bare(); both.Op == flow.And && holds { // as after `if (own) return true;`
		cond = both.Args[1]
	}
	record := DemandedMark(assumed(cond, holds))
	if record == nil || len(record.Args) == 0 || record.Influence&(flow.FromParam|flow.FromSender) != 0 {
		return false
	}
	isForFunction := slices.ContainsFunc(record.Args, (*flow.Value).IsOwnSelector)
	isCallersEntry := func(guard Guard) bool { return isForFunction || guard.Slot() == record.Slot }
	return slices.ContainsFunc(c.GuardsIn(alternative, holds), isCallersEntry) && !c.Open(record.Slot)
}

// isUnderConstruction matches `address(this).code.length == 0`, which holds only for the deployer.
func isUnderConstruction(cond *flow.Value) bool {
	if cond.Op != flow.Equal || !cond.Args[1].Is(0) {
		return false
	}
	size := cond.Args[0].Bare()
	return size.Op == flow.CodeSize && size.Args[0].IsThis()
}

// openOnlyWhileUnset matches `operator == address(0) || msg.sender == operator`, which deployment closes by naming one.
func (c *Contract) openOnlyWhileUnset(either *flow.Value, holds bool) bool {
	for i, side := range either.Args {
		unset := side.Bare()
		if !holds || unset.Op != flow.Equal || !unset.Args[1].Is(0) || unset.Influence&flow.FromCaller != 0 {
			continue
		}
		account := unset.Args[0].Bare()
		isThatAccount := func(guard Guard) bool { return guard.Against.Key == account.Key }
		if account.Op == flow.Load && slices.ContainsFunc(c.GuardsIn(either.Args[1-i], true), isThatAccount) {
			return true
		}
	}
	return false
}

// isCode matches the result of a helper that returns one of several constants, such as an error code.
func isCode(v *flow.Value) bool {
	v = v.Bare()
	return v.Op == flow.Choice && (v.Args[1].Constant() || v.Args[2].Constant()) && !identifies(v)
}

// grantsCode says who can make `code == wanted` come out as holds.
func (c *Contract) grantsCode(code, wanted *flow.Value, holds bool, depth int) Authority {
	code = code.Bare()
	switch {
	case code.Op == wanted.Bare().Op && code.Constant() && (code.Key == wanted.Key) != holds:
		return Admin // nobody can
	case code.Op != flow.Choice || depth == 0:
		return Anyone
	}
	arm := func(taken bool, result *flow.Value) Authority {
		return max(c.grants(code.Args[0], taken, depth), c.grantsCode(result, wanted, holds, depth-1))
	}
	return min(arm(true, code.Args[1]), arm(false, code.Args[2]))
}
