package delegatecall

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about a function that reads msg.value, where a payable batch can call it.
var (
	valueIsCredited = segment.NewFact("value-is-credited", "The ether that was sent goes into storage.")
	valueIsAPrice   = segment.NewFact("value-meets-a-price", "A check holds the ether that was sent against an amount other than zero.")
	valueIsPassedOn = segment.NewFact("value-is-passed-on", "The ether that was sent, or its amount, goes to another account.")
	paysOwnBalance  = segment.NewFact("pays-own-balance",
		"The function passes on the contract's real balance, which a second call finds empty.")
	valueIsForAdmins = segment.NewFact("value-is-for-admins", "Only a privileged caller can run the function.")
)

// pushSelfCallHazards shows what makes a multicall dangerous: code that trusts msg.value or the tail of msg.data.
func (s *slicer) pushSelfCallHazards(paidRepeatedly bool, refused segment.Facts) {
	if paidRepeatedly {
		s.pushWorstSpender()
	}
	if slices.ContainsFunc(s.Contract.Resolved.Lineage().Missing, func(base string) bool { return strings.Contains(base, "2771") }) {
		s.Push(wordForwarder, refused, s.EntryWhere())
		return
	}
	for _, trace := range s.Contract.Changers() {
		s.Contract.Spend(len(trace.Values))
		at := slices.IndexFunc(trace.Values, isForwardedSender)
		if trace != s.Trace && at >= 0 {
			s.Push(wordForwarder, refused, trace.Values[at].Where)
			return
		}
	}
}

func isForwardedSender(v *flow.Value) bool {
	return v.Op == flow.Choice && v.IsCaller() && v.Origin&flow.FromCalldata != 0
}

// pushWorstSpender shows one function that relies on msg.value, so that harmless ones cannot outvote it.
func (s *slicer) pushWorstSpender() {
	var worst segment.Facts
	var where flow.Where
	for _, trace := range s.Contract.Changers() {
		if trace == s.Trace || !trace.Entry.Payable() {
			continue
		}
		facts, reading := s.spendingFacts(trace)
		if reading != nil && (where.Frame == nil || danger(facts) > danger(worst)) {
			worst, where = facts, reading.Where
		}
	}
	if where.Frame != nil {
		s.Push(wordSpendsPaid, worst, where)
	}
}

func danger(facts segment.Facts) int {
	switch {
	case facts.Has(valueIsForAdmins), facts.Has(paysOwnBalance) && !facts.Has(valueIsCredited):
		return 0
	case facts.Has(valueIsCredited), facts.Has(valueIsAPrice):
		return 2
	}
	return 1
}

// spendingFacts also gives a reading of msg.value that the trace relies on, or nil if it only tests it for zero.
func (s *slicer) spendingFacts(trace *flow.Trace) (facts segment.Facts, reading *flow.Value) {
	s.Contract.Spend(len(trace.Values))
	trace.FindUses()
	for _, v := range trace.Values {
		var found segment.Facts
		switch v.Op {
		case flow.MsgValue:
			found.AddIf(v.Uses&flow.Stored != 0, valueIsCredited)
			found.AddIf(v.Uses&(flow.Paid|flow.Passed) != 0, valueIsPassedOn)
		case flow.Less, flow.Equal:
			testsForZero := v.Args[0].Is(0) || v.Args[1].Is(0)
			found.AddIf(v.Origin&flow.FromMsgValue != 0 && v.Uses&flow.Checked != 0 && !testsForZero, valueIsAPrice)
		case flow.Balance:
			facts.AddIf(v.Uses&flow.Paid != 0 && analysis.BalanceHolder(v).IsThis(), paysOwnBalance)
		}
		if found != (segment.Facts{}) {
			facts, reading = facts.With(found), v
		}
	}
	facts.AddIf(reading != nil && s.Contract.AuthorityAt(trace, trace.Final).Privileged(), valueIsForAdmins)
	return facts, reading
}
