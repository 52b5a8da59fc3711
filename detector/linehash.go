package detector

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// lineHashes holds GitHub's hash of each line of a file, as codeql-action's fingerprints.ts computes it.
type lineHashes []uint64

const (
	lineHashWindow = 100
	lineHashBase   = 37
	endOfFile      = 65535
)

func hashLines(text string) lineHashes {
	units := make([]uint16, 0, len(text)+1+lineHashWindow)
	starts := []int{0}
	for at, c := range text {
		switch {
		case c == ' ' || c == '\t' || c == '\r' && strings.HasPrefix(text[at:], "\r\n"):
		case c == '\n' || c == '\r':
			units = append(units, '\n')
			starts = append(starts, len(units))
		default:
			units = utf16.AppendRune(units, c)
		}
	}
	units = append(units, endOfFile)

	hashes := make(lineHashes, len(starts))
	for line, start := range starts {
		var hash uint64
		for _, unit := range units[start : start+lineHashWindow] { // runs on into the zeros of the spare capacity
			hash = hash*lineHashBase + uint64(unit)
		}
		hashes[line] = hash
	}
	return hashes
}

// of gives the primaryLocationLineHash of a line, counted from 1.
func (h lineHashes) of(line int) string {
	count := 0
	for _, hash := range h[:line] {
		if hash == h[line-1] {
			count++
		}
	}
	return fmt.Sprintf("%x:%d", h[line-1], count)
}
