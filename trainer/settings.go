// Package trainer is the AF-STip method from end to end: word vectors, a teacher, pseudo-samples and a distilled student.
package trainer

import (
	"errors"
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/trainer/network"
)

// Settings are a run's choices. The model card lists them.
type Settings struct {
	Seed uint64 `toml:"seed"`
	// StudentOnly trains the student on the labels alone, with no teacher: the paper's "pre".
	StudentOnly bool `toml:"student-only"`
	FastText    bool `toml:"fasttext"`

	// Epochs and TeacherEpochs are raised where they would give fewer than LeastSteps.
	Epochs        int `toml:"epochs"`
	TeacherEpochs int `toml:"teacher-epochs"`
	LeastSteps    int `toml:"least-steps"`
	// DistilFactor multiplies Epochs for a student that has both teachers and real examples. The longer it trains,
	// the more closely it copies them.
	DistilFactor int `toml:"distil-factor"`
	// EpochSamples, if set, makes an epoch a draw by weight of at most so many samples. Otherwise it sees each sample once.
	EpochSamples int `toml:"epoch-samples"`
	Positions    int `toml:"batch-tokens"`

	AdamRate     float64 `toml:"adam-rate"`
	AdamDecay    float64 `toml:"adam-decay"`
	SGDRate      float64 `toml:"sgd-rate"`
	SGDDecay     float64 `toml:"sgd-decay"`
	Dropout      float64 `toml:"dropout"`
	TokenDropout float64 `toml:"token-dropout"`
	FactDropout  float64 `toml:"fact-dropout"`
	Smoothing    float64 `toml:"label-smoothing"`

	Alpha       float64 `toml:"alpha"`
	Temperature float64 `toml:"temperature"`
	Pseudo      Kind    `toml:"pseudo"`
	PseudoCount int     `toml:"pseudo-samples"`
	PseudoShare float64 `toml:"pseudo-share"` // of a batch, when there are real examples too
	Blends      int     `toml:"blends"`       // blended sequences for each pseudo-sample

	Teachers    int             `toml:"teachers"` // folds of the ensemble
	Teacher     network.Design  `toml:"teacher"`
	Calibration evaluate.Policy `toml:"calibration"`
}

// Defaults are the settings of the shipped student, but for a shorter distillation.
func Defaults() Settings {
	return Settings{
		Seed: 1, Epochs: 20, DistilFactor: 1, TeacherEpochs: 8, LeastSteps: 400, EpochSamples: 10000, Positions: 1024,
		AdamRate: 3e-3, AdamDecay: 0.05, SGDRate: 0.05, SGDDecay: 5e-4, Dropout: 0.2, Smoothing: 0.01,
		Alpha: 0.9, Temperature: 2, Pseudo: Mixed, PseudoCount: 20000, PseudoShare: 0.7, Blends: 3,
		Teachers: 4, Teacher: network.Design{Repeat: 1},
		Calibration: evaluate.Policy{FlawWeight: 0.5, LeastConfidence: 0.4, WrittenRecall: 0.8},
	}
}

// PaperDefaults are Defaults with the paper's distillation loss, which suits a single teacher and a student with no data.
func PaperDefaults() Settings {
	s := Defaults()
	s.Alpha, s.Temperature = 0.2, 4
	return s
}

// Check names a setting that is out of range.
func (s Settings) Check() error {
	var problems []error
	within := func(name string, value, least, most float64) {
		if !(value >= least && value <= most) {
			problems = append(problems, fmt.Errorf("%s is %v, want %v to %v", name, value, least, most))
		}
	}
	within("epochs", float64(s.Epochs), 1, 10_000)
	within("distil-factor", float64(s.DistilFactor), 1, 100)
	within("teacher-epochs", float64(s.TeacherEpochs), 1, 10_000)
	within("least-steps", float64(s.LeastSteps), 0, 100_000)
	within("batch-tokens", float64(s.Positions), 256, 65_536)
	within("adam-rate", s.AdamRate, 1e-6, 1)
	within("sgd-rate", s.SGDRate, 1e-6, 1)
	within("dropout", s.Dropout, 0, 0.9)
	within("token-dropout", s.TokenDropout, 0, 0.9)
	within("fact-dropout", s.FactDropout, 0, 0.9)
	within("label-smoothing", s.Smoothing, 0, 0.4)
	within("alpha", s.Alpha, 0, 1)
	within("temperature", s.Temperature, 0.1, 100)
	within("pseudo-samples", float64(s.PseudoCount), 1, 500_000)
	within("blends", float64(s.Blends), 0, 100)
	within("pseudo-share", s.PseudoShare, 0, 0.9)
	within("epoch-samples", float64(s.EpochSamples), 0, 10_000_000)
	within("teachers", float64(s.Teachers), 2, mostTeachers)
	within("flaw-weight", s.Calibration.FlawWeight, 0.01, 100)
	within("written-recall", s.Calibration.WrittenRecall, 0, 1)
	within("least-confidence", s.Calibration.LeastConfidence, 0.01, 0.99)
	return errors.Join(append(problems, s.Teacher.Check())...)
}

// Kind says how pseudo-samples are made. It is a pflag.Value.
type Kind string

// The kinds of pseudo-sample.
const (
	Drawn   Kind = "drawn"   // straight from the statistics of each class
	Choices Kind = "choices" // soft choices of words and facts, optimised to match the teacher's activations
	Noise   Kind = "noise"   // the paper's free vectors, optimised likewise
	Mixed   Kind = "mixed"   // drawn, and a few of optimised choices, which cost sixty times as much
)

func (k Kind) String() string { return string(k) }

// Type names the flag's values in help.
func (Kind) Type() string { return "mixed|drawn|choices|noise" }

// Set parses a flag's value.
func (k *Kind) Set(text string) error {
	*k = Kind(text)
	if !slices.Contains([]Kind{Drawn, Choices, Noise, Mixed}, *k) {
		return errors.New("want mixed, drawn, choices or noise")
	}
	return nil
}
