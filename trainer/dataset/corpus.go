package dataset

import (
	"bufio"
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
	corpusVersion = 1
)

// Corpus is all that training needs.
type Corpus struct {
	// Sources credits each set, for the model card.
	Sources  []Source
	Examples []Example
}

// Source says where a set came from.
type Source struct {
	Name       string `toml:"name"`
	Source     string `toml:"source"`
	Commit     string `toml:"commit"`
	Licence    string `toml:"licence"`
	LabelledBy string `toml:"labelled-by"`
}

// A corpus file is a gzipped gob stream of a corpusHeader and a storedCorpus.
type corpusHeader struct {
	Format  string
	Version int
}

// storedCorpus holds each distinct token once. Its words and facts count into its own lists of names.
type storedCorpus struct {
	Sources      []Source
	Words, Facts []string
	Tokens       []Token
	Examples     []storedExample
}

type storedExample struct {
	Example Example // with no Bag
	Bag     []storedSequence
}

type storedSequence struct {
	Tokens []uint32
	Sink   int
}

// Write stores the corpus.
func (c *Corpus) Write(w io.Writer) error {
	stored := storedCorpus{Sources: c.Sources, Words: segment.Words(), Facts: segment.FactNames()}
	numbers := map[Token]uint32{}
	for _, example := range c.Examples {
		bag := make([]storedSequence, len(example.Bag))
		for i, sequence := range example.Bag {
			bag[i] = storedSequence{make([]uint32, len(sequence.Tokens)), sequence.Sink}
			for j, token := range sequence.Tokens {
				number, seen := numbers[token]
				if !seen {
					number = uint32(len(stored.Tokens))
					numbers[token] = number
					stored.Tokens = append(stored.Tokens, token)
				}
				bag[i].Tokens[j] = number
			}
		}
		example.Bag = nil
		stored.Examples = append(stored.Examples, storedExample{example, bag})
	}
	return stored.write(w, corpusVersion)
}

func (s *storedCorpus) write(w io.Writer, version int) error {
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
	var stored storedCorpus
	if err := decoder.Decode(&stored); err != nil {
		return nil, fmt.Errorf("%w: %w", errDamagedCorpus, err)
	}
	// gzip checks its sum only at the end of the stream.
	if _, err := io.Copy(io.Discard, zipped); err != nil {
		return nil, fmt.Errorf("%w: %w", errDamagedCorpus, err)
	}
	return stored.unpack()
}

func (s *storedCorpus) unpack() (*Corpus, error) {
	if err := s.renumber(); err != nil {
		return nil, err
	}
	corpus := &Corpus{Sources: s.Sources, Examples: make([]Example, len(s.Examples))}
	for i, stored := range s.Examples {
		example := stored.Example
		if example.Split > Test || example.Label.Min > example.Label.Max || example.Label.Max > Finding {
			return nil, errDamagedCorpus
		}
		for _, sequence := range stored.Bag {
			if sequence.Sink < 0 || sequence.Sink >= len(sequence.Tokens) || int(slices.Max(sequence.Tokens)) >= len(s.Tokens) {
				return nil, errDamagedCorpus
			}
			tokens := make([]Token, len(sequence.Tokens))
			for j, number := range sequence.Tokens {
				tokens[j] = s.Tokens[number]
			}
			example.Bag = append(example.Bag, Sequence{tokens, sequence.Sink})
		}
		corpus.Examples[i] = example
	}
	return corpus, nil
}

// renumber gives the stored tokens this build's numbers.
func (s *storedCorpus) renumber() error {
	word, fact := renumbering(s.Words, segment.Words()), renumbering(s.Facts, segment.FactNames())
	for i, token := range s.Tokens {
		number, err := word(int(token.Word))
		if err != nil {
			return err
		}
		s.Tokens[i] = Token{Word: segment.Word(number)}
		for stored := range token.Facts.All() {
			if number, err = fact(int(stored)); err != nil {
				return err
			}
			s.Tokens[i].Facts.Add(segment.Fact(number))
		}
	}
	return nil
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
			return 0, fmt.Errorf("the corpus uses %q, which this build does not know: upgrade stip-ci, or build the corpus again", stored[number])
		}
		return numbers[number], nil
	}
}
