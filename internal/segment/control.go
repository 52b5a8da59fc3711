package segment

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// Facts about who chooses a value.
var (
	IsCaller     = NewFact("is-caller", "The value is the caller's address.")
	IsThis       = NewFact("is-this", "The value is the contract's own address.")
	IsConstant   = NewFact("is-constant", "The value is the same in every transaction.")
	IsCreated    = NewFact("is-created", "The value is the address of a contract that this transaction creates.")
	ByCaller     = NewFact("by-caller", "The caller chooses the value in this transaction.")
	ByStoredUser = NewFact("by-stored-user", "A user chose the value in an earlier transaction.")
	ByAdmin      = NewFact("by-admin", "An admin or the deployer chose the value.")
	ByContract   = NewFact("by-contract", "The value is the answer of a contract that users do not choose.")
	ByUnknown    = NewFact("by-unknown", "The value comes from code that was not followed.")
	UserChosen   = NewFact("user-chosen", "A user chooses the value, now or earlier.")
	AllowListed  = NewFact("allow-listed", "A user names the address, and it must be on a trusted list.")
)

// Control says who chooses v.
func (p *Pass) Control(v *flow.Value) (facts Facts) {
	switch {
	case v.IsCaller():
		facts.Add(IsCaller, ByCaller, UserChosen)
	case v.Origin == flow.FromThis:
		facts.Add(IsThis)
	case v.Origin&^flow.FromHash == 0:
		facts.Add(IsConstant)
	case v.Origin&flow.FromCreate != 0:
		facts.Add(IsCreated)
	default:
		control := p.Contract.ControlOf(v)
		facts.AddIf(control&analysis.ByCaller != 0, ByCaller)
		facts.AddIf(control&analysis.ByStoredUser != 0, ByStoredUser)
		if control&analysis.ByUser != 0 {
			facts.Add(UserChosen)
		} else {
			facts.AddIf(control&analysis.ByAdmin != 0, ByAdmin)
			facts.AddIf(control&analysis.ByContract != 0, ByContract)
			facts.AddIf(control&analysis.ByUnknown != 0, ByUnknown)
		}
	}
	return facts
}

// Target says who chooses the address that event calls, and whether it had to be on a list.
func (p *Pass) Target(event *flow.Event) Facts {
	facts := p.Control(event.Target)
	if facts.Has(UserChosen) && !facts.Has(IsCaller) && p.Contract.Vetted(event.Target, event.Given) {
		return FactsOf(AllowListed)
	}
	return facts
}
