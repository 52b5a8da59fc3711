package randomness

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// recipe is what a number is made of.
type recipe struct {
	// parts holds one ingredient of each kind.
	parts [flow.Counter + 1]*flow.Value
	// mixer is the innermost hash of block values, and reading the first block value. Either may be nil.
	mixer, reading *flow.Value
	// stored is the recipe of a seed that some function has stored, or nil.
	stored *storedSeed

	elapsed, inPeriods bool
}

// storedSeed is a write of a block hash, or of a hash of block values.
type storedSeed struct {
	write *flow.Event
	recipe
	// hasSecret is set if an oracle's word goes into it.
	hasSecret bool
}

// scrambled reports whether the number is made to look random, and is not just a time or a block's number.
func (r *recipe) scrambled() bool { return r.mixer != nil || r.parts[flow.BlockEntropy] != nil }

const clock = flow.FromTime | flow.FromBlockNumber

// eachIngredient visits the values that v is made of, outermost first.
func eachIngredient(contract *analysis.Contract, v *flow.Value, visit func(*flow.Value)) {
	const most = 100
	walk, queue := contract.NewWalk(), make([]*flow.Value, 0, 2*most)
	meet := func(part *flow.Value) {
		if walk.Meets(part) {
			queue = append(queue, part)
		}
	}
	meet(v)
	for i := 0; i < len(queue) && len(queue) < most; i++ {
		for _, part := range queue[i].Content() {
			meet(part)
		}
		meet(queue[i].Stored)
	}
	for _, part := range queue[:min(len(queue), most)] {
		visit(part) // which may start a walk of its own
	}
}

// recipeOf looks only at the present transaction.
func recipeOf(contract *analysis.Contract, v *flow.Value) (r recipe) {
	eachIngredient(contract, v, func(part *flow.Value) {
		r.parts[part.Op] = part
		switch part.Op {
		case flow.Timestamp, flow.BlockNumber, flow.BlockEntropy:
			if r.reading == nil {
				r.reading = part
			}
		case flow.Hash:
			if part.Origin&flow.FromBlock != 0 {
				r.mixer = part
			}
		case flow.Sub:
			r.elapsed = r.elapsed || part.Args[0].Origin&clock != 0 && !part.Args[1].Constant()
		case flow.Div:
			r.inPeriods = r.inPeriods || part.Args[0].Origin&clock != 0 && part.Origin&(flow.FromHash|flow.FromEntropy) == 0
		}
	})
	return r
}

// findStoredSeed looks among the ingredients of v for a slot that some function fills with block entropy.
func findStoredSeed(contract *analysis.Contract, v *flow.Value) (seed *storedSeed) {
	if v.Origin&flow.FromState == 0 {
		return nil
	}
	eachIngredient(contract, v, func(part *flow.Value) {
		if seed == nil && part.Op == flow.Load {
			seed = seeds.Get(contract, part.Slot, func() *storedSeed { return seedIn(contract, part.Slot) })
		}
	})
	return seed
}

var seeds analysis.Cache[*flow.Slot, *storedSeed]

func seedIn(contract *analysis.Contract, slot *flow.Slot) *storedSeed {
	if contract.StorageOf(slot).Holds&flow.FromBlock == 0 {
		return nil
	}
	writes := slices.Collect(contract.Writes(slot))
	for _, constructor := range contract.Constructors() {
		trace := contract.Trace(constructor)
		for _, event := range trace.Events {
			writes = append(writes, analysis.Access{Trace: trace, Event: event})
		}
	}
	contract.Spend(len(writes))
	for _, access := range writes {
		write := access.Event
		if write.Kind != flow.Write || write.Target.Slot != slot || write.Value.Origin&flow.FromBlock == 0 {
			continue
		}
		made := recipeOf(contract, write.Value)
		if made.scrambled() && made.reading != nil {
			return &storedSeed{write, made, made.parts[flow.Param] != nil && isOraclesAnswer(contract, access.Trace)}
		}
	}
	return nil
}

// isOraclesAnswer matches an oracle's well-known callback, or any function that only one trusted contract can call.
func isOraclesAnswer(contract *analysis.Contract, trace *flow.Trace) bool {
	return analysis.CallbackOf(trace.Entry) == analysis.MessageCallback ||
		slices.ContainsFunc(contract.Guards(trace), func(guard analysis.Guard) bool {
			return guard.Authority.Privileged() && guard.Against.Bare().Type.Contract != nil
		})
}
