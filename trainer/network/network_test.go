package network

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/synthetic"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/trainer/torch/torchtest"
	"github.com/stip-ci/stip-ci/weights"
	"github.com/stip-ci/stip-ci/weights/weightstest"
)

var testRules = []string{"reentrancy", "delegatecall"}

func randomItems(lengths ...int) []Item {
	random := rand.New(rand.NewPCG(1, 2))
	items := make([]Item, len(lengths))
	for i, length := range lengths {
		items[i] = Item{Head: i % len(testRules), Sequence: synthetic.Sequence(length, random)}
	}
	return items
}

func near(a, b, tolerance float32) bool {
	return math.Abs(float64(a-b)) <= float64(tolerance)*max(1, math.Abs(float64(b)))
}

func TestScannerScoresAsLibtorchDoes(t *testing.T) {
	// The file's vocabulary is in another order, lacks a word and a fact, and has a word that this build does not.
	words, facts := append(slices.Clone(segment.Words()[1:]), "from-the-future"), slices.Clone(segment.FactNames()[1:])
	slices.Reverse(facts)
	stored := weightstest.Random(3, words, facts, testRules)
	items := randomItems(1, 2, 3, 4, 5, 9, 31, 64, 65, 150, 700, 5000, 17)
	torchtest.Run(t, func(s *torch.Session) {
		values, err := Renumber(stored.Tensors, stored.Words, stored.Facts)
		if err != nil {
			t.Fatal(err)
		}
		student, err := NewStudent(s, testRules, values, nil)
		if err != nil {
			t.Fatal(err)
		}
		want := Score(student, items)
		if near(want[6][0], want[8][0], 1e-3) {
			t.Fatalf("the student scores all alike: %v", want)
		}
		for name, written := range map[string]weights.Student{"as stored": stored, "exported": student.Export()} {
			file, err := (&weights.File{Student: written}).Ready()
			if err != nil {
				t.Fatal(err)
			}
			scanner := detector.NewNetwork(&file.Student)
			for i, item := range items {
				tokens := make([]segment.Token, len(item.Tokens))
				for j, token := range item.Tokens {
					tokens[j] = segment.Token{Word: token.Word, Facts: token.Facts}
				}
				got := scanner.Logits(tokens, item.Sink, item.Head)
				if !near(got.Note, want[i][0], 1e-4) || !near(got.Finding, want[i][1], 1e-4) {
					t.Errorf("%s, %d tokens: Go gives %v, libtorch %v", name, len(tokens), got, want[i])
				}
			}
		}
	})
}

// eachModel tests the student and several teachers, with random weights.
func eachModel(t *testing.T, test func(*testing.T, Model)) {
	stored := weightstest.Random(5, segment.Words(), segment.FactNames(), testRules)
	embedding := Tensors{}
	for name, tensor := range stored.Tensors {
		if IsEmbedding(name) {
			embedding[name] = tensor
		}
	}
	designs := map[string]*Design{"student": nil, "teacher": {}, "repeated teacher without query": {NoQuery: true, Repeat: 2}}
	for name, design := range designs {
		t.Run(name, func(t *testing.T) {
			torchtest.Run(t, func(s *torch.Session) {
				var model Model
				var err error
				if random := rand.New(rand.NewPCG(7, 7)); design == nil {
					model, err = NewStudent(s, testRules, embedding, random)
				} else {
					model, err = NewTeacher(s, *design, testRules, embedding, random)
				}
				if err != nil {
					t.Fatal(err)
				}
				test(t, model)
			})
		})
	}
}

func TestNeighboursChangeNoScore(t *testing.T) {
	items := randomItems(40, 1, 600, 3, 252, 253, 8, 127, 4)
	eachModel(t, func(t *testing.T, model Model) {
		var together [][]float32
		Inspect(model, items, func(_ Logits, features []float32) { together = append(together, features) })
		for i := range items {
			Inspect(model, items[i:i+1], func(_ Logits, alone []float32) {
				if slices.Max(alone) < 1e-3 || !slices.EqualFunc(alone, together[i], func(a, b float32) bool { return near(a, b, 1e-5) }) {
					t.Errorf("%d tokens: alone %v, in a batch %v", len(items[i].Tokens), alone[:4], together[i][:4])
				}
			})
		}
	})
}

func TestVectorsStandInForTokens(t *testing.T) {
	eachModel(t, func(t *testing.T, model Model) {
		item, values := randomItems(20)[0], model.Parameters().Values()
		dense := item
		for _, token := range item.Tokens {
			vector := slices.Clone(values[weights.WordVectors].Data[int(token.Word)*weights.Embedding:][:weights.Embedding])
			for fact := range token.Facts.All() {
				for i := range vector {
					vector[i] += values[weights.FactVectors].Data[int(fact)*weights.Embedding+i]
				}
			}
			dense.Vectors = append(dense.Vectors, vector...)
		}
		if scores := Score(model, []Item{item, dense}); !near(scores[0][1], scores[1][1], 1e-5) {
			t.Errorf("tokens give %v, their vectors %v", scores[0], scores[1])
		}
	})
}

// Each tensor is moved a little along its gradient: the loss must change by the gradient's length.
func TestGradientsMatchFiniteDifferences(t *testing.T) {
	eachModel(t, func(t *testing.T, model Model) {
		p := model.Parameters()
		packer := NewPacker(model.Format(), 256)
		packer.Add(randomItems(30, 7, 18, 41)...)
		batch := NewBatch(p.session.Upload(packer.Feed()))
		labels := p.session.Floats([]float32{1, 1, 0, 0, 1, 0, 0, 0}, 4, 2)
		loss := func() torch.Tensor {
			return model.Forward(batch, true).Logits.Narrow(0, 0, 4).CrossEntropy(labels, torch.Tensor{})
		}
		for _, spec := range p.layout {
			if !learned(spec.Name) {
				continue
			}
			tensor := p.Get(spec.Name)
			gradient := loss().Gradients([]torch.Tensor{tensor})[0]
			if !gradient.Present() {
				t.Errorf("%s gets no gradient", spec.Name)
				continue
			}
			length := math.Sqrt(float64(gradient.Mul(gradient).Sum().Values()[0]))
			start := tensor.Values()
			moved := func(distance float64) (value float64) {
				p.session.NoGrad(func() {
					tensor.Assign(tensor.AddScaled(gradient, distance/max(length, 1e-12)))
					value = float64(loss().Values()[0])
					tensor.Set(start)
				})
				return value
			}
			// Long enough to rise above float32's rounding. A step that passes a corner of ReLU or of pooling is tried again, shorter.
			longest := min(1e-3/length, 0.01)
			var slope float64
			agrees := func(distance float64) bool {
				slope = (moved(distance) - moved(-distance)) / (2 * distance)
				return math.Abs(slope-length) <= 0.03*length+2e-4
			}
			if !agrees(longest) && !agrees(longest/3) && !agrees(longest/10) {
				t.Errorf("%s: the gradient has length %g, but the loss changes by %g", spec.Name, length, slope)
			}
		}
	})
}
