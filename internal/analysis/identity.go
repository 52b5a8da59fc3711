package analysis

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// guardOf reads one comparison or flag as a test of identity. The Subject is nil if it is none.
func (c *Contract) guardOf(cond *flow.Value, holds bool) Guard {
	if !mayIdentify(cond) {
		return Guard{}
	}
	switch cond.Op {
	case flow.Equal:
		x, y := cond.Args[0], cond.Args[1]
		switch {
		case y.Is(0) && holds && x.Bare().Op == flow.TxOrigin: // only a simulation passes
			return Guard{Subject: x, Against: y.Bare(), Authority: Admin}
		case y.Is(0) && x.Bare().Op == flow.BitAnd && x.Bare().Args[0].Bare().Op == flow.BitNot: // no wanted bit is lacking
			return c.membership(x.Bare().Args[0].Bare().Args[0], holds)
		case y.Is(0):
			return c.membership(x, !holds)
		case !holds:
			return Guard{}
		case disguisesCaller(x) && y.Influence&flow.FromCaller == 0:
			return Guard{Subject: x, Against: y.Bare(), Authority: Listed}
		case disguisesCaller(y) && x.Influence&flow.FromCaller == 0:
			return Guard{Subject: y, Against: x.Bare(), Authority: Listed}
		case hashesCaller(x) && y.Origin&flow.FromCaller == 0:
			return c.hashedIdentity(x, y)
		case hashesCaller(y) && x.Origin&flow.FromCaller == 0:
			return c.hashedIdentity(y, x)
		case y.Constant() && !identifies(x):
			return c.rank(x, y)
		case !identifies(x), y.IsCaller():
			x, y = y, x
		}
		if !identifies(x) || y.IsCaller() {
			return Guard{}
		}
		return Guard{Subject: x, Against: y.Bare(), Authority: c.identity(x, y)}
	case flow.Less:
		x, y := cond.Args[0], cond.Args[1]
		if holds && (x.Constant() || x.Bare().Op == flow.Timestamp) { // or a role that expires
			return c.membership(y, true)
		}
		isLeastRank := y.Influence&^(flow.FromHash|flow.FromState|flow.FromImmutable) == 0 && !y.Is(0)
		if isLeastRank || y.Bare().Op == flow.Timestamp {
			return c.membership(x, !holds)
		}
		return Guard{}
	case flow.Unknown:
		if holds {
			return askedOfMissingCode(cond)
		}
	}
	return c.membership(cond, holds)
}

// mayIdentify is false for a value that rests on no caller, no signer and no contract that could vouch for one.
func mayIdentify(v *flow.Value) bool {
	return v.Influence&(flow.FromSender|flow.FromResult) != 0 || v.Reads&flow.ReadsSigner != 0
}

func hashesCaller(v *flow.Value) bool {
	parts := flow.HashParts(v)
	return len(parts) == 1 && parts[0].IsCaller()
}

// hashedIdentity reads `keccak256(msg.sender) == other`.
func (c *Contract) hashedIdentity(hash, other *flow.Value) Guard {
	guard := Guard{Subject: flow.HashParts(hash)[0], Against: other.Bare(), Authority: Admin}
	if !other.Constant() {
		guard.Authority = c.identity(guard.Subject, other)
	}
	return guard
}

// rank reads `record[msg.sender] == wanted`. That anyone can register does not open the ranks which only an admin gives.
func (c *Contract) rank(record, wanted *flow.Value) Guard {
	guard := c.membership(record, true)
	isOpenList := guard.Authority == Holder && guard.Against == record.Bare() && guard.Against.Op == flow.Load
	if isOpenList && guard.Subject.IsCaller() && subjectAmong(guard.Against.Args) != nil && !c.openTo(guard.Against.Slot, wanted) {
		guard.Authority = Listed
	}
	return guard
}

