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

// keepPending explains and adds the pending sequence, unless it is unwanted. One that repeats an earlier one adds only its subjects.
func (c *collector) keepPending(explain func(*Sequence)) {
	sequence := &c.pending
	if c.keep != nil && !c.keep(sequence) {
		return
	}
	key := sinkKey{sequence.Rule, sequence.Site, sequence.Entry.Place}
	for _, index := range c.bySink[key] {
		if earlier := &c.sequences[index]; earlier.Sink == sequence.Sink && slices.EqualFunc(earlier.Tokens, sequence.Tokens, sameToModel) {
			if len(earlier.Subjects) > 0 {
				explain(sequence)
				earlier.Subjects = append(earlier.Subjects, sequence.Subjects...)
			}
			return
		}
	}
	c.bySink[key] = append(c.bySink[key], len(c.sequences))
	sequence.Tokens = slices.Clone(sequence.Tokens)
	c.sequences = append(c.sequences, *sequence)
	explain(&c.sequences[len(c.sequences)-1])
}

func sameToModel(a, b Token) bool { return a.Word == b.Word && a.Facts == b.Facts }
