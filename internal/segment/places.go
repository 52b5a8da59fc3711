package segment

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// PlaceOf gives the source text that a place in a trace stands for.
func PlaceOf(where flow.Where) Place { return Place{where.Frame.Function.Unit.Source, where.Span} }

func functionOf(function *resolve.Function) Function {
	named := Function{Name: function.Decl.Name, Place: Place{function.Unit.Source, function.Decl.Span}}
	if function.Contract != nil {
		named.Contract = function.Contract.Decl.Name
	}
	return named
}

// InDependency reports whether a place lies in code that the user imports and did not write.
func InDependency(where flow.Where) bool { return where.Frame.Function.Unit.Source.Dependency }

// InOwnCode climbs from where to the nearest call that the user wrote. Its Frame is nil if there is none.
func InOwnCode(where flow.Where) flow.Where {
	for where.Frame != nil && InDependency(where) {
		where = where.Frame.Caller
	}
	return where
}

// InOwnCodeOr is InOwnCode, or where itself if the user wrote no part of the way to it.
func InOwnCodeOr(where flow.Where) flow.Where {
	if own := InOwnCode(where); own.Frame != nil {
		return own
	}
	return where
}

// OutsideLibraries climbs out of general-purpose code, where what is wrong is how it is used.
func OutsideLibraries(where flow.Where) flow.Where {
	for where.Frame.Caller.Frame != nil {
		if owner := where.Frame.Function.Contract; owner != nil && owner.Decl.Kind != solparser.Library {
			break
		}
		where = where.Frame.Caller
	}
	return where
}

// InEntry gives the place in the entry point that leads to where.
func InEntry(where flow.Where) flow.Where {
	for where.Frame.Caller.Frame != nil {
		where = where.Frame.Caller
	}
	return where
}

// Meet climbs from two places to the innermost function that leads to both.
func Meet(a, b flow.Where) (flow.Where, flow.Where) {
	for a.Frame != b.Frame {
		if a.Frame.Depth >= b.Frame.Depth {
			a = a.Frame.Caller
		} else {
			b = b.Frame.Caller
		}
	}
	return a, b
}

// InsideModifier gives the line of the modifier used at outer that leads to where, or outer if that is no modifier.
func InsideModifier(where, outer flow.Where) flow.Where {
	for ; where.Frame != nil; where = where.Frame.Caller {
		if where.Frame.Caller == outer && where.Frame.Function.Decl.Kind == solparser.Modifier && !InDependency(where) {
			return where
		}
	}
	return outer
}
