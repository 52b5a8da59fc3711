package solparser

import (
	"iter"
	"strings"
)

// Occurrences yields the offsets at which a name stands in a text as a whole word, in comments and strings too.
// That is far quicker than reading its tokens.
func Occurrences(text, name string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for end := 0; name != ""; {
			skipped := strings.Index(text[end:], name)
			if skipped < 0 {
				return
			}
			start := end + skipped
			end = start + len(name)
			isWord := (start == 0 || !continuesName(text[start-1])) && (end == len(text) || !continuesName(text[end]))
			if isWord && !yield(start) {
				return
			}
		}
	}
}

func continuesName(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || b == '_' || b == '$'
}
