package embedding

// composition says which of count learned rows add up to each entry's vector.
type composition struct {
	rows, offsets []int64
	count         int
}

func wholeNames(names []string) composition {
	c := composition{count: len(names)}
	for entry := range names {
		c.rows, c.offsets = append(c.rows, int64(entry)), append(c.offsets, int64(entry))
	}
	return c
}

// withSubwords is FastText: a name has a row of its own, and shares one for each run of 3 to 6 characters.
func withSubwords(names []string) composition {
	c := composition{count: len(names)}
	shared := map[string]int64{}
	for entry, name := range names {
		c.offsets = append(c.offsets, int64(len(c.rows)))
		c.rows = append(c.rows, int64(entry))
		marked := "<" + name + ">"
		for length := 3; length <= 6; length++ {
			for start := 0; start+length <= len(marked); start++ {
				subword := marked[start : start+length]
				if _, ok := shared[subword]; !ok {
					shared[subword] = int64(c.count)
					c.count++
				}
				c.rows = append(c.rows, shared[subword])
			}
		}
	}
	return c
}
