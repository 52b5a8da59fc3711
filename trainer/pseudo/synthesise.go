package pseudo

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

// Space is what is optimised to make a pseudo-sample.
type Space int

const (
	// Choices are noisy odds for each position's word and facts. They start near a draw, and end as tokens.
	Choices Space = iota
	// Noise is the paper's: a free Gaussian vector at each position.
	Noise
)

const (
	synthesisSteps     = 20
	synthesisPositions = 4096
	// startingLogOdds is how strongly each word and fact of a draft is favoured at the start.
	startingLogOdds = 8
)

// Synthesise makes count pseudo-samples by gradient descent, the paper's equations 1 to 3: the model's pooled
// features of each approach a target, which is drawn from the stored mean and deviation of its class.
func (s Statistics) Synthesise(
	ctx context.Context, model network.Model, space Space, count int, random *rand.Rand,
) (items []network.Item, err error) {
	features := model.Format().Features
	if slices.ContainsFunc(s, func(c *Class) bool { return len(c.mean) != features }) {
		return nil, fmt.Errorf("the statistics are not of a model with %d features", features)
	}
	var drafts []network.Item
	var targets []float32
	for i := 0; i < count && len(s) > 0; i++ {
		class := s[i%len(s)]
		draft := class.Draw(random)
		// A draft is kept short enough for any batch to hold it, so that all batches have one shape.
		if len(draft.Tokens) == 0 || len(draft.Tokens)*model.Format().Repeat > synthesisPositions/2 {
			continue
		}
		drafts = append(drafts, draft)
		for j, mean := range class.mean {
			targets = append(targets, max(0, mean+class.deviation[j]*float32(random.NormFloat64())))
		}
	}
	if len(drafts) == 0 {
		return nil, nil
	}
	model.Parameters().Session().Scope(func() {
		y := newSynthesiser(model, space)
		for len(drafts) > 0 && err == nil {
			made := y.batch(drafts, targets, random)
			items, drafts, targets = append(items, made...), drafts[len(made):], targets[len(made)*features:]
			err = ctx.Err()
		}
	})
	return items, err
}

type synthesiser struct {
	space           Space
	words, features int
	columns         int // of the variable
	variable        torch.Tensor
	optimiser       *torch.Optimiser
	packer          *network.Packer
	step            *torch.Step
}

func newSynthesiser(model network.Model, space Space) *synthesiser {
	p, words, facts := model.Parameters(), model.Format().Words, model.Format().Facts
	s := p.Session()
	y := &synthesiser{space: space, words: words, features: model.Format().Features, columns: weights.Embedding}
	y.packer = network.NewPacker(model.Format(), synthesisPositions)
	rate := s.Scalar(0.05)
	if space == Choices {
		y.columns, rate = words+facts, s.Scalar(0.6)
	}
	y.variable = s.Zeros(synthesisPositions, y.columns).Trainable()
	y.optimiser = torch.Adam([]torch.Tensor{y.variable}, 0)
	y.step = s.NewStep(func(in torch.Inputs) {
		batch := network.NewBatch(in)
		batch.Vectors = y.variable
		if space == Choices {
			batch.Vectors = y.variable.Narrow(1, 0, words).Softmax(1).MatMul(p.Get(weights.WordVectors)).
				Add(y.variable.Narrow(1, words, facts).Sigmoid().MatMul(p.Get(weights.FactVectors)))
		}
		miss := model.Forward(batch, false).Features.Sub(in.Floats[network.FloatParts].Reshape(-1, y.features))
		y.optimiser.Minimise(miss.Mul(miss).Sum(), rate)
	})
	return y
}

// batch optimises as many of the drafts as fit, and returns them.
func (y *synthesiser) batch(drafts []network.Item, targets []float32, random *rand.Rand) []network.Item {
	y.packer.Reset()
	start := make([]float32, synthesisPositions*y.columns)
	var made []network.Item
	for i, draft := range drafts {
		blank := draft
		blank.Vectors = []float32{} // the variable supplies them
		if !y.packer.Add(blank) {
			break
		}
		made = append(made, draft)
		for t, token := range draft.Tokens {
			y.initialise(y.row(start, i, t), token, random)
		}
	}
	y.variable.Set(start)
	y.optimiser.Reset()
	feed := y.packer.Feed()
	padded := make([]float32, y.packer.Sequences()*y.features)
	copy(padded, targets[:len(made)*y.features])
	feed.Floats = append(feed.Floats, padded)
	for range synthesisSteps {
		y.step.Run(feed)
	}
	values := y.variable.Values()
	for i := range made {
		for t := range made[i].Tokens {
			if y.space == Choices {
				made[i].Tokens[t] = y.likeliest(y.row(values, i, t))
			} else {
				made[i].Vectors = append(made[i].Vectors, y.row(values, i, t)...)
			}
		}
	}
	return made
}

func (y *synthesiser) row(values []float32, item, token int) []float32 {
	position := y.packer.Start(item) + token
	return values[position*y.columns : (position+1)*y.columns]
}

func (y *synthesiser) initialise(row []float32, draft dataset.Token, random *rand.Rand) {
	const deviation = 0.2 // about that of a real token's vector
	for i := range row {
		row[i] = float32(deviation * random.NormFloat64())
		switch {
		case y.space == Noise:
		case i == int(draft.Word), i >= y.words && draft.Facts.Has(segment.Fact(i-y.words)):
			row[i] += startingLogOdds / 2
		default:
			row[i] -= startingLogOdds * 3 / 4 // lower, since there are hundreds of these
		}
	}
}

func (y *synthesiser) likeliest(row []float32) (token dataset.Token) {
	words := row[:y.words]
	token.Word = segment.Word(slices.Index(words, slices.Max(words)))
	for fact, odds := range row[len(words):] {
		if odds > 0 {
			token.Facts.Add(segment.Fact(fact))
		}
	}
	return token
}
