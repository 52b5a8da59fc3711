package finding

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func TestMergeKeepsTheStrongestInAnyOrder(t *testing.T) {
	at := func(line int, rule, entry string, level Level, confidence float64) Finding {
		return Finding{Rule: rule, Level: level, Confidence: confidence, Message: "from " + entry, Location: Location{Line: line},
			Flows: []Flow{{Entry: entry, Level: level, Confidence: confidence}}}
	}
	all := []Finding{
		at(1, "a", "x", Error, 0.6), at(1, "a", "w", Note, 0.99), at(1, "a", "y", Error, 0.9),
		at(1, "a", "x", Note, 0.7), at(1, "a", "z", Error, 0.9), at(1, "b", "x", Note, 0.5), at(2, "a", "x", Note, 0.5),
	}
	want := []Finding{all[2], all[5], all[6]}
	want[0].Flows = slices.Concat(all[2].Flows, all[4].Flows, all[0].Flows, all[1].Flows)

	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		random.Shuffle(len(all), reflect.Swapper(all))
		cut := random.IntN(len(all))
		if got := Merge(append(Merge(slices.Clone(all[:cut])), Merge(slices.Clone(all[cut:]))...)); !reflect.DeepEqual(got, want) {
			t.Fatalf("got  %+v\nwant %+v", got, want)
		}
	}
}
