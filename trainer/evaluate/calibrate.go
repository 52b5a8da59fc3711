package evaluate

import (
	"cmp"
	"math"
	"slices"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/weights"
)

// Policy says how scores on held-out examples become confidences and thresholds.
type Policy struct {
	// FlawWeight is what a labelled flaw counts for against a safe example. Flaws were sought out, so real code holds fewer.
	FlawWeight float64 `toml:"flaw-weight"`
	// LeastConfidence is the confidence from which a sequence is a finding.
	LeastConfidence float64 `toml:"least-confidence"`
	// WrittenRecall is the share of a rule's written flaws that must be reported, even if the threshold falls for it.
	// They define the rule, and where facts cannot tell them from safe code the real labels would outweigh them.
	WrittenRecall float64 `toml:"written-recall"`
	// Thresholds gives some rules the least confidence of a finding outright, whatever the examples say.
	Thresholds Thresholds `toml:"thresholds,omitempty"`

	sets []dataset.Source
}

// ForSets gives a policy that weighs each example as its set asks.
func (p Policy) ForSets(sets []dataset.Source) Policy {
	p.sets = sets
	return p
}

func (p Policy) setWeight(example dataset.Example) float64 {
	for _, set := range p.sets {
		if set.Name == example.Origin.Set {
			return cmp.Or(set.CalibrationWeight, 1)
		}
	}
	return 1
}

const (
	// A threshold stays between these logits of the network, so that a few noisy labels can neither silence the plainest
	// flaws nor let through what the network takes for safe.
	lowestThreshold, highestThreshold = -0.5, 1.7
	// Nothing below this confidence is reported, not even a written flaw.
	lowestConfidence = 0.2
	// slopePull and interceptPull hold a rule's line near that of all rules, about as firmly as a dozen doubtful examples would.
	slopePull, interceptPull = 8, 3
	leastSlope               = 0.3
	noteConfidence           = 0.35 // notes are hidden by default, and whoever asks for them wants the doubtful ones too
)

// Calibration is a rule's line and threshold for each of the network's two outputs. Thresholds are logits of the network.
type Calibration struct {
	Rule       string
	Lines      [2]Line
	Thresholds [2]float64
}

// Confidences turns the network's logits into calibrated scores.
func (c Calibration) Confidences(logits network.Logits) detector.Scores {
	return detector.Scores{Note: sigmoid(c.Lines[0].at(float64(logits[0]))), Finding: sigmoid(c.Lines[1].at(float64(logits[1])))}
}

// Head gives the thresholds on calibrated scores.
func (c Calibration) Head() weights.Head {
	least := c.Confidences(network.Logits{float32(c.Thresholds[0]), float32(c.Thresholds[1])})
	return weights.Head{Rule: c.Rule, Note: least.Note, Finding: least.Finding}
}

// RawHead gives the thresholds on the network's own scores.
func (c Calibration) RawHead() weights.Head {
	const highestLogit = 10 // a larger one would round to a threshold of 1
	return weights.Head{
		Rule:    c.Rule,
		Note:    sigmoid(min(c.Thresholds[0], highestLogit)),
		Finding: sigmoid(min(c.Thresholds[1], highestLogit)),
	}
}

func sigmoid(logit float64) float32 { return detector.Sigmoid(float32(logit)) }

// Calibrations has one Calibration for each head of a network, in order.
type Calibrations []Calibration

// Apply gives a student's heads their thresholds and lines. Its scores stay as they are, so a user's threshold keeps its meaning.
func (all Calibrations) Apply(student *weights.Student) {
	for head, c := range all {
		student.Heads[head] = c.RawHead()
		for output, line := range c.Lines {
			student.Heads[head].Calibration[output] = weights.Line{Slope: float32(line.Slope), Intercept: float32(line.Intercept)}
		}
	}
}

// Judge gives the calibrated scores and the grade of each example, from the network's logits for it.
func (all Calibrations) Judge(examples []dataset.Example, logits []network.Logits) ([]detector.Scores, []dataset.Grade) {
	scores, grades := make([]detector.Scores, len(examples)), make([]dataset.Grade, len(examples))
	for i, example := range examples {
		if len(example.Bag) > 0 {
			c := all[slices.IndexFunc(all, func(c Calibration) bool { return c.Rule == example.Rule })]
			scores[i] = c.Confidences(logits[i])
			grades[i] = scores[i].Grade(c.Head())
		}
	}
	return scores, grades
}

// Calibrate takes real examples, each with the logits of a network that did not train on it, and written ones with the student's.
func (p Policy) Calibrate(rules []string, examples []dataset.Example, logits []network.Logits) Calibrations {
	all := make(Calibrations, len(rules))
	for output, grade := range []dataset.Grade{dataset.Note, dataset.Finding} {
		flawWeight, confidence := p.FlawWeight, p.LeastConfidence
		if grade == dataset.Note {
			flawWeight, confidence = 1, noteConfidence
		}
		var points []point
		written := map[string][]float64{}
		for i, example := range examples {
			flawed, known := example.Label.Reaches(grade)
			switch logit := float64(logits[i][output]); {
			case !known || len(example.Bag) == 0 || !hasGrade(example.Rule, grade):
			case example.Origin.Real():
				points = append(points, point{example.Rule, logit, flawed, p.setWeight(example)})
			case example.Origin.Written && example.Label == dataset.Exactly(dataset.Finding).For(example.Rule) && flawed:
				written[example.Rule] = append(written[example.Rule], logit)
			}
		}
		shared := fitLine(points, flawWeight, Line{1, math.Log(flawWeight)})
		for head, rule := range rules {
			line := fitLine(filter.Where(points, func(p point) bool { return p.rule == rule }), flawWeight, shared)
			threshold := min(line.logitOf(confidence), p.thresholdFor(written[rule]))
			threshold = min(max(threshold, lowestThreshold), highestThreshold)
			threshold = max(threshold, line.logitOf(min(confidence, lowestConfidence)))
			if given := p.Thresholds[rule]; given > 0 && grade == dataset.Exactly(dataset.Finding).For(rule).Max {
				threshold = line.logitOf(given)
			}
			c := &all[head]
			c.Rule, c.Lines[output], c.Thresholds[output] = rule, line, threshold
		}
	}
	return all
}

// thresholdFor gives the highest threshold that enough written flaws pass, with room for their like to score a little less.
func (p Policy) thresholdFor(written []float64) float64 {
	const margin = 0.25
	needed := int(math.Ceil(p.WrittenRecall * float64(len(written))))
	if needed == 0 {
		return math.Inf(1)
	}
	slices.Sort(written)
	return written[len(written)-needed] - margin
}
