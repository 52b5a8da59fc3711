package network

import "github.com/stip-ci/stip-ci/trainer/torch"

// scoringPositions keeps a batch's activations near the processor's cache.
const scoringPositions = 4096

// Score gives each item's logits.
func Score(model Model, items []Item) []Logits {
	logits := make([]Logits, 0, len(items))
	Inspect(model, items, func(l Logits, _ []float32) { logits = append(logits, l) })
	return logits
}

// Inspect calls visit with each item's logits and features, in order.
func Inspect(model Model, items []Item, visit func(Logits, []float32)) {
	p, columns := model.Parameters(), len(Logits{})+model.Format().Features
	if p.scorer == nil {
		p.scorer = newScorer(model)
	}
	packer := NewPacker(model.Format(), scoringPositions)
	for len(items) > 0 {
		packer.Reset()
		taken := packer.Fill(items)
		items = items[taken:]
		if len(items) == 0 {
			packer.Shrink()
		}
		rows := p.scorer.run(packer, columns)
		for i := range taken {
			row := rows[i*columns : (i+1)*columns]
			visit(Logits(row), row[len(Logits{}):])
		}
	}
}

// scorer is a model's forward pass as a step, which a GPU can replay.
type scorer struct {
	session *torch.Session
	step    *torch.Step
	results map[int]torch.Tensor // by the number of sequences: logits, then features
}

func newScorer(model Model) *scorer {
	s := &scorer{session: model.Parameters().session, results: map[int]torch.Tensor{}}
	s.step = s.session.NewStep(func(in torch.Inputs) {
		batch := NewBatch(in)
		out := model.Forward(batch, false)
		s.results[batch.sequences].Assign(torch.Cat(1, out.Logits, out.Features))
	})
	return s
}

func (s *scorer) run(packer *Packer, columns int) (rows []float32) {
	sequences := packer.Sequences()
	s.session.NoGrad(func() {
		if !s.results[sequences].Present() {
			s.results[sequences] = s.session.Zeros(sequences, columns).Keep()
		}
		s.step.Run(packer.Feed())
		rows = s.results[sequences].Values()
	})
	return rows
}
