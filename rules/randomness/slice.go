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
	storedEarlier        = segment.NewFact("stored-earlier",
		"An ingredient is read from a slot that some function fills with block entropy.")
	storedWithSecret = segment.NewFact("stored-with-secret", "What an oracle has called back with also goes into the stored seed.")
)

// Facts about a modulus.
var (
	byPeriod      = segment.NewFact("by-period", "The modulus is a minute, or a whole number of hours.")
	byWordSize    = segment.NewFact("by-word-size", "The modulus is the size of an integer type.")
	byLength      = segment.NewFact("by-length", "The modulus is the length of an array.")
	bySmallNumber = segment.NewFact("by-small-number", "The modulus is a constant of at most a million.")
	byLargeNumber = segment.NewFact("by-large-number", "The modulus is a constant above a million.")
	byVariable    = segment.NewFact("by-variable", "The modulus is not a constant.")
)

// Facts about what a draw is used for.
var (
	isNumber           = segment.NewFact("is-number", "The draw is used as an integer.")
	laterDrawnFrom     = segment.NewFact("later-drawn-from", "The slot in which it is stored is brought into a range, or read as a number.")
	roundsDown         = segment.NewFact("rounds-down", "The remainder is taken off again, which rounds the number to a multiple.")
	hashedAgain        = segment.NewFact("hashed-again", "The remainder goes into a further hash.")
	picksCharacter     = segment.NewFact("picks-a-character", "The draw picks a character of a text.")
	foreseeableOutcome = segment.NewFact("foreseeable-outcome",
		"A scrambled number with no secret in it is brought into a range and changes state or a payment, for no other known purpose.")
	otherPurposes = segment.FactsOf(sizesATrade, setsADelay, inProofCheck, nothingToWin, picksCharacter, byWordSize, namesRecord, stepsCounter,
		picksService)
)

// draw is a number taken from block values: a modulo, or else the last hash or the bare entropy.
type draw struct {
	*flow.Value
	// seed is what a modulo or mask reduces, or else the draw itself.
	seed *flow.Value
	recipe
}

func (s *slicer) slice() {
	if !s.mayDraw() {
		return
	}
	for _, v := range s.Trace.Values {
		if !mayBeDrawn(v) || !s.isUsedAsIs(v) {
			continue
		}
		seed := v
		if v.Reduces() {
			seed = v.Args[0]
		}
		stored := findStoredSeed(s.Contract, seed)
		if stored == nil && seed.Origin&flow.FromBlock == 0 {
			continue
		}
		d := draw{v, seed, recipeOf(s.Contract, seed)}
		d.stored = stored
		// A mask draws only from what was scrambled: on a time it tests bits, as maths libraries do.
		if v.Op != flow.BitAnd || d.scrambled() || stored != nil {
			s.sliceDraw(&d)
		}
	}
}

// mayDraw is false for a trace that lacks the kinds of value which mayBeDrawn looks for.
func (s *slicer) mayDraw() bool {
	makes := s.Trace.Makes
	return makes(flow.Mod) || makes(flow.BlockEntropy) ||
		makes(flow.Hash) && (makes(flow.Timestamp) || makes(flow.BlockNumber) || makes(flow.BitAnd))
}

// isUsedAsIs reports whether v is the last step of a draw, and goes on to do more than be logged.
func (s *slicer) isUsedAsIs(v *flow.Value) bool {
	s.Trace.FindUses()
	isLastStep := v.Reduces() || v.Uses&(flow.Reduced|flow.Hashed) == 0
	return isLastStep && v.Uses&^flow.Logged != 0
}

func mayBeDrawn(v *flow.Value) bool {
	switch v.Op {
	case flow.BlockEntropy:
		return v.Name == "blockhash" || v.Name == "difficulty" || v.Name == "prevrandao"
	case flow.Hash:
		return v.Origin&flow.FromBlock != 0
	case flow.Mod, flow.BitAnd:
		return v.Reduces() && v.Args[0].Origin&(flow.FromBlock|flow.FromState) != 0
	}
	return false
}

// shownIngredients are the kinds of ingredient that get a token, in order.
var shownIngredients = [...]flow.Op{flow.Param, flow.Sender, flow.Load, flow.Result, flow.Timestamp, flow.BlockNumber, flow.BlockEntropy}

