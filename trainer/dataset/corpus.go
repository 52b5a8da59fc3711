package dataset

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/internal/segment"
)

const (
	corpusFormat  = "stip-ci corpus"
	corpusVersion = 2
)

// Corpus is all that training needs.
type Corpus struct {
	// Sources credits each set, for the model card.
	Sources  []Source
	Examples []Example
	// Unlabelled holds real sinks for the teacher to label, each in a bag of its own.
	Unlabelled []Example
}

// Source is what a corpus keeps of a set: where it came from, and how much it counts in calibration.
type Source struct {
	Name       string `toml:"name"`
	Source     string `toml:"source"`
	Commit     string `toml:"commit"`
	Licence    string `toml:"licence"`
	LabelledBy string `toml:"labelled-by"`
	// CalibrationWeight is what each of the set's examples counts for in calibration. 0 stands for 1.
	CalibrationWeight float64 `toml:"calibration-weight"`
}

// A corpus file is a gzipped gob stream of a corpusHeader and a storedCorpus.
type corpusHeader struct {
	Format  string
	Version int
}

// storedCorpus holds each distinct token once. Its words and facts count into its own lists of names.
type storedCorpus[T anyToken] struct {
	Sources              []Source
	Words, Facts         []string
	Tokens               []T
	Examples, Unlabelled []storedExample
}

// anyToken is a stored token of any version.
type anyToken interface {
	numbers() (word uint16, facts []uint16)
}

// storedToken lists its facts, so that the file does not depend on the width of segment.Facts.
type storedToken struct {
	Word  uint16
	Facts []uint16
}

func (t storedToken) numbers() (word uint16, facts []uint16) { return t.Word, t.Facts }

func storeToken(token Token) storedToken {
	stored := storedToken{Word: uint16(token.Word)}
	for fact := range token.Facts.All() {
		stored.Facts = append(stored.Facts, uint16(fact))
	}
	return stored
}

type storedExample struct {
	Example storedLabel
	Bag     []storedSequence
}

// storedLabel is an Example without its bag.
type storedLabel struct {
	Rule   string
	Label  Range
	Weight float32
	Origin Origin
	Split  Split
}

type storedSequence struct {
	Tokens []uint32
	Sink   int
}

// Write stores the corpus.
func (c *Corpus) Write(w io.Writer) error {
	stored := storedCorpus[storedToken]{Sources: c.Sources, Words: segment.Words(), Facts: segment.FactNames()}
	numbers := map[Token]uint32{}
	number := func(token Token) uint32 {
		if _, seen := numbers[token]; !seen {
			numbers[token] = uint32(len(stored.Tokens))
			stored.Tokens = append(stored.Tokens, storeToken(token))
		}
		return numbers[token]
	}
	stored.Examples, stored.Unlabelled = pack(c.Examples, number), pack(c.Unlabelled, number)
	return stored.write(w, corpusVersion)
}

func pack(examples []Example, number func(Token) uint32) []storedExample {
	packed := make([]storedExample, len(examples))
	for i, e := range examples {
		packed[i].Example = storedLabel{e.Rule, e.Label, e.Weight, e.Origin, e.Split}
		for _, sequence := range e.Bag {
			stored := storedSequence{Sink: sequence.Sink}
			for _, token := range sequence.Tokens {
				stored.Tokens = append(stored.Tokens, number(token))
			}
			packed[i].Bag = append(packed[i].Bag, stored)
		}
	}
	return packed
}

func (s *storedCorpus[T]) write(w io.Writer, version int) error {
	zipped := gzip.NewWriter(w)
	encoder := gob.NewEncoder(zipped)
	return errors.Join(encoder.Encode(corpusHeader{corpusFormat, version}), encoder.Encode(s), zipped.Close())
}

