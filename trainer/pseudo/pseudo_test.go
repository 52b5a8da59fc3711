package pseudo

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/synthetic"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/trainer/torch/torchtest"
	"github.com/stip-ci/stip-ci/weights/weightstest"
)

var rules = []string{"reentrancy"}

func findings(count int, random *rand.Rand) (sequences []dataset.Sequence) {
	for range count {
		sequences = append(sequences, synthetic.Graded(dataset.Finding, random))
	}
	return sequences
}

func TestDrawsKeepWhatAClassSharesAndNotWhatOneSampleHas(t *testing.T) {
	const shared, private = segment.Fact(1), segment.Fact(9)
	random := rand.New(rand.NewPCG(1, 1))
	sequences := findings(60, random)
	for i := range sequences[0].Tokens {
		sequences[0].Tokens[i].Facts.Add(private)
	}
	c := newChain(sequences)
	if slices.ContainsFunc(c.states, func(s state) bool { return s.Facts.Has(private) }) {
		t.Error("the chain holds a fact that only one sequence has")
	}
	for range 200 {
		drawn := c.walk(random)
		for i, token := range drawn.Tokens {
			if token.Facts.Has(shared) != (i == drawn.Sink) {
				t.Fatalf("the sink alone should have the class's fact: %v", drawn)
			}
		}
	}
}

func TestStoredStatisticsFollowNames(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	statistics := Statistics{
		{Grade: dataset.Finding, chain: newChain(findings(30, random)), mean: []float32{1, 2}, deviation: []float32{3, 4}},
	}
	tensors := network.Tensors{}
	statistics.Store(tensors, rules)
	if loaded, err := Load(tensors, rules, segment.Words(), segment.FactNames()); err != nil || !reflect.DeepEqual(loaded, statistics) {
		t.Errorf("they changed in storing: %v", err)
	}

	facts := slices.Clone(segment.FactNames())
	facts[1], facts[7] = facts[7], facts[1]
	loaded, err := Load(tensors, rules, segment.Words(), facts)
	if err != nil {
		t.Fatal(err)
	}
	if drawn := loaded.Draw(1, random)[0]; !drawn.Tokens[drawn.Sink].Facts.Has(7) {
		t.Error("a fact was not renumbered by its name")
	}

	numbers := tensors[tensorName(rules[0], dataset.Finding, "chain")].Data
	for range 300 { // damage is refused or harmless, and never hangs
		i := random.IntN(len(numbers))
		kept := numbers[i]
		numbers[i] = []float32{-1, 0, 2, 200, 1e8}[random.IntN(5)]
		if loaded, err := Load(tensors, rules, segment.Words(), facts); err == nil {
			for _, drawn := range loaded.Draw(3, random) {
				if drawn.Sink >= len(drawn.Tokens) {
					t.Fatalf("a draw has no sink: %v", drawn)
				}
			}
		}
		numbers[i] = kept
	}
}

func TestSynthesisApproachesTheStoredFeatures(t *testing.T) {
	torchtest.Run(t, func(s *torch.Session) {
		stored, random := weightstest.Random(1, segment.Words(), segment.FactNames(), rules), rand.New(rand.NewPCG(3, 3))
		model, err := network.NewStudent(s, rules, stored.Tensors, nil)
		if err != nil {
			t.Fatal(err)
		}
		var items []network.Item
		for range 50 {
			items = append(items, network.Item{Sequence: synthetic.Sequence(20, random)})
		}
		// The drafts come from another class, so only the optimiser can bring them near.
		class := Gather(model, items)[0]
		class.chain = newChain(findings(30, random))
		distance := func(items []network.Item) (sum float32) {
			network.Inspect(model, items, func(_ network.Logits, features []float32) {
				for i, mean := range class.mean {
					sum += (features[i] - mean) * (features[i] - mean) / float32(len(items))
				}
			})
			return sum
		}
		drafts := distance(Statistics{class}.Draw(40, random))
		for _, space := range []Space{Choices, Noise} {
			made, err := Statistics{class}.Synthesise(t.Context(), model, space, 40, random)
			if got := distance(made); err != nil || len(made) != 40 || got > 0.85*drafts {
				t.Errorf("space %d: %d samples at a distance of %v, and drafts at %v; %v", space, len(made), got, drafts, err)
			}
		}
	})
}
