package trainer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/embedding"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/pseudo"
	"github.com/stip-ci/stip-ci/weights"
)

// Trained is the result of Train.
type Trained struct {
	Weights *weights.File
	Teacher *Teacher // nil with StudentOnly
	// Scores are tables of the student's precision and recall on the real validation examples.
	Scores string
}

// Train makes a student from the corpus's training split, and sets its thresholds on the validation split.
// It never reads the test split.
func (m *Method) Train(ctx context.Context, corpus *dataset.Corpus) (*Trained, error) {
	d := divide(corpus)
	if len(d.samples) == 0 {
		return nil, errors.New("nothing to learn from: the training split has no example with a sink")
	}
	m.Progress.Say("training on %s: %d examples of %d rules, and %d real ones to validate", m.Session.Device(), len(d.samples), len(d.rules), len(d.validation))
	trained := new(Trained)
	student, err := m.student(ctx, d, trained)
	if err != nil {
		return nil, err
	}
	stored := student.Export()
	var tables evaluated
	stored.Heads, tables = d.calibrate(student)
	trained.Scores = tables.String()
	pseudo.Gather(student, distinct(d.samples)).Store(stored.Tensors, d.rules)
	card, err := m.card(corpus, d, trained.Scores)
	trained.Weights = &weights.File{Student: stored, Card: card}
	return trained, err
}

func (m *Method) student(ctx context.Context, d *division, trained *Trained) (*network.Student, error) {
	vectors := m.Embed(embedding.Built(), d.samples)
	if m.StudentOnly {
		return m.TrainAlone(ctx, d.rules, vectors, d.samples)
	}
	teacher, err := m.TrainTeacher(ctx, d.rules, vectors, d.samples)
	if err != nil {
		return nil, err
	}
	var tables evaluated
	teacher.Heads, tables = d.calibrate(teacher)
	m.Progress.Say("teacher's F1 on validation: %.1f for findings, %.1f with notes", tables.findings.All().F1(), tables.notes.All().F1())
	trained.Teacher = teacher
	bank, err := m.PseudoSamples(ctx, teacher)
	if err != nil {
		return nil, err
	}
	return m.Distil(ctx, teacher, bank, d.samples)
}

// DistilFile makes a student from a teacher alone.
func (m *Method) DistilFile(ctx context.Context, teacher *Teacher) (*weights.File, error) {
	bank, err := m.PseudoSamples(ctx, teacher)
	if err != nil {
		return nil, err
	}
	student, err := m.Distil(ctx, teacher, bank, nil)
	if err != nil {
		return nil, err
	}
	// A head with no statistics has learned nothing, and must not pass for one that finds nothing.
	for head, rule := range teacher.Rules {
		if !slices.ContainsFunc(teacher.Statistics, func(c *pseudo.Class) bool { return c.Head == head }) {
			return nil, fmt.Errorf("the teacher saw too few examples of %s to keep statistics of it", rule)
		}
	}
	stored := student.Export()
	teacher.Statistics.Store(stored.Tensors, teacher.Rules)
	card, err := m.dataFreeCard(teacher)
	return &weights.File{Student: stored, Card: card}, err
}

// division is a corpus without its test split.
type division struct {
	rules      []string // those with training examples
	samples    []fit.Sample
	training   []dataset.Example
	validation []dataset.Example // real ones only
}

func divide(corpus *dataset.Corpus) *division {
	d := new(division)
	for _, example := range corpus.Examples {
		if example.Split == dataset.Train && len(example.Bag) > 0 && example.Weight > 0 {
			d.training = append(d.training, example)
			if !slices.Contains(d.rules, example.Rule) {
				d.rules = append(d.rules, example.Rule)
			}
		}
	}
	slices.Sort(d.rules)
	for _, example := range corpus.Examples {
		if example.Split == dataset.Validation && example.Origin.Real() && slices.Contains(d.rules, example.Rule) {
			d.validation = append(d.validation, example)
		}
	}
	d.samples = d.samplesOf(d.training)
	return d
}

func (d *division) samplesOf(examples []dataset.Example) []fit.Sample {
	samples := make([]fit.Sample, len(examples))
	for i, example := range examples {
		samples[i] = fit.Sample{Bag: fit.Items(slices.Index(d.rules, example.Rule), example.Bag), Label: example.Label, Weight: example.Weight}
	}
	return samples
}

// evaluated counts a model's verdicts on the validation examples.
type evaluated struct{ findings, notes evaluate.Table }

func (e evaluated) String() string {
	var text strings.Builder
	_ = e.findings.Write(&text, "findings") // a Builder does not fail
	_ = e.notes.Write(&text, "at least a note")
	return text.String()
}

func (d *division) calibrate(model network.Model) ([]weights.Head, evaluated) {
	scores := make([]detector.Scores, len(d.validation))
	for i, bag := range fit.Score(model, d.samplesOf(d.validation)) {
		highest := network.Highest(bag)
		scores[i] = detector.Scores{Note: detector.Sigmoid(highest[0]), Finding: detector.Sigmoid(highest[1])}
	}
	var heads []weights.Head
	for _, rule := range d.rules {
		heads = append(heads, evaluate.Calibrate(rule, d.validation, scores))
	}
	grades := make([]dataset.Grade, len(scores))
	for i, example := range d.validation {
		grades[i] = scores[i].Grade(heads[slices.Index(d.rules, example.Rule)])
	}
	return heads, evaluated{evaluate.Tally(d.validation, grades, dataset.Finding), evaluate.Tally(d.validation, grades, dataset.Note)}
}
