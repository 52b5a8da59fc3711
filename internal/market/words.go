package market

import (
	"iter"
	"strings"
)

func isUpper(letter byte) bool { return letter >= 'A' && letter <= 'Z' }
func isLower(letter byte) bool { return letter >= 'a' && letter <= 'z' }

// words yields those of an identifier such as `_minAmountOut`, `min_dy` or `getUSDPrice`.
func words(identifier string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start := 0; start < len(identifier); {
			end := start
			for end < len(identifier) && isUpper(identifier[end]) {
				end++
			}
			if end-start > 1 && end < len(identifier) && isLower(identifier[end]) {
				end-- // the last capital starts the next word
			}
			for end < len(identifier) && isLower(identifier[end]) {
				end++
			}
			if end > start && !yield(identifier[start:end]) {
				return
			}
			start = max(end, start+1)
		}
	}
}

// lowerCaseBit is all that tells the two cases of a letter apart.
const lowerCaseBit = 'a' - 'A'

// Terms is a set of words in lower case.
type Terms []string

// TermsOf makes a set of the words in a list with spaces between.
func TermsOf(list string) Terms { return strings.Fields(list) }

// In reports whether an identifier has one of the words, in any case.
func (t Terms) In(identifier string) bool {
	for word := range words(identifier) {
		for _, term := range t {
			if len(term) == len(word) && term[0] == word[0]|lowerCaseBit && strings.EqualFold(term, word) {
				return true
			}
		}
	}
	return false
}
