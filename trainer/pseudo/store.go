package pseudo

import (
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/weights"
)

func tensorName(rule string, grade dataset.Grade, part string) string {
	return fmt.Sprintf("%s%s.%s.%s", weights.StatisticsPrefix, rule, grade, part)
}

// Store adds the statistics to a file's tensors, with words and facts numbered as in this build.
// A chain is a list of numbers: for each state its side, its word, the count of its facts, the facts,
// the count of its links, and each link's state and count.
func (s Statistics) Store(tensors network.Tensors, rules []string) {
	for _, class := range s {
		var numbers []float32
		for _, state := range class.chain.states {
			facts := slices.Collect(state.Facts.All())
			numbers = append(numbers, float32(state.side), float32(state.Word), float32(len(facts)))
			for _, fact := range facts {
				numbers = append(numbers, float32(fact))
			}
			numbers = append(numbers, float32(len(state.links)))
			for _, link := range state.links {
				numbers = append(numbers, float32(link.to), float32(link.count))
			}
		}
		rule := rules[class.Head]
		tensors[tensorName(rule, class.Grade, "chain")] = weights.Tensor{Shape: []int{len(numbers)}, Data: numbers}
		tensors[tensorName(rule, class.Grade, "features")] = weights.Tensor{
			Shape: []int{2, len(class.mean)}, Data: slices.Concat(class.mean, class.deviation),
		}
	}
}

// OfStudent reads the statistics in a weights file. There are none if the file has none.
func OfStudent(student *weights.Student) (Statistics, error) {
	var rules []string
	for _, head := range student.Heads {
		rules = append(rules, head.Rule)
	}
	return Load(student.Tensors, rules, student.Words, student.Facts)
}

// Load reads the statistics among the tensors of a file that has the given rules, words and facts.
func Load(tensors network.Tensors, rules, words, facts []string) (Statistics, error) {
	var statistics Statistics
	wordRows, factRows := weights.Rows(words, segment.Words()), weights.Rows(facts, segment.FactNames())
	for head, rule := range rules {
		for grade := range dataset.Finding + 1 {
			stored, ok := tensors[tensorName(rule, grade, "chain")]
			if !ok {
				continue
			}
			chain, ok := decodeChain(stored.Data, wordRows, factRows)
			features := tensors[tensorName(rule, grade, "features")].Data
			if !ok || len(features) == 0 {
				return nil, fmt.Errorf("damaged: the statistics of %s, %s", rule, grade)
			}
			statistics = append(statistics, &Class{head, grade, chain, features[:len(features)/2], features[len(features)/2:]})
		}
	}
	return statistics, nil
}

func decodeChain(numbers []float32, wordRows, factRows []int) (c *chain, ok bool) {
	c, ok = new(chain), true
	next := func(limit int) int {
		if len(numbers) == 0 || !(numbers[0] >= 0 && numbers[0] < float32(limit)) {
			numbers, ok = nil, false
			return 0
		}
		value := int(numbers[0])
		numbers = numbers[1:]
		return value
	}
	farthest := 0
	for len(numbers) > 0 {
		s := state{symbol: symbol{side: side(next(int(silent) + 1))}}
		// A word that this build does not know is passed over, and so is a fact.
		if word := next(len(wordRows)); ok && wordRows[word] >= 0 {
			s.Word = segment.Word(wordRows[word])
		} else {
			s.side = silent
		}
		for range next(len(factRows) + 1) {
			if fact := next(len(factRows)); ok && factRows[fact] >= 0 {
				s.Facts.Add(segment.Fact(factRows[fact]))
			}
		}
		for range next(len(numbers)) {
			l := link{to: next(1 << 24), count: next(1 << 30)}
			s.links, farthest = append(s.links, l), max(farthest, l.to)
		}
		c.states = append(c.states, s)
	}
	return c, ok && farthest < len(c.states)
}
