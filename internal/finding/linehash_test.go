package finding

import (
	"strings"
	"testing"
)

// The vectors are those of codeql-action's own tests.
func TestLineHashesMatchGitHub(t *testing.T) {
	const letters = "271789c17abda88f:1 54703d4cd895b18:1 180aee12dab6264:1 a23a3dc5e078b07b:1"
	for text, want := range map[string]string{
		"":                           "c129715d7a2bc9a3:1",
		" a\nb\n  \t\tc\n d":         letters,
		" a\r\nb\r\n  \t\tc\r\n d":   letters,
		" a\rb\r  \t\tc\r\n d \t \t": letters,
		strings.Repeat("Lorem ipsum dolor sit amet.\n", 10): "a7f2ff13bc495cf2:1 a7f2ff13bc495cf2:2 a7f2ff13bc495cf2:3 " +
			"a7f2ff13bc495cf2:4 a7f2ff13bc495cf2:5 a7f2ff13bc495cf2:6 a7f2ff1481e87703:1 a9cf91f7bbf1862b:1 " +
			"55ec222b86bcae53:1 cc97dc7b1d7d8f7b:1 c129715d7a2bc9a3:1",
	} {
		hashes := HashLines(text)
		var got []string
		for line := range hashes {
			got = append(got, hashes.Of(line+1))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %v, want %s", text, got, want)
		}
	}
}
