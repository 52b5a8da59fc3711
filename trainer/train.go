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
	train, whose := m.trainWithTeachers, "The teachers, each pair on the real examples that it did not train on"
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
	if result.teacher != nil {
		for i, calibration := range calibrations {
			result.teacher.Heads[i] = calibration.RawHead()
		}
	}
	pseudo.Gather(result.student, distinct(d.samples())).Store(stored.Tensors, d.rules)

	examples := result.heldOut.examples
	scores, grades := calibrations.Judge(examples, result.heldOut.logits)
	var tables strings.Builder // whose writes do not fail
	fmt.Fprintf(&tables, "%s:\n\n", whose)
	_ = evaluate.Tally(examples, grades, dataset.Finding).Write(&tables, "findings")
	_ = evaluate.Tally(examples, grades, dataset.Note).Write(&tables, "at least a note")
	tables.WriteString(m.Calibration.Reliability(examples, scores, grades))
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
	return m.Calibration.Calibrate(d.rules, all.examples, all.logits)
}

func (m *Method) trainWithoutTeachers(ctx context.Context, d *division) (*outcome, error) {
	samples := balanced(d.samples())
	student, err := m.TrainAlone(ctx, d.rules, m.Embed(embedding.Built(), samples), samples)
	if err != nil {
		return nil, err
	}
	return &outcome{student: student, heldOut: d.score(fit.Network(student), d.heldOut)}, nil
}

// trainWithTeachers trains a pair of teachers without each fold, and distils them all. Every real example thus has a score
// from a pair that never saw it, and the student, which learns the teachers' scale, is calibrated by those.
func (m *Method) trainWithTeachers(ctx context.Context, d *division) (*outcome, error) {
	samples, unlabelled := balanced(d.samples()), d.samplesOf(d.unlabelled)
	vectors := m.Embed(embedding.Built(), slices.Concat(samples, unlabelled))
	folds := d.folds(m.Teachers, m.random("folds"))
	members, peers, parts := make([]network.Tensors, len(folds)), make([]network.Tensors, len(folds)), make([]scored, len(folds))
	err := m.Jobs.Run(ctx, "teachers", len(folds), func(ctx context.Context, session *torch.Session, fold int) error {
		pair, err := m.forJob(session, fold).trainPair(ctx, folds[fold], vectors)
		if err == nil {
			members[fold], peers[fold] = pair.Members[0].Parameters().Values(), pair.Peers[0].Parameters().Values()
			parts[fold] = d.score(pair, folds[fold].heldOut)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	result := &outcome{heldOut: joinScored(parts...)}
	result.teacher, err = newTeacher(m.Session, m.Teacher, network.EvenHeads(d.rules), members, peers)
	if err != nil {
		return nil, err
	}
	result.teacher.Statistics = pseudo.Gather(result.teacher.Members[0], distinct(samples))
	bank, err := m.softBank(ctx, result.teacher, unlabelled)
	if err != nil {
		return nil, err
	}
	result.student, err = m.Distil(ctx, result.teacher, bank, samples)
	return result, err
}

// trainPair trains one of the paper's teachers, and a peer.
func (m *Method) trainPair(ctx context.Context, d *division, vectors network.Tensors) (*Teacher, error) {
	samples := balanced(d.samples())
	member, err := m.trainMember(ctx, d.rules, vectors, samples)
	if err != nil {
		return nil, err
	}
	peer, err := m.TrainAlone(ctx, d.rules, vectors, samples)
	return &Teacher{Members: []*network.Teacher{member}, Peers: []*network.Student{peer}}, err
}

// forJob gives the method for one of several jobs, with a seed and checkpoints of its own.
func (m *Method) forJob(session *torch.Session, job int) *Method {
	own := &Method{
		Session: session, Settings: m.Settings, Jobs: Jobs{Torch: m.Jobs.Torch, Limit: 1}, Checkpoints: m.Checkpoints.forJob(job),
	}
	own.Seed = m.random(fmt.Sprint("job ", job)).Uint64()
	return own
}

// softBank gives as many pseudo-samples as unlabelled real sinks, with the teacher's odds and no label.
func (m *Method) softBank(ctx context.Context, teacher *Teacher, unlabelled []fit.Sample) ([]fit.Sample, error) {
	// Most real sinks are plainly safe, and teach less than the others do.
	const plainlySafe, plainWeight = -3, 0.25
	items, err := m.pseudoItems(ctx, teacher)
	if err != nil {
		return nil, err
	}
	bank := make([]fit.Sample, len(items))
	for i := range items {
		bank[i] = fit.Sample{Bag: items[i : i+1], Label: dataset.Unlabelled, Weight: 1}
	}
	unlabelled = fit.WithSoftTargets(teacher, unlabelled)
	for i, sample := range unlabelled {
		if sample.Soft[0][0] < plainlySafe {
			unlabelled[i].Weight = plainWeight
		}
	}
	return append(fit.WithSoftTargets(teacher, bank), fit.Resample(balanced(unlabelled), m.PseudoCount, m.random("unlabelled"))...), nil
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
