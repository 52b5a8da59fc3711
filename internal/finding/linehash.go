package finding

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf16"
)

// LineHashes holds GitHub's hash of each line of a file, as codeql-action's fingerprints.ts computes it.
type LineHashes []uint64

const (
	lineHashWindow = 100
	lineHashBase   = 37
	endOfFile      = 65535
)

// HashLines rolls one window over the text, since most lines are much shorter than it is.
func HashLines(text string) LineHashes {
	var (
		window   [lineHashWindow]uint16
		hash     uint64
		at, seen int
		leaving  uint64 = 1 // the weight of a unit as it leaves the window
	)
	for range lineHashWindow {
		leaving *= lineHashBase
	}
	// Each entry holds where its line starts until the window gets there.
	hashes, done := make(LineHashes, 1, strings.Count(text, "\n")+1), 0
	push := func(unit uint16) {
		hash = hash*lineHashBase + uint64(unit) - leaving*uint64(window[at])
		window[at] = unit
		at++
		seen++
		if at == lineHashWindow {
			at = 0
		}
		if done < len(hashes) && hashes[done]+lineHashWindow == uint64(seen) {
			hashes[done] = hash
			done++
		}
	}
	for i, c := range text {
		switch {
		case c == ' ' || c == '\t' || c == '\r' && strings.HasPrefix(text[i:], "\r\n"):
		case c == '\n' || c == '\r':
			push('\n')
			hashes = append(hashes, uint64(seen))
		case c <= math.MaxUint16:
			push(uint16(c))
		default:
			high, low := utf16.EncodeRune(c)
			push(uint16(high))
			push(uint16(low))
		}
	}
	for push(endOfFile); done < len(hashes); {
		push(0)
	}
	return hashes
}

// Of gives the primaryLocationLineHash of a line, counted from 1.
func (h LineHashes) Of(line int) string {
	count := 0
	for _, hash := range h[:line] {
		if hash == h[line-1] {
			count++
		}
	}
	return fmt.Sprintf("%x:%d", h[line-1], count)
}