// ReadCorpus loads a corpus file, with its words and facts numbered as in this build.
func ReadCorpus(path string) (*Corpus, error) {
	file, err := atomicfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	corpus, err := decodeCorpus(bufio.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return corpus, nil
}

var errDamagedCorpus = errors.New("the corpus is damaged")

func decodeCorpus(r io.Reader) (*Corpus, error) {
	errForeign := errors.New("not a corpus file: `stip-ci trainer corpus` writes one")
	zipped, err := gzip.NewReader(r)
	if err != nil {
		return nil, errForeign
	}
	decoder := gob.NewDecoder(zipped)
	var header corpusHeader
	if err := decoder.Decode(&header); err != nil || header.Format != corpusFormat {
		return nil, errForeign
	}
	if header.Version > corpusVersion {
		return nil, fmt.Errorf("the corpus has version %d and this build reads up to %d: upgrade stip-ci", header.Version, corpusVersion)
	}
	if header.Version == 1 {
		return decodeBody[tokenV1](decoder, zipped)
	}
	return decodeBody[storedToken](decoder, zipped)
}

func decodeBody[T anyToken](decoder *gob.Decoder, zipped io.Reader) (*Corpus, error) {
	var stored storedCorpus[T]
	if err := decoder.Decode(&stored); err != nil {
		return nil, fmt.Errorf("%w: %w", errDamagedCorpus, err)
	}
	// gzip checks its sum only at the end of the stream.
	if _, err := io.Copy(io.Discard, zipped); err != nil {
		return nil, fmt.Errorf("%w: %w", errDamagedCorpus, err)
	}
	tokens, err := stored.renumber()
	if err != nil {
		return nil, err
	}
	examples, errExamples := unpack(stored.Examples, tokens)
	unlabelled, errUnlabelled := unpack(stored.Unlabelled, tokens)
	if err := cmp.Or(errExamples, errUnlabelled); err != nil {
		return nil, err
	}
	return &Corpus{stored.Sources, examples, unlabelled}, nil
}

func unpack(packed []storedExample, tokens []Token) (examples []Example, err error) {
	for _, stored := range packed {
		e := stored.Example
		if e.Split > Test || e.Label.Min > e.Label.Max || e.Label.Max > Finding {
			return nil, errDamagedCorpus
		}
		example := Example{Rule: e.Rule, Label: e.Label, Weight: e.Weight, Origin: e.Origin, Split: e.Split}
		for _, numbers := range stored.Bag {
			if numbers.Sink < 0 || numbers.Sink >= len(numbers.Tokens) || int(slices.Max(numbers.Tokens)) >= len(tokens) {
				return nil, errDamagedCorpus
			}
			sequence := Sequence{make([]Token, len(numbers.Tokens)), numbers.Sink}
			for i, number := range numbers.Tokens {
				sequence.Tokens[i] = tokens[number]
			}
			example.Bag = append(example.Bag, sequence)
		}
		examples = append(examples, example)
	}
	return examples, nil
}

// renumber gives the stored tokens with this build's numbers.
func (s *storedCorpus[T]) renumber() ([]Token, error) {
	wordNumber, factNumber := renumbering(s.Words, segment.Words()), renumbering(s.Facts, segment.FactNames())
	tokens := make([]Token, len(s.Tokens))
	for i, stored := range s.Tokens {
		storedWord, storedFacts := stored.numbers()
		word, err := wordNumber(int(storedWord))
		if err != nil {
			return nil, err
		}
		tokens[i].Word = segment.Word(word)
		for _, storedFact := range storedFacts {
			fact, err := factNumber(int(storedFact))
			if err != nil {
				return nil, err
			}
			tokens[i].Facts.Add(segment.Fact(fact))
		}
	}
	return tokens, nil
}

func renumbering(stored, current []string) func(int) (int, error) {
	numbers := make([]int, len(stored))
	for i, name := range stored {
		numbers[i] = slices.Index(current, name)
	}
	return func(number int) (int, error) {
		if number >= len(numbers) {
			return 0, errDamagedCorpus
		}
		if numbers[number] < 0 {
			return 0, fmt.Errorf("the corpus uses %q, which this build does not know: upgrade stip-ci, or build the corpus again",
				stored[number])
		}
		return numbers[number], nil
	}
}
