package flow

import "slices"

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
func (c *Contract) AuthorityAt(trace *Trace, given *Assumption) Authority {
	c.Survey()
	return c.authorityAt(trace, given)
}

func (c *Contract) authorityAt(trace *Trace, given *Assumption) Authority {
	if trace.IsConstructor() {
		return Admin
	}
	return max(c.granted(given), c.granted(trace.Final))
}

func (c *Contract) granted(given *Assumption) Authority {
	if given == nil {
		return Anyone
	}
	if given.judged != c.round {
		given.authority, given.judged = max(c.granted(given.Prev), c.Grants(given.Cond, given.Holds)), c.round
	}
	return given.authority
}

// Grants says who can make cond come out as holds. It relies on Survey.
func (c *Contract) Grants(cond *Value, holds bool) Authority {
	const deepest = 10
	return c.grants(cond, holds, deepest)
}

func (c *Contract) grants(cond *Value, holds bool, depth int) Authority {
	cond = cond.Bare()
	if depth == 0 || cond.Influence&(FromSender|FromInput) == 0 {
		return Anyone
	}
	switch cond.Op {
	case Not:
		return c.grants(cond.Args[0], !holds, depth)
	case And, Or:
		first, second := c.grants(cond.Args[0], holds, depth-1), c.grants(cond.Args[1], holds, depth-1)
		if (cond.Op == And) == holds {
			return max(first, second)
		}
		return min(first, second)
	case Equal:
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
	case Less:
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
func identifies(v *Value) bool { return v.IsCaller() || isSigner(v) }

// isSigner looks through choices, since wallets accept several kinds of signature and libraries return the signer or zero.
func isSigner(v *Value) bool {
	queue := []*Value{v}
	for i := 0; i < len(queue) && i < 24; i++ {
		switch next := queue[i].Bare(); next.Op {
		case Recover:
			return true
		case Choice:
			queue = append(queue, next.Args[1:]...)
		}
	}
	return false
}

// identity grades `who == other`.
func (c *Contract) identity(who, other *Value) Authority {
	if !identifies(who) || other.IsCaller() {
		return Anyone
	}
	best := Admin
	if !who.IsCaller() {
		best = Signed
	}
	control := c.control(other)
	switch {
	case other.Influence&(FromParam|FromSender) == 0 && other.Influence&FromCalldata != 0 && other.Origin&FromState == 0:
		return best // a clone's immutable arguments travel at the end of the calldata
	case other.Origin&FromHash != 0 && who.IsCaller() && !isSigner(other):
		return Listed // an address that a factory derives
	case control&(ByCaller|ByUnknown) != 0 && other.Origin&(FromState|FromResult) == 0:
		return Anyone
	case control&(ByCaller|ByStoredUser) != 0, other.Origin&FromResult != 0 && other.Influence&FromInput != 0:
		return Holder
	case other.Influence&FromInput != 0:
		return Listed
	}
	return best
}

// membership grades a test that something looked up by the caller's address is set.
func (c *Contract) membership(v *Value, set bool) Authority {
	if v = v.Bare(); v.Op == BitAnd { // a bitmap of roles
		return max(c.membership(v.Args[0], set), c.membership(v.Args[1], set))
	}
	if v.Op == Part && v.Args[0].Bare().Op == Result {
		v = v.Args[0].Bare()
	}
	if !set || v.Op != Load && v.Op != Result {
		return Anyone
	}
	byCaller, bySigner := false, false
	for _, key := range v.Args {
		byCaller, bySigner = byCaller || key.IsCaller() || slices.ContainsFunc(hashParts(key), (*Value).IsCaller), bySigner || isSigner(key)
	}
	switch {
	case !byCaller && !bySigner:
		return Anyone
	case v.Op == Result:
		return c.vouchedFor(v)
	case v.Slot.Open():
		return Holder
	case bySigner:
		return Signed
	case len(v.Args) > 1 && !v.KeyedBy(FromInput):
		return Admin // a role
	}
	return Listed
}

// vouchedFor grades asking another contract about the caller.
func (c *Contract) vouchedFor(answer *Value) Authority {
	switch call := answer.Event; {
	case c.control(call.Target)&(ByCaller|ByStoredUser) != 0, call.How == LowLevel, call.How == Stipend, call.Pays(), len(call.Args) > 1 && !call.DeclaredView:
		return Anyone
	case call.Method == "balanceOf", call.Method == "allowance", call.Method == "isApprovedForAll":
		return Holder
	}
	return Listed
}
