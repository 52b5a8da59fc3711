package reproduce

import "github.com/stip-ci/stip-ci/trainer"

// variant is one way of running the method.
type variant struct {
	name     string // empty for the method as it stands
	view     view
	shuffled bool // the training labels are dealt out at random
	settings trainer.Settings
	models   []trainer.Stage
}

// Defaults are the settings for this set, whose training parts have only 100 to 270 files.
func Defaults() trainer.Settings {
	s := trainer.PaperDefaults()
	s.Epochs, s.TeacherEpochs, s.LeastSteps = 1, 1, 250
	s.TokenDropout, s.FactDropout, s.PseudoCount = 0.1, 0.1, 4000
	s.EpochSamples, s.Dropout, s.PseudoShare = 0, 0.1, 0.3
	return s
}

func variants(settings trainer.Settings, ablations bool) []*variant {
	whole := variant{
		view: view{source: true, facts: true}, settings: settings,
		models: []trainer.Stage{trainer.TeacherStage, trainer.Pre, trainer.DataFree, trainer.Post, Ngram},
	}
	all := []*variant{&whole}
	if !ablations {
		return all
	}
	add := func(name string, model trainer.Stage, change func(*variant)) {
		v := whole
		v.name, v.models = name, []trainer.Stage{trainer.TeacherStage, model}
		change(&v)
		all = append(all, &v)
	}
	// The bank is smaller where all of it is optimised.
	only := func(kind trainer.Kind) func(*variant) {
		return func(v *variant) {
			v.settings.Pseudo = kind
			if kind != trainer.Drawn {
				v.settings.PseudoCount = max(1, v.settings.PseudoCount/4)
			}
		}
	}
	add("shuffled labels", trainer.Post, func(v *variant) { v.shuffled = true })
	add("no query enhancement", trainer.Post, func(v *variant) { v.settings.Teacher.NoQuery = true })
	add("no external memory", trainer.Post, func(v *variant) { v.settings.Teacher.NoMemory = true })
	add("no multi-stage fusion", trainer.Post, func(v *variant) { v.settings.Teacher.NoMultistage = true })
	add("FastText", trainer.Post, func(v *variant) { v.settings.FastText = true })
	add("words without facts", trainer.Post, func(v *variant) { v.view.facts = false })
	add("slices and outlines, no source", trainer.Post, func(v *variant) { v.view.source = false })
	add("pseudo-samples of free noise", trainer.DataFree, only(trainer.Noise))
	add("pseudo-samples of optimised choices", trainer.DataFree, only(trainer.Choices))
	add("pseudo-samples only drawn", trainer.DataFree, only(trainer.Drawn))
	add("Repeat(2)", trainer.Post, func(v *variant) { v.settings.Teacher.Repeat = 2 })
	return all
}
