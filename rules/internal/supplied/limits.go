package supplied

import "github.com/stip-ci/stip-ci/internal/flow"

// Limits is the set of things that the code checks about a supplied value.
type Limits uint16

// The members of Limits.
const (
	IsCaller  Limits = 1 << iota // it must be the caller, unless the caller is privileged
	Matched                      // it must equal a value that this call's arguments do not give
	Listed                       // it must be in a record that outsiders cannot extend, here or in a trusted contract
	Consented                    // a record of both it and the caller must be set, as with an allowance
	Signed                       // it is part of a message whose signature is checked
	Committed                    // its hash must have been recorded by a trusted party

	Sometimes    // one of the above is checked, but not on every path
	OpenList     // it must be in a record that anyone can extend
	Denied       // some values are refused
	Rated        // a record that outsiders cannot extend is looked up by it
	PassedOn     // a trusted contract is given it, and may refuse it
	RecordTested // it is stored in a record whose other fields are set elsewhere and tested, as a proposal's votes are
	Hashed       // its hash is checked, looked up or passed on
	SelfSigned   // it is signed, but any account can be the signer

	confining = IsCaller | Matched | Listed | Consented | Signed | Committed
)

// Confine reports whether the limits keep an outsider from naming any value they like.
func (l Limits) Confine() bool { return l&confining != 0 }

// MayVet reports whether any of the limits, if it was not fully understood, might confine the value.
func (l Limits) MayVet() bool { return l&^(Denied|Rated|SelfSigned) != 0 }

// trusts is Confine for a contract that is to be called or believed, to which its own consent is nothing.
func (l Limits) trusts() bool { return (l &^ Consented).Confine() }

// extent says how far the search for a value's limits goes.
type extent uint8

// The values of extent.
const (
	everyLimit   extent = iota
	untilTrusted        // for a question that one confining limit settles
)

// limitsAt gathers what must hold of a value for the transaction to succeed, and for event to run unless it is nil.
func (f *finder) limitsAt(trace *flow.Trace, event *flow.Event, option alternative, reach extent) Limits {
	reader := conditionReader{finder: f, subject: option.value}
	var limits Limits
	for _, when := range option.when {
		limits |= reader.read(when.test, when.holds, deepestCondition)
	}
	if event != nil {
		limits |= reader.readUpTo(event.Given, trace.Final)
	}
	limits |= f.requiredOf(trace, option.value)
	if reach == untilTrusted && limits.trusts() {
		return limits
	}
	mentions := f.mentionsOf(trace, option.value)
	f.contract.Spend(2 * len(mentions))
	for _, mention := range mentions {
		if mention.limits&^limits != 0 && (event == nil || mention.bearsOn(event)) {
			limits |= mention.limits
		}
	}
	if limits.Confine() {
		limits &^= Sometimes
	}
	return limits
}

// requiredOf gives what must hold of v whenever the trace returns.
func (f *finder) requiredOf(trace *flow.Trace, v *flow.Value) Limits {
	limits, known := f.required[valueInTrace{trace, v.Key}]
	if !known {
		limits = conditionReader{finder: f, subject: v}.readUpTo(trace.Final, nil)
		f.required[valueInTrace{trace, v.Key}] = limits
	}
	return limits
}
