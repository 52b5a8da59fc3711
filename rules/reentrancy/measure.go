package reentrancy

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// measurements finds what is done with a balance that is read on both sides of the call.
func (w *window) measurements() (found []witness) {
	if !w.readsBalanceTwice() {
		return nil
	}
	for _, event := range w.after {
		if event.Index < w.call.Index || event.Kind == flow.Branch || event.Kind == flow.Return {
			continue
		}
		for _, balance := range w.comparedBalances(event) {
			if measured, ok := w.measurement(event, balance); ok {
				found = append(found, measured)
			}
		}
	}
	return found
}

// isMeasurable matches a balance, and a number that a fixed contract reports in the same way to every user.
func isMeasurable(v *flow.Value) bool {
	if v.Op != flow.Result || v.IsBalance() {
		return v.Op == flow.Result || v.Op == flow.Balance
	}
	if v.Event.Callee == nil || !analysis.IsView(v.Event) {
		return false
	}
	returns := v.Event.Callee.Returns()
	return len(returns) == 1 && returns[0].Kind == resolve.Integer && hasFixedArguments(v.Event) && !isGasMeter(v.Event.Method)
}

// isGasMeter matches the views by which a rollup's system contract tells the gas used, to which nobody can pay in.
func isGasMeter(method string) bool {
	return strings.HasPrefix(method, "gas") || strings.Contains(method, "Gas") || strings.Contains(method, "Pubdata")
}

// measureKey is equal for readings of one balance. Two loops over tokens are taken to go over the same ones.
func measureKey(v *flow.Value) uint64 {
	const tokensOfALoop = 1
	if v.Op == flow.Result && analysis.IsOwnBalance(v) && v.Event.Target.Influence&flow.FromLoop != 0 {
		return tokensOfALoop
	}
	return v.Key
}

// measurables is where a trace reads its own balances, and where it reads more than once what else isMeasurable matches.
type measurables struct {
	reads flow.ReadSet
	// first is the At of the earliest reading.
	first int32
	// spans holds those that are read more than once.
	spans []balanceSpan
}

// balanceSpan is the earliest and the latest reading of one balance.
type balanceSpan struct{ first, last *flow.Value }

var measurablesOfTrace analysis.Cache[*flow.Trace, measurables]

func measurablesOf(c *analysis.Contract, trace *flow.Trace) measurables {
	return measurablesOfTrace.Get(c, trace, func() (found measurables) {
		found.first = math.MaxInt32
		spans := map[uint64]balanceSpan{}
		for v := range answersAndBalances(c, trace) {
			if isMeasurable(v) {
				key := measureKey(v)
				span := balanceSpan{cmp.Or(spans[key].first, v), v}
				spans[key] = span
				if span.first != v || analysis.IsOwnBalance(v) {
					found.include(span.first)
					found.include(v)
				}
			}
		}
		for _, span := range spans {
			if span.first != span.last {
				found.spans = append(found.spans, span)
			}
		}
		return found
	})
}

func (m *measurables) include(v *flow.Value) {
	read, _ := stateRead(v)
	m.reads, m.first = m.reads|read.readSet(), min(m.first, v.At)
}

// answersAndBalances yields the results of a trace's calls in order, and then its readings of ether balances.
func answersAndBalances(c *analysis.Contract, trace *flow.Trace) iter.Seq[*flow.Value] {
	return func(yield func(*flow.Value) bool) {
		c.Spend(len(trace.Events))
		for _, event := range trace.Events {
			if event.Kind == flow.Call && !yield(event.Result) {
				return
			}
		}
		if readSetOfTrace(c, trace)&flow.ReadsEther == 0 {
			return
		}
		for _, v := range c.ValuesOf(trace, flow.Balance) {
			if !yield(v) {
				return
			}
		}
	}
}

// readsBalanceTwice reports whether the trace reads some balance on both sides of the call, which few do.
func (w *window) readsBalanceTwice() bool {
	spans := measurablesOf(w.Contract, w.trace).spans
	w.Spend(len(spans))
	return slices.ContainsFunc(spans, func(span balanceSpan) bool { return span.first.ReadBefore(w.call) && !span.last.ReadBefore(w.call) })
}

// comparedBalances gives the later reading of each balance that an event holds against one from before the call.
func (w *window) comparedBalances(event *flow.Event) (compared []balanceUse) {
	var earlier, later []balanceUse
	for _, read := range w.balancesIn(w.trace, event) {
		switch {
		case read.value.Event == w.call:
		case read.value.ReadBefore(w.call):
			earlier = append(earlier, read)
		case w.canFollowCall(read.value):
			later = append(later, read)
		}
	}
	w.Spend(len(earlier) * len(later))
	for _, after := range later {
		isSame := func(other balanceUse) bool { return measureKey(other.value) == measureKey(after.value) }
		isCompared := func(before balanceUse) bool {
			isGrowth := before.interest == wantsLess && after.interest == wantsMore
			return isSame(before) && (after.value.IsBalance() || isGrowth)
		}
		if slices.ContainsFunc(earlier, isCompared) && !slices.ContainsFunc(compared, isSame) {
			compared = append(compared, after)
		}
	}
	return compared
}

