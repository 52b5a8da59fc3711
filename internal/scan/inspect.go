package scan

import (
	"fmt"

	"github.com/stip-ci/stip-ci/internal/classify"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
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
	s, err := Open(Options{Paths: []string{file}, Weights: weights, NoBaseline: true})
	if err != nil {
		return nil, err
	}
	w := s.Workspace
	if len(w.Paths) == 0 {
		return nil, fmt.Errorf("%s %s", file, w.Problems()[0].Message)
	}
	if w.Paths[0] == w.Start {
		return nil, fmt.Errorf("%s is a folder; name one file", file)
	}
	batch := s.NewBatch(s.Files)
	source, err := batch.Load(w.Rel(w.Paths[0]))
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", file, err)
	}

	inspection := &Inspection{Classifier: s.config.classifier, Problems: sourceProblems(batch.Loader, source)}
	if outlines {
		inspection.Sequences, err = segment.Outlines(batch.Program, source)
	} else {
		inspection.Sequences, err = s.config.classifier.Sequences(batch.Program, source)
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
	return config.rules, nil
}
