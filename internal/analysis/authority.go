package analysis

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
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

// AuthorityAt says who can reach an event and complete the transaction.
func (c *Contract) AuthorityAt(trace *flow.Trace, given *flow.Assumption) Authority {
	c.Survey()
	return c.authorityAt(trace, given)
}

func (c *Contract) authorityAt(trace *flow.Trace, given *flow.Assumption) Authority {
	if trace.IsConstructor() {
		return Admin
	}
	return max(c.granted(given), c.granted(trace.Final))
}

func (c *Contract) granted(given *flow.Assumption) Authority {
	if given == nil {
		return Anyone
	}
	if missing := int(given.ID) + 1 - len(c.grades); missing > 0 {
		c.grades = append(c.grades, make([]gradedAssumptions, missing)...)
	}
	if c.grades[given.ID].round != c.round {
		authority := max(c.granted(given.Prev), c.Grants(given.Cond, given.Holds))
		c.grades[given.ID] = gradedAssumptions{authority, c.round}
	}
	return c.grades[given.ID].authority
}

// gradedAssumptions is who can make a whole list of assumptions hold, as worked out in one round of the survey.
type gradedAssumptions struct {
	authority Authority
	round     int32
}

// Grants says who can make cond come out as holds. It relies on Survey.
func (c *Contract) Grants(cond *flow.Value, holds bool) Authority {
	const deepest = 10
	return c.grants(cond, holds, deepest)
}

func (c *Contract) grants(cond *flow.Value, holds bool, depth int) Authority {
	cond = cond.Bare()
	if depth == 0 || cond.Influence&(flow.FromSender|flow.FromInput) == 0 {
		return Anyone
	}
	switch cond.Op {
	case flow.Not:
		return c.grants(cond.Args[0], !holds, depth)
	case flow.And, flow.Or:
		first, second := c.grants(cond.Args[0], holds, depth-1), c.grants(cond.Args[1], holds, depth-1)
		if (cond.Op == flow.And) == holds {
			return max(first, second)
		}
		return min(first, second)
	case flow.Equal:
		x, y := cond.Args[0], cond.Args[1]
		switch {
		case y.Is(0):
			return c.membership(x, !holds)
		case !holds:
			return Anyone
		case y.Constant() && !identifies(x):
			return c.membership(x, true)
		}
		return max(c.identity(x, y), c.identity(y, x))
	case flow.Less:
		if x, y := cond.Args[0], cond.Args[1]; holds && x.Constant() {
			return c.membership(y, true)
		} else if y.Constant() && !y.Is(0) {
			return c.membership(x, !holds)
		}
		return Anyone
	}
	return c.membership(cond, holds)
}

// identifies reports whether v is the caller or the signer of a message.
func identifies(v *flow.Value) bool { return v.IsCaller() || isSigner(v) }

// isSigner looks through choices, since wallets accept several kinds of signature and libraries return the signer or zero.
func isSigner(v *flow.Value) bool {
	queue := []*flow.Value{v}
	for i := 0; i < len(queue) && i < 24; i++ {
		switch next := queue[i].Bare(); next.Op {
		case flow.Recover:
			return true
		case flow.Choice:
			queue = append(queue, next.Args[1:]...)
		}
	}
	return false
}

// identity grades `who == other`.
func (c *Contract) identity(who, other *flow.Value) Authority {
	if !identifies(who) || other.IsCaller() {
		return Anyone
	}
	best := Admin
	if !who.IsCaller() {
		best = Signed
	}
	control := c.control(other)
	switch {
	case other.Influence&(flow.FromParam|flow.FromSender) == 0 && other.Influence&flow.FromCalldata != 0 && other.Origin&flow.FromState == 0:
		return best // a clone's immutable arguments travel at the end of the calldata
	case other.Origin&flow.FromHash != 0 && who.IsCaller() && !isSigner(other):
		return Listed // an address that a factory derives
	case control&(ByCaller|ByUnknown) != 0 && other.Origin&(flow.FromState|flow.FromResult) == 0:
		return Anyone
	case control&(ByCaller|ByStoredUser) != 0, other.Origin&flow.FromResult != 0 && other.Influence&flow.FromInput != 0:
		return Holder
	case other.Influence&flow.FromInput != 0:
		return Listed
	}
	return best
}

// membership grades a test that something looked up by the caller's address is set.
func (c *Contract) membership(v *flow.Value, set bool) Authority {
	if v = v.Bare(); v.Op == flow.BitAnd { // a bitmap of roles
		return max(c.membership(v.Args[0], set), c.membership(v.Args[1], set))
	}
	if v.Op == flow.Part && v.Args[0].Bare().Op == flow.Result {
		v = v.Args[0].Bare()
	}
	if !set || v.Op != flow.Load && v.Op != flow.Result {
		return Anyone
	}
	byCaller, bySigner := false, false
	for _, key := range v.Args {
		byCaller, bySigner = byCaller || key.IsCaller() || slices.ContainsFunc(flow.HashParts(key), (*flow.Value).IsCaller), bySigner || isSigner(key)
	}
	switch {
	case !byCaller && !bySigner:
		return Anyone
	case v.Op == flow.Result:
		return c.vouchedFor(v)
	case c.Open(v.Slot):
		return Holder
	case bySigner:
		return Signed
	case len(v.Args) > 1 && !v.KeyedBy(flow.FromInput):
		return Admin // a role
	}
	return Listed
}

// vouchedFor grades asking another contract about the caller.
func (c *Contract) vouchedFor(answer *flow.Value) Authority {
	switch call := answer.Event; {
	case c.control(call.Target)&(ByCaller|ByStoredUser) != 0, call.How == flow.LowLevel, call.How == flow.Stipend, call.Pays(), len(call.Args) > 1 && !call.DeclaredView:
		return Anyone
	case call.Method == "balanceOf", call.Method == "allowance", call.Method == "isApprovedForAll":
		return Holder
	}
	return Listed
}
