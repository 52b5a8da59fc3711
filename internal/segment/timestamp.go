package segment

import "github.com/stip-ci/stip-ci/internal/flow"

// Facts about what a stored time does later.
var (
	laterDecides  = fact("later-decides")
	laterChecked  = fact("later-checked")
	laterPaid     = fact("later-paid")
	laterReturned = fact("later-returned")
)

// timestamp slices each reading of the time that does more than pass or fail a check.
func (s *slicer) timestamp() {
	const beyondChecks = flow.Stored | flow.Decides | flow.Paid | flow.Returned | flow.DecidesReturn | flow.DecidesWrite | flow.DecidesPayment
	for _, v := range s.trace.Values {
		if v.Op != flow.Timestamp || inDependency(v.Where) {
			continue
		}
		if s.trace.FindUses(); v.Uses&beyondChecks == 0 {
			continue
		}
		s.beginBare()
		var facts Facts
		if v.Uses&flow.Stored != 0 {
			facts = s.laterUses(v)
		}
		s.pushSink(opWords[flow.Timestamp], facts, v.Where)
		s.pushUses(v, anyUse)
		s.finish(v.Where, func(told *story) {
			told.path(v.Where, "reads the block's time")
			told.step(v.Use.Where, "depends on it")
			told.conclude("Make sure that a shift of some seconds gains nobody anything.",
				"`%s` %s, and the block's producer has some say over it.", quote(v.Where), name(consequenceOf(v)))
		})
	}
}

// laterUses says what the contract does with the slot in which v is first stored.
func (s *slicer) laterUses(v *flow.Value) (facts Facts) {
	following := s.trace.Events[min(int(v.At), len(s.trace.Events)):]
	for _, event := range following[:min(len(following), lookAhead)] {
		if event.Kind != flow.Write || event.Value.Origin&v.Origin == 0 {
			continue
		}
		usage := s.contract.UsageOf(event.Target.Slot)
		facts.addIf(usage.Changers&flow.Decides != 0, laterDecides)
		facts.addIf(usage.Changers&flow.Checked != 0, laterChecked)
		facts.addIf(usage.Changers&(flow.Paid|flow.DecidesPayment|flow.DecidesPayee) != 0, laterPaid)
		facts.addIf(usage.Views&(flow.Returned|flow.DecidesReturn) != 0, laterReturned)
		break
	}
	return facts
}

// consequenceOf words a value's weightiest use.
func consequenceOf(v *flow.Value) string {
	switch use := v.Use; {
	case v.Uses&flow.DecidesPayee != 0:
		return "decides who is paid"
	case v.Uses&(flow.Paid|flow.DecidesPayment) != 0:
		return "decides a payment"
	case use.Kind == flow.Write:
		return "decides `" + written(use) + "`"
	case use.Kind == flow.Return:
		return "decides the result"
	}
	return "decides what happens next"
}
