package analysis

import "github.com/stip-ci/stip-ci/internal/flow"

// sortedValues holds the values of a trace by their kind. Those of kind op begin at start[op].
type sortedValues struct {
	values []*flow.Value
	start  [flow.OpCount + 1]int32
}

var valuesByOp Cache[*flow.Trace, *sortedValues]

// ValuesOf gives a trace's values of one kind, in order. The values are gone through once for all who ask.
func (c *Contract) ValuesOf(trace *flow.Trace, op flow.Op) []*flow.Value {
	if !trace.Makes(op) {
		return nil
	}
	sorted := valuesByOp.Get(c, trace, func() *sortedValues {
		c.Spend(len(trace.Values))
		return sortByOp(trace.Values)
	})
	start, end := sorted.start[op], sorted.start[op+1]
	c.Spend(int(end - start))
	return sorted.values[start:end:end]
}

func sortByOp(values []*flow.Value) *sortedValues {
	sorted := &sortedValues{values: make([]*flow.Value, len(values))}
	for _, v := range values {
		sorted.start[v.Op+1]++
	}
	for op := range flow.OpCount {
		sorted.start[op+1] += sorted.start[op]
	}
	next := sorted.start
	for _, v := range values {
		sorted.values[next[v.Op]] = v
		next[v.Op]++
	}
	return sorted
}
