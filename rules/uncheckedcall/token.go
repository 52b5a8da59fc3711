package uncheckedcall

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/lazy"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
	"github.com/stip-ci/stip-ci/solparser"
)

// Facts about the token whose result goes unnoticed.
var (
	oneOfManyTokens = segment.NewFact("one-of-many-tokens", "Users, or a list that can grow, supply the token.")
	singleToken     = segment.NewFact("one-token-for-all", "The token is among those set for the deployment, unless an admin changes it.")
	ownToken        = segment.NewFact("token-code-is-known",
		"The token is one of the project's own contracts or a trading pool's share, or is called in ways that ERC-20 does not have.")
	tokenMayBeVetted = segment.NewFact("token-may-be-vetted", "The token is looked up, or is shown to code that may refuse it.")
	tokenReported    = segment.NewFact("token-is-reported", "Another contract says which token it is.")
)

func (s *slicer) tokenFacts(call *flow.Event) (facts segment.Facts) {
	token := s.Find(call, call.Target)
	supply := s.supplyOf(call, call.Target, deepestRecord)
	isKnown := supply == projectToken || len(s.Contract.Callees(call)) > 0 || s.isBespoke(call)
	facts.AddIf(supply == anyToken && !isKnown, oneOfManyTokens)
	facts.AddIf(supply == fixedToken || supply == projectToken && token.Source < supplied.Entry, singleToken)
	facts.AddIf(isKnown, ownToken)
	facts.AddIf(token.Free(), supplied.FreelyNamed)
	facts.AddIf(supply == untracedToken, segment.ByUnknown)
	facts.AddIf(supplied.Whole(token.Value).Op == flow.Result, tokenReported)
	return facts
}

// mayBeVetted reports whether something that was not fully read might refuse the token that a user names.
func (s *slicer) mayBeVetted(call *flow.Event) bool {
	limits := s.WithCalleesRead(call, s.Find(call, call.Target)).Limits
	return limits&(supplied.Sometimes|supplied.PassedOn) != 0 || s.Trace.MissingGuardBefore(call.Index)
}

// supply says which tokens an address can stand for.
type supply uint8

// The values of supply, from the narrowest to the widest.
const (
	projectToken  supply = iota // one that the project deploys or mints, or a trading pool's share
	fixedToken                  // one of those that are set for the deployment
	untracedToken               // one that comes out of code which was not followed
	anyToken                    // one that a user names, or one of a list that can grow
)

// deepestRecord is how many records and contracts a token is followed through.
const deepestRecord = 4

// supplyOf follows a token back to whoever brings it into the project.
func (s *slicer) supplyOf(event *flow.Event, v *flow.Value, depth int) supply {
	token := s.Find(event, v)
	whole := supplied.Whole(token.Value)
	switch {
	case token.Source == supplied.Derived, isFactorysAnswer(token), isSpecialToken(v), isSpecialToken(token.Value):
		return projectToken
	case token.Source == supplied.Unknown:
		return untracedToken
	case token.Source == supplied.Reported && isElement(token.Value):
		return s.supplyOfAnswer(whole.Event, untracedToken)
	case token.Source < supplied.Entry && !isStoredList(token.Value), token.Limits&supplied.Matched != 0:
		return fixedToken
	case depth == 0:
		return anyToken
	case whole.Op == flow.Load:
		return min(s.supplyOfRecord(placeOf(token.Value), depth-1), s.supplyOfLists(event, token.Value, depth-1))
	case whole.Op == flow.Result:
		return min(s.supplyOfAnswer(whole.Event, anyToken), s.supplyOfLists(event, token.Value, depth-1))
	}
	return s.supplyOfLists(event, token.Value, depth-1)
}

// placeOf gives the slot that v was read from, which is a field's if v is part of a struct that was read whole.
func placeOf(v *flow.Value) *flow.Slot {
	switch v = supplied.Plain(v); {
	case v.Op != flow.Part:
		return v.Slot
	case v.Name == "":
		return placeOf(v.Args[0])
	}
	return placeOf(v.Args[0]).Field(v.Name)
}

// isStoredList matches an array that is read from storage whole, and an element of one.
func isStoredList(v *flow.Value) bool {
	return supplied.Whole(v).Op == flow.Load && (v.Type.Kind == resolve.Array || isElement(v))
}

