package detector

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/weights"
	"github.com/stip-ci/stip-ci/weights/weightstest"
)

func ready(t testing.TB, file weights.File) *weights.File {
	t.Helper()
	folded, err := file.Ready()
	if err != nil {
		t.Fatal(err)
	}
	return folded
}

func randomStudent(t testing.TB, words, facts []string) *weights.Student {
	return &ready(t, weights.File{Student: weightstest.Random(1, words, facts, []string{"a", "b"})}).Student
}

func randomTokens(random *rand.Rand, length int) []segment.Token {
	tokens := make([]segment.Token, length)
	for i := range tokens {
		tokens[i].Word = segment.Word(random.IntN(len(segment.Words())))
		for range random.IntN(5) {
			tokens[i].Facts.Add(segment.Fact(random.IntN(len(segment.FactNames()))))
		}
	}
	return tokens
}

// reference follows docs/weights.md step by step, from the tensors as trained.
type reference struct{ *weights.Student }

func (r reference) logits(tokens []segment.Token, sink int) []float64 {
	x := make([][]float64, len(tokens))
	for t, token := range tokens {
		x[t] = make([]float64, weights.Embedding)
		add := func(name string, row int) {
			for i := 0; row >= 0 && i < weights.Embedding; i++ {
				x[t][i] += r.at(name, row*weights.Embedding+i)
			}
		}
		add(weights.WordVectors, slices.Index(r.Words, token.Word.String()))
		for fact := range token.Facts.All() {
			add(weights.FactVectors, slices.Index(r.Facts, fact.String()))
		}
		add(weights.PositionVectors, min(max(t-sink, -32), 32)+32)
	}
	x = r.normalise(weights.Norm2, r.convolve(weights.Conv2, r.psa(r.normalise(weights.Norm1, r.convolve(weights.Conv1, x, 0))), 0))
	pooled := x[0]
	for _, row := range x {
		for c := range row {
			pooled[c] = max(pooled[c], row[c])
		}
	}
	return r.dense("heads", r.dense("dense", pooled, relu), func(v float64) float64 { return v })
}

func (r reference) psa(x [][]float64) [][]float64 {
	out := make([][]float64, len(x))
	var attention []float64
	totals := make([]float64, weights.Branch)
	for branch := range weights.Branches {
		mean := make([]float64, weights.Branch)
		for t, row := range r.convolve(weights.BranchWeight(branch), x, branch*weights.Branch) {
			out[t] = append(out[t], row...)
			for c := range row {
				mean[c] += row[c] / float64(len(x))
			}
		}
		for c, gate := range r.dense("psa.excite", r.dense("psa.squeeze", mean, relu), func(v float64) float64 { return 1 / (1 + math.Exp(-v)) }) {
			attention = append(attention, math.Exp(gate))
			totals[c] += math.Exp(gate)
		}
	}
	for _, row := range out {
		for c := range row {
			row[c] *= attention[c] / totals[c%weights.Branch]
		}
	}
	return out
}

func relu(v float64) float64 { return max(v, 0) }

func (r reference) at(name string, i int) float64 { return float64(r.Tensors[name].Data[i]) }

func (r reference) convolve(name string, x [][]float64, firstInput int) [][]float64 {
	layer := r.Tensors[name]
	outputs, inputs, taps := layer.Shape[0], layer.Shape[1], layer.Shape[2]
	y := make([][]float64, len(x))
	for t := range y {
		y[t] = make([]float64, outputs)
		for i, weight := range layer.Data {
			if from := t + i%taps - taps/2; from >= 0 && from < len(x) {
				y[t][i/(inputs*taps)] += float64(weight) * x[from][firstInput+i/taps%inputs]
			}
		}
	}
	return y
}

func (r reference) normalise(name string, x [][]float64) [][]float64 {
	for _, row := range x {
		for c := range row {
			standard := (row[c] - r.at(name+".running_mean", c)) / math.Sqrt(r.at(name+".running_var", c)+1e-5)
			row[c] = relu(standard*r.at(name+".weight", c) + r.at(name+".bias", c))
		}
	}
	return x
}

