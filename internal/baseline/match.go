package baseline

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/finding"
)

// Matcher tells old findings from new ones, with what it needs to know of the current code.
type Matcher struct {
	// Vacated reports whether a finding can have moved out of a file: all its findings are among the current ones, or it is gone.
	Vacated func(path string) bool
	// Declared reports whether the function of an old entry is still where it was.
	Declared func(Entry) bool
	// ByFunction lets any finding answer for another of its rule and function. It is for findings that were made with other
	// dependencies installed, which changes what they point at and what is at stake.
	ByFunction bool
}

// key is what two entries must share in one round of matching.
type key struct{ path, contract, function, rule, fingerprint, code string }

func functionKey(e Entry) key {
	return key{path: e.Path, contract: e.Contract, function: e.Function, rule: e.Rule}
}

// round pairs entries that have one key, and that fit.
type round struct {
	key func(Entry) key
	fit func(old, current Entry) bool
}

// rounds go from the closest match to the loosest, so that of an old flaw and its copy, the copy is the one left over.
func (m Matcher) rounds() []round {
	moved := func(old, current Entry) bool { return noNewSubject(old, current) && m.canHaveMoved(old, current) }
	reworded := func(old, current Entry) bool {
		return (old.predatesSubjects() || len(current.Subjects) <= len(old.Subjects)) && m.canHaveMoved(old, current)
	}
	regrouped := func(old, current Entry) bool {
		return noNewSubject(old, current) && (old.Contract == current.Contract || m.canHaveMoved(old, current))
	}
	rewritten := func(old, current Entry) bool {
		return !old.predatesSubjects() && old.Canonical == current.Canonical && noNewSubject(old, current)
	}
	rounds := []round{
		{func(e Entry) key { return key{path: e.Path, fingerprint: e.Fingerprint, code: e.Code} }, noNewSubject},
		{func(e Entry) key { return key{path: e.Path, fingerprint: e.Fingerprint} }, noNewSubject}, // its function was edited
		{functionKey, rewritten}, // it is spelled another way
		{func(e Entry) key { return key{fingerprint: e.Fingerprint} }, moved},             // it is in another file
		{func(e Entry) key { return key{code: e.Code} }, moved},                           // its function or contract has another name
		{func(e Entry) key { return key{function: e.Function, code: e.Shape} }, reworded}, // its variables or messages were reworded
		{func(e Entry) key { return key{path: e.Path, code: e.Way} }, regrouped},          // it went into a helper, or came out of one
	}
	if m.ByFunction {
		rounds = append(rounds, round{functionKey, func(old, _ Entry) bool { return !old.predatesSubjects() }})
	}
	return rounds
}

func (e Entry) predatesSubjects() bool { return e.Canonical == "" }

func noNewSubject(old, current Entry) bool {
	isNew := func(subject string) bool { return !slices.Contains(old.Subjects, subject) }
	return old.predatesSubjects() || !slices.ContainsFunc(current.Subjects, isNew)
}

// canHaveMoved is false if the old function is still there and does not lead to the flaw. It was mended, and the flaw is a copy.
func (m Matcher) canHaveMoved(old, current Entry) bool {
	if functionKey(old) == functionKey(current) {
		return true
	}
	// A contract of the same name in another file has an entry point of the same name too, and is a copy.
	isNamesake := old.Contract == current.Contract && old.Function == current.Function
	leadsThere := !isNamesake && slices.Contains(current.EntryPoints, strings.TrimPrefix(old.Contract+"."+old.Function, "."))
	return m.Vacated(old.Path) && (leadsThere || !m.Declared(old))
}

// Match reports for each current finding whether it is an old one, and for each old one whether it is still there.
// An old finding answers for one current finding only, and an old note for nothing graver than a note.
func (m Matcher) Match(old, current []Entry) (known, spent []bool) {
	known, spent = make([]bool, len(current)), make([]bool, len(old))
	wholeFunctions := map[key]finding.Level{}
	for _, round := range m.rounds() {
		unspent := map[key][]int{}
		for i, entry := range old {
			if !spent[i] {
				unspent[round.key(entry)] = append(unspent[round.key(entry)], i)
			}
		}
		// Findings choose before notes, which can also take what the findings leave.
		for _, pairing := range []struct{ note, oldNote bool }{{false, false}, {true, true}, {true, false}} {
			for i, entry := range current {
				if known[i] || pairing.note != (entry.Level == finding.Note) {
					continue
				}
				candidates := unspent[round.key(entry)]
				at := slices.IndexFunc(candidates, func(j int) bool {
					return pairing.oldNote == (old[j].Level == finding.Note) && round.fit(old[j], entry)
				})
				if at < 0 {
					continue
				}
				match := candidates[at]
				known[i], spent[match], unspent[round.key(entry)] = true, true, slices.Delete(candidates, at, at+1)
				if old[match].predatesSubjects() && old[match].Shape == entry.Shape {
					wholeFunctions[functionKey(entry)] = max(wholeFunctions[functionKey(entry)], old[match].Level)
				}
			}
		}
	}
	// An entry from before subjects stood for all that its function had at stake, and still does while that function is unchanged.
	for i, entry := range current {
		level := wholeFunctions[functionKey(entry)]
		if len(entry.Subjects) > 0 && (level > finding.Note || level == entry.Level) {
			known[i] = true
		}
	}
	return known, spent
}
