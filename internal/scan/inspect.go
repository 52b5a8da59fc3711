package scan

import (
	"fmt"

	"github.com/stip-ci/stip-ci/internal/classify"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Inspection is what the model sees of one file, under the settings and weights that a scan would use.
type Inspection struct {
	Sequences  []segment.Sequence
	Classifier *classify.Classifier
	Problems   []finding.Problem
}

// Inspect segments one file. With outlines it gives each function whole, in place of the rules' slices.
func Inspect(file, weights string, outlines bool) (*Inspection, error) {
	options := Options{Paths: []string{file}, Weights: weights, NoBaseline: true}
	w, err := project.Open(project.Options{Paths: options.Paths})
	if err != nil {
		return nil, err
	}
	if problems := w.Problems(); len(problems) > 0 {
		return nil, fmt.Errorf("%s %s", file, problems[0].Message)
	}
	if w.Paths[0] == w.Start {
		return nil, fmt.Errorf("%s is a folder; name one file", file)
	}
	config, err := loadConfig(w, options, nil)
	if err != nil {
		return nil, err
	}
	loader := w.NewLoader(w.Select(config.scope()).Files)
	source, err := loader.Load(w.Rel(w.Paths[0]))
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", file, err)
	}

	inspection := &Inspection{Classifier: config.classifier, Problems: sourceProblems(loader, source)}
	if outlines {
		inspection.Sequences, err = segment.Outlines(resolve.NewProgram(), source)
	} else {
		inspection.Sequences, err = config.classifier.Sequences(resolve.NewProgram(), source)
	}
	inspection.Problems = append(inspection.Problems, refusals(source.Path, err)...)
	return inspection, nil
}

// Rules gives the rules as a scan of the working folder would have them, taught ones included.
func Rules(weights string) ([]finding.Rule, error) {
	w, err := project.Open(project.Options{})
	if err != nil {
		return nil, err
	}
	config, err := loadConfig(w, Options{Weights: weights, NoBaseline: true}, nil)
	if err != nil {
		return nil, err
	}
	return config.classifier.Rules(), nil
}
