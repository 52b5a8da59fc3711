package overflow

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// unreadInputs holds what a trace gives to trusted code whose source is missing.
type unreadInputs struct {
	all keySet
	// withAccount holds the part that goes with an address, and so can be held against one account's records.
	withAccount keySet
}

func (t *amountTable) unreadOfTrace() *unreadInputs {
	if t.unread != nil {
		return t.unread
	}
	t.contract.Spend(len(t.trace.Events))
	t.unread = &unreadInputs{}
	for _, v := range t.contract.ValuesOf(t.trace, flow.Unknown) {
		if isUnreadFunction(v) && v.Influence&flow.FromInput != 0 {
			t.noteUnread(v.Args)
		}
	}
	for _, event := range t.trace.Events {
		if !event.Reverts && (event.Kind == flow.Missing || t.asksUnreadContract(event)) {
			t.noteUnread(event.Args)
		}
	}
	return t.unread
}

func (t *amountTable) asksUnreadContract(call *flow.Event) bool {
	return t.asksTrustedCode(call) && !isNotification(call) && (!t.contract.CanAsk() || len(t.contract.Callees(call)) == 0)
}

func (t *amountTable) noteUnread(args []*flow.Value) {
	t.addBearingOn(&t.unread.all, args, nil)
	// A struct or encoded data may hold an address.
	mayNameAccount := func(arg *flow.Value) bool {
		return arg.Type.Kind != resolve.Integer && arg.Influence&flow.FromCaller != 0
	}
	if slices.ContainsFunc(args, mayNameAccount) {
		t.addBearingOn(&t.unread.withAccount, args, nil)
	}
}

// isUnreadFunction matches a call of a missing library, or any other result that was not followed. A safe cast is understood.
func isUnreadFunction(v *flow.Value) bool {
	return v.Op == flow.Unknown && !isSafeCast(v) && (v.Name != "" || v.Uses&^flow.Logged != 0)
}

// isNotification matches a call such as `rewarder.onWithdraw(user, amount)`, which reports a step and asks for no consent to it.
func isNotification(call *flow.Event) bool {
	return slices.ContainsFunc([]string{"on", "after", "notify"}, func(verb string) bool {
		rest, found := strings.CutPrefix(call.Method, verb)
		return found && (rest == "" || rest[0] < 'a')
	})
}