// disguisesCaller matches an address that is worked out from the caller's alone, as a rollup's alias is.
func disguisesCaller(v *flow.Value) bool {
	const harmless = flow.FromImmutable | flow.FromUnknown
	isAddress := v.Type.IsAddress() || v.Type.Kind == resolve.Unknown
	isWorkedOut := v.Bare().Op == flow.Add || v.Bare().Op == flow.Sub || v.Bare().Op == flow.Unknown && v.Bare().Args != nil
	return isAddress && isWorkedOut && v.Influence&^harmless == flow.FromSender
}

// RelaysCaller matches a variable in which function after function stores its caller, unless a proxy has put its own there.
func (c *Contract) RelaysCaller(v *flow.Value) bool {
	v = v.Bare()
	isPlainVariable := (v.Op == flow.Load || v.Op == flow.Ref) && len(v.Args) == 0
	if !isPlainVariable || !v.Type.IsAddress() {
		return false
	}
	const several = 3
	return c.StorageOf(v.Slot).callerWrites >= several
}

// vetsRelayedSender matches asking a trusted messenger whose call it is passing on, and holding the answer against a trusted account.
func (c *Contract) vetsRelayedSender(equality *flow.Value) bool {
	if equality.Origin&flow.FromResult == 0 || equality.Influence&flow.FromCaller != 0 {
		return false
	}
	for i, side := range equality.Args {
		answer, account := side.Bare(), equality.Args[1-i]
		namesSender := answer.Op == flow.Result && len(answer.Event.Arguments) == 0 && strings.HasSuffix(answer.Event.Method, "Sender")
		if namesSender && !account.Is(0) && (c.ControlOf(answer)|c.ControlOf(account))&ByUser == 0 {
			return true
		}
	}
	return false
}

// identifies reports whether v is the caller or the signer of a message.
func identifies(v *flow.Value) bool { return v.IsCaller() || IsSigner(v) }

// IsSigner looks through choices, since wallets accept several kinds of signature and libraries return the signer or zero.
func IsSigner(v *flow.Value) bool {
	const mostValues = 24
	if v = v.Bare(); v.Op != flow.Choice || v.Reads&flow.ReadsSigner == 0 {
		return v.Op == flow.Recover
	}
	queue := append(make([]*flow.Value, 0, 2*mostValues), v.Args[1:]...)
	for i := 0; i < len(queue) && i+1 < mostValues; i++ {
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
	case other.Origin&flow.FromHash != 0 && who.IsCaller() && !IsSigner(other):
		return Listed // an address that a factory derives
	case other.Influence == flow.FromUnknown && who.IsCaller():
		return Listed // what code that is missing gives with no input, such as a clone's argument
	case control&(ByCaller|ByUnknown) != 0 && other.Origin&(flow.FromState|flow.FromResult) == 0:
		return Anyone
	case other.Bare().Op == flow.Result && other.Influence&(flow.FromCaller|flow.FromState) == 0:
		return best // also the holder of one fixed NFT
	case c.holdsWhatAnyoneDecoded(other.Bare()):
		return Holder
	case control&ByUser != 0, other.Origin&flow.FromResult != 0 && other.Influence&flow.FromInput != 0:
		return Holder
	case other.Influence&flow.FromInput != 0:
		return Listed
	}
	return best
}

// holdsWhatAnyoneDecoded matches a slot in which an open function stores what code that was not followed has made,
// as a router does with the pool that it reads from its caller's route.
func (c *Contract) holdsWhatAnyoneDecoded(v *flow.Value) bool {
	return v.Op == flow.Load && c.Open(v.Slot) && c.StorageOf(v.Slot).Holds&^flow.FromInput == flow.FromUnknown
}

