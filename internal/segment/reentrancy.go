package segment

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
)

// Facts about an external call.
var (
	runsForeign   = fact("runs-foreign-code")
	sendsEther    = fact("sends-ether")
	gasLimited    = fact("gas-limited")
	declaredView  = fact("declared-view")
	movesToken    = fact("erc20-transfer")
	pullsToken    = fact("erc20-transfer-from")
	approvesToken = fact("erc20-approve")
	receiverHook  = fact("receiver-hook")
	hookOnUser    = fact("safe-transfer-to-user")
	mintsToUser   = fact("mint-to-user")
	passesUser    = fact("passes-user")

	noAccounts      = fact("keeps-no-accounts")
	adminIsContract = fact("admin-is-a-contract")

	lockHeld      = fact("lock-held")
	lockUnchecked = fact("flag-set-unchecked")
	lockSkips     = fact("flag-skips-call")
)

// stipendGas is what transfer and send forward.
const stipendGas = 2300

// reentrancy slices each external call that something of the contract's own follows.
func (s *slicer) reentrancy() {
	if s.trace.Entry.ReadOnly() || s.trace.IsConstructor() {
		return
	}
	for _, call := range s.trace.Events {
		if call.Kind != flow.Call || call.Doomed || call.How == flow.Static || call.How == flow.Delegate ||
			call.Target.Origin == flow.FromThis || inOwnCode(call.Where).Frame == nil {
			continue
		}
		if window := s.windowAround(call); window != nil {
			s.sliceWindow(window)
		}
	}
}

func (s *slicer) sliceWindow(w *window) {
	call := w.call
	facts := s.begin(call).With(s.target(call)).With(s.callFacts(call))
	for _, lock := range w.locks {
		lock.Checked = lock.Checked && !s.anyoneResets(lock)
		facts.addIf(lock.Checked, lockHeld)
		facts.addIf(lock.Skips, lockSkips)
		facts.addIf(!lock.Checked && !lock.Skips, lockUnchecked)
	}
	facts.addIf(facts.Has(authorityGrades[flow.Admin]) && s.contract.Resolved.MadeByNeighbour(), adminIsContract)
	facts.addIf(call.Region.Loop != nil, inLoop)
	facts.addIf(s.tokens[0].Facts.Has(entryInternal), entryInternal)
	for _, effect := range w.early {
		s.pushNew(1, effect.word, effect.facts, effect.event.Where)
	}
	for _, effect := range w.late {
		facts.addIf(effect.facts.Has(guardConsumed), guardConsumed)
	}
	word := callWords[call.How]
	if call.Gas != nil && call.Gas.Bare().Op == flow.Number && call.Gas.Bare().Number <= stipendGas {
		word = callWords[flow.Stipend]
	}
	if !facts.Has(openToUsers) && !facts.Has(authorityGrades[flow.Admin]) && (facts.Has(guardConsumed) || s.actsOnOwnAccount(w)) {
		facts.Add(openToUsers)
	}
	if (facts.Has(passesUser) || facts.Has(mintsToUser)) && s.callsBack(call) {
		facts.Add(hookOnUser)
	}
	facts.addIf(!s.contract.KeepsAccounts(), noAccounts)
	// An admin enters the payees of vesting plans and the like, but does not vouch for their code.
	payee := call.Target.Bare()
	facts.addIf(facts.Has(byAdmin) && payee.Op == flow.Load && len(payee.Args) > 0 && (call.Value != nil || facts.Has(receiverHook)), fromRecord)
	facts.addIf(word != callWords[flow.Stipend] && (facts.userChosen() || facts.Has(hookOnUser) || facts.Has(fromRecord)), runsForeign)
	s.pushSink(word, facts, call.Where)
	worst := w.late[0]
	for _, effect := range w.late {
		s.pushNew(s.sink+1, effect.word, effect.facts, effect.event.Where)
		if effect.weight() > worst.weight() {
			worst = effect
		}
	}
	// The flaw is in the function that puts the two in this order.
	site, late := meet(call.Where, worst.event.Where)
	if sequence := s.finish(site, func(told *story) { s.tellReentrancy(told, call, worst, site, late) }); sequence != nil {
		sequence.Flaw = sequence.Function.Place
	}
}

// actsOnOwnAccount tells customers on a list from operators on one: they pay, or have limits and claims of their own.
func (s *slicer) actsOnOwnAccount(w *window) bool {
	s.contract.Spend(len(s.trace.Events))
	return slices.ContainsFunc(w.late, func(late effect) bool { return late.facts.Has(keyedByCaller) }) ||
		slices.ContainsFunc(s.trace.Events, func(event *flow.Event) bool {
			return event.Kind == flow.Check && event.Value.Origin&flow.FromMsgValue != 0
		})
}

