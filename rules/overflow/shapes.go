package overflow

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// shapes says which operators the numbers of a trace go into.
type shapes struct {
	// compared holds the stored numbers that go into a comparison.
	compared keySet
	// writtenBack holds the operations whose result replaces their stored operand.
	writtenBack keySet
	// scaled holds the numbers that a checked product multiplies by something that the caller does not choose.
	scaled keySet
	// masked and addresses hold what goes into an operation on bits, and what is turned into an address.
	masked, addresses keySet
	// unpacked holds the words whose high bits are taken out by a shift, each with the bit at which it is cut.
	unpacked keySet
}

func cutAt(word *flow.Value, bit float64) uint64 { return word.Key + uint64(bit) }

func findShapes(contract *analysis.Contract, trace *flow.Trace) *shapes {
	contract.Spend(len(trace.Values) + len(trace.Events))
	found := &shapes{}
	for _, v := range trace.Values {
		found.note(v)
	}
	for _, event := range trace.Events {
		if event.Kind != flow.Write {
			continue
		}
		if _, adjusts := analysis.AdjustmentOf(event); adjusts {
			found.writtenBack.add(event.Value.Key)
		}
	}
	return found
}

func (s *shapes) note(v *flow.Value) {
	switch v.Op {
	case flow.Load:
		if v.Uses&flow.Compared != 0 {
			s.compared.add(v.Key)
		}
	case flow.Mul:
		s.noteScaling(v)
	case flow.BitAnd, flow.BitOr, flow.BitXor, flow.ShiftRight:
		for _, operand := range v.Args {
			if operand.Bare().Wraps {
				s.masked.add(operand.Key)
			}
		}
		if by := v.Args[1].Bare(); v.Op == flow.ShiftRight && by.Op == flow.Number {
			s.unpacked.add(cutAt(v.Args[0], by.Number))
		}
	case flow.Convert:
		if v.Type.IsAddress() {
			s.addresses.add(v.Key)
		}
	}
}

func (s *shapes) noteScaling(product *flow.Value) {
	if product.Wraps || product.Type.Signed {
		return
	}
	for i, factor := range product.Args {
		if rate := product.Args[1-i]; rate.Origin&flow.FromInput == 0 && !rate.Is(1) {
			s.scaled.add(factor.Key)
		}
	}
}

// isScaled matches a number that a rate keeps well below the top of a word: it is multiplied by one with a check, or divided by one.
func (s *shapes) isScaled(v *flow.Value) bool {
	return s.scaled.has(v.Key) || v.Op == flow.Div && v.Args[1].Origin&flow.FromInput == 0
}
