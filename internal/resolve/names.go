package resolve

// names are the declarations of one file or contract.
type names struct {
	symbols map[string]Symbol
	// filter is a Bloom filter of the keys. A name is sought in each base in turn, and most of them lack it.
	filter [filterBits / 64]uint64
}

const filterBits = 512

// filterBit hashes a name by its length and three of its letters.
func filterBit(name string) uint {
	if name == "" {
		return 0
	}
	return (uint(len(name))*151 + uint(name[0])*59 + uint(name[len(name)/2])*17 + uint(name[len(name)-1])) % filterBits
}

func (n *names) add(name string, symbol Symbol) {
	bit := filterBit(name)
	n.filter[bit/64] |= 1 << (bit % 64)
	n.symbols[name] = symbol
}

// find gives the declaration of a name whose filterBit is bit, or nil.
func (n *names) find(name string, bit uint) Symbol {
	if n.filter[bit%filterBits/64]&(1<<(bit%64)) == 0 {
		return nil
	}
	return n.symbols[name]
}