// callsBack reports whether the callee's source is known, and it calls an address that it is given.
func (s *slicer) callsBack(call *flow.Event) bool {
	if call.Callee == nil || !call.Callee.Implemented() {
		return false
	}
	known, ok := s.out.callsBack[call.Callee]
	if !ok {
		// A callee over a limit is reported when its own file is scanned.
		_ = flow.Analyse(call.Target.Type.Contract, s.contract.Version, s.contract.Budget, func(callee *flow.Contract) {
			known = slices.ContainsFunc(callee.Trace(call.Callee).Events, func(event *flow.Event) bool {
				return event.Kind == flow.Call && (event.How == flow.Method || event.How == flow.LowLevel) && event.Target.Origin&flow.FromParam != 0
			})
		})
		s.out.callsBack[call.Callee] = known
	}
	return known
}

func (s *slicer) callFacts(call *flow.Event) (facts Facts) {
	facts.addIf(call.Value != nil && call.How != flow.Stipend, sendsEther)
	facts.addIf(call.Gas != nil, gasLimited)
	facts.addIf(call.DeclaredView, declaredView)
	toUser := func(i int) bool { return i < len(call.Args) && s.control(call.Args[i]).userChosen() }
	switch call.Method {
	case "transfer", "safeTransfer":
		facts.Add(movesToken)
	case "transferFrom":
		facts.Add(pullsToken)
	case "approve":
		facts.Add(approvesToken)
	case "onERC721Received", "onERC1155Received", "onERC1155BatchReceived", "tokensReceived", "tokensToSend":
		facts.Add(receiverHook)
	case "safeTransferFrom", "safeBatchTransferFrom":
		facts.addIf(toUser(1), hookOnUser)
		facts.addIf(!toUser(1), pullsToken)
	case "send": // ERC-777
		facts.addIf(len(call.Args) == 3 && toUser(0), hookOnUser)
	case "safeMint", "mintBatch":
		facts.addIf(toUser(0), hookOnUser)
	case "mint":
		facts.addIf(toUser(0), mintsToUser)
	default:
		for i, arg := range call.Args {
			facts.addIf(arg.Type.IsAddress() && toUser(i), passesUser)
		}
	}
	return facts
}

func (s *slicer) tellReentrancy(told *story, call *flow.Event, worst effect, site, late flow.Where) {
	changed := ""
	if worst.event.Kind == flow.Write {
		changed = written(worst.event)
	}
	// A modifier's own line says more than its use in the function's header.
	late = insideModifier(worst.event.Where, late)
	if worst.check != nil {
		if check, _ := meet(worst.check.Where, site); check.Span != site.Span {
			told.step(insideModifier(worst.check.Where, check), "relies on "+changed)
		}
	}
	if outer, _ := meet(site, s.entryWhere()); site.Frame != s.trace.Root {
		told.step(outer, "leads to "+site.Frame.Function.Decl.Name)
	}
	callee := "the contract that it calls"
	switch facts := s.tokens[s.sink].Facts; {
	case facts.Has(receiverHook), facts.Has(hookOnUser), facts.Has(mintsToUser):
		callee = "the receiver's hook"
	case facts.Has(isCaller):
		callee = "the caller"
	case facts.userChosen():
		callee = "an address that a user chose"
	case call.How != flow.Method:
		callee = "the recipient"
	}
	told.step(site, "hands control to "+callee)
	at, who, subject := quote(inOwnCodeOr(site)), name(callee), name(changed)
	switch {
	case worst.facts.Has(balanceDifference):
		told.step(late, "counts the change in balance")
		told.conclude("Hold a reentrancy lock here and in every function that can change this balance.",
			"`%s` hands control to %s between two readings of a balance, so a nested payment counts twice.", at, who)
	case worst.event.Kind != flow.Write:
		told.step(late, "acts on what was read before the call")
		told.conclude("Make this call last, or hold a reentrancy lock.",
			"`%s` hands control to %s before `%s` has run.", at, who, quote(inOwnCodeOr(late)))
	case worst.facts.Has(pricedByView) && s.tokens[s.sink].Facts.Has(lockHeld) && worst.sibling == "":
		told.step(late, "only now updates "+changed)
		told.conclude("Update "+changed+" before the call, or make "+worst.view+" revert while the lock is held.",
			"`%s` hands control to %s before `%s` is updated, so `%s` gives a false price meanwhile.", at, who, subject, name(worst.view))
	case worst.sibling != "":
		told.step(late, "only now updates "+changed)
		told.conclude("Update the state before the call, or put "+worst.sibling+" under the same lock.",
			"`%s` hands control to %s before `%s` is updated, and `%s` changes it without the lock.", at, who, subject, name(worst.sibling))
	default:
		told.step(late, "only now updates "+changed)
		told.conclude("Update "+changed+" before the call, or hold a reentrancy lock in every function that uses it.",
			"`%s` hands control to %s before `%s` is updated.", at, who, subject)
	}
}