// membership reads a test that something looked up by the caller's or a signer's address is set.
func (c *Contract) membership(v *flow.Value, set bool) Guard {
	v = v.Bare()
	switch {
	case !set, !mayIdentify(v):
		return Guard{}
	case v.Op == flow.BitAnd: // a bitmap of roles
		if guard := c.membership(v.Args[0], set); guard.Subject != nil {
			return guard
		}
		return c.membership(v.Args[1], set)
	case v.Op == flow.Part && isRawAnswer(v.Args[0]):
		return c.rawMembership(v.Args[0].Bare())
	case v.Op == flow.Hash && len(flow.HashParts(v)) == 1 && v.Origin == flow.FromResult|flow.FromHash: // a name that a registry gives
		return c.membership(flow.HashParts(v)[0], set)
	case v.Op == flow.ShiftRight, v.Op == flow.Narrow, v.Op == flow.Mod && v.Args[1].Is(2),
		(v.Op == flow.Part || v.Op == flow.Length && isDeclaredAnswer(v.Args[0])) && v.Origin&flow.FromResult != 0:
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

func isDeclaredAnswer(v *flow.Value) bool {
	return v.Bare().Op == flow.Result && v.Bare().Event.DeclaredView
}

// isRawAnswer matches the result of a static call whose method is known only by its selector.
func isRawAnswer(v *flow.Value) bool {
	v = v.Bare()
	return v.Op == flow.Result && v.Event.How == flow.Static && v.Event.Method == ""
}

// rawMembership reads a test of what such a call returns, if it is about the caller and nothing that the caller picks.
func (c *Contract) rawMembership(answer *flow.Value) Guard {
	subject := subjectAmong(answer.Event.Args)
	if subject == nil || answer.Params != 0 {
		return Guard{}
	}
	return Guard{Subject: subject, Against: answer, Authority: c.vouchedFor(answer.Event, subject)}
}

// askedOfMissingCode reads a yes or no about the caller from a function whose source is missing, such as
// `_isApprovedOrOwner(msg.sender, id)`. What that function asks for is not known, so the grade is the lowest.
func askedOfMissingCode(answer *flow.Value) Guard {
	at := slices.IndexFunc(answer.Args, (*flow.Value).IsCaller)
	if at < 0 {
		return Guard{}
	}
	return Guard{Subject: answer.Args[at], Against: answer, Authority: Holder}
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
	isRawOrPays := call.How == flow.LowLevel || call.How == flow.Stipend || call.Pays()
	isCommand := len(call.Arguments) > 1 && !IsView(call) && !AsksPermission(call) && !namesFunction(call)
	switch {
	case isRawOrPays, isCommand, c.ControlOf(call.Target)&ByCaller != 0:
		return Anyone
	case c.ControlOf(call.Target)&ByStoredUser != 0, asksForAmount(call):
		return Holder
	case !subject.IsCaller():
		return Signed
	}
	return Listed
}

// namesFunction matches a call that is given a selector which the caller does not choose, as an access list is when it is asked
// who may call what.
func namesFunction(call *flow.Event) bool {
	const selectorBits = 32
	return slices.ContainsFunc(call.Arguments, func(arg *flow.Value) bool {
		isSelector := arg.Type.Kind == resolve.FixedBytes && arg.Type.Bits == selectorBits || arg.IsOwnSelector()
		return isSelector && arg.Influence&flow.FromParam == 0
	})
}

// asksForAmount matches a question whose answer is a number, such as a stake, and that is not named like one about a role.
// Anyone can be expected to get such a number for themselves.
func asksForAmount(call *flow.Event) bool {
	if call.Known.Answer == protocol.Balance || call.Known.Answer == protocol.Allowance {
		return true
	}
	returnsNumber := call.Callee != nil && len(call.Callee.Returns()) > 0 && call.Callee.Returns()[0].Kind == resolve.Integer
	if !returnsNumber || AsksPermission(call) {
		return false
	}
	name := strings.ToLower(call.Method)
	return !slices.ContainsFunc(roleWords, func(word string) bool { return strings.Contains(name, word) })
}

var roleWords = []string{
	"role", "wards", "admin", "auth", "permission", "access", "operator", "list", "index", "member", "minter", "validator",
}
