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
	// With n examples of the rarer class, moving d logits from a score of 0.5 must gain pull*d*d/(n+1) of F1.
	pull = 0.4
)

// Calibrate sets a rule's two thresholds. It uses the real validation examples of that rule and ignores all others.
// Both aim at F1. Most of those examples were picked for being hard, which already leans the result towards silence.
func Calibrate(rule string, examples []dataset.Example, scores []detector.Scores) weights.Head {
	threshold := func(grade dataset.Grade) float32 {
		var flawed, clean []float64
		for i, example := range examples {
			if example.Rule != rule || example.Split != dataset.Validation || !example.Origin.Real() || len(example.Bag) == 0 {
				continue
			}
			if reaches, known := example.Label.Reaches(grade); reaches {
				flawed = append(flawed, logit(scores[i].For(grade)))
			} else if known {
				clean = append(clean, logit(scores[i].For(grade)))
			}
		}
		return detector.Sigmoid(float32(bestLogit(flawed, clean)))
	}
	return weights.Head{Rule: rule, Note: threshold(dataset.Note), Finding: threshold(dataset.Finding)}
}

func logit(score float32) float64 { return math.Log(float64(score) / (1 - float64(score))) }

func bestLogit(flawed, clean []float64) float64 {
	if len(flawed) == 0 || len(clean) == 0 {
		return 0 // one class alone would push the threshold out of the way
	}
	best, bestWorth := 0.0, math.Inf(-1)
	for threshold := -float64(widestLogit); threshold <= widestLogit; threshold += logitStep {
		hits, alarms := passing(flawed, threshold), passing(clean, threshold)
		score := 2 * hits / (float64(len(flawed)) + hits + alarms)
		worth := score - pull*threshold*threshold/float64(min(len(flawed), len(clean))+1)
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
