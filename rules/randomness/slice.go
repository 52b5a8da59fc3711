package randomness

import (
	"math"
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about a number made from block values.
var (
	hashed               = segment.NewFact("hashed", "The number comes out of a hash.")
	scrambledThenReduced = segment.NewFact("scrambled-then-reduced", "A hash or block entropy is brought into a small range.")
	hasBlockEntropy      = segment.NewFact("has-block-entropy", "A block hash, difficulty, prevrandao, coinbase or gas value is mixed in.")
	elapsedTime          = segment.NewFact("elapsed-time", "The number is made from the time since some moment.")
	countsPeriods        = segment.NewFact("counts-periods", "The time is divided into periods.")
	takesDigits          = segment.NewFact("takes-digits", "A loop takes the number apart into decimal digits.")
	committedEarlier     = segment.NewFact("committed-earlier", "The parameter must hash to something that was stored before.")
	storedEarlier        = segment.NewFact("stored-earlier", "An ingredient is read from a slot that some function fills with block entropy.")
	byPeriod             = segment.NewFact("by-period", "The modulus is a minute, or a whole number of hours.")
	byWordSize           = segment.NewFact("by-word-size", "The modulus is the size of an integer type.")
	byLength             = segment.NewFact("by-length", "The modulus is the length of an array.")
	bySmallNumber        = segment.NewFact("by-small-number", "The modulus is a constant of at most a million.")
	byLargeNumber        = segment.NewFact("by-large-number", "The modulus is a constant above a million.")
	byVariable           = segment.NewFact("by-variable", "The modulus is not a constant.")
	isNumber             = segment.NewFact("is-number", "The draw is used as an integer.")
)

// slice makes a sequence of each number drawn from block values: a modulo, or else the last hash or the bare entropy.
func (s *slicer) slice() {
	for _, v := range s.Trace.Values {
		if !v.Reduces() && v.Op != flow.Hash && v.Op != flow.BlockEntropy || !s.drawnFromBlock(v) {
			continue
		}
		if s.Trace.FindUses(); v.Uses&^flow.Logged != 0 && (v.Reduces() || v.Uses&(flow.Reduced|flow.Hashed) == 0) {
			s.sliceDraw(v)
		}
	}
}

func (s *slicer) drawnFromBlock(v *flow.Value) bool {
	switch v.Op {
	case flow.BlockEntropy:
		return v.Name == "blockhash" || v.Name == "difficulty" || v.Name == "prevrandao"
	case flow.Hash:
		return v.Origin&flow.FromBlock != 0
	}
	if v.Args[0].Origin&flow.FromBlock != 0 {
		return true
	}
	if v.Args[0].Origin&flow.FromState == 0 {
		return false
	}
	seeded := false
	s.eachIngredient(v.Args[0], func(part *flow.Value) { seeded = seeded || s.holdsSeed(part) })
	return seeded
}

// holdsSeed reports whether v is read from a slot that some function fills with block entropy.
func (s *slicer) holdsSeed(v *flow.Value) bool {
	if v.Op != flow.Load {
		return false
	}
	holds := s.Contract.StorageOf(v.Slot).Holds
	return holds&flow.FromEntropy != 0 || holds&flow.FromHash != 0 && holds&flow.FromBlock != 0
}

// eachIngredient visits the values that v is made of, outermost first.
func (s *slicer) eachIngredient(v *flow.Value, visit func(*flow.Value)) {
	const most = 100
	queue, seen := []*flow.Value{v}, map[*flow.Value]bool{v: true, nil: true}
	for i := 0; i < len(queue) && i < most; i++ {
		visit(queue[i])
		for _, part := range append(slices.Clip(queue[i].Content()), queue[i].Stored) {
			if !seen[part] {
				queue, seen[part] = append(queue, part), true
			}
		}
	}
}

func (s *slicer) sliceDraw(draw *flow.Value) {
	s.BeginAnyCaller()
	var facts segment.Facts
	seed, mixer := draw, draw
	word := segment.OpWords[draw.Op]
	if draw.Reduces() {
		word = segment.OpWords[flow.Mod]
		seed, facts = draw.Args[0], facts.With(modulusFacts(draw.Args[1]))
	}
	var present [len(segment.OpWords)]*flow.Value
	s.eachIngredient(seed, func(part *flow.Value) {
		present[part.Op] = part
		switch {
		case part.Op == flow.Hash && part.Origin&flow.FromBlock != 0:
			mixer = part
		case part.Op == flow.Sub && part.Args[0].Origin&(flow.FromTime|flow.FromBlockNumber) != 0 && !part.Args[1].Constant():
			facts.Add(elapsedTime)
		case part.Op == flow.Div && part.Args[0].Origin&(flow.FromTime|flow.FromBlockNumber) != 0 && part.Origin&(flow.FromHash|flow.FromEntropy) == 0:
			facts.Add(countsPeriods)
		}
		facts.AddIf(s.holdsSeed(part), storedEarlier)
	})
	for _, op := range [...]flow.Op{flow.Param, flow.Sender, flow.Load, flow.Result, flow.Timestamp, flow.BlockNumber, flow.BlockEntropy} {
		if part := present[op]; part != nil {
			var giver segment.Facts
			if op == flow.Param { // an oracle's word comes from a privileged caller
				giver = s.Access(draw.Use)
				giver.AddIf(s.revealsCommitment(seed), committedEarlier)
			}
			s.Push(segment.OpWords[op], giver, part.Where)
		}
	}
	facts.AddIf(draw.Reduces() && seed.Bare().Op == flow.Varying && draw.Args[1].Is(10), takesDigits)
	facts.AddIf(seed.Origin&flow.FromHash != 0, hashed)
	facts.AddIf(seed.Origin&flow.FromEntropy != 0, hasBlockEntropy)
	facts.AddIf(draw.Reduces() && seed.Origin&(flow.FromHash|flow.FromEntropy) != 0, scrambledThenReduced)
	facts.AddIf(draw.Reduces() || draw.Uses&flow.AsNumber != 0, isNumber)
	facts.AddIf(s.Trace.Entry.ReadOnly(), segment.ReadOnly)
	if draw.Uses&flow.Stored != 0 {
		facts = facts.With(s.LaterUses(draw))
	}
	s.PushSink(word, facts, draw.Where)
	s.PushUses(draw, segment.AnyUse)
	s.Finish(mixer.Where, func(e *segment.Explanation) {
		e.Path(mixer.Where, "mixes values that anyone can read or a block's producer can pick")
		e.Path(draw.Where, "draws a number from them")
		if draw.Use != nil {
			e.Path(draw.Use.Where, "acts on the draw")
		}
		e.Conclude("Use a VRF or a commit-and-reveal scheme.",
			"`%s` can be predicted from block values, and %s.", segment.Quote(segment.InOwnCodeOr(mixer.Where)), segment.ConsequenceOf(draw))
	})
}

// revealsCommitment reports whether an input in seed must hash to something that was stored before.
func (s *slicer) revealsCommitment(seed *flow.Value) bool {
	s.Contract.Spend(len(s.Trace.Values))
	return slices.ContainsFunc(s.Trace.Values, func(v *flow.Value) bool {
		return v.Op == flow.Hash && v.Params&seed.Params != 0 && v.Origin&flow.FromBlock == 0 && v.Uses&flow.Checked != 0
	})
}

func modulusFacts(modulus *flow.Value) segment.Facts {
	const minute, hour = 60, 3600
	switch modulus = modulus.Bare(); {
	case modulus.Op == flow.Length && modulus.Args[0].Type.Kind == resolve.Array, modulus.Op == flow.Load && modulus.Slot.Name == "length":
		return segment.FactsOf(byLength)
	case modulus.Op != flow.Number:
		return segment.FactsOf(byVariable)
	case modulus.Number >= 1<<32 && math.Mod(math.Log2(modulus.Number), 8) == 0:
		return segment.FactsOf(byWordSize)
	case modulus.Number == minute, math.Mod(modulus.Number, hour) == 0:
		return segment.FactsOf(byPeriod)
	case modulus.Number <= 1e6:
		return segment.FactsOf(bySmallNumber)
	}
	return segment.FactsOf(byLargeNumber)
}
