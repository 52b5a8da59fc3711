package study

import (
	"context"
	"fmt"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/chart"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/embedding"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/trainer/finetune"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

const (
	// newRule and transferEpochs are those of the paper's section 4.3.4.
	newRule        = "deployment-address"
	transferEpochs = 30
	// transferPositions is about the paper's batch of 64.
	transferPositions = 512
)

// Transfer repeats the paper's section 4.3.4. A student distilled without data, from a teacher that never saw one rule,
// learns that rule beside one that starts from nothing. Nothing is chosen on the held-out examples, so both splits score them.
func (s *Study) Transfer(ctx context.Context, corpus *dataset.Corpus, settings trainer.Settings) (string, *plot.Plot, error) {
	settings.Seed = s.Seed
	method := &trainer.Method{Session: s.Session, Settings: settings, Progress: s.Progress}
	method.Jobs = trainer.Jobs{Torch: torch.Options{Device: s.Session.Device()}, Progress: s.Progress}
	own := filter.Where(corpus.Examples, func(e dataset.Example) bool { return e.Rule == newRule })
	training := filter.Where(own, func(e dataset.Example) bool { return e.Split == dataset.Train })
	heldOut := filter.Where(own, func(e dataset.Example) bool { return e.Split != dataset.Train && e.Origin.Real() })
	if len(training) == 0 || len(heldOut) == 0 {
		return "", nil, fmt.Errorf("the corpus needs training and held-out examples of %s", newRule)
	}
	trained, err := method.Train(ctx, &dataset.Corpus{
		Examples: filter.Where(corpus.Examples, func(e dataset.Example) bool { return e.Rule != newRule }),
	})
	if err != nil {
		return "", nil, err
	}
	paper := trainer.PaperDefaults()
	method.Alpha, method.Temperature = paper.Alpha, paper.Temperature
	distilled, err := method.DistilFile(ctx, trained.Teacher)
	if err != nil {
		return "", nil, err
	}

	var text strings.Builder
	fmt.Fprintf(&text, "| Mean of %d runs | Training examples | F1, epoch 3 | F1, epoch %d | Accuracy |\n|---|--:|--:|--:|--:|\n",
		s.Repeats, transferEpochs)
	curves := map[string]plotter.XYs{}
	var last evaluate.Count
	for _, data := range []struct {
		name     string
		examples []dataset.Example
	}{{"real code", filter.Where(training, func(e dataset.Example) bool { return e.Origin.Real() })}, {"real and edited code", training}} {
		for _, base := range []*weights.Student{&distilled.Student, nil} {
			name := "Distilled, on " + data.name
			if base == nil {
				name = "From nothing, on " + data.name
			}
			f1, accuracy := make([]series, transferEpochs), series{}
			for repeat := range s.Repeats {
				counts, err := s.learn(ctx, *method, repeat, base, samplesOf(data.examples), heldOut)
				if err != nil {
					return "", nil, err
				}
				for epoch, count := range counts {
					f1[epoch], last = append(f1[epoch], count.F1()), count
				}
				accuracy = append(accuracy, 100*float64(last.TP+last.TN)/float64(last.TP+last.TN+last.FP+last.FN))
			}
			for epoch := range f1 {
				curves[name] = append(curves[name], plotter.XY{X: float64(epoch + 1), Y: f1[epoch].mean()})
			}
			fmt.Fprintf(&text, "| %s | %d | %.1f | %v | %.1f |\n", name, len(data.examples), f1[2].mean(), f1[transferEpochs-1], accuracy.mean())
		}
	}
	fmt.Fprintf(&text, "\nScored on %d flawed and %d safe real functions, with notes counted.\n", last.TP+last.FN, last.TN+last.FP)
	picture, err := chart.Lines("Learning "+newRule, "epoch", "F1 on real held-out code", curves)
	return text.String(), picture, err
}

func samplesOf(examples []dataset.Example) []fit.Sample {
	samples := make([]fit.Sample, len(examples))
	for i, example := range examples {
		samples[i] = fit.Sample{Bag: fit.Items(0, example.Bag), Label: example.Label, Weight: example.Weight}
	}
	return samples
}

// learn trains a copy of base, or a fresh student if base is nil, and counts its verdicts after each epoch.
func (s *Study) learn(
	ctx context.Context, method trainer.Method, repeat int, base *weights.Student, samples []fit.Sample, heldOut []dataset.Example,
) (counts []evaluate.Count, err error) {
	tuner, random := s.repeat(repeat)
	method.Seed = tuner.Seed
	s.Session.Scope(func() {
		var student *network.Student
		if base != nil {
			student, err = finetune.Transfer(s.Session, base, []string{newRule}, random)
		} else {
			student, err = network.NewStudent(s.Session, []string{newRule}, method.Embed(embedding.Built(), samples), random)
		}
		if err != nil {
			return
		}
		err = fit.Run(ctx, student, fit.Plan{
			Samples: samples, Epochs: transferEpochs, Positions: transferPositions, Seed: tuner.Seed,
			Rate: method.AdamRate, Decay: method.AdamDecay, Dropout: method.Dropout, Smoothing: method.Smoothing,
			AfterEpoch: func(int, float64) {
				var grades []dataset.Grade
				for _, bag := range fit.Score(fit.Network(student), samplesOf(heldOut)) {
					grades = append(grades, network.Highest(bag).Grade())
				}
				counts = append(counts, evaluate.Tally(heldOut, grades, dataset.Note).All())
			},
		})
	})
	return counts, err
}
