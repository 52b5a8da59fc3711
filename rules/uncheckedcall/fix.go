package uncheckedcall

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/lazy"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

const requireTitle = "Revert when the call fails"

// failureAllowed matches a comment which says that the call is allowed to fail.
var failureAllowed = lazy.Regexp(`(?i)(n't|not|never|avoid|prevent)( \w+){0,3} (revert|block|check|dos\b)|even if|(may|can) fail`)

// fixes drafts the ways to heed a call's result. The token transfers of one function are one finding, and are mended together.
func (s *slicer) fixes(word segment.Word, call *flow.Event) []finding.Fix {
	drafts := s.fixesOfOne(word, call)
	if word != wordToken || len(drafts) == 0 {
		return drafts
	}
	mended := map[solparser.Span]bool{call.Span: true}
	for _, other := range s.Trace.Events {
		isOtherCall := other.Kind == flow.Call && other.Frame.Function == call.Frame.Function && !mended[other.Span]
		if !isOtherCall || other.Reverts || other.Replayed || !canFailSilently(other) {
			continue
		}
		if otherWord, unnoticed := s.classify(other); !unnoticed || otherWord != wordToken {
			continue
		}
		mended[other.Span] = true
		more := s.fixesOfOne(word, other)
		if len(more) == 0 {
			return nil
		}
		for i, draft := range drafts {
			alike := max(slices.IndexFunc(more, func(next finding.Fix) bool { return next.Title == draft.Title }), 0)
			drafts[i] = fix.Draft(draft.Title, slices.Concat(draft.Edits, more[alike].Edits)...)[0]
		}
	}
	return drafts
}

func (s *slicer) fixesOfOne(word segment.Word, call *flow.Event) []finding.Fix {
	editor, ok := fix.Edit(call.Frame.Function, s.Contract.Version)
	isToken := word == wordToken && call.How == flow.Method
	if !ok || call.InAssembly || s.isEverOneOfManyPayouts(call) {
		return nil
	}
	isLowLevel := word == wordEther || word == wordCall
	mayHeedToken := isToken && !s.alwaysGetsFalse(call)
	mayHeedCall := isLowLevel && !s.calleeCouldBlock(editor, call) && !s.mayExceedFunds(call)
	if !mayHeedToken && !mayHeedCall {
		return nil
	}
	path := editor.PathTo(call.Span)
	stmt, block := path.Statement()
	if stmt == nil || editor.IsDeliberate(stmt, failureAllowed) {
		return nil
	}
	switch stmt := stmt.(type) {
	case *solparser.Declaration:
		success, isWhole := stmt.Variables[0], stmt.Value != nil && stmt.Value.Range() == call.Span
		// A result that is named again, as in `(success);`, was not forgotten.
		if isWhole && success != nil && block != nil && !fix.Mentions(block, success.Name) {
			return fix.Draft(requireTitle, editor.After(stmt, editor.Require(success.Name, failure(word))))
		}
	case *solparser.ExprStmt:
		written, isCall := stmt.X.(*solparser.Call)
		switch {
		case !isCall || written.Span != call.Span:
		case isToken && avoidsWrapper(editor, written):
		case isToken:
			return append(safeWrapper(editor, call, written), requireResult(editor, path, stmt, word)...)
		case call.How == flow.Stipend || editor.Version < 5:
			return requireResult(editor, path, stmt, word)
		case block != nil:
			return requireSuccess(editor, stmt, word)
		}
	}
	return nil
}

// alwaysGetsFalse matches a call to a token whose code forgets to return its result. Heeding that would undo every transfer.
func (s *slicer) alwaysGetsFalse(call *flow.Event) bool {
	forgetsResult := func(function *resolve.Function) bool {
		if function == nil || !function.Implemented() || !analysis.ReturnsBool(function) {
			return false
		}
		result := function.Decl.Returns[0].Name
		return !fix.Mentions(function.Decl, result) && !fix.Holds(function.Decl, func(node solparser.Node) bool {
			exit, isReturn := node.(*solparser.Return)
			return isReturn && exit.Value != nil
		})
	}
	return slices.ContainsFunc(s.Contract.Callees(call), func(callee analysis.Callee) bool { return forgetsResult(callee.Function) })
}

