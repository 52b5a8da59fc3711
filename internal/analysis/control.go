package analysis

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// Control is the set of parties that choose a value.
type Control uint8

// The members of Control. A constant has none.
const (
	ByCaller     Control = 1 << iota // in this transaction
	ByStoredUser                     // anyone, in an earlier one
	ByAdmin                          // or by the deployer
	ByContract                       // the answer of a contract that users do not choose
	ByUnknown

	// ByUser is a choice by any user, in this call or in an earlier one.
	ByUser = ByCaller | ByStoredUser
)

// ControlOf says who chooses v.
func (c *Contract) ControlOf(v *flow.Value) Control {
	budget := 64
	return c.controlOf(v, &budget)
}

func (c *Contract) controlOf(v *flow.Value, budget *int) (control Control) {
	if v.Origin&(flow.FromState|flow.FromResult) == 0 || *budget <= 0 {
		if v.Origin&flow.FromCaller != 0 {
			control |= ByCaller
		}
		if v.Origin&(flow.FromImmutable|flow.FromState) != 0 {
			control |= ByAdmin
		}
		if v.Origin&flow.FromUnknown != 0 {
			control |= ByUnknown
		}
		return control
	}
	*budget--
	switch v.Op {
	case flow.Load, flow.Ref:
		control = ByAdmin
		if c.UserValued(v.Slot) {
			control = ByStoredUser
		}
		if v.Stored != nil {
			control |= c.controlOf(v.Stored, budget)
		}
	case flow.Result:
		control = c.controlOf(v.Event.Target, budget) & ByUser
		if control == 0 {
			control = ByContract
		}
		if v.Event.Known.Answer == protocol.TokenOwner {
			control |= ByStoredUser
		}
	default:
		for _, arg := range v.Content() {
			control |= c.controlOf(arg, budget)
		}
	}
	return control
}
