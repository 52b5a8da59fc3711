package reproduce

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/torch"
)

// trialsFolder keeps each finished trial's outcome, under a hash of all that decides it.
const (
	trialsFolder = "trials"
	trialVersion = 1
)

func (s *study) write(name string, content []byte) error {
	return atomicfile.Write(filepath.Join(s.Out, name), content)
}

func (t *trial) fileName() string {
	hash := fmt.Appendf(nil, "%d %d %+v", trialVersion, t.seed, *t.variant)
	for _, part := range [][]*file{t.train, t.test} {
		for _, f := range part {
			hash = fmt.Appendln(hash, len(part), f.flawed, f.input(t.variant.view).Digest())
		}
	}
	return filepath.Join(trialsFolder, fmt.Sprintf("%.12x.json", sha256.Sum256(hash)))
}

func (s *study) runOrRecall(ctx context.Context, t *trial, session *torch.Session) error {
	name := t.fileName()
	if s.Resume {
		if stored, err := os.ReadFile(filepath.Join(s.Out, name)); err == nil && json.Unmarshal(stored, &t.outcome) == nil && t.complete() {
			return nil
		}
	}
	if err := t.run(ctx, session, s.vocabulary.Vocabulary); err != nil {
		return err
	}
	stored, err := json.Marshal(t.outcome)
	if err != nil {
		return err
	}
	return s.write(name, stored)
}

func (t *trial) complete() bool {
	for _, model := range t.variant.models {
		if len(t.Flagged[model]) != len(t.test) {
			return false
		}
	}
	return true
}

// prediction is a row of predictions.jsonl, or with a variant of ablations.jsonl.
type prediction struct {
	Rule      string        `json:"rule"`
	Model     trainer.Stage `json:"model"`
	Repeat    int           `json:"repeat"`
	Path      string        `json:"path"`
	Predicted int           `json:"predicted"`
	Variant   string        `json:"variant,omitempty"`
}

func (s *study) writePredictions() error {
	var whole, ablated bytes.Buffer
	for _, t := range s.trials {
		out := json.NewEncoder(&whole)
		if t.variant.name != "" {
			out = json.NewEncoder(&ablated)
		}
		for _, model := range t.variant.models {
			for i, f := range t.test {
				row := prediction{Rule: t.rule, Model: model, Repeat: t.repeat, Path: f.path, Variant: t.variant.name}
				if t.Flagged[model][i] {
					row.Predicted = 1
				}
				if err := out.Encode(row); err != nil {
					return err
				}
			}
		}
	}
	if s.Ablations {
		if err := s.write("ablations.jsonl", ablated.Bytes()); err != nil {
			return err
		}
	}
	return s.write("predictions.jsonl", whole.Bytes())
}
