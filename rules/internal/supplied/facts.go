package supplied

import "github.com/stip-ci/stip-ci/internal/segment"

// FreelyNamed is the fact of an Input that is Free.
var FreelyNamed = segment.NewFact("freely-named", "An outsider names the value, and no check confines it.")

var confined = segment.NewFact("confined", "An outsider names the value, but a check confines it on every path.")

var sourceFacts = [...]segment.Fact{
	Constant: segment.IsConstant,
	Self:     segment.IsThis,
	Derived:  segment.NewFact("derived-address", "The address is that of a new contract, or is worked out from a hash."),
	Setting:  segment.NewFact("one-setting", "The value is set once for the deployment, or by an admin."),
	Reported: segment.ByContract,
	Entry:    segment.NewFact("list-entry", "The value is one of many in a list that outsiders do not fill with values of their own."),
	Unknown:  segment.ByUnknown,
	Caller:   segment.IsCaller,
	Answer:   segment.NewFact("named-by-answer", "The value is the answer of a contract that an outsider names."),
	Stored:   segment.NewFact("named-earlier", "The value was an argument of an earlier call that anyone could make."),
	Argument: segment.NewFact("named-by-argument", "The value is an argument of this call, or is decoded from one."),
}

// limitFacts leaves out Denied and Rated, which keep no outsider from naming a value.
var limitFacts = []struct {
	limit Limits
	fact  segment.Fact
}{
	{IsCaller, segment.NewFact("must-be-caller", "The value must be the caller's address, unless the caller is privileged.")},
	{Matched, segment.NewFact("must-match", "The value must equal one that the call's arguments do not give.")},
	{Listed, segment.AllowListed},
	{Consented, segment.NewFact("must-consent", "A record of both the value and the caller must be set, as with an allowance.")},
	{Signed, segment.NewFact("value-is-signed", "The value is part of a message whose signature is checked.")},
	{Committed, segment.NewFact("value-is-committed", "A trusted party must have recorded the value's hash.")},
	{Sometimes, segment.NewFact("sometimes-confined", "A check confines the value on some paths only.")},
	{OpenList, segment.NewFact("on-open-list", "The value must be in a record that anyone can extend.")},
	{PassedOn, segment.NewFact("shown-to-trusted-contract", "A trusted contract is given the value, and may refuse it.")},
	{RecordTested, segment.NewFact("its-record-is-tested", "Other fields of the stored record that holds the value are tested.")},
	{Hashed, segment.NewFact("value-is-hashed", "The value's hash is checked or passed on.")},
	{SelfSigned, segment.NewFact("signed-by-anyone", "The value is signed, but by an account that the caller names.")},
}

// Facts says who supplies the input and what is checked about it.
func (in Input) Facts() segment.Facts {
	facts := segment.FactsOf(sourceFacts[in.Source])
	if in.Source < Caller {
		return facts
	}
	facts.AddIf(in.Free(), FreelyNamed)
	facts.AddIf(in.Picked() && !in.Free(), confined)
	for _, known := range limitFacts {
		// Beside a check that confines the value, the weaker ones say nothing more.
		matters := known.limit.Confine() || !in.Limits.trusts()
		facts.AddIf(matters && in.Limits&known.limit != 0, known.fact)
	}
	return facts
}