func (r reference) dense(name string, x []float64, activate func(float64) float64) []float64 {
	y := make([]float64, r.Tensors[name+".bias"].Shape[0])
	for o := range y {
		sum := r.at(name+".bias", o)
		for i := range x {
			sum += r.at(name+".weight", o*len(x)+i) * x[i]
		}
		y[o] = activate(sum)
	}
	return y
}

func TestLogitsMatchTheUnfoldedNetwork(t *testing.T) {
	// This student is from another release: its names are in another order, it lacks some, and it has some that are gone.
	older := func(names []string) []string {
		names = append(slices.Clone(names[1:min(len(names), 40)]), "gone")
		slices.Reverse(names)
		return names
	}
	students := map[string]*weights.Student{
		"same vocabulary":  randomStudent(t, segment.Words(), segment.FactNames()),
		"other vocabulary": randomStudent(t, older(segment.Words()), older(segment.FactNames())),
	}
	for name, student := range students {
		network, random := NewNetwork(student), rand.New(rand.NewPCG(1, 2))
		// Short after long shows that nothing is left over in the workspace.
		for _, length := range []int{80, 1, 2, 13, 5, 6, 7} {
			tokens, sink := randomTokens(random, length), random.IntN(length)
			want := reference{student}.logits(tokens, sink)
			for head := range 2 {
				got := network.Logits(tokens, sink, head)
				if math.Abs(float64(got.Note)-want[2*head]) > 1e-4 || math.Abs(float64(got.Finding)-want[2*head+1]) > 1e-4 {
					t.Errorf("%s, %d tokens, head %d: got %v, want %v", name, length, head, got, want[2*head:][:2])
				}
			}
		}
	}
}

func TestEqualSequencesAreScoredOnce(t *testing.T) {
	network := NewNetwork(randomStudent(t, segment.Words(), segment.FactNames()))
	tokens := randomTokens(rand.New(rand.NewPCG(3, 4)), 20)
	first := network.Logits(tokens, 3, 0)
	if network.Logits(tokens, 4, 0) == first {
		t.Error("another sink gave the same logits")
	}
	clear(network.student.Tensors[weights.HeadsWeight].Data)
	if again := network.Logits(slices.Clone(tokens), 3, 0); again != first {
		t.Errorf("an equal sequence was scored afresh: %v, then %v", first, again)
	}
}

func TestForwardAllocatesNothing(t *testing.T) {
	network, work := NewNetwork(randomStudent(t, segment.Words(), segment.FactNames())), new(workspace)
	tokens := randomTokens(rand.New(rand.NewPCG(5, 6)), 50)
	if allocations := testing.AllocsPerRun(10, func() { network.lookUp(work, tokens, 9); network.forward(work, 1) }); allocations > 0 {
		t.Errorf("%v allocations for each sequence", allocations)
	}
}

func TestParallelScoresEqualSerialOnes(t *testing.T) {
	student := randomStudent(t, segment.Words(), segment.FactNames())
	serial, shared, random := NewNetwork(student), NewNetwork(student), rand.New(rand.NewPCG(7, 8))
	var group sync.WaitGroup
	for range 50 {
		tokens := randomTokens(random, 1+random.IntN(60))
		want := serial.Logits(tokens, 0, 0)
		group.Go(func() {
			if got := shared.Logits(tokens, 0, 0); got != want {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
	group.Wait()
}

func BenchmarkForward(b *testing.B) {
	network, work := NewNetwork(randomStudent(b, segment.Words(), segment.FactNames())), new(workspace)
	tokens := randomTokens(rand.New(rand.NewPCG(1, 1)), 40)
	for b.Loop() {
		network.lookUp(work, tokens, 20)
		network.forward(work, 0)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(tokens)), "ns/token")
}
