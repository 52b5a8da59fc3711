package analysis

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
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

// AuthorityAt says who can reach an event and complete the transaction. It surveys the contract only if the answer rests on storage.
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
	authority := max(c.granted(given), c.granted(trace.Final))
	if authority.Privileged() {
		return authority
	}
	return max(authority, c.askedOfAuthority(trace, given), c.namedAndVetted(trace), c.approvedBeforehand(trace))
}

var selfNamed Cache[*flow.Trace, []*flow.Value]

// namedAndVetted grades a caller who must equal an argument that must in turn equal a trusted account.
func (c *Contract) namedAndVetted(trace *flow.Trace) Authority {
	arguments := selfNamed.Get(c, trace, func() (found []*flow.Value) {
		for assumption := range trace.Final.Recent {
			cond := assumption.Cond
			if cond.Op != flow.Equal || !assumption.Holds {
				continue
			}
			for i, side := range cond.Args {
				if side.IsCaller() && cond.Args[1-i].Origin == flow.FromParam {
					found = append(found, cond.Args[1-i])
				}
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
	return Anyone
}

func (c *Contract) granted(given *flow.Assumption) Authority {
	if given == nil {
		return Anyone
	}
	if missing := int(given.ID) + 1 - len(c.grades); missing > 0 {
		c.grades = append(c.grades, make([]gradedAssumptions, missing)...)
	}
	// Slots only ever lose trust, so what anyone can do stays so.
	known := c.grades[given.ID]
	if !known.graded || known.round != c.round && known.authority != Anyone {
		authority := max(c.granted(given.Prev), c.Grants(given.Cond, given.Holds))
		c.grades[given.ID] = gradedAssumptions{true, authority, c.round}
	}
	return c.grades[given.ID].authority
}

// gradedAssumptions is who can make a whole list of assumptions hold, as worked out in one round of the survey.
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
	case depth == 0 || cond.Influence&(flow.FromSender|flow.FromInput|flow.FromLoop) == 0:
		return Anyone
	case cond.Op == flow.Not:
		return c.grants(cond.Args[0], !holds, depth)
	case cond.Op == flow.And, cond.Op == flow.Or:
		first := c.grants(cond.Args[0], holds, depth-1)
		if (cond.Op == flow.And) == holds || c.openOnlyWhileUnset(cond, holds) {
			return max(first, c.grants(cond.Args[1], holds, depth-1))
		}
		if first == Anyone {
			return Anyone
		}
		return min(first, c.grants(cond.Args[1], holds, depth-1))
	case cond.Op == flow.Equal && cond.Args[1].Constant() && isCode(cond.Args[0]):
		return c.grantsCode(cond.Args[0], cond.Args[1], holds, depth/2)
	}
	return c.guardOf(cond, holds).Authority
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
	return v.Op == flow.Choice && !identifies(v) && (v.Args[1].Constant() || v.Args[2].Constant())
}

// grantsCode says who can make `code == wanted` come out as holds.
func (c *Contract) grantsCode(code, wanted *flow.Value, holds bool, depth int) Authority {
	switch code = code.Bare(); {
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

// guardOf reads one comparison or flag as a test of identity. The Subject is nil if it is none.
func (c *Contract) guardOf(cond *flow.Value, holds bool) Guard {
	switch cond.Op {
	case flow.Equal:
		x, y := cond.Args[0], cond.Args[1]
		switch {
		case y.Is(0):
			return c.membership(x, !holds)
		case !holds:
			return Guard{}
		case y.Constant() && len(flow.HashParts(x)) == 1 && flow.HashParts(x)[0].IsCaller():
			return Guard{Subject: flow.HashParts(x)[0], Against: y.Bare(), Authority: Admin}
		case y.Constant() && !identifies(x):
			return c.membership(x, true)
		case !identifies(x), y.IsCaller():
			x, y = y, x
		}
		if !identifies(x) || y.IsCaller() {
			return Guard{}
		}
		return Guard{Subject: x, Against: y.Bare(), Authority: c.identity(x, y)}
	case flow.Less:
		if x, y := cond.Args[0], cond.Args[1]; holds && x.Constant() {
			return c.membership(y, true)
		} else if y.Influence&^(flow.FromHash|flow.FromState|flow.FromImmutable) == 0 && !y.Is(0) { // at least some rank
			return c.membership(x, !holds)
		}
		return Guard{}
	}
	return c.membership(cond, holds)
}

// RelaysCaller matches a variable in which function after function stores its caller, unless a proxy has put its own there.
func (c *Contract) RelaysCaller(v *flow.Value) bool {
	if v = v.Bare(); v.Op != flow.Load && v.Op != flow.Ref || len(v.Args) > 0 || !v.Type.IsAddress() {
		return false
	}
	const several = 3
	return c.StorageOf(v.Slot).callerWrites >= several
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
	best := Admin
	if !who.IsCaller() {
		best = Signed
	}
	control := c.ControlOf(other)
	switch {
	case other.Influence&(flow.FromInput|flow.FromSender) == flow.FromCalldata && other.Origin&flow.FromState == 0:
		return best // a clone's immutable arguments travel at the end of the calldata
	case other.Origin&flow.FromHash != 0 && who.IsCaller() && !isSigner(other):
		return Listed // an address that a factory derives
	case other.Influence == flow.FromUnknown && who.IsCaller():
		return Listed // what code that is missing gives with no input, such as a clone's argument
	case control&(ByCaller|ByUnknown) != 0 && other.Origin&(flow.FromState|flow.FromResult) == 0:
		return Anyone
	case control&ByUser != 0, other.Origin&flow.FromResult != 0 && other.Influence&flow.FromInput != 0:
		return Holder
	case other.Influence&flow.FromInput != 0:
		return Listed
	}
	return best
}

// membership reads a test that something looked up by the caller's or a signer's address is set.
func (c *Contract) membership(v *flow.Value, set bool) Guard {
	switch v = v.Bare(); {
	case !set:
		return Guard{}
	case v.Op == flow.BitAnd: // a bitmap of roles
		if guard := c.membership(v.Args[0], set); guard.Subject != nil {
			return guard
		}
		return c.membership(v.Args[1], set)
	case v.Op == flow.ShiftRight, v.Op == flow.Part && v.Origin&flow.FromResult != 0:
		return c.membership(v.Args[0], set)
	case v.Op == flow.Result && v.Event.Method == "isValidSignature": // ERC-1271: the contract that is asked is the signer
		guard := Guard{Subject: v, Against: v.Event.Target.Bare()}
		guard.Authority = c.identity(v, guard.Against)
		return guard
	case v.Op == flow.Result:
		if subject := subjectAmong(v.Event.Arguments); subject != nil {
			return Guard{Subject: subject, Against: v, Authority: c.vouchedFor(v.Event, subject)}
		}
	case v.Op == flow.Load:
		if subject := subjectAmong(v.Args); subject != nil {
			return Guard{Subject: subject, Against: v, Authority: c.listedIn(v, subject)}
		}
	}
	return Guard{}
}

// subjectAmong finds the caller or a signer among keys or arguments, hashed or not.
func subjectAmong(values []*flow.Value) *flow.Value {
	for _, v := range values {
		if identifies(v) {
			return v
		}
		parts := flow.HashParts(v)
		if at := slices.IndexFunc(parts, (*flow.Value).IsCaller); at >= 0 {
			return parts[at]
		}
	}
	return nil
}

// listedIn grades being named in a record of this contract.
func (c *Contract) listedIn(record, subject *flow.Value) Authority {
	switch {
	case c.Open(record.Slot):
		return Holder
	case !subject.IsCaller():
		return Signed
	case len(record.Args) > 1 && !record.KeyedBy(flow.FromInput):
		return Admin // a role
	}
	return Listed
}

// vouchedFor grades asking another contract about the caller or a signer.
func (c *Contract) vouchedFor(call *flow.Event, subject *flow.Value) Authority {
	acts := call.How == flow.LowLevel || call.How == flow.Stipend || call.Pays() ||
		len(call.Arguments) > 1 && !call.DeclaredView && call.How != flow.Static && !asksPermission(call)
	switch {
	case acts, c.ControlOf(call.Target)&ByCaller != 0:
		return Anyone
	case c.ControlOf(call.Target)&ByStoredUser != 0, asksForAmount(call):
		return Holder
	case !subject.IsCaller():
		return Signed
	}
	return Listed
}

// asksForAmount matches a question whose answer is a number, such as a stake, and that is not named like one about a role.
// Anyone can be expected to get such a number for themselves.
func asksForAmount(call *flow.Event) bool {
	if call.Known.Answer == protocol.Balance || call.Known.Answer == protocol.Allowance {
		return true
	}
	if call.Callee == nil || len(call.Callee.Returns()) == 0 || call.Callee.Returns()[0].Kind != resolve.Integer || asksPermission(call) {
		return false
	}
	name := strings.ToLower(call.Method)
	return !slices.ContainsFunc(roleWords, func(word string) bool { return strings.Contains(name, word) })
}

var roleWords = []string{
	"role", "wards", "admin", "auth", "permission", "access", "operator", "list", "index", "member", "minter", "validator",
}
