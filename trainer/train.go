package trainer

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/embedding"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/pseudo"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

// Trained is the result of Train.
type Trained struct {
	Weights *weights.File
	Teacher *Teacher // nil with StudentOnly
	// Scores are tables of precision and recall on real examples that were held out, under a line that says whose they are.
	Scores string
	// Misses lists the errors behind Scores.
	Misses []evaluate.Miss
}

// Train makes a student from a corpus. It never reads the test split.
func (m *Method) Train(ctx context.Context, corpus *dataset.Corpus) (*Trained, error) {
	d, err := whole(corpus)
	if err != nil {
		return nil, err
	}
	train, whose := m.trainWithTeachers, "The teachers, each on the real examples that it did not train on"
	if m.StudentOnly {
		d = d.withoutValidation()
		train, whose = m.trainWithoutTeachers, "The student, on the real validation examples"
	}
	m.Progress.Say("training on %s: %d examples of %d rules", m.Session.Device(), len(d.training), len(d.rules))
	result, err := train(ctx, d)
	if err != nil {
		return nil, err
	}
	stored := result.student.Export()
	calibrations := m.calibrate(d, result.heldOut, d.score(fit.Network(result.student), d.written()))
	calibrations.Apply(&stored)
	pseudo.Gather(result.student, distinct(d.samples())).Store(stored.Tensors, d.rules)

	examples := result.heldOut.examples
	scores, grades := calibrations.Judge(examples, result.heldOut.logits)
	var tables strings.Builder // whose writes do not fail
	fmt.Fprintf(&tables, "%s:\n\n", whose)
	_ = evaluate.Tally(examples, grades, dataset.Finding).Write(&tables, "findings")
	_ = evaluate.Tally(examples, grades, dataset.Note).Write(&tables, "at least a note")
	_ = evaluate.TallyBySet(examples, grades).Write(&tables, "findings, by set")
	tables.WriteString(m.Calibration.ForSets(d.sets).Reliability(examples, scores, grades))
	card, err := m.card(corpus, d, stored.Heads, tables.String())
	file := &weights.File{Student: stored, Card: card}
	return &Trained{file, result.teacher, tables.String(), evaluate.Misses(examples, scores, grades)}, err
}

// outcome is a student, with the held-out scores that calibrate it.
type outcome struct {
	student *network.Student
	teacher *Teacher
	heldOut scored
}

func (m *Method) calibrate(d *division, heldOut, written scored) evaluate.Calibrations {
	all := joinScored(heldOut, written)
	return m.Calibration.ForSets(d.sets).Calibrate(d.rules, all.examples, all.logits)
}

func (m *Method) trainWithoutTeachers(ctx context.Context, d *division) (*outcome, error) {
	samples := balanced(d.samples())
	student, err := m.TrainAlone(ctx, d.rules, m.Embed(embedding.Built(), samples), samples)
	if err != nil {
		return nil, err
	}
	return &outcome{student: student, heldOut: d.score(fit.Network(student), d.heldOut)}, nil
}

// trainWithTeachers distils an ensemble. The student learns its scale, and so is calibrated by its held-out scores.
func (m *Method) trainWithTeachers(ctx context.Context, d *division) (*outcome, error) {
	samples, unlabelled := balanced(d.samples()), d.samplesOf(d.unlabelled)
	teachers, err := m.trainEnsemble(ctx, d, m.Embed(embedding.Built(), slices.Concat(samples, unlabelled)))
	if err != nil {
		return nil, err
	}
	for i, calibration := range m.calibrate(d, teachers.heldOutByNetworks, d.score(teachers.networks, d.written())) {
		teachers.networks.Heads[i] = calibration.RawHead()
	}
	bank, err := m.softBank(ctx, teachers, samples, unlabelled)
	if err != nil {
		return nil, err
	}
	student, err := m.Distil(ctx, teachers.networks, bank, fit.WithSoftTargets(teachers, samples))
	return &outcome{student, teachers.networks, teachers.heldOut}, err
}

// forJob gives the method for one of several jobs, with a seed and checkpoints of its own.
func (m *Method) forJob(session *torch.Session, job int) *Method {
	own := &Method{
		Session: session, Settings: m.Settings, Jobs: Jobs{Torch: m.Jobs.Torch, Limit: 1}, Checkpoints: m.Checkpoints.forJob(job),
	}
	own.Seed = m.random(fmt.Sprint("job ", job)).Uint64()
	return own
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
	for head, rule := range teacher.Rules() {
		if !slices.ContainsFunc(teacher.Statistics, func(c *pseudo.Class) bool { return c.Head == head }) {
			return nil, fmt.Errorf("the teacher saw too few examples of %s to keep statistics of it", rule)
		}
	}
	stored := student.Export()
	teacher.Statistics.Store(stored.Tensors, teacher.Rules())
	card, err := m.dataFreeCard(teacher)
	return &weights.File{Student: stored, Card: card}, err
}
