package segment

import "github.com/stip-ci/stip-ci/internal/flow"

// Facts about what a stored value does later.
var (
	LaterDecides  = NewFact("later-decides", "A function that changes state branches on the slot in which it is stored.")
	LaterChecked  = NewFact("later-checked", "A function that changes state checks the slot in which it is stored.")
	LaterPaid     = NewFact("later-paid", "The slot in which it is stored sets or decides a payment.")
	LaterReturned = NewFact("later-returned", "A view returns, or branches on, the slot in which it is stored.")
)

// AnyUse lets PushUses show every use.
const AnyUse = ^flow.Use(0)

// PushUses shows what v goes on to do, among the uses that matter to the rule.
func (p *Pass) PushUses(v *flow.Value, among flow.Use) {
	for _, use := range useWords {
		if v.Uses&among&use.use != 0 {
			p.Push(use.word, Facts{}, v.Use.Where)
		}
	}
}

// LaterUses says what the contract does with the slot in which v is first stored.
func (p *Pass) LaterUses(v *flow.Value) (facts Facts) {
	for _, event := range p.EventsAfter(v) {
		if event.Kind != flow.Write || event.Value.Origin&v.Origin == 0 {
			continue
		}
		usage := p.Contract.UsageOf(event.Target.Slot)
		facts.AddIf(usage.Changers&flow.Decides != 0, LaterDecides)
		facts.AddIf(usage.Changers&flow.Checked != 0, LaterChecked)
		facts.AddIf(usage.Changers&(flow.Paid|flow.DecidesPayment|flow.DecidesPayee) != 0, LaterPaid)
		facts.AddIf(usage.Views&(flow.Returned|flow.DecidesReturn) != 0, LaterReturned)
		break
	}
	return facts
}

// ConsequenceOf words a value's weightiest use.
func ConsequenceOf(v *flow.Value) string {
	switch use := v.Use; {
	case v.Uses&flow.DecidesPayee != 0:
		return "decides who is paid"
	case v.Uses&(flow.Paid|flow.DecidesPayment) != 0:
		return "decides a payment"
	case use.Kind == flow.Write:
		return "decides `" + Written(use) + "`"
	case use.Kind == flow.Return:
		return "decides the result"
	}
	return "decides what happens next"
}
