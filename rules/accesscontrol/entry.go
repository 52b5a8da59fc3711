package accesscontrol

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// entry is what one entry point takes from its caller, and what it asks of them.
type entry struct {
	contract *analysis.Contract
	trace    *flow.Trace

	// gives says that the caller pays, or gives up something that is theirs or that they may spend.
	gives bool
	// isPaidEther says that the function makes use of the ether that is sent.
	isPaidEther bool
	// takes says that funds come in or that some record goes down, whoever's it is.
	takes bool
	// taken holds the parameters that those amounts, and the records that go down, depend on.
	taken uint64
	// funded holds the parameters that are held against a balance of the contract, as in a deposit that was sent ahead.
	funded uint64
	// keepsBooks says that the function works out a new value for a record of the caller's.
	keepsBooks bool
	// booked holds the parameters that go into those values, as the amount of a loan or of a claim does.
	booked uint64
	// last holds the last write to each place, by its key.
	last map[uint64]*flow.Event
	// proves says that the function verifies a signature or a Merkle proof, which is the business of signature-check.
	proves bool
	// ties are the comparisons, records and answers that involve both the caller and a parameter.
	ties []*flow.Value
	// handedOn holds the parameters that go with the caller to a function whose source is missing.
	handedOn uint64
	// linked holds, for each comparison for equality, the parameters on its two sides.
	linked []uint64
}

var entries analysis.Cache[*flow.Trace, *entry]

func entryOf(c *analysis.Contract, trace *flow.Trace) *entry {
	return entries.Get(c, trace, func() *entry {
		e := &entry{contract: c, trace: trace, last: map[uint64]*flow.Event{}}
		e.proves = slices.ContainsFunc(trace.Entry.Params(), isListOfHashes) && slices.ContainsFunc(trace.Events, testsHash)
		trace.FindUses()
		c.Spend(len(trace.Values) + len(trace.Events))
		for _, v := range trace.Values {
			if v.Uses&^flow.Logged != 0 {
				e.noteValue(v)
			}
			if v.Origin&flow.FromMsgValue != 0 && spendsEtherSent(v) {
				e.gives, e.takes, e.isPaidEther = true, true, true
				e.taken |= v.Args[1].Params
			}
		}
		for _, event := range trace.Events {
			e.noteMissing(event)
		}
		for _, transfer := range c.Transfers(trace) {
			e.noteTransfer(transfer)
		}
		for _, event := range trace.Events {
			switch {
			case event.Reverts:
			case event.Kind == flow.Write:
				e.noteWrite(event)
			case event.Kind == flow.Call:
				e.noteCall(event)
			}
		}
		e.noteClaims()
		return e
	})
}

// noteClaims counts as given up what a record stands for that must be set and is then changed, as an open order's hash is.
func (e *entry) noteClaims() {
	for assumption := range e.trace.Final.Recent {
		if record := analysis.DemandedMark(assumption); record != nil && e.last[record.Key] != nil {
			e.taken |= e.withLinked(record.Params)
		}
	}
}

const tested = flow.Checked | flow.Decides

func (e *entry) noteValue(v *flow.Value) {
	switch v.Op {
	case flow.MsgValue:
		e.gives, e.takes, e.isPaidEther = true, true, true
	case flow.Recover:
		e.proves = true
	case flow.Less:
		e.notePrice(v)
	case flow.Equal:
		e.notePrice(v)
		e.proves = e.proves || (isProof(v.Args[0], v.Args[1]) || isProof(v.Args[1], v.Args[0])) && !e.isPassword(v)
		if v.Uses&flow.Checked != 0 && v.Args[0].Params != 0 && v.Args[1].Params != 0 {
			e.linked = append(e.linked, v.Params)
		}
	case flow.Result:
		e.proves = e.proves || v.Event.Method == "isValidSignature" || strings.HasPrefix(v.Event.Method, "verify")
	}
	if v.Params == 0 || v.Influence&(flow.FromSender|flow.FromCalldata) == 0 {
		return
	}
	isOnlyRaised := v.Op == flow.Load && v.Uses&tested == 0 && isOwnUpdate(v) && !lowers(v.Use)
	canTie := v.Op == flow.Equal || v.Op == flow.Load && !isOnlyRaised || v.Op == flow.Unknown && v.Uses&tested != 0
	if canTie && slices.ContainsFunc(v.Args, fromCaller) {
		e.ties = append(e.ties, v)
	}
}

// spendsEtherSent matches a subtraction from the ether that is sent, which reverts if that is too little.
func spendsEtherSent(v *flow.Value) bool {
	return v.Op == flow.Sub && !v.Wraps && v.Args[0].Origin&^flow.FromLoop == flow.FromMsgValue
}

