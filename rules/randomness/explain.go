package randomness

import (
	"cmp"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

const remedy = "Use a VRF or a commit-and-reveal scheme."

func explain(e *segment.Explanation, d *draw) {
	source, origin := &d.recipe, d.site()
	if d.stored != nil && !d.scrambled() {
		source = &d.stored.recipe
	}
	if source.scrambled() {
		origin = source.origin()
	}
	// A seed, and every number that is drawn from it, are one flaw.
	if own := segment.InOwnCode(origin); own.Frame != nil {
		e.Flaw = segment.PlaceOf(own)
	}
	if source.reading != nil {
		e.Path(source.reading.Where, "reads a value that anyone can see, or that the block's producer can pick")
	}
	if source.mixer != nil {
		e.Path(source.mixer.Where, "hashes it, which hides nothing")
	}
	if source != &d.recipe {
		e.Step(d.stored.write.Where, "stores the seed, where anyone can read it")
	}
	e.Path(d.Where, "draws a number")
	e.Path(d.Use.Where, "acts on the draw")

	at, consequence := segment.Quote(segment.InOwnCodeOr(d.site())), segment.ConsequenceOf(d.Value)
	if source != &d.recipe {
		seed := segment.Written(d.stored.write)
		e.Conclude(remedy, "`%s` can be predicted from the block values stored in `%s`, and %s.", at, seed, consequence)
		return
	}
	e.Conclude(remedy, "`%s` can be predicted from block values, and %s.", at, consequence)
}

// origin gives the place where a scrambled number is made.
func (r *recipe) origin() flow.Where { return cmp.Or(r.mixer, r.parts[flow.BlockEntropy]).Where }
