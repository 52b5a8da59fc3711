package flow

// WalkSet has a bit for each of the walks of a Walks.
type WalkSet uint64

// MostWalks is how many walks a Walks can make.
const MostWalks = 64

// Walks makes several walks at once, so that a value which they all reach is visited only once.
// Starting another walk in the same contract ends it.
type Walks struct {
	contract *Contract
	// firstStamp is that of the first value met. Each further value gets the next, which so gives its place in Contract.metBy.
	firstStamp uint32
}

// NewWalks starts the walks.
func (c *Contract) NewWalks() Walks {
	c.metBy = c.metBy[:0]
	return Walks{c, c.visit + 1}
}

// Meet marks v as met by some of the walks, and gives those to which it is new.
func (w Walks) Meet(v *Value, walks WalkSet) WalkSet {
	c := w.contract
	if v.visited < w.firstStamp {
		c.visit++
		v.visited, c.metBy = c.visit, append(c.metBy, walks)
		return walks
	}
	metBy := &c.metBy[v.visited-w.firstStamp]
	walks &^= *metBy
	*metBy |= walks
	return walks
}
