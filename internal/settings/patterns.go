package settings

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// maxAlternatives bounds the matcher's work, which doubles with each {a,b} of a pattern.
const maxAlternatives = 12

// Patterns name the files and folders to exclude.
type Patterns []string

// ParsePatterns checks patterns as a user writes them. One with no slash matches at any depth.
func ParsePatterns(written []string) (patterns Patterns, err error) {
	for _, pattern := range written {
		glob := strings.TrimSuffix(slashed(pattern), "/")
		if !strings.Contains(glob, "/") {
			glob = "**/" + glob
		}
		glob = strings.TrimPrefix(path.Clean(glob), "/")
		if pattern == "" || pattern[0] == '!' || !doublestar.ValidatePattern(glob) {
			return nil, fmt.Errorf("%q is not a valid pattern", pattern)
		}
		if strings.Count(glob, ",") > maxAlternatives {
			return nil, fmt.Errorf("%q has more than %d commas; split it", pattern, maxAlternatives)
		}
		patterns = append(patterns, glob)
	}
	return patterns, nil
}

// Match reports whether a pattern that starts at a folder matches the path itself. The caller asks about each folder on the way down.
func (p Patterns) Match(folder, path string) bool {
	if len(p) == 0 {
		return false
	}
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative) &&
		slices.ContainsFunc(p, func(glob string) bool { return doublestar.MatchUnvalidated(glob, filepath.ToSlash(relative)) })
}
