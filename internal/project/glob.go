package project

import (
	"regexp"
	"strings"
)

// compileGlob reads a pattern as forge's globset does, where `*` crosses folders, unlike in Go's libraries.
func compileGlob(pattern string) (*regexp.Regexp, error) {
	var expression strings.Builder
	braces := 0
	for rest := pattern; rest != ""; {
		taken, part := 1, regexp.QuoteMeta(rest[:1])
		switch {
		case strings.HasPrefix(rest, "**/"):
			taken, part = len("**/"), "(?:.*/)?"
		case rest[0] == '*':
			part = ".*"
		case rest[0] == '?':
			part = "."
		case rest[0] == '\\' && len(rest) > 1:
			taken, part = 2, regexp.QuoteMeta(rest[1:2])
		case rest[0] == '[':
			taken = max(strings.IndexByte(rest, ']')+1, 1)
			part = strings.Replace(rest[:taken], "[!", "[^", 1)
		case rest[0] == '{':
			braces++
			part = "(?:"
		case rest[0] == '}' && braces > 0:
			braces--
			part = ")"
		case rest[0] == ',' && braces > 0:
			part = "|"
		}
		expression.WriteString(part)
		rest = rest[taken:]
	}
	return regexp.Compile("^" + expression.String() + "$")
}
