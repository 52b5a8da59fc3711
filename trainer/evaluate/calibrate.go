package evaluate

import (
	"math"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/weights"
)

// Thresholds are searched among logits, where the student's errors spread about evenly.
const (
	widestLogit = 6
	logitStep   = 0.05
	// blur lets an example near the threshold count in part, so that the threshold settles mid-way in a gap.
	blur = 0.4
	// With n examples of the rarer class, moving d logits from the prior must gain pull*d*d/(n+1) of F-score.
	pull = 0.4
)

// aim is what one threshold strives for.
type aim struct {
	grade dataset.Grade
	beta  float64 // of the F-score; below 1 it favours precision
	prior float64 // the logit that stands while there is no evidence
}

var (
	noteAim    = aim{dataset.Note, 1, 0}
	findingAim = aim{dataset.Finding, 0.5, 0.5}
)

// Calibrate sets a rule's two thresholds. It uses the real validation examples of that rule and ignores all others.
// Notes aim at F1 and findings at F0.5, since a false alarm costs more than a miss.
func Calibrate(rule string, examples []dataset.Example, scores []Scores) weights.Head {
	threshold := func(a aim) float32 {
		var flawed, clean []float64
		for i, example := range examples {
			if example.Rule != rule || example.Split != dataset.Validation || !example.Origin.Real() || len(example.Bag) == 0 {
				continue
			}
			if reaches, known := example.Label.Reaches(a.grade); reaches {
				flawed = append(flawed, logit(scores[i].For(a.grade)))
			} else if known {
				clean = append(clean, logit(scores[i].For(a.grade)))
			}
		}
		return detector.Sigmoid(float32(a.best(flawed, clean)))
	}
	return weights.Head{Rule: rule, Note: threshold(noteAim), Finding: threshold(findingAim)}
}

func logit(score float32) float64 { return math.Log(float64(score) / (1 - float64(score))) }

func (a aim) best(flawed, clean []float64) float64 {
	if len(flawed) == 0 || len(clean) == 0 {
		return a.prior // one class alone would push the threshold out of the way
	}
	best, bestWorth := a.prior, math.Inf(-1)
	for threshold := -float64(widestLogit); threshold <= widestLogit; threshold += logitStep {
		hits, alarms, weight := passing(flawed, threshold), passing(clean, threshold), a.beta*a.beta
		score := (1 + weight) * hits / (weight*float64(len(flawed)) + hits + alarms)
		worth := score - pull*(threshold-a.prior)*(threshold-a.prior)/float64(min(len(flawed), len(clean))+1)
		if worth > bestWorth {
			best, bestWorth = threshold, worth
		}
	}
	return best
}

func passing(logits []float64, threshold float64) (count float64) {
	for _, value := range logits {
		count += 1 / (1 + math.Exp((threshold-value)/blur))
	}
	return count
}
