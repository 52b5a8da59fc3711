package settings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
)

// CheckRuleIDs refuses an id that no rule has.
func CheckRuleIDs(ids []string, rules []finding.Rule) error {
	for _, id := range ids {
		if _, known := finding.FindRule(rules, id); !known {
			return fmt.Errorf("unknown rule %q; %s", id, SuggestRule(id, rules))
		}
	}
	return nil
}

// SuggestRule answers an unknown rule's name with the one that was likely meant, or else with all of them.
func SuggestRule(name string, rules []finding.Rule) string {
	for _, rule := range rules {
		if slices.ContainsFunc(rule.Aliases, func(alias finding.Alias) bool { return alias.Check == name }) {
			name = rule.ID
			break
		}
	}
	return suggest(name, "rules", finding.RuleIDs(rules))
}

func suggest(name, kind string, valid []string) string {
	if meant := likelyMeant(strings.ToLower(name[:min(len(name), 100)]), valid); meant != "" {
		return fmt.Sprintf("did you mean %q?", meant)
	}
	return fmt.Sprintf("the %s are %s", kind, strings.Join(valid, ", "))
}

// likelyMeant gives the valid name that is a slip of the keys away, or else the only one that shares a word with name.
func likelyMeant(name string, valid []string) string {
	distance := func(other string) int { return levenshtein.ComputeDistance(name, other) }
	nearest := slices.MinFunc(valid, func(a, b string) int { return distance(a) - distance(b) })
	if isSlip(name, nearest) {
		return nearest
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' })
	related := filter.Where(valid, func(other string) bool {
		return slices.ContainsFunc(strings.Split(other, "-"), func(part string) bool {
			return slices.ContainsFunc(words, func(word string) bool { return isSlip(word, part) })
		})
	})
	if len(related) == 1 {
		return related[0]
	}
	return ""
}

// isSlip allows one wrong letter in four.
func isSlip(typed, meant string) bool {
	return levenshtein.ComputeDistance(typed, meant) <= (len(meant)+1)/4
}
