package trainer

import (
	"fmt"
	"math"
	"strings"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/pseudo"
	"github.com/stip-ci/stip-ci/trainer/tensorfile"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

// A file of version 1 holds one member, and does not count them.
var teacherFormat = tensorfile.Format{Name: "stip-ci-teacher", Version: 2}

const mostTeachers = 20

// Teacher is all that data-free distillation needs. It holds no source, no name from one, and no record of any sample.
type Teacher struct {
	// Members are networks whose logits are averaged. The statistics are those of the first.
	Members    []*network.Teacher
	Heads      []weights.Head // its thresholds, in the order of its rules
	Statistics pseudo.Statistics
}

type teacherHeader struct {
	Design  network.Design `json:"design"`
	Members int            `json:"members"`
	Heads   []weights.Head `json:"heads"`
	Words   []string       `json:"words"`
	Facts   []string       `json:"facts"`
}

// newTeacher takes each member's values, numbered as in this build.
func newTeacher(s *torch.Session, design network.Design, heads []weights.Head, members []network.Tensors) (*Teacher, error) {
	t := &Teacher{Heads: heads}
	for _, values := range members {
		member, err := network.LoadTeacher(s, design, t.Rules(), values)
		if err != nil {
			return nil, err
		}
		t.Members = append(t.Members, member)
	}
	return t, nil
}

// Rules names the teacher's heads.
func (t *Teacher) Rules() (rules []string) {
	for _, head := range t.Heads {
		rules = append(rules, head.Rule)
	}
	return rules
}

// Score implements fit.Scorer.
func (t *Teacher) Score(items []network.Item) []network.Logits {
	means := make([]network.Logits, len(items))
	for _, member := range t.Members {
		for i, logits := range network.Score(member, items) {
			for output, logit := range logits {
				means[i][output] += logit / float32(len(t.Members))
			}
		}
	}
	return means
}

// centred moves the teacher's thresholds to even odds, where a student that never sees real data has its own.
func (t *Teacher) centred(head int, logits network.Logits) network.Logits {
	for i, threshold := range []float32{t.Heads[head].Note, t.Heads[head].Finding} {
		logits[i] -= float32(math.Log(float64(threshold / (1 - threshold))))
	}
	return logits
}

// memberPrefix starts the names of a member's tensors in a file.
func memberPrefix(member int) string {
	if member == 0 {
		return ""
	}
	return fmt.Sprintf("member.%d.", member)
}

// Save writes the teacher's file.
func (t *Teacher) Save(path string) error {
	tensors := network.Tensors{}
	for i, member := range t.Members {
		for name, tensor := range member.Parameters().Values() {
			tensors[memberPrefix(i)+name] = tensor
		}
	}
	t.Statistics.Store(tensors, t.Rules())
	header := teacherHeader{t.Members[0].Design, len(t.Members), t.Heads, segment.Words(), segment.FactNames()}
	return tensorfile.Write(path, teacherFormat, header, tensors)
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
	for _, head := range h.Heads {
		if min(head.Note, head.Finding) <= 0 || max(head.Note, head.Finding) >= 1 {
			return nil, fmt.Errorf("rule %q has a threshold that is not between 0 and 1", head.Rule)
		}
	}
	if h.Members > mostTeachers {
		return nil, fmt.Errorf("it has %d members, want at most %d", h.Members, mostTeachers)
	}
	members := make([]network.Tensors, max(h.Members, 1))
	for i := range members {
		own := network.Tensors{}
		for name, tensor := range tensors {
			if ownName, found := strings.CutPrefix(name, memberPrefix(i)); found {
				own[ownName] = tensor
			}
		}
		var err error
		if members[i], err = network.Renumber(own, h.Words, h.Facts); err != nil {
			return nil, err
		}
	}
	teacher, err := newTeacher(s, h.Design, h.Heads, members)
	if err != nil {
		return nil, err
	}
	teacher.Statistics, err = pseudo.Load(tensors, teacher.Rules(), h.Words, h.Facts)
	return teacher, err
}
