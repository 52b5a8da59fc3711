package trainer

import (
	"context"
	"slices"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/forest"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/pseudo"
	"github.com/stip-ci/stip-ci/trainer/torch"
)

// ensemble is what teaches the student of a corpus. Its networks count for half of its logits, and its forests for the other half.
// Only the networks can be handed over in a file, since a leaf of a tree may describe one example.
type ensemble struct {
	networks *Teacher
	forests  []forest.Model
	// heldOut scores each real example by the members that never saw its project, and heldOutByNetworks by the networks among them.
	heldOut, heldOutByNetworks scored
}

// Score implements fit.Scorer.
func (e *ensemble) Score(items []network.Item) []network.Logits {
	return fit.Mean[fit.Scorer]{e.networks, fit.Mean[forest.Model](e.forests)}.Score(items)
}

// trainEnsemble trains one of the paper's teachers, a peer and a forest without each fold.
func (m *Method) trainEnsemble(ctx context.Context, d *division, vectors network.Tensors) (*ensemble, error) {
	folds := d.folds(m.Teachers, m.random("folds"))
	members, peers := make([]network.Tensors, len(folds)), make([]network.Tensors, len(folds))
	byAll, byNetworks := make([]scored, len(folds)), make([]scored, len(folds))
	forests := make([]forest.Model, len(folds))
	err := m.Jobs.Run(ctx, "teachers", len(folds), func(ctx context.Context, session *torch.Session, fold int) error {
		job, part := m.forJob(session, fold), folds[fold]
		pair, err := job.trainPair(ctx, part, vectors)
		if err != nil {
			return err
		}
		members[fold], peers[fold] = pair.Members[0].Parameters().Values(), pair.Peers[0].Parameters().Values()
		forests[fold] = forest.Train(part.samples(), part.samplesOf(part.unlabelled), job.random("forest"))
		byAll[fold] = d.score(&ensemble{networks: pair, forests: forests[fold : fold+1]}, part.heldOut)
		byNetworks[fold] = d.score(pair, part.heldOut)
		return nil
	})
	if err != nil {
		return nil, err
	}
	networks, err := newTeacher(m.Session, m.Teacher, network.EvenHeads(d.rules), members, peers)
	if err != nil {
		return nil, err
	}
	networks.Statistics = pseudo.Gather(networks.Members[0], distinct(d.samples()))
	return &ensemble{networks, forests, joinScored(byAll...), joinScored(byNetworks...)}, nil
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

// softBank gives pseudo-samples, as many draws from the unlabelled real sinks, and blends of the labelled ones.
// They have the ensemble's odds and no label.
func (m *Method) softBank(ctx context.Context, teachers *ensemble, labelled, unlabelled []fit.Sample) ([]fit.Sample, error) {
	items, err := m.pseudoItems(ctx, teachers.networks)
	if err != nil {
		return nil, err
	}
	items = append(items, m.blends(labelled)...)
	bank := make([]fit.Sample, len(items))
	for i := range items {
		bank[i] = fit.Sample{Bag: items[i : i+1], Label: dataset.Unlabelled, Weight: 1}
	}
	return slices.Concat(fit.WithSoftTargets(teachers, bank), m.drawUnlabelled(fit.WithSoftTargets(teachers, unlabelled))), nil
}

func (m *Method) blends(labelled []fit.Sample) []network.Item {
	random := m.random("blends")
	var items []network.Item
	for _, sample := range fit.Resample(labelled, m.Blends*m.PseudoCount, random) {
		items = append(items, sample.Bag[random.IntN(len(sample.Bag))])
	}
	return pseudo.Blend(items, random)
}

// drawUnlabelled draws less often the sinks that are plainly safe, which are most of them and teach little.
func (m *Method) drawUnlabelled(unlabelled []fit.Sample) []fit.Sample {
	const plainlySafe, plainWeight = -3, 0.25
	for i, sample := range unlabelled {
		if sample.Soft[0][0] < plainlySafe {
			unlabelled[i].Weight = plainWeight
		}
	}
	return fit.Resample(balanced(unlabelled), m.PseudoCount, m.random("unlabelled"))
}