// isEverOneOfManyPayouts also looks at the other entry points, which may reach the same call from a loop.
func (s *slicer) isEverOneOfManyPayouts(call *flow.Event) bool {
	isSameCallInLoop := func(other *flow.Event) bool {
		return other.Kind == flow.Call && other.Span == call.Span && other.Frame.Function == call.Frame.Function && isOneOfManyPayouts(other)
	}
	return isOneOfManyPayouts(call) || slices.ContainsFunc(s.Contract.Changers(), func(trace *flow.Trace) bool {
		return slices.ContainsFunc(trace.Events, isSameCallInLoop)
	})
}

// isOneOfManyPayouts matches a call in a loop over stored tokens or recipients, where one failure would undo all the other rounds
// for good. A caller who gave the list can leave out the one that fails, and a payment that is pulled in must always arrive.
func isOneOfManyPayouts(call *flow.Event) bool {
	if call.Region.Loop == nil {
		return false
	}
	recipient := call.Argument(protocol.Payee)
	if recipient == nil {
		return true
	}
	isFromList := func(v *flow.Value) bool {
		isPlainVariable := v.Bare().Op == flow.Load && len(v.Bare().Args) == 0
		return v.Origin&(flow.FromState|flow.FromResult) != 0 && !isPlainVariable
	}
	return !recipient.IsThis() && (isFromList(recipient) || isFromList(call.Target))
}

// calleeCouldBlock reports whether a required call would let one account stop the function for others, by refusing it.
func (s *slicer) calleeCouldBlock(editor fix.Editor, call *flow.Event) bool {
	switch {
	case call.Target.IsThis():
		return call.Pays() // the contract may have no way to receive it
	case fix.IsTokenTransfer(s.Trace.Entry), limitsGas(call):
		return true
	case call.Target.IsCaller(): // but a helper that is told whom to pay has other callers too
		written := editor.PathTo(call.Span).Node()
		namesCaller := fix.Mentions(written, "msg") || fix.Mentions(written, "_msgSender")
		return call.Frame != s.Trace.Root && !namesCaller
	}
	isUsers := s.Contract.ControlOf(call.Target)&(analysis.ByUser|analysis.ByUnknown|analysis.ByContract) != 0
	isFromRecord := call.Target.Origin&flow.FromState != 0 && call.Target.Influence&(flow.FromCaller|flow.FromBlock) != 0
	isAdminsOwnCall := call.Frame == s.Trace.Root && s.Contract.AuthorityAt(s.Trace, call.Given).Privileged()
	return isUsers || isFromRecord || !isAdminsOwnCall
}

// mayExceedFunds matches a payment that is sized by gas or by chance, one of more than a whole balance, and interest that a function
// pays while it takes a deposit. Nothing was set aside for those, so requiring them could stop the function.
func (s *slicer) mayExceedFunds(call *flow.Event) bool {
	unfunded := flow.FromEntropy
	if s.Trace.Entry.Payable() {
		unfunded = flow.FromBlock
	}
	if call.Value == nil {
		return false
	}
	amount := call.Value.Bare()
	addsToBalance := amount.Op == flow.Add && (amount.Args[0].Bare().IsBalance() || amount.Args[1].Bare().IsBalance())
	return addsToBalance || amount.Origin&unfunded != 0
}

func failure(word segment.Word) string {
	switch word {
	case wordToken:
		return "transfer failed"
	case wordEther:
		return "payment failed"
	}
	return "call failed"
}

// requireResult is for a call that gives one bool.
func requireResult(editor fix.Editor, path fix.Path, stmt *solparser.ExprStmt, word segment.Word) []finding.Fix {
	if editor.HasComment(solparser.Span{Start: stmt.X.Range().End, End: stmt.End}) {
		return nil
	}
	return fix.Draft(requireTitle, editor.ReplaceWithRequire(path, editor.Tree.Source(stmt.X), failure(word)))
}

