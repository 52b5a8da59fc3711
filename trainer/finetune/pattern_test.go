package finetune

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

func factNamed(name string) segment.Fact {
	return segment.Fact(slices.Index(segment.FactNames(), name))
}

// toss gives a sequence whose sink has the facts named, and whose next token has six by the toss of a coin.
func toss(random *rand.Rand, names ...string) dataset.Sequence {
	sequence := dataset.Sequence{Tokens: []dataset.Token{{}, {Facts: segment.Facts{random.Uint64N(1 << 6)}}}}
	for _, name := range names {
		sequence.Tokens[0].Facts.Add(factNamed(name))
	}
	return sequence
}

var sorts = []string{"erc20-transfer", "erc20-transfer-from", "erc20-approve", "sends-ether", "receiver-hook", "passes-user"}

// patternsAmong finds the patterns of verdicts in a class where each of the sorts is as common, half call what an admin
// chose, and where a lock leans to silence.
func patternsAmong(verdicts ...[]verdict) (patterns []string) {
	random, b := rand.New(rand.NewPCG(1, 1)), &background{tendency: make([]float64, featureCount)}
	for i := range 1200 {
		b.usual = append(b.usual, profileOf(toss(random, sorts[i%len(sorts)], []string{"by-admin", "is-constant"}[random.IntN(2)])))
	}
	b.tendency[atSink*len(vocabulary)+slices.Index(vocabulary, "lock-held")] = -1
	for _, k := range findPatterns(slices.Concat(verdicts...), b) {
		_, conditions, _ := strings.Cut(k.String(), ": ")
		patterns = append(patterns, strings.ReplaceAll(conditions, " at the sink", ""))
	}
	return patterns
}

func TestCorrectionsSpreadToWhatTheyShare(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	// Each sink has the facts of one item of sinks.
	verdicts := func(count int, from, to dataset.Grade, sinks ...string) (verdicts []verdict) {
		for i := range count {
			verdicts = append(verdicts, newVerdict(class{grade: from},
				[]dataset.Sequence{toss(random, strings.Fields(sinks[i%len(sinks)])...)}, dataset.Exactly(to), 1))
		}
		return verdicts
	}
	const silence, note, finding = dataset.Silence, dataset.Note, dataset.Finding
	for _, c := range []struct {
		name      string
		got, want []string
	}{
		{"one sort", patternsAmong(verdicts(20, note, silence, "sends-ether")), []string{"`sends-ether`"}},
		{"raising spares locked code", patternsAmong(verdicts(20, note, finding, "sends-ether")),
			[]string{"`sends-ether`; no `lock-held`"}},
		{"two sorts", patternsAmong(verdicts(20, finding, silence, sorts[:2]...)), []string{"`erc20-transfer` or `erc20-transfer-from`"}},
		{"a stray one stays out", patternsAmong(verdicts(20, note, silence, "sends-ether"),
			verdicts(1, note, silence, "passes-user")), []string{"`sends-ether`"}},
		{
			"a stray one does not widen the pattern to all that it shares",
			patternsAmong(verdicts(19, note, silence, "sends-ether by-admin"), verdicts(1, note, silence, "passes-user by-admin")),
			[]string{"`sends-ether`; `by-admin`"},
		},
		{"nothing shared", patternsAmong(verdicts(24, finding, silence, sorts...)), nil},
		{"too few", patternsAmong(verdicts(3, note, silence, "sends-ether")), nil},
		{"too few to hide findings", patternsAmong(verdicts(5, finding, silence, "sends-ether")), nil},
		{"as many confirmed", patternsAmong(verdicts(20, finding, silence, "sends-ether"),
			verdicts(20, finding, finding, "sends-ether")), nil},
		{
			"confirmed ones draw a border",
			patternsAmong(verdicts(20, finding, silence, "sends-ether"), verdicts(4, finding, finding, "sends-ether is-caller")),
			[]string{"`sends-ether`; no `is-caller`"},
		},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, c.got, c.want)
		}
	}
}

func TestOneOddExampleMakesNoFactTelling(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	example := func(grade dataset.Grade, names ...string) []dataset.Example {
		return []dataset.Example{{Bag: []dataset.Sequence{toss(random, names...)}, Label: dataset.Exactly(grade)}}
	}
	discriminative, enough := discriminativeFacts(slices.Concat(
		example(dataset.Finding, "in-loop", "reaches-test"),
		slices.Repeat(example(dataset.Finding, "unused"), 19),
		slices.Repeat(example(dataset.Silence, "reaches-test"), 20),
	))
	if got := slices.Collect(discriminative.All()); !slices.Equal(got, []segment.Fact{factNamed("unused")}) {
		t.Errorf("discriminative: %v", got)
	}
	if enough[0] || slices.Contains(enough[1:], false) {
		t.Errorf("they should be enough for all but the odd one: %v", enough)
	}
}
