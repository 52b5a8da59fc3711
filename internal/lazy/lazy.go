// Package lazy keeps regular expressions out of the program's start-up time, since most scans never come to use them.
package lazy

import (
	"regexp"
	"sync"
)

// Pattern gives a regular expression, which it compiles on first use.
type Pattern func() *regexp.Regexp

// Regexp is regexp.MustCompile, put off.
func Regexp(expression string) Pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
