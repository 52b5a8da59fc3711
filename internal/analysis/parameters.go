package analysis

import "github.com/stip-ci/stip-ci/internal/flow"

// Parameters gives the values of a trace's entry point's parameters, in order. One that points into storage is left out.
func Parameters(trace *flow.Trace) (params []*flow.Value) {
	for _, v := range trace.Values {
		if len(params) == len(trace.Entry.Decl.Params) {
			break
		}
		if v.Op == flow.Param {
			params = append(params, v)
		}
	}
	return params
}
