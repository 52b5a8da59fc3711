package segment

import "github.com/stip-ci/stip-ci/internal/flow"

// Facts about the keys of a place in storage.
var (
	KeyedByCaller = NewFact("keyed-by-caller", "The place is looked up by the caller's address.")
	KeyedByInput  = NewFact("keyed-by-input", "The place is looked up by a parameter.")
	KeyedByThis   = NewFact("keyed-by-this", "The place is looked up by the contract's own address.")
	Unkeyed       = NewFact("unkeyed", "The place is a plain variable, with no key or index.")
)

// WriteWord says how a write changes its slot.
func WriteWord(write *flow.Event) Word {
	value := write.Value.Bare()
	adjusts := func(op flow.Op, operand int) bool {
		return value.Op == op && value.Args[operand].Key == write.Target.Key
	}
	switch {
	case value.Is(0):
		return WordWriteZero
	case value.Constant():
		return WordWriteConstant
	case adjusts(flow.Add, 0), adjusts(flow.Add, 1):
		return WordWriteAdd
	case adjusts(flow.Sub, 0):
		return WordWriteSubtract
	case value.Origin&^(flow.FromTime|flow.FromBlockNumber) == 0:
		return WordWriteTime
	}
	return WordWrite
}

// KeyFacts says what a place in storage is looked up by.
func KeyFacts(ref *flow.Value) (facts Facts) {
	switch {
	case len(ref.Args) == 0:
		facts.Add(Unkeyed)
	case ref.KeyedBy(flow.FromSender):
		facts.Add(KeyedByCaller)
	case ref.KeyedBy(flow.FromInput):
		facts.Add(KeyedByInput)
	case ref.KeyedBy(flow.FromThis):
		facts.Add(KeyedByThis)
	}
	return facts
}