// canFollowCall is false for a later value that is worked out in another arm of a branch than the call.
func (w *window) canFollowCall(v *flow.Value) bool {
	previous := w.trace.Events[v.At-1]
	return previous == w.call || previous.Reverts || analysis.Together(w.call, previous)
}

func (w *window) measurement(event *flow.Event, balance balanceUse) (found witness, ok bool) {
	switch event.Kind {
	case flow.Check:
		found.word = segment.WordRequire
	case flow.Write:
		found.word = segment.WriteWord(event)
	default:
		found.word = wordLateCall
		found.facts.AddIf(event.Pays(), movesFunds)
	}
	found.event, found.state = event, state{home: inHoldings}
	if balance.value.Op == flow.Result {
		found.contract = balance.value.Event.Target
	}
	// What a token's own transfer takes from the contract is no payment to it.
	if w.call.Known.Effect == protocol.Moves && slices.ContainsFunc(w.made, func(made change) bool {
		return made.event == w.call && made.isToken() && made.overlaps(found.state)
	}) {
		return found, false
	}
	holder := analysis.BalanceHolder(balance.value)
	found.facts.Add(balanceDifference)
	found.facts.AddIf(holder != nil && holder.IsThis(), ownBalance)
	isOfFixedAccount := holder != nil && holder.Origin&(flow.FromState|flow.FromImmutable) != 0 && isSetting(holder)
	found.facts.AddIf(isOfFixedAccount && chosenByUser(w.Contract, w.call.Target, w.call), sharedBalance)
	found.facts.AddIf(!balance.value.IsBalance() && !chosenByUser(w.Contract, found.contract, w.call), measuredByView)
	found.facts.AddIf(balance.interest == wantsMore, moreIsBetter)
	found.facts.AddIf(balance.interest == wantsEqual, mustMatch)
	found.facts.AddIf(event.Kind == flow.Check && w.lendsToUser(found.state), assetIsLent)
	found.facts.AddIf(event.Kind == flow.Write && w.isCapped(writeChange(event).size(), balance.value), gainIsCapped)
	found.facts.AddIf(found.contract != nil && found.contract.Key == w.call.Target.Key, keyedByCallee)
	return found, true
}

// lendsToUser reports whether, by the time of the call, a user has been paid some of an asset.
func (w *window) lendsToUser(asset state) bool {
	return slices.ContainsFunc(w.made, func(made change) bool {
		return made.paysFromHoldings() && made.overlaps(asset) && !isSetting(payeeOf(made.event))
	})
}

// isCapped reports whether an amount takes a balance into account only as the lesser of two numbers.
func (w *window) isCapped(amount, balance *flow.Value) bool {
	isCapped, isUncapped := false, false
	isMeasured := func(v *flow.Value) bool { return v.Origin&balance.Origin != 0 }
	walk := w.NewWalk()
	var visit func(v *flow.Value)
	visit = func(v *flow.Value) {
		switch {
		case !isMeasured(v) || !walk.Meets(v):
		case v == balance:
			isUncapped = true
		case isLesser(v) && isMeasured(v.Args[1]) != isMeasured(v.Args[2]):
			isCapped = true
		default:
			for _, part := range v.Content() {
				visit(part)
			}
		}
	}
	visit(amount)
	return isCapped && !isUncapped
}

// isLesser matches a choice of the lesser of two numbers.
func isLesser(v *flow.Value) bool {
	if v.Op != flow.Choice {
		return false
	}
	cond, then, otherwise := v.Args[0].Bare(), v.Args[1].Bare(), v.Args[2].Bare()
	if cond.Op == flow.Not {
		cond, then, otherwise = cond.Args[0].Bare(), otherwise, then
	}
	return cond.Op == flow.Less && cond.Args[0].Bare().Key == then.Key && cond.Args[1].Bare().Key == otherwise.Key
}

// measuresAnyToken reports whether one of the measured tokens is named by a user, or by a contract that a user named.
// Whatever changes the balance of such a token runs its code.
func (w *window) measuresAnyToken(measured []witness) bool {
	return slices.ContainsFunc(measured, func(found witness) bool {
		if !found.isAnyToken() || !found.facts.Has(ownBalance) {
			return false
		}
		if isVetted(w.Contract, found.contract, w.call.Given) || isVetted(w.Contract, found.contract, w.trace.Final) {
			return false
		}
		// The reward tokens that a fixed pool lists vary with a loop, but no user picks them.
		isAboutInput := isAnswerAboutInput(found.contract) && found.contract.Influence&flow.FromCaller != 0
		return isAboutInput || chosenByUser(w.Contract, found.contract, w.call)
	})
}

// isAnswerAboutInput matches what another contract says of something that a user named, such as the tokens of a position.
func isAnswerAboutInput(v *flow.Value) bool {
	for v = v.Bare(); v.Op == flow.Part; {
		v = v.Args[0].Bare()
	}
	if v.Op == flow.Result {
		return v.Event.Target.Origin&flow.FromInput != 0 || !hasFixedArguments(v.Event)
	}
	return v.Origin&flow.FromResult != 0
}

func hasFixedArguments(call *flow.Event) bool {
	return !slices.ContainsFunc(call.Arguments, func(argument *flow.Value) bool { return !isSetting(argument) })
}