// isElement reports whether v is taken from an array by an index that varies.
func isElement(v *flow.Value) bool {
	for v = supplied.Plain(v); v.Op == flow.Part; v = supplied.Plain(v.Args[0]) {
		if len(v.Args) > 1 && !v.Args[1].Constant() {
			return true
		}
	}
	return false
}

// recordQuery asks about a slot's values, or about the keys under which it is set.
type recordQuery struct {
	slot   *flow.Slot
	ofKeys bool
	depth  int
}

var recordSupplies analysis.Cache[recordQuery, supply]

// supplyOfRecord says which tokens can be stored in a slot.
func (s *slicer) supplyOfRecord(slot *flow.Slot, depth int) supply {
	return recordSupplies.Get(s.Contract, recordQuery{slot, false, depth}, func() supply {
		if s.alwaysMints(slot) {
			return projectToken
		}
		return s.supplyOfWrites(slot, depth, func(write analysis.Access) *flow.Value { return supplied.WrittenTo(slot, write) })
	})
}

// supplyOfLists says which tokens can be on the lists that must hold v for event to run.
func (s *slicer) supplyOfLists(event *flow.Event, v *flow.Value, depth int) supply {
	narrowest := anyToken
	for assumption := range event.Given.Recent {
		mark := analysis.DemandedMark(assumption)
		if mark == nil || len(mark.Args) != 1 || !supplied.Same(mark.Args[0], v) {
			continue
		}
		onList := func() supply { return s.supplyOfWrites(mark.Slot, depth, keyOf) }
		narrowest = min(narrowest, recordSupplies.Get(s.Contract, recordQuery{mark.Slot, true, depth}, onList))
	}
	return narrowest
}

// keyOf gives the first key of the place that is written, or else the whole list that is put there.
func keyOf(write analysis.Access) *flow.Value {
	if len(write.Value.Args) == 0 {
		return write.Event.Value
	}
	return write.Value.Args[0]
}

// supplyOfWrites says which tokens the writes to a slot bring in. A slot that nothing here fills is filled by an heir or by another facet.
func (s *slicer) supplyOfWrites(slot *flow.Slot, depth int, tokenOf func(analysis.Access) *flow.Value) supply {
	widest, isFilled := projectToken, false
	if len(s.Contract.InitialValues(slot)) > 0 {
		widest, isFilled = fixedToken, true
	}
	for write := range s.Contract.Writes(slot) {
		token := tokenOf(write)
		reorders := supplied.Whole(token).Op == flow.Load && placeOf(token).Overlaps(slot)
		if reorders || write.Value.Slot.Name == "length" || write.Event.Value.Is(0) {
			continue
		}
		writer := slicer{s.On(write.Trace)}
		brought := writer.supplyOf(write.Event, token, depth)
		if brought > fixedToken && s.addsNoEntry(write) {
			brought = fixedToken
		}
		if widest, isFilled = max(widest, brought), true; widest >= untracedToken {
			return anyToken
		}
	}
	if !isFilled || len(s.Contract.Facets()) > 0 {
		return anyToken
	}
	return widest
}

// addsNoEntry matches a write that runs once, and an admin's write to a place that the source fixes, as in `tokens[Side.Long] = token`.
func (s *slicer) addsNoEntry(write analysis.Access) bool {
	if s.Contract.RunsOnce(write.Trace) || s.Contract.OnlyOnce(write.Trace, write.Event.Given) {
		return true
	}
	keys := write.Value.Args
	varies := func(key *flow.Value) bool { return !key.Constant() }
	return len(keys) > 0 && !slices.ContainsFunc(keys, varies) && s.Contract.AuthorityAt(write.Trace, write.Event.Given).Privileged()
}

// alwaysMints reports whether some function mints or burns the token in a slot, whichever that is.
func (s *slicer) alwaysMints(slot *flow.Slot) bool {
	return slices.ContainsFunc(s.Contract.Changers(), func(trace *flow.Trace) bool {
		transfers := s.Contract.Transfers(trace)
		s.Contract.Spend(2 * len(transfers))
		return slices.ContainsFunc(transfers, func(transfer analysis.Transfer) bool {
			changesSupply := transfer.Effect == protocol.Mints || transfer.Effect == protocol.Burns
			return changesSupply && transfer.Token != nil && supplied.Whole(transfer.Token).Op == flow.Load &&
				placeOf(transfer.Token) == slot && analysis.Always(transfer.Event, trace.Final)
		})
	})
}