func (s *slicer) sliceDraw(d *draw) {
	s.BeginAnyCaller()
	hasSecret := d.stored != nil && d.stored.hasSecret
	for _, op := range shownIngredients {
		part := d.parts[op]
		if part == nil {
			continue
		}
		var giver segment.Facts
		if op == flow.Param { // an oracle's word comes from a privileged caller
			giver = s.Access(d.Use)
			giver.AddIf(s.revealsCommitment(d.seed), committedEarlier)
			hasSecret = hasSecret || giver.Has(committedEarlier) || !giver.Has(segment.OpenToUsers)
		}
		s.Push(segment.OpWords[op], giver, part.Where)
	}
	word, facts := segment.OpWords[d.Op], seedFacts(d).With(s.useFacts(d)).With(s.purposeFacts(d))
	if d.Reduces() {
		word, facts = segment.OpWords[flow.Mod], facts.With(modulusFacts(d.Args[1]))
	}
	const effects = flow.Stored | flow.Paid | flow.DecidesWrite | flow.DecidesCall | flow.DecidesPayment | flow.DecidesPayee
	hasEffect, hasOtherPurpose := d.Uses&effects != 0 && !s.Trace.Entry.ReadOnly(), facts.HasAny(otherPurposes)
	facts.AddIf(facts.Has(scrambledThenReduced) && hasEffect && !hasSecret && !hasOtherPurpose, foreseeableOutcome)
	s.PushSink(word, facts, d.Where)
	s.PushUses(d.Value, segment.AnyUse)
	s.Finish(d.site(), func(e *segment.Explanation) { explain(e, d) })
}

func (d *draw) site() flow.Where {
	if d.mixer != nil {
		return d.mixer.Where
	}
	return d.Where
}

func seedFacts(d *draw) (facts segment.Facts) {
	facts.AddIf(d.elapsed, elapsedTime)
	facts.AddIf(d.inPeriods, countsPeriods)
	facts.AddIf(d.stored != nil, storedEarlier)
	facts.AddIf(d.stored != nil && d.stored.hasSecret, storedWithSecret)
	facts.AddIf(d.parts[flow.Hash] != nil, hashed)
	facts.AddIf(d.seed.Origin&flow.FromEntropy != 0, hasBlockEntropy)
	facts.AddIf(d.Reduces() && (d.scrambled() || d.stored != nil), scrambledThenReduced)
	facts.AddIf(d.Reduces() && d.seed.Bare().Op == flow.Varying && d.Args[1].Is(10), takesDigits)
	return facts
}

func (s *slicer) useFacts(d *draw) (facts segment.Facts) {
	facts.AddIf(d.Reduces() || d.Uses&flow.AsNumber != 0, isNumber)
	facts.AddIf(s.Trace.Entry.ReadOnly(), segment.ReadOnly)
	if d.Uses&flow.Stored != 0 {
		facts = facts.With(s.LaterUses(d.Value))
		facts.AddIf(!d.Reduces() && s.isDrawnFromLater(d), laterDrawnFrom)
	}
	if !d.Reduces() {
		return facts
	}
	facts.AddIf(d.Uses&flow.Hashed != 0, hashedAgain)
	found := s.purposesOfTrace()
	facts.AddIf(found.remaindersTakenOff[operandKeys{d.seed.Key, d.Key}], roundsDown)
	facts.AddIf(found.quotients[operandKeys{d.seed.Key, d.Args[1].Key}] && !d.scrambled() && d.stored == nil, countsPeriods)
	facts.AddIf(found.characterIndices[d.Key], picksCharacter)
	return facts
}

// isDrawnFromLater tells a stored seed from a stored commitment, which is only ever compared or hashed again.
func (s *slicer) isDrawnFromLater(d *draw) bool {
	return slices.ContainsFunc(s.EventsAfter(d.Value), func(event *flow.Event) bool {
		if event.Kind != flow.Write || event.Value.Origin&d.Origin != d.Origin {
			return false
		}
		usage := s.Contract.UsageOf(event.Target.Slot)
		uses := usage.Changers | usage.Views
		isKeptAsHash := event.Target.Type.Kind == resolve.FixedBytes && d.Uses&flow.AsKey == 0 // a set of ids keeps them so too
		return uses&flow.Reduced != 0 || uses&flow.AsNumber != 0 && isKeptAsHash
	})
}

// revealsCommitment reports whether an input in seed must hash to something that was stored before.
func (s *slicer) revealsCommitment(seed *flow.Value) bool {
	return slices.ContainsFunc(s.ValuesOf(flow.Hash), func(v *flow.Value) bool {
		return v.Params&seed.Params != 0 && v.Origin&flow.FromBlock == 0 && v.Uses&flow.Checked != 0
	})
}

func modulusFacts(modulus *flow.Value) segment.Facts {
	const minute, hour = 60, 3600
	modulus = modulus.Bare()
	switch {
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
