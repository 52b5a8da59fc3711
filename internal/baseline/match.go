package baseline

import "github.com/stip-ci/stip-ci/internal/finding"

// key is what two entries must share in one round of matching.
type key struct {
	path, function, fingerprint, code string
	note                              bool
}

// rounds go from the closest match to the loosest, so that of an old flaw and its copy, the copy is the one left over.
var rounds = []struct {
	key   func(Entry) key
	moved bool
}{
	{func(e Entry) key { return key{path: e.Path, fingerprint: e.Fingerprint, code: e.Code} }, false},
	{func(e Entry) key { return key{path: e.Path, fingerprint: e.Fingerprint} }, false}, // its function was edited
	{func(e Entry) key { return key{fingerprint: e.Fingerprint} }, true},                // it is in another file
	{func(e Entry) key { return key{code: e.Code} }, true},                              // its function or contract has another name
	{func(e Entry) key { return key{function: e.Function, code: e.Shape} }, true},       // its variables or messages were reworded
	{func(e Entry) key { return key{path: e.Path, code: e.Way} }, false},                // it went into a helper, or came out of one
}

// Known reports for each current finding whether it is an old one. An old finding answers for one current finding only,
// and an old note for nothing graver than a note.
//
// An old finding can have moved only if vacated says so of its path: the file was scanned, or is gone.
func Known(old, current []Entry, vacated func(path string) bool) []bool {
	known, spent := make([]bool, len(current)), make([]bool, len(old))
	for _, round := range rounds {
		unspent := map[key][]int{}
		for i, entry := range old {
			if !spent[i] && (!round.moved || vacated(entry.Path)) {
				k := round.key(entry)
				k.note = entry.Level == finding.Note
				unspent[k] = append(unspent[k], i)
			}
		}
		// Findings choose before notes, which can also take an old note.
		for _, notes := range []bool{false, true} {
			for i, entry := range current {
				if known[i] || notes != (entry.Level == finding.Note) {
					continue
				}
				k := round.key(entry)
				if k.note = notes; len(unspent[k]) == 0 {
					k.note = false
				}
				if matches := unspent[k]; len(matches) > 0 {
					known[i], spent[matches[0]], unspent[k] = true, true, matches[1:]
				}
			}
		}
	}
	return known
}