var deployingMethod = lazy.Regexp(`^(create|deploy|clone)([A-Z]|$)`)

// isFactorysAnswer goes by a verb to match a new contract from a factory that outsiders do not choose, or from a missing library.
func isFactorysAnswer(token supplied.Input) bool {
	switch whole := supplied.Whole(token.Value); whole.Op {
	case flow.Unknown:
		return deployingMethod().MatchString(whole.Name)
	case flow.Result:
		return !token.Picked() && !analysis.OnlyReads(whole.Event) && deployingMethod().MatchString(whole.Event.Method)
	}
	return false
}

var answerSupplies analysis.Summary[supply]

// supplyOfAnswer says which tokens another contract can name. It gives ifUnread where that contract's code is not at hand.
func (s *slicer) supplyOfAnswer(call *flow.Event, ifUnread supply) supply {
	answers := answerSupplies.Of(s.Contract, call, supplyOfReturns)
	if len(answers) == 0 {
		return ifUnread
	}
	// Each of many contracts has its own settings.
	if widest := slices.Max(answers); widest == projectToken || widest == fixedToken && s.Find(call, call.Target).Source < supplied.Entry {
		return widest
	}
	return anyToken
}

// supplyOfReturns says which tokens are among all that a function returns.
func supplyOfReturns(contract *analysis.Contract, trace *flow.Trace) supply {
	callee := slicer{supplied.NewPass(&segment.Pass{Contract: contract, Trace: trace})}
	var found []supply
	for _, exit := range trace.Events {
		if exit.Kind != flow.Return {
			continue
		}
		for _, v := range exit.Args {
			if supplied.MayBeAddress(v) || v.Type.Reference() {
				found = append(found, callee.supplyOf(exit, v, deepestRecord))
			}
		}
	}
	if len(found) == 0 {
		return anyToken
	}
	return slices.Max(found)
}

// isSpecialToken matches a trading pool's share, and a token whose type is that of a vault or has other methods of its own.
func isSpecialToken(token *flow.Value) bool {
	name, declared := token.Type.Name, token.Type.Contract
	return isPoolShare(token) || strings.Contains(name, "4626") || declared != nil && !strings.Contains(name, "20") && hasOwnMethod(declared)
}

func isPoolShare(token *flow.Value) bool {
	if whole := supplied.Whole(token); whole.Op == flow.Result && whole.Event.Known.Answer == protocol.PoolAddress {
		return true
	}
	declared := token.Type.Contract
	return declared != nil && declared.Member("token0") != nil || strings.HasSuffix(token.Type.Name, "Pair")
}

// hasOwnMethod reports whether a type declares more than an interface for any token does.
func hasOwnMethod(declared *resolve.Contract) bool {
	isOwn := func(method *solparser.Function) bool {
		isExposed := method.Visibility != solparser.Internal && method.Visibility != solparser.Private
		isUsual := slices.Contains(standardMethods, method.Name) || slices.Contains(commonMethods, method.Name)
		return method.Kind == solparser.PlainFunction && isExposed && !isUsual
	}
	return slices.ContainsFunc(declared.Lineage().Order, func(base *resolve.Contract) bool {
		return slices.ContainsFunc(base.Decl.Functions, isOwn)
	})
}

// commonMethods are often added to a project's one interface for all tokens.
var commonMethods = []string{"deposit", "withdraw", "mint", "burn", "burnFrom", "owner", "getOwner", "approveAndCall"}

// standardMethods are those of ERC-20 and of its permit extension.
var standardMethods = []string{
	"transfer", "transferFrom", "approve", "increaseAllowance", "decreaseAllowance", "permit", "nonces", "DOMAIN_SEPARATOR",
	"balanceOf", "allowance", "totalSupply", "name", "symbol", "decimals",
}

// isBespoke reports whether the token must have a method of its own for the call to be made at all, such as a vault's deposit.
func (s *slicer) isBespoke(call *flow.Event) bool {
	for other := range s.Beside(call) {
		isOwnMethod := other.Kind == flow.Call && other.How == flow.Method && !slices.Contains(standardMethods, other.Method)
		if isOwnMethod && other.Target.Key == call.Target.Key && runsWhenever(other, call) {
			return true
		}
	}
	return false
}
