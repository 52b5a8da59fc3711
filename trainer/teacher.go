package trainer

import (
	"fmt"
	"math"
	"strings"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/pseudo"
	"github.com/stip-ci/stip-ci/trainer/tensorfile"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

// A file of version 1 holds one of the paper's teachers and no peers, and does not count them.
var teacherFormat = tensorfile.Format{Name: "stip-ci-teacher", Version: 2}

const mostTeachers = 20

// Teacher is all that data-free distillation needs. It holds no source, no name from one, and no record of any sample.
// Its logits are the mean of those of its members and its peers.
type Teacher struct {
	// Members are the paper's teachers. The statistics are those of the first.
	Members []*network.Teacher
	// Peers have the student's shape. On few labels they generalise better than the members do, and they err elsewhere.
	Peers      []*network.Student
	Heads      []weights.Head // its thresholds, in the order of its rules
	Statistics pseudo.Statistics
}

type teacherHeader struct {
	Design  network.Design `json:"design"`
	Members int            `json:"members"`
	Peers   int            `json:"peers"`
	Heads   []weights.Head `json:"heads"`
	Words   []string       `json:"words"`
	Facts   []string       `json:"facts"`
}

// newTeacher takes each network's values, numbered as in this build.
func newTeacher(s *torch.Session, design network.Design, heads []weights.Head, members, peers []network.Tensors) (*Teacher, error) {
	t := &Teacher{Heads: heads}
	for _, values := range members {
		member, err := network.LoadTeacher(s, design, t.Rules(), values)
		if err != nil {
			return nil, err
		}
		t.Members = append(t.Members, member)
	}
	for _, values := range peers {
		peer, err := network.LoadStudent(s, t.Rules(), values)
		if err != nil {
			return nil, err
		}
		t.Peers = append(t.Peers, peer)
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

// networks lists the members, and then the peers.
func (t *Teacher) networks() (all []network.Model) {
	for _, member := range t.Members {
		all = append(all, member)
	}
	for _, peer := range t.Peers {
		all = append(all, peer)
	}
	return all
}

// Score implements fit.Scorer.
func (t *Teacher) Score(items []network.Item) []network.Logits {
	var scorers fit.Mean[fit.Scorer]
	for _, model := range t.networks() {
		scorers = append(scorers, fit.Network(model))
	}
	return scorers.Score(items)
}

// centred moves the teacher's thresholds to even odds, where a student that never sees real data has its own.
func (t *Teacher) centred(head int, logits network.Logits) network.Logits {
	for i, threshold := range []float32{t.Heads[head].Note, t.Heads[head].Finding} {
		logits[i] -= float32(math.Log(float64(threshold / (1 - threshold))))
	}
	return logits
}

// networkPrefix starts the names of one network's tensors in a file.
func networkPrefix(index int) string {
	if index == 0 {
		return ""
	}
	return fmt.Sprintf("network.%d.", index)
}

// Save writes the teacher's file.
func (t *Teacher) Save(path string) error {
	tensors := network.Tensors{}
	for i, model := range t.networks() {
		for name, tensor := range model.Parameters().Values() {
			tensors[networkPrefix(i)+name] = tensor
		}
	}
	t.Statistics.Store(tensors, t.Rules())
	header := teacherHeader{t.Members[0].Design, len(t.Members), len(t.Peers), t.Heads, segment.Words(), segment.FactNames()}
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
	members := max(h.Members, 1)
	if members > mostTeachers || h.Peers < 0 || h.Peers > mostTeachers {
		return nil, fmt.Errorf("it has %d members and %d peers, want at most %d of each", members, h.Peers, mostTeachers)
	}
	values := make([]network.Tensors, members+h.Peers)
	for i := range values {
		own := network.Tensors{}
		for name, tensor := range tensors {
			if ownName, found := strings.CutPrefix(name, networkPrefix(i)); found {
				own[ownName] = tensor
			}
		}
		var err error
		if values[i], err = network.Renumber(own, h.Words, h.Facts); err != nil {
			return nil, err
		}
	}
	teacher, err := newTeacher(s, h.Design, h.Heads, values[:members], values[members:])
	if err != nil {
		return nil, err
	}
	teacher.Statistics, err = pseudo.Load(tensors, teacher.Rules(), h.Words, h.Facts)
	return teacher, err
}
