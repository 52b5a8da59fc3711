package reproduce

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// split is one repeat of the paper's protocol for one rule.
type split struct {
	rule        string
	repeat      int // from 1
	seed        uint64
	train, test []*file
	copied      []bool // for each test file: the training part has a near copy of it
}

const testShare = 0.2

// leastPerClass leaves both parts some of each class, also when validating.
const leastPerClass = 10

func byLabel(files []*file) (flawed, clean []*file) {
	for _, f := range files {
		if f.flawed {
			flawed = append(flawed, f)
		} else {
			clean = append(clean, f)
		}
	}
	return flawed, clean
}

// divide undersamples the larger class, and holds out a fifth, half of it from each class.
func divide(files []*file, random *rand.Rand) (train, test []*file) {
	files = slices.Clone(files)
	random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
	flawed, clean := byLabel(files)
	var balanced []*file
	for i := range min(len(flawed), len(clean)) {
		balanced = append(balanced, flawed[i], clean[i])
	}
	held := int(math.Round(testShare * float64(len(balanced))))
	return balanced[held:], balanced[:held]
}

// newSplit draws a repeat. To validate, it sets the test part aside unseen and divides the training part again.
func newSplit(rule string, files []*file, repeat int, seed uint64, validate bool) *split {
	random := rand.New(rand.NewPCG(seed, uint64(repeat)))
	s := &split{rule: rule, repeat: repeat, seed: random.Uint64()}
	s.train, s.test = divide(files, random)
	if validate {
		s.train, s.test = divide(s.train, random)
	}
	var shapes dataset.ShapeIndex
	for _, f := range s.train {
		shapes.Add(f.shape)
	}
	for _, f := range s.test {
		s.copied = append(s.copied, len(shapes.NearCopies(f.shape)) > 0)
	}
	return s
}
