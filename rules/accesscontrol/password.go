package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
)

// isPassword matches holding the hash of one argument against one fixed hash, where that argument serves nothing else.
// Nothing binds it to a caller, so whoever has seen it in a transaction can use it.
func (e *entry) isPassword(cond *flow.Value) bool {
	if cond.Op != flow.Equal || cond.Origin&flow.FromHash == 0 {
		return false
	}
	for i, side := range cond.Args {
		parts, known := flow.HashParts(side), cond.Args[1-i]
		if len(parts) != 1 || known.Influence&^(flow.FromState|flow.FromImmutable|flow.FromHash) != 0 {
			continue
		}
		if secret := parts[0].Bare(); secret.Op == flow.Param && !secret.Type.IsAddress() && e.servesOnlyTests(secret) {
			return true
		}
	}
	return false
}

// servesOnlyTests reports whether a parameter goes into no write and no call.
func (e *entry) servesOnlyTests(param *flow.Value) bool {
	e.contract.Spend(len(e.trace.Events))
	depends := func(v *flow.Value) bool { return v != nil && v.Params&param.Params != 0 }
	return !slices.ContainsFunc(e.trace.Events, func(event *flow.Event) bool {
		acts := event.Kind == flow.Write || event.Kind == flow.Call || event.Kind == flow.Missing
		return acts && (depends(event.Value) || depends(event.Target) || slices.ContainsFunc(event.Args, depends))
	})
}
