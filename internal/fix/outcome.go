package fix

import "github.com/stip-ci/stip-ci/internal/finding"

// group is the findings of one rule in one function, from some level up. Edits move and reword findings, but not out of their group.
type group struct {
	rule, path, contract, function string
	least                          finding.Level
}

func groupOf(found finding.Finding, least finding.Level) group {
	return group{found.Rule, found.Location.Path, found.Contract, found.Function, least}
}

func countGroups(findings []finding.Finding) map[group]int {
	counts := map[group]int{}
	for _, found := range findings {
		for level := finding.Note; level <= found.Level; level++ {
			counts[groupOf(found, level)]++
		}
	}
	return counts
}

// Gained gives the files in which some function has more findings of a rule than it had, or graver ones.
func Gained(before, after []finding.Finding) map[string]bool {
	had, files := countGroups(before), map[string]bool{}
	for group, count := range countGroups(after) {
		if count > had[group] {
			files[group.path] = true
		}
	}
	return files
}

// Lost reports whether a finding is gone at its level, and not merely reworded or moved within its function.
func Lost(found finding.Finding, before, after []finding.Finding) bool {
	copies := func(findings []finding.Finding) (count int) {
		for _, other := range findings {
			if other.Fingerprint == found.Fingerprint && other.Level >= found.Level {
				count++
			}
		}
		return count
	}
	own := groupOf(found, found.Level)
	return countGroups(after)[own] < countGroups(before)[own] && copies(after) < copies(before)
}
