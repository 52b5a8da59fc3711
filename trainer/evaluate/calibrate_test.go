package evaluate

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/synthetic"
	"github.com/stip-ci/stip-ci/weights"
	"github.com/stip-ci/stip-ci/weights/weightstest"
)

var evenPolicy = Policy{FlawWeight: 1, LeastConfidence: 0.5}

// heldOut is some examples with a network's logits.
type heldOut struct {
	examples []dataset.Example
	logits   []network.Logits
}

// at adds flawed and safe examples of a rule that all have one logit.
func (h heldOut) at(rule string, logit float32, flawed, safe int) heldOut {
	for _, label := range slices.Concat(slices.Repeat([]dataset.Range{found}, flawed), slices.Repeat([]dataset.Range{silence}, safe)) {
		h.examples = append(h.examples, dataset.Example{Rule: rule, Label: label, Bag: make([]dataset.Sequence, 1)})
		h.logits = append(h.logits, network.Logits{logit, logit})
	}
	return h
}

func (h heldOut) calibrate(policy Policy) Calibrations {
	return policy.Calibrate([]string{"r", "rare"}, h.examples, h.logits)
}

func wantNear(t *testing.T, what string, got, want float32) {
	t.Helper()
	if math.Abs(float64(got-want)) > 0.04 {
		t.Errorf("%s is %.3f, want about %.3f", what, got, want)
	}
}

func TestConfidenceIsTheShareThatIsTrue(t *testing.T) {
	overconfident := heldOut{}.at("r", 4, 150, 50).at("r", -4, 10, 190)
	sure := network.Logits{4, 4}
	calibrations := overconfident.calibrate(evenPolicy)
	wantNear(t, "the confidence", calibrations[0].Confidences(sure).Finding, 0.75)
	wantNear(t, "the threshold", calibrations[0].Head().Finding, 0.5)
	wantNear(t, "the confidence of a rule with no examples", calibrations[1].Confidences(sure).Finding, 0.75)

	discounted := overconfident.calibrate(Policy{FlawWeight: 1.0 / 3, LeastConfidence: 0.5})[0].Confidences(sure)
	wantNear(t, "the confidence with flaws discounted", discounted.Finding, 0.5)
	wantNear(t, "the confidence of a note", discounted.Note, 0.75)
}

func TestASetCountsByItsCalibrationWeight(t *testing.T) {
	data := heldOut{}.at("r", 4, 150, 50).at("r", -4, 10, 190)
	for i := 150; i < 200; i++ {
		data.examples[i].Origin.Set = "audits"
	}
	policy := evenPolicy.ForSets([]dataset.Source{{Name: "audits", CalibrationWeight: 3}})
	wantNear(t, "the confidence", data.calibrate(policy)[0].Confidences(network.Logits{4, 4}).Finding, 0.5)
}

func TestThresholdsFromFewOrNoisyLabels(t *testing.T) {
	for name, c := range map[string]struct {
		data        heldOut
		least, most float64
	}{
		"two rows":         {heldOut{}.at("r", -3, 1, 0).at("r", -4, 0, 1), lowestThreshold, 0},
		"flaws alone":      {heldOut{}.at("r", -2, 50, 0), 0, 0},
		"mostly false":     {heldOut{}.at("r", 4, 30, 70).at("r", -4, 20, 80), highestThreshold, highestThreshold},
		"nearly all false": {heldOut{}.at("r", 4, 5, 95).at("r", -4, 5, 95), highestThreshold + 1, math.Inf(1)},
	} {
		if got := c.data.calibrate(evenPolicy)[0].Thresholds[1]; got < c.least || got > c.most {
			t.Errorf("%s: the threshold is the logit %v", name, got)
		}
	}
}

func TestTheThresholdFallsUntilMostWrittenFlawsPass(t *testing.T) {
	data := heldOut{}.at("r", 3, 5, 0).at("r", 1, 4, 0).at("r", -3, 1, 0)
	for i := range data.examples {
		data.examples[i].Origin.Written = true
	}
	data = data.at("r", 4, 40, 60).at("r", -4, 20, 80)
	strict, lenient := data.calibrate(evenPolicy)[0], data.calibrate(Policy{FlawWeight: 1, LeastConfidence: 0.5, WrittenRecall: 0.9})[0]
	if strict.Thresholds[1] != highestThreshold || lenient.Thresholds[1] != 0.75 || strict.Lines != lenient.Lines {
		t.Errorf("got %+v, and with the written flaws %+v", strict, lenient)
	}
}

func TestAThresholdThatIsGivenHolds(t *testing.T) {
	policy := evenPolicy
	if err := policy.Thresholds.Set("reentrancy=0.95"); err != nil {
		t.Fatal(err)
	}
	head := policy.Calibrate([]string{"reentrancy"}, nil, nil)[0].Head()
	wantNear(t, "the threshold of a finding", head.Finding, 0.95)
	wantNear(t, "the threshold of a note", head.Note, 0.38)
	for _, bad := range []string{"reentrancy", "reentrancy=1", "typo=0.5"} {
		if policy.Thresholds.Set(bad) == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestACalibratedStudentKeepsItsScoresAndKnowsTheirConfidence(t *testing.T) {
	student := weightstest.Random(1, segment.Words(), segment.FactNames(), []string{"r", "rare"})
	examples := synthetic.Examples("r", 6, rand.New(rand.NewPCG(1, 1)))
	score := func() []detector.Scores {
		file, err := (&weights.File{Student: student}).Ready()
		if err != nil {
			t.Fatal(err)
		}
		scores, _, err := Score(file, examples)
		if err != nil {
			t.Fatal(err)
		}
		return scores
	}
	before, calibrations := score(), heldOut{}.at("r", 4, 50, 50).at("r", -4, 1, 99).calibrate(evenPolicy)
	calibrations.Apply(&student)
	stored, err := (&weights.File{Student: student}).Ready()
	if err != nil {
		t.Fatal(err)
	}
	for i, after := range score() {
		logit := float32(math.Log(float64(before[i].Finding / (1 - before[i].Finding))))
		wantNear(t, "the score", after.Finding, before[i].Finding)
		confidence := stored.Heads[0].Confidence(weights.Finding, after.Finding)
		wantNear(t, "the confidence", float32(confidence), calibrations[0].Confidences(network.Logits{0, logit}).Finding)
	}
	wantNear(t, "the threshold", stored.Heads[0].Finding, calibrations[0].RawHead().Finding)
}

func TestCompareAveragesOverRunsAndRules(t *testing.T) {
	run := func(data heldOut) Run {
		scores, grades := heldOut{}.calibrate(evenPolicy).Judge(data.examples, data.logits)
		return Run{"m", data.examples, scores, grades}
	}
	perfect := heldOut{}.at("rare", 3, 1, 0)
	runs := []Run{run(perfect.at("r", 3, 2, 0).at("r", -3, 0, 2)), run(perfect.at("r", 3, 1, 1).at("r", -3, 1, 1))}
	for _, want := range []string{"| r | 2 | m | 75.0 | 75.0 | 75.0 ± 35.4 | 75.0 ± 35.4 |", "| mean of the rules | 3 | m | 87.5 |"} {
		if table := Compare(runs); !strings.Contains(table, want) {
			t.Errorf("want %q in\n%s", want, table)
		}
	}
	last := runs[1]
	if got := strings.Fields(evenPolicy.Reliability(last.Examples, last.Scores, last.Grades)); got[len(got)-3] != "95.3" {
		t.Errorf("the highest third should have the confidence of the logit 3: %v", got)
	}
}
