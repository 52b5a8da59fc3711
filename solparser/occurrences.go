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

// Words yields the words of a text that Occurrences can find.
func Words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := 0; end < len(text); end++ {
			start := end
			for end < len(text) && continuesName(text[end]) {
				end++
			}
			if end > start && !yield(text[start:end]) {
				return
			}
		}
	}
}

func continuesName(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || b == '_' || b == '$'
}
