package segment

import "slices"

// collector gathers a file's sequences, each once.
type collector struct {
	keep      func(*Sequence) bool
	pending   Sequence // the one on offer, held here so that offering it allocates nothing
	sequences []Sequence
	bySink    map[sinkKey][]int
}

type sinkKey struct {
	rule        string
	site, entry Place
}

func newCollector(keep func(*Sequence) bool) *collector {
	return &collector{keep: keep, bySink: map[sinkKey][]int{}}
}

// keepPending adds the pending sequence and returns it, unless it is unwanted or repeats an earlier one.
func (c *collector) keepPending() *Sequence {
	sequence := &c.pending
	if c.keep != nil && !c.keep(sequence) {
		return nil
	}
	key := sinkKey{sequence.Rule, sequence.Site, sequence.Entry.Place}
	for _, index := range c.bySink[key] {
		if earlier := &c.sequences[index]; earlier.Sink == sequence.Sink && slices.EqualFunc(earlier.Tokens, sequence.Tokens, sameToModel) {
			return nil
		}
	}
	c.bySink[key] = append(c.bySink[key], len(c.sequences))
	sequence.Tokens = slices.Clone(sequence.Tokens)
	c.sequences = append(c.sequences, *sequence)
	return &c.sequences[len(c.sequences)-1]
}

func sameToModel(a, b Token) bool { return a.Word == b.Word && a.Facts == b.Facts }
