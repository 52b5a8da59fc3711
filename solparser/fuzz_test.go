package solparser

import (
	"strings"
	"testing"
)

// checkAnyInput holds what is true whether or not the text is Solidity.
func checkAnyInput(t *testing.T, text string) {
	t.Helper()
	file := Parse(text)
	checkTree(t, file)
	if strings.HasPrefix(file.Text, "\uFEFF") { // a second mark, which checkLazy would strip
		return
	}
	checkLazy(t, file)
	for _, err := range file.Errors {
		if strings.Contains(err.Message, "levels deep") { // the stock parser has no such limit
			return
		}
		if strings.HasSuffix(err.Message, "something else") && len(text) < longestDiagnosed {
			t.Fatalf("the stock parser cannot explain the error at %d in\n%s", err.Start, text)
		}
	}
	checkAgainstStock(t, file)
}

func FuzzParse(f *testing.F) {
	f.Add(tour)
	for line := range strings.Lines(tour) {
		f.Add("contract C {" + line + "}")
		f.Add("modifier m {" + line + "}")
	}
	for _, piece := range hostilePieces {
		f.Add(strings.Repeat(piece, 3))
	}
	f.Fuzz(checkAnyInput)
}
