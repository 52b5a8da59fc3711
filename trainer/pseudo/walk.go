package pseudo

import (
	"math/rand/v2"

	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// longestDraw is the most tokens that a drawn sequence keeps.
const longestDraw = 300

// walk draws a sequence. One that wanders for long is cut to the part around its sink.
func (c *chain) walk(random *rand.Rand) (drawn dataset.Sequence) {
	const mostSteps = 20 * longestDraw // ends the walk in a damaged chain
	for steps, at := 0, c.next(0, random); at != 0 && steps < mostSteps; steps, at = steps+1, c.next(at, random) {
		if c.states[at].side == atSink {
			drawn.Sink = len(drawn.Tokens)
		}
		if c.states[at].side != silent {
			drawn.Tokens = append(drawn.Tokens, c.states[at].Token)
		}
	}
	start := max(0, min(drawn.Sink-longestDraw/2, len(drawn.Tokens)-longestDraw))
	return dataset.Sequence{Tokens: drawn.Tokens[start:min(start+longestDraw, len(drawn.Tokens))], Sink: drawn.Sink - start}
}

func (c *chain) next(from int, random *rand.Rand) int {
	total := 0
	for _, l := range c.states[from].links {
		total += l.count
	}
	pick := random.IntN(max(total, 1))
	for _, l := range c.states[from].links {
		pick -= l.count
		if pick < 0 {
			return l.to
		}
	}
	return 0
}
