package segment

import (
	"math"
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// Facts about a number made from block values.
var (
	hashed        = fact("hashed")
	scrambledDraw = fact("scrambled-then-reduced")
	hasEntropy    = fact("has-block-entropy")
	elapsedTime   = fact("elapsed-time")
	countsPeriods = fact("counts-periods")
	takesDigits   = fact("takes-digits")
	committed     = fact("committed-earlier")
	fromEarlier   = fact("stored-earlier")
	byPeriod      = fact("by-period")
	byPowerOfTwo  = fact("by-word-size")
	byLength      = fact("by-length")
	bySmallNumber = fact("by-small-number")
	byLargeNumber = fact("by-large-number")
	byVariable    = fact("by-variable")
	isNumber      = fact("is-number")
)

// randomness slices each number drawn from block values: a modulo, or else the last hash or the bare entropy.
func (s *slicer) randomness() {
	for _, v := range s.trace.Values {
		if !v.Reduces() && v.Op != flow.Hash && v.Op != flow.BlockEntropy || !s.drawnFromBlock(v) {
			continue
		}
		if s.trace.FindUses(); v.Uses&^flow.Logged != 0 && (v.Reduces() || v.Uses&(flow.Reduced|flow.Hashed) == 0) {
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
	s.contract.Survey()
	seeded := false
	s.eachIngredient(v.Args[0], func(part *flow.Value) { seeded = seeded || holdsSeed(part) })
	return seeded
}

// holdsSeed reports whether v is read from a slot that some function fills with block entropy.
func holdsSeed(v *flow.Value) bool {
	return v.Op == flow.Load && (v.Slot.Holds&flow.FromEntropy != 0 || v.Slot.Holds&flow.FromHash != 0 && v.Slot.Holds&flow.FromBlock != 0)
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
	s.beginBare()
	var facts Facts
	seed, mixer := draw, draw
	word := opWords[draw.Op]
	if draw.Reduces() {
		word = opWords[flow.Mod]
		seed, facts = draw.Args[0], facts.With(modulusFacts(draw.Args[1]))
	}
	var present [len(opWords)]*flow.Value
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
		facts.addIf(holdsSeed(part), fromEarlier)
	})
	for _, op := range [...]flow.Op{flow.Param, flow.Sender, flow.Load, flow.Result, flow.Timestamp, flow.BlockNumber, flow.BlockEntropy} {
		if part := present[op]; part != nil {
			var giver Facts
			if op == flow.Param { // an oracle's word comes from a privileged caller
				giver = s.access(draw.Use)
				giver.addIf(s.revealsCommitment(seed), committed)
			}
			s.push(opWords[op], giver, part.Where)
		}
	}
	facts.addIf(draw.Reduces() && seed.Bare().Op == flow.Varying && draw.Args[1].Is(10), takesDigits)
	facts.addIf(seed.Origin&flow.FromHash != 0, hashed)
	facts.addIf(seed.Origin&flow.FromEntropy != 0, hasEntropy)
	facts.addIf(draw.Reduces() && seed.Origin&(flow.FromHash|flow.FromEntropy) != 0, scrambledDraw)
	facts.addIf(draw.Reduces() || draw.Uses&flow.AsNumber != 0, isNumber)
	facts.addIf(s.trace.Entry.ReadOnly(), entryReadOnly)
	if draw.Uses&flow.Stored != 0 {
		facts = facts.With(s.laterUses(draw))
	}
	s.pushSink(word, facts, draw.Where)
	s.pushUses(draw, anyUse)
	s.finish(mixer.Where, func(told *story) {
		told.path(mixer.Where, "mixes values that anyone can read or a block's producer can pick")
		told.path(draw.Where, "draws a number from them")
		if draw.Use != nil {
			told.path(draw.Use.Where, "acts on the draw")
		}
		told.conclude("Use a VRF or a commit-and-reveal scheme.",
			"`%s` can be predicted from block values, and %s.", quote(inOwnCodeOr(mixer.Where)), name(consequenceOf(draw)))
	})
}

// revealsCommitment reports whether an input in seed must hash to something that was stored before.
func (s *slicer) revealsCommitment(seed *flow.Value) bool {
	s.contract.Spend(len(s.trace.Values))
	return slices.ContainsFunc(s.trace.Values, func(v *flow.Value) bool {
		return v.Op == flow.Hash && v.Params&seed.Params != 0 && v.Origin&flow.FromBlock == 0 && v.Uses&flow.Checked != 0
	})
}

func modulusFacts(modulus *flow.Value) Facts {
	const minute, hour = 60, 3600
	switch modulus = modulus.Bare(); {
	case modulus.Op == flow.Length && modulus.Args[0].Type.Kind == resolve.Array, modulus.Op == flow.Load && modulus.Slot.Name == "length":
		return factsOf(byLength)
	case modulus.Op != flow.Number:
		return factsOf(byVariable)
	case modulus.Number >= 1<<32 && math.Mod(math.Log2(modulus.Number), 8) == 0:
		return factsOf(byPowerOfTwo)
	case modulus.Number == minute, math.Mod(modulus.Number, hour) == 0:
		return factsOf(byPeriod)
	case modulus.Number <= 1e6:
		return factsOf(bySmallNumber)
	}
	return factsOf(byLargeNumber)
}