// notePrice counts what is held against the ether sent as paid for, and notes what is held against a balance.
func (e *entry) notePrice(comparison *flow.Value) {
	if comparison.Origin&flow.FromMsgValue != 0 {
		e.taken |= comparison.Params
	}
	if comparison.Origin&(flow.FromResult|flow.FromBalance) != 0 && comparison.Influence&flow.FromThis != 0 {
		e.funded |= paramsIn(comparison.Args[0]) | paramsIn(comparison.Args[1])
	}
}

// testsHash matches a test of a hash, or of what code that was not followed has made.
func testsHash(event *flow.Event) bool {
	return isTest(event) && event.Value.Origin&(flow.FromHash|flow.FromUnknown|flow.FromResult) != 0
}

func isListOfHashes(param *resolve.Type) bool {
	return param.Kind == resolve.Array && param.Element().Kind == resolve.FixedBytes
}

// isProof matches a hash of the arguments that must equal something stored or fixed.
func isProof(hash, root *flow.Value) bool {
	isTrusted := root.Origin&(flow.FromState|flow.FromImmutable|flow.FromResult) != 0 && root.Origin&flow.FromHash == 0
	return hash.Origin&(flow.FromHash|flow.FromLoop) != 0 && hash.Params != 0 && hash.Type.Kind != resolve.Integer &&
		!hash.Type.IsAddress() && isTrusted
}

func (e *entry) noteTransfer(transfer analysis.Transfer) {
	if transfer.FromContract() || transfer.From == nil || transfer.Effect == protocol.Approves || spendsFixedAccount(transfer) {
		return
	}
	e.takes = true
	e.gives = e.gives || fromCaller(transfer.From) || e.consents(transfer.From, transfer.Event)
	if transfer.Amount != nil {
		e.taken |= transfer.Amount.Params
	}
}

// noteMissing assumes that a function whose source is missing checks the caller, if it is given the caller's address.
func (e *entry) noteMissing(event *flow.Event) {
	if event.Kind != flow.Missing || !slices.ContainsFunc(event.Args, fromCaller) {
		return
	}
	for _, arg := range event.Args {
		e.handedOn |= arg.Params
	}
}

// noteCall assumes that another contract checks or charges the caller, if it is given the caller's address.
func (e *entry) noteCall(call *flow.Event) {
	isTokenMethod := call.Known.Effect == protocol.Moves || call.Known.Effect == protocol.Mints || call.Known.Effect == protocol.Approves
	if isTokenMethod || !slices.ContainsFunc(call.Args, fromCaller) {
		return
	}
	if call.Result.Params != 0 {
		e.ties = append(e.ties, call.Result)
	}
	if changesState(call) {
		e.takes = true
		e.taken |= call.Result.Params
	}
}

func (e *entry) noteWrite(write *flow.Event) {
	e.last[write.Target.Key] = write
	if isDerived(write.Value) && e.isCallers(write) {
		e.keepsBooks = true
		e.booked |= write.Value.Params
	}
	if opensPosition := e.gives && write.Value.Bare().Op == flow.Struct && holdsCaller(write.Value); opensPosition {
		e.booked |= write.Value.Params
	}
	isTotal := len(write.Target.Args) == 0 && write.Target.Slot.Variable().Declared != nil
	if !lowers(write) && !lowersThenRaises(write) || isTotal {
		return
	}
	e.takes = true
	e.taken |= write.Target.Params | write.Value.Params
	e.gives = e.gives || e.isCallers(write)
}

// lowersThenRaises matches `place = place - spent + returned`.
func lowersThenRaises(write *flow.Event) bool {
	sum := write.Value.Bare()
	if sum.Op != flow.Add {
		return false
	}
	rest := sum.Args[0].Bare()
	return rest.Op == flow.Sub && rest.Args[0].Bare().Key == write.Target.Key
}

// isCallers reports whether a write is to the caller's own record, or to one that the caller is tied to.
func (e *entry) isCallers(write *flow.Event) bool {
	if owner := e.ownerOf(write.Target); owner != nil {
		return e.consents(owner, write)
	}
	return write.Target.KeyedBy(flow.FromSender)
}

// covers reports whether something is given or taken in return for an amount.
func (e *entry) covers(amount *flow.Value) bool {
	if amount.Origin&flow.FromParam == 0 {
		return e.takes
	}
	if e.gives && isDerived(amount) {
		return true
	}
	return amount.Params&e.taken != 0 || amount.Origin&flow.FromMsgValue != 0
}
