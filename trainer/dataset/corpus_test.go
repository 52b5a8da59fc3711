package dataset

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/segment"
)

func sequenceOf(word segment.Word, facts ...segment.Fact) Sequence {
	token := Token{Word: word}
	token.Facts.Add(facts...)
	return Sequence{Tokens: []Token{{}, token}, Sink: 1}
}

func TestCorpusRoundTrip(t *testing.T) {
	corpus := &Corpus{Sources: []Source{{Name: "set"}}, Examples: []Example{
		{"r", []Sequence{sequenceOf(1, 0, 2), sequenceOf(2)}, AtLeastNote, 0.5, Origin{"set", "a.sol", 3, "r/edit", true, "set/a"}, Test},
		{Rule: "r"},
	}, Unlabelled: []Example{{Rule: "r", Bag: []Sequence{sequenceOf(3, 1)}, Label: Unlabelled}}}
	var file bytes.Buffer
	if err := corpus.Write(&file); err != nil {
		t.Fatal(err)
	}
	whole := file.Bytes()
	if read, err := decodeCorpus(bytes.NewReader(whole)); err != nil || !reflect.DeepEqual(read, corpus) {
		t.Errorf("got %+v, %v", read, err)
	}
	for length := range len(whole) {
		if _, err := decodeCorpus(bytes.NewReader(whole[:length])); err == nil {
			t.Fatalf("the first %d of %d bytes were accepted", length, len(whole))
		}
	}
}

func TestCorpusFromAnotherBuild(t *testing.T) {
	words, facts := segment.Words(), segment.FactNames()
	decode := func(version int, word string, sink int) (*Corpus, error) {
		stored := storedCorpus[storedToken]{
			Words: []string{word}, Facts: []string{facts[2], "unused-and-unknown"}, Tokens: []storedToken{{}, {Facts: []uint16{0}}},
			Examples: []storedExample{{Bag: []storedSequence{{[]uint32{1}, sink}}}},
		}
		var file bytes.Buffer
		if err := stored.write(&file, version); err != nil {
			t.Fatal(err)
		}
		return decodeCorpus(&file)
	}
	corpus, err := decode(corpusVersion, words[3], 0)
	if err != nil || corpus.Examples[0].Bag[0].Tokens[0] != sequenceOf(3, 2).Tokens[1] {
		t.Errorf("names were not renumbered: %+v, %v", corpus, err)
	}
	refused := func(cause string) func(*Corpus, error) {
		return func(_ *Corpus, err error) {
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("got %v, want %q", err, cause)
			}
		}
	}
	refused("upgrade")(decode(corpusVersion+1, words[3], 0))
	refused(`"from-the-future"`)(decode(corpusVersion, "from-the-future", 0))
	refused("damaged")(decode(corpusVersion, words[3], 1))
	refused("not a corpus")(decodeCorpus(strings.NewReader("{}")))
}

func TestMerge(t *testing.T) {
	a, b := sequenceOf(1), sequenceOf(2)
	merged := Merge([]Example{
		{Rule: "r", Bag: []Sequence{a, b}, Weight: 1},
		{Rule: "r", Bag: []Sequence{b, a}, Weight: 1},
		{Rule: "s", Bag: []Sequence{a, b}, Weight: 1},
		{Rule: "r", Bag: []Sequence{a, b}, Weight: 1, Label: AtLeastNote},
		{Rule: "r", Bag: []Sequence{a, b}, Weight: 1, Origin: Origin{Edit: "r/e"}},
	})
	if len(merged) != 4 || merged[0].Weight <= 1 || merged[0].Weight >= 2 || merged[1].Weight != 1 {
		t.Errorf("got %+v", merged)
	}
}

func TestMergeDropsOnlyEditsThatAreOutvoted(t *testing.T) {
	bag := []Sequence{sequenceOf(1)}
	for _, c := range []struct {
		edit         string
		others, want int
	}{{"r/e", overruledBy, 1}, {"r/e", overruledBy - 1, 2}, {"", 100, 2}} {
		examples := slices.Repeat([]Example{{Bag: bag, Origin: Origin{Edit: "r/safe"}}}, c.others)
		if got := len(Merge(append(examples, Example{Bag: bag, Label: AtLeastNote, Origin: Origin{Edit: c.edit}}))); got != c.want {
			t.Errorf("%+v: got %d examples", c, got)
		}
	}
}

func TestContradictions(t *testing.T) {
	a, b := sequenceOf(1), sequenceOf(1, 1)
	example := func(line int, label Range, split Split, bag ...Sequence) Example {
		return Example{Rule: "r", Bag: bag, Label: label, Split: split, Origin: Origin{Line: line}}
	}
	var got [][2]int
	for _, c := range Contradictions([]Example{
		example(1, NotFinding, Train, a),
		example(2, Exactly(Finding), Validation, a),
		example(3, Exactly(Finding), Train, a, b), // b can carry it
		example(4, AtLeastNote, Train, a),
		example(5, Exactly(Finding), Test, a),
		example(6, Exactly(Silence), Test, b),
	}) {
		got = append(got, [2]int{c.Higher.Origin.Line, c.Lower.Origin.Line})
	}
	if !slices.Equal(got, [][2]int{{2, 1}}) {
		t.Errorf("got %v", got)
	}
}
