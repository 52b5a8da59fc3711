package guardremoved

// key is what the old and the new version of an entry point share in one round of pairing.
type key struct{ path, contract, function, body string }

// rounds go from the closest match to the loosest.
var rounds = []func(*EntryPoint) key{
	func(e *EntryPoint) key { return key{path: e.owner.path, contract: e.owner.name, function: e.signature} },
	func(e *EntryPoint) key { return key{contract: e.owner.name, function: e.signature} }, // its contract is in another file
	func(e *EntryPoint) key { return key{contract: e.owner.name, function: e.name} },      // it has other parameters
	func(e *EntryPoint) key { return key{contract: e.owner.name, body: e.body} },          // it has another name
	func(e *EntryPoint) key { return key{path: e.owner.path, function: e.signature} },     // its contract has another name
	func(e *EntryPoint) key { return key{function: e.signature, body: e.body} },           // it is in another contract
}

// pair gives the old version of each current entry point, or nil for one that is new.
func pair(old, current []EntryPoint) []*EntryPoint {
	paired, taken := make([]*EntryPoint, len(current)), map[*EntryPoint]bool{}
	for _, keyOf := range rounds {
		left := map[key][]*EntryPoint{}
		for i := range old {
			if entry := &old[i]; !taken[entry] {
				left[keyOf(entry)] = append(left[keyOf(entry)], entry)
			}
		}
		for i := range current {
			k := keyOf(&current[i])
			if paired[i] == nil && len(left[k]) > 0 {
				paired[i], left[k] = left[k][0], left[k][1:]
				taken[paired[i]] = true
			}
		}
	}
	return paired
}
