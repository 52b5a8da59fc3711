package randomness

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

type operations struct {
	trace *flow.Trace
	op    flow.Op
}

var bySecondOperand analysis.Cache[operations, map[uint64][]*flow.Value]

// withSecondOperand gives the values of one kind that have two operands, the second of which has a key.
func (s *slicer) withSecondOperand(op flow.Op, key uint64) []*flow.Value {
	found := bySecondOperand.Get(s.Contract, operations{s.Trace, op}, func() map[uint64][]*flow.Value {
		byKey := map[uint64][]*flow.Value{}
		for _, v := range s.ValuesOf(op) {
			if len(v.Args) == 2 {
				byKey[v.Args[1].Key] = append(byKey[v.Args[1].Key], v)
			}
		}
		return byKey
	})[key]
	s.Contract.Spend(len(found))
	return found
}