// requireSuccess is for a low-level call since 0.5, which also gives the returned bytes.
func requireSuccess(editor fix.Editor, stmt *solparser.ExprStmt, word segment.Word) []finding.Fix {
	success, ok := editor.NewLocal("success", "succeeded")
	if !ok {
		return nil
	}
	declare := editor.Insert(stmt.Start, fmt.Sprintf("(bool %s, ) = ", success))
	return fix.Draft(requireTitle, declare, editor.After(stmt, editor.Require(success, failure(word))))
}

// avoidsWrapper matches a plain transfer in a function that also makes it through the safe wrapper, on the same token.
// The author has made an exception there, as for a token that returns false when it succeeds.
func avoidsWrapper(editor fix.Editor, written *solparser.Call) bool {
	plain, isMember := written.Callee.(*solparser.Member)
	return isMember && fix.Holds(editor.Function.Decl, func(node solparser.Node) bool {
		other, isMember := node.(*solparser.Member)
		return isMember && other.Name == wrapperName(plain.Name) && editor.Tree.Source(other.X) == editor.Tree.Source(plain.X)
	})
}

func wrapperName(method string) string { return "safeT" + strings.TrimPrefix(method, "t") }

// safeLibraries are the well-known libraries whose safeTransfer takes an ERC-20 token.
var safeLibraries = []string{"SafeERC20", "SafeERC20Upgradeable", "SafeTransferLib", "TransferHelper"}

// safeWrapper makes a token's transfer through a library that the code already has.
func safeWrapper(editor fix.Editor, call *flow.Event, written *solparser.Call) []finding.Fix {
	method, isMember := written.Callee.(*solparser.Member)
	if !isMember || len(written.Names) > 0 || method.X.Range().Start != written.Start {
		return nil
	}
	token, name := call.Target.Type, wrapperName(call.Method)
	title := "Use " + name
	takes := func(wrapper *resolve.Function, first *resolve.Type) bool {
		params := wrapper.Params()
		return len(params) == len(written.Args)+1 && isKindOf(first, params[0]) && len(wrapper.Returns()) == 0
	}
	isAttached := slices.ContainsFunc(editor.Attached(token, name), func(wrapper *resolve.Function) bool { return takes(wrapper, token) })
	hasOwn := token.Contract != nil && token.Contract.Member(name) != nil
	if !hasOwn && (isAttached || editor.UsesMissing(token, safeLibraries...) && mayBeStandardToken(token)) {
		return fix.Draft(title, editor.Replace(solparser.Span{Start: method.End - int32(len(method.Name)), End: method.End}, name))
	}
	head := solparser.Span{Start: written.Start, End: written.Args[0].Range().Start}
	isPlain := strings.HasSuffix(editor.Tree.Source(head), method.Name+"(") && !editor.HasComment(head)
	for _, library := range safeLibraries {
		wrapper, _ := resolve.MemberOf(editor.Function.Lookup(library), name).(*resolve.Function)
		switch receiver := editor.Tree.Source(method.X); {
		case wrapper == nil || !isPlain:
		case takes(wrapper, token):
			return fix.Draft(title, editor.Replace(head, fmt.Sprintf("%s.%s(%s, ", library, name, receiver)))
		case takes(wrapper, resolve.AddressType):
			return fix.Draft(title, editor.Replace(head, fmt.Sprintf("%s.%s(address(%s), ", library, name, receiver)))
		}
	}
	return nil
}

// mayBeStandardToken reports whether a well-known library whose source is missing can take a token of this type.
// It cannot take an interface that the project wrote from scratch under another name.
func mayBeStandardToken(token *resolve.Type) bool {
	if token.Contract == nil {
		return true
	}
	lineage := token.Contract.Lineage()
	return len(lineage.Missing) > 0 || slices.ContainsFunc(lineage.Order, func(base *resolve.Contract) bool {
		return slices.Contains([]string{"IERC20", "IERC20Upgradeable", "ERC20"}, base.Decl.Name)
	})
}

// isKindOf reports whether the compiler is sure to take a token of one type for another.
func isKindOf(token, wanted *resolve.Type) bool {
	if token.Contract == nil || wanted.Contract == nil {
		return token == wanted
	}
	return slices.Contains(token.Contract.Lineage().Order, wanted.Contract)
}
