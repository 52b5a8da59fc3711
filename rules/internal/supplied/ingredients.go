package supplied

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// Ingredients are the arguments, reads of storage, answers and balances that an amount is worked out from.
type Ingredients []*flow.Value

// Ingredients takes amounts apart. It goes on into the numbers that another contract was given to work with.
// It starts a walk, so it must not be called during another.
func (p Pass) Ingredients(amounts ...*flow.Value) Ingredients {
	return p.takeApartOnce(&ingredientsOf, amounts, (*flow.Value).Content)
}

var ingredientsOf, gainsOf analysis.Cache[*flow.Value, Ingredients]

// Gains is Ingredients without what is only subtracted, such as the part of a reward that was paid before,
// and without exponents, such as a token's decimals.
func (p Pass) Gains(amounts ...*flow.Value) Ingredients {
	partsOf := func(v *flow.Value) []*flow.Value {
		if v.Op == flow.Sub || v.Op == flow.Pow {
			return v.Args[:1]
		}
		return v.Content()
	}
	return p.takeApartOnce(&gainsOf, amounts, partsOf)
}

var ingredientsOfCall analysis.Cache[*flow.Event, Ingredients]

// IngredientsOfCall is Ingredients for all the arguments of a call.
func (p Pass) IngredientsOfCall(call *flow.Event) Ingredients {
	return ingredientsOfCall.Get(p.Contract, call, func() Ingredients { return p.Ingredients(call.Arguments...) })
}

// takeApartOnce remembers single amounts, which every effect of a long function asks about again.
func (p Pass) takeApartOnce(
	cache *analysis.Cache[*flow.Value, Ingredients], amounts []*flow.Value, partsOf func(*flow.Value) []*flow.Value,
) Ingredients {
	find := func() Ingredients { return slices.Clip(p.takeApart(amounts, partsOf)) }
	if len(amounts) == 1 {
		return cache.Get(p.Contract, amounts[0], find)
	}
	return find()
}

func (p Pass) takeApart(amounts []*flow.Value, partsOf func(*flow.Value) []*flow.Value) (found Ingredients) {
	const most = 200
	queue := append(make([]*flow.Value, 0, most), amounts...)
	walk := p.Contract.NewWalk()
	for i, met := 0, 1; i < len(queue) && met < most; i++ {
		v := queue[i]
		if v == nil || v.Constant() || !walk.Meets(v) {
			continue
		}
		met++
		switch whole := Whole(v); whole.Op {
		case flow.Result:
			found = append(found, whole)
			for _, arg := range whole.Event.Args {
				if !arg.Type.IsAddress() {
					queue = append(queue, arg)
				}
			}
		case flow.Load:
			found, queue = append(found, whole), append(queue, whole.Stored)
		case flow.Param, flow.Calldata, flow.MsgValue, flow.Balance:
			found = append(found, Plain(v))
		default:
			queue = append(queue, partsOf(v)...)
		}
	}
	p.Contract.Spend(2 * len(queue))
	return found
}

// Has reports whether an ingredient passes a test.
func (list Ingredients) Has(test func(*flow.Value) bool) bool { return slices.ContainsFunc(list, test) }

// HasOp reports whether an ingredient is of a kind.
func (list Ingredients) HasOp(op flow.Op) bool {
	return list.Has(func(v *flow.Value) bool { return v.Op == op })
}

// Meet reports whether two amounts have an ingredient in common, other than a setting such as a fee rate.
func (list Ingredients) Meet(other Ingredients) bool {
	return list.Has(func(v *flow.Value) bool {
		isSetting := v.Op == flow.Load && len(v.Args) == 0
		return !isSetting && other.Has(func(w *flow.Value) bool { return Same(v, w) })
	})
}

// Measured reports whether the amount is the change in one of the contract's balances, or nothing but such a balance.
func (list Ingredients) Measured(counts func(balance *flow.Value) bool) bool {
	return list.Has(func(v *flow.Value) bool {
		readAgain := func(other *flow.Value) bool { return other != v && other.Key == v.Key }
		return analysis.IsOwnBalance(v) && counts(v) && (len(list) == 1 || list.Has(readAgain))
	})
}
