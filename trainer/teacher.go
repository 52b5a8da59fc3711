package trainer

import (
	"fmt"
	"math"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/pseudo"
	"github.com/stip-ci/stip-ci/trainer/tensorfile"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

var teacherFormat = tensorfile.Format{Name: "stip-ci-teacher", Version: 1}

// Teacher is all that data-free distillation needs. It holds no source, no name from one, and no record of any sample.
type Teacher struct {
	*network.Teacher
	Heads      []weights.Head // its thresholds, in the order of its rules
	Statistics pseudo.Statistics
}

type teacherHeader struct {
	Design network.Design `json:"design"`
	Heads  []weights.Head `json:"heads"`
	Words  []string       `json:"words"`
	Facts  []string       `json:"facts"`
}

// centred moves the teacher's thresholds to even odds, where a student that never sees real data has its own.
func (t *Teacher) centred(head int, logits network.Logits) network.Logits {
	for i, threshold := range []float32{t.Heads[head].Note, t.Heads[head].Finding} {
		logits[i] -= float32(math.Log(float64(threshold / (1 - threshold))))
	}
	return logits
}

// Save writes the teacher's file.
func (t *Teacher) Save(path string) error {
	tensors := t.Parameters().Values()
	t.Statistics.Store(tensors, t.Rules)
	return tensorfile.Write(path, teacherFormat, teacherHeader{t.Design, t.Heads, segment.Words(), segment.FactNames()}, tensors)
}

// LoadTeacher reads a teacher's file.
func LoadTeacher(s *torch.Session, path string) (*Teacher, error) {
	header, tensors, err := tensorfile.Read[teacherHeader](path, teacherFormat)
	if err != nil {
		return nil, err
	}
	teacher, err := header.load(s, tensors)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return teacher, nil
}

func (h teacherHeader) load(s *torch.Session, tensors network.Tensors) (*Teacher, error) {
	var rules []string
	for _, head := range h.Heads {
		if min(head.Note, head.Finding) <= 0 || max(head.Note, head.Finding) >= 1 {
			return nil, fmt.Errorf("rule %q has a threshold that is not between 0 and 1", head.Rule)
		}
		rules = append(rules, head.Rule)
	}
	statistics, err := pseudo.Load(tensors, rules, h.Words, h.Facts)
	if err != nil {
		return nil, err
	}
	if tensors, err = network.Renumber(tensors, h.Words, h.Facts); err != nil {
		return nil, err
	}
	model, err := network.LoadTeacher(s, h.Design, rules, tensors)
	return &Teacher{model, h.Heads, statistics}, err
}
