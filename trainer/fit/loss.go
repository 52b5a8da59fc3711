package fit

import (
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/torch"
)

// What a step adds to its batch's feed. Targets and weights have two columns, as logits do.
const bagsPart = network.IntParts // the bag of each sequence

const (
	labelsPart = network.FloatParts + iota // by bag
	labelWeightsPart
	softPart // by sequence
	softWeightsPart
	dropoutPart
	ratePart
)

func (l *loop) feed(batch []Sample, rate float64, random *rand.Rand) torch.Feed {
	feed, rows := l.packer.Feed(), l.packer.Sequences()
	bags := slices.Repeat([]int64{int64(rows - 1)}, rows)
	labels, labelWeights := make([]float32, 2*rows), make([]float32, 2*rows)
	soft, softWeights := make([]float32, 2*rows), make([]float32, 2*rows)
	var total float32
	for _, sample := range batch {
		total += sample.Weight
	}
	row := 0
	for bag, sample := range batch {
		weight := sample.Weight / max(total, 1e-9)
		var alpha float32
		if sample.Soft != nil {
			alpha = float32(l.Alpha)
		}
		for column, grade := range []dataset.Grade{dataset.Note, dataset.Finding} {
			reaches, known := sample.Label.Reaches(grade)
			labels[2*bag+column] = float32(l.Smoothing)
			if reaches {
				labels[2*bag+column] = float32(1 - l.Smoothing)
			}
			if known {
				labelWeights[2*bag+column] = (1 - alpha) * weight
			}
		}
		for i := range sample.Bag {
			bags[row] = int64(bag)
			if sample.Soft != nil {
				for column, odds := range sample.Soft[i].Probabilities(l.Temperature) {
					soft[2*row+column] = odds
					softWeights[2*row+column] = alpha * weight * float32(l.Temperature*l.Temperature) / float32(len(sample.Bag))
				}
			}
			row++
		}
	}
	feed.Ints = append(feed.Ints, bags)
	feed.Floats = append(feed.Floats, labels, labelWeights, soft, softWeights, l.dropout(rows, random), []float32{float32(rate)})
	return feed
}

// dropout is drawn on the host, so that a seed means the same on every device.
func (l *loop) dropout(rows int, random *rand.Rand) []float32 {
	mask := make([]float32, rows*l.model.Format().Features)
	for i := range mask[:l.packer.Len()*l.model.Format().Features] {
		if random.Float64() >= l.Dropout {
			mask[i] = float32(1 / (1 - l.Dropout))
		}
	}
	return mask
}

func (l *loop) loss(in torch.Inputs, coolness torch.Tensor) (loss, rate torch.Tensor) {
	part := func(index int) torch.Tensor { return in.Floats[index].Reshape(-1, 2) }
	batch := network.NewBatch(in)
	batch.Dropout = in.Floats[dropoutPart]
	logits := l.model.Forward(batch, !l.FreezeNorm).Logits
	loss = logits.MaxBy(in.Ints[bagsPart], logits.Shape()[0]).CrossEntropy(part(labelsPart), part(labelWeightsPart))
	if l.Alpha > 0 {
		// This differs from the KL divergence by the teacher's entropy, which has no gradient.
		loss = loss.Add(logits.Mul(coolness).CrossEntropy(part(softPart), part(softWeightsPart)))
	}
	return loss, in.Floats[ratePart]
}
